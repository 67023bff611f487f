//! The types that each operator takes and gives.

use super::context::{Checker, help_with_integer_tiles};
use super::error::{CheckError, Checked};
use crate::rules::Span;
use crate::rules::tree::build::{apply, shifted};
use crate::rules::tree::{Alphabet, Expression, Operation, Type};
use crate::text::{Message, message};

impl Checker<'_> {
    /// Applies an operator, or the operation that it stands for with operands of these types.
    pub(super) fn operator(
        &self,
        operation: Operation,
        mut operands: Vec<Expression>,
        span: Span,
    ) -> Checked<Expression> {
        use Operation::{
            Add, Divide, Equal, Greater, GreaterOrEqual, In, Less, LessOrEqual, Multiply, Negate,
        };
        use Operation::{Not, NotEqual, Range, Remainder, Subtract};
        use Type::{Boolean, Cell, Direction, Integer, List, Tile};

        let types: Vec<Type> = operands
            .iter()
            .map(|operand| operand.value_type.clone())
            .collect();
        let shared = types[0].unify(&types[types.len() - 1]);
        let result = match (operation, &types[..], shared) {
            (Not, [Boolean], _) => Boolean,
            (Not, ..) => return Err(self.mismatch(&operands[0], Boolean)),
            (Negate, [same @ (Integer | Direction)], _) => same.clone(),
            (Negate, ..) => {
                return Err(self.mismatch(
                    &operands[0],
                    message!("an integer or a direction", "정수 또는 방향"),
                ));
            }
            (Add | Subtract | Multiply | Divide | Remainder, [Integer, Integer], _) => Integer,
            (Add | Subtract, [Cell, Direction], _) | (Add, [Direction, Cell], _)
                if self.layer_height.is_some() =>
            {
                return Ok(shifted(operation, operands, span));
            }
            (
                Add | Subtract,
                [same @ Tile, Integer] | [same @ (Cell | Direction), Direction],
                _,
            ) => same.clone(),
            (Subtract, [Tile, Tile], _) => Integer,
            (Subtract, [Cell, Cell], _) | (Multiply, [Direction, Integer], _) => Direction,
            (Multiply, [Integer, Direction], _) | (Add, [Integer, Tile] | [Direction, Cell], _) => {
                // The tree knows these in one order only.
                operands.reverse();
                types[1].clone()
            }
            (Less | LessOrEqual | Greater | GreaterOrEqual, _, Some(Integer | Tile)) => Boolean,
            (Range, _, Some(same @ (Integer | Tile))) => same.list(),
            (Equal | NotEqual, _, Some(same)) if same.is_scalar() => Boolean,
            (Equal | NotEqual, _, Some(Type::Board(_) | Type::Record(_))) if self.has_boards() => {
                Boolean
            }
            (In, [value, List(member)], _) if value.is_plain() && value.unify(member).is_some() => {
                Boolean
            }
            (Add, _, Some(list @ List(_))) => {
                return Ok(apply(Operation::Join, operands, list, span));
            }
            (Subtract, _, Some(List(member))) if member.is_plain() => {
                return Ok(apply(Operation::Without, operands, List(member), span));
            }
            (Equal | NotEqual, _, Some(List(member))) if member.is_plain() => {
                let same = apply(Operation::SameMembers, operands, Boolean, span);
                return Ok(if operation == Equal {
                    same
                } else {
                    apply(Not, [same], Boolean, span)
                });
            }
            _ => return Err(self.wrong_operands(operation, &types[0], &types[1], span)),
        };
        Ok(apply(operation, operands, result, span))
    }

    fn wrong_operands(
        &self,
        operation: Operation,
        left: &Type,
        right: &Type,
        span: Span,
    ) -> CheckError {
        let error = self.error(span, cannot_operate(operation, left, right));
        let [left_member, right_member] = [left, right].map(|side| side.member().unwrap_or(side));
        match (left_member, right_member) {
            (Type::Tile, Type::Integer) | (Type::Integer, Type::Tile) => match self.alphabet {
                Alphabet::Characters(_) => error.help(message!(
                    "the tiles of this grid are characters, \
                     such as '1'; `digit(tile)` is a digit's value",
                    "이 격자의 타일은 '1' 같은 문자입니다. 숫자 값은 `digit(tile)`처럼 구합니다"
                )),
                Alphabet::Integers { .. } => error.help(help_with_integer_tiles()),
            },
            (Type::Cell, Type::Tile) | (Type::Tile, Type::Cell) => error.help(message!(
                "the tile at a cell is `grid[p]`",
                "어떤 칸의 타일은 `grid[p]`처럼 읽습니다"
            )),
            _ if operation == Operation::Equal && right.member() == Some(left) => error.help(
                message!("membership is `in`", "포함 여부는 `in` 연산자로 검사합니다"),
            ),
            _ => error,
        }
    }
}

fn cannot_operate(operation: Operation, left: &Type, right: &Type) -> Message {
    match operation {
        Operation::Add => {
            message!(
                "cannot add {right} to {left}",
                "{left} 값에 {right} 값을 더할 수 없습니다",
                left,
                right
            )
        }
        Operation::Subtract => {
            message!(
                "cannot subtract {right} from {left}",
                "{left} 값에서 {right} 값을 뺄 수 없습니다",
                left,
                right
            )
        }
        Operation::Multiply => {
            message!(
                "cannot multiply {left} by {right}",
                "{left} 값에 {right} 값을 곱할 수 없습니다",
                left,
                right
            )
        }
        Operation::Divide | Operation::Remainder => {
            message!(
                "cannot divide {left} by {right}",
                "{left} 값을 {right} 값으로 나눌 수 없습니다",
                left,
                right
            )
        }
        Operation::Range => message!(
            "there is no range from {left} to {right}",
            "시작이 {left}, 끝이 {right}인 범위는 만들 수 없습니다",
            left,
            right
        ),
        Operation::In => message!(
            "cannot look for {left} in {right}",
            "{left} 값이 {right}에 들어 있는지는 검사할 수 없습니다",
            left,
            right
        ),
        _ => message!(
            "cannot compare {left} with {right}",
            "{left} 값과 {right} 값은 비교할 수 없습니다",
            left,
            right
        ),
    }
}
