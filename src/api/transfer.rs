//! Copying terms into an engine and out of it. Sharing and cycles are kept, and nothing recurses.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use smol_str::{SmolStr, format_smolstr};

use super::term::{CONS, Graph, Home, Node, Term};
use crate::machine::Machine;
use crate::syntax::variable_name;
use crate::term::{
    AtomTable, Cell, Number, Of, OnHeap, RecordBuilder, Stored, Tag, Tagged, Terms, View, names,
};

const FEW: usize = 8;
/// Longer text is looked up once, however often a term has it.
const SHORT_TEXT: usize = 64;

/// The variable that each name stands for.
pub(super) type Variables = HashMap<SmolStr, Stored, foldhash::fast::RandomState>;

/// What has been copied so far. A small term needs no hashing.
pub(super) struct Copies<K, V> {
    few: SmallVec<[(K, V); FEW]>,
    more: FxHashMap<K, V>,
}

impl<K, V> Default for Copies<K, V> {
    fn default() -> Self {
        Copies { few: SmallVec::new(), more: FxHashMap::default() }
    }
}

impl<K: Eq + Hash, V> Copies<K, V> {
    #[inline]
    fn get(&self, key: &K) -> Option<&V> {
        self.few.iter().find(|(own, _)| own == key).map(|(_, value)| value).or_else(|| self.more.get(key))
    }

    /// Unless the key has a value already.
    #[inline]
    pub fn add(&mut self, key: K, value: V) {
        match self.get(&key) {
            Some(_) => {}
            None if self.few.len() < FEW => self.few.push((key, value)),
            None => _ = self.more.insert(key, value),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.few.iter().map(|(key, value)| (key, value)).chain(&self.more)
    }
}

impl<K: Eq + Hash, V> FromIterator<(K, V)> for Copies<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut copies = Copies::default();
        pairs.into_iter().for_each(|(key, value)| copies.add(key, value));
        copies
    }
}

/// The names that variables have outside the engine. One that has none gets `_A`, `_B` and so on.
pub(super) type Naming<H = OnHeap> = Copies<Tagged<H>, SmolStr>;

/// The node for a dereferenced term. That of a compound one has no links yet.
#[inline(always)]
fn node_of<T: Terms>(source: &T, atoms: &AtomTable, term: Of<T>, naming: &mut Naming<T::Home>) -> Node {
    let text =
        |atom| if atom == names::CONS { SmolStr::new_static(CONS) } else { atoms.text(atom).content() };
    match source.view(term) {
        View::Atom(names::NIL) => Node::Nil,
        View::Atom(atom) => Node::Atom(atoms.text(atom).content()),
        View::String(entry) if let Some(handle) = atoms.handle(entry) => Node::Handle(handle.clone()),
        View::String(atom) => Node::String(atoms.text(atom).content()),
        View::Number(number) => Node::Number(number),
        View::Compound(functor) => Node::Compound(text(functor.name()), 0..functor.arity()),
        View::Var(var) => {
            let fresh = || format_smolstr!("_{}", variable_name(naming.few.len() + naming.more.len()));
            let name = naming.get(&var).cloned().unwrap_or_else(fresh);
            naming.add(var, name.clone());
            Node::Var(name)
        }
    }
}

/// Whether a dereferenced term is worth copying only once.
fn is_shared<H: crate::term::Home>(term: Tagged<H>) -> bool {
    term.is_compound() || term.is(Tag::Boxed)
}

impl Term {
    /// Copies some terms of `source` out, into one graph, and shows `take` each in turn.
    #[inline]
    pub(super) fn read_all<T: Terms>(
        source: &T,
        atoms: &AtomTable,
        roots: &[Of<T>],
        naming: &mut Naming<T::Home>,
        mut take: impl FnMut(Term),
    ) {
        if !roots.iter().any(|&root| is_shared(source.deref(root))) {
            return roots
                .iter()
                .for_each(|&root| take(Term(Home::Leaf(node_of(source, atoms, root, naming)))));
        }
        Term::read_shared(source, atoms, roots, naming, take);
    }

