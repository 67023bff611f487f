//! Moves as lookups: a decision diagram for each mode, over the classes of nearby cells.
//!
//! A [`Probe`] reads the class of one cell, which picks a [`TableEntry`]. The entry holds what to
//! add to the packed state to get a successor, and names the next probe. Moves that begin by
//! reading the same cell share a probe. For "walk east or south, but not into `#`":
//!
//! ```text
//! probe 1, the cell to the east    outside, #   add 0          then probe 2
//!                                  .            add one spot   then probe 2
//! probe 2, the cell to the south   outside, #   add 0          then stop
//!                                  .            add one row    then stop
//! ```
//!
//! An entry that adds 0 leads to the state itself. That has always been visited, so it does no
//! harm, and it spares the loop a branch. A chain tests the guards of each traced move and
//! nothing else, so it finds just the successors that the moves give.

use super::board::Board;
use super::graph::Graph;
use super::guard::Guard;
use super::packing::Packing;
use super::residue::Residue;
use super::terms::Formula;
use super::toll::Toll;
use super::tracing::{Effect, Move};

/// Tracing a mode takes about as long as running this many of its states.
const RUNS_BEFORE_TRACING: u32 = 24;
/// Nearer to overflow, only the code can say which rule is at fault.
const HIGHEST_COST: i64 = i64::MAX / 2;
/// Once there are so many entries, no further mode gets a table.
const MOST_ENTRIES: usize = 1 << 20;
/// An estimate, with its formula.
const BYTES_PER_UNUSUAL_ENTRY: usize = 2 * size_of::<UnusualEntry>();

#[derive(Default)]
pub(crate) struct Tables {
    made_for: TableFormat,
    of_mode: Vec<ModeTable>,
    entries: Vec<TableEntry>,
    /// One for each entry. A search by levels never reads them.
    costs: Vec<u32>,
    unusual: Vec<UnusualEntry>,
    most_successors: usize,
}

/// A goal, a toll that is more than an amount, a move with open terms, or what must be run as code.
struct UnusualEntry {
    entry: TableEntry,
    effect: Effect,
    residue: Residue,
    formula: Formula,
}

/// Takes the successors of a state.
pub(crate) trait SuccessorSink {
    fn take(&mut self, successor: u64, cost: i64);

    /// If not, there is no need to find out whether the move to it can be made, or what it costs.
    #[inline(always)]
    fn wants(&self, _successor: u64) -> bool {
        true
    }
}

impl<F: FnMut(u64, i64)> SuccessorSink for F {
    #[inline(always)]
    fn take(&mut self, successor: u64, cost: i64) {
        self(successor, cost)
    }
}

/// Tables hold for as long as all of this stays the same.
#[derive(Default, PartialEq, Eq)]
struct TableFormat {
    generation: u64,
    stride: usize,
    packing: Packing,
}

#[derive(Clone, Copy)]
enum ModeTable {
    /// The mode has been run as code so many times.
    Pending(u32),
    Ready(Probe),
}

/// Reads the class of the cell at a distance, and picks among the entries from `entries` on.
///
/// With 0 for `entries` it reads nothing. `distance` is then the number of an unusual effect,
/// counted from 1, or 0 to end the chain.
#[derive(Clone, Copy, Default)]
struct Probe {
    distance: i32,
    entries: u32,
}

impl Probe {
    const END: Self = Self {
        distance: 0,
        entries: 0,
    };

    #[inline(always)]
    fn entry(self, classes: &[u8], spot: usize) -> usize {
        let class = classes[spot.wrapping_add_signed(self.distance as isize)];
        self.entries as usize + usize::from(class)
    }
}

#[derive(Clone, Copy, Default)]
struct TableEntry {
    /// What is added to the packed state.
    change: i64,
    next: Probe,
}

/// What is left to do for a state after its lookups: two bits for the goal, and below them one for
/// each action that must be run as code.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Found(u64);

impl Found {
    const GOAL: u64 = 1 << 63;
    const MAYBE_GOAL: u64 = 1 << 62;
    /// All actions from this one on share a bit.
    const LAST_ACTION: usize = 61;
    /// The goal must be tested, and every action run.
    pub(crate) const NO_TABLE: Self = Self(!Self::GOAL);

    pub(crate) fn is_goal(self) -> bool {
        self.0 & Self::GOAL != 0
    }

    pub(crate) fn may_be_goal(self) -> bool {
        self.0 & Self::MAYBE_GOAL != 0
    }

    pub(crate) fn must_run(self, action: usize) -> bool {
        self.0 & Self::bit(action) != 0
    }

    fn bit(action: usize) -> u64 {
        1 << action.min(Self::LAST_ACTION)
    }
}

