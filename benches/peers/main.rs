//! ferz beside the other Prologs that are installed, interleaved in one run.
//!
//! `cargo bench --bench peers -- [WORD...]` runs the programs whose names hold any of the words. Each
//! figure is a whole process's CPU time, the least of a few rounds; all must print the same answers.

#[cfg(unix)]
mod systems;
#[cfg(unix)]
mod workloads;

#[cfg(not(unix))]
fn main() {
    eprintln!("This benchmark measures processes in a way that needs Unix.");
}

#[cfg(unix)]
fn main() -> std::io::Result<std::process::ExitCode> {
    use systems::{Run, System};

    const ROUNDS: usize = 5;
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let folder = tempfile::tempdir()?;
    let systems: Vec<System> = System::ALL.into_iter().filter(|system| system.is_installed()).collect();
    if !systems.contains(&System::Swipl) {
        eprintln!("The ratios are to swipl, which is not installed.");
        return Ok(std::process::ExitCode::FAILURE);
    }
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
        let mut best: Vec<Option<Run>> = vec![None; systems.len()];
        for _ in 0..ROUNDS * workload.extra_rounds {
            for (command, best) in commands.iter_mut().zip(&mut best) {
                let run = command.as_mut().and_then(systems::measure);
                *best = run
                    .into_iter()
                    .chain(best.take())
                    .min_by(|left, right| left.seconds.total_cmp(&right.seconds));
            }
        }
        let Some(reference) =
            best[systems.iter().position(|&system| system == System::Swipl).unwrap()].clone()
        else {
            println!("| {} | does not run |", workload.name);
            continue;
        };
        print!("| {} | {:.0} |", workload.name, reference.seconds * 1000.0);
        for (index, (&system, run)) in
            systems.iter().zip(&best).enumerate().filter(|(_, (system, _))| **system != System::Swipl)
        {
            let agrees = run.as_ref().is_some_and(|run| run.answers == reference.answers);
            all_agree &= agrees || system != System::Ferz;
            match run {
                Some(run) if agrees => {
                    print!(" {:.2} |", reference.seconds / run.seconds);
                    classic_ratios[index]
                        .extend(workload.is_classic.then_some(reference.seconds / run.seconds));
                }
                Some(_) => print!(" other answers |"),
                None => print!(" - |"),
            }
        }
        println!(
            " {:.2} |",
            best[0].as_ref().map_or(f64::NAN, |ferz| ferz.peak_memory / reference.peak_memory)
        );
    }
    println!();
    for (system, ratios) in systems.iter().zip(classic_ratios).filter(|(_, ratios)| !ratios.is_empty()) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("{}: geometric mean {mean:.2} over {} classic programs", system.name(), ratios.len());
    }
    Ok(if all_agree { std::process::ExitCode::SUCCESS } else { std::process::ExitCode::FAILURE })
}
