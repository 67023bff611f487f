//! The states of one case, and the edges between them.

use std::ops::Range;

use super::code::{FIRST_LOCAL, HERE};
use super::machine::Machine;
use super::{Classes, Lasting, word};
use crate::input::Grid;
use crate::outcome::{Fault, Route, State, Step};
use crate::rules::{Problem, Value};

type Walked<T> = Result<T, Box<Fault>>;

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
    pub(super) lasting: &'a mut Lasting,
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
        self.lasting.has_classes.then_some(&self.lasting.classes)
    }

    /// The classes, or the reason for which an engine that needs them declines.
    pub(crate) fn needed_classes(&self) -> Result<&Classes, &'static str> {
        self.classes().ok_or("there are too many kinds of cell")
    }

    /// What was derived from modes and classes holds for as long as this stays the same.
    pub(crate) fn generation(&self) -> u64 {
        self.lasting.generation
    }

    /// Every mode's number is below this.
    pub(crate) fn most_modes(&self) -> u64 {
        self.machine.most_modes()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.lasting.modes.bytes() + self.machine.bytes()
    }

    /// Whether loops have run so long, since this last said so, that it is time to look at the clock.
    #[inline]
    pub(crate) fn has_toiled(&mut self) -> bool {
        self.machine.memory.burnt > 1 << 20 && self.take_burnt() > 0
    }

    /// The fuel burnt since the last call.
    pub(crate) fn take_burnt(&mut self) -> u64 {
        std::mem::take(&mut self.machine.memory.burnt)
    }

    pub(crate) fn starts(&mut self, edges: &mut Vec<Edge>) -> Walked<()> {
        self.follow(None, 0, |edge, _| edges.push(edge))
    }

    pub(crate) fn successors(&mut self, node: Node, cost: i64, edges: &mut Vec<Edge>) -> Walked<()> {
        (0..self.machine.program.actions.len())
            .try_for_each(|action| self.follow(Some((node, action)), cost, |edge, _| edges.push(edge)))
    }

    pub(crate) fn is_goal(&mut self, node: Node) -> Walked<bool> {
        let Some(entry) = self.machine.program.goal else { return Ok(false) };
        let (mut holds, origin) = (false, (self.place(node), self.lasting.modes.words(node.mode)));
        let ran = self.machine.run::<false>(entry, origin, 0, |_| holds = true);
        self.blame(ran, Some(node)).map(|()| holds)
    }

    /// Reports each edge of one action, or of the start, with the registers at its end.
    pub(crate) fn follow(
        &mut self,
        from: Option<(Node, usize)>,
        cost: i64,
        mut report: impl FnMut(Edge, &[i64]),
    ) -> Walked<()> {
        let (program, grid, here) = (self.machine.program, self.grid(), from.map_or(0, |(node, _)| self.place(node)));
        let Lasting { modes, origin, .. } = self.lasting;
        origin.clear();
        match from {
            Some((node, _)) => origin.extend_from_slice(modes.words(node.mode)),
            None => origin.resize(self.machine.width(), 0),
        }
        let action = from.map(|(_, action)| action);
        let entry = action.map_or(program.start, |action| program.actions[action]);
        let ran = self.machine.run::<false>(entry, (here, origin), cost, |ending| {
            let mode = match from {
                Some((node, _)) if ending.mode.iter().eq(origin.iter()) => node.mode,
                _ => modes.number(ending.mode),
            };
            let cell = grid.index(word::cell(ending.frame[HERE])).expect("an action ends on the grid") as u32;
            let cost = ending.toll.total();
            report(Edge { to: Node { cell, mode }, action, cost, odds: ending.odds }, ending.frame);
        });
        self.blame(ran, from.map(|(node, _)| node))
    }

    fn blame(&self, ran: Result<(), Option<Box<Fault>>>, node: Option<Node>) -> Walked<()> {
        match (ran, node) {
            (Err(Some(fault)), Some(node)) => Err(fault.in_state(self.state(node))),
            (Err(Some(fault)), None) => Err(fault),
            _ => Ok(()),
        }
    }

    #[inline]
    fn place(&self, node: Node) -> i64 {
        let cols = self.grid().cols as u32;
        word::place((node.cell / cols + 1) as i32, (node.cell % cols + 1) as i32)
    }

    /// A mode's words: one for each variable that is not a set, and then the bits of each set.
    pub(crate) fn words(&self, mode: u32) -> &[i64] {
        self.lasting.modes.words(mode)
    }

    /// The mode with these words, which must be within the variables' ranges.
    pub(crate) fn mode_with(&mut self, words: &[i64]) -> u32 {
        self.lasting.modes.number(words)
    }

    /// If a variable is a set, its words within a mode and how many members it can hold.
    pub(crate) fn set(&self, variable: usize) -> Option<(Range<usize>, usize)> {
        self.machine.set(variable)
    }

    pub(crate) fn values(&self, mode: u32) -> Vec<Value> {
        self.machine.values(self.lasting.modes.words(mode))
    }

    pub(crate) fn state(&self, node: Node) -> State {
        State { here: self.grid().cell(node.cell as usize), values: self.values(node.mode) }
    }

    /// Names the actions along a path of states, each with its cost on arrival. The path must follow edges.
    pub(crate) fn route(&mut self, path: &[(Node, i64)]) -> Walked<Route> {
        let actions = &self.problem().actions;
        let mut steps = Vec::with_capacity(path.len());
        steps.extend(path.first().map(|&(node, cost)| Step {
            action: None,
            arguments: Vec::new(),
            state: self.state(node),
            cost,
        }));
        for (&(from, departure), &(to, cost)) in path.iter().zip(path.iter().skip(1)) {
            let mut taken = None;
            for (number, action) in actions.iter().enumerate() {
                self.follow(Some((from, number)), departure, |edge, registers| {
                    if taken.is_none() && (edge.to, edge.cost) == (to, cost) {
                        let arguments = action.parameters.iter().filter_map(|parameter| {
                            Some(word::decode(
                                registers[FIRST_LOCAL + parameter.local],
                                parameter.options.value_type.member()?,
                            ))
                        });
                        taken = Some((edge.action, arguments.collect()));
                    }
                })?;
            }
            let (action, arguments) = taken.expect("a path follows edges");
            steps.push(Step { action, arguments, state: self.state(to), cost });
        }
        Ok(Route { steps })
    }
}
