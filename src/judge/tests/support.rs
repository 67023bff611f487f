//! A scripted program and clock, and the mazes that it is judged on.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use crate::catalogue::Implementation;
use crate::generate::{Purpose, Stage, Trial};
use crate::input::Case;
use crate::judge::feed::{Feeds, Supply, TrialFeed};
use crate::judge::session::Session;
use crate::judge::*;
use crate::mistakes::{Oracle, RightAnswer, RouteFlaw, oracle};
use crate::outcome::Budget;
use crate::rules::Problem;
use crate::search::Solver;
use crate::submission::Submission;
use crate::text::{Diagnostic, message};

/// One maze in a file, with a limit of one second.
pub(super) const MAZE: &str = r#"
time 1 s
input {
    rows, cols
    grid rows by cols of ".#SE"
    require one 'S'
    limit rows in 1..8, cols in 1..8, one 'E'
}
start at 'S'
goal tile == 'E'
action walk(d in compass) { step d }
enter '#' { block }
"#;

pub(super) const WALLED: &str = "3 5\nS.#.E\n..#..\n.....\n";

pub(super) fn maze() -> Problem {
    Problem::parse("maze.rules", MAZE).unwrap()
}

/// Up to five mazes in a file.
pub(super) fn mazes() -> Problem {
    let rules = MAZE
        .replace("rows, cols\n", "cases counted\n rows, cols\n")
        .replace("limit ", "limit cases in 1..5, ");
    Problem::parse("mazes.rules", &rules).unwrap()
}

pub(super) fn cases(problem: &Problem, text: &str) -> Vec<Case> {
    problem
        .read("input", text.as_bytes())
        .map(Result::unwrap)
        .collect()
}

/// The right answers, or none for an input that cannot be read.
pub(super) fn answers(problem: &Problem, input: &str) -> Vec<String> {
    let answer = |case: Case| {
        problem.output(
            &case,
            1,
            &Solver::new(problem).solve(&case).unwrap().outcome,
        )
    };
    let cases = problem
        .read("input", input.as_bytes())
        .map_while(Result::ok);
    cases
        .map(|case| answer(case).unwrap().unwrap() + "\n")
        .collect()
}

/// What a solution that walks through walls prints.
pub(super) fn ghostly(problem: &Problem, input: &str) -> Vec<String> {
    answers(problem, &input.replace('#', "."))
}

/// A run that prints these lines after so many milliseconds.
pub(super) fn prints(lines: Vec<String>, milliseconds: u64) -> Run {
    Run {
        ending: Ending::Finished,
        output: lines.concat(),
        printed: String::new(),
        errors: String::new(),
        time: Duration::from_millis(milliseconds),
        memory: 1 << 20,
        has_read: true,
        is_screened: false,
    }
}

/// A program, as a function of its input and of how often it has run. Only runs move the clock.
pub(super) struct Script<F> {
    pub(super) program: F,
    pub(super) workers: usize,
    /// The user presses Ctrl-C at this time.
    pub(super) interrupted_at: Duration,
    /// Every input so far, and the time that it took.
    pub(super) log: Mutex<Vec<(String, Duration)>>,
}

pub(super) fn script<F: Fn(&str, usize) -> Run + Sync>(program: F) -> Script<F> {
    Script {
        program,
        workers: 1,
        interrupted_at: Duration::MAX,
        log: Mutex::default(),
    }
}

impl<F: Fn(&str, usize) -> Run + Sync> Script<F> {
    pub(super) fn inputs(&self) -> Vec<String> {
        self.log
            .lock()
            .unwrap()
            .iter()
            .map(|(input, _)| input.clone())
            .collect()
    }

    pub(super) fn run_one(&self, job: &Job) -> Run {
        let mut log = self.log.lock().unwrap();
        let mut run = (self.program)(&job.input, log.len());
        if run.time > job.limits.time {
            run = Run {
                ending: Ending::OutOfTime,
                output: String::new(),
                time: job.limits.time,
                ..run
            };
        }
        log.push((job.input.clone(), run.time));
        run
    }
}

impl<F: Fn(&str, usize) -> Run + Sync> Runner for Script<F> {
    /// The jobs that start together end in the opposite order.
    fn run(&self, jobs: &[Job], listener: Listener) -> Result<(), Diagnostic> {
        let numbered: Vec<(usize, &Job)> = jobs.iter().enumerate().collect();
        for together in numbered.chunks(self.workers) {
            self.check_interrupt()?;
            let mut is_over = false;
            for &(number, job) in together.iter().rev() {
                is_over |= listener(number, self.run_one(job)).is_break();
            }
            if is_over {
                break;
            }
        }
        Ok(())
    }

