//! Carries out one job of the app, in a process of its own.
//!
//! It reads the job as a line of JSON, and writes a line of JSON for each piece of news.
//! `web/server.js` describes them.

use std::io::{self, Cursor, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::{env, fs, thread};

use serde::Deserialize;
use serde_json::{Value as Json, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::problems;
use super::questions::Asking;
use super::store::{ProblemId, Store};
use crate::generate::Suite;
use crate::input::{self, Case};
use crate::judge::{
    self, Activity, Ending, Event, Job, Overrides, Plan, Report, Runner, Symptom, Verdict,
};
use crate::mistakes;
use crate::native::{self, Interrupts, Named, locale};
use crate::outcome::Budget;
use crate::report::words::words;
use crate::report::{self, CHECKER_FILE, VerdictCard, start_of};
use crate::rules::Problem;
use crate::rules::tree::Language;
use crate::submission::Calls;
use crate::text::{Diagnostic, Locale, message};
use crate::workflow::{REPAIR_TIME, Saved, given, judge_solution, new_seed, suite_files};

/// What messages call the user's own input.
const INPUT_NAME: &str = "input";
/// A larger input gets no replay, since the browser would stall on it.
const MOST_REPLAYED_CELLS: usize = 1_000_000;
/// The default seed of `gridproof tests`, so that both give the same suite.
const SUITE_SEED: u64 = 1;

#[derive(Deserialize)]
struct WorkOrder {
    problem: ProblemId,
    task: OrderedTask,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum OrderedTask {
    /// Whether the rules parse, and get their examples right.
    Check {},
    Judge {
        solution: PastedSolution,
    },
    /// The answer to an input, and its replay.
    Explain {
        input: String,
    },
    Run {
        solution: PastedSolution,
        input: String,
    },
    Suite {},
}

#[derive(Deserialize)]
struct PastedSolution {
    source: String,
    language: Language,
}

/// The whole life of a worker.
pub(crate) fn work() {
    let _interrupts = Interrupts::defer();
    let outcome = read_order().and_then(|Asking { request, .. }| {
        thread::spawn(interrupt_at_end_of_input);
        carry_out(request)
    });
    match outcome {
        Ok(file) => {
            tell(&json!({ "done": true }));
            io::stdout()
                .write_all(&file)
                .and_then(|()| io::stdout().flush())
                .ok();
        }
        Err(error) => {
            tell(&json!({ "error": error.plain_in(locale::current()), "line": error.line() }))
        }
    }
}

/// The server stops a worker by closing its standard input.
fn interrupt_at_end_of_input() {
    io::copy(&mut io::stdin(), &mut io::sink()).ok();
    native::interrupt();
}

fn read_order() -> Result<Asking<WorkOrder>, Diagnostic> {
    let mut line = String::new();
    let order = io::stdin()
        .read_line(&mut line)
        .and_then(|_| Ok(serde_json::from_str(&line)?));
    order.map_err(|error| {
        Diagnostic::failed(
            message!("this is no job", "올바른 작업 요청이 아닙니다"),
            &error,
        )
    })
}

/// If nobody listens any more, the worker is being stopped anyway.
fn tell(news: &Json) {
    writeln!(io::stdout(), "{news}").ok();
}

/// Gives the file that follows the news. It is empty unless the job makes one.
fn carry_out(WorkOrder { problem: id, task }: WorkOrder) -> Result<Vec<u8>, Diagnostic> {
    let store = Store::open()?;
    let problem = problems::load(&store, id)?;
    // An input can be run even if an example fails, since that is how the user finds out why.
    if !matches!(task, OrderedTask::Explain { .. } | OrderedTask::Run { .. }) {
        report::check_examples(&problem)?;
    }
    match task {
        OrderedTask::Check {} => {}
        OrderedTask::Judge { solution } => {
            let judging = AppJudging {
                store: &store,
                id,
                problem: &problem,
                source: &solution.source,
            };
            solution.as_file(|file| judging.run(file))?;
        }
        OrderedTask::Explain { input } => explain(&problem, &input)?,
        OrderedTask::Run { solution, input } => {
            solution.as_file(|file| run(&problem, file, &input))?
        }
        OrderedTask::Suite {} => return zipped_suite(&problem),
    }
    Ok(Vec::new())
}

impl PastedSolution {
    /// The worker moves into the file's folder, so that messages call it by its bare name.
    fn as_file(
        &self,
        work: impl FnOnce(&Named) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let path = Path::new("solution").with_extension(self.language.extension());
        let folder = native::scratch_folder()?;
        let save = || {
            env::set_current_dir(&folder)?;
            fs::write(&path, &self.source)
        };
        save().map_err(|error| {
            let deed = message!(
                "cannot write the solution to a scratch folder",
                "풀이를 임시 폴더에 쓸 수 없습니다"
            );
            Diagnostic::failed(deed, &error)
        })?;
        let done = work(&Named::File {
            path,
            language: Some(self.language),
            compiler: None,
            flags: None,
        });
        // Windows does not remove a folder that a process is in.
        env::set_current_dir(env::temp_dir()).ok();
        done
    }
}

fn tell_progress(event: Event) {
    let locale = locale::current();
    match event {
        Event::Built(build) => tell(&json!({ "built": words(locale).build_summary(&build) })),
        Event::Warning(warning) => tell(&json!({ "warning": warning.plain_in(locale) })),
        Event::Progress { activity, done } => {
            tell(&json!({ "activity": words(locale).activity(activity), "share": done }));
        }
        Event::Failure(..) => {}
    }
}

struct AppJudging<'a> {
    store: &'a Store,
    id: ProblemId,
    problem: &'a Problem,
    source: &'a str,
}

impl AppJudging<'_> {
    /// The verdict is told and kept three times: with the input, with its cause, and with the line.
    fn run(&self, solution: &Named) -> Result<(), Diagnostic> {
        let problem = self.problem;
        let folder = self.store.failures_folder(self.id);
        let saved = Saved::new(&folder, problem);
        let warn = |warning: &Diagnostic| tell_progress(Event::Warning(warning));
        let plan = Plan {
            seed: new_seed(),
            duration: None,
            investigates: true,
            investigates_slowness: true,
            first: saved.given(problem, warn),
            next: Vec::new(),
            packed: Vec::new(),
        };
        let watcher = &|event: Event| match event {
            Event::Failure(finding, limits) => {
                let card = |locale| VerdictCard::of_finding(problem, finding, limits, locale);
                self.announce(finding.verdict, Some(&finding.input), card);
                // It is saved at once, since the user may stop the job as soon as it shows.
                saved.add(finding, warn);
            }
            other => tell_progress(other),
        };
        let mut judged = judge_solution(
            problem,
            solution,
            Overrides::default(),
            None,
            &plan,
            watcher,
        )?;
        self.announce_report(&judged.report, None);
        if let Some(finding) = &judged.report.finding {
            saved.add(finding, warn);
        }
        if let Some(repair) = judged.repair(problem, None, plan.seed, REPAIR_TIME, watcher)? {
            self.announce_report(&judged.report, Some(&repair));
        }
        Ok(())
    }

    fn announce_report(&self, report: &Report, repair: Option<&judge::Repair>) {
        let failing = report.finding.as_ref().map(|finding| &finding.input);
        let input = failing.or(report.hazard.as_ref().map(|hazard| &hazard.input));
        let card = |locale| VerdictCard::of_report(self.problem, report, repair, locale);
        self.announce(report.verdict(), input.map(String::as_str), card);
    }

    /// It is kept in both languages, since the user may switch between them later.
    fn announce(
        &self,
        verdict: Verdict,
        input: Option<&str>,
        card: impl Fn(Locale) -> VerdictCard,
    ) {
        let record = json!({
            "verdict": verdict.id(),
            "source": self.source,
            "input": input,
            "en": card(Locale::English),
            "ko": card(Locale::Korean),
        });
        let kept = self.store.keep_verdict(self.id, &record).and_then(|()| {
            self.store.change_standing(self.id, |standing| {
                standing.last_verdict = Some(verdict.id().to_owned());
                standing.is_solved |= verdict == Verdict::Accepted;
            })
        });
        if let Err(error) = kept {
            tell_progress(Event::Warning(&error));
        }
        tell(&json!({ "verdict": record }));
    }
}

fn read_cases(problem: &Problem, text: &str) -> Result<(Vec<Case>, Vec<Diagnostic>), Diagnostic> {
    let mut reader = problem.read(INPUT_NAME, text.as_bytes());
    let cases = reader.by_ref().collect::<Result<_, _>>()?;
    Ok((cases, reader.take_warnings()))
}

fn explain(problem: &Problem, text: &str) -> Result<(), Diagnostic> {
    let (cases, warnings) = read_cases(problem, text)?;
    for warning in &warnings {
        tell_progress(Event::Warning(warning));
    }
    if let Some(breach) = given::first_breach(problem, INPUT_NAME, &cases)? {
        tell(&json!({ "breach": breach.plain_in(locale::current()) }));
    }
    let mut oracle = mistakes::oracle(problem, Budget::ample());
    let expected = judge::expected_output(problem, &mut *oracle, &cases)?;
    tell(&json!({ "expected": start_of(&expected) }));
    if cases.iter().map(|case| case.grid.area()).sum::<usize>() <= MOST_REPLAYED_CELLS {
        tell(&json!({ "replay": report::page_for(problem, &cases, None, locale::current())? }));
    }
    Ok(())
}

/// Runs the solution once, on the input in the judge's exact layout.
fn run(problem: &Problem, solution: &Named, text: &str) -> Result<(), Diagnostic> {
    let locale = locale::current();
    let (cases, _) = read_cases(problem, text)?;
    let prepared = native::prepare(problem, solution, Overrides::default(), &tell_progress)?;
    let runner = match &prepared.runner {
        Ok(runner) => runner,
        Err(error) => {
            let complaint = words(locale).verdict(Verdict::CompileError);
            let errors = start_of(report::compile_error_text(error, locale));
            tell(&json!({ "ran": { "complaint": complaint, "output": "", "errors": errors } }));
            return Ok(());
        }
    };
    let job = Job {
        input: input::write(problem, &cases),
        limits: prepared.limits,
        calls: Calls::Fresh,
        may_be_screened: false,
    };
    let mut finished = None;
    runner.run(&[job], &mut |_, run| {
        finished = Some(run);
        ControlFlow::Continue(())
    })?;
    let run = finished.expect("a job that is started is heard");
    let symptom = match run.ending {
        Ending::Finished => {
            let mut oracle = mistakes::oracle(problem, Budget::ample());
            judge::check_output(problem, &mut *oracle, &cases, &run.output)?
                .map(Symptom::WrongOutput)
        }
        ending => Some(Symptom::Ended(ending)),
    };
    tell(&json!({ "ran": {
        "complaint": symptom.map(|it| words(locale).symptom(&it, &prepared.limits)),
        "output": start_of(&run.output),
        "errors": start_of(&(run.printed + &run.errors)),
    }}));
    Ok(())
}

fn zipped_suite(problem: &Problem) -> Result<Vec<u8>, Diagnostic> {
    tell_progress(Event::Progress {
        activity: Activity::ChoosingSuite,
        done: 0.0,
    });
    let suite = Suite::build(problem, SUITE_SEED)?;
    let files = suite_files::of_suite(problem, &suite, SUITE_SEED, &[])?;
    let zip = || -> io::Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in &files {
            let mode = if name == CHECKER_FILE { 0o755 } else { 0o644 };
            archive.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
            archive.write_all(text.as_bytes())?;
        }
        Ok(archive.finish()?.into_inner())
    };
    zip().map_err(|error| {
        Diagnostic::failed(
            message!("cannot pack the suite", "테스트 모음을 묶을 수 없습니다"),
            &error,
        )
    })
}
