//! The text that the judge expects.

use super::attempt::Attempt;
use super::interpreter::{Evaluated, Interpreter, Results};
use super::printing::{AnswerPrinter, check_length, print};
use crate::input::{Case, Fit};
use crate::outcome::{Computed, Outcome, Step};
use crate::rules::Problem;
use crate::rules::tree::Piece;
use crate::text::Diagnostic;

impl Problem {
    /// The judge's text for the case with this number (from 1), with no final line break.
    ///
    /// It is `None` if the search gave up. The outcome must be the one that this problem gave for
    /// this case.
    pub fn output(
        &self,
        case: &Case,
        case_number: usize,
        outcome: &Outcome,
    ) -> Result<Option<String>, Diagnostic> {
        Fit::check_fields(&self.layout, case)?;
        let results = Results {
            case_number,
            ..Results::default()
        };
        let mut interpreter = Interpreter::new(self, case);
        interpreter.results = match outcome {
            Outcome::GaveUp(_) => return Ok(None),
            Outcome::Computed(computed) => {
                return self.computed_output(case, case_number, computed).map(Some);
            }
            Outcome::NoRoute => results,
            Outcome::Reached { cost, route } => Results {
                cost: cost.unwrap_or_default(),
                route: route.as_ref(),
                ..results
            },
            Outcome::Explored(region) => Results {
                region: Some(region),
                ..results
            },
        };
        let is_found = *outcome != Outcome::NoRoute;
        interpreter
            .answer(is_found)
            .map(Some)
            .map_err(|fault| fault.diagnostic(self))
    }

    /// Whether a route of this cost fails the `if` of the answer.
    pub(crate) fn refuses_cost(&self, case: &Case, number: usize, cost: i64) -> bool {
        let Some(condition) = &self.answer.condition else {
            return false;
        };
        let mut interpreter = Interpreter::new(self, case);
        interpreter.results = Results {
            case_number: number,
            cost,
            ..Results::default()
        };
        let holds = interpreter.evaluate(condition);
        holds.is_ok_and(|holds| !holds.boolean())
    }

    fn computed_output(
        &self,
        case: &Case,
        number: usize,
        computed: &Computed,
    ) -> Result<String, Diagnostic> {
        let printer = AnswerPrinter {
            layout: &self.layout,
            cols: case.cols(),
            case_number: number,
        };
        let text = printer.text(self.answer.template(computed.is_found), &computed.values);
        text.map_err(|fault| fault.diagnostic(self))
    }
}

impl Interpreter<'_> {
    fn answer(&mut self, is_found: bool) -> Evaluated<String> {
        let answer = &self.problem.answer;
        let holds = match &answer.condition {
            Some(condition) if is_found => self.evaluate(condition)?.boolean(),
            _ => is_found,
        };
        let template = answer.template(holds);
        let mut text = String::new();
        self.fill(template, &mut Attempt::stateless(0), &mut text)?;
        Ok(text)
    }

    /// What a step adds to `{route}`.
    pub(crate) fn prints(&mut self, step: &Step) -> Evaluated<String> {
        let mut text = String::new();
        self.print_step(step, &mut text)?;
        Ok(text)
    }

    fn print_step(&mut self, step: &Step, text: &mut String) -> Evaluated<()> {
        let Some(action) = step.action.map(|number| &self.problem.actions[number]) else {
            return Ok(());
        };
        let mut attempt = Attempt::new(step.state.clone(), step.cost);
        for (parameter, argument) in action.parameters.iter().zip(&step.arguments) {
            attempt.set_local(parameter.local, argument.clone());
        }
        self.fill(
            action.prints.as_deref().unwrap_or_default(),
            &mut attempt,
            text,
        )?;
        check_length(text, action.span)
    }

    fn fill(
        &mut self,
        template: &[Piece],
        attempt: &mut Attempt,
        text: &mut String,
    ) -> Evaluated<()> {
        for piece in template {
            self.refuel();
            match piece {
                Piece::Text(literal) => text.push_str(literal),
                Piece::Value(value) | Piece::Lines(value) => {
                    print(&self.value(value, attempt)?, value.span, text)?
                }
                Piece::Route => {
                    for step in self
                        .results
                        .route
                        .into_iter()
                        .flat_map(|route| &route.steps)
                    {
                        self.print_step(step, text)?;
                    }
                }
            }
        }
        Ok(())
    }
}
