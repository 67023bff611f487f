//! Expressions. A single value is compiled to give a word, and anything else to give data.

use super::compiler::Compiler;
use crate::outcome::Fault;
use crate::procedure::arithmetic::{self, CodeBuilder, FaultSite, WordFunction};
use crate::procedure::runtime::{Closure, Runtime, Unstopped};
use crate::procedure::values::{Data, offset_in, outside_of, word_of};
use crate::rules::Span;
use crate::rules::tree::{BoardOperation, Expression, ExpressionKind, Operation, Reading, Type};

/// So many members are searched in the time of one pass of a loop.
const MEMBERS_SEARCHED_PER_WORK: usize = 16;

/// Builds the code for one operation on single values.
struct OneValue<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    operands: &'c [Expression],
    fault_site: FaultSite,
}

impl CodeBuilder for OneValue<'_, '_> {
    type Built = Closure<i64>;

    fn build(self, function: impl WordFunction) -> Closure<i64> {
        let fault_site = self.fault_site;
        let apply = move |left, right| -> Unstopped<i64> {
            Ok(function(left, right).ok_or_else(|| fault_site.fault(left, right))?)
        };
        let left = self.compiler.word(&self.operands[0]);
        let Some(right) = self.operands.get(1) else {
            return Box::new(move |runtime| apply(left(runtime)?, 0));
        };
        if let Some(right) = right.literal().map(word_of) {
            return Box::new(move |runtime| apply(left(runtime)?, right));
        }
        let right = self.compiler.word(right);
        Box::new(move |runtime| apply(left(runtime)?, right(runtime)?))
    }
}

