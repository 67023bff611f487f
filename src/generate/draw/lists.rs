//! Draws and changes the members of the lists that procedures read: records, words and strings.

use rand::RngExt;

use super::evaluate;
use super::shape::Shape;
use crate::generate::chance::{Amount, Random, one_of};
use crate::generate::weights::{self, ListMutation};
use crate::input::Case;
use crate::reference::Interpreter;
use crate::rules::tree::{
    BoardOperation, ConditionKind, Expression, ExpressionKind, FieldKind, Layout, MemberRule,
    Operation, Quantifier, Reading, Size,
};
use crate::rules::{Problem, Value};

/// The integers, and the lengths, that are drawn where the rules give no limit.
const UNLIMITED: (i64, i64) = (1, 10);
/// No drawn list is longer, whatever the limits allow.
pub(super) const LONGEST_LIST: i64 = 200_000;
/// On a grid of a size that can vary, a list is no longer than this, or than the grid has cells.
const LONGEST_ON_SMALL_GRID: i64 = 1000;
/// The most letters in a member that is a word.
const LONGEST_WORD: i64 = 2;

/// The values that one part of a member may have.
pub(super) enum Options {
    Integers(i64, i64),
    /// The cells of the grid.
    Cells,
    Listed(Vec<Value>),
    Words(Vec<u8>),
}

impl Options {
    /// For a part of the members of a field. A list of single values has only the part 0.
    pub(super) fn of(problem: &Problem, case: &Case, field: usize, part: usize) -> Self {
        let kind = match &problem.layout.fields[field].kind {
            FieldKind::List(list) => &list.parts[part].kind,
            kind => kind,
        };
        match kind {
            FieldKind::Cell(_) | FieldKind::Cells(..) => Self::Cells,
            FieldKind::Word(words) => {
                Self::Listed(words.iter().map(|(_, value)| value.clone()).collect())
            }
            FieldKind::Letters { letters, .. } => Self::Words(letters.clone()),
            _ => {
                let conditions = problem.conditions.iter();
                let ends = conditions.filter_map(|it| range_of_part(&it.kind, field, part));
                let (least, most) = narrowest(problem, case, ends);
                Self::Integers(least, most)
            }
        }
    }

    pub(super) fn pick(&self, amount: Amount, case: &Case, random: &mut Random) -> Value {
        match self {
            Self::Integers(least, most) => Value::Integer(amount.pick(*least, *most, random)),
            Self::Cells => Value::Cell(case.grid.cell(random.random_range(0..case.grid.area()))),
            Self::Listed(values) => one_of(values, random).clone(),
            Self::Words(letters) => {
                let length = random.random_range(1..=LONGEST_WORD);
                Value::list_of(
                    (0..length).map(|_| Value::Tile(char::from(*one_of(letters, random)))),
                )
            }
        }
    }

    /// Each value once. Of words, only those of one letter.
    pub(super) fn all<'a>(&'a self, case: &'a Case) -> Box<dyn Iterator<Item = Value> + 'a> {
        match self {
            Self::Integers(least, most) => Box::new((*least..=*most).map(Value::Integer)),
            Self::Cells => {
                Box::new((0..case.grid.area()).map(|index| Value::Cell(case.grid.cell(index))))
            }
            Self::Listed(values) => Box::new(values.iter().cloned()),
            Self::Words(letters) => Box::new(
                letters
                    .iter()
                    .map(|&letter| Value::list_of([Value::Tile(letter.into())])),
            ),
        }
    }
}

/// The ends of the range, if the condition gives one for this part of a field's members.
fn range_of_part(condition: &ConditionKind, field: usize, part: usize) -> Option<[&Expression; 2]> {
    let ConditionKind::Members(list, MemberRule::Between(ends)) = condition else {
        return None;
    };
    (column_of(list) == Some((field, part))).then(|| ends.each_ref())
}

/// The ends of the range, if the condition is `count(field) in a..b`.
fn range_of_length(condition: &ConditionKind, field: usize) -> Option<[&Expression; 2]> {
    let ConditionKind::Holds(test) = condition else {
        return None;
    };
    let [length, range] = test.operands_of(Operation::In)? else {
        return None;
    };
    let [least, most] = range.operands_of(Operation::Range)? else {
        return None;
    };
    let list = &length.operands_of(Operation::Length)?[0];
    (list.reading()? == Reading::Field(field)).then_some([least, most])
}

/// What all the ranges allow together.
fn narrowest<'a>(
    problem: &Problem,
    case: &Case,
    ranges: impl Iterator<Item = [&'a Expression; 2]>,
) -> (i64, i64) {
    let mut interpreter = Interpreter::new(problem, case);
    let bounds = ranges.filter_map(|ends| evaluate::bounds(&mut interpreter, ends));
    bounds
        .reduce(|one, other| (one.0.max(other.0), one.1.min(other.1)))
        .unwrap_or(UNLIMITED)
}

