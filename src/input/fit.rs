//! Whether a case has the layout of a problem, which need not be the one that it was read for.

use std::mem::discriminant;

use super::case::Case;
use super::grid::Tiles;
use super::tile_set::TileSet;
use crate::rules::Value;
use crate::rules::tree::{Field, FieldKind, Layout};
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
        let fits = layout.fields.len() == case.fields.len()
            && layout
                .fields
                .iter()
                .zip(&case.fields)
                .all(|(field, value)| is_of_kind(value, &field.kind, case));
        if !fits {
            return Err(Diagnostic::error(message!(
                "the case was read for a problem with other fields",
                "이 케이스는 필드가 다른 문제의 입력으로 읽은 것입니다"
            )));
        }
        Ok(())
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
        (FieldKind::List(list), Value::List(members)) => members.iter().all(|member| {
            let parts = match member {
                Value::List(parts) if list.has_records => parts,
                _ => std::slice::from_ref(member),
            };
            let fits = |(value, part): (&Value, &Field)| is_of_kind(value, &part.kind, case);
            let is_whole = parts.len() == list.parts.len()
                && (!list.has_records || matches!(member, Value::List(_)));
            is_whole && parts.iter().zip(&list.parts).all(fits)
        }),
        (FieldKind::Board(grid), Value::List(tiles)) => {
            let kind_of_tile = discriminant(&grid.alphabet.outside());
            tiles.len() == case.grid.area()
                && tiles.iter().all(|tile| discriminant(tile) == kind_of_tile)
        }
        _ => false,
    }
}
