//! Reading terms from streams and from text.

use super::access::{Setting, Unit, expect_input, io_fault, prepare_input, stream_term};
use super::characters::stream_and_last;
use super::options::pass_over;
use super::positions::subterm_positions;
use super::properties::position_term;
use super::write::options_from;
use crate::machine::{Builtin, Loaded, Machine, Outcome, det};
use crate::stream::{Position, Stream, StreamId};
use crate::syntax::{Quotes, ReadError, WriteOptions};
use crate::term::{CELL_BYTES, Cell, Fault, Record, Stored, Tag, Terms, names};

pub(super) const READING: &[Builtin] = &[
    det!("read" / 1, read, "read(-Term): Read a term that ends with a full stop, or end_of_file."),
    det!("read" / 2, read, "read(+Stream, -Term): Read a term from Stream."),
    det!(
        "read_term" / 2,
        |machine, [term, options]| read_stream(machine, None, term, options),
        "read_term(-Term, +Options): Read a term, with its variables, variable_names, singletons, comments, term_position or subterm_positions."
    ),
    det!(
        "read_term" / 3,
        |machine, [stream, term, options]| read_stream(machine, Some(stream), term, options),
        "read_term(+Stream, -Term, +Options): Read a term from Stream, with options."
    ),
    det!(
        "read_term_from_atom" / 3,
        |machine, [text, term, options]| read_text(machine, text, term, options),
        "read_term_from_atom(+Text, -Term, +Options): Read Text as read_term/2 would."
    ),
    det!(
        "atom_to_term" / 3,
        atom_to_term,
        "atom_to_term(+Text, -Term, -Bindings): Read Text; Bindings has Name=Variable pairs."
    ),
    det!(
        "term_to_atom" / 2,
        |machine, [term, text]| convert(machine, [term, text, Cell::NIL], Machine::atom),
        "term_to_atom(?Term, ?Atom): Read Atom as Term, or write Term as Atom."
    ),
    det!(
        "term_string" / 2,
        |machine, [term, text]| convert(machine, [term, text, Cell::NIL], Machine::string),
        "term_string(?Term, ?String): Read String as Term, or write Term as String."
    ),
    det!(
        "term_string" / 3,
        |machine, arguments| convert(machine, arguments, Machine::string),
        "term_string(?Term, ?String, +Options): The same, with options to read or write."
    ),
];

/// The values of the option `syntax_errors/1`.
#[derive(Clone, Copy, PartialEq)]
enum OnError {
    Raise,
    Fail,
    ReportAndFail,
    ReportAndGoOn,
}

