//! What each release promised. These tests and the files in tests/released are added to, and never changed.

use std::error::Error;
use std::fmt::Debug;
use std::fs;
use std::time::Duration;

use gridproof::{
    Budget, Case, Cases, Cell, Diagnostic, Engine, GaveUp, Limit, Offset, Outcome, Problem, Progress, Region, Route,
    Solution, Solver, State, Statistics, Step, Turn, Value,
};

use crate::support::{gridproof, root};

#[test]
fn the_rules_files_of_every_release_give_their_examples() {
    let releases = fs::read_dir(root().join("tests/released")).unwrap().map(|release| release.unwrap().path());
    let mut examples = 0;
    for path in releases.flat_map(|release| fs::read_dir(release).unwrap()).map(|file| file.unwrap().path()) {
        let name = path.to_str().unwrap();
        let problem =
            Problem::parse(name, &fs::read_to_string(name).unwrap()).unwrap_or_else(|error| panic!("{error}"));
        for (input, output) in problem.examples() {
            for engine in ["general", "reference"] {
                assert_eq!(gridproof(&["solve", name, "--engine", engine], input).success(), output, "{name}");
            }
            examples += 1;
        }
    }
    assert!(examples >= 8);
}

fn can_be_shared<T: Clone + Debug + Send + Sync + 'static>() {}

