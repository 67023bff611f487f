//! What a trace leaves open: values that depend on where the agent is.
//!
//! With the variables at their values, little of a rule is left. In the mode `clock = 3`,
//!
//! ```text
//! step east
//! if (here.col + clock) % 5 == 0 { block }
//! ```
//!
//! is the move "go east, if `(col + 4) % 5 == 0` fails". That condition is a *term*. Equal terms
//! are stored once (*hash consing*), so moves and modes share them.
//!
//! A term never fails. Each has a range, found by *interval arithmetic*, and one that might
//! overflow or divide by zero is not made. Its rule is then run as code, which reports the fault.

use std::ops::RangeInclusive;

use hashbrown::HashMap;

use super::arithmetic;
use super::code::{Binary, Unary};
use super::word;
use crate::input::MOST_CELLS;
use crate::rules::{FARTHEST_COORDINATE, NEVER, OUTSIDE, Offset, Span};

/// A term's parts have lower numbers than it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct TermId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Term {
    Word(i64),
    /// The agent's, before it acts.
    Row,
    Col,
    /// The cell at an offset from the agent.
    Near(Offset),
    /// Its tile, where that cell is known to be on the grid.
    TileNear(Offset),
    /// The cell or the offset with this row and column.
    Place(TermId, TermId),
    Tile(TermId),
    IsOnGrid(TermId),
    /// What a known board of distances holds at a cell.
    Distance(usize, TermId),
    /// Where a value stands in a known list, from 1, or 0.
    Position(usize, TermId),
    Unary(Unary, TermId),
    Binary(Binary, TermId, TermId),
    If(TermId, TermId, TermId),
}

/// Flat code for some terms: all that they are made of, each part before its use.
///
/// A term's number is also the register that its value goes into.
#[derive(Clone, Debug, Default)]
pub(crate) struct Formula(pub(super) Vec<(TermId, Term)>);

/// Which of the agent's coordinates a term depends on.
#[derive(Clone, Copy, Default)]
pub(super) struct Axes {
    pub(super) row: bool,
    pub(super) col: bool,
}

#[derive(Default)]
pub(super) struct Terms {
    terms: Vec<Term>,
    /// The least and the most that each can be.
    bounds: Vec<[i64; 2]>,
    axes: Vec<Axes>,
    numbers: HashMap<Term, TermId>,
    /// The value of each term at the cell last evaluated. That of a [`Term::Word`] never changes.
    pub(super) values: Vec<i64>,
    /// The bounds of a tile on the grid, and the tile off it.
    tiles: [i64; 2],
    outside: i64,
}

const ANY_WORD: [i64; 2] = [i64::MIN, i64::MAX];

impl TermId {
    #[inline]
    pub(super) fn register(self) -> usize {
        self.0 as usize
    }
}

impl Term {
    pub(super) fn parts(self) -> impl Iterator<Item = TermId> {
        let parts = match self {
            Self::Word(_) | Self::Row | Self::Col | Self::Near(_) | Self::TileNear(_) => [None; 3],
            Self::Tile(part)
            | Self::IsOnGrid(part)
            | Self::Distance(_, part)
            | Self::Position(_, part)
            | Self::Unary(_, part) => [Some(part), None, None],
            Self::Place(left, right) | Self::Binary(_, left, right) => {
                [Some(left), Some(right), None]
            }
            Self::If(test, then, otherwise) => [test, then, otherwise].map(Some),
        };
        parts.into_iter().flatten()
    }
}

