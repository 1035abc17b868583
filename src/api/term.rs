//! Terms that belong to no engine.
//!
//! A term is a small leaf, held in place, or a place in a flat graph, which may share subterms and have cycles.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use dashu_int::IBig;
use dashu_ratio::RBig;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::transfer::Variables;
use super::{Error, Result};
use crate::syntax::{Operators, Syntax, WriteOptions, write_term};
use crate::term::{AtomTable, Dialect, Handle, Number, RecordBuilder, Stored};

/// The name of a list cell, in either dialect.
pub(super) const CONS: &str = "[|]";
const DICT: &str = "C'dict'";

#[derive(Clone)]
pub(super) enum Node {
    Nil,
    Var(SmolStr),
    Atom(SmolStr),
    String(SmolStr),
    Number(Number),
    Handle(Handle),
    /// A name, and the graph's links that lead to the arguments.
    Compound(SmolStr, Range<usize>),
}

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub links: SmallVec<[usize; 4]>,
}

impl Graph {
    pub fn add(&mut self, node: Node) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Makes room for `count` links.
    pub fn new_links(&mut self, count: usize) -> Range<usize> {
        let start = self.links.len();
        self.links.resize(start + count, 0);
        start..start + count
    }

    fn add_compound(&mut self, name: SmolStr, args: &[usize]) -> usize {
        let links = self.new_links(args.len());
        self.links[links.clone()].copy_from_slice(args);
        self.add(Node::Compound(name, links))
    }

    /// One graph that holds all of `terms`, and the place of each. It grows from the largest graph that
    /// nothing else holds, so that building a deep term from the inside out does not take quadratic time.
    fn holding(terms: impl IntoIterator<Item = impl Into<Term>>) -> (Graph, SmallVec<[usize; 8]>) {
        let mut terms: SmallVec<[Term; 6]> = terms.into_iter().map(Into::into).collect();
        let unshared = terms.iter_mut().enumerate().filter_map(|(at, term)| match &mut term.0 {
            Home::Graph(graph, _) => Some((at, Arc::get_mut(graph)?)),
            Home::Leaf(_) => None,
        });
        let largest = unshared.max_by_key(|(_, graph)| graph.nodes.len());
        let (kept, mut graph) =
            largest.map(|(at, graph)| (Some(at), std::mem::take(graph))).unwrap_or_default();
        graph.nodes.reserve(terms.len() + 1);
        let mut copies = FxHashMap::default();
        // No graph is dropped meanwhile, since copies are known by its address.
        let place = |(at, term): (usize, &mut Term)| match &mut term.0 {
            Home::Leaf(node) => graph.add(std::mem::replace(node, Node::Nil)),
            Home::Graph(_, root) if kept == Some(at) => *root,
            Home::Graph(source, root) => graph.import(source, *root, &mut copies),
        };
        let places = terms.iter_mut().enumerate().map(place).collect();
        (graph, places)
    }

    fn import(
        &mut self,
        source: &Graph,
        root: usize,
        copies: &mut FxHashMap<(*const Graph, usize), usize>,
    ) -> usize {
        let mut copy =
            |graph: &mut Graph, place: usize, waiting: &mut Vec<(usize, usize)>| match &source.nodes[place] {
                Node::Compound(name, old) => *copies.entry((source, place)).or_insert_with(|| {
                    let links = graph.new_links(old.len());
                    waiting.extend(links.clone().zip(source.links[old.clone()].iter().copied()));
                    graph.add(Node::Compound(name.clone(), links))
                }),
                leaf => graph.add(leaf.clone()),
            };
        let mut waiting = Vec::new();
        let root = copy(self, root, &mut waiting);
        while let Some((link, place)) = waiting.pop() {
            self.links[link] = copy(self, place, &mut waiting);
        }
        root
    }
}

/// A Prolog term. It is an owned value, cheap to clone, and belongs to no engine.
///
/// Make one with a constructor or with [`From`], and take it apart with [`Term::view`] or
/// [`FromTerm`](crate::FromTerm). It prints as `writeq/1` would with the standard operators.
/// However deep it is, dropping, comparing and printing it need no stack.
///
/// ```
/// use ferz::{Term, View};
///
/// let term = Term::compound("likes", [Term::atom("Ann"), Term::list([1, 2])]);
/// assert_eq!(term.to_string(), "likes('Ann', [1, 2])");
/// let View::Compound("likes", args) = term.view() else { panic!() };
/// assert_eq!(args[1], Term::from(vec![1, 2]));
/// ```
#[derive(Clone)]
pub struct Term(pub(super) Home);

