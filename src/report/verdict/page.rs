//! A page that replays the best route on the failing input.

use anstream::adapter::strip_str;

use crate::input::Case;
use crate::judge::{Finding, Limits};
use crate::outcome::Budget;
use crate::report::page::{Note, page_of};
use crate::report::rounds::{Replayer, RoundsPage, parting_text};
use crate::report::words::judging::ReportHeading;
use crate::report::words::words;
use crate::rules::Problem;
use crate::submission::SourceLine;
use crate::text::{Diagnostic, Locale};

/// How much of a text the page shows.
const MOST_BYTES: usize = 20_000;

pub(crate) fn failure_page(
    problem: &Problem,
    finding: &Finding,
    limits: &Limits,
    locale: Locale,
) -> Result<String, Diagnostic> {
    let words = words(locale);
    let diagnosis = finding
        .cause
        .as_ref()
        .map(|cause| words.cause(cause, problem));
    let parting = finding
        .parting()
        .map(|(case, parting)| parting_text(problem, case, parting, locale));
    let diagnosis = diagnosis.map(|cause| match &parting {
        Some(parting) => format!("{cause}\n\n{}", strip_str(parting)),
        None => cause,
    });
    let lines = finding.lines.iter().map(|line| {
        let SourceLine { number, text } = &line.mark.line;
        format!("{}\n{number} | {text}\n", words.proof(&line.proof))
    });
    let sections = [
        (
            ReportHeading::WhatHappened,
            &words.symptom(&finding.symptom, limits),
        ),
        (ReportHeading::Diagnosis, &diagnosis.unwrap_or_default()),
        (ReportHeading::Line, &lines.collect()),
        (ReportHeading::Input, &finding.input),
        (ReportHeading::Expected, &finding.expected),
        (ReportHeading::YourOutput, &finding.actual),
        (ReportHeading::StandardError, &finding.errors),
    ];
    let filled = sections.into_iter().filter(|(_, text)| !text.is_empty());
    let note = Note {
        title: words.verdict(finding.verdict).to_owned(),
        entries: filled
            .map(|(heading, text)| (words.report_heading(heading).to_owned(), start_of(text)))
            .collect(),
    };
    page_for(problem, &finding.cases, Some(&note), locale)
}

/// The page that replays some cases, of a search or of a run.
pub(crate) fn page_for(
    problem: &Problem,
    cases: &[Case],
    note: Option<&Note>,
    locale: Locale,
) -> Result<String, Diagnostic> {
    let Some(replayer) = Replayer::of(problem, Budget::ample()) else {
        return page_of(problem, cases, note, locale);
    };
    let mut page = RoundsPage::new(problem, note, locale);
    for (number, case) in (1..).zip(cases) {
        page.add(
            words(locale).case_title(number),
            &replayer.replay(case, number)?,
        );
    }
    Ok(page.html())
}

/// As much of a text as a page shows.
pub(crate) fn start_of(text: &str) -> String {
    let start = text[..text.floor_char_boundary(MOST_BYTES)].trim_end();
    if text.len() > MOST_BYTES {
        format!("{start}\n...")
    } else {
        start.to_owned()
    }
}
