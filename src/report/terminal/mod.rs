//! An explanation as text with ANSI styles. It says everything without them too.

mod legs;
mod line;
mod paint;
mod picture;
mod sheet;
mod table;
mod window;

use unicode_width::UnicodeWidthStr;

use self::legs::{Leg, legs};
pub(super) use self::paint::{Ink, paint};
use self::picture::PicturePainter;
use self::table::RouteTable;
use super::findings::{CaseFinding, Tone, findings, headline};
use super::words::explaining::RouteKind;
use super::words::words;
use crate::analysis::{DeadEnd, Explainer, Explanation, Story};
use crate::input::Case;
use crate::outcome::Budget;
use crate::rules::Problem;
use crate::text::{Diagnostic, Locale, clipped};

/// How much of the judge's text is shown.
const ANSWER_LINES: usize = 6;
const ANSWER_WIDTH: usize = 80;
/// How many lines of actions a route gets. Its legs share them, and each gets a few more.
const TABLE_LINES: usize = 48;
const SPARE_LINES_PER_LEG: usize = 4;

/// The whole report on one case, under a title such as `Case 3`.
pub(crate) fn explanation_text(
    explanation: &Explanation,
    title: Option<&str>,
    locale: Locale,
) -> String {
    let headline = headline(explanation, locale);
    let heading = match title {
        Some(title) => format!("{title}: {headline}"),
        None => headline,
    };
    let heading = paint(Ink::Heading, &heading);
    let answer = explanation
        .output
        .as_ref()
        .map(|output| answer(output, locale))
        .unwrap_or_default();
    let body = body(explanation, &findings(explanation, locale), locale);
    format!("{heading}\n{answer}{body}")
}

/// The best route of a case, or why there is none.
pub(super) fn draw_route(
    problem: &Problem,
    case: &Case,
    locale: Locale,
) -> Result<String, Diagnostic> {
    let explanation = Explainer::new(problem, Budget::ample()).explain(case, 1)?;
    let why_no_route = findings(&explanation, locale)
        .into_iter()
        .next()
        .filter(|_| explanation.route.is_none());
    let body = body(&explanation, why_no_route.as_slice(), locale);
    Ok(format!("{}\n{body}", headline(&explanation, locale)))
}

/// The judge's text, with its lines under each other beside a label.
pub(super) fn answer(output: &str, locale: Locale) -> String {
    let label = words(locale).answer_label();
    let line_break = format!("\n{}", " ".repeat(label.width() + 1));
    let mut lines: Vec<String> = output
        .lines()
        .take(ANSWER_LINES)
        .map(|line| clipped(line, ANSWER_WIDTH))
        .collect();
    lines.extend(output.lines().nth(ANSWER_LINES).map(|_| "...".to_owned()));
    format!(
        "{} {}\n",
        paint(Ink::Faint, label),
        paint(Ink::Plain, &lines.join(&line_break))
    )
}

/// Paragraphs, each after a blank line.
fn body(explanation: &Explanation, findings: &[CaseFinding], locale: Locale) -> String {
    let mut painter = PicturePainter::new(explanation, locale);
    let mut paragraphs = Vec::new();
    // The picture of such a run shows every cell of the region already.
    let shows_the_whole_run = explanation
        .dead_end
        .as_ref()
        .is_some_and(DeadEnd::is_the_whole_run);
    if let Some(story) = &explanation.route {
        paragraphs.extend(route_paragraphs(&mut painter, story, None));
    } else if let Some(region) = explanation.known_region().filter(|_| !shows_the_whole_run) {
        paragraphs.push(painter.region(region));
    }
    for finding in findings {
        paragraphs.push(finding_paragraph(finding, locale));
        let names_its_routes = finding.routes.len() > 1;
        for &(kind, story) in &finding.routes {
            paragraphs.extend(route_paragraphs(
                &mut painter,
                story,
                names_its_routes.then_some(kind),
            ));
        }
    }
    paragraphs
        .iter()
        .map(|paragraph| format!("\n{paragraph}"))
        .collect()
}

fn finding_paragraph(finding: &CaseFinding, locale: Locale) -> String {
    let ink = match finding.tone {
        Tone::Good => Ink::Good,
        Tone::Bad => Ink::Bad,
        Tone::Plain => Ink::Heading,
        Tone::Unknown => Ink::Item,
    };
    let topic = format!("{}:", words(locale).finding_topic(finding.topic));
    let mut text = format!(
        "{} {}\n",
        paint(ink, &topic),
        paint(Ink::Plain, &finding.text)
    );
    for detail in &finding.details {
        text += &format!("  - {}\n", paint(Ink::Plain, detail));
    }
    text
}

/// A picture and a table for each leg of a route.
fn route_paragraphs(
    painter: &mut PicturePainter,
    story: &Story,
    kind: Option<RouteKind>,
) -> Vec<String> {
    let PicturePainter {
        explanation,
        locale,
        ..
    } = *painter;
    let most_pictures = painter.most_pictures();
    let legs = legs(explanation, &mut painter.lookout, story, most_pictures);
    let table = RouteTable {
        explanation,
        story,
        locale,
    };
    let most_lines = if story.actions() <= TABLE_LINES {
        usize::MAX
    } else {
        TABLE_LINES / legs.len() + SPARE_LINES_PER_LEG
    };
    let mut paragraphs = Vec::new();
    for (number, leg) in (1..).zip(&legs) {
        let title = if legs.len() > 1 {
            Some(words(locale).leg_title(kind, number, legs.len()))
        } else {
            kind.map(|kind| words(locale).route_name(kind).to_owned())
        };
        let heading = title
            .map(|title| leg_heading(&title, leg, locale))
            .unwrap_or_default();
        paragraphs.push(heading + &painter.leg(story, leg, legs.len() == 1));
        // A later leg begins with the step that ends the table before it.
        let first_step = if number == 1 {
            leg.first
        } else {
            leg.first + 1
        };
        paragraphs.push(table.text(first_step..leg.last + 1, most_lines));
    }
    paragraphs
}

fn leg_heading(title: &str, leg: &Leg, locale: Locale) -> String {
    let remark = if leg.is_tangled {
        format!(" {}", words(locale).leg_runs_over_itself())
    } else {
        String::new()
    };
    format!(
        "  {}{}\n",
        paint(Ink::Heading, title),
        paint(Ink::Faint, &remark)
    )
}
