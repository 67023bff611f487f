//! An explanation in sentences. The terminal, the page and the JSON say the same.

use serde::Serialize;

use super::phrases::{actor_name, member_in_words};
use super::words::explaining::{
    BarrierCells, BlockingCondition, FindingTopic, QuotedRule, RefusedTile, RouteKind,
};
use super::words::words;
use crate::analysis::{
    Aftermath, Barrier, BarrierCause, DeadEnd, Explanation, MissingValues, Probability, Role,
    Story, Termination, Unknown, is_program,
};
use crate::outcome::Outcome;
use crate::rules::{Problem, Span};
use crate::text::{Locale, Message, clipped, one_of};

const MOST_LISTED_BARRIERS: usize = 12;
const LONGEST_QUOTE: usize = 120;

/// One thing that there is to say of a case, beyond the headline and the best route.
pub(super) struct CaseFinding<'a> {
    pub(super) topic: FindingTopic,
    pub(super) tone: Tone,
    pub(super) text: String,
    pub(super) details: Vec<String>,
    /// The routes that show it.
    pub(super) routes: Vec<(RouteKind, &'a Story)>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Tone {
    Good,
    Bad,
    Plain,
    Unknown,
}

impl CaseFinding<'_> {
    fn new(topic: FindingTopic, tone: Tone, text: impl Into<String>) -> Self {
        Self {
            topic,
            tone,
            text: text.into(),
            details: Vec::new(),
            routes: Vec::new(),
        }
    }

    fn unknown(topic: FindingTopic, unknown: &Unknown, locale: Locale) -> Self {
        Self::new(topic, Tone::Unknown, words(locale).not_worked_out(unknown))
    }
}

pub(super) fn headline(explanation: &Explanation, locale: Locale) -> String {
    let words = words(locale);
    match (&explanation.outcome, &explanation.route) {
        (_, Some(story)) if story.actions() == 0 => words.start_is_at_the_goal().to_owned(),
        (Outcome::Reached { cost, .. }, Some(story)) => {
            let problem = explanation.problem;
            let cost = cost.unwrap_or_default();
            if problem.refuses_cost(explanation.case, explanation.number, cost) {
                words.goal_is_reached_in_vain(story)
            } else {
                words.goal_is_reached(story)
            }
        }
        (Outcome::Explored(region), _) => {
            words.cells_can_be_reached(region.count(), explanation.case.grid.area())
        }
        (Outcome::GaveUp(gave_up), _) => words.route_search_gave_up(gave_up),
        _ => match &explanation.problem.picture.failure {
            Some(failure) => failure.text(locale).to_owned(),
            None if is_program(explanation.problem) => words.run_never_reaches_the_goal().into(),
            None => words.no_route_reaches_the_goal().to_owned(),
        },
    }
}

/// With no route, the first says why.
pub(super) fn findings<'a>(explanation: &'a Explanation, locale: Locale) -> Vec<CaseFinding<'a>> {
    if matches!(explanation.outcome, Outcome::GaveUp(_)) {
        return Vec::new();
    }
    let why_no_route = match &explanation.dead_end {
        Some(found) => Some(dead_end(found, locale)),
        None => region(explanation, locale),
    };
    [
        why_no_route,
        trap(explanation, locale),
        odds(explanation, locale),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Why something was not worked out, as a clause with no full stop.
pub(crate) fn why_unknown(unknown: &Unknown) -> Message {
    Message::in_each(|locale| words(locale).why_unknown(unknown))
}

fn trap<'a>(explanation: &'a Explanation, locale: Locale) -> Option<CaseFinding<'a>> {
    // With no route the start is a trap, which the headline says already.
    explanation.route.as_ref()?;
    let words = words(locale);
    let topic = FindingTopic::Traps;
    let story = match &explanation.trap {
        Ok(Some(story)) => story,
        // The odds say the same.
        Ok(None) if matches!(explanation.odds, Ok(Some(_))) => return None,
        Ok(None) => {
            return Some(CaseFinding::new(
                topic,
                Tone::Good,
                words.there_is_no_trap(),
            ));
        }
        Err(unknown) => return Some(CaseFinding::unknown(topic, unknown, locale)),
    };
    let text = match story.route.steps.as_slice() {
        [start] => words.start_is_a_trap(&start.state.describe_in(explanation.problem, locale)),
        _ => words.trap_is_reached(story),
    };
    let mut details = Vec::new();
    if let [_, .., last] = story.route.steps.as_slice() {
        let action = last.describe_in(explanation.problem, locale);
        details.push(words.fatal_move(story.actions(), &action, last.state.here));
    }
    if let Some(aftermath) = &explanation.aftermath {
        details.extend(aftermath_lines(explanation, story, aftermath, locale));
    }
    Some(CaseFinding {
        details,
        routes: vec![(RouteKind::Trap, story)],
        ..CaseFinding::new(topic, Tone::Bad, text)
    })
}

