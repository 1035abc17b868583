//! Clocks, counts and the collector.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use crate::machine::{Builtin, Machine, Outcome, State, control, det};
use crate::term::{Cell, Fault};

pub(super) const ENGINE: &[Builtin] = &[
    det!(
        "statistics" / 2,
        statistics,
        "statistics(+Key, -Value): Key is runtime, cputime, walltime, inferences, memory and so on."
    ),
    det!("get_time" / 1, get_time, "get_time(-Seconds): The time since 1970, as a float."),
    det!("sleep" / 1, sleep, "sleep(+Seconds): Wait."),
    control!(
        "garbage_collect" / 0,
        garbage_collect,
        "garbage_collect: Give back the memory that nothing needs."
    ),
];

/// How long a sleep goes without looking for an interrupt.
const NAP: Duration = Duration::from_millis(5);

struct Clocks {
    started: Instant,
    /// In milliseconds, what `runtime` and `walltime` gave last.
    last_readings: [i64; 2],
}

impl Default for Clocks {
    fn default() -> Clocks {
        Clocks { started: Instant::now(), last_readings: [0; 2] }
    }
}

impl State for Clocks {}

fn statistics(machine: &mut Machine, [key, value]: [Cell; 2]) -> Outcome {
    let cpu_time = || cpu_time::ThreadTime::try_now().map_or(Duration::ZERO, |time| time.as_duration());
    let total_and_lap = |machine: &mut Machine, clock: usize, total: i64| {
        let last = std::mem::replace(&mut machine.state::<Clocks>().last_readings[clock], total);
        machine.list(&[Cell::small(total), Cell::small(total - last)])
    };
    let found = match machine.atoms.name(machine.expect_atom(key)?) {
        "cputime" | "process_cputime" => machine.float(cpu_time().as_secs_f64()),
        "runtime" | "user_time" => total_and_lap(machine, 0, cpu_time().as_millis() as i64),
        "walltime" => {
            let elapsed = machine.state::<Clocks>().started.elapsed();
            total_and_lap(machine, 1, elapsed.as_millis() as i64)
        }
        "real_time" => machine.list(&[Cell::small(seconds_since_1970() as i64), Cell::ZERO]),
        "inferences" => Cell::small(machine.inferences() as i64),
        "globalused" | "heapused" => Cell::count(machine.heap_bytes()),
        "memory" => {
            let (used, limit) =
                (machine.memory_in_use(), machine.budget().memory.min(Cell::MAX_INT as usize));
            machine.list(&[Cell::count(used), Cell::count(limit.saturating_sub(used))])
        }
        "atoms" => Cell::count(machine.atoms.count()),
        "collections" => Cell::count(machine.collections()),
        _ => return Err(Fault::domain("key", key)),
    };
    machine.unify(value, found)
}

fn seconds_since_1970() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0.0, |elapsed| elapsed.as_secs_f64())
}

fn get_time(machine: &mut Machine, [seconds]: [Cell; 1]) -> Outcome {
    let now = machine.float(seconds_since_1970());
    machine.unify(seconds, now)
}

fn sleep(machine: &mut Machine, [seconds]: [Cell; 1]) -> Outcome {
    let wanted =
        Duration::try_from_secs_f64(machine.evaluate(seconds)?.to_float().max(0.0)).unwrap_or(Duration::MAX);
    let start = Instant::now();
    while let Some(left) = wanted.checked_sub(start.elapsed()) {
        machine.poll()?;
        std::thread::sleep(left.min(NAP));
    }
    Ok(true)
}

fn garbage_collect(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    machine.collect_soon();
    Ok(true)
}
