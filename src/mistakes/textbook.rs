//! The one search loop that people write, with their habits as options.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{self, Break, Continue};

use super::ends::StraightWay;
use super::habits::{Finish, Habits, Marking, Queue, Refusals};
use super::marks::Marks;
use super::state_cache::{CachedMove, StateCache};
use crate::analysis::heading;
use crate::model::Graph;
use crate::outcome::{Outcome, Region};
use crate::rules::{Cell, Offset, Value};

/// A state in the queue. The least leaves first, so each kind of queue is a way to fill the fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Queued {
    priority: i64,
    tie_break: i64,
    /// Its number among all arrivals, negated where the newest leaves first.
    arrival: i64,
    state: u32,
    cost: i64,
}

/// Memory that one search after another reuses.
#[derive(Default)]
pub(super) struct Textbook {
    queue: BinaryHeap<Reverse<Queued>>,
    arrivals: i64,
    marks: Marks,
    moves: Vec<CachedMove>,
    /// The least cost at which each state has been queued.
    costs: Vec<i64>,
}

impl Textbook {
    /// Searches the open case. `None` if a rule fails, or it takes more work than `most_work`.
    pub(super) fn search(
        &mut self,
        cache: &mut StateCache,
        graph: &mut Graph,
        habits: Habits,
        straight_way: Option<StraightWay>,
        most_work: u64,
    ) -> Option<Outcome> {
        self.reset();
        let work_limit = cache.work + most_work;
        let has_goal = graph.problem().goal.is_some();
        let mut region = Region::empty(if has_goal { 0 } else { graph.grid().area() });
        let mut best: Option<i64> = None;

        if let Break(cost) = self.queue_starts(cache, habits) {
            return Some(reached(cost));
        }
        let starts = self.arrivals;
        while let Some(Reverse(Queued {
            arrival,
            state,
            cost,
            ..
        })) = self.queue.pop()
        {
            if !self.marks.may_leave(cache, habits, state, cost) {
                continue;
            }
            let is_start = arrival.abs() <= starts;
            if cache.state(state).is_goal && (habits.tests_start || !is_start) {
                best = Some(best.map_or(cost, |best| best.min(cost)));
                if habits.finish == Finish::QueueEmpties {
                    continue;
                }
                break;
            }
            if let Some(steps) = straight_way.and_then(|way| way.steps_from(cache, state)) {
                return Some(reached(cost + steps));
            }
            if !has_goal {
                region.visit(cache.state(state).cell() as usize, cost);
            }

            let range = cache
                .expand(graph, state, cost)
                .filter(|_| cache.work <= work_limit)?;
            let mut moves = std::mem::take(&mut self.moves);
            moves.clear();
            moves.extend_from_slice(&cache.moves[range]);
            if habits.folds_turns {
                add_double_turns(&mut moves, cache, graph, state)?;
            }
            if habits.refusals == Refusals::MarkedAtStart && is_start {
                moves.retain(|step| step.price <= 1);
            }
            if habits.refusals != Refusals::Forgotten {
                self.mark_refused(cache, graph, state, &moves);
            }
            arrange(&mut moves, cache, habits, state);
            if let Break(cost) = self.queue_moves(cache, habits, state, cost, &moves)? {
                return Some(reached(cost));
            }
            self.moves = moves;
        }
        Some(if has_goal {
            best.map_or(Outcome::NoRoute, reached)
        } else {
            Outcome::Explored(region)
        })
    }

    /// Whether the last search never queued the state so cheaply.
    pub(super) fn is_cheapest(&self, state: u32, cost: i64) -> bool {
        self.costs.get(state as usize).is_none_or(|&old| cost < old)
    }

    /// Shuts the cells beside a state that none of its moves enters.
    fn mark_refused(&mut self, cache: &StateCache, graph: &Graph, from: u32, moves: &[CachedMove]) {
        let grid = graph.grid();
        let here = grid.cell(cache.state(from).cell() as usize);
        for offset in Offset::COMPASS {
            let beside = Cell {
                row: here.row + offset.row,
                col: here.col + offset.col,
            };
            let Some(index) = grid.index(beside).map(|index| index as u32) else {
                continue;
            };
            if moves
                .iter()
                .all(|step| cache.state(step.to).cell() != index)
            {
                self.marks.shut(index, cache.state(from).mode);
            }
        }
    }

    fn reset(&mut self) {
        self.queue.clear();
        self.arrivals = 0;
        self.marks.clear();
        self.costs.clear();
    }

    /// Breaks with the cost if the search ends at a start.
    fn queue_starts(&mut self, cache: &StateCache, habits: Habits) -> ControlFlow<i64> {
        for &CachedMove { to, price, .. } in &cache.moves[cache.starts.clone()] {
            if habits.tests_start && habits.finish == Finish::GoalEnters && cache.state(to).is_goal
            {
                return Break(price);
            }
            if habits.marks_start {
                self.marks
                    .admits(cache, habits, to, price, self.is_cheapest(to, price));
            }
            self.push(cache, habits, to, price);
        }
        Continue(())
    }

