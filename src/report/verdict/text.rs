//! The result, for a person to read in a terminal.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::closing::Closing;
use super::lines::line_text;
use crate::judge::{CompileError, Finding, Hazard, Limits, Repair, Report, Verdict};
use crate::outcome::Budget;
use crate::report::rounds::{Replayer, draw_rounds, parting_text};
use crate::report::terminal::draw_route;
use crate::report::words::judging::ReportHeading;
use crate::report::words::{Words, words};
use crate::rules::Problem;
use crate::text::{Locale, printable};

const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();

/// A longer text shows only its first lines and its last.
const MOST_LINES: usize = 30;
const FIRST_LINES: usize = 15;
const LAST_LINES: usize = 7;
const MOST_COLUMNS: usize = 240;

/// A larger picture would bury the verdict.
const MOST_DRAWN_CELLS: usize = 900;
const MOST_DRAWN_LINES: usize = 60;

/// What is known of a failure before its cause is, with a terminal's colours.
pub(crate) fn failure_text(
    problem: &Problem,
    finding: &Finding,
    limits: &Limits,
    locale: Locale,
) -> String {
    let writer = VerdictWriter::new(problem, limits, locale);
    writer.failure(finding).join("\n")
}

/// The verdict and its grounds. `shown` is the failure whose `failure_text` stands above this.
pub(crate) fn verdict_text(
    problem: &Problem,
    report: &Report,
    shown: Option<&Finding>,
    locale: Locale,
) -> String {
    let writer = VerdictWriter::new(problem, &report.limits, locale);
    let mut paragraphs = match (&report.compile_error, &report.finding) {
        (Some(error), _) => writer.compile_error(error),
        (None, Some(finding)) => {
            let opening = match shown {
                None => writer.failure(finding),
                // An empty paragraph parts the rest from what stands above.
                Some(shown) if shown.input == finding.input => vec![String::new()],
                Some(shown) => writer.smaller_failure(finding, shown),
            };
            [opening, writer.explanation(finding)].concat()
        }
        (None, None) => writer.pass(report),
    };
    for remark in &report.remarks {
        paragraphs.push(writer.headed_clause(
            ReportHeading::Note,
            &writer.words.remark(remark, &report.limits),
        ));
    }
    if let Some(hazard) = &report.hazard {
        paragraphs.extend(writer.hazard(hazard));
    }
    paragraphs.join("\n")
}

/// What came of trying edits, where the failure is saved, and how to see it again.
pub(crate) fn verdict_closing(
    report: &Report,
    repair: Option<&Repair>,
    closing: &Closing,
    locale: Locale,
) -> String {
    if report.verdict() == Verdict::CompileError {
        return String::new();
    }
    let words = words(locale);
    let [saved_label, repeat_label] =
        [ReportHeading::Saved, ReportHeading::Repeat].map(|label| words.report_heading(label));
    let width = saved_label.width().max(repeat_label.width());
    let line = |label: &str, text: &str| {
        let padding = " ".repeat(width - label.width());
        format!("{FAINT}{label}{FAINT:#}{padding}  {}\n", printable(text))
    };
    let saved = closing
        .saved
        .map(|[input, _]| line(saved_label, &words.saved_files(input)));
    let repair = repair.map(|repair| match &repair.line {
        Some(line) => format!("\n{}", line_text(line, closing.shows_repair, locale)),
        None => format!(
            "\n{FAINT}{}{FAINT:#}\n",
            words.no_repair(repair.edits_tried)
        ),
    });
    format!(
        "{}\n{}{}",
        repair.unwrap_or_default(),
        saved.unwrap_or_default(),
        line(repeat_label, closing.repeat)
    )
}

pub(crate) fn compile_error_text(error: &CompileError, locale: Locale) -> &str {
    match error {
        CompileError::Refused(message) => message,
        CompileError::Stopped => words(locale).compiler_stopped(),
    }
}

pub(super) fn origin_text(problem: &Problem, finding: &Finding, locale: Locale) -> String {
    let origin = words(locale).origin(&finding.origin, problem);
    if !finding.is_changed {
        return origin;
    }
    words(locale).shrunk_origin(&origin, finding.original_cells, finding.cells())
}

