//! Errors and warnings, drawn as rustc draws them.

use std::ops::Range;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::text::{printable, suggest, system_cause};

/// How many bytes of a long line are shown on each side of the place, and of the place itself.
const MARGIN: usize = 2000;

/// An error or a warning about rules or an input, with the place that it is about.
///
/// Displaying it gives the whole report, with the line and a caret under the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Parts {
    is_warning: bool,
    message: String,
    excerpts: Vec<Excerpt>,
    notes: Vec<String>,
    help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    file: String,
    number: usize,
    line: String,
    range: Range<usize>,
    label: String,
    /// The true column, if the start of the line was cut off.
    far_column: Option<usize>,
}

impl Diagnostic {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self(Box::new(Parts { message: message.into(), ..Parts::default() }))
    }

    /// "cannot `deed`: the cause".
    pub(crate) fn failed_to(deed: &str, error: &io::Error) -> Self {
        Self::error(format!("cannot {deed}: {}", system_cause(error)))
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self(Box::new(Parts { is_warning: true, message: message.into(), ..Parts::default() }))
    }

    /// Points at a range of bytes in the line with this number. The label may be empty.
    pub(crate) fn at(mut self, file: &str, number: usize, line: &str, range: Range<usize>, label: &str) -> Self {
        let start = line.floor_char_boundary(range.start);
        let end = line.ceil_char_boundary(range.end.clamp(start, start + MARGIN));
        let (first, last) =
            (line.floor_char_boundary(start.saturating_sub(MARGIN)), line.ceil_char_boundary(end + MARGIN));
        let [before, place, after] = [&line[first..start], &line[start..end], &line[end..last]].map(printable);
        self.0.excerpts.push(Excerpt {
            file: printable(file).into_owned(),
            number,
            range: before.len()..before.len() + place.len(),
            line: [before, place, after].concat(),
            label: printable(label).into_owned(),
            far_column: (first > 0).then(|| line[..start].chars().count() + 1),
        });
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Adds "did you mean" if one of the names is close to the word.
    pub(crate) fn suggesting<'a>(self, word: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        match suggest(word, names) {
            Some(name) => self.help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// The headline alone.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The number of the line that it is about, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.excerpts.first().map(|excerpt| excerpt.number)
    }

    /// The whole report, with a terminal's colours.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let parts = &*self.0;
        let level = if parts.is_warning { Level::WARNING } else { Level::ERROR };
        let mut group = Group::with_title(level.primary_title(printable(&parts.message)));
        for excerpt in &parts.excerpts {
            let label = Some(excerpt.label.as_str()).filter(|label| !label.is_empty());
            let place = AnnotationKind::Primary.span(excerpt.range.clone()).label(label);
            let snippet = Snippet::source(&excerpt.line).line_start(excerpt.number).annotation(place);
            group = match excerpt.far_column {
                None => group.element(snippet.path(&excerpt.file)),
                Some(column) => {
                    let origin = format!("at {}:{}:{column}", excerpt.file, excerpt.number);
                    group.element(snippet).element(Level::NOTE.message(origin))
                }
            };
        }
        let notes = parts.notes.iter().map(|note| Level::NOTE.message(printable(note)));
        let help = parts.help.iter().map(|help| Level::HELP.message(printable(help)));
        renderer.render(&[group.elements(notes.chain(help))])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.render(&Renderer::plain()))
    }
}

impl std::error::Error for Diagnostic {}
