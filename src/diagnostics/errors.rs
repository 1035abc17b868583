//! Error terms in plain words, with the goal of the program that raised them.

use super::unknown::{absence, unknown};
use super::words::{indicator, quote, show, with_kind};
use super::{Message, runaway};
use crate::diagnostics::checks::goals::{self, Goal};
use crate::machine::{Machine, Origin, Thrown};
use crate::syntax::Layout;
use crate::term::{Atom, Functor, Record, Stored, Terms, names};

/// The module and the name of the predicate whose absence a ball reports.
pub fn missing_predicate(machine: &Machine, ball: &Record) -> Option<(Atom, Functor)> {
    let [formal, _] = ball.as_compound(ball.root(), names::ERROR)?;
    let [kind, culprit] = ball.as_compound(formal, machine.atoms.find("existence_error")?)?;
    (machine.atoms.name(kind.as_atom()?) == "procedure").then(|| indicated(ball, culprit))?
}

pub fn is_out_of_memory(machine: &Machine, ball: &Record) -> bool {
    let resource = || {
        let [formal, _] = ball.as_compound(ball.root(), names::ERROR)?;
        let [resource] = ball.as_compound(formal, machine.atoms.find("resource_error")?)?;
        resource.as_atom()
    };
    resource().is_some_and(|resource| machine.atoms.name(resource) == "memory")
}

fn indicated(terms: &Record, term: Stored) -> Option<(Atom, Functor)> {
    let (module, plain) = terms.strip_module(names::USER, term);
    let [name, arity] = terms.as_compound(plain, names::SLASH)?;
    let (module, name) = terms.strip_module(module, name);
    Some((module, Functor::new(name.as_atom()?, u32::try_from(arity.as_int()?).ok()? as usize)))
}

/// What to tell a person of a ball that nothing caught.
pub fn describe(machine: &mut Machine, Thrown { ball, origin }: &Thrown) -> Message {
    let caller = origin.as_ref().map(|origin| indicator(machine, machine.database[origin.predicate].functor));
    let place = origin.as_ref().and_then(|origin| runaway::place(machine, origin));
    let unplaced_caller = caller.filter(|_| place.is_none());
    let mut message = match (missing_predicate(machine, ball), ball.as_compound(ball.root(), names::ERROR)) {
        (Some((module, functor)), _) => unknown(machine, module, functor, place),
        (_, Some([formal, context])) => {
            let taught = origin.as_ref().and_then(|origin| teach(machine, ball, formal, origin));
            taught.unwrap_or_else(|| Wording { machine, ball }.error(formal, context)).at(place)
        }
        _ => Message::error(format!("nothing caught the exception {}", show(machine, ball, ball.root())))
            .at(place),
    };
    message.text.extend(unplaced_caller.map(|caller| format!(" (in {caller})")));
    message
}

/// A better message than the error term alone can give, where the clause that raised it allows one.
fn teach(machine: &mut Machine, ball: &Record, formal: Stored, origin: &Origin) -> Option<Message> {
    let module = machine.database[origin.predicate].module;
    let goals = goals::of_clause(machine, module, &origin.clause.term);
    let position = goals.iter().position(|goal| goal.address == origin.goal)?;
    let name = |term| ball.functor(term).map(|functor| machine.atoms.name(functor.name()));
    match name(formal)? {
        "instantiation_error" => {
            no_value(&origin.clause.term, origin.clause.layout.as_ref()?, &goals[position..], origin.unbound)
        }
        _ if is_out_of_memory(machine, ball) => runaway::out_of_memory(machine, origin, &goals[position]),
        _ => None,
    }
}

