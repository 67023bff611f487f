//! The command line. This is the only code that prints or exits.

mod atomic;
mod failure;
mod problem;
mod show;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::{Failure, Status};

/// Solves, explains and judges grid search problems with state.
#[derive(Parser)]
#[command(name = "gridproof", version, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print a problem's statement, limits and examples, or its rules
    Show(show::Show),
}

impl Command {
    fn run(self) -> Result<Status, Failure> {
        match self {
            Self::Show(command) => command.run(),
        }
    }
}

/// Runs the command that the process was started with.
pub fn run() -> ExitCode {
    Arguments::parse().command.run().unwrap_or_else(Failure::report).into()
}
