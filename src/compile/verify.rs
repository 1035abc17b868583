//! Checking that code keeps the promises on which the machine's unchecked accesses rest.
//!
//! Each way into the code starts a straight run of instructions, with arguments and no frame. A debug build
//! follows every run of all that it compiles.

use rustc_hash::FxHashSet;

use super::effects::{Effect, effects};
use super::{Code, INSTR_BYTES, Instr, LiveSlots, Offset, REGISTERS, Reg, UNCHECKED_HEAP_CELLS};

type Verdict = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    holds.then_some(()).ok_or(otherwise)
}

/// The position of the first faulty instruction found, and its fault.
pub(super) fn verify(code: &Code, arity: usize) -> Result<(), (usize, &'static str)> {
    let (mut waiting, mut followed) = (vec![(code.entry, arity)], FxHashSet::default());
    while let Some((position, arity)) = waiting.pop() {
        if followed.insert((position, arity)) {
            let mut run = Run::new(code, position, arity, &mut waiting);
            run.follow().map_err(|fault| (run.position, fault))?;
        }
    }
    Ok(())
}

/// Slots are filled in order.
struct Frame {
    size: usize,
    filled: usize,
    /// A bit for each of the first slots that some call has left out, so that a collection may have passed it by.
    stale: u32,
}

struct Run<'a> {
    code: &'a Code,
    position: usize,
    arity: usize,
    /// Other runs, by their position and their number of arguments.
    waiting: &'a mut Vec<(usize, usize)>,
    /// The registers that hold terms.
    defined: FxHashSet<Reg>,
    /// Whether the registers still hold the arguments, as an alternative needs them.
    has_arguments: bool,
    /// Between a `Try` and its neck.
    is_trying: bool,
    frame: Option<Frame>,
    unchecked_cells: usize,
}

