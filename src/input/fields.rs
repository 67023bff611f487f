//! The numbers and words around a grid.
//!
//! A field is known by its number in the layout. *Records* are lists that are read side by side:
//! each line holds one member of every list.

use std::num::{IntErrorKind, ParseIntError};
use std::ops::RangeInclusive;

use super::grid::{Grid, GridSize, MOST_CELLS};
use super::json::token_spot;
use super::paste::{Cursor, Spot, quote};
use super::rows::RowReader;
use super::words::{MOST_MEMBERS, word_value};
use crate::rules::tree::{CellFormat, Field, FieldKind, Layout, ListField, ListStyle, Size};
use crate::rules::{Cell, FARTHEST_COORDINATE, Value};
use crate::text::{Diagnostic, Message, counted, grouped, message};

/// Reads the fields of a case, and remembers where each stands.
pub(super) struct FieldReader<'a> {
    layout: &'a Layout,
    values: Vec<Value>,
    spots: Vec<Spot>,
    /// A cell may come before the grid that it must lie on, so all are checked at the end.
    unchecked_cells: Vec<UncheckedCell<'a>>,
    board_sizes: Vec<(usize, GridSize)>,
    /// In JSON, the argument that gives the height of a layer may come after the layers.
    unchecked_layers: Vec<(GridSize, Spot)>,
}

struct UncheckedCell<'a> {
    field: &'a Field,
    cell: Cell,
    spot: Spot,
}

/// What one integer of the input is to its field.
#[derive(Clone, Copy)]
pub(super) enum FieldPart {
    Whole,
    Member,
    /// A member of a list that is written on one line.
    OneMoreMember,
    Row,
    Column,
}

impl FieldPart {
    /// The two numbers of a cell, in the order in which they are written.
    pub(super) fn of_cell(format: CellFormat) -> [Self; 2] {
        if format.column_first {
            [Self::Column, Self::Row]
        } else {
            [Self::Row, Self::Column]
        }
    }

    fn of(self, name: &str) -> Message {
        match self {
            Self::Whole => message!("`{name}`", "`{name}`"),
            Self::Member => message!("a member of `{name}`", "`{name}`의 원소"),
            Self::OneMoreMember => message!("one more member of `{name}`", "`{name}`의 다음 원소"),
            Self::Row => message!("the row of `{name}`", "`{name}`의 행 번호"),
            Self::Column => message!("the column of `{name}`", "`{name}`의 열 번호"),
        }
    }
}

impl<'a> FieldReader<'a> {
    pub(super) fn new(layout: &'a Layout) -> Self {
        let spots = vec![Spot::default(); layout.fields.len()];
        Self {
            layout,
            values: Vec::new(),
            spots,
            unchecked_cells: Vec::new(),
            board_sizes: Vec::new(),
            unchecked_layers: Vec::new(),
        }
    }

    pub(super) fn start_case(&mut self) {
        self.values = vec![Value::Integer(0); self.layout.fields.len()];
        self.unchecked_cells.clear();
        self.board_sizes.clear();
        self.unchecked_layers.clear();
    }

    /// The values of the case, if all cells among them lie on its grid.
    pub(super) fn finish_case(
        &mut self,
        cursor: &Cursor,
        grid: &Grid,
    ) -> Result<Vec<Value>, Diagnostic> {
        self.check_list_lengths(cursor)?;
        self.check_boards(cursor, grid)?;
        self.check_layers(cursor)?;
        match self
            .unchecked_cells
            .iter()
            .find(|it| grid.index(it.cell).is_none())
        {
            Some(outside) => Err(self.off_the_grid(cursor, outside, grid)),
            None => Ok(std::mem::take(&mut self.values)),
        }
    }

    /// Where a field of the last case starts.
    pub(super) fn spot(&self, field: usize) -> &Spot {
        &self.spots[field]
    }

    pub(super) fn set(&mut self, field: usize, value: Value, spot: Spot) {
        self.values[field] = value;
        self.spots[field] = spot;
    }

