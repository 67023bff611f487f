//! A route, with the cells that it passes and what happens on the way.

use std::collections::BTreeMap;

use super::roles::{Role, Roles, TileNoun};
use crate::input::{Case, Grid};
use crate::outcome::{Fault, Route, State, Step};
use crate::reference::{Interpreter, TrailEvent};
use crate::rules::tree::Alphabet;
use crate::rules::{Cell, Offset, Problem, Value};
use crate::text::Message;

pub(crate) struct Story {
    pub(crate) route: Route,
    /// The numbers of all cells on the way, those passed within an action included.
    pub(crate) cells: Vec<usize>,
    /// For each step, the place in `cells` at which it ends.
    pub(crate) ends: Vec<usize>,
    /// By place in `cells`: the moves that cross the grid's edge.
    pub(crate) wraps: BTreeMap<usize, Offset>,
    /// By step, for those in which something happens.
    pub(crate) events: BTreeMap<usize, Vec<StoryEvent>>,
}

#[derive(Clone, Debug)]
pub(crate) enum StoryEvent {
    /// A set gains an item: the item's tile, or a member that is no cell.
    PicksUp(TileNoun),
    /// A set gains a cell that is neither an item nor a door.
    Marks(Value),
    /// A set loses a member.
    GivesUp(Value),
    /// The agent enters a door, and a set gains its cell.
    OpensDoor(TileNoun),
    PassesDoor(TileNoun),
    GoesThroughWall(TileNoun),
    /// An item changes a variable that is no set.
    Uses(TileNoun),
    /// What the picture has a tile say, in place of any of those.
    Says(Message),
    /// After this step the goal cannot be reached, and before it, it could.
    IsFatal,
}

impl Story {
    pub(super) fn new(
        problem: &Problem,
        case: &Case,
        roles: &Roles,
        interpreter: &mut Interpreter,
        route: Route,
    ) -> Result<Self, Box<Fault>> {
        let grid = &case.grid;
        let finder = EventFinder {
            grid,
            alphabet: &problem.layout.grid.alphabet,
            roles,
        };
        let mut cells = Vec::from_iter(
            route
                .steps
                .first()
                .and_then(|start| grid.index(start.state.here)),
        );
        let mut ends = vec![0];
        let mut wraps = BTreeMap::new();
        let mut events = BTreeMap::new();
        for (number, [before, after]) in (1..).zip(route.steps.array_windows()) {
            let first_entered = cells.len();
            let mut from = before.state.here;
            for to in passed(interpreter, before, after)? {
                let Some(cell) = grid.index(to) else { continue };
                let wrap = if problem.edges_wrap {
                    wrap(grid, from, to, heading(&after.state.values))
                } else {
                    None
                };
                if to != from || wrap.is_some() {
                    wraps.extend(wrap.map(|offset| (cells.len(), offset)));
                    cells.push(cell);
                    from = to;
                }
            }
            ends.push(cells.len() - 1);
            let happened = finder.events(&before.state, &after.state, &cells[first_entered..]);
            if !happened.is_empty() {
                events.insert(number, happened);
            }
        }
        Ok(Self {
            route,
            cells,
            ends,
            wraps,
            events,
        })
    }

    pub(crate) fn actions(&self) -> usize {
        self.route.steps.len().saturating_sub(1)
    }

    /// Whether its last step is the one that puts the goal out of reach.
    pub(crate) fn ends_fatally(&self) -> bool {
        let mut events = self.events.get(&self.actions()).into_iter().flatten();
        events.any(|event| matches!(event, StoryEvent::IsFatal))
    }

    pub(crate) fn cost(&self) -> i64 {
        self.route.steps.last().map_or(0, |last| last.cost)
    }
}

/// The value of the first variable that is a direction, unless that is `stay`.
pub(crate) fn heading(values: &[Value]) -> Option<Offset> {
    let first = values.iter().find_map(|value| match value {
        Value::Direction(offset) => Some(*offset),
        _ => None,
    });
    first.filter(|&offset| offset != Offset::STAY)
}