/// What was expected, and whatever of the program's streams is worth showing.
pub(super) fn outputs_of<'a>(
    problem: &Problem,
    finding: &'a Finding,
) -> Vec<(ReportHeading, &'a str)> {
    let mut outputs = vec![(ReportHeading::Expected, finding.expected.as_str())];
    if finding.verdict == Verdict::WrongAnswer || !finding.actual.trim().is_empty() {
        let heading = if problem.layout.is_call() {
            ReportHeading::YourAnswer
        } else {
            ReportHeading::YourOutput
        };
        outputs.push((heading, &finding.actual));
    }
    for (heading, stream) in [
        (ReportHeading::Printed, &finding.printed),
        (ReportHeading::StandardError, &finding.errors),
    ] {
        if !stream.trim().is_empty() {
            outputs.push((heading, stream));
        }
    }
    outputs
}

pub(super) fn pass_title(report: &Report, locale: Locale) -> &'static str {
    if report.is_complete {
        words(locale).verdict(Verdict::Accepted)
    } else {
        words(locale).accepted_in_part()
    }
}

pub(super) fn most_used(report: &Report, locale: Locale) -> String {
    let megabytes = (report.most_memory > 0).then(|| report.most_memory.div_ceil(1 << 20));
    words(locale).most_used(report.slowest, megabytes, &report.limits)
}

/// Each paragraph that it makes ends in a line break.
struct VerdictWriter<'a> {
    problem: &'a Problem,
    limits: &'a Limits,
    locale: Locale,
    words: &'a dyn Words,
}

impl<'a> VerdictWriter<'a> {
    fn new(problem: &'a Problem, limits: &'a Limits, locale: Locale) -> Self {
        Self {
            problem,
            limits,
            locale,
            words: words(locale),
        }
    }

    fn compile_error(&self, error: &CompileError) -> Vec<String> {
        let verdict = self.words.verdict(Verdict::CompileError);
        vec![
            format!("{BAD}{verdict}{BAD:#}\n"),
            self.block(compile_error_text(error, self.locale)),
        ]
    }

    fn failure(&self, finding: &Finding) -> Vec<String> {
        let verdict = self.words.verdict(finding.verdict);
        let symptom = self.words.symptom(&finding.symptom, self.limits);
        let mut paragraphs = vec![
            format!("{BAD}{verdict}{BAD:#}: {}.\n", printable(&symptom)),
            self.input(finding),
            self.outputs(finding),
        ];
        if finding.is_from_rules {
            paragraphs.push(self.picture(finding));
        }
        paragraphs
    }

    /// The reader has just been through a failure, so this one is told briefly.
    fn smaller_failure(&self, finding: &Finding, shown: &Finding) -> Vec<String> {
        let mut paragraphs = vec![
            format!("\n{}\n", self.words.smaller_failure()),
            self.input(finding),
            self.outputs(finding),
        ];
        let is_much_smaller = 2 * finding.cells() <= shown.cells();
        if is_much_smaller {
            paragraphs.push(self.picture(finding));
        }
        paragraphs
    }

    fn explanation(&self, finding: &Finding) -> Vec<String> {
        let mut paragraphs = Vec::new();
        if let Some(cause) = &finding.cause {
            paragraphs.push(self.headed_clause(
                ReportHeading::Diagnosis,
                &self.words.cause(cause, self.problem),
            ));
        }
        if let Some((case, parting)) = finding.parting() {
            paragraphs.push(parting_text(self.problem, case, parting, self.locale));
        }
        for line in &finding.lines {
            paragraphs.push(line_text(line, false, self.locale));
        }
        if !finding.is_deterministic {
            let heading = self.words.report_heading(ReportHeading::NotDeterministic);
            paragraphs.push(format!(
                "{HEADING}{heading}:{HEADING:#} {}\n",
                self.words.not_deterministic()
            ));
        }
        paragraphs
    }

