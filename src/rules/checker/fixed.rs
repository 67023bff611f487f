//! The parts of the rules that are worked out once for a case, and so cannot read the state.

use super::context::Checker;
use super::error::Checked;
use crate::rules::tree::{Expression, Reading};
use crate::text::{Message, message};

/// A part of the rules that may depend on the case alone.
#[derive(Clone, Copy)]
pub(super) enum FixedPart {
    Condition,
    DistanceField,
    EnterTiles,
    Picture,
    Range,
    Rounds,
    StartPlace,
}

impl FixedPart {
    fn complaint(self) -> Message {
        match self {
            Self::Condition => {
                message!(
                    "a condition cannot depend on the state",
                    "입력 조건은 상태에 따라 달라질 수 없습니다"
                )
            }
            Self::DistanceField => {
                message!(
                    "a distance field cannot depend on the state",
                    "거리 맵은 상태에 따라 달라질 수 없습니다"
                )
            }
            Self::EnterTiles => message!(
                "the tiles of an `enter` cannot depend on the state",
                "`enter`의 타일은 상태에 따라 달라질 수 없습니다"
            ),
            Self::Picture => message!(
                "a picture's tiles and goal cannot depend on the state",
                "`picture` 항목의 타일과 목표는 상태에 따라 달라질 수 없습니다"
            ),
            Self::Range => message!(
                "a variable's range cannot depend on the state",
                "변수의 범위는 상태에 따라 달라질 수 없습니다"
            ),
            Self::Rounds => message!(
                "the number of rounds cannot depend on the state; end them with `until`",
                "라운드 수는 상태에 따라 달라질 수 없습니다. `until` 조건으로 끝내세요"
            ),
            Self::StartPlace => {
                message!(
                    "the place to start at cannot depend on the state",
                    "시작점은 상태에 따라 달라질 수 없습니다"
                )
            }
        }
    }
}

impl Checker<'_> {
    /// Refuses an expression that depends on more than the case.
    pub(super) fn fixed(&self, expression: Expression, part: FixedPart) -> Checked<Expression> {
        let Some(varying) = expression.varying_part() else {
            return Ok(expression);
        };
        let (Some(Reading::Local(slot)), FixedPart::DistanceField) = (varying.reading(), part)
        else {
            return Err(self.error(varying.span, part.complaint()));
        };
        let name = &self.locals[slot];
        let message = message!(
            "a distance field cannot depend on `{name}`, which may differ each time",
            "거리 맵은 매번 달라질 수 있는 `{name}` 값에 따라 달라질 수 없습니다"
        );
        Err(self.error(varying.span, message).help(message!(
            "a field is worked out once for a case; give each its own `let`, with no parameter",
            "거리 맵은 케이스마다 한 번만 계산합니다. 맵마다 매개변수 없는 `let` 선언을 따로 쓰세요"
        )))
    }
}
