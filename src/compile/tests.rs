//! What the compiler makes of small programs, and that the verifier sees each kind of fault.

use std::rc::Rc;

use super::listing::listing;
use super::verify::verify;
use super::*;
use crate::arith::Function;
use crate::stream::Input;
use crate::syntax::{Operators, Reader, Syntax};
use crate::term::{Atom, AtomTable, Dialect, Functor, Key, names};

/// A program in which every goal but the inline ones is a call.
struct Program {
    atoms: AtomTable,
    procedures: Vec<Rc<Procedure>>,
}

impl Scope for Program {
    fn callee(&mut self, _: Atom, functor: Functor) -> Callee {
        let known = self.procedures.iter().find(|known| known.functor == functor).cloned();
        let procedure = known.unwrap_or_else(|| Procedure::new(functor, Instr::Resolve { predicate: 0 }));
        Callee::Procedure(Rc::as_ptr(self.procedures.push_mut(procedure)))
    }

    fn is_standard(&mut self, _: Atom, _: Functor) -> bool {
        true
    }

    fn function(&self, functor: Functor) -> Option<Function> {
        Function::named(self.atoms.name(functor.name()), functor.arity())
    }

    fn constraint(&mut self, _: Atom, _: Functor) -> Option<Comparison> {
        None
    }

    fn checks_occurrences(&self) -> bool {
        false
    }
}

fn compiled(text: &str) -> (Program, Code) {
    let mut program = Program { atoms: AtomTable::new(Dialect::Everyday), procedures: Vec::new() };
    let (operators, syntax) = (Operators::new(&mut program.atoms), Syntax::new(Dialect::Everyday));
    let (mut reader, mut input, mut clauses) = (Reader::default(), Input::from_text(text), Vec::new());
    while let Ok(Some(term)) = reader.read(&mut input, &mut program.atoms, &operators, syntax, None) {
        clauses.push(Clause::new(names::USER, term).unwrap().1);
    }
    let code = compile_predicate(clauses, names::USER, 0, &mut program);
    (program, code)
}

#[track_caller]
fn compiles_to(text: &str, expected: &str) {
    let (program, code) = compiled(text);
    let found = listing(&code, &|atom| program.atoms.name(atom).to_owned());
    assert!(found.lines().eq(expected.trim().lines().map(str::trim)), "{found}");
}

const APPEND: &str = "app([], L, L).  app([H|T], L, [H|R]) :- app(T, L, R).";
const FRAME: &str = "p(X, Y) :- q(f(X, a, Z)), r(Z), s(Y).";
const GUARDS: &str = "sign(X, S) :- X < 0, S = minus.  sign(X, S) :- X >= 0, S = plus.";
const TABLE: &str = "t(a).  t(1).  t(f(_)).";

#[test]
fn a_list_is_walked_with_no_choice_point_and_no_frame() {
    compiles_to(
        APPEND,
        "0 Fail
         1 GetValue x2 x1
         2 Proceed
         3 GetListsNewOld x0 >x3 >x0 x2 x3 >x2
         4 RepeatOnList app/3
         5 GetValue x2 x1
         6 GetConst x0 []
         7 Proceed
         8 GetListsNewOld x2 >x3 >x2 x0 x3 >x0
         9 RepeatOnList app/3
         10 Try @8
         11 GetValue x2 x1
         12 GetConst x0 []
         13 NeckProceed
         14 GetListsNewOld x0 >x3 >x0 x2 x3 >x2
         15 RepeatOnList app/3
         16 Try @14
         17 GetValue x2 x1
         18 GetConst x0 []
         19 NeckProceed
         20 Switch x2 @10 @16 @5
         22* Switch x0 @3 @20 @0
         23 Case [] @1",
    );
}

#[test]
fn a_frame_keeps_only_what_is_still_needed() {
    compiles_to(
        FRAME,
        "0 Fail
         1* PutStruct f/3 >x0
         2 ArgOld x0
         3 ArgConst a
         4 ArgNew >x2
         5 Allocate x1 >y0 x2 >y1
         6 Call q/1 {0 1}
         7 Load y1 >x0
         8 Call r/1 {0}
         9 Load y0 >x0
         10 PopExecute s/1",
    );
}

