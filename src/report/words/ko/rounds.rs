//! What is said about a formula or a run, in Korean.

use super::Korean;
use crate::outcome::GaveUp;
use crate::procedure::FrameStage;
use crate::report::words::rounds::{Course, RoundWords};
use crate::text::{Locale, Worded, grouped};

impl RoundWords for Korean {
    fn course(&self, course: Course) -> String {
        let number = |count: i64| grouped(count as u64);
        match course {
            Course::Formula => "주어진 격자에서 바로 답을 구합니다.".into(),
            Course::NoRounds => "라운드 없이 끝납니다.".into(),
            Course::Rounds(rounds) => format!("{}라운드 만에 끝납니다.", number(rounds)),
            Course::Chosen {
                ways,
                best: Some(best),
            } => {
                format!(
                    "{}가지 선택 중 최적의 값은 {best}입니다. 그런 선택 하나를 보여 줍니다.",
                    number(ways)
                )
            }
            Course::Chosen { ways, best: None } => {
                format!(
                    "끝까지 가는 선택은 {}가지입니다. 그중 하나를 보여 줍니다.",
                    number(ways)
                )
            }
            Course::Blocked => "끝까지 진행할 수 없습니다. 마지막 시도를 보여 줍니다.".into(),
        }
    }

    fn run_gave_up(&self, gave_up: &GaveUp) -> String {
        format!("{}.", gave_up.worded(Locale::Korean))
    }

    fn frame_title(&self, stage: FrameStage) -> String {
        match stage {
            FrameStage::Start => "처음".into(),
            FrameStage::Opening => "라운드 전".into(),
            FrameStage::Round(round) => format!("{round}라운드"),
            FrameStage::End => "끝".into(),
        }
    }

    fn rounds_left_out(&self, count: i64) -> String {
        format!("(라운드 {}개 생략)", grouped(count as u64))
    }

    fn choice_label(&self, name: &str) -> String {
        format!("선택한 {name}")
    }

    fn counted_title(&self, name: &str, count: usize) -> String {
        format!("{name} ({count}개)")
    }

    fn grid_title(&self) -> &'static str {
        "격자"
    }

    fn only_a_corner(&self, [rows, cols]: [usize; 2], [all_rows, all_cols]: [usize; 2]) -> String {
        format!("전체 {all_rows}행 {all_cols}열 중 왼쪽 위 {rows}행 {cols}열만 보여 줍니다.")
    }

    fn marks_changes(&self) -> &'static str {
        "* 바로 앞 그림과 달라진 곳"
    }

    fn marks_differences(&self) -> &'static str {
        "* 다른 곳"
    }

    fn parting(&self, truth: FrameStage, mistaken: FrameStage) -> String {
        match (truth, mistaken) {
            (FrameStage::Round(round), FrameStage::End) => {
                format!("이 실수를 하면 {round}라운드 전에 끝나 버립니다.")
            }
            (FrameStage::End, FrameStage::Round(round)) => {
                format!("이 실수를 하면 없어야 할 {round}라운드까지 진행합니다.")
            }
            (FrameStage::Round(round), _) => {
                format!("이 실수는 {round}라운드에서 처음 드러납니다.")
            }
            (FrameStage::Start | FrameStage::Opening | FrameStage::End, _) => {
                "이 실수는 여기서 처음 드러납니다.".into()
            }
        }
    }

    fn sides(&self) -> [&'static str; 2] {
        ["정답", "실수"]
    }

    fn player_labels(&self) -> [&'static str; 5] {
        [
            "이전",
            "재생 또는 일시 정지",
            "다음",
            "라운드",
            "밝게 또는 어둡게",
        ]
    }
}
