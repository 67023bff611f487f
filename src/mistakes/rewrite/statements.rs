//! Mistakes that drop, change or move one statement.

use super::build::{apply, end_of, integer, plus, read, statement, test};
use super::rewriter::Rewriter;
use super::visit;
use crate::mistakes::kind::{RuleMistake, Section};
use crate::rules::tree::{Expression, Operation, Reading, Statement, StatementKind, Target, Type};
use crate::rules::{Problem, Value};

/// A mistake, as a change to a block from one of its statements on.
struct Splice {
    mistake: RuleMistake,
    /// How many statements go.
    removed: usize,
    inserted: Vec<Statement>,
}

impl Splice {
    fn of_one(mistake: RuleMistake, kinds: impl IntoIterator<Item = StatementKind>) -> Self {
        Self {
            mistake,
            removed: 1,
            inserted: kinds.into_iter().map(statement).collect(),
        }
    }

    /// Adds the mutant that has this splice at a position in the block with this number.
    fn add_to(self, rewriter: &mut Rewriter, number: usize, at: usize) {
        let removed = at..at + self.removed;
        rewriter.add(self.mistake, |problem| {
            change_block(problem, number, |block| {
                block.splice(removed.clone(), self.inserted.clone());
            });
        });
    }
}

pub(super) fn rewrite(rewriter: &mut Rewriter) {
    let mut blocks = Vec::new();
    visit::blocks(&mut rewriter.problem.clone(), &mut |block, section| {
        blocks.push((block.clone(), section.clone()))
    });
    for (number, (block, section)) in blocks.iter().enumerate() {
        for (at, original) in block.iter().enumerate() {
            // The start sets `here` and then every variable, which no solution forgets.
            let is_first_value = number == 0 && at <= rewriter.problem.variables.len();
            let mut splices = Vec::new();
            if is_first_value {
                splices.extend(narrowed_choices(rewriter, original));
            } else {
                splices.extend(omissions(rewriter, original, section));
                splices.extend(alterations(rewriter, original, section));
                if let Some(next) = block.get(at + 1) {
                    splices.extend(exchange(rewriter, original, next, section));
                }
            }
            for splice in splices {
                splice.add_to(rewriter, number, at);
            }
        }
    }
}

/// Changes the block with this number, in the order of `visit::blocks`.
fn change_block(problem: &mut Problem, number: usize, change: impl Fn(&mut Vec<Statement>)) {
    let mut visited = 0;
    visit::blocks(problem, &mut |block, _| {
        if visited == number {
            change(block);
        }
        visited += 1;
    });
}

/// The ways to leave out a statement, or the check that it makes.
fn omissions(rewriter: &Rewriter, original: &Statement, section: &Section) -> Vec<Splice> {
    let kinds = |block: &[Statement]| {
        block
            .iter()
            .map(|inner| inner.kind.clone())
            .collect::<Vec<_>>()
    };
    match &original.kind {
        StatementKind::Block => match section {
            Section::Tiles(tiles) if is_whole_enter(rewriter.problem, original) => {
                vec![Splice::of_one(RuleMistake::WalksThrough(tiles.clone()), [])]
            }
            // Dropping it from an `if` is the same as skipping that check.
            _ => Vec::new(),
        },
        StatementKind::If(condition, then, otherwise) => {
            let condition = rewriter.quote(condition.span);
            vec![
                Splice::of_one(
                    RuleMistake::SkipsCheck(condition.clone(), section.clone()),
                    kinds(otherwise),
                ),
                Splice::of_one(
                    RuleMistake::AssumesAlways(condition, section.clone()),
                    kinds(then),
                ),
            ]
        }
        StatementKind::Repeat(times, body) => {
            let [
                Statement {
                    kind: StatementKind::Step(offset),
                    ..
                },
            ] = &body[..]
            else {
                return Vec::new();
            };
            let leap = apply(
                Operation::Multiply,
                [offset.clone(), times.clone()],
                Type::Direction,
            );
            vec![Splice::of_one(
                RuleMistake::JumpsWalls(section.clone()),
                [StatementKind::Step(leap)],
            )]
        }
        // That would only repeat `CountsOneTooFew`.
        StatementKind::Pay(amount)
            if *section == Section::Start && amount.literal() == Some(&Value::Integer(1)) =>
        {
            Vec::new()
        }
        // Dropping a `let` would leave its name unset.
        kind if kind.local_set().is_some() => Vec::new(),
        // Nobody forgets these.
        StatementKind::Break | StatementKind::Step(_) | StatementKind::Match(..) => Vec::new(),
        StatementKind::Assign(..)
        | StatementKind::Choose(..)
        | StatementKind::Insert(..)
        | StatementKind::Remove(..)
        | StatementKind::Pay(_)
        | StatementKind::Raise(_)
        | StatementKind::Deadline(_)
        | StatementKind::Store(..)
        | StatementKind::ForAtOnce(..)
        | StatementKind::For(..) => {
            vec![Splice::of_one(
                RuleMistake::LeavesOut(rewriter.quote(original.span), section.clone()),
                [],
            )]
        }
    }
}

