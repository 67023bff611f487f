//! Scenes in a terminal.

use unicode_width::UnicodeWidthStr;

use super::replay::Replay;
use super::scene::{Scene, SceneBuilder, SceneFact};
use super::tableau::{Tableau, TableauSpot};
use crate::input::Case;
use crate::mistakes::Parting;
use crate::procedure::{Frame, FrameStage};
use crate::report::terminal::{Ink, answer, paint};
use crate::report::words::words;
use crate::rules::Problem;
use crate::text::Locale;

/// The rows and columns of a picture at most.
const WINDOW: [usize; 2] = [30, 30];
/// Pictures stand side by side, and values on one line, for as long as they fit in this.
const WIDTH: usize = 96;
const GAP: usize = 4;
const INDENT: &str = "  ";
/// The first so many rounds are shown, and the last. A verdict has less room.
const FIRST_ROUNDS: i64 = 12;
const FIRST_ROUNDS_IN_A_VERDICT: i64 = 3;

/// Painted text, with the width that it takes.
#[derive(Clone, Default)]
struct PaintedLine {
    text: String,
    width: usize,
}

impl PaintedLine {
    fn push(&mut self, ink: Ink, text: &str) {
        self.text += &paint(ink, text);
        self.width += text.width();
    }

    fn pad_to(&mut self, width: usize) {
        self.push(Ink::Plain, &" ".repeat(width.saturating_sub(self.width)));
    }
}

pub(crate) fn replay_text(replay: &Replay, title: Option<&str>, locale: Locale) -> String {
    let title = title.map(|title| format!("{title}: ")).unwrap_or_default();
    let heading = paint(Ink::Heading, &format!("{title}{}", replay.headline(locale)));
    let answer = replay
        .output
        .as_deref()
        .map(|output| answer(output, locale))
        .unwrap_or_default();
    format!(
        "{heading}\n{answer}{}",
        frames(replay, FIRST_ROUNDS, locale)
    )
}

/// How the right answer comes about.
pub(crate) fn draw_rounds(replay: &Replay, locale: Locale) -> String {
    format!(
        "{}\n{}",
        replay.headline(locale),
        frames(replay, FIRST_ROUNDS_IN_A_VERDICT, locale)
    )
}

fn frames(replay: &Replay, first_rounds: i64, locale: Locale) -> String {
    let Ok(chronicle) = &replay.chronicle else {
        return String::new();
    };
    let is_shown = |frame: &&Frame| match frame.stage {
        FrameStage::Round(round) => round <= first_rounds || round == chronicle.rounds,
        FrameStage::Start | FrameStage::Opening | FrameStage::End => true,
    };
    let frames: Vec<&Frame> = chronicle.frames.iter().filter(is_shown).collect();
    let builder = SceneBuilder::new(replay.problem, replay.case, WINDOW, locale);
    let scenes = builder.scenes(&frames);
    let has_marks = |scene: &Scene| {
        scene.tableaux.iter().any(Tableau::has_marks)
            || scene.facts.iter().any(|fact| fact.is_marked)
    };
    let legend = scenes
        .iter()
        .any(has_marks)
        .then(|| words(locale).marks_changes().to_owned());
    let mut text: String = scenes.iter().map(scene).collect();
    for remark in legend.into_iter().chain(builder.caveat()) {
        text += &format!("\n{}\n", paint(Ink::Faint, &remark));
    }
    text
}

fn scene(scene: &Scene) -> String {
    let gap = scene
        .gap
        .as_ref()
        .map(|gap| format!("\n{}\n", paint(Ink::Faint, gap)));
    let facts = side_by_side(scene.facts.iter().map(|each| vec![fact(each)]));
    let tableaux = side_by_side(scene.tableaux.iter().map(tableau));
    format!(
        "{}\n{}\n{facts}{tableaux}",
        gap.unwrap_or_default(),
        paint(Ink::Heading, &scene.title)
    )
}

