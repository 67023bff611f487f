//! The arguments of a function: one on each line, `grid = [[0,1]], k = 1`, a row of a table, or a
//! call as in `print(solution([[0,1]], 1))`.
//!
//! The layout says what comes next, so nothing nests deeper than it does, and tiles go straight
//! into the grid.

use super::fields::{FieldPart, FieldReader, check_size, describe, take_integer};
use super::grid::{Grid, GridSize, MOST_CELLS, Tiles};
use super::json::{
    ArrayRole, JsonArray, eat, is_at_string, token_length, token_spot, token_text, unexpected_token,
};
use super::paste::{Cursor, Spot, call_opening_length, leading_name, quote};
use super::rows::{RowReader, WantedRow, too_many_cells};
use super::words::{MOST_MEMBERS, word_value};
use crate::rules::Value;
use crate::rules::tree::{
    Argument, Field, FieldKind, Framing, GridLayout, Layout, ListField, ListStyle, Size,
};
use crate::text::{Diagnostic, message};

/// What ends a statement, a cell of a table or a span of code in Markdown.
const SEPARATORS: [char; 3] = [';', '|', '`'];

/// Reads one call.
pub(super) struct CallReader<'r, 'a> {
    pub(super) layout: &'a Layout,
    pub(super) cursor: &'r mut Cursor<'a>,
    pub(super) fields: &'r mut FieldReader<'a>,
    pub(super) rows: &'r mut RowReader<'a>,
}

