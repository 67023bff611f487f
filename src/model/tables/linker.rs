//! Turns a mode's moves into probes. Moves that begin by reading the same cell share one.

use super::{Entry, Probe, Tables};
use crate::model::{Board, Effect, Guard};

/// The guards still to test, and the effect.
type Pending<'a> = (&'a [Guard], Effect);

pub(super) struct Linker<'a> {
    pub(super) tables: &'a mut Tables,
    pub(super) board: &'a Board,
    pub(super) classes: usize,
    pub(super) mode: u32,
}

impl Linker<'_> {
    /// The first of a chain of probes that takes all these moves, and then goes on to `then`.
    pub(super) fn chain(&mut self, mut moves: Vec<Pending>, mut then: Probe) -> Probe {
        // Built from the end, since each link names the next.
        while let Some(&(guards, effect)) = moves.last() {
            let (distance, entries) = match guards.first() {
                None => {
                    moves.pop();
                    (0, vec![self.entry(Some(effect), then); self.classes])
                }
                Some(first) => {
                    let reads_it =
                        |(guards, _): &mut Pending| guards.first().is_some_and(|guard| guard.offset == first.offset);
                    let group: Vec<Pending> = moves.extract_if(.., reads_it).collect();
                    (self.board.distance(first.offset) as i32, self.entries(&group, then))
                }
            };
            then = Probe { distance, entries: self.tables.entries.len() as u32 };
            self.tables.entries.extend(entries.iter().map(|(entry, _)| entry));
            self.tables.costs.extend(entries.iter().map(|(_, cost)| cost));
        }
        then
    }

    /// An entry for each class of the cell that all these moves read first.
    fn entries(&mut self, group: &[Pending], then: Probe) -> Vec<(Entry, u32)> {
        let mut entries: Vec<(Entry, u32)> = Vec::with_capacity(self.classes);
        for class in 0..self.classes {
            let passes = |(guards, _): &Pending, class: usize| guards[0].classes >> class & 1 != 0;
            let is_alike =
                |other: &usize| group.iter().all(|pending| passes(pending, *other) == passes(pending, class));
            if let Some(alike) = (0..class).find(is_alike) {
                entries.push(entries[alike]);
                continue;
            }
            let passing = group.iter().filter(|pending| passes(pending, class));
            let mut rest: Vec<Pending> = passing.map(|&(guards, effect)| (&guards[1..], effect)).collect();
            let settled = rest.iter().position(|(guards, _)| guards.is_empty());
            let effect = settled.map(|index| rest.remove(index).1);
            let next = self.chain(rest, then);
            entries.push(self.entry(effect, next));
        }
        entries
    }

    /// An entry, and its cost.
    fn entry(&mut self, effect: Option<Effect>, next: Probe) -> (Entry, u32) {
        let mut entry = Entry { change: 0, next };
        let Some(effect) = effect else { return (entry, 0) };
        if let Effect::Go { offset, mode, toll } = effect {
            let mode_bits = self.tables.made_for.2.mode_bits;
            entry.change = ((self.board.distance(offset) as i64) << mode_bits) + i64::from(mode) - i64::from(self.mode);
            if let Some(cost) = toll.plain().and_then(|cost| u32::try_from(cost).ok()) {
                return (entry, cost);
            }
        }
        self.tables.unusual.push((effect, entry));
        (Entry { change: 0, next: Probe { distance: self.tables.unusual.len() as i32, entries: 0 } }, 0)
    }
}
