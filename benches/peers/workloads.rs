//! The programs that are timed, written out to a scratch folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Where Debian's `gprolog-doc` has the classic programs; `CLASSIC_PROGRAMS` names another place.
const CLASSIC_FOLDER: &str = "/usr/share/doc/gprolog-doc/examples/ExamplesPl";

/// Each is repeated enough to take SWI-Prolog about a third of a second.
const CLASSICS: [(&str, usize); 17] = [
    ("boyer", 20),
    ("browse", 15),
    ("cal", 60),
    ("chat_parser", 60),
    ("crypt", 2500),
    ("ham", 15),
    ("meta_qsort", 1200),
    ("nand", 400),
    ("nrev", 12),
    ("poly_10", 200),
    ("qsort", 15000),
    ("queens", 15),
    ("queensn", 5),
    ("query", 1500),
    ("sendmore", 130),
    ("tak", 30),
    ("zebra", 300),
];

pub struct Workload {
    pub name: String,
    pub program: Option<PathBuf>,
    pub goal: &'static str,
    /// Whether it needs nothing beyond ISO Prolog, a few list predicates and `gnu_domains.pl`.
    pub is_portable: bool,
    pub extra_rounds: usize,
}

fn workload(name: &str, program: PathBuf) -> Workload {
    Workload { name: name.into(), program: Some(program), goal: "main", is_portable: false, extra_rounds: 1 }
}

pub fn write_all(scratch: &Path) -> io::Result<Vec<Workload>> {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let write = |name: &str, text: String| {
        let path = scratch.join(name).with_extension("pl");
        std::fs::write(&path, text).map(|()| workload(name, path))
    };
    let mut workloads = Vec::new();
    for (example, size) in [("queens", 11), ("queens_select", 10)] {
        let text = std::fs::read_to_string(project.join("examples").join(example).with_extension("pl"))?;
        let main = format!("main :- again(5), findall(Qs, queens({size}, Qs), All), write(All), nl.\n");
        let again =
            format!("again(0) :- !.\nagain(N) :- \\+ (queens({size}, _), fail), M is N - 1, again(M).\n");
        workloads.push(Workload {
            is_portable: true,
            ..write(&format!("{example}_{size}"), text + &main + &again)?
        });
    }
    let classics = std::env::var_os("CLASSIC_PROGRAMS").map_or(CLASSIC_FOLDER.into(), PathBuf::from);
    for (name, count) in CLASSICS {
        let Ok(text) = std::fs::read_to_string(classics.join(name).with_extension("pl")) else { continue };
        let quietly = if name == "query" { "fail" } else { "false" };
        let driver = format!(
            "main :- again({count}), benchmark(true).\nget_cpu_time(0).\n\
             again(1) :- !.\nagain(N) :- \\+ \\+ benchmark({quietly}), M is N - 1, again(M).\n"
        );
        // One has its own string/1, for which SWI-Prolog would run the type test.
        let text = text.replace(":- include(common).", &driver).replace("string(", "own_string(");
        workloads.push(Workload { is_portable: true, ..write(&format!("classic_{name}"), text)? });
    }
    let mut own: Vec<PathBuf> =
        project.join("benches/programs").read_dir()?.flatten().map(|entry| entry.path()).collect();
    own.sort();
    for path in own {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let is_portable = name.starts_with("domains_");
        workloads.push(Workload { is_portable, ..write(&name, std::fs::read_to_string(&path)?)? });
    }

    // It is never held whole, since a child's peak memory starts from this process's.
    let facts =
        write("load_200000_facts", "main :- flight(199999, From, To, _), print(From-To), nl.\n".into())?;
    let mut file =
        io::BufWriter::new(std::fs::File::options().append(true).open(scratch.join("load_200000_facts.pl"))?);
    for number in 0..200_000 {
        writeln!(file, "flight({number}, city{}, city{}, {}).", number % 977, number % 5003, number % 1440)?;
    }
    file.flush()?;
    workloads.push(facts);
    workloads.push(Workload {
        program: None,
        goal: "true",
        extra_rounds: 10,
        ..workload("start", PathBuf::new())
    });
    Ok(workloads)
}
