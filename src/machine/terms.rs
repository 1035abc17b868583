//! Making, taking apart, binding and storing terms on the heap: a built-in's tools.
//!
//! Making a term never fails. Before making one whose size a user chose, or that is many times the size
//! of the input, call [`Machine::require_room`].

use super::heap::Register;
use super::{Machine, OccursCheck, Outcome};
use crate::syntax::cycle_points;
use crate::term::{
    Atom, Attributes, CELL_BYTES, Cell, Fault, Functor, ListEnd, Number, Record, RecordBuilder, Stored, Tag,
    Terms, names,
};

const KEPT_SCRATCH_CELLS: usize = 4096;

/// A cell that outlives built-ins and queries. It holds `[]` at first.
#[derive(Clone, Copy, Debug)]
pub struct Root(usize);

/// The copy of a record on the heap. Like a cell, it holds only until the machine runs.
#[derive(Clone, Copy)]
pub struct Loaded {
    start: usize,
    bytes: usize,
}

impl Loaded {
    /// The copy of a term of that record.
    #[inline(always)]
    pub fn term(self, stored: Stored) -> Cell {
        assert!(!stored.has_address() || stored.address() < self.bytes, "a term of another record");
        Cell::loaded(stored, self.start)
    }

    /// Whether a variable is one of the copy's own.
    pub fn holds(self, var: Cell) -> bool {
        (self.start..self.start + self.bytes).contains(&var.address())
    }
}

impl Machine {
    #[inline]
    pub fn var(&mut self) -> Cell {
        let address = self.heap.take(1);
        let var = Cell::pointer(Tag::Ref, address);
        self.heap.store(address, var);
        var
    }

    pub fn atom(&mut self, text: &str) -> Cell {
        self.charge(text.len() / 8);
        self.atoms.intern(text).into()
    }

    pub fn string(&mut self, text: &str) -> Cell {
        self.charge(text.len() / 8);
        Cell::string(self.atoms.intern(text))
    }

    #[inline]
    pub fn number(&mut self, number: &Number) -> Cell {
        number.as_cell().unwrap_or_else(|| number.with_box(|header, words| self.heap.push_box(header, words)))
    }

    #[inline]
    pub fn integer(&mut self, value: i64) -> Cell {
        Cell::int(value).unwrap_or_else(|| self.number(&Number::Int(value)))
    }

    #[inline(always)]
    pub fn float(&mut self, value: f64) -> Cell {
        Cell::pointer(Tag::Boxed, self.heap.push([Cell::FLOAT_HEADER, Cell::from_bits(value.to_bits())]))
    }

    /// A compound term whose argument at each index is `argument(index, a new variable)`.
    #[inline]
    pub fn compound_with(&mut self, functor: Functor, mut argument: impl FnMut(usize, Cell) -> Cell) -> Cell {
        let (tag, header_cells) = if functor == Functor::CONS { (Tag::List, 0) } else { (Tag::Struct, 1) };
        self.charge(functor.arity());
        let start = self.heap.take(header_cells + functor.arity());
        self.heap.store(start, functor.header());
        for index in 0..functor.arity() {
            let address = start + (header_cells + index) * CELL_BYTES;
            self.heap.store(address, argument(index, Cell::pointer(Tag::Ref, address)));
        }
        Cell::pointer(tag, start)
    }

    /// A compound term, even with no arguments; a list cell if that is what name and arity spell.
    #[inline]
    pub fn compound(&mut self, name: Atom, args: &[Cell]) -> Cell {
        self.compound_with(Functor::new(name, args.len()), |index, _| args[index])
    }

    /// A compound term, by the text of its name.
    pub fn term(&mut self, name: &str, args: &[Cell]) -> Cell {
        let name = self.atoms.intern(name);
        self.compound(name, args)
    }

    /// `Name/Arity`.
    pub fn indicator(&mut self, functor: Functor) -> Cell {
        self.compound(names::SLASH, &[functor.name().into(), Cell::count(functor.arity())])
    }

    /// A list of `length` elements before `tail`; the one at each index is `element(index, a new variable)`.
    #[inline]
    pub fn list_with(
        &mut self,
        length: usize,
        tail: Cell,
        mut element: impl FnMut(usize, Cell) -> Cell,
    ) -> Cell {
        self.charge(length);
        let start = self.heap.take(2 * length);
        let rest_from = |index: usize| {
            if index < length { Cell::pointer(Tag::List, start + 2 * index * CELL_BYTES) } else { tail }
        };
        for index in 0..length {
            let address = rest_from(index).address();
            self.heap.store(address, element(index, Cell::pointer(Tag::Ref, address)));
            self.heap.store(address + CELL_BYTES, rest_from(index + 1));
        }
        rest_from(0)
    }

