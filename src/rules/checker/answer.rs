//! The answer, and what actions print.

use super::{Checked, Checker, apply, read};
use crate::rules::Span;
use crate::rules::syntax::{self, NodeKind};
use crate::rules::tree::{Action, Answer, Expression, Operation, Piece, Reading, Template, Type};

impl<'a> Checker<'a> {
    pub(super) fn answer(
        &mut self,
        written: Option<&'a syntax::Answer<'a>>,
        has_goal: bool,
        actions: &[Action],
    ) -> Checked<Answer> {
        let mut answer = default_answer(has_goal);
        let Some(written) = written else { return Ok(answer) };
        self.results = if has_goal {
            &[Reading::Case, Reading::Cost]
        } else {
            &[Reading::Case, Reading::Reached, Reading::Farthest]
        };
        answer.found = self.template(&written.found, has_goal.then_some(actions))?;
        answer.condition = written.condition.as_ref().map(|node| self.typed(node, &Type::Boolean)).transpose()?;
        if has_goal {
            self.results = &[Reading::Case];
        }
        if let Some(otherwise) = &written.otherwise {
            answer.otherwise = self.template(otherwise, None)?;
        }
        self.results = &[];
        let reads_state = |part: &Expression| matches!(part.reading(), Some(Reading::Here | Reading::Variable(_)));
        if let Some(part) = answer.expressions().find_map(|value| value.find(&reads_state)) {
            return Err(self.error(part.span, "the answer cannot read the state"));
        }
        answer.blank_line_between_cases = written.blank_line_between_cases;
        answer.accepts_any_route = written.accepts_any_route;
        Ok(answer)
    }

    /// `{route}` can stand only where the actions are given.
    pub(super) fn template(
        &mut self,
        pieces: &'a [syntax::Piece<'a>],
        actions: Option<&[Action]>,
    ) -> Checked<Template> {
        let piece = |piece: &'a syntax::Piece| match (piece, actions) {
            (syntax::Piece::Text(text), _) => Ok(Piece::Text(text.clone())),
            (syntax::Piece::Value(node), Some(actions)) if matches!(node.kind, NodeKind::Name("route")) => {
                self.check_unambiguous(syntax::Name { text: "route", span: node.span })?;
                if actions.iter().all(|action| action.prints.is_none()) {
                    let error = self.error(node.span, "no action prints anything for the route");
                    return Err(error.help("write, for instance, `action walk(d in compass) prints \"{d} \"`"));
                }
                Ok(Piece::Route)
            }
            (syntax::Piece::Value(node), _) => {
                let value = self.expression(node)?;
                if !value.value_type.member().unwrap_or(&value.value_type).is_scalar() {
                    return Err(self.mismatch(&value, "a value, or a list of single values"));
                }
                Ok(Piece::Value(value))
            }
        };
        pieces.iter().map(piece).collect()
    }
}

fn default_answer(has_goal: bool) -> Answer {
    let span = Span::default();
    let value = match has_goal {
        true => read(Reading::Cost, Type::Integer, span),
        false => apply(Operation::Length, [read(Reading::Reached, Type::Cell.list(), span)], Type::Integer, span),
    };
    Answer {
        found: vec![Piece::Value(value)],
        condition: None,
        otherwise: vec![Piece::Text("-1".into())],
        blank_line_between_cases: false,
        accepts_any_route: false,
    }
}
