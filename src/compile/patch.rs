//! Leading the machine from compiled code into its native form.

use super::{Code, Instr, LiveSlots, Procedure};

impl Instr {
    /// The first byte of an `Enter`, and the distance from there of its native address.
    #[allow(unsafe_code)]
    pub fn enter_layout() -> (i8, i8) {
        let sample = Instr::Enter { live: LiveSlots::mask(0), native: 0 };
        let Instr::Enter { native, .. } = &sample else { unreachable!() };
        let start = std::ptr::from_ref(&sample);
        // SAFETY: an enum that is `repr(u8)` starts with its tag.
        (unsafe { *start.cast::<i8>() }, (std::ptr::from_ref(native).addr() - start.addr()) as i8)
    }
}

impl Procedure {
    /// The word that holds its entry.
    pub fn entry_place(&self) -> *const *const Instr {
        self.entry.as_ptr()
    }
}

impl Code {
    pub fn entry_position(&self) -> usize {
        self.entry
    }

    pub fn address(&self, position: usize) -> *const Instr {
        self.instrs.as_ptr().wrapping_add(position).cast()
    }

    /// Puts an `Enter` at each position. The machine may be in the middle of the code, and comes to one in time.
    ///
    /// # Safety
    /// Each address must be that of native code which does what the instructions from that position on do, and which
    /// lasts as long as this code.
    #[allow(unsafe_code)]
    pub unsafe fn patch(&self, entries: &[(usize, usize)]) {
        for instr in &self.instrs {
            // These would go round by the way that they know, and never through the entry.
            if let Instr::Repeat { callee, .. } | Instr::RepeatOnList { callee, .. } = instr.get() {
                instr.set(Instr::Execute { callee });
            }
        }
        for &(position, native) in entries {
            let live = match self.instrs[position].get() {
                Instr::Call { live, .. } | Instr::CallLocal { live, .. } => live,
                _ => LiveSlots::mask(0),
            };
            self.instrs[position].set(Instr::Enter { live, native });
        }
    }

    /// Undoes [`Code::patch`].
    ///
    /// # Safety
    /// `twin` must be a clone of this code from before that.
    #[allow(unsafe_code)]
    pub unsafe fn restore(&self, twin: &Code) {
        self.instrs.iter().zip(&twin.instrs).for_each(|(own, unchanged)| own.set(unchanged.get()));
    }
}
