//! What `judge` says of a solution, in English.

use std::path::Path;
use std::time::Duration;

use super::{English, causes};
use crate::catalogue::Authority;
use crate::diagnose::{Accident, Cause};
use crate::generate::Purpose;
use crate::judge::{
    Activity, BuildSummary, Crash, Difference, Ending, Group, Limits, Mismatch, Origin, Proof,
    Remark, Symptom, Verdict,
};
use crate::mistakes::RouteFlaw;
use crate::report::words::judging::{
    JudgingWords, ReportHeading, in_megabytes, quote_calls, quote_line,
};
use crate::report::words::suite::SuiteWords;
use crate::rules::Problem;
use crate::rules::tree::Site;
use crate::text::{Locale, counted};

impl JudgingWords for English {
    fn verdict(&self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::Accepted => "Accepted",
            Verdict::WrongAnswer => "Wrong answer",
            Verdict::TimeLimit => "Time limit exceeded",
            Verdict::MemoryLimit => "Memory limit exceeded",
            Verdict::RuntimeError => "Runtime error",
            Verdict::OutputLimit => "Output limit exceeded",
            Verdict::CompileError => "Compile error",
        }
    }

    fn report_heading(&self, heading: ReportHeading) -> &'static str {
        match heading {
            ReportHeading::WhatHappened => "What happened",
            ReportHeading::Input => "Input",
            ReportHeading::Expected => "Expected",
            ReportHeading::YourOutput => "Your output",
            ReportHeading::YourAnswer => "Your answer",
            ReportHeading::Printed => "Printed",
            ReportHeading::StandardError => "Standard error",
            ReportHeading::Diagnosis => "Diagnosis",
            ReportHeading::Line => "Line",
            ReportHeading::NotDeterministic => "Not deterministic",
            ReportHeading::Note => "Note",
            ReportHeading::Saved => "Saved",
            ReportHeading::Repeat => "Repeat",
        }
    }

    fn activity(&self, activity: Activity) -> String {
        match activity {
            Activity::Building => "building".into(),
            Activity::ChoosingSuite => "looking for strong cases".into(),
            Activity::SeekingHardInputs => "looking for hard inputs".into(),
            Activity::Trying(group) => self.group(group).into(),
            Activity::Shrinking { cells } => {
                format!("shrinking a failure: {}", counted(cells, "cell"))
            }
            Activity::Confirming => "running the failure again".into(),
            Activity::Diagnosing => "looking for the mistake".into(),
            Activity::Sanitizing => "running it with sanitizers".into(),
            Activity::Editing { tried } => {
                format!("looking for the line: {} tried", counted(tried, "edit"))
            }
            Activity::CheckingEdit => "judging a copy with one edit".into(),
        }
    }

    fn build_summary(&self, build: &BuildSummary) -> String {
        let flags = if build.flags.is_empty() {
            "no flags".into()
        } else {
            build.flags.join(" ")
        };
        let cached = if build.is_cached {
            " (built earlier)"
        } else {
            ""
        };
        format!(
            "{}: {}, {flags}{cached}",
            build.source.display(),
            build.version
        )
    }

    fn compiler_stopped(&self) -> &'static str {
        "the compiler was stopped: it took too much time or memory"
    }

    fn group(&self, group: Group) -> &'static str {
        match group {
            Group::Own => "your inputs",
            Group::Saved => "saved failures",
            Group::Suite => "files of the suite",
            Group::Examples => "examples",
            Group::SlowOnCPython => "inputs too slow on CPython",
            Group::Drawn(stage) => self.stage(stage),
        }
    }

    fn origin(&self, origin: &Origin, problem: &Problem) -> String {
        match origin {
            Origin::File(name) => name.clone(),
            Origin::Example(number) => format!("example {number}"),
            // To name the mistake that an input was made for would read as a diagnosis.
            Origin::Drawn(Purpose::Exposes(_)) => "an input that exposes a common mistake".into(),
            Origin::Drawn(Purpose::Covers(_)) => "an input that tries a rare rule".into(),
            Origin::Drawn(purpose) => self.purpose(purpose, problem),
        }
    }

    fn shrunk_origin(&self, origin: &str, cells_before: usize, cells_now: usize) -> String {
        if cells_now < cells_before {
            format!("shrunk from {cells_before} cells to {cells_now}; it began as: {origin}")
        } else {
            format!("simplified; it began as: {origin}")
        }
    }

    fn mismatch(&self, mismatch: &Mismatch) -> String {
        match mismatch {
            Mismatch::Text(text) => difference(text),
            Mismatch::Route(flaw) => route_flaw(flaw),
            Mismatch::TextAroundRoute(text) => {
                format!("for the route that it printed, {}", difference(text))
            }
            Mismatch::GoesOn(line) => {
                format!("the output goes on after the answer, with {}", quote(line))
            }
        }
    }

    fn symptom(&self, symptom: &Symptom, limits: &Limits) -> String {
        match symptom {
            Symptom::WrongOutput(mismatch) => self.mismatch(mismatch),
            Symptom::Ended(Ending::Finished) => "the program ended".into(),
            Symptom::Ended(Ending::Crashed(how)) => crash(*how),
            Symptom::Ended(Ending::OutOfTime) => {
                let seconds = limits.time.as_secs_f64();
                format!(
                    "the program ran for more than {seconds} s{}",
                    whose(limits.set_by.time)
                )
            }
            Symptom::Ended(Ending::Stalled) => {
                "the program stopped working, but did not end".into()
            }
            Symptom::Ended(Ending::OutOfMemory) => {
                let megabytes = in_megabytes(limits.memory);
                format!(
                    "the program needed more than {megabytes} MB{}",
                    whose(limits.set_by.memory)
                )
            }
            Symptom::Ended(Ending::Flooded) => {
                format!(
                    "the program printed more than {} MB{}",
                    in_megabytes(limits.output),
                    whose(limits.set_by.output)
                )
            }
        }
    }

    fn cause(&self, cause: &Cause, problem: &Problem) -> String {
        causes::cause(cause, problem)
    }

    fn remark(&self, remark: &Remark, limits: &Limits) -> String {
        match remark {
            Remark::EveryExampleFails(first) => {
                format!(
                    "every example fails; in the first, {}",
                    self.symptom(first, limits)
                )
            }
            Remark::CloseToLimit => {
                "it broke a limit once, but not when that input was run again: \
                 it may be close to the limit"
                    .into()
            }
            Remark::NeedlessWork { states } => format!(
                "a plain search visits only {} on this input",
                counted(*states as usize, "state")
            ),
            Remark::DerivedInputsLeft => "time ran out before every derived input was tried; \
                 `--duration` gives more"
                .into(),
            Remark::Unsolved { inputs } => format!(
                "the right answer took too long to find for {}, \
                 which the program was not given",
                counted(*inputs, "input")
            ),
            Remark::FailsWithSharedCalls { calls, symptom } => format!(
                "it fails when calls share a process, as they do on LeetCode: a global, static \
                 or class variable keeps its value from an earlier call. \
                 After calls on {}, in this order, {}",
                quote_calls(calls),
                self.symptom(symptom, limits)
            ),
            Remark::StackLimit => {
                format!(
                    "the stack holds {} MB{}",
                    in_megabytes(limits.stack),
                    whose(limits.set_by.stack)
                )
            }
            Remark::Banned { site, name, line } => format!(
                "{} is reported to refuse a source with `{name}`, which line {line} has",
                site_name(*site)
            ),
            Remark::PyPyIsMissing => "this ran on CPython, and the site also offers PyPy, \
                 which is often fast enough. Install `pypy3`, from https://pypy.org \
                 or your package manager, and it is tried too"
                .into(),
            Remark::PyPyRefuses => "this ran on CPython. The site also offers PyPy, \
                 but the one installed here does not take this source"
                .into(),
            Remark::SubmitAsPyPy => {
                "submit it as PyPy3: it passed on PyPy, and is too slow on CPython".into()
            }
            Remark::FailsOnPyPyToo => "this ran on PyPy, since it is too slow on CPython".into(),
        }
    }

    fn hazard(&self, accident: Accident) -> String {
        format!(
            "it may pass only by luck. A sanitizer sees that {}, on this input",
            causes::accident(accident)
        )
    }

    fn proof(&self, proof: &Proof) -> String {
        match proof {
            Proof::Traceback => "the program stopped here".into(),
            Proof::Sanitizer(accident) => {
                format!("a sanitizer sees that here {}", causes::accident(*accident))
            }
            Proof::Edit { inputs, .. } => format!(
                "with one small change here, it passes all {}",
                counted(*inputs, "input")
            ),
        }
    }

    fn repaired_line(&self, text: Option<&str>) -> String {
        match text {
            Some(text) => format!("with the change, the line is: {text}"),
            None => "try to find it yourself first; `--show-repair` shows the change".into(),
        }
    }

    fn no_repair(&self, edits: usize) -> String {
        format!("No small edit made it pass, of {edits} tried.")
    }

    fn not_deterministic(&self) -> &'static str {
        "run again on this input, it did something else. \
         Look for a variable that is not initialised, or an index out of range."
    }

    fn smaller_failure(&self) -> &'static str {
        "The search for the cause came upon a smaller failing input. The rest is about that one."
    }

    fn right_answer(&self, case: Option<usize>) -> String {
        match case {
            Some(number) => format!("The right answer to case {number}"),
            None => "The right answer".into(),
        }
    }

    fn too_large_to_draw(&self) -> &'static str {
        "The picture is too large to show here; `gridproof explain` draws it."
    }

    fn no_text(&self) -> &'static str {
        "(nothing)"
    }

    fn more_lines(&self, lines: usize) -> String {
        format!("... {}", counted(lines, "more line"))
    }

    fn saved_files(&self, input: &Path) -> String {
        format!("{} and .ans", input.display())
    }

    fn accepted_in_part(&self) -> &'static str {
        "Accepted, but not everything was tried"
    }

    fn no_failure(&self, cases: usize, runs: usize) -> String {
        let cases = counted(cases, "case");
        let runs = counted(runs, "run");
        format!("no failure in {cases}, over {runs}. That is evidence, not proof.")
    }

    fn most_used(&self, time: Duration, megabytes: Option<u64>, limits: &Limits) -> String {
        let assumed = |is_assumed| if is_assumed { " (assumed)" } else { "" };
        let time = format!(
            "{:.2} s of {} s{}",
            time.as_secs_f64(),
            limits.time.as_secs_f64(),
            assumed(limits.set_by.time.is_assumed())
        );
        match megabytes {
            Some(megabytes) => format!(
                "At most it took {time}, and {megabytes} MB of {} MB{}.",
                limits.memory >> 20,
                assumed(limits.set_by.memory.is_assumed())
            ),
            None => format!("At most it took {time}."),
        }
    }
}

