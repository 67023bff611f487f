//! Picks the engine for a case: the first specialist that accepts it, or else the general engine.

use super::blocks::Blocks;
use super::decline::{DeclineReason, Declines, SlowRule};
use super::dominance::Dominance;
use super::engine::Engine;
use super::flood::Flood;
use super::general::General;
use super::guided::Guided;
use super::landmarks::Landmarks;
use super::specialist::{AutomatonCache, Refusal, Specialist};
use super::supersets::Supersets;
use super::task::{Task, Wishes};
use crate::input::Case;
use crate::model::{Board, Edge, Model};
use crate::outcome::{Fault, Meter, Outcome, Stop};
use crate::rules::Problem;
use crate::text::{Diagnostic, message};

pub(super) struct Planner<'a> {
    model: Model<'a>,
    starts: Vec<Edge>,
    board: Board,
    cache: AutomatonCache,
    /// Summed over the cases that the cache has been valid for.
    possible_states_so_far: u64,
    specialists: Specialists,
    general: General,
}

/// The engine that took a case, and how its search ended.
pub(super) struct EngineRun {
    pub(super) engine: Engine,
    pub(super) result: Result<Outcome, Stop>,
}

/// Why a case has no outcome.
#[derive(Debug)]
pub(crate) enum SearchError {
    Fault(Box<Fault>),
    /// The only engine allowed does not take it.
    Declined(Engine, DeclineReason),
}

impl<'a> Planner<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        Self {
            model: Model::new(problem),
            starts: Vec::new(),
            board: Board::default(),
            cache: AutomatonCache::default(),
            possible_states_so_far: 0,
            specialists: Specialists::default(),
            general: General::default(),
        }
    }

    /// Searches with the best engine, or with the forced one.
    pub(super) fn search(
        &mut self,
        case: &Case,
        wishes: Wishes,
        forced: Option<Engine>,
        meter: &mut Meter,
        declines: &mut Declines,
    ) -> Result<EngineRun, SearchError> {
        // The tables at hand decide which of several best routes is found. Starting afresh keeps a
        // route independent of the cases before it.
        if wishes.route {
            self.model.forget();
        }
        let mut graph = self.model.load(case).map_err(SearchError::Fault)?;
        self.starts.clear();
        graph.starts(&mut self.starts).map_err(SearchError::Fault)?;

        if !self.cache.is_valid_for(&graph, &self.starts) {
            self.cache = AutomatonCache::new(&graph);
            self.possible_states_so_far = 0;
            self.specialists.forget_automaton();
        }
        let possible_states = graph
            .most_modes()
            .saturating_mul(graph.grid().area() as u64);
        self.possible_states_so_far = self.possible_states_so_far.saturating_add(possible_states);
        let mut task = Task {
            graph,
            starts: &self.starts,
            board: &mut self.board,
            wishes,
            is_forced: forced.is_some(),
            possible_states,
            possible_states_so_far: self.possible_states_so_far,
        };

        for &engine in forced.as_ref().map_or(Engine::ALL, std::slice::from_ref) {
            let Some(specialist) = self.specialists.get(engine) else {
                continue;
            };
            let searched = match specialist.screen(&task) {
                Ok(()) => specialist.search(&mut task, &mut self.cache, meter),
                Err(reason) => Err(reason.into()),
            };
            let result = match searched {
                Ok(outcome) => Ok(outcome),
                Err(Refusal::Stopped(stop)) => Err(stop),
                Err(Refusal::Declined(reason)) if task.is_forced => {
                    return Err(SearchError::Declined(engine, reason));
                }
                Err(Refusal::Declined(reason)) => {
                    declines.add(engine, reason);
                    continue;
                }
            };
            return Ok(EngineRun { engine, result });
        }
        // `blocks` takes the widest range of rules, so its objection is the one to act on.
        declines.slow_rule = declines.reason_of(Engine::Blocks).and_then(|reason| {
            let span = self.cache.culprit(reason, &task.graph)?;
            Some(SlowRule::Hindering(span, reason))
        });
        Ok(EngineRun {
            engine: Engine::General,
            result: self.general.search(&mut task, meter),
        })
    }
}

/// One of each, with whatever it keeps from case to case.
#[derive(Default)]
struct Specialists {
    flood: Flood,
    supersets: Supersets,
    guided: Guided,
    landmarks: Landmarks,
    blocks: Blocks,
    dominance: Dominance,
}

impl Specialists {
    /// `None` for an engine that takes every case.
    fn get(&mut self, engine: Engine) -> Option<&mut dyn Specialist> {
        match engine {
            Engine::Flood => Some(&mut self.flood),
            Engine::Supersets => Some(&mut self.supersets),
            Engine::Guided => Some(&mut self.guided),
            Engine::Landmarks => Some(&mut self.landmarks),
            Engine::Blocks => Some(&mut self.blocks),
            Engine::Dominance => Some(&mut self.dominance),
            Engine::General | Engine::Reference => None,
        }
    }

    fn forget_automaton(&mut self) {
        for &engine in Engine::ALL {
            if let Some(specialist) = self.get(engine) {
                specialist.forget_automaton();
            }
        }
    }
}

impl SearchError {
    pub(super) fn diagnostic(&self, problem: &Problem) -> Diagnostic {
        match self {
            Self::Fault(fault) => fault.diagnostic(problem),
            Self::Declined(engine, reason) => {
                let error = Diagnostic::error(message!(
                    "the engine `{engine}` declines this case: {reason}",
                    "`{engine}` 엔진이 이 케이스를 거절했습니다: {reason}",
                    reason
                ));
                error.help(message!(
                    "the engine `general` takes every case",
                    "`general` 엔진은 모든 케이스를 받습니다"
                ))
            }
        }
    }
}
