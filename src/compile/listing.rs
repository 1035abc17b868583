//! Code as text: a line for each instruction, with its operands in the order of their use.
//!
//! `x1` is read and `>x1` written; the same goes for a slot, `y1`. `@4` is a position, and `{0 2}` are live slots.

use super::effects::{Effect, effects};
use super::{Code, INSTR_BYTES, Instr, Offset};
use crate::term::{Atom, Functor, Home, Tag, Tagged};

/// `name` spells an atom.
pub(super) fn listing(code: &Code, name: &dyn Fn(Atom) -> String) -> String {
    let (mut text, mut switch) = (String::new(), 0);
    for (position, instr) in code.instrs.iter().map(std::cell::Cell::get).enumerate() {
        let place = |from: usize, offset: Offset| format!("@{}", from as i32 + offset / INSTR_BYTES);
        let mut words = vec![format!("{instr:?}").split(' ').take(1).collect()];
        match instr {
            Instr::Switch { .. } => switch = position,
            Instr::Case { target: 0, .. } => continue,
            Instr::Case { target, key } => words.extend([constant(key, name), place(switch, target)]),
            Instr::Binary { function, .. }
            | Instr::BinaryConst { function, .. }
            | Instr::Unary { function, .. } => words.push(format!("{function:?}")),
            Instr::PutFloat { value, .. } => words.push(format!("{value:?}")),
            _ => {}
        }
        words.extend(effects(instr).into_iter().filter_map(|effect| {
            Some(match effect {
                Effect::Read(reg) => format!("x{reg}"),
                Effect::Write(super::registers::VOID) => ">_".to_owned(),
                Effect::Write(reg) => format!(">x{reg}"),
                Effect::Load(slot) => format!("y{}", slot.number()),
                Effect::Save(slot) => format!(">y{}", slot.number()),
                Effect::Constant(value) => constant(value, name),
                Effect::Make(functor) => indicator(functor, name),
                Effect::Alternative(offset) | Effect::CallLocal(offset, _) => place(position, offset),
                #[allow(unsafe_code)]
                // SAFETY: the scope that gave the procedure keeps it for as long as there is code.
                Effect::Call(callee) => indicator(unsafe { &*callee }.functor, name),
                Effect::Keep(live) => {
                    let mut slots = Vec::new();
                    live.for_each(|slot| slots.push(slot.to_string()));
                    format!("{{{}}}", slots.join(" "))
                }
                Effect::Take(_) | Effect::Args(_) | Effect::PushFrame(_) | Effect::PopFrame => return None,
            })
        }));
        text += &format!("{position}{} {}\n", if position == code.entry { "*" } else { "" }, words.join(" "));
    }
    text
}

fn indicator(functor: Functor, name: &dyn Fn(Atom) -> String) -> String {
    format!("{}/{}", name(functor.name()), functor.arity())
}

fn constant<H: Home>(cell: Tagged<H>, name: &dyn Fn(Atom) -> String) -> String {
    match (cell.tag(), cell.held_atom()) {
        (Tag::Header, _) => indicator(cell.as_functor(), name),
        (Tag::Int, _) => cell.int_value().to_string(),
        (_, Some(atom)) => name(atom),
        (_, None) => "hash".to_owned(),
    }
}
