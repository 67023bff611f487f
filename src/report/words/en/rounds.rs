//! What is said about a formula or a run, in English.

use super::English;
use crate::outcome::GaveUp;
use crate::procedure::FrameStage;
use crate::report::words::rounds::{Course, RoundWords};
use crate::text::counted;

impl RoundWords for English {
    fn course(&self, course: Course) -> String {
        match course {
            Course::Formula => "The answer follows from the grid as it is.".into(),
            Course::NoRounds => "The run ends without a round.".into(),
            Course::Rounds(rounds) => {
                format!("The run ends after {}.", counted(rounds as usize, "round"))
            }
            Course::Chosen {
                ways,
                best: Some(best),
            } => {
                format!(
                    "Of {} to choose, the best gives {best}. One such is shown.",
                    counted(ways as usize, "way")
                )
            }
            Course::Chosen { ways, best: None } => {
                format!(
                    "The choices lead to the end in {}. One is shown.",
                    counted(ways as usize, "way")
                )
            }
            Course::Blocked => "The run cannot come to its end. Its last attempt is shown.".into(),
        }
    }

    fn run_gave_up(&self, gave_up: &GaveUp) -> String {
        format!("The solver {gave_up}.")
    }

    fn frame_title(&self, stage: FrameStage) -> String {
        match stage {
            FrameStage::Start => "At the start".into(),
            FrameStage::Opening => "Before the rounds".into(),
            FrameStage::Round(round) => format!("Round {round}"),
            FrameStage::End => "At the end".into(),
        }
    }

    fn rounds_left_out(&self, count: i64) -> String {
        format!("({} left out)", counted(count as usize, "round"))
    }

    fn choice_label(&self, name: &str) -> String {
        format!("chosen {name}")
    }

    fn counted_title(&self, name: &str, count: usize) -> String {
        format!("{name} ({count})")
    }

    fn grid_title(&self) -> &'static str {
        "grid"
    }

    fn only_a_corner(&self, [rows, cols]: [usize; 2], [all_rows, all_cols]: [usize; 2]) -> String {
        format!(
            "Only {rows} by {cols} cells at the top left are shown, of {all_rows} by {all_cols}."
        )
    }

    fn marks_changes(&self) -> &'static str {
        "* differs from the picture before"
    }

    fn marks_differences(&self) -> &'static str {
        "* differs"
    }

    fn parting(&self, truth: FrameStage, mistaken: FrameStage) -> String {
        match (truth, mistaken) {
            (FrameStage::Round(round), FrameStage::End) => {
                format!("With that mistake, the run ends before round {round}.")
            }
            (FrameStage::End, FrameStage::Round(round)) => {
                format!(
                    "With that mistake, the run goes on to a round {round}, which it should not have."
                )
            }
            (FrameStage::Round(round), _) => format!("That mistake first shows in round {round}."),
            (FrameStage::Start | FrameStage::Opening | FrameStage::End, _) => {
                "That mistake first shows here.".into()
            }
        }
    }

    fn sides(&self) -> [&'static str; 2] {
        ["right", "mistaken"]
    }

    fn player_labels(&self) -> [&'static str; 5] {
        ["Back", "Play or pause", "Next", "Round", "Light or dark"]
    }
}