/// The field and the part that `sharks.size` reads. A list of single values is its own part 0.
pub(super) fn column_of(list: &Expression) -> Option<(usize, usize)> {
    match &list.kind {
        ExpressionKind::Read(Reading::Field(field))
            if list.value_type.member()?.fields().is_none() =>
        {
            Some((*field, 0))
        }
        ExpressionKind::Quantify(Quantifier::Map, slot, pair) => {
            match (pair[0].reading()?, pair[1].operation()?) {
                (Reading::Field(field), Operation::OnBoards(BoardOperation::FieldOf(part)))
                    if pair[1].children()[0].reading() == Some(Reading::Local(*slot)) =>
                {
                    Some((field, part))
                }
                _ => None,
            }
        }
        _ => None,
    }
}

pub(super) fn draw_members(
    problem: &Problem,
    case: &Case,
    field: usize,
    count: usize,
    amount: Amount,
    random: &mut Random,
) -> Vec<Value> {
    let FieldKind::List(list) = &problem.layout.fields[field].kind else {
        let options = Options::of(problem, case, field, 0);
        return (0..count)
            .map(|_| options.pick(amount, case, random))
            .collect();
    };
    let options: Vec<Options> = (0..list.parts.len())
        .map(|part| Options::of(problem, case, field, part))
        .collect();
    let mut members = Vec::with_capacity(count);
    for _ in 0..count {
        let parts = options.iter().map(|it| it.pick(amount, case, random));
        members.push(list.member_of(parts.collect()));
    }
    members
}

/// A length for a list that tells its own, by `count(list) in a..b`.
pub(super) fn draw_length(
    problem: &Problem,
    case: &Case,
    field: usize,
    amount: Amount,
    random: &mut Random,
) -> usize {
    let conditions = problem.conditions.iter();
    let ranges = conditions.filter_map(|it| range_of_length(&it.kind, field));
    let (least, most) = narrowest(problem, case, ranges);
    let shortest = fewest_members(&problem.layout, field) as i64;
    let least = least.clamp(shortest, LONGEST_LIST);
    let most = most.min(longest_beside(problem, case).max(least));
    amount.pick(least, most, random) as usize
}

/// The longest list to draw beside this grid. A small case has to be quick, since many are tried.
pub(super) fn longest_beside(problem: &Problem, case: &Case) -> i64 {
    match problem.layout.grid.size {
        Some((Size::Fixed(_), Size::Fixed(_))) => LONGEST_LIST,
        _ => (case.grid.area() as i64).clamp(LONGEST_ON_SMALL_GRID, LONGEST_LIST),
    }
}

/// Whether an integer field says how long a list of records, words or other single values is.
pub(super) fn is_count(layout: &Layout, field: usize) -> bool {
    layout.fields.iter().any(|list| {
        matches!(list.kind, FieldKind::List(_)) && list.kind.count() == Some(Size::Field(field))
    })
}

/// How many members all those lists have together.
pub(super) fn members_in(problem: &Problem, case: &Case) -> usize {
    let fields = problem.layout.fields.iter().zip(&case.fields);
    fields
        .filter(|(field, _)| matches!(field.kind, FieldKind::List(_)))
        .map(|(_, list)| list.members().len())
        .sum()
}

/// In a text, a string with no count must have a letter, or it would not be there.
fn fewest_members(layout: &Layout, field: usize) -> usize {
    usize::from(layout.fields[field].kind.count().is_none() && !layout.is_call())
}

/// Gives a list other members, and its count with them.
///
/// `None` if the length would change but may not, as when a side or another list shares the count.
pub(super) fn set_members(
    layout: &Layout,
    fields: &mut [Value],
    field: usize,
    members: Vec<Value>,
) -> Option<()> {
    let count = layout.fields[field].kind.count();
    let users = layout
        .fields
        .iter()
        .filter(|other| other.kind.count() == count)
        .count();
    match count {
        _ if members.len() == fields[field].members().len() => {}
        None if members.len() >= fewest_members(layout, field) => {}
        Some(Size::Field(count)) if users == 1 && !Shape::is_stated_by(layout, count) => {
            fields[count] = Value::Integer(members.len() as i64);
        }
        _ => return None,
    }
    fields[field] = Value::list_of(members);
    Some(())
}

/// Changes, adds or removes one member.
pub(super) fn mutate(problem: &Problem, case: &mut Case, field: usize, random: &mut Random) {
    let mut members = case.fields[field].members().to_vec();
    let fresh = draw_members(problem, case, field, 1, Amount::Any, random).remove(0);
    let at = random.random_range(0..members.len().max(1));
    let mutation = one_of(weights::LIST_MUTATIONS, random);
    match (mutation, &problem.layout.fields[field].kind) {
        _ if members.is_empty() => members.push(fresh),
        (ListMutation::Add, _) => members.insert(at, fresh),
        (ListMutation::Remove, _) => drop(members.remove(at)),
        (ListMutation::Alter, FieldKind::List(list)) if list.has_records => {
            let mut parts = members[at].members().to_vec();
            let part = random.random_range(0..parts.len());
            parts[part] = fresh.members()[part].clone();
            members[at] = list.member_of(parts);
        }
        (ListMutation::Alter, _) => members[at] = fresh,
    }
    set_members(&problem.layout, &mut case.fields, field, members);
}
