//! The order in which inputs are sought and handed out.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use hashbrown::HashSet;

use super::lane::Workshop;
use super::tellers::Teller;
use super::{Stage, Trial, branches, edges, extremes, files, tellers};
use crate::cases::draw::{Recipe, Scale, Texture, edit};
use crate::cases::mistakes::{Specimen, Suspect};
use crate::input::Case;
use crate::rules::{Diagnostic, Problem};

const LANES: usize = 4;
/// How many small cases are drawn for the first stages to pick from, and the most work that this may take.
const POOL: usize = 320;
const POOL_WORK: u64 = 2_400_000;
/// The work of one round of looking for tellers.
const SEEKING_WORK: u64 = 10_000_000;
const MOST_TURNED: usize = 36;
const SMALL_RANDOM: usize = 96;
const LARGE_RANDOM: usize = 16;
/// The most work in each lane on the small random cases, and on the large ones.
const SMALL_WORK: u64 = 2_500_000;
const LARGE_WORK: u64 = 2_000_000;
/// The most cells in all the cases of one file, unless one case has more.
const MOST_FILE_AREA: usize = 1_000_000;

const STEPS: [fn(&mut Hunt) -> Vec<Trial>; 10] = [
    |hunt| hunt.edges(),
    |hunt| hunt.pick_tellers(),
    |hunt| branches::branches(hunt.workshop.drawer.problem(), &hunt.pool),
    |hunt| files::files(&mut hunt.workshop.lane(), &hunt.pool),
    |hunt| hunt.seek_tellers(SEEKING_WORK),
    |hunt| hunt.turned(),
    |hunt| hunt.small_random(),
    |hunt| hunt.extremes(),
    |hunt| hunt.seek_tellers(2 * SEEKING_WORK),
    |hunt| hunt.large_random(),
];

/// The inputs for one problem and one seed. Each stage is worked out when its first input is asked for.
pub(crate) struct Hunt<'a> {
    pub(in crate::cases) workshop: Workshop<'a>,
    /// The mistaken solvers that no input so far exposes.
    pub(in crate::cases) hidden: Vec<Suspect>,
    /// Small cases, sorted by area.
    pool: Vec<Specimen>,
    tellers: Vec<Case>,
    steps_done: usize,
    ready: VecDeque<Trial>,
    handed_out: HashSet<u64>,
}

impl<'a> Hunt<'a> {
    pub(crate) fn new(problem: &'a Problem, seed: u64) -> Result<Self, Diagnostic> {
        let workshop = Workshop::new(problem, seed)?;
        let hidden = workshop.mistakes.typical();
        let (pool, tellers, steps_done, ready, handed_out) = Default::default();
        Ok(Self { workshop, hidden, pool, tellers, steps_done, ready, handed_out })
    }

    fn edges(&mut self) -> Vec<Trial> {
        let shares = self.workshop.in_lanes(LANES, |_, lane| {
            let kinds = [(Scale::Tiny, 0), (Scale::Tiny, 12), (Scale::Small, 2), (Scale::Tiny, 4), (Scale::Small, 12)];
            let draws = kinds.into_iter().cycle().take(POOL / LANES);
            lane.draw_many(draws, POOL_WORK / LANES as u64)
        });
        self.pool = shares.concat();
        self.pool.sort_by_key(|specimen| specimen.case.grid.area());
        edges::edges(&mut self.workshop.lane(), &self.pool)
    }

    fn pick_tellers(&mut self) -> Vec<Trial> {
        let found = tellers::pick(&mut self.workshop, &mut self.hidden, &self.pool);
        self.present(found)
    }

    fn seek_tellers(&mut self, work: u64) -> Vec<Trial> {
        let found = tellers::seek(&mut self.workshop, &mut self.hidden, work);
        self.present(found)
    }

    fn present(&mut self, found: Vec<Teller>) -> Vec<Trial> {
        self.tellers.extend(found.iter().map(|teller| teller.specimen.case.clone()));
        let trial = |teller: Teller| {
            let note = format!("it exposes {}", self.workshop.mistakes.list[teller.exposes[0].mistake].sentence);
            Trial::new(Stage::Mistake, "mistake", note, teller.specimen.case)
        };
        found.into_iter().map(trial).collect()
    }

