//! Cuts a route into parts that can each be drawn without running over themselves.

use hashbrown::{HashMap, HashSet};

use crate::analysis::{Explanation, Story, is_program};
use crate::rules::Value;

/// From the state after one step to the state after a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leg {
    pub(super) first: usize,
    pub(super) last: usize,
    /// Whether it stands for all the legs that there was no room for.
    pub(super) is_tangled: bool,
}

pub(super) fn legs(explanation: &Explanation, story: &Story, most: usize) -> Vec<Leg> {
    let mut legs: Vec<Leg> = Vec::new();
    loop {
        let first = legs.last().map_or(0, |leg| leg.last);
        let Some(clash) = first_clash(story, first, is_program(explanation.problem)) else {
            legs.push(Leg { first, last: story.actions(), is_tangled: false });
            return legs;
        };
        if legs.len() + 1 >= most {
            legs.push(Leg { first, last: story.actions(), is_tangled: true });
            return legs;
        }
        // A leg reads best when it ends on the change of state that it was made for.
        let has_changed = |&step: &usize| {
            let [before, after] = [step - 1, step].map(|step| &story.route.steps[step].state.values);
            before.iter().zip(after).any(|(before, after)| before != after && !matches!(after, Value::Direction(_)))
        };
        legs.push(Leg { first, last: (first + 1..clash).rfind(has_changed).unwrap_or(clash - 1), is_tangled: false });
    }
}

/// The first step, after the one that follows `first`, that cannot be drawn with those before it.
///
/// A route may cross itself. A program may also go round again, since its tiles tell where it branches.
fn first_clash(story: &Story, first: usize, may_repeat: bool) -> Option<usize> {
    let cells = &story.cells;
    let stride = |place: usize| cells[place].wrapping_sub(cells[place - 1]);
    let is_straight = |place: usize| place > 0 && place + 1 < cells.len() && stride(place) == stride(place + 1);
    let mut places: HashMap<usize, usize> = HashMap::from([(cells[story.ends[first]], story.ends[first])]);
    let mut links = HashSet::new();
    (first + 1..=story.actions()).find(|&step| {
        let mut clashes = false;
        for place in story.ends[step - 1] + 1..=story.ends[step] {
            clashes |= !story.wraps.contains_key(&place) && links.contains(&(cells[place], cells[place - 1]));
            if !story.wraps.contains_key(&place) {
                links.insert((cells[place - 1], cells[place]));
            }
            if let Some(earlier) = places.insert(cells[place], place).filter(|_| !may_repeat) {
                clashes |= !(is_straight(earlier) && is_straight(place) && stride(earlier) != stride(place));
            }
        }
        clashes && step > first + 1
    })
}
