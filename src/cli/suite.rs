//! `gridproof tests`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueHint};

use super::judge::{Bar, BuildArguments};
use super::problem::ProblemArgument;
use super::terminal::{self, say};
use super::{Failure, Status, limits};
use crate::generate::{Suite, SuiteFile};
use crate::judge::{Activity, Event, Given, Group, Origin, Plan, Report, Verdict};
use crate::native::{Interrupts, atomic, locale};
use crate::report::{self, Exposure, WrongSolution};
use crate::rules::Problem;
use crate::text::{Diagnostic, Message, counted, message};
use crate::workflow::suite_files;

const EXAMPLES: &str = "  gridproof tests keys --out tests
  gridproof tests mine.rules --out tests --accepted right.cpp --wrong greedy.py";

#[derive(Args)]
#[command(after_help = say!("Examples:\n{EXAMPLES}", "예:\n{EXAMPLES}"))]
pub(super) struct Tests {
    #[command(flatten)]
    problem: ProblemArgument,

    #[arg(long, value_name = "DIR", help = say!(
        "The folder for NAME.in, NAME.out and the notes; it must be empty or new",
        "NAME.in, NAME.out 파일과 설명을 넣을 폴더. 비어 있거나 새 폴더여야 합니다"
    ))]
    out: PathBuf,

    #[arg(long, value_name = "N", value_hint = ValueHint::Other, default_value_t = 1, help = say!(
        "The same seed gives the same bytes",
        "시드가 같으면 똑같은 파일이 나옵니다"
    ))]
    seed: u64,

    #[arg(long, value_name = "SOURCE", help = say!(
        "Add a case that exposes this solution; may be given several times",
        "이 풀이의 반례를 추가합니다. 여러 번 쓸 수 있습니다"
    ))]
    wrong: Vec<PathBuf>,

    #[arg(long, value_name = "SECONDS", value_hint = ValueHint::Other)]
    #[arg(value_parser = limits::parse_seconds, help = say!(
        "Look for about this long for each such case [default: as for `judge`]",
        "그런 반례 하나를 대략 이 시간 동안 찾습니다 [기본값: `judge` 명령과 같음]"
    ))]
    duration: Option<Duration>,

    #[arg(long, value_name = "SOURCE", help = say!(
        "Check that this solution passes the whole suite; may be given several times",
        "이 풀이가 테스트 모음을 모두 통과하는지 확인합니다. 여러 번 쓸 수 있습니다"
    ))]
    accepted: Vec<PathBuf>,

    #[arg(long, help = say!(
        "Write into a folder that is not empty, replacing files of the same names",
        "비어 있지 않은 폴더에도 씁니다. 이름이 같은 파일은 덮어씁니다"
    ))]
    force: bool,

    #[command(flatten)]
    build: BuildArguments,
}

impl Tests {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let problem = self.problem.load()?;
        report::check_examples(&problem)?;
        self.check_folder()?;
        let bar = Bar::new();
        bar.show(Event::Progress {
            activity: Activity::ChoosingSuite,
            done: 0.0,
        });
        let mut suite = Suite::build(&problem, self.seed)?;

        let _interrupts = Interrupts::defer();
        let mut wrong = Vec::new();
        for source in &self.wrong {
            wrong.push(self.expose(&problem, source, &mut suite, &bar)?);
        }
        let mut accepted = Vec::new();
        for source in &self.accepted {
            accepted.push(self.judge(&problem, source, &suite, Some(Duration::ZERO), &bar)?);
        }
        let files = self.write(&problem, &suite, &wrong)?;
        drop(bar);

