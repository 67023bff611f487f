//! The changes to try on a case, the boldest first. Each gives a simpler case, so shrinking ends.

use std::iter::successors;
use std::ops::Range;

use super::change::{Change, tile_counts};
use crate::input::Case;
use crate::rules::tree::{Alphabet, FieldKind, Layout, ListField, Size};
use crate::rules::{Cell, Problem, Value};

/// Lists changes to a case. The last argument is the code of the plainest tile.
type Pass = fn(&Problem, &Case, i64) -> Vec<Change>;

pub(super) const PASSES: [Pass; 7] = [
    bold_cuts,
    cleared_kinds,
    cuts,
    fields,
    cuts_with_lowered_field,
    clearings,
    lowerings,
];

/// A cut is bold if it takes at least one in so many of the rows or of the columns.
const BOLD_SHARE: usize = 4;
/// On a square with no longer sides than this, every row is tried with every column.
const MOST_PAIRED_SIDE: usize = 8;
/// No more kinds of tile than this are cleared, one kind at a time.
const MOST_KINDS: usize = 64;
/// A grid is cleared in no more pieces than this, however large it is.
const MOST_PIECES: usize = 512;
/// The most cells or members whose numbers are lowered one by one, and the most pieces in which a
/// further grid is cleared.
const MOST_LOWERED: usize = 64;

fn bold_cuts(problem: &Problem, case: &Case, floor: i64) -> Vec<Change> {
    let mut changes = cuts(problem, case, floor);
    changes.retain(|change| match change {
        Change::Cut { rows, cols, .. } => {
            BOLD_SHARE * rows.len() >= case.rows() || BOLD_SHARE * cols.len() >= case.cols()
        }
        _ => true,
    });
    changes
}

/// Clears every tile of one kind.
fn cleared_kinds(problem: &Problem, case: &Case, floor: i64) -> Vec<Change> {
    let mut changes = Vec::new();
    for code in other_codes(case, floor).into_iter().rev().take(MOST_KINDS) {
        changes.extend(with_twin(&problem.layout.grid.alphabet, code, floor));
        changes.push(Change::Recode(vec![(code, floor)]));
    }
    changes
}

/// Removes layers, rows and columns. Of the latter, those that leave the fewest cells come first.
fn cuts(problem: &Problem, case: &Case, _: i64) -> Vec<Change> {
    let mut spans = Vec::new();
    spans.extend(pieces(case.rows(), 1).map(|rows| (rows, 0..0)));
    spans.extend(pieces(case.cols(), 1).map(|cols| (0..0, cols)));
    if case.rows() == case.cols() {
        spans.extend(square_spans(case.rows()));
    }
    spans.retain(|(rows, cols)| rows.len() < case.rows() && cols.len() < case.cols());
    spans.sort_by_key(|(rows, cols)| (case.rows() - rows.len()) * (case.cols() - cols.len()));

    let layers = match problem.layout.grid.layers {
        Some(Size::Field(field)) => case.fields[field].integer() as usize,
        Some(Size::Fixed(_)) | None => 0,
    };
    let mut changes: Vec<Change> = (0..layers).rev().map(Change::CutLayer).collect();
    for (rows, cols) in spans {
        changes.extend([false, true].map(|rescues| Change::Cut {
            rows: rows.clone(),
            cols: cols.clone(),
            rescues,
        }));
    }
    changes
}

/// A grid that must be square has to lose as many columns as rows.
fn square_spans(side: usize) -> Vec<(Range<usize>, Range<usize>)> {
    let mut spans = Vec::new();
    for rows in pieces(side, 1) {
        let mut partners = vec![rows.clone(), 0..rows.len(), side - rows.len()..side];
        if rows.len() == 1 && side <= MOST_PAIRED_SIDE {
            partners.extend((0..side).map(|col| col..col + 1));
        }
        spans.extend(partners.into_iter().map(|cols| (rows.clone(), cols)));
    }
    spans
}

