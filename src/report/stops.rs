//! Where the agent is stopped, in sentences: the edge of its region, or the loop that it ends in.

use super::findings::{Finding, Tone};
use super::phrases::{member, places};
use crate::analysis::{Barrier, Cause, Doom, Explanation, Gap, Role, Supply};
use crate::rules::{Problem, Span};
use crate::text::{clipped, counted, grouped, listed};

/// The most barriers that are listed.
const MOST_BARRIERS: usize = 12;

pub(super) fn doom(doom: &Doom) -> Finding<'_> {
    let (approach, place) = (&doom.approach, doom.approach.route.steps[doom.approach.actions()].state.here);
    let when = match approach.actions() {
        0 => "From the start".to_owned(),
        actions => format!("After {}", counted(actions, "action")),
    };
    let verb = if doom.others > 0 { "can be" } else { "is" };
    let mut text = match &doom.lap {
        None => format!("{when}, the run {verb} stuck at {place}, where every action is blocked."),
        Some(lap) if lap.actions() == doom.states => {
            format!(
                "{when}, the run {verb} in a loop of {} through {place}, for ever.",
                counted(lap.actions(), "action")
            )
        }
        Some(lap) => format!(
            "{when}, the run {verb} caught among {} that it never leaves. Its shortest loop through {place} takes {}.",
            counted(doom.states, "state"),
            counted(lap.actions(), "action")
        ),
    };
    if doom.others > 0 {
        text += &format!(" Chance can also lead it into {}.", counted(doom.others, "other dead end"));
    }
    let approach = (approach.actions() > 0 || doom.lap.is_none()).then_some(("Way in", approach));
    let stories = approach.into_iter().chain(doom.lap.as_ref().map(|lap| ("Loop", lap))).collect();
    Finding { stories, ..Finding::new(if doom.lap.is_some() { "Loop" } else { "Dead end" }, Tone::Bad, text) }
}

pub(super) fn region<'a>(explanation: &Explanation) -> Option<Finding<'a>> {
    let (problem, grid) = (explanation.problem, &explanation.case.grid);
    let region = match explanation.region.as_ref()? {
        Ok(region) => region,
        Err(unknown) => return Some(Finding::unknown("Region", unknown)),
    };
    let mut details: Vec<String> =
        explanation.barriers.iter().take(MOST_BARRIERS).map(|barrier| describe_barrier(explanation, barrier)).collect();
    if explanation.barriers.len() > MOST_BARRIERS {
        details.push(format!("and {}", counted(explanation.barriers.len() - MOST_BARRIERS, "other barrier")));
    }
    let Some(goal) = &problem.goal else {
        let text = "No action leads to any other cell.";
        return (region.count() > 0).then(|| Finding { details, ..Finding::new("Region", Tone::Plain, text) });
    };
    let text = match region.count() {
        0 => "The rules block every start, so no cell can be reached.".to_owned(),
        count => format!(
            "The agent can reach {} of {}, and `{}` never holds.",
            grouped(count as u64),
            counted(grid.area(), "cell"),
            quote(problem, goal.span)
        ),
    };
    if details.is_empty() && region.count() > 0 {
        details.push("every action is blocked, or ends on one of these cells again".to_owned());
    }
    details.extend(explanation.gaps.iter().map(|gap| describe_gap(explanation, gap)));
    Some(Finding { details, ..Finding::new("Region", Tone::Bad, text) })
}

fn describe_barrier(explanation: &Explanation, barrier: &Barrier) -> String {
    let problem = explanation.problem;
    let at = || places(&explanation.case.grid, &barrier.cells, barrier.is_sample);
    let rule = |span: Span| format!("`{}` (line {})", quote(problem, span), problem.source.line(span));
    match &barrier.cause {
        Cause::Lacks { door, key, supply } => {
            let supply = match supply {
                Supply::Absent => "which is not on the grid",
                Supply::NeverHeld => "which is never held",
                Supply::NotHeldThere => "and none is in hand on getting there",
            };
            format!("door {door} at {} needs {key}, {supply}", at())
        }
        Cause::Refuses { guard, holds } => {
            let (grid, first) = (&explanation.case.grid, explanation.case.grid.code(barrier.cells[0]));
            let is_alike = barrier.cells.iter().all(|&cell| grid.code(cell) == first);
            let what = match (explanation.roles.of(first), problem.layout.grid.alphabet.value(first)) {
                (Role::Door, tile) if is_alike => format!("door {tile} at "),
                (Role::Wall | Role::Obstacle, tile) if is_alike => format!("wall {tile} at "),
                _ => String::new(),
            };
            format!("{what}{} cannot be entered {} {}", at(), if *holds { "while" } else { "unless" }, rule(*guard))
        }
        Cause::Forbids { action, guard, holds } => {
            let name = action.map_or("the start", |action| &problem.actions[action].name);
            format!("{name} is blocked at {} {} {}", at(), if *holds { "while" } else { "unless" }, rule(*guard))
        }
        Cause::Late(span) => format!("the agent comes to {} too late for {}", at(), rule(*span)),
        Cause::Wall(tile) => format!("wall {tile} is in the way at {}", at()),
        Cause::Edge => "the grid's edge is in the way".to_owned(),
    }
}

fn describe_gap(explanation: &Explanation, gap: &Gap) -> String {
    let variable = &explanation.problem.variables[gap.variable];
    let values = listed(&gap.values.iter().map(|value| member(explanation, value)).collect::<Vec<_>>(), "or");
    let verb = if variable.value_type.is_scalar() { "is never" } else { "never holds" };
    format!("`{}` {verb} {values}", variable.name)
}

/// A piece of the rules, on one line.
fn quote(problem: &Problem, span: Span) -> String {
    clipped(&problem.source.quote_on_one_line(span), 120)
}
