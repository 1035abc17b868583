//! A plain interpreter: trees, recursion and continuations, written to be obviously right.

use std::cell::Cell;
use std::rc::Rc;

use crate::term::{Program, Term, app, atom, list};

/// Why a search has returned: it only ever does so by failing.
#[derive(PartialEq)]
enum Exit {
    Failed,
    /// It failed after a cut, which holds back to the call with this number.
    Cut(usize),
    Threw(Copied),
    GaveUp,
}

/// A term whose variables count from 0, with the constants that each may not become.
#[derive(Clone, PartialEq)]
struct Copied(Term, Vec<Vec<Term>>);

impl Copied {
    fn is_constrained(&self) -> bool {
        self.1.iter().any(|forbidden| !forbidden.is_empty())
    }
}

#[derive(Clone, Default)]
struct Variable {
    value: Option<Term>,
    forbidden: Vec<Term>,
}

#[derive(Clone)]
struct Clause {
    term: Copied,
    erased: Rc<Cell<bool>>,
}

#[derive(Default)]
struct Interpreter {
    variables: Vec<Variable>,
    trail: Vec<(usize, Variable)>,
    clauses: Vec<Clause>,
    calls: usize,
    steps: usize,
    gave_up: bool,
}

type Next<'a> = &'a mut dyn FnMut(&mut Interpreter) -> Exit;

/// The line that the test's driver prints for a program.
pub fn answers(program: &Program) -> Option<String> {
    let mut interpreter = Interpreter { variables: vec![Variable::default(); 92], ..Interpreter::default() };
    interpreter.clauses = program
        .clauses
        .iter()
        .map(|term| Clause { term: interpreter.copy(term), erased: Rc::default() })
        .collect();
    let (query, mut line) = (&program.query, String::new());
    let exit = interpreter.call(query, &mut |interpreter| {
        line += &(interpreter.copy(query).0.shown() + "; ");
        Exit::Failed
    });
    match exit {
        _ if interpreter.gave_up => None,
        Exit::Threw(Copied(Term::App(name, _), _)) if &*name == "error" => Some(line + "error"),
        Exit::Threw(ball) => Some(format!("{line}threw {}; ", ball.0.shown())),
        _ => Some(line),
    }
}

fn error() -> Exit {
    Exit::Threw(Copied(app("error", [Term::Var(0), Term::Var(1)]), vec![Vec::new(); 2]))
}

impl Interpreter {
    fn resolve(&self, term: &Term) -> Term {
        term.map_vars(&mut |number| {
            self.variables[number].value.as_ref().map_or(Term::Var(number), |value| self.resolve(value))
        })
    }

    fn copy(&self, term: &Term) -> Copied {
        let mut seen: Vec<usize> = Vec::new();
        let renamed = self.resolve(term).map_vars(&mut |number| {
            seen.extend((!seen.contains(&number)).then_some(number));
            Term::Var(seen.iter().position(|&other| other == number).unwrap())
        });
        Copied(renamed, seen.into_iter().map(|number| self.variables[number].forbidden.clone()).collect())
    }

    fn instance(&mut self, Copied(term, forbidden): &Copied) -> Term {
        let first = self.variables.len();
        self.variables
            .extend(forbidden.iter().map(|forbidden| Variable { value: None, forbidden: forbidden.clone() }));
        term.map_vars(&mut |number| Term::Var(first + number))
    }

    fn change(&mut self, number: usize) -> &mut Variable {
        self.trail.push((number, self.variables[number].clone()));
        &mut self.variables[number]
    }

    fn forbid(&mut self, term: &Term, constants: Vec<Term>) -> bool {
        if let Term::Var(number) = term {
            self.change(*number).forbidden.extend(constants);
            return true;
        }
        !constants.contains(term)
    }

    fn unify(&mut self, left: &Term, right: &Term) -> bool {
        match (self.resolve(left), self.resolve(right)) {
            (left, right) if left == right => true,
            (Term::Var(number), value) | (value, Term::Var(number)) => {
                let mut is_cyclic = false;
                value.map_vars(&mut |other| {
                    is_cyclic |= other == number;
                    Term::Var(other)
                });
                self.gave_up |= is_cyclic || value.shown().len() > 2000;
                if self.gave_up {
                    return false;
                }
                self.change(number).value = Some(value.clone());
                self.forbid(&value, self.variables[number].forbidden.clone())
            }
            (Term::App(name, args), Term::App(other, others))
                if name == other && args.len() == others.len() =>
            {
                args.iter().zip(others.iter()).all(|(arg, other)| self.unify(arg, other))
            }
            _ => false,
        }
    }

    /// Runs `work`, and undoes its bindings.
    fn attempt(&mut self, work: impl FnOnce(&mut Interpreter) -> Exit) -> Exit {
        let mark = self.trail.len();
        let exit = work(self);
        for (number, before) in self.trail.split_off(mark).into_iter().rev() {
            self.variables[number] = before;
        }
        exit
    }

