//! The least cost of each cell, for each value of the variables: a search's `visited` array.

use hashbrown::HashMap;

use super::survey::Survey;
use super::{Story, Unknown};
use crate::rules::Value;

const MOST_LAYERS: usize = 2048;

/// Lists of cells are in reading order, and have only the cells that are reached.
pub(crate) struct Distances {
    /// In any state.
    pub(crate) nearest: Vec<(usize, i64)>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) left_out: usize,
    pub(crate) greatest: i64,
    /// Why the search did not go beyond `greatest`, if there was more.
    pub(crate) cut: Option<Unknown>,
}

pub(crate) struct Layer {
    pub(crate) values: Vec<Value>,
    pub(crate) costs: Vec<(usize, i64)>,
}

impl Distances {
    /// Takes layers while they fit in `room`, which counts states: first those that the stories pass through.
    pub(super) fn new(survey: &Survey, area: usize, stories: &[&Story], room: &mut usize) -> Self {
        let graph = &survey.graph;
        let mut ranks: HashMap<&[Value], usize> = HashMap::new();
        for step in stories.iter().flat_map(|story| &story.route.steps) {
            let next = ranks.len();
            ranks.entry(&step.state.values).or_insert(next);
        }
        let mut wanted: Vec<_> = survey.modes.iter().map(|mode| (mode, survey.state(mode.first).values)).collect();
        wanted.retain(|(_, values)| !values.is_empty());
        let count = wanted.len();
        wanted.sort_by_cached_key(|(_, values)| ranks.get(&values[..]).copied().unwrap_or(usize::MAX));
        wanted.truncate(MOST_LAYERS);
        wanted.retain(|(mode, _)| room.checked_sub(mode.states).map(|left| *room = left).is_some());
        // Smaller sets come first, as they do on the way.
        let size = |value: &Value| if let Value::List(members) = value { members.len() } else { 0 };
        wanted.sort_by_cached_key(|(_, values)| (values.iter().map(size).sum::<usize>(), values.clone()));

        let places: HashMap<u32, usize> = wanted.iter().map(|(mode, _)| graph.node(mode.first).mode).zip(0..).collect();
        let mut layers: Vec<Layer> =
            wanted.into_iter().map(|(mode, values)| Layer { values, costs: Vec::with_capacity(mode.states) }).collect();
        let (mut nearest, mut greatest) = (vec![None; area], 0);
        for state in graph.visited() {
            let (cell, cost) = (survey.cell(state), graph.cost(state));
            nearest[cell] = Some(nearest[cell].map_or(cost, |known: i64| known.min(cost)));
            greatest = greatest.max(cost);
            if let Some(&place) = places.get(&graph.node(state).mode) {
                layers[place].costs.push((cell, cost));
            }
        }
        layers.iter_mut().for_each(|layer| layer.costs.sort_unstable_by_key(|&(cell, _)| cell));
        let nearest = nearest.into_iter().enumerate().filter_map(|(cell, cost)| Some((cell, cost?))).collect();
        Self { nearest, left_out: count - layers.len(), layers, greatest, cut: survey.cut.clone() }
    }
}
