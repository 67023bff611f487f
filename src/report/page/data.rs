//! One case, as `../viewer/format.js` describes it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::moments::{ActorData, MomentData, MomentList, actor_data};
use super::numbering::Numbering;
use super::packing::GREATEST;
use super::spacing::Spacing;
use crate::analysis::{Distances, Explanation, Lookout, Role, Story, heading};
use crate::outcome::Region;
use crate::report::findings::{CaseFinding, Tone, findings, headline};
use crate::report::phrases::{events_in_words, value_in_words};
use crate::report::words::explaining::RouteKind;
use crate::report::words::words;
use crate::rules::Value;
use crate::text::{Locale, Worded, clipped};

/// How many characters of the judge's text are shown.
const LONGEST_OUTPUT: usize = 80;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CaseData {
    name: String,
    headline: String,
    output: Option<String>,
    findings: Vec<FindingData>,
    rows: usize,
    cols: usize,
    floor_height: Option<usize>,
    floor_titles: Vec<String>,
    kinds: Vec<KindData>,
    tiles: String,
    is_terrain: bool,
    goals: Vec<usize>,
    doors: Vec<usize>,
    lost: Vec<usize>,
    agent_mark: Option<String>,
    agent_name: Option<String>,
    actors: Vec<ActorData>,
    moments: Vec<MomentData>,
    still: Option<usize>,
    actor_remark: Option<String>,
    region: Option<String>,
    states: Vec<StateData>,
    walks: Vec<WalkData>,
    nearest: Option<String>,
    layers: Vec<(usize, String)>,
    layer_remark: String,
}

#[derive(Serialize)]
struct KindData {
    tile: String,
    label: String,
    role: &'static str,
    name: Option<String>,
}