/// What follows a limit in a clause.
fn whose(authority: Authority) -> String {
    match authority {
        Authority::User => ", the limit that you set".into(),
        Authority::Site(site) => format!(", the limit at {}", site_name(site)),
        Authority::Rules => ", the limit in the rules".into(),
        Authority::Machine => ", the most that this system gives; the judge may give more".into(),
        Authority::Assumed(None) => {
            "; that limit is assumed, as the judge's own is not known".into()
        }
        Authority::Assumed(Some(site)) => {
            format!(
                "; that limit is assumed, as the one at {} is not known",
                site_name(site)
            )
        }
    }
}

pub(super) fn site_name(site: Site) -> &'static str {
    match site {
        Site::AdventOfCode => "Advent of Code",
        Site::AtCoder => "AtCoder",
        Site::Baekjoon => "Baekjoon",
        Site::Codeforces => "Codeforces",
        Site::Cses => "CSES",
        Site::Jungol => "Jungol",
        Site::LeetCode => "LeetCode",
        Site::Programmers => "Programmers",
        Site::Swea => "SWEA",
        Site::Uva => "UVa",
    }
}

fn quote(line: &str) -> String {
    quote_line(line, "an empty line")
}

fn difference(difference: &Difference) -> String {
    match difference {
        Difference::NoOutput => "there is no output".into(),
        Difference::EndsBefore { line, wanted } => {
            format!(
                "the output ends before line {line}, which should be {}",
                quote(wanted)
            )
        }
        Difference::Answer { wanted, found } => {
            format!(
                "the answer should be {}, but is {}",
                quote(wanted),
                quote(found)
            )
        }
        Difference::Line {
            line,
            wanted,
            found,
        } => {
            format!(
                "line {line} should be {}, but is {}",
                quote(wanted),
                quote(found)
            )
        }
    }
}

