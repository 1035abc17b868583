//! State that the layers above keep in a machine, found by its type.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Machine;

/// It holds no cell of the heap: records, pinned atoms and [`Root`](super::Root)s stand for terms.
pub trait State: Any + Send {
    /// What a copy of the machine starts with, between queries. Its atoms, roots and predicates are the same.
    fn fork(&self) -> Self
    where
        Self: Sized;

    /// Marks the atoms of its records, with [`Cell::mark_atoms`](crate::term::Cell::mark_atoms).
    fn mark_atoms(&self, _held: &mut [bool]) {}

    /// What it counts towards the memory limit. This is asked often.
    fn bytes(&self) -> usize {
        0
    }

    /// An exception or a stop has ended the goals that were begun at this height of the choice stack, or above.
    fn abandon_from(&mut self, _level: usize) {}

    /// The query is ending. Undoes what its cleanup goals should have, in case they ran out of their allowance.
    fn tidy_up(_machine: &mut Machine)
    where
        Self: Sized,
    {
    }

    /// Whether a nested query starts with a new one, while this waits for it to end.
    fn is_per_query() -> bool
    where
        Self: Sized,
    {
        false
    }

    /// The outermost query has ended, in whatever way.
    fn end_query(&mut self) {}
}

impl State for () {
    fn fork(&self) {}
}

type Fork = fn(&dyn Any) -> Box<dyn State>;

type Maker = fn() -> Box<dyn State>;
/// The states that belong to a query which has been set aside, by their places.
pub(super) type Shelf = Vec<Option<Box<dyn State>>>;

#[derive(Default)]
pub(super) struct States {
    types: Vec<TypeId>,
    pub values: Vec<Box<dyn State>>,
    /// By the hash of a type: where the one that was asked for last is.
    recent: [usize; 32],
    forks: Vec<Fork>,
    /// For those that are per query.
    makers: Vec<Option<Maker>>,
    tidiers: Vec<fn(&mut Machine)>,
    /// A bit for each that has been asked for since the last query ended. The rest have nothing to tidy.
    used: u64,
}

impl States {
    pub fn fork(&self) -> States {
        let values = self.forks.iter().zip(&self.values).map(|(fork, value)| fork(&**value)).collect();
        let (types, forks, makers) = (self.types.clone(), self.forks.clone(), self.makers.clone());
        States { types, values, forks, makers, tidiers: self.tidiers.clone(), ..*self }
    }

    fn used_places(&self) -> impl Iterator<Item = usize> + use<> {
        let used = self.used;
        (0..self.values.len()).filter(move |index| used >> index & 1 == 1)
    }

    pub fn shelve(&mut self) -> Shelf {
        let states = self.makers.iter().zip(&mut self.values);
        states.map(|(maker, value)| maker.map(|make| std::mem::replace(value, make()))).collect()
    }

    pub fn unshelve(&mut self, shelf: Shelf) {
        let mut shelf = shelf.into_iter();
        for (maker, value) in self.makers.iter().zip(&mut self.values) {
            if let Some(own) = shelf.next().flatten().or_else(|| maker.map(|make| make())) {
                *value = own;
            }
        }
    }
}

impl Machine {
    pub(super) fn tidy_states(&mut self) {
        self.states.used_places().for_each(|index| self.states.tidiers[index](self));
    }

    pub(super) fn end_states(&mut self) {
        self.states.used_places().for_each(|index| self.states.values[index].end_query());
        self.states.used = 0;
    }

    /// The machine's one `T`, made on first use.
    #[inline]
    pub fn state<T: State + Default>(&mut self) -> &mut T {
        let index = self.state_index::<T>();
        (&mut *self.states.values[index] as &mut dyn Any).downcast_mut().expect("it was found by its type")
    }

    #[inline(always)]
    fn state_index<T: State + Default>(&mut self) -> usize {
        let hash = FxBuildHasher.hash_one(TypeId::of::<T>()) as usize % self.states.recent.len();
        if self.states.types.get(self.states.recent[hash]) != Some(&TypeId::of::<T>()) {
            self.states.recent[hash] = self.find_state::<T>();
        }
        self.states.used |= 1 << self.states.recent[hash];
        self.states.recent[hash]
    }

    #[cold]
    fn find_state<T: State + Default>(&mut self) -> usize {
        let States { types, values, forks, makers, tidiers, .. } = &mut self.states;
        types.iter().position(|&known| known == TypeId::of::<T>()).unwrap_or_else(|| {
            assert!(types.len() < u64::BITS as usize, "the crate has fewer kinds of state than that");
            types.push(TypeId::of::<T>());
            values.push(Box::<T>::default());
            forks.push(|value| {
                Box::new(value.downcast_ref::<T>().expect("it is kept beside its type").fork())
            });
            makers.push(T::is_per_query().then_some(|| Box::<T>::default()));
            tidiers.push(T::tidy_up);
            values.len() - 1
        })
    }

    /// A quicker [`Machine::with_state`], for `work` that never asks the machine for its `T`.
    #[inline(always)]
    pub fn lend_state<T: State + Default, R>(&mut self, work: impl FnOnce(&mut Machine, &mut T) -> R) -> R {
        let index = self.state_index::<T>();
        let mut state = std::mem::replace(&mut self.states.values[index], Box::new(()));
        let result = work(self, (&mut *state as &mut dyn Any).downcast_mut().expect("it is not lent"));
        self.states.values[index] = state;
        result
    }

    /// Lends out the machine's `T` beside the machine, which holds a new one meanwhile.
    pub fn with_state<T: State + Default, R>(&mut self, work: impl FnOnce(&mut Machine, &mut T) -> R) -> R {
        let mut state = std::mem::take(self.state::<T>());
        let result = work(self, &mut state);
        *self.state::<T>() = state;
        result
    }
}
