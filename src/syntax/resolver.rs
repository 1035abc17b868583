//! Applying operators to the tokens of a clause whose brackets are known to pair.
//!
//! It is a shunting yard that alternates between two states: an operand is due, or an operator is. Only
//! where an operand is due does `name(` start a compound term. In ISO Prolog an operator cannot be an operand
//! without brackets; otherwise it can, and a prefix operator gives way if an infix one follows it.

mod dicts;

use std::hash::BuildHasher;

use hashbrown::HashTable;

use super::error::{Flaw, Problem};
use super::lexer::{Bracket, Kind, Token, Tokens};
use super::spelling::needs_quotes;
use super::{Layout, Operator, Operators, Quotes, Span, Syntax, Variable, literal};
use crate::term::{Atom, AtomTable, Functor, Record, RecordBuilder, Stored, Tag, names};

/// The priority of an operator that stands as an atom, in ISO Prolog.
const BARE_OPERATOR: u16 = 1201;

#[derive(Clone, Copy)]
struct Operand {
    term: Stored,
    priority: u16,
    /// The token of its principal operator or name.
    token: u32,
    span: Span,
    /// The span with any brackets round it.
    extent: Span,
}

/// An operator that awaits its right operand.
struct Waiting {
    name: Atom,
    priority: u16,
    right: u16,
    token: usize,
    is_prefix: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Clause,
    Brackets,
    Curly,
    Arguments(Atom),
    Elements,
    Tail,
    /// The keys and values of a dict, whose tag is the operand before them.
    Pairs,
}

/// An open bracket, and how high the stacks were when it opened.
#[derive(Clone, Copy)]
struct Group {
    role: Role,
    token: usize,
    operands: usize,
    waiting: usize,
}

/// The resolver's memory, kept from one clause to the next.
#[derive(Default)]
pub struct Stacks {
    builder: RecordBuilder,
    operands: Vec<Operand>,
    waiting: Vec<Waiting>,
    groups: Vec<Group>,
    /// Indexes into the layout's variables, by name.
    variables: HashTable<usize>,
    hasher: foldhash::fast::RandomState,
    unquoted: String,
}

pub struct Resolver<'a> {
    pub tokens: &'a Tokens,
    /// For each opening bracket, the index of its partner.
    pub closers: &'a [usize],
    pub layout: &'a mut Layout,
    pub stacks: &'a mut Stacks,
    pub atoms: &'a mut AtomTable,
    pub operators: &'a Operators,
    pub syntax: Syntax,
}

/// What is due next, and at which token.
enum Due {
    Operand(usize),
    Operator(usize),
    Nothing,
}

