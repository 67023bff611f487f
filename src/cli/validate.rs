//! `gridproof validate`.

use clap::Args;

use super::input::InputArgument;
use super::limits::{self, LimitArguments};
use super::problem::ProblemArgument;
use super::progress::Spinner;
use super::{Failure, Status, terminal};
use crate::cases;
use crate::search::Solver;
use crate::text::counted;

#[derive(Args)]
#[command(after_help = "Examples:\n  gridproof validate keys maze.txt\n  gridproof validate robot --exact < 01.in")]
pub(super) struct Validate {
    #[command(flatten)]
    problem: ProblemArgument,
    #[command(flatten)]
    input: InputArgument,
    /// Also refuse trailing spaces, CR LF, a missing last line break and blank lines at the end
    #[arg(long)]
    exact: bool,
    #[command(flatten)]
    limits: LimitArguments,
}

impl Validate {
    pub(super) fn run(self) -> Result<Status, Failure> {
        self.limits.fence();
        let (problem, input) = (self.problem.load()?, self.input.load()?);
        let budget = self.limits.budget();
        let spinner = Spinner::start(&budget);
        let mut solver = Solver::new(&problem).with_budget(budget).for_output_only();
        let validation = cases::validate(&problem, &input.name, input.bytes(), &mut solver)?;
        drop(spinner);
        validation.errors.iter().chain(&validation.warnings).for_each(terminal::report);
        if !validation.errors.is_empty() || self.exact && !validation.warnings.is_empty() {
            terminal::print(&format!("{}: not valid\n", input.name)).ok();
            return Ok(Status::Wrong);
        }
        if let Some(gave_up) = validation.gave_up {
            return Err(limits::gave_up(validation.cases, &gave_up));
        }
        terminal::print(&format!("{}: valid, {}\n", input.name, counted(validation.cases, "case")))?;
        Ok(Status::Done)
    }
}
