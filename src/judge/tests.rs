//! The judge over a scripted program and clock. No test here starts a process or waits.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Duration;

use super::feed::{Feeds, Supply, TrialFeed};
use super::session::Session;
use super::*;
use crate::catalogue::Implementation;
use crate::diagnose::{Cause, InputOutputSlip, Leak};
use crate::generate::{Aim, Purpose, Stage, Trial};
use crate::input::Case;
use crate::mistakes::{MistakeKind, Oracle, RightAnswer, RouteFlaw, RuleMistake, TileList, oracle};
use crate::outcome::Budget;
use crate::rules::Problem;
use crate::search::Solver;
use crate::submission::{Language, SourceFile, Submission};
use crate::text::{Diagnostic, message};

/// One maze in a file, with a limit of one second.
const MAZE: &str = r#"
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

const WALLED: &str = "3 5\nS.#.E\n..#..\n.....\n";

fn maze() -> Problem {
    Problem::parse("maze.rules", MAZE).unwrap()
}

/// Up to five mazes in a file.
fn mazes() -> Problem {
    let rules = MAZE
        .replace("rows, cols\n", "cases counted\n rows, cols\n")
        .replace("limit ", "limit cases in 1..5, ");
    Problem::parse("mazes.rules", &rules).unwrap()
}

fn cases(problem: &Problem, text: &str) -> Vec<Case> {
    problem
        .read("input", text.as_bytes())
        .map(Result::unwrap)
        .collect()
}

/// The right answers, or none for an input that cannot be read.
fn answers(problem: &Problem, input: &str) -> Vec<String> {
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
fn ghostly(problem: &Problem, input: &str) -> Vec<String> {
    answers(problem, &input.replace('#', "."))
}

/// A run that prints these lines after so many milliseconds.
fn prints(lines: Vec<String>, milliseconds: u64) -> Run {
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
struct Script<F> {
    program: F,
    workers: usize,
    /// The user presses Ctrl-C at this time.
    interrupted_at: Duration,
    /// Every input so far, and the time that it took.
    log: Mutex<Vec<(String, Duration)>>,
}

fn script<F: Fn(&str, usize) -> Run + Sync>(program: F) -> Script<F> {
    Script {
        program,
        workers: 1,
        interrupted_at: Duration::MAX,
        log: Mutex::default(),
    }
}

impl<F: Fn(&str, usize) -> Run + Sync> Script<F> {
    fn inputs(&self) -> Vec<String> {
        self.log
            .lock()
            .unwrap()
            .iter()
            .map(|(input, _)| input.clone())
            .collect()
    }

    fn run_one(&self, job: &Job) -> Run {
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
struct Judging<'a> {
    problem: &'a Problem,
    oracle: Box<dyn Oracle + 'a>,
    plan: Plan,
    derived: VecDeque<Trial>,
}

impl<'a> Judging<'a> {
    /// Of these files alone.
    fn of(problem: &'a Problem, files: &[&str]) -> Self {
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
    fn lasting(mut self, milliseconds: u64, derived: impl IntoIterator<Item = Trial>) -> Self {
        self.plan.duration = Some(Duration::from_millis(milliseconds));
        self.derived.extend(derived);
        self
    }

    fn try_run(self, runner: &dyn Runner) -> Result<Report, Diagnostic> {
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

    fn run(self, runner: &dyn Runner) -> Report {
        self.try_run(runner).unwrap()
    }
}

/// Corridors of one row, each a cell longer than the last, round and round.
fn corridors(problem: &Problem, count: usize, purpose: &Purpose) -> Vec<Trial> {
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

fn passed(report: &Report, stage: Stage) -> usize {
    report
        .passed
        .iter()
        .find(|(group, _)| *group == Group::Drawn(stage))
        .map_or(0, |(_, count)| *count)
}

const COVERING: Purpose = Purpose::Covers(Vec::new());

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

/// Knows no routes: the answer is the number of cells, and is too hard to find for more than ten.
struct Counting;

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

/// Builds a script from a text: `walls = 1` and `bonus = 0` make it right.
struct ScriptedBuilds;

impl ScriptedBuilds {
    fn program(text: &str) -> Script<impl Fn(&str, usize) -> Run + Sync + use<>> {
        let sees_walls = text.contains("walls = 1");
        let has_bonus = !text.contains("bonus = 0");
        let problem = maze();
        script(move |input, _| {
            // The bonus mends every grid of up to 15 cells, and so all that the first judging saw.
            let is_right = sees_walls || has_bonus && cases(&problem, input)[0].grid.area() <= 15;
            let solve = if is_right { answers } else { ghostly };
            prints(solve(&problem, input), 20)
        })
    }
}

impl Rebuilder for ScriptedBuilds {
    fn with_text(&self, text: &str) -> Result<Option<Box<dyn Runner>>, Diagnostic> {
        Ok(Some(Box::new(Self::program(text))))
    }

    fn sanitized(&self) -> Result<Option<Box<dyn Runner>>, Diagnostic> {
        Ok(None)
    }

    fn drafter(&self, _: bool) -> Result<Option<Box<dyn Drafter + '_>>, Diagnostic> {
        Ok(Some(Box::new(Self)))
    }
}

impl Drafter for ScriptedBuilds {
    fn batch_size(&self) -> usize {
        1
    }

    fn screen(
        &self,
        texts: &[String],
        jobs: &[Job],
        passes: Marker,
    ) -> Result<Vec<bool>, Diagnostic> {
        let passes_all = |text: &String| {
            let program = Self::program(text);
            (0..jobs.len()).all(|job| passes(job, program.run_one(&jobs[job])))
        };
        Ok(texts.iter().map(passes_all).collect())
    }
}

#[test]
fn an_edit_that_mends_only_the_known_failures_proves_no_line() {
    let problem = maze();
    let line_of = |text: &str| {
        let source = SourceFile::mend("a.py".as_ref(), Language::Python, text.as_bytes());
        let runner = ScriptedBuilds::program(text);
        let mut judging = Judging::of(&problem, &[WALLED]);
        judging.plan.investigates = false;
        let report = judging.run(&runner);
        let setting = Setting {
            problem: &problem,
            submission: &Submission {
                source: Some(source.unwrap()),
                ..Submission::of_command(None)
            },
            limits: report.limits,
            runner: &runner,
            rebuilder: Some(&ScriptedBuilds),
            trusted: None,
        };
        let repair = repair(setting, &report, 1, Duration::from_secs(9), &|_| {});
        repair.unwrap().unwrap().line.map(|it| it.mark.line.number)
    };
    assert_eq!(line_of("bonus = 0\nwalls = 0\n"), Some(2));
    assert_eq!(line_of("bonus = 0\n"), None);
}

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
