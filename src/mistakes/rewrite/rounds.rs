//! Mistakes in a run: in its rounds, in what is done at once, and in its choices.

use super::build::{
    and, apply, arithmetic, everywhere, integer, length, local, on_boards, over, plus, read,
    statement, test, trimmed, with, with_part,
};
use super::rewriter::Rewriter;
use super::visit;
use crate::mistakes::kind::ProcedureMistake;
use crate::rules::Problem;
use crate::rules::tree::{
    BoardOperation, Expression, ExpressionKind, Operation, Procedure, Quantifier, Reading,
    RoundSchedule, Rounds, Statement, StatementKind, Target, Type,
};

pub(super) fn rewrite(rewriter: &mut Rewriter) {
    let Some(procedure) = &rewriter.problem.procedure else {
        return;
    };
    // The start only gives the variables their first values, which no solution gets wrong.
    let statements =
        visit::all_statements(rewriter.problem).split_off(rewriter.problem.start.body.len());
    for original in &statements {
        update_in_place(rewriter, original);
        lose_sums(rewriter, original);
        copy_one_by_one(rewriter, original);
        narrow_choice(rewriter, original);
    }
    if let Some(rounds) = &procedure.rounds {
        miscount(rewriter, rounds);
        do_only_once(rewriter, rounds);
    }
    if procedure.chooses() {
        leave_changes_behind(rewriter);
    }
}

fn rounds_of(problem: &mut Problem) -> &mut Rounds {
    let procedure = problem.procedure.as_mut();
    procedure
        .and_then(|procedure| procedure.rounds.as_mut())
        .expect("the true rules have rounds")
}

fn replace(
    rewriter: &mut Rewriter,
    mistake: ProcedureMistake,
    original: &Statement,
    kind: &StatementKind,
) {
    rewriter.add(mistake, |problem| {
        visit::replace_statement(problem, original.span, kind)
    });
}

fn update_in_place(rewriter: &mut Rewriter, original: &Statement) {
    let one_by_one = match &original.kind {
        StatementKind::ForAtOnce(slot, list, body) => {
            StatementKind::For(*slot, list.clone(), body.clone())
        }
        StatementKind::Assign(target @ Target::Variable(number), board) => {
            let ExpressionKind::Quantify(Quantifier::Board, slot, pair) = &board.kind else {
                return;
            };
            let whole = read(Reading::Variable(*number), board.value_type.clone());
            let place = apply(
                Operation::BoardAt,
                [whole, local(*slot, &Type::Cell)],
                pair[1].value_type.clone(),
            );
            let store = StatementKind::Store(*target, None, Box::new([place, pair[1].clone()]));
            StatementKind::For(*slot, everywhere(), vec![statement(store)])
        }
        _ => return,
    };
    replace(
        rewriter,
        ProcedureMistake::UpdatesInPlace,
        original,
        &one_by_one,
    );
}

/// Inside `at once`, `x += 1` becomes `x = x + 1`, which forgets what other passes have added.
fn lose_sums(rewriter: &mut Rewriter, original: &Statement) {
    let StatementKind::ForAtOnce(_, _, body) = &original.kind else {
        return;
    };
    let mut inner: Vec<&Statement> = body.iter().collect();
    while let Some(change) = inner.pop() {
        inner.extend(change.blocks().into_iter().flatten());
        if let StatementKind::Store(target @ Target::Variable(number), Some(Operation::Add), pair) =
            &change.kind
            && pair[0].value_type == Type::Integer
        {
            let sum = arithmetic(Operation::Add, (**pair).clone());
            let overwrite = StatementKind::Store(*target, None, Box::new([pair[0].clone(), sum]));
            let name = rewriter.problem.variables[*number].name.clone();
            replace(
                rewriter,
                ProcedureMistake::LastWriterWins(name),
                change,
                &overwrite,
            );
        }
    }
}

/// `board[these] = board[those]` as a loop, in which a value is read after it has been overwritten.
fn copy_one_by_one(rewriter: &mut Rewriter, original: &Statement) {
    let StatementKind::Store(target, None, pair) = &original.kind else {
        return;
    };
    let [place, value] = &**pair;
    let reads_itself = value.is_several_parts()
        && value.children()[0].reading() == place.children().first().and_then(Expression::reading);
    if !place.is_several_parts() || !reads_itself {
        return;
    }
    let slot = rewriter.spare_local(0);
    let one_of = |parts: &Expression| {
        let position = apply(
            Operation::MakeList,
            [local(slot, &Type::Integer)],
            Type::Integer.list(),
        );
        let keys = &parts.children()[1];
        with_part(
            parts,
            1,
            on_boards(
                BoardOperation::MembersAt,
                [keys.clone(), position],
                keys.value_type.clone(),
            ),
        )
    };
    let positions = apply(
        Operation::Range,
        [integer(1), length(&place.children()[1])],
        Type::Integer.list(),
    );
    let copy = StatementKind::Store(*target, None, Box::new([one_of(place), one_of(value)]));
    let mistake = ProcedureMistake::CopiesOneByOne(rewriter.quote(original.span));
    replace(
        rewriter,
        mistake,
        original,
        &StatementKind::For(slot, positions, vec![statement(copy)]),
    );
}

