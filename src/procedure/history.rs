//! Keeps what each fork has been through, and makes frames of it.

use std::iter;
use std::rc::Rc;

use super::chronicle::{Exhibit, ExhibitRole, Frame, FrameStage};
use super::program::CompiledProcedure;
use super::runtime::Runtime;
use super::values::Data;
use crate::rules::tree::Type;

/// The state after one part of a procedure. Forks share the snapshots that they have in common.
pub(super) struct Snapshot {
    stage: FrameStage,
    variables: Vec<Data>,
    notes: Vec<(usize, Data)>,
    before: Option<Rc<Snapshot>>,
}

pub(super) struct Recorder {
    most_rounds: i64,
    /// It is shown if every fork is blocked.
    latest: Option<Rc<Snapshot>>,
}

impl Recorder {
    pub(super) fn new(most_rounds: usize) -> Self {
        Self {
            most_rounds: most_rounds as i64,
            latest: None,
        }
    }

    pub(super) fn note(
        &mut self,
        stage: FrameStage,
        runtime: &mut Runtime,
        variables: usize,
        before: Option<&Rc<Snapshot>>,
    ) -> Rc<Snapshot> {
        // Beyond the most rounds, each takes the place of the one before it.
        let before = match (stage, before) {
            (FrameStage::Round(_), Some(last))
                if last.stage > FrameStage::Round(self.most_rounds) =>
            {
                last.before.clone()
            }
            _ => before.cloned(),
        };
        let notes = runtime.notes.replace(Vec::new()).unwrap_or_default();
        let snapshot = Rc::new(Snapshot {
            stage,
            variables: runtime.slots[..variables].to_vec(),
            notes,
            before,
        });
        Rc::clone(self.latest.insert(snapshot))
    }

    /// The frames up to a fork's last snapshot.
    pub(super) fn frames(
        self,
        code: &CompiledProcedure,
        last: Option<Rc<Snapshot>>,
        runtime: &Runtime,
    ) -> Vec<Frame> {
        let last = last.or(self.latest);
        let backwards = iter::successors(last.as_deref(), |snapshot| snapshot.before.as_deref());
        let mut frames: Vec<Frame> = backwards.map(|snapshot| snapshot.frame(code)).collect();
        frames.reverse();
        // With no rounds, all statements are the opening, and the end adds nothing to it.
        if code.rounds.is_none() {
            frames.retain(|frame| frame.stage != FrameStage::End);
            frames
                .iter_mut()
                .skip(1)
                .for_each(|frame| frame.stage = FrameStage::End);
        }
        let constants = code.problem.constants.iter().zip(&runtime.cache);
        let needed = constants.filter_map(|(constant, data)| {
            Some(exhibit(
                &constant.name,
                ExhibitRole::Definition,
                &constant.value.value_type,
                data.as_ref()?,
            ))
        });
        if let Some(last) = frames.last_mut() {
            last.exhibits.extend(needed);
        }
        frames
    }
}

impl Snapshot {
    fn frame(&self, code: &CompiledProcedure) -> Frame {
        let variables = code.problem.variables.iter().zip(&self.variables);
        let variables = variables.map(|(variable, data)| {
            exhibit(
                &variable.name,
                ExhibitRole::Variable,
                &variable.value_type,
                data,
            )
        });
        let notes = self.notes.iter().map(|(site, data)| {
            let site = &code.note_sites[*site];
            let role = if site.is_choice {
                ExhibitRole::Choice
            } else {
                ExhibitRole::Definition
            };
            exhibit(&site.name, role, &site.value_type, data)
        });
        Frame {
            stage: self.stage,
            exhibits: variables.chain(notes).collect(),
        }
    }
}

fn exhibit(name: &str, role: ExhibitRole, value_type: &Type, data: &Data) -> Exhibit {
    Exhibit {
        name: name.to_owned(),
        role,
        value_type: value_type.clone(),
        value: data.to_value(value_type),
    }
}
