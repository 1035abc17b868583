//! Each program is stopped at every point in turn, and in every way. The engine must be sound afterwards.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::time::Duration;

use ferz::{Access, Engine, ErrorKind, File, FileInfo, Files, Host, Limits, Progress, Session};

use crate::printed;

const PROGRAM: &str = r#"
:- table path/2, best(_, min).
path(X, Y) :- edge(X, Y).
path(X, Y) :- path(X, Z), catch(edge(Z, Y), never, true).
edge(a, b).  edge(b, c).  edge(c, a).
best(a, 0).
best(To, Cost) :- best(From, Less), edge(From, To), Cost is Less + 1.

held(Goal) :- setup_call_cleanup(( step, flag(held, A, A + 1), step ), Goal, ( step, flag(held, B, B - 1), step )).
step.

work(exit) :- held(held(step)).
work(cut) :- held(held(member(_, [1, 2]))), !.
work(failure) :- \+ held(( member(X, [1, 2]), held(X > 2) )).
work(exception) :- catch(held(held(throw(up))), up, true).
work(nested) :- setup_call_cleanup(held(step), step, held(step)).
work(woken) :- freeze(X, held(step)), held(X = 1).
work(capture) :- with_output_to(atom(A), ( write(a), format("~@", [with_output_to(string(_), step)]), step )), A == a.
work(tables) :- abolish_all_tables, setof(Y, path(a, Y), [a, b, c]), best(c, 2).
work(collected) :- findall(X-Ys, ( member(X, [1, 2]), held(findall(Y, member(Y, [X]), Ys)) ), [1-[1], 2-[2]]).
work(file) :- read_file_to_terms('part.pl', [part(1), part(2)], []).
work(load) :- consult(whole), whole:part(2).
work(limited) :- call_with_inference_limit(held(( repeat, fail )), 20, inference_limit_exceeded), call_with_time_limit(99, step).
work(inquiry) :- with_output_to(string(_), whynot(held(fail))).

sound :-
    flag(held, 0, 0),
    current_output(user_output),
    aggregate_all(count, stream_property(_, mode(_)), 3),
    \+ prolog_load_context(file, _),
    current_prolog_flag(double_quotes, string),
    '$alarm_depth'(0).
"#;

const WORKS: [&str; 13] = [
    "exit",
    "cut",
    "failure",
    "exception",
    "nested",
    "woken",
    "capture",
    "tables",
    "collected",
    "file",
    "load",
    "limited",
    "inquiry",
];

/// Two files in memory. It fails the operation at which its count comes to zero.
#[derive(Clone)]
struct Flaky(Arc<AtomicIsize>);

impl Flaky {
    fn attempt(&self) -> io::Result<()> {
        if self.0.fetch_sub(1, Ordering::Relaxed) == 0 {
            Err(io::Error::other("made to fail"))
        } else {
            Ok(())
        }
    }
}

impl Host for Flaky {
    fn clock(&self) -> Option<Duration> {
        Some(Duration::ZERO)
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }
}

fn text_of(path: &Path) -> io::Result<&'static str> {
    let whole = ":- module(whole, []).\n:- set_prolog_flag(double_quotes, codes).\n:- include(part).\n\
                 :- initialization(user:held(step)).\n:- user:held(step).";
    let texts = BTreeMap::from([("whole.pl", whole), ("part.pl", "part(1).\npart(2).\n"), ("out.txt", "")]);
    let name = path.file_name().and_then(|name| name.to_str());
    name.and_then(|name| texts.get(name).copied()).ok_or(io::ErrorKind::NotFound.into())
}

impl Files for Flaky {
    fn open(&self, path: &Path, _: Access) -> io::Result<Box<dyn File>> {
        self.attempt()?;
        Ok(Box::new(FlakyFile(self.clone(), Cursor::new(text_of(path)?.into()))))
    }

    fn describe(&self, path: &Path) -> io::Result<FileInfo> {
        self.attempt().and(text_of(path)).map(|text| FileInfo::file(text.len() as u64))
    }
}

struct FlakyFile(Flaky, Cursor<Vec<u8>>);

impl Read for FlakyFile {
    /// A few bytes at a time, so that a fault can come in the middle of a clause.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.attempt().and_then(|()| Read::take(&mut self.1, 7).read(buffer))
    }
}

impl Write for FlakyFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.attempt().and_then(|()| self.1.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.attempt()
    }
}

impl Seek for FlakyFile {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.0.attempt().and_then(|()| self.1.seek(target))
    }
}

fn new_session() -> (Session, Arc<AtomicIsize>) {
    let count = Arc::new(AtomicIsize::new(-1));
    let mut engine = Engine::builder().host(Flaky(count.clone())).allow_files(true).build();
    engine.consult("work.pl", PROGRAM).unwrap();
    (Session::new(engine), count)
}

/// `stop_at` says whether it came in time to stop the work.
fn sweep(stop_at: impl Fn(&mut Session, &str, u64) -> bool) {
    let (mut session, _) = new_session();
    for work in WORKS {
        let is_stopped = |count: &u64| {
            let is_stopped = stop_at(&mut session, &format!("once(work({work}))"), *count);
            let again = format!("sound, setof(_Y, path(a, _Y), [a, b, c]), once(work({work})), sound");
            assert_eq!(printed(session.engine(), &again), ["true"], "{work} at {count}");
            is_stopped
        };
        assert!((1..).take_while(is_stopped).count() > 3, "{work}");
    }
}

