//! `gridproof show`.

use clap::Args;

use super::problem::ProblemArgument;
use super::{Failure, Status, terminal};
use crate::report;

#[derive(Args)]
#[command(after_help = "Examples:\n  gridproof show robot\n  gridproof show keys --rules > mine.rules")]
pub(super) struct Show {
    #[command(flatten)]
    problem: ProblemArgument,
    /// Print the rules file itself
    #[arg(long)]
    rules: bool,
}

impl Show {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let problem = self.problem.load()?;
        if self.rules {
            terminal::print_exactly(&problem.source.text)?;
        } else {
            terminal::print_styled(&report::statement(&problem))?;
        }
        Ok(Status::Done)
    }
}
