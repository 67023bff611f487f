//! Expressions for a batch of cells at once. Each function gives `None` for what lanes cannot do.

use super::compiler::Compiler;
use super::places::LaneScope;
use crate::bits::Bitmap;
use crate::procedure::arithmetic::{self, CodeBuilder, WordFunction};
use crate::procedure::lanes::{LaneClosure, Lanes, apply_to_small, fall_back};
use crate::procedure::runtime::Unstopped;
use crate::procedure::values::{Numbers, outside_of};
use crate::rules::Span;
use crate::rules::tree::{Expression, ExpressionKind, Operation, Quantifier, Reading, Type};

const MOST_LANE_DEPTH: usize = 3;

/// Builds the code for one operation on lanes.
struct ManyValues {
    operands: [LaneClosure; 2],
    /// The operation, if it may be tried on small lanes first.
    on_small: Option<Operation>,
}

impl CodeBuilder for ManyValues {
    type Built = LaneClosure;

    fn build(self, function: impl WordFunction) -> LaneClosure {
        let Self {
            operands: [left, right],
            on_small,
        } = self;
        Box::new(move |runtime, batch| {
            let (left, right) = (left(runtime, batch)?, right(runtime, batch)?);
            if let Some(operation) = on_small
                && let Some(results) = apply_to_small(operation, [&left, &right], batch.len())
            {
                return Ok(results);
            }
            left.zip(&right, batch.len(), batch.counting.as_ref(), function)
        })
    }
}

