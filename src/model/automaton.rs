//! The moves of every mode, for rules with few modes that can be traced in full.

use super::{ClassSet, Edge, Effect, Graph, Guard};
use crate::rules::Offset;

const MOST_MODES: usize = 256;
const TOO_MANY_MODES: &str = "there are more than 256 modes";
const MOST_TRANSITIONS: usize = 1 << 14;

/// The whole of the rules as data, which is all that a specialised engine sees of them.
///
/// Modes are numbered from 0 here, in an order of their own.
pub(crate) struct Automaton {
    /// The model's number for each mode.
    modes: Vec<u32>,
    pub(crate) transitions: Vec<Transition>,
    /// A mode, and the guards under which it is a goal.
    pub(crate) goals: Vec<(usize, Vec<Guard>)>,
    pub(crate) on_grid: ClassSet,
}

pub(crate) struct Transition {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) offset: Offset,
    pub(crate) cost: i64,
    pub(crate) guards: Vec<Guard>,
}

impl Automaton {
    /// Traces every mode that the starts lead to, or says why it cannot.
    pub(crate) fn trace(graph: &mut Graph, starts: &[Edge]) -> Result<Self, &'static str> {
        let on_grid = graph.needed_classes()?.on_grid();
        // The ranges allow more modes than the rules reach, but hardly this many more.
        if graph.most_modes() > 64 * MOST_MODES as u64 {
            return Err(TOO_MANY_MODES);
        }
        let mut automaton = Self { modes: Vec::new(), transitions: Vec::new(), goals: Vec::new(), on_grid };
        for start in starts {
            automaton.add_mode(start.to.mode)?;
        }
        let mut from = 0;
        while let Some(&mode) = automaton.modes.get(from) {
            for traced in graph.trace(mode) {
                match traced.effect {
                    Effect::Goal => automaton.goals.push((from, traced.guards)),
                    Effect::Go { offset, mode, toll } => {
                        let cost = toll.plain().ok_or("an action has a deadline or raises the cost")?;
                        let cost = Some(cost).filter(|&cost| cost < 1 << 20).ok_or("an action's cost is very large")?;
                        let to = automaton.add_mode(mode)?;
                        automaton.transitions.push(Transition { from, to, offset, cost, guards: traced.guards });
                    }
                    Effect::RunAction(_) | Effect::RunGoal => return Err("a rule cannot be traced into a table"),
                }
            }
            if automaton.transitions.len() > MOST_TRANSITIONS {
                return Err("there are too many moves");
            }
            from += 1;
        }
        Ok(automaton)
    }

    fn add_mode(&mut self, mode: u32) -> Result<usize, &'static str> {
        if let Some(index) = self.index(mode) {
            return Ok(index);
        }
        self.modes.push(mode);
        if self.modes.len() > MOST_MODES { Err(TOO_MANY_MODES) } else { Ok(self.modes.len() - 1) }
    }

    /// The number here of one of the model's modes.
    pub(crate) fn index(&self, mode: u32) -> Option<usize> {
        match self.modes.get(mode as usize) {
            Some(&same) if same == mode => Some(mode as usize),
            _ => self.modes.iter().position(|&known| known == mode),
        }
    }

    pub(crate) fn mode_count(&self) -> usize {
        self.modes.len()
    }

    pub(crate) fn class_count(&self) -> usize {
        self.on_grid.count_ones() as usize + 1
    }

    /// The cost of every transition, if they all have the same.
    pub(crate) fn step_cost(&self) -> Result<i64, &'static str> {
        let first = self.transitions.first().map_or(0, |transition| transition.cost);
        let is_uniform = self.transitions.iter().all(|transition| transition.cost == first);
        if is_uniform { Ok(first) } else { Err("actions differ in cost") }
    }

    /// For each mode, the classes on which it is a goal, if the goal reads no other cell.
    pub(crate) fn goal_classes(&self) -> Result<Vec<ClassSet>, &'static str> {
        let mut classes = vec![0; self.mode_count()];
        for (mode, guards) in &self.goals {
            if guards.iter().any(|guard| guard.offset != Offset::STAY) {
                return Err("the goal reads a cell other than the agent's");
            }
            classes[*mode] |= guards.first().map_or(self.on_grid, |guard| guard.classes);
        }
        Ok(classes)
    }

    /// The classes that a transition allows at an offset, which must be its origin or its landing.
    pub(crate) fn classes_at(&self, transition: &Transition, offset: Offset) -> ClassSet {
        let guard = transition.guards.iter().find(|guard| guard.offset == offset);
        guard.map_or(self.on_grid, |guard| guard.classes & self.on_grid)
    }

    /// The classes that a transition can land on, if it reads no other cell.
    pub(crate) fn landing_classes(&self, transition: &Transition) -> Result<ClassSet, &'static str> {
        match transition.guards.iter().all(|guard| guard.offset == transition.offset) {
            true => Ok(self.classes_at(transition, transition.offset)),
            false => Err("an action reads a cell other than the one it lands on"),
        }
    }
}

/// The classes in a set.
pub(crate) fn classes_in(mut set: ClassSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let class = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        class
    })
}
