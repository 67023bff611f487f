//! Every form of an explanation, for drawn cases of every catalogue problem.

use anstream::adapter::strip_str;
use unicode_width::UnicodeWidthStr;

use super::findings::headline;
use super::{Page, explanation_json, explanation_text};
use super::{Replayer, replay_json, replay_text};
use crate::analysis::{Explainer, Explanation, Lookout, Moment};
use crate::generate::{Generator, Scale, random};
use crate::input::Case;
use crate::outcome::Budget;
use crate::rules::Problem;
use crate::text::Locale;

fn check_replay<'a>(replayer: &Replayer<'a>, case: &'a Case, id: &str) {
    let replay = replayer.replay(case, 1).unwrap();
    let json: serde_json::Value = serde_json::from_str(&replay_json(&replay, None)).unwrap();
    let headline = json["summary"][0].as_str().unwrap();
    assert!(
        replay_text(&replay, None, Locale::English).contains(headline),
        "{id}"
    );
    assert_eq!(json["frames"][0]["stage"], "start", "{id}");
    let korean = replay_text(&replay, None, Locale::Korean);
    assert_eq!(english_word_in(&korean), None, "{id}: {korean}");
}

#[test]
fn every_problem_is_explained_in_every_form() {
    for id in Problem::catalogue() {
        let problem = Problem::find(id).unwrap();
        let mut generator = Generator::new(&problem).unwrap();
        let mut random = random(4, 2);
        let is_search = problem.procedure.is_none();
        let mut explainer =
            is_search.then(|| Explainer::new(&problem, Budget::default()).with_layers());
        for scale in [
            Scale::Least,
            Scale::Tiny,
            Scale::Tiny,
            Scale::Small,
            Scale::Small,
        ] {
            let case = generator.draw(scale, &mut random).unwrap();
            if let Some(replayer) = Replayer::of(&problem, Budget::default()) {
                check_replay(&replayer, &case, id);
                continue;
            }
            let explanation = explainer.as_mut().unwrap().explain(&case, 1).unwrap();
            let json: serde_json::Value =
                serde_json::from_str(&explanation_json(&explanation, None)).unwrap();
            let english = json["summary"][0].as_str().unwrap();
            let text = checked_text(&explanation, english, Locale::English);
            assert!(!text.contains("(line "), "{id} quotes its rules: {text}");
            check_keeps_clear(&explanation);

            let korean = headline(&explanation, Locale::Korean);
            assert!(korean.ends_with("니다."), "{id}: {korean}");
            let text = checked_text(&explanation, &korean, Locale::Korean);
            assert_eq!(english_word_in(&text), None, "{id}: {text}");
        }
    }
}

/// A picture agrees with the rules: no step ends on a hazard, and no rule of it fails.
fn check_keeps_clear(explanation: &Explanation) {
    let id = &explanation.problem.about.id;
    let mut lookout = Lookout::new(explanation);
    for story in explanation.route.iter().chain(&explanation.last_stand) {
        // An input may put the start where no step could end.
        for (step, &end) in story.route.steps.iter().zip(&story.ends).skip(1) {
            let moment = Moment::after(step);
            assert!(!lookout.sees_hazard_on(&[story.cells[end]], moment), "{id}");
            lookout.actors(moment, 0..explanation.case.grid.area());
        }
    }
    assert!(lookout.fault.is_none(), "{id}");
}

/// The text for a terminal, once it and the page have been checked.
fn checked_text(explanation: &Explanation, headline: &str, locale: Locale) -> String {
    let id = &explanation.problem.about.id;
    let text = strip_str(&explanation_text(explanation, None, locale)).to_string();
    assert!(text.starts_with(headline), "{id}: {text}");
    assert!(
        text.lines()
            .all(|line| line == line.trim_end() && line.width() <= 200),
        "{id}: {text}"
    );
    let mut page = Page::new(explanation.problem, None, locale);
    page.add(String::new(), explanation);
    assert!(page.html().contains(headline), "{id}");
    text
}

/// A word that `Display` would let into a Korean text, outside quotations of the rules.
fn english_word_in(text: &str) -> Option<&str> {
    const WORDS: [&str; 10] = [
        "row", "column", "start", "north", "east", "south", "west", "true", "false", "or",
    ];
    let prose = text.lines().flat_map(|line| line.split('`').step_by(2));
    prose
        .flat_map(|part| part.split([' ', ',', '{', '}']))
        .find(|word| WORDS.contains(word))
}
