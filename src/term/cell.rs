//! The 64-bit tagged cell that every term is made of.
//!
//! The low three bits are the [`Tag`]. The rest is an immediate value or the address of another cell:
//! a real address in a [`Cell`], a byte offset in a [`Stored`]. Only a [`Terms`](super::Terms) of the same
//! [`Home`] follows one, and only the machine makes a `Cell` that has one.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

use super::{Atom, names};

/// The distance between the addresses of neighbouring cells.
pub const CELL_BYTES: usize = 8;

const TAG_MASK: u64 = 7;
/// In an `Atom` cell, marks a string. In a `Header`, marks a boxed number.
const VARIANT_BIT: u64 = 8;
const HANDLE_BIT: u64 = 16;
const FLOAT_BIT: u64 = 16;
const NEGATIVE_BIT: u64 = 32;
const RATIO_BIT: u64 = 64;

/// What a cell holds. The tags up to `Attributed` hold an address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    /// The address of a variable; an unbound one holds its own address.
    Ref = 0,
    /// The address of a functor header, which the arguments follow.
    Struct = 1,
    /// The address of a head and a tail.
    List = 2,
    /// The address of a number header, which raw words follow: a float, a big integer or a fraction.
    Boxed = 3,
    /// The address of an attributed variable, which its attributes follow. Like `Ref` otherwise.
    Attributed = 4,
    /// A 61-bit integer. An integer that fits is never boxed.
    Int = 5,
    /// An atom or a string, by its place in the atom table.
    Atom = 6,
    /// The first cell of a structure or of a boxed number; never a term.
    Header = 7,
}

impl Tag {
    pub const BITS: u32 = 3;
}

/// Where the address in a cell leads.
pub trait Home: Copy + Debug + Eq + Hash + 'static {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OnHeap {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum InRecord {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nowhere {}

impl Home for OnHeap {}
impl Home for InRecord {}
impl Home for Nowhere {}

/// A term, or a part of one. Equal cells are identical terms; unequal ones may be too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Tagged<H>(u64, PhantomData<H>);

/// A term on the machine's heap.
pub type Cell = Tagged<OnHeap>;
/// A term in a record.
pub type Stored = Tagged<InRecord>;
/// What an index knows a term by: a constant, a functor's header, or a hash.
pub type Key = Tagged<Nowhere>;

/// Any bits will do, since a record checks each offset as it reads.
impl Stored {
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Stored {
        Stored::of(bits)
    }

    #[inline(always)]
    pub const fn pointer(tag: Tag, address: usize) -> Stored {
        Stored::of(address as u64 + tag as u64)
    }
}

impl Key {
    #[inline(always)]
    pub const fn from_bits(bits: u64) -> Key {
        Key::of(bits)
    }
}

impl Cell {
    /// # Safety
    /// If the bits hold an address, it must be followed only while it is that of a written cell of the heap.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub const unsafe fn from_bits_unchecked(bits: u64) -> Cell {
        Cell::of(bits)
    }
}

impl<H: Home> Tagged<H> {
    pub const MAX_INT: i64 = i64::MAX >> Tag::BITS;
    pub const MIN_INT: i64 = i64::MIN >> Tag::BITS;
    pub const ATOM_SHIFT: u32 = 32;
    /// The header of a boxed integer has none of these.
    pub const NOT_INTEGER_BITS: u64 = FLOAT_BIT | RATIO_BIT;
    pub const NIL: Self = Self::atom(names::NIL);
    pub const ZERO: Self = Self::small(0);
    pub const FLOAT_HEADER: Self = Self::of(1 << 32 | FLOAT_BIT | VARIANT_BIT | Tag::Header as u64);

    #[inline(always)]
    const fn of(bits: u64) -> Self {
        Tagged(bits, PhantomData)
    }

