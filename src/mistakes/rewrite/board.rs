//! Mistakes about the board, the start, the goal and the count.

use super::build::{
    add_enter, and, apply, block_if, end_of, exchanged, here, integer, list, literal, plus, read,
    statement, test,
};
use super::rewriter::Rewriter;
use super::visit::{self, is_tile_here};
use crate::mistakes::kind::{Border, RuleMistake};
use crate::mistakes::traits::Traits;
use crate::rules::tree::{
    ConditionKind, Expression, ExpressionKind, FieldKind, Operation, Piece, Reading, Statement,
    StatementKind, Type,
};
use crate::rules::{Offset, Problem, Value};

pub(super) fn rewrite(rewriter: &mut Rewriter) {
    miscount(rewriter);
    misread_edges(rewriter);
    mix_up_sides(rewriter);
    take_markers_for_walls(rewriter);
    pay_for_start(rewriter);
    misread_headings(rewriter);
    misread_actions(rewriter);
    if let Some(goal) = &rewriter.problem.goal {
        shut_goal(rewriter, goal);
        head_for_one_goal(rewriter, goal);
    }
}

fn miscount(rewriter: &mut Rewriter) {
    if rewriter.problem.answer.reads_cost() {
        rewriter.add(RuleMistake::CountsOneTooMany, |problem| {
            shift_printed_cost(problem, 1)
        });
        rewriter.add(RuleMistake::CountsOneTooFew, |problem| {
            shift_printed_cost(problem, -1)
        });
    }
}

fn shift_printed_cost(problem: &mut Problem, change: i64) {
    for piece in &mut problem.answer.found {
        let Piece::Value(value) = piece else { continue };
        visit::parts(value, &mut |part| {
            if matches!(part.reading(), Some(Reading::Cost | Reading::Farthest)) {
                *part = plus(part, change);
            }
        });
    }
}

fn misread_edges(rewriter: &mut Rewriter) {
    // A condition on the border usually makes it a wall, and then the edges never matter.
    let is_fenced = rewriter
        .problem
        .conditions
        .iter()
        .any(|condition| match &condition.kind {
            ConditionKind::Region { cells, .. } => cells.uses(Operation::Border),
            _ => false,
        });
    if rewriter.problem.edges_wrap {
        rewriter.add(RuleMistake::DoesNotWrap, |problem| {
            problem.edges_wrap = false
        });
    } else if !is_fenced {
        rewriter.add(RuleMistake::Wraps, |problem| problem.edges_wrap = true);
    }
    if is_fenced {
        return;
    }
    let borders = [
        (Border::FirstRow, [row(), integer(1)]),
        (Border::FirstColumn, [col(), integer(1)]),
        (Border::LastRow, [row(), rows()]),
        (Border::LastColumn, [col(), cols()]),
    ];
    for (border, sides) in borders {
        block_every_tile_if(
            rewriter,
            RuleMistake::Avoids(border),
            test(Operation::Equal, sides),
        );
    }
}

fn mix_up_sides(rewriter: &mut Rewriter) {
    if rewriter.is_laid_out_square() || requires_equal_sides(rewriter.problem) {
        return;
    }
    for sides in [[row(), cols()], [col(), rows()]] {
        block_every_tile_if(
            rewriter,
            RuleMistake::SwapsRowsAndColumns,
            test(Operation::Greater, sides),
        );
    }
}

/// Whether a condition says `rows == cols`.
fn requires_equal_sides(problem: &Problem) -> bool {
    let is_side = |part: &Expression| matches!(part.reading(), Some(Reading::Rows | Reading::Cols));
    problem.conditions.iter().any(|condition| {
        let ConditionKind::Holds(test) = &condition.kind else {
            return false;
        };
        let sides = test.operands_of(Operation::Equal);
        sides.is_some_and(|sides| sides.iter().all(is_side))
    })
}

/// A marker is a tile that stands at most once, such as the start.
fn take_markers_for_walls(rewriter: &mut Rewriter) {
    // Coming back to a marker can only help when a variable has changed meanwhile.
    if rewriter.problem.variables.is_empty() {
        return;
    }
    for condition in &rewriter.problem.conditions {
        if let ConditionKind::TileCount { tiles, most, .. } = &condition.kind
            && most.literal() == Some(&Value::Integer(1))
            && let Some([tile]) = rewriter.fixed_members(tiles).as_deref()
        {
            rewriter.add(RuleMistake::TakesForWall(tile.clone()), |problem| {
                add_enter(
                    problem,
                    Some(tiles.clone()),
                    statement(StatementKind::Block),
                );
            });
        }
    }
}