    fn workers(&self) -> usize {
        self.workers
    }

    fn screens(&self) -> bool {
        false
    }

    fn now(&self) -> Duration {
        self.log.lock().unwrap().iter().map(|(_, time)| *time).sum()
    }

    fn check_interrupt(&self) -> Result<(), Diagnostic> {
        if self.now() < self.interrupted_at {
            Ok(())
        } else {
            Err(Diagnostic::error(message!("stop", "중단")))
        }
    }
}

impl TrialFeed for VecDeque<Trial> {
    fn next(&mut self) -> Result<Supply, Diagnostic> {
        Ok(self.pop_front().map_or(Supply::Exhausted, Supply::Ready))
    }
}

/// One judging, with the parts that a test may replace.
pub(super) struct Judging<'a> {
    pub(super) problem: &'a Problem,
    pub(super) oracle: Box<dyn Oracle + 'a>,
    pub(super) plan: Plan,
    pub(super) derived: VecDeque<Trial>,
}

impl<'a> Judging<'a> {
    /// Of these files alone.
    pub(super) fn of(problem: &'a Problem, files: &[&str]) -> Self {
        let given = |text: &&str| Given {
            group: Group::Own,
            origin: Origin::File((*text).into()),
            cases: cases(problem, text),
        };
        let first = files.iter().map(given).collect();
        let plan = Plan {
            seed: 1,
            duration: Some(Duration::ZERO),
            investigates: true,
            investigates_slowness: true,
            first,
            next: Vec::new(),
            packed: Vec::new(),
        };
        Self {
            problem,
            oracle: oracle(problem, Budget::ample()),
            plan,
            derived: VecDeque::new(),
        }
    }

    /// Also of derived inputs, and then of random ones.
    pub(super) fn lasting(
        mut self,
        milliseconds: u64,
        derived: impl IntoIterator<Item = Trial>,
    ) -> Self {
        self.plan.duration = Some(Duration::from_millis(milliseconds));
        self.derived.extend(derived);
        self
    }

    pub(super) fn try_run(self, runner: &dyn Runner) -> Result<Report, Diagnostic> {
        let limits = Limits::new(
            self.problem,
            Implementation::default(),
            Overrides::default(),
        );
        let setting = Setting {
            problem: self.problem,
            submission: &Submission::of_command(None),
            limits,
            runner,
            rebuilder: None,
            trusted: None,
        };
        let (mut extremes, mut derived): (VecDeque<_>, VecDeque<_>) = self
            .derived
            .into_iter()
            .partition(|trial| trial.stage() == Stage::Extreme);
        let feeds = Feeds {
            derived: &mut derived,
            extremes: &mut extremes,
        };
        Session::new(setting, self.oracle, &self.plan, &|_| {}).run(feeds)
    }

    pub(super) fn run(self, runner: &dyn Runner) -> Report {
        self.try_run(runner).unwrap()
    }
}

/// Corridors of one row, each a cell longer than the last, round and round.
pub(super) fn corridors(problem: &Problem, count: usize, purpose: &Purpose) -> Vec<Trial> {
    let opening = if problem.layout.is_single() {
        ""
    } else {
        "1\n"
    };
    let corridor = |number: usize| {
        format!(
            "{opening}1 {}\nS{}E\n",
            number % 7 + 2,
            ".".repeat(number % 7)
        )
    };
    (0..count)
        .map(|number| Trial {
            purpose: purpose.clone(),
            cases: cases(problem, &corridor(number)),
        })
        .collect()
}

pub(super) fn passed(report: &Report, stage: Stage) -> usize {
    report
        .passed
        .iter()
        .find(|(group, _)| *group == Group::Drawn(stage))
        .map_or(0, |(_, count)| *count)
}

pub(super) const COVERING: Purpose = Purpose::Covers(Vec::new());

/// Knows no routes: the answer is the number of cells, and is too hard to find for more than ten.
pub(super) struct Counting;

impl Oracle for Counting {
    fn is_legal(&mut self, _: &Case) -> bool {
        true
    }

    fn answer(&mut self, case: &Case, number: usize) -> Result<Option<RightAnswer>, Diagnostic> {
        let cells = case.grid.area();
        Ok((cells <= 10).then(|| RightAnswer {
            text: cells.to_string(),
            number,
            cost: None,
        }))
    }

    fn alternative(
        &mut self,
        _: &Case,
        _: &RightAnswer,
        _: &[&str],
    ) -> Result<Option<String>, RouteFlaw> {
        Ok(None)
    }

    fn plain_states(&self, _: &Case, _: u64) -> Option<u64> {
        None
    }
}
