//! Random rules on random grids, through every engine, against the reference.

use hashbrown::HashMap;

use super::random_rules::{Author, Style};
use super::support::{cost, first_case, parse};
use crate::input::Case;
use crate::model::{Edge, Model};
use crate::outcome::{Budget, Fault, Outcome};
use crate::reference::{self, Attempt, Interpreter};
use crate::rules::Problem;
use crate::search::{Engine, SearchError, Solution, Solver};

const STYLES: [Style; 8] = [
    Style::Walker,
    Style::Collector,
    Style::Priced,
    Style::Program,
    Style::Local,
    Style::Wild,
    Style::Placed,
    Style::Surveyor,
];
const SEEDS_PER_STYLE: u64 = 70;
const CASES_PER_SEED: usize = 4;
/// A case with more states is too slow for the reference, and is left out.
const MOST_REFERENCE_STATES: u64 = 3000;
/// So little that the general engine has to hash its larger cases.
const SCANT_MEMORY: u64 = 1 << 20;

/// `GRIDPROOF_TEST_ROUNDS=100` makes a long run out of a quick one.
fn rounds(quick: u64) -> u64 {
    quick * std::env::var("GRIDPROOF_TEST_ROUNDS").map_or(1, |times| times.parse().unwrap())
}

fn fast_engines() -> impl Iterator<Item = Engine> {
    Engine::ALL
        .iter()
        .copied()
        .filter(|&engine| engine != Engine::Reference)
}

fn finds_no_cost(engine: Engine) -> bool {
    matches!(engine, Engine::Flood | Engine::Supersets)
}

/// Every fast engine, and then those that have another path for a route or for scant memory.
fn solvers(problem: &Problem) -> Vec<(Engine, Solver<'_>)> {
    let forced = |engine| Solver::new(problem).with_engine(engine);
    let mut solvers = Vec::new();
    for engine in fast_engines() {
        let solver = forced(engine);
        solvers.push((
            engine,
            if finds_no_cost(engine) {
                solver.for_output_only()
            } else {
                solver
            },
        ));
    }
    for engine in [Engine::General, Engine::Landmarks] {
        solvers.push((engine, forced(engine).with_route()));
    }
    let scant = Budget::default().with_memory(SCANT_MEMORY);
    solvers.push((Engine::General, forced(Engine::General).with_budget(scant)));
    solvers
}

/// How many of an engine's outcomes were compared with the reference's.
#[derive(Clone, Copy, Debug, Default)]
struct Compared {
    with_route: usize,
    without_route: usize,
}

/// Holds every engine to the reference on rules of one style, and gives the number of cases that
/// some engine was compared on.
fn compare_engines(style: Style, tally: &mut HashMap<Engine, Compared>) -> usize {
    let mut cases_compared = 0;
    for seed in 0..rounds(SEEDS_PER_STYLE) {
        let mut author = Author::new(seed, style);
        let rules = author.rules();
        let problem = parse(&rules);
        let budget = Budget::default().with_states(MOST_REFERENCE_STATES);
        let mut truth = Solver::new(&problem)
            .with_engine(Engine::Reference)
            .with_budget(budget);
        // They live across the cases, so that stale tables would show.
        let mut solvers = solvers(&problem);
        for _ in 0..CASES_PER_SEED {
            let input = author.input();
            let case = &first_case(&problem, &input);
            let expected = match truth.search(case) {
                Ok(solution) if matches!(solution.outcome, Outcome::GaveUp(_)) => continue,
                Ok(solution) => solution.outcome,
                // An engine may reach the goal before this fault, so there is nothing to expect.
                Err(SearchError::Fault(_)) if style == Style::Wild => continue,
                Err(error) => panic!("seed {seed}, reference: {error:?}\n{rules}\n{input}"),
            };
            let mut was_compared = false;
            for &mut (engine, ref mut solver) in &mut solvers {
                let place = format!("seed {seed}, {engine}:\n{rules}\n{input}");
                let solution = match solver.search(case) {
                    Ok(solution) if matches!(solution.outcome, Outcome::GaveUp(_)) => continue,
                    Ok(solution) => solution,
                    Err(SearchError::Declined(..)) if engine != Engine::General => continue,
                    Err(SearchError::Fault(fault))
                        if style == Style::Wild
                            && lies_beyond_goal(&problem, case, &fault, engine, &expected) =>
                    {
                        continue;
                    }
                    Err(error) => panic!("{error:?}, {place}"),
                };
                assert_agrees(&problem, case, &solution, &expected, &place);
                let compared = tally.entry(solution.engine).or_default();
                match cost(&expected) {
                    Some(_) => compared.with_route += 1,
                    None => compared.without_route += 1,
                }
                was_compared = true;
            }
            cases_compared += usize::from(was_compared);
        }
    }
    cases_compared
}

/// Whether an engine's fault is a real one, which the reference missed by stopping at the goal.
///
/// With no goal reached, the reference has been in every state, so there is no such fault. With
/// one, it has been in every cheaper state. The fault's state then costs just as much as the goal,
/// unless the engine keeps no costs and runs every state at 0.
fn lies_beyond_goal(
    problem: &Problem,
    case: &Case,
    fault: &Fault,
    engine: Engine,
    expected: &Outcome,
) -> bool {
    let Some(goal_cost) = cost(expected) else {
        return false;
    };
    let Some(state) = &fault.state else {
        return false;
    };
    let cost = if finds_no_cost(engine) { 0 } else { goal_cost };
    let mut interpreter = Interpreter::new(problem, case);
    match interpreter.is_goal(state) {
        Ok(is_goal) => !is_goal && interpreter.attempts(state, cost).is_err(),
        Err(_) => true,
    }
}

