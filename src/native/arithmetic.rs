//! The templates of arithmetic on small integers.
//!
//! The operands go to `rax` and `rdx`, and the result comes from `rax`. Floats are tried next. All else
//! bails, since the rest of a clause that has met a big integer is likely to meet more.

use std::cmp::Ordering;

use dynasmrt::x64::Rq;

use super::emitter::{Emitter, Label};
use super::registers::{INT, RAX, RCX, RDX, TAG_BITS, TAG_MASK, emit, immediate};
use crate::arith::Function;
use crate::compile::{Comparison, Instr, Offset, Reg};
use crate::term::Cell;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operand {
    X(Reg),
    Small(Cell),
    Absent,
}

#[derive(Clone, Copy)]
pub(super) struct Operands(pub Reg, pub Operand);

/// A function, where its result goes, and what it is applied to.
pub(super) fn operation(instr: Instr) -> Option<(Function, Reg, Operands)> {
    use Operand::{Absent, Small, X};
    let small = |value: i64| Small(Cell::small(value));
    let (function, to, left, right) = match instr {
        Instr::Add { to, left, right } => (Function::Add, to, left, X(right)),
        Instr::Subtract { to, left, right } => (Function::Subtract, to, left, X(right)),
        Instr::Multiply { to, left, right } => (Function::Multiply, to, left, X(right)),
        Instr::AddConst { to, left, amount } => (Function::Add, to, left, small(amount.into())),
        Instr::MultiplyConst { to, left, factor } => (Function::Multiply, to, left, small(factor.into())),
        Instr::ModConst { to, left, divisor } => (Function::Mod, to, left, small(divisor.get().into())),
        Instr::DivideConst { to, left, divisor } => {
            (Function::IntDivide, to, left, small(divisor.get().into()))
        }
        Instr::Binary { function, to, left, right } => (function, to, left, X(right)),
        Instr::BinaryConst { function, to, left, right } => (function, to, left, Small(right)),
        Instr::Unary { function, to, from } => (function, to, from, Absent),
        Instr::Evaluate { to, from } => (Function::Identity, to, from, Absent),
        _ => return None,
    };
    Some((function, to, Operands(left, right)))
}

/// What a comparison accepts, where it goes otherwise, and what it compares.
pub(super) fn comparison(instr: Instr) -> Option<(Comparison, Offset, Operands)> {
    use Operand::{Small, X};
    let (accept, otherwise, left, right) = match instr {
        Instr::Less { left, right, otherwise } => (Comparison::LESS, otherwise, left, X(right)),
        Instr::LessOrEqual { left, right, otherwise } => {
            (Comparison::LESS_OR_EQUAL, otherwise, left, X(right))
        }
        Instr::Equal { left, right, otherwise } => (Comparison::EQUAL, otherwise, left, X(right)),
        Instr::NotEqual { left, right, otherwise } => (Comparison::NOT_EQUAL, otherwise, left, X(right)),
        Instr::GreaterConst { left, otherwise, right } => {
            (Comparison::GREATER, otherwise, left, Small(right))
        }
        Instr::CompareConst { accept, left, otherwise, right } => (accept, otherwise, left, Small(right)),
        _ => return None,
    };
    Some((accept, otherwise, Operands(left, right)))
}

impl Operands {
    /// Those that are in registers, each with the processor register that it is worked on in.
    pub fn in_registers(self) -> impl Iterator<Item = (Reg, Rq)> {
        let right = if let Operand::X(reg) = self.1 { Some((reg, RDX)) } else { None };
        [(self.0, RAX)].into_iter().chain(right)
    }
}

/// It makes `rax` the result, or else goes to the label.
type Template<'a> = fn(&mut Emitter<'a>, Label);

