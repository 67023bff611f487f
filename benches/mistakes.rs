//! For the whole catalogue: the share of the derived mistakes that a default run of `judge` exposes,
//! and how often a diagnosis is false.
//!
//! `cargo bench --bench mistakes -- [--seed N] [--longer MILLIONS] [--diagnosed N]
//! [--only exposed|diagnoses] [PROBLEM...]`. The methods are in docs/internals/tests.md and
//! docs/internals/diagnosis.md.

use std::error::Error;

use gridproof::__private::{DiagnosisScore, MutationScore};
use gridproof::{Diagnostic, Problem};
use rayon::prelude::*;

/// The millions of states and moves in the longer search for each problem's survivors. A default run spends as many.
const LONGER: u64 = 30;
/// How many of each problem's mistakes are diagnosed.
const DIAGNOSED: usize = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut seed, mut longer, mut names) = (1, LONGER, Vec::new());
    let (mut diagnosed, mut only) = (DIAGNOSED, None);
    let mut arguments = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench");
    while let Some(argument) = arguments.next() {
        match &*argument {
            "--seed" => seed = arguments.next().ok_or("--seed needs a number")?.parse()?,
            "--longer" => longer = arguments.next().ok_or("--longer needs a number")?.parse()?,
            "--diagnosed" => {
                diagnosed = arguments
                    .next()
                    .ok_or("--diagnosed needs a number")?
                    .parse()?;
            }
            "--only" => only = Some(arguments.next().ok_or("--only needs a part")?),
            _ => names.push(argument),
        }
    }
    if names.is_empty() {
        names.extend(Problem::catalogue().map(str::to_owned));
    }

    if only.as_deref() != Some("diagnoses") {
        report_exposed(&names, seed, longer)?;
    }
    if only.as_deref() != Some("exposed") {
        report_diagnoses(&names, seed, diagnosed)?;
    }
    Ok(())
}

fn share(part: usize, whole: usize) -> String {
    let percent = 100.0 * part as f64 / whole as f64;
    format!("{part} of {whole} ({percent:.1}%)")
}

fn report_diagnoses(names: &[String], seed: u64, most: usize) -> Result<(), Diagnostic> {
    let measure = |name: &String| {
        let problem = Problem::find(name)?;
        let score = DiagnosisScore::measure(&problem, seed, most)?;
        for diagnosis in &score.false_diagnoses {
            let [real, named] = diagnosis.describe(&problem);
            println!("{name}: FALSE\n    really: {real}\n    told:   {named}");
        }
        Ok(score)
    };
    let scores: Vec<DiagnosisScore> = names
        .par_iter()
        .map(measure)
        .collect::<Result<_, Diagnostic>>()?;
    let sum = |count: fn(&DiagnosisScore) -> usize| scores.iter().map(count).sum::<usize>();
    let of_all = |count| share(sum(count), sum(|score| score.programs));
    println!("\nwith the real mistake among the suspects:");
    println!("    named rightly: {}", of_all(|score| score.named_rightly));
    println!("    named falsely: {}", of_all(|score| score.named_falsely));
    println!("with the real mistake left out:");
    println!(
        "    named as one that behaves the same: {}",
        of_all(|score| score.named_otherwise)
    );
    println!(
        "    named falsely: {}",
        of_all(|score| score.false_diagnoses.len())
    );
    Ok(())
}

fn report_exposed(names: &[String], seed: u64, longer: u64) -> Result<(), Diagnostic> {
    println!(
        "{:24} {:>6} {:>8} {:>9} {:>13}",
        "problem", "inputs", "seconds", "mistakes", "variants"
    );
    let mut results = Vec::new();
    for name in names {
        let problem = Problem::find(name)?;
        let score = MutationScore::measure(&problem, seed, longer * 1_000_000)?;
        let mistakes = format!(
            "{}/{}",
            score.exposed,
            score.exposed + score.survivors.len()
        );
        let variants = format!("{}/{}", score.exposed_variants, score.variants);
        println!(
            "{name:24} {:6} {:8.1} {mistakes:>9} {variants:>13}",
            score.inputs, score.seconds
        );
        for survivor in &score.survivors {
            let fate = if survivor.is_exposed_later {
                "MISSED"
            } else {
                "never wrong"
            };
            println!("    {fate}: {}", survivor.describe(&problem));
        }
        results.push(score);
    }

    let sum = |count: fn(&MutationScore) -> usize| results.iter().map(count).sum::<usize>();
    let (exposed, survivors) = (
        sum(|result| result.exposed),
        sum(|result| result.survivors.len()),
    );
    let missed = sum(|result| {
        result
            .survivors
            .iter()
            .filter(|survivor| survivor.is_exposed_later)
            .count()
    });
    println!(
        "\nexposed: {} mistakes",
        share(exposed, exposed + survivors)
    );
    println!(
        "leaving out the {} that a longer search never found wrong: {}",
        survivors - missed,
        share(exposed, exposed + missed)
    );
    println!(
        "variants of the exposed mistakes: {}",
        share(
            sum(|result| result.exposed_variants),
            sum(|result| result.variants)
        )
    );
    Ok(())
}
