//! The tables by which a program changes how text is read: operators, and character conversions.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Syntax;
use crate::term::{Atom, AtomTable, Dialect, names};
use Specifier::{Fx, Fy, Xf, Xfx, Xfy, Yf, Yfx};

type Defaults = &'static [(u16, Specifier, &'static str)];

const COMMON: Defaults = &[
    (1200, Xfx, ":- -->"),
    (1200, Fx, ":- ?-"),
    (1150, Fx, "dynamic discontiguous initialization multifile"),
    (1105, Xfy, "|"),
    (1100, Xfy, ";"),
    (1050, Xfy, "->"),
    (1000, Xfy, ","),
    (900, Fy, "\\+"),
    (700, Xfx, "= \\= == \\== @< @> @=< @>= =.. is =:= =\\= < > =< >="),
    (600, Xfy, ":"),
    (500, Yfx, "+ - /\\ \\/"),
    (400, Yfx, "* / // rem mod div << >>"),
    (200, Xfx, "**"),
    (200, Xfy, "^"),
    (200, Fy, "- + \\"),
];

const EVERYDAY_ONLY: Defaults = &[
    (1200, Xfx, "=>"),
    (1150, Fx, "meta_predicate module_transparent public table thread_local volatile"),
    (1050, Xfy, "*->"),
    (800, Xfx, ":="),
    (700, Xfx, "=@= \\=@= as >:< :<"),
    (400, Yfx, "xor rdiv"),
    (1, Fx, "$"),
];

/// Where an operator stands. It indexes the result of [`Operators::lookup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixity {
    Prefix,
    Infix,
    Postfix,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Specifier {
    Fx,
    Fy,
    Xfx,
    Xfy,
    Yfx,
    Xf,
    Yf,
}

impl Specifier {
    pub const ALL: [Specifier; 7] = [Fx, Fy, Xfx, Xfy, Yfx, Xf, Yf];

    pub fn named(name: &str) -> Option<Specifier> {
        Specifier::ALL.into_iter().find(|specifier| specifier.name() == name)
    }

    pub fn name(self) -> &'static str {
        ["fx", "fy", "xfx", "xfy", "yfx", "xf", "yf"][self as usize]
    }

    pub fn fixity(self) -> Fixity {
        match self {
            Fx | Fy => Fixity::Prefix,
            Xfx | Xfy | Yfx => Fixity::Infix,
            Xf | Yf => Fixity::Postfix,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operator {
    /// Up to 1200. A definition with 0 hides the operator.
    pub priority: u16,
    pub specifier: Specifier,
}

impl Operator {
    /// The highest priority that the left operand may have.
    pub fn left(self) -> u16 {
        self.priority - u16::from(!matches!(self.specifier, Yfx | Yf))
    }

    /// The highest priority that the right operand may have.
    pub fn right(self) -> u16 {
        self.priority - u16::from(!matches!(self.specifier, Xfy | Fy))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    BothDialects,
    Everyday,
    Module(Atom),
}

impl Owner {
    /// Of the definitions that `syntax` sees, the one whose owner ranks highest applies.
    fn rank(self, syntax: Syntax) -> Option<u8> {
        match self {
            Owner::BothDialects => Some(0),
            Owner::Everyday if syntax.dialect == Dialect::Everyday => Some(0),
            Owner::Module(module) if module == syntax.module => Some(3),
            Owner::Module(names::USER) if !syntax.isolated => Some(2),
            Owner::Module(names::SYSTEM) => Some(1),
            _ => None,
        }
    }
}

/// One engine's operators. Their atoms are pinned.
#[derive(Clone, Default)]
pub struct Operators {
    definitions: IndexMap<Atom, Vec<(Owner, Operator)>, FxBuildHasher>,
    /// How often any of this has changed.
    pub changes: u64,
    /// What `char_conversion/2` has set.
    pub conversions: BTreeMap<char, char>,
}

impl Operators {
    /// About what they take in memory.
    pub fn bytes(&self) -> usize {
        self.definitions.len() * 128 + self.conversions.len() * 16
    }

    /// The defaults of both dialects.
    pub fn new(atoms: &mut AtomTable) -> Operators {
        let mut table = Operators::default();
        table.definitions.reserve(80);
        for (owner, defaults) in [(Owner::BothDialects, COMMON), (Owner::Everyday, EVERYDAY_ONLY)] {
            for &(priority, specifier, names) in defaults {
                for name in names.split(' ') {
                    table.insert(owner, atoms.pinned(name), Operator { priority, specifier });
                }
            }
        }
        table
    }

    /// Defines an operator in `module`, with no check on what ISO forbids.
    pub fn define(&mut self, atoms: &mut AtomTable, module: Atom, name: Atom, operator: Operator) {
        self.insert(Owner::Module(atoms.pin(module)), atoms.pin(name), operator);
    }

    /// Returns what `from` was read as before.
    pub fn convert(&mut self, from: char, to: char) -> Option<char> {
        self.changes += 1;
        if from == to { self.conversions.remove(&from) } else { self.conversions.insert(from, to) }
    }

    fn insert(&mut self, owner: Owner, name: Atom, operator: Operator) {
        self.changes += 1;
        let definitions = self.definitions.entry(name).or_default();
        definitions.retain(|(by, old)| *by != owner || old.specifier.fixity() != operator.specifier.fixity());
        definitions.push((owner, operator));
    }

    /// What `name` is as a prefix, an infix and a postfix operator.
    #[inline]
    pub fn lookup(&self, syntax: Syntax, name: Atom) -> [Option<Operator>; 3] {
        let (mut found, mut ranks) = ([None; 3], [None; 3]);
        for &(owner, operator) in self.definitions.get(&name).into_iter().flatten() {
            let (place, rank) = (operator.specifier.fixity() as usize, owner.rank(syntax));
            if rank > ranks[place] {
                (found[place], ranks[place]) = ((operator.priority > 0).then_some(operator), rank);
            }
        }
        found
    }

    /// Every operator that `syntax` sees, oldest name first.
    pub fn visible(&self, syntax: Syntax) -> impl Iterator<Item = (Atom, Operator)> {
        self.definitions.keys().flat_map(move |&name| {
            self.lookup(syntax, name).into_iter().flatten().map(move |operator| (name, operator))
        })
    }
}
