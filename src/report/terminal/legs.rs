//! Cuts a route into parts that can each be drawn without running over themselves, or under a
//! hazard that comes later.

use hashbrown::{HashMap, HashSet};

use crate::analysis::{Explanation, Lookout, Moment, Story, is_program};
use crate::rules::Value;

/// A longer route is not cut for what changes around it.
const MOST_WATCHED_ACTIONS: usize = 400;

/// From the state after one step to the state after a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leg {
    pub(super) first: usize,
    pub(super) last: usize,
    /// Whether it stands for all the legs that there was no room for.
    pub(super) is_tangled: bool,
}

pub(super) fn legs(
    explanation: &Explanation,
    lookout: &mut Lookout,
    story: &Story,
    most: usize,
) -> Vec<Leg> {
    // A program may go round again within a leg, since its tiles tell where it branches.
    let may_repeat = is_program(explanation.problem);
    let mut legs = Vec::new();
    let mut first = 0;
    loop {
        let clash = first_clash(story, first, may_repeat);
        let has_room = legs.len() + 1 < most;
        if has_room && story.actions() <= MOST_WATCHED_ACTIONS {
            let mut ends = first + 1..clash.map_or(story.actions(), |clash| clash - 1);
            // The pictures that are left share the rest of the route.
            let shortest = (story.actions() - first).div_ceil(most - legs.len());
            let ends_the_leg = |&last: &usize| {
                opens_walls(explanation, lookout, story, last)
                    || last - first >= shortest && is_overrun(lookout, story, first, last + 1)
            };
            if let Some(last) = ends.find(ends_the_leg) {
                legs.push(Leg {
                    first,
                    last,
                    is_tangled: false,
                });
                first = last;
                continue;
            }
        }
        let Some(clash) = clash.filter(|_| has_room) else {
            legs.push(Leg {
                first,
                last: story.actions(),
                is_tangled: clash.is_some(),
            });
            return legs;
        };
        // A leg reads best when it ends on the change of state that it was made for.
        let last = (first + 1..clash)
            .rfind(|&step| changes_the_state(story, step))
            .unwrap_or(clash - 1);
        legs.push(Leg {
            first,
            last,
            is_tangled: false,
        });
        first = last;
    }
}

/// Whether a step changes which walls can be passed.
fn opens_walls(
    explanation: &Explanation,
    lookout: &mut Lookout,
    story: &Story,
    step: usize,
) -> bool {
    let mut open_walls = |step: usize| {
        let mut open = lookout.open_tiles(&story.route.steps[step].state.values);
        open.retain(|&code| explanation.roles.of(code).is_drawn_as_wall());
        open
    };
    changes_the_state(story, step) && open_walls(step - 1) != open_walls(step)
}

/// Whether, after the last of some steps, a hazard is on a cell of theirs.
fn is_overrun(lookout: &mut Lookout, story: &Story, first: usize, last: usize) -> bool {
    let cells = &story.cells[story.ends[first]..=story.ends[last]];
    lookout.sees_hazard_on(cells, Moment::after(&story.route.steps[last]))
}

/// Whether a step changes a variable other than a heading.
fn changes_the_state(story: &Story, step: usize) -> bool {
    let before = &story.route.steps[step - 1].state.values;
    let after = &story.route.steps[step].state.values;
    before
        .iter()
        .zip(after)
        .any(|(before, after)| before != after && !matches!(after, Value::Direction(_)))
}

/// The first step that cannot be drawn with those since `first`. A leg has at least one action, so
/// this is never the step right after `first`.
fn first_clash(story: &Story, first: usize, may_repeat: bool) -> Option<usize> {
    let cells = &story.cells;
    let start = story.ends[first];
    let mut last_place_of: HashMap<usize, usize> = HashMap::from([(cells[start], start)]);
    let mut links = HashSet::new();
    for step in first + 1..=story.actions() {
        let mut clashes = false;
        for place in story.ends[step - 1] + 1..=story.ends[step] {
            let (from, to) = (cells[place - 1], cells[place]);
            if !story.wraps.contains_key(&place) {
                let doubles_back = links.contains(&(to, from));
                clashes |= doubles_back;
                links.insert((from, to));
            }
            if let Some(earlier) = last_place_of.insert(to, place) {
                clashes |= !may_repeat && !is_crossing(cells, earlier, place);
            }
        }
        if clashes && step > first + 1 {
            return Some(step);
        }
    }
    None
}

/// Whether a route goes straight through a cell at two places, in different directions.
fn is_crossing(cells: &[usize], earlier: usize, later: usize) -> bool {
    match (
        straight_stride(cells, earlier),
        straight_stride(cells, later),
    ) {
        (Some(first), Some(second)) => first != second,
        _ => false,
    }
}

/// The difference between the numbers of the cells, if the route does not turn at this place.
fn straight_stride(cells: &[usize], place: usize) -> Option<usize> {
    let arriving = cells[place].wrapping_sub(cells[place.checked_sub(1)?]);
    let leaving = cells.get(place + 1)?.wrapping_sub(cells[place]);
    (arriving == leaving).then_some(arriving)
}
