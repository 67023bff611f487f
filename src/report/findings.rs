//! An explanation in sentences. The terminal and the page say the same.

use serde::Serialize;

use super::phrases::{clipped, counted, grouped, listed, member, places};
use crate::analysis::{Barrier, Cause, Chance, Doom, Ending, Explanation, Gap, Role, Story, Supply, Unknown};
use crate::outcome::{Limit, Outcome};
use crate::rules::{Problem, Span};

/// The most barriers that are listed.
const MOST_BARRIERS: usize = 12;

#[derive(Serialize)]
pub(super) struct Finding<'a> {
    pub(super) topic: &'static str,
    pub(super) tone: Tone,
    pub(super) text: String,
    pub(super) details: Vec<String>,
    /// The routes that show it, with their names.
    #[serde(skip)]
    pub(super) stories: Vec<(&'static str, &'a Story)>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Tone {
    Good,
    Bad,
    Plain,
    Unknown,
}

impl Finding<'_> {
    fn new(topic: &'static str, tone: Tone, text: impl Into<String>) -> Self {
        Self { topic, tone, text: text.into(), details: Vec::new(), stories: Vec::new() }
    }

    fn unknown(topic: &'static str, unknown: &Unknown) -> Self {
        Self::new(topic, Tone::Unknown, format!("Not worked out: {}.", reason(unknown)))
    }
}

pub(super) fn headline(explanation: &Explanation) -> String {
    match (&explanation.outcome, &explanation.route) {
        (_, Some(story)) if story.actions() == 0 => "The start is already at the goal.".to_owned(),
        (_, Some(story)) => format!("The goal is reached {}.", effort(story, "in")),
        (Outcome::Explored(region), _) => {
            format!(
                "{} of {} can be reached.",
                grouped(region.count() as u64),
                counted(explanation.case.grid.area(), "cell")
            )
        }
        (Outcome::GaveUp(gave_up), _) => format!("The search {gave_up}."),
        _ => "No route reaches the goal.".to_owned(),
    }
}

/// What there is to say beyond the headline and the best route.
pub(super) fn findings<'a>(explanation: &'a Explanation) -> Vec<Finding<'a>> {
    if matches!(explanation.outcome, Outcome::GaveUp(_)) {
        return Vec::new();
    }
    let stop = explanation.doom.as_ref().map(doom).or_else(|| region(explanation));
    [stop, trap(explanation), odds(explanation)].into_iter().flatten().collect()
}

pub(crate) fn reason(unknown: &Unknown) -> String {
    match unknown {
        Unknown::Deadline => "with a deadline, what can still be reached depends on the time of arrival".to_owned(),
        Unknown::Effort => {
            "that takes more work than `explain` does unasked; `--timeout SECONDS` allows more".to_owned()
        }
        Unknown::Fault(fault) => format!("a rule fails away from the best route, in {fault}"),
        Unknown::Limit(Limit::Time(_)) => "that would pass the time limit, which `--timeout` sets".to_owned(),
        Unknown::Limit(Limit::Memory(_)) => "that would pass the memory limit, which `--max-memory` sets".to_owned(),
        Unknown::Limit(Limit::States(most)) => format!("that would pass the limit of {} states", grouped(*most)),
    }
}

fn effort(story: &Story, preposition: &str) -> String {
    let actions = format!("{preposition} {}", counted(story.actions(), "action"));
    if story.cost() == story.actions() as i64 { actions } else { format!("{actions}, at a cost of {}", story.cost()) }
}

fn trap<'a>(explanation: &'a Explanation) -> Option<Finding<'a>> {
    explanation.route.as_ref()?;
    Some(match &explanation.trap {
        Err(unknown) => Finding::unknown("Traps", unknown),
        // The odds say the same.
        Ok(None) if matches!(explanation.odds, Ok(Some(_))) => return None,
        Ok(None) => Finding::new("Traps", Tone::Good, "None. Whatever happens first, the goal can still be reached."),
        Ok(Some(story)) => {
            let text = match story.route.steps.as_slice() {
                [start] => format!(
                    "From the start at {}, the goal cannot be reached.",
                    start.state.describe(explanation.problem)
                ),
                _ => format!("The goal can be put out of reach {}.", effort(story, "in")),
            };
            Finding { stories: vec![("Trap", story)], ..Finding::new("Traps", Tone::Bad, text) }
        }
    })
}

fn odds<'a>(explanation: &Explanation) -> Option<Finding<'a>> {
    let odds = match &explanation.odds {
        Ok(odds) => odds.as_ref()?,
        Err(unknown) => return Some(Finding::unknown("Odds", unknown)),
    };
    // Twelve digits can round up to 1, which would say more than is true.
    let shown = Some(odds.probability.to_string()).filter(|shown| *shown != Chance::ONE.to_string());
    let (tone, text) = match odds.ending {
        Ending::Always => (Tone::Good, "The run always ends: every way that it can go reaches the goal.".to_owned()),
        Ending::AlmostSurely => (
            Tone::Good,
            "The run almost surely ends: it can go on for ever, but reaches the goal with probability 1.".to_owned(),
        ),
        Ending::Maybe => {
            let probability = shown.unwrap_or_else(|| "just below 1".to_owned());
            (Tone::Plain, format!("The run may end: it reaches the goal with probability {probability}."))
        }
        Ending::Never => (Tone::Bad, "The run never ends: it reaches the goal with probability 0.".to_owned()),
    };
    Some(Finding::new("Odds", tone, text))
}

fn doom(doom: &Doom) -> Finding<'_> {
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

fn region<'a>(explanation: &Explanation) -> Option<Finding<'a>> {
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
        let text = format!("The last cell is first reached at a cost of {}.", region.farthest);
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
    clipped(&problem.source.quote(span).split_whitespace().collect::<Vec<_>>().join(" "), 120)
}
