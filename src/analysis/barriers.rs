//! What stops the agent at the edge of the region that it can reach.
//!
//! The interpreter tries every action from the states at that edge. An attempt that is blocked
//! counts if it would have led somewhere new, and the statement that blocked it gives the cause.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashSet;

use super::cast::{Cast, Moment};
use super::conditions::{guard_of, reads};
use super::roles::{Role, Roles};
use super::story::heading;
use super::survey::EdgeStates;
use crate::input::Case;
use crate::outcome::{Fault, State};
use crate::reference::{Attempt, BlockReason, Interpreter, TrailEvent};
use crate::rules::tree::Expression;
use crate::rules::tree::ExpressionKind::{Bind, Quantify};
use crate::rules::{Cell, Problem, Span, Value};

pub(crate) struct Barrier {
    pub(crate) cause: BarrierCause,
    /// In reading order.
    pub(crate) cells: Vec<usize>,
    /// Whether there may be more cells.
    pub(crate) is_sample: bool,
}

/// The causes that say the most come first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum BarrierCause {
    LacksKey {
        door: Value,
        key: Value,
        supply: KeySupply,
    },
    /// The hazard or moving wall with this number has come to the cell before the agent.
    Overtaken(usize),
    /// It is on the cell just when the agent would be.
    Obstructed(usize),
    /// The rules say in words why the statement with this span blocks.
    Explained(Span),
    /// A cell is not entered, because a condition holds or fails.
    EntryRefused {
        guard: Span,
        holds: bool,
    },
    /// The agent comes too late for this `deadline`.
    Late(Span),
    /// An action, or with `None` the start, does not leave a cell, because a condition holds or
    /// fails.
    ActionBlocked {
        action: Option<usize>,
        guard: Span,
        holds: bool,
    },
    Wall(Value),
    Edge,
}

/// Why a door's key is not there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum KeySupply {
    NotOnTheGrid,
    NeverHeld,
    NotHeldThere,
}

pub(super) struct BarrierFinder<'a, 'b> {
    pub(super) problem: &'a Problem,
    pub(super) case: &'a Case,
    pub(super) interpreter: &'b mut Interpreter<'a>,
    pub(super) roles: &'b Roles,
    pub(super) cast: &'b Cast,
    pub(super) is_reached: &'b [bool],
    /// What each variable holds in any reachable state, if they are all known.
    pub(super) held: Option<&'b [HashSet<Value>]>,
}

/// What came of trying every action from some states.
struct TriedActions {
    /// One attempt for each statement that blocks, with given arguments and on a given cell.
    blocked: Vec<Attempt>,
    /// For each action, whether it may ever be taken.
    is_possible: Vec<bool>,
}

impl BarrierFinder<'_, '_> {
    pub(super) fn barriers(&mut self, edge: &EdgeStates) -> Result<Vec<Barrier>, Box<Fault>> {
        let tried = self.try_actions(edge)?;
        let mut found: BTreeMap<BarrierCause, BTreeSet<usize>> = BTreeMap::new();
        for attempt in tried.blocked {
            let Some(cell) = self.case.grid.index(attempt.state.here) else {
                continue;
            };
            let is_possible = attempt
                .action
                .is_some_and(|action| tried.is_possible[action]);
            let reason = attempt.blocked.map(|blocked| blocked.span);
            let reason = reason.filter(|&span| self.problem.picture.reason_for(span).is_some());
            let cause = match self.hazard_that_blocks(&attempt, cell)? {
                Some(hazard) => Some(hazard),
                None => self.cause(attempt, cell, is_possible),
            };
            if let Some(cause) = cause {
                let cause = reason.map_or(cause, BarrierCause::Explained);
                found.entry(cause).or_default().insert(cell);
            }
        }
        // The edge of the grid is obvious, so it is named only if it is the only barrier.
        if found.len() > 1 {
            found.remove(&BarrierCause::Edge);
        }
        let barriers = found.into_iter().map(|(cause, cells)| Barrier {
            cause,
            cells: cells.into_iter().collect(),
            is_sample: edge.is_sample,
        });
        Ok(barriers.collect())
    }

    fn try_actions(&mut self, edge: &EdgeStates) -> Result<TriedActions, Box<Fault>> {
        let is_every_start_blocked = edge.states.is_empty() && !edge.is_sample;
        let mut tried = TriedActions {
            blocked: if is_every_start_blocked {
                self.interpreter.starts()?
            } else {
                Vec::new()
            },
            // A sample cannot show that an action is never taken.
            is_possible: vec![edge.is_sample; self.problem.actions.len()],
        };
        let known: HashSet<&State> = edge.states.iter().map(|(state, _)| state).collect();
        let mut seen = HashSet::new();
        for (state, cost) in &edge.states {
            for attempt in self.interpreter.attempts(state, *cost)? {
                let Some(blocked) = attempt.blocked else {
                    if let Some(action) = attempt.action {
                        tried.is_possible[action] = true;
                    }
                    continue;
                };
                let is_new_cell = self
                    .case
                    .grid
                    .index(attempt.state.here)
                    .is_some_and(|cell| !self.is_reached[cell]);
                let is_new_state = !edge.is_sample && !known.contains(&attempt.state);
                let is_late = matches!(blocked.cause, BlockReason::Deadline(_));
                // Coming late to a state is no barrier if it can also be reached in time.
                if is_late && !is_new_cell && !is_new_state {
                    continue;
                }
                if seen.insert((blocked.span, attempt.arguments.clone(), attempt.state.here)) {
                    tried.blocked.push(attempt);
                }
            }
        }
        Ok(tried)
    }

