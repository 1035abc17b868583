//! ferz beside the other Prologs that are installed, interleaved in one run.
//!
//! `cargo bench --bench peers -- [WORD...]` runs the programs whose names hold any of the words. A ratio
//! compares whole processes' CPU times within a round, because a shared machine's speed drifts between rounds.
//! The median round is reported, and all must print the same answers.
//!
//! `--gplc` compares with GNU Prolog instead, `--bytecode` with ferz's own interpreter, and `--beside=PATH` with another
//! build of ferz. `--slices` compares a query that runs in slices of 10,000 inferences with a whole one.

#[cfg(unix)]
mod measure;
#[cfg(unix)]
mod systems;
#[cfg(unix)]
mod workloads;

#[cfg(not(unix))]
fn main() {
    eprintln!("This benchmark measures processes in a way that needs Unix.");
}

#[cfg(unix)]
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

#[cfg(unix)]
fn main() -> std::io::Result<std::process::ExitCode> {
    use measure::{Run, measure};
    use systems::{System, answers};

    let base_rounds: usize = std::env::var("ROUNDS").ok().and_then(|count| count.parse().ok()).unwrap_or(7);
    let (options, words): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    // The first is the one measured, and the second what it is measured by.
    let systems: Vec<System> = match options.iter().find(|option| *option != "--bench").map(String::as_str) {
        Some("--session") => {
            let slice = words[0].parse().map_err(std::io::Error::other)?;
            systems::run_session(slice, &words[1], words.get(2)).map_err(std::io::Error::other)?;
            return Ok(std::process::ExitCode::SUCCESS);
        }
        Some("--gplc") => vec![System::Ferz, System::Gplc],
        Some("--bytecode") => vec![System::Ferz, System::Bytecode],
        Some("--slices") => vec![System::Session(10_000), System::Session(u64::MAX)],
        Some(option) if let Some(path) = option.strip_prefix("--beside=") => {
            vec![System::Ferz, System::Earlier(path.to_owned().leak())]
        }
        None if System::Swipl.is_installed() => {
            System::PEERS.into_iter().filter(|peer| peer.is_installed()).collect()
        }
        _ => {
            eprintln!("Install swipl, or give --bytecode, --beside=PATH or --slices.");
            return Ok(std::process::ExitCode::FAILURE);
        }
    };
    let (folder, own, base) = (tempfile::tempdir()?, systems[0].name(), systems[1].name());
    let names: Vec<&str> = systems.iter().map(|system| system.name()).filter(|&name| name != base).collect();
    println!("Speed, and the peak memory of {own}, as multiples of those of {base}.\n");
    println!(
        "| Program | {base}, ms | {} | memory |\n|{}",
        names.join(" | "),
        " --- |".repeat(names.len() + 3)
    );

    // By family of programs, and by what is measured.
    let (mut ratios, mut all_agree) = (std::collections::BTreeMap::<_, Vec<f64>>::new(), true);
    for workload in workloads::write_all(folder.path())? {
        if !words.is_empty() && !words.iter().any(|word| workload.name.contains(word.as_str())) {
            continue;
        }
        let family = ["classic", "realistic", "rules", "domains"]
            .into_iter()
            .find(|name| workload.name.starts_with(name));
        // SWI-Prolog would take minutes over these.
        if family == Some("domains") && systems[1] == System::Swipl {
            continue;
        }
        let mut note = |what: &'static str, ratio: f64| {
            family.into_iter().for_each(|family| ratios.entry((family, what)).or_default().push(ratio));
        };
        let mut commands: Vec<_> = systems.iter().map(|system| system.prepare(&workload)).collect();
        let mut runs: Vec<Vec<Run>> = vec![Vec::new(); systems.len()];
        let rounds = base_rounds * workload.extra_rounds;
        for _ in 0..rounds {
            for (command, runs) in commands.iter_mut().zip(&mut runs) {
                runs.extend(command.as_mut().and_then(measure));
            }
        }
        let reference = &runs[1];
        if reference.len() < rounds {
            println!("| {} | does not run |", workload.name);
            continue;
        }
        print!("| {} | {:.0} |", workload.name, median(reference.iter().map(|run| run.seconds)) * 1000.0);
        for (index, own) in runs.iter().enumerate().filter(|&(index, _)| index != 1) {
            let pairs = || own.iter().zip(reference);
            let agrees = own.len() == rounds
                && pairs().all(|(own, base)| answers(&own.output) == answers(&base.output));
            all_agree &= agrees || index > 0;
            if agrees {
                let ratio = median(pairs().map(|(own, base)| base.seconds / own.seconds));
                print!(" {ratio:.2} |");
                note(systems[index].name(), ratio);
            } else {
                print!(" {} |", if own.len() == rounds { "other answers" } else { "-" });
            }
        }
        let memory =
            runs[0].iter().zip(reference).map(|(ferz, base)| ferz.peak_kilobytes / base.peak_kilobytes);
        let memory = median(memory);
        note("memory", memory);
        println!(" {memory:.2} |");
    }
    println!();
    for ((family, what), ratios) in ratios {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("{family}, {what}: geometric mean {mean:.2} over {} programs", ratios.len());
    }
    Ok(if all_agree { std::process::ExitCode::SUCCESS } else { std::process::ExitCode::FAILURE })
}
