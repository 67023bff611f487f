//! What each class of cell needs and gives.
//!
//! There are too many modes to trace them all. But as members only help, a few settle the matter: what a class needs is
//! among the members whose lack alone closes it, and is no more than those if it opens to just those.

use crate::model::{ClassSet, Effect, Graph, MARGIN, classes_in, growth};
use crate::rules::Offset;
use crate::search::task::Task;

const UNFIT: &str = "a cell does not simply need some members and give others";

pub(super) struct Locks {
    pub(super) offsets: Vec<Offset>,
    pub(super) step_cost: i64,
    /// The classes that can be entered with every member.
    pub(super) open: ClassSet,
    pub(super) needs: [u64; 128],
    pub(super) gives: [u64; 128],
    pub(super) start_spot: usize,
    pub(super) start_set: u64,
    /// `None` if the goal holds on any cell.
    pub(super) goal_classes: Option<ClassSet>,
    pub(super) goal_needs: u64,
}

/// The moves of one mode, which are alike in every direction.
struct Sample {
    offsets: Vec<Offset>,
    cost: i64,
    open: ClassSet,
    leads_to: [u64; 128],
    goal: ClassSet,
}

impl Locks {
    pub(super) fn check_form(graph: &Graph) -> Result<(), &'static str> {
        let problem = graph.problem();
        if problem.variables.len() != 1 || graph.set(0).is_none_or(|(words, _)| words.len() != 1) {
            return Err("the mode is not one set of up to 64 members");
        }
        let goal_lasts = problem.goal.as_ref().is_some_and(|goal| growth::goal_lasts_below_fullest(goal, 0));
        if goal_lasts && growth::only_helps(problem, 0) {
            Ok(())
        } else {
            Err("the set does not only grow and only help")
        }
    }

    pub(super) fn find(task: &mut Task) -> Result<Self, &'static str> {
        let [start] = task.starts else { return Err("there is not exactly one start") };
        let (graph, board) = (&mut task.graph, &*task.board);
        let on_grid = graph.needed_classes()?.on_grid();
        let every = u64::MAX >> (64 - graph.set(0).map_or(64, |(_, members)| members));
        let members = |set: u64| classes_in(set.into()).map(|index| 1_u64 << index);

        let Sample { offsets, cost, open, .. } = sample(graph, every, on_grid)?;
        let (mut needs, mut gives) = ([0; 128], [0; 128]);
        for member in members(every) {
            classes_in(open & !sample(graph, every & !member, on_grid)?.open).for_each(|class| needs[class] |= member);
        }
        let mut unverified = open;
        while let Some(needed) = classes_in(unverified).next().map(|class| needs[class]) {
            let least = sample(graph, needed, on_grid)?;
            for class in classes_in(unverified).filter(|&class| needs[class] == needed) {
                if least.open >> class & 1 == 0 || least.offsets != offsets || least.cost != cost {
                    return Err(UNFIT);
                }
                gives[class] = least.leads_to[class] & !needed;
                unverified &= !(1 << class);
            }
        }

        let start_set = graph.words(start.to.mode)[0] as u64;
        let fullest = board.classes.iter().fold(start_set, |all, &class| all | gives[usize::from(class & 127)]);
        let goal = sample(graph, fullest, on_grid)?.goal;
        let mut goal_needs = 0;
        for member in members(fullest) {
            goal_needs |= if sample(graph, fullest & !member, on_grid)?.goal == 0 { member } else { 0 };
        }
        if goal == 0 || sample(graph, goal_needs, on_grid)?.goal != goal {
            return Err("the goal does not simply need some of the members that can be had");
        }
        let (start_spot, goal_classes) =
            (board.spot(start.to.cell as usize), Some(goal).filter(|&goal| goal != on_grid));
        Ok(Self { offsets, step_cost: cost, open, needs, gives, start_spot, start_set, goal_classes, goal_needs })
    }

    pub(super) fn lets_in(&self, class: u8, held: u64) -> bool {
        self.open >> class & 1 != 0 && self.needs[usize::from(class)] & !held == 0
    }
}

fn sample(graph: &mut Graph, set: u64, on_grid: ClassSet) -> Result<Sample, &'static str> {
    let mut sample = Sample { offsets: Vec::new(), cost: 0, open: 0, leads_to: [0; 128], goal: 0 };
    let mut open_towards: Vec<ClassSet> = Vec::new();
    let mode = graph.mode_with(&[set as i64]);
    for traced in graph.trace(mode) {
        let classes_at = |offset: Offset| match traced.guards[..] {
            [] => Ok(on_grid),
            [guard] if guard.offset == offset => Ok(guard.classes & on_grid),
            _ => Err("an action reads a cell other than the one it lands on"),
        };
        match traced.effect {
            Effect::Goal => sample.goal |= classes_at(Offset::STAY)?,
            Effect::Go { offset, mode, toll } => {
                let (classes, after) = (classes_at(offset)?, graph.words(mode)[0] as u64);
                let cost =
                    toll.plain().filter(|&cost| cost < 1 << 20 && (sample.offsets.is_empty() || cost == sample.cost));
                sample.cost = cost.ok_or("actions differ in cost")?;
                let disagrees = classes_in(classes & sample.open).any(|class| sample.leads_to[class] != after);
                if disagrees || !(1..=MARGIN).contains(&offset.reach()) {
                    return Err(UNFIT);
                }
                classes_in(classes).for_each(|class| sample.leads_to[class] = after);
                sample.open |= classes;
                match sample.offsets.iter().position(|&known| known == offset) {
                    Some(index) => open_towards[index] |= classes,
                    None => {
                        sample.offsets.push(offset);
                        open_towards.push(classes);
                    }
                }
            }
            Effect::RunAction(_) | Effect::RunGoal => return Err("a rule cannot be traced into a table"),
        }
    }
    sample.offsets.sort_unstable();
    if open_towards.iter().all(|&open| open == sample.open) { Ok(sample) } else { Err(UNFIT) }
}
