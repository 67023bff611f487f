//! Many cases in one input.

use std::time::Duration;

use super::support::{
    COVERING, Counting, Judging, WALLED, answers, cases, corridors, ghostly, mazes, passed, prints,
    script,
};
use crate::diagnose::{Cause, Leak};
use crate::generate::Stage;
use crate::judge::*;

#[test]
fn many_cases_share_a_process() {
    let problem = mazes();
    let runner = script(|input, _| prints(answers(&problem, input), 40));
    let report = Judging::of(&problem, &[])
        .lasting(40, corridors(&problem, 60, &COVERING))
        .run(&runner);
    assert_eq!(
        (report.verdict(), passed(&report, Stage::Branch)),
        (Verdict::Accepted, 60)
    );
    assert!(runner.inputs()[0].starts_with("60\n"));
}

#[test]
fn a_failure_in_a_pack_is_reported_in_a_legal_file() {
    let problem = mazes();
    let runner = script(|input, _| prints(ghostly(&problem, input), 1));
    let mut derived = corridors(&problem, 40, &COVERING);
    derived[23].cases = cases(&problem, &format!("1\n{WALLED}"));
    let finding = Judging::of(&problem, &[])
        .lasting(1000, derived)
        .run(&runner)
        .finding
        .unwrap();
    assert_eq!(finding.input, "1\n1 3\nS#E\n");
    // The pack's output shows which case to run alone.
    assert_eq!(runner.inputs()[1], format!("1\n{WALLED}"));
}

#[test]
fn a_program_with_room_for_only_the_legal_number_of_cases_is_right() {
    let problem = mazes();
    let runner = script(|input, _| match answers(&problem, input) {
        lines if lines.len() <= 5 => prints(lines, 5),
        _ => Run {
            ending: Ending::Crashed(Crash::SegmentationFault),
            ..prints(Vec::new(), 5)
        },
    });
    let report = Judging::of(&problem, &[])
        .lasting(200, corridors(&problem, 40, &COVERING))
        .run(&runner);
    assert_eq!(
        (report.verdict(), passed(&report, Stage::Branch)),
        (Verdict::Accepted, 40)
    );
    // After the first pack it is never given too many again.
    assert!(
        runner.inputs().len() > 10
            && runner.inputs()[1..]
                .iter()
                .all(|input| cases(&problem, input).len() <= 5)
    );
}

#[test]
fn a_pack_that_is_too_slow_is_split_and_is_no_failure() {
    let problem = mazes();
    let runner = script(|input, _| {
        prints(
            answers(&problem, input),
            100 * cases(&problem, input).len() as u64,
        )
    });
    let report = Judging::of(&problem, &[])
        .lasting(1000, corridors(&problem, 40, &COVERING))
        .run(&runner);
    assert_eq!(runner.log.lock().unwrap()[0].1, Duration::from_secs(1));
    assert_eq!(
        (report.verdict(), passed(&report, Stage::Branch)),
        (Verdict::Accepted, 40)
    );
    assert_eq!(report.remarks, []);
}

#[test]
fn what_one_case_leaves_behind_shows_in_a_file_of_two() {
    let problem = mazes();
    let runner = script(|input, _| {
        let lines = answers(&problem, input);
        prints(vec![lines[0].clone(); lines.len()], 1)
    });
    let report = Judging::of(&problem, &[])
        .lasting(1000, corridors(&problem, 40, &COVERING))
        .run(&runner);
    let finding = report.finding.unwrap();
    assert_eq!((finding.cases.len(), finding.wrong_case), (2, 1));
    assert_eq!(finding.cause, Some(Cause::LeftOver(Leak::OnlyTogether)));
}

#[test]
fn a_pack_that_was_left_out_is_not_counted_as_passed() {
    let problem = mazes();
    let runner = script(|_, _| prints(Vec::new(), 1));
    let mut judging = Judging::of(&problem, &[&format!("1\n{WALLED}"), "1\n1 2\nSE\n"]);
    judging.oracle = Box::new(Counting);
    judging.plan.packed = std::mem::take(&mut judging.plan.first);
    let report = judging.run(&runner);
    assert_eq!((runner.inputs().len(), report.cases_passed()), (0, 0));
}
