//! Which mistaken solvers a set of inputs exposes, found by running every one of them.

use crate::cases::hunt::{Trial, Workshop, exposures};
use crate::cases::mistakes::{Reply, Specimen, Suspect};

/// Larger cases are not put to the mistaken solvers.
const MOST_AREA: usize = 2500;

pub(super) struct Audit {
    /// For each trial, the suspects that it exposes.
    pub(super) exposed: Vec<Vec<Suspect>>,
    specimens: Vec<Specimen>,
}

impl Audit {
    /// A suspect is not tried on further cases once `most` have exposed it. Only a trial's first case counts.
    pub(super) fn of(workshop: &mut Workshop, suspects: &[Suspect], trials: &[Trial], most: usize) -> Self {
        let mut lane = workshop.lane();
        let small = trials.iter().enumerate().filter(|(_, trial)| trial.cases[0].grid.area() <= MOST_AREA);
        let examined =
            small.filter_map(|(position, trial)| Some((position, lane.examiner.examine(trial.cases[0].clone())?)));
        let (positions, specimens): (Vec<usize>, Vec<Specimen>) = examined.unzip();
        drop(lane);
        let mut exposed = vec![Vec::new(); trials.len()];
        for (position, suspects) in positions.into_iter().zip(exposures(workshop, suspects, &specimens, most)) {
            exposed[position] = suspects;
        }
        Self { exposed, specimens }
    }

    pub(super) fn exposes(&self, suspect: Suspect) -> bool {
        self.exposed.iter().any(|suspects| suspects.contains(&suspect))
    }

    /// The mistakes with an exposed variant, and those without one.
    ///
    /// A rewrite that is never wrong but makes a rule fail, as by letting a counter leave its range, is no solver at all.
    pub(super) fn sort_mistakes(&self, workshop: &mut Workshop) -> (Vec<usize>, Vec<usize>) {
        let mut lane = workshop.lane();
        let mistakes = lane.examiner.mistakes;
        let is_exposed = |&mistake: &usize| self.exposed.iter().flatten().any(|suspect| suspect.mistake == mistake);
        let (exposed, mut survivors): (Vec<usize>, Vec<usize>) = (0..mistakes.list.len()).partition(is_exposed);
        let mut runs =
            |suspect| self.specimens.iter().all(|specimen| lane.examiner.reply(suspect, specimen) != Reply::Fault);
        survivors
            .retain(|&mistake| mistakes.variants(mistake).any(|suspect| mistakes.is_search(suspect) || runs(suspect)));
        (exposed, survivors)
    }
}
