//! Odds that are known in closed form, and the events of a route.

use super::*;
use crate::outcome::{Budget, Limit};
use crate::rules::{Problem, Value};

/// A walk along a row, which ends well on `G` and badly on `X`.
/// It drifts the way that `<` and `>` point.
fn odds_of_walk(row: &str, budget: Budget) -> Result<(Termination, String), Unknown> {
    let rules = r#"
        input { grid of "SGX.<>#" }
        let ways = {'S': [east, west], '.': [east, west], 'X': [],
                    '<': [east, west, west], '>': [east, east, west]}
        start at 'S'
        goal tile == 'G'
        action stagger { let d = random ways[tile]  step d }
        enter '#' { block }"#;
    let problem = Problem::parse("walk.rules", rules).unwrap();
    let case = problem
        .read("input", row.as_bytes())
        .next()
        .unwrap()
        .unwrap();
    let odds = Explainer::new(&problem, budget)
        .thorough()
        .explain(&case, 1)
        .unwrap()
        .odds?
        .unwrap();
    Ok((odds.termination, odds.probability.to_string()))
}

#[test]
fn a_tiny_probability_keeps_its_digits() {
    // With n cells that drift back, the goal is reached with probability 1 / 2^(n + 1).
    let row = format!("XS{}G", "<".repeat(1999));
    assert_eq!(
        odds_of_walk(&row, Budget::default()),
        Ok((Termination::Maybe, "8.70980981622e-603".to_owned()))
    );
}

#[test]
fn a_run_that_takes_for_ever_to_leave_a_valley_keeps_its_digits() {
    // One slope is a cell shorter, so that side is left twice as often, after some 2^1500 actions.
    let row = format!("X{}S{}G", ">".repeat(1501), "<".repeat(1500));
    assert_eq!(
        odds_of_walk(&row, Budget::default()),
        Ok((Termination::Maybe, "0.666666666667".to_owned()))
    );
}

#[test]
fn certainty_is_settled_on_the_graph() {
    let odds = |row: &str| odds_of_walk(row, Budget::default()).unwrap();
    assert_eq!(
        odds(&format!("#S{}G", "<".repeat(2000))),
        (Termination::AlmostSurely, "1".to_owned())
    );
    assert_eq!(odds("GSG"), (Termination::Always, "1".to_owned()));
    assert_eq!(odds("#SG"), (Termination::AlmostSurely, "1".to_owned()));
    assert_eq!(odds("XS.#G"), (Termination::Never, "0".to_owned()));
}

#[test]
fn odds_keep_to_the_memory_limit() {
    let row = format!("X{}SG", ".".repeat(20_000));
    assert_eq!(
        odds_of_walk(&row, Budget::default().with_memory(4 << 20)),
        Err(Unknown::Limit(Limit::Memory(4 << 20)))
    );
}

#[test]
fn a_story_tells_which_step_takes_a_key_and_which_opens_a_door() {
    let problem = Problem::find("keys-once").unwrap();
    let case = problem
        .read("input", b"1 5\n0a.A1\n")
        .next()
        .unwrap()
        .unwrap();
    let explanation = Explainer::new(&problem, Budget::default())
        .explain(&case, 1)
        .unwrap();
    let events = Vec::from_iter(explanation.route.unwrap().events);
    let [(1, first), (3, second)] = &events[..] else {
        panic!("{events:?}")
    };
    assert!(matches!(&first[..], [StoryEvent::PicksUp(key)] if key.tile == Value::Tile('a')));
    assert!(matches!(&second[..], [StoryEvent::OpensDoor(door)] if door.tile == Value::Tile('A')));
}
