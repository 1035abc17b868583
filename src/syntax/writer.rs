//! Writing terms, with no more brackets and spaces than it takes to read them back.
//!
//! What is left to write is kept on a stack of tasks. A term with cycles is written as
//! `@(Term, [S1=Value1, ...])`.

use std::time::Duration;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::characters::{is_alphanumeric, is_symbol, starts_variable};
use super::spelling::{needs_quotes, write_quoted};
use super::{Fixity, Operator, Operators, Syntax, cycle_points, variable_name, write_number};
use crate::term::{
    Atom, AtomTable, CELL_BYTES, Functor, Home, Number, Of, OnHeap, Tagged, Terms, View, Watch, cost, dict,
    names,
};

/// A term is searched for cycles only once this many of its subterms have been written.
const STEPS_BETWEEN_CHECKS: usize = 1 << 12;
/// With a budget, how much of a long atom, string or number is shown.
const ABBREVIATED_BYTES: usize = 200;
/// With a budget, a longer integer is not worth the time that its first digits would take.
const ABBREVIATED_BITS: usize = 1 << 20;
/// Of the dot in `Dict.Key`, as if it were an operator.
pub(super) const DOT_PRIORITY: u16 = 100;

#[derive(Clone, Copy)]
pub struct WriteOptions<'a, H = OnHeap> {
    pub syntax: Syntax,
    pub quoted: bool,
    pub ignore_ops: bool,
    /// With one, a list is written as a compound term of this name.
    pub list_name: Option<&'static str>,
    /// Whether `{}/1` has its brackets even where operators are ignored.
    pub braces: bool,
    /// In quoted text, any higher character is written as an escape.
    pub highest_char: char,
    /// Whether `'$VAR'(1)` is written as `B`.
    pub numbervars: bool,
    /// Whether a space follows each comma.
    pub spaced: bool,
    /// Whether a full stop ends the term.
    pub full_stop: bool,
    /// The term is bracketed if its priority is higher. Below 999, so is an operator alone.
    pub priority: u16,
    /// Deeper subterms and later list elements are written as `...`.
    pub max_depth: usize,
    /// How many subterms are written before `...` stands for the rest.
    pub budget: usize,
    /// Longer output is an error.
    pub max_bytes: usize,
    /// An unnamed variable is numbered by its distance from this address.
    pub variable_base: usize,
    /// The name for a variable, or for a compound subterm that is to be left out. It is never asked about
    /// the whole of a compound term, so naming that writes a cycle as in `X = f(X)`.
    pub names: Option<&'a dyn Fn(Tagged<H>) -> Option<String>>,
    /// Looked at now and then in a long term; anything due ends the writing as if it were too long.
    pub watch: Option<&'a Watch>,
}

impl<H: Home> WriteOptions<'_, H> {
    /// As `write/1`.
    pub fn plain(syntax: Syntax) -> Self {
        WriteOptions {
            syntax,
            quoted: false,
            ignore_ops: false,
            list_name: None,
            braces: false,
            highest_char: char::MAX,
            numbervars: true,
            spaced: false,
            full_stop: false,
            priority: 1200,
            max_depth: usize::MAX,
            budget: usize::MAX,
            max_bytes: 1 << 27,
            variable_base: 0,
            names: None,
            watch: None,
        }
    }

    /// As `writeq/1`.
    pub fn quoted(syntax: Syntax) -> Self {
        WriteOptions { quoted: true, ..WriteOptions::plain(syntax) }
    }
}

/// The output passed [`WriteOptions::max_bytes`]. What came before that has been written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong;

/// Appends `term` to `out`.
pub fn write_term<T: Terms>(
    out: &mut String,
    terms: &T,
    term: Of<T>,
    atoms: &AtomTable,
    operators: &Operators,
    options: &WriteOptions<T::Home>,
) -> Result<(), TooLong> {
    let mut writer = Writer {
        start: out.len(),
        out,
        terms,
        atoms,
        operators,
        options,
        tasks: SmallVec::new(),
        steps: 0,
        previous: Previous::Other,
        has_given_up: false,
        cycles: FxHashMap::default(),
    };
    writer.write(terms.deref(term))
}

