use super::{
    MistakeKind, Mistakes, Reply, RuleMistake, SearchMistake, Section, TileList, mutation_oracle,
};
use crate::rules::{Problem, Value};

/// What the first variant of the only mistake that passes a test prints.
#[track_caller]
fn answer(name: &str, input: &str, is_meant: impl Fn(&MistakeKind) -> bool) -> String {
    let problem = Problem::find(name).unwrap();
    let case = problem
        .read("input", input.as_bytes())
        .next()
        .unwrap()
        .unwrap();
    let mistakes = Mistakes::derive(&problem, &case);
    let meant: Vec<usize> = mistakes
        .numbers()
        .filter(|&mistake| is_meant(mistakes.kind(mistake)))
        .collect();
    assert_eq!(meant.len(), 1, "{name}");
    let mut oracle = mutation_oracle(&mistakes);
    let solved = oracle.solve(case).unwrap();
    match oracle.solve_as(mistakes.mutants_of(meant[0]).next().unwrap(), &solved) {
        Reply::Wrong(text) => format!("{text} for {}", solved.answer),
        other => format!("{other:?}"),
    }
}

#[test]
fn mistaken_searches_go_wrong_as_they_say() {
    use SearchMistake::*;
    let keys = || "keys".to_owned();
    for (name, mistake, input, expected) in [
        ("keys", IgnoresVariable(keys()), "1 4\na0A1", "-1 for 4"),
        ("keys", IgnoresVariable(keys()), "1 4\n0aA1", "Right"),
        (
            "keys",
            MergesSets(keys()),
            "4 3\na0b\n#A#\n#B#\n#1#",
            "-1 for 7",
        ),
        ("keys", GreedyFor(keys()), "1 6\na0...1", "6 for 4"),
        (
            "boj-1261",
            PlainBreadthFirst,
            "5 3\n01000\n01010\n00010",
            "1 for 0",
        ),
        ("boj-7562", MissesStartOnGoal, "1\n4\n0 0\n0 0", "2 for 0"),
    ] {
        let kind = MistakeKind::Search(mistake);
        assert_eq!(
            answer(name, input, |other| *other == kind),
            expected,
            "{kind:?}"
        );
    }
}

#[test]
fn some_order_of_moves_gives_what_a_real_program_with_the_mistake_does() {
    use SearchMistake::*;
    for (name, mistake, input, right, wrong) in [
        (
            "jungol-1006",
            HalfTurnInPlainQueue,
            "2 2\n0 0\n0 0\n1 2 1\n2 1 4",
            "5",
            "7",
        ),
        (
            "leetcode-1293",
            TakesFirstShortCut,
            "[[0,1,0,0,0,1,0],[0,0,0,1,1,0,0]]\n2",
            "7",
            "9",
        ),
        (
            "leetcode-1293",
            MemoisesUnderPathSet,
            "[[0,0,0,0,0,0],[0,0,0,1,1,0],[1,0,0,1,1,0]]\n1",
            "7",
            "9",
        ),
        (
            "leetcode-2577",
            MarksCellNotEntered,
            "[[0,2,0],[0,9,0]]",
            "5",
            "11",
        ),
        // Coming from the goal, the break is spent too early. From the start it is not.
        (
            "boj-2206",
            KeepsOnlyCellFromGoal,
            "2 5\n01010\n11000",
            "6",
            "-1",
        ),
    ] {
        let problem = Problem::find(name).unwrap();
        let mut cases = problem.read("input", input.as_bytes());
        let case = cases.next().unwrap().unwrap();
        let mistakes = Mistakes::derive(&problem, &case);
        let kind = MistakeKind::Search(mistake);
        let number = mistakes.numbers().find(|&it| *mistakes.kind(it) == kind);
        let mut oracle = mutation_oracle(&mistakes);
        let solved = oracle.solve(case).unwrap();
        let replies: Vec<Reply> = mistakes
            .mutants_of(number.unwrap())
            .map(|mutant| oracle.solve_as(mutant, &solved))
            .collect();
        assert_eq!(solved.answer, right, "{kind:?}");
        assert!(replies.contains(&Reply::Wrong(wrong.into())), "{kind:?}");
    }
}