fn aftermath_lines(
    explanation: &Explanation,
    way_in: &Story,
    left: &Aftermath,
    locale: Locale,
) -> Vec<String> {
    let area = explanation.case.grid.area();
    let reached = left.is_reached.iter().filter(|&&it| it).count();
    let mut lines = vec![words(locale).cells_left_after_a_trap(reached, area)];
    lines.extend(barriers(explanation, &left.barriers, locale));
    // An item that was passed on the way into the trap is not missed.
    let mut is_visited = left.is_reached.clone();
    for &cell in &way_in.cells {
        is_visited[cell] = true;
    }
    lines.extend(lacks(explanation, &left.missing, &is_visited, locale));
    lines
}

fn odds<'a>(explanation: &Explanation, locale: Locale) -> Option<CaseFinding<'a>> {
    let odds = match &explanation.odds {
        Ok(odds) => odds.as_ref()?,
        Err(unknown) => return Some(CaseFinding::unknown(FindingTopic::Odds, unknown, locale)),
    };
    let tone = match odds.termination {
        Termination::Always | Termination::AlmostSurely => Tone::Good,
        Termination::Maybe => Tone::Plain,
        Termination::Never => Tone::Bad,
    };
    // Twelve digits can round up to 1, which would say more than is true.
    let rounds_to_one = odds.probability.to_string() == Probability::ONE.to_string();
    let probability = (!rounds_to_one).then_some(odds.probability);
    let text = words(locale).odds_of_the_run(odds.termination, probability);
    Some(CaseFinding::new(FindingTopic::Odds, tone, text))
}

fn dead_end(dead_end: &DeadEnd, locale: Locale) -> CaseFinding<'_> {
    let words = words(locale);
    let DeadEnd {
        approach,
        lap,
        others,
        ..
    } = dead_end;
    let entrance = approach.route.steps[approach.actions()].state.here;
    let mut sentences = vec![words.run_ends_up_in(dead_end, entrance)];
    if *others > 0 {
        sentences.push(words.chance_has_other_dead_ends(*others));
    }
    let mut routes = Vec::new();
    if approach.actions() > 0 || lap.is_none() {
        routes.push((RouteKind::WayIn, approach));
    }
    routes.extend(lap.as_ref().map(|lap| (RouteKind::Loop, lap)));
    let topic = if lap.is_some() {
        FindingTopic::Loop
    } else {
        FindingTopic::DeadEnd
    };
    CaseFinding {
        routes,
        ..CaseFinding::new(topic, Tone::Bad, sentences.join(" "))
    }
}

fn region<'a>(explanation: &Explanation, locale: Locale) -> Option<CaseFinding<'a>> {
    let words = words(locale);
    let topic = FindingTopic::Region;
    let (reached, is_reached) = match explanation.region.as_ref()? {
        Ok(region) => (region.count(), &region.is_reached),
        Err(unknown) => return Some(CaseFinding::unknown(topic, unknown, locale)),
    };
    let mut details = barriers(explanation, &explanation.barriers, locale);
    let Some(goal) = &explanation.problem.goal else {
        let finding = CaseFinding::new(topic, Tone::Plain, words.no_other_cell_is_reached());
        return (reached > 0).then_some(CaseFinding { details, ..finding });
    };
    let text = if reached == 0 {
        words.every_start_is_blocked().to_owned()
    } else {
        let problem = explanation.problem;
        let goal = (!problem.about.is_built_in).then(|| quote(problem, goal.span).text);
        words.goal_never_holds(reached, explanation.case.grid.area(), goal.as_deref())
    };
    if details.is_empty() && reached > 0 {
        details.push(words.actions_lead_nowhere_new().to_owned());
    }
    details.extend(lacks(explanation, &explanation.missing, is_reached, locale));
    Some(CaseFinding {
        details,
        ..CaseFinding::new(topic, Tone::Bad, text)
    })
}

fn barriers(explanation: &Explanation, all: &[Barrier], locale: Locale) -> Vec<String> {
    let listed = all.iter().take(MOST_LISTED_BARRIERS);
    let mut lines: Vec<String> = listed
        .map(|found| barrier(explanation, found, locale))
        .collect();
    let unlisted = all.len() - lines.len();
    if unlisted > 0 {
        lines.push(words(locale).other_barriers(unlisted));
    }
    lines
}

