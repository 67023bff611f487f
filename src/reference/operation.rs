//! What each operation gives.
//!
//! The checker has settled the operands' types, so operands of other types are a bug.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::interpreter::{Evaluated, Interpreter};
use crate::outcome::Fault;
use crate::rules::Value::{Boolean, Direction, Integer, Tile};
use crate::rules::tree::Operation;
use crate::rules::{Cell, FARTHEST_COORDINATE, NEVER, OUTSIDE, Offset, Span, Value};

// Making one member of a list burns one unit of fuel. Lighter work burns one for so many steps.
pub(super) const MEMBERS_SEARCHED_PER_FUEL: u64 = 64;
const CELLS_SCANNED_PER_FUEL: u64 = 16;
const MOVES_TRIED_PER_FUEL: u64 = 8;

impl Interpreter<'_> {
    pub(super) fn operate(
        &mut self,
        operation: Operation,
        operands: &[Value],
        span: Span,
    ) -> Evaluated<Value> {
        let integer = |at: usize| operands[at].integer();
        let list = |at: usize| operands[at].members();
        let checked = |result: Option<Value>| result.ok_or_else(|| Fault::overflow(span));
        Ok(match operation {
            Operation::Not => Boolean(!operands[0].boolean()),
            Operation::Equal => Boolean(operands[0] == operands[1]),
            Operation::NotEqual => Boolean(operands[0] != operands[1]),
            Operation::Less => Boolean(operands[0] < operands[1]),
            Operation::LessOrEqual => Boolean(operands[0] <= operands[1]),
            Operation::Greater => Boolean(operands[0] > operands[1]),
            Operation::GreaterOrEqual => Boolean(operands[0] >= operands[1]),

            Operation::Add => sum(&operands[0], 1, &operands[1], span)?,
            Operation::Subtract => sum(&operands[0], -1, &operands[1], span)?,
            Operation::Negate => checked(product(&operands[0], -1))?,
            Operation::Multiply => checked(product(&operands[0], integer(1)))?,
            Operation::Divide | Operation::Remainder if integer(1) == 0 => {
                return Err(Fault::division_by_zero(span));
            }
            Operation::Divide => checked(integer(0).checked_div_euclid(integer(1)).map(Integer))?,
            Operation::Remainder => {
                checked(integer(0).checked_rem_euclid(integer(1)).map(Integer))?
            }
            Operation::Absolute => checked(integer(0).checked_abs().map(Integer))?,
            Operation::Minimum => Integer(integer(0).min(integer(1))),
            Operation::Maximum => Integer(integer(0).max(integer(1))),
            Operation::GreatestCommonDivisor => checked(narrowed(gcd(integer(0), integer(1))))?,
            Operation::LeastCommonMultiple => checked(narrowed(lcm(integer(0), integer(1))))?,

            Operation::Lower => Tile(operands[0].tile().to_ascii_lowercase()),
            Operation::Upper => Tile(operands[0].tile().to_ascii_uppercase()),
            Operation::Digit => match operands[0].tile().to_digit(10) {
                Some(digit) => Integer(digit.into()),
                None => return Err(Fault::not_a_digit(&operands[0], span)),
            },

            Operation::MakeCell => checked(cell(integer(0), integer(1)))?,
            Operation::MakeOffset => checked(offset(integer(0), integer(1)))?,
            Operation::Row => Integer(coordinates(&operands[0]).0),
            Operation::Col => Integer(coordinates(&operands[0]).1),
            Operation::Turned => Direction(operands[1].direction().turned(operands[0].turn())),
            Operation::TileAt => self.tile_at(operands[0].cell()),

            Operation::MakeList => Value::list_of(operands.iter().cloned()),
            Operation::Range => self.range(&operands[0], &operands[1], span)?,
            Operation::Around => self.around(integer(0), span)?,
            Operation::Join => {
                self.burn(total_length(operands), span)?;
                Value::list_of(operands.iter().flat_map(Value::members).cloned())
            }
            Operation::Without => {
                self.burn(total_length(operands), span)?;
                let unwanted = set_of(list(1));
                Value::list_of(
                    list(0)
                        .iter()
                        .filter(|member| !unwanted.contains(member))
                        .cloned(),
                )
            }
            Operation::SameMembers => {
                self.burn(total_length(operands), span)?;
                Boolean(set_of(list(0)) == set_of(list(1)))
            }
            Operation::In => unreachable!("`is_in` takes the list before it is evaluated"),
            Operation::Length => Integer(list(0).len() as i64),
            Operation::Position => {
                let index = self.index_of(&operands[0], list(1), span)?;
                Integer(index.map_or(0, |index| index as i64 + 1))
            }
            Operation::Index => member_at(list(0), integer(1), span)?,
            Operation::Lookup => self.look_up(list(0), &operands[1], span)?,

            Operation::Cells => self.remembered(operation, operands, span, |this| {
                this.cells_holding(list(0), span)
            })?,
            Operation::Everywhere => self.remembered(operation, operands, span, |this| {
                this.cells_where(|_is_on_border| true, span)
            })?,
            Operation::Border => self.remembered(operation, operands, span, |this| {
                this.cells_where(|is_on_border| is_on_border, span)
            })?,
            Operation::Inside => self.remembered(operation, operands, span, |this| {
                this.cells_where(|is_on_border| !is_on_border, span)
            })?,
            Operation::DistanceField => self.remembered(operation, operands, span, |this| {
                this.distances(list(0), list(1), list(2), span)
            })?,
            Operation::BoardAt | Operation::OnBoards(_) => {
                unreachable!("`boards` takes these, with the type of their result")
            }
        })
    }

    fn range(&mut self, first: &Value, last: &Value, span: Span) -> Evaluated<Value> {
        match (first, last) {
            (Tile(OUTSIDE), _) | (_, Tile(OUTSIDE)) => Err(Fault::not_a_tile(span)),
            (&Tile(first), &Tile(last)) => Ok(Value::list_of((first..=last).map(Tile))),
            (&Integer(first), &Integer(last)) => {
                self.burn(last.saturating_sub(first).max(0) as u64, span)?;
                Ok(Value::list_of((first..=last).map(Integer)))
            }
            _ => unreachable!("there is no range from {first:?} to {last:?}"),
        }
    }

    fn around(&mut self, reach: i64, span: Span) -> Evaluated<Value> {
        let reach = reach.max(0);
        let width = (reach as u64).saturating_mul(2).saturating_add(1);
        self.burn(width.saturating_pow(2), span)?;
        // A reach that does not fit in 32 bits has run out of fuel.
        let side = || -(reach as i32)..=reach as i32;
        let offsets = side().flat_map(|row| side().map(move |col| Offset::new(row, col)));
        Ok(Value::list_of(
            offsets
                .filter(|offset| *offset != Offset::STAY)
                .map(Direction),
        ))
    }

    fn index_of(
        &mut self,
        value: &Value,
        members: &[Value],
        span: Span,
    ) -> Evaluated<Option<usize>> {
        self.burn(members.len() as u64 / MEMBERS_SEARCHED_PER_FUEL, span)?;
        Ok(members.iter().position(|member| member == value))
    }

    fn look_up(&mut self, table: &[Value], key: &Value, span: Span) -> Evaluated<Value> {
        let keys = table[0].members();
        let values = table[1].members();
        match self.index_of(key, keys, span)? {
            Some(index) => Ok(values[index].clone()),
            None => Err(Fault::no_such_key(key, span)),
        }
    }

    /// A list that takes a pass over the grid, and so is made only once for the same operands.
    fn remembered(
        &mut self,
        operation: Operation,
        operands: &[Value],
        span: Span,
        make: impl FnOnce(&mut Self) -> Evaluated<Value>,
    ) -> Evaluated<Value> {
        let key = (operation, operands.to_vec());
        if let Some(list) = self.places.get(&key) {
            return Ok(list.clone());
        }
        self.burn(self.case.grid.area() as u64 / CELLS_SCANNED_PER_FUEL, span)?;
        let list = make(self)?;
        self.places.insert(key, list.clone());
        Ok(list)
    }

    fn cells_holding(&mut self, tiles: &[Value], span: Span) -> Evaluated<Value> {
        let grid = &self.case.grid;
        let codes: Vec<i64> = tiles.iter().map(Value::integer).collect();
        let cells = grid
            .holding(&codes)
            .into_iter()
            .map(|index| grid.cell(index));
        self.list_of_cells(cells.collect(), span)
    }

    /// `is_wanted` is told whether a cell lies on the border.
    fn cells_where(&mut self, is_wanted: fn(bool) -> bool, span: Span) -> Evaluated<Value> {
        let grid = &self.case.grid;
        let is_on_border = |cell: &Cell| {
            [1, grid.rows as i32].contains(&cell.row) || [1, grid.cols as i32].contains(&cell.col)
        };
        let everywhere = (0..grid.area()).map(|index| grid.cell(index));
        let cells = everywhere.filter(|cell| is_wanted(is_on_border(cell)));
        self.list_of_cells(cells.collect(), span)
    }

    fn list_of_cells(&mut self, cells: Vec<Cell>, span: Span) -> Evaluated<Value> {
        self.burn(cells.len() as u64, span)?;
        Ok(Value::list_of(cells.into_iter().map(Value::Cell)))
    }

    /// A breadth-first search from all the sources at once.
    fn distances(
        &mut self,
        sources: &[Value],
        moves: &[Value],
        avoided: &[Value],
        span: Span,
    ) -> Evaluated<Value> {
        let grid = &self.case.grid;
        self.burn(
            (grid.area() * moves.len()) as u64 / MOVES_TRIED_PER_FUEL,
            span,
        )?;
        let avoided = set_of(avoided);
        let mut distances = vec![NEVER; grid.area()];
        let mut queue = VecDeque::new();
        let mut visit = |cell: Cell, distance: i64, queue: &mut VecDeque<_>| {
            if let Some(index) = grid.index(cell).filter(|&index| distances[index] == NEVER) {
                distances[index] = distance;
                queue.push_back((cell, distance));
            }
        };
        for source in sources {
            visit(source.cell(), 0, &mut queue);
        }
        while let Some((cell, distance)) = queue.pop_front() {
            for offset in moves.iter().map(Value::direction) {
                if let Some(landing) = self.landing(moved(cell, offset))
                    && !avoided.contains(&self.tile_at(landing))
                {
                    visit(landing, distance + 1, &mut queue);
                }
            }
        }
        Ok(Value::list_of(distances.into_iter().map(Integer)))
    }
}

