//! Where the actors are at each step of a page's routes.

use serde::Serialize;

use super::numbering::Numbering;
use super::spacing::Spacing;
use crate::analysis::{ActorKind, Explanation, Lookout, Moment};
use crate::outcome::Step;
use crate::report::phrases::{actor_name, picture_fault};
use crate::report::words::words;
use crate::text::Locale;

/// The most times that a rule is tested on a cell, for one case. It takes a few seconds.
const MOST_TESTS: usize = 8_000_000;

#[derive(Serialize)]
pub(super) struct ActorData {
    kind: &'static str,
    mark: Option<String>,
    name: String,
}

pub(super) fn actor_data(explanation: &Explanation, locale: Locale) -> Vec<ActorData> {
    let actors = explanation.cast.actors.iter().map(|actor| ActorData {
        kind: match actor.kind {
            ActorKind::Body => "body",
            ActorKind::Thing => "thing",
            ActorKind::Hazard => "hazard",
            ActorKind::Wall => "wall",
        },
        mark: actor.mark.clone(),
        name: actor_name(actor, locale).to_owned(),
    });
    actors.collect()
}

/// For each actor, its first cell and then the distance from each to the next.
pub(super) type MomentData = Vec<Vec<usize>>;

pub(super) struct MomentList<'a> {
    explanation: &'a Explanation<'a>,
    lookout: Lookout<'a>,
    is_affordable: bool,
    numbers: Numbering<MomentData>,
}

impl<'a> MomentList<'a> {
    /// `steps` is how many will be asked for.
    pub(super) fn new(explanation: &'a Explanation<'a>, steps: usize) -> Self {
        let actors = explanation.cast.actors.iter();
        let tested = actors.filter(|it| it.is_tested_on_each_cell()).count();
        let tests = (tested * explanation.case.grid.area()).saturating_mul(steps);
        Self {
            explanation,
            lookout: Lookout::new(explanation),
            is_affordable: tests <= MOST_TESTS,
            numbers: Numbering::new(),
        }
    }

    /// The place in the list of the moment after a step. `None` where nothing is shown.
    pub(super) fn number(&mut self, step: &Step) -> Option<usize> {
        if !self.is_affordable || self.explanation.cast.actors.is_empty() {
            return None;
        }
        let spacing = Spacing::of(self.explanation);
        let everywhere = 0..self.explanation.case.grid.area();
        let mut moment = self.lookout.actors(Moment::after(step), everywhere);
        for cells in &mut moment {
            cells.sort_unstable();
            let mut last = 0;
            for cell in cells {
                let place = spacing.place(*cell);
                *cell = place - std::mem::replace(&mut last, place);
            }
        }
        Some(self.numbers.number(moment))
    }

    /// Why the actors are missing, if they are.
    pub(super) fn remark(&self, locale: Locale) -> Option<String> {
        if !self.is_affordable {
            return Some(words(locale).too_large_for_hazards().to_owned());
        }
        picture_fault(self.explanation.problem, &self.lookout, locale)
    }

    pub(super) fn into_list(self) -> Vec<MomentData> {
        self.numbers.into_list()
    }
}
