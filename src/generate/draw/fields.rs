//! Draws the fields that are not sizes of the grid.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::landscape::Landscape;
use super::lists::LONGEST_LIST;
use super::palette::Palette;
use super::shape::Shape;
use super::{evaluate, lists};
use crate::generate::chance::{Amount, Random, one_of, percent};
use crate::generate::weights;
use crate::input::{Case, Grid};
use crate::reference::Interpreter;
use crate::rules::tree::{
    ConditionKind, Expression, ExpressionKind, FieldKind, ListField, MemberRule, Operation,
    Quantifier, Reading, Size,
};
use crate::rules::{Cell, NEVER, Problem, Value};

/// How far an integer may go above its least when the rules give no limit.
const UNLIMITED_WIDTH: i64 = 9;

/// Gives every field but the sizes a value.
pub(super) fn draw_all(problem: &Problem, case: &mut Case, amount: Amount, random: &mut Random) {
    // A range may read a later field, so all of them get a value of the right type first.
    for (value, field) in case.fields.iter_mut().zip(&problem.layout.fields) {
        match &field.kind {
            FieldKind::Integer => {}
            FieldKind::Cell(_) => *value = Value::Cell(Cell { row: 1, col: 1 }),
            FieldKind::Word(words) => *value = words[0].1.clone(),
            FieldKind::Letters { .. }
            | FieldKind::Integers(_)
            | FieldKind::Cells(..)
            | FieldKind::List(_) => *value = Value::list_of([]),
            FieldKind::Board(grid) => {
                *value = Value::list_of(vec![grid.alphabet.outside(); case.grid.area()])
            }
        }
    }
    for field in free(problem) {
        let amount = if amount == Amount::Any {
            *one_of(weights::AMOUNTS, random)
        } else {
            amount
        };
        draw(problem, case, field, amount, random);
    }
}

/// The fields that can change while the grid stays.
pub(super) fn free(problem: &Problem) -> Vec<usize> {
    (0..problem.layout.fields.len())
        .filter(|&field| !Shape::is_stated_by(&problem.layout, field))
        .collect()
}

/// Gives a field a new value, from a random part of its range.
pub(super) fn redraw(problem: &Problem, case: &mut Case, field: usize, random: &mut Random) {
    let amount = *one_of(weights::AMOUNTS, random);
    draw(problem, case, field, amount, random);
}

fn draw(problem: &Problem, case: &mut Case, field: usize, amount: Amount, random: &mut Random) {
    case.fields[field] = match &problem.layout.fields[field].kind {
        FieldKind::Integer => {
            let (least, mut most) = range(problem, case, field);
            if lists::is_count(&problem.layout, field) {
                most = most.min(lists::longest_beside(problem, case).max(least));
            }
            Value::Integer(amount.pick(least, most, random))
        }
        FieldKind::Cell(_) => any_cell(case, random),
        FieldKind::Word(words) => one_of(words, random).1.clone(),
        FieldKind::Letters { letters, none } => {
            let least = if none.is_some() { 0 } else { 1 };
            let count = amount.pick(least, letters.len() as i64, random);
            some_letters(letters, count as usize, case, random)
        }
        FieldKind::List(ListField { count: None, .. }) => {
            let length = lists::draw_length(problem, case, field, amount, random);
            let amount = for_members(amount);
            let members = lists::draw_members(problem, case, field, length, amount, random);
            Value::list_of(members)
        }
        // The list is filled below.
        FieldKind::Integers(_) | FieldKind::Cells(..) | FieldKind::List(_) => Value::list_of([]),
        FieldKind::Board(layout) => {
            let mut palette = Palette::new(&layout.alphabet, Vec::new(), Vec::new());
            palette.guess_roles();
            let mut grid = Grid::filled(case.rows(), case.cols(), &layout.alphabet, palette.floor);
            Landscape::random(&palette, random).lay(&mut grid, random);
            grid.to_board(&layout.alphabet)
        }
    };
    fit_lists(problem, case, amount, random);
}

/// Members that are all the least, or all low, would make a dull list.
fn for_members(amount: Amount) -> Amount {
    if amount == Amount::Most {
        amount
    } else {
        Amount::Any
    }
}

