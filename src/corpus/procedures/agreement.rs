//! The compiled form against the reference.

use super::random_rules::RandomRules;
use crate::outcome::{Budget, Outcome};
use crate::procedure::CompiledProcedure;
use crate::rules::Problem;
use crate::search::{Engine, Solver};

const RULES: u64 = 1500;
/// The reference counts forks, and the compiled form steps.
const MOST_FORKS: u64 = 300;
const MOST_STEPS: u64 = 300_000;

#[test]
fn random_rules_come_to_the_same() {
    let rounds: u64 =
        std::env::var("GRIDPROOF_TEST_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let mut answers = 0;
    let mut faults = 0;
    for seed in 0..RULES * rounds {
        let (rules, input) = RandomRules::new(seed).next();
        let problem =
            Problem::parse("random.rules", &rules).unwrap_or_else(|error| panic!("{error}"));
        let case = problem
            .read("input", input.as_bytes())
            .next()
            .unwrap()
            .unwrap();
        let solve = |engine, most| {
            let solver = Solver::new(&problem).with_engine(engine);
            solver
                .with_budget(Budget::ample().with_states(most))
                .solve(&case)
                .map(|solution| solution.outcome)
        };
        let compiled = solve(Engine::General, MOST_STEPS);
        if matches!(compiled, Ok(Outcome::GaveUp(_))) {
            continue;
        }
        match (compiled, solve(Engine::Reference, MOST_FORKS)) {
            (_, Ok(Outcome::GaveUp(_))) => {}
            // Forks are taken in another order, so the two may meet different faults first.
            (Err(_), Err(_)) => faults += 1,
            (Ok(compiled), Ok(reference)) if compiled == reference => {
                let recorded = CompiledProcedure::of(&problem)
                    .unwrap()
                    .record(&case, &Budget::ample(), 1)
                    .unwrap();
                assert_eq!(
                    Outcome::Computed(recorded.computed),
                    reference,
                    "seed {seed}"
                );
                answers += 1;
            }
            (compiled, reference) => {
                panic!("seed {seed}\n{rules}\n{input}\n{compiled:?}\n{reference:?}")
            }
        }
    }
    assert!(
        answers > RULES / 3 && faults > RULES / 20,
        "{answers} answers, {faults} faults"
    );
}

#[test]
fn threads_that_share_the_forks_come_to_what_one_does() {
    let endings = [
        "maximise sum(grid[picked]) }\nanswer \"{best} {ways}\"",
        "if sum(grid[picked]) != 9 { block }\n minimise picked[1].row }\nanswer \"{best} {ways}\"",
        "minimise 9 / (picked[2].col - 2) + 9 / (picked[1].row - 3) }\nanswer \"{best}\"",
    ];
    let input = format!("8\n{}", "3 1 4 1 5 9 2 6\n2 7 1 8 2 8 1 8\n".repeat(4));
    for ending in endings {
        let rules = format!(
            "input {{ n\n grid n by n of 0..9 spaced }}
            run {{ let picked = choose subsets(3, everywhere)\n {ending}"
        );
        let problem = Problem::parse("forks.rules", &rules).unwrap();
        let mut cases = problem.read("input", input.as_bytes());
        let case = cases.next().unwrap().unwrap();
        let [alone, shared] = [1, 3].map(|threads| {
            let solution = Solver::new(&problem).with_threads(threads).solve(&case);
            solution.map_err(|error| error.to_string())
        });
        if let (Ok(alone), Ok(shared)) = (&alone, &shared) {
            // Each thread lists the subsets for itself.
            assert!(shared.statistics.states > alone.statistics.states);
        }
        assert_eq!(alone.map(|it| it.outcome), shared.map(|it| it.outcome));
    }
}