impl Terms {
    pub(super) fn new(tiles: RangeInclusive<i64>, outside: i64) -> Self {
        Self {
            tiles: tiles.into_inner().into(),
            outside,
            ..Self::default()
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let two_bounds_and_a_value = size_of::<[i64; 3]>();
        let each = size_of::<Term>() + two_bounds_and_a_value;
        each * self.terms.capacity() + self.numbers.allocation_size()
    }

    pub(super) fn get(&self, id: TermId) -> Term {
        self.terms[id.register()]
    }

    pub(super) fn bounds(&self, id: TermId) -> [i64; 2] {
        self.bounds[id.register()]
    }

    pub(super) fn axes(&self, id: TermId) -> Axes {
        self.axes[id.register()]
    }

    pub(super) fn as_word(&self, id: TermId) -> Option<i64> {
        let [least, most] = self.bounds(id);
        (least == most).then_some(least)
    }

    /// A register of a trace holds a term as its number.
    pub(super) fn with_number(number: i64) -> TermId {
        TermId(number as u32)
    }

    fn add(&mut self, term: Term, bounds: [i64; 2]) -> TermId {
        let [least, most] = bounds;
        let term = if least == most {
            Term::Word(least)
        } else {
            term
        };
        *self.numbers.entry(term).or_insert_with(|| {
            let is_near = matches!(term, Term::Near(_) | Term::TileNear(_));
            let of_parts = || term.parts().map(|part| self.axes[part.register()]);
            let axes = Axes {
                row: is_near || term == Term::Row || of_parts().any(|axes| axes.row),
                col: is_near || term == Term::Col || of_parts().any(|axes| axes.col),
            };
            self.axes.push(axes);
            self.terms.push(term);
            self.bounds.push(bounds);
            self.values.push(least);
            TermId(self.terms.len() as u32 - 1)
        })
    }

    pub(super) fn word(&mut self, word: i64) -> TermId {
        self.add(Term::Word(word), [word; 2])
    }

    /// The term, or a simpler one that is equal. `None` if it might fail.
    pub(super) fn make(&mut self, term: Term) -> Option<TermId> {
        let [least_tile, most_tile] = self.tiles;
        let bounds = match term {
            Term::Word(word) => [word; 2],
            Term::Row | Term::Col => [1, MOST_CELLS as i64],
            Term::Near(_) => ANY_WORD,
            Term::TileNear(_) => self.tiles,
            Term::Tile(_) => [least_tile, most_tile.max(self.outside)],
            Term::IsOnGrid(_) => [0, 1],
            Term::Distance(..) => [0, NEVER],
            Term::Position(..) => [0, u32::MAX.into()],
            Term::Place(row, col) => return self.place(row, col),
            Term::Unary(unary, operand) => return self.unary(unary, operand),
            Term::Binary(binary, left, right) => return self.binary(binary, left, right),
            Term::If(test, then, otherwise) => {
                if let Some(holds) = self.as_word(test) {
                    return Some(if holds != 0 { then } else { otherwise });
                }
                let [then, otherwise] = [then, otherwise].map(|id| self.bounds(id));
                [then[0].min(otherwise[0]), then[1].max(otherwise[1])]
            }
        };
        Some(self.add(term, bounds))
    }

    fn place(&mut self, row: TermId, col: TermId) -> Option<TermId> {
        let allowed = -FARTHEST_COORDINATE..=FARTHEST_COORDINATE;
        let ends = [self.bounds(row), self.bounds(col)];
        if !ends.as_flattened().iter().all(|end| allowed.contains(end)) {
            return None;
        }
        if let (Some(row), Some(col)) = (self.as_word(row), self.as_word(col)) {
            return Some(self.word(word::place(row as i32, col as i32)));
        }
        let [(row_base, rows), (col_base, cols)] = [row, col].map(|id| self.as_sum(id));
        if (self.get(row_base), self.get(col_base)) == (Term::Row, Term::Col) {
            return self.make(Term::Near(Offset::new(rows as i32, cols as i32)));
        }
        Some(self.add(Term::Place(row, col), ANY_WORD))
    }

    /// The row and the column of a cell or an offset.
    pub(super) fn coordinates(&mut self, place: TermId) -> Option<[TermId; 2]> {
        if let Some(place) = self.as_word(place) {
            let Offset { row, col } = word::offset(place);
            return Some([row, col].map(|part| self.word(part.into())));
        }
        if let Term::Place(row, col) = self.get(place) {
            return Some([row, col]);
        }
        let Term::Near(Offset { row, col }) = self.get(place) else {
            return None;
        };
        let mut moved = |base, by: i32| {
            let base = self.make(base)?;
            let by = self.word(by.into());
            self.binary(Binary::Add, base, by)
        };
        Some([moved(Term::Row, row)?, moved(Term::Col, col)?])
    }

    /// A term as another one plus a word.
    fn as_sum(&self, id: TermId) -> (TermId, i64) {
        if let Term::Binary(Binary::Add, base, more) = self.get(id)
            && let Some(more) = self.as_word(more)
        {
            return (base, more);
        }
        (id, 0)
    }

    pub(super) fn unary(&mut self, unary: Unary, operand: TermId) -> Option<TermId> {
        if let Some(operand) = self.as_word(operand) {
            let result = arithmetic::unary(unary, operand, Span::default()).ok()?;
            return Some(self.word(result));
        }
        let [least, most] = self.bounds(operand);
        let bounds = match unary {
            Unary::Row => return Some(self.coordinates(operand)?[0]),
            Unary::Col => return Some(self.coordinates(operand)?[1]),
            Unary::Not => [0, 1],
            Unary::Negate => [most.checked_neg()?, least.checked_neg()?],
            Unary::Absolute => [0, most.max(least.checked_neg()?)],
            Unary::Lower | Unary::Upper => [0, most.max(word::TILE_CODES.end)],
            Unary::Digit if least >= b'0'.into() && most <= b'9'.into() => [0, 9],
            Unary::Digit => return None,
        };
        Some(self.add(Term::Unary(unary, operand), bounds))
    }

    pub(super) fn binary(&mut self, binary: Binary, left: TermId, right: TermId) -> Option<TermId> {
        match (binary, self.as_word(left), self.as_word(right)) {
            (_, Some(left), Some(right)) => {
                let result = arithmetic::binary(binary, left, right, Span::default()).ok()?;
                return Some(self.word(result));
            }
            (Binary::MakePlace, ..) => return self.place(left, right),
            (Binary::AddPlaces, ..) => return self.by_coordinates(Binary::Add, left, right),
            (Binary::SubtractPlaces, ..) => {
                return self.by_coordinates(Binary::Subtract, left, right);
            }
            _ => {}
        }
        let bounds = bounds_of_result(binary, self.bounds(left), self.bounds(right))?;
        // Words that are added are gathered in one, so that terms which differ only in how they
        // were written are the same.
        let (other, more) = match (binary, self.as_word(left), self.as_word(right)) {
            (Binary::Add, Some(more), _) => (right, more),
            (Binary::Add, _, Some(more)) => (left, more),
            (Binary::Subtract, _, Some(less)) => (left, less.checked_neg()?),
            _ => return Some(self.add(Term::Binary(binary, left, right), bounds)),
        };
        let (base, earlier) = self.as_sum(other);
        match earlier.checked_add(more)? {
            0 => Some(base),
            sum => {
                let sum = self.word(sum);
                Some(self.add(Term::Binary(Binary::Add, base, sum), bounds))
            }
        }
    }

    fn by_coordinates(&mut self, binary: Binary, left: TermId, right: TermId) -> Option<TermId> {
        let (left, right) = (self.coordinates(left)?, self.coordinates(right)?);
        let row = self.binary(binary, left[0], right[0])?;
        let col = self.binary(binary, left[1], right[1])?;
        self.place(row, col)
    }

    /// The same value, as an agent would find it that stood an offset further on.
    pub(super) fn seen_from(&mut self, id: TermId, offset: Offset) -> Option<TermId> {
        let back = |near: Offset| Offset::new(near.row - offset.row, near.col - offset.col);
        // Parts come before their uses, so each has been rewritten by the time it is needed.
        let mut rewritten: HashMap<TermId, TermId> = HashMap::new();
        for (old, term) in self.formula([id]).0 {
            let new = |part: TermId| rewritten.get(&part).copied().unwrap_or(part);
            let term = match term {
                Term::Word(_) => term,
                Term::Row => Term::Binary(Binary::Subtract, old, self.word(offset.row.into())),
                Term::Col => Term::Binary(Binary::Subtract, old, self.word(offset.col.into())),
                Term::Near(near) => Term::Near(back(near)),
                Term::TileNear(near) => Term::TileNear(back(near)),
                Term::Place(row, col) => Term::Place(new(row), new(col)),
                Term::Tile(cell) => Term::Tile(new(cell)),
                Term::IsOnGrid(cell) => Term::IsOnGrid(new(cell)),
                Term::Distance(board, cell) => Term::Distance(board, new(cell)),
                Term::Position(list, value) => Term::Position(list, new(value)),
                Term::Unary(unary, operand) => Term::Unary(unary, new(operand)),
                Term::Binary(binary, left, right) => Term::Binary(binary, new(left), new(right)),
                Term::If(test, then, otherwise) => Term::If(new(test), new(then), new(otherwise)),
            };
            rewritten.insert(old, self.make(term)?);
        }
        Some(rewritten.get(&id).copied().unwrap_or(id))
    }

    pub(super) fn formula(&self, results: impl IntoIterator<Item = TermId>) -> Formula {
        let mut waiting: Vec<TermId> = results.into_iter().collect();
        let mut steps: HashMap<TermId, Term> = HashMap::new();
        while let Some(id) = waiting.pop() {
            if self.as_word(id).is_none() && steps.insert(id, self.get(id)).is_none() {
                waiting.extend(self.get(id).parts());
            }
        }
        let mut steps: Vec<(TermId, Term)> = steps.into_iter().collect();
        steps.sort_unstable_by_key(|&(id, _)| id);
        Formula(steps)
    }
}

/// `None` if the operation might fail on operands within these bounds.
fn bounds_of_result(binary: Binary, left: [i64; 2], right: [i64; 2]) -> Option<[i64; 2]> {
    let ([least, most], [right_least, right_most]) = (left, right);
    let at_corners = |operation: fn(i64, i64) -> Option<i64>| {
        let mut bounds = [i64::MAX, i64::MIN];
        for (left, right) in left
            .into_iter()
            .flat_map(|left| right.map(|right| (left, right)))
        {
            let corner = operation(left, right)?;
            bounds = [bounds[0].min(corner), bounds[1].max(corner)];
        }
        Some(bounds)
    };
    match binary {
        Binary::Add => at_corners(i64::checked_add),
        Binary::Subtract => at_corners(i64::checked_sub),
        Binary::TileDistance if most.max(right_most) < OUTSIDE as i64 => {
            at_corners(i64::checked_sub)
        }
        Binary::Multiply => at_corners(i64::checked_mul),
        Binary::Divide if right_least > 0 => Some([least.min(0), most.max(0)]),
        Binary::Remainder if right_least > 0 => Some([0, right_most - 1]),
        Binary::Minimum => Some([least.min(right_least), most.min(right_most)]),
        Binary::Maximum => Some([least.max(right_least), most.max(right_most)]),
        Binary::Equal
        | Binary::NotEqual
        | Binary::Less
        | Binary::LessOrEqual
        | Binary::Greater
        | Binary::GreaterOrEqual => Some([0, 1]),
        Binary::TileDistance
        | Binary::Divide
        | Binary::Remainder
        | Binary::GreatestCommonDivisor
        | Binary::LeastCommonMultiple
        | Binary::ShiftTile(_)
        | Binary::MakePlace
        | Binary::AddPlaces
        | Binary::SubtractPlaces
        | Binary::Scale
        | Binary::Turned => None,
    }
}
