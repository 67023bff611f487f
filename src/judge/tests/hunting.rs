//! Which inputs are tried, for how long, and what the report says of them.

use std::time::Duration;

use super::support::{
    COVERING, Counting, Judging, MAZE, Script, WALLED, answers, cases, corridors, ghostly, maze,
    passed, prints, script,
};
use crate::generate::{Aim, Purpose, Stage, Trial};
use crate::judge::*;
use crate::rules::Problem;

#[test]
fn a_right_program_is_tried_until_the_clock_says_stop() {
    let problem = maze();
    let runner = script(|input, _| prints(answers(&problem, input), 10));
    let report = Judging::of(&problem, &[WALLED])
        .lasting(500, corridors(&problem, 7, &COVERING))
        .run(&runner);
    assert_eq!(
        (report.verdict(), &report.remarks[..]),
        (Verdict::Accepted, &[][..])
    );
    assert_eq!(
        report.passed[..2],
        [(Group::Own, 1), (Group::Drawn(Stage::Branch), 7)]
    );
    assert_eq!(report.runs, 8 + passed(&report, Stage::Random));
    // The last round, of at most 24 runs, may start just before the end.
    assert!(
        (500..=740).contains(&runner.now().as_millis()),
        "{:?}",
        runner.now()
    );
}

#[test]
fn a_time_out_that_does_not_repeat_earns_only_a_remark() {
    let problem = maze();
    let runner =
        script(|input, runs| prints(answers(&problem, input), if runs == 0 { 1001 } else { 1 }));
    let report = Judging::of(&problem, &[WALLED, "1 2\nSE\n"]).run(&runner);
    assert_eq!(
        (report.verdict(), &report.remarks[..]),
        (Verdict::Accepted, &[Remark::CloseToLimit][..])
    );
    assert_eq!(
        (report.passed, runner.inputs().pop().unwrap()),
        (vec![(Group::Own, 2)], "1 2\nSE\n".into())
    );
}

#[test]
fn of_failures_that_run_together_the_first_in_order_counts() {
    let problem = maze();
    let runner = Script {
        workers: 2,
        ..script(|input, _| prints(ghostly(&problem, input), 1))
    };
    let mut judging = Judging::of(&problem, &[WALLED, "1 3\nS#E\n"]);
    judging.plan.investigates = false;
    assert_eq!(
        judging.run(&runner).finding.unwrap().origin,
        Origin::File(WALLED.into())
    );
}

#[test]
fn the_extremes_run_early_when_time_is_short_and_the_report_says_what_is_left() {
    let problem = maze();
    let runner = script(|input, _| prints(answers(&problem, input), 100));
    let extreme = Trial {
        purpose: Purpose::Extreme(vec![Aim::MostStates]),
        cases: cases(&problem, WALLED),
    };
    let derived = corridors(&problem, 300, &COVERING)
        .into_iter()
        .chain([extreme]);
    let report = Judging::of(&problem, &[])
        .lasting(4000, derived)
        .run(&runner);
    let runs_before = runner
        .inputs()
        .iter()
        .position(|input| input == WALLED)
        .unwrap();
    assert!((20..30).contains(&runs_before), "{runs_before}");
    assert_eq!(
        (passed(&report, Stage::Extreme), report.is_complete),
        (1, false)
    );
    assert_eq!(report.remarks, [Remark::DerivedInputsLeft]);
    // The duration, a quarter more for random inputs, and the rounds that were under way.
    assert!(runner.now() < Duration::from_secs(7), "{:?}", runner.now());
}

#[test]
fn the_extremes_run_even_if_the_time_is_over_before_they_come() {
    let problem = maze();
    let runner = script(|input, _| {
        prints(
            answers(&problem, input),
            if input == WALLED { 5000 } else { 900 },
        )
    });
    let extreme = Trial {
        purpose: Purpose::Extreme(vec![Aim::MostStates]),
        cases: cases(&problem, WALLED),
    };
    let derived = corridors(&problem, 30, &COVERING)
        .into_iter()
        .chain([extreme]);
    let report = Judging::of(&problem, &["1 2\nSE\n"])
        .lasting(1, derived)
        .run(&runner);
    assert_eq!(report.verdict(), Verdict::TimeLimit);
}

#[test]
fn a_run_is_complete_only_if_it_looks_and_leaves_nothing_out() {
    let problem = maze();
    let runner = script(|input, _| prints(answers(&problem, input), 10));
    assert!(!Judging::of(&problem, &[WALLED]).run(&runner).is_complete);
    assert!(
        Judging::of(&problem, &[])
            .lasting(200, corridors(&problem, 3, &COVERING))
            .run(&runner)
            .is_complete
    );
}

#[test]
fn given_inputs_are_judged_and_shrunk_even_if_none_can_be_drawn() {
    let rules = MAZE.replace("one 'E'", "one 'E', rows > 100");
    let problem = Problem::parse("odd.rules", &rules).unwrap();
    let runner = script(|input, _| prints(ghostly(&problem, input), 1));
    let judging = Judging {
        oracle: Box::new(Counting),
        ..Judging::of(&problem, &["1 4\nS.#E\n"])
    };
    assert!(judging.run(&runner).finding.unwrap().cells() < 4);
    let right = script(|_, _| prints(vec!["4".into()], 1));
    let judging = Judging {
        oracle: Box::new(Counting),
        ..Judging::of(&problem, &["1 4\nS.#E\n"])
    };
    assert!(judging.lasting(1000, []).try_run(&right).is_err());
}

#[test]
fn an_interrupt_is_an_error_and_no_verdict() {
    let problem = maze();
    let program = script(|input, _| prints(ghostly(&problem, input), 1));
    let runner = Script {
        interrupted_at: Duration::from_millis(3),
        ..program
    };
    let error = Judging::of(&problem, &[WALLED])
        .try_run(&runner)
        .err()
        .unwrap();
    assert_eq!((error.message(), runner.inputs().len()), ("stop", 3));
}

#[test]
fn the_oracle_alone_says_what_is_right_and_what_is_left_out() {
    let problem = maze();
    let runner =
        script(|input, _| prints(vec![cases(&problem, input)[0].grid.area().to_string()], 1));
    let judging = Judging {
        oracle: Box::new(Counting),
        ..Judging::of(&problem, &[WALLED, "1 3\nS#E\n"])
    };
    let report = judging.run(&runner);
    assert_eq!(
        (report.verdict(), &report.remarks[..]),
        (Verdict::Accepted, &[Remark::Unsolved { inputs: 1 }][..])
    );
    assert_eq!(runner.inputs(), ["1 3\nS#E\n"]);
}
