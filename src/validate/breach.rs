//! The error for an input that fails a condition.

use crate::input::{Case, Place, Reader};
use crate::reference::{Breach, BreachKind};
use crate::rules::tree::{Binding, Condition};
use crate::rules::{Problem, Value};
use crate::text::{Diagnostic, Message, message};

/// More tiles than this are not listed in a sentence.
const MOST_TILES_LISTED: usize = 3;

/// Shows where the case that was read last fails a condition.
pub(super) fn breach_in_case(
    problem: &Problem,
    reader: &Reader,
    case: &Case,
    condition: &Condition,
    breach: &Breach,
) -> Diagnostic {
    let error = Diagnostic::error(headline(problem, condition, &breach.kind));
    let tile = breach.cell.and_then(|cell| case.grid.index(cell));
    let error = match (tile, breach.field) {
        (Some(index), _) if problem.layout.grid.is_given => reader.point(error, Place::Tile(index)),
        (_, Some(field)) => reader.point(error, Place::Field(field)),
        _ => {
            let label = message!("in the case that starts here", "여기서 시작하는 케이스");
            reader.point(error, Place::Case).label(label)
        }
    };
    citing(problem, condition, error)
}

/// Says that an input with so many cases fails a condition on their number.
pub(super) fn wrong_case_count(
    problem: &Problem,
    reader: &Reader,
    condition: &Condition,
    count: usize,
) -> Diagnostic {
    let error = Diagnostic::error(headline(problem, condition, &BreachKind::CaseCount(count)));
    citing(problem, condition, reader.point(error, Place::Input))
}

/// Adds the place of a condition in the rules.
fn citing(problem: &Problem, condition: &Condition, error: Diagnostic) -> Diagnostic {
    let label = match condition.binding {
        Binding::Required => message!("the rules rely on this", "규칙이 전제하는 조건"),
        Binding::Limit => message!("the judge's limit", "채점 사이트의 제한"),
        Binding::Assumed => message!("an assumed limit", "추정한 제한"),
    };
    problem.source.point(error, condition.span).label(label)
}

fn headline(problem: &Problem, condition: &Condition, found: &BreachKind) -> Message {
    let condition = problem.quote_condition(condition);
    match found {
        BreachKind::OutOfRange { subject, value } => {
            let name = problem.source.quote(*subject);
            let subject = Message::in_each(|locale| problem.about.term_for(name, locale));
            message!(
                "expected `{condition}`, but {subject} is {value}",
                "`{condition}` 조건을 만족해야 하는데, {subject} 값이 {value}입니다",
                subject
            )
        }
        BreachKind::DoesNotHold => message!(
            "expected `{condition}`, but it does not hold",
            "`{condition}` 조건을 만족해야 하는데, 그렇지 않습니다"
        ),
        BreachKind::Member(position, value) => message!(
            "expected `{condition}`, but member {position} is {value}",
            "`{condition}` 조건을 만족해야 하는데, {position}번째 원소가 {value}입니다",
            value
        ),
        BreachKind::OffGrid(cell) => message!(
            "expected `{condition}`, but {cell} is off the grid",
            "`{condition}` 조건을 만족해야 하는데, {cell} 칸이 격자 밖에 있습니다",
            cell
        ),
        BreachKind::WrongTile(cell, tile) => message!(
            "expected `{condition}`, but {cell} holds `{tile}`",
            "`{condition}` 조건을 만족해야 하는데, {cell}에 `{tile}` 타일이 있습니다",
            cell
        ),
        BreachKind::TileCount { tiles, count: 0 } => message!(
            "expected `{condition}`, but the grid has none of {tiles}",
            "`{condition}` 조건을 만족해야 하는데, \
             격자에 {tiles} 타일이 하나도 없습니다",
            tiles = naming(tiles)
        ),
        BreachKind::TileCount { tiles, count } => message!(
            "expected `{condition}`, but the grid has {count} of {tiles}",
            "`{condition}` 조건을 만족해야 하는데, \
             격자에 {tiles} 타일이 {count}개 있습니다",
            tiles = naming(tiles)
        ),
        BreachKind::CaseCount(count) => message!(
            "expected `{condition}`, but the input has {count}",
            "`{condition}` 조건을 만족해야 하는데, 입력의 케이스가 {count}개입니다"
        ),
        BreachKind::NoRoute => message!(
            "expected `{condition}`, but there is no route",
            "`{condition}` 조건을 만족해야 하는데, 목표까지 가는 경로가 없습니다"
        ),
    }
}

/// In Korean, the noun for a tile follows in the sentence.
fn naming(tiles: &[Value]) -> Message {
    if tiles.is_empty() || tiles.len() > MOST_TILES_LISTED {
        return message!("these tiles", "해당");
    }
    let quoted: Vec<String> = tiles.iter().map(|tile| format!("`{tile}`")).collect();
    Message::in_each(|locale| quoted.join(locale.pick(" or ", " 또는 ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_about_no_tiles_is_whole() {
        let rules = r#"input { held: letters "ab" or "0"; grid 1 by 1 of "ab"; require some held }
                       answer "1""#;
        let problem = Problem::parse("test.rules", rules).unwrap_or_else(|error| panic!("{error}"));
        let error = problem.read("in", b"0\na\n").next().unwrap().unwrap_err();
        assert_eq!(
            error.message(),
            "expected `some held`, but the grid has none of these tiles"
        );
    }
}
