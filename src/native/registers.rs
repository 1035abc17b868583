//! Which processor register holds what, and moving values among them.
//!
//! | Register | Holds |
//! | --- | --- |
//! | `rbx` | `machine` |
//! | `rbp` | `top`, that of the heap |
//! | `r12` | `fuel` |
//! | `r13` | `frame` |
//! | `rsi`, `rdi`, `r8` to `r11`, `r14`, `r15` | `x[0]` to `x[7]`; the later ones stay in the machine |
//! | `rax`, `rcx`, `rdx`, `xmm0`, `xmm1` | nothing between two instructions |
//! | `xmm2` to `xmm9` | floats within an expression |

use dynasmrt::x64::{Rq, Rx};

use super::emitter::Emitter;
use crate::compile::Reg;
use crate::term::{CELL_BYTES, Cell, Tag};

pub(super) use Rq::{RAX, RCX, RDX};

pub(super) const X: [Rq; 8] = [Rq::RSI, Rq::RDI, Rq::R8, Rq::R9, Rq::R10, Rq::R11, Rq::R14, Rq::R15];
pub(super) const TOP: Rq = Rq::RBP;
pub(super) const FRAME: Rq = Rq::R13;
pub(super) const FLOATS: [Rx; 8] =
    [Rx::XMM2, Rx::XMM3, Rx::XMM4, Rx::XMM5, Rx::XMM6, Rx::XMM7, Rx::XMM8, Rx::XMM9];

/// Assembles into `$target.ops`, with the names of the table.
macro_rules! emit {
    ($target:expr; $($code:tt)*) => {{
        #[allow(unused_imports)]
        use dynasmrt::{DynasmApi, DynasmLabelApi};
        dynasmrt::dynasm!($target.ops
            ; .arch x64
            ; .alias machine, rbx
            ; .alias top, rbp
            ; .alias fuel, r12
            ; .alias frame, r13
            ; $($code)*
        )
    }};
}

pub(super) use emit;

pub(super) const CELL: i8 = CELL_BYTES as i8;
pub(super) const TAG_BITS: i8 = Tag::BITS as i8;
pub(super) const TAG_MASK: i8 = (1 << TAG_BITS) - 1;
pub(super) const STRUCT: i8 = Tag::Struct as i8;
pub(super) const LIST: i8 = Tag::List as i8;
pub(super) const BOXED: i8 = Tag::Boxed as i8;
pub(super) const INT: i8 = Tag::Int as i8;
/// It is one bit, which the constants have too. A tag with no other is that of a variable.
pub(super) const ATTRIBUTED: i8 = Tag::Attributed as i8;
pub(super) const NONVAR_BITS: i8 = TAG_MASK & !ATTRIBUTED;

/// The size of so many cells.
pub(super) fn cells(count: usize) -> i32 {
    (count * CELL_BYTES) as i32
}

/// The bits of a constant, if they are few enough to stand in code.
pub(super) fn immediate(bits: u64) -> Option<i32> {
    Some(bits as i64).filter(|bits| bits.unsigned_abs() < 1 << 16).map(|bits| bits as i32)
}

impl Emitter<'_> {
    fn home(&self, reg: Reg) -> i32 {
        self.at.registers + cells(reg.into())
    }

    /// The processor register that holds `x[reg]`: its own, or else `spare`.
    pub(super) fn x(&mut self, reg: Reg, spare: Rq) -> Rq {
        X.get(usize::from(reg)).copied().unwrap_or_else(|| {
            let home = self.home(reg);
            emit!(self; mov Rq(spare), [machine + home]);
            spare
        })
    }

    /// to := x[reg]
    pub(super) fn copy_x(&mut self, to: Rq, reg: Reg) {
        let from = self.x(reg, to);
        self.copy(to, from);
    }

    /// x[reg] := from
    pub(super) fn set_x(&mut self, reg: Reg, from: Rq) {
        self.place.switched.take_if(|(known, _)| *known == reg);
        let home = self.home(reg);
        match X.get(usize::from(reg)) {
            Some(&own) => self.copy(own, from),
            None => emit!(self; mov [machine + home], Rq(from)),
        }
    }

    /// x[reg] := what `make` leaves in the register that it is given, which may be `rcx`
    pub(super) fn make_x(&mut self, reg: Reg, make: impl FnOnce(&mut Self, Rq)) {
        let to = X.get(usize::from(reg)).copied().unwrap_or(RCX);
        make(self, to);
        self.set_x(reg, to);
    }

    pub(super) fn copy(&mut self, to: Rq, from: Rq) {
        if to != from {
            emit!(self; mov Rq(to), Rq(from));
        }
    }

    /// to := [base + offset]
    pub(super) fn load(&mut self, to: Rq, base: Rq, offset: i32) {
        match i8::try_from(offset) {
            Ok(near) => emit!(self; mov Rq(to), [BYTE Rq(base) + near]),
            Err(_) => emit!(self; mov Rq(to), [Rq(base) + offset]),
        }
    }

    /// [base + offset] := from
    pub(super) fn store(&mut self, base: Rq, offset: i32, from: Rq) {
        match i8::try_from(offset) {
            Ok(near) => emit!(self; mov [BYTE Rq(base) + near], Rq(from)),
            Err(_) => emit!(self; mov [Rq(base) + offset], Rq(from)),
        }
    }

    /// to := base + offset
    pub(super) fn add(&mut self, to: Rq, base: Rq, offset: i32) {
        match i8::try_from(offset) {
            Ok(near) => emit!(self; lea Rq(to), [BYTE Rq(base) + near]),
            Err(_) => emit!(self; lea Rq(to), [Rq(base) + offset]),
        }
    }

    /// [base + offset] := x[reg], by way of `rcx`
    pub(super) fn store_x(&mut self, base: Rq, offset: i32, reg: Reg) {
        let from = self.x(reg, RCX);
        self.store(base, offset, from);
    }

    /// to := bits that no program chooses, such as an address
    pub(super) fn put_own(&mut self, to: Rq, bits: u64) {
        match u32::try_from(bits) {
            Ok(short) => emit!(self; mov Rd(to), short.cast_signed()),
            Err(_) => emit!(self; mov Rq(to), QWORD bits.cast_signed()),
        }
    }

    pub(super) fn put_address<T>(&mut self, to: Rq, address: *const T) {
        self.put_own(to, address.expose_provenance() as u64);
    }

    /// to := bits that a program chooses
    pub(super) fn put_number(&mut self, to: Rq, bits: u64) {
        if let Some(short) = immediate(bits) {
            return emit!(self; mov Rq(to), short);
        }
        let offset = self.add_constants(&[bits]);
        emit!(self; mov Rq(to), [->constants]);
        self.load(to, to, offset);
    }

    /// to := an atom, a small integer or a functor's header
    pub(super) fn put_cell(&mut self, to: Rq, cell: Cell) {
        if cell.is(Tag::Int) { self.put_number(to, cell.bits()) } else { self.put_own(to, cell.bits()) }
    }

    /// Compares a register with such a constant, by way of `rcx`.
    pub(super) fn compare_with(&mut self, term: Rq, cell: Cell) {
        match immediate(cell.bits()) {
            Some(short) => emit!(self; cmp Rq(term), short),
            None => {
                self.put_cell(RCX, cell);
                emit!(self; cmp Rq(term), rcx);
            }
        }
    }

    /// Sets the zero flag if `term` has the tag, by way of `rcx`.
    pub(super) fn test_tag(&mut self, term: Rq, tag: i8) {
        emit!(self; lea ecx, [BYTE Rq(term) - tag]; test cl, TAG_MASK);
    }
}
