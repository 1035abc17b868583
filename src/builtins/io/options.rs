//! The options that are accepted without code of their own.

use super::access::Setting;
use crate::builtins::ignored;
use crate::machine::Machine;
use crate::term::Fault;

/// These ask for what happens anyway.
const ALREADY_SO: &[(&str, &str)] = &[
    ("attributes", "ignore"),
    ("back_quotes", "codes"),
    ("blobs", "default"),
    ("blobs", "portray"),
    ("character_escapes", "true"),
    ("character_escapes_unicode", "false"),
    ("close_on_abort", "false"),
    ("close_on_exec", "true"),
    ("cycles", "true"),
    ("dotlists", "false"),
    ("lock", "none"),
    ("partial", "false"),
    ("record_position", "true"),
    ("representation_errors", "prolog"),
    ("timeout", "inf"),
    ("timeout", "infinite"),
    ("var_prefix", "false"),
    ("wait", "true"),
    ("write_errors", "error"),
];

/// Refuses an option of a `kind`, such as "read", in ISO Prolog. Elsewhere it warns, unless nothing is lost.
pub(super) fn pass_over(machine: &mut Machine, kind: &str, setting: &Setting) -> Result<(), Fault> {
    setting.unknown(machine)?;
    let value = setting.value.as_atom().map_or("_", |value| machine.atoms.name(value));
    if !ALREADY_SO.contains(&(&setting.name, value)) {
        ignored::warn(machine, &format!("the {kind} option {}/1", setting.name));
    }
    Ok(())
}
