//! Strongly connected components, by Pearce's one-array form of Tarjan's algorithm, with no recursion.

use super::graph::StateGraph;
use crate::outcome::{GaveUp, Meter};

const UNSEEN: u32 = 0;
const FINISHED: u32 = u32::MAX;

/// The most that the search holds for each state.
pub(super) const BYTES_PER_STATE: usize = 20;

struct Visit {
    state: u32,
    /// How many of its successors have been looked at.
    progress: u32,
    /// The rank that it was given, which it keeps if it is its component's root.
    rank: u32,
}

/// Hands over the states of each component, after every component that it leads to.
pub(super) fn for_each_component(
    graph: &StateGraph,
    meter: &mut Meter,
    mut take: impl FnMut(&[u32], &mut Meter) -> Result<(), GaveUp>,
) -> Result<(), GaveUp> {
    let mut ranks = vec![UNSEEN; graph.len()];
    let (mut visits, mut waiting, mut count) = (Vec::new(), Vec::new(), 0);
    for &(start, _) in &graph.starts {
        let mut next = (ranks[start as usize] == UNSEEN).then_some(start);
        loop {
            if let Some(state) = next.take() {
                count += 1;
                ranks[state as usize] = count;
                visits.push(Visit { state, progress: 0, rank: count });
                if count % 65_536 == 0 {
                    meter.advance(0, 0)?;
                }
            }
            let Some(visit) = visits.last_mut() else { break };
            let mut lowest = ranks[visit.state as usize];
            for &successor in &graph.successors(visit.state)[visit.progress as usize..] {
                if ranks[successor as usize] == UNSEEN {
                    next = Some(successor);
                    break;
                }
                lowest = lowest.min(ranks[successor as usize]);
                visit.progress += 1;
            }
            ranks[visit.state as usize] = lowest;
            if next.is_some() {
                continue;
            }
            waiting.push(visit.state);
            if lowest == visit.rank {
                let others =
                    waiting.iter().rposition(|&state| ranks[state as usize] < lowest).map_or(0, |last| last + 1);
                take(&waiting[others..], meter)?;
                waiting.drain(others..).for_each(|state| ranks[state as usize] = FINISHED);
            }
            visits.pop();
        }
    }
    Ok(())
}
