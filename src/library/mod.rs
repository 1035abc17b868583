//! The libraries and example programs that are written in Prolog and compiled into the binary.

mod index;

pub use index::{exporter, exports, named};

use crate::{clpfd, tabling, trace};

/// A bundled file. Its first clause declares its module.
pub struct Library {
    /// The `Name` of `library(Name)`.
    pub name: &'static str,
    pub text: &'static str,
}

impl Library {
    /// Its name, unless it is part of `system`, which the manual has by topic.
    pub fn title(&self) -> &'static str {
        match self.name {
            "system" | "system/control" | "system/interpreter" => "Control",
            "load" | "system/expansion" | "system/sources" => "Loading",
            "system/solutions" => "All solutions",
            "system/attributes" => "Attributed variables",
            "system/dicts" => "Dicts",
            name => name,
        }
    }

    /// Whether its exports can be called without an import.
    pub fn autoloads(&self) -> bool {
        !["clpfd", "record", "watchers", "html_write"].contains(&self.name) && !self.name.starts_with("dcg/")
    }
}

/// A library is in the file of its name, unless it is the Prolog half of a subsystem.
macro_rules! libraries {
    (@text $name:literal) => { include_str!(concat!($name, ".pl")) };
    (@text $name:literal $text:path) => { $text };
    ($($name:literal $(($text:path))?)*) => {
        &[$(Library { name: $name, text: libraries!(@text $name $($text)?) }),*]
    };
}

/// How many of the first [`LIBRARIES`] have no header to find their names by. With those in `system/` they make up
/// the module `system`, whose predicates are visible everywhere.
pub const SYSTEM_COUNT: usize = 2;

/// An unknown name is looked for in this order, so the most used come first.
pub const LIBRARIES: &[Library] = libraries![
    "system" "load"
    "lists" "apply" "system/solutions" "system/attributes" "system/control" "error" "aggregate" "yall" "pairs" "assoc" "ordsets" "sort" "dif" "random"
    "system/expansion" "system/sources" "system/interpreter" "system/dicts"
    "solution_sequences" "tabling"(tabling::LIBRARY) "time" "trace"(trace::LIBRARY)
    "freeze" "when" "plunit" "strings" "option" "gensym" "debug" "terms"
    "records" "rbtrees" "arithmetic" "occurs" "nb_set" "heaps" "ugraphs" "date" "writef" "backcomp" "pure_input" "readutil" "ctypes" "edinburgh" "filesex" "messages"
    "prolog_code" "varnumbers" "ignored" "portray" "md5" "sha" "hashtable" "csv" "main" "wildcards" "parse_time"
    "codesio" "charsio" "memfile" "broadcast" "settings" "pprint" "portray_text" "utf8" "readln" "quintus" "tuning"
    "sgml_write" "comments" "crypto" "dicts" "json" "functions" "introspection" "uri" "base64" "tries" "operators" "persistency" "apply_macros"
    "clpfd"(clpfd::LIBRARY) "dcg/basics" "dcg/high_order" "record" "watchers" "html_write"
];

/// The name and the text of each program that `consult(example(Name))` loads.
pub const EXAMPLES: &[(&str, &str)] = &[
    ("queens", include_str!("../../examples/queens.pl")),
    ("queens_select", include_str!("../../examples/queens_select.pl")),
    ("queens_clpfd", include_str!("../../examples/queens_clpfd.pl")),
];
