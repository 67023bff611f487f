//! Expressions to recipes, for the parts of them that a trace cannot settle.

use super::expression::{ExpressionLowering, is_fixed};
use super::operation::{Primitive, primitive};
use super::plainer::plainer;
use crate::model::code::{Binary, Code, FIRST_LOCAL, LANDING, ListOperation, Question};
use crate::model::recipe::{OpenLocal, TermRecipe};
use crate::rules::tree::{Expression, ExpressionKind, Operation, Reading, Type};

impl ExpressionLowering<'_> {
    /// Whether a trace may halt in this code, and could go on with a term.
    ///
    /// Where edges wrap, a trace does not know which cell an offset leads to.
    pub(super) fn is_open(&self, code: &Code) -> bool {
        self.is_traced && !self.problem.edges_wrap && self.may_halt(code)
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "a wrong no only costs time")]
    fn may_halt(&self, code: &Code) -> bool {
        let halts_itself = match *code {
            Code::Anchored(_) => true,
            Code::Register(register) => self.open_registers.contains(&register),
            Code::Ask(question, _) => {
                let question = self.program.questions[question].question;
                matches!(question, Question::Tile | Question::TileIn(_))
                    && !self.problem.layout.grid.alphabet.is_narrow()
            }
            _ => false,
        };
        halts_itself || code.parts().iter().any(|part| self.may_halt(part))
    }

    pub(super) fn recipe(&mut self, expression: &Expression) -> TermRecipe {
        let code = self.lower(expression);
        if self.may_halt(&code)
            && let Some(recipe) = self.open_recipe(expression)
        {
            return recipe;
        }
        // If the code halts and has no form as a term, its action is run as code.
        if expression.value_type == Type::Cell {
            TermRecipe::Near(code)
        } else {
            TermRecipe::Settled(code)
        }
    }

    /// For an `enter` rule.
    pub(super) fn recipe_for_landing_on(&mut self, tiles: &Expression) -> TermRecipe {
        let tile = TermRecipe::Tile(Box::new(TermRecipe::Near(Code::Register(LANDING))));
        self.recipe_for_membership(tile, tiles)
    }

    fn open_recipe(&mut self, expression: &Expression) -> Option<TermRecipe> {
        if !expression.value_type.is_scalar() {
            return None;
        }
        if is_fixed(expression) {
            let known = self.known(expression);
            self.program.knowns[known].shapes_tables = true;
            return Some(TermRecipe::Settled(Code::Known(known)));
        }
        if let Some(plainer) = plainer(expression) {
            return Some(self.recipe(&plainer));
        }
        match &expression.kind {
            ExpressionKind::Read(Reading::Local(slot)) => {
                Some(TermRecipe::Local(open_local(*slot, &expression.value_type)))
            }
            // A variable that holds a cell holds a fixed one.
            ExpressionKind::Read(_) => {
                let Code::Anchored(variable) = self.lower(expression) else {
                    return None;
                };
                Some(TermRecipe::Settled(*variable))
            }
            ExpressionKind::And(pair) => Some(both(self.recipe(&pair[0]), self.recipe(&pair[1]))),
            ExpressionKind::Or(pair) => {
                let [first, second] = pair.each_ref().map(|side| self.recipe(side));
                Some(TermRecipe::If(Box::new([first, word(1), second])))
            }
            ExpressionKind::If(parts) => Some(TermRecipe::If(Box::new(
                parts.each_ref().map(|part| self.recipe(part)),
            ))),
            ExpressionKind::Bind(slot, pair) => {
                let local = open_local(*slot, &pair[0].value_type);
                let argument = self.recipe(&pair[0]);
                let may_be_term = !matches!(
                    (&argument, local.is_cell),
                    (TermRecipe::Near(_), _) | (TermRecipe::Settled(_), false)
                );
                self.open_registers
                    .extend(may_be_term.then_some(local.register));
                Some(TermRecipe::Bind(
                    local,
                    Box::new([argument, self.recipe(&pair[1])]),
                ))
            }
            ExpressionKind::Apply(operation, operands) => self.applied(*operation, operands),
            ExpressionKind::Literal(_)
            | ExpressionKind::Quantify(..)
            | ExpressionKind::Sweep(_) => None,
        }
    }

    fn applied(&mut self, operation: Operation, operands: &[Expression]) -> Option<TermRecipe> {
        Some(match (primitive(operation, operands), operands) {
            (Primitive::AskTile, [cell]) => TermRecipe::Tile(Box::new(self.recipe(cell))),
            (Primitive::Unary(unary), [operand]) => {
                TermRecipe::Unary(unary, Box::new(self.recipe(operand)))
            }
            (Primitive::Binary(binary), [left, right]) => {
                combine(binary, self.recipe(left), self.recipe(right))
            }
            (Primitive::OnLists(ListOperation::DistanceAt), [board, cell]) if is_fixed(board) => {
                TermRecipe::Distance(self.known(board), Box::new(self.recipe(cell)))
            }
            (Primitive::OnLists(ListOperation::In), [value, list])
                if is_fixed(list) || list.operation() == Some(Operation::Range) =>
            {
                let value = self.recipe(value);
                self.recipe_for_membership(value, list)
            }
            _ => return None,
        })
    }

    /// The list is a range, or depends on the case alone.
    fn recipe_for_membership(&mut self, value: TermRecipe, list: &Expression) -> TermRecipe {
        if list.operation() == Some(Operation::Everywhere) {
            return TermRecipe::IsOnGrid(Box::new(value));
        }
        if let Some([least, most]) = list.operands_of(Operation::Range) {
            return TermRecipe::Between(Box::new([value, self.recipe(least), self.recipe(most)]));
        }
        if let Some([only]) = list.operands_of(Operation::MakeList) {
            return combine(Binary::Equal, value, self.recipe(only));
        }
        let position = TermRecipe::Position(self.known_searched(list), Box::new(value));
        combine(Binary::NotEqual, position, word(0))
    }
}

fn open_local(slot: usize, value_type: &Type) -> OpenLocal {
    OpenLocal {
        register: FIRST_LOCAL + slot,
        is_cell: *value_type == Type::Cell,
    }
}

fn word(word: i64) -> TermRecipe {
    TermRecipe::Settled(Code::Word(word))
}

fn both(first: TermRecipe, second: TermRecipe) -> TermRecipe {
    TermRecipe::If(Box::new([first, second, word(0)]))
}

fn combine(binary: Binary, left: TermRecipe, right: TermRecipe) -> TermRecipe {
    TermRecipe::Binary(binary, Box::new([left, right]))
}
