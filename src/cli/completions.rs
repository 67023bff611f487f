//! `gridproof completions`.

use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, Failure, Status, terminal};
use crate::catalogue;

const BASH: &str = r#"_gridproof() {
    if [[ $COMP_CWORD == 2 && $2 != -* && " COMMANDS " == *" ${COMP_WORDS[1]} "* ]]; then
        local IFS=$'\n'
        COMPREPLY=($(IFS=' ' compgen -W "NAMES" -- "$2"; compgen -f -X '!*.rules' -- "$2"))
        compopt -o filenames 2>/dev/null
        return 0
    fi
    _gridproof_options "$@"
}

"#;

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
        terminal::print(&with_problems(self.shell, &String::from_utf8_lossy(&script)))?;
        Ok(Status::Done)
    }
}

/// Has a script offer the catalogue's names and rules files where `PROBLEM` stands, and nowhere else.
fn with_problems(shell: Shell, script: &str) -> String {
    let (commands, names) = (problem_commands().join(" "), catalogue::names().collect::<Vec<_>>().join(" "));
    match shell {
        Shell::Bash => {
            let options = script.replace(&format!(" {names}"), "").replacen("_gridproof()", "_gridproof_options()", 1);
            BASH.replace("COMMANDS", &commands).replace("NAMES", &names) + &options
        }
        Shell::Zsh => {
            let both =
                format!(r#"{{_alternative "problems:problem:({names})" "files:rules file:_files -g \*.rules"}}"#);
            script.replace(&format!("({names})"), &both)
        }
        Shell::Fish => {
            let condition = format!("__fish_seen_subcommand_from {commands}; and test (count (commandline -opc)) = 2");
            format!("{script}complete -c gridproof -n '{condition}' -a '{names}'\n")
        }
        _ => script.to_owned(),
    }
}

/// The commands that take a `PROBLEM`.
fn problem_commands() -> Vec<String> {
    let mut program = Arguments::command();
    program.build();
    let takes_problem = |command: &&Command| command.get_positionals().any(|argument| argument.get_id() == "problem");
    program.get_subcommands().filter(takes_problem).map(|command| command.get_name().to_owned()).collect()
}
