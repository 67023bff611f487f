//! The transitions of each mode.

use super::simulation;
use crate::model::{Automaton, Board, ClassSet};

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) distance: i32,
    pub(super) mode: u32,
    /// The modes that this one makes needless, itself included.
    pub(super) covers: u64,
    /// Classes that it can land on. There are no more than 64.
    pub(super) classes: u64,
    /// Classes on which it reaches the goal.
    pub(super) goals: u64,
}

pub(super) fn steps(automaton: &Automaton, board: &Board, goals: &[ClassSet]) -> Vec<Vec<Step>> {
    let mut steps: Vec<Vec<Step>> = vec![Vec::new(); automaton.mode_count()];
    for transition in &automaton.transitions {
        let (distance, mode) = (board.distance(transition.offset) as i32, transition.to as u32);
        let classes = automaton.classes_at(transition, transition.offset) as u64;
        match steps[transition.from].iter_mut().find(|step| (step.distance, step.mode) == (distance, mode)) {
            Some(step) => step.classes |= classes,
            None => steps[transition.from].push(Step {
                distance,
                mode,
                covers: 0,
                classes,
                goals: goals[transition.to] as u64,
            }),
        }
    }
    let covers = simulation::covers(&steps, goals);
    steps.iter_mut().flatten().for_each(|step| step.covers = covers[step.mode as usize]);
    steps
}