fn barrier(explanation: &Explanation, barrier: &Barrier, locale: Locale) -> String {
    let words = words(locale);
    let problem = explanation.problem;
    let at = BarrierCells {
        first: explanation.case.grid.cell(barrier.cells[0]),
        others: barrier.cells.len() - 1,
        is_sample: barrier.is_sample,
    };
    match barrier.cause {
        BarrierCause::LacksKey {
            ref door,
            ref key,
            supply,
        } => words.door_lacks_key(door, at, key, supply),
        BarrierCause::Overtaken(actor) => {
            words.hazard_gets_there_first(actor_name(&explanation.cast.actors[actor], locale), at)
        }
        BarrierCause::Obstructed(actor) => {
            words.hazard_is_in_the_way(actor_name(&explanation.cast.actors[actor], locale), at)
        }
        BarrierCause::Explained(statement) => {
            let reason = problem.picture.reason_for(statement);
            words.barrier_with_reason(at, reason.map_or("", |reason| reason.text(locale)))
        }
        BarrierCause::EntryRefused { guard, holds } => {
            let condition = BlockingCondition {
                rule: quote(problem, guard),
                holds,
            };
            words.entry_is_refused(&refused_tile(explanation, &barrier.cells), at, &condition)
        }
        BarrierCause::ActionBlocked {
            action,
            guard,
            holds,
        } => {
            let condition = BlockingCondition {
                rule: quote(problem, guard),
                holds,
            };
            match action.map(|action| &problem.actions[action].name) {
                Some(name) => words.action_is_blocked(&problem.about, name, at, &condition),
                None => words.start_is_blocked(at, &condition),
            }
        }
        BarrierCause::Late(deadline) => words.agent_is_late(at, &quote(problem, deadline)),
        BarrierCause::Wall(ref tile) => words.wall_is_in_the_way(&explanation.roles.noun(tile), at),
        BarrierCause::Edge => words.edge_is_in_the_way().to_owned(),
    }
}

fn refused_tile(explanation: &Explanation, cells: &[usize]) -> RefusedTile {
    let grid = &explanation.case.grid;
    let code = grid.code(cells[0]);
    if cells.iter().any(|&cell| grid.code(cell) != code) {
        return RefusedTile::Other;
    }
    let tile = explanation.problem.layout.grid.alphabet.value(code);
    let tile = explanation.roles.noun(&tile);
    match explanation.roles.of(code) {
        Role::Door => RefusedTile::Door(tile),
        Role::Wall | Role::Obstacle => RefusedTile::Wall(tile),
        Role::Floor | Role::Item | Role::Origin | Role::Other => RefusedTile::Other,
    }
}

/// What the goal asks for in vain. A reader who has not seen the rules knows no variables, and is
/// told of the items that are out of reach.
fn lacks(
    explanation: &Explanation,
    missing: &[MissingValues],
    is_reached: &[bool],
    locale: Locale,
) -> Vec<String> {
    let Explanation {
        problem,
        case,
        roles,
        ..
    } = explanation;
    if !problem.about.is_built_in || missing.is_empty() {
        let lines = missing
            .iter()
            .map(|it| missing_values(explanation, it, locale));
        return lines.collect();
    }
    let items = roles.codes.iter().filter(|&&it| roles.of(it) == Role::Item);
    let line = |&code: &i64| {
        let mut cells = case.grid.holding(&[code]);
        cells.retain(|&cell| !is_reached[cell]);
        let at = BarrierCells {
            first: case.grid.cell(*cells.first()?),
            others: cells.len() - 1,
            is_sample: false,
        };
        let item = roles.noun(&problem.layout.grid.alphabet.value(code));
        Some(words(locale).item_is_out_of_reach(&item, at))
    };
    items.filter_map(line).take(MOST_LISTED_BARRIERS).collect()
}

fn missing_values(explanation: &Explanation, missing: &MissingValues, locale: Locale) -> String {
    let variable = &explanation.problem.variables[missing.variable];
    let term = explanation.problem.about.term_for(&variable.name, locale);
    let values = one_of(
        missing
            .values
            .iter()
            .map(|value| member_in_words(explanation, value, locale)),
    );
    if variable.value_type.is_scalar() {
        words(locale).variable_is_never(&term, &values)
    } else {
        words(locale).set_never_holds(&term, &values)
    }
}

fn quote(problem: &Problem, span: Span) -> QuotedRule {
    QuotedRule {
        text: clipped(&problem.source.quote_on_one_line(span), LONGEST_QUOTE),
        line: problem.source.line(span),
    }
}