fn narrow_choice(rewriter: &mut Rewriter, original: &Statement) {
    let StatementKind::Choose(chooser, target, options) = &original.kind else {
        return;
    };
    let [first_slot, second_slot] = [0, 1].map(|number| rewriter.spare_local(number));
    let subsets = options.operands_of(Operation::OnBoards(BoardOperation::Subsets));
    let pool = subsets.map_or(options, |operands| &operands[1]);
    let from = |pool: Expression| {
        if subsets.is_some() {
            with_part(options, 1, pool)
        } else {
            pool
        }
    };
    let quote = rewriter.quote(pool.span);

    let mut changes = Vec::new();
    if let Some([size, _]) = subsets {
        let sizes = apply(
            Operation::Range,
            [integer(0), size.clone()],
            Type::Integer.list(),
        );
        let each_size = with(second_slot, pool, |pool| {
            over(Quantifier::Map, first_slot, &sizes, |size| {
                with_part(&from(pool), 0, size)
            })
        });
        let at_most = on_boards(
            BoardOperation::Flatten,
            [each_size],
            options.value_type.clone(),
        );
        changes.push((
            ProcedureMistake::ChoosesAtMost(rewriter.quote(size.span)),
            at_most,
        ));
    }
    if pool.value_type == Type::Cell.list() {
        let top_left = apply(Operation::MakeCell, [integer(1), integer(1)], Type::Cell);
        let others = over(Quantifier::Filter, first_slot, pool, |cell| {
            test(Operation::NotEqual, [cell, top_left])
        });
        changes.push((ProcedureMistake::NeverChoosesTopLeft, from(others)));
    }
    // From a list that never changes, each member is dropped by name.
    if rewriter.fixed_members(pool).is_none() {
        changes.push((
            ProcedureMistake::NeverChoosesFirst(quote.clone()),
            from(trimmed(first_slot, pool, [1, 0])),
        ));
        changes.push((
            ProcedureMistake::NeverChoosesLast(quote),
            from(trimmed(first_slot, pool, [0, 1])),
        ));
    }
    for (mistake, options) in changes {
        replace(
            rewriter,
            mistake,
            original,
            &StatementKind::Choose(*chooser, *target, options),
        );
    }
}

fn miscount(rewriter: &mut Rewriter, rounds: &Rounds) {
    let mut schedules = Vec::new();
    match &rounds.schedule {
        RoundSchedule::Open => {}
        RoundSchedule::Counted(count) => schedules.extend([
            (
                ProcedureMistake::RoundTooMany,
                RoundSchedule::Counted(plus(count, 1)),
            ),
            (
                ProcedureMistake::RoundTooFew,
                RoundSchedule::Counted(plus(count, -1)),
            ),
        ]),
        RoundSchedule::Each(slot, list) => schedules.extend([[0, 1], [1, 0]].map(|ends| {
            (
                ProcedureMistake::RoundTooFew,
                RoundSchedule::Each(*slot, trimmed(rewriter.spare_local(0), list, ends)),
            )
        })),
    }
    for (mistake, schedule) in schedules {
        rewriter.add(mistake, |problem| rounds_of(problem).schedule = schedule);
    }
    if let Some(until) = &rounds.until {
        let has_begun = test(Operation::Greater, [round(), integer(0)]);
        rewriter.add(
            ProcedureMistake::TestsEndAfterwards(rewriter.quote(until.span)),
            |problem| {
                rounds_of(problem).until = Some(and(has_begun, until.clone()));
            },
        );
    }
}

fn do_only_once(rewriter: &mut Rewriter, rounds: &Rounds) {
    let phases = rounds
        .body
        .iter()
        .enumerate()
        .filter(|(_, phase)| phase.kind.local_set().is_none());
    for (at, phase) in phases.filter(|_| rounds.body.len() > 1) {
        let is_first = test(Operation::Equal, [round(), integer(1)]);
        let once = statement(StatementKind::If(is_first, vec![phase.clone()], Vec::new()));
        rewriter.add(
            ProcedureMistake::DoesOnlyOnce(rewriter.quote(phase.span)),
            |problem| {
                rounds_of(problem).body[at] = once;
            },
        );
    }
}

fn leave_changes_behind(rewriter: &mut Rewriter) {
    for (number, variable) in rewriter.problem.variables.iter().enumerate() {
        rewriter.add(
            ProcedureMistake::DoesNotRestore(variable.name.clone()),
            |problem| {
                if let Some(Procedure { unrestored, .. }) = &mut problem.procedure {
                    *unrestored = Some(number);
                }
            },
        );
    }
}

fn round() -> Expression {
    read(Reading::Round, Type::Integer)
}
