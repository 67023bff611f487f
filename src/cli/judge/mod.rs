//! `gridproof judge`.

mod bar;
mod building;
mod given;
mod matching;
mod reference;
mod repeat;
mod scoreboard;

use std::cell::RefCell;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint};

pub(super) use bar::Bar;
pub(super) use building::BuildArguments;
use reference::ReferenceSolution;
use scoreboard::Scoreboard;

use super::locale_flag::CommandLine;
use super::page_file::PageFile;
use super::problem::ProblemArgument;
use super::terminal::{self, say};
use super::{Failure, Status, limits};
use crate::judge::{Event, Plan, Report, Verdict};
use crate::native::{Interrupts, Named, check_interrupt, locale};
use crate::report::{self, Closing};
use crate::rules::Problem;
use crate::submission::Language;
use crate::text::{Diagnostic, message};
use crate::workflow::{REPAIR_TIME, Saved, new_seed};

const EXAMPLES: &str = "  gridproof judge keys Main.java
  gridproof judge 7576.py
  gridproof judge solutions/
  gridproof judge mine.rules Main.java --reference right.py
  gridproof judge programmers-67259 solution.py
  gridproof judge robot --input big.txt robot.cpp
  gridproof judge halt -- ./a.out";

#[derive(Args)]
#[command(after_help = say!(
    "Examples:\n{EXAMPLES}\n\nThe program runs with your rights: this is no sandbox.",
    "예:\n{EXAMPLES}\n\n프로그램은 사용자의 권한으로 실행됩니다. 샌드박스가 아닙니다."
))]
pub(super) struct Judge {
    #[command(flatten)]
    problem: ProblemArgument,

    #[arg(conflicts_with = "command", help = say!(
        "A solution in C, C++, Java, Kotlin, Python, JavaScript or Rust, or an executable file. \
         PROBLEM may be left out if its path tells it, and a folder of such solutions may stand here",
        "C, C++, Java, Kotlin, Python, JavaScript, Rust 풀이 또는 실행 파일. \
         경로로 문제를 알 수 있으면 PROBLEM은 생략해도 되고, 그런 풀이가 든 폴더를 줄 수도 있습니다"
    ))]
    source: Option<PathBuf>,

    #[arg(last = true, conflicts_with_all = ["compiler", "flags"], help = say!(
        "Any command that reads an input and prints its answer",
        "입력을 읽고 답을 출력하는 임의의 명령"
    ))]
    command: Vec<OsString>,

    #[arg(long, value_name = "FILE", conflicts_with = "html", help = say!(
        "Take the right answers from a solution that you trust. The rules then need only an input",
        "믿을 수 있는 풀이의 출력을 정답으로 삼습니다. 이때 규칙에는 input 항목만 있으면 됩니다"
    ))]
    reference: Option<PathBuf>,

    #[arg(long, value_name = "N", value_hint = ValueHint::Other, help = say!(
        "Draw the same inputs as an earlier run [default: a new seed]",
        "이전 실행과 같은 입력을 만듭니다 [기본값: 새 시드]"
    ))]
    seed: Option<u64>,

    #[arg(long, value_name = "FILE|DIR", help = say!(
        "Run your own input first, or every .in file of a folder, and shrink it if it fails",
        "직접 준 입력이나 폴더의 모든 .in 파일을 먼저 실행하고, 틀리면 그 입력을 줄입니다"
    ))]
    input: Vec<PathBuf>,

    #[arg(long, value_name = "SECONDS", value_hint = ValueHint::Other)]
    #[arg(value_parser = parse_duration, help = say!(
        "Look for about this long; 0 runs only examples and given inputs \
         [default: 10; 8 for Java and Python; 30 for other slow languages]",
        "대략 이 시간 동안 반례를 찾습니다. 0이면 예제와 직접 준 입력만 실행합니다 \
         [기본값: 10, Java와 Python은 8, 그 밖의 느린 언어는 30]"
    ))]
    duration: Option<Duration>,

    #[arg(long, help = say!(
        "Report the first failure as it is found, without shrinking it or looking for the mistake",
        "반례 줄이기와 원인 분석을 건너뛰고, 처음 찾은 반례를 그대로 보여 줍니다"
    ))]
    no_shrink: bool,

    #[arg(long, value_name = "SECONDS", value_hint = ValueHint::Other)]
    #[arg(value_parser = parse_duration, conflicts_with = "no_shrink", help = say!(
        "After a failure, try small edits of a copy for about this long, to find the line; \
         0 tries none [default: 25, or 0 for a folder or with --duration 0]",
        "틀린 줄을 찾으려고 사본을 조금씩 고쳐 보는 시간. 0이면 고쳐 보지 않습니다 \
         [기본값: 25, 폴더나 --duration 0이면 0]"
    ))]
    repair_time: Option<Duration>,

    #[arg(long, conflicts_with = "no_shrink", help = say!(
        "Show the repaired line, and not only where it is",
        "틀린 줄의 위치뿐 아니라 고친 줄도 보여 줍니다"
    ))]
    show_repair: bool,

    #[arg(long, help = say!(
        "Print the result as one JSON object",
        "결과를 JSON 객체 하나로 출력합니다"
    ))]
    json: bool,

    #[arg(long, value_name = "OUT", help = say!(
        "Write a page that replays the best route on the failing input",
        "반례의 최적 경로를 재생하는 페이지를 만듭니다"
    ))]
    html: Option<PathBuf>,

    #[arg(long, requires = "html", help = say!(
        "Let the page replace a file that gridproof did not write",
        "gridproof가 만들지 않은 파일도 페이지로 덮어씁니다"
    ))]
    force: bool,

    #[arg(long, value_name = "DIR", default_value = "gridproof-failures", help = say!(
        "The folder in which failing inputs are saved, and from which they are run again",
        "반례를 저장하고, 다음 채점 때 다시 읽어 올 폴더"
    ))]
    save: PathBuf,

    #[command(flatten)]
    build: BuildArguments,
}