#[derive(Clone)]
pub(super) enum Home {
    /// It is no compound term, and is cheap to clone.
    Leaf(Node),
    Graph(Arc<Graph>, usize),
}

static NO_GRAPH: Graph = Graph { nodes: Vec::new(), links: SmallVec::new_const() };

/// The outermost layer of a [`Term`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum View<'a> {
    /// An unbound variable, by its name.
    Var(&'a str),
    /// An atom's text.
    Atom(&'a str),
    /// A string's text.
    String(&'a str),
    /// An integer that fits 64 bits.
    Integer(i64),
    /// A larger integer, in decimal.
    BigInteger(String),
    /// A float.
    Float(f64),
    /// A fraction in lowest terms: two integers, of which the second is above 1.
    Rational(Term, Term),
    /// A dict's tag, and its keys and values in the order of the keys.
    Dict(Term, Vec<(Term, Term)>),
    /// The elements of a proper list, which may be empty.
    List(Vec<Term>),
    /// A name and arguments. A list that does not end in `[]` is `'[|]'(Head, Tail)`.
    Compound(&'a str, Vec<Term>),
    /// A Rust value, by its address. Convert the term to an `Arc` to reach it.
    Handle(usize),
}

impl Term {
    #[inline]
    pub(super) fn leaf(node: Node) -> Term {
        match node {
            Node::Number(Number::Big(_) | Number::Ratio(_)) => {
                Term::rooted(Graph { nodes: vec![node], links: SmallVec::new_const() }, 0)
            }
            _ => Term(Home::Leaf(node)),
        }
    }

    fn rooted(graph: Graph, root: usize) -> Term {
        Term(Home::Graph(Arc::new(graph), root))
    }

    /// The atom with exactly this text. It is never parsed.
    pub fn atom(text: &str) -> Term {
        Term(Home::Leaf(Node::Atom(text.into())))
    }

    /// The string with this text.
    pub fn string(text: &str) -> Term {
        Term::leaf(Node::String(text.into()))
    }

    /// A variable. Within one term, equal names are the same variable, but each `_` is a new one.
    pub fn var(name: &str) -> Term {
        Term::leaf(Node::Var(name.into()))
    }

    /// The integer with these decimal digits, which may follow a sign. It may be of any size.
    ///
    /// ```
    /// let large = ferz::Term::integer("-1000000000000000000000000000000000000000000")?;
    /// assert!(matches!(large.view(), ferz::View::BigInteger(_)));
    /// assert!(ferz::Term::integer("1e3").is_err());
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn integer(digits: &str) -> Result<Term> {
        let value: IBig = digits.parse().map_err(|_| Error::mismatch("integer", &Term::string(digits)))?;
        Ok(Term::leaf(Node::Number(value.into())))
    }

    /// The exact quotient of two integers, which is itself an integer if it is whole.
    ///
    /// ```
    /// use ferz::{Term, View};
    ///
    /// let third = Term::rational(2, 6)?;
    /// assert_eq!((third.to_string(), third.view()), ("1r3".into(), View::Rational(1.into(), 3.into())));
    /// assert!(Term::rational(1, 0).is_err());
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn rational(numerator: impl Into<Term>, denominator: impl Into<Term>) -> Result<Term> {
        let (numerator, denominator) = (numerator.into(), denominator.into());
        let over = numerator.to_big().ok_or_else(|| Error::mismatch("integer", &numerator))?;
        let under = denominator.to_big().filter(|value| !value.is_zero());
        let under = under.ok_or_else(|| Error::mismatch("nonzero_integer", &denominator))?;
        Ok(Term::leaf(Node::Number(RBig::from_parts_signed(over, under).into())))
    }

    /// The dict `tag{key: value, ...}`. Each key is an atom or a small integer, and is given once.
    ///
    /// ```
    /// use ferz::{Term, View};
    ///
    /// let point = Term::dict("point", [("y", 2), ("x", 1)])?;
    /// assert_eq!(point.to_string(), "point{x:1, y:2}");
    /// let View::Dict(_tag, pairs) = point.view() else { panic!() };
    /// assert_eq!(pairs[0], ("x".into(), 1.into()));
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn dict(
        tag: impl Into<Term>,
        pairs: impl IntoIterator<Item = (impl Into<Term>, impl Into<Term>)>,
    ) -> Result<Term> {
        let mut pairs: Vec<[Term; 2]> =
            pairs.into_iter().map(|(key, value)| [key.into(), value.into()]).collect();
        pairs.sort_by(|[key, _], [other, _]| key.key_rank().cmp(&other.key_rank()));
        if let Some([key, _]) = pairs.first().filter(|[key, _]| key.key_rank().is_none()) {
            return Err(Error::mismatch("dict_key", key));
        }
        if let Some(both) = pairs.windows(2).find(|both| both[0][0] == both[1][0]) {
            return Err(Error::mismatch("distinct_key", &both[0][0]));
        }
        Ok(Term::compound(
            DICT,
            [tag.into()].into_iter().chain(pairs.into_iter().flat_map(|[key, value]| [value, key])),
        ))
    }

    /// What keys are sorted by, if this is one.
    fn key_rank(&self) -> Option<(u8, i64, &str)> {
        match self.node() {
            Node::Number(Number::Int(value)) => Stored::int(*value).map(|_| (0, *value, "")),
            Node::Nil => Some((1, 0, "")),
            Node::Atom(text) => Some((2, 0, text)),
            _ => None,
        }
    }

    pub(super) fn to_big(&self) -> Option<IBig> {
        if let Node::Number(number) = self.node() { number.to_big() } else { None }
    }

    /// The list of `items`.
    pub fn list(items: impl IntoIterator<Item = impl Into<Term>>) -> Term {
        let (mut graph, items) = Graph::holding(items);
        let (cons, nil) = (SmolStr::new_static(CONS), graph.add(Node::Nil));
        let root = items.into_iter().rfold(nil, |rest, item| graph.add_compound(cons.clone(), &[item, rest]));
        Term::rooted(graph, root)
    }

    /// `name(args...)`, or the atom `name` if there are no arguments.
    pub fn compound(name: &str, args: impl IntoIterator<Item = impl Into<Term>>) -> Term {
        let (mut graph, args) = Graph::holding(args);
        let root = if args.is_empty() {
            graph.add(Node::Atom(name.into()))
        } else {
            graph.add_compound(name.into(), &args)
        };
        Term::rooted(graph, root)
    }

    /// What kind of term this is, with its parts.
    pub fn view(&self) -> View<'_> {
        match self.node() {
            Node::Nil => View::List(Vec::new()),
            Node::Handle(handle) => View::Handle(handle.address()),
            Node::Var(name) => View::Var(name),
            Node::Atom(text) => View::Atom(text),
            Node::String(text) => View::String(text),
            Node::Number(Number::Int(value)) => View::Integer(*value),
            Node::Number(Number::Big(value)) => View::BigInteger(value.to_string()),
            Node::Number(Number::Float(value)) => View::Float(*value),
            Node::Number(Number::Ratio(value)) => {
                let integer = |value: IBig| Term::leaf(Node::Number(value.into()));
                View::Rational(
                    integer(value.numerator().clone()),
                    integer(value.denominator().clone().into()),
                )
            }
            Node::Compound(name, links) if &**name == DICT && links.len() % 2 == 1 => {
                let (&tag, rest) = self.graph().links[links.clone()].split_first().unwrap_or((&0, &[]));
                View::Dict(
                    self.at(tag),
                    rest.chunks(2).map(|pair| (self.at(pair[1]), self.at(pair[0]))).collect(),
                )
            }
            Node::Compound(name, _) => self.elements().map_or_else(
                || View::Compound(name, self.parts().map(|(_, args)| args).unwrap_or_default()),
                View::List,
            ),
        }
    }

    /// The name and the arguments of a compound term, where a list is `'[|]'(Head, Tail)`. Unlike [`Term::view`]
    /// this never follows a list to its end.
    ///
    /// ```
    /// let list = ferz::Term::list([1, 2]);
    /// assert_eq!(list.parts(), Some(("[|]", vec![1.into(), ferz::Term::list([2])])));
    /// ```
    pub fn parts(&self) -> Option<(&str, Vec<Term>)> {
        let Node::Compound(name, links) = self.node() else { return None };
        Some((name, self.graph().links[links.clone()].iter().map(|&arg| self.at(arg)).collect()))
    }

    /// A number that tells a compound subterm from all others that exist at the same time. A walk that meets it again has
    /// found sharing, or a cycle.
    ///
    /// ```
    /// let cyclic: ferz::Term = ferz::Engine::new().query("X = f(X)")?.next().unwrap()?.get("X")?;
    /// assert_eq!(cyclic.parts().unwrap().1[0].identity(), cyclic.identity());
    /// # Ok::<(), ferz::Error>(())
    /// ```
    pub fn identity(&self) -> usize {
        std::ptr::from_ref(self.node()).addr()
    }

    #[inline]
    pub(super) fn node(&self) -> &Node {
        match &self.0 {
            Home::Leaf(node) => node,
            Home::Graph(graph, root) => &graph.nodes[*root],
        }
    }

    /// Whether it takes too little memory to be worth checking against a limit.
    pub(super) fn is_small(&self) -> bool {
        let is_short = |node: &Node| match node {
            Node::Atom(text) | Node::String(text) | Node::Compound(text, _) => text.len() <= 1024,
            Node::Number(number) => number.bits() <= 1024,
            _ => true,
        };
        self.graph().links.len() <= 256 && self.graph().nodes.iter().chain([self.node()]).all(is_short)
    }

    /// Where the links of its node lead.
    pub(super) fn graph(&self) -> &Graph {
        if let Home::Graph(graph, _) = &self.0 { graph } else { &NO_GRAPH }
    }

    fn at(&self, place: usize) -> Term {
        if let Home::Graph(graph, _) = &self.0 {
            Term(Home::Graph(Arc::clone(graph), place))
        } else {
            self.clone()
        }
    }

    /// The arguments, if this is a compound term `name/N`.
    pub(super) fn as_compound<const N: usize>(&self, name: &str) -> Option<[Term; N]> {
        let Node::Compound(own, links) = self.node() else { return None };
        (**own == *name && links.len() == N)
            .then(|| std::array::from_fn(|index| self.at(self.graph().links[links.start + index])))
    }

    fn elements(&self) -> Option<Vec<Term>> {
        let (mut items, mut rest) = (Vec::new(), self.clone());
        // A list with more cells than the graph has nodes is cyclic.
        while let Some([head, tail]) =
            rest.as_compound(CONS).filter(|_| items.len() < self.graph().nodes.len())
        {
            items.push(head);
            rest = tail;
        }
        matches!(rest.node(), Node::Nil).then_some(items)
    }

    /// As [`Display`](fmt::Display) has it, but with `...` after `budget` subterms, and in brackets above `priority`.
    pub(super) fn written(&self, budget: usize, priority: u16) -> String {
        let mut atoms = AtomTable::new(Dialect::Everyday);
        let (operators, mut record) = (Operators::new(&mut atoms), RecordBuilder::default());
        let mut variables = Variables::default();
        let root = self.write_into(&mut record, &mut atoms, &mut variables);
        let names: FxHashMap<Stored, SmolStr> =
            variables.into_iter().map(|(name, cell)| (cell, name)).collect();
        let name = |cell: Stored| cell.is_var().then(|| names.get(&cell).map_or("_", |name| name).to_owned());
        let quoted = WriteOptions::quoted(Syntax::new(Dialect::Everyday));
        let options =
            WriteOptions { spaced: true, numbervars: false, budget, priority, names: Some(&name), ..quoted };
        let mut text = String::new();
        if write_term(&mut text, &record, root, &atoms, &operators, &options).is_err() {
            text.push_str("...");
        }
        text
    }
}

/// Terms are equal if they are written the same, the names of their variables included.
impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        fn args<'a>(term: &'a Term, links: &Range<usize>) -> impl Iterator<Item = &'a Node> + use<'a> {
            term.graph().links[links.clone()].iter().map(|&place| &term.graph().nodes[place])
        }
        let (mut waiting, mut seen) = (vec![(self.node(), other.node())], FxHashSet::default());
        while let Some(pair) = waiting.pop() {
            match pair {
                (Node::Compound(name, links), Node::Compound(other_name, other_links))
                    if name == other_name && links.len() == other_links.len() =>
                {
                    if seen.insert((links.start, other_links.start, links.len())) {
                        waiting.extend(args(self, links).zip(args(other, other_links)));
                    }
                }
                (Node::Handle(left), Node::Handle(right)) if left.address() == right.address() => {}
                (Node::Number(Number::Float(left)), Node::Number(Number::Float(right))) => {
                    if left.to_bits() != right.to_bits() {
                        return false;
                    }
                }
                (Node::Number(left), Node::Number(right)) if left == right => {}
                (Node::Var(left), Node::Var(right))
                | (Node::Atom(left), Node::Atom(right))
                | (Node::String(left), Node::String(right))
                    if left == right => {}
                (Node::Nil, Node::Nil) => {}
                _ => return false,
            }
        }
        true
    }
}

impl Eq for Term {}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&self.written(usize::MAX, 1200))
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}