    /// Reads the fields of one line of the layout. More may follow them on the line, but a line
    /// break among them means that one is missing.
    pub(super) fn read_line(
        &mut self,
        cursor: &mut Cursor,
        fields: &[usize],
    ) -> Result<(), Diagnostic> {
        let layout = self.layout;
        if let Some((count, _)) = layout.records(fields) {
            return self.read_records(cursor, fields, count);
        }
        let mut has_started = false;
        for &field in fields {
            let length = match layout.fields[field].kind {
                FieldKind::Integers(size)
                | FieldKind::List(ListField {
                    count: Some(size), ..
                }) => self.size(cursor, size, 0..=MOST_MEMBERS)?,
                _ => 1,
            };
            // A line of empty lists is blank, so the cursor must not move on to the next.
            if length > 0 && !has_started {
                cursor.expect_more(|| describe(&layout.fields[field]))?;
                has_started = true;
            }
            let spot = cursor.word_spot();
            let value = self.read_value(cursor, field, length)?;
            self.set(field, value, spot);
        }
        Ok(())
    }

    /// `length` is the number of members, if the field is a list.
    fn read_value(
        &mut self,
        cursor: &mut Cursor,
        field: usize,
        length: usize,
    ) -> Result<Value, Diagnostic> {
        match self.layout.fields[field].kind {
            FieldKind::Integer => self
                .read_integer(cursor, field, FieldPart::Whole)
                .map(Value::Integer),
            FieldKind::Cell(format) => self.read_cell(cursor, &self.layout.fields[field], format),
            FieldKind::Word(_) | FieldKind::Letters { .. } => {
                read_word(cursor, &self.layout.fields[field])
            }
            FieldKind::Integers(_) => {
                let part = FieldPart::OneMoreMember;
                let members =
                    (0..length).map(|_| self.read_integer(cursor, field, part).map(Value::Integer));
                Ok(Value::List(members.collect::<Result<_, _>>()?))
            }
            FieldKind::Cells(..) => unreachable!("a list of cells is read as records"),
            FieldKind::List(ref list) if list.style == ListStyle::Joined && length > 0 => {
                read_word(cursor, &self.layout.fields[field])
            }
            FieldKind::List(ref list) => {
                let mut members = Vec::new();
                for _ in 0..length {
                    if list.style == ListStyle::Lines {
                        cursor.expect_more(|| describe(&self.layout.fields[field]))?;
                    }
                    members.push(self.read_member(cursor, list)?);
                }
                Ok(Value::list_of(members))
            }
            FieldKind::Board(ref layout) => {
                let size = self
                    .grid_size(cursor)?
                    .expect("a grid with no size ends the input");
                let grid = RowReader::new(layout).read_grid(cursor, size)?;
                Ok(grid.to_board(&layout.alphabet))
            }
        }
    }

    fn read_member(
        &mut self,
        cursor: &mut Cursor,
        list: &'a ListField,
    ) -> Result<Value, Diagnostic> {
        let role = if list.has_records {
            FieldPart::Whole
        } else {
            FieldPart::OneMoreMember
        };
        let mut values = Vec::new();
        for part in &list.parts {
            values.push(match part.kind {
                FieldKind::Integer => {
                    Value::Integer(take_integer(cursor, cursor.word().len(), part, role)?)
                }
                FieldKind::Cell(format) => self.read_cell(cursor, part, format)?,
                _ => read_word(cursor, part)?,
            });
        }
        Ok(list.member_of(values))
    }

    fn read_records(
        &mut self,
        cursor: &mut Cursor,
        fields: &[usize],
        count: Size,
    ) -> Result<(), Diagnostic> {
        let layout = self.layout;
        let mut lists = self.start_lists(cursor, fields);
        for _ in 0..self.size(cursor, count, 0..=MOST_MEMBERS)? {
            cursor.expect_more(|| describe(&layout.fields[fields[0]]))?;
            for (&field, list) in fields.iter().zip(&mut lists) {
                if list.is_empty() {
                    self.spots[field] = cursor.word_spot();
                }
                list.push(match layout.fields[field].kind {
                    FieldKind::Cells(_, format) => {
                        self.read_cell(cursor, &layout.fields[field], format)?
                    }
                    _ => Value::Integer(self.read_integer(cursor, field, FieldPart::Member)?),
                });
            }
        }
        self.set_lists(fields, lists);
        Ok(())
    }

