//! Decides requests by a policy in Prolog, with one engine for each worker thread.
//!
//! Requests and grants cross the boundary through serde. Who belongs to which group stays in Rust.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use ferz::{Engine, Limits, Term};
use serde::{Deserialize, Serialize};

const POLICY: &str = "
    decide(request(User, _, Path), allow(owner)) :- home_of(User, Path), !.
    decide(request(User, Action, Path), allow(Group)) :-
        in_group(User, Group),
        grant(Group, Granted, Folder),
        covers(Granted, Action),
        below(Path, Folder),
        !.
    decide(_, deny).

    home_of(User, Path) :- atom_concat('/home/', User, Home), below(Path, Home).

    covers(Action, Action).
    covers(write, read).
";

#[derive(Clone, Copy, Debug, Serialize)]
enum Action {
    Read,
    Write,
}

#[derive(Serialize)]
struct Request {
    user: &'static str,
    action: Action,
    path: &'static str,
}

#[derive(Serialize)]
struct Grant {
    group: &'static str,
    action: Action,
    folder: &'static str,
}

#[derive(Deserialize)]
enum Decision {
    Allow { as_role: String },
    Deny,
}

type Directory = HashMap<&'static str, Vec<&'static str>>;

const GRANTS: [Grant; 2] = [
    Grant { group: "staff", action: Action::Read, folder: "/reports" },
    Grant { group: "editors", action: Action::Write, folder: "/reports" },
];

fn policy_engine(directory: Arc<Directory>) -> ferz::Result<Engine> {
    let limits = Limits::default().inferences(100_000).time(Duration::from_secs(1)).memory(16 << 20);
    let mut engine = Engine::builder().limits(limits).build();
    engine.define("below", 2, |call| {
        let (path, folder): (String, String) = (call.get(0)?, call.get(1)?);
        Ok(std::path::Path::new(&path).starts_with(folder) && !path.contains(".."))
    })?;
    engine.define_nondet("in_group", move |call| {
        let user: String = call.get(0)?;
        let groups = directory.get(user.as_str()).cloned().unwrap_or_default();
        Ok(groups.into_iter().map(move |group| Ok([Term::from(&user), Term::from(group)])))
    })?;
    engine.consult("policy.pl", POLICY)?;
    for grant in &GRANTS {
        engine.assert(Term::from_serde(grant)?)?;
    }
    Ok(engine)
}

fn decide(engine: &mut Engine, request: &Request) -> ferz::Result<Decision> {
    let mut query = engine.query("decide(Request, Decision)")?.bind("Request", Term::from_serde(request)?)?;
    query.next().map_or(Ok(Decision::Deny), |answer| answer?.get::<Term>("Decision")?.deserialize())
}

fn serve(directory: Arc<Directory>, requests: &[Request]) -> ferz::Result<()> {
    let mut engine = policy_engine(directory)?;
    for request @ Request { user, action, path } in requests {
        let verdict = match decide(&mut engine, request) {
            Ok(Decision::Allow { as_role }) => format!("allowed as {as_role}"),
            Ok(Decision::Deny) => "denied".to_owned(),
            Err(error) => format!("denied, because {error}"),
        };
        println!("{user:?} {action:?} {path}: {verdict}");
    }
    Ok(())
}

fn main() -> ferz::Result<()> {
    let directory = Arc::new(Directory::from([("ann", vec!["staff", "editors"]), ("bob", vec!["staff"])]));
    let requests = [
        Request { user: "ann", action: Action::Write, path: "/reports/may" },
        Request { user: "bob", action: Action::Write, path: "/reports/may" },
        Request { user: "bob", action: Action::Read, path: "/reports/may" },
        Request { user: "bob", action: Action::Write, path: "/home/bob/notes" },
        Request { user: "bob", action: Action::Read, path: "/home/bob/../ann" },
        Request { user: "eve, _, _), allow(root)", action: Action::Read, path: "/reports" },
    ];
    std::thread::scope(|scope| {
        let spawn = |batch| {
            let directory = Arc::clone(&directory);
            scope.spawn(move || serve(directory, batch))
        };
        let workers: Vec<_> = requests.chunks(2).map(spawn).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("a worker panicked"))
    })
}
