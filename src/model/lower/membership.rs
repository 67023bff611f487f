//! Tests of membership and equality. As questions with a yes or a no, they split a table's classes only in two.

use super::Lowering;
use crate::model::code::{Binary, Code, Question};
use crate::model::program::Slot;
use crate::rules::tree::{Expression, ExpressionKind, Operation, Reading, Type};

impl Lowering<'_> {
    /// `value in list`, where the list need not be built each time.
    pub(super) fn membership(&mut self, value: &Expression, list: &Expression) -> Option<Code> {
        if let Some(set) = self.set_of(list) {
            let value = self.expression(value);
            return Some(Code::Holds(set, Box::new(self.position_in_set(set, value))));
        }
        if let Some([cell]) = value.operands_of(Operation::TileAt)
            && list.varying_part().is_none()
        {
            let cell = self.expression(cell);
            return Some(self.tile_in(cell, list));
        }
        if let Some([least, most]) = list.operands_of(Operation::Range) {
            return Some(Code::Between(self.each([value, least, most])));
        }
        if list.varying_part().is_some() {
            return None;
        }
        let (code, known) = (self.expression(value), self.searched(list));
        Some(match value.value_type {
            Type::Cell => self.ask(Question::IsIn(known), code),
            _ => {
                let position = Code::Position(known, Box::new(code));
                Code::Binary(Binary::NotEqual, Box::new([position, Code::Word(0)]), list.span)
            }
        })
    }

    /// Whether the tile at a cell is in a list that depends on the case alone.
    pub(super) fn tile_in(&mut self, cell: Code, tiles: &Expression) -> Code {
        let is_short =
            |end: &Expression| matches!(&end.kind, ExpressionKind::Literal(end) if (0..128).contains(&end.integer()));
        match tiles.operands_of(Operation::Range) {
            Some([least, most]) if !is_short(least) || !is_short(most) => {
                Code::Between(Box::new([self.ask(Question::Tile, cell), self.expression(least), self.expression(most)]))
            }
            _ => {
                let known = self.searched(tiles);
                self.ask(Question::TileIn(known), cell)
            }
        }
    }

    /// A cell or a tile that is compared with a value of the case.
    pub(super) fn equality(&mut self, value: &Expression, fixed: &Expression) -> Option<Code> {
        let is_about_cell = value.value_type == Type::Cell || value.operands_of(Operation::TileAt).is_some();
        if !is_about_cell || fixed.varying_part().is_some() || value.varying_part().is_none() {
            return None;
        }
        let kind = ExpressionKind::Apply(Operation::MakeList, vec![fixed.clone()]);
        self.membership(value, &Expression { kind, value_type: fixed.value_type.clone().list(), span: fixed.span })
    }

    pub(super) fn set_equality(&mut self, set: &Expression, fixed: &Expression) -> Option<Code> {
        let set = self.set_of(set).filter(|_| fixed.varying_part().is_none())?;
        let code = Code::WordsOf(set, Box::new(Code::Known(self.known(fixed))));
        let words = self.add_known(code, Type::Integer.list(), true);
        self.program.knowns[words].shapes_tables = self.is_traced;
        Some(Code::HasWords(set, Box::new(Code::Known(words))))
    }

    pub(super) fn set_of(&self, list: &Expression) -> Option<usize> {
        let Reading::Variable(number) = list.reading()? else { return None };
        if let Slot::Set(set) = self.program.slots[number] { Some(set) } else { None }
    }

    pub(super) fn position_in_set(&mut self, set: usize, value: Code) -> Code {
        let (_, universe) = self.program.sets[set];
        match self.program.knowns[universe].value_type.member() {
            Some(Type::Cell) => self.ask(Question::PositionIn(universe), value),
            _ => Code::Position(universe, Box::new(value)),
        }
    }

    fn searched(&mut self, list: &Expression) -> usize {
        let number = self.known(list);
        let known = &mut self.program.knowns[number];
        known.is_searched = true;
        // Tables see a list of cells only through the classes of its members.
        known.shapes_tables |= self.is_traced && list.value_type.member() != Some(&Type::Cell);
        number
    }
}