impl Compiler<'_> {
    /// An expression that is a single value.
    pub(in crate::procedure) fn word(&mut self, expression: &Expression) -> Closure<i64> {
        if self.is_worth_caching(expression) {
            let data = self.data(expression);
            return Box::new(move |runtime| Ok(data(runtime)?.word()));
        }
        match &expression.kind {
            ExpressionKind::Literal(value) => {
                let word = word_of(value);
                Box::new(move |_| Ok(word))
            }
            ExpressionKind::Read(reading) => self.read_word(*reading),
            ExpressionKind::And(pair) => {
                let [first, second] = pair.each_ref().map(|side| self.word(side));
                Box::new(move |runtime| {
                    if first(runtime)? == 0 {
                        Ok(0)
                    } else {
                        second(runtime)
                    }
                })
            }
            ExpressionKind::Or(pair) => {
                let [first, second] = pair.each_ref().map(|side| self.word(side));
                Box::new(move |runtime| {
                    if first(runtime)? == 0 {
                        second(runtime)
                    } else {
                        Ok(1)
                    }
                })
            }
            ExpressionKind::If(parts) => self.conditional(parts, Self::word),
            ExpressionKind::Bind(local, pair) => self.bind(*local, pair, Self::word),
            ExpressionKind::Quantify(quantifier, local, pair) => {
                self.total(*quantifier, *local, pair, expression.span)
            }
            ExpressionKind::Apply(operation, operands) => {
                let fault_site = FaultSite::of(*operation, &operands[0], expression.span);
                let builder = OneValue {
                    compiler: self,
                    operands,
                    fault_site,
                };
                arithmetic::build(*operation, operands, builder)
                    .unwrap_or_else(|| self.word_from_whole(*operation, operands, expression))
            }
            ExpressionKind::Sweep(_) => unreachable!("no sweep gives a single value"),
        }
    }

    /// Any expression.
    pub(in crate::procedure) fn data(&mut self, expression: &Expression) -> Closure<Data> {
        if self.is_worth_caching(expression) {
            let code = self.repeated(false, |compiler| compiler.data(expression));
            return self.cache(code);
        }
        if expression.value_type.is_scalar() {
            let word = self.word(expression);
            return Box::new(move |runtime| word(runtime).map(Data::Word));
        }
        let span = expression.span;
        match &expression.kind {
            ExpressionKind::Read(reading) => self.read_data(*reading, &expression.value_type),
            ExpressionKind::If(parts) => self.conditional(parts, Self::data),
            ExpressionKind::Bind(local, pair) => self.bind(*local, pair, Self::data),
            ExpressionKind::Quantify(quantifier, local, pair) => {
                self.comprehension(*quantifier, *local, pair, span)
            }
            ExpressionKind::Sweep(sweep) => self.sweep(sweep, span),
            ExpressionKind::Apply(Operation::Index | Operation::Lookup, operands) => {
                self.member(operands, span)
            }
            ExpressionKind::Apply(operation, operands) => {
                self.list(*operation, operands, expression)
            }
            ExpressionKind::Literal(_) | ExpressionKind::And(_) | ExpressionKind::Or(_) => {
                unreachable!("these are single values")
            }
        }
    }

    fn is_worth_caching(&self, expression: &Expression) -> bool {
        let is_leaf = matches!(
            expression.kind,
            ExpressionKind::Literal(_) | ExpressionKind::Read(_)
        );
        self.is_repeated && !is_leaf && expression.varying_part().is_none()
    }

    /// The slot of a variable or a local. `None` for any other reading.
    fn slot_of(&self, reading: Option<Reading>) -> Option<usize> {
        match reading? {
            Reading::Variable(number) => Some(self.variable(number)),
            Reading::Local(number) => Some(self.local(number)),
            _ => None,
        }
    }

    fn read_word(&mut self, reading: Reading) -> Closure<i64> {
        if let Some(slot) = self.slot_of(Some(reading)) {
            return Box::new(move |runtime| Ok(runtime.slots[slot].word()));
        }
        match reading {
            Reading::Rows => Box::new(|runtime| Ok(runtime.terrain.rows as i64)),
            Reading::Cols => Box::new(|runtime| Ok(runtime.terrain.cols as i64)),
            Reading::Round => Box::new(|runtime| Ok(runtime.round)),
            Reading::Best => Box::new(|runtime| Ok(runtime.best)),
            Reading::Ways => Box::new(|runtime| Ok(runtime.ways)),
            // The number is put in when the answer is printed.
            Reading::Case => Box::new(|_| Ok(0)),
            Reading::Field(number) => {
                Box::new(move |runtime| Ok(word_of(&runtime.case.fields[number])))
            }
            _ => {
                let data = self.read_data(reading, &Type::Nothing);
                Box::new(move |runtime| Ok(data(runtime)?.word()))
            }
        }
    }

    fn read_data(&mut self, reading: Reading, value_type: &Type) -> Closure<Data> {
        if let Some(slot) = self.slot_of(Some(reading)) {
            return Box::new(move |runtime| Ok(runtime.slots[slot].clone()));
        }
        match reading {
            Reading::Constant(number) => self.constant(number),
            Reading::Field(number) => {
                let value_type = value_type.clone();
                self.cache(Box::new(move |runtime| {
                    Ok(Data::of_value(&runtime.case.fields[number], &value_type))
                }))
            }
            _ => unreachable!("a procedure cannot read {reading:?}"),
        }
    }

    fn conditional<T: 'static>(
        &mut self,
        parts: &[Expression; 3],
        compile: fn(&mut Self, &Expression) -> Closure<T>,
    ) -> Closure<T> {
        let test = self.word(&parts[0]);
        let then = compile(self, &parts[1]);
        let otherwise = compile(self, &parts[2]);
        Box::new(move |runtime| {
            if test(runtime)? == 0 {
                otherwise(runtime)
            } else {
                then(runtime)
            }
        })
    }

    fn bind<T: 'static>(
        &mut self,
        local: usize,
        pair: &[Expression; 2],
        compile: fn(&mut Self, &Expression) -> Closure<T>,
    ) -> Closure<T> {
        let slot = self.local(local);
        let argument = self.data(&pair[0]);
        let body = compile(self, &pair[1]);
        Box::new(move |runtime| {
            runtime.slots[slot] = argument(runtime)?;
            body(runtime)
        })
    }

    /// An operation that reads the grid, or takes something that has parts, and gives a single value.
    fn word_from_whole(
        &mut self,
        operation: Operation,
        operands: &[Expression],
        whole: &Expression,
    ) -> Closure<i64> {
        let span = whole.span;
        let outside = outside_of(&whole.value_type);
        match operation {
            Operation::TileAt => {
                let cell = self.word(&operands[0]);
                Box::new(move |runtime| {
                    let cell = cell(runtime)?;
                    Ok(runtime
                        .terrain
                        .index(cell)
                        .map_or(outside, |index| runtime.case.grid.code(index)))
                })
            }
            Operation::BoardAt => self.board_at(operands, outside),
            Operation::In => {
                let value = self.data(&operands[0]);
                let holds = self.membership(&operands[1]);
                Box::new(move |runtime| {
                    let value = value(runtime)?;
                    holds(runtime, &value).map(i64::from)
                })
            }
            Operation::Index | Operation::Lookup => {
                let member = self.member(operands, span);
                Box::new(move |runtime| Ok(member(runtime)?.word()))
            }
            Operation::Length => {
                if let Some(slot) = self.slot_of(operands[0].reading()) {
                    return Box::new(move |runtime| Ok(runtime.slots[slot].len() as i64));
                }
                let list = self.data(&operands[0]);
                Box::new(move |runtime| Ok(list(runtime)?.len() as i64))
            }
            Operation::OnBoards(BoardOperation::FieldOf(number)) => {
                let record = self.data(&operands[0]);
                Box::new(move |runtime| Ok(record(runtime)?.words()[number]))
            }
            Operation::OnBoards(BoardOperation::Shift) => {
                let [cell, step] = [0, 1].map(|at| self.word(&operands[at]));
                Box::new(move |runtime| {
                    let (cell, step) = (cell(runtime)?, step(runtime)?);
                    Ok(runtime.terrain.shifted(cell, step))
                })
            }
            _ => self.comparison(operation, operands, span),
        }
    }

    fn board_at(&mut self, operands: &[Expression], outside: i64) -> Closure<i64> {
        let cell = self.word(&operands[1]);
        if let Some(slot) = self.slot_of(operands[0].reading()) {
            return Box::new(move |runtime| {
                let cell = cell(runtime)?;
                let board = runtime.slots[slot].board();
                Ok(runtime.terrain.read(board, cell, outside))
            });
        }
        let board = self.data(&operands[0]);
        Box::new(move |runtime| {
            let (board, cell) = (board(runtime)?, cell(runtime)?);
            Ok(runtime.terrain.read(board.board(), cell, outside))
        })
    }

    /// An operation that goes through two wholes, or looks for a value in one.
    fn comparison(
        &mut self,
        operation: Operation,
        operands: &[Expression],
        span: Span,
    ) -> Closure<i64> {
        let compare: fn(&Data, &Data) -> i64 = match operation {
            Operation::Equal => |left, right| (left == right).into(),
            Operation::NotEqual => |left, right| (left != right).into(),
            Operation::Position => |value, list| {
                list.position_of(value)
                    .map_or(0, |offset| offset as i64 + 1)
            },
            Operation::SameMembers => |left, right| (as_set(left) == as_set(right)).into(),
            _ => unreachable!("{operation:?} gives no single value"),
        };
        let [left, right] = [0, 1].map(|at| self.data(&operands[at]));
        Box::new(move |runtime| {
            let (left, right) = (left(runtime)?, right(runtime)?);
            runtime.spend(right.len() / MEMBERS_SEARCHED_PER_WORK, span)?;
            Ok(compare(&left, &right))
        })
    }

    /// Whether a value is in a list. A range is tested by its ends.
    pub(super) fn membership(&mut self, list: &Expression) -> MembershipTest {
        if let Some([least, most]) = list.operands_of(Operation::Range) {
            let [least, most] = [least, most].map(|end| self.word(end));
            return Box::new(move |runtime, value| {
                Ok((least(runtime)?..=most(runtime)?).contains(&value.word()))
            });
        }
        let span = list.span;
        let list = self.data(list);
        Box::new(move |runtime, value| {
            let list = list(runtime)?;
            if let Data::Cells(set) = &list {
                let index = runtime.terrain.index(value.word());
                return Ok(index.is_some_and(|index| set.bits.has(index)));
            }
            runtime.spend(list.len() / MEMBERS_SEARCHED_PER_WORK, span)?;
            Ok(list.position_of(value).is_some())
        })
    }

    /// `list[position]` or `table[key]`.
    fn member(&mut self, operands: &[Expression], span: Span) -> Closure<Data> {
        let whole = self.data(&operands[0]);
        let key = self.word(&operands[1]);
        let Type::Table(key_type, _) = &operands[0].value_type else {
            return Box::new(move |runtime| {
                let (list, position) = (whole(runtime)?, key(runtime)?);
                Ok(list.get(offset_in(list.len(), position, span)?))
            });
        };
        let key_type = Type::clone(key_type);
        Box::new(move |runtime| {
            let (table, key) = (whole(runtime)?, Data::Word(key(runtime)?));
            match table.get(0).position_of(&key) {
                Some(offset) => Ok(table.get(1).get(offset)),
                None => Err(Fault::no_such_key(&key.to_value(&key_type), span).into()),
            }
        })
    }
}

type MembershipTest = Box<dyn Fn(&mut Runtime, &Data) -> Unstopped<bool> + Send + Sync>;

fn as_set(list: &Data) -> Vec<Data> {
    let mut members: Vec<Data> = list.members().collect();
    members.sort_unstable();
    members.dedup();
    members
}
