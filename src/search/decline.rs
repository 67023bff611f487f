//! Why an engine declines a case.
//!
//! The reasons are worded here, and not in `report/`, because the library gives them out too.

use super::engine::Engine;
use crate::model::Objection;
use crate::rules::Span;
use crate::text::{Locale, Worded};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeclineReason {
    // What is asked for.
    RouteWanted,
    CostWanted,
    NoGoal,
    NoSearch,

    // The case.
    SmallCase,
    GridTooLarge,
    ArraysTooLarge,
    EdgesWrap,
    NotOneStart,
    StartCostTooLarge,
    StartCostsDiffer,

    // Tracing the rules.
    TooManyClasses,
    TooManyModesToTrace,
    TooManyTransitions,
    Untraceable,
    DependsOnPlace,
    ConditionsTooSlow,

    // Costs.
    HasDeadline,
    DeadlineOrRaise,
    CostTooLargeToTrace,
    PriceTooHigh,
    CostsDiffer,
    PriceDependsOnEntry,

    // What actions and the goal read, and where actions go.
    GoalReadsOtherCell,
    ReadsBesideLanding,
    ReadsSeveralCells,
    TooManyPatterns,
    MovesBeyondMargin,
    ReachesBeyondBlock,
    TooManyDirections,

    // Modes.
    ModesExceedWord,
    ModesOrClassesExceedWord,
    ModeChangesAnywhere,
    ModeChangesOnManyCells,

    // Sets.
    NoMonotoneSet,
    NotOneSet,
    SetNotMonotone,
    CellNotKeyOrDoor,
    GoalNotSetOfKeys,
    TooManyLandmarks,
}

impl DeclineReason {
    /// Declines for this reason if the condition holds.
    pub(super) fn when(self, condition: bool) -> Result<(), Self> {
        if condition { Err(self) } else { Ok(()) }
    }

    pub(super) fn text(self, locale: Locale) -> &'static str {
        let (english, korean) = match self {
            Self::RouteWanted => ("a route is wanted", "경로를 구해야 합니다"),
            Self::CostWanted => ("the cost is wanted", "비용을 구해야 합니다"),
            Self::NoGoal => ("there is no goal", "목표가 없습니다"),
            Self::NoSearch => ("the rules are no search", "탐색 문제가 아닙니다"),
            Self::SmallCase => ("the case is small", "케이스가 작습니다"),
            Self::GridTooLarge => ("the grid is too large", "격자가 너무 큽니다"),
            Self::ArraysTooLarge => (
                "its arrays would not fit in memory",
                "필요한 배열이 메모리에 다 들어가지 않습니다",
            ),
            Self::EdgesWrap => (
                "the edges wrap",
                "격자의 가장자리가 반대쪽과 이어져 있습니다",
            ),
            Self::NotOneStart => (
                "there is not exactly one start",
                "시작 상태가 정확히 하나가 아닙니다",
            ),
            Self::StartCostTooLarge => {
                ("the start's cost is very large", "시작 비용이 너무 큽니다")
            }
            Self::StartCostsDiffer => ("starts differ in cost", "시작 상태마다 비용이 다릅니다"),
            Self::TooManyClasses => (
                "there are too many kinds of cell",
                "칸의 종류가 너무 많습니다",
            ),
            Self::TooManyModesToTrace => (
                "there are too many modes",
                "모드(위치를 뺀 상태)가 너무 많습니다",
            ),
            Self::TooManyTransitions => ("there are too many moves", "가능한 이동이 너무 많습니다"),
            Self::Untraceable => (
                "a rule cannot be traced into a table",
                "표로 바꿀 수 없는 규칙이 있습니다",
            ),
            Self::DependsOnPlace => (
                "a rule depends on where the agent is",
                "캐릭터의 위치에 따라 달라지는 규칙이 있습니다",
            ),
            Self::ConditionsTooSlow => (
                "too many conditions have to be worked out cell by cell",
                "칸마다 따로 계산해야 하는 조건이 너무 많습니다",
            ),
            Self::HasDeadline => (
                "an action has a deadline",
                "`deadline` 문을 쓰는 행동이 있습니다",
            ),
            Self::DeadlineOrRaise => (
                "an action has a deadline or raises the cost",
                "`deadline` 문이나 `raise` 문을 쓰는 행동이 있습니다",
            ),
            Self::CostTooLargeToTrace => (
                "an action's cost is very large",
                "비용이 매우 큰 행동이 있습니다",
            ),
            Self::PriceTooHigh => ("an action's cost is large", "비용이 큰 행동이 있습니다"),
            Self::CostsDiffer => ("actions differ in cost", "행동마다 비용이 다릅니다"),
            Self::PriceDependsOnEntry => (
                "the cost of entering a cell depends on how it is entered",
                "칸에 들어가는 비용이 들어가는 방법에 따라 다릅니다",
            ),
            Self::GoalReadsOtherCell => (
                "the goal reads a cell other than the agent's",
                "목표 조건이 캐릭터가 있는 칸 이외의 칸을 읽습니다",
            ),
            Self::ReadsBesideLanding => (
                "an action reads a cell other than the one it lands on",
                "도착하는 칸 이외의 칸을 읽는 행동이 있습니다",
            ),
            Self::ReadsSeveralCells => (
                "an action reads more than one cell",
                "칸을 둘 이상 읽는 행동이 있습니다",
            ),
            Self::TooManyPatterns => (
                "actions read too many patterns of cells",
                "행동이 읽는 칸의 패턴이 너무 많습니다",
            ),
            Self::MovesBeyondMargin => (
                "an action moves more than three cells",
                "세 칸보다 멀리 이동하는 행동이 있습니다",
            ),
            Self::ReachesBeyondBlock => (
                "an action reaches further than eight cells",
                "여덟 칸보다 먼 곳까지 닿는 행동이 있습니다",
            ),
            Self::TooManyDirections => (
                "actions go too many ways",
                "행동의 이동 방향이 너무 많습니다",
            ),
            Self::ModesExceedWord => (
                "there are more than 64 modes",
                "모드(위치를 뺀 상태)가 64개보다 많습니다",
            ),
            Self::ModesOrClassesExceedWord => (
                "there are more than 64 modes or kinds of cell",
                "모드(위치를 뺀 상태)나 칸의 종류가 64개보다 많습니다",
            ),
            Self::ModeChangesAnywhere => (
                "the mode can change anywhere",
                "모드(위치를 뺀 상태)가 어느 칸에서나 바뀔 수 있습니다",
            ),
            Self::ModeChangesOnManyCells => (
                "the mode changes on too many cells",
                "모드(위치를 뺀 상태)가 바뀌는 칸이 너무 많습니다",
            ),
            Self::NoMonotoneSet => (
                "no set only grows and only helps",
                "원소가 늘기만 하고 많을수록 유리한 집합이 없습니다",
            ),
            Self::NotOneSet => (
                "the mode is not one set of up to 64 members",
                "모드(위치를 뺀 상태)가 원소 64개 이하의 집합 하나가 아닙니다",
            ),
            Self::SetNotMonotone => (
                "the set does not only grow and only help",
                "원소가 늘기만 하고 많을수록 유리한 집합이 아닙니다",
            ),
            Self::CellNotKeyOrDoor => (
                "a cell does not simply need some members and give others",
                "정해진 원소를 요구하거나 주는 것만으로는 설명되지 않는 칸이 있습니다",
            ),
            Self::GoalNotSetOfKeys => (
                "the goal does not simply need some of the members that can be had",
                "목표가 얻을 수 있는 원소 중 정해진 것만 요구하는 형태가 아닙니다",
            ),
            Self::TooManyLandmarks => (
                "there are too many keys, doors and exits",
                "열쇠, 문, 출구가 너무 많습니다",
            ),
        };
        locale.pick(english, korean)
    }
}