impl<'a> Run<'a> {
    fn new(code: &'a Code, position: usize, arity: usize, waiting: &'a mut Vec<(usize, usize)>) -> Run<'a> {
        let defined = (0..arity as Reg).collect();
        let (has_arguments, is_trying) = (true, false);
        Run {
            code,
            position,
            arity,
            waiting,
            defined,
            has_arguments,
            is_trying,
            frame: None,
            unchecked_cells: 0,
        }
    }

    fn instr(&self) -> Result<Instr, &'static str> {
        self.code.instr(self.position).ok_or("the code runs past its end")
    }

    fn follow(&mut self) -> Verdict {
        loop {
            let (instr, here) = (self.instr()?, self.position);
            let effects = effects(instr);
            let calls =
                effects.iter().any(|effect| matches!(effect, Effect::Call(_) | Effect::CallLocal(..)));
            if !calls {
                self.pass_site()?;
            }
            effects.iter().try_for_each(|&effect| self.apply(effect))?;
            match instr {
                Instr::Fail => return Ok(()),
                Instr::Switch { bits, .. } => return self.cases(bits),
                Instr::Try { .. } => self.is_trying = true,
                Instr::NeckCut => self.is_trying = false,
                Instr::Neck { arity } => self.neck(arity)?,
                Instr::NeckProceed { arity } => return self.neck(arity).and_then(|()| self.leave()),
                Instr::Choice { arity, .. } => self.saves_arguments(arity)?,
                Instr::ExactlyOnce { .. } => {
                    require(self.frame.is_none() && !self.is_trying, "a check of determinism comes too late")?
                }
                Instr::Reserve => self.unchecked_cells = 0,
                Instr::PutRecord { count, cells, .. } => {
                    let own = std::ptr::slice_from_raw_parts(cells, count as usize);
                    let is_kept = self.code.records.iter().any(|record| std::ptr::eq(record.cells(), own));
                    require(is_kept, "the code does not own the record")?;
                }
                Instr::Repeat { entry, target, .. } | Instr::RepeatOnList { entry, target, .. } => {
                    let start = self.destination(here, entry.into())?;
                    let on_list = if let Instr::Switch { on_list, .. } = self.code.instrs[start].get() {
                        on_list
                    } else {
                        0
                    };
                    let is_right =
                        start == self.code.entry && i32::from(target) == i32::from(entry) + on_list;
                    return require(is_right, "a repeat does not lead to the entry")
                        .and_then(|()| self.leave());
                }
                Instr::Execute { .. } | Instr::PopExecute { .. } | Instr::ExecuteLocal { .. } => {
                    return self.leave();
                }
                Instr::Proceed | Instr::PopProceed => return self.leave(),
                Instr::ArgNew { .. } | Instr::ArgOld { .. } | Instr::ArgConst { .. } => {
                    return Err("an argument belongs to no structure");
                }
                Instr::Wake | Instr::Builtin { .. } => {}
                _ => require(!effects.is_empty(), "the instruction has no place in compiled code")?,
            }
            self.position += 1;
        }
    }

    /// Goals may be woken at a site, and only its live registers outlast them.
    fn pass_site(&mut self) -> Verdict {
        let Some(site) = self.code.site_at(self.position) else { return Ok(()) };
        require(site.live.iter().all(|reg| self.defined.contains(reg)), "a live register holds no term")?;
        self.defined.retain(|reg| site.live.binary_search(reg).is_ok());
        Ok(())
    }

    fn apply(&mut self, effect: Effect) -> Verdict {
        match effect {
            Effect::Read(reg) => {
                require(self.defined.contains(&reg), "a register that holds no term is read")
            }
            Effect::Write(reg) => {
                self.defined.insert(reg);
                self.has_arguments &= usize::from(reg) >= self.arity;
                require(usize::from(reg) < REGISTERS, "there is no such register")
            }
            Effect::Load(slot) => {
                let (frame, slot) = (self.frame()?, slot.number());
                let is_stale = slot < LiveSlots::MASK_WIDTH && frame.stale >> slot & 1 == 1;
                require(slot < frame.filled && !is_stale, "a slot that holds no term is read")
            }
            Effect::Save(slot) => {
                let frame = self.frame()?;
                frame.filled += 1;
                require(
                    slot.number() + 1 == frame.filled && frame.filled <= frame.size,
                    "the slot is not the next",
                )
            }
            Effect::Constant(value) => require(!value.has_address(), "a constant has an address"),
            Effect::Make(functor) => self.apply(Effect::Take(1 + functor.arity())),
            Effect::Take(cells) => {
                self.unchecked_cells += cells;
                require(self.unchecked_cells <= UNCHECKED_HEAP_CELLS, "too much heap is taken between checks")
            }
            Effect::Args(count) => (0..count).try_for_each(|_| {
                self.position += 1;
                let arg = self.instr()?;
                let is_arg =
                    matches!(arg, Instr::ArgNew { .. } | Instr::ArgOld { .. } | Instr::ArgConst { .. });
                require(is_arg, "an argument is missing").and_then(|()| self.apply(effects(arg)[0]))
            }),
            Effect::Alternative(offset) => {
                self.saves_arguments(self.arity as u16)?;
                self.destination(self.position, offset).map(|to| self.waiting.push((to, self.arity)))
            }
            Effect::PushFrame(size) => {
                let earlier = self.frame.replace(Frame { size: size as usize, filled: 0, stale: 0 });
                require(earlier.is_none() && !self.is_trying, "a frame is pushed too early, or twice")
            }
            Effect::PopFrame => self.frame.take().map(drop).ok_or("there is no frame"),
            #[allow(unsafe_code)]
            // SAFETY: the scope that gave the procedure keeps it for as long as there is code.
            Effect::Call(callee) => self.call(unsafe { &*callee }.functor.arity()),
            // This one goes on with the next instruction, and is only there for its check.
            Effect::CallLocal(INSTR_BYTES, 0) => self.call(0),
            Effect::CallLocal(offset, arity) => {
                self.waiting.push((self.destination(self.position, offset)?, arity.into()));
                self.call(arity.into())
            }
            Effect::Keep(live) => self.keep(live),
        }
    }

    fn frame(&mut self) -> Result<&mut Frame, &'static str> {
        self.frame.as_mut().ok_or("there is no frame")
    }

    fn destination(&self, from: usize, offset: Offset) -> Result<usize, &'static str> {
        let to = from.checked_add_signed((offset / INSTR_BYTES) as isize);
        let is_instr = |&to: &usize| offset % INSTR_BYTES == 0 && to < self.code.instrs.len();
        to.filter(is_instr).ok_or("a jump leads to no instruction")
    }

    fn saves_arguments(&self, count: u16) -> Verdict {
        let are_intact = self.has_arguments && (0..count).all(|reg| self.defined.contains(&reg));
        let is_all = usize::from(count) == self.arity && self.frame.is_none();
        require(are_intact && is_all, "an alternative would not find its arguments")
    }

    fn neck(&mut self, arity: u16) -> Verdict {
        require(std::mem::take(&mut self.is_trying), "a neck has no choice point to push")?;
        self.saves_arguments(arity)
    }

    fn call(&mut self, arity: usize) -> Verdict {
        (0..arity as Reg).try_for_each(|reg| self.apply(Effect::Read(reg)))?;
        self.defined.clear();
        (self.has_arguments, self.unchecked_cells) = (false, 0);
        require(!self.is_trying, "a call comes before the neck")
    }

    fn keep(&mut self, live: LiveSlots) -> Verdict {
        let frame = self.frame()?;
        if let Some(count) = live.leading() {
            return require(count == frame.filled && frame.stale == 0, "a live slot holds no term");
        }
        require(frame.filled <= LiveSlots::MASK_WIDTH, "the frame is too large for a mask")?;
        let (mut kept, valid) = (0, !(u32::MAX << frame.filled) & !frame.stale);
        live.for_each(|slot| kept |= 1 << slot);
        frame.stale |= valid & !kept;
        require(kept & !valid == 0, "a live slot holds no term")
    }

    fn leave(&self) -> Verdict {
        require(
            self.frame.is_none() && !self.is_trying,
            "the clause is left with its frame, or before its neck",
        )
    }

    /// A search of the cases ends at its key, or at a vacant case.
    fn cases(&mut self, bits: u8) -> Verdict {
        let (switch, mut has_vacancy) = (self.position, false);
        for _ in 0..1_usize << bits {
            self.position += 1;
            match self.instr()? {
                Instr::Case { target: 0, .. } => has_vacancy = true,
                Instr::Case { target, .. } => {
                    self.waiting.push((self.destination(switch, target)?, self.arity))
                }
                _ => return Err("a case is missing"),
            }
        }
        require(has_vacancy || bits == 0, "a search of the cases would never end")
    }
}
