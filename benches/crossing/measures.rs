//! What crossing between Rust and Prolog costs, in an authoriser with 200,000 facts and cyclic groups.
//! It uses only what every release offers, so that it can be built against any of them.

use std::fmt::Write;
use std::hint::black_box;
use std::time::{Duration, Instant};

use ferz::{Engine, Term};

const USERS: usize = 100_000;
const GROUPS: usize = 2_000;
const DOCUMENTS: usize = 48_000;
const REQUESTS: usize = 20_000;
const TURNS: usize = 5;

const RULES: &str = "
:- dynamic in_group/2, part_of/2, grant/3, filed/2, request/2.
decide(User, Action, Document, Decision) :-
    (   filed(Document, Folder), in_group(User, Own), reaches(Own, Group, [Own]), grant(Group, Action, Folder)
    ->  Decision = allow(Group)
    ;   Decision = deny
    ).
reaches(Group, Group, _).
reaches(Part, Group, Seen) :- part_of(Part, Next), \\+ memberchk(Next, Seen), reaches(Next, Group, [Next|Seen]).
decide_all :- request(User, Document), decide(User, read, Document, _), fail.
decide_all.
count_with(Goal) :- between(1, 1000000, N), call(Goal, N, _), fail.
count_with(_).
";

/// The groups form rings of twenty.
fn facts() -> Vec<(&'static str, Vec<String>)> {
    let group = |number: usize| format!("g{}", number % GROUPS);
    let members = (0..USERS).map(|user| ("in_group", vec![format!("u{user}"), group(user * 7)]));
    let rings =
        (0..GROUPS).map(|part| ("part_of", vec![group(part), group(part / 20 * 20 + (part + 1) % 20)]));
    let filed =
        (0..DOCUMENTS).map(|number| ("filed", vec![format!("d{number}"), format!("f{}", number % 997)]));
    let grant = |number: usize| vec![group(number), "read".to_owned(), format!("f{}", number * 31 % 997)];
    members.chain(rings).chain(filed).chain((0..50_000).map(|number| ("grant", grant(number)))).collect()
}

/// Prints the nanoseconds for each of `count` things.
fn report(name: &str, count: usize, time: Duration) {
    println!("{name}\t{}", time.as_nanos() as f64 / count as f64);
}

pub fn time<T>(name: &str, count: usize, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    report(name, count, start.elapsed());
    result
}

fn run(engine: &mut Engine, goal: &str) -> ferz::Result<()> {
    engine.query(goal)?.next().expect("the goal holds").map(drop)
}

fn decide(engine: &mut Engine, (user, document): &(String, String)) -> ferz::Result<Term> {
    let query = engine.query("decide(User, read, Document, Decision)")?;
    query.bind("User", user)?.bind("Document", document)?.next().expect("it decides")?.get("Decision")
}

/// Returns the engine as it was loaded, with its indexes built.
pub fn measure() -> ferz::Result<Engine> {
    let (facts, mut text) = (facts(), String::from(RULES));
    facts
        .iter()
        .for_each(|(name, args)| writeln!(text, "{name}({}).", args.join(", ")).expect("it is a string"));
    let mut filled = Engine::new();
    time("fact from values", facts.len(), || {
        facts.iter().try_for_each(|(name, args)| filled.assert(Term::compound(name, args)))
    })?;
    let mut engine = Engine::new();
    time("fact from text", facts.len(), || engine.consult("policy.pl", &text))?;
    // The allocator tidies up after so many frees at its next large request, which must not be a timed one.
    drop(facts);

    let request =
        |number: usize| (format!("u{}", number * 7919 % USERS), format!("d{}", number * 613 % DOCUMENTS));
    let requests: Vec<(String, String)> = (0..REQUESTS).map(request).collect();
    requests
        .iter()
        .try_for_each(|(user, document)| engine.assert(Term::compound("request", [user, document])))?;
    // The two ways take turns, since a shared machine's speed drifts. The first turn only warms them up.
    let mut totals = [Duration::ZERO; 2];
    for turn in 0..=TURNS {
        let start = Instant::now();
        run(&mut engine, "decide_all")?;
        let middle = Instant::now();
        requests
            .iter()
            .try_for_each(|request| decide(&mut engine, request).map(|found| drop(black_box(found))))?;
        if turn > 0 {
            totals = [totals[0] + (middle - start), totals[1] + middle.elapsed()];
        }
    }
    report("decision inside Prolog", TURNS * REQUESTS, totals[0]);
    report("decision from Rust", TURNS * REQUESTS, totals[1]);
    time("one-fact query", 200_000, || {
        (0..200_000).try_for_each(|_| {
            let answer = engine.query("filed(Document, Folder)")?.bind("Document", "d7")?.next();
            answer.expect("it is filed")?.get::<String>("Folder").map(|folder| drop(black_box(folder)))
        })
    })?;
    engine.define("successor", 2, |call| call.unify(1, call.get::<i64>(0)? + 1))?;
    time("call of succ/2", 1_000_000, || run(&mut engine, "count_with(succ)"))?;
    time("call of a Rust predicate", 1_000_000, || run(&mut engine, "count_with(successor)"))?;

    // Each round, one user leaves and a new one joins.
    let mut worst = 0;
    for round in 0..3 * USERS {
        let [old, new] = [round, round + USERS].map(|user| format!("u{user}"));
        let start = Instant::now();
        engine.query("retract(in_group(User, _))")?.bind("User", old)?.next().transpose()?;
        engine.assert(Term::compound("in_group", [&new, &format!("g{}", round % GROUPS)]))?;
        decide(&mut engine, &(new, "d7".to_owned()))?;
        worst = worst.max(start.elapsed().as_nanos());
    }
    println!("worst decision\t{worst}");

    let mut worker = Engine::new();
    time("worker by loading", 1, || {
        worker.consult("policy.pl", &text).and_then(|_| decide(&mut worker, &requests[0]))
    })?;
    Ok(worker)
}
