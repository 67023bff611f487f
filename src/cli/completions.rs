//! `gridproof completions`.

use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, Failure, Status, terminal};
use crate::catalogue;

#[derive(Args)]
#[command(after_help = "Examples:
  gridproof completions bash > ~/.local/share/bash-completion/completions/gridproof
  gridproof completions powershell >> $PROFILE")]
pub(super) struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<Status, Failure> {
        // Only the scripts for bash and zsh offer an argument's values by themselves.
        let mut program = Arguments::command();
        if matches!(self.shell, Shell::PowerShell | Shell::Elvish) {
            let offer_names = |command: Command| {
                command.disable_help_subcommand(true).subcommands(catalogue::names().map(Command::new))
            };
            program =
                problem_commands().iter().fold(program, |program, name| program.mut_subcommand(name, offer_names));
        }
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "gridproof", &mut script);
        terminal::print(&String::from_utf8_lossy(&script))?;
        if self.shell == Shell::Fish {
            let (commands, names) = (problem_commands().join(" "), catalogue::names().collect::<Vec<_>>().join(" "));
            terminal::print(&format!(
                "complete -c gridproof -n '__fish_seen_subcommand_from {commands}' -a '{names}'\n"
            ))?;
        }
        Ok(Status::Done)
    }
}

/// The commands that take a `PROBLEM`.
fn problem_commands() -> Vec<String> {
    let mut program = Arguments::command();
    program.build();
    let takes_problem = |command: &&Command| command.get_positionals().any(|argument| argument.get_id() == "problem");
    program.get_subcommands().filter(takes_problem).map(|command| command.get_name().to_owned()).collect()
}
