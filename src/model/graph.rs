//! The states of one case, and the edges between them.

use std::cell::OnceCell;
use std::ops::Range;

use super::class_set::ClassSet;
use super::classes::Classes;
use super::code::{FIRST_LOCAL, HERE};
use super::guard::Guard;
use super::interner::Interner;
use super::machine::{Halt, Machine, StartingState};
use super::objection::Objection;
use super::terms::{Formula, TermId};
use super::word;
use crate::input::Grid;
use crate::outcome::{Fault, Route, State, Step};
use crate::rules::tree::Action;
use crate::rules::{Cell, Problem, Span, Value};

/// After so much work in the rules' own loops, a search should look at the clock.
const FUEL_BETWEEN_CHECKS: u64 = 1 << 20;

/// A state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Node {
    /// In reading order.
    pub(crate) cell: u32,
    pub(crate) mode: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) to: Node,
    /// `None` for the start.
    pub(crate) action: Option<usize>,
    /// The cost on arrival.
    pub(crate) cost: i64,
    /// The probability of its `random` picks.
    pub(crate) odds: f64,
}

pub(crate) struct Graph<'a> {
    pub(super) machine: Machine<'a>,
    pub(super) interner: &'a mut Interner,
    /// It takes a pass over the grid to find them, so that waits until they are needed.
    pub(super) present_classes: OnceCell<ClassSet>,
}

