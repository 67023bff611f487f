//! Colours. They only repeat what the characters say.

use anstyle::{AnsiColor, Style};

use crate::text::printable;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::report) enum Ink {
    #[default]
    Plain,
    Heading,
    Faint,
    Route,
    Item,
    Hazard,
    Good,
    Bad,
    /// The region with this number.
    Region(usize),
}

const REGION_COLOURS: [AnsiColor; 6] = [
    AnsiColor::Cyan,
    AnsiColor::Magenta,
    AnsiColor::Green,
    AnsiColor::Yellow,
    AnsiColor::Blue,
    AnsiColor::Red,
];

/// The text in an ink, with nothing left in it that could steer a terminal.
pub(in crate::report) fn paint(ink: Ink, text: &str) -> String {
    let style = match ink {
        _ if text.is_empty() => Style::new(),
        Ink::Plain => Style::new(),
        Ink::Heading => Style::new().bold(),
        Ink::Faint => AnsiColor::BrightBlack.on_default(),
        Ink::Route => AnsiColor::Cyan.on_default().bold(),
        Ink::Item => AnsiColor::Yellow.on_default().bold(),
        Ink::Hazard => AnsiColor::Magenta.on_default().bold(),
        Ink::Good => AnsiColor::Green.on_default().bold(),
        Ink::Region(number) => REGION_COLOURS[number % REGION_COLOURS.len()]
            .on_default()
            .bold(),
        Ink::Bad => AnsiColor::Red.on_default().bold(),
    };
    format!("{style}{}{style:#}", printable(text))
}