/// `left + right` if the sign is 1, and `left - right` if it is -1.
fn sum(left: &Value, sign: i64, right: &Value, span: Span) -> Evaluated<Value> {
    let exact = || i128::from(left.integer()) + i128::from(sign) * i128::from(right.integer());
    let summed = || {
        let (row, col) = coordinates(left);
        let (rows, cols) = coordinates(right);
        (row + sign * rows, col + sign * cols)
    };
    let result = match (left, right) {
        (Tile(OUTSIDE), _) | (_, Tile(OUTSIDE)) => return Err(Fault::not_a_tile(span)),
        (Integer(_), Integer(_)) | (Tile(_), Tile(_)) => narrowed(exact()),
        (Tile(_), Integer(_)) => {
            let code = u8::try_from(exact()).ok().filter(u8::is_ascii);
            return code
                .map(|code| Tile(code.into()))
                .ok_or_else(|| Fault::not_a_tile(span));
        }
        (Value::Cell(_), Direction(_)) => {
            let (row, col) = summed();
            cell(row, col)
        }
        (Value::Cell(_), Value::Cell(_)) | (Direction(_), Direction(_)) => {
            let (rows, cols) = summed();
            offset(rows, cols)
        }
        _ => unreachable!("{left:?} and {right:?} have no sum or difference"),
    };
    result.ok_or_else(|| Fault::overflow(span))
}

