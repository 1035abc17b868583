//! Owned terms: flat blocks of cells whose addresses are byte offsets from the block's start.
//!
//! Cell 0 holds the term. A record keeps sharing and cycles, is put on the heap in one linear pass, and
//! never recurses when dropped. Its atoms belong to one engine's table.

use std::sync::Arc;

use super::{Atom, CELL_BYTES, Cell, Functor, Number, Tag, Terms};

/// A finished term, cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record(Arc<[Cell]>);

impl Record {
    pub fn new(cells: &[Cell]) -> Record {
        Record(cells.into())
    }

    /// The term, dereferenced.
    #[inline]
    pub fn root(&self) -> Cell {
        Terms::deref(self, self.0[0])
    }

    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The memory that this record takes, with its allocation's overhead.
    pub fn bytes(&self) -> usize {
        (self.0.len() + 4) * CELL_BYTES
    }
}

impl Terms for Record {
    #[inline(always)]
    fn fetch(&self, address: usize) -> Cell {
        self.0[address / CELL_BYTES]
    }
}

/// A record being built, from the leaves up. Each method returns the term that it made.
#[derive(Clone, Debug)]
pub struct RecordBuilder {
    pub cells: Vec<Cell>,
}

impl Default for RecordBuilder {
    fn default() -> RecordBuilder {
        RecordBuilder { cells: vec![Cell::NIL] }
    }
}

impl RecordBuilder {
    /// Starts again, keeping the allocation.
    pub fn clear(&mut self) {
        self.cells.truncate(1);
    }

    /// The address that the next cell will have.
    #[inline]
    pub fn next_address(&self) -> usize {
        self.cells.len() * CELL_BYTES
    }

    /// Overwrites the cell at `address`, to fill in an argument later.
    #[inline]
    pub fn set(&mut self, address: usize, term: Cell) {
        self.cells[address / CELL_BYTES] = term;
    }

    pub fn var(&mut self) -> Cell {
        let var = Cell::pointer(Tag::Ref, self.next_address());
        self.cells.push(var);
        var
    }

    pub fn number(&mut self, number: &Number) -> Cell {
        number.as_cell().unwrap_or_else(|| {
            let boxed = Cell::pointer(Tag::Boxed, self.next_address());
            number.with_box(|header, words| {
                self.cells.push(header);
                self.cells.extend(words.iter().map(|&word| Cell::from_bits(word)));
            });
            boxed
        })
    }

    /// A compound term, even with no arguments; a list cell if that is what name and arity spell.
    pub fn compound(&mut self, name: Atom, args: &[Cell]) -> Cell {
        let (functor, address) = (Functor::new(name, args.len()), self.next_address());
        let tag = if functor == Functor::CONS { Tag::List } else { Tag::Struct };
        if tag == Tag::Struct {
            self.cells.push(functor.header());
        }
        self.cells.extend_from_slice(args);
        Cell::pointer(tag, address)
    }

    /// The record of `root`. The builder is left as it is.
    pub fn finish(&mut self, root: Cell) -> Record {
        self.cells[0] = root;
        Record::new(&self.cells)
    }
}

impl Terms for RecordBuilder {
    #[inline(always)]
    fn fetch(&self, address: usize) -> Cell {
        self.cells[address / CELL_BYTES]
    }
}

impl Cell {
    #[inline(always)]
    pub fn moved_if_address(self, bytes: usize) -> Cell {
        if self.has_address() { self.moved_by(bytes) } else { self }
    }

    /// Visits each cell of a block but the raw words of boxed numbers.
    #[inline]
    pub fn for_each_in(cells: &mut [Cell], mut visit: impl FnMut(&mut Cell)) {
        let mut index = 0;
        while let Some(cell) = cells.get_mut(index) {
            index += 1 + cell.raw_words();
            visit(cell);
        }
    }

    /// Sets `held[atom.index()]` for each atom that a block of cells keeps alive.
    pub fn mark_atoms(cells: &[Cell], held: &mut [bool]) {
        let mut index = 0;
        while let Some(cell) = cells.get(index) {
            index += 1 + cell.raw_words();
            if let Some(atom) = cell.held_atom() {
                held[atom.index()] = true;
            }
        }
    }
}
