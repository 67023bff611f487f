//! The operators of expressions, from the loosest to the tightest.

use super::{Parsed, Parser};
use crate::rules::syntax::{Node, NodeKind};
use crate::rules::tree::Operation;
use crate::rules::{DEEPEST_NESTING, Span};

const COMPARISONS: [(&str, Operation); 7] = [
    ("==", Operation::Equal),
    ("!=", Operation::NotEqual),
    ("<", Operation::Less),
    ("<=", Operation::LessOrEqual),
    (">", Operation::Greater),
    (">=", Operation::GreaterOrEqual),
    ("in", Operation::In),
];
const SUMS: [(&str, Operation); 2] = [("+", Operation::Add), ("-", Operation::Subtract)];
const PRODUCTS: [(&str, Operation); 3] =
    [("*", Operation::Multiply), ("/", Operation::Divide), ("%", Operation::Remainder)];

impl<'a> Parser<'a> {
    pub(super) fn node(&self, kind: NodeKind<'a>, parts: Vec<Node<'a>>, start: Span) -> Parsed<Node<'a>> {
        let height = 1 + parts.iter().map(|part| part.height).max().unwrap_or(0);
        let span = self.since(start);
        if height > DEEPEST_NESTING {
            return Err(self.source.nested_too_deeply(span));
        }
        Ok(Node { kind, parts, span, height })
    }

    pub(super) fn expression(&mut self) -> Parsed<Node<'a>> {
        self.nested(|parser| parser.chain(Self::conjunction, |parser| parser.take("or").then_some(NodeKind::Or)))
    }

    pub(super) fn expressions(&mut self) -> Parsed<Vec<Node<'a>>> {
        self.parted_by(",", Self::expression)
    }

    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Parsed<Node<'a>>,
        operator: fn(&mut Self) -> Option<NodeKind<'a>>,
    ) -> Parsed<Node<'a>> {
        let start = self.span();
        let mut left = operand(self)?;
        while let Some(kind) = operator(self) {
            let right = operand(self)?;
            left = self.node(kind, vec![left, right], start)?;
        }
        Ok(left)
    }

    fn operator(&mut self, operators: &[(&str, Operation)]) -> Option<NodeKind<'a>> {
        operators.iter().find(|(mark, _)| self.take_on_line(mark)).map(|&(_, operation)| NodeKind::Operator(operation))
    }

    fn conjunction(&mut self) -> Parsed<Node<'a>> {
        self.chain(Self::negation, |parser| parser.take("and").then_some(NodeKind::And))
    }

    fn negation(&mut self) -> Parsed<Node<'a>> {
        let start = self.span();
        if !self.take("not") {
            return self.comparison();
        }
        let operand = self.nested(Self::negation)?;
        self.node(NodeKind::Operator(Operation::Not), vec![operand], start)
    }

    fn comparison(&mut self) -> Parsed<Node<'a>> {
        let start = self.span();
        let left = self.range()?;
        let is_negated = self.text_ahead(1) == "in" && self.take_on_line("not");
        let Some(kind) = self.operator(&COMPARISONS) else { return Ok(left) };
        let right = self.range()?;
        let comparison = self.node(kind, vec![left, right], start)?;
        if self.operator(&COMPARISONS).is_some() {
            let error = self.source.error(self.since(start), "comparisons cannot be chained");
            return Err(error.help("join them with `and`, or write `x in 1..9`"));
        }
        if is_negated { self.node(NodeKind::Operator(Operation::Not), vec![comparison], start) } else { Ok(comparison) }
    }

    fn range(&mut self) -> Parsed<Node<'a>> {
        self.chain(Self::sum, |parser| parser.operator(&[("..", Operation::Range)]))
    }

    fn sum(&mut self) -> Parsed<Node<'a>> {
        self.chain(Self::product, |parser| parser.operator(&SUMS))
    }

    fn product(&mut self) -> Parsed<Node<'a>> {
        self.chain(Self::signed, |parser| if parser.sees_foreign_comment() { None } else { parser.operator(&PRODUCTS) })
    }

    fn signed(&mut self) -> Parsed<Node<'a>> {
        let start = self.span();
        if !self.take("-") {
            return self.postfixed();
        }
        let operand = self.nested(Self::signed)?;
        match operand.kind {
            NodeKind::Integer(integer) => self.node(NodeKind::Integer(-integer), Vec::new(), start),
            _ => self.node(NodeKind::Operator(Operation::Negate), vec![operand], start),
        }
    }
}
