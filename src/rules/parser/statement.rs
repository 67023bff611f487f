//! Statements and blocks.

use super::cursor::{NameRole, Parsed, Parser};
use crate::rules::syntax::{Assigned, WrittenArm, WrittenStatement, WrittenStatementKind};
use crate::rules::tree::{Chooser, Operation};
use crate::text::{Diagnostic, message, one_of_quoted};

const KEYWORDS: [&str; 11] = [
    "step", "block", "let", "pay", "raise", "deadline", "if", "match", "repeat", "for", "break",
];
const CHOOSERS: [(&str, Chooser); 2] = [("choose", Chooser::Agent), ("random", Chooser::Chance)];

impl<'a> Parser<'a> {
    pub(super) fn block(&mut self) -> Parsed<Vec<WrittenStatement<'a>>> {
        let mut statements = Vec::new();
        self.braced(|parser| {
            statements.push(parser.statement()?);
            Ok(())
        })?;
        Ok(statements)
    }

    /// `= value`, `= choose list` or `= random list`.
    pub(super) fn assigned(&mut self) -> Parsed<Assigned<'a>> {
        self.expect("=")?;
        let chooser = self.take_any(&CHOOSERS);
        Ok(Assigned {
            chooser,
            value: self.expression()?,
        })
    }

    pub(super) fn statement(&mut self) -> Parsed<WrittenStatement<'a>> {
        let start = self.span();
        let kind = self.nested(Self::statement_kind)?;
        let span = self.since(start);
        if matches!(
            kind,
            WrittenStatementKind::Block | WrittenStatementKind::Deadline(_)
        ) {
            self.take_reason(span)?;
        }
        Ok(WrittenStatement { kind, span })
    }

    /// Whether a name comes next that is assigned to as a whole.
    pub(super) fn sees_assignment(&self) -> bool {
        matches!(self.text_ahead(1), "=" | "+=" | "-=")
    }

    fn statement_kind(&mut self) -> Parsed<WrittenStatementKind<'a>> {
        if self.sees_assignment() {
            let name = self.name(NameRole::Variable)?;
            if self.sees("=") {
                return Ok(WrittenStatementKind::Assign(name, self.assigned()?));
            }
            let operation =
                self.expect_any(&[("+=", Operation::Add), ("-=", Operation::Subtract)])?;
            return Ok(WrittenStatementKind::Change(
                name,
                operation,
                self.expression()?,
            ));
        }
        let keyword = self.text_ahead(0);
        if !KEYWORDS.contains(&keyword) {
            return match self.text_ahead(1) {
                "[" | "." => self.store(),
                _ => Err(self.no_statement()),
            };
        }
        self.advance();
        Ok(match keyword {
            "step" => WrittenStatementKind::Step(self.expression()?),
            "block" => WrittenStatementKind::Block,
            "let" => WrittenStatementKind::Let(self.name(NameRole::Any)?, self.assigned()?),
            "pay" => WrittenStatementKind::Pay(self.expression()?),
            "raise" => WrittenStatementKind::Raise(self.expression()?),
            "deadline" => WrittenStatementKind::Deadline(self.expression()?),
            "if" => self.conditional()?,
            "match" => WrittenStatementKind::Match(self.expression()?, self.arms()?),
            "repeat" => WrittenStatementKind::Repeat(self.expression()?, self.block()?),
            "for" => {
                let member = self.name(NameRole::Any)?;
                self.expect("in")?;
                let list = self.expression()?;
                if self.take("at") {
                    self.expect("once")?;
                    WrittenStatementKind::ForAtOnce(member, list, self.block()?)
                } else {
                    WrittenStatementKind::For(member, list, self.block()?)
                }
            }
            "break" => WrittenStatementKind::Break,
            _ => unreachable!("every keyword has an arm"),
        })
    }

    fn no_statement(&self) -> Diagnostic {
        let error = self.expected(message!("a statement", "문장"));
        match self.text_ahead(0) {
            word @ ("rounds" | "minimise" | "maximise") => error.help(message!(
                "`{word}` stands directly inside `run`",
                "`{word}` 문은 `run` 블록 바로 안에만 쓸 수 있습니다"
            )),
            word => error.suggesting(word, KEYWORDS),
        }
    }

    /// `board[p] = 1` or `shark.size += 1`.
    fn store(&mut self) -> Parsed<WrittenStatementKind<'a>> {
        let place = self.postfixed()?;
        let operation = self.expect_any(&[
            ("=", None),
            ("+=", Some(Operation::Add)),
            ("-=", Some(Operation::Subtract)),
        ])?;
        Ok(WrittenStatementKind::Store(
            place,
            operation,
            self.expression()?,
        ))
    }

    fn conditional(&mut self) -> Parsed<WrittenStatementKind<'a>> {
        let condition = self.expression()?;
        if self.sees("=") {
            let help = message!(
                "values are compared with `==`",
                "값은 `==` 연산자로 비교합니다"
            );
            return Err(self.expected(one_of_quoted(&["{"])).help(help));
        }
        let then = self.block()?;
        // `else =>` is the next arm of a `match` around this statement.
        let has_else = self.text_ahead(1) != "=>" && self.take("else");
        let otherwise = if !has_else {
            Vec::new()
        } else if self.sees("if") {
            vec![self.statement()?]
        } else {
            self.block()?
        };
        Ok(WrittenStatementKind::If(condition, then, otherwise))
    }

    fn arms(&mut self) -> Parsed<Vec<WrittenArm<'a>>> {
        let mut arms: Vec<WrittenArm> = Vec::new();
        self.braced(|parser| {
            let start = parser.span();
            if arms.last().is_some_and(|last| last.values.is_empty()) {
                return Err(parser.error(
                    start,
                    message!(
                        "no arm can follow `else`",
                        "`else` 뒤에는 다른 분기가 올 수 없습니다"
                    ),
                ));
            }
            let values = if parser.take("else") {
                Vec::new()
            } else {
                parser.expressions()?
            };
            parser.expect("=>")?;
            let body = if parser.sees("{") {
                parser.block()?
            } else {
                vec![parser.statement()?]
            };
            arms.push(WrittenArm {
                values,
                body,
                span: parser.since(start),
            });
            parser.take(",");
            Ok(())
        })?;
        Ok(arms)
    }
}