impl Resolver<'_> {
    pub fn resolve(mut self) -> Result<Record, Flaw> {
        let Stacks { builder, operands, waiting, groups, variables, .. } = &mut *self.stacks;
        builder.clear();
        operands.clear();
        waiting.clear();
        groups.clear();
        variables.clear();
        if variables.capacity() > 256 {
            *variables = HashTable::new();
        }
        self.layout.spans.clear();
        self.layout.spans.push(Span::default());
        let mut due = self.open(Role::Clause, 0, 0);
        loop {
            due = match due {
                Due::Operand(at) => self.operand(at)?,
                Due::Operator(at) => self.operator(at)?,
                Due::Nothing => break,
            };
        }
        let whole = self.stacks.operands[0];
        self.layout.spans[0] = whole.span;
        Ok(self.stacks.builder.finish(whole.term))
    }

    /// The token at `at`; the full stop for any place beyond it.
    fn token(&self, at: usize) -> Token {
        self.tokens.list[at.min(self.tokens.list.len() - 1)]
    }

    fn touches_previous(&self, at: usize) -> bool {
        self.token(at - 1).span.end == self.token(at).span.start
    }

    fn opens_arguments(&self, at: usize) -> bool {
        self.token(at).kind == Kind::Open(Bracket::Round) && self.touches_previous(at)
    }

    fn starts_term(&self, at: usize) -> bool {
        !matches!(self.token(at).kind, Kind::Close(_) | Kind::Comma | Kind::Bar | Kind::End)
    }

    /// The atom that a name or quoted token spells.
    fn atom(&mut self, at: usize) -> Result<Atom, Flaw> {
        let token = self.token(at);
        let mut text = self.layout.text(token.span);
        if token.kind != Kind::Name {
            text = unquote(text, at, self.syntax, &mut self.stacks.unquoted)?;
        }
        Ok(self.atoms.intern(text))
    }

    /// Pushes the term that the tokens from `first` to `last` spell.
    fn push(&mut self, term: Stored, priority: u16, first: usize, last: usize) -> Due {
        let span = self.token(first).span.through(self.token(last).span);
        self.stacks.operands.push(Operand { term, priority, token: first as u32, span, extent: span });
        Due::Operator(last + 1)
    }

    fn open(&mut self, role: Role, token: usize, next: usize) -> Due {
        let (operands, waiting) = (self.stacks.operands.len(), self.stacks.waiting.len());
        self.stacks.groups.push(Group { role, token, operands, waiting });
        Due::Operand(next)
    }

    fn group(&self) -> Group {
        self.stacks.groups[self.stacks.groups.len() - 1]
    }

    fn operand(&mut self, at: usize) -> Result<Due, Flaw> {
        let term = match self.token(at).kind {
            Kind::Name | Kind::Quoted => return self.atom(at).and_then(|name| self.name(name, at, at)),
            Kind::Variable => self.variable(self.token(at).span),
            Kind::Number(index) => self.stacks.builder.number(&self.tokens.numbers[index as usize]),
            Kind::DoubleQuoted => self.text(at, self.syntax.double_quotes)?,
            Kind::BackQuoted => self.text(at, self.syntax.back_quotes.ok_or(Problem::BackQuotes.at(at))?)?,
            Kind::Open(bracket) => {
                return match (bracket, self.closers[at] == at + 1) {
                    (Bracket::Square, true) => self.name(names::NIL, at, at + 1),
                    (Bracket::Curly, true) => self.name(names::CURLY, at, at + 1),
                    (Bracket::Round, _) => Ok(self.open(Role::Brackets, at, at + 1)),
                    (Bracket::Square, _) => Ok(self.open(Role::Elements, at, at + 1)),
                    (Bracket::Curly, _) => Ok(self.open(Role::Curly, at, at + 1)),
                };
            }
            _ => return Err(Problem::TermExpected.at(at)),
        };
        Ok(self.push(term, 0, at, at))
    }

    /// A name where an operand is due: a functor, a sign, a prefix operator or an atom.
    fn name(&mut self, name: Atom, first: usize, last: usize) -> Result<Due, Flaw> {
        let next = last + 1;
        if self.opens_arguments(next) {
            if self.closers[next] == next + 1 && !self.syntax.is_iso() {
                let term = self.stacks.builder.compound(name, &[]);
                return Ok(self.push(term, 0, first, next + 1));
            }
            return Ok(self.open(Role::Arguments(name), first, next + 1));
        }
        if let Some(index) = self.signed_number(name, last) {
            let term = self.stacks.builder.number(&literal::negated(&self.tokens.numbers[index]));
            return Ok(self.push(term, 0, first, next));
        }
        let mut priority = 0;
        if self.syntax.is_iso() || self.starts_term(next) {
            let definitions = self.operators.lookup(self.syntax, name);
            if let [Some(prefix), ..] = definitions
                && self.starts_term(next)
                && (self.syntax.is_iso() || !self.gives_way(prefix, last)?)
            {
                return self.prefix(name, prefix, last);
            }
            if self.syntax.is_iso() && name != names::COMMA && definitions != [None; 3] {
                priority = BARE_OPERATOR;
            }
        }
        Ok(self.push(name.into(), priority, first, last))
    }

    /// The index of the number that the name at `at` is the minus sign of.
    fn signed_number(&self, name: Atom, at: usize) -> Option<usize> {
        let Kind::Number(index) = self.token(at + 1).kind else { return None };
        let is_sign =
            self.syntax.is_iso() || (self.token(at).kind == Kind::Name && self.touches_previous(at + 1));
        (name == names::MINUS && is_sign).then_some(index as usize)
    }

    /// Whether the prefix operator at `at` is better read as an atom, because an infix operator follows.
    fn gives_way(&mut self, prefix: Operator, at: usize) -> Result<bool, Flaw> {
        let (token, next) = (self.token(at), at + 1);
        if self.token(next).kind != Kind::Name
            || self.opens_arguments(next + 1)
            || !self.starts_term(next + 1)
        {
            return Ok(false);
        }
        if self.is_surely_infix(next + 1)? {
            return Ok(false);
        }
        let name = self.atom(next)?;
        let [next_as_prefix, next_as_infix, _] = self.operators.lookup(self.syntax, name);
        let could_start_operand = next_as_prefix.is_some() || self.signed_number(name, next).is_some();
        let text = self.layout.text(token.span);
        let is_quoted_by_choice = token.kind == Kind::Quoted && !needs_quotes(&text[1..text.len() - 1]);
        Ok(next_as_infix.is_some()
            && (!could_start_operand || is_quoted_by_choice || prefix.priority > self.room()))
    }

    /// Whether the token at `at` can only be an operator, as the slash in `dynamic likes/2`.
    fn is_surely_infix(&mut self, at: usize) -> Result<bool, Flaw> {
        let is_before_operand = matches!(self.token(at + 1).kind, Kind::Number(_) | Kind::Variable);
        if self.token(at).kind != Kind::Name || !is_before_operand {
            return Ok(false);
        }
        let name = self.atom(at)?;
        Ok(matches!(self.operators.lookup(self.syntax, name), [None, Some(_), _]))
    }

    /// The highest priority that the operand now due may have.
    fn room(&self) -> u16 {
        self.stacks.waiting[self.group().waiting..].last().map_or(1200, |outer| outer.right)
    }

    fn prefix(&mut self, name: Atom, operator: Operator, at: usize) -> Result<Due, Flaw> {
        let room = self.room();
        if operator.priority > room && self.syntax.is_iso() {
            return Err(Problem::PriorityClash.at(at));
        }
        let (priority, right) = (operator.priority.min(room), operator.right().min(room));
        self.stacks.waiting.push(Waiting { name, priority, right, token: at, is_prefix: true });
        Ok(Due::Operand(at + 1))
    }

    fn variable(&mut self, span: Span) -> Stored {
        let Stacks { builder, variables: by_name, hasher, .. } = &mut *self.stacks;
        let Layout { source, variables, .. } = &mut *self.layout;
        let name = &source[span.range()];
        if name == "_" {
            return builder.var();
        }
        let (hash, name_of) = (hasher.hash_one(name), |variable: &Variable| &source[variable.span.range()]);
        if let Some(&known) = by_name.find(hash, |&index| name_of(&variables[index]) == name) {
            variables[known].occurrences += 1;
            return variables[known].cell;
        }
        let cell = builder.var();
        by_name.insert_unique(hash, variables.len(), |&index| hasher.hash_one(name_of(&variables[index])));
        variables.push(Variable { cell, span, occurrences: 1 });
        cell
    }

    fn text(&mut self, at: usize, quotes: Quotes) -> Result<Stored, Flaw> {
        let span = self.token(at).span;
        let Stacks { builder, unquoted, .. } = &mut *self.stacks;
        let text = unquote(self.layout.text(span), at, self.syntax, unquoted)?;
        let term = match quotes {
            Quotes::Atom => self.atoms.intern(text).into(),
            Quotes::String => Stored::string(self.atoms.intern(text)),
            Quotes::Codes | Quotes::Chars => text.chars().rfold(Stored::NIL, |rest, character| {
                let is_code = quotes == Quotes::Codes;
                let item =
                    if is_code { Stored::code(character) } else { self.atoms.character(character).into() };
                builder.compound(names::CONS, &[item, rest])
            }),
        };
        self.layout.spans.resize(builder.cells.len(), span);
        Ok(term)
    }

    fn operator(&mut self, at: usize) -> Result<Due, Flaw> {
        let (kind, role) = (self.token(at).kind, self.group().role);
        let name = match (kind, role) {
            (Kind::Close(_) | Kind::End, _) => return self.close(at),
            (Kind::Comma | Kind::Bar, Role::Tail) => return Err(Problem::AfterTail.at(at)),
            (Kind::Comma, Role::Arguments(_) | Role::Elements) | (Kind::Bar, Role::Elements) => {
                self.finish_item()?;
                if let (Kind::Bar, Some(group)) = (kind, self.stacks.groups.last_mut()) {
                    group.role = Role::Tail;
                }
                return Ok(Due::Operand(at + 1));
            }
            (Kind::Comma, Role::Pairs) => return self.finish_item().and_then(|()| self.key(at + 1)),
            (Kind::Open(Bracket::Curly), _) if self.follows_tag(at) => return self.open_dict(at),
            (Kind::Comma, _) => names::COMMA,
            (Kind::Bar, _) => names::BAR,
            (Kind::Name | Kind::Quoted, _) => self.atom(at)?,
            _ => return Err(Problem::OperatorExpected.at(at)),
        };
        let (operator, is_infix) = match self.operators.lookup(self.syntax, name) {
            _ if name == names::COMMA && kind != Kind::Comma => return Err(Problem::OperatorExpected.at(at)),
            [_, Some(infix), postfix] if postfix.is_none() || self.starts_term(at + 1) => (infix, true),
            [_, _, Some(postfix)] => (postfix, false),
            _ if self.is_dot(at) => return self.dot(at),
            _ => return Err(Problem::OperatorExpected.at(at)),
        };
        self.reduce_below(operator.priority)?;
        self.check_top(operator.left(), Some(at))?;
        let priority = operator.priority;
        if is_infix {
            self.stacks.waiting.push(Waiting {
                name,
                priority,
                right: operator.right(),
                token: at,
                is_prefix: false,
            });
            return Ok(Due::Operand(at + 1));
        }
        self.build(name, 1, priority, at, self.token(at).span);
        Ok(Due::Operator(at + 1))
    }

    fn top(&self) -> Operand {
        self.stacks.operands[self.stacks.operands.len() - 1]
    }

    /// Checks the last operand's priority. A clash is blamed on `culprit`, or else on the operand.
    fn check_top(&self, highest: u16, culprit: Option<usize>) -> Result<(), Flaw> {
        let Operand { priority, token, .. } = self.top();
        match priority {
            _ if priority <= highest => Ok(()),
            BARE_OPERATOR => Err(Problem::BareOperator.at(token as usize)),
            _ => Err(Problem::PriorityClash.at(culprit.unwrap_or(token as usize))),
        }
    }

    /// Applies the waiting operators whose right operand cannot hold one of `priority`.
    fn reduce_below(&mut self, priority: u16) -> Result<(), Flaw> {
        let floor = self.group().waiting;
        while self.stacks.waiting.len() > floor
            && let Some(operator) = self.stacks.waiting.pop_if(|operator| operator.right < priority)
        {
            self.check_top(operator.right, None)?;
            let (arity, own_span) = (if operator.is_prefix { 1 } else { 2 }, self.token(operator.token).span);
            self.build(operator.name, arity, operator.priority, operator.token, own_span);
        }
        Ok(())
    }

    /// Completes an argument, an element, or the whole content of a bracket.
    fn finish_item(&mut self) -> Result<(), Flaw> {
        self.reduce_below(u16::MAX)?;
        let is_argument = matches!(self.group().role, Role::Arguments(_) | Role::Elements | Role::Tail);
        if is_argument && self.syntax.is_iso() && self.top().priority != BARE_OPERATOR {
            return self.check_top(999, None);
        }
        Ok(())
    }

    fn close(&mut self, at: usize) -> Result<Due, Flaw> {
        self.finish_item()?;
        let Group { role, token, operands, .. } = self.group();
        self.stacks.groups.pop();
        let (count, whole) =
            (self.stacks.operands.len() - operands, self.token(token).span.through(self.token(at).span));
        match role {
            Role::Clause => return Ok(Due::Nothing),
            Role::Brackets => {
                self.stacks.operands[operands] = Operand { priority: 0, extent: whole, ..self.top() }
            }
            Role::Pairs => self.close_dict(operands, whole)?,
            Role::Curly => self.build(names::CURLY, 1, 0, token, whole),
            Role::Arguments(name) => self.build(name, count, 0, token, whole),
            Role::Elements | Role::Tail => {
                if role == Role::Elements {
                    self.push(Stored::NIL, 0, at, at);
                }
                while self.stacks.operands.len() > operands + 2 {
                    self.build(names::CONS, 2, 0, token, self.token(at).span);
                }
                self.build(names::CONS, 2, 0, token, whole);
            }
        }
        Ok(Due::Operator(at + 1))
    }

    /// Replaces the last `arity` operands, at least one, with a compound that spans them and `own_span`.
    fn build(&mut self, name: Atom, arity: usize, priority: u16, token: usize, own_span: Span) {
        let Stacks { builder, operands, .. } = &mut *self.stacks;
        let first = operands.len() - arity;
        let arguments = &operands[first..];
        let span = Span {
            start: own_span.start.min(arguments[0].extent.start),
            end: own_span.end.max(arguments[arity - 1].extent.end),
        };
        let functor = Functor::new(name, arity);
        let is_list = functor == Functor::CONS;
        let tag = if is_list { Tag::List } else { Tag::Struct };
        let term = Stored::pointer(tag, builder.next_address());
        if !is_list {
            builder.cells.push(functor.header());
        }
        self.layout.spans.resize(builder.cells.len(), span);
        self.layout.spans.extend(arguments.iter().map(|argument| argument.span));
        builder.cells.extend(arguments.iter().map(|argument| argument.term));
        operands.truncate(first);
        operands.push(Operand { term, priority, token: token as u32, span, extent: span });
    }
}

fn unquote<'a>(token: &'a str, at: usize, syntax: Syntax, buffer: &'a mut String) -> Result<&'a str, Flaw> {
    literal::unquote(token, syntax.dialect, buffer).map_err(|(problem, offset)| Flaw {
        problem,
        token: at,
        offset,
    })
}