fn some_letters(letters: &[u8], count: usize, case: &Case, random: &mut Random) -> Value {
    let mut letters = letters.to_vec();
    letters.shuffle(random);
    // Letters that the grid holds, in either case, are the ones that matter.
    if percent(weights::LETTERS_ON_GRID_CHANCE, random) {
        letters.sort_by_cached_key(|letter| {
            let codes = [
                letter.to_ascii_lowercase().into(),
                letter.to_ascii_uppercase().into(),
            ];
            case.grid.holding(&codes).is_empty()
        });
    }
    Value::list_of(
        letters[..count]
            .iter()
            .map(|&letter| Value::Tile(letter as char)),
    )
}

/// Cuts or extends each list to the length that its size says.
pub(super) fn fit_lists(problem: &Problem, case: &mut Case, amount: Amount, random: &mut Random) {
    for (field, declared) in problem.layout.fields.iter().enumerate() {
        let Some(size) = declared.kind.count() else {
            continue;
        };
        let length = size.among(&case.fields);
        let mut members = case.fields[field].members().to_vec();
        if members.len() != length {
            let amount = for_members(amount);
            members.truncate(length);
            let missing = length - members.len();
            if let FieldKind::Integers(_) = declared.kind {
                let (least, most) = range(problem, case, field);
                members
                    .extend((0..missing).map(|_| Value::Integer(amount.pick(least, most, random))));
            } else {
                members.extend(lists::draw_members(
                    problem, case, field, missing, amount, random,
                ));
            }
            case.fields[field] = Value::list_of(members);
        }
    }
}

pub(super) fn any_cell(case: &Case, random: &mut Random) -> Value {
    Value::Cell(case.grid.cell(random.random_range(0..case.grid.area())))
}

/// The values allowed for an integer field, or for each member of a list of integers.
pub(super) fn range(problem: &Problem, case: &Case, field: usize) -> (i64, i64) {
    let mut interpreter = Interpreter::new(problem, case);
    let mut low = None;
    let mut high = NEVER;
    for condition in &problem.conditions {
        if let Some(ends) = bounds_on(field, &condition.kind)
            && let Some((least, most)) = evaluate::bounds(&mut interpreter, ends)
        {
            low = low.max(Some(least));
            high = high.min(most);
        }
    }
    let low = low.unwrap_or(1);
    let high = if high == NEVER {
        low.saturating_add(UNLIMITED_WIDTH)
    } else {
        high
    };
    if is_length(problem, field) {
        (low.clamp(0, LONGEST_LIST), high.clamp(0, LONGEST_LIST))
    } else {
        (low, high)
    }
}

/// Whether an input can give this integer for a field, or for a member of it.
///
/// No condition says so where the field is a word that stands for a number, or a further grid.
pub(super) fn can_hold(kind: &FieldKind, integer: i64) -> bool {
    match kind {
        FieldKind::Word(words) => words
            .iter()
            .any(|(_, value)| *value == Value::Integer(integer)),
        FieldKind::Board(grid) => grid.alphabet.contains(integer),
        FieldKind::List(list) => can_hold(&list.parts[0].kind, integer),
        FieldKind::Integer | FieldKind::Integers(_) => true,
        FieldKind::Cell(_) | FieldKind::Cells(..) | FieldKind::Letters { .. } => false,
    }
}

/// Whether the field says how long a list is.
pub(super) fn is_length(problem: &Problem, field: usize) -> bool {
    problem
        .layout
        .fields
        .iter()
        .any(|other| other.kind.count() == Some(Size::Field(field)))
}

/// The ends of `field in a..b`, or of `all(x in field: x in a..b)`.
fn bounds_on(field: usize, condition: &ConditionKind) -> Option<[&Expression; 2]> {
    let is_field = |expression: &Expression| expression.reading() == Some(Reading::Field(field));
    match condition {
        ConditionKind::Within {
            subject,
            least,
            most,
        } if is_field(subject) => Some([least, most]),
        ConditionKind::Members(list, MemberRule::Between(ends)) if is_field(list) => {
            Some(ends.each_ref())
        }
        ConditionKind::Holds(Expression {
            kind: ExpressionKind::Quantify(Quantifier::All, local, parts),
            ..
        }) => {
            let [subject, body] = &**parts;
            let [member, list] = body.operands_of(Operation::In)? else {
                return None;
            };
            let [least, most] = list.operands_of(Operation::Range)? else {
                return None;
            };
            let is_about_members =
                is_field(subject) && member.reading() == Some(Reading::Local(*local));
            (is_about_members && list.varying_part().is_none()).then_some([least, most])
        }
        // Any other condition on the field is left to repair.
        _ => None,
    }
}
