//! The self-contained page that plays a run. Its script and style are in `../viewer`.

use serde::Serialize;

use super::replay::Replay;
use super::scene::{Scene, SceneBuilder};
use crate::report::page::{Note, PageParts, titles};
use crate::report::words::words;
use crate::rules::Problem;
use crate::text::Locale;

pub(crate) const ROUNDS_PARTS: PageParts = PageParts {
    template: include_str!("../viewer/rounds.html"),
    styles: &[
        include_str!("../viewer/theme.css"),
        include_str!("../viewer/rounds.css"),
    ],
    modules: &[
        include_str!("../viewer/bookmark.js"),
        include_str!("../viewer/dom.js"),
        include_str!("../viewer/host.js"),
        include_str!("../viewer/rounds.js"),
    ],
};

/// The rows and columns of a picture at most.
const WINDOW: [usize; 2] = [100, 100];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RoundsPage<'a> {
    #[serde(skip)]
    locale: Locale,
    title: &'a str,
    subtitle: String,
    note: Option<&'a Note>,
    answer_label: &'static str,
    player_labels: [&'static str; 5],
    cases: Vec<ReplayData>,
}

#[derive(Serialize)]
struct ReplayData {
    name: String,
    headline: String,
    output: Option<String>,
    caveat: Option<String>,
    scenes: Vec<Scene>,
}

impl<'a> RoundsPage<'a> {
    pub(crate) fn new(problem: &'a Problem, note: Option<&'a Note>, locale: Locale) -> Self {
        let (title, subtitle) = titles(problem, locale);
        Self {
            locale,
            title,
            subtitle,
            note,
            answer_label: words(locale).answer_label(),
            player_labels: words(locale).player_labels(),
            cases: Vec::new(),
        }
    }

    pub(crate) fn add(&mut self, name: String, replay: &Replay) {
        let builder = SceneBuilder::new(replay.problem, replay.case, WINDOW, self.locale);
        let frames: Vec<_> = replay
            .chronicle
            .iter()
            .flat_map(|chronicle| &chronicle.frames)
            .collect();
        self.cases.push(ReplayData {
            name,
            headline: replay.headline(self.locale),
            output: replay.output.clone(),
            caveat: builder.caveat(),
            scenes: builder.scenes(&frames),
        });
    }

    pub(crate) fn html(&self) -> String {
        ROUNDS_PARTS.assemble(self, self.locale)
    }
}
