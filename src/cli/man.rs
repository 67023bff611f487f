//! `gridproof man`.

use std::io::{self, Write};

use clap::{Args, Command, CommandFactory};
use clap_mangen::roff::{Roff, bold, roman};

use super::{Arguments, Failure, Status, terminal};

#[derive(Args)]
#[command(after_help = "Example:\n  gridproof man > ~/.local/share/man/man1/gridproof.1")]
pub(super) struct Man {}

impl Man {
    pub(super) fn run(self) -> Result<Status, Failure> {
        terminal::print(&page().map_err(Failure::printing)?)?;
        Ok(Status::Done)
    }
}

/// One page with a section for each command, where clap_mangen alone would make a page of each.
fn page() -> io::Result<String> {
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let manual = clap_mangen::Man::new(program.clone());
    let mut page = Vec::new();
    manual.render_title(&mut page)?;
    manual.render_name_section(&mut page)?;
    manual.render_synopsis_section(&mut page)?;
    page.write_all(b".SH DESCRIPTION\n")?;
    write_closing_text(&program, &mut page)?;
    for command in program.get_subcommands() {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        Roff::new().control("SH", [&*command.get_name().to_uppercase()]).text([roman(about)]).to_writer(&mut page)?;
        let (manual, mut details) = (clap_mangen::Man::new(command.clone()), Vec::new());
        // Unlike clap_mangen's synopsis, this shows where `--` goes and which flags take a value.
        let usage = command.clone().render_usage().to_string();
        Roff::new().control("PP", []).text([bold(usage.trim_start_matches("Usage: "))]).to_writer(&mut details)?;
        manual.render_options_section(&mut details)?;
        for line in String::from_utf8_lossy(&details).lines() {
            writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
        write_closing_text(command, &mut page)?;
    }
    Ok(String::from_utf8_lossy(&page).into_owned())
}

/// The examples below a command's help, with their line breaks.
fn write_closing_text(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    Roff::new().control("PP", []).control("nf", []).text([roman(text)]).control("fi", []).to_writer(page)
}
