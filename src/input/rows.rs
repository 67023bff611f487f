//! Rows of tiles, and the grid whose size is known.
//!
//! A row never spans lines. Rows may share a line only where that cannot hide a mistake: each is a
//! word of its own, or the line holds all of them.

use super::clean_rows::{copy_clean_rows, copy_listed_numbers, copy_row_of_numbers};
use super::grid::{Grid, GridSize, MOST_CELLS, Tiles};
use super::paste::{Cursor, Spot, quote};
use super::release::Releaser;
use super::tile_set::TileSet;
use crate::rules::tree::GridLayout;
use crate::text::{Diagnostic, Message, counted, grouped, message};

/// How many tiles are copied before the input behind them is released.
const TILES_BETWEEN_RELEASES: usize = 256 << 10;

pub(super) struct RowReader<'a> {
    layout: &'a GridLayout,
    pub(super) tiles: TileSet<'a>,
    pub(super) releaser: Releaser<'a>,
    /// The places of tiles are not kept. To find one, the case is read again with its number here.
    pub(super) sought: Option<usize>,
    pub(super) found: Option<Spot>,
}

/// The row that a line should have been.
pub(super) struct WantedRow {
    /// From 1.
    pub(super) number: usize,
    /// How many rows the grid has; `None` where the first row sets the width.
    pub(super) total: Option<usize>,
    pub(super) cols: usize,
}

impl<'a> RowReader<'a> {
    pub(super) fn new(layout: &'a GridLayout) -> Self {
        let tiles = TileSet::new(&layout.alphabet);
        Self {
            layout,
            tiles,
            releaser: Releaser::default(),
            sought: None,
            found: None,
        }
    }

    pub(super) fn read_grid(
        &mut self,
        cursor: &mut Cursor,
        size: GridSize,
    ) -> Result<Grid, Diagnostic> {
        let GridSize { rows, cols } = size;
        let mut grid = Grid {
            rows: 0,
            cols,
            tiles: self.room_for(cursor, size.area())?,
        };
        loop {
            self.copy_rows(cursor, &mut grid, rows);
            if grid.rows == rows {
                return Ok(grid);
            }
            let number = grid.rows + 1;
            cursor.expect_more(|| {
                message!("row {number} of {rows}", "{number}번째 행(전체 {rows}행)")
            })?;
            let Some(count) = self.tiles_in_whole_rows(cursor, size, number == 1) else {
                return Err(self.bad_row(cursor, size, number));
            };
            self.read_tiles(cursor, count, &mut grid.tiles)?;
            grid.rows += count / cols;
        }
    }

    /// Room for so many tiles, or for as many as the rest of the input can hold.
    pub(super) fn room_for(&self, cursor: &Cursor, area: usize) -> Result<Tiles, Diagnostic> {
        let bytes_left = cursor.rest().len() + cursor.later_lines().len();
        let most = if self.tiles.alphabet.is_narrow() {
            bytes_left
        } else {
            // Each number takes a digit and a separator at the least.
            bytes_left.div_ceil(2)
        };
        let tiles = Tiles::for_alphabet(self.tiles.alphabet).with_room(area.min(most));
        tiles.ok_or_else(|| out_of_memory(cursor, area.min(bytes_left)))
    }

    /// The fast path: copies clean rows until the grid has `most_rows`, or a line needs care.
    pub(super) fn copy_rows(&mut self, cursor: &mut Cursor, grid: &mut Grid, most_rows: usize) {
        if !cursor.is_line_spent() || self.sought.is_some() {
            return;
        }
        let (Tiles::Narrow(codes), true) = (&mut grid.tiles, self.tiles.is_single_width) else {
            return self.copy_rows_of_numbers(cursor, grid, most_rows);
        };
        while grid.rows < most_rows {
            let rows = (most_rows - grid.rows).min(TILES_BETWEEN_RELEASES / grid.cols + 1);
            let length = copy_clean_rows(cursor.later_lines(), &self.tiles, grid.cols, rows, codes);
            if length == 0 {
                return;
            }
            grid.rows = codes.len() / grid.cols;
            cursor.pass_lines(length);
            self.releaser.release_up_to(cursor.offset());
        }
    }

