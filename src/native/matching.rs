//! The templates that match terms and build them.

use dynasmrt::x64::Rq;

use super::emitter::{Emitter, Label};
use super::registers::{ATTRIBUTED, LIST, NONVAR_BITS, RAX, RCX, RDX, STRUCT, TOP, cells, emit};
use super::routines::push_trail;
use crate::compile::{Reg, VOID};
use crate::term::{Cell, Functor};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arg {
    New(Reg),
    Old(Reg),
    Const(Cell),
}

/// The tag of a term with this functor, and how many cells come before its arguments.
fn tag_and_header(functor: Functor) -> (i8, usize) {
    if functor == Functor::CONS { (LIST, 0) } else { (STRUCT, 1) }
}

impl Emitter<'_> {
    /// Goes to `nonvar` if `term` is no variable, and back to `again` with the value of one that is bound. What is
    /// left is a plain unbound variable, for which it goes on, or an attributed one.
    pub(super) fn follow(&mut self, term: Rq, again: Label, nonvar: Label, attributed: Label) {
        let with_attributes = self.aside(move |this| {
            emit!(this
                ; cmp Rq(term), [BYTE Rq(term) - ATTRIBUTED]
                ; mov Rq(term), [BYTE Rq(term) - ATTRIBUTED]
                ; jne =>again
                ; jmp =>attributed
            )
        });
        emit!(self
            ; test Rb(term), NONVAR_BITS
            ; jnz =>nonvar
            ; test Rb(term), ATTRIBUTED
            ; jnz =>with_attributes
            ; cmp Rq(term), [Rq(term)]
            ; mov Rq(term), [Rq(term)]
            ; jne =>again
        );
    }

    /// term := x[reg], dereferenced
    pub(super) fn deref(&mut self, term: Rq, reg: Reg) {
        self.copy_x(term, reg);
        let (again, done) = (self.label_here(), self.new_label());
        let variable = self.aside(move |this| {
            emit!(this
                ; mov rcx, Rq(term)
                ; and rcx, BYTE !ATTRIBUTED
                ; cmp Rq(term), [rcx]
                ; mov Rq(term), [rcx]
                ; jne =>again
                ; jmp =>done
            )
        });
        emit!(self; test Rb(term), NONVAR_BITS; jz =>variable; =>done);
    }

    /// Binds the plain unbound `var` to `rcx`.
    pub(super) fn bind(&mut self, var: Rq) {
        let (at, done) = (self.at, self.new_label());
        let full = self.aside(move |this| emit!(this; call QWORD [->grow_trail]; jmp =>done));
        emit!(self; mov [Rq(var)], rcx; cmp Rq(var), [BYTE machine + at.boundary]; jae BYTE =>done);
        push_trail!(self, var, RCX);
        emit!(self; je =>full; =>done);
    }

    /// x[reg] = value
    pub(super) fn get_constant(&mut self, reg: Reg, value: Cell) {
        self.copy_x(RDX, reg);
        self.unify_constant(value);
    }

    /// rdx = value. It leaves `rax` alone.
    fn unify_constant(&mut self, value: Cell) {
        let (failure, bail, done) = (self.failure(), self.bail(), self.new_label());
        self.put_cell(RCX, value);
        let again = self.label_here();
        emit!(self; cmp rdx, rcx; je BYTE =>done);
        self.follow(RDX, again, failure, bail);
        self.bind(RDX);
        emit!(self; =>done);
        self.note_changes();
    }

    /// x[left] = x[right]
    pub(super) fn get_value(&mut self, left: Reg, right: Reg) {
        self.copy_x(RCX, left);
        self.copy_x(RDX, right);
        self.unify();
    }

    /// rcx = rdx. It leaves `rax` alone. A value that meets a variable or a constant is settled in line, where the
    /// processor can learn the ways of this one place.
    fn unify(&mut self) {
        self.note_changes();
        let (failure, bail, done, general) =
            (self.failure(), self.bail(), self.new_label(), self.new_label());
        let values = self.aside(move |this| {
            emit!(this
                ; test dl, ATTRIBUTED
                ; jnz =>failure
                ; =>general
                ; call QWORD [->unify]
                ; je =>done
                ; ja =>failure
                ; jmp =>bail
            )
        });
        let again = self.label_here();
        emit!(self; cmp rcx, rdx; je BYTE =>done; test cl, NONVAR_BITS; jz =>general);
        self.follow(RDX, again, values, bail);
        self.bind(RDX);
        emit!(self; =>done);
    }

    /// x[reg] = functor(args)
    pub(super) fn get_compound(&mut self, reg: Reg, functor: Functor, args: Vec<Arg>) {
        if self.place.switched == Some((reg, functor.header())) {
            self.copy_x(RAX, reg);
            return self.read_args(functor, &args);
        }
        let (failure, bail, done) = (self.failure(), self.bail(), self.new_label());
        let written: Vec<Arg> = args.clone();
        let tag = tag_and_header(functor).0;
        self.copy_x(RAX, reg);
        let again = self.label_here();
        // A term that holds known values is more often made than taken apart.
        if args.iter().any(|arg| matches!(arg, Arg::Old(_))) {
            let reading = self.aside(move |this| {
                this.test_tag(RAX, tag);
                emit!(this; jnz =>failure);
                this.read_compound(functor, &args, failure);
                emit!(this; jmp =>done);
            });
            self.follow(RAX, again, reading, bail);
            self.bind_to_compound(functor, &written);
        } else {
            let writing = self.aside(move |this| {
                this.follow(RAX, again, failure, bail);
                this.bind_to_compound(functor, &written);
                emit!(this; jmp =>done);
            });
            self.test_tag(RAX, tag);
            emit!(self; jnz =>writing);
            self.read_compound(functor, &args, failure);
        }
        emit!(self; =>done);
        self.note_changes();
    }

    /// Two list cells with new tails. The first may have changed registers, so the second cannot bail.
    pub(super) fn get_lists(&mut self, cells: [[Reg; 3]; 2], heads: [fn(Reg) -> Arg; 2]) {
        let get = |this: &mut Self, half: usize| {
            let [reg, head, tail] = cells[half];
            this.get_compound(reg, Functor::CONS, vec![heads[half](head), Arg::New(tail)]);
        };
        get(self, 0);
        self.note_changes();
        let (failure, done) = (self.failure(), self.new_label());
        self.place.bail = Some(self.aside(move |this| {
            this.step(failure);
            emit!(this; jmp =>done);
        }));
        get(self, 1);
        emit!(self; =>done);
    }

    /// rax = functor(args), where `rax` has the right tag
    fn read_compound(&mut self, functor: Functor, args: &[Arg], failure: Label) {
        if functor != Functor::CONS {
            self.put_cell(RCX, functor.header());
            emit!(self; cmp rcx, [BYTE rax - STRUCT]; jne =>failure);
        }
        self.read_args(functor, args);
    }

    /// Matches the arguments of `rax`. No register is written until all have unified, so that it can bail.
    fn read_args(&mut self, functor: Functor, args: &[Arg]) {
        let (tag, header) = tag_and_header(functor);
        let offset = |index: usize| cells(header + index) - i32::from(tag);
        for (index, &arg) in args.iter().enumerate() {
            match arg {
                Arg::New(_) => {}
                Arg::Const(value) => {
                    self.load(RDX, RAX, offset(index));
                    self.unify_constant(value);
                }
                Arg::Old(reg) => {
                    match args[..index].iter().rposition(|&earlier| earlier == Arg::New(reg)) {
                        Some(earlier) => self.load(RCX, RAX, offset(earlier)),
                        None => self.copy_x(RCX, reg),
                    }
                    self.load(RDX, RAX, offset(index));
                    self.unify();
                }
            }
        }
        for (index, &arg) in args.iter().enumerate() {
            if let Arg::New(reg @ ..VOID) = arg {
                self.make_x(reg, |this, to| this.load(to, RAX, offset(index)));
            }
        }
    }

    /// Binds the plain unbound `rax` to functor(args).
    fn bind_to_compound(&mut self, functor: Functor, args: &[Arg]) {
        self.build(RCX, functor, args);
        self.bind(RAX);
    }

    /// x[to] := functor(args)
    pub(super) fn put_compound(&mut self, to: Reg, functor: Functor, args: Vec<Arg>) {
        self.make_x(to, |this, to| this.build(to, functor, &args));
        self.note_changes();
    }

    /// x[to] := a new variable
    pub(super) fn put_variable(&mut self, to: Reg) {
        emit!(self; mov [top], top);
        self.set_x(to, TOP);
        self.add(TOP, TOP, cells(1));
        self.note_changes();
    }

    /// to := functor(args), by way of `rcx`
    fn build(&mut self, to: Rq, functor: Functor, args: &[Arg]) {
        let (tag, header) = tag_and_header(functor);
        let header = (header > 0).then_some(Arg::Const(functor.header()));
        let mut size = 0;
        for arg in header.into_iter().chain(args.iter().copied()) {
            match arg {
                Arg::Old(reg) => self.store_x(TOP, size, reg),
                Arg::New(reg) => self.make_x(reg, |this, var| {
                    this.add(var, TOP, size);
                    this.store(TOP, size, var);
                }),
                Arg::Const(value) => {
                    self.put_cell(RCX, value);
                    self.store(TOP, size, RCX);
                }
            }
            size += cells(1);
        }
        self.add(to, TOP, tag.into());
        self.add(TOP, TOP, size);
    }
}