    /// An empty list for each field of some records, which start at the cursor.
    pub(super) fn start_lists(&mut self, cursor: &Cursor, fields: &[usize]) -> Vec<Vec<Value>> {
        for &field in fields {
            self.spots[field] = token_spot(cursor);
        }
        vec![Vec::new(); fields.len()]
    }

    pub(super) fn set_lists(&mut self, fields: &[usize], lists: Vec<Vec<Value>>) {
        for (&field, list) in fields.iter().zip(lists) {
            self.values[field] = Value::List(list.into());
        }
    }

    fn read_integer(
        &self,
        cursor: &mut Cursor,
        field: usize,
        part: FieldPart,
    ) -> Result<i64, Diagnostic> {
        take_integer(
            cursor,
            cursor.word().len(),
            &self.layout.fields[field],
            part,
        )
    }

    fn read_cell(
        &mut self,
        cursor: &mut Cursor,
        field: &'a Field,
        format: CellFormat,
    ) -> Result<Value, Diagnostic> {
        let [first_part, second_part] = FieldPart::of_cell(format);
        let mut spot = cursor.spot(0);
        let first = take_integer(cursor, cursor.word().len(), field, first_part)?;
        spot.range.end = cursor.word_spot().range.end;
        let second = take_integer(cursor, cursor.word().len(), field, second_part)?;
        Ok(self.note_cell(field, format, [first, second], spot))
    }

    /// The cell that two numbers stand for. It is noted, to be checked once the grid is known.
    pub(super) fn note_cell(
        &mut self,
        field: &'a Field,
        format: CellFormat,
        numbers: [i64; 2],
        spot: Spot,
    ) -> Value {
        let [first, second] = numbers.map(|number| {
            let from_one = number.saturating_add(1 - format.origin);
            from_one.clamp(0, FARTHEST_COORDINATE) as i32
        });
        let cell = if format.column_first {
            Cell {
                row: second,
                col: first,
            }
        } else {
            Cell {
                row: first,
                col: second,
            }
        };
        self.unchecked_cells
            .push(UncheckedCell { field, cell, spot });
        Value::Cell(cell)
    }

    /// The size that the layout and the fields give the grid, if they do.
    pub(super) fn grid_size(&self, cursor: &Cursor) -> Result<Option<GridSize>, Diagnostic> {
        let Some((height, width)) = self.layout.grid.size else {
            return Ok(None);
        };
        let layers = self.layout.grid.layers.unwrap_or(Size::Fixed(1));
        let positive = |size| self.size(cursor, size, 1..=usize::MAX);
        let rows = positive(layers)?.saturating_mul(positive(height)?);
        let cols = positive(width)?;
        if rows.saturating_mul(cols) <= MOST_CELLS {
            return Ok(Some(GridSize { rows, cols }));
        }
        let first_given = [layers, height, width]
            .into_iter()
            .find_map(|size| match size {
                Size::Field(field) => Some(self.spots[field].clone()),
                Size::Fixed(_) => None,
            });
        let message = message!(
            "expected at most {MOST_CELLS} cells, found a size of {rows} by {cols}",
            "칸은 {MOST_CELLS}개 이하여야 하는데, 크기가 {rows}행 {cols}열입니다"
        );
        Err(cursor.error(&first_given.unwrap_or(cursor.spot(0)), message))
    }

    /// In JSON a further grid gives its own size, which must be that of the first.
    fn check_boards(&self, cursor: &Cursor, grid: &Grid) -> Result<(), Diagnostic> {
        for &(field, size) in &self.board_sizes {
            check_size(cursor, grid.size(), size, &self.spots[field])?;
        }
        Ok(())
    }

