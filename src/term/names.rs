//! The atoms that every table starts with, as constants to match on.
//!
//! They are for the hot paths. Elsewhere, match on an atom's text.

use super::Atom;

macro_rules! names {
    ($($name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Place { $($name,)* }
        $(pub const $name: Atom = Atom::from_index(Place::$name as u32);)*
        pub(super) const TEXTS: &[&str] = &[$($text,)*];
    };
}

// `NIL` and `CONS` come first: `AtomTable::new` spells them by dialect.
names! {
    NIL = "[]",
    CONS = "[|]",
    CURLY = "{}",
    COMMA = ",",
    SEMICOLON = ";",
    BAR = "|",
    ARROW = "->",
    SOFT_ARROW = "*->",
    NECK = ":-",
    QUERY = "?-",
    GRAMMAR_ARROW = "-->",
    MATCH_ARROW = "=>",
    COLON = ":",
    CUT = "!",
    NOT_PROVABLE = "\\+",
    TRUE = "true",
    FALSE = "false",
    FAIL = "fail",
    CALL = "call",
    NOT = "not",
    ONCE = "once",
    IGNORE = "ignore",
    FORALL = "forall",
    FINDALL = "findall",
    UNIFY = "=",
    NOT_UNIFIABLE = "\\=",
    IDENTICAL = "==",
    NOT_IDENTICAL = "\\==",
    IS = "is",
    LESS = "<",
    GREATER = ">",
    LESS_OR_EQUAL = "=<",
    GREATER_OR_EQUAL = ">=",
    EQUAL = "=:=",
    NOT_EQUAL = "=\\=",
    BEFORE = "@<",
    AFTER = "@>",
    NOT_AFTER = "@=<",
    NOT_BEFORE = "@>=",
    PLUS = "+",
    MINUS = "-",
    TIMES = "*",
    SLASH = "/",
    DOUBLE_SLASH = "//",
    MOD = "mod",
    BIT_AND = "/\\",
    BIT_OR = "\\/",
    SHIFT_LEFT = "<<",
    SHIFT_RIGHT = ">>",
    CARET = "^",
    QUESTION = "?",
    VAR = "var",
    NONVAR = "nonvar",
    ATOM = "atom",
    NUMBER = "number",
    ATOMIC = "atomic",
    COMPOUND = "compound",
    CALLABLE = "callable",
    INTEGER = "integer",
    FLOAT = "float",
    ARG = "arg",
    ERROR = "error",
    CONTEXT = "context",
    NUMBERED_VAR = "$VAR",
    STREAM = "$stream",
    END_OF_FILE = "end_of_file",
    USER = "user",
    SYSTEM = "system",
    CUT_TO = "$cut",
    SOFT_CUT = "$soft_cut",
    CHOICE_LEVEL = "$level",
    TUPLE = "$tuple",
}
