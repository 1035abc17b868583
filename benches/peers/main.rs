//! ferz beside the other Prologs that are installed, interleaved in one run.
//!
//! `cargo bench --bench peers -- [WORD...]` runs the programs whose names hold any of the words. A ratio
//! compares whole processes' CPU times within a round, because a shared machine's speed drifts between rounds.
//! The median round is reported, and all must print the same answers.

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
    use systems::{Run, System};

    const ROUNDS: usize = 7;
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let folder = tempfile::tempdir()?;
    let systems: Vec<System> = System::ALL.into_iter().filter(|system| system.is_installed()).collect();
    let Some(swipl) = systems.iter().position(|&system| system == System::Swipl) else {
        eprintln!("The ratios are to swipl, which is not installed.");
        return Ok(std::process::ExitCode::FAILURE);
    };
    let names: Vec<&str> =
        systems.iter().map(|system| system.name()).filter(|&name| name != "swipl").collect();
    println!("Speed as a multiple of `swipl -O`, and ferz's peak memory as a multiple of its.\n");
    println!(
        "| Program | swipl, ms | {} | ferz memory |\n|{}",
        names.join(" | "),
        " --- |".repeat(names.len() + 3)
    );

    let (mut classic_ratios, mut all_agree) = (vec![Vec::new(); systems.len()], true);
    for workload in workloads::write_all(folder.path())? {
        if !words.is_empty() && !words.iter().any(|word| workload.name.contains(word.as_str())) {
            continue;
        }
        let mut commands: Vec<_> = systems.iter().map(|system| system.prepare(&workload)).collect();
        let mut runs: Vec<Vec<Run>> = vec![Vec::new(); systems.len()];
        let rounds = ROUNDS * workload.extra_rounds;
        for _ in 0..rounds {
            for (command, runs) in commands.iter_mut().zip(&mut runs) {
                runs.extend(command.as_mut().and_then(systems::measure));
            }
        }
        let reference = &runs[swipl];
        if reference.len() < rounds {
            println!("| {} | does not run |", workload.name);
            continue;
        }
        print!("| {} | {:.0} |", workload.name, median(reference.iter().map(|run| run.seconds)) * 1000.0);
        for (index, own) in runs.iter().enumerate().filter(|&(index, _)| index != swipl) {
            let pairs = || own.iter().zip(reference);
            let agrees = own.len() == rounds && pairs().all(|(own, swipl)| own.answers == swipl.answers);
            all_agree &= agrees || systems[index] != System::Ferz;
            if agrees {
                let ratio = median(pairs().map(|(own, swipl)| swipl.seconds / own.seconds));
                print!(" {ratio:.2} |");
                classic_ratios[index].extend(workload.is_classic.then_some(ratio));
            } else {
                print!(" {} |", if own.len() == rounds { "other answers" } else { "-" });
            }
        }
        let memory = runs[0].iter().zip(reference).map(|(ferz, swipl)| ferz.peak_memory / swipl.peak_memory);
        println!(" {:.2} |", median(memory));
    }
    println!();
    for (system, ratios) in systems.iter().zip(classic_ratios).filter(|(_, ratios)| !ratios.is_empty()) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("{}: geometric mean {mean:.2} over {} classic programs", system.name(), ratios.len());
    }
    Ok(if all_agree { std::process::ExitCode::SUCCESS } else { std::process::ExitCode::FAILURE })
}
