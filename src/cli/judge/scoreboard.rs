//! The verdicts on a folder of solutions, as a table.

use std::path::Path;

use anstyle::{AnsiColor, Style};

use crate::cli::columns::{column_width, padded};
use crate::cli::failure::Status;
use crate::cli::terminal::say;
use crate::judge::{Report, Verdict};
use crate::native::locale;
use crate::report::words::words;
use crate::text::printable;

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();

pub(super) struct Scoreboard {
    rows: Vec<ScoreboardRow>,
    skipped: usize,
}

struct ScoreboardRow {
    /// `None` if it could not be judged.
    verdict: Option<Verdict>,
    label: String,
    problem: &'static str,
    file: String,
    /// Whether it passed with something to be aware of, such as that it is fast enough only on PyPy.
    passed_with_notes: bool,
}

impl Scoreboard {
    pub(super) fn new(skipped: usize) -> Self {
        Self {
            rows: Vec::new(),
            skipped,
        }
    }

    pub(super) fn add(&mut self, file: &Path, problem: &'static str, report: Option<&Report>) {
        let words = words(locale::current());
        let label = match report {
            None => say!("Not judged", "채점하지 못함"),
            Some(report) if report.verdict() == Verdict::Accepted && !report.is_complete => {
                words.accepted_in_part().to_owned()
            }
            Some(report) => words.verdict(report.verdict()).to_owned(),
        };
        self.rows.push(ScoreboardRow {
            verdict: report.map(Report::verdict),
            label,
            problem,
            file: printable(&file.to_string_lossy()).to_string(),
            passed_with_notes: report.is_some_and(|report| {
                let has_notes = !report.remarks.is_empty() || report.hazard.is_some();
                has_notes && report.verdict() == Verdict::Accepted
            }),
        });
    }

    pub(super) fn table(&self) -> String {
        let label_width = column_width(self.rows.iter().map(|row| row.label.as_str()));
        let problem_width = column_width(self.rows.iter().map(|row| row.problem));
        let mut text = String::new();
        for row in &self.rows {
            let style = if row.verdict == Some(Verdict::Accepted) {
                GOOD
            } else {
                BAD
            };
            let label = padded(&row.label, label_width);
            let problem = padded(row.problem, problem_width);
            text += &format!("{style}{label}{style:#}{problem}{}", row.file);
            if row.passed_with_notes {
                text += &say!("  (with notes)", "  (참고 사항 있음)");
            }
            text.push('\n');
        }
        text
    }

    pub(super) fn summary(&self) -> String {
        let (accepted, failed, skipped) = (self.accepted(), self.failed(), self.skipped);
        let unjudged = self.rows.len() - accepted - failed;
        let mut text = say!(
            "{accepted} accepted, {failed} failed, {skipped} skipped as no one problem fits the path",
            "통과 {accepted}개, 실패 {failed}개, 경로로 문제를 정할 수 없어 건너뜀 {skipped}개"
        );
        if unjudged > 0 {
            text += &say!(", {unjudged} not judged", ", 채점하지 못함 {unjudged}개");
        }
        if failed > 0 {
            text += &say!(
                "\n`gridproof judge FILE` shows the failing input, and why it fails",
                "\n`gridproof judge FILE` 명령으로 반례와 원인을 볼 수 있습니다"
            );
        }
        if self.rows.iter().any(|row| row.passed_with_notes) {
            text += &say!(
                "\n`gridproof judge FILE` shows the notes on a solution that passed",
                "\n`gridproof judge FILE` 명령으로 통과한 풀이의 참고 사항을 볼 수 있습니다"
            );
        }
        text
    }

    pub(super) fn status(&self) -> Status {
        if self.failed() > 0 {
            Status::Wrong
        } else if self.accepted() < self.rows.len() {
            Status::Refused
        } else {
            Status::Done
        }
    }

    fn accepted(&self) -> usize {
        self.verdicts()
            .filter(|&verdict| verdict == Verdict::Accepted)
            .count()
    }

    fn failed(&self) -> usize {
        self.verdicts().count() - self.accepted()
    }

    fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        self.rows.iter().filter_map(|row| row.verdict)
    }
}
