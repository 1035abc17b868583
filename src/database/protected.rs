//! The names that no program may redefine: the control constructs and the built-ins of ISO Prolog.

/// Every other name, built in or not, is the program's to take.
pub fn is_protected(name: &str, arity: usize) -> bool {
    matches!(
        (name, arity),
        ("call", 1..)
            | ("!" | "true" | "fail" | "false" | "repeat" | "at_end_of_stream", 0)
            | ("halt" | "nl" | "flush_output", 0 | 1)
            | (
                "\\+"
                    | "once"
                    | "throw"
                    | "var"
                    | "nonvar"
                    | "atom"
                    | "number"
                    | "atomic"
                    | "compound"
                    | "callable"
                    | "integer"
                    | "float"
                    | "ground"
                    | "acyclic_term"
                    | "asserta"
                    | "assertz"
                    | "retract"
                    | "retractall"
                    | "abolish"
                    | "current_predicate"
                    | "current_input"
                    | "current_output"
                    | "set_input"
                    | "set_output"
                    | "at_end_of_stream"
                    | "dynamic"
                    | "discontiguous"
                    | "multifile"
                    | "initialization"
                    | ":-"
                    | "?-",
                1,
            )
            | (
                "close"
                    | "get_char"
                    | "get_code"
                    | "get_byte"
                    | "peek_char"
                    | "peek_code"
                    | "peek_byte"
                    | "put_char"
                    | "put_code"
                    | "put_byte"
                    | "read"
                    | "write"
                    | "writeq"
                    | "write_canonical",
                1 | 2,
            )
            | (
                "," | ";"
                    | "|"
                    | "->"
                    | "*->"
                    | ":"
                    | ":-"
                    | "="
                    | "\\="
                    | "=="
                    | "\\=="
                    | "@<"
                    | "@>"
                    | "@=<"
                    | "@>="
                    | "is"
                    | "<"
                    | ">"
                    | "=<"
                    | ">="
                    | "=:="
                    | "=\\="
                    | "=.."
                    | "unify_with_occurs_check"
                    | "subsumes_term"
                    | "copy_term"
                    | "term_variables"
                    | "sort"
                    | "keysort"
                    | "length"
                    | "clause"
                    | "stream_property"
                    | "set_stream_position"
                    | "char_conversion"
                    | "current_char_conversion"
                    | "atom_length"
                    | "atom_chars"
                    | "atom_codes"
                    | "char_code"
                    | "number_chars"
                    | "number_codes"
                    | "set_prolog_flag"
                    | "current_prolog_flag",
                2,
            )
            | ("read_term" | "write_term" | "phrase", 2 | 3)
            | ("open", 3 | 4)
            | ("sub_atom", 5)
            | (
                "catch"
                    | "compare"
                    | "functor"
                    | "arg"
                    | "findall"
                    | "bagof"
                    | "setof"
                    | "op"
                    | "current_op"
                    | "atom_concat",
                3,
            )
    )
}
