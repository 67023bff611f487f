//! What each class of cell needs and gives.
//!
//! There are too many modes to trace them all. But as members only help, a few samples settle the
//! matter. If the full set less one member is kept out of a class, then every set without that
//! member is, so the class needs it. If the members found in this way are together let in, then so
//! is every set that holds them, so the class needs no others. A door that takes either of two keys
//! fails the second test, and the engine declines. The goal is studied in the same way.

use crate::bits::{WORD_BITS, ones_of};
use crate::model::{
    Board, ClassSet, Effect, Graph, Guard, MARGIN, MOST_CLASSES, classes_in, growth,
};
use crate::rules::Offset;
use crate::search::decline::DeclineReason;
use crate::search::task::Task;

/// Below this, the cost of a route cannot overflow.
const STEP_COST_LIMIT: i64 = 1 << 20;
/// The number of the rules' only variable.
const THE_SET: usize = 0;

pub(super) struct Locks {
    offsets: Vec<Offset>,
    pub(super) step_cost: i64,
    /// The classes that can be entered with every member.
    pub(super) open: ClassSet,
    pub(super) needs: [u64; MOST_CLASSES],
    pub(super) gives: [u64; MOST_CLASSES],
    pub(super) start_spot: usize,
    pub(super) start_set: u64,
    /// `None` if the goal holds on any cell.
    pub(super) goal_classes: Option<ClassSet>,
    pub(super) goal_needs: u64,
}

impl Locks {
    /// Declines unless the mode is one word, of a set that only grows and only helps.
    pub(super) fn check_form(graph: &Graph) -> Result<(), DeclineReason> {
        let problem = graph.problem();
        let is_one_word = problem.variables.len() == 1
            && graph
                .set(THE_SET)
                .is_some_and(|(words, _)| words.len() == 1);
        DeclineReason::NotOneSet.when(!is_one_word)?;
        let goal_lasts = problem
            .goal
            .as_ref()
            .is_some_and(|goal| growth::goal_lasts_below_fullest(goal, THE_SET));
        DeclineReason::SetNotMonotone.when(!goal_lasts || !growth::only_helps(problem, THE_SET))
    }

    /// Samples rules that passed [`Locks::check_form`]. The board must be laid.
    pub(super) fn find(task: &mut Task) -> Result<Self, DeclineReason> {
        let [start] = task.starts else {
            return Err(DeclineReason::NotOneStart);
        };
        let graph = &mut task.graph;
        let board = &*task.board;
        let on_grid = graph.needed_classes()?.on_grid();
        let member_count = graph.set(THE_SET).map_or(WORD_BITS, |(_, members)| members);
        let every = u64::MAX >> (WORD_BITS - member_count);

        let full = ModeSample::of(graph, every, on_grid)?;
        let needs = find_needs(graph, every, &full, on_grid)?;
        let gives = find_gives(graph, &needs, &full, on_grid)?;

        let start_set = graph.words(start.to.mode)[0] as u64;
        let obtainable = board.classes.iter().fold(start_set, |all, &class| {
            all | gives[usize::from(class) % MOST_CLASSES]
        });
        let goal = ModeSample::of(graph, obtainable, on_grid)?.goal;
        let goal_needs = find_goal_needs(graph, obtainable, on_grid)?;
        DeclineReason::GoalNotSetOfKeys
            .when(goal == 0 || ModeSample::of(graph, goal_needs, on_grid)?.goal != goal)?;
        Ok(Self {
            offsets: full.offsets,
            step_cost: full.cost,
            open: full.open,
            needs,
            gives,
            start_spot: board.spot(start.to.cell as usize),
            start_set,
            goal_classes: (goal != on_grid).then_some(goal),
            goal_needs,
        })
    }

    pub(super) fn lets_in(&self, class: u8, held: u64) -> bool {
        self.open >> class & 1 != 0 && self.needs[usize::from(class)] & !held == 0
    }

    pub(super) fn gives_more(&self, class: u8, held: u64) -> bool {
        self.gives[usize::from(class)] & !held != 0
    }

    /// The spots that are one move away, open or not.
    pub(super) fn neighbours(&self, board: &Board, spot: usize) -> impl Iterator<Item = usize> {
        self.offsets
            .iter()
            .map(move |&offset| spot.wrapping_add_signed(board.distance(offset)))
    }
}

/// Each member of a set, as a set of its own.
fn members(set: u64) -> impl Iterator<Item = u64> {
    ones_of(set).map(|index| 1 << index)
}

