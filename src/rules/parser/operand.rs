//! What stands between operators: literals, names, calls, lists and tables.

use super::{Parsed, Parser};
use crate::rules::syntax::{Name, Node, NodeKind};
use crate::rules::token::TokenKind;

impl<'a> Parser<'a> {
    pub(super) fn postfixed(&mut self) -> Parsed<Node<'a>> {
        let start = self.span();
        let mut node = self.primary()?;
        loop {
            node = if self.take_on_line("[") {
                let index = self.enclosed("]")?;
                self.node(NodeKind::Index, vec![node, index], start)?
            } else if self.take_on_line(".") {
                let member = self.name("`row` or `col`")?;
                self.node(NodeKind::Member(member), vec![node], start)?
            } else {
                return Ok(node);
            };
        }
    }

    fn enclosed(&mut self, close: &str) -> Parsed<Node<'a>> {
        self.open_brackets += 1;
        let inner = self.expression()?;
        self.open_brackets -= 1;
        if self.sees(",") {
            return Err(self
                .expected_one_of(&[close])
                .help("a cell is `cell(row, col)`, and a move is `offset(rows, cols)`"));
        }
        self.expect(close)?;
        Ok(inner)
    }

    fn primary(&mut self) -> Parsed<Node<'a>> {
        let start = self.span();
        let literal = match &self.ahead(0).kind {
            TokenKind::Integer(integer) => Some(NodeKind::Integer(*integer)),
            TokenKind::Tile(tile) => Some(NodeKind::Tile(*tile)),
            TokenKind::Text(text) => Some(NodeKind::Text(text.clone())),
            _ => (self.sees("true") || self.sees("false")).then(|| NodeKind::Name(self.text_ahead(0))),
        };
        let (kind, parts) = if let Some(kind) = literal {
            self.advance();
            (kind, Vec::new())
        } else if self.take("(") {
            return self.enclosed(")");
        } else if self.take("[") {
            (NodeKind::List, self.bracketed("]", Self::expression)?)
        } else if self.take("{") {
            self.table()?
        } else if self.take("if") {
            (NodeKind::If, vec![self.expression()?, self.after("then")?, self.after("else")?])
        } else if self.text_ahead(1) == "from" && self.take("distance") {
            let mut parts = vec![self.after("from")?, self.after("by")?];
            if self.sees("avoiding") {
                parts.push(self.after("avoiding")?);
            }
            (NodeKind::Distance, parts)
        } else if self.sees("choose") || self.sees("random") {
            let error = self.source.error(start, "a choice must stand alone after `=`");
            return Err(error.help(format!("write `let picked = {} …` first", self.text_ahead(0))));
        } else {
            let name = self.name("an expression")?;
            if self.take_on_line("(") { self.call(name)? } else { (NodeKind::Name(name.text), Vec::new()) }
        };
        self.node(kind, parts, start)
    }

    fn after(&mut self, word: &str) -> Parsed<Node<'a>> {
        self.expect(word)?;
        self.expression()
    }

    /// `{key: value, …}`. Without colons, the braces hold the members of a set.
    fn table(&mut self) -> Parsed<(NodeKind<'a>, Vec<Node<'a>>)> {
        let mut is_table = None;
        let entries = self.bracketed("}", |parser| {
            let key = parser.expression()?;
            let has_value = *is_table.get_or_insert(parser.sees(":"));
            Ok(if has_value { vec![key, parser.after(":")?] } else { vec![key] })
        })?;
        let kind = if is_table == Some(true) { NodeKind::Table } else { NodeKind::List };
        Ok((kind, entries.into_iter().flatten().collect()))
    }

    fn call(&mut self, function: Name<'a>) -> Parsed<(NodeKind<'a>, Vec<Node<'a>>)> {
        if !self.sees_binder() {
            return Ok((NodeKind::Call(function), self.bracketed(")", Self::expression)?));
        }
        let member = self.name("a name")?;
        self.open_brackets += 1;
        let list = self.after("in")?;
        self.open_brackets -= 1;
        self.expect(":")?;
        Ok((NodeKind::Quantify(function, member), vec![list, self.enclosed(")")?]))
    }

    /// Whether `x in xs:` comes next, and not an argument such as `x in xs`.
    fn sees_binder(&self) -> bool {
        if self.text_ahead(1) != "in" {
            return false;
        }
        let mut depth = 0;
        for distance in 2.. {
            match self.text_ahead(distance) {
                ":" if depth == 0 => return true,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 0 => depth -= 1,
                "," if depth > 0 => {}
                "" | "," | ")" | "]" | "}" => break,
                _ => {}
            }
        }
        false
    }
}
