//! Warm processes screen inputs, and a process of its own confirms what they find.

use std::time::Duration;

use super::support::{
    Judging, Script, WALLED, answers, cases, corridors, ghostly, maze, prints, script,
};
use crate::generate::{Aim, Purpose, Trial};
use crate::judge::*;
use crate::rules::Problem;
use crate::text::Diagnostic;

/// One program in processes of its own, and what may be another in warm ones.
struct ScreenedScript<F, G> {
    own: Script<F>,
    warm: Script<G>,
}

impl<F, G> Runner for ScreenedScript<F, G>
where
    F: Fn(&str, usize) -> Run + Sync,
    G: Fn(&str, usize) -> Run + Sync,
{
    fn run(&self, jobs: &[Job], listener: Listener) -> Result<(), Diagnostic> {
        for (number, job) in jobs.iter().enumerate() {
            let mut run = match job.may_be_screened {
                true => self.warm.run_one(job),
                false => self.own.run_one(job),
            };
            run.is_screened = job.may_be_screened;
            if listener(number, run).is_break() {
                break;
            }
        }
        Ok(())
    }

    fn workers(&self) -> usize {
        1
    }

    fn screens(&self) -> bool {
        true
    }

    fn now(&self) -> Duration {
        self.own.now() + self.warm.now()
    }

    fn check_interrupt(&self) -> Result<(), Diagnostic> {
        Ok(())
    }
}

fn walled(problem: &Problem, purpose: Purpose) -> Trial {
    Trial::new(purpose, cases(problem, WALLED).remove(0))
}

#[test]
fn a_screened_failure_is_shrunk_warm_and_reported_from_a_process_of_its_own() {
    let problem = maze();
    let program = |place: &'static str| {
        let problem = &problem;
        script(move |input, _| Run {
            errors: place.to_owned(),
            ..prints(ghostly(problem, input), 5)
        })
    };
    let runner = ScreenedScript {
        own: program("own"),
        warm: program("warm"),
    };
    let judging = Judging::of(&problem, &[]).lasting(100, [walled(&problem, Purpose::Random)]);
    let finding = judging.run(&runner).finding.unwrap();
    assert_eq!((finding.cells(), &finding.errors[..]), (3, "own"));
    assert_eq!(
        runner.own.inputs(),
        [WALLED, &finding.input, &finding.input]
    );
}

#[test]
fn a_failure_that_only_a_warm_process_has_is_none_and_ends_the_screening() {
    let problem = maze();
    let runner = ScreenedScript {
        own: script(|input, _| prints(answers(&problem, input), 5)),
        warm: script(|_, _| prints(Vec::new(), 1)),
    };
    let judging = Judging::of(&problem, &[]).lasting(400, corridors(&problem, 7, &Purpose::Random));
    let report = judging.run(&runner);
    assert_eq!(report.verdict(), Verdict::Accepted);
    assert_eq!(runner.warm.inputs().len(), 1);
    assert!(runner.own.inputs().len() > 7);
}

#[test]
fn shrinking_that_a_warm_process_has_misled_is_done_again() {
    let problem = maze();
    let runner = ScreenedScript {
        own: script(|input, _| prints(ghostly(&problem, input), 5)),
        warm: script(|input, _| match input {
            WALLED => prints(ghostly(&problem, input), 1),
            _ => prints(Vec::new(), 1),
        }),
    };
    let judging = Judging::of(&problem, &[]).lasting(100, [walled(&problem, Purpose::Random)]);
    let finding = judging.run(&runner).finding.unwrap();
    assert_eq!(finding.cells(), 3);
    assert_eq!(finding.actual, ghostly(&problem, &finding.input).concat());
}

#[test]
fn the_time_that_is_reported_and_the_extremes_are_those_of_own_processes() {
    let problem = maze();
    let takes = |milliseconds| {
        let problem = &problem;
        script(move |input, _| prints(answers(problem, input), milliseconds))
    };
    let runner = ScreenedScript {
        own: takes(30),
        warm: takes(40),
    };
    let extreme = walled(&problem, Purpose::Extreme(vec![Aim::MostStates]));
    let report = Judging::of(&problem, &[])
        .lasting(400, [extreme])
        .run(&runner);
    assert_eq!(report.slowest, Duration::from_millis(30));
    assert_eq!(runner.own.inputs()[0], WALLED);
    assert!(!runner.warm.inputs().is_empty());
    assert!(!runner.warm.inputs().contains(&WALLED.to_owned()));
}
