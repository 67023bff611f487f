//! The whole catalogue, run through every engine against the reference.

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use crate::catalogue::ENTRIES;
use crate::input::{self, Case};
use crate::outcome::{Outcome, Route};
use crate::reference::{self, Interpreter};
use crate::rules::Problem;
use crate::search::{Engine, Solver};

fn for_each_problem(test: impl Fn(&Problem) + Sync) {
    ENTRIES.par_iter().for_each(|entry| test(&entry.parse().unwrap_or_else(|error| panic!("{error}"))));
}

/// What a caller may ask of a solver, each of which can change the path that it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Wish {
    Output,
    Cost,
    Route,
}

/// Every engine and the planner, with every wish. They live across cases, so that stale tables would show.
struct Panel<'a> {
    problem: &'a Problem,
    reference: Solver<'a>,
    solvers: Vec<(Option<Engine>, Wish, Solver<'a>)>,
}

impl<'a> Panel<'a> {
    fn new(problem: &'a Problem) -> Self {
        let mut solvers = Vec::new();
        for engine in Engine::ALL.iter().copied().map(Some).chain([None]) {
            let solver = || engine.into_iter().fold(Solver::new(problem), Solver::with_engine);
            solvers.push((engine, Wish::Route, solver().with_route()));
            if engine != Some(Engine::Reference) {
                solvers.extend([(engine, Wish::Cost, solver()), (engine, Wish::Output, solver().for_output_only())]);
            }
        }
        Self { problem, reference: Solver::new(problem).with_engine(Engine::Reference), solvers }
    }

    /// The judge's text for a case, once all agree on it.
    fn output(&mut self, case: &Case, number: usize) -> String {
        let problem = self.problem;
        let text = |outcome: &Outcome| problem.output(case, number, outcome).unwrap().unwrap();
        let expected = self.reference.solve(case).unwrap_or_else(|error| panic!("{error}")).outcome;
        for (engine, wish, solver) in &mut self.solvers {
            let input = || input::write(problem, std::slice::from_ref(case));
            let place = || format!("{}, {engine:?}, {wish:?}:\n{}", problem.about.id, input());
            let outcome = match solver.solve(case) {
                Ok(solution) => solution.outcome,
                Err(error) if engine.is_some_and(Engine::is_specialised) && is_declining(error.message()) => continue,
                Err(error) => panic!("{}{error}", place()),
            };
            match (&outcome, &expected) {
                (Outcome::Reached { cost, route }, Outcome::Reached { cost: least, .. }) => {
                    assert!(cost == least || cost.is_none() && *wish == Wish::Output, "{cost:?} for {}", place());
                    assert!(route.is_some() || *wish != Wish::Route, "no route for {}", place());
                    let cost_of_route = |route| winning_cost(problem, case, route);
                    assert!(route.iter().all(|route| cost_of_route(route) == *least), "{route:?} for {}", place());
                }
                _ => assert_eq!(outcome, expected, "{}", place()),
            }
            // Best routes can differ, and have been replayed.
            if !problem.answer.prints_route() {
                assert_eq!(text(&outcome), text(&expected), "{}", place());
            }
        }
        text(&expected)
    }
}

fn is_declining(message: &str) -> bool {
    message.contains("declines")
}

/// What a route costs, if the reference can play it and it ends at the goal.
fn winning_cost(problem: &Problem, case: &Case, route: &Route) -> Option<i64> {
    let last = reference::replay(problem, case, route).unwrap()?.pop()?;
    Interpreter::new(problem, case).is_goal(&last.state).unwrap().then_some(last.cost)
}

#[test]
fn every_entry_is_complete() {
    for_each_problem(|problem| {
        let about = &problem.about;
        let statement = about.statement.as_deref().unwrap_or_default();
        assert!(statement.contains("\nInput: ") && statement.contains("\nOutput: "), "{}", about.id);
        assert!(about.title.is_some() && about.examples.len() >= 2, "{}", about.id);
        let is_from_a_judge = about.id.contains(|character: char| character.is_ascii_digit());
        assert_eq!(about.address.is_some(), is_from_a_judge, "{}", about.id);
    });
}

#[test]
fn every_engine_gives_every_example() {
    for_each_problem(|problem| {
        let mut panel = Panel::new(problem);
        let separator = if problem.answer.blank_line_between_cases { "\n\n" } else { "\n" };
        for (input, output) in problem.examples() {
            let cases = input::Reader::new(problem, &problem.about.id, input.as_bytes());
            let outputs: Vec<_> = cases.zip(1..).map(|(case, number)| panel.output(&case.unwrap(), number)).collect();
            assert_eq!(outputs.join(separator) + "\n", output, "{}", problem.about.id);
        }
    });
}
