//! What is shown of each frame: values in words, and pictures.

use serde::Serialize;

use super::tableau::{GridView, Tableau, is_pieces, is_regions};
use crate::input::Case;
use crate::procedure::{Exhibit, ExhibitRole, Frame, FrameStage};
use crate::report::words::words;
use crate::rules::tree::Type;
use crate::rules::{NEVER, Problem, Value};
use crate::text::{Locale, Worded, clipped};

/// The most members of a list that are spelt out, and the most characters that they may take.
const MOST_MEMBERS: usize = 40;
const MOST_CHARACTERS: usize = 160;
const MOST_RECORDS: usize = 12;

#[derive(Serialize)]
pub(super) struct Scene {
    pub(super) title: String,
    /// Says so, if rounds are left out before it.
    pub(super) gap: Option<String>,
    pub(super) facts: Vec<SceneFact>,
    pub(super) tableaux: Vec<Tableau>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SceneFact {
    pub(super) label: String,
    pub(super) text: String,
    pub(super) is_marked: bool,
}

/// Turns the frames of one case into scenes.
pub(super) struct SceneBuilder<'a> {
    problem: &'a Problem,
    view: GridView<'a>,
    locale: Locale,
}

impl<'a> SceneBuilder<'a> {
    /// Pictures have no more rows and columns than this.
    pub(super) fn new(
        problem: &'a Problem,
        case: &'a Case,
        [rows, cols]: [usize; 2],
        locale: Locale,
    ) -> Self {
        let view = GridView {
            grid: &case.grid,
            layout: &problem.layout.grid,
            rows: rows.min(case.rows()),
            cols: cols.min(case.cols()),
            floor_height: case.layer_height(&problem.layout),
        };
        Self {
            problem,
            view,
            locale,
        }
    }

    /// Says so, if the pictures do not show the whole grid.
    pub(super) fn caveat(&self) -> Option<String> {
        let shown = [self.view.rows, self.view.cols];
        let whole = [self.view.grid.rows, self.view.grid.cols];
        (shown != whole).then(|| words(self.locale).only_a_corner(shown, whole))
    }

    /// A frame that is no round, and in which nothing is new, gets no scene.
    pub(super) fn scenes(&self, frames: &[&Frame]) -> Vec<Scene> {
        let mut scenes = Vec::new();
        for (at, frame) in frames.iter().enumerate() {
            let before = at.checked_sub(1).map(|before| frames[before]);
            let is_new = |exhibit| before.is_none_or(|before| exhibit_is_new(exhibit, before));
            if matches!(frame.stage, FrameStage::Start | FrameStage::Round(_))
                || frame.exhibits.iter().any(is_new)
            {
                scenes.push(self.scene(frame, before));
            }
        }
        scenes.retain(|scene| !scene.facts.is_empty() || !scene.tableaux.is_empty());
        scenes
    }

    fn scene(&self, frame: &Frame, before: Option<&Frame>) -> Scene {
        let words = words(self.locale);
        let mut facts = Vec::new();
        let mut tableaux = Vec::new();
        for (at, exhibit) in frame.exhibits.iter().enumerate() {
            let earlier = before
                .filter(|_| exhibit.role == ExhibitRole::Variable)
                .map(|before| &before.exhibits[at]);
            if let Some(table) = self.table(exhibit, earlier) {
                tableaux.push(table);
                continue;
            }
            match (
                self.picture(exhibit),
                earlier.and_then(|earlier| self.picture(earlier)),
            ) {
                (Some(now), Some(earlier)) => tableaux.push(now.mark_against(&earlier)),
                (Some(now), None) => tableaux.push(now),
                (None, _) => facts.push(SceneFact {
                    is_marked: earlier.is_some_and(|earlier| earlier != exhibit),
                    ..self.fact(exhibit)
                }),
            }
        }
        match (
            self.pieces(frame),
            before.and_then(|before| self.pieces(before)),
        ) {
            (Some(now), Some(earlier)) if now.title == earlier.title => {
                tableaux.push(now.mark_against(&earlier))
            }
            (Some(now), _) => tableaux.push(now),
            (None, _) => {}
        }
        if before.is_none() && self.view.layout.is_given {
            let grid = self.view.tiles(words.grid_title().to_owned());
            if !tableaux.iter().any(|tableau| tableau.shows(&grid)) {
                tableaux.insert(0, grid);
            }
        }
        let skipped = rounds_between(before, frame);
        Scene {
            title: words.frame_title(frame.stage),
            gap: (skipped > 0).then(|| words.rounds_left_out(skipped)),
            facts,
            tableaux,
        }
    }

    fn word_for<'e>(&'e self, exhibit: &'e Exhibit) -> &'e str {
        self.problem.about.word_for(&exhibit.name, self.locale)
    }

