//! Clocks, counts and the collector.

use std::time::Duration;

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
        "garbage_collect: Give back the memory that nothing needs; a large program that asks often is not always obeyed."
    ),
];

/// How long a sleep goes without looking for an interrupt.
const NAP: Duration = Duration::from_millis(5);

/// What the collections that a program asks for may read: this much of each, so much in all, and more as it works.
const SMALL_PROGRAM_BYTES: usize = 2 << 20;
const FREE_READING_BYTES: u64 = 1 << 30;
const READING_BYTES_PER_INFERENCE: u64 = 8;

#[derive(Default)]
struct Collections {
    bytes_read: u64,
}

impl State for Collections {
    fn fork(&self) -> Collections {
        Collections::default()
    }
}

#[derive(Default)]
struct Clocks {
    /// In milliseconds, what `runtime` and `walltime` gave last.
    last_readings: [i64; 2],
    /// When a sleep that outlasts its slice is to end, and the count of inferences that it goes on at.
    sleep: Option<(Duration, u64)>,
}

impl State for Clocks {
    fn fork(&self) -> Clocks {
        Clocks::default()
    }

    fn end_query(&mut self) {
        self.sleep = None;
    }
}

fn statistics(machine: &mut Machine, [key, value]: [Cell; 2]) -> Outcome {
    let cpu_time = |machine: &Machine| machine.door.host.cpu_time().unwrap_or_default();
    let total_and_lap = |machine: &mut Machine, clock: usize, total: i64| {
        let last = std::mem::replace(&mut machine.state::<Clocks>().last_readings[clock], total);
        machine.list(&[Cell::small(total), Cell::small(total - last)])
    };
    let found = match machine.atoms.name(machine.expect_atom(key)?) {
        "cputime" | "process_cputime" => machine.float(cpu_time(machine).as_secs_f64()),
        "runtime" | "user_time" => total_and_lap(machine, 0, cpu_time(machine).as_millis() as i64),
        "walltime" => total_and_lap(machine, 1, machine.door.age().as_millis() as i64),
        "real_time" => machine.list(&[Cell::small(time_of_day(machine)?.as_secs() as i64), Cell::ZERO]),
        "inferences" => Cell::small(machine.inferences() as i64),
        "globalused" | "heapused" => Cell::count(machine.heap_bytes()),
        "epoch" | "process_epoch" => {
            machine.float(time_of_day(machine)?.saturating_sub(machine.door.age()).as_secs_f64())
        }
        "stack" => Cell::count(machine.memory_in_use().saturating_sub(machine.database.bytes())),
        "stack_limit" => Cell::count(machine.budget().memory.min(Cell::MAX_INT as usize)),
        "predicates" => Cell::count(machine.database.predicates().count()),
        key @ ("memory" | "core" | "global_stack" | "program" | "heap") => {
            let used = match key {
                "global_stack" => machine.heap_bytes(),
                "program" | "heap" => machine.database.bytes(),
                _ => machine.memory_in_use(),
            };
            let free =
                machine.budget().memory.min(Cell::MAX_INT as usize).saturating_sub(machine.memory_in_use());
            machine.list(&[Cell::count(used), Cell::count(free)])
        }
        "atoms" => Cell::count(machine.atoms.count()),
        "collections" => Cell::count(machine.collections()),
        _ => return Err(Fault::domain("key", key)),
    };
    machine.unify(value, found)
}

fn time_of_day(machine: &Machine) -> Result<Duration, Fault> {
    machine.door.host.time_of_day().ok_or_else(|| Fault::unsupplied("clock", "time_of_day"))
}

fn get_time(machine: &mut Machine, [seconds]: [Cell; 1]) -> Outcome {
    let now = machine.float(time_of_day(machine)?.as_secs_f64());
    machine.unify(seconds, now)
}

fn sleep(machine: &mut Machine, [seconds]: [Cell; 1]) -> Outcome {
    let wanted =
        Duration::try_from_secs_f64(machine.evaluate(seconds)?.to_float().max(0.0)).unwrap_or(Duration::MAX);
    let now =
        |machine: &Machine| machine.door.host.clock().ok_or_else(|| Fault::unsupplied("clock", seconds));
    let inferences = machine.inferences();
    let resumed = machine.state::<Clocks>().sleep.take().filter(|&(_, then)| then == inferences);
    let end = resumed.map_or(now(machine)?.saturating_add(wanted), |(end, _)| end);
    while let Some(left) = end.checked_sub(now(machine)?).filter(|left| !left.is_zero()) {
        machine.poll()?;
        machine.door.host.sleep(left.min(NAP));
        if machine.is_slice_late() {
            machine.state::<Clocks>().sleep = Some((end, inferences));
            return Err(Fault::wait());
        }
    }
    Ok(true)
}

/// A collection reads all that is in use, so those that a program asks for are kept in proportion to its work.
fn garbage_collect(machine: &mut Machine, []: [Cell; 0]) -> Outcome {
    let earned = FREE_READING_BYTES + machine.inferences() * READING_BYTES_PER_INFERENCE;
    let cost = machine.memory_in_use().saturating_sub(SMALL_PROGRAM_BYTES) as u64;
    let read = &mut machine.state::<Collections>().bytes_read;
    if cost == 0 || *read <= earned {
        *read += cost;
        machine.collect_soon();
    }
    Ok(true)
}
