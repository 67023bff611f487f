//! The lines of `picture { }`.

use super::context::Checker;
use super::error::Checked;
use super::fixed::FixedPart;
use crate::rules::syntax::{File, WrittenDepiction};
use crate::rules::tree::{Depiction, DepictionKind, Picture, Reading, Type, Whereabouts};
use crate::text::{Message, message};

impl<'a> Checker<'a> {
    pub(super) fn picture(&mut self, file: &'a File<'a>) -> Checked<Picture> {
        let mut picture = Picture {
            reasons: file.reasons.clone(),
            ..Picture::default()
        };
        let Some(written) = &file.picture else {
            return Ok(picture);
        };
        if self.is_procedure {
            return Err(self.no_agent("picture", written.span));
        }
        picture.failure = written.failure.clone();
        for depiction in &written.depictions {
            picture.depictions.push(self.depiction(depiction)?);
        }
        Ok(picture)
    }

    fn depiction(&mut self, written: &'a WrittenDepiction<'a>) -> Checked<Depiction> {
        if let Some(complaint) = complaint(written) {
            return Err(self.error(written.span, complaint));
        }
        let tiles = if written.tiles.is_empty() {
            None
        } else {
            let tiles = self.tiles(&written.tiles)?;
            Some(self.fixed(tiles, FixedPart::Picture)?)
        };
        // A picture decides nothing, so it may read the cost, as no rule may.
        self.results = &[Reading::Cost];
        let mut whereabouts = match &written.whereabouts {
            Some(Whereabouts::At(places)) => Some(Whereabouts::At(self.places(places)?)),
            Some(Whereabouts::Where(test)) => {
                Some(Whereabouts::Where(self.typed(&test[0], &Type::Boolean)?))
            }
            None => None,
        };
        self.results = &[];
        if let (DepictionKind::Goal, Some(Whereabouts::At(cells))) = (written.kind, &whereabouts) {
            let cells = self.fixed(cells.clone(), FixedPart::Picture)?;
            whereabouts = Some(Whereabouts::At(cells));
        }
        Ok(Depiction {
            kind: written.kind,
            tiles,
            look: written.look.clone(),
            whereabouts,
        })
    }
}

/// What a line lacks, or cannot have.
fn complaint(line: &WrittenDepiction) -> Option<Message> {
    use DepictionKind::{Agent, Body, Door, Floor, Goal, Hazard, Item, Thing, Tile, Wall};
    match (line.kind, &line.whereabouts) {
        (Goal, None | Some(Whereabouts::Where(_))) => Some(message!(
            "this needs `at` and the cells to mark",
            "이 줄에는 `at` 구절로 표시할 칸을 적어야 합니다"
        )),
        (Body | Thing | Hazard, None) => Some(message!(
            "this needs `at` and its cells, or `where` and a condition on `here`",
            "이 줄에는 `at` 구절로 칸을 적거나, `where` 구절로 `here` 칸의 조건을 적어야 합니다"
        )),
        (Agent | Floor | Item | Door | Tile, Some(_)) => Some(message!(
            "only `body`, `thing`, `hazard`, `wall` and `goal` take `at` or `where`",
            "`at`, `where` 구절은 `body`, `thing`, `hazard`, `wall`, `goal` 줄에만 쓸 수 있습니다"
        )),
        (Wall | Floor | Item | Door | Tile, None) if line.tiles.is_empty() => Some(message!(
            "this needs the tiles that it is about",
            "이 줄에는 대상이 되는 타일을 적어야 합니다"
        )),
        _ => None,
    }
}
