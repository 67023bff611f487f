//! A `run`, and the answer of a run or a formula.

use super::context::Checker;
use super::error::Checked;
use super::fixed::FixedPart;
use super::statement::Within;
use crate::rules::syntax::{WrittenAnswer, WrittenRounds, WrittenRun};
use crate::rules::tree::{
    Answer, Expression, NodeEffect, Objective, Piece, Procedure, Reading, RoundSchedule, Rounds,
    Type,
};
use crate::text::message;

impl<'a> Checker<'a> {
    pub(super) fn run(&mut self, run: &'a WrittenRun<'a>) -> Checked<Procedure> {
        self.scoped(|checker| {
            let opening = checker.statements(&run.opening, Within::default())?;
            let rounds = run
                .rounds
                .as_ref()
                .map(|rounds| checker.rounds(rounds))
                .transpose()?;
            let closing = checker.statements(&run.closing, Within::default())?;
            let mut objective = None;
            if let Some((sense, value)) = &run.objective {
                let value = checker.typed(value, &Type::Integer)?;
                objective = Some(Objective {
                    sense: *sense,
                    value,
                });
            }
            Ok(Procedure {
                opening,
                rounds,
                closing,
                objective,
                unrestored: None,
            })
        })
    }

    fn rounds(&mut self, rounds: &'a WrittenRounds<'a>) -> Checked<Rounds> {
        let until = rounds
            .until
            .as_ref()
            .map(|until| self.typed(until, &Type::Boolean));
        let until = until.transpose()?;
        self.scoped(|checker| {
            let schedule = checker.schedule(rounds)?;
            let within = Within {
                a_loop: true,
                ..Within::default()
            };
            let body = checker.block(&rounds.body, within)?;
            Ok(Rounds {
                schedule,
                until,
                body,
            })
        })
    }

    fn schedule(&mut self, rounds: &'a WrittenRounds<'a>) -> Checked<RoundSchedule> {
        let Some(amount) = &rounds.amount else {
            return Ok(RoundSchedule::Open);
        };
        let amount = self.expression(amount)?;
        let amount = self.fixed(amount, FixedPart::Rounds)?;
        let Some(member) = rounds.member else {
            return self.fit(amount, &Type::Integer).map(RoundSchedule::Counted);
        };
        let slot = self.bind(member, self.member_type(&amount)?, false)?;
        Ok(RoundSchedule::Each(slot, amount))
    }

    /// Lets what follows read the results of a procedure.
    pub(super) fn show_results_of(&mut self, procedure: &Procedure, has_run: bool) {
        let results = [
            (
                Reading::Round,
                procedure.rounds.is_some() && !procedure.chooses(),
            ),
            (Reading::Best, procedure.objective.is_some()),
            (Reading::Ways, has_run),
        ];
        let shown = results.into_iter().filter(|(_, is_known)| *is_known);
        self.run_results = shown.map(|(reading, _)| reading).collect();
    }

    pub(super) fn answer_of_procedure(
        &mut self,
        written: &'a WrittenAnswer<'a>,
        procedure: &Procedure,
    ) -> Checked<Answer> {
        self.results = &[Reading::Case];
        let found = self.template(&written.found, None)?;
        let condition = written
            .condition
            .as_ref()
            .map(|test| self.typed(test, &Type::Boolean));
        let condition = condition.transpose()?;
        let otherwise = match &written.otherwise {
            Some(otherwise) => self.template(otherwise, None)?,
            None => vec![Piece::Text("-1".into())],
        };
        self.results = &[];

        let printed = || found.iter().chain(&otherwise).filter_map(Piece::value);
        let with_arithmetic = printed()
            .filter(|value| value.reading().is_none())
            .chain(&condition);
        for value in with_arithmetic {
            self.check_case_stands_alone(value)?;
        }
        for value in printed().chain(&condition) {
            self.check_reads_no_fork(value, procedure)?;
        }
        if may_block(procedure) {
            for value in otherwise.iter().filter_map(Piece::value) {
                self.check_known_when_blocked(value)?;
            }
        }
        Ok(Answer {
            found,
            condition,
            otherwise,
            blank_line_between_cases: written.blank_line_between_cases,
            accepts_any_route: false,
        })
    }

    /// A case is solved before its number is known.
    fn check_case_stands_alone(&self, value: &Expression) -> Checked<()> {
        let Some(case) = value.find(&|part| part.reading() == Some(Reading::Case)) else {
            return Ok(());
        };
        let message = message!(
            "the number of the case can only be printed, as `{{case}}`",
            "케이스 번호는 `{{case}}` 형태로 출력만 할 수 있습니다"
        );
        Err(self.error(case.span, message))
    }

    /// Several forks may be best, so the state of none of them is the answer's to read.
    pub(super) fn check_reads_no_fork(
        &self,
        value: &Expression,
        procedure: &Procedure,
    ) -> Checked<()> {
        let is_of_a_fork = |part: &Expression| {
            matches!(part.reading(), Some(Reading::Variable(_) | Reading::Round))
        };
        let Some(part) = value.find(&is_of_a_fork).filter(|_| procedure.chooses()) else {
            return Ok(());
        };
        let message = message!(
            "a run that chooses ends in many states, so this cannot be read afterwards",
            "선택이 있는 `run` 항목은 끝나는 상태가 여럿이므로, 끝난 뒤에는 이 값을 읽을 수 없습니다"
        );
        Err(self.error(part.span, message).help(message!(
            "end the run with `minimise` or `maximise`, and read `best`",
            "`minimise` 또는 `maximise` 문으로 끝내고 `best` 값을 읽으세요"
        )))
    }

    /// A blocked run has no last state, so the text after `else` may read only the case.
    fn check_known_when_blocked(&self, value: &Expression) -> Checked<()> {
        match value.varying_part() {
            Some(part) if part.reading() != Some(Reading::Case) => {
                let message = message!(
                    "this text is printed when the run is blocked, and then this has no value",
                    "이 문자열은 실행이 막혔을 때 출력되는데, 그때는 이 값을 알 수 없습니다"
                );
                Err(self.error(part.span, message))
            }
            _ => Ok(()),
        }
    }
}

fn may_block(procedure: &Procedure) -> bool {
    let mut statements = procedure.blocks().into_iter().flatten();
    statements.any(|statement| statement.holds(&|kind| kind.may(NodeEffect::Blocks)))
}
