//! The whole catalogue, run through every engine against the reference.

use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

use crate::catalogue::ENTRIES;
use crate::generate::{self, Generator, Scale};
use crate::input::{self, Case};
use crate::model::{Automaton, Model};
use crate::outcome::{Budget, Outcome, Route};
use crate::reference::{self, Interpreter};
use crate::rules::Problem;
use crate::search::{Engine, SearchError, Solver};

/// A small grid with many keys has more states than the reference can visit in a quick test.
const MOST_STATES: u64 = 5_000;

fn for_each_problem(test: impl Fn(&Problem) + Sync) {
    ENTRIES
        .par_iter()
        .for_each(|entry| test(&entry.parse().unwrap_or_else(|error| panic!("{error}"))));
}

/// What a caller may ask of a solver, each of which can change the path that it takes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Wish {
    Output,
    Cost,
    Route,
}

/// Every fast engine and the planner, with every wish.
///
/// They live across cases, so that stale tables would show.
struct Panel<'a> {
    problem: &'a Problem,
    reference: Solver<'a>,
    /// With no engine, the planner picks.
    solvers: Vec<(Option<Engine>, Wish, Solver<'a>)>,
}

impl<'a> Panel<'a> {
    fn new(problem: &'a Problem) -> Self {
        let mut solvers = Vec::new();
        let fast_engines = Engine::ALL
            .iter()
            .copied()
            .filter(|&engine| engine != Engine::Reference);
        for engine in fast_engines.map(Some).chain([None]) {
            let solver = || match engine {
                Some(engine) => Solver::new(problem).with_engine(engine),
                None => Solver::new(problem),
            };
            solvers.push((engine, Wish::Output, solver().for_output_only()));
            solvers.push((engine, Wish::Cost, solver()));
            solvers.push((engine, Wish::Route, solver().with_route()));
        }
        let reference = Solver::new(problem).with_engine(Engine::Reference);
        Self {
            problem,
            reference: reference.with_budget(Budget::default().with_states(MOST_STATES)),
            solvers,
        }
    }

    /// The judge's text for a case, once all agree on it.
    ///
    /// `None` if the case is too large for the reference.
    fn output(&mut self, case: &Case, number: usize) -> Option<String> {
        let problem = self.problem;
        let text = |outcome: &Outcome| problem.output(case, number, outcome).unwrap();
        let expected = self
            .reference
            .solve(case)
            .unwrap_or_else(|error| panic!("{error}"))
            .outcome;
        let output = text(&expected)?;
        for (engine, wish, solver) in &mut self.solvers {
            let input = || input::write(problem, std::slice::from_ref(case));
            let place = || format!("{}, {engine:?}, {wish:?}:\n{}", problem.about.id, input());
            let outcome = match solver.search(case) {
                Ok(solution) => solution.outcome,
                Err(SearchError::Declined(..))
                    if engine.is_some_and(|forced| forced != Engine::General) =>
                {
                    continue;
                }
                Err(error) => panic!("{}{error:?}", place()),
            };
            match (&outcome, &expected) {
                (Outcome::Reached { cost, route }, Outcome::Reached { cost: least, .. }) => {
                    assert!(
                        cost == least || cost.is_none() && *wish == Wish::Output,
                        "{cost:?} for {}",
                        place()
                    );
                    assert!(
                        route.is_some() || *wish != Wish::Route,
                        "no route for {}",
                        place()
                    );
                    let cost_of_route = |route| winning_cost(problem, case, route);
                    assert!(
                        route.iter().all(|route| cost_of_route(route) == *least),
                        "{route:?} for {}",
                        place()
                    );
                }
                _ => assert_eq!(outcome, expected, "{}", place()),
            }
            // Best routes can differ, and have been replayed.
            if !problem.answer.prints_route() {
                assert_eq!(text(&outcome).as_ref(), Some(&output), "{}", place());
            }
        }
        Some(output)
    }
}

/// What a route costs, if the reference can play it and it ends at the goal.
fn winning_cost(problem: &Problem, case: &Case, route: &Route) -> Option<i64> {
    let last = reference::replay(problem, case, route).unwrap()?.pop()?;
    Interpreter::new(problem, case)
        .is_goal(&last.state)
        .unwrap()
        .then_some(last.cost)
}

