//! What `explain` says of a case, in English.

use super::English;
use crate::analysis::{
    ActorKind, DeadEnd, KeySupply, Probability, Story, StoryEvent, Termination, TileNoun, Unknown,
};
use crate::outcome::{GaveUp, Limit};
use crate::report::words::explaining::{
    BarrierCells, BlockingCondition, ExplainingWords, FindingTopic, QuotedRule, RefusedTile,
    RouteKind, SymbolMeaning,
};
use crate::rules::tree::About;
use crate::rules::{Cell, Value};
use crate::text::{Locale, Message, counted, grouped};

const LOCALE: Locale = Locale::English;

impl ExplainingWords for English {
    fn case_title(&self, number: usize) -> String {
        format!("Case {number}")
    }

    fn start_is_at_the_goal(&self) -> &'static str {
        "The start is already at the goal."
    }

    fn goal_is_reached(&self, route: &Story) -> String {
        format!("The goal is reached in {}.", length(route))
    }

    fn goal_is_reached_in_vain(&self, route: &Story) -> String {
        format!(
            "The best route takes {}, which the problem does not accept.",
            length(route)
        )
    }

    fn cells_can_be_reached(&self, reached: usize, area: usize) -> String {
        format!("{} can be reached.", share_of_cells(reached, area))
    }

    fn route_search_gave_up(&self, gave_up: &GaveUp) -> String {
        format!("The search {gave_up}.")
    }

    fn no_route_reaches_the_goal(&self) -> &'static str {
        "No route reaches the goal."
    }

    fn run_never_reaches_the_goal(&self) -> &'static str {
        "The run never reaches the goal."
    }

    fn answer_label(&self) -> &'static str {
        "Answer:"
    }

    fn finding_topic(&self, topic: FindingTopic) -> &'static str {
        match topic {
            FindingTopic::Region => "Region",
            FindingTopic::Loop => "Loop",
            FindingTopic::DeadEnd => "Dead end",
            FindingTopic::Traps => "Traps",
            FindingTopic::Odds => "Odds",
        }
    }

    fn why_unknown(&self, unknown: &Unknown) -> String {
        match unknown {
            Unknown::Deadline => "with a deadline, \
                what can still be reached depends on the time of arrival"
                .to_owned(),
            Unknown::Effort => "that takes more work than `explain` does unasked; \
                `--timeout SECONDS` allows more"
                .to_owned(),
            Unknown::Fault { line, fault } => {
                let message = fault.message();
                let message = message.text(LOCALE);
                format!("a rule fails away from the best route, in line {line}: {message}")
            }
            Unknown::Limit(Limit::Time(_)) => {
                "that would pass the time limit, which `--timeout` sets".to_owned()
            }
            Unknown::Limit(Limit::Memory(_)) => {
                "that would pass the memory limit, which `--max-memory` sets".to_owned()
            }
            Unknown::Limit(Limit::States(most) | Limit::Rounds(most)) => {
                format!("that would pass the limit of {} states", grouped(*most))
            }
        }
    }

    fn not_worked_out(&self, unknown: &Unknown) -> String {
        format!("Not worked out: {}.", self.why_unknown(unknown))
    }

    fn there_is_no_trap(&self) -> &'static str {
        "None. Whatever happens first, the goal can still be reached."
    }

    fn start_is_a_trap(&self, state: &str) -> String {
        format!("From the start at {state}, the goal cannot be reached.")
    }

    fn trap_is_reached(&self, route: &Story) -> String {
        format!("The goal can be put out of reach in {}.", length(route))
    }

    fn odds_of_the_run(
        &self,
        termination: Termination,
        probability: Option<Probability>,
    ) -> String {
        match termination {
            Termination::Always => {
                "The run always ends: every way that it can go reaches the goal.".to_owned()
            }
            Termination::AlmostSurely => "The run almost surely ends: it can go on for ever, \
                but reaches the goal with probability 1."
                .to_owned(),
            Termination::Maybe => {
                let probability =
                    probability.map_or("just below 1".to_owned(), |exact| exact.to_string());
                format!("The run may end: it reaches the goal with probability {probability}.")
            }
            Termination::Never => {
                "The run never ends: it reaches the goal with probability 0.".to_owned()
            }
        }
    }

    fn run_ends_up_in(&self, dead_end: &DeadEnd, entrance: Cell) -> String {
        let when = match dead_end.approach.actions() {
            0 => "From the start".to_owned(),
            actions => format!("After {}", counted(actions, "action")),
        };
        let is = if dead_end.others > 0 { "can be" } else { "is" };
        let Some(lap) = &dead_end.lap else {
            return format!(
                "{when}, the run {is} stuck at {entrance}, where every action is blocked."
            );
        };
        let actions = counted(lap.actions(), "action");
        if lap.actions() == dead_end.states {
            return format!(
                "{when}, the run {is} in a loop of {actions} through {entrance}, for ever."
            );
        }
        let states = counted(dead_end.states, "state");
        format!(
            "{when}, the run {is} caught among {states} that it never leaves. \
             Its shortest loop through {entrance} takes {actions}."
        )
    }

    fn chance_has_other_dead_ends(&self, others: usize) -> String {
        format!(
            "Chance can also lead it into {}.",
            counted(others, "other dead end")
        )
    }

    fn no_other_cell_is_reached(&self) -> &'static str {
        "No action leads to any other cell."
    }

    fn every_start_is_blocked(&self) -> &'static str {
        "The rules block every start, so no cell can be reached."
    }

    fn goal_never_holds(&self, reached: usize, area: usize, goal: Option<&str>) -> String {
        let cells = share_of_cells(reached, area);
        match goal {
            Some(goal) => format!("The agent can reach {cells}, and `{goal}` never holds."),
            None => format!("The agent can reach {cells}, and never meets the goal."),
        }
    }

    fn fatal_move(&self, number: usize, action: &str, to: Cell) -> String {
        format!("the fatal move is action {number}, {action}, which ends at {to}")
    }

    fn cells_left_after_a_trap(&self, reached: usize, area: usize) -> String {
        let cells = share_of_cells(reached, area);
        format!("from there, whatever it does, the agent can reach {cells}")
    }

    fn door_lacks_key(
        &self,
        door: &Value,
        at: BarrierCells,
        key: &Value,
        supply: KeySupply,
    ) -> String {
        let supply = match supply {
            KeySupply::NotOnTheGrid => "which is not on the grid",
            KeySupply::NeverHeld => "which is never held",
            KeySupply::NotHeldThere => "and none is in hand on getting there",
        };
        format!("door {door} at {} needs {key}, {supply}", cells(at))
    }

    fn entry_is_refused(
        &self,
        tile: &RefusedTile,
        at: BarrierCells,
        by: &BlockingCondition,
    ) -> String {
        let place = match tile {
            RefusedTile::Door(tile) => format!("{} at {}", noun(tile, "door "), cells(at)),
            RefusedTile::Wall(tile) => format!("{} at {}", noun(tile, "wall "), cells(at)),
            RefusedTile::Other => cells(at),
        };
        format!("{place} cannot be entered {}", condition(by))
    }

    fn action_is_blocked(
        &self,
        _: &About,
        action: &str,
        at: BarrierCells,
        by: &BlockingCondition,
    ) -> String {
        format!("{action} is blocked at {} {}", cells(at), condition(by))
    }

    fn start_is_blocked(&self, at: BarrierCells, by: &BlockingCondition) -> String {
        format!("the start is blocked at {} {}", cells(at), condition(by))
    }

    fn agent_is_late(&self, at: BarrierCells, deadline: &QuotedRule) -> String {
        format!(
            "the agent comes to {} too late for {}",
            cells(at),
            rule(deadline)
        )
    }

    fn hazard_gets_there_first(&self, name: &str, at: BarrierCells) -> String {
        format!("the {name} gets to {} first", cells(at))
    }

    fn hazard_is_in_the_way(&self, name: &str, at: BarrierCells) -> String {
        format!("the {name} would catch the agent at {}", cells(at))
    }

    fn barrier_with_reason(&self, at: BarrierCells, reason: &str) -> String {
        format!("at {}, {reason}", cells(at))
    }

    fn wall_is_in_the_way(&self, tile: &TileNoun, at: BarrierCells) -> String {
        format!("{} is in the way at {}", noun(tile, "wall "), cells(at))
    }

    fn edge_is_in_the_way(&self) -> &'static str {
        "the grid's edge is in the way"
    }

    fn other_barriers(&self, count: usize) -> String {
        format!("and {}", counted(count, "other barrier"))
    }

    fn actions_lead_nowhere_new(&self) -> &'static str {
        "every action is blocked, or ends on one of these cells again"
    }

    fn item_is_out_of_reach(&self, item: &TileNoun, at: BarrierCells) -> String {
        format!("{} at {} is out of reach", noun(item, "item "), cells(at))
    }

    fn variable_is_never(&self, term: &str, values: &Message) -> String {
        format!("{term} is never {}", values.text(LOCALE))
    }

    fn set_never_holds(&self, term: &str, members: &Message) -> String {
        format!("{term} never holds {}", members.text(LOCALE))
    }

    fn route_name(&self, kind: RouteKind) -> &'static str {
        match kind {
            RouteKind::Best => "Best route",
            RouteKind::Trap => "Trap",
            RouteKind::WayIn => "Way in",
            RouteKind::Loop => "Loop",
            RouteKind::LastStand => "Longest escape",
        }
    }

    fn leg_title(&self, kind: Option<RouteKind>, number: usize, count: usize) -> String {
        match kind {
            Some(kind) => format!("{}, leg {number} of {count}", self.route_name(kind)),
            None => format!("Leg {number} of {count}"),
        }
    }

    fn leg_runs_over_itself(&self) -> &'static str {
        "(it runs over itself; --html plays it step by step)"
    }

    fn symbol_meaning(&self, meaning: SymbolMeaning) -> String {
        match meaning {
            SymbolMeaning::Tiles(tiles) => format!("tile {}", tiles.text(LOCALE)),
            SymbolMeaning::Goal => "goal".to_owned(),
            SymbolMeaning::Reached => "reached".to_owned(),
            SymbolMeaning::PartlyReached => "reached, at least in part".to_owned(),
            SymbolMeaning::ShutDoor => "stays shut".to_owned(),
            SymbolMeaning::Jump => "before or after a jump, by its # below".to_owned(),
            SymbolMeaning::LegStart => "starts here".to_owned(),
            SymbolMeaning::LegEnd => "ends here".to_owned(),
            SymbolMeaning::Afterwards(name) => format!("{name} afterwards"),
            SymbolMeaning::AtTheLast(name) => format!("{name} when no move is left"),
            SymbolMeaning::Crowd => "so many at once".to_owned(),
            SymbolMeaning::OpenWall => "wall that can now be passed".to_owned(),
            SymbolMeaning::Lost => "too late".to_owned(),
            SymbolMeaning::Fatal => "the goal is lost here".to_owned(),
        }
    }

    fn unnamed_actor(&self, kind: ActorKind) -> &'static str {
        match kind {
            ActorKind::Body => "rest of the agent",
            ActorKind::Thing => "thing",
            ActorKind::Hazard => "hazard",
            ActorKind::Wall => "moving wall",
        }
    }

    fn floor_title(&self, number: usize) -> String {
        format!("floor {number}")
    }

    fn picture_rule_fails(&self, line: usize, fault: &Message) -> String {
        let fault = fault.text(LOCALE);
        format!("What moves is not shown, since line {line} of the rules fails: {fault}.")
    }

    fn picture_is_scaled_down(&self, scale: usize) -> String {
        format!(
            "Scaled down: each square stands for {scale} × {scale} cells. \
             --html shows them all."
        )
    }

    fn route_table_headings(&self) -> [&'static str; 4] {
        ["action", "row", "col", "cost"]
    }

    fn action_on_tile(&self, action: &str, tile: &Value) -> String {
        format!("{action} on {tile}")
    }

    fn actions_left_out(&self, count: usize) -> String {
        counted(count, "more action")
    }

    fn story_event(&self, event: &StoryEvent) -> String {
        match event {
            StoryEvent::PicksUp(item) => format!("picks up {}", noun(item, "")),
            StoryEvent::Marks(cell) => format!("marks {cell}"),
            StoryEvent::GivesUp(member) => format!("gives up {member}"),
            StoryEvent::OpensDoor(door) => format!("opens {}", noun(door, "door ")),
            StoryEvent::PassesDoor(door) => format!("passes {}", noun(door, "door ")),
            StoryEvent::GoesThroughWall(TileNoun { name: None, .. }) => {
                "goes through a wall".to_owned()
            }
            StoryEvent::GoesThroughWall(wall) => format!("goes through {}", noun(wall, "")),
            StoryEvent::Uses(item) => format!("takes {}", noun(item, "item ")),
            StoryEvent::Says(saying) => saying.text(LOCALE).to_owned(),
            StoryEvent::IsFatal => "loses the goal".to_owned(),
        }
    }

    fn page_needs_javascript(&self) -> &'static str {
        "This page draws with JavaScript, which is turned off."
    }

    fn costs_are_too_large_for_a_page(&self) -> &'static str {
        "The costs are too large for a browser to hold exactly, so distances are left out."
    }

    fn too_large_for_hazards(&self) -> &'static str {
        "The grid and the route are too large to show what moves on it."
    }

    fn layers_left_out(&self, count: usize) -> String {
        format!(
            "To keep the page small, it leaves out {}.",
            counted(count, "layer")
        )
    }

    fn distances_are_cut_short(&self, from: i64, unknown: &Unknown) -> String {
        let reason = self.why_unknown(unknown);
        format!("Distances from {from} on were not all worked out: {reason}.")
    }
}

