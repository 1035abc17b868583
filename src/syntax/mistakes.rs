//! Putting a flaw into plain words, with a guess at what was meant.

use super::error::{Flaw, Problem, SyntaxError};
use super::lexer::{Bracket, Kind, Token};
use super::{Layout, Span};

/// Operators of other languages, and what to write in their place.
const FOREIGN_OPERATORS: &[(&[&str], &str)] = &[
    (&["<="], "write `=<`"),
    (&["!=", "!==", "<>", "/=", "=/=", "≠"], "write `\\=` for terms, or `=\\=` for numbers"),
    (&["&&", "&", "and"], "write `,` for \"and\""),
    (&["or"], "write `;` for \"or\""),
    (&["<-", "if", ":–", ":−"], "write `:-` between the head and the body"),
    (&["–", "−", "—"], "write a plain `-`"),
    (&["+=", "-=", "++"], "give the result a new variable, as in `Next is N + 1`"),
];

const CONSTRAINT_OPERATORS: &[&str] = &[
    "#=", "#\\=", "#<", "#>", "#=<", "#>=", "#<==>", "#==>", "#<==", "#\\/", "#/\\", "#\\", "in", "ins", "..",
];

/// A clause that could not be read. It has a token, and no flaw is beyond its last.
pub struct Faulty<'a> {
    pub layout: &'a Layout,
    pub tokens: &'a [Token],
}

/// Where to point, what is wrong, and what to do.
type Advice = (Span, String, String);

fn advice(span: Span, message: impl Into<String>, fix: impl Into<String>) -> Advice {
    (span, message.into(), fix.into())
}

fn after(span: Span) -> Span {
    Span { start: span.end, end: span.end }
}

/// Whether a line of quoted text ends as a goal or a clause does, having closed a bracket from before it.
fn ends_like_code(line: &str) -> bool {
    line.trim_end().ends_with(['.', ','])
        && line.matches([')', ']']).count() > line.matches(['(', '[']).count()
}

