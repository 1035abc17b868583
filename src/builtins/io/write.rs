//! Writing terms to streams.

use rustc_hash::FxHashMap;

use super::access::{Setting, Unit, expect_output, highest_char, put_text, stream_term};
use super::characters::stream_and_last;
use super::options::pass_over;
use crate::builtins::{ignored, stored_flag};
use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::syntax::{WriteOptions, variable_name};
use crate::term::{Cell, Fault, ListEnd, Terms, names};

pub(super) const WRITING: &[Builtin] = &[
    det!("write" / 1, write, "write(@Term): Write Term, with no quotes."),
    det!("write" / 2, write, "write(+Stream, @Term): Write Term to Stream."),
    det!("writeln" / 1, writeln, "writeln(@Term): Write Term and end the line."),
    det!("writeln" / 2, writeln, "writeln(+Stream, @Term): Write Term to Stream and end the line."),
    det!("writeq" / 1, writeq, "writeq(@Term): Write Term so that it reads back."),
    det!("writeq" / 2, writeq, "writeq(+Stream, @Term): Write Term to Stream so that it reads back."),
    control!(
        "print" / 1,
        print,
        "print(@Term): Like writeq/1, but portray/1 may write Term or any part of it."
    ),
    control!("print" / 2, print, "print(+Stream, @Term): Print Term to Stream."),
    det!(
        "write_canonical" / 1,
        write_canonical,
        "write_canonical(@Term): Write Term, quoted, with no operators."
    ),
    det!("write_canonical" / 2, write_canonical, "write_canonical(+Stream, @Term): The same, to Stream."),
    control!(
        "write_term" / 2,
        |machine, [term, options]| write_with(machine, None, term, options),
        "write_term(@Term, +Options): Write Term with quoted, ignore_ops, numbervars, variable_names, max_depth, spacing, priority, portray, portray_goal, dotlists, no_lists, brace_terms, fullstop or nl."
    ),
    control!(
        "write_term" / 3,
        |machine, [stream, term, options]| write_with(machine, Some(stream), term, options),
        "write_term(+Stream, @Term, +Options): Write Term to Stream, with options."
    ),
];

/// How to write a term, with names for its variables.
pub(super) struct Style {
    pub options: WriteOptions<'static>,
    pub names: FxHashMap<Cell, String>,
    ending: &'static str,
    /// Whether a hook is to be offered the subterms.
    portrays: bool,
}

impl Style {
    pub fn new(options: WriteOptions<'static>) -> Style {
        Style { options, names: FxHashMap::default(), ending: "", portrays: false }
    }

    pub fn quoted(machine: &Machine) -> Style {
        Style::new(WriteOptions { quoted: true, ..machine.write_options() })
    }

    pub fn canonical(machine: &Machine, term: Cell) -> Style {
        let mut style = Style::quoted(machine);
        (style.options.ignore_ops, style.options.numbervars) = (true, false);
        if !machine.is_iso() {
            style.letter_variables(machine, term);
        }
        style
    }

    /// Names the variables that have no name: `_` if they occur once, and otherwise `A`, `B` and so on.
    pub fn letter_variables(&mut self, machine: &Machine, term: Cell) {
        let taken: std::collections::HashSet<String> = self.names.values().cloned().collect();
        let mut letters = (0..).map(variable_name).filter(|name| !taken.contains(name));
        for (var, is_repeated) in machine.repeated_variables(term) {
            let fresh = || is_repeated.then(|| letters.next()).flatten().unwrap_or_else(|| "_".to_owned());
            self.names.entry(var).or_insert_with(fresh);
        }
    }

    pub fn text(&self, machine: &Machine, term: Cell) -> Result<String, Fault> {
        let name_of = |cell| self.names.get(&cell).cloned();
        let options = WriteOptions { names: (!self.names.is_empty()).then_some(&name_of), ..self.options };
        Ok(machine.term_text(term, &options)? + self.ending)
    }
}

/// What the flag `answer_write_options` makes of `defaults`, and whether `portray/1` is to be asked.
pub fn answer_options(
    machine: &mut Machine,
    defaults: WriteOptions<'static>,
) -> (WriteOptions<'static>, bool) {
    let chosen = stored_flag(machine, "answer_write_options").and_then(|list| {
        let plain = WriteOptions { quoted: false, spaced: false, ..defaults };
        // The flag's warnings were given as it was set.
        machine.tentatively(|machine| chosen_style(machine, list, plain)).ok()
    });
    chosen.map_or((defaults, machine.has_hook("portray", 1)), |style| (style.options, style.portrays))
}

/// Raises the errors, and gives the warnings, that `write_term/2` would for these options.
pub fn check_options(machine: &mut Machine, list: Cell) -> Result<(), Fault> {
    chosen_style(machine, list, machine.write_options()).map(drop)
}

/// The style that the options of `write_term/2` make of `defaults`.
pub(super) fn options_from(
    machine: &mut Machine,
    list: Cell,
    defaults: WriteOptions<'static>,
) -> Result<Style, Fault> {
    let style = chosen_style(machine, list, defaults)?;
    if style.portrays {
        ignored::warn(machine, "portray/1, as an option of anything but write_term/2,3,");
    }
    Ok(style)
}