impl<'a> CallReader<'_, 'a> {
    /// Reads all arguments. Returns the grid, if it is one of them.
    pub(super) fn read(mut self) -> Result<Option<Grid>, Diagnostic> {
        let is_in_call = self.open_call();
        let is_object = !is_in_call && self.open_object();
        let mut missing = self.layout.arguments();
        let mut grid = None;
        while let Some(&next) = missing.first() {
            self.move_to_argument(next)?;
            let position = self.read_name(&missing)?;
            // The value may stand on the line below its name.
            self.cursor.has_more();
            let spot = token_spot(self.cursor);
            match missing.remove(position) {
                Argument::Records(fields) => self.read_records(fields)?,
                Argument::Field(field) => {
                    let value = self.read_field(field)?;
                    self.fields.set(field, value, spot);
                }
                Argument::Grid => grid = Some((self.read_grid(&self.layout.grid, &spot)?, spot)),
            }
        }
        if is_in_call {
            self.close_call()?;
        } else {
            self.close_arguments(is_object)?;
        }
        let Some((grid, spot)) = grid else {
            return Ok(None);
        };
        // An array gives its own size, which must agree with any that other arguments give.
        if let Some(expected) = self.fields.grid_size(self.cursor)? {
            check_size(self.cursor, expected, grid.size(), &spot)?;
        }
        Ok(Some(grid))
    }

    /// Moves past the code before the arguments, if they stand in a call.
    fn open_call(&mut self) -> bool {
        let Framing::Call { function, .. } = &self.layout.framing else {
            return false;
        };
        let length = call_opening_length(self.cursor.rest(), function);
        self.cursor.skip(length.unwrap_or(0));
        length.is_some()
    }

    /// Moves past the code after the arguments, as in `) == 900`. A second call is left to be refused.
    fn close_call(&mut self) -> Result<(), Diagnostic> {
        eat(self.cursor, ',');
        if !eat(self.cursor, ')') {
            let expected = message!("`)` after the last argument", "마지막 인자 뒤의 `)`");
            return Err(unexpected_token(self.cursor, expected));
        }
        let rest = self.cursor.rest();
        let holds_call = rest
            .split_once('(')
            .is_some_and(|(_, after)| after.contains(['[', '{']));
        if !holds_call {
            self.cursor.skip_line();
        }
        Ok(())
    }

    /// Moves past the brace that opens a JSON object, if the arguments are the members of one.
    fn open_object(&mut self) -> bool {
        let start = self.cursor.spot(0);
        if !eat(self.cursor, '{') {
            return false;
        }
        let is_object = self.cursor.has_more() && leading_name(self.cursor.rest()).is_some();
        if !is_object {
            self.cursor.go_to(&start);
        }
        is_object
    }

    fn close_arguments(&mut self, is_object: bool) -> Result<(), Diagnostic> {
        if is_object && !eat(self.cursor, '}') {
            let expected = message!("`}}` after the last argument", "마지막 인자 뒤의 `}}`");
            return Err(unexpected_token(self.cursor, expected));
        }
        while self.cursor.rest().starts_with(SEPARATORS) || self.cursor.rest() == "," {
            self.cursor.take(1);
        }
        Ok(())
    }

    fn move_to_argument(&mut self, next: Argument) -> Result<(), Diagnostic> {
        let is_separator = |mark| mark == ',' || SEPARATORS.contains(&mark);
        while self.cursor.has_more() && self.cursor.rest().starts_with(is_separator) {
            self.cursor.take(1);
        }
        let name = self.layout.name_of(next);
        self.cursor
            .expect_more(|| message!("the argument `{name}`", "`{name}` 인자"))
    }

    /// Moves past `name =`, if it is there, and tells which of the missing arguments follows.
    fn read_name(&mut self, missing: &[Argument]) -> Result<usize, Diagnostic> {
        let layout = self.layout;
        let Some(leading) = leading_name(self.cursor.rest()) else {
            return Ok(0);
        };
        let length = leading.length;
        if let Some(position) = missing
            .iter()
            .position(|&it| layout.name_of(it) == leading.name)
        {
            self.cursor.take(length);
            return Ok(position);
        }
        let expected = layout.name_of(missing[0]);
        let found = quote(leading.name);
        let spot = self.cursor.spot(length);
        // Sites call the grid by many names, and it cannot be mistaken for another argument.
        let names_field = layout.fields.iter().any(|field| field.name == leading.name);
        if missing[0] != Argument::Grid || names_field {
            let message = message!(
                "expected the argument `{expected}`, found {found}",
                "`{expected}` 인자가 와야 하는데, {found} 인자가 있습니다"
            );
            return Err(self.cursor.error(&spot, message));
        }
        let message = message!(
            "read {found} as the argument `{expected}`",
            "{found} 인자를 `{expected}` 인자로 읽었습니다"
        );
        self.cursor.warn(&spot, message);
        self.cursor.take(length);
        Ok(0)
    }

    fn read_field(&mut self, number: usize) -> Result<Value, Diagnostic> {
        let field = &self.layout.fields[number];
        match field.kind {
            FieldKind::Integer => self
                .read_integer(field, FieldPart::Whole)
                .map(Value::Integer),
            FieldKind::Cell(_) => Ok(self.read_record(&[field])?.remove(0)),
            FieldKind::Integers(_) => self.read_integers(field),
            FieldKind::Word(_) | FieldKind::Letters { .. } => self.read_word(field),
            FieldKind::Cells(..) => unreachable!("a list of cells is read as records"),
            FieldKind::List(ListField {
                style: ListStyle::Joined,
                ..
            }) => self.read_word(field),
            FieldKind::List(ref list) => self.read_list(field, list),
            FieldKind::Board(ref layout) => {
                let first_rows = std::mem::replace(self.rows, RowReader::new(layout));
                let grid = self.read_grid(layout, &token_spot(self.cursor));
                *self.rows = first_rows;
                let grid = grid?;
                self.fields.note_board(number, &grid);
                Ok(grid.to_board(&layout.alphabet))
            }
        }
    }

    fn read_list(&mut self, field: &Field, list: &'a ListField) -> Result<Value, Diagnostic> {
        let parts: Vec<&Field> = list.parts.iter().collect();
        let mut members = Vec::new();
        let mut array = JsonArray::open(self.cursor, ArrayRole::Argument(&field.name))?;
        while array.has_member(self.cursor)? {
            self.check_room(members.len())?;
            let values = match parts[..] {
                _ if list.is_numeric() && (list.has_records || list.width() > 1) => {
                    self.read_record(&parts)?
                }
                [
                    only @ Field {
                        kind: FieldKind::Integer,
                        ..
                    },
                ] => {
                    vec![Value::Integer(self.read_integer(only, FieldPart::Member)?)]
                }
                [only] => vec![self.read_word(only)?],
                _ => self.read_quoted_record(field, list)?,
            };
            members.push(list.member_of(values));
        }
        Ok(Value::list_of(members))
    }

    /// A record with a word in it is a string, such as `"E 2"`.
    fn read_quoted_record(
        &mut self,
        field: &Field,
        list: &'a ListField,
    ) -> Result<Vec<Value>, Diagnostic> {
        let spot = token_spot(self.cursor);
        let text = token_text(self.cursor).unwrap_or_default();
        let words: Vec<&str> = text.split_ascii_whitespace().collect();
        let parts: Vec<&Field> = list.parts.iter().collect();
        let values =
            (words.len() == list.width()).then(|| self.values_of(&parts, &words, &spot).ok());
        let values = values
            .flatten()
            .ok_or_else(|| unexpected_token(self.cursor, describe(field)))?;
        self.cursor.take(spot.range.len());
        Ok(values)
    }

    /// What the words of a record stand for. There must be as many as its fields take. The error
    /// is the field that does not take its word.
    fn values_of(
        &mut self,
        fields: &[&'a Field],
        words: &[&str],
        spot: &Spot,
    ) -> Result<Vec<Value>, &'a Field> {
        let mut words = words.iter();
        let mut values = Vec::new();
        for &field in fields {
            let mut word = || words.next().ok_or(field);
            let integer = |word: &&str| word.parse::<i64>().map_err(|_| field);
            values.push(match (field.kind.cell_format(), &field.kind) {
                (Some(format), _) => {
                    let numbers = [integer(word()?)?, integer(word()?)?];
                    self.fields.note_cell(field, format, numbers, spot.clone())
                }
                (None, FieldKind::Word(_)) => word_value(&field.kind, word()?).ok_or(field)?,
                (None, _) => Value::Integer(integer(word()?)?),
            });
        }
        Ok(values)
    }

    fn read_integer(&mut self, field: &Field, part: FieldPart) -> Result<i64, Diagnostic> {
        let length = token_length(self.cursor);
        take_integer(self.cursor, length, field, part)
    }

    fn read_integers(&mut self, field: &Field) -> Result<Value, Diagnostic> {
        let mut members = Vec::new();
        let mut array = JsonArray::open(self.cursor, ArrayRole::Argument(&field.name))?;
        while array.has_member(self.cursor)? {
            self.check_room(members.len())?;
            members.push(Value::Integer(self.read_integer(field, FieldPart::Member)?));
        }
        Ok(Value::List(members.into()))
    }

    fn read_word(&mut self, field: &Field) -> Result<Value, Diagnostic> {
        let value = token_text(self.cursor).and_then(|word| word_value(&field.kind, &word));
        let value = value.ok_or_else(|| unexpected_token(self.cursor, describe(field)))?;
        self.cursor.take(token_length(self.cursor));
        Ok(value)
    }

    /// Reads lists side by side: each inner array holds one member of every list.
    fn read_records(&mut self, fields: &[usize]) -> Result<(), Diagnostic> {
        let mut lists = self.fields.start_lists(self.cursor, fields);
        let name = &self.layout.fields[fields[0]].name;
        let columns: Vec<&Field> = fields
            .iter()
            .map(|&field| &self.layout.fields[field])
            .collect();
        let mut array = JsonArray::open(self.cursor, ArrayRole::Argument(name))?;
        while array.has_member(self.cursor)? {
            self.check_room(lists[0].len())?;
            for (list, member) in lists.iter_mut().zip(self.read_record(&columns)?) {
                list.push(member);
            }
        }
        self.fields.set_lists(fields, lists);
        Ok(())
    }

    /// Reads one flat array: two numbers for each field that has cells, and one for each other.
    fn read_record(&mut self, fields: &[&'a Field]) -> Result<Vec<Value>, Diagnostic> {
        let rest = self.cursor.rest();
        let spot = self
            .cursor
            .spot(rest.find([']', '}']).map_or(rest.len(), |end| end + 1));
        let integers = self.read_record_integers(fields, &spot)?;
        let words: Vec<String> = integers.iter().map(i64::to_string).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        self.values_of(fields, &words, &spot).map_err(|field| {
            let message = message!(
                "expected {field} in this array",
                "이 배열에는 {field} 값이 있어야 합니다",
                field = describe(field)
            );
            self.cursor.error(&spot, message)
        })
    }

    fn read_record_integers(
        &mut self,
        fields: &[&Field],
        spot: &Spot,
    ) -> Result<Vec<i64>, Diagnostic> {
        let parts = record_parts(fields);
        let role = ArrayRole::Record(parts.len());
        let mut integers = Vec::new();
        let mut array = JsonArray::open(self.cursor, role)?;
        while array.has_member(self.cursor)? {
            let Some(&(field, part)) = parts.get(integers.len()) else {
                let expected = message!(
                    "the end of {array}",
                    "{array}의 끝",
                    array = role.describe()
                );
                return Err(unexpected_token(self.cursor, expected));
            };
            integers.push(self.read_integer(field, part)?);
        }
        let found = integers.len();
        if found < parts.len() {
            let message = message!(
                "expected {array}, found {found}",
                "{array} 자리인데, 수가 {found}개뿐입니다",
                array = role.describe(),
            );
            return Err(self.cursor.error(spot, message));
        }
        Ok(integers)
    }

    /// Refuses one more member of a list that has the most.
    fn check_room(&self, members: usize) -> Result<(), Diagnostic> {
        if members < MOST_MEMBERS {
            return Ok(());
        }
        let expected = message!(
            "the end of a list of {MOST_MEMBERS} members",
            "리스트의 끝(원소는 최대 {MOST_MEMBERS}개)"
        );
        Err(unexpected_token(self.cursor, expected))
    }

    fn read_grid(&mut self, layout: &GridLayout, start: &Spot) -> Result<Grid, Diagnostic> {
        let name = &layout.name;
        let tiles = self.rows.room_for(self.cursor, MOST_CELLS)?;
        let mut grid = Grid {
            rows: 0,
            cols: 0,
            tiles,
        };
        if layout.layers.is_some() {
            self.read_layers(name, &mut grid)?;
        } else {
            self.read_rows(name, &mut grid)?;
        }
        if grid.rows == 0 {
            let message = message!(
                "expected at least 1 row in `{name}`, found 0",
                "`{name}`에는 행이 1개 이상 있어야 하는데, 하나도 없습니다"
            );
            return Err(self.cursor.error(start, message));
        }
        Ok(grid)
    }

    /// Every layer is as high as the first, or as the layout says if it gives a number.
    fn read_layers(&mut self, name: &str, grid: &mut Grid) -> Result<(), Diagnostic> {
        let mut height = match self.layout.grid.size {
            Some((Size::Fixed(height), _)) => Some(height),
            _ => None,
        };
        let mut array = JsonArray::open(self.cursor, ArrayRole::Argument(name))?;
        while array.has_member(self.cursor)? {
            let spot = token_spot(self.cursor);
            let rows_before = grid.rows;
            self.read_rows(name, grid)?;
            let found = GridSize {
                rows: grid.rows - rows_before,
                cols: grid.cols,
            };
            let rows = *height.get_or_insert(found.rows);
            check_size(self.cursor, GridSize { rows, ..found }, found, &spot)?;
            if rows_before == 0 {
                self.fields.note_layer(found, spot);
            }
        }
        Ok(())
    }

    fn read_rows(&mut self, name: &str, grid: &mut Grid) -> Result<(), Diagnostic> {
        let mut array = JsonArray::open(self.cursor, ArrayRole::Argument(name))?;
        while array.has_member(self.cursor)? {
            self.read_row(grid)?;
        }
        Ok(())
    }

    /// Reads a string or an array of tiles. The first row sets the width.
    fn read_row(&mut self, grid: &mut Grid) -> Result<(), Diagnostic> {
        let spot = token_spot(self.cursor);
        if self.is_at_string_of_tiles() {
            self.read_string_of_tiles(&mut grid.tiles)?;
        } else {
            let mut array = JsonArray::open(self.cursor, ArrayRole::Row)?;
            // If it copies anything, only the closing bracket is left.
            self.rows.copy_listed_tiles(self.cursor, &mut grid.tiles);
            while array.has_member(self.cursor)? {
                self.read_tile(&mut grid.tiles)?;
            }
        }
        let width = grid.tiles.len() - grid.area();
        let message = if grid.tiles.len() > MOST_CELLS {
            too_many_cells()
        } else if grid.rows == 0 && width == 0 {
            message!(
                "expected at least 1 tile in row 1, found 0",
                "1행에는 타일이 1개 이상 있어야 하는데, 하나도 없습니다"
            )
        } else if grid.rows > 0 && width != grid.cols {
            let wanted = WantedRow {
                number: grid.rows + 1,
                total: None,
                cols: grid.cols,
            };
            wanted.but_found(message!("{width}", "{width}개"))
        } else {
            grid.rows += 1;
            grid.cols = width;
            return Ok(());
        };
        Err(self.cursor.error(&spot, message))
    }

    fn is_at_string_of_tiles(&self) -> bool {
        is_at_string(self.cursor) && self.rows.tiles.is_single_width
    }

    /// Reads one member of a row, which may be in quotes.
    fn read_tile(&mut self, tiles: &mut Tiles) -> Result<(), Diagnostic> {
        let spot = token_spot(self.cursor);
        if !self.is_at_string_of_tiles() {
            return self.rows.read_tile(self.cursor, spot.range.len(), tiles);
        }
        let before = tiles.len();
        self.read_string_of_tiles(tiles)?;
        let found = tiles.len() - before;
        if found == 1 {
            return Ok(());
        }
        let message = message!(
            "expected 1 tile in this string, found {found}",
            "이 문자열에는 타일이 1개 있어야 하는데, 실제로는 {found}개입니다"
        );
        Err(self.cursor.error(&spot, message))
    }

    fn read_string_of_tiles(&mut self, tiles: &mut Tiles) -> Result<(), Diagnostic> {
        let quote = char::from(self.cursor.rest().as_bytes()[0]);
        self.cursor.take(1);
        loop {
            match self.cursor.rest().as_bytes() {
                [] => {
                    let expected =
                        message!("`{quote}` to close the string", "문자열을 닫는 `{quote}`");
                    return Err(self.cursor.unexpected(expected, 0));
                }
                // The tile is the character after the backslash.
                [b'\\', b'\\' | b'"' | b'\'' | b'/', ..] => _ = self.cursor.take(1),
                &[byte, ..] if char::from(byte) == quote => break,
                _ => {}
            }
            let length = self.cursor.rest().ceil_char_boundary(1);
            self.rows.read_tile(self.cursor, length, tiles)?;
        }
        self.cursor.take(1);
        Ok(())
    }
}

/// What each number of a record is, in order.
fn record_parts<'a>(fields: &[&'a Field]) -> Vec<(&'a Field, FieldPart)> {
    let mut parts = Vec::new();
    for &field in fields {
        match field.kind.cell_format() {
            Some(format) => parts.extend(FieldPart::of_cell(format).map(|part| (field, part))),
            None => parts.push((field, FieldPart::Member)),
        }
    }
    parts
}