impl Compiler<'_> {
    /// An expression in which these locals are cells of the grid at a fixed move from each lane's own.
    pub(super) fn in_lanes(
        &mut self,
        places: &[usize],
        expression: &Expression,
    ) -> Option<LaneClosure> {
        let scope = self.lane_scope(places)?;
        self.loop_body_in_lanes(&scope, expression)
    }

    /// A loop's body is compiled twice, for single values and for lanes, and so is each loop inside
    /// it. Giving up on lanes deep inside lanes keeps the code from doubling with every level.
    pub(super) fn loop_body_in_lanes(
        &mut self,
        scope: &LaneScope,
        body: &Expression,
    ) -> Option<LaneClosure> {
        if self.lane_depth == MOST_LANE_DEPTH {
            return None;
        }
        self.lane_depth += 1;
        let code = self.repeated(true, |compiler| compiler.lanes(scope, body));
        self.lane_depth -= 1;
        code
    }

    /// `None` where edges wrap, since a move then adds no fixed amount to a cell's index.
    pub(super) fn lane_scope(&self, places: &[usize]) -> Option<LaneScope> {
        (!self.problem.edges_wrap).then(|| LaneScope {
            places: places.to_vec(),
            on_grid: places.to_vec(),
            ..LaneScope::default()
        })
    }

    pub(super) fn lanes(
        &mut self,
        scope: &LaneScope,
        expression: &Expression,
    ) -> Option<LaneClosure> {
        if !expression.value_type.is_scalar() {
            return None;
        }
        if scope.is_uniform(expression) {
            let word = self.word(expression);
            return Some(Box::new(move |runtime, _| word(runtime).map(Lanes::Same)));
        }
        if let Some(step) = self.place(scope, expression) {
            return Some(Box::new(move |runtime, batch| {
                let step = runtime.terrain.flattened(step(runtime, batch)?);
                let cells = runtime.terrain.cells_of(batch.rows.clone());
                Ok(Numbers::Wide(cells.map(|cell| cell + step).collect()).into())
            }));
        }
        if let Some(total) = self.total_of_region(scope, expression) {
            return Some(total);
        }
        match &expression.kind {
            ExpressionKind::Read(Reading::Local(local)) => {
                let slot = self.local(*local);
                Some(Box::new(move |_, batch| {
                    batch.slot(slot).held.clone().ok_or_else(fall_back)
                }))
            }
            ExpressionKind::And(pair) => self.and_in_lanes(scope, pair),
            ExpressionKind::Or(pair) => self.or_in_lanes(scope, pair),
            ExpressionKind::Apply(Operation::Not, operands) => {
                let test = self.flags(scope, &operands[0])?;
                Some(Box::new(move |runtime, batch| {
                    Ok(Lanes::Flags(test(runtime, batch)?.inverted()))
                }))
            }
            ExpressionKind::If(parts) => {
                let test = self.flags(scope, &parts[0])?;
                let [then, otherwise] = self.both(scope, &parts[1..])?;
                Some(Box::new(move |runtime, batch| {
                    let test = test(runtime, batch)?;
                    let then = batch.guarded(runtime, &then, || test.clone())?;
                    let otherwise =
                        batch.guarded(runtime, &otherwise, || test.clone().inverted())?;
                    Ok(then.or_else(&test, &otherwise))
                }))
            }
            ExpressionKind::Bind(local, pair) => {
                let (bind, inner) = self.bind_in_lanes(scope, *local, &pair[0])?;
                let body = self.lanes(&inner, &pair[1])?;
                Some(Box::new(move |runtime, batch| {
                    bind(runtime, batch).and_then(|()| body(runtime, batch))
                }))
            }
            ExpressionKind::Quantify(quantifier, local, pair) => {
                self.total_in_lanes(scope, *quantifier, *local, pair, expression.span)
            }
            ExpressionKind::Apply(Operation::TileAt | Operation::BoardAt, operands) => {
                self.read_in_lanes(scope, operands, outside_of(&expression.value_type))
            }
            ExpressionKind::Apply(Operation::In, operands) => {
                self.membership_in_lanes(scope, operands)
            }
            ExpressionKind::Apply(operation, operands) if (1..=2).contains(&operands.len()) => {
                let is_on_integers = operands[0].value_type == Type::Integer;
                let builder = ManyValues {
                    operands: self.both(scope, operands)?,
                    on_small: (is_on_integers || operation.is_comparison()).then_some(*operation),
                };
                arithmetic::build(*operation, operands, builder)
            }
            _ => None,
        }
    }

    /// A boolean.
    pub(super) fn flags(
        &mut self,
        scope: &LaneScope,
        test: &Expression,
    ) -> Option<LaneClosure<Bitmap>> {
        let lanes = self.lanes(scope, test)?;
        Some(Box::new(move |runtime, batch| {
            Ok(lanes(runtime, batch)?.into_flags(batch.len()))
        }))
    }

    fn and_in_lanes(
        &mut self,
        scope: &LaneScope,
        [first, second]: &[Expression; 2],
    ) -> Option<LaneClosure> {
        let (first, second) = (self.flags(scope, first)?, self.flags(scope, second)?);
        Some(Box::new(move |runtime, batch| {
            let first = first(runtime, batch)?;
            let second = batch.guarded(runtime, &second, || first.clone())?;
            Ok(Lanes::Flags(second.and(&first)))
        }))
    }

    fn or_in_lanes(
        &mut self,
        scope: &LaneScope,
        [first, second]: &[Expression; 2],
    ) -> Option<LaneClosure> {
        let (first, second) = (self.flags(scope, first)?, self.flags(scope, second)?);
        Some(Box::new(move |runtime, batch| {
            let first = first(runtime, batch)?;
            let second = batch.guarded(runtime, &second, || first.clone().inverted())?;
            Ok(Lanes::Flags(second.or(&first)))
        }))
    }

    /// The code of one operand or two. A missing second one is 0.
    fn both(&mut self, scope: &LaneScope, operands: &[Expression]) -> Option<[LaneClosure; 2]> {
        let left = self.lanes(scope, &operands[0])?;
        let right: LaneClosure = match operands.get(1) {
            Some(right) => self.lanes(scope, right)?,
            None => Box::new(|_, _| Ok(Lanes::Same(0))),
        };
        Some([left, right])
    }

    /// The code that gives a local its value, and the scope in which it has it.
    pub(super) fn bind_in_lanes(
        &mut self,
        scope: &LaneScope,
        local: usize,
        value: &Expression,
    ) -> Option<(LaneClosure<()>, LaneScope)> {
        let slot = self.local(local);
        if scope.is_uniform(value) {
            let value = self.data(value);
            let bind: LaneClosure<()> =
                Box::new(move |runtime, _| value(runtime).map(|data| runtime.slots[slot] = data));
            return Some((bind, scope.clone()));
        }
        if let Some(step) = self.place(scope, value) {
            let bind: LaneClosure<()> = Box::new(move |runtime, batch| {
                step(runtime, batch).map(|step| batch.slot(slot).step = step)
            });
            return Some((bind, scope.with_place(local)));
        }
        let value = self.lanes(scope, value)?;
        let bind: LaneClosure<()> = Box::new(move |runtime, batch| {
            value(runtime, batch).map(|lanes| batch.slot(slot).held = Some(lanes))
        });
        Some((bind, scope.with_held(local)))
    }

    /// The operands are a board and a cell, or for the grid only a cell.
    fn read_in_lanes(
        &mut self,
        scope: &LaneScope,
        operands: &[Expression],
        outside: i64,
    ) -> Option<LaneClosure> {
        let cell = operands.last()?;
        let step = self.place(scope, cell)?;
        let is_on_grid = scope.is_on_grid(cell);
        let board = match operands {
            [board, _] => Some(scope.is_uniform(board).then(|| self.data(board))?),
            _ => None,
        };
        Some(Box::new(move |runtime, batch| {
            let step = step(runtime, batch)?;
            let values = match &board {
                Some(board) => batch.read_board(board(runtime)?.board(), step),
                None => batch.read_tiles(&runtime.case.grid.tiles, step),
            };
            if is_on_grid {
                return Ok(values);
            }
            Ok(values.or_else(&batch.on_grid(step), &Lanes::Same(outside)))
        }))
    }

    fn membership_in_lanes(
        &mut self,
        scope: &LaneScope,
        operands: &[Expression],
    ) -> Option<LaneClosure> {
        let values = self.lanes(scope, &operands[0])?;
        let list = &operands[1];
        if let Some(ends) = list.operands_of(Operation::Range) {
            let [least, most] = self.both(scope, ends)?;
            return Some(Box::new(move |runtime, batch| {
                let values = values(runtime, batch)?;
                let len = batch.len();
                let flags = match (least(runtime, batch)?, most(runtime, batch)?) {
                    (Lanes::Same(least), Lanes::Same(most)) => values.within(least..=most, len),
                    (least, most) => {
                        at_most(&least, &values, len).and(&at_most(&values, &most, len))
                    }
                };
                Ok(Lanes::Flags(flags))
            }));
        }
        let span = list.span;
        let list = scope.is_uniform(list).then(|| self.data(list))?;
        Some(Box::new(move |runtime, batch| {
            let (values, list) = (values(runtime, batch)?, list(runtime)?);
            runtime.spend(list.len(), span)?;
            Ok(Lanes::Flags(values.among(list.words(), batch.len())))
        }))
    }

    /// A sum, a count, `any` or `all` over the cells near each lane's, or over one list for all.
    fn total_in_lanes(
        &mut self,
        scope: &LaneScope,
        quantifier: Quantifier,
        local: usize,
        [list, body]: &[Expression; 2],
        span: Span,
    ) -> Option<LaneClosure> {
        let combine = match quantifier {
            Quantifier::Any => any_of,
            Quantifier::All => all_of,
            Quantifier::Count | Quantifier::Sum => sum_of,
            _ => return None,
        };
        let empty = i64::from(quantifier == Quantifier::All);
        let slot = self.local(local);
        if scope.is_uniform(list) {
            let body = self.lanes(scope, body)?;
            let list = self.data(list);
            return Some(Box::new(move |runtime, batch| {
                let mut total = Lanes::Same(empty);
                for member in list(runtime)?.members() {
                    batch.charge(runtime, span)?;
                    runtime.slots[slot] = member;
                    total = combine(total, body(runtime, batch)?, batch.len())?;
                }
                Ok(total)
            }));
        }
        let steps = self.places_near(scope, list)?;
        let body = self.lanes(&scope.with_place_on_grid(local), body)?;
        Some(Box::new(move |runtime, batch| {
            let mut total = Lanes::Same(empty);
            for step in steps(runtime, batch)? {
                batch.charge(runtime, span)?;
                batch.slot(slot).step = step;
                let values = body(runtime, batch)?;
                let values = values.or_else(&batch.on_grid(step), &Lanes::Same(empty));
                total = combine(total, values, batch.len())?;
            }
            Ok(total)
        }))
    }
}

fn at_most(left: &Lanes, right: &Lanes, len: usize) -> Bitmap {
    match apply_to_small(Operation::LessOrEqual, [left, right], len) {
        Some(holds) => holds.into_flags(len),
        None => Bitmap::of_pairs(&left.words(len), &right.words(len), |a, b| a <= b),
    }
}

fn any_of(one: Lanes, other: Lanes, len: usize) -> Unstopped<Lanes> {
    Ok(Lanes::Flags(one.into_flags(len).or(&other.into_flags(len))))
}

fn all_of(one: Lanes, other: Lanes, len: usize) -> Unstopped<Lanes> {
    Ok(Lanes::Flags(
        one.into_flags(len).and(&other.into_flags(len)),
    ))
}

fn sum_of(one: Lanes, other: Lanes, len: usize) -> Unstopped<Lanes> {
    apply_to_small(Operation::Add, [&one, &other], len)
        .map_or_else(|| one.zip(&other, len, None, i64::checked_add), Ok)
}
