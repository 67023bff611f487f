//! Statements and blocks.

use super::{Parsed, Parser};
use crate::rules::syntax::{Arm, Assigned, Statement, StatementKind};
use crate::rules::tree::{Chooser, Operation};

const KEYWORDS: [&str; 11] =
    ["step", "block", "let", "pay", "raise", "deadline", "if", "match", "repeat", "for", "break"];

impl<'a> Parser<'a> {
    pub(super) fn block(&mut self) -> Parsed<Vec<Statement<'a>>> {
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
        let choosers = [("choose", Chooser::Agent), ("random", Chooser::Chance)];
        let chooser = choosers.into_iter().find(|(word, _)| self.take(word)).map(|(_, chooser)| chooser);
        Ok(Assigned { chooser, value: self.expression()? })
    }

    fn statement(&mut self) -> Parsed<Statement<'a>> {
        let start = self.span();
        let kind = self.nested(Self::statement_kind)?;
        Ok(Statement { kind, span: self.since(start) })
    }

    fn statement_kind(&mut self) -> Parsed<StatementKind<'a>> {
        if matches!(self.text_ahead(1), "=" | "+=" | "-=") {
            let name = self.name("a variable")?;
            if self.sees("=") {
                return Ok(StatementKind::Assign(name, self.assigned()?));
            }
            let operation = self.one_of(&[("+=", Operation::Add), ("-=", Operation::Subtract)])?;
            return Ok(StatementKind::Change(name, operation, self.expression()?));
        }
        let keyword = self.text_ahead(0);
        if !KEYWORDS.contains(&keyword) {
            return Err(self.expected("a statement").suggesting(keyword, KEYWORDS));
        }
        self.advance();
        Ok(match keyword {
            "step" => StatementKind::Step(self.expression()?),
            "block" => StatementKind::Block,
            "let" => StatementKind::Let(self.name("a name")?, self.assigned()?),
            "pay" => StatementKind::Pay(self.expression()?),
            "raise" => StatementKind::Raise(self.expression()?),
            "deadline" => StatementKind::Deadline(self.expression()?),
            "if" => self.conditional()?,
            "match" => StatementKind::Match(self.expression()?, self.arms()?),
            "repeat" => StatementKind::Repeat(self.expression()?, self.block()?),
            "for" => {
                let member = self.name("a name")?;
                self.expect("in")?;
                StatementKind::For(member, self.expression()?, self.block()?)
            }
            _ => StatementKind::Break,
        })
    }

    fn conditional(&mut self) -> Parsed<StatementKind<'a>> {
        let condition = self.expression()?;
        if self.sees("=") {
            return Err(self.expected("`{`").help("values are compared with `==`"));
        }
        let then = self.block()?;
        let has_else = self.text_ahead(1) != "=>" && self.take("else");
        let otherwise = match has_else {
            true if self.sees("if") => vec![self.statement()?],
            true => self.block()?,
            false => Vec::new(),
        };
        Ok(StatementKind::If(condition, then, otherwise))
    }

    fn arms(&mut self) -> Parsed<Vec<Arm<'a>>> {
        let mut arms: Vec<Arm> = Vec::new();
        self.braced(|parser| {
            let start = parser.span();
            if arms.last().is_some_and(|last| last.values.is_empty()) {
                return Err(parser.source.error(start, "no arm can follow `else`"));
            }
            let values = if parser.take("else") { Vec::new() } else { parser.expressions()? };
            parser.expect("=>")?;
            let body = if parser.sees("{") { parser.block()? } else { vec![parser.statement()?] };
            arms.push(Arm { values, body, span: parser.since(start) });
            parser.take(",");
            Ok(())
        })?;
        Ok(arms)
    }
}
