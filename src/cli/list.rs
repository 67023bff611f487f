//! `gridproof list`.

use anstyle::Style;
use clap::Args;
use unicode_width::UnicodeWidthStr;

use super::{Failure, Status, terminal};
use crate::catalogue;
use crate::rules::tree::About;

const ID: Style = Style::new().bold();

#[derive(Args)]
#[command(after_help = "Examples:\n  gridproof list\n  gridproof list 로봇\n  gridproof list break wall")]
pub(super) struct List {
    /// List only the problems that have every one of these words in a name or a title
    #[arg(value_name = "WORD")]
    words: Vec<String>,
}

impl List {
    pub(super) fn run(self) -> Result<Status, Failure> {
        let problems = catalogue::search(&self.words)?;
        let rows: Vec<_> = problems.iter().map(|problem| row(&problem.about)).collect();
        let padded = |row: &[String; 3], column: usize| {
            let widest = rows.iter().map(|row| row[column].width()).max().unwrap_or_default();
            let gap = if widest == 0 { 0 } else { 2 };
            format!("{}{}", row[column], " ".repeat(widest + gap - row[column].width()))
        };
        let lines = rows.iter().map(|row| format!("{ID}{}{ID:#}{}{}\n", padded(row, 0), padded(row, 1), row[2]));
        terminal::print_styled(&lines.collect::<String>())?;
        Ok(Status::Done)
    }
}

fn row(about: &About) -> [String; 3] {
    let mut title = about.title.clone().unwrap_or_default();
    if !about.aliases.is_empty() {
        title += &format!(" (also {})", about.aliases.join(", "));
    }
    [about.id.clone(), about.korean_title.clone().unwrap_or_default(), title]
}
