//! Whether a case has the layout of a problem, which need not be the one that it was read for.

use std::mem::discriminant;

use super::case::Case;
use super::grid::Tiles;
use super::tile_set::TileSet;
use crate::rules::Value;
use crate::rules::tree::{Field, FieldKind, Layout, ListField};
use crate::text::{Diagnostic, message};

pub(crate) struct Fit<'a> {
    layout: &'a Layout,
    tiles: TileSet<'a>,
}

impl<'a> Fit<'a> {
    pub(crate) fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            tiles: TileSet::new(&layout.grid.alphabet),
        }
    }

    pub(crate) fn check(&self, case: &Case) -> Result<(), Diagnostic> {
        let alphabet = self.tiles.alphabet;
        let tiles = &case.grid.tiles;
        let fits = match tiles {
            _ if discriminant(tiles) != discriminant(&Tiles::for_alphabet(alphabet)) => false,
            Tiles::Narrow(codes) if self.tiles.is_single_width => self.tiles.has_all(codes),
            _ => tiles.are_all_in(alphabet),
        };
        if !fits {
            return Err(Diagnostic::error(message!(
                "the case was read for a problem with other tiles",
                "이 케이스는 타일이 다른 문제의 입력으로 읽은 것입니다"
            )));
        }
        Self::check_fields(self.layout, case)
    }

    pub(crate) fn check_fields(layout: &Layout, case: &Case) -> Result<(), Diagnostic> {
        if !are_values_of(&case.fields, &layout.fields, case) {
            return Err(Diagnostic::error(message!(
                "the case was read for a problem with other fields",
                "이 케이스는 필드가 다른 문제의 입력으로 읽은 것입니다"
            )));
        }
        Ok(())
    }
}

fn are_values_of(values: &[Value], fields: &[Field], case: &Case) -> bool {
    let mut pairs = values.iter().zip(fields);
    values.len() == fields.len() && pairs.all(|(value, field)| is_of_kind(value, &field.kind, case))
}

fn is_member_of(member: &Value, list: &ListField, case: &Case) -> bool {
    match member {
        Value::List(parts) if list.has_records => are_values_of(parts, &list.parts, case),
        _ if list.has_records => false,
        _ => is_of_kind(member, &list.parts[0].kind, case),
    }
}

fn is_of_kind(value: &Value, kind: &FieldKind, case: &Case) -> bool {
    match (kind, value) {
        (FieldKind::Integer, Value::Integer(_)) | (FieldKind::Cell(_), Value::Cell(_)) => true,
        (FieldKind::Word(words), _) => words.iter().any(|(_, meaning)| meaning == value),
        (FieldKind::Letters { .. }, Value::List(members)) => {
            matches!(members.first(), None | Some(Value::Tile(_)))
        }
        (FieldKind::Integers(_), Value::List(members)) => {
            matches!(members.first(), None | Some(Value::Integer(_)))
        }
        (FieldKind::Cells(..), Value::List(members)) => {
            matches!(members.first(), None | Some(Value::Cell(_)))
        }
        (FieldKind::List(list), Value::List(members)) => members
            .iter()
            .all(|member| is_member_of(member, list, case)),
        (FieldKind::Board(grid), Value::List(tiles)) => {
            let kind_of_tile = discriminant(&grid.alphabet.outside());
            tiles.len() == case.grid.area()
                && tiles.iter().all(|tile| discriminant(tile) == kind_of_tile)
        }
        _ => false,
    }
}
