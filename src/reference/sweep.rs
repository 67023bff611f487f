//! What each sweep gives.

use std::collections::{BTreeMap, BTreeSet};

use super::attempt::Attempt;
use super::interpreter::{Evaluated, Interpreter};
use crate::outcome::Fault;
use crate::rules::tree::{Sweep, SweepKind};
use crate::rules::{Cell, NEVER, Span, Value};

/// A sweep whose cells and moves have been evaluated.
struct SweepAtWork<'s, 'a> {
    interpreter: &'s mut Interpreter<'a>,
    attempt: &'s mut Attempt,
    sweep: &'s Sweep,
    /// Those on the grid, in reading order.
    cells: BTreeSet<Cell>,
    moves: Value,
    span: Span,
}

impl Interpreter<'_> {
    pub(super) fn sweep(
        &mut self,
        sweep: &Sweep,
        attempt: &mut Attempt,
        span: Span,
    ) -> Evaluated<Value> {
        let listed = self.value(&sweep.parts[Sweep::CELLS], attempt)?;
        let cells = listed.members().iter().map(Value::cell);
        let cells = cells
            .filter(|&cell| self.case.grid.index(cell).is_some())
            .collect();
        let moves = self.value(&sweep.parts[Sweep::MOVES], attempt)?;
        let mut work = SweepAtWork {
            interpreter: self,
            attempt,
            sweep,
            cells,
            moves,
            span,
        };
        match sweep.kind {
            SweepKind::Distance => work.distances(),
            SweepKind::Nearest => work.nearest(),
            SweepKind::Ways => work.ways(),
            SweepKind::Longest => work.longest(),
            SweepKind::Regions => work.regions(),
        }
    }
}

impl SweepAtWork<'_, '_> {
    /// One of the sweep's parts, for the move between two cells.
    fn part(&mut self, part: usize, from: Cell, to: Cell) -> Evaluated<Value> {
        self.interpreter.burn(1, self.span)?;
        self.attempt.set_local(self.sweep.from, Value::Cell(from));
        self.attempt.set_local(self.sweep.to, Value::Cell(to));
        self.interpreter
            .value(&self.sweep.parts[part], self.attempt)
    }

    fn neighbours(&self, cell: Cell) -> Vec<Cell> {
        self.interpreter.neighbours(cell, self.moves.members())
    }

    fn board(&self, values: &BTreeMap<Cell, i64>, elsewhere: i64) -> Value {
        let grid = &self.interpreter.case.grid;
        let value = |index| values.get(&grid.cell(index)).copied().unwrap_or(elsewhere);
        Value::list_of((0..grid.area()).map(value).map(Value::Integer))
    }

    /// The cells that one more move reaches for the first time. They are added to `seen`.
    fn next_ring(&mut self, ring: &[Cell], seen: &mut BTreeSet<Cell>) -> Evaluated<Vec<Cell>> {
        let mut next = Vec::new();
        for &from in ring {
            for to in self.neighbours(from) {
                if !seen.contains(&to) && self.part(Sweep::ALLOWS, from, to)?.boolean() {
                    seen.insert(to);
                    next.push(to);
                }
            }
        }
        Ok(next)
    }

    fn distances(&mut self) -> Evaluated<Value> {
        let mut seen = self.cells.clone();
        let mut ring: Vec<Cell> = seen.iter().copied().collect();
        let mut distances = BTreeMap::new();
        let mut moves = 0;
        while !ring.is_empty() {
            distances.extend(ring.iter().map(|&cell| (cell, moves)));
            ring = self.next_ring(&ring, &mut seen)?;
            moves += 1;
        }
        Ok(self.board(&distances, NEVER))
    }

    fn nearest(&mut self) -> Evaluated<Value> {
        let mut seen = self.cells.clone();
        let mut ring: Vec<Cell> = seen.iter().copied().collect();
        let mut found = Vec::new();
        let mut moves = 0;
        while !ring.is_empty() {
            for &cell in &ring {
                if self.part(Sweep::EXTRA, cell, cell)?.boolean() {
                    found.push(Value::list_of([Value::Cell(cell), Value::Integer(moves)]));
                }
            }
            if !found.is_empty() {
                break;
            }
            ring = self.next_ring(&ring, &mut seen)?;
            moves += 1;
        }
        found.sort();
        Ok(Value::list_of(found))
    }

