//! What the benchmark of mistakes measures. It is no part of the library's interface.

use web_time::Instant;

use super::audit::Audit;
use crate::cases::hunt::{Hunt, Trial, seek};
use crate::cases::mistakes::Suspect;
use crate::rules::{Diagnostic, Problem};

/// How the inputs of one default run do against the mistakes derived from the rules.
#[derive(Clone, Debug)]
pub struct Coverage {
    /// The input files of the run.
    pub inputs: usize,
    /// The seconds that finding them took.
    pub seconds: f64,
    /// The mistakes of which some variant gives a wrong answer on one of them.
    pub exposed: usize,
    /// The other mistakes, each with whether a longer search then exposed it.
    pub survivors: Vec<(String, bool)>,
    /// The variants of the exposed mistakes, such as the orders in which a search tries its moves.
    pub variants: usize,
    /// Those of the variants that are exposed themselves.
    pub exposed_variants: usize,
}

impl Coverage {
    /// Runs every mistaken solver on the inputs for a seed, and spends `more_work` states and moves on the survivors.
    pub fn measure(problem: &Problem, seed: u64, more_work: u64) -> Result<Self, Diagnostic> {
        let began = Instant::now();
        let mut hunt = Hunt::new(problem, seed)?;
        let trials: Vec<Trial> = hunt.by_ref().collect();
        let seconds = began.elapsed().as_secs_f64();

        let workshop = &mut hunt.workshop;
        let all: Vec<Suspect> =
            (0..workshop.mistakes.list.len()).flat_map(|mistake| workshop.mistakes.variants(mistake)).collect();
        let audit = Audit::of(workshop, &all, &trials, 1);
        let (exposed, survivors) = audit.sort_mistakes(workshop);
        let variants: Vec<Suspect> = all.into_iter().filter(|suspect| exposed.contains(&suspect.mistake)).collect();

        let mut hidden = workshop.mistakes.typical();
        hidden.retain(|suspect| survivors.contains(&suspect.mistake));
        let found: Vec<Suspect> =
            seek(workshop, &mut hidden, more_work).into_iter().flat_map(|teller| teller.exposes).collect();
        let survivor = |mistake: usize| {
            (workshop.mistakes.list[mistake].sentence.clone(), found.iter().any(|suspect| suspect.mistake == mistake))
        };
        Ok(Self {
            inputs: trials.len(),
            seconds,
            exposed: exposed.len(),
            survivors: survivors.into_iter().map(survivor).collect(),
            variants: variants.len(),
            exposed_variants: variants.into_iter().filter(|&suspect| audit.exposes(suspect)).count(),
        })
    }
}