    #[inline(always)]
    pub const fn bits(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub const fn atom(atom: Atom) -> Self {
        Self::of((atom.index() as u64) << Self::ATOM_SHIFT | Tag::Atom as u64)
    }

    /// The string with the same text as `text`.
    pub const fn string(text: Atom) -> Self {
        Self::of(Self::atom(text).0 | VARIANT_BIT)
    }

    /// The host's value that `entry` keeps. Whatever does not ask takes it for a string.
    pub const fn handle(entry: Atom) -> Self {
        Self::of(Self::string(entry).0 | HANDLE_BIT)
    }

    pub const fn is_handle(self) -> bool {
        self.0 as u32 == Self::handle(names::NIL).0 as u32
    }

    /// An integer known to lie in `MIN_INT..=MAX_INT`.
    #[inline(always)]
    pub const fn small(value: i64) -> Self {
        Self::of((value << Tag::BITS) as u64 | Tag::Int as u64)
    }

    /// An integer, unless it needs a box.
    #[inline(always)]
    pub const fn int(value: i64) -> Option<Self> {
        if value >= Self::MIN_INT && value <= Self::MAX_INT { Some(Self::small(value)) } else { None }
    }

    /// A count of things in memory, which always fits.
    #[inline(always)]
    pub const fn count(value: usize) -> Self {
        Self::small(value as i64)
    }

    pub const fn code(character: char) -> Self {
        Self::small(character as i64)
    }

    pub const fn boolean(value: bool) -> Self {
        Self::atom(if value { names::TRUE } else { names::FALSE })
    }

    pub const fn big_header(words: usize, negative: bool) -> Self {
        Self::of((words as u64) << 32 | (negative as u64 * NEGATIVE_BIT) | VARIANT_BIT | Tag::Header as u64)
    }

    /// The words are the length of the numerator, then its magnitude, then the denominator.
    pub const fn ratio_header(words: usize, negative: bool) -> Self {
        Self::of(Self::big_header(words, negative).0 | RATIO_BIT)
    }

    #[inline(always)]
    pub const fn tag(self) -> Tag {
        match self.0 & TAG_MASK {
            0 => Tag::Ref,
            1 => Tag::Struct,
            2 => Tag::List,
            3 => Tag::Boxed,
            4 => Tag::Attributed,
            5 => Tag::Int,
            6 => Tag::Atom,
            _ => Tag::Header,
        }
    }

    /// The tag as a number, which a `match` on it would make the compiler jump through a table for.
    #[inline(always)]
    pub const fn tag_number(self) -> u32 {
        (self.0 & TAG_MASK) as u32
    }

    #[inline(always)]
    pub const fn is(self, tag: Tag) -> bool {
        self.0 & TAG_MASK == tag as u64
    }

    #[inline(always)]
    pub const fn has_address(self) -> bool {
        self.0 & TAG_MASK <= Tag::Attributed as u64
    }

    #[inline(always)]
    pub const fn address(self) -> usize {
        (self.0 & !TAG_MASK) as usize
    }

    /// The same term in any other home, unless it has an address.
    #[inline(always)]
    pub const fn as_constant<To: Home>(self) -> Option<Tagged<To>> {
        if self.has_address() { None } else { Some(Tagged::of(self.0)) }
    }

    /// `Ref` or `Attributed`: once dereferenced, an unbound variable.
    #[inline(always)]
    pub const fn is_var(self) -> bool {
        self.0 & 3 == 0
    }

    #[inline(always)]
    pub const fn is_compound(self) -> bool {
        self.is(Tag::Struct) || self.is(Tag::List)
    }

    #[inline(always)]
    pub const fn is_number(self) -> bool {
        self.is(Tag::Int) || self.is(Tag::Boxed)
    }

    #[inline(always)]
    pub const fn is_atomic(self) -> bool {
        self.is_number() || self.is(Tag::Atom)
    }

    #[inline(always)]
    pub const fn as_int(self) -> Option<i64> {
        if self.is(Tag::Int) { Some(self.int_value()) } else { None }
    }

    /// The value of a cell known to be an `Int`.
    #[inline(always)]
    pub const fn int_value(self) -> i64 {
        self.0 as i64 >> Tag::BITS
    }

    /// The atom, `[]` included; `None` for a string.
    #[inline(always)]
    pub const fn as_atom(self) -> Option<Atom> {
        if self.0 as u32 == Tag::Atom as u32 { Some(self.text_atom()) } else { None }
    }

    /// The atom that holds a string's text.
    pub const fn as_string(self) -> Option<Atom> {
        if self.0 as u32 as u64 == Tag::Atom as u64 | VARIANT_BIT { Some(self.text_atom()) } else { None }
    }

    /// The table entry that this cell keeps alive: that of an atom, a string or a functor's name.
    pub const fn held_atom(self) -> Option<Atom> {
        match self.tag() {
            Tag::Atom => Some(self.text_atom()),
            Tag::Header if self.0 & VARIANT_BIT == 0 => Some(self.as_functor().name()),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) const fn text_atom(self) -> Atom {
        Atom::from_index((self.0 >> Self::ATOM_SHIFT) as u32)
    }

    /// The functor in a cell known to be a structure's header.
    #[inline(always)]
    pub const fn as_functor(self) -> Functor {
        Functor(self.0)
    }

    /// How many raw words follow this cell: none, unless it heads a boxed number.
    #[inline(always)]
    pub const fn raw_words(self) -> usize {
        const NUMBER_HEADER: u64 = VARIANT_BIT | Tag::Header as u64;
        if self.0 & NUMBER_HEADER == NUMBER_HEADER { (self.0 >> 32) as usize } else { 0 }
    }

    /// Of the header of a boxed number.
    #[inline(always)]
    pub const fn heads_integer(self) -> bool {
        self.0 & Self::NOT_INTEGER_BITS == 0
    }

    pub const fn heads_negative(self) -> bool {
        self.0 & NEGATIVE_BIT != 0
    }
}

impl<H: Home> From<Atom> for Tagged<H> {
    fn from(atom: Atom) -> Self {
        Self::atom(atom)
    }
}

/// A name and an arity, packed as a structure's header cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Functor(u64);

impl Functor {
    /// With 32-bit addresses, it is less than the header could hold, so that a term's size is an address too.
    pub const MAX_ARITY: usize =
        if usize::BITS < 64 { usize::MAX / (2 * CELL_BYTES) } else { u32::MAX as usize };
    pub const NAME_SHIFT: u32 = 4;
    pub const ARITY_SHIFT: u32 = 32;
    pub const CONS: Functor = Functor::new(names::CONS, 2);

    /// `arity` is at most [`Functor::MAX_ARITY`].
    #[inline(always)]
    pub const fn new(name: Atom, arity: usize) -> Functor {
        Functor(
            (arity as u64) << Self::ARITY_SHIFT
                | (name.index() as u64) << Self::NAME_SHIFT
                | Tag::Header as u64,
        )
    }

    #[inline(always)]
    pub const fn name(self) -> Atom {
        Atom::from_index(self.0 as u32 >> Self::NAME_SHIFT)
    }

    #[inline(always)]
    pub const fn arity(self) -> usize {
        (self.0 >> Self::ARITY_SHIFT) as usize
    }

    #[inline(always)]
    pub const fn header<H: Home>(self) -> Tagged<H> {
        Tagged::of(self.0)
    }

    /// Name and arity together, to `match` on.
    #[inline(always)]
    pub const fn parts(self) -> (Atom, usize) {
        (self.name(), self.arity())
    }
}