    /// Of a board, or of regions.
    pub(super) fn picture(&self, exhibit: &Exhibit) -> Option<Tableau> {
        let name = self.word_for(exhibit);
        if is_regions(&exhibit.value_type) {
            let title = words(self.locale).counted_title(name, exhibit.value.members().len());
            return Some(self.view.regions(title, &exhibit.value));
        }
        matches!(exhibit.value_type, Type::Board(_))
            .then(|| self.view.board(name.to_owned(), &exhibit.value))
    }

    /// Of a list of several records. Those that were not there before are marked.
    fn table(&self, exhibit: &Exhibit, before: Option<&Exhibit>) -> Option<Tableau> {
        let fields = exhibit.value_type.member()?.fields()?;
        let records = Some(exhibit.value.members()).filter(|records| records.len() > 1)?;
        let row = |record: &Value| {
            let texts = record
                .members()
                .iter()
                .zip(fields)
                .map(|(value, (_, field))| self.spelt(value, field));
            (
                texts.collect(),
                before.is_some_and(|before| !before.value.members().contains(record)),
            )
        };
        let mut rows: Vec<_> = records.iter().take(MOST_RECORDS).map(row).collect();
        rows.extend(
            (records.len() > MOST_RECORDS).then(|| (vec!["...".to_owned(); fields.len()], false)),
        );
        let title = words(self.locale).counted_title(self.word_for(exhibit), records.len());
        let headings = fields
            .iter()
            .map(|(name, _)| self.problem.about.word_for(name, self.locale).to_owned());
        Some(Tableau::of_rows(title, headings.collect(), rows))
    }

    /// Of the variables and the choices that stand on the grid.
    fn pieces(&self, frame: &Frame) -> Option<Tableau> {
        let is_variable = |name: &str| {
            let mut variables = self.problem.variables.iter();
            variables.any(|variable| variable.name == name)
        };
        self.pieces_among(frame.exhibits.iter().filter(|exhibit| match exhibit.role {
            ExhibitRole::Variable => true,
            // A choice of a variable's next value is drawn already.
            ExhibitRole::Choice => !is_variable(&exhibit.name),
            ExhibitRole::Definition => false,
        }))
    }

    pub(super) fn pieces_among<'e>(
        &self,
        exhibits: impl Iterator<Item = &'e Exhibit>,
    ) -> Option<Tableau> {
        let kinds = exhibits.filter(|exhibit| is_pieces(&exhibit.value_type));
        let kinds: Vec<_> = kinds
            .map(|exhibit| (exhibit, self.word_for(exhibit)))
            .collect();
        let has_board = self
            .problem
            .variables
            .iter()
            .any(|variable| stands_for_the_grid(&variable.value_type));
        (!kinds.is_empty()).then(|| self.view.pieces(&kinds, !has_board))
    }

    pub(super) fn fact(&self, exhibit: &Exhibit) -> SceneFact {
        let name = self.word_for(exhibit);
        SceneFact {
            label: match exhibit.role {
                ExhibitRole::Choice => words(self.locale).choice_label(name),
                ExhibitRole::Variable | ExhibitRole::Definition => name.to_owned(),
            },
            text: clipped(
                &self.spelt(&exhibit.value, &exhibit.value_type),
                MOST_CHARACTERS,
            ),
            is_marked: false,
        }
    }

    fn spelt(&self, value: &Value, value_type: &Type) -> String {
        match (value, value_type) {
            (Value::List(members), Type::List(member) | Type::Board(member)) => {
                let mut spelt: Vec<String> = members
                    .iter()
                    .take(MOST_MEMBERS)
                    .map(|each| self.spelt(each, member))
                    .collect();
                spelt.extend((members.len() > MOST_MEMBERS).then(|| "...".to_owned()));
                format!("[{}]", spelt.join(", "))
            }
            (Value::List(members), Type::Record(fields)) => {
                let mut spelt = Vec::new();
                for (member, (name, field)) in members.iter().zip(fields.iter()) {
                    let name = self.problem.about.word_for(name, self.locale);
                    spelt.push(format!("{name}: {}", self.spelt(member, field)));
                }
                format!("({})", spelt.join(", "))
            }
            (Value::Integer(NEVER), _) => self.locale.pick("never", "없음").to_owned(),
            _ => value.worded(self.locale),
        }
    }
}

/// How many rounds are left out between two frames that are shown.
fn rounds_between(before: Option<&Frame>, frame: &Frame) -> i64 {
    match (before.map(|before| before.stage), frame.stage) {
        (Some(FrameStage::Round(last)), FrameStage::Round(round)) => round - last - 1,
        (_, FrameStage::Round(round)) => round - 1,
        _ => 0,
    }
}

/// A board of booleans only marks cells, and is no use without the grid beside it.
fn stands_for_the_grid(value_type: &Type) -> bool {
    matches!(value_type, Type::Board(member) if **member != Type::Boolean)
}

fn exhibit_is_new(exhibit: &Exhibit, before: &Frame) -> bool {
    exhibit.role != ExhibitRole::Variable || !before.exhibits.contains(exhibit)
}