#[test]
fn the_hosts_limit_lands_anywhere() {
    sweep(|session, goal, count| {
        let mut query = session.engine().query(goal).unwrap().limits(Limits::default().inferences(count));
        query.next().unwrap().is_err_and(|error| {
            assert_eq!(error.kind(), ErrorKind::InferenceLimit);
            true
        })
    });
}

#[test]
fn a_programs_own_limit_lands_anywhere() {
    sweep(|session, goal, count| {
        let query = format!("call_with_inference_limit({goal}, {count}, R), sound, {goal}");
        let results = printed(session.engine(), &query);
        assert_eq!(results.len(), 1, "{query}");
        results == ["R = inference_limit_exceeded"]
    });
}

#[test]
fn two_limits_land_close_together() {
    sweep(|session, goal, count| {
        let inner = format!("call_with_inference_limit({goal}, {count}, R)");
        let query = format!(
            "between(0, 12, _More), _Outer is {count} + _More, call_with_inference_limit({inner}, _Outer, _), \\+ sound"
        );
        assert_eq!(printed(session.engine(), &query), [""; 0], "{query}");
        printed(session.engine(), &inner) == ["R = inference_limit_exceeded"]
    });
}

/// Whether the goal is paused after so many inferences.
fn runs_for(session: &mut Session, goal: &str, count: u64) -> bool {
    session.ask(goal).unwrap();
    (0..count).all(|_| matches!(session.step(1), Ok(Progress::Paused)))
}

#[test]
fn an_interrupt_lands_anywhere() {
    sweep(|session, goal, count| {
        let interrupt = session.engine().interrupt_handle();
        let is_paused = runs_for(session, goal, count);
        interrupt.trigger();
        while !matches!(session.step(u64::MAX), Ok(Progress::Done)) {}
        is_paused
    });
}

#[test]
fn a_session_is_left_anywhere() {
    sweep(runs_for);
}

#[test]
fn the_host_fails_anywhere() {
    let written =
        "setup_call_cleanup(open('out.txt', write, _S), (write(_S, a), flush_output(_S), nl(_S)), close(_S))";
    let moved =
        "setup_call_cleanup(open('part.pl', read, _S), (seek(_S, 9, bof, _), read(_S, part(2))), close(_S))";
    for goal in ["work(file)", "work(load)", "ensure_loaded(whole), whole:part(2)", written, moved] {
        let has_failed = |&operation: &isize| {
            let (mut session, count) = new_session();
            count.store(operation, Ordering::Relaxed);
            let query = format!("ignore(catch(({goal}), error(_, _), true)), sound");
            assert_eq!(printed(session.engine(), &query), ["true"], "{goal} at {operation}");
            let has_failed = count.swap(-1, Ordering::Relaxed) < 0;
            let again = format!("once(({goal})), sound");
            assert_eq!(printed(session.engine(), &again), ["true"], "{goal} after {operation}");
            has_failed
        };
        assert!((0..).take_while(has_failed).count() > 3, "{goal}");
    }
}

#[test]
fn a_load_that_was_cut_short_is_done_again() {
    let is_stopped = |count: &u64| {
        let (mut session, _) = new_session();
        let first = format!("call_with_inference_limit(ensure_loaded(whole), {count}, R)");
        let is_stopped = printed(session.engine(), &first) == ["R = inference_limit_exceeded"];
        assert_eq!(printed(session.engine(), "ensure_loaded(whole), whole:part(2)"), ["true"], "at {count}");
        is_stopped
    };
    assert!((1..).take_while(is_stopped).count() > 20);
}

#[test]
fn an_endless_cleanup_is_given_up_and_the_engine_is_tidied() {
    let (mut session, _) = new_session();
    let endless = "call_cleanup((repeat, fail), (repeat, fail))";
    let start = ":- module(stuck, []).  :- set_prolog_flag(double_quotes, codes).";
    let text = format!("{start}  :- with_output_to(string(_), {endless}).");
    let goal = "open_string(Text, _S), call_cleanup(load_files(stuck, [stream(_S)]), true)";
    let query = session.engine().query(goal).unwrap().bind("Text", text).unwrap();
    let error = query.limits(Limits::default().inferences(1000)).next().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InferenceLimit);
    let tidy = "stream_property(_S, input), \\+ stream_property(_S, alias(user_input)), close(_S), sound";
    assert_eq!(printed(session.engine(), tidy), ["true"]);
}

#[test]
fn running_out_of_memory_lets_a_cleanup_finish() {
    let mut engine = Engine::builder().limits(Limits::default().memory(2 << 20)).build();
    engine.consult("work.pl", PROGRAM).unwrap();
    engine.consult("grow.pl", "grow(L) :- held(numlist(1, 50, M)), grow([M|L]), step(L).  step(_).").unwrap();
    let query = "forall(between(1, 12, _N), (_Size is _N * 997, length(_L, _Size), \
                 catch(grow(_L), error(resource_error(_), _), true), sound))";
    assert_eq!(printed(&mut engine, query), ["true"]);
}
