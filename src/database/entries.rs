//! The entries of all modules: found by name, and freed once nothing defines or mentions them.

use std::cell::Cell;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Database, Definition, Predicate, PredicateId};
use crate::compile::{MAX_PREDICATE_ARITY, Procedure};
use crate::term::{Atom, Functor, names};

/// What an entry takes, with its procedure and its places in the tables.
const ENTRY_BYTES: usize = size_of::<Predicate>() + 192;

/// Each atom's entries, in order of first mention.
type Lists = FxHashMap<Atom, Vec<PredicateId>>;

#[derive(Default)]
pub(super) struct Entries {
    /// By id. A vacant one is an undefined entry that nothing leads to.
    pub slots: Vec<Predicate>,
    vacant: Vec<PredicateId>,
    ids: IndexMap<(Atom, Functor), PredicateId, FxBuildHasher>,
    /// The first `listed` of `ids`, by name and by module. Only a question that needs them brings them up to date.
    by_name: Lists,
    by_module: Lists,
    listed: usize,
    /// Loops that assert or retract ask for one entry again and again.
    last_found: Cell<Option<(Atom, Functor, PredicateId)>>,
}

impl Entries {
    pub fn fork(&self) -> Entries {
        let slots = (0..).zip(&self.slots).map(|(id, predicate)| predicate.fork(id)).collect();
        Entries { slots, vacant: self.vacant.clone(), ids: self.ids.clone(), ..Entries::default() }
    }

    pub fn bytes(&self) -> usize {
        self.ids.len() * ENTRY_BYTES
    }
}

impl std::ops::Index<PredicateId> for Database {
    type Output = Predicate;

    #[inline]
    fn index(&self, id: PredicateId) -> &Predicate {
        &self.entries.slots[id as usize]
    }
}

impl std::ops::IndexMut<PredicateId> for Database {
    /// After a change to how the predicate is called, [`Database::unlink`] it.
    #[inline]
    fn index_mut(&mut self, id: PredicateId) -> &mut Predicate {
        &mut self.entries.slots[id as usize]
    }
}

impl Database {
    #[inline]
    pub fn find(&self, module: Atom, functor: Functor) -> Option<PredicateId> {
        let last = self.entries.last_found.get().filter(|last| (last.0, last.1) == (module, functor));
        last.map(|(.., id)| id).or_else(|| self.look_up(module, functor))
    }

    fn look_up(&self, module: Atom, functor: Functor) -> Option<PredicateId> {
        let id = *self.entries.ids.get(&(module, functor))?;
        self.entries.last_found.set(Some((module, functor, id)));
        Some(id)
    }

    /// The entry of `module` for a name; an undefined one is made if there is none, and lasts only while some code
    /// calls it. The arity is at most [`MAX_PREDICATE_ARITY`], so that a call's arguments fit the registers.
    #[inline]
    pub fn entry(&mut self, module: Atom, functor: Functor) -> PredicateId {
        self.find(module, functor).unwrap_or_else(|| {
            assert!(functor.arity() <= MAX_PREDICATE_ARITY);
            let Entries { slots, vacant, ids, .. } = &mut self.entries;
            let id = vacant.pop().unwrap_or(slots.len() as PredicateId);
            match slots.get_mut(id as usize) {
                Some(slot) => *slot = Predicate::new(id, module, functor),
                None => slots.push(Predicate::new(id, module, functor)),
            }
            ids.insert((module, functor), id);
            id
        })
    }

    /// Every entry, in order of first mention.
    pub fn predicates(&self) -> impl Iterator<Item = (PredicateId, &Predicate)> {
        self.entries.ids.values().map(|&id| (id, &self[id]))
    }

    /// The entries in `module` and with `name`, where those are given, in order of first mention.
    pub fn matching(&mut self, module: Option<Atom>, name: Option<Atom>) -> impl Iterator<Item = &Predicate> {
        let Entries { ids, by_name, by_module, listed, .. } = &mut self.entries;
        for (&(module, functor), &id) in &ids[std::mem::replace(listed, ids.len())..] {
            by_name.entry(functor.name()).or_default().push(id);
            by_module.entry(module).or_default().push(id);
        }
        let Entries { slots, ids, by_name, by_module, .. } = &self.entries;
        let lists = [(by_name, name), (by_module, module)].into_iter();
        let lists = lists.filter_map(|(lists, key)| Some(lists.get(&key?).map_or(&[][..], Vec::as_slice)));
        let shortest = lists.min_by_key(|list| list.len());
        let all = shortest.is_none().then(|| ids.values());
        let found =
            shortest.into_iter().flatten().chain(all.into_iter().flatten()).map(|&id| &slots[id as usize]);
        found.filter(move |found| {
            module.is_none_or(|module| module == found.module)
                && name.is_none_or(|name| name == found.functor.name())
        })
    }

    /// Frees the entries that say nothing, and that no code, entry or one of `kept` refers to.
    ///
    /// # Safety
    /// `words` must include every address of a stub that the machine may yet go to.
    #[allow(unsafe_code)]
    pub unsafe fn sweep_entries(&mut self, words: impl Iterator<Item = usize>, kept: Option<PredicateId>) {
        let address = |id: PredicateId| std::rc::Rc::as_ptr(&self[id].procedure).addr();
        let blank = self.predicates().filter(|(_, predicate)| predicate.is_blank());
        let mut unused: FxHashMap<usize, PredicateId> = blank.map(|(id, _)| (address(id), id)).collect();
        let sources = self.predicates().filter_map(|(_, predicate)| match predicate.definition {
            Definition::Import(source) => Some(source),
            _ => predicate.wrapper,
        });
        let owners = self.code.all().map(|code| code.predicate);
        let referred = sources.chain(owners).chain(self.watcher).chain(kept).map(address);
        let called = self.code.all().flat_map(|code| code.callees()).map(<*const Procedure>::addr);
        referred
            .chain(called)
            .chain(words.map(Procedure::around_stub))
            .for_each(|used| _ = unused.remove(&used));
        if unused.is_empty() {
            return;
        }
        let Entries { slots, vacant, ids, by_name, by_module, listed, last_found } = &mut self.entries;
        ids.retain(|_, &mut id| {
            let slot = &mut slots[id as usize];
            let is_unused = unused.contains_key(&std::rc::Rc::as_ptr(&slot.procedure).addr());
            if is_unused {
                self.dependents.get_mut(&slot.functor).map(|dependents| dependents.remove(&id));
                vacant.push(id);
            }
            !is_unused
        });
        for id in unused.into_values() {
            slots[id as usize] = Predicate::new(id, names::SYSTEM, Functor::new(names::NIL, 0));
        }
        self.dependents.retain(|_, dependents| !dependents.is_empty());
        (*by_name, *by_module, *listed, *last_found) = Default::default();
    }
}
