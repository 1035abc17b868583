//! Progress, errors and diagnostics as the JSON that `js/messages.ts` describes.

use ferz::{Diagnostic, Error, ErrorKind, Excerpt, Progress};
use serde_json::{Map, Value, json};

use crate::terms;

/// An object with no field for what is not known.
fn known(fields: Value) -> Value {
    let fields = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    fields.map(|(name, value)| (name.clone(), value.clone())).collect::<Map<_, _>>().into()
}

fn excerpt(excerpt: Excerpt) -> Value {
    let (text, span) = (excerpt.text(), excerpt.span());
    let [start, end] =
        [span.start, span.end].map(|end| text.get(..end).unwrap_or(text).encode_utf16().count());
    known(json!({
        "file": excerpt.file(), "line": excerpt.line(), "column": excerpt.column(),
        "text": text, "start": start, "end": end, "label": excerpt.label(),
    }))
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let severity = match (diagnostic.is_error(), diagnostic.is_warning()) {
        (true, _) => "error",
        (_, true) => "warning",
        _ => "note",
    };
    known(json!({
        "severity": severity, "message": diagnostic.message(), "help": diagnostic.help(),
        "file": diagnostic.file(), "line": diagnostic.line(), "column": diagnostic.column(),
        "excerpts": diagnostic.excerpts().map(excerpt).collect::<Value>(), "text": diagnostic.to_string(),
    }))
}

pub fn diagnostics(diagnostics: &[Diagnostic]) -> Value {
    diagnostics.iter().map(diagnostic).collect()
}

/// This sends the error's term, unless that is too large.
pub fn error(error: &Error) -> Value {
    let (kind, status) = match error.kind() {
        ErrorKind::Syntax => ("syntax", None),
        ErrorKind::Conversion => ("conversion", None),
        ErrorKind::Parameter => ("parameter", None),
        ErrorKind::Halt(status) => ("halt", Some(status)),
        ErrorKind::Aborted => ("aborted", None),
        ErrorKind::Interrupted => ("interrupted", None),
        ErrorKind::TimeLimit => ("time_limit", None),
        ErrorKind::InferenceLimit => ("inference_limit", None),
        ErrorKind::MemoryLimit => ("memory_limit", None),
        ErrorKind::Io => ("io", None),
        _ => ("exception", None),
    };
    let has_term = error.term().is_some_and(|term| terms::send(vec![term.clone()]).is_ok());
    let details = json!({
        "kind": kind, "status": status, "message": error.to_string(), "diagnostics": diagnostics(error.diagnostics()),
    });
    json!({ "error": known(details), "hasTerm": has_term })
}

/// A pause is `null`.
pub fn progress(progress: &Progress) -> Value {
    match progress {
        Progress::Answer(reply) => {
            json!({ "kind": "answer", "text": reply.to_string(), "mayHaveMore": reply.may_have_more() })
        }
        Progress::Solution => json!({ "kind": "solution" }),
        Progress::Failed => json!({ "kind": "failed" }),
        Progress::Message(message) => json!({ "kind": "message", "diagnostic": diagnostic(message) }),
        Progress::Traced(line) => {
            let port = format!("{:?}", line.port()).to_lowercase();
            json!({ "kind": "trace", "text": line.text(), "depth": line.depth(), "port": port })
        }
        Progress::Reading => json!({ "kind": "input" }),
        Progress::Done => json!({ "kind": "done" }),
        _ => Value::Null,
    }
}