    fn hazard(&self, hazard: &Hazard) -> Vec<String> {
        let note = self.headed_clause(ReportHeading::Note, &self.words.hazard(hazard.accident));
        let line = hazard.line.as_ref();
        let mut paragraphs = vec![note + &self.block(&hazard.input)];
        paragraphs.extend(line.map(|line| line_text(line, false, self.locale)));
        paragraphs
    }

    fn input(&self, finding: &Finding) -> String {
        let origin = origin_text(self.problem, finding, self.locale);
        let heading = self.words.report_heading(ReportHeading::Input);
        let origin = printable(&origin);
        format!(
            "{HEADING}{heading}{HEADING:#} {FAINT}({origin}){FAINT:#}\n{}",
            self.block(&finding.input)
        )
    }

    fn outputs(&self, finding: &Finding) -> String {
        let outputs = outputs_of(self.problem, finding).into_iter();
        outputs
            .map(|(heading, text)| self.section(heading, text))
            .collect()
    }

    fn picture(&self, finding: &Finding) -> String {
        let case = &finding.cases[finding.wrong_case];
        let is_small = case.grid.area() <= MOST_DRAWN_CELLS;
        let draw = || match Replayer::of(self.problem, Budget::ample()) {
            Some(replayer) => replayer
                .replay(case, 1)
                .map(|replay| draw_rounds(&replay, self.locale)),
            None => draw_route(self.problem, case, self.locale),
        };
        let drawn = is_small.then(draw).and_then(Result::ok);
        let Some(drawn) = drawn.filter(|drawn| drawn.lines().count() <= MOST_DRAWN_LINES) else {
            return format!("{FAINT}{}{FAINT:#}\n", self.words.too_large_to_draw());
        };
        let number = (finding.cases.len() > 1).then_some(finding.wrong_case + 1);
        let mut text = format!("{HEADING}{}{HEADING:#}\n", self.words.right_answer(number));
        for line in drawn.lines() {
            text += format!("  {line}").trim_end();
            text.push('\n');
        }
        text
    }

    fn pass(&self, report: &Report) -> Vec<String> {
        let Report { passed, runs, .. } = report;
        let verdict = pass_title(report, self.locale);
        let total = report.cases_passed();
        let width = total.to_string().len();
        let tried = passed
            .iter()
            .map(|(group, count)| format!("  {count:>width$}  {}\n", self.words.group(*group)));
        vec![
            format!(
                "{GOOD}{verdict}{GOOD:#}: {}\n",
                self.words.no_failure(total, *runs)
            ),
            tried.collect(),
            most_used(report, self.locale) + "\n",
        ]
    }

    fn headed_clause(&self, heading: ReportHeading, clause: &str) -> String {
        format!(
            "{HEADING}{}:{HEADING:#} {}.\n",
            self.words.report_heading(heading),
            printable(clause)
        )
    }

    fn section(&self, heading: ReportHeading, text: &str) -> String {
        format!(
            "{HEADING}{}{HEADING:#}\n{}",
            self.words.report_heading(heading),
            self.block(text)
        )
    }

    /// Somebody's text, indented, with the middle left out if it is long.
    fn block(&self, text: &str) -> String {
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let faint = |text: &str| format!("  {FAINT}{text}{FAINT:#}\n");
        match lines.len() {
            0 => faint(self.words.no_text()),
            1..=MOST_LINES => indented(&lines),
            count => {
                let gap = faint(&self.words.more_lines(count - FIRST_LINES - LAST_LINES));
                [
                    indented(&lines[..FIRST_LINES]),
                    gap,
                    indented(&lines[count - LAST_LINES..]),
                ]
                .concat()
            }
        }
    }
}

fn indented(lines: &[&str]) -> String {
    let indent = |line: &&str| match line.char_indices().nth(MOST_COLUMNS) {
        Some((end, _)) => format!("  {}{FAINT}...{FAINT:#}\n", printable(&line[..end])),
        None if line.is_empty() => "\n".to_owned(),
        None => format!("  {}\n", printable(line)),
    };
    lines.iter().map(indent).collect()
}
