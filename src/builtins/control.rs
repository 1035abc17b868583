//! Control: exceptions, cleanup, halting, and the primitives that `system.pl` interprets goals with.

use crate::compile::Scope;
use crate::machine::{Builtin, Machine, Outcome, control, det};
use crate::term::{Cell, Fault, Functor, Stop, Terms, names};

pub(super) const CONTROL: &[Builtin] = &[
    det!("true" / 0, |_, _| Ok(true), "true: Succeed."),
    det!("otherwise" / 0, |_, _| Ok(true), "otherwise: Succeed."),
    det!("!" / 0, |_, _| Ok(true), "!: Cut: drop the choices made since this clause's predicate was called."),
    det!("fail" / 0, |_, _| Ok(false), "fail: Fail."),
    det!("false" / 0, |_, _| Ok(false), "false: Fail."),
    control!("repeat" / 0, repeat, "repeat: Succeed again on every backtracking."),
    control!(
        "catch" / 3,
        catch,
        "catch(:Goal, ?Catcher, :Recovery): Run Goal; if it throws a ball that unifies with Catcher, run Recovery."
    ).meta("0?0"),
    det!("throw" / 1, throw, "throw(+Ball): Leave for the nearest catch/3 that matches a copy of Ball."),
    control!(
        "call_cleanup" / 2,
        call_cleanup,
        "call_cleanup(:Goal, :Cleanup): Run Cleanup once Goal is over, however it ends."
    ).meta("00"),
    control!("apply" / 2, apply, "apply(:Goal, +Arguments): Call Goal with more arguments."),
    det!("halt" / 0, |machine, []| halt(machine, [Cell::ZERO]), "halt: End the program."),
    det!("abort" / 0, |_, _| Err(Fault::stop(Stop::Abort)), "abort: End the query, whatever would catch it."),
    det!("halt" / 1, halt, "halt(+Status): End the program with an exit status."),
    control!(
        "strip_module" / 3,
        strip_module,
        "strip_module(+Term, -Module, -Plain): Take the module off a term."
    ),
    control!("$level" / 1, |machine, [level]| machine.unify(level, Cell::count(machine.choice_level())), ""),
    det!("$last_ball" / 1, last_ball, ""),
    det!("$shield" / 0, shield, ""),
    det!("$unshield" / 0, unshield, ""),
    control!("$unshielded_call_cleanup" / 2, unshielded_call_cleanup, ""),
    control!("$cut" / 1, cut, ""),
    control!("$soft_cut" / 1, soft_cut, ""),
    control!("$run_clauses" / 1, run_clauses, ""),
    det!("$check_callable" / 1, check_callable, ""),
    det!("$closure" / 3, closure, ""),
    det!("$qualified_body" / 3, qualified_body, ""),
];

fn repeat(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    machine.retry(repeat, []);
    Ok(true)
}

fn catch(machine: &mut Machine, [goal, catcher, recovery]: [Cell; 3]) -> Outcome {
    machine.then_catch(goal, catcher, recovery)
}

fn throw(_: &mut Machine, [ball]: [Cell; 1]) -> Outcome {
    Err(if ball.is_var() { Fault::instantiation() } else { Fault::ball(ball) })
}

fn call_cleanup(machine: &mut Machine, [goal, cleanup]: [Cell; 2]) -> Outcome {
    check_callable(machine, [cleanup])?;
    machine.then_call_cleanup(goal, cleanup)
}

fn shield(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    machine.shield();
    Ok(true)
}

fn unshield(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    machine.unshield();
    Ok(true)
}

/// Ends a setup's shield and puts up its guard at once, so that no limit can land between the two.
fn unshielded_call_cleanup(machine: &mut Machine, goals: [Cell; 2]) -> Outcome {
    machine.unshield();
    call_cleanup(machine, goals).map_err(|fault| fault.within("call_cleanup", 2))
}

fn check_callable(machine: &mut Machine, [goal]: [Cell; 1]) -> Outcome {
    machine.expect_callable(machine.strip_module(names::USER, goal).1).map(|_| true)
}

/// `'$closure'(Module:Goal, Arity, Closure)`: what to call in place of `Goal` with `Arity` more arguments.
fn closure(machine: &mut Machine, [goal, arity, closure]: [Cell; 3]) -> Outcome {
    let (module, plain) = machine.strip_module(names::SYSTEM, goal);
    let is_lambda = machine.as_compound::<2>(plain, names::LAMBDA).is_some();
    let (arity, mut found) = (machine.expect_count(arity)?, goal);
    if is_lambda && machine.is_standard(module, Functor::new(names::LAMBDA, arity.saturating_add(2))) {
        found = machine.compiled_lambda(module, plain, arity).unwrap_or(goal);
    }
    machine.unify(closure, found)
}

/// `'$qualified_body'(Term, Module, Body)` fails unless the modules and the goal of `Term` are known.
fn qualified_body(machine: &mut Machine, [term, module, body]: [Cell; 3]) -> Outcome {
    let (found, plain) = machine.strip_module(names::USER, term);
    if plain.is_var() || machine.as_compound::<2>(plain, names::COLON).is_some() {
        return Ok(false);
    }
    let checked = machine.prepare_body(plain)?;
    Ok(machine.unify(module, found.into())? && machine.unify(body, checked)?)
}

fn apply(machine: &mut Machine, [goal, arguments]: [Cell; 2]) -> Outcome {
    let call = machine.compound(names::CALL, &[vec![goal], machine.expect_list(arguments)?].concat());
    machine.then_call(machine.caller(), call)
}

fn halt(machine: &mut Machine, [status]: [Cell; 1]) -> Outcome {
    let number = machine.expect_integer(status)?;
    if !has_halt_goals(machine) {
        return Err(Fault::stop(Stop::Halt(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32)));
    }
    let goal = machine.term("$halt", &[status]);
    machine.schedule(goal);
    Ok(true)
}

/// Whether `at_halt/1` has left goals, which the next `halt` runs.
pub fn has_halt_goals(machine: &Machine) -> bool {
    let kept = machine
        .atoms
        .find("$halt_goal")
        .and_then(|name| machine.database.find(names::SYSTEM, Functor::new(name, 1)));
    kept.is_some_and(|goals| !machine.database[goals].rows.is_empty())
}

fn last_ball(machine: &mut Machine, [ball]: [Cell; 1]) -> Outcome {
    let Some(last) = machine.last_thrown().map(|thrown| thrown.ball.clone()) else { return Ok(false) };
    let last = machine.load(&last);
    machine.unify(ball, last)
}

fn strip_module(machine: &mut Machine, [term, module, plain]: [Cell; 3]) -> Outcome {
    let (found, stripped) = machine.strip_module(machine.caller(), term);
    Ok(machine.unify(module, found.into())? && machine.unify(plain, stripped)?)
}

fn cut(machine: &mut Machine, [level]: [Cell; 1]) -> Outcome {
    machine.cut(machine.expect_count(level)?);
    Ok(true)
}

fn soft_cut(machine: &mut Machine, [level]: [Cell; 1]) -> Outcome {
    machine.soft_cut(machine.expect_count(level)?);
    Ok(true)
}

/// What a wrapper calls to run the goal that it was handed.
fn run_clauses(machine: &mut Machine, [goal]: [Cell; 1]) -> Outcome {
    let (module, head) = machine.strip_module(machine.caller(), goal);
    match machine.database.find(module, machine.expect_callable(head)?) {
        Some(predicate) => machine.then_run_clauses(predicate, head),
        None => Ok(false),
    }
}
