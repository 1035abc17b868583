//! Predicates that the host writes in Rust. No panic of the host's passes through the machine.

use std::cell::RefCell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use smol_str::SmolStr;

use super::levels;
use super::term::Node;
use super::transfer::Naming;
use super::{Engine, Error, ErrorKind, FromTerm, Parked, Query, Result, Term};
use crate::builtins::predicates::definable_predicate;
use crate::machine::{Foreign, HostArguments, Machine, Outcome, State};
use crate::term::{Cell, Fault, FaultKind, Functor, Terms, names};
use crate::toplevel::Allowance;

/// One call of a predicate that is written in Rust: see [`Engine::define`].
pub struct Call<'a> {
    machine: &'a mut Machine,
    cells: RefCell<&'a mut Cells>,
    /// Once a query has been nested: how many levels were open, and how many queries around this one.
    before_nesting: Option<(usize, usize)>,
}

#[derive(Default)]
struct Cells {
    arguments: HostArguments,
    /// The variables that the host has been shown, which stay themselves when it hands them back.
    naming: Naming,
    /// Whether the machine holds them all, and has perhaps moved them.
    are_stale: bool,
}

impl Call<'_> {
    #[inline]
    fn argument(&self, index: usize) -> Result<Cell> {
        if self.before_nesting.is_some_and(|(_, nesting)| nesting != self.machine.nesting()) {
            return Err(Error::new(ErrorKind::Parameter, "a nested query has been leaked"));
        }
        self.refresh();
        let arguments = &self.cells.borrow().arguments;
        arguments.get(index).copied().ok_or_else(|| {
            let text = format!(
                "there is no argument {index}: they are counted from 0, and there are {}",
                arguments.len()
            );
            Error::new(ErrorKind::Parameter, text)
        })
    }

    #[inline]
    fn refresh(&self) {
        let Cells { arguments, naming, are_stale } = &mut **self.cells.borrow_mut();
        if std::mem::take(are_stale) {
            let mut held = self.machine.held();
            arguments.iter_mut().zip(&mut held).for_each(|(own, held)| *own = held);
            *naming = held.zip(naming.iter().map(|(_, name)| name.clone())).collect();
        }
    }

    /// Takes the machine back from any nested query.
    #[inline]
    fn take_over(&mut self) {
        if let Some((depth, _)) = self.before_nesting.take() {
            levels::close_from(self.machine, depth);
            self.refresh();
            self.machine.release();
        }
    }

    /// Asks something of the engine that is calling this predicate.
    ///
    /// The inner query sees what the outer one assumes, and spends from its limits. It works on copies: its answers
    /// bind nothing of this call. It cannot use a table that is still being filled. Queries nest at most 32 deep.
    ///
    /// ```
    /// let mut engine = ferz::Engine::new();
    /// engine.consult("licences.pl", "allowed(mit).")?;
    /// engine.define("acceptable", 1, |call| {
    ///     let licence = call.get::<String>(0)?.to_lowercase();
    ///     Ok(call.query("allowed(L)")?.bind("L", licence)?.next().transpose()?.is_some())
    /// })?;
    /// assert_eq!(engine.query("member(L, ['MIT', 'GPL']), acceptable(L)")?.count(), 1);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn query(&mut self, text: &str) -> Result<Query<'_>> {
        self.take_over();
        self.before_nesting = Some((levels::depth(self.machine), self.machine.nesting()));
        let Cells { arguments, naming, are_stale } = self.cells.get_mut();
        self.machine.hold(arguments.iter().chain(naming.iter().map(|(variable, _)| variable)).copied());
        *are_stale = true;
        Query::nested(self.machine, text, Allowance::default())
    }

    /// Goes on with a query that was begun in this call and parked. It is no part of the interface.
    #[doc(hidden)]
    pub fn unpark(&mut self, query: Parked) -> Option<Query<'_>> {
        let (depth, _) = self.before_nesting?;
        Query::unpark(self.machine, query, depth)
    }

    /// The argument at `index`, from 0, as any type that it [converts to](FromTerm).
    ///
    /// Passed on with `?`, a mismatch is a type error or an instantiation error in Prolog.
    pub fn get<T: FromTerm>(&self, index: usize) -> Result<T> {
        let argument = self.argument(index)?;
        let term =
            Term::read(self.machine, &self.machine.atoms, argument, &mut self.cells.borrow_mut().naming);
        T::from_term(&term)
    }

    /// Unifies the argument at `index`, from 0, with `value`. If they do not unify, nothing is bound.
    pub fn unify(&mut self, index: usize, value: impl Into<Term>) -> Result<bool> {
        self.take_over();
        let (argument, value) =
            (self.argument(index)?, value.into().load(self.machine, &self.cells.get_mut().naming));
        if !value.has_address() {
            return Ok(self.machine.unify_constant(argument, value));
        }
        Ok(self.machine.unifiable(argument, value) && self.machine.unify(argument, value) == Ok(true))
    }
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let count = self.cells.borrow().arguments.len();
        out.debug_list().entries((0..count).flat_map(|index| self.get::<Term>(index))).finish()
    }
}