    fn unify_then(&mut self, left: &Term, right: &Term, next: Next) -> Exit {
        self.attempt(|this| if this.unify(left, right) { next(this) } else { Exit::Failed })
    }

    /// Tries each of `choices` until one does more than fail.
    fn each<T>(
        &mut self,
        choices: impl IntoIterator<Item = T>,
        mut work: impl FnMut(&mut Interpreter, T) -> Exit,
    ) -> Exit {
        choices
            .into_iter()
            .map(|choice| self.attempt(|this| work(this, choice)))
            .find(|exit| *exit != Exit::Failed)
            .unwrap_or(Exit::Failed)
    }

    /// Runs `work` with a new number for cuts to go back to.
    fn scope(&mut self, work: impl FnOnce(&mut Interpreter, usize) -> Exit) -> Exit {
        self.calls += 1;

        let cut = self.calls;
        match self.attempt(|this| work(this, cut)) {
            Exit::Cut(target) if target == cut => Exit::Failed,
            exit => exit,
        }
    }

    fn call(&mut self, goal: &Term, next: Next) -> Exit {
        self.scope(|this, cut| this.solve(goal, cut, next))
    }

    fn evaluate(&mut self, term: &Term) -> Option<i128> {
        let Term::App(name, args) = self.resolve(term) else {
            return if let Term::Int(value) = self.resolve(term) { Some(value) } else { None };
        };
        // A one-element list is a number in arithmetic, which is nothing to do with control.
        self.gave_up |= &*name == "[|]";
        let [left, right] = &args[..] else { return None };
        let (left, right) = (self.evaluate(left), self.evaluate(right));
        let (left, right) = (left?, right?);
        let value = match &*name {
            "//" | "mod" if right == 0 => return None,
            "+" => left.checked_add(right),
            "-" => left.checked_sub(right),
            "*" => left.checked_mul(right),
            "//" => left.checked_div(right),
            "mod" => left
                .checked_rem(right)
                .map(|rest| if rest != 0 && (rest < 0) != (right < 0) { rest + right } else { rest }),
            "min" => Some(left.min(right)),
            _ => return None,
        };
        self.gave_up |= value.is_none();
        value
    }

    fn branch(
        &mut self,
        [condition, then, otherwise]: [&Term; 3],
        is_soft: bool,
        cut: usize,
        next: Next,
    ) -> Exit {
        let mut held = false;
        let exit = self.scope(|this, commit| {
            this.call(condition, &mut |this| {
                held = true;
                match this.solve(then, cut, next) {
                    Exit::Failed if !is_soft => Exit::Cut(commit),
                    exit => exit,
                }
            })
        });
        if held || exit != Exit::Failed { exit } else { self.solve(otherwise, cut, next) }
    }

    fn catch(&mut self, [goal, catcher, recovery]: [&Term; 3], next: Next) -> Exit {
        let mut thrown_outside = false;
        let exit = self.call(goal, &mut |this| {
            let exit = next(this);
            thrown_outside = matches!(exit, Exit::Threw(_));
            exit
        });
        let Exit::Threw(ball) = &exit else { return exit };
        if thrown_outside {
            return exit;
        }
        // Whether goals that the catcher wakes can refuse a ball differs between Prologs.
        self.gave_up |= ball.is_constrained() || self.copy(catcher).is_constrained();
        let (ball, mut caught) = (self.instance(ball), false);
        let handled = self.unify_then(catcher, &ball, &mut |this| {
            caught = true;
            this.call(recovery, next)
        });
        if caught { handled } else { exit }
    }