#[test]
fn every_entry_is_complete() {
    for_each_problem(|problem| {
        let about = &problem.about;
        let statement = about.statement.as_deref().unwrap_or_default();
        assert!(
            statement.contains("\nInput: ") && statement.contains("\nOutput: "),
            "{}",
            about.id
        );
        assert!(
            about.title.is_some() && about.family.is_some() && about.examples.len() >= 2,
            "{}",
            about.id
        );
        let is_from_a_judge = about
            .id
            .contains(|character: char| character.is_ascii_digit());
        assert_eq!(about.address.is_some(), is_from_a_judge, "{}", about.id);
    });
}

#[test]
fn every_engine_gives_every_example() {
    for_each_problem(|problem| {
        let mut panel = Panel::new(problem);
        let separator = if problem.answer.blank_line_between_cases {
            "\n\n"
        } else {
            "\n"
        };
        for (input, output) in problem.examples() {
            let validation = crate::validate::validate(
                problem,
                "example",
                input.as_bytes(),
                &mut panel.reference,
            )
            .unwrap();
            assert!(
                validation.errors.is_empty(),
                "{}: {}",
                problem.about.id,
                validation.errors[0]
            );
            let cases = problem.read("example", input.as_bytes());
            let outputs: Vec<_> = cases
                .zip(1..)
                .map(|(case, number)| panel.output(&case.unwrap(), number).unwrap())
                .collect();
            assert_eq!(
                outputs.join(separator) + "\n",
                output,
                "{}",
                problem.about.id
            );
        }
    });
}

#[test]
fn every_engine_agrees_on_drawn_inputs() {
    for_each_problem(|problem| {
        let mut panel = Panel::new(problem);
        let mut generator = Generator::new(problem).unwrap();
        let mut random = generate::random(1, 0);
        let scales = [
            Scale::Least,
            Scale::Tiny,
            Scale::Small,
            Scale::Tiny,
            Scale::Cells(150),
        ]
        .repeat(8);
        let drawn = scales.iter().map(|&scale| {
            generator
                .draw(scale, &mut random)
                .unwrap_or_else(|error| panic!("{error}"))
        });
        let compared = drawn.filter_map(|case| panel.output(&case, 1)).count();
        assert!(
            compared >= scales.len() / 2,
            "only {compared} cases of {} were compared",
            problem.about.id
        );
    });
}

/// A change to the compiler can make an entry many times as slow, and no other test would notice.
/// `SNAPSHOTS=overwrite` writes the table anew.
#[test]
fn each_search_keeps_its_engine() {
    let lines = ENTRIES.par_iter().filter_map(|entry| {
        let problem = entry.parse().unwrap();
        let is_search = problem.procedure.is_none();
        is_search.then(|| format!("{}: {}\n", entry.id, engines_for(&problem)))
    });
    snapbox::assert_data_eq!(lines.collect::<String>(), snapbox::file!["engines.txt"]);
}

/// The engine that the planner picks for a large input, those that would take it if its size did
/// not matter, and what keeps the rules from being traced in full.
fn engines_for(problem: &Problem) -> String {
    const CELLS: usize = 40_000;
    /// An engine has decided long before it has come so far.
    const ENOUGH_STATES: u64 = 50_000;
    const MOST_MODES: usize = 256;
    let mut generator = Generator::new(problem).unwrap();
    let random = &mut generate::random(1, 0);
    let case = generator.draw(Scale::Cells(CELLS), random).unwrap();
    let solver = || {
        let budget = Budget::ample().with_states(ENOUGH_STATES);
        Solver::new(problem).for_output_only().with_budget(budget)
    };
    let picked = solver().solve(&case).unwrap().engine;
    let specialists = Engine::ALL.iter().take_while(|&&it| it != Engine::General);
    let willing = specialists.filter(|&&it| solver().with_engine(it).search(&case).is_ok());
    let willing: Vec<&str> = willing.map(|engine| engine.name()).collect();

    let mut model = Model::new(problem);
    let mut graph = model.load(&case).unwrap();
    let mut starts = Vec::new();
    graph.starts(&mut starts).unwrap();
    let automaton = Automaton::trace(&mut graph, &starts, MOST_MODES);
    let tracing = match automaton.and_then(|it| it.check_is_plain(&graph)) {
        Ok(()) => "plain".to_owned(),
        Err((objection, _)) => format!("{objection:?}"),
    };
    format!("{picked} of [{}], {tracing}", willing.join(", "))
}
