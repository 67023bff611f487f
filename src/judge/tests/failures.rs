//! What happens to a failure: it is shrunk, confirmed and explained.

use super::support::{Judging, MAZE, WALLED, answers, ghostly, maze, prints, script};
use crate::diagnose::{Cause, InputOutputSlip};
use crate::judge::*;
use crate::mistakes::{MistakeKind, RuleMistake, TileList, oracle};
use crate::outcome::Budget;
use crate::rules::Problem;

#[test]
fn a_wrong_answer_is_shrunk_and_its_mistake_is_named() {
    let problem = maze();
    let runner = script(|input, _| prints(ghostly(&problem, input), 1));
    let finding = Judging::of(&problem, &[WALLED])
        .run(&runner)
        .finding
        .unwrap();
    assert_eq!(
        (&*finding.input, &*finding.expected, &*finding.actual),
        ("1 3\nS#E\n", "-1\n", "2\n")
    );
    assert_eq!(
        (finding.original_cells, finding.is_deterministic),
        (15, true)
    );
    let walks_through = MistakeKind::Rule(RuleMistake::WalksThrough(TileList::One('#')));
    assert_eq!(
        finding.cause,
        Some(Cause::Mistake {
            best: Box::new(walks_through),
            rival: None,
            parting: None
        })
    );
    // Apart from one with its sizes swapped, to test for a misreading, every input was legal.
    let mut oracle = oracle(&problem, Budget::ample());
    let mut is_legal = |input: &String| {
        let case = problem.read("input", input.as_bytes()).next().unwrap();
        case.is_ok_and(|case| oracle.is_legal(&case))
    };
    assert_eq!(
        runner
            .inputs()
            .into_iter()
            .filter(|input| !is_legal(input))
            .collect::<Vec<_>>(),
        ["3 1\nS#E\n"]
    );
}

#[test]
fn a_suspect_that_further_runs_refute_is_not_named() {
    let problem = maze();
    // On the reported input this is the same as walking through walls, but not on most others.
    let runner = script(|input, _| match input.starts_with("1 3\n") {
        true => prints(ghostly(&problem, input), 1),
        false => prints(answers(&problem, input), 1),
    });
    let finding = Judging::of(&problem, &["1 3\nS#E\n"])
        .run(&runner)
        .finding
        .unwrap();
    assert_eq!((&*finding.input, finding.cause), ("1 3\nS#E\n", None));
    let refuting = runner
        .inputs()
        .into_iter()
        .filter(|input| ghostly(&problem, input) != answers(&problem, input));
    assert!(refuting.filter(|input| !input.starts_with("1 3\n")).count() >= 4);
}

#[test]
fn without_investigating_the_first_failure_is_only_confirmed() {
    let problem = maze();
    let runner = script(|input, _| prints(ghostly(&problem, input), 1));
    let mut judging = Judging::of(&problem, &[WALLED]);
    judging.plan.investigates = false;
    assert_eq!(judging.run(&runner).finding.unwrap().cause, None);
    assert_eq!(runner.inputs(), [WALLED; 3]);
}

#[test]
fn shrinking_stops_when_its_time_is_spent() {
    let problem = maze();
    // No candidate fails, and there are hundreds of them.
    let runner = script(|input, _| {
        prints(
            if input == WALLED {
                Vec::new()
            } else {
                answers(&problem, input)
            },
            900,
        )
    });
    let finding = Judging::of(&problem, &[WALLED])
        .run(&runner)
        .finding
        .unwrap();
    assert_eq!(finding.input, WALLED);
    let candidates = runner.inputs()[1..]
        .iter()
        .take_while(|input| *input != WALLED)
        .count();
    assert_eq!(candidates, 12_000_usize.div_ceil(900));
}

#[test]
fn a_program_that_answers_differently_each_time_gets_no_diagnosis() {
    let problem = maze();
    let runner = script(|_, runs| prints(vec![format!("{}", 100 + runs)], 1));
    let finding = Judging::of(&problem, &[WALLED])
        .run(&runner)
        .finding
        .unwrap();
    assert_eq!(
        (finding.verdict, finding.is_deterministic, finding.cause),
        (Verdict::WrongAnswer, false, None)
    );
}

#[test]
fn a_hang_is_shrunk_in_haste_and_confirmed_under_the_real_limit() {
    let problem = maze();
    let runner = script(|input, _| {
        prints(
            answers(&problem, input),
            if input.contains('#') { u64::MAX } else { 1 },
        )
    });
    let report = Judging::of(&problem, &["1 2\nSE\n", WALLED]).run(&runner);
    let finding = report.finding.unwrap();
    assert_eq!(
        (finding.cells(), finding.symptom),
        (3, Symptom::Ended(Ending::OutOfTime))
    );
    assert!(
        matches!(report.remarks[..], [Remark::NeedlessWork { states: 1..=3 }]),
        "{:?}",
        report.remarks
    );
    let log = runner.log.lock().unwrap();
    let full_waits = log
        .iter()
        .filter(|(_, time)| time.as_secs() == 1)
        .map(|(input, _)| input);
    assert_eq!(full_waits.collect::<Vec<_>>(), [WALLED, &finding.input]);
}

#[test]
fn an_input_that_shrinking_has_changed_is_marked() {
    let problem = maze();
    let runner = script(|input, _| prints(ghostly(&problem, input), 1));
    let is_changed = |file| {
        Judging::of(&problem, &[file])
            .run(&runner)
            .finding
            .unwrap()
            .is_changed
    };
    assert_eq!(
        [is_changed(WALLED), is_changed("1 3\nS#E\n")],
        [true, false]
    );
}

#[test]
fn a_program_that_fails_every_example_is_told_the_simple_cause() {
    let examples = r#"example "1 2\nSE" gives "1"  example "1 3\nS.E" gives "2""#;
    let problem = Problem::parse("maze.rules", &format!("{MAZE}{examples}")).unwrap();
    let runner = script(|input, _| match input.strip_prefix("1\n") {
        Some(case) => prints(answers(&problem, case), 1),
        None => prints(Vec::new(), 1),
    });
    let report = Judging::of(&problem, &[]).run(&runner);
    let finding = report.finding.unwrap();
    assert_eq!(finding.origin, Origin::Example(1));
    assert_eq!(
        finding.cause,
        Some(Cause::InputOutput(InputOutputSlip::ExpectsCaseCount))
    );
    assert_eq!(
        report.remarks,
        [Remark::EveryExampleFails(Symptom::WrongOutput(
            Mismatch::Text(Difference::NoOutput)
        ))]
    );
}

#[test]
fn a_simple_cause_comes_before_the_full_stack_that_follows_from_it() {
    let examples = r#"example "1 2\nSE" gives "1""#;
    let problem = Problem::parse("maze.rules", &format!("{MAZE}{examples}")).unwrap();
    let runner = script(|input, _| match input.strip_prefix("1\n") {
        Some(case) => prints(answers(&problem, case), 1),
        None => Run {
            ending: Ending::Crashed(Crash::StackOverflow),
            ..prints(Vec::new(), 1)
        },
    });
    let finding = Judging::of(&problem, &[]).run(&runner).finding.unwrap();
    assert_eq!(
        finding.cause,
        Some(Cause::InputOutput(InputOutputSlip::ExpectsCaseCount))
    );
}