    pub fn list(&mut self, items: &[Cell]) -> Cell {
        self.list_with(items.len(), Cell::NIL, |index, _| items[index])
    }

    #[inline]
    pub fn unify(&mut self, left: Cell, right: Cell) -> Outcome {
        match self.flags.occurs_check {
            OccursCheck::Off => Ok(self.heap.unify(left, right)),
            check => self.unify_checking(left, right, check),
        }
    }

    /// Runs `work`, then undoes its bindings and forgets the goals that they woke.
    #[inline]
    pub fn tentatively<T>(&mut self, work: impl FnOnce(&mut Machine) -> T) -> T {
        let (boundary, trail_length) =
            (std::mem::replace(&mut self.heap.boundary, usize::MAX), self.heap.trail.len());
        let result = work(self);
        self.heap.undo_to(trail_length);
        self.heap.boundary = boundary;
        result
    }

    /// Whether two terms unify, whatever any attributes might say.
    pub fn unifiable(&mut self, left: Cell, right: Cell) -> bool {
        self.tentatively(|machine| machine.heap.unify(left, right))
    }

    /// The variables that unifying two terms would bind, each with its value; `None` if they do not unify.
    pub fn unifier(&mut self, left: Cell, right: Cell) -> Option<Vec<[Cell; 2]>> {
        let bindings = self.unchecked_unifier(left, right)?;
        let fails = self.flags.occurs_check == OccursCheck::Fail
            && matches!(self.cyclic_binding(&bindings), Ok(Some(_)));
        (!fails).then_some(bindings)
    }

    pub(super) fn unchecked_unifier(&mut self, left: Cell, right: Cell) -> Option<Vec<[Cell; 2]>> {
        let start = self.heap.trail.len();
        self.tentatively(|machine| {
            let heap = &mut machine.heap;
            heap.unify(left, right).then(|| {
                let bound = heap.trail[start..].iter().filter(|entry| entry.old.is_var());
                bound.map(|entry| [entry.old, heap.fetch(entry.address)]).collect()
            })
        })
    }

    /// Whether bindings have woken goals that have not run yet.
    pub fn has_pending_goals(&self) -> bool {
        self.heap.register(Register::Pending) != Cell::NIL
    }

    /// Copies `term` into the cell of `into` at `slot`.
    pub fn copy_into(&mut self, term: Cell, attributes: Attributes, into: &mut RecordBuilder, slot: usize) {
        self.copier.copy(&self.heap, term, attributes, into, slot, &|_| false);
    }

    /// Copies `term` to the scratch record, unless that takes much more than `most_bytes`. With `is_watched`, a limit
    /// or an interrupt ends the work.
    #[inline(always)]
    fn copy_to_scratch(
        &mut self,
        term: Cell,
        attributes: Attributes,
        most_bytes: usize,
        is_watched: bool,
    ) -> Result<(), Fault> {
        self.scratch.clear();
        self.watch();
        let Machine { heap, copier, scratch, evaluator, .. } = self;
        let gives_up = |bytes| bytes > most_bytes || is_watched && evaluator.watch.look().is_err();
        if copier.copy(heap, term, attributes, scratch, 0, &gives_up) {
            return Ok(());
        }
        self.scratch = RecordBuilder::default();
        self.evaluator.watch.verdict().and(Err(Fault::memory()))
    }

    /// The record of a ball, which is kept beside both the term and the copy that is caught.
    pub(super) fn record_ball(&mut self, ball: Cell) -> Option<Record> {
        self.copy_to_scratch(ball, Attributes::Keep, self.budget().memory / 2, false)
            .ok()
            .map(|()| self.scratch_record())
    }

    #[inline(always)]
    fn scratch_record(&mut self) -> Record {
        let record = Record::new(&self.scratch.cells);
        if self.scratch.cells.len() > KEPT_SCRATCH_CELLS {
            self.scratch = RecordBuilder::default();
            self.look_soon();
        }
        record
    }

    fn load_scratch(&mut self) -> Cell {
        let start = match self.scratch.cells.len() {
            ..=KEPT_SCRATCH_CELLS => self.heap.load(&self.scratch.cells),
            _ => self.heap.load_draining(std::mem::take(&mut self.scratch).cells),
        };
        self.deref(self.fetch(start))
    }

    /// A copy of `term` that is off the heap.
    pub fn record(&mut self, term: Cell, attributes: Attributes) -> Record {
        let _ = self.copy_to_scratch(term, attributes, usize::MAX, false);
        self.scratch_record()
    }

