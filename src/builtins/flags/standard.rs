//! The other flags of SWI-Prolog. Programs read them, and a new value either has its effect or gets a warning.

use super::engine;
use crate::builtins::{ignored, io};
use crate::compile::MAX_PREDICATE_ARITY;
use crate::machine::Machine;
use crate::term::{Atom, Cell, Fault, Terms};

/// Each name, and after it the values that ferz obeys, or that ask for what it does anyway. The first is the default.
/// A name alone has no value until it is set, or has one from `default_of`.
const FLAGS: &str = "\
access_level=user agc_margin allow_dot_in_atom=false allow_variable_name_as_functor=false answer_format \
answer_write_options autoload=true backtrace=false backtrace_depth character_escapes=true \
character_escapes_unicode=false color_term=false compile_meta_arguments=none=false debug_on_error=false \
debugger_show_context=false debugger_write_options determinism_error=error=warning=silent editor \
encoding=utf8=text file_name_variables=false fileerrors=true float_format float_max float_min \
float_rounding=to_nearest float_underflow=ignore gc=true generate_debug_info=true=false history \
last_call_optimisation=true max_char_code max_procedure_arity max_tagged_integer min_tagged_integer \
multiline_quoted=true on_error=print on_warning=print optimise=false=true optimise_debug=false=default \
optimise_unify=true pid print_write_options prompt_alternatives_on=determinism protect_static_code=false \
quasi_quotations=false rational_syntax=compatibility report_error=true sandboxed_load=false table_space \
threads=false toplevel_print_anon=false toplevel_print_options toplevel_prompt toplevel_residue_vars=false \
traditional=false tty_control=false unix user_flags=silent var_prefix=false verbose=normal=silent \
verbose_autoload=false verbose_file_search=false verbose_load=silent=false version_data \
warn_override_implicit_import=true windows write_attributes=ignore xref=false";

pub fn names() -> impl Iterator<Item = &'static str> {
    FLAGS.split(' ').filter_map(|row| row.split('=').next())
}

fn obeyed_values(name: &str) -> Option<impl Iterator<Item = &'static str>> {
    FLAGS.split(' ').map(|row| row.split('=')).find_map(|mut row| (row.next() == Some(name)).then_some(row))
}

fn write_options(machine: &mut Machine, options: [(&str, &str); 3]) -> Cell {
    let options = options.map(|(name, value)| {
        let value = machine.atom(value);
        machine.term(name, &[value])
    });
    machine.list(&options)
}

pub fn default_of(machine: &mut Machine, name: &str) -> Option<Cell> {
    let [quoted, portray] = [("quoted", "true"), ("portray", "true")];
    Some(match name {
        _ if machine.is_iso() => return None,
        "answer_write_options" | "debugger_write_options" => {
            write_options(machine, [quoted, portray, ("spacing", "next_argument")])
        }
        "print_write_options" => write_options(machine, [portray, quoted, ("numbervars", "true")]),
        "float_max" => machine.float(f64::MAX),
        "float_min" => machine.float(f64::MIN_POSITIVE),
        "max_char_code" => Cell::code(char::MAX),
        "max_procedure_arity" => Cell::count(MAX_PREDICATE_ARITY),
        "max_tagged_integer" => Cell::small(Cell::MAX_INT),
        "min_tagged_integer" => Cell::small(Cell::MIN_INT),
        "pid" if machine.door.permits.environment => Cell::small(machine.door.host.process_id()?.into()),
        "unix" if cfg!(unix) => Cell::boolean(true),
        "windows" if cfg!(windows) => Cell::boolean(true),
        "version_data" => {
            let parts: Vec<Cell> = engine::version().map(Cell::small).chain([Cell::NIL]).collect();
            machine.term("ferz", &parts)
        }
        _ => machine.atom(obeyed_values(name)?.next()?),
    })
}

/// Warns if `value` is about to be given to a standard flag in vain.
pub fn check(machine: &mut Machine, flag: Atom, value: Cell) -> Result<(), Fault> {
    let name = &*machine.atoms.text(flag).clone();
    if name == "answer_write_options" {
        return io::check_options(machine, value);
    }
    let Some(mut obeyed) = obeyed_values(name) else { return Ok(()) };
    let is_default = default_of(machine, name).is_some_and(|default| machine.compare(default, value).is_eq());
    if !is_default
        && !obeyed
            .any(|word| machine.deref(value).as_atom().is_some_and(|value| machine.atoms.name(value) == word))
    {
        ignored::warn(machine, &format!("the flag {name}"));
    }
    Ok(())
}