impl<'a> Emitter<'a> {
    /// x[to] := function(operands)
    pub(super) fn calculate(&mut self, (function, to, operands): (Function, Reg, Operands)) {
        let (failure, bail, done) = (self.failure(), self.bail(), self.new_label());
        let on_floats = Self::on_floats(function);
        let home = self.home_for_float(to, Some(operands)).filter(|_| on_floats.is_some());
        let with_floats = move |this: &mut Self| match on_floats {
            Some(template) => this.calculate_with_floats(template, (to, home), operands, bail),
            None => emit!(this; jmp =>bail),
        };
        if let Some(template) = Self::on_integers(function) {
            self.require_integers(operands, done, with_floats);
            self.apply_to_integers(function, template, operands.1, bail);
            self.set_x(to, RAX);
        } else if on_floats.is_some() {
            // What the quotient of two integers is depends on flags.
            let by_machine = move |this: &mut Self| {
                this.step(failure);
                emit!(this; jmp =>done);
            };
            let integers = (function == Function::Divide).then(|| self.aside(by_machine));
            self.load_operands(operands);
            self.follow_operands(operands, integers);
            with_floats(self);
        } else {
            self.step(failure);
        }
        emit!(self; =>done);
        self.note_floats(Some(operands), Some((to, home)));
    }

    /// The operands are in an accepted order.
    pub(super) fn compare(&mut self, (accept, otherwise, operands): (Comparison, Offset, Operands)) {
        let (failure, bail, done) = (self.otherwise(otherwise), self.bail(), self.new_label());
        self.require_integers(operands, done, move |this| {
            this.compare_floats(operands, bail);
            this.require_order(accept, failure);
        });
        match operands.1 {
            Operand::Small(right) => self.compare_with(RAX, right),
            _ => emit!(self; cmp rax, rdx),
        }
        self.require_order(accept, failure);
        emit!(self; =>done);
        self.note_floats(Some(operands), None);
    }

    /// Goes to `failure` unless the flags of a signed comparison show an accepted order.
    pub(super) fn require_order(&mut self, accept: Comparison, failure: Label) {
        match [Ordering::Less, Ordering::Equal, Ordering::Greater].map(|order| accept.accepts(Some(order))) {
            [true, false, false] => emit!(self; jge =>failure),
            [true, true, false] => emit!(self; jg =>failure),
            [false, true, false] => emit!(self; jne =>failure),
            [false, true, true] => emit!(self; jl =>failure),
            [false, false, true] => emit!(self; jle =>failure),
            _ => emit!(self; je =>failure),
        }
    }

    fn load_operands(&mut self, operands: Operands) {
        operands.in_registers().for_each(|(reg, term)| self.copy_x(term, reg));
    }

    /// Goes on with the operands as small integers. For any others it runs `with_floats`, and goes to `done`.
    fn require_integers(
        &mut self,
        operands: Operands,
        done: Label,
        with_floats: impl FnOnce(&mut Self) + 'a,
    ) {
        let integers = self.new_label();
        let others = self.aside(move |this| {
            this.follow_operands(operands, Some(integers));
            with_floats(this);
            emit!(this; jmp =>done);
        });
        self.load_operands(operands);
        for (_, term) in operands.in_registers() {
            self.test_tag(term, INT);
            emit!(self; jnz =>others);
        }
        emit!(self; =>integers);
    }

    /// Follows the bindings of plain variables, and goes to `integers` if all the operands are small integers.
    fn follow_operands(&mut self, operands: Operands, integers: Option<Label>) {
        let unbound = self.bail();
        for (reg, term) in operands.in_registers() {
            emit!(self
                ; test Rb(term), TAG_MASK
                ; jnz BYTE >value
                ; again:
                ; cmp Rq(term), [Rq(term)]
                ; je =>unbound
                ; mov Rq(term), [Rq(term)]
                ; test Rb(term), TAG_MASK
                ; jz BYTE <again
            );
            // The next use need not look again, unless a failure may undo the binding and leave the register.
            if self.place.trying.is_none_or(|trying| !trying.has_changes) {
                self.set_x(reg, term);
            }
            emit!(self; value:);
        }
        let Some(integers) = integers else { return };
        self.test_tag(RAX, INT);
        if let Operand::X(_) = operands.1 {
            emit!(self; jnz BYTE >other);
            self.test_tag(RDX, INT);
        }
        emit!(self; jz =>integers; other:);
    }

    fn apply_to_integers(&mut self, function: Function, template: Template<'a>, right: Operand, bail: Label) {
        let Operand::Small(right) = right else { return template(self, bail) };
        match (function, immediate(right.bits()), u32::try_from(right.int_value())) {
            (Function::Add, Some(tagged), _) => emit!(self; add rax, tagged - i32::from(INT); jo =>bail),
            (Function::IntDivide | Function::Mod, _, Ok(divisor @ 2..)) => {
                self.divide_by_constant(function, divisor, bail)
            }
            _ => {
                self.put_cell(RDX, right);
                template(self, bail);
            }
        }
    }

