//! Picks the engine for a case.

use super::Engine;
use super::general::General;
use super::task::{Task, Wishes};
use crate::input::Case;
use crate::model::{Board, Edge, Model};
use crate::outcome::{Meter, Outcome, Stop};
use crate::rules::{Diagnostic, Problem};

pub(super) struct Planner<'a> {
    problem: &'a Problem,
    model: Model<'a>,
    starts: Vec<Edge>,
    board: Board,
    general: General,
}

impl<'a> Planner<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let (starts, board, general) = Default::default();
        Self { problem, model: Model::new(problem), starts, board, general }
    }

    pub(super) fn search(
        &mut self,
        case: &Case,
        wishes: Wishes,
        _only: Option<Engine>,
        meter: &mut Meter,
        _declined: &mut Vec<(Engine, &'static str)>,
    ) -> Result<(Engine, Result<Outcome, Stop>), Diagnostic> {
        // Which of several best routes is found depends on the tables at hand, and must not depend on earlier cases.
        if wishes.route {
            self.model.forget();
        }
        let mut graph = self.model.load(case).map_err(|fault| fault.diagnostic(self.problem))?;
        self.starts.clear();
        graph.starts(&mut self.starts).map_err(|fault| fault.diagnostic(self.problem))?;
        let mut task = Task { graph, starts: &self.starts, board: &mut self.board, wishes };
        Ok((Engine::General, self.general.search(&mut task, meter)))
    }
}
