//! Counts routes, or finds the one that gains most, in topological order (Kahn's algorithm).
//!
//! A first pass finds the cells that routes reach, and how many moves lead into each. The second
//! passes a cell's value on once all those moves have brought theirs. A cell that is left waiting
//! lies on a circle or behind one.

use std::mem;

use super::links::Links;
use crate::bits::zeros;
use crate::outcome::Fault;
use crate::procedure::runtime::{Runtime, Unstopped};
use crate::procedure::values::{Data, Numbers};
use crate::rules::NEVER;
use crate::rules::tree::SweepKind;

/// What is known of the routes into each cell.
pub(super) struct RouteSweep {
    values: Vec<i64>,
    pub(super) is_reached: Vec<bool>,
    /// `None` where gains are compared, and not routes counted.
    modulus: Option<i64>,
}

impl RouteSweep {
    pub(super) fn new(links: &Links, sources: &[u32], runtime: &mut Runtime) -> Unstopped<Self> {
        let span = links.code.span;
        let area = runtime.terrain.area();
        runtime.make_room(area, span)?;
        let counts = links.code.kind == SweepKind::Ways;
        let modulus = counts.then(|| (links.code.extra)(runtime)).transpose()?;
        let (at_source, elsewhere) = match modulus {
            Some(..=0) => return Err(Fault::division_by_zero(span).into()),
            Some(modulus) => (1 % modulus, 0),
            None => (0, NEVER),
        };
        let mut table = Self {
            values: if elsewhere == 0 {
                zeros(area)
            } else {
                vec![elsewhere; area]
            },
            is_reached: zeros(area),
            modulus,
        };
        for &source in sources {
            table.values[source as usize] = at_source;
            table.is_reached[source as usize] = true;
        }
        Ok(table)
    }

    #[inline(always)]
    pub(super) fn pass_on(
        &mut self,
        from: usize,
        to: usize,
        links: &Links,
        runtime: &mut Runtime,
    ) -> Unstopped<()> {
        let (brought, known) = (self.values[from], self.values[to]);
        let was_reached = mem::replace(&mut self.is_reached[to], true);
        self.values[to] = match self.modulus {
            // No modulus was given.
            Some(NEVER) => known.saturating_add(brought),
            Some(modulus) if known >= modulus - brought => known - (modulus - brought),
            Some(_) => known + brought,
            None => {
                let total = brought.checked_add(links.extra(from, to, runtime)?);
                let total = total.ok_or_else(|| Fault::overflow(links.code.span))?;
                if was_reached { total.max(known) } else { total }
            }
        };
        Ok(())
    }

    pub(super) fn into_board(self, runtime: &mut Runtime) -> Data {
        if runtime.is_observed {
            let cells = self.values.iter().zip(&self.is_reached);
            let reached = cells.filter(|(_, is_reached)| **is_reached);
            runtime.activity.routes += reached.map(|(&value, _)| value as f64).sum::<f64>();
        }
        Data::of_board(Numbers::Wide(self.values))
    }
}

pub(super) fn routes(links: &Links, sources: &[u32], runtime: &mut Runtime) -> Unstopped<Data> {
    let mut table = RouteSweep::new(links, sources, runtime)?;
    let mut sources = sources.to_vec();
    sources.sort_unstable();
    sources.dedup();

    let mut moves_into: Vec<u32> = zeros(runtime.terrain.area());
    let mut open = sources.clone();
    let mut waiting = 0;
    while let Some(from) = open.pop() {
        waiting += 1;
        links.follow(
            runtime,
            from as usize,
            &mut moves_into,
            |_, _| true,
            |moves_into, to| {
                // So far, only the sources count as reached.
                if moves_into[to] == 0 && !table.is_reached[to] {
                    open.push(to as u32);
                }
                moves_into[to] += 1;
            },
        )?;
    }
    links.charge(2 * waiting, runtime)?;

    // With each cell, the moves of one route to it.
    let mut ready: Vec<(usize, i64)> = sources.iter().map(|&source| (source as usize, 0)).collect();
    ready.retain(|&(source, _)| moves_into[source] == 0);
    let mut targets = Vec::new();
    while let Some((from, moves)) = ready.pop() {
        waiting -= 1;
        runtime.activity.farthest = runtime.activity.farthest.max(moves);
        links.targets(runtime, from, &mut targets)?;
        for &to in &targets {
            table.pass_on(from, to, links, runtime)?;
            moves_into[to] -= 1;
            if moves_into[to] == 0 {
                ready.push((to, moves + 1));
            }
        }
    }
    if waiting > 0 {
        return Err(Fault::cycle(links.code.span).into());
    }
    Ok(table.into_board(runtime))
}
