//! A value of the host's, which a term can hold and no program can make.

use std::any::Any;
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe, catch_unwind};
use std::sync::Arc;

#[derive(Clone)]
pub struct Handle(pub Arc<dyn Any + Send + Sync>);

// Nothing here looks inside the value, so nothing can see it half changed.
impl UnwindSafe for Handle {}
impl RefUnwindSafe for Handle {}

impl Handle {
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// Drops it in the middle of a collection, which a panic of the host's must not cut short.
    pub(super) fn discard(self) {
        let _ = catch_unwind(AssertUnwindSafe(|| drop(self)));
    }
}