/// A multiple of an integer or of a direction, unless it overflows.
fn product(value: &Value, times: i64) -> Option<Value> {
    if let Integer(integer) = value {
        return integer.checked_mul(times).map(Integer);
    }
    let (rows, cols) = coordinates(value);
    offset(rows.checked_mul(times)?, cols.checked_mul(times)?)
}

/// Euclid's algorithm.
fn gcd(left: i64, right: i64) -> i128 {
    let mut left = left.unsigned_abs();
    let mut right = right.unsigned_abs();
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left.into()
}

fn lcm(left: i64, right: i64) -> i128 {
    (i128::from(left) * i128::from(right)).abs() / gcd(left, right).max(1)
}

/// The integer, if it fits in 64 bits.
fn narrowed(integer: i128) -> Option<Value> {
    integer.try_into().ok().map(Integer)
}

/// The row and the column of a cell or a direction.
fn coordinates(value: &Value) -> (i64, i64) {
    match *value {
        Value::Cell(Cell { row, col }) | Direction(Offset { row, col }) => (row.into(), col.into()),
        _ => unreachable!("{value:?} was checked to be a cell or a direction"),
    }
}

fn coordinate(value: i64) -> Option<i32> {
    (-FARTHEST_COORDINATE..=FARTHEST_COORDINATE)
        .contains(&value)
        .then_some(value as i32)
}

fn offset(rows: i64, cols: i64) -> Option<Value> {
    Some(Direction(Offset::new(coordinate(rows)?, coordinate(cols)?)))
}

fn cell(row: i64, col: i64) -> Option<Value> {
    Some(Value::Cell(Cell {
        row: coordinate(row)?,
        col: coordinate(col)?,
    }))
}

/// It cannot overflow, since no coordinate is beyond [`FARTHEST_COORDINATE`].
pub(super) fn moved(cell: Cell, offset: Offset) -> Cell {
    Cell {
        row: cell.row + offset.row,
        col: cell.col + offset.col,
    }
}

/// Positions count from 1.
pub(super) fn member_at(members: &[Value], position: i64, span: Span) -> Evaluated<Value> {
    if !(1..=members.len() as i64).contains(&position) {
        return Err(Fault::no_such_position(position, members.len(), span));
    }
    Ok(members[position as usize - 1].clone())
}

fn set_of(members: &[Value]) -> HashSet<&Value> {
    members.iter().collect()
}

fn total_length(lists: &[Value]) -> u64 {
    lists.iter().map(|list| list.members().len() as u64).sum()
}
