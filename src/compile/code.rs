//! Compiled code, and the procedures through which it calls other code.

use std::cell::Cell as Shared;
use std::ptr::NonNull;
use std::rc::Rc;

use super::{Clause, Instr, Reg};
use crate::term::{Functor, Record, Stored};

/// Where the machine may start to run: a stub, or code that the store keeps.
#[derive(Clone, Copy)]
pub struct EntryPoint(NonNull<Instr>);

impl EntryPoint {
    #[inline(always)]
    pub fn address(self) -> *const Instr {
        self.0.as_ptr()
    }
}

/// The fixed address at which callers find a predicate's current entry.
pub struct Procedure {
    pub(super) entry: Shared<*const Instr>,
    pub functor: Functor,
    /// The whole entry, for a predicate with no code of its own.
    stub: Shared<Instr>,
}

impl Procedure {
    pub fn new(functor: Functor, stub: Instr) -> Rc<Procedure> {
        let entry = Shared::new(std::ptr::null());
        let procedure = Rc::new(Procedure { entry, functor, stub: Shared::new(stub) });
        procedure.set_stub(stub);
        procedure
    }

    #[inline(always)]
    pub fn entry(&self) -> *const Instr {
        self.entry.get()
    }

    /// Where the procedure would be, if `address` were that of its stub.
    pub fn around_stub(address: usize) -> usize {
        address.wrapping_sub(std::mem::offset_of!(Procedure, stub))
    }

    pub fn set_code(&self, entry: EntryPoint) {
        self.entry.set(entry.address());
    }

    pub fn set_stub(&self, stub: Instr) {
        use Instr::{Foreign, Meta, Native, Qualify, Resolve, Rows, Wrap};
        let stands_alone = matches!(stub, Resolve { .. } | Native { .. } | Foreign { .. } | Rows { .. })
            || matches!(stub, Meta { .. } | Qualify { .. } | Wrap { .. });
        assert!(stands_alone, "the machine would run on past the stub");
        self.stub.set(stub);
        self.entry.set(self.stub.as_ptr());
    }
}

/// What is known about an instruction that may raise an error or run woken goals.
#[derive(Clone, Debug)]
pub struct Site {
    pub(super) position: usize,
    /// An index into [`Code::clauses`].
    pub clause: usize,
    /// The address, in the clause's term, of the cell that holds the goal.
    pub goal: usize,
    /// For arithmetic: each operand, as a term of the clause.
    pub operands: [Stored; 2],
    /// The registers that hold values just before the instruction.
    pub live: Box<[Reg]>,
    /// If the neck is yet to come, the number of arguments that its choice point saves.
    pub before_neck: Option<u16>,
}

/// The instructions of a predicate or of one clause, and all that they point to but procedures.
#[derive(Clone)]
pub struct Code {
    pub(super) instrs: Box<[Shared<Instr>]>,
    pub(super) entry: usize,
    pub(super) sites: Vec<Site>,
    pub(super) records: Vec<Record>,
    /// They hold every atom that the instructions do, the pinned ones aside.
    pub clauses: Vec<Clause>,
    pub predicate: u32,
}

impl Code {
    /// # Safety
    /// The code must be kept until nothing holds this entry, and no stack points into it.
    #[allow(unsafe_code)]
    pub unsafe fn entry(&self) -> EntryPoint {
        // Jumps lead all over the instructions, so the pointer is made from the whole of them.
        let first = NonNull::from_ref(&*self.instrs).cast::<Instr>();
        // SAFETY: the linker gives the position of an instruction.
        EntryPoint(unsafe { first.add(self.entry) })
    }

    pub fn instr(&self, position: usize) -> Option<Instr> {
        self.instrs.get(position).map(Shared::get)
    }

    pub fn callees(&self) -> impl Iterator<Item = *const Procedure> {
        self.instrs.iter().filter_map(|instr| match instr.get() {
            Instr::Call { callee, .. } | Instr::Execute { callee } | Instr::PopExecute { callee } => {
                Some(callee)
            }
            Instr::Repeat { callee, .. } | Instr::RepeatOnList { callee, .. } => Some(callee),
            _ => None,
        })
    }

    pub fn addresses(&self) -> std::ops::Range<usize> {
        let range = self.instrs.as_ptr_range();
        range.start as usize..range.end as usize
    }

    pub fn site(&self, address: usize) -> Option<&Site> {
        self.site_at(address.checked_sub(self.addresses().start)? / size_of::<Instr>())
    }

    pub fn site_at(&self, position: usize) -> Option<&Site> {
        let found = self.sites.binary_search_by_key(&position, |site| site.position).ok()?;
        self.sites.get(found)
    }

    pub fn bytes(&self) -> usize {
        let records: usize = self.records.iter().map(Record::bytes).sum();
        size_of::<Code>() + size_of_val(&*self.instrs) + size_of_val(&*self.sites) + records
    }
}
