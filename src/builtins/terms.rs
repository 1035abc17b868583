//! Taking terms apart, building, copying and changing them.

use std::hash::{Hash, Hasher};

use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::term::{Attributes, CELL_BYTES, Cell, Fault, Functor, Number, Terms, View, names};

pub(super) const TERMS: &[Builtin] = &[
    det!(
        "functor" / 3,
        functor,
        "functor(?Term, ?Name, ?Arity): Term has this name and this many arguments."
    ),
    det!("arg" / 3, arg, "arg(?Position, +Term, ?Argument): Argument stands at Position, from 1, in Term."),
    det!("=.." / 2, univ, "=..(?Term, ?List): List is the name of Term followed by its arguments."),
    det!(
        "compound_name_arity" / 3,
        compound_name_arity,
        "compound_name_arity(?Compound, ?Name, ?Arity): Like functor/3, for compound terms only."
    ),
    det!(
        "compound_name_arguments" / 3,
        compound_name_arguments,
        "compound_name_arguments(?Compound, ?Name, ?Arguments): Compound has this name and these arguments."
    ),
    det!(
        "copy_term" / 2,
        |machine, args| copy_term(machine, args, Attributes::Keep),
        "copy_term(+Term, -Copy): Copy is Term with new variables."
    ),
    det!(
        "duplicate_term" / 2,
        |machine, args| copy_term(machine, args, Attributes::Keep),
        "duplicate_term(+Term, -Copy): A copy that shares no part with Term."
    ),
    det!(
        "copy_term_nat" / 2,
        |machine, args| copy_term(machine, args, Attributes::Drop),
        "copy_term_nat(+Term, -Copy): A copy whose variables have no attributes."
    ),
    det!(
        "term_variables" / 2,
        term_variables,
        "term_variables(@Term, -Variables): The variables of Term, in order of appearance."
    ),
    det!("$term_size" / 2, term_size, ""),
    det!("$singletons" / 2, singletons, ""),
    det!(
        "term_variables" / 3,
        term_variables_before,
        "term_variables(@Term, -Variables, ?Tail): The same, in a list that ends in Tail."
    ),
    det!(
        "numbervars" / 3,
        numbervars,
        "numbervars(?Term, +Start, -End): Bind Term's variables to '$VAR'(Start) and on, which print as letters."
    ),
    det!(
        "numbervars" / 1,
        |machine, [term]| number_variables(machine, term, 0).map(|_| true),
        "numbervars(?Term): The same, from 0."
    ),
    det!(
        "setarg" / 3,
        |machine, args| change_arg(machine, args, Machine::set_arg),
        "setarg(+Position, +Term, +Value): Replace an argument, until backtracking."
    ),
    det!(
        "nb_setarg" / 3,
        |machine, args| change_arg(machine, args, Machine::set_arg_for_good),
        "nb_setarg(+Position, +Term, +Value): Replace an argument with a copy of Value, for good."
    ),
    det!(
        "nb_linkarg" / 3,
        |machine, args| change_arg(machine, args, Machine::link_arg_for_good),
        "nb_linkarg(+Position, +Term, +Value): Like nb_setarg/3, with no copy."
    ),
    det!(
        "same_term" / 2,
        |machine, [left, right]| Ok(left == right || left.is_number() && machine.compare(left, right).is_eq()),
        "same_term(@Left, @Right): They are one term in memory."
    ),
    det!(
        "term_hash" / 2,
        term_hash,
        "term_hash(@Term, -Hash): Hash is an integer made from Term if that is ground, and else stays unbound."
    ),
    control!("$args_from" / 4, args_from, ""),
];

fn checked_arity(machine: &mut Machine, arity: usize) -> Result<usize, Fault> {
    if arity > Functor::MAX_ARITY {
        return Err(Fault::representation("max_arity"));
    }
    machine.require_room(arity.saturating_mul(CELL_BYTES)).map(|()| arity)
}

/// The name and the arity that `functor/3` and `=../2` see.
fn name_and_arity(machine: &Machine, term: Cell) -> Result<(Cell, usize), Fault> {
    match machine.functor(term) {
        Some(functor) if term.is_compound() && functor.arity() == 0 => {
            Err(Fault::domain("compound_non_zero_arity", term))
        }
        Some(functor) => Ok((functor.name().into(), functor.arity())),
        None => Ok((term, 0)),
    }
}

fn functor(machine: &mut Machine, [term, name, arity]: [Cell; 3]) -> Outcome {
    if !term.is_var() {
        let (own_name, own_arity) = name_and_arity(machine, term)?;
        return Ok(machine.unify(name, own_name)? && machine.unify(arity, Cell::count(own_arity))?);
    }
    if !name.is_atomic() {
        return Err(Fault::expected("atomic", name));
    }
    match machine.expect_count(arity)? {
        0 => machine.unify(term, name),
        _ => compound_name_arity(machine, [term, name, arity]),
    }
}

fn expect_compound(machine: &Machine, term: Cell) -> Result<Functor, Fault> {
    machine.functor(term).filter(|_| term.is_compound()).ok_or_else(|| Fault::expected("compound", term))
}

fn compound_name_arity(machine: &mut Machine, [term, name, arity]: [Cell; 3]) -> Outcome {
    if !term.is_var() {
        let functor = expect_compound(machine, term)?;
        return Ok(machine.unify(name, functor.name().into())?
            && machine.unify(arity, Cell::count(functor.arity()))?);
    }
    let (name, arity) = (machine.expect_atom(name)?, machine.expect_count(arity)?);
    let functor = Functor::new(name, checked_arity(machine, arity)?);
    let made = machine.compound_with(functor, |_, var| var);
    machine.unify(term, made)
}

