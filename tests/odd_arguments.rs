//! Every built-in, whatever its arguments, succeeds, fails or raises a Prolog error.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use ferz::{Engine, ErrorKind, Limits};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Goals that bind `X`. None names a file outside the current folder.
const ODD_VALUES: &[&str] = &[
    "true",
    "X = Shared",
    "X = word",
    "X = []",
    "X = 'é東'",
    "X = \"text ~w ~a\"",
    "X = 0",
    "X = 1",
    "X = -1",
    "X = 1114112",
    "X = 1152921504606846975",
    "X = -9223372036854775808",
    "X is 10 ^ 30",
    "X = -2.5",
    "X is 10.0 ^ 300",
    "X is rdiv(-1, 3)",
    "X = f(Shared, a)",
    "dict_pairs(X, Shared, [a-1, 2-_])",
    "compound_name_arguments(X, empty, [])",
    "X = [a, b]",
    "X = [1, 2, 3]",
    "X = [Shared, _]",
    "X = [a-1|_]",
    "X = [a|b]",
    "X = [a, 0'b|X]",
    "X = [X]",
    "X = f(X)",
    "X = 1 + X",
    "X = (true, X)",
    "X = user:X",
    "X = word/1",
    "X = (word :- Shared)",
    "X = user_output",
    "X = '$stream'(99)",
    "X = '$VAR'(-1)",
    "freeze(X, true)",
    "length(L, 70), foldl([_, T, T-T]>>true, L, Shared, X)",
];

/// Calling one of these never ends.
const ENDLESS_GOALS: &[&str] = &["X = (true, X)"];

fn engine(iso: bool, has_files: bool) -> Engine {
    let limits = Limits::default().memory(16 << 20).inferences(20_000).time(Duration::from_secs(20));
    let builder = Engine::builder().iso(iso).limits(limits).allow_files(has_files).allow_environment(true);
    let mut engine = builder.output(std::io::sink()).error_output(std::io::sink()).build();
    let clauses =
        ODD_VALUES.iter().enumerate().map(|(index, goal)| format!("odd({index}, Shared, X) :- {goal}.\n"));
    engine.consult("odd.pl", &clauses.collect::<String>()).unwrap();
    engine
}

fn built_ins(engine: &mut Engine) -> Vec<(String, usize)> {
    let answers = engine.query("current_predicate(system:Name/Arity)").unwrap().map(Result::unwrap);
    let mut found: Vec<(String, usize)> =
        answers.map(|answer| (answer.get("Name").unwrap(), answer.get("Arity").unwrap())).collect();
    // These do as they are told, however odd that is.
    found.retain(|(name, _)| !["halt", "sleep"].contains(&name.as_str()));
    found.sort();
    found
}

fn programs_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    let entries = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some_and(|end| end == "pl"))
}

/// The part of the module `system` that is written in Prolog.
static SYSTEM_CLAUSES: LazyLock<String> = LazyLock::new(|| {
    let parts = programs_in("src/library/system").map(|path| std::fs::read_to_string(path).unwrap());
    let core = [include_str!("../src/library/system.pl"), include_str!("../src/library/load.pl")];
    core.concat() + &parts.collect::<String>()
});

/// Whether the call ends as it should, for its first few answers. Only a goal that is itself endless may use up
/// its inferences: a cyclic one, or one in Prolog that follows an open or cyclic list.
fn ends_well(engine: &mut Engine, module: &str, name: &str, values: &[usize]) -> bool {
    let setup: String = values
        .iter()
        .enumerate()
        .map(|(place, value)| format!("odd({value}, _Shared, _X{place}), "))
        .collect();
    let arguments: Vec<String> = (0..values.len()).map(|place| format!("_X{place}")).collect();
    let text = format!(
        "{setup} _Goal =.. [Name{}], call(Module:_Goal)",
        arguments.iter().map(|name| format!(", {name}")).collect::<String>()
    );
    let query = engine.query(&text).unwrap().bind("Name", name).unwrap().bind("Module", module).unwrap();
    let kinds: Vec<ErrorKind> = query.take(3).filter_map(|answer| Some(answer.err()?.kind())).collect();
    let is_helper =
        module != "user" || name.starts_with('$') && SYSTEM_CLAUSES.contains(&format!("\n'{name}'("));
    let may_be_endless = is_helper || values.iter().any(|&value| ENDLESS_GOALS.contains(&ODD_VALUES[value]));
    !kinds.contains(&ErrorKind::TimeLimit) && (may_be_endless || !kinds.contains(&ErrorKind::InferenceLimit))
}

#[test]
fn built_ins_take_any_arguments() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let tries: usize = std::env::var("TRIES").map_or(60, |tries| tries.parse().unwrap());
    let (mut random, mut faults) = (Xoshiro256PlusPlus::seed_from_u64(1), Vec::new());
    let names = built_ins(&mut engine(false, true));
    assert!(names.len() > 300);
    for (name, arity) in names {
        let mut engines = [engine(false, true), engine(true, true)];
        for round in 0..tries.min(ODD_VALUES.len().saturating_pow(arity as u32) + 1) {
            // Each value comes first in turn, and the others are drawn.
            let values: Vec<usize> = (0..arity)
                .map(|place| {
                    if place == 0 {
                        round % ODD_VALUES.len()
                    } else {
                        random.random_range(0..ODD_VALUES.len())
                    }
                })
                .collect();
            let engine = &mut engines[usize::from(round >= ODD_VALUES.len() && random.random_bool(0.4))];
            if !catch_unwind(AssertUnwindSafe(|| ends_well(engine, "user", &name, &values))).unwrap_or(false)
            {
                faults.push(format!(
                    "{name}: {:?}",
                    values.iter().map(|&value| ODD_VALUES[value]).collect::<Vec<_>>()
                ));
                break;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_insides_of_the_libraries_take_any_arguments() {
    let mut engine = engine(false, false);
    for path in programs_in("src/library") {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let query = engine.query("catch(use_module(library(Name), []), _, true)").unwrap();
        query.bind("Name", name).unwrap().for_each(drop);
    }
    let others = "forall(member(_Name, [clpfd, tabling, trace, dcg/basics, dcg/high_order]), use_module(library(_Name), []))";
    let listed =
        "current_module(Module), \\+ memberchk(Module, [user, system]), current_predicate(Module:Name/Arity)";
    let answers = engine.query(&format!("{others}, {listed}")).unwrap().map(Result::unwrap);
    let predicates: Vec<(String, String, usize)> = answers
        .map(|answer| {
            (answer.get("Module").unwrap(), answer.get("Name").unwrap(), answer.get("Arity").unwrap())
        })
        .collect();
    assert!(predicates.len() > 700, "{}", predicates.len());
    let tries: usize = std::env::var("TRIES").map_or(3, |tries| tries.parse().unwrap());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (module, name, arity) in predicates {
        for _ in 0..tries {
            let values: Vec<usize> = (0..arity).map(|_| random.random_range(0..ODD_VALUES.len())).collect();
            assert!(ends_well(&mut engine, &module, &name, &values), "{module}:{name}: {values:?}");
        }
    }
}
