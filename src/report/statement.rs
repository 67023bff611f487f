//! A problem as its judge would set it: title, statement, limits and examples.

use anstyle::Style;
use serde::Serialize;

use super::page::titles;
use super::words::statement::InputLimit;
use super::words::{Words, words};
use crate::catalogue::{Implementation, limits_for, site_of};
use crate::rules::tree::{About, Binding, Condition, ConditionKind, Expression, Framing, Reading};
use crate::rules::{NEVER, Problem, Value};
use crate::text::{Locale, printable};

const HEADING: Style = Style::new().bold();
const BYTES_PER_MEGABYTE: f64 = (1 << 20) as f64;

/// A problem's parts, for the app to lay out.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct StatementCard<'a> {
    title: &'a str,
    other_names: String,
    address: Option<&'a str>,
    statement: Option<&'a str>,
    function: Option<String>,
    /// One on each line.
    limits: String,
    examples: Vec<(&'a str, &'a str)>,
}

impl<'a> StatementCard<'a> {
    pub(crate) fn new(problem: &'a Problem, locale: Locale) -> Self {
        let words = words(locale);
        let (title, other_names) = titles(problem, locale);
        Self {
            title,
            other_names,
            address: problem.about.address.as_deref(),
            statement: words.problem_statement(&problem.about),
            function: function_sentence(problem, words),
            limits: limits(problem, words),
            examples: problem.examples().collect(),
        }
    }
}

fn function_sentence(problem: &Problem, words: &dyn Words) -> Option<String> {
    let Framing::Call { function, .. } = &problem.layout.framing else {
        return None;
    };
    Some(words.solution_is_function(function))
}

/// The text that `show` prints, with a terminal's styles.
pub(crate) fn statement(problem: &Problem, locale: Locale) -> String {
    let words = words(locale);
    let about = &*problem.about;
    let mut sections = vec![section(&title(problem, words), &names(about, words))];
    if let Some(statement) = words.problem_statement(about) {
        sections.push(format!("{}\n", printable(statement.trim_end())));
    }
    sections.extend(function_sentence(problem, words).map(|sentence| sentence + "\n"));
    sections.push(section(words.limits_heading(), &limits(problem, words)));
    // Examples are not indented, so that they can be copied.
    for (number, example) in (1..).zip(&about.examples) {
        sections.push(section(
            &words.example_input_heading(number),
            &example.input,
        ));
        sections.push(section(
            &words.example_output_heading(number),
            &example.output,
        ));
    }
    sections.join("\n")
}

fn section(heading: &str, body: &str) -> String {
    format!(
        "{HEADING}{}{HEADING:#}\n{}",
        printable(heading),
        printable(body)
    )
}

fn title(problem: &Problem, words: &dyn Words) -> String {
    let about = &problem.about;
    let titles = words.problem_titles(about, site_of(problem));
    if titles.is_empty() {
        about.id.clone()
    } else {
        titles.join(" / ")
    }
}

/// The id, the aliases and the address.
fn names(about: &About, words: &dyn Words) -> String {
    let names = match &about.aliases[..] {
        [] => about.id.clone(),
        aliases => words.id_with_aliases(&about.id, &aliases.join(", ")),
    };
    match &about.address {
        Some(address) => format!("{names}\n{address}\n"),
        None => format!("{names}\n"),
    }
}

/// Time and memory, the ranges of sizes, the other conditions, and last the names that they use.
fn limits(problem: &Problem, words: &dyn Words) -> String {
    let mut text = String::new();
    let mut add = |line: String, is_assumed: bool| {
        text += &if is_assumed {
            format!("  {line}  {}\n", words.assumed_mark())
        } else {
            format!("  {line}\n")
        };
    };

    for (line, is_assumed) in solution_limits(problem, words) {
        add(line, is_assumed);
    }

    let mut conditions: Vec<_> = problem.conditions.iter().collect();
    conditions.sort_by_key(|condition| !matches!(condition.kind, ConditionKind::Within { .. }));
    let mut constants = Vec::new();
    for condition in conditions {
        let written = problem.quote_condition(condition);
        let line = words.input_limit_line(&input_limit(problem, condition), &written);
        add(line, condition.binding == Binding::Assumed);
        for part in parts(condition) {
            gather_constants(problem, part, &mut constants);
        }
    }
    for constant in constants.into_iter().map(|index| &problem.constants[index]) {
        let value = problem.source.quote(constant.value.span);
        add(words.definition_line(&constant.name, value), false);
    }
    text
}