    fn copy_rows_of_numbers(&mut self, cursor: &mut Cursor, grid: &mut Grid, most_rows: usize) {
        while grid.rows < most_rows
            && let Some(length) = copy_row_of_numbers(
                cursor.later_lines(),
                self.tiles.alphabet,
                grid.cols,
                &mut grid.tiles,
            )
        {
            grid.rows += 1;
            cursor.pass_lines(length);
            self.releaser.release_up_to(cursor.offset());
        }
    }

    /// The fast path for a row in brackets, once they are open: copies the numbers up to the
    /// closing one, unless any needs care.
    pub(super) fn copy_listed_tiles(&self, cursor: &mut Cursor, tiles: &mut Tiles) {
        if self.sought.is_none()
            && self.tiles.are_integers()
            && let Some(length) = copy_listed_numbers(cursor.rest().as_bytes(), &self.tiles, tiles)
        {
            cursor.take(length);
        }
    }

    /// How many tiles to read from this line: one row, or the whole grid. `None` if it is neither.
    fn tiles_in_whole_rows(
        &self,
        cursor: &Cursor,
        size: GridSize,
        is_first: bool,
    ) -> Option<usize> {
        let cols = size.cols;
        let area = size.area();
        // A single line for a grid of one column is more likely a row, under swapped sizes.
        let may_be_whole_grid = is_first && cols > 1;
        if self.tiles.is_single_width {
            let length = cursor.word().chars().count();
            if length > 1 && (length == cols || may_be_whole_grid && length == area) {
                return Some(length);
            }
        }
        let line = cursor.rest();
        let starts_line = cursor.is_at_line_start();
        let most = if is_first { area } else { cols };
        let spaced = self.spaced_tiles(line).take(most + 1).count();
        let is_whole_grid = if starts_line {
            // On the input's last line, whatever follows the grid must stand there too.
            let holds_the_rest = spaced >= area && cursor.later_lines().trim_ascii().is_empty();
            let holds_only_the_grid = spaced == area && self.tiles.width(line) == area;
            may_be_whole_grid && (holds_only_the_grid || holds_the_rest)
        } else {
            is_first && spaced >= area
        };
        if is_whole_grid {
            return Some(area);
        }
        // Characters may be spaced unevenly, but digits that touch would be one number.
        let is_well_spaced = spaced == cols || starts_line && !self.tiles.are_integers();
        (is_well_spaced && self.tiles.width(line) == cols).then_some(cols)
    }

