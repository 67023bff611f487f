//! The operations that make a list, a record or a board.

#![deny(
    clippy::wildcard_enum_match_arm,
    clippy::match_wildcard_for_single_variants
)]

use super::compiler::Compiler;
use crate::procedure::making;
use crate::procedure::runtime::{Closure, Runtime, Unstopped};
use crate::procedure::values::{Data, outside_of};
use crate::rules::Span;
use crate::rules::tree::{BoardOperation, Expression, Operation, Type};

impl Compiler<'_> {
    pub(super) fn list(
        &mut self,
        operation: Operation,
        operands: &[Expression],
        whole: &Expression,
    ) -> Closure<Data> {
        let span = whole.span;
        match operation {
            Operation::OnBoards(operation) => self.on_boards(operation, operands, whole),
            Operation::MakeList => self.of_all(operands, span, |members, _, _| {
                Ok(members.into_iter().collect())
            }),
            Operation::Join => self.of_all(operands, span, |lists, runtime, span| {
                making::joined(&lists, runtime, span)
            }),
            Operation::Without => self.of_two(operands, span, making::without),
            Operation::Range if operands[0].value_type == Type::Tile => {
                self.of_two(operands, span, making::range_of_tiles)
            }
            Operation::Range => self.of_two(operands, span, making::range),
            Operation::Around => self.of_one(operands, span, making::around),
            Operation::Cells => self.of_one(operands, span, making::cells_holding),
            Operation::Everywhere => Box::new(move |runtime| making::everywhere(runtime, span)),
            Operation::Border => Box::new(move |runtime| making::border(runtime, span)),
            Operation::Inside => Box::new(move |runtime| making::inside(runtime, span)),
            Operation::DistanceField => unreachable!("a procedure has sweeps in its place"),
            Operation::Not
            | Operation::Negate
            | Operation::Add
            | Operation::Subtract
            | Operation::Multiply
            | Operation::Divide
            | Operation::Remainder
            | Operation::Absolute
            | Operation::Minimum
            | Operation::Maximum
            | Operation::GreatestCommonDivisor
            | Operation::LeastCommonMultiple
            | Operation::Equal
            | Operation::NotEqual
            | Operation::Less
            | Operation::LessOrEqual
            | Operation::Greater
            | Operation::GreaterOrEqual
            | Operation::Lower
            | Operation::Upper
            | Operation::Digit
            | Operation::MakeCell
            | Operation::MakeOffset
            | Operation::Row
            | Operation::Col
            | Operation::Turned
            | Operation::TileAt
            | Operation::In
            | Operation::Position
            | Operation::SameMembers
            | Operation::Length
            | Operation::Index
            | Operation::Lookup
            | Operation::BoardAt => {
                unreachable!("{operation:?} makes nothing that has parts")
            }
        }
    }

    fn on_boards(
        &mut self,
        operation: BoardOperation,
        operands: &[Expression],
        whole: &Expression,
    ) -> Closure<Data> {
        let span = whole.span;
        match operation {
            BoardOperation::MakeRecord => {
                let fields: Vec<_> = operands.iter().map(|field| self.word(field)).collect();
                Box::new(move |runtime| {
                    fields
                        .iter()
                        .map(|field| field(runtime))
                        .collect::<Unstopped<_>>()
                        .map(Data::of_words)
                })
            }
            BoardOperation::Grid => Box::new(move |runtime| making::grid(runtime, span)),
            BoardOperation::BoardAtEach => {
                let outside = outside_of(whole.value_type.member().unwrap_or(&Type::Nothing));
                self.of_two(operands, span, move |board, cells, runtime, span| {
                    runtime.make_room(cells.len(), span)?;
                    let terrain = runtime.terrain;
                    let board = board.board();
                    let value = |&cell| terrain.read(board, cell, outside);
                    Ok(Data::of_words(cells.words().iter().map(value).collect()))
                })
            }
            BoardOperation::MembersAt => self.of_two(operands, span, making::members_at),
            BoardOperation::Near => self.of_two(operands, span, making::near),
            BoardOperation::Line => self.of_all(operands, span, |corners, runtime, span| {
                making::line(&corners, runtime, span)
            }),
            BoardOperation::Rectangle => self.of_two(operands, span, making::rectangle),
            BoardOperation::Subsets => self.of_two(operands, span, making::subsets),
            BoardOperation::Labels => self.of_one(operands, span, making::labels),
            BoardOperation::Reversed => self.of_one(operands, span, |list, runtime, span| {
                runtime.make_room(list.len(), span)?;
                Ok(list.members().rev().collect())
            }),
            BoardOperation::Flatten => self.of_one(operands, span, |lists, runtime, span| {
                making::joined(&lists.members().collect::<Vec<_>>(), runtime, span)
            }),
            BoardOperation::FieldOf(_) | BoardOperation::Shift => {
                unreachable!("{operation:?} gives a single value")
            }
        }
    }

    fn of_one(
        &mut self,
        operands: &[Expression],
        span: Span,
        make: impl Fn(&Data, &mut Runtime, Span) -> Unstopped<Data> + Send + Sync + 'static,
    ) -> Closure<Data> {
        let operand = self.data(&operands[0]);
        Box::new(move |runtime| make(&operand(runtime)?, runtime, span))
    }

    fn of_two(
        &mut self,
        operands: &[Expression],
        span: Span,
        make: impl Fn(&Data, &Data, &mut Runtime, Span) -> Unstopped<Data> + Send + Sync + 'static,
    ) -> Closure<Data> {
        let [first, second] = [0, 1].map(|at| self.data(&operands[at]));
        Box::new(move |runtime| make(&first(runtime)?, &second(runtime)?, runtime, span))
    }

    fn of_all(
        &mut self,
        operands: &[Expression],
        span: Span,
        make: fn(Vec<Data>, &mut Runtime, Span) -> Unstopped<Data>,
    ) -> Closure<Data> {
        let operands: Vec<_> = operands.iter().map(|operand| self.data(operand)).collect();
        Box::new(move |runtime| {
            let values = operands
                .iter()
                .map(|operand| operand(runtime))
                .collect::<Unstopped<_>>()?;
            make(values, runtime, span)
        })
    }
}
