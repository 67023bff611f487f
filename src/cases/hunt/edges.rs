//! The cases at the edges of what is allowed, short of the largest.

use super::lane::{Lane, richness};
use super::{Stage, Trial};
use crate::cases::draw::{Amount, Density, Recipe, Scale, Shape, Texture};
use crate::cases::mistakes::Specimen;
use crate::outcome::Outcome;

/// How many draws each edge gets.
const DRAWS: usize = 12;
/// The longest side of a thin grid.
const LONGEST_SIDE: usize = 2000;

pub(super) fn edges(lane: &mut Lane, pool: &[Specimen]) -> Vec<Trial> {
    let mut trials = by_outcome(lane, pool);
    trials.extend(by_shape(lane));
    trials
}

fn by_outcome(lane: &mut Lane, pool: &[Specimen]) -> Vec<Trial> {
    let mut trials = Vec::new();
    let mut add = |label, note, found| trials.extend(edge(label, note, found));
    let least = (0..DRAWS).filter_map(|_| lane.draw(Scale::Least)).min_by_key(|specimen| specimen.case.grid.area());
    add("smallest", "the smallest grid", least);

    let drawn: Vec<Specimen> = (0..10 * DRAWS).filter_map(|_| lane.draw(Scale::Least)).collect();
    let smallest = |test: &dyn Fn(&Specimen) -> bool| {
        pool.iter()
            .chain(&drawn)
            .filter(|specimen| test(specimen))
            .min_by_key(|specimen| specimen.case.grid.area())
            .cloned()
    };
    let has_steps =
        |steps: usize| move |specimen: &Specimen| specimen.tour.is_reached() && specimen.tour.steps() == steps;
    let is_stuck = |specimen: &Specimen| specimen.tour.outcome == Outcome::NoRoute;
    add("start-on-goal", "the goal holds at the start", smallest(&has_steps(0)));
    add("one-action", "one action reaches the goal", smallest(&has_steps(1)));
    add("no-route", "there is no route", smallest(&|specimen| is_stuck(specimen) && specimen.tour.steps() >= 2));
    add(
        "no-move",
        "the agent cannot leave its cell",
        smallest(&|specimen| !specimen.tour.is_reached() && specimen.tour.steps() == 0),
    );
    add(
        "free-route",
        "a route that costs nothing",
        smallest(&|specimen| specimen.tour.is_reached() && specimen.tour.cost == 0 && specimen.tour.steps() > 1),
    );
    let palette = lane.drawer.palette().clone();
    let exits = |specimen: &Specimen| specimen.case.grid.holding(&palette.exits).len();
    add(
        "several-goals",
        "the goal stands in several places",
        smallest(&|specimen| exits(specimen) > 1 && specimen.tour.steps() > 1),
    );
    add("no-goal", "the goal stands nowhere", smallest(&|specimen| !palette.exits.is_empty() && exits(specimen) == 0));
    let repeats = |specimen: &Specimen| {
        let grid = &specimen.case.grid;
        let mut on_route = specimen.tour.route.iter().map(|&cell| grid.code(cell as usize));
        specimen.tour.is_reached()
            && on_route.any(|code| palette.twin(code).is_some() && grid.holding(&[code]).len() > 1)
    };
    add("repeated-letters", "a letter on the route stands in several places", smallest(&repeats));

    trials
}

fn by_shape(lane: &mut Lane) -> Vec<Trial> {
    let mut trials = Vec::new();
    let mut add = |label, note, found| trials.extend(edge(label, note, found));
    let Shape([layers, rows, cols]) = lane.drawer.largest();
    let shapes = [
        ("fewest-rows", "as few rows as there can be", [1, 1, 9]),
        ("fewest-columns", "as few columns as there can be", [1, 9, 1]),
        ("wide", "wider than it is tall", [1, 3, 9]),
        ("tall", "taller than it is wide", [1, 9, 3]),
        ("longest-rows", "the longest rows, and few of them", [1, 1, LONGEST_SIDE]),
        ("longest-columns", "the longest columns, and few of them", [1, LONGEST_SIDE, 1]),
        ("most-layers", "the most layers, each of them small", [layers, 1, 2]),
    ];
    for (label, note, wish) in shapes.into_iter().filter(|(_, _, wish)| wish[1..] != [1, 2] || layers > 1) {
        let shape = lane.drawer.shape_near(wish, &mut lane.random);
        let is_as_wished = |Shape(sides): &Shape| sides[1].cmp(&sides[2]) == wish[1].cmp(&wish[2]) || wish[0] > 1;
        let Some(shape) = shape.filter(is_as_wished).filter(|shape| shape.area() < layers * rows * cols) else {
            continue;
        };
        add(label, note, richest(lane, shape, |recipe| Recipe { is_spread: true, ..recipe }));
    }

    let side = lane.drawer.least_area().isqrt().max(3) + 1;
    let Some(shape) = lane.drawer.shape_near([2, side, side + 1], &mut lane.random) else { return trials };
    add("empty", "nothing but floor, as far as is allowed", richest(lane, shape, |_| Recipe::bare(Texture::Open)));
    if let Some(wall) = lane.drawer.wall() {
        let full = Recipe { scattered: vec![wall], density: Density::Percent(100), ..Recipe::bare(Texture::Open) };
        add("full", "nothing but the hardest tile, as far as is allowed", richest(lane, shape, |_| full.clone()));
    }
    for (label, note, amount) in [
        ("least-amounts", "every amount at its least", Amount::Least),
        ("most-amounts", "every amount at its most", Amount::Most),
    ] {
        add(label, note, richest(lane, shape, |recipe| Recipe { fields: amount, counts: amount, ..recipe }));
    }
    trials
}

fn richest(lane: &mut Lane, shape: Shape, adapt: impl Fn(Recipe) -> Recipe) -> Option<Specimen> {
    let draw = |_| {
        let recipe = adapt(lane.drawer.recipe(&mut lane.random));
        let case = lane.drawer.build(&recipe, shape, &mut lane.random)?;
        lane.examiner.examine(case)
    };
    (0..DRAWS).filter_map(draw).max_by_key(richness)
}

fn edge(label: &str, note: &str, found: Option<Specimen>) -> Option<Trial> {
    found.map(|specimen| Trial::new(Stage::Edge, label, note, specimen.case))
}
