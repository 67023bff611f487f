//! The parts of an explanation that are read off a survey.

use super::barriers::Inquiry;
use super::fates::Fates;
use super::gaps::{ever_held, gaps};
use super::goals::goal_cells;
use super::survey::Survey;
use super::{Chance, Doom, Ending, Explanation, Odds, Story, Unknown};
use crate::outcome::{Budget, Fault, Meter, Outcome, Region, Route, Step, Stop};
use crate::reference::{Attempt, Interpreter};
use crate::rules::Problem;
use crate::search::Solver;

/// On a larger grid with a route, only the route's own end is marked as a goal.
const MOST_CELLS_FOR_ALL_GOALS: usize = 100_000;

impl<'a> Explanation<'a> {
    pub(super) fn tell(&self, interpreter: &mut Interpreter, route: Route) -> Result<Story, Box<Fault>> {
        Story::tell(self.problem, self.case, &self.roles, interpreter, route)
    }

    pub(super) fn leave_open(&mut self, unknown: Unknown, has_odds: bool) {
        if has_odds {
            self.odds = Err(unknown.clone());
        }
        if self.problem.goal.is_some() {
            self.trap = Err(unknown);
        }
    }

    /// Finds the goals, the floor and the walls.
    pub(super) fn locate(&mut self, interpreter: &mut Interpreter, survey: &Survey) {
        let (problem, case) = (self.problem, self.case);
        self.goals = match &self.route {
            Some(story) if case.grid.area() > MOST_CELLS_FOR_ALL_GOALS => {
                story.cells.last().copied().into_iter().collect()
            }
            Some(story) => goal_cells(
                problem,
                case,
                interpreter,
                story.route.steps.last().map(|last| last.state.values.clone()).into_iter(),
            ),
            None => {
                goal_cells(problem, case, interpreter, survey.modes.iter().map(|mode| survey.state(mode.first).values))
            }
        };
        self.roles.complete(problem, case, Some(&survey.region.is_reached), &self.goals);
    }

    pub(super) fn find_barriers(
        &mut self,
        interpreter: &mut Interpreter<'a>,
        survey: &Survey,
        budget: &Budget,
    ) -> Result<(), Box<Fault>> {
        let (problem, case) = (self.problem, self.case);
        let region = match (&self.outcome, &survey.cut) {
            (Outcome::Explored(region), _) => Ok(region.clone()),
            (_, None) => Ok(survey.region.clone()),
            (_, Some(unknown)) => self.search_region(budget).ok_or_else(|| unknown.clone()),
        };
        if let Ok(Region { is_reached, .. }) = &region {
            let states = survey.modes.iter().map(|mode| survey.state(mode.first).values);
            let held = survey.cut.is_none().then(|| ever_held(problem, states));
            let (frontier, is_sample) = survey.frontier(is_reached, &self.roles);
            let states: Vec<_> =
                frontier.into_iter().map(|state| (survey.state(state), survey.graph.cost(state))).collect();
            let mut inquiry =
                Inquiry { problem, case, interpreter, roles: &self.roles, is_reached, held: held.as_deref() };
            self.barriers = inquiry.barriers(&states, is_sample)?;
            self.gaps = held
                .filter(|_| !survey.modes.is_empty())
                .map(|held| gaps(problem, case, interpreter, &held))
                .unwrap_or_default();
        }
        self.region = Some(region);
        Ok(())
    }

    /// The engines keep no graph, so they can find a region that is too large for a survey.
    fn search_region(&self, budget: &Budget) -> Option<Region> {
        let aimless = Problem { goal: None, ..self.problem.clone() };
        let solution = Solver::new(&aimless).with_budget(budget.clone()).solve(self.case).ok()?;
        if let Outcome::Explored(region) = solution.outcome { Some(region) } else { None }
    }

    /// Finds the trap, the odds and the loop.
    pub(super) fn foretell(
        &mut self,
        interpreter: &mut Interpreter,
        survey: &Survey,
        meter: &mut Meter,
        unknown: &impl Fn(Stop) -> Unknown,
    ) -> Result<(), Box<Fault>> {
        let graph = &survey.graph;
        let mut fates = || match &survey.cut {
            _ if self.problem.has_deadline() => Err(Unknown::Deadline),
            Some(unknown) => Err(unknown.clone()),
            None => Fates::of(graph, meter).map_err(|gave_up| unknown(gave_up.into())),
        };
        if self.route.is_none() {
            let fates = graph.has_odds().then(fates).and_then(Result::ok);
            let starts = interpreter.starts()?.into_iter().filter(|start| start.blocked.is_none());
            let steps = starts.min_by_key(|start| start.cost).map(Attempt::into_step).into_iter().collect();
            self.trap = Ok(Some(self.tell(interpreter, Route { steps })?));
            self.odds = Ok(graph.has_odds().then_some(Odds { ending: Ending::Never, probability: Chance::ZERO }));
            self.doom = fates
                .filter(|fates| fates.sinks > 0)
                .map(|fates| self.doom_in(&fates, interpreter, survey))
                .transpose()?;
            return Ok(());
        }
        match fates() {
            Err(unknown) => self.leave_open(unknown, graph.has_odds()),
            Ok(fates) => {
                let route = fates.trap.map(|trap| survey.route(interpreter, None, &graph.path_to(trap))).transpose()?;
                self.trap = Ok(route.map(|route| self.tell(interpreter, route)).transpose()?);
                self.odds = fates.odds.transpose().map_err(|gave_up| unknown(gave_up.into()));
            }
        }
        Ok(())
    }

    fn doom_in(&self, fates: &Fates, interpreter: &mut Interpreter, survey: &Survey) -> Result<Doom, Box<Fault>> {
        let approach = survey.route(interpreter, None, &survey.graph.path_to(fates.sink[0]))?;
        let first = approach.steps.last().map(|last| Step { action: None, arguments: Vec::new(), ..last.clone() });
        let lap = survey.graph.lap_from(fates.sink[0]).map(|lap| survey.route(interpreter, first, &lap));
        let lap = lap.transpose()?.map(|lap| self.tell(interpreter, lap)).transpose()?;
        Ok(Doom { approach: self.tell(interpreter, approach)?, lap, states: fates.sink.len(), others: fates.sinks - 1 })
    }
}
