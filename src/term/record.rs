//! Owned terms: flat blocks of cells whose addresses are byte offsets from the block's start.
//!
//! Cell 0 holds the term. A record keeps sharing and cycles, is put on the heap in one linear pass, and
//! never recurses when dropped. Its atoms belong to one engine's table.

use std::sync::Arc;

use super::{Atom, CELL_BYTES, Functor, Home, InRecord, Number, Stored, Tag, Tagged, Terms};

/// A finished term, cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record(Arc<[Stored]>);

impl Record {
    pub fn new(cells: &[Stored]) -> Record {
        Record(cells.into())
    }

    /// The term, dereferenced.
    #[inline]
    pub fn root(&self) -> Stored {
        Terms::deref(self, self.0[0])
    }

    #[inline]
    pub fn cells(&self) -> &[Stored] {
        &self.0
    }

    /// The memory that this record takes, with its allocation's overhead.
    pub fn bytes(&self) -> usize {
        (self.0.len() + 4) * CELL_BYTES
    }

    #[inline(always)]
    pub fn fetch(&self, address: usize) -> Stored {
        self.0[address / CELL_BYTES]
    }

    /// Sets `held[atom.index()]` for each of its atoms.
    pub fn mark_atoms(&self, held: &mut [bool]) {
        Stored::mark_atoms(&self.0, held);
    }
}

#[allow(unsafe_code)]
impl Terms for Record {
    type Home = InRecord;

    #[inline(always)]
    unsafe fn cell_at(&self, address: usize) -> Stored {
        self.fetch(address)
    }
}

/// A record being built, from the leaves up. Each method returns the term that it made.
#[derive(Clone, Debug)]
pub struct RecordBuilder {
    pub cells: Vec<Stored>,
}

impl Default for RecordBuilder {
    fn default() -> RecordBuilder {
        RecordBuilder { cells: vec![Stored::NIL] }
    }
}

impl RecordBuilder {
    /// One that holds a small term without growing.
    pub fn with_room() -> RecordBuilder {
        let mut cells = Vec::with_capacity(32);
        cells.push(Stored::NIL);
        RecordBuilder { cells }
    }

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
    pub fn set(&mut self, address: usize, term: Stored) {
        self.cells[address / CELL_BYTES] = term;
    }

    pub fn var(&mut self) -> Stored {
        let var = Stored::pointer(Tag::Ref, self.next_address());
        self.cells.push(var);
        var
    }

    pub fn number(&mut self, number: &Number) -> Stored {
        number.as_cell().unwrap_or_else(|| {
            let boxed = Stored::pointer(Tag::Boxed, self.next_address());
            number.with_box(|header, words| {
                self.cells.push(header);
                self.cells.extend(words.iter().map(|&word| Stored::from_bits(word)));
            });
            boxed
        })
    }

    /// A compound term, even with no arguments; a list cell if that is what name and arity spell.
    pub fn compound(&mut self, name: Atom, args: &[Stored]) -> Stored {
        let (functor, address) = (Functor::new(name, args.len()), self.next_address());
        let tag = if functor == Functor::CONS { Tag::List } else { Tag::Struct };
        if tag == Tag::Struct {
            self.cells.push(functor.header());
        }
        self.cells.extend_from_slice(args);
        Stored::pointer(tag, address)
    }

    /// The record of `root`. The builder is left as it is.
    pub fn finish(&mut self, root: Stored) -> Record {
        self.cells[0] = root;
        Record::new(&self.cells)
    }

    #[inline(always)]
    pub fn fetch(&self, address: usize) -> Stored {
        self.cells[address / CELL_BYTES]
    }
}

#[allow(unsafe_code)]
impl Terms for RecordBuilder {
    type Home = InRecord;

    #[inline(always)]
    unsafe fn cell_at(&self, address: usize) -> Stored {
        self.fetch(address)
    }
}

impl<H: Home> Tagged<H> {
    /// Visits each cell of a block but the raw words of boxed numbers.
    #[inline]
    pub fn for_each_in(cells: &mut [Self], mut visit: impl FnMut(&mut Self)) {
        let mut index = 0;
        while let Some(cell) = cells.get_mut(index) {
            index += 1 + cell.raw_words();
            visit(cell);
        }
    }

    /// Sets `held[atom.index()]` for each atom that a block of cells keeps alive.
    pub fn mark_atoms(cells: &[Self], held: &mut [bool]) {
        let mut index = 0;
        while let Some(cell) = cells.get(index) {
            index += 1;
            if let Some(atom) = cell.held_atom() {
                held[atom.index()] = true;
            } else if cell.raw_words() > 0 {
                std::hint::cold_path();
                index += cell.raw_words();
            }
        }
    }
}
