//! Terms: atoms, cells, numbers, owned terms and error terms.

mod atom;
mod cell;
mod cell_map;
mod copier;
pub mod cost;
pub mod dict;
mod fault;
mod handle;
pub mod names;
mod number;
mod record;
mod revisit;
mod terms;
mod text;
mod watch;

pub use atom::{Atom, AtomTable};
pub use cell::{CELL_BYTES, Cell, Functor, Home, InRecord, Key, OnHeap, Stored, Tag, Tagged};
pub use cell_map::CellMap;
pub use copier::{Attributes, Copier};
pub use fault::{Fault, FaultKind, Part, Stop};
pub use handle::Handle;
pub use number::{Number, magnitude_of};
pub use record::{Record, RecordBuilder};
pub use revisit::{Landmark, Revisits};
pub use terms::{ListEnd, Of, Terms, View};
pub use text::Text;
pub use watch::{Deadline, Moment, Watch};

/// Which Prolog an engine speaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// What a user of SWI-Prolog 9 expects.
    #[default]
    Everyday,
    /// ISO 13211-1 with its corrigenda.
    Iso,
}
