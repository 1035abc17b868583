//! `format/1,2,3`.
//!
//! A built-in cannot call a goal and go on. So a template with `~@` is expanded twice: once to find the
//! goals, and again, by `'$format'/4`, with what they wrote.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::access::{Unit, expect_output, highest_char, put_text, stream_term};
use super::capture::{fill_sink, is_sink};
use super::columns::Columns;
use super::digits;
use super::write::{Style, options_from, portray_goal};
use crate::machine::{Builtin, Machine, Outcome, State, control};
use crate::syntax::{WriteOptions, write_number};
use crate::term::{Atom, Cell, Fault, Functor, Number, Terms, cost, names};

pub(super) const FORMAT: &[Builtin] = &[
    control!(
        "format" / 1,
        |machine, [template]| format(machine, None, template, Cell::NIL, None),
        "format(+Template): Write Template, in which ~n ends a line."
    ),
    control!(
        "format" / 2,
        |machine, [template, arguments]| format(machine, None, template, arguments, None),
        "format(+Template, :Arguments): Write Template, with Arguments for its ~w, ~q, ~a, ~d, ~2f, ~s and so on; ~t, ~| and ~+ make columns."
    ),
    control!(
        "format" / 3,
        |machine, [sink, template, arguments]| format(machine, Some(sink), template, arguments, None),
        "format(+Sink, +Template, :Arguments): Format to a stream, or into atom(A), string(S), codes(Cs) or chars(Cs)."
    ),
    control!(
        "format_predicate" / 2,
        format_predicate,
        "format_predicate(+Char, :Head): Have ~Char call Head's predicate, with the count or default, and its arguments."
    ),
    control!(
        "$format" / 4,
        |machine, [sink, template, arguments, texts]| format(
            machine,
            Some(sink),
            template,
            arguments,
            Some(texts)
        ),
        ""
    ),
];

/// The predicate, by pinned names, for each directive that the program has defined.
#[derive(Clone, Default)]
struct OwnDirectives(BTreeMap<char, (Atom, Functor)>);

impl State for OwnDirectives {
    fn fork(&self) -> OwnDirectives {
        self.clone()
    }

    fn bytes(&self) -> usize {
        64 * self.0.len()
    }
}

fn format_predicate(machine: &mut Machine, [directive, head]: [Cell; 2]) -> Outcome {
    let directive = machine.as_code(directive).map_or_else(|| machine.expect_char(directive), Ok)?;
    let (module, head) = machine.strip_module(machine.caller(), head);
    let functor = machine
        .functor(head)
        .filter(|functor| functor.arity() > 0)
        .ok_or_else(|| Fault::expected("compound", head))?;
    machine.atoms.pin(functor.name());
    let module = machine.atoms.pin(module);
    machine.state::<OwnDirectives>().0.insert(directive, (module, functor));
    Ok(true)
}

fn mistake(words: &str) -> Fault {
    Fault::error("format", vec![words.into()])
}

fn wrong_type(directive: char, argument: Cell) -> Fault {
    if argument.is_var() {
        return Fault::instantiation();
    }
    Fault::error("format_argument_type", vec![directive.to_string().as_str().into(), argument.into()])
}

/// `texts` is the list of what the template's goals wrote, once they have run.
pub(super) fn format(
    machine: &mut Machine,
    sink: Option<Cell>,
    template: Cell,
    arguments: Cell,
    texts: Option<Cell>,
) -> Outcome {
    let text_sink = sink.filter(|&sink| is_sink(machine, sink));
    let id = expect_output(machine, sink.filter(|_| text_sink.is_none()), Unit::Text)?;
    let column =
        machine.streams.get(id).filter(|_| text_sink.is_none()).map_or(0, |stream| stream.position().column);
    let directives = machine.text(template)?;
    let mut formatter = Formatter {
        columns: Columns::starting_at(column),
        arguments: machine.expect_list(arguments).unwrap_or_else(|_| vec![arguments]).into_iter(),
        texts: texts.map(|texts| machine.expect_list(texts)).transpose()?.map(Vec::into_iter),
        goals: Vec::new(),
        highest_char: if text_sink.is_some() { char::MAX } else { highest_char(machine, id) },
        has_own_directives: !machine.state::<OwnDirectives>().0.is_empty(),
        machine,
    };
    let outcome = formatter.expand(&directives);
    let Formatter { columns, goals, .. } = formatter;
    match text_sink {
        _ if !goals.is_empty() => {
            outcome?;
            let sink = text_sink.unwrap_or_else(|| stream_term(machine, id));
            run_goals_first(machine, &goals, [sink, template, arguments])
        }
        Some(sink) => outcome.and_then(|()| fill_sink(machine, sink, &columns.text)),
        None => put_text(machine, id, &columns.text).and(outcome.map(|()| true)),
    }
}

