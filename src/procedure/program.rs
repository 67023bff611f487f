//! A whole procedure, compiled.

use super::compile::{Compiler, NoteSite};
use super::runtime::{Closure, Flow};
use super::values::Data;
use crate::rules::tree::{ConditionKind, Piece, Procedure, RoundSchedule, Rounds, Sense, Template};
use crate::rules::{Problem, Span};

/// It holds nothing of any case, so threads can share it.
pub(crate) struct CompiledProcedure<'a> {
    pub(super) problem: &'a Problem,
    pub(super) procedure: &'a Procedure,
    pub(super) first_values: Closure<Flow>,
    pub(super) opening: Closure<Flow>,
    pub(super) rounds: Option<CompiledRounds>,
    pub(super) closing: Closure<Flow>,
    pub(super) objective: Option<(Sense, Closure<i64>)>,
    pub(super) chooses: bool,
    /// The slots that tell one fork from another.
    pub(super) lasting_slots: Vec<usize>,
    pub(super) answer_condition: Option<Closure<i64>>,
    /// The values that the answer prints: in its `else` text, and in its main one.
    pub(super) printed: [Vec<Closure<Data>>; 2],
    /// For each condition: its test, if that reads what the procedure comes to.
    pub(super) promises: Vec<Option<Closure<i64>>>,
    pub(super) slots: usize,
    pub(super) cached: usize,
    pub(super) branches: Vec<Span>,
    pub(super) note_sites: Vec<NoteSite>,
}

pub(super) struct CompiledRounds {
    /// A number of rounds, or a list with a member for each.
    pub(super) amount: Option<Closure<Data>>,
    pub(super) member_slot: Option<usize>,
    pub(super) until: Option<Closure<i64>>,
    pub(super) body: Closure<Flow>,
}

impl<'a> CompiledProcedure<'a> {
    /// `None` for a search.
    pub(crate) fn of(problem: &'a Problem) -> Option<Self> {
        let procedure = problem.procedure.as_ref()?;
        let mut compiler = Compiler::new(problem);
        let lasting_locals = procedure
            .lasting_locals()
            .into_iter()
            .map(|local| compiler.local(local));
        let lasting_slots = (0..problem.variables.len()).chain(lasting_locals).collect();
        let answer = &problem.answer;
        let promises = problem
            .conditions
            .iter()
            .map(|condition| match &condition.kind {
                ConditionKind::Afterwards(test) => Some(compiler.word(test)),
                _ => None,
            });
        Some(Self {
            problem,
            procedure,
            promises: promises.collect(),
            first_values: compiler.block(&problem.start.body),
            opening: compiler.block(&procedure.opening),
            rounds: procedure
                .rounds
                .as_ref()
                .map(|rounds| compile_rounds(&mut compiler, rounds)),
            closing: compiler.block(&procedure.closing),
            objective: procedure
                .objective
                .as_ref()
                .map(|objective| (objective.sense, compiler.word(&objective.value))),
            chooses: procedure.chooses(),
            lasting_slots,
            answer_condition: answer.condition.as_ref().map(|test| compiler.word(test)),
            printed: [&answer.otherwise, &answer.found]
                .map(|text| compile_values(&mut compiler, text)),
            slots: compiler.slot_count(),
            cached: compiler.cached,
            branches: compiler.branches,
            note_sites: compiler.note_sites,
        })
    }

    /// The condition of each `if` statement, in the order of [`RunActivity::branches`](super::RunActivity).
    pub(crate) fn branches(&self) -> &[Span] {
        &self.branches
    }
}

fn compile_rounds(compiler: &mut Compiler, rounds: &Rounds) -> CompiledRounds {
    let (amount, member_slot) = match &rounds.schedule {
        RoundSchedule::Open => (None, None),
        RoundSchedule::Counted(count) => (Some(compiler.data(count)), None),
        RoundSchedule::Each(local, list) => {
            (Some(compiler.data(list)), Some(compiler.local(*local)))
        }
    };
    CompiledRounds {
        amount,
        member_slot,
        until: rounds.until.as_ref().map(|until| compiler.word(until)),
        body: compiler.round(rounds),
    }
}

fn compile_values(compiler: &mut Compiler, text: &Template) -> Vec<Closure<Data>> {
    text.iter()
        .filter_map(Piece::value)
        .map(|value| compiler.data(value))
        .collect()
}
