//! Case after case, as the framing says.

use std::ops::Range;

use super::cursor::{Cursor, Spot, counted};
use super::decode::narrow;
use super::tile_set::TileSet;
use super::{Case, Grid};
use crate::rules::tree::{Framing, Layout, Line};
use crate::rules::{Cell, Diagnostic, Problem, Value};

/// The largest input.
pub(crate) const MOST_INPUT_BYTES: usize = 1 << 30;

/// A part of the input, for a message to point at.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    /// The start of the input's data.
    Input,
    /// The first line of the case that was read last.
    Case,
    Field(usize),
    /// A cell of that case, by its number in reading order.
    Tile(usize),
}

/// The owner of an input's memory, if it can give pages back to the system and fetch them again.
pub(crate) trait Release: Sync {
    /// These bytes have been read, and only a message would need them again.
    fn release(&self, range: Range<usize>);
}

/// The cases of an input, whether or not they meet the problem's conditions. It ends after an error.
pub(crate) struct Reader<'a> {
    pub(super) problem: &'a Problem,
    pub(super) layout: &'a Layout,
    pub(super) tiles: TileSet<'a>,
    pub(super) cursor: Cursor<'a>,
    /// How many cases have been read, and how many the input says that it has.
    pub(super) count: usize,
    pub(super) promised: Option<usize>,
    is_finished: bool,
    /// An error that does not touch the case before it.
    pending: Option<Diagnostic>,
    /// The last line that was skipped above the data.
    pub(super) title: Option<Spot>,
    first_spot: Spot,
    case_spot: Spot,
    pub(super) field_spots: Vec<Spot>,
    /// The cells in the case's fields, which may come before the grid that they must lie on.
    pub(super) cell_spots: Vec<(usize, Cell, Spot)>,
    /// The places of tiles are not kept. To find one, the case is read again with its number here.
    pub(super) sought: Option<usize>,
    pub(super) found: Option<Spot>,
    /// The size of the last grid.
    pub(super) cols: usize,
    release: Option<&'a dyn Release>,
    released: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(problem: &'a Problem, name: &str, bytes: &'a [u8]) -> Self {
        let text = match bytes.len() {
            ..=MOST_INPUT_BYTES => narrow(name, bytes),
            _ => Err(Diagnostic::error(format!("{name} is over the limit of {} MiB", MOST_INPUT_BYTES >> 20))),
        };
        let pending = text.as_ref().err().cloned();
        Self { pending, ..Self::on(problem, Cursor::new(name, text.unwrap_or_default())) }
    }

    fn on(problem: &'a Problem, cursor: Cursor<'a>) -> Self {
        let layout = &problem.layout;
        Self {
            problem,
            layout,
            tiles: TileSet::new(&layout.grid.alphabet),
            cursor,
            count: 0,
            promised: matches!(layout.framing, Framing::Single | Framing::Call { .. }).then_some(1),
            is_finished: false,
            pending: None,
            title: None,
            first_spot: Spot::default(),
            case_spot: Spot::default(),
            field_spots: vec![Spot::default(); layout.fields.len()],
            cell_spots: Vec::new(),
            sought: None,
            found: None,
            cols: 0,
            release: None,
            released: 0,
        }
    }

    pub(crate) fn release_to(&mut self, release: &'a dyn Release) {
        self.release = Some(release);
    }

    /// Whether it is known that nothing more will come.
    pub(crate) fn is_at_end(&self) -> bool {
        self.is_finished && self.pending.is_none()
    }

    /// The warnings since the last call.
    pub(crate) fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.cursor.warnings)
    }

    /// Makes a diagnostic point at a place.
    pub(crate) fn point(&self, diagnostic: Diagnostic, place: Place, label: &str) -> Diagnostic {
        let spot = match place {
            Place::Input => Some(self.first_spot.clone()),
            Place::Case => None,
            Place::Field(field) => Some(self.field_spots[field].clone()),
            Place::Tile(index) => {
                let mut again = Reader::on(self.problem, self.cursor.copy_at(&self.case_spot));
                again.sought = Some(index);
                again.read_case().ok().and(again.found)
            }
        };
        self.cursor.point(diagnostic, spot.as_ref().unwrap_or(&self.case_spot), label)
    }

    /// Adds the number of the case to a message, where there can be several.
    pub(crate) fn naming_case(&self, diagnostic: Diagnostic, number: usize) -> Diagnostic {
        match self.layout.framing {
            Framing::Single | Framing::Call { .. } => diagnostic,
            _ => diagnostic.note(format!("this is in case {number}")),
        }
    }

    pub(super) fn release(&mut self) {
        const STRIDE: usize = 512 << 10;
        if let Some(release) = self.release
            && self.cursor.offset() >= self.released + STRIDE
        {
            let end = self.cursor.offset() / STRIDE * STRIDE;
            release.release(std::mem::replace(&mut self.released, end)..end);
        }
    }

    fn advance(&mut self) -> Result<Option<Case>, Diagnostic> {
        if self.count == 0 {
            self.open()?;
        }
        if !self.has_case()? {
            return self.skip_trailer().map(|()| None);
        }
        self.case_spot = self.cursor.spot(self.cursor.rest().len());
        let case = self.read_case().map_err(|error| self.naming_case(error, self.count + 1))?;
        self.count += 1;
        self.release();
        if self.promised == Some(self.count) {
            self.is_finished = true;
            // What is left over may belong to this case, and then its answer would mislead.
            let is_sound = self.layout.framing == Framing::Counted && !self.is_at_one_more_row();
            match self.skip_trailer() {
                Err(error) if is_sound => self.pending = Some(error),
                result => result?,
            }
        }
        Ok(Some(case))
    }

    fn open(&mut self) -> Result<(), Diagnostic> {
        if !self.cursor.has_more() && (self.layout.grid.is_given || !self.layout.fields.is_empty()) {
            return Err(Diagnostic::error(format!("{} is empty", self.cursor.name)));
        }
        self.skip_titles();
        self.first_spot = self.cursor.spot(self.cursor.rest().len());
        if self.layout.framing == Framing::Counted {
            let expected = "the number of cases";
            if !self.cursor.has_more() {
                return Err(self.cursor.unexpected_end(expected));
            }
            let word = self.cursor.word();
            self.promised = Some(word.parse().map_err(|_| self.cursor.unexpected(expected, word.len()))?);
            self.first_spot = self.cursor.take(word.len());
        }
        Ok(())
    }

    /// Whether a case comes next. This moves past a sentinel.
    fn has_case(&mut self) -> Result<bool, Diagnostic> {
        let has_more = self.cursor.has_more();
        let goes_on = |reader: &Self| reader.count == 0 || has_more && !reader.is_at_trailer();
        match (&self.layout.framing, self.promised) {
            (Framing::Counted, Some(promised)) if self.count < promised && !has_more => {
                let error = self.cursor.unexpected_end(&format!("case {}", self.count + 1));
                let line = self.cursor.number(&self.first_spot);
                Err(error.note(format!("line {line} promises {}", counted(promised, "case"))))
            }
            (_, Some(promised)) => Ok(self.count < promised),
            (Framing::UntilSentinel(sentinel), _) => {
                let mut words = self.cursor.rest().split_ascii_whitespace();
                if sentinel.iter().all(|&number| words.next().is_some_and(|word| word.parse() == Ok(number))) {
                    sentinel.iter().for_each(|_| _ = self.cursor.take(self.cursor.word().len()));
                    return Ok(false);
                }
                let goes_on = goes_on(self);
                if !goes_on {
                    let spot = if has_more { self.cursor.spot(0) } else { self.cursor.end() };
                    let line = super::write_closing(self.problem);
                    self.cursor.warn(&spot, format!("the closing line `{}` is missing", line.trim_end()));
                }
                Ok(goes_on)
            }
            _ => Ok(goes_on(self)),
        }
    }

    fn read_case(&mut self) -> Result<Case, Diagnostic> {
        let mut fields = vec![Value::Integer(0); self.layout.fields.len()];
        self.cell_spots.clear();
        let grid = match self.layout.framing {
            Framing::Call { .. } => self.read_arguments(&mut fields)?,
            _ => self.read_lines(&mut fields)?,
        };
        self.check_cells(&grid)?;
        self.cols = grid.cols;
        Ok(Case { grid, fields })
    }

    fn read_lines(&mut self, fields: &mut [Value]) -> Result<Grid, Diagnostic> {
        let mut grid = None;
        for line in &self.layout.lines {
            match line {
                Line::Fields(numbers) => self.read_fields(numbers, fields)?,
                Line::Grid => grid = Some(self.read_grid(fields)?),
            }
        }
        Ok(grid.expect("every layout has a grid"))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Case, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match self.pending.take() {
            Some(error) => Some(Err(error)),
            None if self.is_finished => None,
            None => self.advance().transpose(),
        };
        self.is_finished |= !matches!(item, Some(Ok(_)));
        item
    }
}
