//! Cases on which the rules fail. They are passed over everywhere else, but the author of the rules has to hear of them.

use super::Lane;
use crate::cases::draw::Scale;
use crate::input;
use crate::rules::Diagnostic;
use crate::text::clipped;

const DRAWS: usize = 120;
const MOST_WORK: u64 = 2_000_000;

pub(super) fn check(lane: &mut Lane) -> Result<(), Diagnostic> {
    let problem = lane.drawer.problem();
    for _ in 0..DRAWS {
        let Ok(case) = lane.drawer.draw(Scale::Tiny, &mut lane.random) else { continue };
        if let Some(fault) = lane.examiner.fault_on(&case) {
            let text = clipped(input::write(problem, &[case]).trim_end(), 2000);
            return Err(fault.diagnostic(problem).note(format!("this input keeps to the limits:\n{text}")));
        }
        if lane.work() > MOST_WORK {
            break;
        }
    }
    Ok(())
}