fn route_flaw(flaw: &RouteFlaw) -> String {
    match flaw {
        RouteFlaw::BreaksRules(fault) => {
            format!(
                "its route breaks the rules: {}",
                fault.message().text(Locale::English)
            )
        }
        RouteFlaw::NoStart => "its route has no start".into(),
        RouteFlaw::CannotGoOn { rest, moves, here } => {
            format!(
                "its route cannot go on with {} after {}, at {here}",
                quote(rest),
                counted(*moves, "move")
            )
        }
        RouteFlaw::MissesGoal(end) => format!("its route ends at {end}, which is not the goal"),
        RouteFlaw::TooDear { cost, best } => {
            format!("its route costs {cost}, but the best costs {best}")
        }
        RouteFlaw::Unprintable(error) => error.message().into(),
    }
}

fn crash(crash: Crash) -> String {
    match crash {
        Crash::Status(status) => format!("the program exited with status {status}"),
        Crash::Signal(signal) => format!("the program was killed by signal {signal}"),
        Crash::Killed => "the program was killed".into(),
        Crash::SegmentationFault => "the program had a segmentation fault \
             (a bad index or pointer, or a full stack)"
            .into(),
        Crash::AccessViolation => {
            "the program had an access violation (a bad index or pointer)".into()
        }
        Crash::StackOverflow => "the program overflowed its stack".into(),
        Crash::BadAccess => "the program touched memory that is not its own, \
             which AddressSanitizer stops here as at the site"
            .into(),
        Crash::Aborted => "the program aborted".into(),
        Crash::DivisionByZero => "the program divided by zero".into(),
        Crash::IllegalInstruction => {
            "the program hit an illegal instruction (often a missing `return`)".into()
        }
    }
}