        self.warn_of_others(&files);
        terminal::print(&report::suite_summary(
            &problem,
            &suite,
            &self.out,
            &wrong,
            locale::current(),
        ))?;
        for (source, report) in self.accepted.iter().zip(&accepted) {
            terminal::print_styled(&report::suite_check(
                &problem,
                source,
                report,
                locale::current(),
            ))?;
        }
        let all_pass = accepted
            .iter()
            .all(|report| report.verdict() == Verdict::Accepted);
        Ok(if all_pass {
            Status::Done
        } else {
            Status::Wrong
        })
    }

    fn check_folder(&self) -> Result<(), Diagnostic> {
        let folder = self.out.display();
        match fs::read_dir(&self.out).map(|mut entries| entries.next()) {
            Ok(Some(_)) if !self.force => {
                let error = message!(
                    "`{folder}` is not empty",
                    "`{folder}` 폴더가 비어 있지 않습니다"
                );
                Err(Diagnostic::error(error).help(message!(
                    "name another folder, or pass `--force` to replace files of the same names",
                    "다른 폴더를 지정하거나, 이름이 같은 파일을 덮어쓰려면 `--force` 옵션을 주세요"
                )))
            }
            Err(error) if error.kind() != ErrorKind::NotFound => Err(Diagnostic::failed(
                message!("cannot use `{folder}`", "`{folder}` 폴더를 쓸 수 없습니다"),
                &error,
            )),
            _ => Ok(()),
        }
    }

    /// Looks for a case that a wrong solution fails, and adds it to the suite.
    fn expose(
        &self,
        problem: &Problem,
        source: &Path,
        suite: &mut Suite,
        bar: &Bar,
    ) -> Result<WrongSolution, Diagnostic> {
        let report = self.judge(problem, source, suite, self.duration, bar)?;
        let exposure = match report.finding {
            Some(finding) => Exposure::By {
                file: suite.add_counterexample(finding.cases),
                verdict: finding.verdict,
            },
            None => Exposure::NoneIn { runs: report.runs },
        };
        Ok(WrongSolution {
            name: source
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            exposure,
        })
    }

    /// Runs a solution on the suite, and then for the duration on other inputs.
    fn judge(
        &self,
        problem: &Problem,
        source: &Path,
        suite: &Suite,
        duration: Option<Duration>,
        bar: &Bar,
    ) -> Result<Report, Diagnostic> {
        let given = |file: &SuiteFile| Given {
            group: Group::Suite,
            origin: Origin::File(format!("{}.in", file.name)),
            cases: file.cases.clone(),
        };
        let first = suite.files.iter().map(given).collect();
        let plan = Plan {
            seed: self.seed,
            duration,
            investigates: true,
            investigates_slowness: true,
            first,
            next: Vec::new(),
            packed: Vec::new(),
        };
        let report = self
            .build
            .judge(
                problem,
                &self.build.file(source.to_owned()),
                None,
                &plan,
                &|event| bar.show(event),
            )?
            .report;
        let Some(error) = &report.compile_error else {
            return Ok(report);
        };
        let name = source.display();
        let reason =
            Message::in_each(|locale| report::compile_error_text(error, locale).to_owned());
        Err(Diagnostic::error(message!(
            "`{name}` does not compile",
            "`{name}` 파일이 컴파일되지 않습니다"
        ))
        .note(reason))
    }

    /// Gives the names of the files. All texts are made first, so that a failure writes none.
    fn write(
        &self,
        problem: &Problem,
        suite: &Suite,
        wrong: &[WrongSolution],
    ) -> Result<Vec<String>, Diagnostic> {
        let files = suite_files::of_suite(problem, suite, self.seed, wrong)?;
        fs::create_dir_all(&self.out).map_err(|error| {
            let folder = self.out.display();
            Diagnostic::failed(
                message!(
                    "cannot create `{folder}`",
                    "`{folder}` 폴더를 만들 수 없습니다"
                ),
                &error,
            )
        })?;
        for (name, text) in &files {
            atomic::write(&self.out.join(name), text.as_bytes())?;
        }
        if problem.answer.prints_route() {
            suite_files::make_checker_executable(&self.out)?;
        }
        Ok(files.into_iter().map(|(name, _)| name).collect())
    }

    /// Warns of older `.in` files in the folder, which could be taken for part of the suite.
    fn warn_of_others(&self, written: &[String]) {
        let entries = fs::read_dir(&self.out).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name().to_string_lossy().into_owned());
        let others = names
            .filter(|name| name.ends_with(".in") && !written.contains(name))
            .count();
        if others > 0 {
            let folder = self.out.display();
            let warning = message!(
                "`{folder}` also holds {inputs} from before",
                "`{folder}` 폴더에 예전 입력 {others}개도 남아 있습니다",
                inputs = counted(others, "input")
            );
            let note = message!("nothing was removed", "아무것도 지우지 않았습니다");
            terminal::report(&Diagnostic::warning(warning).note(note));
        }
    }
}