fn argument_list(machine: &mut Machine, term: Cell) -> Cell {
    let args: Vec<Cell> = machine.args(term).collect();
    machine.list(&args)
}

fn compound_name_arguments(machine: &mut Machine, [term, name, arguments]: [Cell; 3]) -> Outcome {
    if term.is_var() {
        let made = machine.compound(machine.expect_atom(name)?, &machine.expect_list(arguments)?);
        return machine.unify(term, made);
    }
    let (functor, own) = (expect_compound(machine, term)?, argument_list(machine, term));
    Ok(machine.unify(name, functor.name().into())? && machine.unify(arguments, own)?)
}

fn univ(machine: &mut Machine, [term, list]: [Cell; 2]) -> Outcome {
    if !term.is_var() {
        let parts = [name_and_arity(machine, term)?.0, argument_list(machine, term)];
        let own = machine.compound(names::CONS, &parts);
        return machine.expect_partial_list(list).and_then(|()| machine.unify(list, own));
    }
    let made = match machine.expect_list(list)?[..] {
        [] => return Err(Fault::domain("non_empty_list", list)),
        [name] if name.is_atomic() => name,
        [name] => return Err(Fault::expected("atomic", name)),
        [name, ref args @ ..] => machine.compound(machine.expect_atom(name)?, args),
    };
    machine.unify(term, made)
}

fn arg(machine: &mut Machine, [position, term, argument]: [Cell; 3]) -> Outcome {
    if position.is_var() && machine.is_iso() {
        return Err(Fault::instantiation());
    }
    let arity = expect_compound(machine, term)?.arity();
    match machine.count_or_var(position)? {
        None => {
            // Leaving the choices to a goal of their own lets the usual case run in place.
            let goal = machine.term("$args_from", &[Cell::ZERO, position, term, argument]);
            machine.schedule(goal);
            Ok(true)
        }
        Some(position) => {
            Ok((1..=arity).contains(&position) && machine.unify(argument, machine.arg(term, position - 1))?)
        }
    }
}

fn args_from(machine: &mut Machine, [index, position, term, argument]: [Cell; 4]) -> Outcome {
    let (index, arity) = (machine.expect_count(index)?, machine.arity(term));
    if index + 1 < arity {
        machine.retry(args_from, [Cell::count(index + 1), position, term, argument]);
    }
    Ok(index < arity
        && machine.unify(position, Cell::count(index + 1))?
        && machine.unify(argument, machine.arg(term, index))?)
}

fn change_arg(
    machine: &mut Machine,
    [position, term, value]: [Cell; 3],
    change: fn(&mut Machine, Cell, usize, Cell),
) -> Outcome {
    let (position, arity) = (machine.expect_count(position)?, expect_compound(machine, term)?.arity());
    let exists = (1..=arity).contains(&position);
    if exists {
        change(machine, term, position - 1, value);
    }
    Ok(exists)
}

fn copy_term(machine: &mut Machine, [term, copy]: [Cell; 2], attributes: Attributes) -> Outcome {
    let made = machine.copy(term, attributes)?;
    machine.unify(copy, made)
}

fn term_variables(machine: &mut Machine, [term, list]: [Cell; 2]) -> Outcome {
    machine.expect_partial_list(list)?;
    term_variables_before(machine, [term, list, Cell::NIL])
}

fn term_size(machine: &mut Machine, [term, size]: [Cell; 2]) -> Outcome {
    let record = machine.try_record(term, Attributes::Keep)?;
    machine.unify(size, Cell::count(record.cells().len() - 1))
}

fn singletons(machine: &mut Machine, [term, list]: [Cell; 2]) -> Outcome {
    let variables = machine.repeated_variables(term).into_iter();
    let singletons: Vec<Cell> =
        variables.filter_map(|(var, is_repeated)| (!is_repeated).then_some(var)).collect();
    let singletons = machine.list(&singletons);
    machine.unify(list, singletons)
}

fn term_variables_before(machine: &mut Machine, [term, list, tail]: [Cell; 3]) -> Outcome {
    let variables = machine.try_variables(term)?;
    let found = machine.list_with(variables.len(), tail, |index, _| variables[index]);
    machine.unify(list, found)
}

fn number_variables(machine: &mut Machine, term: Cell, start: i64) -> Result<i64, Fault> {
    let mut next = start;
    for var in machine.try_variables(term)? {
        let number = Cell::int(next).ok_or_else(|| Fault::representation("tagged_integer"))?;
        let name = machine.compound(names::NUMBERED_VAR, &[number]);
        machine.unify(var, name)?;
        next += 1;
    }
    Ok(next)
}

fn numbervars(machine: &mut Machine, [term, start, end]: [Cell; 3]) -> Outcome {
    let next = number_variables(machine, term, machine.expect_integer(start)?)?;
    let next = machine.integer(next);
    machine.unify(end, next)
}

fn term_hash(machine: &mut Machine, [term, hash]: [Cell; 2]) -> Outcome {
    // Equal terms must hash alike however they share subterms, so only as much is read as is never skipped.
    let (mut hasher, mut subterms_left) = (rustc_hash::FxHasher::default(), 1000);
    machine.any_subterm(term, |subterm| {
        match machine.view(subterm) {
            View::Var(_) => {}
            View::Atom(text) | View::String(text) => machine.atoms.name(text).hash(&mut hasher),
            View::Compound(functor) => {
                (machine.atoms.name(functor.name()), functor.arity()).hash(&mut hasher)
            }
            View::Number(number) => {
                Number::with_box(&number, |header: Cell, words| (header, words).hash(&mut hasher))
            }
        }
        subterms_left -= 1;
        subterms_left == 0
    });
    Ok(!machine.is_ground(term)
        || machine.unify(hash, Cell::small((hasher.finish() >> 8 & 0xFF_FFFF) as i64))?)
}
