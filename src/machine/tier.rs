//! Native code in the machine: which code gets it, entering it, and freeing it.
//!
//! Code is hot once samples have fallen in it. They are taken at each look at the limits, and now and then where
//! control passes in a way that those seldom see: out of native code, and through `call/N` or a walk.

use std::any::Any;

use rustc_hash::FxHashMap;

use super::code::read;
use super::native_calls::{HANDLE_OFFSET, LAYOUT};
use super::{Machine, NativeCode};
use crate::compile::{Code, EntryPoint, Instr};
use crate::native::{Compiler, Exit, Gate, Native};

/// Code is compiled at its second sample, or later by one for each so many bytes: about when interpreting it has cost
/// what compiling will.
const BYTES_PER_SAMPLE: usize = 512;
/// It is prime, so that the samples fall on every part of a loop.
const TRANSFERS_PER_SAMPLE: u8 = 251;
/// After so many samples of leaving for one twin at nearly every call, the interpreter is quicker alone.
const LOSING_STREAK: u64 = 16;
/// Compiling cannot be stopped, so larger code is interpreted.
const MOST_BYTES: usize = (1 << 15) * size_of::<Instr>();
/// No program runs out of memory for the sake of speed: hot code is compiled only within this share of the limit.
const SHARE_OF_LIMIT: usize = 16;

/// What is known of some code that samples have fallen in.
enum Sampled {
    Warm {
        samples: usize,
    },
    /// With its twin, which lasts at least as long.
    Compiled(Native, EntryPoint),
    /// The twin of the code that starts there.
    Twin(usize),
    /// It is too large, or the system has refused the memory.
    Interpreted,
}

/// The latest samples of where native code has left for, which were all in one twin.
#[derive(Default)]
struct Streak {
    original: usize,
    length: u64,
    first_inference: u64,
}

#[derive(Default)]
pub(super) struct Tier {
    /// It is made at its first use. The inner `None` is the system's refusal.
    compiler: Option<Option<Compiler>>,
    gate: Option<Gate>,
    /// By the address at which the code starts.
    sampled: FxHashMap<usize, Sampled>,
    transfers_left: u8,
    streak: Streak,
    bytes: usize,
    /// A panic cannot unwind through native code, so it is carried round it.
    pub panic: Option<Box<dyn Any + Send>>,
}

