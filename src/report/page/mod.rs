//! The self-contained page.
//!
//! Its script and style are in `../viewer`, where `format.js` describes the data.

mod data;
mod moments;
mod numbering;
mod packing;
mod spacing;

use serde::Serialize;

use self::data::CaseData;
use super::phrases::variable_words;
use super::words::words;
use crate::analysis::{Explainer, Explanation, is_program};
use crate::input::Case;
use crate::outcome::Budget;
use crate::rules::Problem;
use crate::text::{Diagnostic, Locale};

/// The modules become one, so their names must differ. `words.js` picks one of the two before it,
/// and `main.js` runs all the others.
pub(crate) const ROUTE_PARTS: PageParts = PageParts {
    template: include_str!("../viewer/page.html"),
    styles: &[
        include_str!("../viewer/theme.css"),
        include_str!("../viewer/style.css"),
    ],
    modules: &[
        include_str!("../viewer/words-en.js"),
        include_str!("../viewer/words-ko.js"),
        include_str!("../viewer/words.js"),
        include_str!("../viewer/actors.js"),
        include_str!("../viewer/board.js"),
        include_str!("../viewer/bookmark.js"),
        include_str!("../viewer/camera.js"),
        include_str!("../viewer/dom.js"),
        include_str!("../viewer/figures.js"),
        include_str!("../viewer/format.js"),
        include_str!("../viewer/gestures.js"),
        include_str!("../viewer/host.js"),
        include_str!("../viewer/labels.js"),
        include_str!("../viewer/layers.js"),
        include_str!("../viewer/log.js"),
        include_str!("../viewer/palette.js"),
        include_str!("../viewer/player.js"),
        include_str!("../viewer/scene.js"),
        include_str!("../viewer/summary.js"),
        include_str!("../viewer/tiles.js"),
        include_str!("../viewer/trail.js"),
        include_str!("../viewer/viewer.js"),
        include_str!("../viewer/main.js"),
    ],
};

/// The page for a larger grid would take gigabytes to make.
pub(crate) const MOST_PAGE_CELLS: usize = 25_000_000;

/// Something to say above the cases, such as a verdict.
#[derive(Serialize)]
pub(crate) struct Note {
    pub(crate) title: String,
    /// Labels, and texts whose spaces and line breaks are kept.
    pub(crate) entries: Vec<(String, String)>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Page<'a> {
    #[serde(skip)]
    locale: Locale,
    title: &'a str,
    subtitle: String,
    note: Option<&'a Note>,
    variables: Vec<&'a str>,
    is_program: bool,
    cases: Vec<CaseData>,
}

impl<'a> Page<'a> {
    pub(crate) fn new(problem: &'a Problem, note: Option<&'a Note>, locale: Locale) -> Self {
        let (title, subtitle) = titles(problem, locale);
        Self {
            locale,
            title,
            subtitle,
            note,
            variables: variable_words(problem, locale).collect(),
            is_program: is_program(problem),
            cases: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, name: String, explanation: &Explanation) {
        self.cases
            .push(CaseData::new(name, explanation, self.locale));
    }

    pub(crate) fn html(&self) -> String {
        ROUTE_PARTS.assemble(self, self.locale)
    }
}

/// The files that make one page.
pub(crate) struct PageParts {
    pub(crate) template: &'static str,
    pub(crate) styles: &'static [&'static str],
    pub(crate) modules: &'static [&'static str],
}

impl PageParts {
    pub(crate) fn script(&self) -> String {
        let lines = self.modules.iter().flat_map(|module| module.lines());
        let lines = lines.filter(|line| !line.starts_with("import "));
        Vec::from_iter(lines).join("\n")
    }

    /// Its lines end as a browser reads them, however the files were checked out.
    pub(crate) fn style(&self) -> String {
        Vec::from_iter(self.styles.iter().flat_map(|style| style.lines())).join("\n")
    }

    pub(crate) fn assemble(&self, data: &impl Serialize, locale: Locale) -> String {
        let data = serde_json::to_string(data).expect("every key is a string or a number");
        // With no `<` in it, nothing in the data can close its element or open a comment.
        let data = data.replace('<', "\\u003c");
        // The data goes in last, so that it is never searched for a marker.
        self.template
            .replace("/*LANGUAGE*/", locale.pick("en", "ko"))
            .replace("/*NOSCRIPT*/", words(locale).page_needs_javascript())
            .replace("/*STYLE*/", &self.style())
            .replace("/*SCRIPT*/", &self.script())
            .replace("/*DATA*/", &data)
    }
}

/// The title of a problem's page, and its other names.
pub(crate) fn titles(problem: &Problem, locale: Locale) -> (&str, String) {
    let about = &*problem.about;
    let id = about.id.as_str();
    let english = about.title.as_deref();
    let korean = about.korean_title.as_deref();
    let names = match (locale, english) {
        (Locale::English, None) => [Some(id), korean, None],
        (Locale::English, Some(_)) => [english, korean, Some(id)],
        (Locale::Korean, _) => [korean, english, Some(id)],
    };
    let names: Vec<&str> = names.into_iter().flatten().collect();
    (names[0], names[1..].join(" · "))
}

/// So much of a file's start tells whether it is a page.
pub(crate) const PAGE_HEAD_BYTES: u64 = 1024;

/// Whether a file starts as the pages of every release do.
pub(crate) fn is_own_page(head: &str) -> bool {
    head.starts_with("<!doctype html>") && head.contains("\n<title>gridproof</title>\n<style>")
}

/// The page for some cases, explained with the usual effort.
pub(super) fn page_of(
    problem: &Problem,
    cases: &[Case],
    note: Option<&Note>,
    locale: Locale,
) -> Result<String, Diagnostic> {
    let mut explainer = Explainer::new(problem, Budget::ample()).with_layers();
    let mut page = Page::new(problem, note, locale);
    for (number, case) in (1..).zip(cases) {
        page.add(
            words(locale).case_title(number),
            &explainer.explain(case, number)?,
        );
    }
    Ok(page.html())
}
