//! Finding the line of a mistake by editing the source.

use std::time::Duration;

use super::support::{Judging, Script, WALLED, answers, cases, ghostly, maze, prints, script};
use crate::judge::*;
use crate::submission::{Language, SourceFile, Submission};
use crate::text::Diagnostic;

/// Builds a script from a text: `walls = 1` and `bonus = 0` make it right.
struct ScriptedBuilds;

impl ScriptedBuilds {
    fn program(text: &str) -> Script<impl Fn(&str, usize) -> Run + Sync + use<>> {
        let sees_walls = text.contains("walls = 1");
        let has_bonus = !text.contains("bonus = 0");
        let problem = maze();
        script(move |input, _| {
            // The bonus mends every grid of up to 15 cells, and so all that the first judging saw.
            let is_right = sees_walls || has_bonus && cases(&problem, input)[0].grid.area() <= 15;
            let solve = if is_right { answers } else { ghostly };
            prints(solve(&problem, input), 20)
        })
    }
}

impl Rebuilder for ScriptedBuilds {
    fn with_text(&self, text: &str) -> Result<Option<Box<dyn Runner>>, Diagnostic> {
        Ok(Some(Box::new(Self::program(text))))
    }

    fn sanitized(&self) -> Result<Option<Box<dyn Runner>>, Diagnostic> {
        Ok(None)
    }

    fn drafter(&self, _: bool) -> Result<Option<Box<dyn Drafter + '_>>, Diagnostic> {
        Ok(Some(Box::new(Self)))
    }
}

impl Drafter for ScriptedBuilds {
    fn batch_size(&self) -> usize {
        1
    }

    fn screen(
        &self,
        texts: &[String],
        jobs: &[Job],
        passes: Marker,
    ) -> Result<Vec<bool>, Diagnostic> {
        let passes_all = |text: &String| {
            let program = Self::program(text);
            (0..jobs.len()).all(|job| passes(job, program.run_one(&jobs[job])))
        };
        Ok(texts.iter().map(passes_all).collect())
    }
}

#[test]
fn an_edit_that_mends_only_the_known_failures_proves_no_line() {
    let problem = maze();
    let line_of = |text: &str| {
        let source = SourceFile::mend("a.py".as_ref(), Language::Python, text.as_bytes());
        let runner = ScriptedBuilds::program(text);
        let mut judging = Judging::of(&problem, &[WALLED]);
        judging.plan.investigates = false;
        let report = judging.run(&runner);
        let setting = Setting {
            problem: &problem,
            submission: &Submission {
                source: Some(source.unwrap()),
                ..Submission::of_command(None)
            },
            limits: report.limits,
            runner: &runner,
            rebuilder: Some(&ScriptedBuilds),
            trusted: None,
        };
        let repair = repair(setting, &report, 1, Duration::from_secs(9), &|_| {});
        repair.unwrap().unwrap().line.map(|it| it.mark.line.number)
    };
    assert_eq!(line_of("bonus = 0\nwalls = 0\n"), Some(2));
    assert_eq!(line_of("bonus = 0\n"), None);
}