/// The lines for time, memory and the stack, each with whether it is assumed.
fn solution_limits(problem: &Problem, words: &dyn Words) -> Vec<(String, bool)> {
    let stated = &problem.about.limits;
    let limits = limits_for(problem, Implementation::default());
    let mut lines = Vec::new();
    for group in stated
        .language_times
        .chunk_by(|(_, first), (_, second)| first == second)
    {
        let languages: Vec<String> = group
            .iter()
            .map(|(language, _)| language.to_string())
            .collect();
        let (_, time) = group[0];
        lines.push((
            words.language_time_line(time.value.as_secs_f64(), &languages.join(", ")),
            time.is_assumed,
        ));
    }
    if stated.time.is_some() || lines.is_empty() {
        let line = words.time_limit_line(limits.time.value.as_secs_f64(), stated.has_no_extra_time);
        lines.insert(0, (line, limits.time.authority.is_assumed()));
    }
    let megabytes = |bytes: u64| bytes as f64 / BYTES_PER_MEGABYTE;
    lines.push((
        words.memory_limit_line(megabytes(limits.memory.value)),
        limits.memory.authority.is_assumed(),
    ));
    let is_stack_assumed = limits.stack.authority.is_assumed();
    if stated.stack.is_some() || !is_stack_assumed {
        lines.push((
            words.stack_limit_line(megabytes(limits.stack.value)),
            is_stack_assumed,
        ));
    }
    lines
}

fn input_limit(problem: &Problem, condition: &Condition) -> InputLimit {
    let quote = |part: &Expression| problem.source.quote(part.span).to_owned();
    let on_one_line = |part: &Expression| problem.source.quote_on_one_line(part.span);
    // The bounds of `one` and `some` are numbers that the text of the rules does not spell.
    let count = |bound: &Expression| match bound.literal() {
        Some(Value::Integer(count)) => count.to_string(),
        _ => on_one_line(bound),
    };
    match &condition.kind {
        ConditionKind::Within {
            subject,
            least,
            most,
        } => InputLimit::Within {
            least: quote(least),
            subject: quote(subject),
            most: quote(most),
        },
        &ConditionKind::CaseCount { least, most } => InputLimit::CaseCount { least, most },
        ConditionKind::TileCount {
            tiles,
            each,
            least,
            most,
        } => {
            let is_bounded = most.literal() != Some(&Value::Integer(NEVER));
            InputLimit::TileCount {
                tiles: on_one_line(tiles),
                each: *each,
                least: count(least),
                most: is_bounded.then(|| count(most)),
            }
        }
        ConditionKind::Region { cells, tiles } => InputLimit::Region {
            cells: on_one_line(cells),
            tiles: on_one_line(tiles),
        },
        ConditionKind::Solvable => InputLimit::Solvable,
        ConditionKind::Holds(_)
        | ConditionKind::Afterwards(_)
        | ConditionKind::Piece { .. }
        | ConditionKind::Members(..) => InputLimit::Formula,
    }
}

fn parts(condition: &Condition) -> Vec<&Expression> {
    match &condition.kind {
        ConditionKind::Within { least, most, .. } => vec![least, most],
        ConditionKind::TileCount {
            tiles, least, most, ..
        } => vec![tiles, least, most],
        ConditionKind::Region { cells, tiles } => vec![cells, tiles],
        ConditionKind::Piece {
            tiles,
            shapes,
            places,
        } => vec![tiles, shapes, places],
        ConditionKind::Holds(expression)
        | ConditionKind::Afterwards(expression)
        | ConditionKind::Members(expression, _) => vec![expression],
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
    for child in expression.children() {
        gather_constants(problem, child, found);
    }
}