/// The ways to write something a little different in place of a statement.
fn alterations(rewriter: &Rewriter, original: &Statement, section: &Section) -> Vec<Splice> {
    let problem = rewriter.problem;
    let section = section.clone();
    match &original.kind {
        StatementKind::Insert(set, member) => {
            let mistake = RuleMistake::TogglesMember {
                set: problem.variables[*set].name.clone(),
                section,
            };
            vec![Splice::of_one(mistake, [toggle(problem, *set, member)])]
        }
        StatementKind::If(condition, ..) => {
            let Some((set, member)) = member_tested(problem, condition) else {
                return Vec::new();
            };
            let mistake = RuleMistake::UsesUpMember {
                set: problem.variables[set].name.clone(),
                section,
            };
            vec![Splice::of_one(
                mistake,
                [
                    original.kind.clone(),
                    StatementKind::Remove(set, member.clone()),
                ],
            )]
        }
        StatementKind::Raise(amount) => {
            let mistake = RuleMistake::SumsForMaximum(rewriter.quote(amount.span));
            vec![Splice::of_one(
                mistake,
                [StatementKind::Pay(amount.clone())],
            )]
        }
        StatementKind::Deadline(limit) => {
            let rule = rewriter.quote(original.span);
            vec![
                Splice::of_one(
                    RuleMistake::DeadlineTooLate(rule.clone(), section.clone()),
                    [deadline(limit, 1)],
                ),
                Splice::of_one(
                    RuleMistake::DeadlineTooEarly(rule, section),
                    [deadline(limit, -1)],
                ),
            ]
        }
        StatementKind::Choose(..) => narrowed_choices(rewriter, original),
        StatementKind::Step(_)
        | StatementKind::Block
        | StatementKind::Assign(..)
        | StatementKind::Remove(..)
        | StatementKind::Pay(_)
        | StatementKind::Match(..)
        | StatementKind::Repeat(..)
        | StatementKind::For(..)
        | StatementKind::ForAtOnce(..)
        | StatementKind::Store(..)
        | StatementKind::Break => Vec::new(),
    }
}

/// A choice of only the first of the options, and of only the last.
fn narrowed_choices(rewriter: &Rewriter, original: &Statement) -> Vec<Splice> {
    let StatementKind::Choose(_, target, options) = &original.kind else {
        return Vec::new();
    };
    if let Some([tiles]) = options.operands_of(Operation::Cells)
        && rewriter
            .fixed_members(tiles)
            .is_some_and(|tiles| rewriter.is_unique(&tiles))
    {
        return Vec::new();
    }
    let only = |is_last| {
        let mistake = RuleMistake::TriesOneChoice(rewriter.quote(original.span));
        Splice::of_one(
            mistake,
            [StatementKind::Assign(*target, end_of(options, is_last))],
        )
    };
    vec![only(false), only(true)]
}

/// Two neighbours the other way round, if one of them changes what the other reads.
fn exchange(
    rewriter: &Rewriter,
    first: &Statement,
    second: &Statement,
    section: &Section,
) -> Option<Splice> {
    let problem = rewriter.problem;
    let order_matters = affects(problem, first, second) || affects(problem, second, first);
    if first.kind.local_set().is_some() || !order_matters {
        return None;
    }
    let is_match = matches!(first.kind, StatementKind::Match(..));
    let mistake = RuleMistake::SwapsStatements {
        first: (!is_match).then(|| rewriter.quote(first.span)),
        second: rewriter.quote(second.span),
        section: section.clone(),
    };
    Some(Splice {
        mistake,
        removed: 2,
        inserted: vec![second.clone(), first.clone()],
    })
}

fn affects(problem: &Problem, writer: &Statement, reader: &Statement) -> bool {
    // Rules of nothing but the reader show all that it reads, in the `enter`s of its steps too.
    let mut reader_alone = problem.clone();
    reader_alone.start.body = vec![reader.clone()];
    reader_alone.goal = None;
    reader_alone.procedure = None;
    reader_alone.actions.clear();
    if !reader.holds(&|kind| matches!(kind, StatementKind::Step(_))) {
        reader_alone.enters.clear();
    }
    let mut is_affected = false;
    visit::expressions(&mut reader_alone, &mut |expression, _| {
        is_affected |= expression.reads(|reading| writer.holds(&|kind| writes(kind, reading)));
    });
    is_affected
}

/// Whether a statement changes what is read. A change that is missed here only loses a mutant.
fn writes(kind: &StatementKind, reading: Reading) -> bool {
    match kind {
        StatementKind::Step(_) | StatementKind::Assign(Target::Here, _) => reading == Reading::Here,
        StatementKind::Assign(Target::Variable(written), _)
        | StatementKind::Store(Target::Variable(written), ..)
        | StatementKind::Insert(written, _) => reading == Reading::Variable(*written),
        StatementKind::Store(Target::Local(written), ..) => reading == Reading::Local(*written),
        _ => false,
    }
}

fn is_whole_enter(problem: &Problem, statement: &Statement) -> bool {
    problem
        .enters
        .iter()
        .any(|enter| matches!(&enter.body[..], [only] if only.span == statement.span))
}

/// Removes the member if the set holds it, and adds it otherwise.
fn toggle(problem: &Problem, set: usize, member: &Expression) -> StatementKind {
    let whole = read(
        Reading::Variable(set),
        problem.variables[set].value_type.clone(),
    );
    StatementKind::If(
        test(Operation::In, [member.clone(), whole]),
        vec![statement(StatementKind::Remove(set, member.clone()))],
        vec![statement(StatementKind::Insert(set, member.clone()))],
    )
}

/// The limit, moved. It is capped first, so that moving `never` does not overflow.
fn deadline(limit: &Expression, change: i64) -> StatementKind {
    let capped = apply(
        Operation::Minimum,
        [limit.clone(), integer(i64::MAX / 2)],
        Type::Integer,
    );
    StatementKind::Deadline(plus(&capped, change))
}

/// The set and the member in a test such as `lower(tile) not in keys`.
fn member_tested<'a>(
    problem: &Problem,
    condition: &'a Expression,
) -> Option<(usize, &'a Expression)> {
    let [inner] = condition.operands_of(Operation::Not)? else {
        return None;
    };
    let [member, set] = inner.operands_of(Operation::In)? else {
        return None;
    };
    let Reading::Variable(set) = set.reading()? else {
        return None;
    };
    problem.is_set(set).then_some((set, member))
}
