//! An explanation while its parts are being read off a survey.

use super::barriers::{BarrierCause, BarrierFinder};
use super::cast::Cast;
use super::conditions::is_program;
use super::explanation::{Aftermath, DeadEnd, Explanation};
use super::goal::{ever_held, goal_cells, missing_values};
use super::graph::ODDS_TOLERANCE;
use super::probability::Probability;
use super::prospects::{Odds, Prospects, Termination};
use super::roles::Roles;
use super::story::{Story, StoryEvent};
use super::survey::Survey;
use super::unknown::Unknown;
use crate::input::Case;
use crate::outcome::{Budget, Fault, Limit, Meter, Outcome, Region, Route, Step, Stop};
use crate::reference::{Attempt, Interpreter};
use crate::rules::Problem;
use crate::rules::tree::{DepictionKind, Whereabouts};
use crate::search::{Solution, Solver};

/// On a larger grid with a route, only the route's own end is marked as a goal.
const MOST_CELLS_FOR_ALL_GOALS: usize = 100_000;

pub(super) struct Draft<'a> {
    pub(super) explanation: Explanation<'a>,
    /// Whether only the user's limits hold, and not the usual effort.
    pub(super) is_thorough: bool,
    interpreter: Interpreter<'a>,
}

impl<'a> Draft<'a> {
    /// Holds no more than what the solver has found.
    pub(super) fn new(
        problem: &'a Problem,
        case: &'a Case,
        number: usize,
        solution: Solution,
        output: Option<String>,
    ) -> Result<Self, Box<Fault>> {
        let mut interpreter = Interpreter::new(problem, case);
        let cast = Cast::new(problem, case, &mut interpreter)?;
        let mut roles = Roles::new(problem, case, &mut interpreter);
        roles.follow_picture(problem, &mut interpreter, &cast.origins)?;
        let explanation = Explanation {
            problem,
            case,
            number,
            outcome: solution.outcome,
            engine: solution.engine,
            output,
            roles,
            cast,
            goals: Vec::new(),
            route: None,
            region: None,
            barriers: Vec::new(),
            missing: Vec::new(),
            dead_end: None,
            last_stand: None,
            trap: Ok(None),
            aftermath: None,
            odds: Ok(None),
            distances: None,
        };
        Ok(Self {
            explanation,
            is_thorough: false,
            interpreter,
        })
    }

    /// Whether there is a goal, and chance alone decides if it is reached.
    pub(super) fn has_odds(&mut self) -> Result<bool, Box<Fault>> {
        let problem = self.explanation.problem;
        if problem.goal.is_none() || !is_program(problem) {
            return Ok(false);
        }
        // Random picks add up to 1, so starts that add up to more leave the agent a choice.
        let total: f64 = self
            .interpreter
            .starts()?
            .iter()
            .map(|start| start.odds)
            .sum();
        Ok(total < 1.0 + ODDS_TOLERANCE)
    }

    pub(super) fn story(&mut self, route: Route) -> Result<Story, Box<Fault>> {
        let Explanation {
            problem,
            case,
            roles,
            ..
        } = &self.explanation;
        Story::new(problem, case, roles, &mut self.interpreter, route)
    }

    /// What a stop leaves unknown.
    pub(super) fn unknown(&self, stop: Stop) -> Unknown {
        match stop {
            Stop::GaveUp(gave_up)
                if self.is_thorough || matches!(gave_up.limit, Limit::Memory(_)) =>
            {
                Unknown::Limit(gave_up.limit)
            }
            Stop::GaveUp(_) => Unknown::Effort,
            Stop::Fault(fault) => {
                let line = self.explanation.problem.source.line(fault.span);
                Unknown::Fault { line, fault }
            }
        }
    }

    /// Marks the trap and the odds as unknown, where the problem has them at all.
    pub(super) fn leave_open(&mut self, unknown: Unknown, has_odds: bool) {
        if has_odds {
            self.explanation.odds = Err(unknown.clone());
        }
        if self.explanation.problem.goal.is_some() {
            self.explanation.trap = Err(unknown);
        }
    }

