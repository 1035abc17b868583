//! Reading `Tag{Key: Value}` and `Dict.Key`. Both are tried only where the text would otherwise be a syntax error.

use super::{Due, Operand, Resolver, Role, Waiting};
use crate::syntax::error::{Flaw, Problem};
use crate::syntax::lexer::{Bracket, Kind};
use crate::syntax::writer::DOT_PRIORITY;
use crate::syntax::{Span, literal};
use crate::term::{Stored, Terms, dict, names};

impl Resolver<'_> {
    /// Whether the bracket at `at` touches a variable or an atom.
    pub(super) fn follows_tag(&self, at: usize) -> bool {
        let tag = self.top().term;
        let is_word = !matches!(self.token(at - 1).kind, Kind::Close(Bracket::Square | Bracket::Curly));
        !self.syntax.is_iso()
            && self.touches_previous(at)
            && is_word
            && (tag.is_var() || tag.as_atom().is_some())
    }

    pub(super) fn open_dict(&mut self, at: usize) -> Result<Due, Flaw> {
        self.open(Role::Pairs, at, at + 1);
        if self.closers[at] == at + 1 { self.close(at + 1) } else { self.key(at + 1) }
    }

    /// Takes a key and its colon.
    pub(super) fn key(&mut self, at: usize) -> Result<Due, Flaw> {
        let (key, last) = match self.token(at).kind {
            Kind::Name | Kind::Quoted => {
                let name = self.atom(at)?;
                match self.signed_number(name, at) {
                    Some(index) => (literal::negated(&self.tokens.numbers[index]).as_cell(), at + 1),
                    None => (Some(name.into()), at),
                }
            }
            Kind::Number(index) => (self.tokens.numbers[index as usize].as_cell(), at),
            Kind::Open(Bracket::Square) if self.closers[at] == at + 1 => (Some(Stored::NIL), at + 1),
            Kind::Open(Bracket::Curly) if self.closers[at] == at + 1 => (Some(names::CURLY.into()), at + 1),
            _ => (None, at),
        };
        self.push(key.ok_or(Problem::KeyExpected.at(at))?, 0, at, last);
        match self.layout.text(self.token(last + 1).span) {
            ":" => Ok(Due::Operand(last + 2)),
            _ => Err(Problem::ColonExpected.at(last + 1)),
        }
    }

    /// Makes a dict of the operands from `first` on, and of the one before them.
    pub(super) fn close_dict(&mut self, first: usize, brackets: Span) -> Result<(), Flaw> {
        let pairs = self.stacks.operands[first..].as_chunks_mut::<2>().0;
        dict::sort(self.atoms, pairs, |[key, _]| key.term)
            .map_err(|[key, _]| Problem::DuplicateKey.at(key.token as usize))?;
        pairs.iter_mut().for_each(|pair| pair.reverse());
        let (arity, tag) = (2 * pairs.len() + 1, self.stacks.operands[first - 1]);
        self.build(names::DICT, arity, 0, tag.token as usize, brackets);
        Ok(())
    }

    pub(super) fn is_dot(&self, at: usize) -> bool {
        !self.syntax.is_iso()
            && self.layout.text(self.token(at).span) == "."
            && self.touches_previous(at)
            && self.starts_term(at + 1)
    }

    /// After anything that cannot be a dict or a list of pairs, a dot is more likely a full stop that lacks its space.
    pub(super) fn dot(&mut self, at: usize) -> Result<Due, Flaw> {
        self.reduce_below(DOT_PRIORITY)?;
        let Operand { term, .. } = self.top();
        let name =
            self.stacks.builder.functor(term).filter(|_| term.is_compound()).map(|functor| functor.name());
        if !term.is_var() && !matches!(name, Some(names::DICT | names::DOT | names::CONS)) {
            return Err(Problem::OperatorExpected.at(at));
        }
        let (priority, right) = (DOT_PRIORITY, DOT_PRIORITY - 1);
        self.stacks.waiting.push(Waiting { name: names::DOT, priority, right, token: at, is_prefix: false });
        if matches!(self.token(at + 1).kind, Kind::Name | Kind::Quoted) && !self.opens_arguments(at + 2) {
            // A key is never an operator.
            let key = self.atom(at + 1)?;
            return Ok(self.push(key.into(), 0, at + 1, at + 1));
        }
        Ok(Due::Operand(at + 1))
    }
}
