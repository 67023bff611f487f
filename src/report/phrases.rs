//! The variables, values and events of a route, as every form of an explanation shows them.

use super::words::words;
use crate::analysis::{Actor, Explanation, Lookout, StoryEvent};
use crate::rules::{Problem, Value};
use crate::text::{Locale, Worded};

/// What the variables are called.
pub(super) fn variable_words(problem: &Problem, locale: Locale) -> impl Iterator<Item = &str> {
    problem
        .variables
        .iter()
        .map(move |variable| problem.about.word_for(&variable.name, locale))
}

/// A variable's value. In a set, a cell goes by its tile too: `{a(3,1), a(2,3)}`.
pub(super) fn value_in_words(explanation: &Explanation, value: &Value, locale: Locale) -> String {
    let Value::List(members) = value else {
        return value.worded(locale);
    };
    let members: Vec<String> = members
        .iter()
        .map(|member| member_in_words(explanation, member, locale))
        .collect();
    format!("{{{}}}", members.join(", "))
}

pub(super) fn member_in_words(explanation: &Explanation, member: &Value, locale: Locale) -> String {
    match (member, tile_at(explanation, member)) {
        (Value::Cell(cell), Some(tile)) => format!("{tile}({},{})", cell.row, cell.col),
        _ => member.worded(locale),
    }
}

/// The tile at a value, if that is a cell of the grid.
pub(super) fn tile_at(explanation: &Explanation, value: &Value) -> Option<Value> {
    let Value::Cell(cell) = value else {
        return None;
    };
    let grid = &explanation.case.grid;
    Some(grid.tile(
        grid.index(*cell)?,
        &explanation.problem.layout.grid.alphabet,
    ))
}

pub(super) fn actor_name(actor: &Actor, locale: Locale) -> &str {
    match &actor.name {
        Some(name) => name.text(locale),
        None => words(locale).unnamed_actor(actor.kind),
    }
}

/// All that happens in one step.
pub(super) fn events_in_words(events: &[StoryEvent], locale: Locale) -> String {
    let events: Vec<String> = events
        .iter()
        .map(|event| words(locale).story_event(event))
        .collect();
    events.join(", ")
}

/// Why a picture shows nothing that moves, if one of its rules has failed.
pub(super) fn picture_fault(
    problem: &Problem,
    lookout: &Lookout,
    locale: Locale,
) -> Option<String> {
    let fault = lookout.fault.as_ref()?;
    let line = problem.source.line(fault.span);
    Some(words(locale).picture_rule_fails(line, &fault.message()))
}
