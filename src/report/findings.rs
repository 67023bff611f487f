//! An explanation in sentences. The terminal and the page say the same.

use serde::Serialize;

use super::stops::{doom, region};
use crate::analysis::{Chance, Ending, Explanation, Story, Unknown};
use crate::outcome::{Limit, Outcome};
use crate::text::{counted, grouped};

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
    pub(super) fn new(topic: &'static str, tone: Tone, text: impl Into<String>) -> Self {
        Self { topic, tone, text: text.into(), details: Vec::new(), stories: Vec::new() }
    }

    pub(super) fn unknown(topic: &'static str, unknown: &Unknown) -> Self {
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
