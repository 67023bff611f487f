//! Turns a mode's moves into probes. Moves that begin by reading the same cell share one.

use std::ops::Range;

use super::{Entry, Probe, Tables, UNUSUAL};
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
    pub(super) fn probes(&mut self, mut moves: Vec<Pending>) -> Range<u32> {
        let mut probes = Vec::new();
        while let Some(&(guards, effect)) = moves.first() {
            let (distance, entries) = match guards.first() {
                None => {
                    moves.remove(0);
                    (0, vec![self.entry(effect); self.classes])
                }
                Some(first) => {
                    let reads_it =
                        |(guards, _): &mut Pending| guards.first().is_some_and(|guard| guard.offset == first.offset);
                    let group: Vec<Pending> = moves.extract_if(.., reads_it).collect();
                    (self.board.distance(first.offset) as i32, self.entries(&group))
                }
            };
            probes.push(Probe { distance, entries: self.tables.entries.len() as u32 });
            self.tables.entries.extend(entries);
        }
        let first = self.tables.probes.len() as u32;
        self.tables.probes.extend(probes);
        first..self.tables.probes.len() as u32
    }

    /// An entry for each class of the cell that all these moves read first.
    fn entries(&mut self, group: &[Pending]) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::with_capacity(self.classes);
        for class in 0..self.classes {
            let passes = |(guards, _): &Pending, class: usize| guards[0].classes >> class & 1 != 0;
            let is_alike =
                |other: &usize| group.iter().all(|pending| passes(pending, *other) == passes(pending, class));
            if let Some(alike) = (0..class).find(is_alike) {
                entries.push(entries[alike].clone());
                continue;
            }
            let passing = group.iter().filter(|pending| passes(pending, class));
            let mut rest: Vec<Pending> = passing.map(|&(guards, effect)| (&guards[1..], effect)).collect();
            let settled = rest.iter().position(|(guards, _)| guards.is_empty());
            let mut entry = settled.map(|index| self.entry(rest.remove(index).1)).unwrap_or_default();
            if !rest.is_empty() {
                let more = self.probes(rest);
                entry.more = self.tables.groups.len() as u32;
                self.tables.groups.push(more);
            }
            entries.push(entry);
        }
        entries
    }

    fn entry(&mut self, effect: Effect) -> Entry {
        let mut change = 0;
        if let Effect::Go { offset, mode, toll } = effect {
            let mode_bits = self.tables.made_for.2.mode_bits;
            change = ((self.board.distance(offset) as i64) << mode_bits) + i64::from(mode) - i64::from(self.mode);
            if let Some(cost) = toll.plain().filter(|&cost| cost < UNUSUAL.into()) {
                return Entry { change, cost: cost as u32, more: 0 };
            }
        }
        self.tables.unusual.push(effect);
        Entry { change, cost: UNUSUAL + self.tables.unusual.len() as u32 - 1, more: 0 }
    }
}
