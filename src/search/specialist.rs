//! What a specialised engine is to the planner.

use super::decline::DeclineReason;
use super::task::Task;
use crate::model::{Automaton, Edge, Graph, Hindrance, MARGIN, Objection};
use crate::outcome::{Fault, GaveUp, Meter, Outcome, Stop};
use crate::rules::Span;

/// A mode of a plain automaton has a number that fits in a byte.
pub(super) const FEW_MODES: usize = 256;

/// An engine for rules of one structure. It declines whatever it cannot solve exactly.
pub(super) trait Specialist {
    /// Declines by what is asked for and by the size of the case, without studying the rules.
    ///
    /// This runs for each of perhaps 100,000 tiny cases, so it must cost next to nothing.
    fn screen(&self, task: &Task) -> Result<(), DeclineReason>;

    /// Solves a case that passed the screen, or declines it by the structure of its rules.
    fn search(
        &mut self,
        task: &mut Task,
        cache: &mut AutomatonCache,
        meter: &mut Meter,
    ) -> Result<Outcome, Refusal>;

    /// Drops whatever it has derived from the cache's automaton, which is out of date.
    fn forget_automaton(&mut self) {}
}

/// Why a specialised engine has no outcome.
pub(super) enum Refusal {
    Declined(DeclineReason),
    Stopped(Stop),
}

impl From<DeclineReason> for Refusal {
    fn from(reason: DeclineReason) -> Self {
        Self::Declined(reason)
    }
}

impl From<Objection> for Refusal {
    fn from(objection: Objection) -> Self {
        Self::Declined(objection.into())
    }
}

impl From<GaveUp> for Refusal {
    fn from(gave_up: GaveUp) -> Self {
        Self::Stopped(gave_up.into())
    }
}

impl From<Box<Fault>> for Refusal {
    fn from(fault: Box<Fault>) -> Self {
        Self::Stopped(fault.into())
    }
}

/// The automaton of one generation of the model. It is traced when an engine first asks for it, and
/// then serves all engines and all cases of that generation.
#[derive(Default)]
pub(super) struct AutomatonCache {
    generation: u64,
    traced: Option<Result<Automaton, Hindrance>>,
    /// The most modes that it was allowed.
    most_modes: usize,
}

impl AutomatonCache {
    pub(super) fn new(graph: &Graph) -> Self {
        Self {
            generation: graph.generation(),
            ..Self::default()
        }
    }

    /// Whether it holds for a case. An automaton has only the modes that its own starts lead to.
    pub(super) fn is_valid_for(&self, graph: &Graph, starts: &[Edge]) -> bool {
        let has_every_start = match &self.traced {
            Some(Ok(automaton)) => starts
                .iter()
                .all(|start| automaton.index(start.to.mode).is_some()),
            Some(Err(_)) | None => true,
        };
        self.generation == graph.generation() && has_every_start
    }

    /// Declines rules that cannot be traced in full, or have more than a few modes.
    pub(super) fn automaton(&mut self, task: &mut Task) -> Result<&Automaton, DeclineReason> {
        let automaton = self.open_automaton(task, FEW_MODES)?;
        DeclineReason::TooManyModesToTrace.when(automaton.mode_count() > FEW_MODES)?;
        automaton
            .check_is_plain(&task.graph)
            .map_err(|(objection, _)| objection)?;
        Ok(automaton)
    }

    /// An automaton that need not be plain.
    pub(super) fn open_automaton(
        &mut self,
        task: &mut Task,
        most_modes: usize,
    ) -> Result<&Automaton, DeclineReason> {
        let was_too_large = matches!(self.traced, Some(Err((Objection::TooManyModes, _))));
        if self.traced.is_none() || was_too_large && most_modes > self.most_modes {
            self.traced = None;
            self.most_modes = most_modes;
        }
        let trace = || Automaton::trace(&mut task.graph, task.starts, most_modes);
        let traced = self.traced.get_or_insert_with(trace).as_ref();
        traced.map_err(|&(objection, _)| objection.into())
    }

    /// The rule for which an engine that asked for the automaton has declined, if one is to blame.
    pub(super) fn culprit(&self, reason: DeclineReason, graph: &Graph) -> Option<Span> {
        let automaton = match self.traced.as_ref()? {
            Ok(automaton) => automaton,
            Err((objection, span)) => return span.filter(|_| reason == (*objection).into()),
        };
        match reason {
            DeclineReason::CostsDiffer => Some(automaton.first_of_another_cost()?.span),
            DeclineReason::Untraceable
            | DeclineReason::DeadlineOrRaise
            | DeclineReason::ConditionsTooSlow => automaton.check_is_plain(graph).err()?.1,
            _ => None,
        }
    }
}

/// Declines if an engine's fixed arrays would take more than three quarters of the memory.
///
/// That would leave no room to search, and a leaner engine may still fit.
pub(super) fn check_room(bytes: usize, meter: &Meter) -> Result<(), DeclineReason> {
    DeclineReason::ArraysTooLarge.when(bytes > meter.room() / 4 * 3)
}

/// Declines if an action could leave the board's margin.
pub(super) fn check_moves_are_short(automaton: &Automaton) -> Result<(), DeclineReason> {
    let mut transitions = automaton.transitions.iter();
    DeclineReason::MovesBeyondMargin
        .when(transitions.any(|transition| transition.offset.reach() > MARGIN))
}

/// The outcome of a search that finds the least cost, if there is one, and no route.
pub(super) fn outcome_of(cost: Option<i64>) -> Outcome {
    cost.map_or(Outcome::NoRoute, |cost| Outcome::Reached {
        cost: Some(cost),
        route: None,
    })
}
