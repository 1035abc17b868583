//! Where the parts of a term stood in the text, in the form of the read option `subterm_positions/1`.

use crate::machine::Machine;
use crate::stream::Position;
use crate::syntax::{Layout, Span};
use crate::term::{Cell, Fault, Record, Terms, names};

/// A subterm, with the round brackets about it. Offsets are bytes of the layout's source.
struct Part {
    address: usize,
    /// The start and the end of each pair, the outermost first.
    brackets: Vec<(usize, usize)>,
    start: usize,
    end: usize,
}

impl Part {
    fn outer_end(&self) -> usize {
        self.brackets.first().map_or(self.end, |&(_, end)| end)
    }
}

struct Surveyor<'a> {
    machine: &'a mut Machine,
    record: &'a Record,
    layout: Layout,
    /// The offset of each character of the source.
    offsets: Vec<usize>,
    /// What to add to an index of `offsets` for a count of the stream's characters.
    shift: i64,
    /// The parts whose positions are not made yet, each with the variable that stands for it.
    waiting: Vec<(Part, Cell)>,
}

/// The positions of `record`, which is the last term read.
pub(super) fn subterm_positions(machine: &mut Machine, record: &Record) -> Result<Cell, Fault> {
    machine.require_room(16 * record.bytes() + 9 * machine.reader.layout().source.len())?;
    let (layout, Position { chars, line, column, .. }) =
        (machine.reader.layout().clone(), machine.reader.start());
    let offsets: Vec<usize> = layout.source.char_indices().map(|(offset, _)| offset).collect();
    let is_start =
        |&at: &usize| layout.place(Span { start: at as u32, end: at as u32 }) >= (line, column + 1);
    let first = offsets.iter().position(is_start).unwrap_or_default();
    let (start, shift) = (offsets.get(first).copied().unwrap_or_default(), chars as i64 - first as i64);
    let mut surveyor = Surveyor { machine, record, layout, offsets, shift, waiting: Vec::new() };
    let (whole, _) = surveyor.put_off(0, start);
    while let Some((part, var)) = surveyor.waiting.pop() {
        surveyor.machine.spend(16)?;
        let mut position = surveyor.position(&part);
        for &(start, end) in part.brackets.iter().rev() {
            position = surveyor.spanning("parentheses_term_position", [start, end], &[position]);
        }
        surveyor.machine.unify(var, position)?;
    }
    Ok(whole)
}