impl Faulty<'_> {
    /// The flaw to report: `flaw`, unless it is the echo of a quote left open or of a file that is no text.
    pub fn root_cause(&self, flaw: Flaw) -> Flaw {
        let is_control = |token: &&Token| self.layout.text(token.span).starts_with(char::is_control);
        if self.layout.source.contains('\0') && self.tokens.iter().filter(is_control).count() > 3 {
            return Problem::NotText.at(0);
        }
        match self.open_quote() {
            Some(quote) if flaw.problem != Problem::CurlyQuote || quote < flaw.token => {
                Problem::UnclosedQuote.at(quote)
            }
            _ => flaw,
        }
    }

    /// The first quote that is never closed, or only by what seems to open another, on a later line.
    pub fn open_quote(&self) -> Option<usize> {
        self.tokens.iter().position(|token| match token.kind {
            Kind::Quoted | Kind::DoubleQuoted | Kind::BackQuoted => {
                let Some((first_line, _)) = self.layout.text(token.span).split_once('\n') else {
                    return false;
                };
                let rest = &self.layout.source[token.span.range().end..];
                let looks_closed = rest.trim_start_matches(' ').starts_with([',', ')', ']', '|', '.', '\n']);
                ends_like_code(first_line) || !looks_closed
            }
            kind => kind == Kind::Faulty(Problem::UnclosedQuote),
        })
    }

    pub fn explain(&self, flaw: Flaw) -> Box<SyntaxError> {
        let (span, message, fix) = self.advise(flaw);
        Box::new(SyntaxError::new(flaw.problem.name(), self.layout, span, message, fix))
    }

    /// A token's text, or its start if it is long.
    fn text(&self, index: usize) -> &str {
        let text = self.tokens.get(index).map_or("", |token| self.layout.text(token.span));
        text[..text.floor_char_boundary(40)].lines().next().unwrap_or_default()
    }

    fn advise(&self, Flaw { problem, token: index, offset }: Flaw) -> Advice {
        let (span, text) = (self.tokens[index].span, self.text(index));
        let start = span.range().start + offset;
        let first = self.layout.source[start..].chars().next().unwrap_or_default();
        let character = Span::new(start, self.layout.source.ceil_char_boundary(start + 1));
        match problem {
            Problem::IllegalCharacter => {
                let message = format!("the character U+{:04X} cannot stand here", u32::from(first));
                advice(character, message, "remove it, or write it as an escape within quotes")
            }
            Problem::CurlyQuote => {
                let straight = if matches!(first, '\u{201c}'..='\u{201f}') { '"' } else { '\'' };
                advice(
                    span,
                    format!("{text} is a curly quote"),
                    format!("write the straight quote {straight}"),
                )
            }
            Problem::IllegalNumber if text.contains('r') => advice(
                span,
                "this fraction divides by zero",
                "after the `r` comes the denominator, as in `1r3`",
            ),
            Problem::IllegalNumber => {
                advice(span, "this number is too large for a float", "write an integer")
            }
            Problem::BadEscape => advice(
                character,
                "this backslash starts no known escape",
                "for a backslash itself, write `\\\\`",
            ),
            Problem::BackQuotes => {
                advice(span, "back quotes have no meaning in ISO Prolog", "use double quotes")
            }
            Problem::UnclosedQuote => {
                let fix =
                    format!("close it with {first}; within quotes, write the quote itself as \\{first}");
                advice(character, "this quote is never closed", fix)
            }
            Problem::UnclosedComment => {
                advice(Span::new(start, start + 2), "this comment is never closed", "end it with `*/`")
            }
            Problem::UnclosedBracket => {
                let closer = match self.tokens[index].kind {
                    Kind::Open(Bracket::Square) => ']',
                    Kind::Open(Bracket::Curly) => '}',
                    _ => ')',
                };
                advice(span, format!("this `{text}` is never closed"), format!("add the missing `{closer}`"))
            }
            Problem::StrayBracket => {
                advice(span, format!("this `{text}` closes nothing"), "remove it, or add its opening bracket")
            }
            Problem::MissingFullStop => {
                advice(after(span), "this clause needs a full stop", "end it with `.`")
            }
            Problem::TermExpected => self.term_expected(index),
            Problem::OperatorExpected => self.operator_expected(index),
            Problem::PriorityClash => self.next_clause_begins(index).unwrap_or_else(|| self.clash(index)),
            Problem::BareOperator => advice(
                span,
                format!("`{text}` is an operator"),
                format!("to use it as an atom, write `({text})`"),
            ),
            Problem::KeyExpected | Problem::ColonExpected => advice(
                span,
                if problem == Problem::KeyExpected {
                    "a key of a dict must be an atom or a small integer"
                } else {
                    "a colon must follow the key of a dict"
                },
                "write `tag{key: Value, other: -1}`; if no dict is meant, put a comma or an operator before the `{`",
            ),
            Problem::DuplicateKey => {
                advice(span, format!("the dict has the key `{text}` already"), "give each key once")
            }
            Problem::AfterTail => advice(
                span,
                "only one term can follow the `|` of a list",
                "put the elements first: `[A, B|Tail]`",
            ),
            Problem::AfterFullStop => {
                advice(span, "more text follows this full stop", "join goals with commas")
            }
            Problem::NotText => advice(span, "this is not a text file", "save the program as text, in UTF-8"),
        }
    }

    fn clash(&self, index: usize) -> Advice {
        let (span, text) = (self.tokens[index].span, self.text(index));
        let line_start = self.layout.line_around(span.range().start).start;
        let line_before = self.tokens[..index].iter().rfind(|token| token.span.range().end <= line_start);
        match (text, line_before) {
            (":-" | "-->", Some(comma)) if comma.kind == Kind::Comma => advice(
                comma.span,
                "this clause runs on into the next",
                "end it with a full stop, not a comma",
            ),
            ("=>", _) => advice(span, "`=>` makes a rule, and does not compare", "write `>=`"),
            _ => {
                let message =
                    format!("`{text}` cannot stand here: its priority clashes with its neighbour's");
                advice(span, message, "add brackets to show what belongs together")
            }
        }
    }

    fn term_expected(&self, index: usize) -> Advice {
        let (span, text) = (self.tokens[index].span, self.text(index));
        let previous = index.checked_sub(1).map(|previous| (self.tokens[previous].span, self.text(previous)));
        match (previous, text) {
            (Some((first, "|")), "|") => {
                advice(first.through(span), "`||` is not an operator", "write `;` for \"or\"")
            }
            (Some((comma, ",")), ".") => {
                advice(comma, "a goal is missing after this comma", "remove the comma")
            }
            (Some((comma, ",")), _) => {
                advice(comma, "a term is missing after this comma", "remove the comma")
            }
            (Some((_, "(")), ")") => advice(span, "these brackets are empty", "remove them"),
            _ => advice(span, format!("a term is missing before `{text}`"), "add the term"),
        }
    }

    /// If the token at `index` starts a line as a clause would, the advice to end the clause before it.
    fn next_clause_begins(&self, index: usize) -> Option<Advice> {
        let (previous, span) = (self.tokens[index.checked_sub(1)?].span, self.tokens[index].span);
        let ((line, column), (_, margin)) = (self.layout.place(span), self.layout.place(self.tokens[0].span));
        let is_new_line = self.layout.source[previous.range().end..span.range().start].contains('\n');
        let count =
            |wanted: fn(Kind) -> bool| self.tokens[..index].iter().filter(|token| wanted(token.kind)).count();
        let is_outermost =
            count(|kind| matches!(kind, Kind::Open(_))) == count(|kind| matches!(kind, Kind::Close(_)));
        let has_neck =
            |mut range: std::ops::Range<usize>| range.any(|at| matches!(self.text(at), ":-" | "-->"));
        let is_unindented = column <= margin && (!has_neck(0..index) || self.is_indented_before(index));
        (is_new_line && is_outermost && (is_unindented || has_neck(index..self.tokens.len()))).then(|| {
            let fix = format!("end it with `.`; it was skipped, and so was the clause on line {line}");
            advice(after(previous), "this clause needs a full stop", fix)
        })
    }

    /// False if an earlier goal of this clause stands at the margin, which then says nothing.
    fn is_indented_before(&self, index: usize) -> bool {
        !self.tokens[1..index]
            .iter()
            .any(|token| self.layout.source[..token.span.range().start].ends_with('\n'))
    }

    fn operator_expected(&self, index: usize) -> Advice {
        let (token, previous) = (self.tokens[index], self.tokens[index.saturating_sub(1)]);
        let (mut span, mut text, before) = (token.span, self.text(index), self.text(index.saturating_sub(1)));
        let gap = Span { start: previous.span.end, end: span.start };
        if text == "!" && self.text(index + 1).starts_with('=') {
            span = span.through(self.tokens[index + 1].span);
            text = self.layout.text(span);
        }
        if matches!(self.text(0), "//" | "#" | "--") {
            return advice(
                self.tokens[0].span,
                "this is not how a comment starts",
                "start a comment with `%`",
            );
        }
        if let Some(advice) = self.next_clause_begins(index) {
            return advice;
        }
        if let Some((_, fix)) = FOREIGN_OPERATORS.iter().find(|(spellings, _)| spellings.contains(&text)) {
            return advice(span, format!("`{text}` is not an operator in Prolog"), *fix);
        }
        if let Some(name) = [text, before].into_iter().find(|name| CONSTRAINT_OPERATORS.contains(name)) {
            let message = format!("`{name}` is not an operator until its library is loaded");
            return advice(span, message, "add `:- use_module(library(clpfd)).` before this");
        }
        match (previous.kind, token.kind) {
            (Kind::Name | Kind::Quoted, Kind::Open(Bracket::Round)) => {
                advice(gap, format!("`{before}` must touch its bracket"), "remove the space before `(`")
            }
            (Kind::Variable, Kind::Open(Bracket::Round)) if gap.range().is_empty() => {
                let message = format!("`{before}` is a variable, so it cannot take arguments");
                advice(previous.span, message, "start the name with a small letter, or use `call/N`")
            }
            _ if text == "." => {
                advice(span, "this full stop does not end the clause", "put a space after it")
            }
            _ if before == "not" => advice(previous.span, "`not` is not an operator", "write `\\+`"),
            _ if before == "if" => {
                advice(previous.span, "Prolog has no `if`", "write `( Condition -> Then ; Else )`")
            }
            _ if text == "?" => advice(span, "a question ends with a full stop too", "write `.` for `?`"),
            (Kind::Name, Kind::Name)
                if self.layout.text(gap) == " " && text.starts_with(char::is_alphabetic) =>
            {
                let fix = "put a comma between them, or quotes round a name with spaces";
                advice(span, format!("an operator is missing between `{before}` and `{text}`"), fix)
            }
            (_, Kind::Name) if !text.starts_with(char::is_alphabetic) && text != "!" => advice(
                span,
                format!("`{text}` is not an operator here"),
                "check its spelling, or declare it with `op/3`",
            ),
            _ => {
                let message = format!("a comma or an operator is missing between `{before}` and `{text}`");
                advice(after(previous.span), message, "add a comma here")
            }
        }
    }
}