/// The true values beside the mistaken ones.
pub(crate) fn parting_text(
    problem: &Problem,
    case: &Case,
    parting: &Parting,
    locale: Locale,
) -> String {
    let words = words(locale);
    let builder = SceneBuilder::new(problem, case, WINDOW, locale);
    let mut text = format!(
        "{}\n",
        words.parting(parting.truth_stage, parting.mistaken_stage)
    );
    let sides = words.sides();
    let mut pictures = Vec::new();
    for pair in &parting.differences {
        if let [Some(truth), Some(mistaken)] = pair.each_ref().map(|side| builder.picture(side)) {
            pictures.push([truth, mistaken]);
            continue;
        }
        for (side, exhibit) in sides.iter().zip(pair) {
            let own = builder.fact(exhibit);
            let labelled = SceneFact {
                label: format!("{} ({side})", own.label),
                ..own
            };
            text += &side_by_side([vec![fact(&labelled)]].into_iter());
        }
    }
    let pieces =
        [0, 1].map(|side| builder.pieces_among(parting.differences.iter().map(|pair| &pair[side])));
    if let [Some(truth), Some(mistaken)] = pieces {
        pictures.push([truth, mistaken]);
    }
    for [truth, mistaken] in &pictures {
        let marked = [
            truth.clone().mark_against(mistaken),
            mistaken.clone().mark_against(truth),
        ];
        let titled = marked.into_iter().zip(sides).map(|(own, side)| Tableau {
            title: format!("{side}: {}", own.title),
            ..own
        });
        text += &side_by_side(titled.map(|own| tableau(&own)));
    }
    if !pictures.is_empty() {
        text += &format!("{INDENT}{}\n", paint(Ink::Faint, words.marks_differences()));
    }
    text
}

fn fact(fact: &SceneFact) -> PaintedLine {
    let mut line = PaintedLine::default();
    line.push(Ink::Faint, &format!("{} = ", fact.label));
    match fact.is_marked {
        true => line.push(Ink::Item, &format!("{}*", fact.text)),
        false => line.push(Ink::Plain, &fact.text),
    }
    line
}

fn tableau(tableau: &Tableau) -> Vec<PaintedLine> {
    let width = tableau
        .spots
        .iter()
        .map(|spot| spot.text.width())
        .max()
        .unwrap_or(0);
    let mut title = PaintedLine::default();
    title.push(Ink::Faint, &tableau.title);
    let row = |spots: &[TableauSpot]| {
        let mut line = PaintedLine::default();
        for spot in spots {
            line.pad_to(line.width + width - spot.text.width());
            let ink = match spot.colour {
                Some(colour) => Ink::Region(colour),
                None if spot.is_marked => Ink::Item,
                None => Ink::Plain,
            };
            line.push(ink, &spot.text);
            line.push(Ink::Item, if spot.is_marked { "*" } else { "" });
            line.push(Ink::Plain, if spot.is_marked { " " } else { "  " });
        }
        line
    };
    let floors = tableau.spots.chunks(tableau.cols * tableau.floor_height);
    let floors: Vec<Vec<PaintedLine>> = floors
        .map(|floor| floor.chunks(tableau.cols).map(row).collect())
        .collect();
    [vec![title], floors.join(&PaintedLine::default())].concat()
}

/// Blocks of lines next to each other, going on below where they would be too wide.
fn side_by_side(blocks: impl Iterator<Item = Vec<PaintedLine>>) -> String {
    let width_of = |lines: &[PaintedLine]| lines.iter().map(|line| line.width).max().unwrap_or(0);
    let mut bands: Vec<Vec<PaintedLine>> = Vec::new();
    for block in blocks {
        let Some(band) = bands
            .last_mut()
            .filter(|band| width_of(band) + GAP + width_of(&block) <= WIDTH)
        else {
            bands.push(block);
            continue;
        };
        let start = width_of(band) + GAP;
        band.resize(band.len().max(block.len()), PaintedLine::default());
        for (line, more) in band.iter_mut().zip(block) {
            line.pad_to(start);
            line.text += &more.text;
            line.width += more.width;
        }
    }
    bands
        .iter()
        .flatten()
        .map(|line| format!("{INDENT}{}", line.text).trim_end().to_owned() + "\n")
        .collect()
}