fn chosen_style(machine: &mut Machine, list: Cell, defaults: WriteOptions<'static>) -> Result<Style, Fault> {
    let mut style = Style::new(defaults);
    let options = &mut style.options;
    for setting in Setting::all(machine, list, "write_option")? {
        match setting.name.as_str() {
            "quoted" => options.quoted = setting.boolean(machine)?,
            "ignore_ops" => options.ignore_ops = setting.boolean(machine)?,
            "numbervars" => options.numbervars = setting.boolean(machine)?,
            "portray" | "portrayed" if !machine.is_iso() => {
                options.numbervars |= setting.boolean(machine)?;
                style.portrays |= setting.boolean(machine)? && machine.has_hook("portray", 1);
            }
            "portray_goal" if !machine.is_iso() => style.portrays = true,
            "dotlists" if !machine.is_iso() => {
                options.list_name = setting.boolean(machine)?.then_some(".").or(options.list_name)
            }
            "no_lists" if !machine.is_iso() => {
                let name = if options.quoted { "'[|]'" } else { "[|]" };
                options.list_name = options.list_name.or(setting.boolean(machine)?.then_some(name));
            }
            "brace_terms" if !machine.is_iso() => options.braces = setting.boolean(machine)?,
            "fullstop" => options.full_stop = setting.boolean(machine)?,
            "nl" => style.ending = if setting.boolean(machine)? { "\n" } else { "" },
            "max_depth" => {
                options.max_depth = Some(setting.count()?).filter(|&depth| depth > 0).unwrap_or(usize::MAX)
            }
            "priority" => options.priority = setting.count()?.min(1200) as u16,
            "spacing" => {
                options.spaced = setting.among(machine, &[("standard", false), ("next_argument", true)])?
            }
            "module" => options.syntax.module = machine.expect_atom(setting.value)?,
            "variable_names" => style.names = given_names(machine, &setting)?,
            _ => pass_over(machine, "write", &setting)?,
        }
    }
    if options.full_stop && style.ending.is_empty() {
        style.ending = " ";
    }
    Ok(style)
}

/// Of several names for one variable, the first counts.
fn given_names(machine: &Machine, setting: &Setting) -> Result<FxHashMap<Cell, String>, Fault> {
    let (mut pairs, mut found) = (Vec::new(), FxHashMap::default());
    match machine.walk_list(setting.value, |pair| pairs.push(pair)) {
        ListEnd::Nil => {}
        ListEnd::Open(_) => return Err(Fault::instantiation()),
        ListEnd::Improper => return Err(setting.invalid()),
    }
    for pair in pairs {
        let [name, var] = machine.as_compound(pair, names::UNIFY).unwrap_or([pair; 2]);
        match name.as_atom() {
            _ if name.is_var() => return Err(Fault::instantiation()),
            Some(name) if var.is_var() => {
                found.entry(var).or_insert_with(|| machine.atoms.name(name).into());
            }
            Some(_) if pair.is_compound() => {}
            _ => return Err(setting.invalid()),
        }
    }
    Ok(found)
}

fn put<const N: usize>(machine: &mut Machine, arguments: [Cell; N], mut style: Style) -> Outcome {
    let (stream, term) = stream_and_last(arguments);
    let id = expect_output(machine, stream, Unit::Text)?;
    if style.options.quoted {
        style.options.highest_char = highest_char(machine, id);
    }
    put_text(machine, id, &style.text(machine, term)?)
}

fn write<const N: usize>(machine: &mut Machine, arguments: [Cell; N]) -> Outcome {
    put(machine, arguments, Style::new(machine.write_options()))
}

fn writeln<const N: usize>(machine: &mut Machine, arguments: [Cell; N]) -> Outcome {
    put(machine, arguments, Style { ending: "\n", ..Style::new(machine.write_options()) })
}

fn writeq<const N: usize>(machine: &mut Machine, arguments: [Cell; N]) -> Outcome {
    put(machine, arguments, Style::quoted(machine))
}

fn write_canonical<const N: usize>(machine: &mut Machine, arguments: [Cell; N]) -> Outcome {
    put(machine, arguments, Style::canonical(machine, arguments[N - 1]))
}

fn write_with(machine: &mut Machine, stream: Option<Cell>, term: Cell, options: Cell) -> Outcome {
    let id = expect_output(machine, stream, Unit::Text)?;
    let highest_char = highest_char(machine, id);
    let defaults = WriteOptions { numbervars: false, highest_char, ..machine.write_options() };
    let style = chosen_style(machine, options, defaults)?;
    if style.portrays {
        let arguments = [stream_term(machine, id), term, options];
        let goal = machine.term("$write_portrayed", &arguments);
        return machine.then_call(machine.caller(), goal);
    }
    put_text(machine, id, &style.text(machine, term)?)
}

/// The goal that prints `term`, if the program has a `portray/1` that might.
pub(super) fn portray_goal(machine: &mut Machine, term: Cell) -> Option<Cell> {
    (!term.is_var() && machine.has_hook("portray", 1)).then(|| machine.term("$print", &[term]))
}

fn print<const N: usize>(machine: &mut Machine, arguments: [Cell; N]) -> Outcome {
    let (stream, term) = stream_and_last(arguments);
    let Some(goal) = portray_goal(machine, term) else { return writeq(machine, arguments) };
    let (template, goals) = (machine.atom("~@"), machine.list(&[goal]));
    super::format::format(machine, stream, template, goals, None)
}
