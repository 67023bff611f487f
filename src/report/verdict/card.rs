//! The result in parts, for the app to lay out.

use anstream::adapter::strip_str;
use serde::Serialize;

use super::page::start_of;
use super::text::{compile_error_text, most_used, origin_text, outputs_of, pass_title};
use crate::judge::{Finding, Limits, Proof, ProvenLine, Repair, Report, Verdict};
use crate::report::rounds::parting_text;
use crate::report::words::judging::ReportHeading;
use crate::report::words::words;
use crate::rules::Problem;
use crate::text::Locale;

/// The app stores these, so a key that has been released keeps its meaning.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct VerdictCard {
    title: &'static str,
    summary: String,
    /// For a pass: how many cases of each kind.
    tried: Vec<(usize, &'static str)>,
    /// Where the input that goes with the card came from.
    origin: Option<String>,
    /// Headings, and texts whose spaces and line breaks are kept.
    texts: Vec<(&'static str, String)>,
    /// Headings and sentences.
    remarks: Vec<(&'static str, String)>,
    /// The round in which the named mistake first tells, as a picture of characters.
    parting: Option<String>,
    lines: Vec<LineCard>,
    afterword: Option<String>,
}

#[derive(Serialize)]
struct LineCard {
    number: usize,
    /// `None` for a line that the diagnosis quotes.
    proof: Option<String>,
    repaired: Option<String>,
}

impl VerdictCard {
    /// `repair` is what came of trying edits, once that is over.
    pub(crate) fn of_report(
        problem: &Problem,
        report: &Report,
        repair: Option<&Repair>,
        locale: Locale,
    ) -> Self {
        let words = words(locale);
        let mut card = match (&report.compile_error, &report.finding) {
            (Some(error), _) => Self {
                title: words.verdict(Verdict::CompileError),
                texts: vec![("", start_of(compile_error_text(error, locale)))],
                ..Self::default()
            },
            (None, Some(finding)) => Self::of_finding(problem, finding, &report.limits, locale),
            (None, None) => Self::of_pass(report, locale),
        };
        let note = words.report_heading(ReportHeading::Note);
        for remark in &report.remarks {
            card.remarks
                .push((note, words.remark(remark, &report.limits)));
        }
        if let Some(hazard) = &report.hazard {
            card.remarks.push((note, words.hazard(hazard.accident)));
            card.lines
                .extend(hazard.line.iter().map(|line| LineCard::of(line, locale)));
        }
        if let Some(repair) = repair.filter(|repair| repair.line.is_none()) {
            card.afterword = Some(words.no_repair(repair.edits_tried));
        }
        card
    }

    pub(crate) fn of_finding(
        problem: &Problem,
        finding: &Finding,
        limits: &Limits,
        locale: Locale,
    ) -> Self {
        let words = words(locale);
        let mut remarks = Vec::new();
        if let Some(cause) = &finding.cause {
            let heading = words.report_heading(ReportHeading::Diagnosis);
            remarks.push((heading, words.cause(cause, problem)));
        }
        if !finding.is_deterministic {
            let heading = words.report_heading(ReportHeading::NotDeterministic);
            remarks.push((heading, words.not_deterministic().to_owned()));
        }
        let mut lines = Vec::from_iter(finding.lines.iter().map(|line| LineCard::of(line, locale)));
        for number in finding.line_numbers() {
            if lines.iter().all(|line| line.number != number) {
                lines.push(LineCard {
                    number,
                    proof: None,
                    repaired: None,
                });
            }
        }
        let parting = finding.parting().map(|(case, parting)| {
            strip_str(&parting_text(problem, case, parting, locale)).to_string()
        });
        let outputs = outputs_of(problem, finding).into_iter();
        Self {
            title: words.verdict(finding.verdict),
            summary: words.symptom(&finding.symptom, limits),
            origin: Some(origin_text(problem, finding, locale)),
            texts: outputs
                .map(|(heading, text)| (words.report_heading(heading), start_of(text)))
                .collect(),
            remarks,
            parting,
            lines,
            ..Self::default()
        }
    }

    fn of_pass(report: &Report, locale: Locale) -> Self {
        let words = words(locale);
        let passed = report.passed.iter();
        Self {
            title: pass_title(report, locale),
            summary: words.no_failure(report.cases_passed(), report.runs),
            tried: passed
                .map(|&(group, count)| (count, words.group(group)))
                .collect(),
            afterword: Some(most_used(report, locale)),
            ..Self::default()
        }
    }
}

impl LineCard {
    fn of(line: &ProvenLine, locale: Locale) -> Self {
        Self {
            number: line.mark.line.number,
            proof: Some(words(locale).proof(&line.proof)),
            repaired: match &line.proof {
                Proof::Edit { edited_line, .. } => Some(edited_line.clone()),
                Proof::Traceback | Proof::Sanitizer(_) => None,
            },
        }
    }
}
