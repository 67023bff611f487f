//! Expressions to code.
//!
//! While tracing, a cell stands for its offset from the agent. Every other source of cells, and every use of a cell's
//! own row or column, is marked as anchored, so that what can be traced holds wherever the agent is.

use super::{Lowering, anchored_if, mentions_cells};
use crate::model::code::{Binary, Code, FIRST_LOCAL, HERE, Question, Unary};
use crate::model::program::Slot;
use crate::model::word;
use crate::rules::Span;
use crate::rules::tree::{Expression, ExpressionKind, Operation, Reading, Type};

impl Lowering<'_> {
    pub(super) fn expression(&mut self, expression: &Expression) -> Code {
        if matches!(expression.kind, ExpressionKind::Literal(_)) || expression.varying_part().is_some() {
            return self.by_kind(expression);
        }
        let known = self.known(expression);
        let is_anchored = mentions_cells(&expression.value_type);
        self.program.knowns[known].shapes_tables |= self.is_traced && !is_anchored;
        anchored_if(is_anchored, Code::Known(known))
    }

    pub(super) fn each<const COUNT: usize>(&mut self, parts: [&Expression; COUNT]) -> Box<[Code; COUNT]> {
        Box::new(parts.map(|part| self.expression(part)))
    }

    pub(super) fn by_kind(&mut self, expression: &Expression) -> Code {
        let span = expression.span;
        match &expression.kind {
            ExpressionKind::Literal(value) => Code::Word(word::encode(value)),
            ExpressionKind::Read(Reading::Here) => Code::Register(HERE),
            ExpressionKind::Read(Reading::Local(slot)) => Code::Register(FIRST_LOCAL + slot),
            ExpressionKind::Read(Reading::Variable(number)) => {
                let code = match self.program.slots[*number] {
                    Slot::Range { word, .. } | Slot::OneOf { word, .. } | Slot::Cell { word } => Code::Variable(word),
                    Slot::Set(set) => Code::Members(set),
                };
                anchored_if(mentions_cells(&expression.value_type), code)
            }
            ExpressionKind::Read(reading) => Code::Input(*reading),
            ExpressionKind::Apply(operation, operands) => match self.shortcut(*operation, operands, span) {
                Some(code) => code,
                None => anchored_if(self.is_anchored(*operation, operands), self.apply(*operation, operands, span)),
            },
            ExpressionKind::And(pair) => {
                Code::If(Box::new([self.expression(&pair[0]), self.expression(&pair[1]), Code::Word(0)]))
            }
            ExpressionKind::Or(pair) => {
                Code::If(Box::new([self.expression(&pair[0]), Code::Word(1), self.expression(&pair[1])]))
            }
            ExpressionKind::If(parts) => Code::If(self.each(parts.each_ref())),
            ExpressionKind::Bind(slot, pair) => Code::Bind(FIRST_LOCAL + slot, self.each(pair.each_ref())),
            ExpressionKind::Quantify(quantifier, slot, pair) => {
                Code::Quantify(*quantifier, FIRST_LOCAL + slot, self.each(pair.each_ref()), span)
            }
        }
    }

    fn is_anchored(&self, operation: Operation, operands: &[Expression]) -> bool {
        let takes_cells = operands.iter().any(|operand| mentions_cells(&operand.value_type));
        match operation {
            Operation::MakeCell | Operation::Cells | Operation::DistanceAt => true,
            Operation::Row | Operation::Col => takes_cells,
            // Across an edge that wraps, neighbours are not at the offset that a step took.
            _ => takes_cells && self.problem.edges_wrap,
        }
    }

    fn apply(&mut self, operation: Operation, operands: &[Expression], span: Span) -> Code {
        let types: Vec<&Type> = operands.iter().map(|operand| &operand.value_type).collect();
        if let Some(unary) = unary(operation) {
            return Code::Unary(unary, Box::new(self.expression(&operands[0])), span);
        }
        if let Some(binary) = binary(operation, &types) {
            return Code::Binary(binary, self.each([&operands[0], &operands[1]]), span);
        }
        let last_type = types.last().map_or(Type::Nothing, |last| (*last).clone());
        Code::OnLists(operation, operands.iter().map(|operand| self.expression(operand)).collect(), last_type, span)
    }

    /// The forms that need no list to be built, or that ask about a cell.
    fn shortcut(&mut self, operation: Operation, operands: &[Expression], span: Span) -> Option<Code> {
        match (operation, operands) {
            (Operation::TileAt, [cell]) => {
                let cell = self.expression(cell);
                Some(self.ask(Question::Tile, cell))
            }
            (Operation::In, [value, list]) => self.membership(value, list),
            (Operation::Equal, [left, right]) => self.equality(left, right).or_else(|| self.equality(right, left)),
            (Operation::NotEqual, _) => {
                let equal = self.shortcut(Operation::Equal, operands, span)?;
                Some(Code::Unary(Unary::Not, Box::new(equal), span))
            }
            (Operation::SameMembers, [left, right]) => {
                self.set_equality(left, right).or_else(|| self.set_equality(right, left))
            }
            (Operation::Length, [list]) => self.set_of(list).map(Code::Size),
            _ => None,
        }
    }
}

fn unary(operation: Operation) -> Option<Unary> {
    Some(match operation {
        Operation::Not => Unary::Not,
        // The packing of a direction is linear, so it is negated as an integer is.
        Operation::Negate => Unary::Negate,
        Operation::Absolute => Unary::Absolute,
        Operation::Lower => Unary::Lower,
        Operation::Upper => Unary::Upper,
        Operation::Digit => Unary::Digit,
        Operation::Row => Unary::Row,
        Operation::Col => Unary::Col,
        _ => return None,
    })
}

fn binary(operation: Operation, types: &[&Type]) -> Option<Binary> {
    Some(match (operation, types) {
        (Operation::Add, [Type::Integer, _]) => Binary::Add,
        (Operation::Add, [Type::Tile, _]) => Binary::ShiftTile(1),
        (Operation::Add, _) => Binary::AddPlaces,
        (Operation::Subtract, [Type::Integer, _]) => Binary::Subtract,
        (Operation::Subtract, [Type::Tile, Type::Tile]) => Binary::TileDistance,
        (Operation::Subtract, [Type::Tile, _]) => Binary::ShiftTile(-1),
        (Operation::Subtract, _) => Binary::SubtractPlaces,
        (Operation::Multiply, [Type::Integer, _]) => Binary::Multiply,
        (Operation::Multiply, _) => Binary::Scale,
        (Operation::Divide, _) => Binary::Divide,
        (Operation::Remainder, _) => Binary::Remainder,
        (Operation::Minimum, _) => Binary::Minimum,
        (Operation::Maximum, _) => Binary::Maximum,
        (Operation::GreatestCommonDivisor, _) => Binary::GreatestCommonDivisor,
        (Operation::LeastCommonMultiple, _) => Binary::LeastCommonMultiple,
        (Operation::Equal, _) => Binary::Equal,
        (Operation::NotEqual, _) => Binary::NotEqual,
        (Operation::Less, _) => Binary::Less,
        (Operation::LessOrEqual, _) => Binary::LessOrEqual,
        (Operation::Greater, _) => Binary::Greater,
        (Operation::GreaterOrEqual, _) => Binary::GreaterOrEqual,
        (Operation::MakeCell | Operation::MakeOffset, _) => Binary::MakePlace,
        (Operation::Turned, _) => Binary::Turned,
        _ => return None,
    })
}