impl From<Objection> for DeclineReason {
    fn from(objection: Objection) -> Self {
        match objection {
            Objection::TooManyClasses => Self::TooManyClasses,
            Objection::TooManyModes => Self::TooManyModesToTrace,
            Objection::TooManyTransitions => Self::TooManyTransitions,
            Objection::Untraceable => Self::Untraceable,
            Objection::DependsOnPlace => Self::DependsOnPlace,
            Objection::DeadlineOrRaise => Self::DeadlineOrRaise,
            Objection::CostTooLarge => Self::CostTooLargeToTrace,
            Objection::CostsDiffer => Self::CostsDiffer,
            Objection::GoalReadsOtherCell => Self::GoalReadsOtherCell,
            Objection::ReadsBesideLanding => Self::ReadsBesideLanding,
        }
    }
}

impl Worded for DeclineReason {
    fn worded(&self, locale: Locale) -> String {
        self.text(locale).to_owned()
    }
}

/// The reason of each engine that declined one case. It allocates nothing.
#[derive(Clone, Copy, Default)]
pub(super) struct Declines {
    reasons: [Option<DeclineReason>; Engine::ALL.len()],
    pub(super) slow_rule: Option<SlowRule>,
}

/// The rule that is most to blame for the time that a case took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SlowRule {
    /// It kept a large case from every specialised engine.
    Hindering(Span, DeclineReason),
    /// A formula or a run spent most of its work there.
    Busiest(Span),
}

impl Declines {
    pub(super) fn add(&mut self, engine: Engine, reason: DeclineReason) {
        self.reasons[engine as usize] = Some(reason);
    }

    pub(super) fn reason_of(&self, engine: Engine) -> Option<DeclineReason> {
        self.reasons[engine as usize]
    }

    /// In the order in which the engines were asked.
    pub(super) fn iter(self) -> impl Iterator<Item = (Engine, DeclineReason)> {
        Engine::ALL
            .iter()
            .filter_map(move |&engine| Some((engine, self.reason_of(engine)?)))
    }
}
