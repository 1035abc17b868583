//! An authoriser under random requests, limits and changes, beside a plain model. The seed is fixed.
//!
//! `REQUESTS=1000000 cargo test --release --test soak` is the long form. The test is alone here, as it reads the
//! process's size.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use ferz::{Engine, ErrorKind, Limits, Term};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const NODES: u32 = 60;
const FOLDERS: u32 = 6;

const POLICY: &str = "
:- dynamic([in_group/2, grant/2, guest/2], [incremental(true)]), dynamic(context/2), dynamic(busy/0).
:- table within/2 as incremental.
within(Member, Group) :- joins(Member, Group).
within(Member, Group) :- within(Member, Part), joins(Part, Group).
:- table joins/2 as incremental.
joins(Member, Group) :- in_group(Member, Group) ; guest(Member, Group).
may(User, Folder) :-
    setup_call_cleanup(assertz(busy), ( within(User, Group), grant(Group, Folder), trusted(Folder) -> true ), retract(busy)).
";

#[derive(Default)]
struct Model {
    in_group: BTreeSet<[u32; 2]>,
    grant: BTreeSet<[u32; 2]>,
}

impl Model {
    fn allows(&self, user: u32, folder: u32, guest: Option<[u32; 2]>, has_mfa: bool) -> bool {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![user]);
        while let Some(member) = waiting.pop() {
            let own = self.in_group.range([member, 0]..[member + 1, 0]).copied().chain(guest);
            waiting.extend(
                own.filter(|&[from, group]| from == member && reached.insert(group)).map(|[_, group]| group),
            );
        }
        (has_mfa || folder > 0) && reached.iter().any(|&group| self.grant.contains(&[group, folder]))
    }
}

/// It keeps the number of facts near `wanted`.
fn change(engine: &mut Engine, name: &str, facts: &mut BTreeSet<[u32; 2]>, new: [u32; 2], wanted: usize) {
    if facts.len() >= wanted {
        let old = *facts.range(new..).next().or(facts.first()).unwrap();
        assert!(facts.remove(&old) && engine.retract(Term::compound(name, old)).unwrap() == 1);
    } else if facts.insert(new) {
        engine.assert(Term::compound(name, new)).unwrap();
    }
}

fn resident_kilobytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok())
}

#[test]
fn no_decision_is_wrong_and_memory_stays_flat() {
    let requests: u32 = std::env::var("REQUESTS").map_or(20_000, |count| count.parse().unwrap());
    let (mut random, mut model, mut engine) =
        (Xoshiro256PlusPlus::seed_from_u64(1), Model::default(), Engine::new());
    let trusted = |call: &mut ferz::Call| {
        let is_open = call.get::<u32>(0)? > 0;
        let context = call.query("context(_, Mfa)")?.next().expect("a request has a context")?;
        Ok(is_open || *context.get::<Arc<bool>>("Mfa")?)
    };
    engine.define("trusted", 1, trusted).unwrap();
    engine.consult("policy.pl", POLICY).unwrap();
    let (mut outcomes, mut early) = ([0; 3], None);
    for number in 0..requests {
        let [user, member, group] = [(); 3].map(|()| random.random_range(0..NODES));
        let (folder, has_mfa) = (random.random_range(0..FOLDERS), random.random_bool(0.5));
        match random.random_range(0..1000) {
            // A fork starts with no tables, and so would hide a leak in them.
            0 if number < requests / 2 => engine = engine.fork(),
            ..200 => change(&mut engine, "in_group", &mut model.in_group, [member, group], 70),
            200..300 => change(&mut engine, "grant", &mut model.grant, [group, folder], 30),
            _ => {}
        }
        let guest = random.random_bool(0.3).then_some([member, group]);
        let limits = match random.random_range(0..4) {
            0 => Limits::default().inferences(random.random_range(0..80)),
            1 => Limits::default().time(Duration::from_micros(random.random_range(0..30))),
            _ => Limits::default(),
        };
        let context =
            Term::compound("context", [Term::from(format!("request{number}")), Arc::new(has_mfa).into()]);
        let query = engine.query("may(User, Folder)").unwrap().bind("User", user).unwrap();
        let mut query = query.bind("Folder", folder).unwrap().limits(limits).assume(context).unwrap();
        if let Some(pair) = guest {
            query = query.assume(Term::compound("guest", pair)).unwrap();
        }
        let answer = if random.random_bool(0.1) {
            query.next_within(Duration::ZERO)
        } else {
            Poll::Ready(query.next())
        };
        drop(query);
        match answer {
            Poll::Ready(Some(Err(error))) => {
                assert!(
                    matches!(error.kind(), ErrorKind::InferenceLimit | ErrorKind::TimeLimit),
                    "{number}: {error}"
                );
                outcomes[2] += 1;
            }
            Poll::Ready(answer) => {
                assert_eq!(answer.is_some(), model.allows(user, folder, guest, has_mfa), "request {number}");
                outcomes[usize::from(answer.is_some())] += 1;
            }
            Poll::Pending => {}
        }
        if number == requests / 2 {
            early = resident_kilobytes();
        }
    }
    assert_eq!(engine.query("context(_, _) ; guest(_, _) ; busy").unwrap().count(), 0);
    println!(
        "denied, allowed, stopped: {outcomes:?}; kB half way and at the end: {early:?}, {:?}",
        resident_kilobytes()
    );
    assert!(outcomes.iter().all(|&count| count > requests / 20), "{outcomes:?}");
    assert!(resident_kilobytes() <= early.map(|early| early + 2_000));
}