fn pay_for_start(rewriter: &mut Rewriter) {
    let problem = rewriter.problem;
    let pays =
        |statement: &Statement| statement.holds(&|kind| matches!(kind, StatementKind::Pay(_)));
    let mut on_every_tile = problem.enters.iter().filter(|enter| enter.tiles.is_none());
    if on_every_tile.any(|enter| enter.body.iter().any(pays))
        && !problem.start.body.iter().any(pays)
    {
        let step_in_place = statement(StatementKind::Step(direction(Offset::STAY)));
        rewriter.add(RuleMistake::PaysForStart, |problem| {
            problem.start.body.push(step_in_place)
        });
    }
}

/// Exchanges two of the headings that the input gives as codes.
fn misread_headings(rewriter: &mut Rewriter) {
    let fields = &rewriter.problem.layout.fields;
    let is_heading = |field: usize| match &fields[field].kind {
        FieldKind::Word(words) => words
            .iter()
            .all(|(_, value)| matches!(value, Value::Direction(_))),
        _ => false,
    };
    if !(0..fields.len()).any(is_heading) {
        return;
    }
    for (place, &first) in Offset::COMPASS.iter().enumerate() {
        for &second in &Offset::COMPASS[place + 1..] {
            let mut exchange = |part: &mut Expression| {
                if matches!(part.reading(), Some(Reading::Field(field)) if is_heading(field)) {
                    *part = exchanged(part, &Value::Direction(first), &Value::Direction(second));
                }
            };
            rewriter.add(RuleMistake::SwapsHeadings(first, second), |problem| {
                visit::expressions(problem, &mut |whole, _| visit::parts(whole, &mut exchange));
            });
        }
    }
}

fn misread_actions(rewriter: &mut Rewriter) {
    let actions = &rewriter.problem.actions;
    if actions.len() < 2 {
        return;
    }
    let traits = Traits::of(rewriter.problem);
    let cost_matters = traits.prints_cost || traits.reads_cost;
    for (number, action) in actions.iter().enumerate() {
        rewriter.add(
            RuleMistake::NeverUses {
                action: action.name.clone(),
            },
            |problem| {
                problem.actions.remove(number);
            },
        );
        let Some(&Value::Integer(right)) = action.cost.literal() else {
            continue;
        };
        for wrong in [0, 1] {
            if cost_matters && wrong != right {
                let mistake = RuleMistake::WrongCost {
                    action: action.name.clone(),
                    wrong,
                    right,
                };
                rewriter.add(mistake, |problem| {
                    problem.actions[number].cost = integer(wrong)
                });
            }
        }
    }
}

/// For a goal such as `tile == 'E' and has_key`: the exit is a wall until the rest holds.
fn shut_goal(rewriter: &mut Rewriter, goal: &Expression) {
    let ExpressionKind::And(parts) = &goal.kind else {
        return;
    };
    let [place, rest] = &**parts;
    if place.reads(|reading| matches!(reading, Reading::Variable(_))) {
        return;
    }
    let mistake = RuleMistake::ShutsGoal {
        goal: rewriter.quote(place.span),
        until: rewriter.quote(rest.span),
    };
    let is_early = and(place.clone(), test(Operation::Not, [rest.clone()]));
    block_every_tile_if(rewriter, mistake, is_early);
}

fn head_for_one_goal(rewriter: &mut Rewriter, goal: &Expression) {
    let Some([subject, tile]) = goal.operands_of(Operation::Equal) else {
        return;
    };
    let Some(value) = tile.literal() else { return };
    if !is_tile_here(subject) || rewriter.is_unique(std::slice::from_ref(value)) {
        return;
    }
    let exits = apply(
        Operation::Cells,
        [list([value.clone()], &tile.value_type)],
        Type::Cell.list(),
    );
    for is_last in [false, true] {
        let is_that_exit = test(Operation::Equal, [here(), end_of(&exits, is_last)]);
        rewriter.add(RuleMistake::HeadsForOneGoal(value.clone()), |problem| {
            problem.goal = Some(and(goal.clone(), is_that_exit));
        });
    }
}

fn block_every_tile_if(rewriter: &mut Rewriter, mistake: RuleMistake, condition: Expression) {
    rewriter.add(mistake, |problem| {
        add_enter(problem, None, block_if(condition))
    });
}

fn direction(offset: Offset) -> Expression {
    literal(Value::Direction(offset), Type::Direction)
}

fn row() -> Expression {
    apply(Operation::Row, [here()], Type::Integer)
}

fn col() -> Expression {
    apply(Operation::Col, [here()], Type::Integer)
}

fn rows() -> Expression {
    read(Reading::Rows, Type::Integer)
}

fn cols() -> Expression {
    read(Reading::Cols, Type::Integer)
}
