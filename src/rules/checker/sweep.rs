//! `distance from …`, `regions of …` and their like.

use super::context::{Checker, Local};
use super::error::Checked;
use super::fixed::FixedPart;
use crate::rules::syntax::{ClauseKind, Name, NodeKind, SyntaxNode};
use crate::rules::tree::build::{apply, integer, literal, read};
use crate::rules::tree::{Expression, ExpressionKind, Operation, Reading, Sweep, SweepKind, Type};
use crate::rules::{NEVER, Span, Value};

/// The fields of what `nearest` finds: a cell, and the moves to it.
pub(super) const NEAREST_FIELDS: [&str; 2] = ["at", "moves"];

impl<'a> Checker<'a> {
    pub(super) fn sweep(
        &mut self,
        kind: SweepKind,
        parts: &'a [SyntaxNode<'a>],
        span: Span,
    ) -> Checked<Expression> {
        let cells = self.places(&parts[..1])?;
        let moves = self.spread(&parts[1..2], &Type::Direction)?;
        let clauses = &parts[2..];
        let only_avoids = clauses
            .iter()
            .all(|clause| parts_of_clause(clause).0 == ClauseKind::Avoiding);
        if !self.is_procedure && kind == SweepKind::Distance && only_avoids {
            return self.distance_field(cells, moves, clauses.first(), span);
        }
        self.need_boards(span)?;

        let ends = [self.hidden_local(), self.hidden_local()];
        let always = || literal(Value::Boolean(true), Type::Boolean, span);
        let mut tests = Vec::new();
        let mut extra = match kind {
            SweepKind::Ways => integer(NEVER, span),
            SweepKind::Longest => integer(1, span),
            SweepKind::Distance | SweepKind::Nearest | SweepKind::Regions => always(),
        };
        for clause in clauses {
            let (clause_kind, names, value) = parts_of_clause(clause);
            match clause_kind {
                ClauseKind::Avoiding => tests.push(self.avoids(value, ends[1])?),
                ClauseKind::Where => {
                    tests.push(self.about_ends(names, &ends, value, &Type::Boolean)?)
                }
                ClauseKind::Wanted => {
                    extra = self.about_ends(names, &ends[1..], value, &Type::Boolean)?
                }
                ClauseKind::Gaining => {
                    extra = self.about_ends(names, &ends, value, &Type::Integer)?
                }
                ClauseKind::Modulo => extra = self.typed(value, &Type::Integer)?,
            }
        }
        let allows = tests.into_iter().reduce(both).unwrap_or_else(always);
        let sweep = Sweep {
            kind,
            from: ends[0],
            to: ends[1],
            parts: [cells, moves, allows, extra],
            slip: None,
        };
        Ok(Expression {
            kind: ExpressionKind::Sweep(Box::new(sweep)),
            value_type: result_of(kind),
            span,
        })
    }

    /// A search's distances, which are worked out once for a case.
    fn distance_field(
        &mut self,
        sources: Expression,
        moves: Expression,
        avoiding: Option<&'a SyntaxNode<'a>>,
        span: Span,
    ) -> Checked<Expression> {
        let avoided = match avoiding {
            Some(clause) => self.tiles(&clause.parts)?,
            None => self.list(&[], span)?,
        };
        let operands = [sources, moves, avoided];
        let field = apply(
            Operation::DistanceField,
            operands,
            Type::Integer.board(),
            span,
        );
        self.fixed(field, FixedPart::DistanceField)
    }

    /// Whether a move ends on none of these tiles.
    fn avoids(&mut self, tiles: &'a SyntaxNode<'a>, to: usize) -> Checked<Expression> {
        let span = tiles.span;
        let tiles = self.tiles(std::slice::from_ref(tiles))?;
        let cell = read(Reading::Local(to), Type::Cell, span);
        let tile = apply(Operation::TileAt, [cell], self.alphabet.tile_type(), span);
        let is_avoided = apply(Operation::In, [tile, tiles], Type::Boolean, span);
        Ok(apply(Operation::Not, [is_avoided], Type::Boolean, span))
    }

    /// An expression in which the names stand for the ends of a move.
    fn about_ends(
        &mut self,
        names: &[Name<'a>],
        ends: &[usize],
        node: &'a SyntaxNode<'a>,
        expected: &Type,
    ) -> Checked<Expression> {
        self.scoped(|checker| {
            for (&name, &slot) in names.iter().zip(ends) {
                checker.check_free(name)?;
                let value = read(Reading::Local(slot), Type::Cell, name.span);
                checker.scope.push((
                    name.text,
                    Local {
                        value,
                        can_change: false,
                    },
                ));
            }
            checker.typed(node, expected)
        })
    }
}

fn parts_of_clause<'a>(
    clause: &'a SyntaxNode<'a>,
) -> (ClauseKind, &'a [Name<'a>], &'a SyntaxNode<'a>) {
    let NodeKind::Clause(kind, names) = &clause.kind else {
        unreachable!("only clauses follow the moves")
    };
    (*kind, names, &clause.parts[0])
}

fn both(first: Expression, second: Expression) -> Expression {
    Expression {
        span: first.span.to(second.span),
        kind: ExpressionKind::And(Box::new([first, second])),
        value_type: Type::Boolean,
    }
}

fn result_of(kind: SweepKind) -> Type {
    match kind {
        SweepKind::Distance | SweepKind::Ways | SweepKind::Longest => Type::Integer.board(),
        SweepKind::Regions => Type::Cell.list().list(),
        SweepKind::Nearest => {
            let names = NEAREST_FIELDS.map(str::to_owned);
            Type::Record(names.into_iter().zip([Type::Cell, Type::Integer]).collect()).list()
        }
    }
}
