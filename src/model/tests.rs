//! The list of effects against what the reference does, and the examples in this folder's docs.
//!
//! The tests of `search` hold the whole model to the reference on random rules.

use super::painting::ConditionPainter;
use super::toll::Toll;
use super::tracing::Move;
use super::{ClassSet, Effect, Graph, Guard, Model, growth};
use crate::input::Case;
use crate::reference::Interpreter;
use crate::rules::tree::{CasePart, Expression, NodeEffect, Storage};
use crate::rules::{Offset, Problem, Value};

/// Rules on a grid of `.#aA`, which start at the top left.
fn problem(rules: &str) -> Problem {
    let text = format!("input {{ grid of \".#aA\" }}\nstart at top_left\n{rules}\nanswer \"done\"");
    Problem::parse("test.rules", &text).unwrap_or_else(|error| panic!("{error}"))
}

fn case(problem: &Problem, grid: &str) -> Case {
    problem
        .read("input", grid.as_bytes())
        .next()
        .unwrap()
        .unwrap()
}

/// The effects of the first action's only statement that show in what the reference gives.
fn observed_effects(problem: &Problem, grid: &str) -> Vec<NodeEffect> {
    let case = case(problem, grid);
    let mut interpreter = Interpreter::new(problem, &case);
    let start = interpreter.starts().unwrap().remove(0).state;
    let Ok(early) = interpreter.attempts(&start, 0) else {
        return vec![NodeEffect::Fails];
    };
    let late = interpreter.attempts(&start, 100).unwrap();
    let (first, after) = (&early[0], &early[0].state);
    let has_grown = start.values[1]
        .members()
        .iter()
        .all(|held| after.values[1].members().contains(held));
    let reads_cost =
        late[0].cost != first.cost + 100 || late[0].blocked.is_some() != first.blocked.is_some();
    let observations = [
        (early.len() > 1, NodeEffect::Forks),
        (
            first.blocked.is_some() || late[0].blocked.is_some(),
            NodeEffect::Blocks,
        ),
        (first.cost != 0, NodeEffect::Writes(Storage::Cost)),
        (reads_cost, NodeEffect::Reads(Storage::Cost)),
        (after.here != start.here, NodeEffect::Writes(Storage::Here)),
        (
            after.values[0] != start.values[0],
            NodeEffect::Writes(Storage::Variable(0)),
        ),
        (
            has_grown && after.values[1] != start.values[1],
            NodeEffect::AddsMember(1),
        ),
        (!has_grown, NodeEffect::Writes(Storage::Variable(1))),
    ];
    observations
        .into_iter()
        .filter(|&(is_seen, _)| is_seen)
        .map(|(_, effect)| effect)
        .collect()
}

#[test]
fn a_statement_lists_all_that_the_reference_is_seen_to_do() {
    let statements = [
        "step east",
        "step west",
        "block",
        "here = top_right",
        "lives = 2",
        "lives = 9",
        "lives = choose [2, 3]",
        "here = random [top_right, top_left]",
        "here = choose cells('A')",
        "keys += 'b'",
        "keys += 'z'",
        "keys -= 'a'",
        "keys = {}",
        "pay 2",
        "pay -2",
        "raise 5",
        "deadline 5",
    ];
    for statement in statements {
        let problem = problem(&format!(
            "state lives: 0..3 = 1\n\
             state keys: set of \"ab\" = \"a\"\n\
             action only costs 0 {{ {statement} }}"
        ));
        let observed = observed_effects(&problem, "..");
        assert!(!observed.is_empty(), "`{statement}` shows nothing");
        for effect in observed {
            assert!(
                problem.actions[0].body[0].kind.may(effect),
                "`{statement}`: {effect:?}"
            );
        }
    }
}

#[test]
fn an_expression_lists_just_the_parts_of_the_grid_that_change_its_value() {
    let expressions = [
        "rows",
        "cols",
        "grid[cell(2, 2)]",
        "cells('.')",
        "everywhere",
        "border",
        "inside",
        "around(1)",
        "cell(2, 3).row + count(compass)",
    ];
    for text in expressions {
        let problem = problem(&format!("let value = {text}\naction wait {{ }}"));
        let expression: &Expression = &problem.constants[0].value;
        let value_on =
            |grid| Interpreter::new(&problem, &case(&problem, grid)).evaluate(expression);
        let lists = |wanted| {
            expression.holds(|part| {
                part.kind
                    .has_effect(|effect| effect == NodeEffect::ReadsCase(wanted))
            })
        };
        let open = value_on("...\n...\n...");
        assert!(open.is_ok(), "{text}");
        assert_eq!(
            lists(CasePart::Tiles),
            open != value_on("...\n.#.\n..."),
            "{text}"
        );
        assert_eq!(lists(CasePart::Size), open != value_on("."), "{text}");
    }
}

