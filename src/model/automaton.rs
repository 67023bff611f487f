//! The moves of every mode, for rules with few modes.
//!
//! Such rules are a finite automaton that walks the grid: its states are the modes, and a
//! transition reads the classes of some cells and moves by an offset. A robot that can step ahead
//! or turn left has four modes. Facing east, it has two transitions:
//!
//! ```text
//! east -> east    by (0, 1)   if the cell at (0, 1) is open
//! east -> north   by (0, 0)   always
//! ```
//!
//! It is built by tracing the modes of the starts, then those that their moves lead to, and so on.
//! That meets every mode that a search could, and perhaps some that this grid never allows.
//!
//! Most engines take only a *plain* automaton. One that is not has conditions or deadlines that
//! were left open, or *escapes*: places at which the rules must be run as code.

use super::class_set::ClassSet;
use super::graph::{Edge, Graph};
use super::guard::Guard;
use super::objection::Objection;
use super::terms::TermId;
use super::tracing::{Effect, Move};
use crate::rules::{Offset, Span};

/// The variables' ranges allow more modes than the rules reach, but seldom this many times more.
/// Beyond that, tracing is not even tried.
const MODES_IN_RANGE_PER_MODE: u64 = 64;
const MOST_TRANSITIONS_PER_MODE: usize = 64;
/// Every transition costs less, so that engines can add up a route with no test for overflow.
const COST_CEILING: i64 = 1 << 20;

/// The whole of the rules as data, which is all that a specialised engine sees of them.
///
/// Modes are numbered from 0 here, in an order of their own.
pub(crate) struct Automaton {
    /// The model's number for each mode.
    modes: Vec<u32>,
    pub(crate) transitions: Vec<Transition>,
    pub(crate) goals: Vec<Situation>,
    escapes: Vec<Situation>,
    /// The first condition or deadline.
    first_open_rule: Option<Hindrance>,
    pub(crate) on_grid: ClassSet,
}

pub(crate) struct Transition {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) offset: Offset,
    pub(crate) cost: i64,
    pub(crate) guards: Vec<Guard>,
    /// What else must hold, and the latest cost at which the agent may leave. Both are seen from
    /// the cell that it lands on, so that moves from all sides share them.
    pub(crate) condition: Option<TermId>,
    pub(crate) latest: Option<TermId>,
    /// Its action's place in the rules.
    pub(crate) span: Span,
}

/// Some of the states of one mode.
pub(crate) struct Situation {
    pub(crate) mode: usize,
    pub(crate) guards: Vec<Guard>,
    pub(crate) condition: Option<TermId>,
    pub(crate) span: Span,
}

/// An objection, and the rule that gave rise to it.
pub(crate) type Hindrance = (Objection, Option<Span>);

impl Automaton {
    /// Traces every mode that the starts lead to, or says why it cannot.
    pub(crate) fn trace(
        graph: &mut Graph,
        starts: &[Edge],
        most_modes: usize,
    ) -> Result<Self, Hindrance> {
        let classes = graph.needed_classes();
        let mut automaton = Self {
            modes: Vec::new(),
            transitions: Vec::new(),
            goals: Vec::new(),
            escapes: Vec::new(),
            first_open_rule: None,
            on_grid: classes.map_err(|objection| (objection, None))?.on_grid(),
        };
        let too_many_modes = (Objection::TooManyModes, graph.widest_variable());
        if graph.most_modes() > MODES_IN_RANGE_PER_MODE * most_modes as u64 {
            return Err(too_many_modes);
        }
        for start in starts {
            automaton.add_mode(start.to.mode);
        }
        let mut from = 0;
        while let Some(&mode) = automaton.modes.get(from) {
            for traced in graph.trace(mode) {
                let span = traced.span;
                automaton
                    .add(from, traced, graph)
                    .map_err(|objection| (objection, Some(span)))?;
            }
            if automaton.modes.len() > most_modes {
                return Err(too_many_modes);
            }
            if automaton.transitions.len() > MOST_TRANSITIONS_PER_MODE * most_modes {
                let latest = automaton.transitions.last().map(|last| last.span);
                return Err((Objection::TooManyTransitions, latest));
            }
            from += 1;
        }
        Ok(automaton)
    }