    /// The same, unless a limit or an interrupt comes first. The term and its record must both fit in memory.
    pub fn try_record(&mut self, term: Cell, attributes: Attributes) -> Result<Record, Fault> {
        self.copy_to_scratch(term, attributes, self.budget().memory / 2, true).map(|()| self.scratch_record())
    }

    /// A copy of `term` with new variables, unless a limit or an interrupt comes first.
    pub fn copy(&mut self, term: Cell, attributes: Attributes) -> Result<Cell, Fault> {
        self.copy_to_scratch(term, attributes, self.budget().memory / 2, true).map(|()| self.load_scratch())
    }

    /// What [`Terms::variables`] gives, unless a limit or an interrupt comes first.
    pub fn try_variables(&self, term: Cell) -> Result<Vec<Cell>, Fault> {
        let found = self.variables_until(term, || self.spend(2).is_err());
        self.spend(0).map(|()| found)
    }

    pub fn is_cyclic(&self, term: Cell) -> Result<bool, Fault> {
        let points = cycle_points(self, term, |_| false, Some(self.watch()));
        self.evaluator.watch.verdict().map(|()| !points.is_empty())
    }

    /// Copies a record's term to the heap.
    pub fn load(&mut self, record: &Record) -> Cell {
        Cell::loaded(record.root(), self.heap.load(record.cells()))
    }

    /// Copies a record to the heap, for several of its terms to be used there.
    pub fn load_record(&mut self, record: &Record) -> Loaded {
        self.load_cells(record.cells())
    }

    /// The same for cells whose addresses are offsets among themselves.
    #[inline]
    pub fn load_cells(&mut self, cells: &[Stored]) -> Loaded {
        Loaded { start: self.heap.load(cells), bytes: size_of_val(cells) }
    }

    /// Unifies a term with one that has no address.
    #[inline(always)]
    pub fn unify_constant(&mut self, term: Cell, constant: Cell) -> bool {
        self.heap.unify_constant(term, constant)
    }

    /// A variable that is bound to the argument at `index`, from 0, or else is that argument.
    pub fn arg_reference(&self, term: Cell, index: usize) -> Cell {
        Cell::pointer(Tag::Ref, self.arg_address(term, index))
    }

    /// The variable, bound or not, that the variable `var` is directly bound to.
    pub fn next_variable(&self, var: Cell) -> Option<Cell> {
        let next = var.is_var().then(|| self.fetch(var.address()))?;
        (next.is_var() && next.address() != var.address()).then_some(next)
    }

    /// Overwrites the argument at `index`, from 0, until backtracking.
    pub fn set_arg(&mut self, term: Cell, index: usize, value: Cell) {
        self.heap.assign(self.arg_address(term, index), value);
    }

    /// Overwrites the argument at `index` with a copy of `value`, which backtracking leaves there.
    #[inline(always)]
    pub fn set_arg_for_good(&mut self, term: Cell, index: usize, mut value: Cell) {
        value = self.deref(value);
        if value.has_address() {
            value = self.lasting_copy(value);
        }
        self.heap.store(self.arg_address(term, index), value);
    }

    fn lasting_copy(&mut self, value: Cell) -> Cell {
        let _ = self.copy_to_scratch(value, Attributes::Keep, usize::MAX, false);
        let copy = self.load_scratch();
        self.keep_heap();
        copy
    }

    /// The same with no copy: backtracking may still undo bindings inside `value`.
    pub fn link_arg_for_good(&mut self, term: Cell, index: usize, value: Cell) {
        self.keep_heap();
        self.heap.store(self.arg_address(term, index), value);
    }

    /// Keeps all that is on the heap now from being given back by backtracking.
    fn keep_heap(&mut self) {
        self.heap.floor = self.heap.top;
        self.heap.raise_boundary();
    }

    pub fn new_root(&mut self) -> Root {
        let holder = self.compound(names::TUPLE, &[Cell::NIL]);
        self.keep_heap();
        let root = self.free_roots.pop().unwrap_or(Root(self.heap.roots.len()));
        self.heap.roots.resize(self.heap.roots.len().max(root.0 + 1), Cell::NIL);
        self.heap.roots[root.0] = holder;
        root
    }

    /// The root must not be used again.
    pub fn free_root(&mut self, root: Root) {
        self.heap.roots[root.0] = Cell::NIL;
        self.free_roots.push(root);
    }

    /// The term whose only argument is the root's value: read it with `arg`, and change it with `set_arg`.
    pub fn root_holder(&self, root: Root) -> Cell {
        self.heap.roots[root.0]
    }

    /// The chain of `att(Module, Value, More)` of a dereferenced term, or `[]`.
    #[inline]
    pub fn attributes(&self, term: Cell) -> Cell {
        if term.is(Tag::Attributed) { self.deref(self.fetch(term.address() + CELL_BYTES)) } else { Cell::NIL }
    }

