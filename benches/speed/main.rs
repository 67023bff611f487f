//! Times the planner, the general engine and the `pathfinding` crate on the same cases, and checks that they agree.
//!
//! `cargo bench --bench speed -- WORD` runs only the workloads whose name holds the word.

mod maps;
mod peers;
mod workloads;

use std::time::{Duration, Instant};

use gridproof::{Budget, Case, Engine, Outcome, Problem, Solution, Solver};
use workloads::{WORKLOADS, Workload};

const RUNS: usize = 3;
/// With many keys, the general engine would never end.
const MOST_TIME_OF_GENERAL: Duration = Duration::from_secs(4);

/// The answers of the fastest of a few runs, and its time.
fn fastest<T>(mut run: impl FnMut() -> T) -> (T, Duration) {
    let timed = (0..RUNS).map(|_| {
        let began = Instant::now();
        (run(), began.elapsed())
    });
    timed
        .min_by_key(|(_, time)| *time)
        .expect("there is at least one run")
}

fn solve(problem: &Problem, cases: &[Case], engine: Option<Engine>) -> (Vec<Solution>, Duration) {
    fastest(|| {
        let mut solver = Solver::new(problem).for_output_only();
        if let Some(engine) = engine {
            let budget = Budget::default().with_timeout(MOST_TIME_OF_GENERAL);
            solver = solver.with_engine(engine).with_budget(budget);
        }
        let solve_one = |case| {
            solver
                .solve(case)
                .expect("the catalogue's rules have no faults")
        };
        cases.iter().map(solve_one).collect()
    })
}

/// What the judge would expect. `None` for a search that gave up.
fn outputs(problem: &Problem, cases: &[Case], solutions: &[Solution]) -> Option<Vec<String>> {
    let output = |(case, solution): (&Case, &Solution)| {
        let text = problem.output(case, 1, &solution.outcome);
        text.expect("the catalogue's answers have no faults")
    };
    cases.iter().zip(solutions).map(output).collect()
}

/// One drawing of a workload, as the planner solved it.
struct Timing {
    solutions: Vec<Solution>,
    time: Duration,
    /// The time of the general engine, and whether it gave up.
    general: (Duration, bool),
}

impl Timing {
    fn of(problem: &Problem, workload: &Workload, maps: &[maps::Map]) -> Self {
        let cases = read(problem, workload, maps);
        let (solutions, time) = solve(problem, &cases, None);
        let (general, general_time) = solve(problem, &cases, Some(Engine::General));
        let expected = outputs(problem, &cases, &general);
        let gave_up = expected.is_none();
        assert!(
            gave_up || outputs(problem, &cases, &solutions) == expected,
            "{}",
            workload.name
        );
        Self {
            solutions,
            time,
            general: (general_time, gave_up),
        }
    }

    fn states(&self) -> f64 {
        let states = self.solutions.iter().map(|it| it.statistics.states);
        states.sum::<u64>() as f64
    }

    /// `None` for a formula or a run, which declares no memory.
    fn memory(&self) -> Option<f64> {
        let most = self.solutions.iter().map(|it| it.statistics.memory).max();
        most.filter(|&bytes| bytes > 0).map(|bytes| bytes as f64)
    }
}

/// For a yes or no, the cost of a yes counts as 0.
fn answers(workload: &Workload, solutions: &[Solution]) -> Vec<Option<i64>> {
    let answer = |solution: &Solution| match solution.outcome {
        Outcome::Reached { cost, .. } => cost.filter(|_| workload.has_cost).or(Some(0)),
        _ => None,
    };
    solutions.iter().map(answer).collect()
}

fn read(problem: &Problem, workload: &Workload, maps: &[maps::Map]) -> Vec<Case> {
    let text = (workload.write)(maps);
    problem
        .read(workload.name, text.as_bytes())
        .map(|case| case.expect("a workload is well formed"))
        .collect()
}

fn main() {
    let word = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with('-'))
        .unwrap_or_default();
    println!(
        "| workload | engine | time | against `general` | against `pathfinding` \
         | states at 10x the cells | time at 10x | memory at 10x |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for workload in WORKLOADS
        .iter()
        .filter(|workload| workload.name.contains(&word))
    {
        let problem = Problem::find(workload.problem).expect("the catalogue has the problem");
        let maps = (workload.draw)(1.0);
        let usual = Timing::of(&problem, workload, &maps);
        let large = Timing::of(&problem, workload, &(workload.draw)(10.0));
        let times = |other: Duration| other.div_duration_f64(usual.time);

        let engine = usual.solutions[usual.solutions.len() - 1].engine;
        let against_general = match usual.general {
            _ if engine == Engine::General => String::new(),
            (time, true) => format!("over {:.0}x", times(time)),
            (time, false) => format!("{:.1}x", times(time)),
        };
        let against_peer = workload.peer.map(|peer| {
            let (expected, time) = fastest(|| maps.iter().map(peer).collect::<Vec<_>>());
            assert_eq!(
                answers(workload, &usual.solutions),
                expected,
                "{}",
                workload.name
            );
            format!("{:.0}x", times(time))
        });
        let memories = large.memory().zip(usual.memory());
        let memory = memories.map(|(large, usual)| format!("{:.1}x", large / usual));
        println!(
            "| {} | {engine} | {:.1} ms | {against_general} | {} | {:.1}x | {:.1}x | {} |",
            workload.name,
            usual.time.as_secs_f64() * 1000.0,
            against_peer.unwrap_or_default(),
            large.states() / usual.states(),
            times(large.time),
            memory.unwrap_or_default(),
        );
    }
}