impl Tables {
    /// Drops the tables of the last case, unless they hold for this one.
    pub(crate) fn prepare(&mut self, graph: &Graph, board: &Board, packing: Packing) {
        let made_for = TableFormat {
            generation: graph.generation(),
            stride: board.stride,
            packing,
        };
        if self.made_for != made_for {
            // Entry 0 is never used, so that a probe can have 0 for "no entries".
            *self = Self {
                made_for,
                entries: vec![TableEntry::default()],
                costs: vec![0],
                ..Self::default()
            };
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let entry_bytes = size_of::<TableEntry>() + size_of::<u32>();
        entry_bytes * self.entries.capacity()
            + size_of::<ModeTable>() * self.of_mode.capacity()
            + BYTES_PER_UNUSUAL_ENTRY * self.unusual.capacity()
    }

    /// No state's lookups report more than this.
    pub(crate) fn most_successors(&self) -> usize {
        self.most_successors
    }

    /// Reports successors, each with its cost on arrival. It may report the state itself.
    #[inline(always)]
    pub(crate) fn look_up(
        &self,
        graph: &mut Graph,
        board: &Board,
        state: u64,
        cost: i64,
        sink: &mut impl SuccessorSink,
    ) -> Found {
        let packing = self.made_for.packing;
        let mut probe = match self.of_mode.get(packing.mode(state) as usize) {
            Some(&ModeTable::Ready(probe)) if cost < HIGHEST_COST => probe,
            _ => return Found::NO_TABLE,
        };
        let successor = |entry: TableEntry| {
            wrap(
                state.wrapping_add_signed(entry.change),
                packing,
                &board.wrapped,
            )
        };
        let mut found = Found::default();
        loop {
            while probe.entries != 0 {
                let index = probe.entry(&board.classes, packing.spot(state));
                sink.take(
                    successor(self.entries[index]),
                    cost + i64::from(self.costs[index]),
                );
                probe = self.entries[index].next;
            }
            let Some(unusual) = self.unusual.get((probe.distance as usize).wrapping_sub(1)) else {
                return found;
            };
            probe = unusual.entry.next;
            let mut settle = |toll| {
                let here = board.place(packing.spot(state));
                unusual
                    .residue
                    .settled(toll, graph.evaluate(&unusual.formula, here))
            };
            match unusual.effect {
                Effect::Go { toll, .. } => {
                    let successor = successor(unusual.entry);
                    if sink.wants(successor)
                        && let Some(toll) = settle(toll).filter(|toll| cost <= toll.latest)
                    {
                        sink.take(successor, toll.floor.max(cost + toll.amount));
                    }
                }
                _ if settle(Toll::paying(0)).is_none() => {}
                Effect::Goal => found.0 |= Found::GOAL,
                Effect::RunGoal => found.0 |= Found::MAYBE_GOAL,
                Effect::RunAction(action) => found.0 |= Found::bit(action),
            }
        }
    }

    /// Reports the successors of states, without costs, up to the first state that has no table or
    /// an unusual effect. It gives the number of states before that one.
    ///
    /// The loop is kept this bare because most of a search's time goes here.
    #[inline(always)]
    pub(crate) fn look_up_plain<const WRAPS: bool>(
        &self,
        board: &Board,
        states: &[u64],
        cost: i64,
        mut report: impl FnMut(u64),
    ) -> usize {
        let packing = self.made_for.packing;
        let entries = &self.entries[..];
        let classes = &board.classes[..];
        let of_mode = if cost < HIGHEST_COST {
            &self.of_mode[..]
        } else {
            &[]
        };
        for (done, &state) in states.iter().enumerate() {
            let Some(&ModeTable::Ready(mut probe)) = of_mode.get(packing.mode(state) as usize)
            else {
                return done;
            };
            let spot = packing.spot(state);
            while probe.entries != 0 {
                let entry = &entries[probe.entry(classes, spot)];
                let successor = state.wrapping_add_signed(entry.change);
                report(if WRAPS {
                    wrap(successor, packing, &board.wrapped)
                } else {
                    successor
                });
                probe = entry.next;
            }
            if probe.distance != 0 {
                return done;
            }
        }
        states.len()
    }

    /// Notes that a state was run as code. Once that has happened often enough in its mode, it
    /// makes the mode's table.
    pub(crate) fn note_run(&mut self, graph: &mut Graph, board: &Board, mode: u32) {
        let Some(classes) = graph.classes() else {
            return;
        };
        let class_count = classes.count();
        if self.entries.len() >= MOST_ENTRIES {
            return;
        }
        if self.of_mode.len() <= mode as usize {
            self.of_mode
                .resize(mode as usize + 1, ModeTable::Pending(0));
        }
        match &mut self.of_mode[mode as usize] {
            ModeTable::Pending(runs) if *runs < RUNS_BEFORE_TRACING => *runs += 1,
            ModeTable::Pending(_) => {
                let moves = graph.trace(mode);
                let probes = moves.iter().map(|traced| traced.guards.len() + 1).sum();
                self.most_successors = self.most_successors.max(probes);
                let pending = moves.iter().map(|traced| PendingMove {
                    guards: &traced.guards,
                    traced,
                });
                let mut linker = Linker {
                    tables: self,
                    graph,
                    board,
                    class_count,
                    mode,
                };
                let first = linker.chain(pending.collect(), Probe::END);
                self.of_mode[mode as usize] = ModeTable::Ready(first);
            }
            ModeTable::Ready(_) => {}
        }
    }
}

/// Brings a state in the margin back onto the grid, if the edges wrap.
#[inline(always)]
fn wrap(state: u64, packing: Packing, wrapped: &[u32]) -> u64 {
    match wrapped.get(packing.spot(state)) {
        Some(&spot) => u64::from(spot) << packing.mode_bits | u64::from(packing.mode(state)),
        None => state,
    }
}

/// A move, with only the guards that are still to be tested.
#[derive(Clone, Copy)]
struct PendingMove<'a> {
    guards: &'a [Guard],
    traced: &'a Move,
}

