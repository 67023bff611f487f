//! One case, as `../viewer/format.js` describes it.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use serde::Serialize;

use super::packing::{GREATEST, pack};
use crate::analysis::{Distances, Explanation, Role, Story, heading};
use crate::report::findings::{Finding, findings, headline, reason};
use crate::report::phrases::shown;
use crate::rules::{Problem, Value};
use crate::text::{clipped, counted};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CaseData {
    name: String,
    headline: String,
    output: Option<String>,
    findings: Vec<Finding<'static>>,
    rows: usize,
    cols: usize,
    kinds: Vec<(String, &'static str)>,
    tiles: String,
    is_terrain: bool,
    goals: Vec<usize>,
    doors: Vec<usize>,
    region: Option<String>,
    states: Vec<StateData>,
    walks: Vec<Walk>,
    nearest: Option<String>,
    layers: Vec<(usize, String)>,
    layer_remark: String,
}

#[derive(Serialize)]
struct StateData {
    values: Vec<String>,
    heading: Option<[i32; 2]>,
    bodies: Vec<usize>,
    taken: Vec<usize>,
    held: Vec<String>,
}

#[derive(Serialize)]
struct Walk {
    name: &'static str,
    cells: Vec<usize>,
    wraps: BTreeMap<usize, [i32; 2]>,
    words: Vec<String>,
    ends: Vec<usize>,
    actions: Vec<usize>,
    states: Vec<usize>,
    costs: Vec<String>,
    events: BTreeMap<usize, String>,
}

/// Numbers things in the order in which they first come.
struct Numbering<T>(HashMap<T, usize>);

impl<T: Eq + std::hash::Hash> Numbering<T> {
    fn number(&mut self, thing: T) -> usize {
        let next = self.0.len();
        *self.0.entry(thing).or_insert(next)
    }

    fn into_list(self) -> Vec<T> {
        let mut things: Vec<_> = self.0.into_iter().collect();
        things.sort_unstable_by_key(|&(_, number)| number);
        things.into_iter().map(|(thing, _)| thing).collect()
    }
}

impl CaseData {
    pub(super) fn new(name: String, explanation: &Explanation) -> Self {
        let (problem, grid, roles) = (explanation.problem, &explanation.case.grid, &explanation.roles);
        let findings = findings(explanation);
        let mut states = Numbering(HashMap::new());
        let stories = explanation.route.iter().map(|story| ("Best route", story));
        let stories = stories.chain(findings.iter().flat_map(|finding| finding.stories.iter().copied()));
        let walks = stories.map(|(name, story)| Walk::new(name, story, problem, &mut states)).collect();

        let distances = explanation.distances.as_ref().filter(|distances| distances.greatest <= GREATEST);
        let layers = distances.iter().flat_map(|distances| &distances.layers);
        let layers = layers.map(|layer| (states.number(&layer.values), pack(layer.costs.iter().copied()))).collect();
        let role = |code| match roles.of(code) {
            Role::Wall | Role::Obstacle => "wall",
            Role::Floor => "floor",
            Role::Item => "item",
            Role::Door => "door",
            Role::Other => "other",
        };
        let kind = |cell| roles.codes.partition_point(|&code| code < grid.code(cell)) as i64;
        Self {
            name,
            headline: headline(explanation),
            output: explanation.output.as_ref().map(|output| clipped(&output.replace('\n', " ⏎ "), 80)),
            rows: grid.rows,
            cols: grid.cols,
            kinds: roles
                .codes
                .iter()
                .map(|&code| (problem.layout.grid.alphabet.value(code).to_string(), role(code)))
                .collect(),
            tiles: pack((0..grid.area()).map(|cell| (cell, kind(cell)))),
            is_terrain: roles.is_terrain,
            goals: explanation.goals.clone(),
            doors: explanation.shut_doors().collect(),
            region: explanation
                .region
                .iter()
                .flatten()
                .next()
                .map(|region| pack((0..grid.area()).filter(|&cell| region.is_reached[cell]).map(|cell| (cell, 0)))),
            states: states.into_list().into_iter().map(|values| StateData::new(values, explanation)).collect(),
            walks,
            nearest: distances.map(|distances| pack(distances.nearest.iter().copied())),
            layers,
            layer_remark: explanation.distances.as_ref().map(remark).unwrap_or_default(),
            findings: findings.into_iter().map(|finding| Finding { stories: Vec::new(), ..finding }).collect(),
        }
    }
}

fn remark(distances: &Distances) -> String {
    if distances.greatest > GREATEST {
        return "The costs are too large for a browser to hold exactly, so distances are left out.".to_owned();
    }
    let left_out = (distances.left_out > 0)
        .then(|| format!("To keep the page small, it leaves out {}.", counted(distances.left_out, "layer")));
    let cut = distances.cut.as_ref().map(|unknown| {
        format!(
            "Distances from {} on were not all worked out: {}.",
            distances.greatest,
            reason(unknown).replace('`', "")
        )
    });
    left_out.into_iter().chain(cut).collect::<Vec<_>>().join(" ")
}

impl StateData {
    fn new(values: &[Value], explanation: &Explanation) -> Self {
        let grid = &explanation.case.grid;
        let cell = |value: &Value| if let Value::Cell(cell) = value { grid.index(*cell) } else { None };
        let members = values.iter().flat_map(|value| if let Value::List(members) = value { &members[..] } else { &[] });
        Self {
            values: values.iter().map(|value| shown(explanation, value)).collect(),
            heading: heading(values).map(|offset| [offset.row, offset.col]),
            bodies: values.iter().filter_map(cell).collect(),
            taken: members.clone().filter_map(cell).collect(),
            held: members.filter(|member| cell(member).is_none()).map(Value::to_string).collect(),
        }
    }
}

impl Walk {
    fn new<'a>(name: &'static str, story: &'a Story, problem: &Problem, states: &mut Numbering<&'a [Value]>) -> Self {
        let steps = &story.route.steps;
        let mut words = Numbering(HashMap::new());
        Self {
            name,
            cells: story.cells.clone(),
            wraps: story.wraps.iter().map(|(&place, offset)| (place, [offset.row, offset.col])).collect(),
            ends: story.ends.clone(),
            actions: steps.iter().map(|step| words.number(step.describe(problem))).collect(),
            words: words.into_list(),
            states: steps.iter().map(|step| states.number(&step.state.values)).collect(),
            costs: steps.iter().map(|step| step.cost.to_string()).collect(),
            events: story.events.clone(),
        }
    }
}