/// Names the variable that arithmetic in the first of `goals` found unbound: `unbound` if that is known,
/// or else one that appears there for the first time.
pub fn no_value(term: &Record, layout: &Layout, goals: &[Goal], unbound: Option<Stored>) -> Option<Message> {
    let (goal, later) = goals.split_first()?;
    let variable = match unbound {
        Some(cell) => layout.variables.iter().find(|variable| variable.cell == cell)?,
        None => goal.new_operand(term, layout)?,
    };
    let name = layout.name(variable);
    let mentions = |whole| term.any_subterm(whole, |subterm| subterm == variable.cell);
    let is_target = term.as_compound(goal.term, names::IS).is_some_and(|[target, _]| target == variable.cell);
    let help = match later.iter().find(|other| mentions(other.term)) {
        _ if is_target => "a variable cannot be changed; give the result a new variable".to_owned(),
        Some(other) => {
            let text = quote(layout.text(layout.span(other.address)));
            format!("`{name}` next appears in `{text}`, later on; that goal may have to come first")
        }
        None if variable.span.start < layout.span(goal.address).start => {
            format!("arithmetic works in one direction only, so `{name}` must be a number by now")
        }
        None => format!("nothing before this gives `{name}` a value"),
    };
    Some(Message::error(format!("instantiation error: {name} has no value yet")).help(help))
}

struct Wording<'a> {
    machine: &'a Machine,
    ball: &'a Record,
}