fn assert_agrees(
    problem: &Problem,
    case: &Case,
    solution: &Solution,
    expected: &Outcome,
    place: &str,
) {
    let Outcome::Reached { cost: found, route } = &solution.outcome else {
        assert_eq!(solution.outcome, *expected, "{place}");
        if let (Outcome::Explored(found), Outcome::Explored(truth)) = (&solution.outcome, expected)
        {
            assert!(
                found.farthest == truth.farthest || finds_no_cost(solution.engine),
                "{place}"
            );
        }
        return;
    };
    assert!(cost(expected).is_some(), "{place}");
    assert_eq!(
        *found,
        cost(expected).filter(|_| !finds_no_cost(solution.engine)),
        "{place}"
    );
    if let Some(route) = route {
        let last = reference::replay(problem, case, route)
            .unwrap()
            .expect(place)
            .pop()
            .unwrap();
        assert_eq!(Some(last.cost), *found, "{place}");
        assert!(
            Interpreter::new(problem, case)
                .is_goal(&last.state)
                .unwrap(),
            "{place}"
        );
    }
}

#[test]
fn every_engine_agrees_with_the_reference_on_random_rules() {
    let mut tally = HashMap::new();
    for style in STYLES {
        let drawn = rounds(SEEDS_PER_STYLE) as usize * CASES_PER_SEED;
        let compared = compare_engines(style, &mut tally);
        assert!(
            compared >= drawn / 2,
            "{style:?}: only {compared} of {drawn} cases were compared"
        );
    }
    for engine in fast_engines() {
        let compared = tally.get(&engine).copied().unwrap_or_default();
        let is_exercised = compared.with_route >= 40 && compared.without_route >= 20;
        assert!(is_exercised, "{engine} was hardly exercised: {compared:?}");
    }
}

#[test]
fn a_fault_is_excused_only_if_it_is_real_and_the_reference_stopped_at_a_goal() {
    let problem = parse(
        "input { grid of \".#G\" }\nstart at top_left\ngoal tile == 'G'\n\
        action go { if tile == '#' { pay 0 - count(compass) }  step east }",
    );
    let case = &first_case(&problem, ".#G\n");
    let error = Solver::new(&problem).search(case).unwrap_err();
    let SearchError::Fault(mut fault) = error else {
        panic!("{error:?}")
    };
    let reached = Outcome::Reached {
        cost: Some(1),
        route: None,
    };
    assert!(lies_beyond_goal(
        &problem,
        case,
        &fault,
        Engine::General,
        &reached
    ));
    assert!(!lies_beyond_goal(
        &problem,
        case,
        &fault,
        Engine::General,
        &Outcome::NoRoute
    ));

    fault.state.as_mut().unwrap().here = case.grid.cell(0);
    assert!(!lies_beyond_goal(
        &problem,
        case,
        &fault,
        Engine::General,
        &reached
    ));
}

#[test]
fn code_gives_the_edges_and_the_faults_of_the_reference() {
    let mut edges_compared = 0;
    let mut faults_compared = 0;
    for seed in 0..rounds(500) {
        let mut author = Author::new(seed, Style::Wild);
        let rules = author.rules();
        let problem = parse(&rules);
        let mut model = Model::new(&problem);
        for input in [author.input(), author.input()] {
            let case = &first_case(&problem, &input);
            let place = format!("seed {seed}:\n{rules}\n{input}");
            let mut interpreter = Interpreter::new(&problem, case);
            let mut graph = model.load(case).expect(&place);
            let mut from: Option<Edge> = None;
            for turn in 0..40 {
                let mut edges = Vec::new();
                let (expected, found) = match from {
                    None => (interpreter.starts(), graph.starts(&mut edges)),
                    Some(Edge { to, cost, .. }) => {
                        assert_eq!(
                            graph.is_goal(to),
                            interpreter.is_goal(&graph.state(to)),
                            "{place}"
                        );
                        (
                            interpreter.attempts(&graph.state(to), cost),
                            graph.successors(to, cost, &mut edges),
                        )
                    }
                };
                // The two count fuel in their own ways, so near the limit only one may run out.
                let mut faults = found
                    .as_ref()
                    .err()
                    .into_iter()
                    .chain(expected.as_ref().err());
                if faults.any(|fault| fault.is_out_of_fuel()) {
                    break;
                }
                assert_eq!(
                    found.is_ok(),
                    expected.is_ok(),
                    "{found:?} {expected:?} {place}"
                );
                let Ok(attempts) = expected else {
                    faults_compared += 1;
                    break;
                };
                let open = attempts
                    .into_iter()
                    .filter(|attempt| attempt.blocked.is_none());
                let expected: Vec<_> = open
                    .map(
                        |Attempt {
                             action,
                             state,
                             cost,
                             odds,
                             ..
                         }| (action, state, cost, odds),
                    )
                    .collect();
                let found: Vec<_> = edges
                    .iter()
                    .map(|edge| (edge.action, graph.state(edge.to), edge.cost, edge.odds))
                    .collect();
                assert_eq!(found, expected, "{place}");
                edges_compared += edges.len();
                from = edges
                    .get((7 * turn + seed as usize) % edges.len().max(1))
                    .copied();
            }
        }
    }
    assert!(
        edges_compared > 20_000 && faults_compared > 20,
        "{edges_compared} edges and {faults_compared} faults"
    );
}