    fn hazard_that_blocks(
        &mut self,
        attempt: &Attempt,
        cell: usize,
    ) -> Result<Option<BarrierCause>, Box<Fault>> {
        let cause = match attempt.blocked.map(|blocked| blocked.cause) {
            Some(BlockReason::Deadline(_)) => BarrierCause::Overtaken,
            Some(BlockReason::Rule) => BarrierCause::Obstructed,
            _ => return Ok(None),
        };
        let grid = &self.case.grid;
        if self.roles.of(grid.code(cell)) == Role::Wall {
            return Ok(None);
        }
        let moment = Moment {
            state: &attempt.state,
            cost: attempt.cost,
        };
        let actor = self
            .cast
            .in_the_way(self.interpreter, grid, moment, &[cell])?;
        Ok(actor.map(cause))
    }

    /// `None` if the attempt would have led nowhere new.
    /// `is_possible` tells whether its action is ever taken.
    fn cause(&mut self, attempt: Attempt, cell: usize, is_possible: bool) -> Option<BarrierCause> {
        let blocked = attempt.blocked?;
        let has_moved = attempt
            .trail
            .iter()
            .any(|event| matches!(event, TrailEvent::Stepped(_)));
        let guard = guard_of(self.problem, blocked.span);
        let tested_guard = guard.and_then(|guard| Some((guard, last_result(&attempt, guard)?)));
        match (blocked.cause, tested_guard) {
            (BlockReason::Edge(_), _) => Some(BarrierCause::Edge),
            (BlockReason::Deadline(_), _) => Some(BarrierCause::Late(blocked.span)),
            (BlockReason::NothingToChoose, _) => None,
            (BlockReason::Rule, Some((guard, holds))) if !has_moved => {
                let cause = BarrierCause::ActionBlocked {
                    action: attempt.action,
                    guard: guard.span,
                    holds,
                };
                (self.faces_a_new_cell(&attempt) || !is_possible).then_some(cause)
            }
            (BlockReason::Rule, _) if self.is_reached[cell] => None,
            (BlockReason::Rule, Some((guard, holds))) => {
                let refusal = BarrierCause::EntryRefused {
                    guard: guard.span,
                    holds,
                };
                Some(
                    self.lacking_key(guard, holds, attempt, cell)
                        .unwrap_or(refusal),
                )
            }
            (BlockReason::Rule, None) => Some(BarrierCause::Wall(self.tile(cell))),
        }
    }

    /// Whether the cell ahead is not reached, and is no wall.
    fn faces_a_new_cell(&self, attempt: &Attempt) -> bool {
        let grid = &self.case.grid;
        let Cell { row, col } = attempt.state.here;
        heading(&attempt.arguments)
            .or_else(|| heading(&attempt.state.values))
            .and_then(|offset| {
                grid.index(Cell {
                    row: row + offset.row,
                    col: col + offset.col,
                })
            })
            .is_some_and(|ahead| {
                !self.is_reached[ahead] && self.roles.of(grid.code(ahead)) != Role::Wall
            })
    }

    /// A door lacks a key if its guard asks a set about an item's tile, and would also block if all
    /// sets were empty.
    fn lacking_key(
        &mut self,
        guard: &Expression,
        holds: bool,
        mut attempt: Attempt,
        cell: usize,
    ) -> Option<BarrierCause> {
        let key = self.item_in(guard, &mut attempt)?;
        if !reads(guard, |variable| self.problem.is_set(variable)) {
            return None;
        }
        for value in &mut attempt.state.values {
            if matches!(value, Value::List(_)) {
                *value = Value::list_of([]);
            }
        }
        if self.interpreter.value(guard, &mut attempt).ok()?.boolean() != holds {
            return None;
        }
        Some(BarrierCause::LacksKey {
            door: self.tile(cell),
            supply: self.supply_of(&key),
            key,
        })
    }

    fn supply_of(&self, key: &Value) -> KeySupply {
        let Some(held) = self.held else {
            return KeySupply::NotHeldThere;
        };
        let sets = (0..held.len()).filter(|&variable| self.problem.is_set(variable));
        if sets
            .flat_map(|set| &held[set])
            .any(|member| self.stands_for(member, key))
        {
            KeySupply::NotHeldThere
        } else if self.roles.codes.binary_search(&key.integer()).is_ok() {
            KeySupply::NeverHeld
        } else {
            KeySupply::NotOnTheGrid
        }
    }

    /// Whether a member of a set is a tile, or a cell with that tile.
    fn stands_for(&self, member: &Value, tile: &Value) -> bool {
        match member {
            Value::Cell(cell) => self
                .case
                .grid
                .index(*cell)
                .is_some_and(|cell| self.tile(cell) == *tile),
            _ => member == tile,
        }
    }

    /// The value of the first part of an expression that is an item's tile.
    fn item_in(&mut self, expression: &Expression, attempt: &mut Attempt) -> Option<Value> {
        if expression.value_type == self.problem.layout.grid.alphabet.tile_type() {
            let value = self.interpreter.value(expression, attempt).ok();
            if let Some(item) = value.filter(|value| self.roles.of(value.integer()) == Role::Item) {
                return Some(item);
            }
        }
        match &expression.kind {
            // The second part may read a local that has no value outside.
            Bind(_, pair) | Quantify(_, _, pair) => self.item_in(&pair[0], attempt),
            _ => expression
                .children()
                .iter()
                .find_map(|part| self.item_in(part, attempt)),
        }
    }

    fn tile(&self, cell: usize) -> Value {
        self.case
            .grid
            .tile(cell, &self.problem.layout.grid.alphabet)
    }
}

/// How a condition came out when an attempt last tested it.
fn last_result(attempt: &Attempt, condition: &Expression) -> Option<bool> {
    attempt.trail.iter().rev().find_map(|event| match *event {
        TrailEvent::Tested(span, holds) if span == condition.span => Some(holds),
        _ => None,
    })
}