    pub(super) fn note_board(&mut self, field: usize, grid: &Grid) {
        self.board_sizes.push((field, grid.size()));
    }

    pub(super) fn note_layer(&mut self, size: GridSize, spot: Spot) {
        self.unchecked_layers.push((size, spot));
    }

    /// The rows in all do not tell two layers of three from three layers of two.
    fn check_layers(&self, cursor: &Cursor) -> Result<(), Diagnostic> {
        let Some((height, _)) = self.layout.grid.size else {
            return Ok(());
        };
        for (found, spot) in &self.unchecked_layers {
            let rows = height.among(&self.values);
            check_size(cursor, GridSize { rows, ..*found }, *found, spot)?;
        }
        Ok(())
    }

    /// An array or a string gives its own length, which must be the one that the layout asks for.
    fn check_list_lengths(&self, cursor: &Cursor) -> Result<(), Diagnostic> {
        for (field, Field { name, kind, .. }) in self.layout.fields.iter().enumerate() {
            let Some(size) = kind.count() else { continue };
            let expected = self.size(cursor, size, 0..=usize::MAX)?;
            let found = self.values[field].members().len();
            if expected != found {
                let message = message!(
                    "expected {members} in `{name}`, found {found}",
                    "`{name}`의 원소는 {expected}개여야 하는데, {found}개입니다",
                    members = counted(expected, "member"),
                );
                return Err(cursor.error(&self.spots[field], message));
            }
        }
        Ok(())
    }

    /// The value of a size. One that the input gives must be in a range.
    fn size(
        &self,
        cursor: &Cursor,
        size: Size,
        allowed: RangeInclusive<usize>,
    ) -> Result<usize, Diagnostic> {
        let field = match size {
            Size::Fixed(size) => return Ok(size),
            Size::Field(field) => field,
        };
        let found = self.values[field].integer();
        match usize::try_from(found) {
            Ok(size) if allowed.contains(&size) => Ok(size),
            _ => {
                let message = out_of_range(&self.layout.fields[field].name, found, allowed);
                Err(cursor.error(&self.spots[field], message))
            }
        }
    }

    fn off_the_grid(&self, cursor: &Cursor, outside: &UncheckedCell, grid: &Grid) -> Diagnostic {
        let Field { name, kind, .. } = outside.field;
        let format = kind.cell_format().expect("the field has cells");
        let there = cursor.copy_at(&outside.spot);
        let found = quote(there.rest()[..outside.spot.range.len()].trim_end());
        let message = message!(
            "expected `{name}` to be on the grid, found {found}",
            "`{name}` 좌표가 격자를 벗어납니다: {found}"
        );
        cursor
            .error(&outside.spot, message)
            .note(how_cells_are_counted(grid, format))
    }
}

pub(super) fn check_size(
    cursor: &Cursor,
    expected: GridSize,
    found: GridSize,
    spot: &Spot,
) -> Result<(), Diagnostic> {
    let GridSize { rows, cols } = expected;
    if (rows, cols) == (found.rows, found.cols) {
        return Ok(());
    }
    let message = message!(
        "expected a grid of {rows} by {cols}, found {height} by {width}",
        "격자는 {rows}행 {cols}열이어야 하는데, {height}행 {width}열입니다",
        height = found.rows,
        width = found.cols,
    );
    Err(cursor.error(spot, message))
}

/// Reads an integer that takes so many bytes.
pub(super) fn take_integer(
    cursor: &mut Cursor,
    length: usize,
    field: &Field,
    part: FieldPart,
) -> Result<i64, Diagnostic> {
    match cursor.rest()[..length].parse() {
        Ok(integer) => {
            cursor.take(length);
            Ok(integer)
        }
        Err(error) => Err(cursor.unexpected(describe_integer(field, part, &error), length)),
    }
}

fn read_word(cursor: &mut Cursor, field: &Field) -> Result<Value, Diagnostic> {
    let word = cursor.word();
    let Some(value) = word_value(&field.kind, word).filter(|_| !word.is_empty()) else {
        return Err(cursor.unexpected(describe(field), word.len()));
    };
    cursor.take_word();
    Ok(value)
}