    /// Multiplies by the reciprocal, rounded up. Its error is too small to show in a natural number of 60 bits.
    fn divide_by_constant(&mut self, function: Function, divisor: u32, bail: Label) {
        let shift = (divisor - 1).ilog2();
        self.put_number(RDX, ((1_u128 << (64 + shift)) / u128::from(divisor) + 1) as u64);
        emit!(self; sar rax, TAG_BITS; js =>bail; mov rcx, rax; mul rdx; shr rdx, shift as i8);
        if function == Function::Mod {
            self.put_number(RAX, divisor.into());
            emit!(self; imul rdx, rax; sub rcx, rdx);
        }
        self.tag(if function == Function::Mod { RCX } else { RDX });
    }

    /// rax := the small integer of this value
    fn tag(&mut self, value: Rq) {
        emit!(self; lea rax, [Rq(value) * 8 + INT.into()]);
    }

    /// rax and rdx := the quotient and the remainder, and rcx := the divisor, which must be positive
    fn divide(&mut self, bail: Label) {
        emit!(self; mov rcx, rdx; sar rcx, TAG_BITS; test rcx, rcx; jle =>bail; sar rax, TAG_BITS; cqo; idiv rcx);
    }

    /// rcx := the distance of a shift, which must be within a word
    fn shift_distance(&mut self, bail: Label) {
        emit!(self; mov rcx, rdx; sar rcx, TAG_BITS; cmp rcx, 63; ja =>bail);
    }

    /// rdx := the negation of rax
    fn negate(&mut self, bail: Label) {
        emit!(self; mov edx, 2 * i32::from(INT); sub rdx, rax; jo =>bail);
    }

    fn on_integers(function: Function) -> Option<Template<'a>> {
        Some(match function {
            Function::Identity => |_, _| {},
            Function::Add => |this, bail| emit!(this; sub rdx, BYTE INT; add rax, rdx; jo =>bail),
            Function::Subtract => |this, bail| emit!(this; sub rax, rdx; jo =>bail; or rax, BYTE INT),
            Function::Multiply => {
                |this, bail| emit!(this; sub rax, BYTE INT; sar rdx, TAG_BITS; imul rax, rdx; jo =>bail; or rax, BYTE INT)
            }
            Function::IntDivide => |this, bail| {
                this.divide(bail);
                this.tag(RAX);
            },
            Function::Rem => |this, bail| {
                this.divide(bail);
                this.tag(RDX);
            },
            Function::Mod => |this, bail| {
                this.divide(bail);
                emit!(this; add rcx, rdx; test rdx, rdx; cmovs rdx, rcx);
                this.tag(RDX);
            },
            Function::BitAnd => |this, _| emit!(this; and rax, rdx),
            Function::BitOr => |this, _| emit!(this; or rax, rdx),
            Function::BitXor => |this, _| emit!(this; xor rax, rdx; or rax, BYTE INT),
            Function::BitNot => |this, _| emit!(this; xor rax, BYTE !TAG_MASK),
            Function::ShiftRight => |this, bail| {
                this.shift_distance(bail);
                emit!(this; sar rax, cl; sar rax, TAG_BITS);
                this.tag(RAX);
            },
            Function::ShiftLeft => |this, bail| {
                this.shift_distance(bail);
                emit!(this; sub rax, BYTE INT; mov rdx, rax; shl rdx, cl; sar rdx, cl; cmp rdx, rax; jne =>bail);
                emit!(this; shl rax, cl; or rax, BYTE INT);
            },
            Function::Min => |this, _| emit!(this; cmp rax, rdx; cmovg rax, rdx),
            Function::Max => |this, _| emit!(this; cmp rax, rdx; cmovl rax, rdx),
            Function::Negate => |this, bail| {
                this.negate(bail);
                this.copy(RAX, RDX);
            },
            Function::Abs => |this, bail| {
                this.negate(bail);
                emit!(this; test rax, rax; cmovs rax, rdx);
            },
            _ => return None,
        })
    }
}