#[test]
fn only_a_deadline_lets_the_cost_decide_a_route() {
    let with = |statement| problem(&format!("action walk {{ repeat 2 {{ {statement} }} }}"));
    for statement in ["step east", "pay 1", "raise 1", "deadline 1"] {
        let problem = with(statement);
        let keeps_cost = matches!(statement, "step east" | "deadline 1");
        assert_eq!(
            problem.has_deadline(),
            statement == "deadline 1",
            "{statement}"
        );
        assert_eq!(
            problem.cost_of_every_action(),
            keeps_cost.then_some(1),
            "{statement}"
        );
    }
}

const KEY_AND_DOOR: &str = "
    state keys: set of \"a\" = {}
    action walk { step east }
    enter '#' { block }
    enter 'a' { keys += tile }
    enter 'A' { if 'a' not in keys { block } }
";

#[test]
fn a_set_only_helps_until_a_rule_takes_from_it_or_reads_it_otherwise() {
    let only_helps = |rule| {
        growth::only_helps(
            &problem(&format!("{KEY_AND_DOOR} enter '.' {{ {rule} }}")),
            0,
        )
    };
    assert!(only_helps("pay 1"));
    assert!(only_helps(
        "for key in \"a\" { if key not in keys { block } }"
    ));
    assert!(!only_helps("keys -= 'a'"));
    assert!(!only_helps("repeat 1 { keys = {} }"));
    assert!(!only_helps("pay count(keys)"));
    assert!(!only_helps("if 'a' in keys { block }"));
    assert!(!only_helps("if 'a' not in keys { pay 1 }"));
}

fn classes_of(graph: &Graph, tiles: &str) -> ClassSet {
    let of_tile = &graph.classes().unwrap().of_tile;
    tiles
        .bytes()
        .map(|tile| 1 << of_tile[usize::from(tile)])
        .sum()
}

const EAST: Offset = Offset::new(0, 1);

/// The guards and the effect of each move.
fn outline(moves: Vec<Move>) -> Vec<(Vec<Guard>, Effect)> {
    let outline = |traced: Move| (traced.guards, traced.effect);
    moves.into_iter().map(outline).collect()
}

fn going_east(classes: ClassSet, mode: u32) -> (Vec<Guard>, Effect) {
    let guard = Guard {
        offset: EAST,
        classes,
    };
    let effect = Effect::Go {
        offset: EAST,
        mode,
        toll: PAYING_ONE,
    };
    (vec![guard], effect)
}

const PAYING_ONE: Toll = Toll {
    floor: 1,
    ..Toll::paying(1)
};

#[test]
fn tracing_gives_the_moves_of_the_worked_example() {
    let problem = problem(KEY_AND_DOOR);
    let case = case(&problem, ".aA#");
    let mut model = Model::new(&problem);
    let mut graph = model.load(&case).unwrap();
    let empty = graph.mode_with(&[0]);
    let full = graph.mode_with(&[1]);
    assert_eq!(graph.values(full), [Value::list_of([Value::Tile('a')])]);
    assert_eq!(graph.classes().unwrap().count(), 5);

    let moves = outline(graph.trace(empty));
    assert_eq!(moves.len(), 2);
    assert!(moves.contains(&going_east(classes_of(&graph, "."), empty)));
    assert!(moves.contains(&going_east(classes_of(&graph, "a"), full)));
    assert_eq!(
        outline(graph.trace(full)),
        [going_east(classes_of(&graph, ".aA"), full)]
    );
}

#[test]
fn only_the_paths_that_use_a_fixed_place_are_left_to_the_code() {
    let problem = problem("action walk { step east }\nenter '#' { here = top_left }");
    let case = case(&problem, ".#");
    let mut model = Model::new(&problem);
    let mut graph = model.load(&case).unwrap();
    let mode = graph.mode_with(&[]);
    let moves = outline(graph.trace(mode));
    let wall = Guard {
        offset: EAST,
        classes: classes_of(&graph, "#"),
    };
    assert_eq!(moves.len(), 2);
    assert!(moves.contains(&going_east(classes_of(&graph, ".aA"), mode)));
    assert!(moves.contains(&(vec![wall], Effect::RunAction(0))));
}

#[test]
fn a_test_of_a_place_is_left_open_unless_it_may_fail() {
    let columns_left = |test: &str| {
        let problem = problem(&format!(
            "action walk {{ step east  if {test} {{ block }} }}"
        ));
        let case = case(&problem, "......");
        let mut model = Model::new(&problem);
        let mut graph = model.load(&case).unwrap();
        let mode = graph.mode_with(&[]);
        let condition = graph.trace(mode).pop().unwrap().residue.condition?;
        let cells = ConditionPainter::new(&mut graph).paint(condition).unwrap();
        Some(cells.ones().map(|cell| cell + 1).collect::<Vec<_>>())
    };
    assert_eq!(
        columns_left("(here.col + 3) % 5 == 0"),
        Some(vec![2, 3, 4, 5])
    );
    assert_eq!(columns_left("5 % (here.col - 3) == 0"), None);
    assert_eq!(columns_left("here.col * 99_000_000_000 > 0"), None);
}