impl<'a> Graph<'a> {
    pub(crate) fn problem(&self) -> &'a Problem {
        self.machine.problem
    }

    pub(crate) fn grid(&self) -> &'a Grid {
        &self.machine.case.grid
    }

    /// `None` if there are too many kinds of cell for tables.
    pub(crate) fn classes(&self) -> Option<&Classes> {
        self.interner.has_classes.then_some(&self.interner.classes)
    }

    /// The classes, or the reason for which an engine that needs them declines.
    pub(crate) fn needed_classes(&self) -> Result<&Classes, Objection> {
        self.classes().ok_or(Objection::TooManyClasses)
    }

    /// Whether this grid has cells of the classes that some guards ask for.
    pub(crate) fn may_pass(&self, guards: &[Guard]) -> bool {
        let find_present = || self.interner.classes.present(self.grid());
        let is_present =
            |guard: &Guard| guard.classes & self.present_classes.get_or_init(find_present) != 0;
        guards.iter().all(is_present)
    }

    /// Whether any rule may be traced only in part.
    pub(crate) fn may_leave_terms(&self) -> bool {
        !self.machine.program.recipes.is_empty()
    }

    pub(crate) fn formula(&self, terms: impl IntoIterator<Item = TermId>) -> Formula {
        self.machine.memory.terms.formula(terms)
    }

    /// The values of a formula's terms for an agent on a cell, by their registers.
    #[inline]
    pub(super) fn evaluate(&mut self, formula: &Formula, here: Cell) -> &[i64] {
        self.machine.evaluate(formula, here);
        &self.machine.memory.terms.values
    }

    /// The value of one of them.
    #[inline]
    pub(crate) fn value_of(&mut self, term: TermId, formula: &Formula, here: Cell) -> i64 {
        self.evaluate(formula, here)[term.register()]
    }

    /// What was derived from modes and classes holds for as long as this stays the same.
    pub(crate) fn generation(&self) -> u64 {
        self.interner.generation
    }

    /// Every mode's number is below this.
    pub(crate) fn most_modes(&self) -> u64 {
        self.machine.most_modes()
    }

    /// The declaration of the variable that can hold the most values.
    pub(super) fn widest_variable(&self) -> Option<Span> {
        let variables = self
            .machine
            .program
            .variables
            .iter()
            .zip(&self.problem().variables);
        let widest = variables.max_by_key(|&(&layout, _)| self.machine.count_values(layout));
        widest.map(|(_, variable)| variable.span)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.interner.modes.bytes() + self.machine.bytes()
    }

    /// Whether the rules' own loops have run so long, since this last said so, that it is time to
    /// look at the clock.
    #[inline]
    pub(crate) fn has_toiled(&mut self) -> bool {
        self.machine.memory.burnt > FUEL_BETWEEN_CHECKS && self.take_burnt() > 0
    }

    /// The fuel burnt since the last call.
    pub(crate) fn take_burnt(&mut self) -> u64 {
        std::mem::take(&mut self.machine.memory.burnt)
    }

    pub(crate) fn starts(&mut self, edges: &mut Vec<Edge>) -> Result<(), Box<Fault>> {
        self.follow(None, 0, |edge, _| edges.push(edge))
    }

    pub(crate) fn successors(
        &mut self,
        node: Node,
        cost: i64,
        edges: &mut Vec<Edge>,
    ) -> Result<(), Box<Fault>> {
        (0..self.machine.program.actions.len()).try_for_each(|action| {
            self.follow(Some((node, action)), cost, |edge, _| edges.push(edge))
        })
    }

    pub(crate) fn is_goal(&mut self, node: Node) -> Result<bool, Box<Fault>> {
        let Some(entry) = self.machine.program.goal else {
            return Ok(false);
        };
        let origin = StartingState {
            here: self.place(node),
            mode: self.interner.modes.words(node.mode),
        };
        let mut holds = false;
        let ran = self
            .machine
            .run::<false>(entry, origin, 0, |_| holds = true);
        self.locate_fault(ran, Some(node)).map(|()| holds)
    }

    /// Reports each edge of one action, or of the start, with the registers at its end.
    pub(crate) fn follow(
        &mut self,
        from: Option<(Node, usize)>,
        cost: i64,
        mut report: impl FnMut(Edge, &[i64]),
    ) -> Result<(), Box<Fault>> {
        let program = self.machine.program;
        let grid = self.grid();
        let here = from.map_or(0, |(node, _)| self.place(node));
        let Interner { modes, origin, .. } = self.interner;
        origin.clear();
        match from {
            Some((node, _)) => origin.extend_from_slice(modes.words(node.mode)),
            None => origin.resize(self.machine.mode_width(), 0),
        }
        let action = from.map(|(_, action)| action);
        let entry = action.map_or(program.start, |action| program.actions[action]);
        let ran =
            self.machine
                .run::<false>(entry, StartingState { here, mode: origin }, cost, |end| {
                    let mode = match from {
                        Some((node, _)) if end.mode.iter().eq(origin.iter()) => node.mode,
                        _ => modes.number(end.mode),
                    };
                    let cell = grid
                        .index(word::cell(end.registers[HERE]))
                        .expect("an action ends on the grid");
                    let to = Node {
                        cell: cell as u32,
                        mode,
                    };
                    report(
                        Edge {
                            to,
                            action,
                            cost: end.toll.total(),
                            odds: end.odds,
                        },
                        end.registers,
                    );
                });
        self.locate_fault(ran, from.map(|(node, _)| node))
    }

    /// Adds to a fault the state in which it happened.
    fn locate_fault(&self, ran: Result<(), Halt>, node: Option<Node>) -> Result<(), Box<Fault>> {
        match (ran, node) {
            (Err(Some(fault)), Some(node)) => Err(fault.in_state(self.state(node))),
            (Err(Some(fault)), None) => Err(fault),
            _ => Ok(()),
        }
    }

    /// A state's cell, as a word.
    #[inline]
    fn place(&self, node: Node) -> i64 {
        let cols = self.grid().cols as u32;
        word::place((node.cell / cols + 1) as i32, (node.cell % cols + 1) as i32)
    }

    /// A mode's words: one for each variable that is not a set, and then the bits of each set.
    pub(crate) fn words(&self, mode: u32) -> &[i64] {
        self.interner.modes.words(mode)
    }

    /// The mode with these words, which must be within the variables' ranges.
    pub(crate) fn mode_with(&mut self, words: &[i64]) -> u32 {
        self.interner.modes.number(words)
    }

    /// If a variable is a set, its words within a mode and how many members it can hold.
    pub(crate) fn set(&self, variable: usize) -> Option<(Range<usize>, usize)> {
        self.machine.set(variable)
    }

    pub(crate) fn values(&self, mode: u32) -> Vec<Value> {
        self.machine.values(self.interner.modes.words(mode))
    }

    pub(crate) fn state(&self, node: Node) -> State {
        State {
            here: self.grid().cell(node.cell as usize),
            values: self.values(node.mode),
        }
    }

    /// Names the actions along a path of states, each with its cost on arrival.
    /// The path must follow edges.
    pub(crate) fn route(&mut self, path: &[(Node, i64)]) -> Result<Route, Box<Fault>> {
        let mut steps = Vec::with_capacity(path.len());
        if let Some(&(start, cost)) = path.first() {
            steps.push(Step {
                action: None,
                arguments: Vec::new(),
                state: self.state(start),
                cost,
            });
        }
        for pair in path.windows(2) {
            steps.push(self.step_between(pair[0], pair[1])?);
        }
        Ok(Route { steps })
    }

    /// The first action that leads from one state and cost to another.
    fn step_between(
        &mut self,
        (from, departure): (Node, i64),
        (to, cost): (Node, i64),
    ) -> Result<Step, Box<Fault>> {
        let mut taken = None;
        for (number, action) in self.problem().actions.iter().enumerate() {
            self.follow(Some((from, number)), departure, |edge, registers| {
                if taken.is_none() && edge.to == to && edge.cost == cost {
                    taken = Some((edge.action, arguments_of(action, registers)));
                }
            })?;
        }
        let (action, arguments) = taken.expect("a path follows edges");
        Ok(Step {
            action,
            arguments,
            state: self.state(to),
            cost,
        })
    }
}

/// The values of an action's parameters, from the registers at its end.
fn arguments_of(action: &Action, registers: &[i64]) -> Vec<Value> {
    let arguments = action.parameters.iter().filter_map(|parameter| {
        let value_type = parameter.options.value_type.member()?;
        Some(word::decode(
            registers[FIRST_LOCAL + parameter.local],
            value_type,
        ))
    });
    arguments.collect()
}