impl Judge {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let first = self.problem.path();
        if let Some((program, arguments)) = self.command.split_first() {
            let solution = self.build.command(program.into(), arguments.to_vec());
            self.judge_one(&self.named_problem()?, &solution)
        } else if let Some(source) = &self.source {
            self.judge_one(&self.named_problem()?, &self.build.file(source.clone()))
        } else if first.is_dir() {
            self.judge_folder(first)
        } else if Language::of_file(first).is_some() {
            let entry = matching::entry_for(first)?;
            let problem = entry.parse()?;
            let about = &problem.about;
            let title = locale::current().pick(&about.title, &about.korean_title);
            let (id, title) = (entry.id, title.as_deref().unwrap_or_default());
            terminal::remark(&say!("Problem: {id}, {title}", "문제: {id}, {title}"));
            self.judge_one(&problem, &self.build.file(first.to_owned()))
        } else {
            Err(no_solution(first).into())
        }
    }

    fn named_problem(&self) -> Result<Problem, Failure> {
        if self.reference.is_some() {
            return self.problem.load_with(Problem::parse_for_reference);
        }
        let problem = self.problem.load()?;
        report::check_examples(&problem)?;
        Ok(problem)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(new_seed)
    }

    fn plan(&self, problem: &Problem, seed: u64, saved: &Saved) -> Result<Plan, Failure> {
        Ok(Plan {
            seed,
            duration: self.duration,
            investigates: !self.no_shrink,
            investigates_slowness: true,
            first: given::own(problem, &self.input)?,
            next: saved.given(problem, terminal::report),
            packed: Vec::new(),
        })
    }

    fn judge_one(&self, problem: &Problem, solution: &Named) -> Result<Status, Failure> {
        let claim = |path| PageFile::claim(path, self.force);
        let page_file = self.html.as_deref().map(claim).transpose()?;
        let saved = Saved::new(&self.save, problem);
        let seed = self.seed();
        let plan = self.plan(problem, seed, &saved)?;

        let _interrupts = Interrupts::defer();
        let bar = Bar::new();
        let build = |path| ReferenceSolution::build(problem, path, &bar);
        let reference = self.reference.as_deref().map(build).transpose()?;
        let trusted = reference.as_ref().map(ReferenceSolution::trusted);
        // The failing input is on screen while its cause is sought.
        let shown = RefCell::new(None);
        let watcher = &|event: Event| match event {
            Event::Failure(finding, limits) if !self.json => {
                let text = report::failure_text(problem, finding, limits, locale::current());
                // An error is ignored here: printing the verdict meets it again and handles it.
                bar.suspend(|| terminal::print_styled(&text)).ok();
                shown.replace(Some(finding.clone()));
            }
            other => bar.show(other),
        };
        let mut judged = self
            .build
            .judge(problem, solution, trusted, &plan, watcher)?;
        drop(bar);
        let finding = judged.report.finding.as_ref();
        let files = finding.and_then(|finding| saved.add(finding, terminal::report));

        // The verdict and its cause are printed now, so that they are on screen while edits are
        // tried.
        let mut is_read = true;
        if !self.json {
            let shown = shown.into_inner();
            let text =
                report::verdict_text(problem, &judged.report, shown.as_ref(), locale::current());
            is_read = is_still_read(terminal::print_styled(&text))?;
        }
        let is_in_haste = self.no_shrink || self.duration == Some(Duration::ZERO);
        let time = match self.repair_time {
            _ if !is_read => Duration::ZERO,
            Some(time) => time,
            None if is_in_haste => Duration::ZERO,
            None => REPAIR_TIME,
        };
        let bar = Bar::new();
        let repair = judged.repair(problem, trusted, seed, time, &|event| bar.show(event))?;
        drop(bar);
        let report = judged.report;
        let closing = Closing {
            seed,
            saved: files.as_ref(),
            repeat: &self.repeat_command(seed),
            shows_repair: self.show_repair,
            file: None,
        };
        is_still_read(if self.json {
            terminal::print(&report::verdict_json(problem, &report, &closing))
        } else {
            let text =
                report::verdict_closing(&report, repair.as_ref(), &closing, locale::current());
            terminal::print_styled(&text)
        })?;
        if let Some(file) = &page_file {
            write_page(file, problem, &report)?;
        }
        Ok(if report.verdict() == Verdict::Accepted {
            Status::Done
        } else {
            Status::Wrong
        })
    }

    fn judge_folder(&self, folder: &Path) -> Result<Status, Failure> {
        if !self.input.is_empty() || self.html.is_some() || self.reference.is_some() {
            return Err(Failure::refused(message!(
                "`--input`, `--html` and `--reference` are for one solution, and not for a folder",
                "`--input`, `--html`, `--reference` 옵션은 폴더가 아닌 풀이 하나에만 쓸 수 있습니다"
            )));
        }
        let solutions = matching::solutions_under(folder)?;
        solutions.ambiguous.iter().for_each(terminal::report);
        let skipped = solutions.unmatched + solutions.ambiguous.len();
        if solutions.matched.is_empty() {
            let name = folder.display();
            return Err(Failure::refused(message!(
                "no path under `{name}` names one problem in the catalogue; source files there: {skipped}",
                "`{name}` 폴더의 소스 파일 {skipped}개 중에 경로로 문제를 정할 수 있는 것이 없습니다"
            )));
        }

        let _interrupts = Interrupts::defer();
        let mut scoreboard = Scoreboard::new(skipped);
        let mut bar = Bar::new();
        let mut is_read = true;
        for (done, (file, entry)) in solutions.matched.iter().enumerate() {
            bar.enter(entry.id, done, solutions.matched.len());
            if !is_read {
                scoreboard.add(file, entry.id, None);
                continue;
            }
            match self.judge_among_others(&entry.parse()?, file, &bar) {
                Ok((report, line)) => {
                    scoreboard.add(file, entry.id, Some(&report));
                    if self.json {
                        is_read = is_still_read(bar.suspend(|| terminal::print(&line)))?;
                    }
                }
                // One missing compiler does not keep the other solutions from their verdicts.
                Err(failure) => {
                    check_interrupt()?;
                    bar.suspend(|| terminal::report_failure(failure));
                    scoreboard.add(file, entry.id, None);
                }
            }
        }
        drop(bar);
        if self.json {
            scoreboard.summary().lines().for_each(terminal::remark);
        } else {
            let text = format!("{}\n{}\n", scoreboard.table(), scoreboard.summary());
            is_still_read(terminal::print_styled(&text))?;
        }
        Ok(scoreboard.status())
    }

    /// The report, and its line of JSON.
    fn judge_among_others(
        &self,
        problem: &Problem,
        file: &Path,
        bar: &Bar,
    ) -> Result<(Report, String), Failure> {
        let saved = Saved::new(&self.save, problem);
        let seed = self.seed();
        let plan = self.plan(problem, seed, &saved)?;
        let solution = self.build.file(file.to_owned());
        let watcher = &|event: Event| bar.show(event);
        let mut judged = self.build.judge(problem, &solution, None, &plan, watcher)?;
        let time = self.repair_time.unwrap_or_default();
        judged.repair(problem, None, seed, time, watcher)?;
        let report = judged.report;
        let files = report
            .finding
            .as_ref()
            .and_then(|finding| saved.add(finding, terminal::report));
        let closing = Closing {
            seed,
            saved: files.as_ref(),
            repeat: &self.repeat_command_for(&problem.about.id, file, seed),
            shows_repair: self.show_repair,
            file: Some(file),
        };
        let line = report::verdict_json(problem, &report, &closing);
        Ok((report, line))
    }

    /// The command that judges one solution of the folder again, under the same flags.
    fn repeat_command_for(&self, problem: &str, file: &Path, seed: u64) -> String {
        let line = CommandLine::of(wild::args_os());
        let flags = Self::augment_args(clap::Command::new("judge"));
        let solution = [problem.into(), file.into()];
        let words = repeat::with_solution(line.without_locale(), &flags, solution);
        repeat::command(&words, self.seed.is_none().then_some(seed))
    }

    fn repeat_command(&self, seed: u64) -> String {
        let line = CommandLine::of(env::args_os());
        let new_seed = self.seed.is_none().then_some(seed);
        if self.json {
            // JSON is the same in both languages, so it does not name one.
            repeat::command(line.without_locale(), new_seed)
        } else {
            repeat::command(line.typed(), new_seed)
        }
    }
}