#[test]
fn a_program_for_0_1_0_still_works() -> Result<(), Box<dyn Error + Send + Sync>> {
    can_be_shared::<(Problem, Case, Diagnostic, Budget, Progress, Solution, Outcome, Region, Route, Value)>();
    assert!(Problem::catalogue().any(|id: &'static str| id == "jungol-1006"));
    let error: Diagnostic = Problem::parse("empty.rules", "\nnonsense").unwrap_err();
    assert!(error.line() == Some(2) && error.styled().contains(error.message()));

    let problem: Problem = Problem::find("robot")?;
    let mut cases: Cases = problem.read("input", b"1 2\n0 0\n1 1 1\n1 2 4\n");
    let case: Case = cases.next().unwrap()?;
    assert_eq!((case.rows(), case.cols(), cases.take_warnings()), (1, 2, Vec::new()));

    let budget = Budget::default().with_timeout(Duration::from_secs(3600)).with_memory(1 << 30).with_states(1000);
    let progress: Progress = budget.progress();
    let mut solver =
        Solver::new(&problem).with_budget(budget).with_engine("general".parse()?).with_threads(2).with_route();
    let Solution { outcome, engine, statistics: Statistics { states, memory, declined, .. }, .. } =
        solver.solve(&case)?;
    assert_eq!((engine, engine.name(), declined), (Engine::General, "general", Vec::new()));
    assert!(memory > 0 && progress.states() == states && progress.bytes() == 0 && Engine::ALL.contains(&engine));
    assert_eq!(problem.output(&case, 1, &outcome)?.as_deref(), Some("2"));

    let Outcome::Reached { cost: Some(2), route: Some(Route { steps, .. }), .. } = outcome else {
        panic!("{outcome:?}")
    };
    let Step { arguments, state: state @ State { here, values, .. }, cost, .. } = &steps[2];
    assert_eq!((&arguments[..], *cost), (&[Value::Turn(Turn::Left)][..], 2));
    assert_eq!((*here, &values[..]), (Cell { row: 1, col: 2 }, &[Value::Direction(Offset { row: -1, col: 0 })][..]));
    assert_eq!(steps[2].describe(&problem), "turn left");
    assert_eq!(state.describe(&problem), "row 1, column 2, facing = north");

    let mut hasty = Solver::new(&problem).with_budget(Budget::default().with_states(0)).with_engine(Engine::Reference);
    let Outcome::GaveUp(GaveUp { limit, states, lower_bound, .. }) = hasty.solve(&case)?.outcome else { panic!() };
    assert_eq!((limit, states, lower_bound), (Limit::States(0), 1, 0));

    let aimless = Problem::parse("aimless", "input { grid of \".\" } start at top_left action go { step east }")?;
    let case = aimless.read("input", b"...\n...\n").next().unwrap()?;
    let Outcome::Explored(region) = Solver::new(&aimless).for_output_only().solve(&case)?.outcome else { panic!() };
    assert_eq!(region.count(), 3);
    Ok(())
}

#[test]
fn a_case_of_another_layout_is_an_error() {
    let case_of =
        |name, input: &str| Problem::find(name).unwrap().read("input", input.as_bytes()).next().unwrap().unwrap();
    let (maze, once) = (case_of("boj-2178", "2 2\n10\n11\n"), case_of("keys", "1 2\n01\n"));
    let refusal = |name, case| Solver::new(&Problem::find(name).unwrap()).solve(case).err().map(|it| it.to_string());
    assert_eq!(refusal("keys", &maze).unwrap(), "error: the case was read for a problem with other tiles");
    assert_eq!(refusal("robot", &maze).unwrap(), "error: the case was read for a problem with other fields");
    assert_eq!(refusal("keys-once", &once), None);
    assert!(Problem::find("robot").unwrap().output(&maze, 1, &Outcome::NoRoute).is_err());
}

#[test]
fn a_program_for_0_2_0_still_works() -> Result<(), Box<dyn Error + Send + Sync>> {
    can_be_shared::<gridproof::Computed>();
    let solve = |rules: &str| -> Result<(Outcome, Option<String>), Diagnostic> {
        let problem = Problem::parse("run.rules", rules)?;
        let case = problem.read("input", b"3\n").next().unwrap()?;
        let outcome = Solver::new(&problem).solve(&case)?.outcome;
        let output = problem.output(&case, 1, &outcome)?;
        Ok((outcome, output))
    };
    let (Outcome::Computed(computed), output) = solve("input { n }\nanswer \"{n}\" if n > 5 else \"few\"")? else { panic!() };
    assert_eq!((computed.is_found(), output.as_deref()), (false, Some("few")));
    let endless = solve("input { n }\nstate x = 0\nrun { rounds { x += 1 } }\nanswer \"{x}\"")?;
    assert!(matches!(endless, (Outcome::GaveUp(GaveUp { limit: Limit::Rounds(_), .. }), None)), "{endless:?}");
    Ok(())
}

#[test]
fn the_flags_of_0_2_0_are_still_there() {
    for (command, flags) in [
        ("open", "no-browser port"),
        ("solve", "json stats engine threads timeout max-memory"),
        ("explain", "case json html force fail-on timeout max-memory"),
        ("judge", "reference seed input duration no-shrink repair-time duration show-repair json html force save \
            language compiler flags time-limit memory-limit stack-limit output-limit"),
        ("tests", "out seed wrong duration accepted force language compiler flags time-limit memory-limit \
            stack-limit output-limit"),
        ("validate", "exact timeout max-memory"),
        ("list", "site"),
        ("show", "rules template"),
    ] {
        let help = gridproof(&[command, "-h"], "").success();
        for flag in flags.split(' ') {
            assert!(help.split_whitespace().any(|word| word == format!("--{flag}")), "{command} --{flag}");
        }
    }
}

#[test]
fn the_json_keys_of_0_2_0_are_still_there() {
    let solved = "case output reachable cost engine";
    let judged = "verdict seed runs complete passed notes repeat lines";
    let judging = ["judge", "keys", "--json", "--duration", "0", "--no-shrink", "--", crate::support::BINARY];
    for (arguments, keys) in [
        (vec!["solve", "keys", "--json"], solved.to_owned()),
        (vec!["explain", "keys", "--json"], format!("{solved} route trap probability ends reached loop summary")),
        (vec!["explain", "boj-1926", "--json"], format!("{solved} frames summary")),
        ([&judging[..], &["solve", "keys"]].concat(), judged.to_owned()),
        ([&judging[..], &["--version"]].concat(), format!("{judged} input expected actual diagnosis detail stderr deterministic saved")),
    ] {
        let input = if arguments[1] == "keys" { "1 2\n01\n" } else { "1 2\n0 1\n" };
        let object: serde_json::Value = serde_json::from_str(&gridproof(&arguments, input).stdout).unwrap();
        for key in keys.split(' ') {
            assert!(object.get(key).is_some(), "{arguments:?} lacks `{key}`");
        }
    }
}
