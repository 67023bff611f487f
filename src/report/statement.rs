//! A problem as its judge would set it: title, statement, limits and examples.

use anstyle::Style;

use crate::rules::Problem;
use crate::rules::tree::{About, Binding, Condition, ConditionKind, Expression, Framing, Reading};
use crate::text::printable;

const HEADING: Style = Style::new().bold();

/// The text that `show` prints, with a terminal's styles.
pub(crate) fn statement(problem: &Problem) -> String {
    let about = &*problem.about;
    let mut sections = vec![section(&title(about), &names(about))];
    sections.extend(about.statement.iter().map(|statement| format!("{}\n", printable(statement.trim_end()))));
    if let Framing::Call { function, .. } = &problem.layout.framing {
        sections.push(format!("A solution is the function `{function}`. An input is its arguments, as JSON.\n"));
    }
    sections.push(section("Limits", &limits(problem)));
    // Examples are not indented, so that they can be copied.
    for (number, example) in (1..).zip(&about.examples) {
        sections.push(section(&format!("Input {number}"), &example.input));
        sections.push(section(&format!("Output {number}"), &example.output));
    }
    sections.join("\n")
}

fn section(heading: &str, body: &str) -> String {
    format!("{HEADING}{}{HEADING:#}\n{}", printable(heading), printable(body))
}

fn title(about: &About) -> String {
    let titles: Vec<_> = about.title.iter().chain(&about.korean_title).map(String::as_str).collect();
    if titles.is_empty() { about.id.clone() } else { titles.join(" / ") }
}

fn names(about: &About) -> String {
    let also = if about.aliases.is_empty() { String::new() } else { format!(", also {}", about.aliases.join(", ")) };
    let address = about.address.as_ref().map(|address| format!("{address}\n")).unwrap_or_default();
    format!("{}{also}\n{address}", about.id)
}

fn limits(problem: &Problem) -> String {
    let line = |text: String, is_assumed: bool| format!("  {text}{}\n", if is_assumed { "  (assumed)" } else { "" });
    let (time, memory) = (problem.about.time_limit, problem.about.memory_limit);
    let megabytes = memory.unwrap_or(About::ASSUMED_MEMORY_LIMIT) as f64 / f64::from(1 << 20);
    let mut text = line(format!("time {} s", time.unwrap_or(About::ASSUMED_TIME_LIMIT).as_secs_f64()), time.is_none());
    text += &line(format!("memory {megabytes} MB"), memory.is_none());

    let mut constants = Vec::new();
    let mut conditions: Vec<_> = problem.conditions.iter().collect();
    conditions.sort_by_key(|condition| !matches!(condition.kind, ConditionKind::Within { .. }));
    for condition in conditions {
        text += &line(in_words(problem, condition), condition.binding == Binding::Assumed);
        parts(condition).into_iter().for_each(|part| gather_constants(problem, part, &mut constants));
    }
    for constant in constants.into_iter().map(|index| &problem.constants[index]) {
        text += &format!("  where {} = {}\n", constant.name, problem.source.quote(constant.value.span));
    }
    text
}

fn in_words(problem: &Problem, condition: &Condition) -> String {
    let quote = |expression: &Expression| problem.source.quote(expression.span);
    match &condition.kind {
        ConditionKind::Within { subject, least, most } => [least, subject, most].map(quote).join(" <= "),
        ConditionKind::CaseCount { least, most } => format!("{least} <= cases <= {most}"),
        ConditionKind::Solvable => "the goal can be reached".to_owned(),
        _ => problem.quote_condition(condition),
    }
}

fn parts(condition: &Condition) -> Vec<&Expression> {
    match &condition.kind {
        ConditionKind::Within { least, most, .. } => vec![least, most],
        ConditionKind::TileCount { tiles, least, most, .. } => vec![tiles, least, most],
        ConditionKind::Region { cells, tiles } => vec![cells, tiles],
        ConditionKind::Holds(expression) => vec![expression],
        ConditionKind::CaseCount { .. } | ConditionKind::Solvable => Vec::new(),
    }
}

/// Adds each `let` that an expression names, and those that they name.
fn gather_constants(problem: &Problem, expression: &Expression, found: &mut Vec<usize>) {
    if let Some(Reading::Constant(index)) = expression.reading()
        && !found.contains(&index)
    {
        found.push(index);
        gather_constants(problem, &problem.constants[index].value, found);
    }
    expression.children().iter().for_each(|child| gather_constants(problem, child, found));
}