/// Lowers numbers, moves cells towards the top left, and shortens lists.
pub(super) fn fields(problem: &Problem, case: &Case, _: i64) -> Vec<Change> {
    let sizes = sizes(&problem.layout);
    let uses_as_size = |field: usize| {
        sizes
            .iter()
            .filter(|&&size| size == Size::Field(field))
            .count()
    };
    let mut changes = Vec::new();
    for (number, (field, value)) in problem.layout.fields.iter().zip(&case.fields).enumerate() {
        let set = |value| Change::Field(number, value);
        match &field.kind {
            FieldKind::Integer if uses_as_size(number) == 0 => {
                changes.extend(towards(0, value.integer()).map(Value::Integer).map(set));
            }
            FieldKind::Cell(_) => {
                changes.extend(towards_top_left(value.cell()).map(Value::Cell).map(set));
            }
            FieldKind::Letters { none, .. } => {
                let writable = shorter_lists(value.members())
                    .filter(|rest| none.is_some() || !rest.is_empty());
                changes.extend(writable.map(Value::list_of).map(set));
            }
            FieldKind::List(ListField { count: None, .. }) => {
                let writable = shorter_lists(value.members())
                    .filter(|rest| problem.layout.is_call() || !rest.is_empty());
                changes.extend(writable.map(Value::list_of).map(set));
            }
            FieldKind::Board(grid) => {
                changes.extend(plainer_boards(&grid.alphabet, value.members()).map(set))
            }
            FieldKind::Integers(Size::Field(count))
            | FieldKind::Cells(Size::Field(count), _)
            | FieldKind::List(ListField {
                count: Some(Size::Field(count)),
                ..
            }) if uses_as_size(*count) == 1 => {
                for rest in shorter_lists(value.members()) {
                    let new_count = Change::Field(*count, Value::Integer(rest.len() as i64));
                    changes.push(Change::Both(Box::new([
                        new_count,
                        set(Value::list_of(rest)),
                    ])));
                }
            }
            FieldKind::Integer
            | FieldKind::Word(_)
            | FieldKind::Integers(_)
            | FieldKind::List(_)
            | FieldKind::Cells(..) => {}
        }
        if let FieldKind::List(list) = &field.kind {
            changes.extend(
                with_lower_member(list, value.members())
                    .into_iter()
                    .map(set),
            );
        }
    }
    changes
}

/// Cells above this one, and then cells to its left.
fn towards_top_left(Cell { row, col }: Cell) -> impl Iterator<Item = Cell> {
    let lesser = |line: i32| towards(1, line.into()).map(|line| line as i32);
    let higher = lesser(row).map(move |row| Cell { row, col });
    let further_left = lesser(col).map(move |col| Cell { row, col });
    higher.chain(further_left)
}

/// The list with one number of one member lowered.
fn with_lower_member(list: &ListField, members: &[Value]) -> Vec<Value> {
    if members.len() > MOST_LOWERED {
        return Vec::new();
    }
    let is_integer = |&part: &usize| matches!(list.parts[part].kind, FieldKind::Integer);
    let mut lists = Vec::new();
    for (at, member) in members.iter().enumerate() {
        for part in (0..list.parts.len()).filter(is_integer) {
            for lowered in towards(0, list.split(member)[part].integer()) {
                let mut parts = list.split(member).to_vec();
                parts[part] = Value::Integer(lowered);
                let mut changed = members.to_vec();
                changed[at] = list.member_of(parts);
                lists.push(Value::list_of(changed));
            }
        }
    }
    lists
}

/// A further grid, with a stretch of it turned to its first tile.
fn plainer_boards(alphabet: &Alphabet, tiles: &[Value]) -> impl Iterator<Item = Value> {
    let plain = alphabet.codes().next().map(|code| alphabet.value(code));
    pieces(tiles.len(), tiles.len().div_ceil(MOST_LOWERED)).filter_map(move |stretch| {
        let mut tiles = tiles.to_vec();
        tiles[stretch].fill(plain.clone()?);
        Some(Value::list_of(tiles))
    })
}

/// Every size that the layout states: of the grid, and of its lists.
fn sizes(layout: &Layout) -> Vec<Size> {
    let mut sizes = Vec::new();
    sizes.extend(layout.grid.size.into_iter().flat_map(<[Size; 2]>::from));
    sizes.extend(layout.grid.layers);
    sizes.extend(layout.fields.iter().filter_map(|field| field.kind.count()));
    sizes
}