    /// The allowed moves that routes from the sources take, each after all moves into its start.
    ///
    /// This is a topological order, by Kahn's algorithm: a cell is ready once every move into it
    /// has been listed. A cell that is never ready lies on a cycle, or behind one.
    fn moves_in_order(&mut self) -> Evaluated<Vec<(Cell, Cell)>> {
        let mut successors: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
        let mut moves_into: BTreeMap<Cell, usize> = BTreeMap::new();
        let mut open: Vec<Cell> = self.cells.iter().copied().collect();
        while let Some(from) = open.pop() {
            if successors.contains_key(&from) {
                continue;
            }
            let mut allowed = Vec::new();
            for to in self.neighbours(from) {
                if self.part(Sweep::ALLOWS, from, to)?.boolean() {
                    allowed.push(to);
                    *moves_into.entry(to).or_default() += 1;
                }
            }
            open.extend(&allowed);
            successors.insert(from, allowed);
        }

        let mut ready: Vec<Cell> = self
            .cells
            .iter()
            .copied()
            .filter(|cell| !moves_into.contains_key(cell))
            .collect();
        let mut ordered = Vec::new();
        while let Some(from) = ready.pop() {
            for to in successors.remove(&from).unwrap_or_default() {
                ordered.push((from, to));
                let waiting = moves_into.entry(to).or_default();
                *waiting -= 1;
                if *waiting == 0 {
                    ready.push(to);
                }
            }
        }
        if successors.is_empty() {
            Ok(ordered)
        } else {
            Err(Fault::cycle(self.span))
        }
    }

    fn ways(&mut self) -> Evaluated<Value> {
        let written = &self.sweep.parts[Sweep::EXTRA];
        let modulus = self.interpreter.value(written, self.attempt)?.integer();
        if modulus < 1 {
            return Err(Fault::division_by_zero(written.span));
        }
        // With no modulus, a count that is too large becomes `never`.
        let reduce = |count: i128| match modulus {
            NEVER => count.min(NEVER.into()) as i64,
            _ => (count % i128::from(modulus)) as i64,
        };
        let mut ways: BTreeMap<Cell, i64> =
            self.cells.iter().map(|&cell| (cell, reduce(1))).collect();
        for (from, to) in self.moves_in_order()? {
            let so_far = ways.get(&to).copied().unwrap_or(0);
            ways.insert(to, reduce(i128::from(so_far) + i128::from(ways[&from])));
        }
        Ok(self.board(&ways, 0))
    }

    fn longest(&mut self) -> Evaluated<Value> {
        let mut most: BTreeMap<Cell, i64> = self.cells.iter().map(|&cell| (cell, 0)).collect();
        for (from, to) in self.moves_in_order()? {
            let gain = self.part(Sweep::EXTRA, from, to)?.integer();
            let total = most[&from]
                .checked_add(gain)
                .ok_or_else(|| Fault::overflow(self.span))?;
            let known = most.entry(to).or_insert(total);
            *known = total.max(*known);
        }
        Ok(self.board(&most, NEVER))
    }

    fn regions(&mut self) -> Evaluated<Value> {
        let mut joined: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
        let mut left = self.cells.clone();
        for &from in &left {
            for to in self.neighbours(from) {
                if left.contains(&to) && self.part(Sweep::ALLOWS, from, to)?.boolean() {
                    joined.entry(from).or_default().push(to);
                    joined.entry(to).or_default().push(from);
                }
            }
        }
        let mut regions = Vec::new();
        while let Some(first) = left.pop_first() {
            let mut region = BTreeSet::from([first]);
            let mut open = vec![first];
            while let Some(cell) = open.pop() {
                for &next in joined.get(&cell).into_iter().flatten() {
                    if left.remove(&next) {
                        region.insert(next);
                        open.push(next);
                    }
                }
            }
            regions.push(Value::list_of(region.into_iter().map(Value::Cell)));
        }
        Ok(Value::list_of(regions))
    }
}