#[test]
fn guards_that_exclude_each_other_leave_no_choice_point() {
    compiles_to(
        GUARDS,
        "0 Fail
         1 CompareConst x0 0
         2 GetConst x1 plus
         3 Proceed
         4* CompareConst x0 0 @1
         5 GetConst x1 minus
         6 Proceed",
    );
}

#[test]
fn an_if_then_else_is_a_local_block() {
    compiles_to(
        "m(X, Y, Z) :- ( X > Y -> Z is X * 2 ; Z = Y ).",
        "0 Fail
         1 GetValue x2 x1
         2 Proceed
         3 Less x1 x0 @1
         4 MultiplyConst x0 2 >x3
         5 GetValue x3 x2
         6 Proceed
         7* ExecuteLocal @3",
    );
}

/// The verifier's complaint, once the first instruction that `change` can break has been broken.
#[track_caller]
fn complaint(text: &str, change: fn(Instr) -> Option<Instr>) -> &'static str {
    let (_program, code) = compiled(text);
    let arity = code.clauses[0].functor().arity();
    assert_eq!(verify(&code, arity), Ok(()));
    let (instr, broken) =
        code.instrs.iter().find_map(|instr| change(instr.get()).map(|broken| (instr, broken))).unwrap();
    instr.set(broken);
    verify(&code, arity).unwrap_err().1
}

macro_rules! breaks {
    ($text:expr, $sound:pat => $broken:expr, $complaint:literal) => {
        let change = |instr| if let $sound = instr { Some($broken) } else { None };
        assert_eq!(complaint($text, change), $complaint);
    };
}

#[test]
fn the_verifier_checks_registers() {
    use Instr::*;
    breaks!(FRAME, ArgOld { .. } => ArgOld { reg: 9 }, "a register that holds no term is read");
    breaks!(FRAME, ArgNew { .. } => ArgNew { reg: Reg::MAX }, "there is no such register");
    breaks!("p(a, a).  p(_, _).", GetConst { .. } => PutVar { to: 1 }, "an alternative would not find its arguments");
}

#[test]
fn the_verifier_checks_jumps_and_counts() {
    use Instr::*;
    breaks!(APPEND, Try { .. } => Try { alternative: 8 }, "a jump leads to no instruction");
    breaks!(APPEND, Try { .. } => Try { alternative: 1600 }, "a jump leads to no instruction");
    breaks!(APPEND, Try { .. } => Wake, "a neck has no choice point to push");
    breaks!(FRAME, ArgConst { .. } => Wake, "an argument is missing");
    breaks!(FRAME, PutStruct { to, .. } => PutList { to }, "an argument belongs to no structure");
    breaks!(FRAME, PopExecute { .. } => Wake, "the code runs past its end");
    breaks!(FRAME, PopExecute { .. } => Succeed, "the instruction has no place in compiled code");
    breaks!(TABLE, Case { .. } => Fail, "a case is missing");
    breaks!(TABLE, Case { .. } => Case { target: 1600, key: Key::NIL }, "a jump leads to no instruction");
}

#[test]
fn the_verifier_checks_frames() {
    use Instr::*;
    breaks!(FRAME, Call { callee, .. } => Call { callee, live: LiveSlots::mask(0) }, "a slot that holds no term is read");
    breaks!(FRAME, Call { callee, .. } => Call { callee, live: LiveSlots::mask(7) }, "a live slot holds no term");
    breaks!(FRAME, Allocate { count, saved, .. } => Allocate { count, saved, slots: 1 }, "the slot is not the next");
    breaks!(FRAME, PopExecute { callee } => Execute { callee }, "the clause is left with its frame, or before its neck");
}

#[test]
fn the_verifier_checks_the_heap_taken_between_checks() {
    let long = format!("p(X) :- {} true.", "X = f(X, X, X, X, X, X, X, X, X), ".repeat(40));
    breaks!(&long, Instr::Reserve => Instr::Wake, "too much heap is taken between checks");
}