/// Whether standard output still has a reader. A closed pipe is no error: the verdict stands.
fn is_still_read(printed: Result<(), Failure>) -> Result<bool, Failure> {
    match printed {
        Ok(()) => Ok(true),
        Err(Failure::ClosedPipe) => Ok(false),
        Err(failure) => Err(failure),
    }
}

fn no_solution(first: &Path) -> Diagnostic {
    let name = first.display();
    Diagnostic::error(message!(
        "`{name}` is no source file and no folder, and no solution follows it",
        "`{name}` 인자는 소스 파일도 폴더도 아닌데, 그 뒤에 풀이가 없습니다"
    ))
    .help(message!(
        "write `gridproof judge PROBLEM FILE`, or `gridproof judge PROBLEM -- COMMAND`",
        "`gridproof judge PROBLEM FILE` 또는 `gridproof judge PROBLEM -- COMMAND` 형태로 적으세요"
    ))
}

fn write_page(file: &PageFile, problem: &Problem, report: &Report) -> Result<(), Failure> {
    let Some(finding) = &report.finding else {
        let name = file.path.display();
        terminal::remark(&say!(
            "`{name}` is not written, as there is no failing input to show",
            "보여 줄 반례가 없어 `{name}` 파일은 만들지 않습니다"
        ));
        return Ok(());
    };
    let page = report::failure_page(problem, finding, &report.limits, locale::current())?;
    Ok(file.write(&page)?)
}

fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    if text == "0" {
        Ok(Duration::ZERO)
    } else {
        limits::parse_seconds(text)
    }
}
