//! Which engines decline a case, in what order, and in what words.

use super::support::{first_case, parse};
use crate::search::{DeclineReason, Engine, SearchError, SlowRule, Solver};
use crate::text::Locale;

const HEAD: &str = "input { grid of \".#\" }\nstart at top_left\n";
const BYTES_HEAD: &str = "input { grid of 0..127 spaced }\nstart at top_left\n";
const GOAL: &str = "goal here == bottom_right\n";
const WALK: &str = "action walk(d in compass) { step d }\n";

#[test]
fn the_engines_are_asked_in_order_and_each_gives_its_first_objection() {
    let problem = parse(&format!("{HEAD}{GOAL}{WALK}"));
    let case = first_case(&problem, "..\n..\n");
    let solution = Solver::new(&problem).solve(&case).unwrap();
    let expected = [
        (Engine::Flood, "the cost is wanted"),
        (Engine::Supersets, "the cost is wanted"),
        (Engine::Guided, "the case is small"),
        (Engine::Landmarks, "the case is small"),
        (Engine::Blocks, "the case is small"),
        (Engine::Dominance, "the case is small"),
    ];
    assert_eq!(solution.engine, Engine::General);
    assert_eq!(solution.statistics.declined, expected);

    let with_route = Solver::new(&problem).with_route().solve(&case).unwrap();
    for (engine, reason) in with_route.statistics.decline_reasons() {
        let finds_routes = engine == Engine::Landmarks;
        assert_eq!(
            reason,
            if finds_routes {
                DeclineReason::SmallCase
            } else {
                DeclineReason::RouteWanted
            }
        );
    }
    assert_eq!(with_route.statistics.declined.len(), expected.len());
}

#[test]
fn small_cases_add_up_until_the_flood_takes_them() {
    let problem = parse(&format!("{HEAD}{GOAL}{WALK}answer \"yes\" else \"no\""));
    let case = first_case(&problem, &format!("{}\n", ".".repeat(40)).repeat(40));
    let mut solver = Solver::new(&problem).for_output_only();
    let engines = [(); 4].map(|()| solver.solve(&case).unwrap().engine);
    assert_eq!(
        engines,
        [
            Engine::General,
            Engine::General,
            Engine::Flood,
            Engine::Flood
        ]
    );
}

#[test]
fn each_objection_of_the_model_has_its_reason() {
    let counter = |most| format!("state n: 0..{most} = 0\n");
    let tick = "action tick { n = (n + 1) % 300 }\n";
    let jump = "action jump(k in 1..100) { n = (n + k) % 200 }\n";
    let beside = "grid[here + east] == '#'";
    let table = [
        (
            format!("{}{GOAL}{tick}", counter(299)),
            DeclineReason::TooManyModesToTrace,
        ),
        (
            format!("{}{GOAL}{jump}", counter(199)),
            DeclineReason::TooManyTransitions,
        ),
        (
            format!("{GOAL}action go {{ deadline 5  step east }}"),
            DeclineReason::DeadlineOrRaise,
        ),
        (
            format!("{GOAL}action go costs 2_000_000 {{ step east }}"),
            DeclineReason::CostTooLargeToTrace,
        ),
        (
            format!("goal here.row == 2\n{WALK}"),
            DeclineReason::DependsOnPlace,
        ),
        (
            format!("{GOAL}action go {{ here = bottom_right }}"),
            DeclineReason::Untraceable,
        ),
        (
            format!("{GOAL}{WALK}action go costs 2 {{ step east }}"),
            DeclineReason::CostsDiffer,
        ),
        (
            format!("goal {beside}\n{WALK}"),
            DeclineReason::GoalReadsOtherCell,
        ),
        (
            format!("{GOAL}action go {{ if {beside} {{ block }}  step south }}"),
            DeclineReason::ReadsBesideLanding,
        ),
    ];
    for (rules, reason) in table {
        assert_eq!(
            why_guided_declines(&format!("{HEAD}{rules}"), ".#\n..\n"),
            reason,
            "{rules}"
        );
    }
    let every_byte = format!("{BYTES_HEAD}{GOAL}{WALK}");
    assert_eq!(
        why_guided_declines(&every_byte, "1 127\n"),
        DeclineReason::TooManyClasses
    );
}

fn why_guided_declines(rules: &str, input: &str) -> DeclineReason {
    let problem = parse(rules);
    match Solver::new(&problem)
        .with_engine(Engine::Guided)
        .search(&first_case(&problem, input))
    {
        Err(SearchError::Declined(Engine::Guided, reason)) => reason,
        other => panic!("{other:?}\n{rules}"),
    }
}

#[test]
fn a_forced_engine_declines_in_both_languages() {
    let problem = parse(&format!("{HEAD}{GOAL}{WALK}"));
    let mut solver = Solver::new(&problem).with_engine(Engine::Flood);
    let error = solver.solve(&first_case(&problem, "..\n")).unwrap_err();
    assert_eq!(
        error.message(),
        "the engine `flood` declines this case: the cost is wanted"
    );
    let korean = error.headline().text(Locale::Korean);
    assert_eq!(
        korean,
        "`flood` 엔진이 이 케이스를 거절했습니다: 비용을 구해야 합니다"
    );
}

#[test]
fn the_rule_that_keeps_a_large_case_from_the_specialists_is_named() {
    let table = [
        (
            "action go { here = cell(here.col, here.row) }",
            "here = cell(here.col, here.row)",
        ),
        ("action go { raise here.row  step east }", "go"),
        ("action go costs 2 { step east  step south }", "go"),
        (
            "state n: 0..99_999 = 0\naction go { n = 1 }",
            "n: 0..99_999 = 0",
        ),
    ];
    for (rule, culprit) in table {
        let problem = parse(&format!("{HEAD}{GOAL}{WALK}{rule}"));
        let case = first_case(&problem, &format!("{}\n", ".".repeat(200)).repeat(200));
        let solution = Solver::new(&problem).solve(&case).unwrap();
        let Some(SlowRule::Hindering(span, _)) = solution.statistics.slow_rule() else {
            panic!("{rule}: {:?}", solution.statistics)
        };
        assert_eq!(problem.source.quote(span), culprit);
    }
}