impl Wording<'_> {
    fn show(&self, term: Stored) -> String {
        show(self.machine, self.ball, term)
    }

    /// The text of an atom or a string.
    fn text(&self, term: Stored) -> Option<&str> {
        term.as_atom().or(term.as_string()).map(|atom| self.machine.atoms.name(atom))
    }

    /// An atom such as `not_less_than_zero` as words; any other term as it is.
    fn words(&self, term: Stored) -> String {
        self.text(term).map_or_else(|| self.show(term), |name| quote(name).replace('_', " "))
    }

    /// The name of a type or a domain, fit to follow "expected".
    fn kind(&self, term: Stored) -> String {
        let words = match self.text(term) {
            None => return format!("`{}`", self.show(term)),
            Some("not_less_than_zero" | "nonneg") => "integer that is not less than zero".to_owned(),
            Some("callable") => "callable goal".to_owned(),
            Some("atomic" | "compound" | "acyclic") => self.words(term) + " term",
            Some("source_sink") => "file name".to_owned(),
            Some("predicate_indicator") => "predicate indicator, Name/Arity".to_owned(),
            Some("dict-key") => "key of a dict, which is an atom or a small integer".to_owned(),
            Some("dict-data") => "dict or a list of pairs".to_owned(),
            Some("pair" | "key-value") => "pair, Key-Value".to_owned(),
            Some(_) => self.words(term),
        };
        format!("{} {words}", if words.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
    }

    fn error(&self, formal: Stored, context: Stored) -> Message {
        let mut message = self.formal(formal).unwrap_or_else(|| {
            Message::error(format!("nothing caught the exception {}", self.show(self.ball.root())))
        });
        message.help = absence(self.machine, self.ball, formal).or(message.help);
        if let Some([within, note]) = self.ball.as_compound(context, names::CONTEXT) {
            if let Some((names::SYSTEM, functor)) = indicated(self.ball, within)
                && !self.machine.atoms.name(functor.name()).starts_with(['$', '.'])
            {
                message.text += &format!(", in {}", indicator(self.machine, functor));
            }
            message
                .text
                .extend(self.text(note).map(|note| format!(": {}", &note[..note.floor_char_boundary(500)])));
        }
        message
    }

    fn formal(&self, formal: Stored) -> Option<Message> {
        let name = self.machine.atoms.name(self.ball.functor(formal)?.name());
        let args: Vec<Stored> = self.ball.args(formal).take(5).collect();
        if let ("undefined_answer", &[goal]) = (name, &args[..]) {
            return Some(Message::error(format!(
                "the answer rests on {}, which is undefined",
                self.show(goal)
            )));
        }
        let detail = args.first().and_then(|&first| self.text(first)).unwrap_or_default();
        let found = |term| with_kind(self.machine, self.ball, term);
        let mut help = None;
        let text = match (name, detail, &args[..]) {
            ("instantiation_error", _, []) => "a variable has no value where one is needed".to_owned(),
            ("uninstantiation_error", _, &[culprit]) => {
                format!("expected a variable, but found {}", found(culprit))
            }
            ("type_error", "evaluable", &[_, culprit]) => match indicated(self.ball, culprit) {
                Some((_, functor)) if functor.arity() == 0 => {
                    help = Some(
                        "a variable's name starts with a capital letter; to compare atoms, use `==` or `@<`",
                    );
                    format!("{} is not a number or an arithmetic function", found(functor.name().into()))
                }
                Some((_, functor)) => {
                    help = Some("a predicate has no value; call it first, and calculate with its result");
                    format!("{} is not an arithmetic function", indicator(self.machine, functor))
                }
                None => format!("{} is not a number or an arithmetic function", found(culprit)),
            },
            ("type_error" | "domain_error", _, &[kind, culprit]) => {
                if matches!(detail, "integer" | "number") && goals::is_sum_or_product(self.ball, culprit) {
                    help = Some("an argument is not calculated; do that with `is` first");
                } else if detail == "list" && culprit.as_string().is_some() {
                    help = Some(
                        "a string is not a list; for its codes, write `text` in back quotes or use string_codes/2, \
                         and for its chars, string_chars/2",
                    );
                }
                format!("expected {}, but found {}", self.kind(kind), found(culprit))
            }
            ("existence_error", "source_sink", &[_, file]) => format!("there is no file {}", self.show(file)),
            ("existence_error", "key", &[_, key, whole]) => {
                help = Some(
                    "to fail when a key is missing, write `Dict.get(Key)`; for a default, `Dict.get(Key, Default)`",
                );
                format!("there is no key `{}` in {}", self.show(key), self.show(whole))
            }
            ("duplicate_key", _, &[key]) => format!("a dict cannot have the key `{}` twice", self.show(key)),
            ("existence_error", "matching_rule", &[_, goal]) => {
                format!("no rule matches {}", self.show(goal))
            }
            ("existence_error", _, &[kind, culprit, ..]) => {
                format!("there is no {} {}", self.words(kind), self.show(culprit))
            }
            ("permission_error", _, &[action, kind, culprit]) => {
                if matches!(self.text(kind), Some("static_procedure" | "private_procedure")) {
                    help = Some(
                        "only the clauses of a predicate that is declared `:- dynamic` are open to a program",
                    );
                }
                let (action, kind) = (self.words(action), self.words(kind).replace("source sink", "file"));
                format!("no permission to {action} the {kind} {}", self.show(culprit))
            }
            ("evaluation_error", "zero_divisor", [_]) => "division by zero".to_owned(),
            ("evaluation_error", "undefined", [_]) => "the result is undefined".to_owned(),
            ("resource_error", "memory", [_]) => {
                help = Some("if the program needs that much, raise the memory limit");
                "out of memory".to_owned()
            }
            ("resource_error", _, &[resource]) => format!("ran out of {}", self.words(resource)),
            ("representation_error", _, &[limit]) => format!("cannot represent this ({})", self.words(limit)),
            ("io_error", _, &[action, stream]) => {
                format!("cannot {} {}", self.words(action), self.show(stream))
            }
            ("determinism_error", _, &[goal, _, outcome, _]) => {
                let deed = if self.text(outcome) == Some("fail") { "failed" } else { "left a choice point" };
                format!("{} {deed}", self.show(goal))
            }
            ("occurs_check", _, &[_, term]) => {
                format!("a variable occurs in its own value, {}", self.show(term))
            }
            ("assertion_failed", _, &[goal]) => format!("the assertion {} failed", self.show(goal)),
            ("format", _, [_]) if !detail.is_empty() => quote(detail),
            (_, _, &[problem]) if name.ends_with("_error") => self.words(problem),
            _ => return None,
        };
        let title = quote(name.trim_end_matches("_error").trim_end_matches("_failed")).replace('_', " ");
        Some(Message { help: help.map(str::to_owned), ..Message::error(format!("{title} error: {text}")) })
    }
}
