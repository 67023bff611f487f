//! The actions of a route in words, with the state after each.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::paint::{Ink, paint};
use crate::analysis::{Explanation, Story, is_program};
use crate::report::phrases::{shown, tile_of};
use crate::rules::Value;
use crate::text::{clipped, counted};

/// A route with more actions gets one line for each run of the same action.
const SPELLED_OUT: usize = 24;
const WIDEST_VALUE: usize = 40;

pub(super) fn table(explanation: &Explanation, story: &Story, steps: Range<usize>, most_lines: usize) -> String {
    let (problem, grid) = (explanation.problem, &explanation.case.grid);
    let tile_before = |step: usize| {
        (step > 0 && is_program(problem))
            .then(|| grid.tile(story.cells[story.ends[step - 1]], &problem.layout.grid.alphabet))
    };
    let goes_on = |step: usize| {
        let [before, after] = [step - 1, step].map(|step| &story.route.steps[step]);
        story.actions() > SPELLED_OUT
            && (before.action, &before.arguments, tile_before(step - 1))
                == (after.action, &after.arguments, tile_before(step))
            && !story.events.contains_key(&(step - 1))
    };
    let mut runs: Vec<Range<usize>> = Vec::new();
    for step in steps {
        match runs.last_mut() {
            Some(run) if goes_on(step) => run.end += 1,
            _ => runs.push(step..step + 1),
        }
    }
    let line = |run: &Range<usize>| {
        let step = &story.route.steps[run.end - 1];
        let tile = tile_before(run.start).map(|tile| format!(" on {tile}")).unwrap_or_default();
        let times = if run.len() > 1 { format!(" ×{}", run.len()) } else { String::new() };
        let action = format!("{}{tile}{times}", step.describe(problem));
        let fixed = [
            (run.end - 1).to_string(),
            action,
            step.state.here.row.to_string(),
            step.state.here.col.to_string(),
            step.cost.to_string(),
        ];
        let values = step.state.values.iter().map(|value| narrow(explanation, value));
        fixed.into_iter().chain(values).chain([story.events.get(&(run.end - 1)).cloned().unwrap_or_default()]).collect()
    };

    let names = problem.variables.iter().map(|variable| variable.name.as_str());
    let header: Vec<String> =
        ["#", "action", "row", "col", "cost"].into_iter().chain(names).chain([""]).map(String::from).collect();
    let kept = telling(story, &runs, most_lines);
    let lines: Vec<Vec<String>> = kept.iter().map(|&run| line(&runs[run])).collect();
    let widths: Vec<usize> = (0..header.len())
        .map(|column| lines.iter().chain([&header]).map(|line| line[column].width()).max().unwrap_or(0))
        .collect();

    let mut text = paint(Ink::Faint, align(&header, &widths).trim_end()) + "\n";
    for (place, (&run, line)) in kept.iter().zip(&lines).enumerate() {
        let skipped = place.checked_sub(1).map_or(0, |before| runs[run].start - runs[kept[before]].end);
        if skipped > 0 {
            text += &paint(Ink::Faint, &format!("  {:>1$}  {2}\n", "⋮", widths[0], counted(skipped, "more action")));
        }
        let (columns, event) = (align(&line[..line.len() - 1], &widths), &line[line.len() - 1]);
        let columns = if event.is_empty() { columns.trim_end().to_owned() } else { columns + "  " };
        text += &format!("{}{}\n", paint(Ink::Plain, &columns), paint(Ink::Item, event));
    }
    text
}

/// A value that fits its column. A set of cells first loses its rows and columns, and keeps its tiles.
fn narrow(explanation: &Explanation, value: &Value) -> String {
    let whole = shown(explanation, value);
    let Value::List(members) = value else { return whole };
    if whole.len() <= WIDEST_VALUE {
        return whole;
    }
    let tiles = members.iter().map(|member| tile_of(explanation, member).unwrap_or_else(|| member.clone()));
    clipped(&Value::list_of(tiles).to_string().replace(", ", " "), 56)
}

/// The runs that get a line: the first and the last, those in which something happens, and those near either end.
fn telling(story: &Story, runs: &[Range<usize>], most: usize) -> Vec<usize> {
    let mut kept: Vec<usize> = (0..runs.len()).collect();
    if runs.len() > most {
        kept.sort_by_cached_key(|&run| {
            let depth = run.min(runs.len() - 1 - run);
            (depth > 0, !story.events.contains_key(&(runs[run].end - 1)), depth)
        });
        kept.truncate(most.min(20));
        kept.sort_unstable();
    }
    kept
}

/// The step's number, its cell and its cost are numbers, and stand to the right.
fn align(line: &[String], widths: &[usize]) -> String {
    let padded = line.iter().zip(widths).enumerate().map(|(column, (text, width))| {
        let padding = " ".repeat(width - text.width());
        if matches!(column, 0 | 2..=4) { format!("  {padding}{text}") } else { format!("  {text}{padding}") }
    });
    padded.collect()
}