/// `the sword`, `key a`, or with no name what is usual and the tile: `door A`.
fn noun(
    TileNoun {
        tile,
        name,
        is_unique,
    }: &TileNoun,
    usual: &str,
) -> String {
    match name.as_ref().map(|name| name.text(LOCALE)) {
        Some(name) if *is_unique => format!("the {name}"),
        Some(name) => format!("{name} {tile}"),
        None => format!("{usual}{tile}"),
    }
}

/// `3 actions`, or `3 actions, at a cost of 7`.
fn length(route: &Story) -> String {
    let actions = counted(route.actions(), "action");
    if route.cost() == route.actions() as i64 {
        actions
    } else {
        format!("{actions}, at a cost of {}", route.cost())
    }
}

/// `9 of 21 cells`.
fn share_of_cells(reached: usize, area: usize) -> String {
    format!("{} of {}", grouped(reached as u64), counted(area, "cell"))
}

/// `row 3, column 5 (and 2 other cells)`.
fn cells(
    BarrierCells {
        first,
        others,
        is_sample,
    }: BarrierCells,
) -> String {
    match others {
        0 => first.to_string(),
        _ if is_sample => format!("{first} (and elsewhere)"),
        _ => format!("{first} (and {})", counted(others, "other cell")),
    }
}

fn rule(QuotedRule { text, line }: &QuotedRule) -> String {
    format!("`{text}` (line {line})")
}

fn condition(condition: &BlockingCondition) -> String {
    let conjunction = if condition.holds { "while" } else { "unless" };
    format!("{conjunction} {}", rule(&condition.rule))
}
