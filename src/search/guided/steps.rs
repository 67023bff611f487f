//! The transitions of rules that read only the cell that they land on.

use crate::model::{Automaton, ClassSet, classes_in};
use crate::rules::Offset;
use crate::search::task::check_moves_are_short;

pub(super) struct Steps {
    pub(super) of_mode: Vec<Vec<Step>>,
    pub(super) goal_classes: Vec<ClassSet>,
    /// The classes on which the mode can change.
    pub(super) event_classes: ClassSet,
    /// The offsets and the landing classes of all modes together.
    pub(super) offsets: Vec<Offset>,
    pub(super) open_classes: ClassSet,
}

pub(super) struct Step {
    pub(super) offset: Offset,
    /// For each class that it can land on, the mode there.
    pub(super) leads_to: Vec<Option<u8>>,
}

impl Steps {
    pub(super) fn of(automaton: &Automaton) -> Result<Self, &'static str> {
        check_moves_are_short(automaton)?;
        let of_mode = (0..automaton.mode_count()).map(|_| Vec::new()).collect();
        let mut steps = Self {
            of_mode,
            goal_classes: automaton.goal_classes()?,
            event_classes: 0,
            offsets: Vec::new(),
            open_classes: 0,
        };
        for transition in &automaton.transitions {
            let (offset, classes) = (transition.offset, automaton.landing_classes(transition)?);
            if transition.from != transition.to {
                steps.event_classes |= classes;
            }
            if offset != Offset::STAY {
                steps.open_classes |= classes;
                steps.offsets.extend(Some(offset).filter(|offset| !steps.offsets.contains(offset)));
            }
            let of_mode = &mut steps.of_mode[transition.from];
            let has_room =
                |step: &Step| step.offset == offset && classes_in(classes).all(|class| step.leads_to[class].is_none());
            let index = of_mode.iter().position(has_room).unwrap_or_else(|| {
                of_mode.push(Step { offset, leads_to: vec![None; automaton.class_count()] });
                of_mode.len() - 1
            });
            classes_in(classes).for_each(|class| of_mode[index].leads_to[class] = Some(transition.to as u8));
        }
        Ok(steps)
    }
}