/// A noun phrase for what a field takes.
pub(super) fn describe(field: &Field) -> Message {
    let name = &field.name;
    match &field.kind {
        FieldKind::Integer => message!("`{name}` (an integer)", "`{name}`(정수)"),
        FieldKind::Cell(_) => message!("`{name}` (a cell)", "`{name}`(칸의 좌표)"),
        FieldKind::Integers(_) => message!("`{name}` (integers)", "`{name}`(정수 리스트)"),
        FieldKind::Cells(..) => message!("a cell of `{name}`", "`{name}`에 들어갈 칸의 좌표"),
        FieldKind::Board(_) => message!("the grid `{name}`", "`{name}` 격자"),
        FieldKind::List(list) if list.style == ListStyle::Joined => {
            let FieldKind::Word(words) = &list.parts[0].kind else {
                unreachable!("a string is made of words")
            };
            let letters: String = words.iter().map(|(word, _)| word.as_str()).collect();
            message!(
                "`{name}` (a string of `{letters}`)",
                "`{name}`(`{letters}`의 글자로 된 문자열)"
            )
        }
        FieldKind::List(list) if list.has_records => {
            let parts: Vec<&str> = list.parts.iter().map(|part| part.name.as_str()).collect();
            let parts = parts.join("`, `");
            message!(
                "a member of `{name}` (`{parts}`)",
                "`{name}`의 원소(`{parts}`)"
            )
        }
        FieldKind::List(list) => describe(&list.parts[0]),
        FieldKind::Word(words) => {
            let words: Vec<&str> = words.iter().map(|(word, _)| word.as_str()).collect();
            let words = words.join(", ");
            message!("`{name}` (one of {words})", "`{name}`({words} 중 하나)")
        }
        FieldKind::Letters { letters, none } => {
            let letters = String::from_utf8_lossy(letters);
            match none {
                Some(none) => message!(
                    "`{name}` (letters of `{letters}`, or `{none}`)",
                    "`{name}`(`{letters}`의 글자로 된 단어 또는 `{none}`)"
                ),
                None => message!(
                    "`{name}` (letters of `{letters}`)",
                    "`{name}`(`{letters}`의 글자로 된 단어)"
                ),
            }
        }
    }
}

#[cold]
fn describe_integer(field: &Field, part: FieldPart, error: &ParseIntError) -> Message {
    let part = part.of(&field.name);
    match error.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => {
            message!(
                "{part} (an integer of 64 bits)",
                "{part}(64비트 정수)",
                part
            )
        }
        _ => message!("{part} (an integer)", "{part}(정수)", part),
    }
}

fn out_of_range(name: &str, found: i64, allowed: RangeInclusive<usize>) -> Message {
    let (least, most) = allowed.into_inner();
    if found < least as i64 {
        message!(
            "expected `{name}` to be at least {least}, found {found}",
            "`{name}` 값은 {least} 이상이어야 하는데, {found}입니다"
        )
    } else {
        message!(
            "expected `{name}` to be at most {most}, found {found}",
            "`{name}` 값은 {most} 이하여야 하는데, {found}입니다"
        )
    }
}

fn how_cells_are_counted(grid: &Grid, format: CellFormat) -> Message {
    let origin = format.origin;
    let size = message!(
        "{rows} and {columns}",
        "{height}행 {width}열",
        rows = counted(grid.rows, "row"),
        columns = counted(grid.cols, "column"),
        height = grouped(grid.rows as u64),
        width = grouped(grid.cols as u64),
    );
    if format.column_first {
        message!(
            "the grid has {size}, counted from {origin}, and the column comes first",
            "격자는 {size}입니다. 좌표는 {origin}부터 세고, 열을 먼저 씁니다",
            size
        )
    } else {
        message!(
            "the grid has {size}, counted from {origin}",
            "격자는 {size}입니다. 좌표는 {origin}부터 셉니다",
            size
        )
    }
}