    /// Gives an unbound variable a chain of attributes, until backtracking. It must be dereferenced anew.
    pub fn set_attributes(&mut self, var: Cell, chain: Cell) {
        match (var.tag(), chain) {
            (Tag::Attributed, Cell::NIL) => {
                self.heap.assign(var.address(), Cell::pointer(Tag::Ref, var.address()))
            }
            (Tag::Attributed, _) => self.heap.assign(var.address() + CELL_BYTES, chain),
            (_, Cell::NIL) => {}
            _ => {
                let attributed = Cell::pointer(Tag::Attributed, self.heap.push([Cell::NIL, chain]));
                self.heap.store(attributed.address(), attributed);
                self.heap.bind(var, attributed);
            }
        }
        let noted = self.heap.register(Register::Residues);
        if noted != Cell::NIL {
            let noted = self.compound(names::CONS, &[var, noted]);
            self.heap.set_register(Register::Residues, noted);
        }
    }

    /// Swaps the list to which, unless it is empty, each variable is added as it gets attributes.
    pub fn replace_residues(&mut self, list: Cell) -> Cell {
        let old = self.heap.register(Register::Residues);
        self.heap.set_register(Register::Residues, list);
        old
    }

    /// Whether a dereferenced term is an atom: `[]` is one only in ISO Prolog.
    #[inline(always)]
    pub fn is_atom(&self, term: Cell) -> bool {
        term.as_atom().is_some() && (term != Cell::NIL || self.is_iso())
    }

    #[inline]
    pub fn is_callable(&self, term: Cell) -> bool {
        term.is_compound() || self.is_atom(term)
    }

    /// The name of a dereferenced atom or compound term, with its arity: text to `match` on.
    pub fn name_and_arity(&self, term: Cell) -> Option<(&str, usize)> {
        self.functor(term).map(|functor| (self.atoms.name(functor.name()), functor.arity()))
    }

    #[inline(always)]
    pub fn expect_atom(&self, term: Cell) -> Result<Atom, Fault> {
        let term = self.deref(term);
        term.as_atom().ok_or_else(|| Fault::expected("atom", term))
    }

    #[inline(always)]
    pub fn expect_callable(&self, term: Cell) -> Result<Functor, Fault> {
        self.functor(term).ok_or_else(|| Fault::expected("callable", self.deref(term)))
    }

    /// An integer. One beyond 64 bits gives the nearest `i64`, which is out of range for any use.
    #[inline(always)]
    pub fn expect_integer(&self, term: Cell) -> Result<i64, Fault> {
        term.as_int().map_or_else(|| self.expect_any_integer(term), Ok)
    }

    fn expect_any_integer(&self, term: Cell) -> Result<i64, Fault> {
        match self.as_number(term) {
            Some(Number::Int(value)) => Ok(value),
            Some(Number::Big(value)) => Ok(if value < 0.into() { i64::MIN } else { i64::MAX }),
            _ => Err(Fault::expected("integer", self.deref(term))),
        }
    }

    /// An integer that is not negative. One beyond the width of an address gives the largest count.
    #[inline(always)]
    pub fn expect_count(&self, term: Cell) -> Result<usize, Fault> {
        match self.expect_integer(term)? {
            ..0 => Err(Fault::domain("not_less_than_zero", term)),
            count => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
        }
    }

    /// Like [`Machine::expect_count`], but `None` for an unbound variable.
    #[inline(always)]
    pub fn count_or_var(&self, term: Cell) -> Result<Option<usize>, Fault> {
        if self.deref(term).is_var() { Ok(None) } else { self.expect_count(term).map(Some) }
    }

    /// The elements of a proper list.
    pub fn expect_list(&self, list: Cell) -> Result<Vec<Cell>, Fault> {
        self.expect_list_of(list, |item| item)
    }

    /// What `make` makes of each element of a proper list.
    #[inline(always)]
    pub fn expect_list_of<T>(&self, list: Cell, make: impl Fn(Cell) -> T) -> Result<Vec<T>, Fault> {
        let mut items = Vec::with_capacity(if list == Cell::NIL { 0 } else { 16 });
        match self.walk_list(list, |item| items.push(make(item))) {
            ListEnd::Nil => Ok(items),
            ListEnd::Open(_) => Err(Fault::instantiation()),
            ListEnd::Improper => Err(Fault::type_error("list", list)),
        }
    }

    /// A type error, unless `list` is a list or could become one.
    pub fn expect_partial_list(&self, list: Cell) -> Result<(), Fault> {
        match self.walk_list(list, |_| {}) {
            ListEnd::Improper => Err(Fault::type_error("list", list)),
            _ => Ok(()),
        }
    }
}
