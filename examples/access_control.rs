//! An authoriser as a service would run it, under tokio.
//!
//! Each worker has a fork of the current policy. A request's context is assumed for its query alone, which runs in
//! slices and under limits. A new policy is taken whole or not at all, and each denial comes with its reason.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use ferz::{Answer, Engine, Failure, Limits, Query, Term};
use serde::Serialize;
use tokio::sync::{Mutex, mpsc, oneshot, watch};

const WORKERS: usize = 2;
const SLICE: Duration = Duration::from_millis(1);

const POLICY: &str = "
:- dynamic context/1.
:- table within/2.

within(Member, Group) :- member_of(Member, Group).
within(Member, Group) :- within(Member, Part), member_of(Part, Group).

may(User, Action, Path) :-
    grant(Group, Action, Folder),
    below(Path, Folder),
    within(User, Group),
    secure_enough(Action).

secure_enough(read).
secure_enough(write) :- context(Context), get_dict(mfa, Context, true).
";

#[derive(Clone, Debug, Serialize)]
struct Context {
    mfa: bool,
    address: Option<&'static str>,
}

#[derive(Clone, Debug)]
struct Request {
    user: &'static str,
    action: &'static str,
    path: &'static str,
    context: Context,
}

#[derive(Debug, Serialize)]
#[serde(tag = "decision", rename_all = "snake_case")]
enum Decision {
    Allow,
    Deny {
        reason: Option<Failure>,
    },
    /// A limit or an error denies too.
    Undecided {
        error: String,
    },
}

/// The policy that workers fork. Forking takes the engine for a moment.
type Policy = Arc<Mutex<Engine>>;
type Job = (Request, oneshot::Sender<Decision>);

fn first_policy() -> ferz::Result<Engine> {
    let limits = Limits::default().inferences(1_000_000).time(Duration::from_secs(1)).memory(64 << 20);
    let mut engine = Engine::builder().limits(limits).build();
    engine.define("below", 2, |call| {
        let (path, folder): (String, String) = (call.get(0)?, call.get(1)?);
        Ok(std::path::Path::new(&path).starts_with(folder) && !path.contains(".."))
    })?;
    for pair in
        [["ann", "editors"], ["bob", "staff"], ["editors", "staff"], ["staff", "all"], ["all", "staff"]]
    {
        engine.assert(Term::compound("member_of", pair))?;
    }
    for grant in [["staff", "read", "/reports"], ["editors", "write", "/reports"]] {
        engine.assert(Term::compound("grant", grant))?;
    }
    engine.consult("policy.pl", POLICY)?;
    Ok(engine)
}

/// Loads `text` into a fork, and publishes that only if it has no error and no hint.
async fn reload(policy: &watch::Sender<Policy>, text: &str) -> Result<(), String> {
    let current = Arc::clone(&policy.borrow());
    let mut next = current.lock().await.fork();
    next.consult("policy.pl", text).map_err(|error| error.to_string())?;
    if let Some(hint) = next.check().first() {
        return Err(hint.to_string());
    }
    policy.send_replace(Arc::new(Mutex::new(next)));
    Ok(())
}

/// The first answer, with the runtime's other tasks given a turn between slices.
async fn first_answer(query: &mut Query<'_>) -> ferz::Result<Option<Answer>> {
    loop {
        match query.next_within(SLICE) {
            Poll::Ready(answer) => return answer.transpose(),
            Poll::Pending => tokio::task::yield_now().await,
        }
    }
}

fn about<'e>(query: Query<'e>, request: &Request) -> ferz::Result<Query<'e>> {
    query.bind("User", request.user)?.bind("Action", request.action)?.bind("Path", request.path)
}

async fn decide(engine: &mut Engine, request: &Request) -> ferz::Result<Decision> {
    let context = Term::compound("context", [Term::from_json(&request.context)?]);
    let mut query = about(engine.query("may(User, Action, Path)")?, request)?.assume(context)?;
    if first_answer(&mut query).await?.is_some() {
        return Ok(Decision::Allow);
    }
    // Nested, it sees the same context, and shares the request's limits.
    let mut inquiry = about(query.query("whynot(may(User, Action, Path), Why)")?, request)?;
    let reason = first_answer(&mut inquiry).await?.map(|answer| answer.get("Why")).transpose()?;
    Ok(Decision::Deny { reason })
}

async fn work(mut policy: watch::Receiver<Policy>, jobs: Arc<Mutex<mpsc::Receiver<Job>>>) {
    let mut engine = Engine::new();
    policy.mark_changed();
    loop {
        let Some((request, reply)) = jobs.lock().await.recv().await else { return };
        if policy.has_changed().unwrap_or(false) {
            let current = Arc::clone(&policy.borrow_and_update());
            engine = current.lock().await.fork();
        }
        let decision = decide(&mut engine, &request).await;
        // The client may have gone.
        let _ = reply.send(decision.unwrap_or_else(|error| Decision::Undecided { error: error.to_string() }));
    }
}

async fn ask(jobs: &mpsc::Sender<Job>, request: Request) -> Decision {
    let (reply, decision) = oneshot::channel();
    let _ = jobs.send((request, reply)).await;
    decision.await.unwrap_or_else(|gone| Decision::Undecided { error: gone.to_string() })
}

fn request(user: &'static str, action: &'static str, mfa: bool) -> Request {
    Request { user, action, path: "/reports/may", context: Context { mfa, address: None } }
}

async fn show(jobs: &mpsc::Sender<Job>, request: Request) {
    print!("{:?} asks to {}, with mfa {}: ", request.user, request.action, request.context.mfa);
    match ask(jobs, request).await {
        Decision::Deny { reason: Some(reason) } => print!("denied. {reason}"),
        other => println!("{}", serde_json::json!(other)),
    }
}

#[tokio::main]
async fn main() -> ferz::Result<()> {
    let (policy, _) = watch::channel(Arc::new(Mutex::new(first_policy()?)));
    let (jobs, queue) = mpsc::channel(64);
    let queue = Arc::new(Mutex::new(queue));
    for _ in 0..WORKERS {
        tokio::spawn(work(policy.subscribe(), Arc::clone(&queue)));
    }
    for request in [
        request("ann", "write", true),
        request("ann", "write", false),
        request("eve, _), (true", "read", true),
    ] {
        show(&jobs, request).await;
    }

    // Reading stays allowed through every reload.
    let client = jobs.clone();
    let load = tokio::spawn(async move {
        for _ in 0..2000 {
            assert!(matches!(ask(&client, request("bob", "read", false)).await, Decision::Allow));
        }
    });
    let misspelt = POLICY.replace("    secure_enough(Action).", "    secure_enuogh(Action).");
    let broken = POLICY.replace("secure_enough(read).", "secure_enough(read.");
    let lenient = format!("{POLICY}secure_enough(write).");
    for (text, is_sound) in [(misspelt, false), (broken, false), (lenient, true)] {
        let outcome = reload(&policy, &text).await;
        assert_eq!(outcome.is_ok(), is_sound);
        println!("{}", outcome.map_or_else(|fault| format!("refused: {fault}"), |()| "reloaded".to_owned()));
    }
    load.await.expect("a read was denied");
    show(&jobs, request("ann", "write", false)).await;
    Ok(())
}
