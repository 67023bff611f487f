//! Small pieces of English.

use crate::analysis::Explanation;
use crate::input::Grid;
use crate::outcome::Step;
use crate::rules::{Problem, Value};

/// `1 action`, `1,200 actions`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count as u64), if count == 1 { "" } else { "s" })
}

/// `1,200`.
pub(super) fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// `a, b or c`, or with too many, `a, b or 7 others`.
pub(super) fn listed(words: &[String], conjunction: &str) -> String {
    const MOST: usize = 8;
    match words {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] if words.len() <= MOST => format!("{} {conjunction} {last}", first.join(", ")),
        _ => format!("{} {conjunction} {} others", words[..MOST - 2].join(", "), words.len() - (MOST - 2)),
    }
}

/// `row 3, column 5`, and how many others there are. A sample does not tell how many.
pub(super) fn places(grid: &Grid, cells: &[usize], is_sample: bool) -> String {
    let first = grid.cell(cells[0]);
    match cells.len() - 1 {
        0 => first.to_string(),
        _ if is_sample => format!("{first} (and elsewhere)"),
        others => format!("{first} (and {})", counted(others, "other cell")),
    }
}

/// `go 3`. A bare `true` says nothing, so a boolean goes by its parameter's name.
pub(super) fn action_words(problem: &Problem, step: &Step) -> String {
    let Some(action) = step.action.map(|action| &problem.actions[action]) else { return "start".to_owned() };
    action.parameters.iter().zip(&step.arguments).fold(action.name.clone(), |words, (parameter, argument)| {
        match argument {
            Value::Boolean(true) => format!("{words} {}", problem.locals[parameter.local]),
            Value::Boolean(false) => words,
            _ => format!("{words} {argument}"),
        }
    })
}

/// A variable's value. In a set, a cell goes by its tile too: `{a(3,1), a(2,3)}`.
pub(super) fn shown(explanation: &Explanation, value: &Value) -> String {
    let Value::List(members) = value else { return value.to_string() };
    format!("{{{}}}", members.iter().map(|value| member(explanation, value)).collect::<Vec<_>>().join(", "))
}

pub(super) fn member(explanation: &Explanation, value: &Value) -> String {
    match (value, tile_of(explanation, value)) {
        (Value::Cell(cell), Some(tile)) => format!("{tile}({},{})", cell.row, cell.col),
        _ => value.to_string(),
    }
}

/// The tile at a value, if that is a cell of the grid.
pub(super) fn tile_of(explanation: &Explanation, value: &Value) -> Option<Value> {
    let (grid, Value::Cell(cell)) = (&explanation.case.grid, value) else { return None };
    Some(explanation.problem.layout.grid.alphabet.value(grid.code(grid.index(*cell)?)))
}

/// The text, cut to so many characters.
pub(super) fn clipped(text: &str, most: usize) -> String {
    if text.chars().nth(most).is_none() {
        text.to_owned()
    } else {
        text.chars().take(most - 1).chain(['…']).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_lists_and_clips() {
        assert_eq!([counted(1, "cell"), counted(1_002_003, "cell")], ["1 cell", "1,002,003 cells"]);
        let words: Vec<String> = ('a'..='i').map(String::from).collect();
        assert_eq!([listed(&words[..3], "or"), listed(&words, "and")], ["a, b or c", "a, b, c, d, e, f and 3 others"]);
        assert_eq!([clipped("로봇로봇", 4), clipped("로봇로봇로", 4)], ["로봇로봇", "로봇로…"]);
    }
}
