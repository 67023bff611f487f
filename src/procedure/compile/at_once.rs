//! `for p in everywhere at once`, for a batch of cells at a time.
//!
//! Such a loop reads only what stood before it. So if all that it writes is `+=` and `-=` on boards,
//! the order of its passes does not matter, and they can be made side by side.

use super::compiler::Compiler;
use super::places::LaneScope;
use crate::bits::Bitmap;
use crate::procedure::lanes::{Addition, CellBatch, LaneClosure, fall_back, in_batches};
use crate::procedure::runtime::{Runtime, Unstopped};
use crate::rules::Span;
use crate::rules::tree::{Expression, Operation, Statement, StatementKind, Target, Type};

/// With fewer lanes, making a test again takes no longer than looking up its kept result.
const LEAST_KEPT_LANES: usize = 256;
/// What is kept takes at most so many bits for each cell.
const MOST_KEPT_TESTS: usize = 64;

/// The last argument says in which lanes the statements are carried out.
pub(super) type LaneBlock =
    Box<dyn Fn(&mut Runtime, &mut CellBatch, &Bitmap) -> Unstopped<()> + Send + Sync>;

impl Compiler<'_> {
    pub(super) fn block_in_lanes(
        &mut self,
        scope: &LaneScope,
        block: &[Statement],
    ) -> Option<LaneBlock> {
        let mut scope = scope.clone();
        let mut statements = Vec::new();
        for statement in block {
            statements.push(self.statement_in_lanes(&mut scope, statement)?);
        }
        Some(Box::new(move |runtime, batch, active| {
            statements
                .iter()
                .try_for_each(|statement| statement(runtime, batch, active))
        }))
    }

    fn statement_in_lanes(
        &mut self,
        scope: &mut LaneScope,
        statement: &Statement,
    ) -> Option<LaneBlock> {
        match &statement.kind {
            StatementKind::Assign(Target::Local(local), value) => {
                let bind;
                (bind, *scope) = self.bind_in_lanes(scope, *local, value)?;
                Some(Box::new(move |runtime, batch, _| bind(runtime, batch)))
            }
            StatementKind::If(test, then, otherwise) => {
                let branch = self.branch(test.span);
                let test = self.test_in_lanes(scope, test)?;
                let has_else = !otherwise.is_empty();
                let then = self.block_in_lanes(scope, then)?;
                let otherwise = self.block_in_lanes(scope, otherwise)?;
                Some(Box::new(move |runtime, batch, active| {
                    let test = test(runtime, batch)?;
                    // Both branches run, so both count as taken.
                    runtime.activity.branches[branch] = [true; 2];
                    if has_else {
                        otherwise(runtime, batch, &active.clone().and_not(&test))?;
                    }
                    then(runtime, batch, &test.and(active))
                }))
            }
            StatementKind::For(local, list, body) => {
                let (slot, span) = (self.local(*local), statement.span);
                let steps = self.places_near(scope, list)?;
                let body = self.block_in_lanes(&scope.with_place_on_grid(*local), body)?;
                Some(Box::new(move |runtime, batch, active| {
                    for step in steps(runtime, batch)? {
                        batch.charge(runtime, span)?;
                        batch.slot(slot).step = step;
                        body(runtime, batch, &batch.on_grid(step).and(active))?;
                    }
                    Ok(())
                }))
            }
            StatementKind::Store(Target::Variable(number), Some(operation), pair) => {
                self.add_in_lanes(scope, *number, *operation, pair)
            }
            _ => None,
        }
    }

    /// The condition of an `if`. One that asks only what the case holds at a place gives the same in
    /// every round, so it is kept.
    fn test_in_lanes(
        &mut self,
        scope: &LaneScope,
        test: &Expression,
    ) -> Option<LaneClosure<Bitmap>> {
        let flags = self.flags(scope, test)?;
        let mut places = scope.places.iter();
        let Some(&place) = places.find(|&&place| test.varies_only_with(place)) else {
            return Some(flags);
        };
        let slot = self.local(place);
        let site = self.kept_tests;
        self.kept_tests += 1;
        Some(Box::new(move |runtime, batch| {
            let key = (site, batch.step(slot), batch.rows.start);
            if let Some(kept) = runtime.kept_flags.get(&key) {
                return Ok(kept.clone());
            }
            let flags = flags(runtime, batch)?;
            let kept_bits = runtime.kept_flags.len() * batch.len();
            let has_room = kept_bits < MOST_KEPT_TESTS * runtime.terrain.area();
            if batch.len() >= LEAST_KEPT_LANES && has_room {
                runtime.kept_flags.insert(key, flags.clone());
            }
            Ok(flags)
        }))
    }

    fn add_in_lanes(
        &mut self,
        scope: &LaneScope,
        slot: usize,
        operation: Operation,
        [place, amount]: &[Expression; 2],
    ) -> Option<LaneBlock> {
        let [board, cell] = place.operands_of(Operation::BoardAt)? else {
            return None;
        };
        if board.reading().is_none() || place.value_type != Type::Integer {
            return None;
        }
        let times = if operation == Operation::Subtract {
            -1
        } else {
            1
        };
        let is_on_grid = scope.is_on_grid(cell);
        let step = self.place(scope, cell)?;
        let amount = self.lanes(scope, amount)?;
        Some(Box::new(move |runtime, batch, active| {
            let step = step(runtime, batch)?;
            if !is_on_grid && active.clone().and_not(&batch.on_grid(step)).has_any() {
                return Err(fall_back());
            }
            let addition = Addition {
                slot,
                first: batch.first_index(step),
                amounts: amount(runtime, batch)?,
                active,
                times,
            };
            batch.additions.add(addition, &mut runtime.slots)
        }))
    }
}

/// Runs the body for all cells, and tells whether lanes could. If not, the variables are put back
/// as they were before the loop.
pub(super) fn run_in_lanes(
    body: &LaneBlock,
    variables: usize,
    runtime: &mut Runtime,
    span: Span,
) -> Unstopped<bool> {
    let is_done = in_batches(runtime, span, |runtime, batch| {
        body(runtime, batch, &Bitmap::filled(batch.len(), true))?;
        batch.additions.settle();
        if batch.rows.end == runtime.terrain.rows {
            batch.additions.finish(&mut runtime.slots);
        }
        Ok(())
    })?;
    if !is_done {
        let (now, before) = runtime.slots.split_at_mut(variables);
        now.clone_from_slice(&before[..variables]);
    }
    Ok(is_done)
}

/// Whether each local is set only once, so that it can be given a value in all lanes at a time.
pub(super) fn sets_locals_once(block: &[Statement], set: &mut Vec<usize>) -> bool {
    block.iter().all(|statement| {
        let local = statement.kind.local_set();
        let is_first = local.is_none_or(|local| !set.contains(&local));
        set.extend(local);
        is_first
            && statement
                .blocks()
                .iter()
                .all(|inner| sets_locals_once(inner, set))
    })
}