/// A cut, and a number lowered to match: a budget that only just lasts must shrink with the route.
fn cuts_with_lowered_field(problem: &Problem, case: &Case, floor: i64) -> Vec<Change> {
    let cuts = cuts(problem, case, floor);
    let mut changes = Vec::new();
    for lowering in fields(problem, case, floor) {
        let Change::Field(field, Value::Integer(lowered)) = lowering else {
            continue;
        };
        let saved = case.fields[field].integer().abs_diff(lowered);
        for cut in &cuts {
            let Change::Cut { rows, cols, .. } = cut else {
                continue;
            };
            let lines = (rows.len() + cols.len()) as u64;
            // A route crosses each line once, or there and back.
            if saved == lines || saved == 2 * lines {
                changes.push(Change::Both(Box::new([lowering.clone(), cut.clone()])));
            }
        }
    }
    changes
}

/// Turns stretches of cells to floor.
fn clearings(_: &Problem, case: &Case, _: i64) -> Vec<Change> {
    let area = case.grid.area();
    pieces(area, area.div_ceil(MOST_PIECES))
        .map(Change::Clear)
        .collect()
}

/// Smaller numbers, or earlier letters.
fn lowerings(problem: &Problem, case: &Case, floor: i64) -> Vec<Change> {
    match &problem.layout.grid.alphabet {
        Alphabet::Integers { .. } => smaller_numbers(case, floor),
        letters @ Alphabet::Characters(_) => earlier_letters(letters, &other_codes(case, floor)),
    }
}

fn smaller_numbers(case: &Case, floor: i64) -> Vec<Change> {
    let halves = other_codes(case, floor)
        .into_iter()
        .map(|code| (code, floor.midpoint(code)));
    let gains = halves.filter(|&(code, half)| half.abs_diff(floor) < code.abs_diff(floor));
    let mut changes = vec![Change::Recode(gains.collect())];
    if case.grid.area() <= MOST_LOWERED {
        for index in 0..case.grid.area() {
            changes.extend(
                towards(floor, case.grid.code(index)).map(|code| Change::Tile(index, code)),
            );
        }
    }
    changes
}

/// Renames each key and its door to the first pair of letters that is free.
fn earlier_letters(alphabet: &Alphabet, codes: &[i64]) -> Vec<Change> {
    let is_free = |letter: &i64| {
        alphabet
            .twin(*letter)
            .is_some_and(|twin| !codes.contains(letter) && !codes.contains(&twin))
    };
    let rename = |&code: &i64| {
        let first = if (code as u8).is_ascii_lowercase() {
            b'a'
        } else {
            b'A'
        };
        with_twin(alphabet, code, (i64::from(first)..code).find(is_free)?)
    };
    codes.iter().filter_map(rename).collect()
}

/// Recodes a letter together with its other case, as a key and its door stand or fall together.
fn with_twin(alphabet: &Alphabet, from: i64, to: i64) -> Option<Change> {
    Some(Change::Recode(vec![
        (from, to),
        (alphabet.twin(from)?, alphabet.twin(to).unwrap_or(to)),
    ]))
}

/// The codes that the grid holds besides the floor, rising.
fn other_codes(case: &Case, floor: i64) -> Vec<i64> {
    tile_counts(&case.grid)
        .into_iter()
        .map(|(code, _)| code)
        .filter(|&code| code != floor)
        .collect()
}

/// Halves, then quarters, and so on down to the least size, each from the last piece to the first.
fn pieces(length: usize, least: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = successors(Some(length.div_ceil(2)), move |&size| {
        (size > least).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (0..length)
            .step_by(size)
            .rev()
            .map(move |start| start..length.min(start + size))
    })
}

/// The list without each of its pieces.
fn shorter_lists(members: &[Value]) -> impl Iterator<Item = Vec<Value>> {
    let pieces = (!members.is_empty()).then(|| pieces(members.len(), 1));
    pieces
        .into_iter()
        .flatten()
        .map(|gone| [&members[..gone.start], &members[gone.end..]].concat())
}

/// Values between a target and a number, nearest the target first.
fn towards(target: i64, number: i64) -> impl Iterator<Item = i64> {
    let whole_gap = i128::from(number) - i128::from(target);
    let gaps = successors(Some(whole_gap), |gap| Some(gap / 2)).take_while(|&gap| gap != 0);
    gaps.map(move |gap| (i128::from(number) - gap) as i64)
}