    pub(super) fn find_goals_and_roles(&mut self, survey: &Survey) -> Result<(), Box<Fault>> {
        let Explanation {
            problem,
            case,
            route,
            goals,
            roles,
            ..
        } = &mut self.explanation;
        *goals = match route {
            Some(story) if case.grid.area() > MOST_CELLS_FOR_ALL_GOALS => {
                Vec::from_iter(story.cells.last().copied())
            }
            Some(story) => {
                let at_the_end = story
                    .route
                    .steps
                    .last()
                    .map(|last| last.state.values.clone());
                goal_cells(problem, case, &mut self.interpreter, at_the_end.into_iter())
            }
            None => goal_cells(
                problem,
                case,
                &mut self.interpreter,
                survey.values_of_modes(),
            ),
        };
        let depicted = problem.picture.first(DepictionKind::Goal);
        if let Some(Whereabouts::At(cells)) = depicted.and_then(|it| it.whereabouts.as_ref()) {
            let cells = self.interpreter.evaluate(cells)?;
            let cells = cells.members().iter();
            *goals = Vec::from_iter(cells.filter_map(|cell| case.grid.index(cell.cell())));
        }
        roles.complete(problem, case, Some(&survey.region.is_reached), goals);
        Ok(())
    }

    /// Finds the region, what stops the agent at its edge, and what the goal lacks.
    pub(super) fn find_barriers(
        &mut self,
        survey: &Survey,
        budget: &Budget,
    ) -> Result<(), Box<Fault>> {
        let Explanation { problem, case, .. } = self.explanation;
        let region = match (&self.explanation.outcome, &survey.cut) {
            (Outcome::Explored(region), _) => Ok(region.clone()),
            (_, None) => Ok(survey.region.clone()),
            (_, Some(unknown)) => {
                search_region(problem, case, budget).ok_or_else(|| unknown.clone())
            }
        };
        if let Ok(Region { is_reached, .. }) = &region {
            let held = survey
                .cut
                .is_none()
                .then(|| ever_held(problem, survey.values_of_modes()));
            let roles = &self.explanation.roles;
            let interpreter = &mut self.interpreter;
            let mut finder = BarrierFinder {
                problem,
                case,
                interpreter,
                roles,
                cast: &self.explanation.cast,
                is_reached,
                held: held.as_deref(),
            };
            self.explanation.barriers = finder.barriers(&survey.edge_states(is_reached, roles))?;
            if let Some(held) = held.filter(|_| !survey.modes.is_empty()) {
                self.explanation.missing = missing_values(problem, case, interpreter, &held);
            }
        }
        self.explanation.region = Some(region);
        if self.explanation.cast.has_hazards() && survey.cut.is_none() {
            let graph = &survey.graph;
            let latest = graph.visited().rev().max_by_key(|&state| graph.cost(state));
            let story = latest.map(|state| self.way_to(state, survey));
            self.explanation.last_stand = story.transpose()?;
        }
        Ok(())
    }

    /// What keeps an agent in a trap from the goal. `None` if it can still come to too many states.
    fn aftermath(&mut self, trap: u32, survey: &Survey) -> Result<Option<Aftermath>, Box<Fault>> {
        let Explanation { problem, case, .. } = self.explanation;
        let Some(beyond) = survey.states_beyond(trap) else {
            return Ok(None);
        };
        let states = || beyond.states.iter().map(|(state, _)| state);
        let mut is_reached = vec![false; case.grid.area()];
        for cell in states().filter_map(|state| case.grid.index(state.here)) {
            is_reached[cell] = true;
        }
        let held = ever_held(problem, states().map(|state| state.values.clone()));
        let mut finder = BarrierFinder {
            problem,
            case,
            interpreter: &mut self.interpreter,
            roles: &self.explanation.roles,
            cast: &self.explanation.cast,
            is_reached: &is_reached,
            held: Some(&held),
        };
        let mut barriers = finder.barriers(&beyond)?;
        // These stood there before the fatal move too.
        barriers.retain(|it| !matches!(it.cause, BarrierCause::Wall(_) | BarrierCause::Edge));
        let mut missing = missing_values(problem, case, &mut self.interpreter, &held);
        // A boolean that is stuck may be stuck at what the goal wants.
        missing.retain(|it| problem.is_set(it.variable));
        Ok(Some(Aftermath {
            is_reached,
            barriers,
            missing,
        }))
    }