/// For each class, the members whose lack alone closes it.
fn find_needs(
    graph: &mut Graph,
    every: u64,
    full: &ModeSample,
    on_grid: ClassSet,
) -> Result<[u64; MOST_CLASSES], DeclineReason> {
    let mut needs = [0; MOST_CLASSES];
    for member in members(every) {
        let without = ModeSample::of(graph, every & !member, on_grid)?;
        for class in classes_in(full.open & !without.open) {
            needs[class] |= member;
        }
    }
    Ok(needs)
}

/// For each class, the members that it adds. It declines unless a class opens to just its needs.
fn find_gives(
    graph: &mut Graph,
    needs: &[u64; MOST_CLASSES],
    full: &ModeSample,
    on_grid: ClassSet,
) -> Result<[u64; MOST_CLASSES], DeclineReason> {
    let mut gives = [0; MOST_CLASSES];
    let mut unverified = full.open;
    // One sample serves all the classes with the same needs.
    while let Some(needed) = classes_in(unverified).next().map(|class| needs[class]) {
        let least = ModeSample::of(graph, needed, on_grid)?;
        let moves_alike = least.offsets == full.offsets && least.cost == full.cost;
        for class in classes_in(unverified).filter(|&class| needs[class] == needed) {
            DeclineReason::CellNotKeyOrDoor.when(least.open >> class & 1 == 0 || !moves_alike)?;
            gives[class] = least.leads_to[class] & !needed;
            unverified &= !(1 << class);
        }
    }
    Ok(gives)
}

/// The members whose lack alone makes the goal fail everywhere.
fn find_goal_needs(
    graph: &mut Graph,
    obtainable: u64,
    on_grid: ClassSet,
) -> Result<u64, DeclineReason> {
    let mut needs = 0;
    for member in members(obtainable) {
        if ModeSample::of(graph, obtainable & !member, on_grid)?.goal == 0 {
            needs |= member;
        }
    }
    Ok(needs)
}

/// The moves of one mode, which are alike in every direction.
struct ModeSample {
    offsets: Vec<Offset>,
    cost: i64,
    /// The classes that can be entered.
    open: ClassSet,
    /// For each of them, the set after entering.
    leads_to: [u64; MOST_CLASSES],
    /// The classes on which the mode is a goal.
    goal: ClassSet,
}

impl ModeSample {
    /// Traces the mode that holds this set.
    fn of(graph: &mut Graph, set: u64, on_grid: ClassSet) -> Result<Self, DeclineReason> {
        let mut sample = Self {
            offsets: Vec::new(),
            cost: 0,
            open: 0,
            leads_to: [0; MOST_CLASSES],
            goal: 0,
        };
        // For each of the offsets, the classes that it can enter.
        let mut open_towards: Vec<ClassSet> = Vec::new();
        let mode = graph.mode_with(&[set as i64]);
        for traced in graph.trace(mode) {
            match traced.effect {
                Effect::RunAction(_) | Effect::RunGoal if !graph.may_pass(&traced.guards) => {}
                _ if traced.residue.condition.is_some() => {
                    return Err(DeclineReason::DependsOnPlace);
                }
                _ if traced.residue.has_toll() => return Err(DeclineReason::CostsDiffer),
                Effect::Goal => sample.goal |= classes_at(&traced.guards, Offset::STAY, on_grid)?,
                Effect::Go { offset, mode, toll } => {
                    let classes = classes_at(&traced.guards, offset, on_grid)?;
                    let is_first = sample.offsets.is_empty();
                    let cost = toll.plain().filter(|&cost| {
                        cost < STEP_COST_LIMIT && (is_first || cost == sample.cost)
                    });
                    sample.cost = cost.ok_or(DeclineReason::CostsDiffer)?;

                    let after = graph.words(mode)[0] as u64;
                    let disagrees = classes_in(classes & sample.open)
                        .any(|class| sample.leads_to[class] != after);
                    let is_short_move = (1..=MARGIN).contains(&offset.reach());
                    DeclineReason::CellNotKeyOrDoor.when(disagrees || !is_short_move)?;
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
                Effect::RunAction(_) | Effect::RunGoal => return Err(DeclineReason::Untraceable),
            }
        }
        DeclineReason::CellNotKeyOrDoor
            .when(open_towards.iter().any(|&open| open != sample.open))?;
        sample.offsets.sort_unstable();
        Ok(sample)
    }
}

/// The classes that some guards allow at an offset. It declines if they read any other cell.
fn classes_at(
    guards: &[Guard],
    offset: Offset,
    on_grid: ClassSet,
) -> Result<ClassSet, DeclineReason> {
    match guards {
        [] => Ok(on_grid),
        [guard] if guard.offset == offset => Ok(guard.classes & on_grid),
        _ => Err(DeclineReason::ReadsBesideLanding),
    }
}
