//! Works out an [`Explanation`], within a budget.

use std::time::Duration;

use super::distances::Distances;
use super::draft::Draft;
use super::explanation::Explanation;
use super::exploration::explore;
use super::graph::StateGraph;
use super::story::Story;
use super::survey::Survey;
use super::unknown::Unknown;
use crate::input::Case;
use crate::model::Model;
use crate::outcome::{Budget, Fault, Outcome, Route};
use crate::rules::Problem;
use crate::search::{Solution, Solver};
use crate::text::Diagnostic;

/// The usual effort, for all cases together. States are counted so that a report repeats.
const USUAL_STATES: u64 = 14_000_000;
/// What each case gets once the usual effort is spent.
const STATES_FOR_ANY_CASE: u64 = 500_000;
/// For each case. It catches rules that are so slow that counting states is not enough.
const USUAL_TIME: Duration = Duration::from_secs(15);
/// Where the graph only adds details, the allowance shrinks from case to case: by one state for
/// every so many that were visited.
const VISITS_PER_DETAIL_STATE: u64 = 4;
const FEWEST_STATES_FOR_DETAILS: u64 = 10_000;
/// The most states in the layers of all cases together. Each takes about a byte in the page.
const LAYER_STATES: usize = 6_000_000;

pub(crate) struct Explainer<'a> {
    problem: &'a Problem,
    budget: Budget,
    solver: Solver<'a>,
    model: Model<'a>,
    /// What is left of the usual effort, unless only the budget counts.
    effort: Option<u64>,
    /// How many more states the layers may hold, if layers are wanted.
    layer_room: Option<usize>,
    states_for_details: u64,
}

impl<'a> Explainer<'a> {
    pub(crate) fn new(problem: &'a Problem, budget: Budget) -> Self {
        let mut solver = Solver::new(problem).with_budget(budget.clone());
        // Asking for a route rules out the engines that keep none, so it is not done needlessly.
        if problem.goal.is_some() {
            solver = solver.with_route();
        }
        Self {
            problem,
            budget,
            solver,
            model: Model::new(problem),
            effort: Some(USUAL_STATES),
            layer_room: None,
            states_for_details: STATES_FOR_ANY_CASE,
        }
    }

    /// Goes on until the budget is spent, and not only for a few seconds.
    pub(crate) fn thorough(mut self) -> Self {
        self.effort = None;
        self
    }

    pub(crate) fn with_layers(mut self) -> Self {
        self.layer_room = Some(LAYER_STATES);
        self
    }

    pub(crate) fn explain<'b>(
        &mut self,
        case: &'b Case,
        number: usize,
    ) -> Result<Explanation<'b>, Diagnostic>
    where
        'a: 'b,
    {
        let solution = self.solve(case)?;
        self.explain_solution(case, number, solution)
    }

    /// The first half of [`Self::explain`], for finding all routes before time goes into the rest.
    pub(crate) fn solve(&mut self, case: &Case) -> Result<Solution, Diagnostic> {
        self.solver.solve(case)
    }

    pub(crate) fn explain_solution<'b>(
        &mut self,
        case: &'b Case,
        number: usize,
        mut solution: Solution,
    ) -> Result<Explanation<'b>, Diagnostic>
    where
        'a: 'b,
    {
        let problem = self.problem;
        let output = problem.output(case, number, &solution.outcome)?;
        let route = match &mut solution.outcome {
            Outcome::Reached { route, .. } => route.take(),
            _ => None,
        };
        let mut draft = Draft::new(problem, case, number, solution, output)
            .map_err(|fault| fault.diagnostic(problem))?;
        draft.is_thorough = self.effort.is_none();
        self.examine(&mut draft, route)
            .map_err(|fault| fault.diagnostic(problem))?;
        Ok(draft.explanation)
    }

    fn examine(&mut self, draft: &mut Draft, route: Option<Route>) -> Result<(), Box<Fault>> {
        let case = draft.explanation.case;
        let has_odds = draft.has_odds()?;
        if let Outcome::GaveUp(gave_up) = draft.explanation.outcome {
            draft
                .explanation
                .roles
                .complete(self.problem, case, None, &[]);
            draft.leave_open(Unknown::Limit(gave_up.limit), has_odds);
            return Ok(());
        }
        let has_route = route.is_some();
        draft.explanation.route = route.map(|route| draft.story(route)).transpose()?;

        let budget = self.budget_for_graph(has_route);
        let mut meter = budget.meter();
        let mut graph = StateGraph::new(has_odds);
        let mut model = self.model.load(case)?;
        let cut = explore(&mut graph, &mut model, &mut meter)
            .err()
            .map(|stop| draft.unknown(stop));
        let survey = Survey::new(model, graph, cut);

        draft.find_goals_and_roles(&survey)?;
        if has_route {
            draft.find_trap_and_odds(&survey, &mut meter)?;
        } else {
            draft.find_barriers(&survey, &self.budget)?;
            if self.problem.goal.is_some() {
                draft.find_dead_end(&survey, &mut meter)?;
            }
        }
        if let Some(room) = &mut self.layer_room {
            let spare_bytes = meter.room().saturating_sub(survey.graph.bytes());
            *room = (*room).min(spare_bytes / size_of::<(usize, i64)>());
            let Explanation {
                route,
                trap,
                distances,
                ..
            } = &mut draft.explanation;
            let stories: Vec<&Story> = route.iter().chain(trap.iter().flatten()).collect();
            *distances = Some(Distances::new(&survey, case.grid.area(), &stories, room));
        }
        self.spend(meter.states);
        Ok(())
    }

    fn budget_for_graph(&self, has_route: bool) -> Budget {
        let budget = self.budget.clone();
        // With no goal there are no traps, and with a deadline they are not looked for.
        let only_adds_details =
            self.problem.goal.is_none() || has_route && self.problem.has_deadline();
        if only_adds_details && self.layer_room.is_none() {
            return budget.with_states(self.states_for_details);
        }
        match self.effort {
            Some(left) => budget
                .with_states(left.max(STATES_FOR_ANY_CASE))
                .with_timeout(USUAL_TIME),
            None => budget,
        }
    }

    fn spend(&mut self, states: u64) {
        let left = self
            .states_for_details
            .saturating_sub(states / VISITS_PER_DETAIL_STATE);
        self.states_for_details = left.max(FEWEST_STATES_FOR_DETAILS);
        self.effort = self.effort.map(|left| left.saturating_sub(states));
    }
}