/// Where a term stands.
#[derive(Clone, Copy)]
struct Place {
    /// The highest priority that needs no brackets.
    priority: u16,
    /// The priority of the operator that follows, which must not be drawn into this term.
    before: u16,
    is_operand: bool,
    depth: usize,
}

impl Place {
    fn alone(priority: u16, depth: usize) -> Place {
        Place { priority, before: u16::MAX, is_operand: false, depth }
    }

    fn operand(priority: u16, depth: usize) -> Place {
        Place { is_operand: true, ..Place::alone(priority, depth) }
    }
}

enum Task<H> {
    Term(Tagged<H>, Place),
    /// The arguments of a compound term, from an index.
    Arguments(Tagged<H>, usize, usize),
    /// The pairs of a dict, from a number.
    Pairs(Tagged<H>, usize, usize),
    /// What follows an element of a list.
    Tail(Tagged<H>, usize),
    Infix(Atom),
    Postfix(Atom),
    Text(&'static str),
}

/// What the last token was, where its last character does not say enough.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Previous {
    Prefix(Atom),
    Number,
    /// The colon after a key.
    Key,
    Other,
}

struct Writer<'a, T: Terms> {
    out: &'a mut String,
    start: usize,
    terms: &'a T,
    atoms: &'a AtomTable,
    operators: &'a Operators,
    options: &'a WriteOptions<'a, T::Home>,
    tasks: SmallVec<[Task<T::Home>; 8]>,
    steps: usize,
    previous: Previous,
    has_given_up: bool,
    /// The number of each subterm that is written as an equation.
    cycles: FxHashMap<Of<T>, usize>,
}