impl Tier {
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Machine {
    pub(super) fn add_code(&mut self, code: Code) -> EntryPoint {
        let entry = self.database.code.add(code);
        if self.flags.native_code == NativeCode::Always {
            self.sample(entry.address());
        }
        entry
    }

    /// Notes that the machine is going to `destination`, and returns that.
    #[inline(always)]
    pub(super) fn sampled(&mut self, destination: *const Instr) -> *const Instr {
        let (left, is_due) = self.tier.transfers_left.overflowing_sub(1);
        self.tier.transfers_left = left;
        if is_due {
            self.tier.transfers_left = TRANSFERS_PER_SAMPLE - 1;
            self.sample(destination);
        }
        destination
    }

    /// Notes that the machine has been spending time at the instruction at `address`.
    #[cold]
    #[inline(never)]
    pub(super) fn sample(&mut self, address: *const Instr) {
        if self.flags.native_code == NativeCode::Never || matches!(read(address), Instr::Enter { .. }) {
            return;
        }
        let Some(code) = self.database.code.containing(address.addr()) else { return };
        let (start, needed) = (code.addresses().start, 2 + code.addresses().len() / BYTES_PER_SAMPLE);
        let samples = match self.tier.sampled.entry(start).or_insert(Sampled::Warm { samples: 0 }) {
            Sampled::Warm { samples } => samples,
            &mut Sampled::Twin(original) => return self.note_bail(original, start),
            _ => return,
        };
        *samples += 1;
        let is_hot = *samples >= needed && self.tier.bytes < self.budget().memory / SHARE_OF_LIMIT;
        if is_hot || self.flags.native_code == NativeCode::Always {
            let outcome = self.compile_natively(start).unwrap_or(Sampled::Interpreted);
            self.tier.sampled.insert(start, outcome);
        }
    }

    /// Gives up the native form of code that only ever bails, as a loop over big integers does.
    fn note_bail(&mut self, original: usize, twin: usize) {
        let (now, streak) = (self.inferences(), &mut self.tier.streak);
        let most_calls = streak.length * u64::from(TRANSFERS_PER_SAMPLE) * 3 / 2;
        if streak.original != original || now - streak.first_inference > most_calls {
            *streak = Streak { original, length: 0, first_inference: now };
        }
        streak.length += 1;
        if streak.length == LOSING_STREAK
            && self.flags.native_code == NativeCode::Hot
            && let Some(Sampled::Compiled(_, own_twin)) = self.tier.sampled.get(&original)
            && let Some(twin) = self.database.code.containing(twin)
            && twin.addresses().contains(&own_twin.address().addr())
            && let Some(code) = self.database.code.containing(original)
        {
            #[allow(unsafe_code)]
            // SAFETY: it has just been found to be this code's twin.
            unsafe {
                code.restore(twin)
            };
        }
    }

    fn compile_natively(&mut self, start: usize) -> Option<Sampled> {
        let is_iso = self.is_iso();
        let compiler = self.tier.compiler.get_or_insert_with(|| Compiler::new(&LAYOUT, is_iso)).as_ref()?;
        let code =
            self.database.code.containing(start).filter(|code| code.addresses().len() <= MOST_BYTES)?;
        let twin = code.clone();
        let (native, entries) = compiler.compile(code, &twin)?;
        #[allow(unsafe_code)]
        // SAFETY: the entries are those of this code's native form, which is kept until a sweep has freed the code.
        unsafe {
            code.patch(&entries)
        };
        self.tier.gate = Some(compiler.gate());
        self.tier.bytes += native.bytes();
        self.tier.sampled.insert(twin.addresses().start, Sampled::Twin(start));
        self.heap.note_work(native.bytes());
        Some(Sampled::Compiled(native, self.database.code.add(twin)))
    }

    /// Frees the native form of the code that has just been freed, before any other can take its address.
    pub(super) fn sweep_native_code(&mut self) {
        let store = &mut self.database.code;
        self.tier.sampled.retain(|&start, sampled| {
            let is_kept = store.containing(start).is_some();
            if let (false, Sampled::Compiled(native, twin)) = (is_kept, sampled) {
                self.tier.bytes -= native.bytes();
                store.retire(*twin);
            }
            is_kept
        });
    }

    /// Runs the `Enter` at `here`, and returns where the interpreter goes on.
    #[inline(always)]
    pub(super) fn run_native(&mut self, here: *const Instr, native: usize) -> *const Instr {
        let Some(gate) = self.tier.gate.filter(|_| !self.heap.attention) else { return self.in_twin(here) };
        #[allow(unsafe_code)]
        // SAFETY: the address is of native code that this machine has compiled for its own layout. Nothing frees that
        // while it runs, since it leaves before the machine attends.
        let Exit { next, unchecked_arity } =
            unsafe { gate(std::ptr::from_mut(self).cast::<u8>().add(HANDLE_OFFSET), native) };
        match usize::try_from(unchecked_arity) {
            Ok(arity) if self.needs_attention() => self.attend(arity, next),
            Err(_) if let Some(panic) = self.tier.panic.take() => std::panic::resume_unwind(panic),
            _ => self.sampled(next),
        }
    }

    /// The instruction that the `Enter` at `here` has replaced.
    #[cold]
    #[inline(never)]
    fn in_twin(&self, here: *const Instr) -> *const Instr {
        let store = &self.database.code;
        let found = store.containing(here.addr()).and_then(|code| {
            let Sampled::Compiled(_, twin) = self.tier.sampled.get(&code.addresses().start)? else {
                return None;
            };
            let start = store.containing(twin.address().addr())?.address(0);
            Some(start.wrapping_byte_add(here.addr() - code.addresses().start))
        });
        found.expect("code with an `Enter` has a twin")
    }
}
