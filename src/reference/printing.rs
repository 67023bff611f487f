//! Values as judges print them, and as functions return them.

use std::fmt::Write as _;

use serde_json::Value as Json;

use super::interpreter::Evaluated;
use crate::outcome::{Fault, MOST_ANSWER_BYTES};
use crate::rules::tree::{Expression, Layout, Piece, Reading, Type};
use crate::rules::{Span, Value};

/// Words what a procedure came to.
pub(super) struct AnswerPrinter<'a> {
    pub(super) layout: &'a Layout,
    pub(super) cols: usize,
    pub(super) case_number: usize,
}

impl AnswerPrinter<'_> {
    /// There is a value for each piece that has an expression.
    pub(super) fn text(&self, template: &[Piece], values: &[Value]) -> Evaluated<String> {
        if let ([Piece::Value(returned)], [value]) = (template, values)
            && self.layout.is_call()
            && returned.value_type.is_returned_as_array()
        {
            return Ok(self.json(value, &returned.value_type).to_string());
        }
        let mut text = String::new();
        let mut values = values.iter();
        for piece in template {
            match (piece, piece.value().and_then(|_| values.next())) {
                (Piece::Text(literal), _) => text.push_str(literal),
                (Piece::Value(expression), Some(value)) => {
                    self.print_whole(expression, value, &mut text)?
                }
                (Piece::Lines(list), Some(value)) => {
                    print_lines(value.members(), &mut text, |member, text| {
                        print(member, list.span, text)
                    })?;
                }
                // The outcome is not this problem's.
                _ => {}
            }
        }
        // An empty list of lines leaves the line break before it.
        text.truncate(text.trim_end_matches('\n').len());
        Ok(text)
    }

    fn print_whole(
        &self,
        expression: &Expression,
        value: &Value,
        text: &mut String,
    ) -> Evaluated<()> {
        let span = expression.span;
        match &expression.value_type {
            _ if expression.reading() == Some(Reading::Case) => {
                print(&Value::Integer(self.case_number as i64), span, text)
            }
            Type::Board(member) => {
                // Tiles stand as in the input.
                let is_spaced = **member != Type::Tile || self.layout.grid.spaced;
                print_lines(value.members().chunks(self.cols), text, |row, text| {
                    print_parted(row, is_spaced, span, text)
                })
            }
            Type::Record(_) => print_parted(value.members(), true, span, text),
            _ => print(value, span, text),
        }
    }

    fn json(&self, value: &Value, value_type: &Type) -> Json {
        match (value, value_type) {
            (Value::Integer(integer), _) => (*integer).into(),
            (Value::Boolean(boolean), _) => (*boolean).into(),
            (Value::Cell(cell), _) => [cell.row, cell.col].into_iter().collect(),
            (Value::List(cells), Type::Board(member)) => {
                let row_type = Type::List(member.clone());
                let row = |row: &[Value]| self.json(&Value::list_of(row.to_vec()), &row_type);
                cells.chunks(self.cols).map(row).collect()
            }
            (Value::List(tiles), Type::List(member)) if **member == Type::Tile => tiles
                .iter()
                .map(Value::to_string)
                .collect::<String>()
                .into(),
            (Value::List(members), _) => {
                let member_type = value_type.member().unwrap_or(&Type::Nothing);
                members
                    .iter()
                    .map(|member| self.json(member, member_type))
                    .collect()
            }
            (Value::Tile(_) | Value::Direction(_) | Value::Turn(_), _) => value.to_string().into(),
        }
    }
}

fn print_lines<Line>(
    lines: impl IntoIterator<Item = Line>,
    text: &mut String,
    print_line: impl Fn(Line, &mut String) -> Evaluated<()>,
) -> Evaluated<()> {
    for (position, line) in lines.into_iter().enumerate() {
        if position > 0 {
            text.push('\n');
        }
        print_line(line, text)?;
    }
    Ok(())
}

/// A cell is two numbers, tiles make a word, and the members of other lists are parted by spaces.
pub(super) fn print(value: &Value, span: Span, text: &mut String) -> Evaluated<()> {
    match value {
        Value::Cell(cell) => _ = write!(text, "{} {}", cell.row, cell.col),
        Value::List(members) => {
            let is_word = members
                .iter()
                .all(|member| matches!(member, Value::Tile(_)));
            print_parted(members, !is_word, span, text)?;
        }
        Value::Integer(_)
        | Value::Boolean(_)
        | Value::Tile(_)
        | Value::Direction(_)
        | Value::Turn(_) => {
            _ = write!(text, "{value}");
        }
    }
    check_length(text, span)
}

fn print_parted(
    members: &[Value],
    is_spaced: bool,
    span: Span,
    text: &mut String,
) -> Evaluated<()> {
    for (position, member) in members.iter().enumerate() {
        if position > 0 && is_spaced {
            text.push(' ');
        }
        print(member, span, text)?;
    }
    Ok(())
}

pub(super) fn check_length(text: &str, span: Span) -> Evaluated<()> {
    if text.len() > MOST_ANSWER_BYTES {
        Err(Fault::answer_too_long(span))
    } else {
        Ok(())
    }
}