/// The cells that an action steps on, and the one that it ends on.
fn passed(
    interpreter: &mut Interpreter,
    before: &Step,
    after: &Step,
) -> Result<Vec<Cell>, Box<Fault>> {
    let from = before.state.here;
    let to = after.state.here;
    // Nearly every action of a long route is a single step, which need not be replayed.
    if from.row.abs_diff(to.row) + from.col.abs_diff(to.col) == 1 {
        return Ok(vec![to]);
    }
    let attempts = interpreter.attempts(&before.state, before.cost)?;
    let taken = attempts.iter().find(|attempt| {
        attempt.blocked.is_none()
            && attempt.action == after.action
            && attempt.arguments == after.arguments
            && attempt.state == after.state
    });
    let mut cells = Vec::new();
    for event in taken.iter().flat_map(|attempt| &attempt.trail) {
        if let TrailEvent::Stepped(cell) = event {
            cells.push(*cell);
        }
    }
    if cells.last().unwrap_or(&from) != &to {
        cells.push(to);
    }
    Ok(cells)
}

/// The single step that leads from one cell to another across the edge.
/// On a narrow grid several steps lead there, so the heading is tried first.
fn wrap(grid: &Grid, from: Cell, to: Cell, heading: Option<Offset>) -> Option<Offset> {
    let direct = Offset::new(to.row - from.row, to.col - from.col);
    let candidates = heading
        .into_iter()
        .chain([direct])
        .chain(Offset::COMPASS)
        .chain(Offset::DIAGONALS);
    let step = candidates
        .filter(|offset| offset.row.abs().max(offset.col.abs()) <= 1)
        .find(|offset| {
            (offset.row - direct.row) % grid.rows as i32 == 0
                && (offset.col - direct.col) % grid.cols as i32 == 0
        })?;
    (step != direct).then_some(step)
}

/// Tells what happens in a step from the change of state and the roles of the tiles.
struct EventFinder<'a> {
    grid: &'a Grid,
    alphabet: &'a Alphabet,
    roles: &'a Roles,
}

impl EventFinder<'_> {
    fn events(&self, before: &State, after: &State, entered: &[usize]) -> Vec<StoryEvent> {
        let mut events = Vec::new();
        let mut opened = Vec::new();
        for (old, new) in before
            .values
            .iter()
            .zip(&after.values)
            .filter(|(old, new)| old != new)
        {
            let (Value::List(old), Value::List(new)) = (old, new) else {
                continue;
            };
            for gained in new.iter().filter(|member| !old.contains(member)) {
                let Some(cell) = self.cell_of(gained) else {
                    let noun = self.roles.noun(gained);
                    events.push(StoryEvent::PicksUp(noun));
                    continue;
                };
                match self.role(cell) {
                    Role::Door => opened.push(cell),
                    Role::Item => events.push(StoryEvent::PicksUp(self.tile(cell))),
                    _ => events.push(StoryEvent::Marks(gained.clone())),
                }
            }
            let lost = old.iter().filter(|member| !new.contains(member));
            events.extend(lost.cloned().map(StoryEvent::GivesUp));
        }

        let has_changed = before.values != after.values;
        for &cell in entered {
            let event = match self.role(cell) {
                Role::Door if opened.contains(&cell) => StoryEvent::OpensDoor(self.tile(cell)),
                Role::Door => StoryEvent::PassesDoor(self.tile(cell)),
                Role::Obstacle => StoryEvent::GoesThroughWall(self.tile(cell)),
                // With a heading, the change may be no more than a turn.
                Role::Item
                    if has_changed && events.is_empty() && heading(&after.values).is_none() =>
                {
                    StoryEvent::Uses(self.tile(cell))
                }
                _ => continue,
            };
            events.push(event);
        }
        let look = entered
            .last()
            .and_then(|&cell| self.roles.look(self.grid.code(cell)));
        match look.and_then(|look| look.saying.clone()) {
            Some(saying) if !events.is_empty() => vec![StoryEvent::Says(saying)],
            _ => events,
        }
    }

    fn cell_of(&self, member: &Value) -> Option<usize> {
        match member {
            Value::Cell(cell) => self.grid.index(*cell),
            _ => None,
        }
    }

    fn role(&self, cell: usize) -> Role {
        self.roles.of(self.grid.code(cell))
    }

    fn tile(&self, cell: usize) -> TileNoun {
        self.roles.noun(&self.grid.tile(cell, self.alphabet))
    }
}