    fn solve(&mut self, goal: &Term, cut: usize, next: Next) -> Exit {
        let Term::App(name, args) = goal else { unreachable!("goals are never variables") };
        self.steps += 1;
        self.gave_up |= self.steps > 3000;
        if self.gave_up {
            return Exit::GaveUp;
        }
        let (yes, no) = (&atom("true"), &atom("fail"));
        let holds = match (&**name, &args[..]) {
            ("true", []) => true,
            ("fail", []) => false,
            ("!", []) => {
                return Some(next(self)).filter(|exit| *exit != Exit::Failed).unwrap_or(Exit::Cut(cut));
            }
            (",", [first, second]) => {
                return self.solve(first, cut, &mut |this| this.solve(second, cut, next));
            }
            (";", [Term::App(arrow, parts), otherwise]) if arrow.ends_with("->") => {
                return self.branch([&parts[0], &parts[1], otherwise], &**arrow == "*->", cut, next);
            }
            (";", branches) => return self.each(branches, |this, branch| this.solve(branch, cut, next)),
            ("->", [condition, then]) => return self.branch([condition, then, no], false, cut, next),
            ("\\+", [goal]) => return self.branch([goal, no, yes], false, cut, next),
            ("once", [goal]) => return self.branch([goal, yes, no], false, cut, next),
            ("ignore", [goal]) => return self.branch([goal, yes, yes], false, cut, next),
            ("call", [goal]) => return self.call(goal, next),
            ("forall", [condition, action]) => {
                let counterexample =
                    app(",", [app("call", [condition.clone()]), app("\\+", [action.clone()])]);
                return self.branch([&counterexample, no, yes], false, cut, next);
            }
            ("catch", [goal, catcher, recovery]) => return self.catch([goal, catcher, recovery], next),
            ("throw", [ball]) => return Exit::Threw(self.copy(ball)),
            ("findall", [template, goal, results]) => {
                let mut copies = Vec::new();
                let exit = self.call(goal, &mut |this| {
                    copies.push(this.copy(template));
                    Exit::Failed
                });
                let found = list(copies.iter().map(|copy| self.instance(copy)).collect(), atom("[]"));
                return if exit == Exit::Failed { self.unify_then(results, &found, next) } else { exit };
            }
            ("=", [left, right]) => return self.unify_then(left, right, next),
            ("\\=", sides) => return self.branch([&app("=", sides), no, yes], false, cut, next),
            ("==", [left, right]) => self.resolve(left) == self.resolve(right),
            ("\\==", [left, right]) => self.resolve(left) != self.resolve(right),
            ("freeze", [var, Term::App(_, test)]) => {
                return self.attempt(|this| {
                    if this.forbid(&this.resolve(var), vec![test[1].clone()]) {
                        next(this)
                    } else {
                        Exit::Failed
                    }
                });
            }
            ("member", [item, Term::App(_, cell)]) if cell.len() == 2 => {
                let branches = [
                    app("=", [item.clone(), cell[0].clone()]),
                    app("member", [item.clone(), cell[1].clone()]),
                ];
                return self.solve(&app(";", branches), cut, next);
            }
            ("member", _) => false,
            ("between", [_, _, number]) if matches!(self.resolve(number), Term::App(..)) => return error(),
            ("between", [_, _, number]) => {
                return self.each(0..=2, |this, value| this.unify_then(number, &Term::Int(value), next));
            }
            ("is", [result, expression]) => {
                return self
                    .evaluate(expression)
                    .map_or(error(), |value| self.unify_then(result, &Term::Int(value), next));
            }
            (comparison @ ("<" | ">" | "=<" | ">=" | "=:=" | "=\\="), [left, right]) => {
                let (Some(left), Some(right)) = (self.evaluate(left), self.evaluate(right)) else {
                    return error();
                };
                [["<", "=<", "=\\="], ["=:=", "=<", ">="], [">", ">=", "=\\="]]
                    [(left.cmp(&right) as i8 + 1) as usize]
                    .contains(&comparison)
            }
            (test @ ("var" | "nonvar" | "atom" | "integer" | "compound" | "atomic"), [term]) => {
                match self.resolve(term) {
                    Term::Var(_) => test == "var",
                    Term::Int(_) => ["nonvar", "integer", "atomic"].contains(&test),
                    Term::App(_, args) if !args.is_empty() => ["nonvar", "compound"].contains(&test),
                    Term::App(name, _) => {
                        ["nonvar", "atomic"].contains(&test) || test == "atom" && &*name != "[]"
                    }
                }
            }
            ("assertz" | "asserta", [head]) => {
                let Copied(term, variables) = self.copy(&app(":-", [head.clone(), yes.clone()]));
                let place = if &**name == "asserta" { 0 } else { self.clauses.len() };
                self.clauses.insert(
                    place,
                    Clause { term: Copied(term, vec![Vec::new(); variables.len()]), erased: Rc::default() },
                );
                true
            }
            ("retractall", [head]) => {
                return self.solve(&app("forall", [app("retract", [head.clone()]), yes.clone()]), cut, next);
            }
            ("retract", [head]) => {
                // A real retract/1 erases its clause before the goals that it woke can object.
                self.gave_up |= self.copy(head).is_constrained();
                return self.each_clause(head, |this, clause, _, _| {
                    clause.erased.set(true);
                    next(this)
                });
            }
            _ => return self.each_clause(goal, |this, _, body, cut| this.solve(body, cut, next)),
        };
        if holds { next(self) } else { Exit::Failed }
    }

    /// Unifies `head` with that of each clause that there is now.
    fn each_clause(
        &mut self,
        head: &Term,
        mut work: impl FnMut(&mut Interpreter, &Clause, &Term, usize) -> Exit,
    ) -> Exit {
        let name_of = |term: &Term| if let Term::App(name, _) = term { name.clone() } else { unreachable!() };
        let parts = |term: &Term| if let Term::App(_, parts) = term { parts.clone() } else { unreachable!() };
        let is_candidate =
            |clause: &&Clause| !clause.erased.get() && name_of(&parts(&clause.term.0)[0]) == name_of(head);
        let candidates: Vec<Clause> = self.clauses.iter().filter(is_candidate).cloned().collect();
        self.scope(|this, cut| {
            this.each(&candidates, |this, clause| {
                let parts = parts(&this.instance(&clause.term));
                this.unify_then(head, &parts[0], &mut |this| work(this, clause, &parts[1], cut))
            })
        })
    }
}
