//! The successors of a packed state.

use crate::model::{Board, Found, Graph, Packing, SuccessorSink, Tables};
use crate::outcome::Fault;

/// Looks successors up in the tables, and runs the rules as code where the tables have no answer.
pub(crate) struct Expander<'a, 'b> {
    pub(crate) graph: &'a mut Graph<'b>,
    pub(crate) board: &'a Board,
    pub(crate) tables: &'a mut Tables,
    pub(crate) packing: Packing,
}

impl Expander<'_, '_> {
    /// Tells whether the state is a goal.
    ///
    /// If it is not, every successor has been reported with its cost, and perhaps the state itself.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        state: u64,
        cost: i64,
        sink: &mut impl SuccessorSink,
    ) -> Result<bool, Box<Fault>> {
        match self
            .tables
            .look_up(self.graph, self.board, state, cost, sink)
        {
            found if found == Found::default() => Ok(false),
            found => self.run_code(found, state, cost, sink),
        }
    }

    /// Runs the goal and the actions that the tables could not answer for this state.
    #[inline(never)]
    fn run_code(
        &mut self,
        found: Found,
        state: u64,
        cost: i64,
        sink: &mut impl SuccessorSink,
    ) -> Result<bool, Box<Fault>> {
        let Self { board, packing, .. } = *self;
        let node = packing.unpack(board, state);
        if found.is_goal() || found.may_be_goal() && self.graph.is_goal(node)? {
            return Ok(true);
        }
        for action in
            (0..self.graph.problem().actions.len()).filter(|&action| found.must_run(action))
        {
            self.graph.follow(Some((node, action)), cost, |edge, _| {
                sink.take(packing.pack(board, edge.to), edge.cost)
            })?;
        }
        if found == Found::NO_TABLE {
            self.tables.note_run(self.graph, board, node.mode);
        }
        Ok(false)
    }
}
