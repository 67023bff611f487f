//! Makes the members of a list keep to a condition.

use hashbrown::HashSet;

use super::evaluate;
use super::lists::{Options, column_of, draw_members, set_members};
use crate::generate::chance::{Amount, Random};
use crate::input::Case;
use crate::rules::tree::{
    BoardOperation, Expression, ExpressionKind, FieldKind, MemberRule, Operation, Quantifier,
    Reading, Type,
};
use crate::rules::{Problem, Value};

/// How often a member is drawn at random, before a free value is looked for or it is given up on.
const ATTEMPTS: usize = 8;
/// How often the members that fail a condition of their own are drawn again.
const REDRAWS: usize = 60;
/// The most tiles that are told apart in a grid whose tiles must all differ.
const MOST_TILES: usize = 1 << 20;

/// Values of a case that can be read and written as one list.
#[derive(Clone, Copy)]
enum Column {
    /// A field, and a part of each of its members.
    Part(usize, usize),
    /// The tiles of a further grid, or of the first.
    Tiles(Option<usize>),
}

/// `None` if the list is not one that the input gives, or there are too few values.
pub(super) fn repair(
    problem: &Problem,
    list: &Expression,
    rule: &MemberRule,
    case: &mut Case,
    random: &mut Random,
) -> Option<()> {
    // In `apples + [top_left]`, only the first list is changed.
    let own = list
        .operands_of(Operation::Join)
        .map_or(list, |lists| &lists[0]);
    let column = Column::of(own)?;
    let options = column.options(problem, case);
    let mut values = evaluate::value(problem, own, case)?.members().to_vec();
    let others = evaluate::value(problem, list, case)?.members()[values.len()..].to_vec();
    match (rule, &options) {
        (MemberRule::Different, _) => make_different(&mut values, others, &options, case, random),
        (MemberRule::Between(_), &Options::Integers(least, most)) => {
            for value in &mut values {
                *value = Value::Integer(value.integer().min(most).max(least));
            }
        }
        (MemberRule::Rising, &Options::Integers(_, most)) => make_rising(&mut values, most),
        (MemberRule::Between(_) | MemberRule::Rising, _) => return None,
    }
    column.write(values, problem, case)
}

/// It cuts the list short where the values run out.
fn make_different(
    values: &mut Vec<Value>,
    taken: Vec<Value>,
    options: &Options,
    case: &Case,
    random: &mut Random,
) {
    let mut taken: HashSet<Value> = taken.into_iter().collect();
    let repeats: Vec<usize> = (0..values.len())
        .filter(|&at| !taken.insert(values[at].clone()))
        .collect();
    let mut in_order = options.all(case);
    for at in repeats {
        let drawn = (0..ATTEMPTS).map(|_| options.pick(Amount::Any, case, random));
        let Some(free) = drawn
            .chain(&mut in_order)
            .find(|value| !taken.contains(value))
        else {
            return values.truncate(at);
        };
        taken.insert(free.clone());
        values[at] = free;
    }
}

fn make_rising(values: &mut [Value], most: i64) {
    values.sort_unstable();
    let mut least = i64::MIN;
    let counts_after = (0..values.len() as i64).rev();
    for (value, still_to_come) in values.iter_mut().zip(counts_after) {
        let risen = value
            .integer()
            .max(least)
            .min(most.saturating_sub(still_to_come));
        least = risen.saturating_add(1);
        *value = Value::Integer(risen);
    }
}

/// For `all(member in list: …)`: draws the members that fail again, until none does.
pub(super) fn redraw_culprits(
    problem: &Problem,
    test: &Expression,
    case: &mut Case,
    random: &mut Random,
) -> Option<()> {
    let ExpressionKind::Quantify(Quantifier::All, slot, pair) = &test.kind else {
        return None;
    };
    let Reading::Field(field) = pair[0].reading()? else {
        return None;
    };
    let FieldKind::List(_) = problem.layout.fields[field].kind else {
        return None;
    };
    let verdicts = Expression {
        kind: ExpressionKind::Quantify(Quantifier::Map, *slot, pair.clone()),
        value_type: Type::Boolean.list(),
        span: test.span,
    };
    for _ in 0..REDRAWS {
        let verdicts = evaluate::value(problem, &verdicts, case)?;
        let culprits: Vec<usize> = (0..verdicts.members().len())
            .filter(|&at| !verdicts.members()[at].boolean())
            .collect();
        if culprits.is_empty() {
            return Some(());
        }
        let mut members = case.fields[field].members().to_vec();
        let fresh = draw_members(problem, case, field, culprits.len(), Amount::Any, random);
        for (at, member) in culprits.into_iter().zip(fresh) {
            members[at] = member;
        }
        case.fields[field] = Value::list_of(members);
    }
    None
}

impl Column {
    fn of(list: &Expression) -> Option<Self> {
        let Some([board, cells]) =
            list.operands_of(Operation::OnBoards(BoardOperation::BoardAtEach))
        else {
            return column_of(list).map(|(field, part)| Self::Part(field, part));
        };
        cells.operands_of(Operation::Everywhere)?;
        match (board.reading(), board.operation()) {
            (Some(Reading::Field(field)), _) => Some(Self::Tiles(Some(field))),
            (_, Some(Operation::OnBoards(BoardOperation::Grid))) => Some(Self::Tiles(None)),
            _ => None,
        }
    }

    fn options(self, problem: &Problem, case: &Case) -> Options {
        let layout = &problem.layout;
        let alphabet = match self {
            Self::Part(field, part) => return Options::of(problem, case, field, part),
            Self::Tiles(field) => match field.map(|field| &layout.fields[field].kind) {
                Some(FieldKind::Board(grid)) => &grid.alphabet,
                _ => &layout.grid.alphabet,
            },
        };
        Options::Listed(
            alphabet
                .codes()
                .take(MOST_TILES)
                .map(|code| alphabet.value(code))
                .collect(),
        )
    }

    fn write(self, values: Vec<Value>, problem: &Problem, case: &mut Case) -> Option<()> {
        let layout = &problem.layout;
        match self {
            Self::Tiles(_) if values.len() < case.grid.area() => return None,
            Self::Tiles(Some(field)) => case.fields[field] = Value::list_of(values),
            Self::Tiles(None) => {
                case.grid = case
                    .grid
                    .holding_board(&Value::list_of(values), &layout.grid.alphabet)
            }
            Self::Part(field, part) => {
                let kind = &layout.fields[field].kind;
                let old = case.fields[field].members().iter();
                let members = old
                    .zip(values)
                    .map(|(member, value)| with_part(kind, member, part, value))
                    .collect();
                set_members(layout, &mut case.fields, field, members)?;
            }
        }
        Some(())
    }
}

/// A member of a list of this kind, with one of its parts replaced.
fn with_part(kind: &FieldKind, member: &Value, part: usize, value: Value) -> Value {
    let FieldKind::List(list) = kind else {
        return value;
    };
    let mut parts = list.split(member).to_vec();
    parts[part] = value;
    list.member_of(parts)
}
