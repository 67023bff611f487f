//! Case after case: one, a counted number, or as many as come before a sentinel or the end.

use super::call::CallReader;
use super::case::Case;
use super::decode::to_narrow;
use super::fields::FieldReader;
use super::grid::Grid;
use super::headerless::read_headerless_grid;
use super::paste::{
    Comments, Cursor, Likeness, Spot, Trailer, check_last_word, check_title, skip_titles,
};
use super::release::{Release, Releaser};
use super::rows::{RowReader, blank_grid};
use super::write::write_closing;
use crate::rules::Problem;
use crate::rules::tree::{FieldKind, Framing, Layout, Line};
use crate::text::{Diagnostic, Message, counted, grouped, message};

/// The largest input.
pub(crate) const MOST_INPUT_BYTES: usize = 512 << 20;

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

/// The cases of an input, whether or not they meet the rules' conditions. It ends after an error.
pub(crate) struct Reader<'a> {
    problem: &'a Problem,
    layout: &'a Layout,
    cursor: Cursor<'a>,
    fields: FieldReader<'a>,
    rows: RowReader<'a>,
    likeness: Likeness<'a>,
    cases_read: usize,
    /// How many cases the input has, if it or the layout says so.
    promised: Option<usize>,
    is_finished: bool,
    /// An error that leaves the case before it sound, and so is given after that case.
    pending_error: Option<Diagnostic>,
    /// The last line that was skipped above the data, until the first grid is checked against it.
    title: Option<Spot>,
    input_start: Spot,
    case_start: Spot,
    /// The width of the last grid.
    cols: usize,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(problem: &'a Problem, name: &str, bytes: &'a [u8]) -> Self {
        let text = if bytes.len() <= MOST_INPUT_BYTES {
            to_narrow(name, bytes)
        } else {
            Err(too_large(name))
        };
        let comments = Comments::of(&problem.layout);
        match text {
            Ok(text) => Self::at(problem, Cursor::new(name, text, comments)),
            Err(error) => {
                let nothing = Cursor::new(name, Default::default(), comments);
                Self {
                    pending_error: Some(error),
                    ..Self::at(problem, nothing)
                }
            }
        }
    }

    fn at(problem: &'a Problem, cursor: Cursor<'a>) -> Self {
        let layout = &problem.layout;
        Self {
            problem,
            layout,
            cursor,
            fields: FieldReader::new(layout),
            rows: RowReader::new(&layout.grid),
            likeness: Likeness::new(problem),
            cases_read: 0,
            promised: layout.is_single().then_some(1),
            is_finished: false,
            pending_error: None,
            title: None,
            input_start: Spot::default(),
            case_start: Spot::default(),
            cols: 0,
        }
    }

    pub(crate) fn release_to(&mut self, owner: &'a dyn Release) {
        self.rows.releaser = Releaser::new(owner);
    }

    /// Whether it is known that nothing more will come.
    pub(crate) fn is_at_end(&self) -> bool {
        self.is_finished && self.pending_error.is_none()
    }

    /// The warnings since the last call.
    pub(crate) fn take_warnings(&mut self) -> Vec<Diagnostic> {
        self.cursor.take_warnings()
    }

    /// Makes a diagnostic point at a place.
    pub(crate) fn point(&self, diagnostic: Diagnostic, place: Place) -> Diagnostic {
        let spot = match place {
            Place::Input => &self.input_start,
            Place::Case => &self.case_start,
            Place::Field(field) => self.fields.spot(field),
            Place::Tile(index) => &self.find_tile(index).unwrap_or(self.case_start.clone()),
        };
        self.cursor.point(diagnostic, spot)
    }

    /// Adds the number of the case to a message, where there can be several.
    pub(crate) fn naming_case(&self, diagnostic: Diagnostic, number: usize) -> Diagnostic {
        if self.layout.is_single() {
            return diagnostic;
        }
        diagnostic.note(message!(
            "this is in case {number}",
            "{number}번 케이스의 오류입니다"
        ))
    }

    /// Reads the last case again, watching for one tile.
    fn find_tile(&self, index: usize) -> Option<Spot> {
        let mut again = Reader::at(self.problem, self.cursor.copy_at(&self.case_start));
        again.rows.sought = Some(index);
        again.read_case().ok()?;
        again.rows.found
    }

    /// Takes no fast path, since it watches for a tile that never comes.
    #[cfg(test)]
    pub(super) fn carefully(mut self) -> Self {
        self.rows.sought = Some(usize::MAX);
        self
    }

    fn next_case(&mut self) -> Result<Option<Case>, Diagnostic> {
        if self.cases_read == 0 {
            self.read_opening()?;
        }
        if !self.has_case()? {
            let (trailer, cursor) = self.trailer();
            trailer.skip(cursor)?;
            return Ok(None);
        }
        let number = self.cases_read + 1;
        if self.layout.framing == Framing::Numbered {
            self.read_case_number(number)?;
        }
        self.case_start = self.cursor.rest_spot();
        let case = self
            .read_case()
            .map_err(|error| self.naming_case(error, number))?;
        self.cases_read = number;
        self.cols = case.grid.cols;
        self.rows.releaser.release_up_to(self.cursor.offset());
        if self.promised == Some(number) {
            self.finish_after_last_case()?;
        }
        Ok(Some(case))
    }

    /// Moves past any titles, and the number of cases if the layout has one.
    fn read_opening(&mut self) -> Result<(), Diagnostic> {
        if !self.cursor.has_more() {
            let name = self.cursor.name();
            return Err(Diagnostic::error(message!(
                "{name} is empty",
                "{name}에 아무 내용도 없습니다"
            )));
        }
        self.title = skip_titles(&mut self.cursor, &self.likeness);
        self.input_start = self.cursor.rest_spot();
        if self.layout.framing == Framing::Counted {
            let expected = || message!("the number of cases", "케이스 수");
            self.cursor.expect_more(expected)?;
            let word = self.cursor.word();
            let count = word
                .parse()
                .map_err(|_| self.cursor.unexpected(expected(), word.len()))?;
            self.promised = Some(count);
            self.input_start = self.cursor.take_word();
        }
        Ok(())
    }

    /// Whether a case comes next. This moves past a sentinel.
    fn has_case(&mut self) -> Result<bool, Diagnostic> {
        let has_more = self.cursor.has_more();
        if let Some(promised) = self.promised {
            let is_due = self.cases_read < promised;
            if is_due && !has_more && self.layout.framing == Framing::Counted {
                return Err(self.too_few_cases(promised));
            }
            return Ok(is_due);
        }
        let Framing::UntilSentinel(sentinel) = &self.layout.framing else {
            return Ok(self.data_goes_on());
        };
        if self.take_sentinel(sentinel) {
            return Ok(false);
        }
        let goes_on = self.data_goes_on();
        if !goes_on {
            self.warn_of_missing_sentinel();
        }
        Ok(goes_on)
    }

    /// Whether a case follows, where nothing says how many there are. There is at least one.
    fn data_goes_on(&mut self) -> bool {
        let (trailer, cursor) = self.trailer();
        trailer.cases_read == 0 || cursor.has_more() && !trailer.starts_at(cursor.rest())
    }

    /// Moves past the sentinel, if it comes next.
    fn take_sentinel(&mut self, sentinel: &[i64]) -> bool {
        let mut numbers = self.cursor.rest().split_ascii_whitespace().map(str::parse);
        let is_next = sentinel
            .iter()
            .all(|&number| numbers.next() == Some(Ok(number)));
        if is_next {
            for _ in sentinel {
                self.cursor.take_word();
            }
        }
        is_next
    }

    fn read_case_number(&mut self, number: usize) -> Result<(), Diagnostic> {
        let expected = || message!("the number of the case, {number}", "케이스 번호({number})");
        self.cursor.expect_more(expected)?;
        let word = self.cursor.word();
        if word.parse() != Ok(number) {
            return Err(self.cursor.unexpected(expected(), word.len()));
        }
        self.cursor.take_word();
        self.cursor.expect_more(|| case_numbered(number))
    }

    fn read_case(&mut self) -> Result<Case, Diagnostic> {
        self.fields.start_case();
        let grid = if self.layout.is_call() {
            self.read_call()?
        } else {
            self.read_lines()?
        };
        let fields = self.fields.finish_case(&self.cursor, &grid)?;
        Ok(Case { grid, fields })
    }

    fn read_call(&mut self) -> Result<Grid, Diagnostic> {
        let call = CallReader {
            layout: self.layout,
            cursor: &mut self.cursor,
            fields: &mut self.fields,
            rows: &mut self.rows,
        };
        match call.read()? {
            Some(grid) => Ok(grid),
            // A board with no map is no argument.
            None => self.read_grid(),
        }
    }

    fn read_lines(&mut self) -> Result<Grid, Diagnostic> {
        let mut grid = None;
        for line in &self.layout.lines {
            match line {
                Line::Fields(fields) => self.fields.read_line(&mut self.cursor, fields)?,
                Line::Grid => grid = Some(self.read_grid()?),
            }
        }
        if let Some(Line::Fields(fields)) = self.layout.lines.last()
            && let Some(&last) = fields.last()
            && matches!(self.layout.fields[last].kind, FieldKind::Letters { .. })
        {
            let field = &self.layout.fields[last];
            check_last_word(
                &mut self.cursor,
                &self.likeness,
                field,
                self.fields.spot(last),
                self.promised == Some(self.cases_read + 1),
            )?;
        }
        Ok(grid.expect("every layout has a grid"))
    }

    fn read_grid(&mut self) -> Result<Grid, Diagnostic> {
        let cursor = &mut self.cursor;
        let title = self.title.take();
        match self.fields.grid_size(cursor)? {
            None => read_headerless_grid(cursor, &mut self.rows, &self.likeness, title),
            Some(size) if self.layout.grid.is_given => {
                check_title(cursor, &self.likeness, title, size.cols)?;
                self.rows.read_grid(cursor, size)
            }
            Some(size) => blank_grid(cursor, size),
        }
    }

    /// Checks what is left before the last case is handed out: if it may belong to that case, the
    /// case's answer would mislead.
    fn finish_after_last_case(&mut self) -> Result<(), Diagnostic> {
        self.is_finished = true;
        let is_counted = self.layout.framing == Framing::Counted;
        let (trailer, cursor) = self.trailer();
        let is_case_sound = is_counted && !trailer.is_at_one_more_row(cursor);
        match trailer.skip(cursor) {
            Err(error) if is_case_sound => self.pending_error = Some(error),
            result => result?,
        }
        Ok(())
    }

    /// What follows the cases so far, and the cursor to read it with.
    fn trailer(&mut self) -> (Trailer<'_>, &mut Cursor<'a>) {
        let trailer = Trailer {
            likeness: &self.likeness,
            cases_read: self.cases_read,
            last_case: self.case_start.clone(),
            cols: self.cols,
        };
        (trailer, &mut self.cursor)
    }

    fn too_few_cases(&self, promised: usize) -> Diagnostic {
        let error = self
            .cursor
            .unexpected_end(case_numbered(self.cases_read + 1));
        let line = self.cursor.line_number(&self.input_start);
        let cases = counted(promised, "case");
        let count = grouped(promised as u64);
        error.note(message!(
            "line {line} promises {cases}",
            "{line}번째 줄에 적힌 케이스 수는 {count}개입니다"
        ))
    }

    fn warn_of_missing_sentinel(&mut self) {
        let spot = if self.cursor.has_more() {
            self.cursor.spot(0)
        } else {
            self.cursor.end_spot()
        };
        let closing = write_closing(self.problem);
        let line = closing.trim_end();
        let message = message!(
            "the closing line `{line}` is missing",
            "입력의 끝을 알리는 `{line}` 줄이 없습니다"
        );
        self.cursor.warn(&spot, message);
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Case, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = match self.pending_error.take() {
            Some(error) => Some(Err(error)),
            None if self.is_finished => None,
            None => self.next_case().transpose(),
        };
        self.is_finished |= !matches!(item, Some(Ok(_)));
        item
    }
}

fn case_numbered(number: usize) -> Message {
    message!("case {number}", "{number}번 케이스")
}

pub(crate) fn too_large(name: &str) -> Diagnostic {
    let most = MOST_INPUT_BYTES >> 20;
    Diagnostic::error(message!(
        "expected at most {most} MiB in {name}, found more",
        "{name}의 크기가 제한({most} MiB)을 넘습니다"
    ))
}