impl Engine {
    /// Defines `name/arity` by a function that succeeds (`Ok(true)`), fails or raises an error.
    ///
    /// A panic in it is thrown as `error(system_error, _)`. The name may be any but those of ISO Prolog's
    /// built-ins. An earlier definition is replaced.
    ///
    /// ```
    /// let mut engine = ferz::Engine::new();
    /// engine.define("shout", 2, |call| call.unify(1, call.get::<String>(0)?.to_uppercase()))?;
    /// assert_eq!(engine.query("shout(hey, X)")?.next().unwrap()?.get::<String>("X")?, "HEY");
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn define<F>(&mut self, name: &str, arity: usize, function: F) -> Result<()>
    where
        F: Fn(&mut Call<'_>) -> Result<bool> + Send + Sync + 'static,
    {
        self.install(
            name,
            arity,
            Arc::new(move |machine, arguments| {
                call_host(machine, &mut Cells { arguments, ..Cells::default() }, &function)
            }),
        )
    }

    /// Defines `name/N` by a function that returns rows of `N` terms. Each row that unifies with the
    /// arguments is a solution.
    ///
    /// Rows are taken one at a time, on backtracking, so there may be no end to them. An iterator that is
    /// cut short is dropped by the end of the query. The rest is as for [`Engine::define`].
    ///
    /// ```
    /// use ferz::{Engine, Term};
    ///
    /// let mut engine = Engine::new();
    /// engine.define_nondet("power", |call| {
    ///     let base: u128 = call.get(0)?;
    ///     let powers = std::iter::successors(Some(1), move |&last| base.checked_mul(last));
    ///     Ok(powers.map(move |power| Ok([Term::from(base), Term::from(power)])))
    /// })?;
    /// assert_eq!(engine.query("power(3, P), P > 50")?.next().unwrap()?.get::<u32>("P")?, 81);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn define_nondet<F, I, const N: usize>(&mut self, name: &str, function: F) -> Result<()>
    where
        F: Fn(&mut Call<'_>) -> Result<I> + Send + Sync + 'static,
        I: IntoIterator<Item = Result<[Term; N]>, IntoIter: Send + 'static>,
    {
        self.define_rows(name, N, move |call| Ok(function(call)?.into_iter().map(|row| row.map(Vec::from))))
    }

    /// Like [`Engine::define_nondet`], for an arity that is known only at run time. A row of another length unifies
    /// with nothing.
    ///
    /// ```
    /// let (mut engine, table) = (ferz::Engine::new(), vec![vec!["tea".into(), 3.into()]]);
    /// engine.define_rows("price", table[0].len(), move |_| Ok(table.clone().into_iter().map(Ok)))?;
    /// assert_eq!(engine.query("price(tea, P)")?.next().unwrap()?.get::<u8>("P")?, 3);
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn define_rows<F, I>(&mut self, name: &str, arity: usize, function: F) -> Result<()>
    where
        F: Fn(&mut Call<'_>) -> Result<I> + Send + Sync + 'static,
        I: IntoIterator<Item = Result<Vec<Term>>, IntoIter: Send + 'static>,
    {
        self.define_steps(name, arity, move |call| {
            let mut rows = function(call)?.into_iter();
            Ok(move |_: &mut Call| {
                Ok(rows.next().transpose()?.map(|row| (row, rows.size_hint().1 != Some(0))))
            })
        })
    }

    /// The same where each row is found in a call of its own, and comes with whether there may be more. It is no
    /// part of the interface.
    #[doc(hidden)]
    pub fn define_steps<F, S>(&mut self, name: &str, arity: usize, function: F) -> Result<()>
    where
        F: Fn(&mut Call<'_>) -> Result<S> + Send + Sync + 'static,
        S: FnMut(&mut Call<'_>) -> Result<Option<(Vec<Term>, bool)>> + Send + 'static,
    {
        let start = move |machine: &mut Machine, arguments: HostArguments| {
            let mut cells = Cells { arguments, ..Cells::default() };
            let rows = Some(Box::new(call_host(machine, &mut cells, &function)?) as Rows);
            let level = machine.choice_level();
            let open = &mut machine.state::<OpenCalls>().0;
            open.truncate(open.partition_point(|call| call.level < level));
            open.push(OpenCall { rows, names: Vec::new(), level });
            give_row(machine, cells)
        };
        self.install(name, arity, Arc::new(start))
    }

    fn install(&mut self, name: &str, arity: usize, run: Foreign) -> Result<()> {
        let machine = self.begin();
        let functor = Functor::new(machine.atoms.intern(name), arity.min(Functor::MAX_ARITY));
        let predicate = definable_predicate(machine, names::USER, functor)
            .map_err(|fault| Error::refused(machine, &fault))?;
        machine.erase_all(predicate);
        (machine.database[predicate].is_dynamic, machine.database[predicate].file) = (false, None);
        machine.define_foreign(predicate, run);
        Ok(())
    }
}

#[inline]
fn call_host<T>(
    machine: &mut Machine,
    cells: &mut Cells,
    function: impl FnOnce(&mut Call) -> Result<T>,
) -> Result<T, Fault> {
    let mut call = Call { machine, cells: RefCell::new(cells), before_nesting: None };
    let outcome = guarded(|| function(&mut call));
    call.take_over();
    // The function may have taken long, and a limit that it has met comes before its own error.
    machine.poll()?;
    outcome.map_err(|error| as_fault(machine, &error, &cells.naming))
}

fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text =
            panic.downcast_ref::<String>().map(String::as_str).or_else(|| panic.downcast_ref().copied());
        Err(Error::new(
            ErrorKind::Exception,
            format!("a Rust predicate panicked: {}", text.unwrap_or("no message")),
        ))
    })
}

fn as_fault(machine: &mut Machine, error: &Error, naming: &Naming) -> Fault {
    if let Some(stop) = error.stop() {
        return Fault::stop(stop);
    }
    let Some(ball) = error.term() else {
        return Fault::error("system_error", Vec::new()).noting(error.to_string());
    };
    match ball.as_compound("error") {
        // The machine fills in the context.
        Some([formal, context]) if matches!(context.node(), Node::Var(_)) => {
            Fault(Box::new(FaultKind::Error {
                formal: formal.load(machine, naming).into(),
                within: None,
                note: None,
            }))
        }
        _ => Fault::ball(ball.load(machine, naming)),
    }
}

type Rows = Box<dyn FnMut(&mut Call) -> Result<Option<(Vec<Term>, bool)>> + Send>;

/// A call of a nondeterministic predicate that may have more rows.
struct OpenCall {
    /// It is `None` only while it runs, or is being dropped.
    rows: Option<Rows>,
    /// The names of the variables that the choice point keeps.
    names: Vec<SmolStr>,
    /// The height of the choice stack below its choice point. At that height or less, it has been cut.
    level: usize,
}

impl Drop for OpenCall {
    fn drop(&mut self) {
        let rows = self.rows.take();
        // No goal is left to throw a panic to.
        let _ = catch_unwind(AssertUnwindSafe(|| drop(rows)));
    }
}

/// In the order of their choice points.
#[derive(Default)]
struct OpenCalls(Vec<OpenCall>);

impl State for OpenCalls {
    fn fork(&self) -> OpenCalls {
        OpenCalls::default()
    }

    fn abandon_from(&mut self, level: usize) {
        self.0.truncate(self.0.partition_point(|call| call.level < level));
    }

    fn end_query(&mut self) {
        self.0.clear();
    }
}

fn next_row(machine: &mut Machine, [count, arguments, variables]: [Cell; 3]) -> Outcome {
    let (arguments, variables): (_, Vec<Cell>) =
        (machine.args(arguments).collect(), machine.args(variables).collect());
    let open = &mut machine.state::<OpenCalls>().0;
    open.truncate(count.int_value() as usize);
    let Some(OpenCall { names, .. }) = open.last_mut() else { return Ok(false) };
    let naming = variables.into_iter().zip(names.drain(..)).collect();
    give_row(machine, Cells { arguments, naming, are_stale: false })
}

/// Takes a row of the newest open call.
fn give_row(machine: &mut Machine, mut cells: Cells) -> Outcome {
    let Some(mut call) = machine.state::<OpenCalls>().0.pop() else { return Ok(false) };
    let next = call.rows.as_mut().map_or(Ok(None), |rows| call_host(machine, &mut cells, rows));
    let Some((row, may_have_more)) = next? else { return Ok(false) };
    let arguments = machine.compound(names::TUPLE, &cells.arguments);
    if may_have_more {
        let variables: Vec<Cell>;
        (variables, call.names) =
            cells.naming.iter().map(|(&variable, name)| (variable, name.clone())).unzip();
        let open = &mut machine.state::<OpenCalls>().0;
        open.push(call);
        let state = [Cell::count(open.len()), arguments, machine.compound(names::TUPLE, &variables)];
        machine.retry(next_row, state);
    }
    // As a call, each row counts as an inference, even one that does not unify.
    let sides = [machine.list(&cells.arguments), Term::list(row).load(machine, &cells.naming)];
    let unification = machine.compound(names::UNIFY, &sides);
    machine.then_call(names::SYSTEM, unification)
}
