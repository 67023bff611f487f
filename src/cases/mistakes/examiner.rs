//! Puts cases to the true solver and to the mistaken ones, and counts the work.

use hashbrown::HashMap;

use super::atlas::Atlas;
use super::textbook::Textbook;
use super::{Mistakes, Suspect, Tour, Traits, Variant};
use crate::input::Case;
use crate::model::Model;
use crate::outcome::{Fault, Outcome};

/// The most work for the truth about one ordinary case.
const MOST_WORK: u64 = 150_000;

/// A case, with the truth about it.
#[derive(Clone, Debug)]
pub(crate) struct Specimen {
    pub(crate) case: Case,
    pub(crate) tour: Tour,
    /// The plain answer, as the first case of a file.
    pub(crate) text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Right,
    Wrong(String),
    /// The mistaken rules cannot be carried out here.
    Fault,
    /// It took too long.
    Unknown,
}

pub(crate) struct Examiner<'a> {
    pub(crate) mistakes: &'a Mistakes,
    pub(crate) traits: Traits,
    model: Model<'a>,
    atlas: Atlas,
    textbook: Textbook,
    /// The models of the mistaken rules. Tables would cost more than they save on cases this small.
    models: HashMap<Suspect, Model<'a>>,
    /// The states under mistaken rules.
    other_atlas: Atlas,
    /// The outcome and the number of states of the last mistaken rules that were solved.
    last_solved: Option<(Outcome, usize)>,
    /// For each mistake, how often it has run out of work.
    overruns: Vec<u32>,
}

impl<'a> Examiner<'a> {
    pub(crate) fn new(mistakes: &'a Mistakes) -> Self {
        let (traits, model) = (Traits::of(&mistakes.plain), Model::new(&mistakes.plain));
        let (atlas, other_atlas) = (Atlas::new(traits.reads_cost), Atlas::new(true));
        let (textbook, models, last_solved) = Default::default();
        Self {
            mistakes,
            traits,
            model,
            atlas,
            textbook,
            models,
            other_atlas,
            last_solved,
            overruns: vec![0; mistakes.list.len()],
        }
    }

    /// The cells, states and moves handled so far. Budgets count this and not seconds, so that a seed repeats.
    pub(crate) fn work(&self) -> u64 {
        self.atlas.work
    }

    /// Counts work that was done elsewhere.
    pub(crate) fn charge(&mut self, work: u64) {
        self.atlas.work += work;
    }

    /// `None` if the case is too hard to be tried many times, or the rules fail on it.
    pub(crate) fn examine(&mut self, case: Case) -> Option<Specimen> {
        let most_work = MOST_WORK.min(15_000 + 400 * case.grid.area() as u64);
        self.examine_within(case, most_work)
    }

    /// The rule that fails on a case, if a short search meets one.
    pub(crate) fn fault_on(&mut self, case: &Case) -> Option<Box<Fault>> {
        self.atlas.fault = self.model.load(case).err();
        self.examine(case.clone());
        self.atlas.fault.take()
    }

    pub(crate) fn examine_within(&mut self, case: Case, most_work: u64) -> Option<Specimen> {
        let mut graph = self.model.load(&case).ok()?;
        self.atlas.open(&mut graph, &case)?;
        let tour = Tour::of(&mut self.atlas, &mut graph, most_work)?;
        let text = self.mistakes.plain.output(&case, 1, &tour.outcome).ok()??;
        Some(Specimen { case, tour, text })
    }

    pub(crate) fn reply(&mut self, suspect: Suspect, specimen: &Specimen) -> Reply {
        // A mistake that keeps wandering off among endless states gets ever less work, or it would take all of it.
        let halvings = (self.overruns[suspect.mistake] / 4).min(8);
        let reply = self.reply_within(suspect, specimen, (2 * MOST_WORK) >> halvings);
        self.overruns[suspect.mistake] += u32::from(reply == Reply::Unknown);
        reply
    }

    fn reply_within(&mut self, suspect: Suspect, specimen: &Specimen, most_work: u64) -> Reply {
        let (plain, case) = (&self.mistakes.plain, &specimen.case);
        let text = match &self.mistakes.list[suspect.mistake].variants[suspect.variant] {
            Variant::Rules(problem) => {
                self.last_solved = None;
                let model = self.models.entry(suspect).or_insert_with(|| Model::new(problem));
                let Ok(mut graph) = model.load(case) else { return Reply::Fault };
                let (atlas, most_work) =
                    (&mut self.other_atlas, MOST_WORK.min(most_work).min(8000 + 80 * specimen.tour.states as u64));
                atlas.forget();
                let tour = atlas.open(&mut graph, case).and_then(|()| Tour::of(atlas, &mut graph, most_work));
                let work = std::mem::take(&mut atlas.work);
                self.atlas.work += 50 + work;
                let Some(tour) = tour else { return if work > most_work { Reply::Unknown } else { Reply::Fault } };
                problem.output(case, 1, &self.last_solved.insert((tour.outcome, tour.states)).0)
            }
            Variant::Search(habits) => {
                let outcome = self.model.load(case).ok().and_then(|mut graph| {
                    self.atlas.open(&mut graph, case)?;
                    self.textbook.search(&mut self.atlas, &mut graph, *habits, most_work)
                });
                match outcome {
                    Some(outcome) if plain.goal.is_some() && outcome == specimen.tour.outcome => return Reply::Right,
                    Some(outcome) => plain.output(case, 1, &outcome),
                    None => Ok(None),
                }
            }
        };
        match text {
            Ok(Some(text)) if text == specimen.text => Reply::Right,
            Ok(Some(text)) => Reply::Wrong(text),
            Ok(None) => Reply::Unknown,
            Err(_) => Reply::Fault,
        }
    }

    pub(crate) fn tells(&mut self, suspect: Suspect, specimen: &Specimen) -> bool {
        matches!(self.reply(suspect, specimen), Reply::Wrong(_))
    }

    /// How far the suspect strayed on the way to its right answer. This rises before the answer goes wrong.
    ///
    /// The specimen and the suspect must be those of the last reply.
    pub(crate) fn straying(&self, suspect: Suspect, specimen: &Specimen) -> usize {
        if !self.mistakes.is_search(suspect) {
            let Some((outcome, states)) = &self.last_solved else { return 0 };
            return 24 * usize::from(*outcome != specimen.tour.outcome)
                + 16 * usize::from(*states != specimen.tour.states);
        }
        let lost = |visits: &[(u32, i64)]| {
            let is_late = |&&(place, cost): &&(u32, i64)| self.textbook.is_cheapest(place, cost);
            let is_early = |&&(_, cost): &&(u32, i64)| {
                cost < specimen.tour.cost || !matches!(specimen.tour.outcome, Outcome::Reached { .. })
            };
            visits.iter().filter(is_early).filter(is_late).count()
        };
        6 * lost(&specimen.tour.path).min(4) + 2 * lost(&specimen.tour.visits).min(6)
    }

    /// Roughly the chance that a run succeeds soon. The specimen must be the one examined last.
    pub(crate) fn chance(&mut self, specimen: &Specimen) -> Option<f64> {
        let mut graph =
            self.model.load(&specimen.case).ok().filter(|graph| self.atlas.is_about(graph, &specimen.case))?;
        specimen.tour.chance(&mut self.atlas, &mut graph)
    }
}