    /// The words at the start of a line that are one tile each.
    fn spaced_tiles<'l>(&self, line: &'l str) -> impl Iterator<Item = &'l str> {
        let is_one_tile = |word: &&str| !self.tiles.is_single_width || word.chars().count() == 1;
        line.split_ascii_whitespace().take_while(is_one_tile)
    }

    /// Reads tiles that the line is known to have room for.
    pub(super) fn read_tiles(
        &mut self,
        cursor: &mut Cursor,
        count: usize,
        tiles: &mut Tiles,
    ) -> Result<(), Diagnostic> {
        for _ in 0..count {
            self.read_tile(cursor, self.tile_length(cursor), tiles)?;
        }
        Ok(())
    }

    /// Reads a tile that takes so many bytes.
    pub(super) fn read_tile(
        &mut self,
        cursor: &mut Cursor,
        length: usize,
        tiles: &mut Tiles,
    ) -> Result<(), Diagnostic> {
        let Some(code) = self.tiles.code(&cursor.rest()[..length]) else {
            return Err(self.unknown_tile(cursor, length));
        };
        let spot = cursor.take(length);
        if self.sought == Some(tiles.len()) {
            self.found = Some(spot);
        }
        tiles.push(code);
        Ok(())
    }

    fn tile_length(&self, cursor: &Cursor) -> usize {
        match cursor.rest().chars().next() {
            Some(character) if self.tiles.is_single_width => character.len_utf8(),
            _ => cursor.word().len(),
        }
    }

    fn unknown_tile(&self, cursor: &Cursor, length: usize) -> Diagnostic {
        let found = &cursor.rest()[..length];
        let error = cursor.unexpected(self.tiles.describe(), length);
        if let Some(tile) = self.tiles.suggest(found) {
            return error.help(message!(
                "did you mean `{tile}`?",
                "혹시 `{tile}` 아닌가요?"
            ));
        }
        match found.chars().next() {
            Some(odd) if !odd.is_ascii_graphic() => {
                let code = odd as u32;
                error.note(message!(
                    "the character is U+{code:04X}",
                    "이 문자는 U+{code:04X}입니다"
                ))
            }
            _ => error,
        }
    }

    /// Says why the line is not the row with this number. For the first, the header may be wrong.
    fn bad_row(&self, cursor: &mut Cursor, size: GridSize, number: usize) -> Diagnostic {
        let GridSize { rows, cols } = size;
        let starts_line = cursor.is_at_line_start();
        let error = self.wrong_width(
            cursor,
            WantedRow {
                number,
                total: Some(rows),
                cols,
            },
        );
        let is_always_square = self
            .layout
            .size
            .is_some_and(|(height, width)| height == width);
        if number > 1 || is_always_square {
            error
        } else if !starts_line {
            error.note(message!(
                "the grid starts here, since the fields before it are complete",
                "앞의 필드를 모두 읽었으므로 격자는 여기서 시작합니다"
            ))
        } else if self.tiles.width(cursor.rest()) == rows && rows != cols {
            error.help(message!(
                "are the sizes swapped? They say {height} of {width}",
                "행과 열의 크기가 뒤바뀌지 않았나요? 적힌 크기는 {rows}행 {cols}열입니다",
                height = counted(rows, "row"),
                width = counted(cols, "tile"),
            ))
        } else {
            error
        }
    }

    /// Says why the rest of the line is not a row.
    pub(super) fn wrong_width(&self, cursor: &mut Cursor, wanted: WantedRow) -> Diagnostic {
        let is_single_width = self.tiles.is_single_width;
        let is_word = is_single_width && !cursor.is_at_line_start() && cursor.word().len() > 1;
        let row = if is_word {
            cursor.word()
        } else {
            cursor.rest()
        };
        let width = self.tiles.width(row);
        let first_unknown = row.find(|character| character != ' ' && !self.tiles.uses(character));
        let found = if !self.tiles.resemble(row) {
            Message::verbatim(&quote(row))
        } else if let Some(at) = first_unknown.filter(|_| is_single_width) {
            cursor.skip(at);
            return self.unknown_tile(cursor, self.tile_length(cursor));
        } else if width == wanted.cols {
            let count = row.split_ascii_whitespace().count();
            message!(
                "{numbers}",
                "수 {count}개",
                numbers = counted(count, "number")
            )
        } else {
            message!("{width}", "{width}개")
        };
        cursor.error(&cursor.spot(row.len()), wanted.but_found(found))
    }
}

impl WantedRow {
    /// The headline of the error, given a noun phrase for what stands in the row's place.
    pub(super) fn but_found(&self, found: Message) -> Message {
        let number = self.number;
        let tiles = counted(self.cols, "tile");
        let cols = grouped(self.cols as u64);
        match self.total {
            Some(total) => message!(
                "expected {tiles} in row {number} of {total}, found {found}",
                "{number}번째 행(전체 {total}행)에는 타일이 {cols}개 있어야 하는데, \
                 실제로는 {found}입니다",
                found
            ),
            None => message!(
                "expected {tiles} in row {number}, as in the first, found {found}",
                "{number}번째 행에는 첫 행처럼 타일이 {cols}개 있어야 하는데, \
                 실제로는 {found}입니다",
                found
            ),
        }
    }
}

/// The grid of a board with no map, whose only tile is `.`.
pub(super) fn blank_grid(cursor: &Cursor, size: GridSize) -> Result<Grid, Diagnostic> {
    let mut codes = Vec::new();
    codes
        .try_reserve_exact(size.area())
        .map_err(|_| out_of_memory(cursor, size.area()))?;
    codes.resize(size.area(), b'.');
    Ok(Grid {
        rows: size.rows,
        cols: size.cols,
        tiles: Tiles::Narrow(codes),
    })
}

pub(super) fn too_many_cells() -> Message {
    message!(
        "expected at most {MOST_CELLS} cells, found more",
        "칸은 {MOST_CELLS}개 이하여야 하는데, 그보다 많습니다"
    )
}

fn out_of_memory(cursor: &Cursor, area: usize) -> Diagnostic {
    let message = message!(
        "there is not enough memory for a grid of {area} cells",
        "{area}칸짜리 격자를 담기에는 메모리가 부족합니다"
    );
    cursor.error(&cursor.spot(0), message)
}
