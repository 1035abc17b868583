//! Random programs. A predicate calls only those after it, so each program ends.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::term::{Program, Term, app, atom, list};

struct Generator {
    random: Xoshiro256PlusPlus,
    /// Names and arities. The last is the dynamic one that programs change.
    predicates: Vec<(String, usize)>,
    /// The first predicate that the current clause may call.
    callable_from: usize,
    variable_count: usize,
}

pub fn program(seed: u64) -> Program {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let predicates: Vec<_> = (0..random.random_range(2..6))
        .map(|index| (format!("p{seed}_{index}"), random.random_range(1..5)))
        .collect();
    let mut generator =
        Generator { random, predicates: predicates.clone(), callable_from: 0, variable_count: 0 };
    let (mut clauses, mut dynamic) = (Vec::new(), Vec::new());
    for (index, predicate) in predicates.iter().enumerate() {
        let is_store = index + 1 == predicates.len();
        if is_store || generator.below(5) == 0 {
            dynamic.push(predicate.clone());
        }
        generator.callable_from = index + 1;
        let clause_count = if is_store { generator.below(14) } else { 1 + generator.below(5) };
        for _ in 0..clause_count {
            generator.variable_count = 2 + generator.below(7);
            let head = generator.call(index);
            let body = if is_store || generator.below(4) == 0 { atom("true") } else { generator.body(3) };
            clauses.push(app(":-", [head, body]));
        }
    }
    let query = app(
        &predicates[0].0,
        (0..predicates[0].1)
            .map(|index| if generator.below(4) == 0 { generator.term(1) } else { Term::Var(index) })
            .collect::<Vec<_>>(),
    );
    Program { clauses, dynamic, query }
}

impl Generator {
    fn below(&mut self, limit: usize) -> usize {
        self.random.random_range(0..limit)
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn var(&mut self) -> Term {
        Term::Var(self.below(self.variable_count))
    }

    fn number(&mut self) -> Term {
        Term::Int(if self.below(12) == 0 {
            self.one_of(&[(1 << 60) - 1, -(1 << 60), 1 << 63, -7])
        } else {
            self.below(3) as i128
        })
    }

    fn constant(&mut self) -> Term {
        if self.below(4) == 0 { atom(self.one_of(&["a", "b", "[]"])) } else { self.number() }
    }

    fn term(&mut self, depth: usize) -> Term {
        match self.below(if depth == 0 { 9 } else { 12 }) {
            0..6 => self.var(),
            6..9 => self.constant(),
            9 => app("f", [self.term(depth - 1)]),
            10 => app("g", [self.term(depth - 1), self.term(depth - 1), self.term(0)]),
            _ => app("[|]", [self.term(0), self.term(depth - 1)]),
        }
    }

    fn expression(&mut self, depth: usize) -> Term {
        match self.below(if depth == 0 { 4 } else { 7 }) {
            0..2 => self.var(),
            2..4 => self.number(),
            _ => app(
                self.one_of(&["+", "-", "*", "//", "mod", "min"]),
                [self.expression(depth - 1), self.expression(depth - 1)],
            ),
        }
    }

    fn call(&mut self, predicate: usize) -> Term {
        let (name, arity) = self.predicates[predicate].clone();
        app(&name, (0..arity).map(|_| self.term(2)).collect::<Vec<_>>())
    }

    fn body(&mut self, depth: usize) -> Term {
        let goal = self.goal(depth);
        if self.below(depth + 2) < 2 { goal } else { app(",", [goal, self.body(depth)]) }
    }

    fn arithmetic(&mut self) -> Term {
        let (left, right) = (self.expression(1), self.expression(2));
        let goal = match self.one_of(&["is", "is", "<", ">", "=<", ">=", "=:=", "=\\="]) {
            "is" => app("is", [self.term(0), right]),
            comparison => app(comparison, [left, right]),
        };
        // Most get their variables bound first; the others raise errors.
        let mut guarded = goal.clone();
        if self.below(8) > 0 {
            goal.map_vars(&mut |number| {
                let bind = app(
                    "->",
                    [app("var", [Term::Var(number)]), app("=", [Term::Var(number), self.number()])],
                );
                guarded = app(",", [app(";", [bind, app("integer", [Term::Var(number)])]), guarded.clone()]);
                Term::Var(number)
            });
        }
        guarded
    }

    fn goal(&mut self, depth: usize) -> Term {
        let store = self.predicates.len() - 1;
        let inner = depth.saturating_sub(1);
        match self.below(if depth == 0 { 26 } else { 40 }) {
            0..7 => {
                let predicate = self.callable_from + self.below(self.predicates.len() - self.callable_from);
                self.call(predicate)
            }
            7..11 => app("=", [self.term(1), self.term(2)]),
            11..13 => atom("!"),
            13..16 => self.arithmetic(),
            16 => {
                app(self.one_of(&["var", "nonvar", "atom", "integer", "compound", "atomic"]), [self.term(0)])
            }
            17 => app(self.one_of(&["==", "\\==", "\\="]), [self.term(1), self.term(1)]),
            18..20 => app(
                "member",
                [self.term(0), list((0..self.below(4)).map(|_| self.term(1)).collect(), atom("[]"))],
            ),
            20..22 => app(
                self.one_of(&["assertz", "asserta", "retract", "retract", "retractall"]),
                [self.call(store)],
            ),
            22 => match self.below(4) {
                0 => app("throw", [app("ball", [self.term(1)])]),
                1 => atom("fail"),
                _ => atom("true"),
            },
            23 => app("between", [Term::Int(0), Term::Int(2), self.var()]),
            24..26 => {
                let var = self.var();
                app("freeze", [var.clone(), app("\\==", [var, self.constant()])])
            }
            26..29 => app(";", [self.body(inner), self.body(inner)]),
            29..33 => app(
                ";",
                [
                    app(self.one_of(&["->", "->", "*->"]), [self.body(inner), self.body(inner)]),
                    self.body(inner),
                ],
            ),
            33 => app(self.one_of(&["->", "forall"]), [self.body(inner), self.body(inner)]),
            34..37 => app(self.one_of(&["\\+", "\\+", "once", "ignore", "call"]), [self.body(inner)]),
            37 => app("findall", [self.term(1), self.body(inner), self.var()]),
            _ => {
                // Nothing else has these two variables, so what they are bound to never shows.
                let error = app("error", [90, 91].map(Term::Var));
                let catch_errors =
                    app("\\+", [app("\\+", [app("catch", [self.body(inner), error, self.body(0)])])]);
                if self.below(3) == 0 {
                    catch_errors
                } else {
                    app("catch", [self.body(inner), app("ball", [self.term(1)]), self.body(inner)])
                }
            }
        }
    }
}