impl OnError {
    fn named(name: &str) -> OnError {
        match name {
            "error" => OnError::Raise,
            "fail" => OnError::ReportAndFail,
            "dec10" => OnError::ReportAndGoOn,
            _ => OnError::Fail,
        }
    }
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Stream(StreamId),
    Text(&'a str),
}

fn read<const N: usize>(machine: &mut Machine, arguments: [Cell; N]) -> Outcome {
    let (stream, term) = stream_and_last(arguments);
    read_stream(machine, stream, term, Cell::NIL)
}

fn read_stream(machine: &mut Machine, stream: Option<Cell>, term: Cell, options: Cell) -> Outcome {
    read_from(machine, Source::Stream(expect_input(machine, stream, Unit::Text)?), term, options)
}

fn read_text(machine: &mut Machine, text: Cell, term: Cell, options: Cell) -> Outcome {
    let text = machine.text(text)?;
    read_from(machine, Source::Text(&text), term, options)
}

fn atom_to_term(machine: &mut Machine, [text, term, bindings]: [Cell; 3]) -> Outcome {
    let option = machine.term("variable_names", &[bindings]);
    let options = machine.list(&[option]);
    read_text(machine, text, term, options)
}

fn convert(
    machine: &mut Machine,
    [term, text, options]: [Cell; 3],
    make: fn(&mut Machine, &str) -> Cell,
) -> Outcome {
    if !text.is_var() {
        return read_text(machine, text, term, options);
    }
    let defaults = WriteOptions { quoted: true, numbervars: false, ..machine.write_options() };
    let written = options_from(machine, options, defaults)?.text(machine, term)?;
    let written = make(machine, &written);
    machine.unify(text, written)
}

fn read_from(machine: &mut Machine, source: Source, term: Cell, options: Cell) -> Outcome {
    let settings = Setting::all(machine, options, "read_option")?;
    let (mut syntax, mut on_error, mut has_cycles) = (machine.flags.syntax, OnError::Raise, false);
    for setting in &settings {
        match setting.name.as_str() {
            "variables" | "variable_names" | "singletons" | "term_position" => {}
            "double_quotes" => syntax.double_quotes = setting.choice(machine, Quotes::named)?,
            "module" => syntax.module = machine.expect_atom(setting.value)?,
            "syntax_errors" => on_error = setting.choice(machine, |word| Some(OnError::named(word)))?,
            _ if machine.is_iso() => setting.unknown(machine)?,
            "subterm_positions" | "comments" => {}
            "back_quotes" => {
                syntax.back_quotes = Quotes::named(&machine.text(setting.value)?).or(syntax.back_quotes)
            }
            "backquoted_string" => {
                syntax.back_quotes =
                    setting.boolean(machine)?.then_some(Quotes::String).or(syntax.back_quotes)
            }
            "cycles" => has_cycles = setting.boolean(machine)?,
            _ => pass_over(machine, "read", setting)?,
        }
    }
    if let Source::Stream(id) = source {
        prepare_input(machine, id, true)?;
    }
    let start = match source {
        Source::Stream(id) => machine.streams.get(id).map(Stream::position).unwrap_or_default(),
        Source::Text(_) => Position::default(),
    };
    machine.reader.limit_memory(machine.budget().memory);
    machine.watch();
    let Machine { reader, streams, atoms, operators, evaluator, .. } = machine;
    let watch = Some(&evaluator.watch);
    let (id, outcome) = match source {
        Source::Text(text) => (StreamId::USER_INPUT, reader.read_text(text, atoms, operators, syntax, watch)),
        Source::Stream(id) => (
            id,
            streams.input(id).map_or(Ok(None), |input| reader.read(input, atoms, operators, syntax, watch)),
        ),
    };
    let record = match outcome {
        Ok(record) => record.unwrap_or_else(|| Record::new(&[names::END_OF_FILE.into()])),
        Err(ReadError::Io(error)) => return machine.poll().and(Err(io_fault("read", id, &error))),
        Err(ReadError::Syntax(_)) if on_error == OnError::Fail => return Ok(false),
        Err(ReadError::Syntax(error)) => {
            let note =
                format!("line {}, column {}: {}; {}", error.line, error.column, error.message, error.fix);
            let sequel = match (on_error, source) {
                (OnError::Raise, _) => return Err(Fault::syntax(error.name).noting(note)),
                (OnError::ReportAndGoOn, Source::Stream(id)) => {
                    let stream = stream_term(machine, id);
                    machine.term("read_term", &[stream, term, options])
                }
                _ => machine.atom("fail"),
            };
            let report = report_goal(machine, "error", &format!("syntax error: {note}"));
            let goal = machine.compound(names::COMMA, &[report, sequel]);
            machine.schedule(goal);
            return Ok(true);
        }
    };
    machine.require_room(record.bytes())?;
    let copy = machine.load_record(&record);
    for setting in &settings {
        let found = match setting.name.as_str() {
            "variables" => variables(machine, &record, copy),
            "variable_names" => bindings(machine, copy, u32::MAX),
            "singletons" if !machine.is_iso() && setting.value == machine.atom("warning") => {
                warn_of_singletons(machine);
                continue;
            }
            "subterm_positions" => subterm_positions(machine, &record)?,
            "comments" => {
                find_comments(machine, source, start, setting.value);
                continue;
            }
            "quasi_quotations" => Cell::NIL,
            "singletons" => bindings(machine, copy, 1),
            "term_position" => position_term(machine, machine.reader.start()),
            _ => continue,
        };
        if !machine.unify(setting.value, found)? {
            return Ok(false);
        }
    }
    machine.reader.trim();
    let found = copy.term(record.root());
    let found = if has_cycles { tie_cycles(machine, found)? } else { found };
    machine.unify(term, found)
}

fn find_comments(machine: &mut Machine, source: Source, start: Position, comments: Cell) {
    let (kind, parts) = match source {
        Source::Text(text) => ("text", vec![machine.string(text)]),
        Source::Stream(id) => ("stream", vec![stream_term(machine, id), position_term(machine, start)]),
    };
    let source = machine.term(kind, &parts);
    let goal = machine.term("$comments", &[source, comments]);
    machine.schedule(goal);
}

fn report_goal(machine: &mut Machine, kind: &str, text: &str) -> Cell {
    let arguments = [machine.atom(kind), machine.atom(text)];
    machine.term("$print_message", &arguments)
}

fn warn_of_singletons(machine: &mut Machine) {
    let layout = machine.reader.layout();
    let single = layout.variables.iter().filter(|variable| variable.occurrences == 1);
    let names: Vec<&str> =
        single.map(|variable| layout.name(variable)).filter(|name| !name.starts_with('_')).collect();
    if !names.is_empty() {
        let text = format!("line {}: singleton variables: {}", layout.first_line, names.join(", "));
        let goal = report_goal(machine, "warning", &text);
        machine.schedule(goal);
    }
}

/// The term that `@(Term, [Variable=Value, ...])` is written for. Any other stands for itself.
fn tie_cycles(machine: &mut Machine, term: Cell) -> Result<Cell, Fault> {
    if machine.name_and_arity(term) != Some(("@", 2)) {
        return Ok(term);
    }
    for equation in machine.expect_list(machine.arg(term, 1))? {
        let [name, value] = machine
            .as_compound(equation, names::UNIFY)
            .ok_or_else(|| Fault::expected("equation", equation))?;
        machine.unify(name, value)?;
    }
    Ok(machine.arg(term, 0))
}

/// The reader gives each variable a cell of its own as it meets it, so they are in order in the record.
fn variables(machine: &mut Machine, record: &Record, copy: Loaded) -> Cell {
    let (mut found, mut index) = (Vec::new(), 0);
    while let Some(&cell) = record.cells().get(index) {
        if cell == Stored::pointer(Tag::Ref, index * CELL_BYTES) {
            found.push(copy.term(cell));
        }
        index += 1 + cell.raw_words();
    }
    machine.list(&found)
}

/// `Name=Variable` for each variable of the last term read that occurs at most `most` times.
fn bindings(machine: &mut Machine, copy: Loaded, most: u32) -> Cell {
    let (layout, atoms) = (machine.reader.layout(), &mut machine.atoms);
    let wanted = layout.variables.iter().filter(|variable| variable.occurrences <= most);
    let pairs: Vec<[Cell; 2]> = wanted
        .map(|variable| [atoms.intern(layout.name(variable)).into(), copy.term(variable.cell)])
        .collect();
    let items: Vec<Cell> = pairs.iter().map(|pair| machine.compound(names::UNIFY, pair)).collect();
    machine.list(&items)
}
