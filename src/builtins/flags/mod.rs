//! Prolog flags: reading and setting them, and keeping those that are only values.

mod engine;
mod standard;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::ignored;
use super::io::Setting;
use crate::machine::{Builtin, Machine, Outcome, State, control, det};
use crate::term::{Atom, Attributes, Cell, Fault, Record, Terms, names};

pub(super) const FLAGS: &[Builtin] = &[
    control!(
        "current_prolog_flag" / 2,
        current_prolog_flag,
        "current_prolog_flag(?Flag, ?Value): A flag, such as double_quotes, unknown, bounded or argv, has this value."
    ),
    det!("set_prolog_flag" / 2, set_prolog_flag, "set_prolog_flag(+Flag, +Value): Change a flag."),
    det!(
        "create_prolog_flag" / 3,
        create_prolog_flag,
        "create_prolog_flag(+Flag, +Value, +Options): Make a flag of the program's own, with access, type or keep."
    ),
];

/// What `create_prolog_flag/3` has said of the values that a flag may be given.
#[derive(Clone, Copy, Default)]
struct Rule {
    is_read_only: bool,
    kind: Option<&'static str>,
}

/// The flags that programs have made up, and the standard ones that they have set.
#[derive(Clone, Default)]
struct StoredFlags {
    values: IndexMap<Atom, (Record, Rule), FxBuildHasher>,
    value_bytes: usize,
}

impl State for StoredFlags {
    fn fork(&self) -> StoredFlags {
        self.clone()
    }

    fn mark_atoms(&self, held: &mut [bool]) {
        self.values.values().for_each(|(value, _)| value.mark_atoms(held));
    }

    fn bytes(&self) -> usize {
        self.values.len() * 128 + self.value_bytes
    }
}

/// The value that the program has given to a flag which the engine does not keep itself.
pub fn stored_flag(machine: &mut Machine, name: &str) -> Option<Cell> {
    let flag = machine.atoms.find(name)?;
    let (value, _) = machine.state::<StoredFlags>().values.get(&flag)?.clone();
    Some(machine.load(&value))
}

fn value_of(machine: &mut Machine, flag: Atom) -> Option<Cell> {
    let name = &*machine.atoms.text(flag).clone();
    stored_flag(machine, name)
        .or_else(|| engine::value_of(machine, name))
        .or_else(|| standard::default_of(machine, name))
}

fn current_prolog_flag(machine: &mut Machine, [flag, value]: [Cell; 2]) -> Outcome {
    if !flag.is_var() {
        let name = machine.expect_atom(flag)?;
        return match value_of(machine, name) {
            Some(current) => machine.unify(value, current),
            None if machine.is_iso() && !engine::has(machine.atoms.name(name)) => {
                Err(Fault::domain("prolog_flag", flag))
            }
            None => Ok(false),
        };
    }
    let mut flags: IndexSet<Atom> =
        engine::names().chain(standard::names()).map(|name| machine.atoms.intern(name)).collect();
    flags.extend(machine.state::<StoredFlags>().values.keys());
    let pair = |flag: Atom| {
        value_of(machine, flag).map(|value| machine.compound(names::MINUS, &[flag.into(), value]))
    };
    let solutions: Vec<Cell> = flags.into_iter().filter_map(pair).collect();
    let wanted = machine.compound(names::MINUS, &[flag, value]);
    machine.unify_each(wanted, &solutions)
}

fn as_switch(machine: &Machine, value: Cell) -> Option<bool> {
    match machine.atoms.name(value.as_atom()?) {
        "on" | "true" => Some(true),
        "off" | "false" => Some(false),
        _ => None,
    }
}

/// With no `rule`, the flag keeps the one that it has.
fn store(machine: &mut Machine, flag: Atom, mut value: Cell, rule: Option<Rule>) -> Outcome {
    let known = machine.state::<StoredFlags>().values.get(&flag).map_or(Rule::default(), |&(_, rule)| rule);
    if known.is_read_only {
        return Err(Fault::permission("modify", "flag", flag));
    }
    let rule = rule.unwrap_or(known);
    match rule.kind {
        Some("boolean") => {
            value = Cell::boolean(as_switch(machine, value).ok_or_else(|| Fault::expected("bool", value))?)
        }
        Some("atom") => _ = machine.expect_atom(value)?,
        Some("integer") => _ = machine.expect_integer(value)?,
        Some("float") => {
            let number = machine.as_number(value).ok_or_else(|| Fault::expected("float", value))?;
            value = machine.float(number.to_float());
        }
        _ => {}
    }
    let (flag, value) = (machine.atoms.pin(flag), machine.record(value, Attributes::Drop));
    let stored = machine.state::<StoredFlags>();
    stored.value_bytes += value.bytes();
    stored.value_bytes -= stored.values.insert(flag, (value, rule)).map_or(0, |(old, _)| old.bytes());
    Ok(true)
}

fn create_prolog_flag(machine: &mut Machine, [flag, value, options]: [Cell; 3]) -> Outcome {
    let (name, mut rule) = (machine.expect_atom(flag)?, Rule::default());
    for setting in Setting::all(machine, options, "prolog_flag_option")? {
        match setting.name.as_str() {
            "access" => {
                rule.is_read_only = setting.among(machine, &[("read_only", true), ("read_write", false)])?
            }
            "type" => {
                let kinds = ["boolean", "atom", "integer", "float", "term"];
                rule.kind =
                    kinds.into_iter().find(|&kind| machine.name_and_arity(setting.value) == Some((kind, 0)));
                if rule.kind.is_none() {
                    ignored::warn(machine, "this type of a flag");
                }
            }
            "keep" if setting.boolean(machine)? && value_of(machine, name).is_some() => return Ok(true),
            "keep" => {}
            other => ignored::warn(machine, &format!("the flag option {other}/1")),
        }
    }
    match engine::has(machine.atoms.name(name)) {
        true => set_prolog_flag(machine, [flag, value]),
        false => store(machine, name, value, Some(rule)),
    }
}

fn set_prolog_flag(machine: &mut Machine, [flag, value]: [Cell; 2]) -> Outcome {
    if value.is_var() {
        return Err(Fault::instantiation());
    }
    let name = machine.expect_atom(flag)?;
    if engine::has(machine.atoms.name(name)) {
        return engine::set(machine, name, value);
    } else if machine.is_iso() {
        return Err(Fault::domain("prolog_flag", flag));
    }
    standard::check(machine, name, value)?;
    store(machine, name, value, None)
}