    fn add(&mut self, from: usize, traced: Move, graph: &mut Graph) -> Result<(), Objection> {
        let Move {
            guards,
            effect,
            residue,
            span,
        } = traced;
        let is_escape = matches!(effect, Effect::RunAction(_) | Effect::RunGoal);
        if residue.condition.is_some() && !is_escape {
            self.note_open_rule(Objection::DependsOnPlace, span);
        }
        let Effect::Go { offset, mode, toll } = effect else {
            let situations = if is_escape {
                &mut self.escapes
            } else {
                &mut self.goals
            };
            situations.push(Situation {
                mode: from,
                guards,
                condition: residue.condition,
                span,
            });
            return Ok(());
        };
        let terms = &mut graph.machine.memory.terms;
        let residue = residue.then(toll, terms).ok_or(Objection::CostTooLarge)?;
        if residue.floor.is_some() {
            return Err(Objection::DeadlineOrRaise);
        }
        let cost = residue.amount.and_then(|amount| terms.as_word(amount));
        let cost = cost.ok_or(Objection::CostsDiffer)?;
        if cost >= COST_CEILING {
            return Err(Objection::CostTooLarge);
        }
        if residue.latest.is_some() {
            self.note_open_rule(Objection::DeadlineOrRaise, span);
        }
        let mut from_landing = |term: Option<TermId>| {
            let seen = term.map(|term| terms.seen_from(term, offset).ok_or(Objection::Untraceable));
            seen.transpose()
        };
        let transition = Transition {
            from,
            to: self.add_mode(mode),
            offset,
            cost,
            guards,
            condition: from_landing(residue.condition)?,
            latest: from_landing(residue.latest)?,
            span,
        };
        self.transitions.push(transition);
        Ok(())
    }

    fn note_open_rule(&mut self, objection: Objection, span: Span) {
        self.first_open_rule.get_or_insert((objection, Some(span)));
    }

    fn add_mode(&mut self, mode: u32) -> usize {
        self.index(mode).unwrap_or_else(|| {
            self.modes.push(mode);
            self.modes.len() - 1
        })
    }

    /// The model's number for a mode.
    pub(crate) fn mode(&self, index: usize) -> u32 {
        self.modes[index]
    }

    /// The escapes that the agent may come to on this case's grid.
    pub(crate) fn escapes(&self, graph: &Graph) -> impl Iterator<Item = &Situation> {
        let escapes = self.escapes.iter();
        escapes.filter(|escape| graph.may_pass(&escape.guards))
    }

    /// What keeps it from being plain, on this case's grid.
    pub(crate) fn check_is_plain(&self, graph: &Graph) -> Result<(), Hindrance> {
        if let Some(escape) = self.escapes(graph).next() {
            return Err((Objection::Untraceable, Some(escape.span)));
        }
        self.first_open_rule.map_or(Ok(()), Err)
    }

    /// The number here of one of the model's modes.
    pub(crate) fn index(&self, mode: u32) -> Option<usize> {
        // The two numbers are usually the same.
        match self.modes.get(mode as usize) {
            Some(&same) if same == mode => Some(mode as usize),
            _ => self.modes.iter().position(|&known| known == mode),
        }
    }

    pub(crate) fn mode_count(&self) -> usize {
        self.modes.len()
    }

    /// With the class that lies outside.
    pub(crate) fn class_count(&self) -> usize {
        self.on_grid.count_ones() as usize + 1
    }

    /// The cost of every transition, if they all have the same.
    pub(crate) fn step_cost(&self) -> Result<i64, Objection> {
        match self.first_of_another_cost() {
            None => Ok(self.transitions.first().map_or(0, |first| first.cost)),
            Some(_) => Err(Objection::CostsDiffer),
        }
    }

    pub(crate) fn first_of_another_cost(&self) -> Option<&Transition> {
        let cost = self.transitions.first()?.cost;
        self.transitions.iter().find(|other| other.cost != cost)
    }

    /// For each mode, the classes on which it is a goal, if the goal reads no other cell.
    pub(crate) fn goal_classes(&self) -> Result<Vec<ClassSet>, Objection> {
        let mut classes = vec![0; self.mode_count()];
        for Situation { mode, guards, .. } in &self.goals {
            if guards.iter().any(|guard| guard.offset != Offset::STAY) {
                return Err(Objection::GoalReadsOtherCell);
            }
            classes[*mode] |= guards.first().map_or(self.on_grid, |guard| guard.classes);
        }
        Ok(classes)
    }

    /// The classes that a transition allows at an offset, which must be its origin or its landing.
    pub(crate) fn classes_at(&self, transition: &Transition, offset: Offset) -> ClassSet {
        let guard = transition
            .guards
            .iter()
            .find(|guard| guard.offset == offset);
        guard.map_or(self.on_grid, |guard| guard.classes & self.on_grid)
    }

    /// The classes that a transition can land on, if it reads no other cell.
    pub(crate) fn landing_classes(&self, transition: &Transition) -> Result<ClassSet, Objection> {
        if transition
            .guards
            .iter()
            .any(|guard| guard.offset != transition.offset)
        {
            return Err(Objection::ReadsBesideLanding);
        }
        Ok(self.classes_at(transition, transition.offset))
    }
}