impl PendingMove<'_> {
    fn first_guard_allows(&self, class: usize) -> bool {
        self.guards[0].classes >> class & 1 != 0
    }

    fn past_first_guard(&self) -> Self {
        Self {
            guards: &self.guards[1..],
            ..*self
        }
    }
}

#[derive(Clone, Copy)]
struct PricedEntry {
    entry: TableEntry,
    cost: u32,
}

/// Turns the moves of one mode into probes.
struct Linker<'a, 'b> {
    tables: &'a mut Tables,
    graph: &'a Graph<'b>,
    board: &'a Board,
    class_count: usize,
    mode: u32,
}

impl Linker<'_, '_> {
    /// The first of a chain of probes that takes all these moves, and then goes on to `then`.
    fn chain(&mut self, mut moves: Vec<PendingMove>, mut then: Probe) -> Probe {
        // It is built from the end, since each link names the next.
        while let Some(&last) = moves.last() {
            then = match last.guards.first() {
                None => {
                    moves.pop();
                    let entry = self.entry(Some(last.traced), then);
                    self.add_probe(0, &vec![entry; self.class_count])
                }
                Some(&Guard { offset, .. }) => {
                    let reads_it = |pending: &mut PendingMove| {
                        pending
                            .guards
                            .first()
                            .is_some_and(|guard| guard.offset == offset)
                    };
                    let group: Vec<PendingMove> = moves.extract_if(.., reads_it).collect();
                    let entries = self.entries(&group, then);
                    self.add_probe(self.board.distance(offset) as i32, &entries)
                }
            };
        }
        then
    }

    fn add_probe(&mut self, distance: i32, entries: &[PricedEntry]) -> Probe {
        let probe = Probe {
            distance,
            entries: self.tables.entries.len() as u32,
        };
        self.tables
            .entries
            .extend(entries.iter().map(|priced| priced.entry));
        self.tables
            .costs
            .extend(entries.iter().map(|priced| priced.cost));
        probe
    }

    /// An entry for each class of the cell that all these moves read first.
    fn entries(&mut self, group: &[PendingMove], then: Probe) -> Vec<PricedEntry> {
        let mut entries = Vec::with_capacity(self.class_count);
        for class in 0..self.class_count {
            if let Some(earlier) = (0..class).find(|&earlier| allow_alike(group, earlier, class)) {
                entries.push(entries[earlier]);
                continue;
            }
            let allowed = group
                .iter()
                .filter(|pending| pending.first_guard_allows(class));
            let mut rest: Vec<PendingMove> = allowed.map(PendingMove::past_first_guard).collect();
            // The entry itself can take one move that has no guard left.
            let unguarded = rest.iter().position(|pending| pending.guards.is_empty());
            let traced = unguarded.map(|index| rest.remove(index).traced);
            let next = self.chain(rest, then);
            entries.push(self.entry(traced, next));
        }
        entries
    }

    fn entry(&mut self, traced: Option<&Move>, next: Probe) -> PricedEntry {
        let mut entry = TableEntry { change: 0, next };
        let Some(&Move {
            effect, residue, ..
        }) = traced
        else {
            return PricedEntry { entry, cost: 0 };
        };
        if let Effect::Go { offset, mode, toll } = effect {
            let spot_change = self.board.distance(offset) as i64;
            let mode_change = i64::from(mode) - i64::from(self.mode);
            entry.change = (spot_change << self.tables.made_for.packing.mode_bits) + mode_change;
            if residue.terms().next().is_none()
                && let Some(cost) = toll.plain().and_then(|cost| u32::try_from(cost).ok())
            {
                return PricedEntry { entry, cost };
            }
        }
        self.tables.unusual.push(UnusualEntry {
            entry,
            effect,
            residue,
            formula: self.graph.formula(residue.terms()),
        });
        let to_unusual = Probe {
            distance: self.tables.unusual.len() as i32,
            entries: 0,
        };
        PricedEntry {
            entry: TableEntry {
                change: 0,
                next: to_unusual,
            },
            cost: 0,
        }
    }
}

/// Whether the first guard of each move allows both classes or neither.
fn allow_alike(moves: &[PendingMove], first: usize, second: usize) -> bool {
    moves
        .iter()
        .all(|pending| pending.first_guard_allows(first) == pending.first_guard_allows(second))
}
