//! What a program did, and how well a mutant accounts for that.

use crate::input::Case;
use crate::mistakes::{MistakeKind, Mutant, Reply, SearchMistake, Solved};

/// No mistake is named on fewer failures than this.
const LEAST_EXPLAINED: usize = 12;

/// A program may try its moves in an order that no variant of a mistaken search has. So such a
/// variant is allowed one miss for this many failures that it explains. Other mistakes get none.
const EXPLAINED_FOR_A_MISS: usize = 20;

/// A printed number this large is taken for the program's "infinity".
const LEAST_INFINITY: i64 = 999_999;

/// What a program did with a file that holds one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Observation {
    pub(crate) case: Case,
    /// `None` if it crashed or ran into a limit.
    pub(crate) output: Option<String>,
    pub(crate) is_right: bool,
}

/// An observation, with the truth about its case.
pub(super) struct Evidence {
    pub(super) solved: Solved,
    pub(super) output: Option<String>,
    /// The answer without a route, if the output may be the program's own way to say that.
    pub(super) stands_for: Option<String>,
    pub(super) is_right: bool,
}

/// Whether an output looks like the initial value of a distance table: 0 or "infinity". Where a
/// route is promised, that is what a program prints when it finds none.
pub(super) fn is_placeholder(output: &str) -> bool {
    let number = output.trim().parse::<i64>();
    number.is_ok_and(|number| number == 0 || number >= LEAST_INFINITY)
}

/// A mutant, and how it compares with the program so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Suspect {
    pub(super) mutant: Mutant,
    /// The program failed, and the mutant gives the same wrong answer.
    pub(super) explained: usize,
    /// The two differ in any way.
    pub(super) misses: usize,
    may_miss: bool,
    /// The fewest failures on which it is named.
    least_explained: usize,
}

impl Suspect {
    pub(super) fn new(mutant: Mutant, kind: &MistakeKind) -> Self {
        // Often only one input starts on the goal, and this mistake claims only that the program
        // fails there, so one failure is enough.
        let is_rare = *kind == MistakeKind::Search(SearchMistake::MissesStartOnGoal);
        Self {
            mutant,
            explained: 0,
            misses: 0,
            may_miss: matches!(kind, MistakeKind::Search(_)),
            least_explained: if is_rare { 1 } else { LEAST_EXPLAINED },
        }
    }

    /// `route_follows` says that a program prints a route after the text that a mutant gives.
    pub(super) fn weigh(&mut self, evidence: &Evidence, reply: &Reply, route_follows: bool) {
        match agrees(evidence, reply, route_follows) {
            Some(true) => self.explained += usize::from(!evidence.is_right),
            Some(false) => self.misses += 1,
            None => {}
        }
    }

    /// Whether more runs could still make it convincing.
    pub(super) fn is_plausible(&self) -> bool {
        let spare_misses = usize::from(self.may_miss);
        self.explained > 0 && self.misses <= self.allowed_misses() + spare_misses
    }

    pub(super) fn is_convincing(&self) -> bool {
        self.explained >= self.least_explained && self.misses <= self.allowed_misses()
    }

    fn allowed_misses(&self) -> usize {
        usize::from(self.may_miss) * self.explained / EXPLAINED_FOR_A_MISS
    }
}

/// Whether a mutant does what the program did. `None` if the two cannot be compared.
pub(super) fn agrees(evidence: &Evidence, reply: &Reply, route_follows: bool) -> Option<bool> {
    // Where a mistake leads outside the grid, one program crashes and another carries on.
    let output = evidence.output.as_ref()?;
    match reply {
        Reply::Right => Some(evidence.is_right),
        Reply::Wrong(answer) if evidence.stands_for.as_ref() == Some(answer) => {
            Some(!evidence.is_right)
        }
        Reply::Wrong(answer) => Some(!evidence.is_right && says(output, answer, route_follows)),
        Reply::Fault | Reply::Unknown => None,
    }
}

/// Whether an output is an answer, word for word.
fn says(output: &str, answer: &str, may_go_on: bool) -> bool {
    let mut words = output.split_whitespace();
    let starts_alike = answer
        .split_whitespace()
        .all(|word| words.next() == Some(word));
    starts_alike && (may_go_on || words.next().is_none())
}