#[derive(Serialize)]
struct FindingData {
    topic: &'static str,
    tone: Tone,
    text: String,
    details: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StateData {
    values: Vec<String>,
    heading: Option<[i32; 2]>,
    taken: Vec<usize>,
    taken_kinds: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WalkData {
    name: &'static str,
    cells: Vec<usize>,
    wraps: BTreeMap<usize, [i32; 2]>,
    words: Vec<String>,
    ends: Vec<usize>,
    actions: Vec<usize>,
    states: Vec<usize>,
    costs: Vec<String>,
    moments: Vec<usize>,
    events: BTreeMap<usize, String>,
    ends_fatally: bool,
    opens_at_end: bool,
}

impl CaseData {
    pub(super) fn new(name: String, explanation: &Explanation, locale: Locale) -> Self {
        let Explanation {
            case, roles, cast, ..
        } = explanation;
        let spacing = Spacing::of(explanation);
        let findings = findings(explanation, locale);
        let mut states = Numbering::new();

        let best = explanation
            .route
            .iter()
            .map(|story| (RouteKind::Best, story));
        let others = findings
            .iter()
            .flat_map(|finding| finding.routes.iter().copied());
        let last_stand = explanation.last_stand.iter();
        let last_stand = last_stand.map(|story| (RouteKind::LastStand, story));
        let stories = Vec::from_iter(best.chain(others).chain(last_stand));
        let steps = stories.iter().map(|(_, story)| story.route.steps.len());
        let mut moments = MomentList::new(explanation, steps.sum::<usize>() + 1);
        let walks = stories
            .into_iter()
            .map(|(kind, story)| {
                WalkData::new(kind, story, explanation, &mut states, &mut moments, locale)
            })
            .collect();
        let still = explanation.still().and_then(|step| moments.number(step));

        let distances = explanation
            .distances
            .as_ref()
            .filter(|distances| distances.greatest <= GREATEST);
        let layers = distances
            .iter()
            .flat_map(|distances| &distances.layers)
            .map(|layer| {
                (
                    states.number(&layer.values),
                    spacing.pack(layer.costs.iter().copied()),
                )
            })
            .collect();
        let states = states.into_list().into_iter();
        let mut lookout = Lookout::new(explanation);
        let floors = case.rows() / explanation.floor_height().unwrap_or(case.rows());
        let output = explanation
            .output
            .as_ref()
            .map(|output| output.replace('\n', " ⏎ "));
        Self {
            name,
            headline: headline(explanation, locale),
            output: output.map(|output| clipped(&output, LONGEST_OUTPUT)),
            findings: findings
                .into_iter()
                .map(|finding| FindingData::new(finding, locale))
                .collect(),
            rows: case.grid.rows + floors - 1,
            cols: case.grid.cols,
            floor_height: explanation.floor_height(),
            floor_titles: (1..=floors)
                .map(|floor| words(locale).floor_title(floor))
                .collect(),
            kinds: kinds(explanation, locale),
            tiles: packed_tiles(explanation),
            is_terrain: roles.is_terrain,
            goals: spacing.places(explanation.goals.iter().copied()),
            doors: spacing.places(explanation.shut_doors()),
            lost: spacing.places(explanation.lost_cells()),
            agent_mark: cast.agent_mark.clone(),
            agent_name: cast.agent_name.as_ref().map(|name| name.worded(locale)),
            actors: actor_data(explanation, locale),
            actor_remark: moments.remark(locale),
            moments: moments.into_list(),
            still,
            region: explanation
                .known_region()
                .map(|region| packed_region(region, spacing)),
            states: states
                .map(|values| StateData::new(values, explanation, &mut lookout, locale))
                .collect(),
            walks,
            nearest: distances.map(|distances| spacing.pack(distances.nearest.iter().copied())),
            layers,
            layer_remark: explanation
                .distances
                .as_ref()
                .map(|all| layer_remark(all, locale))
                .unwrap_or_default(),
        }
    }
}

/// Each tile that occurs, with its role.
fn kinds(Explanation { problem, roles, .. }: &Explanation, locale: Locale) -> Vec<KindData> {
    let alphabet = &problem.layout.grid.alphabet;
    let kind = |&code: &i64| {
        let noun = roles.noun(&alphabet.value(code));
        KindData {
            tile: noun.tile.to_string(),
            label: roles.label(code, alphabet),
            role: role_id(roles.of(code)),
            name: noun.name.map(|name| name.worded(locale)),
        }
    };
    roles.codes.iter().map(kind).collect()
}

fn role_id(role: Role) -> &'static str {
    match role {
        Role::Wall | Role::Obstacle => "wall",
        Role::Floor | Role::Origin => "floor",
        Role::Item => "item",
        Role::Door => "door",
        Role::Other => "other",
    }
}

/// For each cell, its tile's place in `kinds`.
fn packed_tiles(explanation: &Explanation) -> String {
    let Explanation { case, roles, .. } = explanation;
    Spacing::of(explanation).pack((0..case.grid.area()).map(|cell| {
        let kind = roles
            .codes
            .partition_point(|&code| code < case.grid.code(cell));
        (cell, kind as i64)
    }))
}

fn packed_region(region: &Region, spacing: Spacing) -> String {
    spacing.pack(
        (0..region.is_reached.len())
            .filter(|&cell| region.is_reached[cell])
            .map(|cell| (cell, 0)),
    )
}

/// What the layers leave out.
fn layer_remark(distances: &Distances, locale: Locale) -> String {
    let words = words(locale);
    if distances.greatest > GREATEST {
        return words.costs_are_too_large_for_a_page().to_owned();
    }
    let mut sentences = Vec::new();
    if distances.left_out > 0 {
        sentences.push(words.layers_left_out(distances.left_out));
    }
    if let Some(unknown) = &distances.cut {
        sentences.push(words.distances_are_cut_short(distances.greatest, unknown));
    }
    // The remark is set as plain text, where backquotes would show.
    sentences.join(" ").replace('`', "")
}

impl FindingData {
    fn new(finding: CaseFinding, locale: Locale) -> Self {
        let CaseFinding {
            topic,
            tone,
            text,
            details,
            ..
        } = finding;
        Self {
            topic: words(locale).finding_topic(topic),
            tone,
            text,
            details,
        }
    }
}

impl StateData {
    fn new(
        values: &[Value],
        explanation: &Explanation,
        lookout: &mut Lookout,
        locale: Locale,
    ) -> Self {
        let tile_type = explanation.problem.layout.grid.alphabet.tile_type();
        let mut taken_tiles = lookout.open_tiles(values);
        for (value, variable) in values.iter().zip(&explanation.problem.variables) {
            if variable.value_type.member() == Some(&tile_type) {
                taken_tiles.extend(value.members().iter().map(Value::integer));
            }
        }
        let kind_of = |code| explanation.roles.codes.binary_search(&code).ok();
        Self {
            values: values
                .iter()
                .map(|value| value_in_words(explanation, value, locale))
                .collect(),
            heading: heading(values).map(|offset| [offset.row, offset.col]),
            taken: Spacing::of(explanation).places(lookout.taken_cells(values)),
            taken_kinds: taken_tiles.into_iter().filter_map(kind_of).collect(),
        }
    }
}

impl WalkData {
    fn new<'a>(
        kind: RouteKind,
        story: &'a Story,
        explanation: &Explanation,
        states: &mut Numbering<&'a [Value]>,
        moments: &mut MomentList,
        locale: Locale,
    ) -> Self {
        let problem = explanation.problem;
        let steps = &story.route.steps;
        let mut actions = Numbering::new();
        Self {
            name: words(locale).route_name(kind),
            cells: Spacing::of(explanation).places(story.cells.iter().copied()),
            wraps: story
                .wraps
                .iter()
                .map(|(&place, offset)| (place, [offset.row, offset.col]))
                .collect(),
            ends: story.ends.clone(),
            actions: steps
                .iter()
                .map(|step| actions.number(step.describe_in(problem, locale)))
                .collect(),
            words: actions.into_list(),
            states: steps
                .iter()
                .map(|step| states.number(&step.state.values))
                .collect(),
            costs: steps.iter().map(|step| step.cost.to_string()).collect(),
            moments: steps
                .iter()
                .filter_map(|step| moments.number(step))
                .collect(),
            ends_fatally: story.ends_fatally(),
            opens_at_end: kind == RouteKind::LastStand,
            events: story
                .events
                .iter()
                .map(|(&step, events)| (step, events_in_words(events, locale)))
                .collect(),
        }
    }
}
