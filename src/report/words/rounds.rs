//! What is said about a formula or a run.

use crate::outcome::GaveUp;
use crate::procedure::FrameStage;

/// How a procedure went, as its headline tells it.
#[derive(Clone, Copy)]
pub(crate) enum Course {
    Formula,
    NoRounds,
    Rounds(i64),
    /// So many ways through the choices came to the end, and the best was worth this.
    Chosen {
        ways: i64,
        best: Option<i64>,
    },
    Blocked,
}

pub(crate) trait RoundWords {
    fn course(&self, course: Course) -> String;
    fn run_gave_up(&self, gave_up: &GaveUp) -> String;
    fn frame_title(&self, stage: FrameStage) -> String;
    fn rounds_left_out(&self, count: i64) -> String;
    /// The label of what a fork picks for this name.
    fn choice_label(&self, name: &str) -> String;
    fn counted_title(&self, name: &str, count: usize) -> String;
    fn grid_title(&self) -> &'static str;
    fn only_a_corner(&self, shown: [usize; 2], whole: [usize; 2]) -> String;
    fn marks_changes(&self) -> &'static str;
    fn marks_differences(&self) -> &'static str;
    /// Says where a mistake first leaves the true run.
    fn parting(&self, truth: FrameStage, mistaken: FrameStage) -> String;
    /// The headings of the true side and of the mistaken one.
    fn sides(&self) -> [&'static str; 2];
    /// The labels of the buttons that go back, play and go on, of the slider, and of the theme's button.
    fn player_labels(&self) -> [&'static str; 5];
}
