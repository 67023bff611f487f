//! Cases as the judge lays them out.

use super::call::arguments;
use super::{Case, Grid, Tiles};
use crate::rules::tree::{Alphabet, CellFormat, FieldKind, Framing, GridLayout, Line, Size};
use crate::rules::{Problem, Value};

/// A whole input. There must be exactly one case unless the layout allows several.
pub(crate) fn write(problem: &Problem, cases: &[Case]) -> String {
    let mut text = write_opening(problem, cases.len());
    cases.iter().for_each(|case| write_case(problem, case, &mut text));
    text + &write_closing(problem)
}

/// What stands before so many cases.
pub(crate) fn write_opening(problem: &Problem, count: usize) -> String {
    if problem.layout.framing == Framing::Counted { format!("{count}\n") } else { String::new() }
}

/// What stands after the last case.
pub(crate) fn write_closing(problem: &Problem) -> String {
    match &problem.layout.framing {
        Framing::UntilSentinel(sentinel) => join(sentinel.iter().map(i64::to_string), " ") + "\n",
        _ => String::new(),
    }
}

/// Appends the lines of one case.
pub(crate) fn write_case(problem: &Problem, case: &Case, text: &mut String) {
    let layout = &problem.layout;
    if let Framing::Call { .. } = layout.framing {
        for argument in arguments(layout) {
            *text += &match argument {
                Some(field) => json_field(&layout.fields[field].kind, &case.fields[field]),
                None => json_grid(&layout.grid, &case.grid),
            };
            text.push('\n');
        }
        return;
    }
    for line in &layout.lines {
        match line {
            Line::Fields(numbers) => {
                let words = numbers.iter().map(|&field| plain_field(&layout.fields[field].kind, &case.fields[field]));
                let words = join(words.filter(|word| !word.is_empty()), " ");
                // An empty list of integers is an empty line, and an empty list of cells is no line.
                if !words.is_empty() || !matches!(layout.fields[numbers[0]].kind, FieldKind::Cells(..)) {
                    *text += &words;
                    text.push('\n');
                }
            }
            Line::Grid if layout.grid.is_given => plain_grid(&layout.grid, case, text),
            Line::Grid => {}
        }
    }
}

fn plain_grid(layout: &GridLayout, case: &Case, text: &mut String) {
    let height = layout.layers.and(layout.size).map(|(height, _)| match height {
        Size::Fixed(height) => height,
        Size::Field(field) => case.fields[field].integer() as usize,
    });
    for row in 0..case.grid.rows {
        push_row(&layout.alphabet, &case.grid, row, layout.spaced.then_some(' '), text);
        text.push('\n');
        if height.is_some_and(|height| (row + 1).is_multiple_of(height)) {
            text.push('\n');
        }
    }
}

fn push_row(alphabet: &Alphabet, grid: &Grid, row: usize, separator: Option<char>, text: &mut String) {
    let cells = row * grid.cols..(row + 1) * grid.cols;
    if let (Alphabet::Characters(_), Tiles::Narrow(codes), None) = (alphabet, &grid.tiles, separator) {
        return text.push_str(&String::from_utf8_lossy(&codes[cells]));
    }
    for index in cells.clone() {
        text.extend(separator.filter(|_| index > cells.start));
        match (alphabet, grid.code(index)) {
            (Alphabet::Characters(_), code) => text.push(char::from(code as u8)),
            (_, digit @ 0..=9) => text.push(char::from(b'0' + digit as u8)),
            (_, number) => text.push_str(&number.to_string()),
        }
    }
}

fn plain_field(kind: &FieldKind, value: &Value) -> String {
    match kind {
        FieldKind::Integer => value.to_string(),
        FieldKind::Cell(format) => cell(value, *format, " "),
        FieldKind::Word(words) => {
            words.iter().find(|(_, meaning)| meaning == value).expect("the value is that of a word").0.clone()
        }
        FieldKind::Letters { none: Some(none), .. } if value.members().is_empty() => none.clone(),
        FieldKind::Letters { .. } => join(value.members().iter().map(Value::to_string), ""),
        FieldKind::Integers(_) => join(value.members().iter().map(Value::to_string), " "),
        FieldKind::Cells(_, format) => join(value.members().iter().map(|member| cell(member, *format, " ")), "\n"),
    }
}

fn json_field(kind: &FieldKind, value: &Value) -> String {
    let json_cell = |value: &Value, format: CellFormat| format!("[{}]", cell(value, format, ","));
    match kind {
        FieldKind::Integer => value.to_string(),
        FieldKind::Cell(format) => json_cell(value, *format),
        FieldKind::Word(_) | FieldKind::Letters { .. } => json_string(&plain_field(kind, value)),
        FieldKind::Integers(_) => json_array(value.members().iter().map(Value::to_string)),
        FieldKind::Cells(_, format) => json_array(value.members().iter().map(|member| json_cell(member, *format))),
    }
}

fn json_grid(layout: &GridLayout, grid: &Grid) -> String {
    let are_integers = matches!(layout.alphabet, Alphabet::Integers { .. });
    json_array((0..grid.rows).map(|row| {
        let mut tiles = String::new();
        push_row(&layout.alphabet, grid, row, are_integers.then_some(','), &mut tiles);
        match (are_integers, layout.spaced) {
            (true, _) => format!("[{tiles}]"),
            (false, true) => json_array((0..tiles.len()).map(|col| json_string(&tiles[col..=col]))),
            (false, false) => json_string(&tiles),
        }
    }))
}

fn cell(value: &Value, format: CellFormat, separator: &str) -> String {
    let [row, col] = [value.cell().row, value.cell().col].map(|number| i64::from(number) - 1 + format.origin);
    if format.column_first { format!("{col}{separator}{row}") } else { format!("{row}{separator}{col}") }
}

fn json_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn json_array(members: impl Iterator<Item = String>) -> String {
    format!("[{}]", join(members, ","))
}

fn join(parts: impl Iterator<Item = String>, separator: &str) -> String {
    parts.collect::<Vec<_>>().join(separator)
}
