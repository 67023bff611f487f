//! A solution that has been judged, and may still be searched for the line of its mistake.

use std::time::Duration;

use crate::judge::{self, Event, Repair, Report, Trusted, Watcher};
use crate::native::{Prepared, check_interrupt};
use crate::rules::Problem;
use crate::text::{Diagnostic, message};

/// How long small edits are tried, unless the user says.
pub(crate) const REPAIR_TIME: Duration = Duration::from_secs(25);

/// The build is removed when this is dropped.
pub(crate) struct Judged {
    pub(super) prepared: Prepared,
    pub(crate) report: Report,
}

impl Judged {
    /// Tries small edits for about this long. The line of one that passes joins the report.
    pub(crate) fn repair(
        &mut self,
        problem: &Problem,
        trusted: Option<Trusted>,
        seed: u64,
        time: Duration,
        watcher: Watcher,
    ) -> Result<Option<Repair>, Diagnostic> {
        let setting = self.prepared.setting(problem, trusted).ok();
        let Some(setting) = setting.filter(|_| !time.is_zero()) else {
            return Ok(None);
        };
        let repair = match judge::repair(setting, &self.report, seed, time, watcher) {
            Ok(repair) => repair,
            // The verdict stands, whatever goes wrong with a copy.
            Err(trouble) => {
                check_interrupt()?;
                let warning = message!(
                    "edits could not be tried, so their line is not known",
                    "수정을 해 볼 수 없어 틀린 줄을 찾지 못했습니다"
                );
                let warning = Diagnostic::warning(warning).note(trouble.headline().clone());
                watcher(Event::Warning(&warning));
                None
            }
        };
        if let (Some(finding), Some(repair)) = (&mut self.report.finding, &repair) {
            finding.lines.extend(repair.line.clone());
        }
        Ok(repair)
    }
}
