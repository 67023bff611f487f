//! Mistakes in taking a procedure's input in, and in giving its answer out.

use super::build::{arithmetic, exchanged, integer, on_boards, over, plus, read};
use super::rewriter::Rewriter;
use super::visit;
use crate::mistakes::kind::ProcedureMistake;
use crate::rules::tree::{
    BoardOperation, Expression, FieldKind, ListField, Operation, Piece, Quantifier, Reading, Sense,
    Type,
};
use crate::rules::{Problem, Value};

pub(super) fn rewrite(rewriter: &mut Rewriter) {
    for (number, field) in rewriter.problem.layout.fields.iter().enumerate() {
        match &field.kind {
            FieldKind::List(list) => misread_list(rewriter, number, list),
            kind => misread_word(rewriter, number, kind),
        }
    }
    misprint(rewriter);
}

fn misread_word(rewriter: &mut Rewriter, field: usize, kind: &FieldKind) {
    for [one, other] in confusable_words(kind) {
        let mistake = ProcedureMistake::SwapsWords(one.clone(), other.clone());
        rewriter.add(mistake, |problem| {
            change_field(problem, field, |value| exchanged(value, &one, &other));
        });
    }
}

fn change_field(problem: &mut Problem, field: usize, change: impl Fn(&Expression) -> Expression) {
    visit::expressions(problem, &mut |whole, _| {
        visit::parts(whole, &mut |part| {
            if part.reading() == Some(Reading::Field(field)) {
                *part = change(part);
            }
        });
    });
}

/// The pairs of directions or turns that a field gives as codes.
fn confusable_words(kind: &FieldKind) -> Vec<[Value; 2]> {
    /// With more words than this, there would be too many pairs.
    const MOST_WORDS: usize = 4;
    let FieldKind::Word(words) = kind else {
        return Vec::new();
    };
    let is_code =
        |(_, value): &(String, Value)| matches!(value, Value::Direction(_) | Value::Turn(_));
    if words.len() > MOST_WORDS || !words.iter().all(is_code) {
        return Vec::new();
    }
    let later = |at: usize| {
        words[at + 1..]
            .iter()
            .map(move |(_, other)| [words[at].1.clone(), other.clone()])
    };
    (0..words.len()).flat_map(later).collect()
}

fn misread_list(rewriter: &mut Rewriter, field: usize, list: &ListField) {
    let slot = rewriter.spare_local(2);
    let mut change_members = |mistake: ProcedureMistake, change: &dyn Fn(&mut [Expression])| {
        rewriter.add(mistake, |problem| {
            change_field(problem, field, |whole| {
                over(Quantifier::Map, slot, whole, |member| {
                    rebuilt(member, change)
                })
            });
        });
    };
    for (at, part) in list.parts.iter().enumerate() {
        for [one, other] in confusable_words(&part.kind) {
            let mistake = ProcedureMistake::SwapsWords(one.clone(), other.clone());
            change_members(mistake, &|parts| {
                parts[at] = exchanged(&parts[at], &one, &other)
            });
        }
        let is_integer = |kind: &FieldKind| matches!(kind, FieldKind::Integer);
        let next = list
            .parts
            .iter()
            .enumerate()
            .skip(at + 1)
            .find(|(_, next)| is_integer(&next.kind));
        if let Some((other, next)) = next.filter(|_| is_integer(&part.kind)) {
            let mistake = ProcedureMistake::SwapsFields(part.name.clone(), next.name.clone());
            change_members(mistake, &|parts| parts.swap(at, other));
        }
    }
}

/// A record with its fields changed. A single value counts as its own only field.
fn rebuilt(member: Expression, change: &dyn Fn(&mut [Expression])) -> Expression {
    let Some(fields) = member.value_type.fields() else {
        let mut only = [member];
        change(&mut only);
        let [changed] = only;
        return changed;
    };
    let field = |(number, (_, field)): (usize, &(String, Type))| {
        on_boards(
            BoardOperation::FieldOf(number),
            [member.clone()],
            field.clone(),
        )
    };
    let mut parts: Vec<Expression> = fields.iter().enumerate().map(field).collect();
    change(&mut parts);
    on_boards(BoardOperation::MakeRecord, parts, member.value_type.clone())
}

fn misprint(rewriter: &mut Rewriter) {
    let problem = rewriter.problem;
    let objective = problem
        .procedure
        .as_ref()
        .and_then(|procedure| procedure.objective.as_ref());
    for (at, piece) in problem.answer.found.iter().enumerate() {
        let Piece::Value(value) = piece else { continue };
        if value.value_type != Type::Integer || value.reading() == Some(Reading::Case) {
            continue;
        }
        let quote = rewriter.quote(value.span);
        let mut changes = vec![
            (
                ProcedureMistake::PrintsOneMore(quote.clone()),
                plus(value, 1),
            ),
            (
                ProcedureMistake::PrintsOneLess(quote.clone()),
                plus(value, -1),
            ),
            (ProcedureMistake::Overflows(quote), in_32_bits(value)),
        ];
        if value.reading() == Some(Reading::Best)
            && objective.is_some_and(|objective| objective.sense == Sense::Maximise)
        {
            let best = read(Reading::Best, Type::Integer);
            changes.push((
                ProcedureMistake::BestStartsAtZero,
                arithmetic(Operation::Maximum, [best, integer(0)]),
            ));
        }
        for (mistake, changed) in changes {
            rewriter.add(mistake, |problem| {
                problem.answer.found[at] = Piece::Value(changed)
            });
        }
    }
}

/// What a signed integer of 32 bits holds after it has wrapped round.
fn in_32_bits(number: &Expression) -> Expression {
    const VALUES: i64 = 1 << 32;
    let modulo = |number| arithmetic(Operation::Remainder, [number, integer(VALUES)]);
    // The first remainder keeps the sum from overflowing.
    let shifted = plus(&modulo(number.clone()), VALUES / 2);
    plus(&modulo(shifted), -VALUES / 2)
}