#[test]
fn mistaken_rules_go_wrong_as_they_say() {
    use RuleMistake::*;
    let on = |first, last| Section::Tiles(TileList::Range(first, last));
    for (name, mistake, input, expected) in [
        (
            "robot",
            JumpsWalls(Section::Action("go".into())),
            "2 3\n0 1 0\n0 0 0\n1 1 1\n1 3 1",
            "1 for 7",
        ),
        (
            "keys",
            TogglesMember {
                set: "keys".into(),
                section: on('a', 'f'),
            },
            "1 5\n0aaA1",
            "6 for 4",
        ),
        (
            "keys",
            UsesUpMember {
                set: "keys".into(),
                section: on('A', 'F'),
            },
            "1 5\n0aAA1",
            "-1 for 4",
        ),
        (
            "keys",
            TakesForWall(Value::Tile('0')),
            "1 4\na0A1",
            "-1 for 4",
        ),
        ("halt", DoesNotWrap, "1\n2 2\n<@\n..", "#1 NO for #1 YES"),
        (
            "boj-3055",
            SpreadsFromOneSource(TileList::One('*')),
            "3 3\n*XX\nX*X\nS.D",
            "2 for KAKTUS",
        ),
        ("aoc-2021-15", PaysForStart, "51\n91", "7 for 2"),
        (
            "cses-1193",
            CountsOneTooMany,
            "1 2\nAB",
            "YES\n2\n for YES\n1\n",
        ),
    ] {
        let kind = MistakeKind::Rule(mistake);
        assert_eq!(
            answer(name, input, |other| *other == kind),
            expected,
            "{kind:?}"
        );
    }
}

#[test]
fn mistakes_that_quote_a_rule_go_wrong_as_they_say() {
    let is_off_by_one = |kind: &MistakeKind| match kind {
        MistakeKind::Rule(RuleMistake::OffByOne(test, _)) => test.to_string() == "`broken == k`",
        _ => false,
    };
    assert_eq!(answer("boj-14442", "1 3 1\n010", is_off_by_one), "-1 for 3");

    let ignores_far_opening = |kind: &MistakeKind| match kind {
        MistakeKind::Rule(RuleMistake::ChecksOnlyNotEmpty(_, context)) => context
            .expression
            .as_ref()
            .is_some_and(|test| test.to_string() == "`back(d) not in openings[tile]`"),
        _ => false,
    };
    assert_eq!(
        answer("swea-1953", "1\n1 3 0 1 9\n0 3 2", ignores_far_opening),
        "#1 2 for #1 1"
    );
}

#[test]
fn mistaken_rules_run_with_a_counter_that_has_no_limit() {
    let rules = "input { grid 1 by 2 of 0..1 }
        state walls: 0..never = 0
        start at top_left
        goal here == bottom_right
        action walk { step east }
        enter 1 { walls += 1 }";
    let problem = Problem::parse("walls.rules", rules).unwrap();
    let case = problem.read("input", b"01").next().unwrap().unwrap();
    let mistakes = Mistakes::derive(&problem, &case);
    let kind = MistakeKind::Rule(RuleMistake::CountsOneTooMany);
    let mutant = mistakes
        .mutants()
        .find(|mutant| *mistakes.kind(mutant.mistake) == kind)
        .unwrap();
    let mut oracle = mutation_oracle(&mistakes);
    let solved = oracle.solve(case).unwrap();
    assert_eq!(oracle.solve_as(mutant, &solved), Reply::Wrong("2".into()));
}

#[test]
fn a_long_range_is_not_spelt_out() {
    let overlooks_an_end = |most: i64| {
        let rules = format!("input {{ n }}\nanswer \"{{n in 1..{most}}}\"");
        let problem = Problem::parse("range.rules", &rules).unwrap();
        let case = problem.read("input", b"1").next().unwrap().unwrap();
        let mistakes = Mistakes::derive(&problem, &case);
        let mut kinds = mistakes.numbers().map(|mistake| mistakes.kind(mistake));
        kinds.any(|kind| matches!(kind, MistakeKind::Rule(RuleMistake::Overlooks(..))))
    };
    assert!(overlooks_an_end(100));
    assert!(!overlooks_an_end(100_000));
}