fn run_goals_first(machine: &mut Machine, goals: &[Cell], [sink, template, arguments]: [Cell; 3]) -> Outcome {
    let texts = machine.list_with(goals.len(), Cell::NIL, |_, var| var);
    let mut rest = machine.term("$format", &[sink, template, arguments, texts]);
    for (&goal, text) in goals.iter().zip(machine.expect_list(texts)?).rev() {
        let failure = machine.compound(names::NOT_PROVABLE, &[goal]);
        let (sink, attempt) =
            (machine.term("string", &[text]), machine.compound(names::NOT_PROVABLE, &[failure]));
        let capture = machine.term("with_output_to", &[sink, attempt]);
        rest = machine.compound(names::COMMA, &[capture, rest]);
    }
    machine.then_call(machine.caller(), rest)
}

struct Formatter<'a> {
    machine: &'a mut Machine,
    columns: Columns,
    arguments: std::vec::IntoIter<Cell>,
    texts: Option<std::vec::IntoIter<Cell>>,
    goals: Vec<Cell>,
    highest_char: char,
    has_own_directives: bool,
}

impl Formatter<'_> {
    fn expand(&mut self, mut template: &str) -> Result<(), Fault> {
        while let Some(tilde) = template.bytes().position(|byte| byte == b'~') {
            let written = self.columns.text.len();
            if tilde > 0 {
                self.columns.push(&template[..tilde]);
            }
            let (count, rest) = self.count(&template[tilde + 1..])?;
            let mut characters = rest.strip_prefix(':').unwrap_or(rest).chars();
            self.obey(characters.next().ok_or_else(|| mistake("truncated format specification"))?, count)?;
            self.machine.require_room(2 * self.columns.text.len())?;
            self.machine.spend(16 + (self.columns.text.len().saturating_sub(written)) / 8)?;
            template = characters.as_str();
        }
        self.columns.push(template);
        self.arguments.next().map_or(Ok(()), |_| Err(mistake("too many arguments")))
    }

    fn argument(&mut self) -> Result<Cell, Fault> {
        self.arguments.next().ok_or_else(|| mistake("not enough arguments"))
    }

    /// The number that may follow a `~`, and the rest of the template.
    fn count<'t>(&mut self, template: &'t str) -> Result<(Option<usize>, &'t str), Fault> {
        let mut characters = template.chars();
        let count = match characters.next() {
            Some('`') => characters.next().map(|character| character as usize),
            Some('*') => {
                let count = self.argument().map(|count| self.machine.expect_count(count))?;
                Some(count.map_err(|_| mistake("no or negative integer for `*' argument"))?)
            }
            _ => {
                let rest = template.trim_start_matches(|character: char| character.is_ascii_digit());
                let digits = &template[..template.len() - rest.len()];
                characters = rest.chars();
                (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX))
            }
        };
        self.machine.require_room(count.unwrap_or(0).saturating_mul(4))?;
        Ok((count, characters.as_str()))
    }

    fn value_of(&mut self, expression: Cell) -> Result<Number, Fault> {
        let value = self.machine.evaluate(expression)?;
        self.machine.afford_digits(&value).map(|()| value)
    }

    /// One to be shown with so many `places`.
    fn number(&mut self, places: Option<usize>) -> Result<Number, Fault> {
        let argument = self.argument()?;
        let number = self.value_of(argument)?;
        if let (Number::Ratio(_), Some(places)) = (&number, places) {
            self.machine.watch().afford(cost::of_digits(places.saturating_mul(8)))?;
        }
        Ok(number)
    }

    fn integer(&mut self, directive: char) -> Result<IBig, Fault> {
        let argument = self.argument()?;
        self.value_of(argument)?.to_big().ok_or_else(|| wrong_type(directive, argument))
    }

    fn obey(&mut self, directive: char, count: Option<usize>) -> Result<(), Fault> {
        if self.has_own_directives
            && let Some(&(module, functor)) = self.machine.state::<OwnDirectives>().0.get(&directive)
        {
            let mut arguments = vec![count.map_or_else(|| self.machine.atom("default"), Cell::count)];
            (1..functor.arity())
                .try_for_each(|_| self.argument().map(|argument| arguments.push(argument)))?;
            let goal = self.machine.compound(functor.name(), &arguments);
            let goal = self.machine.compound(names::COLON, &[module.into(), goal]);
            return self.output_of(goal).map(|text| self.columns.push(&text));
        }
        let columns = &mut self.columns;
        match directive {
            '~' => columns.push("~"),
            'n' => columns.append(|text| text.extend(std::iter::repeat_n('\n', count.unwrap_or(1)))),
            'N' => columns.push(if columns.column() > 0 { "\n" } else { "" }),
            't' => columns.allow_fill(count.and_then(|code| char::from_u32(code as u32)).unwrap_or(' ')),
            '|' => columns.stop_at(count.unwrap_or(0)),
            '+' => columns.stop_at(columns.last_stop() + count.unwrap_or(8)),
            'a' | 'w' | 'q' => return self.write(directive),
            'd' if let (None, Some(value)) =
                (count, self.arguments.as_slice().first().and_then(|next| next.as_int())) =>
            {
                self.arguments.next();
                columns.append(|text| write_number(text, &Number::Int(value)));
            }
            _ => {
                let text = self.show(directive, count)?;
                self.columns.push(&text);
            }
        }
        Ok(())
    }

    fn plain_options(&self) -> WriteOptions<'static> {
        WriteOptions { highest_char: self.highest_char, ..self.machine.write_options() }
    }

    /// Obeys `~a`, `~w` or `~q`.
    fn write(&mut self, directive: char) -> Result<(), Fault> {
        let term = self.argument()?;
        if directive == 'a' && !term.is_atomic() {
            return Err(wrong_type(directive, term));
        }
        let options = WriteOptions { quoted: directive == 'q', ..self.plain_options() };
        self.columns.append(|text| self.machine.append_term(text, term, &options))
    }

    /// The text of any other directive that takes an argument.
    fn show(&mut self, directive: char, count: Option<usize>) -> Result<String, Fault> {
        Ok(match directive {
            'd' => digits::decimal(&self.integer(directive)?, count.unwrap_or(0), None),
            'D' => digits::decimal(&self.integer(directive)?, count.unwrap_or(0), Some((3, ','))),
            'I' => digits::decimal(&self.integer(directive)?, 0, Some((count.unwrap_or(3), '_'))),
            'f' => digits::fixed(&self.number(count)?, count.unwrap_or(6)),
            'e' => digits::scientific(self.number(count)?, count.unwrap_or(6)),
            'g' => digits::general(self.number(count)?, count.unwrap_or(6)),
            'r' | 'R' => match (count.unwrap_or(8), self.integer(directive)?) {
                (radix @ 2..=36, value) if directive == 'r' => value.in_radix(radix as _).to_string(),
                (radix @ 2..=36, value) => value.in_radix(radix as _).to_string().to_uppercase(),
                (radix, _) => return Err(Fault::domain("radix", Cell::count(radix))),
            },
            'c' | 'i' | 'k' | 'p' | 's' | 'W' | '@' => {
                let term = self.argument()?;
                self.show_term(directive, term, count)?
            }
            _ => return Err(Fault::existence("format_character", directive.to_string().as_str())),
        })
    }

    fn show_term(&mut self, directive: char, term: Cell, count: Option<usize>) -> Result<String, Fault> {
        let plain = self.plain_options();
        let misfit = || wrong_type(directive, term);
        match directive {
            'c' => Ok(self.machine.as_code(term).ok_or_else(misfit)?.to_string().repeat(count.unwrap_or(1))),
            'i' => Ok(String::new()),
            'k' => Style::canonical(self.machine, term).text(self.machine, term),
            's' if term.is_number() => Err(misfit()),
            's' => self.machine.text(term).map(|text| text.to_string()).map_err(|_| misfit()),
            'W' => {
                let options = self.argument()?;
                options_from(self.machine, options, WriteOptions { numbervars: false, ..plain })?
                    .text(self.machine, term)
            }
            '@' => self.output_of(term),
            _ => match portray_goal(self.machine, term) {
                Some(goal) => self.output_of(goal),
                None => self.machine.term_text(term, &WriteOptions { quoted: true, ..plain }),
            },
        }
    }

    /// What `goal` wrote, if it has run; until then it is only noted.
    fn output_of(&mut self, goal: Cell) -> Result<String, Fault> {
        let Some(texts) = &mut self.texts else {
            self.goals.push(goal);
            return Ok(String::new());
        };
        texts.next().map_or(Ok(String::new()), |text| self.machine.text(text).map(|text| text.to_string()))
    }
}