    /// For a case with a route.
    pub(super) fn find_trap_and_odds(
        &mut self,
        survey: &Survey,
        meter: &mut Meter,
    ) -> Result<(), Box<Fault>> {
        let prospects = match self.prospects(survey, meter) {
            Ok(prospects) => prospects,
            Err(unknown) => {
                self.leave_open(unknown, survey.graph.has_odds());
                return Ok(());
            }
        };
        if let Some(trap) = prospects.trap {
            let mut story = self.way_to(trap, survey)?;
            if story.actions() > 0 {
                let events = story.events.entry(story.actions()).or_default();
                events.push(StoryEvent::IsFatal);
            }
            self.explanation.trap = Ok(Some(story));
            self.explanation.aftermath = self.aftermath(trap, survey)?;
        }
        self.explanation.odds = prospects
            .odds
            .transpose()
            .map_err(|gave_up| self.unknown(gave_up.into()));
        Ok(())
    }

    /// For a case with a goal and no route. The start itself is then a trap, and the odds are 0.
    pub(super) fn find_dead_end(
        &mut self,
        survey: &Survey,
        meter: &mut Meter,
    ) -> Result<(), Box<Fault>> {
        let starts = self
            .interpreter
            .starts()?
            .into_iter()
            .filter(|start| start.blocked.is_none());
        let steps = Vec::from_iter(
            starts
                .min_by_key(|start| start.cost)
                .map(Attempt::into_step),
        );
        self.explanation.trap = Ok(Some(self.story(Route { steps })?));
        if !survey.graph.has_odds() {
            return Ok(());
        }
        self.explanation.odds = Ok(Some(Odds {
            termination: Termination::Never,
            probability: Probability::ZERO,
        }));

        let Ok(Prospects {
            first_sink, sinks, ..
        }) = self.prospects(survey, meter)
        else {
            return Ok(());
        };
        let Some(&entrance) = first_sink.first() else {
            return Ok(());
        };
        let approach = self.way_to(entrance, survey)?;
        let lap = self.lap_after(&approach, entrance, survey)?;
        self.explanation.dead_end = Some(DeadEnd {
            approach,
            lap,
            states: first_sink.len(),
            others: sinks - 1,
        });
        Ok(())
    }

    fn prospects(&self, survey: &Survey, meter: &mut Meter) -> Result<Prospects, Unknown> {
        if self.explanation.problem.has_deadline() {
            return Err(Unknown::Deadline);
        }
        match &survey.cut {
            Some(unknown) => Err(unknown.clone()),
            None => {
                Prospects::of(&survey.graph, meter).map_err(|gave_up| self.unknown(gave_up.into()))
            }
        }
    }

    /// A cheapest way from a start to a state.
    fn way_to(&mut self, state: u32, survey: &Survey) -> Result<Story, Box<Fault>> {
        let route = survey.route(&mut self.interpreter, None, &survey.graph.path_to(state))?;
        self.story(route)
    }

    /// The shortest loop through the state in which an approach ends.
    fn lap_after(
        &mut self,
        approach: &Story,
        state: u32,
        survey: &Survey,
    ) -> Result<Option<Story>, Box<Fault>> {
        let Some(lap) = survey.graph.lap_from(state) else {
            return Ok(None);
        };
        let arrival = approach.route.steps.last();
        let start = arrival.map(|last| Step {
            action: None,
            arguments: Vec::new(),
            ..last.clone()
        });
        let route = survey.route(&mut self.interpreter, start, &lap)?;
        self.story(route).map(Some)
    }
}

/// The engines keep no graph, so they can find a region that is too large for a survey.
fn search_region(problem: &Problem, case: &Case, budget: &Budget) -> Option<Region> {
    let without_goal = Problem {
        goal: None,
        ..problem.clone()
    };
    let solution = Solver::new(&without_goal)
        .with_budget(budget.clone())
        .solve(case)
        .ok()?;
    match solution.outcome {
        Outcome::Explored(region) => Some(region),
        _ => None,
    }
}