impl<T: Terms> Writer<'_, T> {
    fn write(&mut self, root: Of<T>) -> Result<(), TooLong> {
        let priority = self.options.priority;
        self.term(
            root,
            Place { is_operand: priority < 999, ..Place::alone(priority, 1) },
            !root.is_compound(),
        );
        let (mut next_check, mut may_be_cyclic) =
            (STEPS_BETWEEN_CHECKS, self.options.max_depth > STEPS_BETWEEN_CHECKS);
        while let Some(task) = self.tasks.pop() {
            match task {
                Task::Term(term, place) => self.term(term, place, place.depth > 0),
                Task::Arguments(term, index, depth) => self.arguments(term, index, depth),
                Task::Pairs(term, number, depth) => self.pairs(term, number, depth),
                Task::Tail(tail, depth) => self.tail(tail, depth),
                Task::Infix(name) => self.infix(name),
                Task::Postfix(name) => self.atom(name),
                Task::Text(text) => self.token(text),
            }
            if self.steps >= next_check {
                next_check += STEPS_BETWEEN_CHECKS;
                if std::mem::take(&mut may_be_cyclic) {
                    self.restart_if_cyclic(root);
                }
                self.afford(Duration::ZERO);
            }
            if self.has_given_up || self.out.len() - self.start > self.options.max_bytes {
                return Err(TooLong);
            }
        }
        if self.options.full_stop {
            self.token(".");
        }
        if self.has_given_up { Err(TooLong) } else { Ok(()) }
    }

    fn afford(&mut self, cost: Duration) -> bool {
        self.has_given_up |= self.options.watch.is_some_and(|watch| watch.afford(cost).is_err());
        !self.has_given_up
    }

    fn restart_if_cyclic(&mut self, root: Of<T>) {
        let points = cycle_points(self.terms, root, |term| self.name_of(term).is_some(), self.options.watch);
        if points.is_empty() {
            return;
        }
        self.out.truncate(self.start);
        self.out.push_str("@(");
        self.previous = Previous::Other;
        self.tasks = smallvec![Task::Text("])")];
        for (number, &point) in points.iter().enumerate().rev() {
            self.cycles.insert(point, number + 1);
            // Depth 0 marks a term that is written out even though it has a name.
            let (name, value) =
                (Task::Term(point, Place::alone(0, 1)), Task::Term(point, Place::operand(699, 0)));
            self.tasks.extend([
                value,
                Task::Text("="),
                name,
                Task::Text(if number == 0 { ",[" } else { "," }),
            ]);
        }
        self.tasks.push(Task::Term(root, Place::alone(999, usize::from(self.cycles.contains_key(&root)))));
    }

    fn name_of(&self, term: Of<T>) -> Option<String> {
        let numbered = || self.cycles.get(&term).map(|number| format!("S{number}"));
        self.options.names.and_then(|names| names(term)).or_else(numbered)
    }

    /// Appends a space if a token that starts with `next` would run into the last one.
    fn separate(&mut self, next: char) {
        let Some(last) = self.out[self.start..].chars().next_back() else { return };
        let is_iso = self.options.syntax.is_iso();
        let needs_space = match (std::mem::replace(&mut self.previous, Previous::Other), next) {
            (Previous::Prefix(_) | Previous::Key, '(') | (Previous::Prefix(names::MINUS), '0'..='9') => true,
            (Previous::Prefix(_), '{') => !is_iso,
            (Previous::Number, '\'') => !is_iso || last == '0',
            (_, '\'') => last == '\'' && self.options.quoted,
            _ => (is_alphanumeric(last) && is_alphanumeric(next)) || (is_symbol(last) && is_symbol(next)),
        };
        if needs_space {
            self.out.push(' ');
        }
    }

    fn token(&mut self, text: &str) {
        if let Some(first) = text.chars().next() {
            self.separate(first);
            self.out.push_str(text);
        }
    }

    fn comma(&mut self) {
        self.token(if self.options.spaced { ", " } else { "," });
    }

    /// Writes the text of an atom or a string, in `quote` if there is one.
    fn text(&mut self, whole: &str, quote: Option<char>) {
        let is_abbreviated = self.options.budget < usize::MAX && whole.len() > ABBREVIATED_BYTES;
        let abbreviated =
            is_abbreviated.then(|| format!("{}...", &whole[..whole.floor_char_boundary(ABBREVIATED_BYTES)]));
        let text = abbreviated.as_deref().unwrap_or(whole);
        match quote {
            Some(quote) => {
                self.separate(quote);
                write_quoted(self.out, text, quote, self.options.highest_char, self.options.syntax.dialect);
            }
            None => self.token(text),
        }
    }

    fn atom(&mut self, atom: Atom) {
        let name = self.atoms.name(atom);
        let is_beyond = || {
            self.options.highest_char < char::MAX && name.chars().any(|own| own > self.options.highest_char)
        };
        let is_quoted = self.options.quoted && atom != names::NIL && (needs_quotes(name) || is_beyond());
        self.text(name, is_quoted.then_some('\''));
    }

    fn number(&mut self, number: &Number) {
        if let Number::Int(value) = number {
            self.separate(if *value < 0 { '-' } else { '0' });
            write_number(self.out, number);
        } else if self.options.budget < usize::MAX && number.bits() > ABBREVIATED_BITS {
            self.token(&format!(
                "<{} of {} bits>",
                if number.is_integer() { "an integer" } else { "a fraction" },
                number.bits()
            ));
        } else if number.bits() < cost::LONG_BITS || self.afford(cost::of_digits(number.bits())) {
            let mut digits = String::new();
            write_number(&mut digits, number);
            self.text(&digits, None);
        }
        self.previous = Previous::Number;
    }

    fn is_cut_off(&self, depth: usize) -> bool {
        depth > self.options.max_depth || self.steps >= self.options.budget
    }

    fn open_bracket(&mut self) {
        self.token("(");
        self.tasks.push(Task::Text(")"));
    }

    fn term(&mut self, term: Of<T>, place: Place, may_be_named: bool) {
        if self.is_cut_off(place.depth) {
            return self.token("...");
        }
        self.steps += 1;
        if let Some(name) = (may_be_named && !term.is_atomic()).then(|| self.name_of(term)).flatten() {
            return self.token(&name);
        }
        match self.terms.view(term) {
            View::Var(var) => {
                self.token(&format!(
                    "_{}",
                    var.address().wrapping_sub(self.options.variable_base) / CELL_BYTES
                ));
            }
            View::Number(number) => self.number(&number),
            View::String(text) if self.atoms.handle(text).is_some() => self.text(self.atoms.name(text), None),
            View::String(text) => self.text(self.atoms.name(text), self.options.quoted.then_some('"')),
            View::Atom(atom)
                if place.is_operand && self.operators.lookup(self.options.syntax, atom) != [None; 3] =>
            {
                self.token("(");
                self.atom(atom);
                self.token(")");
            }
            View::Atom(atom) => self.atom(atom),
            View::Compound(functor) => self.compound(term, functor, place),
        }
    }

    /// The name that `'$VAR'(N)` is written as, if `term` is one.
    fn numbered_variable(&self, term: Of<T>) -> Option<String> {
        let [argument] =
            self.terms.as_compound(term, names::NUMBERED_VAR).filter(|_| self.options.numbervars)?;
        if let Some(number) = argument.as_int() {
            return usize::try_from(number).ok().map(variable_name);
        }
        let name = self.atoms.name(argument.as_atom().filter(|_| !self.options.syntax.is_iso())?);
        (name.starts_with(starts_variable) && name.chars().all(is_alphanumeric)).then(|| name.to_owned())
    }

    /// The operator that the compound `term` is written with.
    fn operator_of(&self, term: Of<T>) -> Option<Operator> {
        let functor = self.terms.functor(term).filter(|&functor| functor != Functor::CONS)?;
        if self.options.ignore_ops || functor.arity() > 2 || self.numbered_variable(term).is_some() {
            return None;
        }
        match (functor.arity(), self.operators.lookup(self.options.syntax, functor.name())) {
            (1, [Some(prefix), ..]) => Some(prefix),
            (1, [None, None, postfix]) => postfix,
            (2, [_, infix, _]) => infix,
            _ => None,
        }
    }

    fn compound(&mut self, term: Of<T>, functor: Functor, place: Place) {
        let (name, depth) = (functor.name(), place.depth + 1);
        if let Some(list_name) = self.options.list_name.filter(|_| functor == Functor::CONS) {
            self.token(list_name);
            self.tasks.extend([Task::Arguments(term, 0, depth), Task::Text("(")]);
        } else if functor == Functor::CONS && !(self.options.ignore_ops && self.options.syntax.is_iso()) {
            self.token("[");
            self.element(term, place.depth);
        } else if let Some(name) = self.numbered_variable(term) {
            self.token(&name);
        } else if functor.parts() == (names::CURLY, 1) && (self.options.braces || !self.options.ignore_ops) {
            self.token("{");
            self.tasks
                .extend([Task::Text("}"), Task::Term(self.terms.arg(term, 0), Place::alone(1200, depth))]);
        } else if self.is_dict(term) {
            let tag = Task::Term(self.terms.arg(term, 0), Place::operand(0, place.depth.max(1)));
            self.tasks.extend([Task::Pairs(term, 0, depth), Task::Text("{"), tag]);
        } else if self.is_lookup(term) {
            let [dict, key] = [(0, DOT_PRIORITY), (1, 0)].map(|(index, priority)| {
                Task::Term(self.terms.arg(term, index), Place::alone(priority, depth))
            });
            self.tasks.extend([key, Task::Text("."), dict]);
        } else if let Some(operator) = self.operator_of(term) {
            self.operation(term, name, operator, place);
        } else {
            self.atom(name);
            self.out.push('(');
            self.previous = Previous::Other;
            self.tasks.push(Task::Arguments(term, 0, depth));
        }
    }

    fn is_variable(&self, term: Of<T>) -> bool {
        term.is_var() || self.numbered_variable(term).is_some()
    }

    /// Whether `term` would be read back from the form `Tag{...}`.
    fn is_dict(&self, term: Of<T>) -> bool {
        if dict::size(self.terms, term).is_none() || self.options.syntax.is_iso() {
            return false;
        }
        let (tag, keys) = (self.terms.arg(term, 0), || dict::pairs(self.terms, term).map(|[key, _]| key));
        let is_word = tag.as_atom().is_some_and(|tag| tag != names::NIL && tag != names::CURLY);
        (is_word || self.is_variable(tag))
            && keys().all(dict::is_key)
            && keys().is_sorted_by(|&key, &next| dict::compare_keys(self.atoms, key, next).is_lt())
    }

    /// Whether `term` would be read back from the form `Dict.Key`.
    fn is_lookup(&self, term: Of<T>) -> bool {
        let Some([owner, key]) = self.terms.as_compound(term, names::DOT) else { return false };
        let is_word = |functor: Functor| self.atoms.name(functor.name()).starts_with(is_alphanumeric);
        let is_plain_key = self.is_variable(key)
            || self.terms.functor(key).is_some_and(is_word)
                && self.operator_of(key).is_none()
                && !self.is_dict(key);
        let is_owner = self.is_variable(owner)
            || self.is_dict(owner)
            || self.terms.as_compound::<2>(owner, names::DOT).is_some();
        is_plain_key && is_owner && !self.options.ignore_ops && !self.options.syntax.is_iso()
    }

    fn pairs(&mut self, term: Of<T>, number: usize, depth: usize) {
        if dict::size(self.terms, term) == Some(number) {
            return self.token("}");
        }
        if number > 0 {
            self.comma();
        }
        if self.is_cut_off(depth) {
            return self.token("...}");
        }
        let [key, value] = dict::pair(self.terms, term, number);
        self.term(key, Place::alone(999, depth), false);
        self.token(":");
        self.previous = Previous::Key;
        self.tasks
            .extend([Task::Pairs(term, number + 1, depth), Task::Term(value, Place::alone(999, depth))]);
    }

    fn operation(&mut self, term: Of<T>, name: Atom, operator: Operator, place: Place) {
        let (fixity, depth, first) = (operator.specifier.fixity(), place.depth + 1, self.terms.arg(term, 0));
        if operator.priority > place.priority
            || (fixity != Fixity::Postfix && operator.right() >= place.before)
        {
            self.open_bracket();
        }
        let left =
            Task::Term(first, Place { before: operator.priority, ..Place::operand(operator.left(), depth) });
        let right = Place::operand(operator.right(), depth);
        match fixity {
            Fixity::Infix => {
                self.tasks.extend([Task::Term(self.terms.arg(term, 1), right), Task::Infix(name), left])
            }
            Fixity::Postfix => self.tasks.extend([Task::Postfix(name), left]),
            Fixity::Prefix => {
                self.atom(name);
                self.previous = Previous::Prefix(name);
                if name == names::MINUS && self.options.syntax.is_iso() && self.may_start_with_digit(first) {
                    self.open_bracket();
                    self.tasks.push(Task::Term(first, Place::alone(1200, depth)));
                } else {
                    self.tasks.push(Task::Term(first, right));
                }
            }
        }
    }

    /// In ISO Prolog, a minus before such a term would be read as its sign, even across a space.
    fn may_start_with_digit(&self, term: Of<T>) -> bool {
        match self.terms.as_number(term) {
            Some(number) => number.to_float().is_sign_positive(),
            None => {
                self.operator_of(term).is_some_and(|operator| operator.specifier.fixity() != Fixity::Prefix)
            }
        }
    }

    fn infix(&mut self, name: Atom) {
        match name {
            names::COMMA => self.comma(),
            names::BAR => self.token(if self.options.spaced { "| " } else { "|" }),
            _ => {
                let start = self.out.len();
                self.atom(name);
                let is_word = self.out.ends_with(is_alphanumeric);
                if self.out[start..].starts_with(' ') && (is_word || !self.options.syntax.is_iso()) {
                    self.out.push(' ');
                }
            }
        }
    }

    fn arguments(&mut self, term: Of<T>, index: usize, depth: usize) {
        if index == self.terms.arity(term) {
            return self.token(")");
        }
        if index > 0 {
            self.comma();
        }
        if self.steps >= self.options.budget {
            return self.token("...)");
        }
        let argument = Task::Term(self.terms.arg(term, index), Place::alone(999, depth));
        self.tasks.extend([Task::Arguments(term, index + 1, depth), argument]);
    }

    fn element(&mut self, list: Of<T>, depth: usize) {
        let (head, tail) = (self.terms.arg(list, 0), self.terms.arg(list, 1));
        self.tasks.extend([Task::Tail(tail, depth + 1), Task::Term(head, Place::alone(999, depth + 1))]);
    }

    fn tail(&mut self, tail: Of<T>, depth: usize) {
        if tail == Tagged::NIL {
            self.token("]");
        } else if self.terms.as_cons(tail).is_none() || self.name_of(tail).is_some() {
            self.token("|");
            self.tasks.extend([Task::Text("]"), Task::Term(tail, Place::alone(999, depth))]);
        } else if self.is_cut_off(depth + 1) {
            self.token("|...]");
        } else {
            self.comma();
            self.element(tail, depth);
        }
    }
}