impl Surveyor<'_> {
    fn text_from(&self, offset: usize) -> &str {
        self.layout.source.get(offset..).unwrap_or_default()
    }

    /// Where the next token starts.
    fn next_token(&self, offset: usize) -> usize {
        let mut rest = self.text_from(offset).trim_start();
        while let Some((inside, closing)) =
            rest.strip_prefix('%').zip(Some("\n")).or(rest.strip_prefix("/*").zip(Some("*/")))
        {
            rest = inside.split_once(closing).map_or("", |(_, after)| after.trim_start());
        }
        self.layout.source.len() - rest.len()
    }

    /// Where the name that starts at `offset` ends.
    fn name_end(&self, offset: usize, name_bytes: usize) -> usize {
        let text = self.text_from(offset).as_bytes();
        let mut length = 0;
        while text.get(length) == Some(&b'\'') {
            length += 1;
            while let Some(&byte) = text.get(length).filter(|&&byte| byte != b'\'') {
                length += if byte == b'\\' { 2 } else { 1 };
            }
            length += 1;
        }
        offset + if length == 0 { name_bytes } else { length }
    }

    /// Notes the subterm at `address`, whose brackets open at `from` or later. Gives its position and its end.
    fn put_off(&mut self, address: usize, mut from: usize) -> (Cell, usize) {
        let (span, mut brackets) = (self.layout.span(address).range(), Vec::new());
        loop {
            from = self.next_token(from);
            match self.text_from(from).bytes().next().filter(|_| from < span.start) {
                Some(b'(') => brackets.push((from, 0)),
                Some(_) => {}
                None => break,
            }
            from += 1;
        }
        let mut closed = span.end;
        for (_, end) in brackets.iter_mut().rev() {
            closed = self.next_token(closed) + 1;
            *end = closed;
        }
        let (part, var) = (Part { address, brackets, start: span.start, end: span.end }, self.machine.var());
        let end = part.outer_end();
        self.waiting.push((part, var));
        (var, end)
    }

    fn count(&self, offset: usize) -> Cell {
        Cell::small(self.offsets.partition_point(|&known| known < offset) as i64 + self.shift)
    }

    fn spanning(&mut self, name: &str, ends: [usize; 2], more: &[Cell]) -> Cell {
        let arguments = [&ends.map(|offset| self.count(offset)), more].concat();
        self.machine.term(name, &arguments)
    }

    fn position(&mut self, part: &Part) -> Cell {
        let (term, ends) = (self.record.deref(self.record.fetch(part.address)), [part.start, part.end]);
        let opening = self.text_from(part.start).bytes().next();
        let is_quoted = matches!(opening, Some(b'"' | b'`'));
        let Some(functor) = self.record.functor(term).filter(|_| term.is_compound()) else {
            return self.spanning(if is_quoted { "string_position" } else { "-" }, ends, &[]);
        };
        let name_bytes = self.machine.atoms.name(functor.name()).len();
        let addresses: Vec<usize> =
            (0..functor.arity()).map(|index| self.record.arg_address(term, index)).collect();
        match (functor.name(), &addresses[..], opening) {
            (names::CONS, [_, _], _) if is_quoted => self.spanning("string_position", ends, &[]),
            (names::CONS, [_, _], Some(b'[')) => self.list_position(part),
            (names::CURLY, &[inside], Some(b'{')) => {
                let (inside, _) = self.put_off(inside, part.start + 1);
                self.spanning("brace_term_position", ends, &[inside])
            }
            _ => self.term_position(part, name_bytes, &addresses),
        }
    }

    fn list_position(&mut self, part: &Part) -> Cell {
        let (mut address, mut from, mut elements) = (part.address, part.start, Vec::new());
        while matches!(self.text_from(from).bytes().next(), Some(b'[' | b','))
            && let list = self.record.deref(self.record.fetch(address))
            && self.record.as_cons(list).is_some()
        {
            let (element, end) = self.put_off(self.record.arg_address(list, 0), from + 1);
            elements.push(element);
            (address, from) = (self.record.arg_address(list, 1), self.next_token(end));
        }
        let has_tail = self.text_from(from).starts_with('|');
        let tail = if has_tail { self.put_off(address, from + 1).0 } else { self.machine.atom("none") };
        let elements = self.machine.list(&elements);
        self.spanning("list_position", [part.start, part.end], &[elements, tail])
    }

    fn term_position(&mut self, part: &Part, name_bytes: usize, addresses: &[usize]) -> Cell {
        let (mut name_start, mut arguments) = (part.start, Vec::new());
        let is_operand_first = |&&first: &&usize| {
            self.layout.span(first).range().start <= part.start || self.text_from(part.start).starts_with('(')
        };
        if let Some(&left) = addresses.first().filter(is_operand_first) {
            let (left, end) = self.put_off(left, part.start);
            arguments.push(left);
            name_start = self.next_token(end);
        }
        let name_end = self.name_end(name_start, name_bytes);
        let mut from =
            name_end + usize::from(arguments.is_empty() && self.text_from(name_end).starts_with('('));
        for &address in &addresses[arguments.len()..] {
            let (argument, end) = self.put_off(address, from);
            arguments.push(argument);
            from = end;
        }
        let more = [self.count(name_start), self.count(name_end), self.machine.list(&arguments)];
        self.spanning("term_position", [part.start, part.end], &more)
    }
}
