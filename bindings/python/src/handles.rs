//! Python objects in terms. One object has one handle, so that it unifies with itself.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use ferz::{FromTerm, Term};
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

struct Handle(Py<PyAny>);

/// By the object's address. No Python code runs while it is locked.
fn known() -> MutexGuard<'static, FxHashMap<usize, Weak<Handle>>> {
    static KNOWN: LazyLock<Mutex<FxHashMap<usize, Weak<Handle>>>> = LazyLock::new(Mutex::default);
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Handle {
    fn drop(&mut self) {
        let (mut known, address) = (known(), self.0.as_ptr().addr());
        // Another thread may have made the next one already.
        if known.get(&address).is_some_and(|handle| handle.strong_count() == 0) {
            known.remove(&address);
        }
    }
}

pub fn term_of(object: &Bound<PyAny>) -> Term {
    let mut known = known();
    let entry = known.entry(object.as_ptr().addr()).or_default();
    let handle = entry.upgrade().unwrap_or_else(|| Arc::new(Handle(object.clone().unbind())));
    *entry = Arc::downgrade(&handle);
    handle.into()
}

pub fn object_of<'py>(python: Python<'py>, term: &Term) -> Option<Bound<'py, PyAny>> {
    Arc::<Handle>::from_term(term).ok().map(|handle| handle.0.bind(python).clone())
}
