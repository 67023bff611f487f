//! Moves as lookups: the class at an offset leads to a successor, and to the next lookup.

mod found;
mod linker;

use super::{Board, Effect, Graph, Move, Packing};
pub(crate) use found::Found;
use linker::Linker;

/// Tracing a mode takes about as long as running this many of its states.
const RUNS_BEFORE_TRACING: u32 = 24;
/// Nearer to overflow, only the code can say which rule is at fault.
const HIGHEST_COST: i64 = i64::MAX / 2;
const MOST_ENTRIES: usize = 1 << 20;

/// Reads the class of the cell at a distance, and picks among the entries from `entries` on.
///
/// With 0 for `entries` it ends the chain, or, if it has a distance, stands for the unusual effect with that number.
#[derive(Clone, Copy, Default)]
struct Probe {
    distance: i32,
    entries: u32,
}

/// Where nothing can be done, an entry leads to the state itself: that is always visited, and spares a branch.
#[derive(Clone, Copy, Default)]
struct Entry {
    change: i64,
    next: Probe,
}

#[derive(Clone, Copy)]
enum Table {
    /// It has been run so many times.
    Pending(u32),
    Ready(Probe),
}

#[derive(Default)]
pub(crate) struct Tables {
    /// The generation, the stride and the packing that they were made for.
    made_for: (u64, usize, Packing),
    of_mode: Vec<Table>,
    entries: Vec<Entry>,
    /// One for each entry. A search by levels never reads them.
    costs: Vec<u32>,
    /// Goals, tolls that are more than an amount, and what must be run as code.
    unusual: Vec<(Effect, Entry)>,
    most_successors: usize,
}

impl Tables {
    pub(crate) fn prepare(&mut self, graph: &Graph, board: &Board, packing: Packing) {
        let made_for = (graph.generation(), board.stride, packing);
        if self.made_for != made_for {
            *self = Self { made_for, entries: vec![Entry::default()], costs: vec![0], ..Self::default() };
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        (size_of::<Entry>() + 4) * self.entries.capacity() + size_of::<Table>() * self.of_mode.capacity()
    }

    /// No state's lookups report more than this.
    pub(crate) fn most_successors(&self) -> usize {
        self.most_successors
    }

    /// Reports successors, each with its cost on arrival. It may report the state itself.
    #[inline(always)]
    pub(crate) fn look_up(&self, board: &Board, state: u64, cost: i64, report: &mut impl FnMut(u64, i64)) -> Found {
        let (packing, mut found) = (self.made_for.2, Found::default());
        let mut probe = match self.of_mode.get(packing.mode(state) as usize) {
            Some(&Table::Ready(probe)) if cost < HIGHEST_COST => probe,
            _ => return Found::NO_TABLE,
        };
        let successor = |entry: Entry| wrap(state.wrapping_add_signed(entry.change), packing, &board.wrapped);
        loop {
            while probe.entries != 0 {
                let index = probe.entry(&board.classes, packing.spot(state));
                report(successor(self.entries[index]), cost + i64::from(self.costs[index]));
                probe = self.entries[index].next;
            }
            let Some(&(effect, entry)) = self.unusual.get((probe.distance as usize).wrapping_sub(1)) else {
                return found;
            };
            match effect {
                Effect::Go { toll, .. } if cost > toll.latest => {}
                Effect::Go { toll, .. } => report(successor(entry), toll.floor.max(cost + toll.amount)),
                Effect::Goal => found.0 |= Found::GOAL,
                Effect::RunGoal => found.0 |= Found::MAYBE_GOAL,
                Effect::RunAction(action) => found.0 |= Found::bit(action),
            }
            probe = entry.next;
        }
    }

    /// Reports the successors of states, without costs, up to the first state that has no table or an unusual effect.
    /// It gives the number of those before it. The loop is kept this bare because most of a search's time goes here.
    #[inline(always)]
    pub(crate) fn look_up_plain<const WRAPS: bool>(
        &self,
        board: &Board,
        states: &[u64],
        cost: i64,
        mut report: impl FnMut(u64),
    ) -> usize {
        let (packing, entries, classes) = (self.made_for.2, &self.entries[..], &board.classes[..]);
        let of_mode = if cost < HIGHEST_COST { &self.of_mode[..] } else { &[] };
        for (done, &state) in states.iter().enumerate() {
            let Some(&Table::Ready(mut probe)) = of_mode.get(packing.mode(state) as usize) else { return done };
            let spot = packing.spot(state);
            while probe.entries != 0 {
                let entry = &entries[probe.entry(classes, spot)];
                let successor = state.wrapping_add_signed(entry.change);
                report(if WRAPS { wrap(successor, packing, &board.wrapped) } else { successor });
                probe = entry.next;
            }
            if probe.distance != 0 {
                return done;
            }
        }
        states.len()
    }

    /// Notes that a state was run as code, and makes the table of its mode once that has happened often enough.
    pub(crate) fn note_run(&mut self, graph: &mut Graph, board: &Board, mode: u32) {
        let Some(classes) = graph.classes().map(super::Classes::count).filter(|_| self.entries.len() < MOST_ENTRIES)
        else {
            return;
        };
        if self.of_mode.len() <= mode as usize {
            self.of_mode.resize(mode as usize + 1, Table::Pending(0));
        }
        match &mut self.of_mode[mode as usize] {
            Table::Pending(runs) if *runs < RUNS_BEFORE_TRACING => *runs += 1,
            Table::Pending(_) => {
                let moves = graph.trace(mode);
                let probes = moves.iter().map(|traced| traced.guards.len() + 1).sum();
                self.most_successors = self.most_successors.max(probes);
                let moves = moves.iter().map(|Move { guards, effect }| (&guards[..], *effect)).collect();
                let probe = Linker { tables: self, board, classes, mode }.chain(moves, Probe::default());
                self.of_mode[mode as usize] = Table::Ready(probe);
            }
            Table::Ready(_) => {}
        }
    }
}

impl Probe {
    #[inline(always)]
    fn entry(self, classes: &[u8], spot: usize) -> usize {
        self.entries as usize + usize::from(classes[spot.wrapping_add_signed(self.distance as isize)])
    }
}

#[inline(always)]
fn wrap(state: u64, packing: Packing, wrapped: &[u32]) -> u64 {
    match wrapped.get(packing.spot(state)) {
        Some(&spot) => u64::from(spot) << packing.mode_bits | u64::from(packing.mode(state)),
        None => state,
    }
}
