//! What can be wrong with a clause, and the report of it.

use std::io;
use std::ops::Range;

use super::{Layout, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    IllegalCharacter,
    CurlyQuote,
    IllegalNumber,
    BadEscape,
    BackQuotes,
    UnclosedQuote,
    UnclosedComment,
    UnclosedBracket,
    StrayBracket,
    MissingFullStop,
    TermExpected,
    OperatorExpected,
    PriorityClash,
    BareOperator,
    AfterTail,
    AfterFullStop,
    KeyExpected,
    ColonExpected,
    DuplicateKey,
    NotText,
}

/// A problem, the index of the token at fault, and an offset within it.
#[derive(Clone, Copy, Debug)]
pub struct Flaw {
    pub problem: Problem,
    pub token: usize,
    pub offset: usize,
}

impl Problem {
    pub fn at(self, token: usize) -> Flaw {
        Flaw { problem: self, token, offset: 0 }
    }

    /// The argument of `syntax_error/1`.
    pub fn name(self) -> &'static str {
        match self {
            Problem::IllegalCharacter | Problem::CurlyQuote | Problem::NotText => "illegal_character",
            Problem::IllegalNumber => "illegal_number",
            Problem::BadEscape => "undefined_char_escape",
            Problem::BackQuotes => "back_quoted_string",
            Problem::UnclosedQuote => "end_of_file_in_quoted",
            Problem::UnclosedComment => "end_of_file_in_block_comment",
            Problem::UnclosedBracket | Problem::StrayBracket | Problem::TermExpected => "cannot_start_term",
            Problem::MissingFullStop => "end_of_file",
            Problem::OperatorExpected => "operator_expected",
            Problem::PriorityClash | Problem::BareOperator => "operator_clash",
            Problem::AfterTail => "list_rest",
            Problem::AfterFullStop => "end_of_clause_expected",
            Problem::KeyExpected => "key_expected",
            Problem::ColonExpected => "colon_expected",
            Problem::DuplicateKey => "duplicate_key",
        }
    }
}

/// A syntax error, with all that a message needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    /// The argument of `syntax_error/1`.
    pub name: &'static str,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The line, without its end; only a part of a very long one.
    pub source_line: String,
    /// The bytes of `source_line` to point at. It is empty where something is missing.
    pub span: Range<usize>,
    /// What is wrong, in plain words.
    pub message: String,
    /// One thing to do about it.
    pub fix: String,
}

impl SyntaxError {
    pub(super) fn new(name: &'static str, layout: &Layout, span: Span, message: String, fix: String) -> Self {
        let ((line, column), (source_line, span)) = (layout.place(span), layout.excerpt(span));
        SyntaxError { name, line, column, source_line, span, message, fix }
    }
}

#[derive(Debug)]
pub enum ReadError {
    /// The faulty clause has been skipped, so reading can go on.
    Syntax(Box<SyntaxError>),
    Io(io::Error),
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        ReadError::Io(error)
    }
}
