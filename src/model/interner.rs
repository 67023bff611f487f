//! The numbers of modes and of classes, which outlast a case when they can.
//!
//! Tables are indexed by these numbers, so a file of many small cases is traced only once. They
//! start anew when a value of the case that the tables were made from has changed.

use super::classes::{Classes, Classification};
use super::machine::Machine;
use super::modes::Modes;

/// More modes than this are not kept for the next case.
const MOST_LASTING_MODES: usize = 1 << 14;

#[derive(Default)]
pub(super) struct Interner {
    pub(super) modes: Modes,
    pub(super) classes: Classes,
    pub(super) has_classes: bool,
    /// It changes whenever modes or classes are numbered anew.
    pub(super) generation: u64,
    /// A copy of the mode being left, since numbering new ones moves the stored words.
    pub(super) origin: Vec<i64>,
    /// The values of the case that this generation holds for.
    key: Option<Vec<i64>>,
    /// Those values for the latest case. It is a field only to reuse its allocation.
    latest_key: Vec<i64>,
}

impl Interner {
    pub(super) fn forget(&mut self) {
        self.key = None;
    }

    /// Classifies the cells of the machine's case, and starts a generation if the last is stale.
    pub(super) fn fit_to_case(&mut self, machine: &mut Machine) {
        machine.write_key(&mut self.latest_key);
        let is_same_key = self.key.as_ref() == Some(&self.latest_key);
        // A class left by a case with a longer list may stand for a member that no set here has.
        self.has_classes &= is_same_key;
        let are_same_classes = self.classify(machine);
        if !is_same_key || !are_same_classes || self.modes.count() > MOST_LASTING_MODES {
            self.key = Some(self.latest_key.clone());
            self.generation += 1;
            self.modes.reset(machine.mode_width());
            machine.memory.assumptions.answers.clear();
        }
    }

    /// Tells whether the classes are those of the last case.
    fn classify(&mut self, machine: &Machine) -> bool {
        let alphabet = &machine.problem.layout.grid.alphabet;
        match self.has_classes.then(|| self.classes.classify(machine)) {
            Some(Classification::Unchanged) => return true,
            Some(Classification::Changed) => {}
            // Without those of earlier cases, the classes may fit.
            None | Some(Classification::TooMany) => {
                self.classes.reset(alphabet);
                self.has_classes = self.classes.classify(machine) != Classification::TooMany;
            }
        }
        false
    }
}