    #[inline(never)]
    fn read_shared<T: Terms>(
        source: &T,
        atoms: &AtomTable,
        roots: &[Of<T>],
        naming: &mut Naming<T::Home>,
        mut take: impl FnMut(Term),
    ) {
        let mut graph = Graph { nodes: Vec::with_capacity(FEW), links: SmallVec::new() };
        let mut copies = Copies::<Of<T>, usize>::default();
        let mut waiting: SmallVec<[(usize, Of<T>); 2 * FEW]> =
            graph.new_links(roots.len()).zip(roots.iter().copied()).rev().collect();
        while let Some((link, term)) = waiting.pop() {
            let term = source.deref(term);
            if let Some(&copy) = is_shared(term).then(|| copies.get(&term)).flatten() {
                graph.links[link] = copy;
                continue;
            }
            let mut node = node_of(source, atoms, term, naming);
            if let Node::Compound(_, links) = &mut node {
                *links = graph.new_links(links.len());
                waiting.extend(links.clone().zip(source.args(term)).rev());
            }
            graph.links[link] = graph.add(node);
            if is_shared(term) {
                copies.add(term, graph.links[link]);
            }
        }
        let graph = Arc::new(graph);
        let Some(&last) = graph.links[..roots.len()].last() else { return };
        graph.links[..roots.len() - 1]
            .iter()
            .for_each(|&root| take(Term(Home::Graph(Arc::clone(&graph), root))));
        take(Term(Home::Graph(graph, last)));
    }

    #[inline]
    pub(super) fn read<T: Terms>(
        source: &T,
        atoms: &AtomTable,
        term: Of<T>,
        naming: &mut Naming<T::Home>,
    ) -> Term {
        if let Some(value) = term.as_int() {
            return Term::leaf(Node::Number(Number::Int(value)));
        }
        let mut read = Term::leaf(Node::Nil);
        Term::read_all(source, atoms, &[term], naming, |term| read = term);
        read
    }

    /// Copies this term into a record, and returns what it is there.
    pub(super) fn write_into(
        &self,
        record: &mut RecordBuilder,
        atoms: &mut AtomTable,
        variables: &mut Variables,
    ) -> Stored {
        let (graph, mut copies) = (self.graph(), Copies::<*const Node, Stored>::default());
        let mut waiting = SmallVec::<[(usize, &Node); FEW]>::from_slice(&[(0, self.node())]);
        while let Some((slot, node)) = waiting.pop() {
            let cell = copies.get(&std::ptr::from_ref(node)).copied().unwrap_or_else(|| match node {
                Node::Var(name) if name == "_" => record.var(),
                Node::Var(name) => *variables.entry(name.clone()).or_insert_with(|| record.var()),
                Node::Number(number) => record.number(number),
                Node::Compound(name, links) => {
                    let name =
                        if name == CONS && links.len() == 2 { names::CONS } else { atoms.intern(name) };
                    let args = graph.links[links.clone()].iter().map(|&place| &graph.nodes[place]);
                    // An argument that has to wait is a variable until then.
                    let known = args
                        .clone()
                        .map(|arg| arg.constant(atoms, SHORT_TEXT).unwrap_or(Stored::from_bits(0)));
                    let known: SmallVec<[Stored; FEW]> = known.collect();
                    let compound = record.compound(name, &known);
                    let later = args.enumerate().filter(|&(index, _)| known[index].is_var());
                    waiting.extend(later.map(|(index, arg)| (record.arg_address(compound, index), arg)));
                    compound
                }
                _ => node.constant(atoms, usize::MAX).unwrap_or(Stored::NIL),
            });
            copies.add(node, cell);
            record.set(slot, cell);
        }
        record.fetch(0)
    }

    /// Copies this term to the heap. Its variables are new, but for those that `naming` has.
    #[inline]
    pub(super) fn load(&self, machine: &mut Machine, naming: &Naming) -> Cell {
        self.node()
            .constant(&mut machine.atoms, usize::MAX)
            .unwrap_or_else(|| self.load_whole(machine, naming))
    }

    fn load_whole(&self, machine: &mut Machine, naming: &Naming) -> Cell {
        let (mut record, mut variables) = (RecordBuilder::with_room(), Variables::default());
        let root = self.write_into(&mut record, &mut machine.atoms, &mut variables);
        let copy = machine.load_cells(&record.cells);
        for (&original, name) in naming.iter().filter(|_| !variables.is_empty()) {
            if let Some(&stored) = variables.get(name) {
                // The copy is a new variable, so this cannot fail.
                let _ = machine.unify(copy.term(stored), original);
            }
        }
        copy.term(root)
    }
}

impl Node {
    /// The one cell that this is, if it is one and its text is no longer than `longest`.
    #[inline]
    fn constant<H: crate::term::Home>(&self, atoms: &mut AtomTable, longest: usize) -> Option<Tagged<H>> {
        match self {
            Node::Nil => Some(Tagged::NIL),
            Node::Atom(text) if text.len() <= longest => Some(atoms.intern(text).into()),
            Node::String(text) if text.len() <= longest => Some(Tagged::string(atoms.intern(text))),
            Node::Number(Number::Int(value)) => Tagged::int(*value),
            Node::Handle(handle) => Some(Tagged::handle(atoms.intern_handle(handle))),
            _ => None,
        }
    }
}
