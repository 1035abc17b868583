//! Output that becomes an atom, a string or a list.

use super::access::{Unit, as_stream, expect_output, expect_stream, stream_term};
use crate::machine::{Builtin, Machine, Outcome, State, control, det};
use crate::stream::{Output, StreamId};
use crate::syntax::Quotes;
use crate::term::{Cell, Fault, Terms, names};

pub(super) const CAPTURE: &[Builtin] = &[
    control!(
        "with_output_to" / 2,
        with_output_to,
        "with_output_to(+Sink, :Goal): Run Goal once, with its output in atom(A), string(S), codes(Cs), chars(Cs) or a stream."
    ).meta("?0"),
    det!("$captured" / 2, captured, ""),
    det!("$end_capture" / 1, end_capture, ""),
];

/// Each stream that is capturing the output, and the one that had it before; the newest last.
#[derive(Default)]
struct Captures(Vec<[StreamId; 2]>);

impl State for Captures {
    fn fork(&self) -> Captures {
        Captures::default()
    }

    fn tidy_up(machine: &mut Machine) {
        end_captures(machine, StreamId::USER_INPUT);
    }
}

/// Ends the capture in `oldest`, and any newer ones.
fn end_captures(machine: &mut Machine, oldest: StreamId) {
    while let Some([own, previous]) = machine.state::<Captures>().0.pop_if(|[own, _]| *own >= oldest) {
        let is_open = machine.streams.output(previous).is_some();
        machine.streams.current_output = if is_open { previous } else { StreamId::USER_OUTPUT };
        machine.streams.remove(own);
    }
}

pub(super) fn is_sink(machine: &Machine, term: Cell) -> bool {
    matches!(machine.name_and_arity(term), Some(("atom" | "string", 1) | ("codes" | "chars", 1 | 2)))
}

/// Unifies the argument of a term that [`is_sink`] with `text`.
pub(super) fn fill_sink(machine: &mut Machine, sink: Cell, text: &str) -> Outcome {
    let form = machine.name_and_arity(sink).and_then(|(name, _)| Quotes::named(name)).unwrap_or(Quotes::Atom);
    let tail = machine.args(sink).nth(1);
    let found = match tail {
        Some(tail) => machine.make_text_list(form, text, tail)?,
        None => machine.make_text(form, text)?,
    };
    machine.unify(machine.arg(sink, 0), found)
}

fn with_output_to(machine: &mut Machine, [sink, goal]: [Cell; 2]) -> Outcome {
    if expect_stream(machine, sink).is_ok() {
        return with_output_to_stream(machine, sink, goal);
    } else if !is_sink(machine, sink) {
        return Err(Fault::expected("output", sink));
    }
    let id = machine.streams.add(Output::to_memory());
    let previous = std::mem::replace(&mut machine.streams.current_output, id);
    machine.state::<Captures>().0.push([id, previous]);
    let stream = stream_term(machine, id);
    let (call, finish) = (machine.compound(names::CALL, &[goal]), machine.term("$captured", &[stream, sink]));
    let (body, cleanup) =
        (machine.compound(names::ARROW, &[call, finish]), machine.term("$end_capture", &[stream]));
    machine.then_call_cleanup(body, cleanup)
}

fn with_output_to_stream(machine: &mut Machine, stream: Cell, goal: Cell) -> Outcome {
    let id = expect_output(machine, Some(stream), Unit::Either)?;
    let previous = stream_term(machine, machine.streams.current_output);
    machine.streams.current_output = id;
    let (call, cleanup) = (machine.compound(names::CALL, &[goal]), machine.term("set_output", &[previous]));
    let body = machine.compound(names::ARROW, &[call, names::TRUE.into()]);
    machine.then_call_cleanup(body, cleanup)
}

fn captured(machine: &mut Machine, [stream, sink]: [Cell; 2]) -> Outcome {
    let id = expect_stream(machine, stream)?;
    let text = machine.streams.output(id).map(Output::take_text).unwrap_or_default();
    Ok(is_sink(machine, sink) && fill_sink(machine, sink, &text)?)
}

fn end_capture(machine: &mut Machine, [stream]: [Cell; 1]) -> Outcome {
    Ok(as_stream(machine, stream).map(|id| end_captures(machine, id)).is_some())
}
