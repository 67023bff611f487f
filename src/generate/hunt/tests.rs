use super::{Hunt, Stage, Trial, bulk};
use crate::input;
use crate::mistakes::{MistakeKind, RuleMistake};
use crate::outcome::Outcome;
use crate::rules::{Problem, Value};
use crate::search::Solver;
use crate::text::Locale;
use crate::validate::{is_legal, validate};

/// Small enough for a whole hunt to be quick, and with something of everything.
pub(in crate::generate) const TOLLS: &str = r#"
input {
    cases counted
    rows, cols
    grid rows by cols of ".#SEkD"
    require one 'S'
    limit cases in 2..5, rows in 1..7, cols in 1..9, some 'E'
}
state has_key: boolean = false
start at 'S'
goal tile == 'E'
action walk(d in compass) { step d }
enter '#' { block }
enter 'k' { has_key = true }
enter 'D' { if not has_key { pay 5 } }
"#;

fn cost(problem: &Problem, trial: &Trial) -> Option<i64> {
    match Solver::new(problem).solve(&trial.cases[0]).unwrap().outcome {
        Outcome::Reached { cost, .. } => cost,
        _ => None,
    }
}

#[test]
fn a_hunt_gives_valid_files_of_every_stage_whatever_the_threads() {
    let problem = Problem::parse("tolls.rules", TOLLS).unwrap();
    let hunt = |threads| {
        let mut hunt = Hunt::new(&problem, 5).unwrap();
        hunt.workers.threads = threads;
        hunt.collect::<Vec<_>>()
    };
    let trials = hunt(3);
    assert_eq!(trials, hunt(1));
    for trial in &trials {
        let text = input::write(&problem, &trial.cases);
        let validation = validate(
            &problem,
            "trial",
            text.as_bytes(),
            &mut Solver::new(&problem),
        )
        .unwrap();
        assert_eq!(
            (validation.errors, validation.warnings),
            (vec![], vec![]),
            "{text}"
        );
    }
    let stages = [
        Stage::Edge,
        Stage::Mistake,
        Stage::Turned,
        Stage::Several,
        Stage::Random,
    ];
    for stage in stages {
        assert!(
            trials.iter().any(|trial| trial.stage() == stage),
            "{stage:?}"
        );
    }

    let labelled = |label: &str| {
        trials
            .iter()
            .find(|trial| trial.purpose.id() == label)
            .expect(label)
    };
    assert_eq!(cost(&problem, labelled("no-route")), None);
    assert_eq!(cost(&problem, labelled("one-action")), Some(1));
    assert_eq!(labelled("fewest-rows").cases[0].rows(), 1);
    assert_eq!(labelled("most-cases").cases.len(), 5);
    let longest = labelled("longest-route");
    assert_eq!(
        (
            longest.stage(),
            longest.cases[0].rows(),
            longest.cases[0].cols()
        ),
        (Stage::Extreme, 7, 9)
    );
    // One serpentine through this grid takes 38 steps.
    assert!(cost(&problem, longest) >= Some(38));
}

#[test]
fn a_case_on_which_the_rules_fail_is_shown() {
    let rules = TOLLS.replace("pay 5", "pay -5");
    let problem = Problem::parse("tolls.rules", &rules).unwrap();
    let error = Hunt::new(&problem, 1).err().unwrap();
    assert!(
        error
            .plain_in(Locale::Korean)
            .contains("제한을 지키는 다음 입력")
    );
    let english = error.to_string();
    let input = english.split_once("keeps to the limits:").unwrap().1;
    let case = problem
        .read("input", input.as_bytes())
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(
        Solver::new(&problem).solve(&case).unwrap_err().message(),
        "this costs -5, and a cost cannot be negative"
    );
}

#[test]
fn every_leap_is_needed_by_some_input() {
    let problem = Problem::find("boj-1600").unwrap();
    let mut hunt = Hunt::new(&problem, 1).unwrap();
    hunt.by_ref().for_each(drop);
    let overlooks_leap = |kind: &&MistakeKind| match kind {
        MistakeKind::Rule(RuleMistake::Overlooks(Value::Direction(offset), _)) => {
            offset.reach() > 1
        }
        _ => false,
    };
    let mistakes = &hunt.workers.mistakes;
    assert_eq!(
        mistakes
            .numbers()
            .map(|mistake| mistakes.kind(mistake))
            .filter(overlooks_leap)
            .count(),
        8
    );
    let unexposed = hunt
        .unexposed
        .iter()
        .map(|mutant| mistakes.kind(mutant.mistake));
    assert_eq!(
        unexposed.filter(overlooks_leap).collect::<Vec<_>>(),
        Vec::<&MistakeKind>::new()
    );
}

#[test]
fn cases_in_bulk_are_legal_and_have_both_answers() {
    let problem = Problem::find("halt").unwrap();
    let cases = bulk(&problem, 1, 301).unwrap();
    let mut solver = Solver::new(&problem);
    assert_eq!(cases.len(), 301);
    assert!(
        cases
            .iter()
            .all(|case| is_legal(&problem, case, &mut solver))
    );
    let endless = cases
        .iter()
        .filter(|case| solver.solve(case).unwrap().outcome == Outcome::NoRoute)
        .count();
    assert!((30..270).contains(&endless), "{endless}");
}