    /// Breaks with the cost if the search ends at one of the moves. `None` if a cost overflows.
    fn queue_moves(
        &mut self,
        cache: &StateCache,
        habits: Habits,
        from: u32,
        cost: i64,
        moves: &[CachedMove],
    ) -> Option<ControlFlow<i64>> {
        let mut stopped_run = None;
        for step in moves {
            let cost = cost.checked_add(step.price)?;
            let next = cache.state(step.to);
            let is_turn = next.cell() == cache.state(from).cell();
            let run = (step.action, step.heading);
            if stopped_run == Some(run) && !is_turn {
                continue;
            }
            if next.is_goal && habits.finish == Finish::GoalEnters {
                return Some(Break(cost));
            }

            let is_cheapest = self.is_cheapest(step.to, cost);
            let is_admitted = self.marks.admits(cache, habits, step.to, cost, is_cheapest);
            let is_spared = is_turn && habits.spares_turns && is_cheapest;
            if !is_admitted && !is_spared {
                if habits.stops_at_visited {
                    stopped_run = Some(run);
                }
                continue;
            }

            let changes = |set: usize| cache.values(step.to)[set] != cache.values(from)[set];
            if habits.commits_to.is_some_and(changes) {
                self.queue.clear();
                self.push(cache, habits, step.to, cost);
                break;
            }
            self.push(cache, habits, step.to, cost);
        }
        Some(Continue(()))
    }

    fn push(&mut self, cache: &StateCache, habits: Habits, state: u32, cost: i64) {
        self.arrivals += 1;
        let rank = || cache.values(state).iter().fold(0, rank_with);
        let (priority, tie_break, arrival) = match habits.queue {
            Queue::Oldest => (0, 0, self.arrivals),
            Queue::Newest => (0, 0, -self.arrivals),
            Queue::Cheapest => (cost, 0, self.arrivals),
            Queue::CheapestThenNewest => (cost, 0, -self.arrivals),
            Queue::CheapestThenLeast => (cost, rank(), self.arrivals),
            Queue::CheapestThenGreatest => (cost, !rank(), self.arrivals),
        };
        self.queue.push(Reverse(Queued {
            priority,
            tie_break,
            arrival,
            state,
            cost,
        }));

        let state = state as usize;
        self.costs.resize(self.costs.len().max(state + 1), i64::MAX);
        self.costs[state] = self.costs[state].min(cost);
    }
}

/// Adds each pair of turns on the spot as one move. `None` if a rule fails.
fn add_double_turns(
    moves: &mut Vec<CachedMove>,
    cache: &mut StateCache,
    graph: &mut Graph,
    from: u32,
) -> Option<()> {
    let cell = cache.state(from).cell();
    for first in moves.clone() {
        if cache.state(first.to).cell() != cell {
            continue;
        }
        for place in cache.expand(graph, first.to, 0)? {
            let second = cache.moves[place];
            let is_new = second.to != from && moves.iter().all(|known| known.to != second.to);
            if is_new && cache.state(second.to).cell() == cell {
                let price = first.price + second.price;
                moves.push(CachedMove { price, ..second });
            }
        }
    }
    Some(())
}

/// Puts the moves from a state in the order in which the search queues them.
pub(super) fn arrange(moves: &mut [CachedMove], cache: &StateCache, habits: Habits, from: u32) {
    let order = habits.order;
    let cell_after = |step: &CachedMove| cache.state(step.to).cell();
    moves.sort_by_key(|step| {
        let action = if order.reverses_actions {
            u16::MAX - step.action
        } else {
            step.action
        };
        let heading = order.headings.get(usize::from(step.heading)).copied();
        let slant = if heading.is_none() {
            i64::from(order.slant)
        } else {
            0
        };
        (action, heading, slant * i64::from(cell_after(step)))
    });

    let facing_in = |state| {
        let facing = heading(cache.values(state));
        Offset::COMPASS
            .iter()
            .position(|&point| Some(point) == facing)
    };
    let is_turn = |step: &CachedMove| cell_after(step) == cache.state(from).cell();
    let reverses_turns =
        facing_in(from).is_some_and(|facing| order.reverses_turns >> facing & 1 == 1);
    for turns in moves.chunk_by_mut(|step, next| is_turn(step) && is_turn(next)) {
        if habits.folds_turns {
            // Such a search loops over the headings to turn to.
            turns.sort_by_key(|step| facing_in(step.to).map(|facing| order.headings[facing]));
        } else if reverses_turns {
            turns.reverse();
        }
    }

    // A recursive search goes down its first move first, so a stack must get that one last.
    if habits.queue == Queue::Newest && habits.marking == Marking::OnLeaving {
        moves.reverse();
    }
}

/// Appends a variable to a number that sorts states much as tuples of their variables would.
fn rank_with(rank: i64, value: &Value) -> i64 {
    const BASE: i64 = 1 << 16;
    let digit = match value {
        Value::Integer(integer) => *integer,
        Value::Boolean(boolean) => i64::from(*boolean),
        // Its place in reading order among the 3 by 3 cells around the agent.
        Value::Direction(offset) => 3 * i64::from(offset.row) + i64::from(offset.col),
        Value::List(members) => members.len() as i64,
        Value::Tile(_) | Value::Cell(_) | Value::Turn(_) => 0,
    };
    rank.saturating_mul(BASE).saturating_add(digit)
}

pub(super) fn reached(cost: i64) -> Outcome {
    Outcome::Reached {
        cost: Some(cost),
        route: None,
    }
}
