//! What `explain` says of a case.

use crate::analysis::{
    ActorKind, DeadEnd, KeySupply, Probability, Story, StoryEvent, Termination, TileNoun, Unknown,
};
use crate::outcome::GaveUp;
use crate::rules::tree::About;
use crate::rules::{Cell, Value};
use crate::text::Message;

/// What a finding is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FindingTopic {
    Region,
    Loop,
    DeadEnd,
    Traps,
    Odds,
}

/// What a route that is shown stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RouteKind {
    Best,
    Trap,
    /// To a loop or a dead end.
    WayIn,
    Loop,
    /// With no route, the one that keeps clear of the hazards for longest.
    LastStand,
}

/// The cells of a barrier, of which only the first is named.
#[derive(Clone, Copy)]
pub(crate) struct BarrierCells {
    pub(crate) first: Cell,
    pub(crate) others: usize,
    /// Whether there may be more, so that the count is not given.
    pub(crate) is_sample: bool,
}

/// What stands on cells that cannot be entered.
pub(crate) enum RefusedTile {
    Door(TileNoun),
    Wall(TileNoun),
    /// Tiles of several kinds, or with no such role.
    Other,
}

/// A piece of the rules.
pub(crate) struct QuotedRule {
    pub(crate) text: String,
    pub(crate) line: usize,
}

/// A condition in the rules, and the result with which it blocks.
pub(crate) struct BlockingCondition {
    pub(crate) rule: QuotedRule,
    pub(crate) holds: bool,
}

/// What a symbol in a picture means.
pub(crate) enum SymbolMeaning<'a> {
    /// One of these tiles.
    Tiles(Message),
    Goal,
    Reached,
    PartlyReached,
    ShutDoor,
    Jump,
    LegStart,
    LegEnd,
    /// Where something that moves is, at the end of a leg.
    Afterwards(&'a str),
    /// Where it is when the agent has run out of moves.
    AtTheLast(&'a str),
    /// A number in place of several hazards on one cell.
    Crowd,
    OpenWall,
    /// A hazard gets to this cell first.
    Lost,
    Fatal,
}

pub(crate) trait ExplainingWords {
    // Headlines.
    fn case_title(&self, number: usize) -> String;
    fn start_is_at_the_goal(&self) -> &'static str;
    fn goal_is_reached(&self, route: &Story) -> String;
    /// The `if` of the answer fails.
    fn goal_is_reached_in_vain(&self, route: &Story) -> String;
    fn cells_can_be_reached(&self, reached: usize, area: usize) -> String;
    fn route_search_gave_up(&self, gave_up: &GaveUp) -> String;
    fn no_route_reaches_the_goal(&self) -> &'static str;
    /// The same, where the rules leave no choice.
    fn run_never_reaches_the_goal(&self) -> &'static str;
    fn answer_label(&self) -> &'static str;

    // Findings.
    fn finding_topic(&self, topic: FindingTopic) -> &'static str;
    /// A clause with no full stop.
    fn why_unknown(&self, unknown: &Unknown) -> String;
    fn not_worked_out(&self, unknown: &Unknown) -> String;
    fn there_is_no_trap(&self) -> &'static str;
    fn start_is_a_trap(&self, state: &str) -> String;
    fn trap_is_reached(&self, route: &Story) -> String;
    /// `probability` is `None` where its digits would round up to 1.
    fn odds_of_the_run(&self, termination: Termination, probability: Option<Probability>)
    -> String;
    fn run_ends_up_in(&self, dead_end: &DeadEnd, entrance: Cell) -> String;
    fn chance_has_other_dead_ends(&self, others: usize) -> String;
    fn no_other_cell_is_reached(&self) -> &'static str;
    fn every_start_is_blocked(&self) -> &'static str;
    /// `goal` is the condition, for a reader who has seen the rules.
    fn goal_never_holds(&self, reached: usize, area: usize, goal: Option<&str>) -> String;
    fn fatal_move(&self, number: usize, action: &str, to: Cell) -> String;
    fn cells_left_after_a_trap(&self, reached: usize, area: usize) -> String;

    // The list under a region.
    fn door_lacks_key(
        &self,
        door: &Value,
        at: BarrierCells,
        key: &Value,
        supply: KeySupply,
    ) -> String;
    fn entry_is_refused(
        &self,
        tile: &RefusedTile,
        at: BarrierCells,
        by: &BlockingCondition,
    ) -> String;
    fn action_is_blocked(
        &self,
        about: &About,
        action: &str,
        at: BarrierCells,
        by: &BlockingCondition,
    ) -> String;
    fn start_is_blocked(&self, at: BarrierCells, by: &BlockingCondition) -> String;
    fn agent_is_late(&self, at: BarrierCells, deadline: &QuotedRule) -> String;
    fn hazard_gets_there_first(&self, name: &str, at: BarrierCells) -> String;
    fn hazard_is_in_the_way(&self, name: &str, at: BarrierCells) -> String;
    /// `reason` is the rules' own clause.
    fn barrier_with_reason(&self, at: BarrierCells, reason: &str) -> String;
    fn wall_is_in_the_way(&self, tile: &TileNoun, at: BarrierCells) -> String;
    fn edge_is_in_the_way(&self) -> &'static str;
    fn other_barriers(&self, count: usize) -> String;
    fn actions_lead_nowhere_new(&self) -> &'static str;
    fn item_is_out_of_reach(&self, item: &TileNoun, at: BarrierCells) -> String;
    fn variable_is_never(&self, term: &str, values: &Message) -> String;
    fn set_never_holds(&self, term: &str, members: &Message) -> String;

    // Pictures and tables.
    fn route_name(&self, kind: RouteKind) -> &'static str;
    /// `kind` is given where a finding shows more than one route.
    fn leg_title(&self, kind: Option<RouteKind>, number: usize, count: usize) -> String;
    fn leg_runs_over_itself(&self) -> &'static str;
    fn symbol_meaning(&self, meaning: SymbolMeaning) -> String;
    /// What an actor is called if the rules give it no name.
    fn unnamed_actor(&self, kind: ActorKind) -> &'static str;
    /// Counted from 1.
    fn floor_title(&self, number: usize) -> String;
    fn picture_rule_fails(&self, line: usize, fault: &Message) -> String;
    fn picture_is_scaled_down(&self, scale: usize) -> String;
    /// Of the action, the row, the column and the cost.
    fn route_table_headings(&self) -> [&'static str; 4];
    fn action_on_tile(&self, action: &str, tile: &Value) -> String;
    fn actions_left_out(&self, count: usize) -> String;
    fn story_event(&self, event: &StoryEvent) -> String;

    // The page. What its script says is in `viewer/words-*.js`.
    fn page_needs_javascript(&self) -> &'static str;
    fn costs_are_too_large_for_a_page(&self) -> &'static str;
    fn too_large_for_hazards(&self) -> &'static str;
    fn layers_left_out(&self, count: usize) -> String;
    fn distances_are_cut_short(&self, from: i64, unknown: &Unknown) -> String;
}