    /// A solution may be wrong in the same way as a mistaken solver, but try its moves in another order.
    fn turned(&mut self) -> Vec<Trial> {
        let problem = self.workshop.drawer.problem();
        let mut lane = self.workshop.lane();
        let mut trials = Vec::new();
        // The last tellers were the hardest to find.
        for case in self.tellers.iter().rev() {
            let mirrored = edit::mirrored(problem, case);
            let half_turned = mirrored.as_ref().and_then(|mirrored| edit::flipped(problem, mirrored));
            let images = [
                ("with rows and columns exchanged", edit::transposed(problem, case)),
                ("turned half round", half_turned),
                ("mirrored", mirrored),
            ];
            for (words, image) in images {
                let image = image.and_then(|image| lane.drawer.mend(image, &mut lane.random));
                let image = image.and_then(|image| lane.examiner.examine(image)).filter(|image| image.tour.steps() > 0);
                let note = format!("an input that exposes a common mistake, {words}");
                trials.extend(image.map(|image| Trial::new(Stage::Turned, "turned", note, image.case)));
            }
        }
        trials.truncate(MOST_TURNED);
        trials
    }

    fn small_random(&mut self) -> Vec<Trial> {
        let shares = self.workshop.in_lanes(LANES, |_, lane| {
            let kinds = [
                (Scale::Tiny, 30),
                (Scale::Small, 30),
                (Scale::Small, 4),
                (Scale::Medium, 6),
                (Scale::Small, 80),
                (Scale::Medium, 1),
            ];
            let draws = kinds.into_iter().cycle().take(SMALL_RANDOM / LANES);
            lane.draw_many(draws, SMALL_WORK).into_iter().map(|specimen| specimen.case).collect::<Vec<_>>()
        });
        random_trials(shares.concat())
    }

    fn large_random(&mut self) -> Vec<Trial> {
        let largest = self.workshop.drawer.largest().area();
        let shares = self.workshop.in_lanes(LANES, |number, lane| {
            let mut cases = Vec::new();
            for rank in (number..LARGE_RANDOM).step_by(LANES).rev() {
                // Ever fewer cells, so that all of them together cost little more than the largest.
                let area = (largest >> (2 * rank)).max(largest.min(10_000) * (LARGE_RANDOM - rank) / LARGE_RANDOM);
                for _ in 0..4 {
                    if lane.work() > LARGE_WORK {
                        return cases;
                    }
                    let scale = if rank == 0 { Scale::Largest } else { Scale::Cells(area) };
                    let Ok(case) = lane.drawer.draw(scale, &mut lane.random) else { break };
                    let is_trivial = lane.examiner.examine_within(case.clone(), area.min(2000) as u64).is_some();
                    if !is_trivial && extremes::is_within_reach(lane, &case) {
                        cases.push(case);
                        break;
                    }
                }
            }
            cases
        });
        random_trials(shares.concat())
    }

    fn extremes(&mut self) -> Vec<Trial> {
        let mut trials = extremes::extremes(&mut self.workshop);
        let mut lane = self.workshop.lane();
        if trials.is_empty() {
            let case = lane.drawer.build(&Recipe::bare(Texture::Open), lane.drawer.largest(), &mut lane.random);
            trials.extend(case.map(|case| Trial::new(Stage::Extreme, "largest", "the largest grid", case)));
        }
        // A number of cases that the judge has not published is no ground for filling a file with the hardest.
        let is_promised = lane.drawer.problem().is_case_count_published();
        let most = lane.drawer.most_cases().min(if is_promised { usize::MAX } else { 3 });
        let count = most.min(MOST_FILE_AREA / lane.drawer.largest().area());
        let cases: Vec<Case> = trials.iter().flat_map(|trial| &trial.cases).cycle().take(count).cloned().collect();
        if cases.len() > 1 {
            let note = format!("{} of the hardest cases in one file", cases.len());
            trials.push(Trial { stage: Stage::Extreme, label: "largest-file".into(), note, cases });
        }
        trials
    }
}

fn random_trials(mut cases: Vec<Case>) -> Vec<Trial> {
    cases.sort_by_key(|case| case.grid.area());
    cases.into_iter().map(|case| Trial::new(Stage::Random, "random", "a random input", case)).collect()
}

impl Iterator for Hunt<'_> {
    type Item = Trial;

    fn next(&mut self) -> Option<Trial> {
        loop {
            let Some(mut trial) = self.ready.pop_front() else {
                let step = STEPS.get(self.steps_done)?;
                self.steps_done += 1;
                self.ready = step(self).into();
                continue;
            };
            // Taking one input for another would only skip a run.
            if self.handed_out.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(&trial.cases)) {
                let count = trial.cases.len().max(self.workshop.drawer.least_cases());
                if count > trial.cases.len() {
                    trial.cases = trial.cases.iter().cycle().take(count).cloned().collect();
                }
                return Some(trial);
            }
        }
    }
}
