//! What each construct gives on a small grid. Both engines are held to it.

use crate::outcome::{Limit, Outcome, most_open_rounds};
use crate::rules::Problem;
use crate::search::{Engine, Solver};

const GRID: &str = "input { grid 3 by 4 of 0..9 }";
const INPUT: &str = "1102\n0102\n3010\n";

fn outputs(rules: &str, input: &str) -> [String; 2] {
    [Engine::General, Engine::Reference].map(|engine| {
        let output = || {
            let problem = Problem::parse("test.rules", rules)?;
            let case = problem.read("input", input.as_bytes()).next().unwrap()?;
            let outcome = Solver::new(&problem)
                .with_engine(engine)
                .solve(&case)?
                .outcome;
            problem.output(&case, 1, &outcome)
        };
        output().map_or_else(|error| error.message().to_owned(), Option::unwrap)
    })
}

#[track_caller]
fn assert_gives(rules: &str, expected: &str) {
    assert_eq!(
        outputs(&format!("{GRID}\n{rules}"), INPUT),
        [expected; 2],
        "{rules}"
    );
}

#[test]
fn expressions() {
    for (expression, expected) in [
        ("board(p: grid[p] + p.row)", "2 2 1 3\n2 3 2 4\n6 3 4 3"),
        ("near(top_right, compass)", "2 4 1 3"),
        ("grid[line(top_left, top_right, cell(3, 2))]", "1 1 0 2 0 0"),
        ("grid[rectangle(cell(9, 2), cell(2, 0))]", "0 1 3 0"),
        ("lines(regions of cells(1) by compass)", "1 1 1 2 2 2\n3 3"),
        ("count(regions of cells(1) by around(1))", "1"),
        (
            "count(regions of everywhere by [east, south] where (p, q: grid[p] == grid[q]))",
            "8",
        ),
        (
            "labels(regions of cells(2, 3) by compass)",
            "0 0 0 1\n0 0 0 1\n2 0 0 0",
        ),
        (
            "(distance from cells(2) by compass where (p, q: grid[q] != 1))[[cell(2, 3), bottom_right, top_right]]",
            "1 1 0",
        ),
        (
            "(distance from 3 by compass avoiding 1)[top_right] == never",
            "true",
        ),
        (
            "lines(nearest (p: grid[p] == 1) from cell(2, 3) by compass)",
            "2 2 1\n3 3 1",
        ),
        (
            "ways from top_left by [south, east]",
            "1 1 1 1\n1 2 3 4\n1 3 6 10",
        ),
        (
            "(ways from top_left by [south, east] modulo 7)[bottom_right]",
            "3",
        ),
        (
            "(longest from top_left by [south, east] gaining (p, q: grid[q]))[bottom_right]",
            "5",
        ),
        (
            "ways from top_left by compass",
            "these moves can go round in a circle, so the routes have no end",
        ),
        ("sorted(x in [12, 3, 21, 4]: x % 2, -x)", "12 4 21 3"),
        ("distinct(x in [12, 3, 21, 4]: x % 2)", "12 3"),
        ("lines(subsets(2, [7, 8, 9]))", "7 8\n7 9\n8 9"),
        ("flatten(reversed([[1], [2, 3]]))", "2 3 1"),
        (
            "[(at: top_left, size: 4), (at: top_right, size: 5)].size",
            "4 5",
        ),
        (
            "line(top_left, cell(2, 3))",
            "no row, column or diagonal leads from row 1, column 1 to row 2, column 3",
        ),
    ] {
        assert_gives(&format!("answer \"{{{expression}}}\""), expected);
    }
}

#[test]
fn runs() {
    let shift = "for p in filter(p: p.col > 1)";
    for (body, answer, expected) in [
        (
            format!("{shift} at once {{ b[p] = b[p + west] }}").as_str(),
            "{b}",
            "1 1 1 0\n0 0 1 0\n3 3 0 1",
        ),
        (
            format!("{shift} {{ b[p] = b[p + west] }}").as_str(),
            "{b}",
            "1 1 1 1\n0 0 0 0\n3 3 3 3",
        ),
        (
            "for p in everywhere at once { for q in near(p, [east]) { b[q] += b[p] } }",
            "{b}",
            "1 2 1 2\n0 1 1 2\n3 3 1 1",
        ),
        (
            "b[cells(2)] = [7, 8]; b[cells(1)] -= 1",
            "{b}",
            "0 0 0 7\n0 0 0 8\n3 0 0 0",
        ),
        (
            "b[top_left + north] = 1",
            "{b}",
            "this assigns to row 0, column 1, which is off the grid",
        ),
        (
            "b[cells(2)] = [7]",
            "{b}",
            "this assigns a list of length 1 to one of length 2",
        ),
        ("rounds 5 until n > 2 { n += 2 }", "{round} {n}", "2 4"),
        (
            "rounds x in [4, 5, 6] { if x == 5 { break }; n += x }",
            "{round} {n}",
            "2 4",
        ),
        ("rounds until true { n += 1 }", "{round}", "0"),
        (
            "rounds 3 { let x = choose [0, 1]; n += x }; if n != 2 { block }",
            "{ways}",
            "3",
        ),
        (
            "rounds 62 { let x = choose [0, 1] }",
            "{ways}",
            "4611686018427387904",
        ),
        (
            "let two = choose subsets(2, everywhere); minimise -sum(b[two])",
            "{best} {ways}",
            "-5 66",
        ),
        ("let p = choose cells(9); maximise 1", "{best}", "-1"),
    ] {
        assert_gives(
            &format!("state b = grid\nstate n = 0\nrun {{ {body} }}\nanswer \"{answer}\""),
            expected,
        );
    }
}

#[test]
fn only_above_and_below_lead_to_another_layer() {
    let rules = "input { grid 2 by 1 by 2 of 0..9 with no blank lines }
        answer \"{grid[near(top_left, compass)]} {grid[top_left + above]} \
        {grid[top_left + south] == outside} {bottom_right.layer}\"";
    assert_eq!(outputs(rules, "12\n34\n"), ["2 3 true 2"; 2]);
}

#[test]
fn a_function_returns_arrays() {
    let rules = "input { call solution on programmers
        maps: grid 2 by 1 by 2 of \"ab\"
        routes: list of (way: {\"E\": east, \"S\": south}, steps)
        pairs: list of (at: cell from 0, size)
        word: string of {\"U\": 1, \"D\": -1}
    }
    answer \"{[routes.steps, pairs.at.row, word, [count(cells('a'))]]}\"";
    let input = "[[\"ab\"],[\"aa\"]]\n[\"E 2\", \"S 1\"]\n[]\n\"UDD\"\n";
    assert_eq!(outputs(rules, input), ["[[2,1],[],[1,-1,-1],[3]]"; 2]);
}

#[test]
fn a_run_that_never_ends_gives_up() {
    let problem = Problem::parse(
        "test.rules",
        "input { n }\nrun { rounds {} }\nanswer \"{round}\"",
    )
    .unwrap();
    let case = problem.read("input", b"1").next().unwrap().unwrap();
    for engine in [Engine::General, Engine::Reference] {
        let outcome = Solver::new(&problem)
            .with_engine(engine)
            .solve(&case)
            .unwrap()
            .outcome;
        let Outcome::GaveUp(gave_up) = outcome else {
            panic!("{outcome:?}")
        };
        assert_eq!(gave_up.limit, Limit::Rounds(most_open_rounds(1) as u64));
    }
}

#[test]
fn what_cannot_be_meant_is_refused() {
    for (rules, message) in [
        ("run { step east }\nanswer \"1\"", "`step` needs an agent"),
        (
            "run { grid[top_left] = 1 }\nanswer \"1\"",
            "`grid` cannot change",
        ),
        (
            "run { rounds 1 {}; rounds 2 {} }\nanswer \"1\"",
            "a run has only one `rounds`",
        ),
        (
            "state n = 0\nrun { rounds n {} }\nanswer \"1\"",
            "the number of rounds cannot depend on the state",
        ),
        (
            "state n = 0\nrun { n = choose [1, 2] }\nanswer \"{n}\"",
            "a run that chooses ends in many states",
        ),
        (
            "state n = 0\nrun { block }\nanswer \"1\" else \"{n}\"",
            "this text is printed when the run is blocked",
        ),
        (
            "run { let n = 0; for p in border at once { n += 1 } }\nanswer \"1\"",
            "`n` cannot change",
        ),
        (
            "run { for p in border at once { let n = choose [1] } }\nanswer \"1\"",
            "what is done `at once` cannot choose",
        ),
        (
            "state xs = []\nrun { xs += 1 }\nanswer \"1\"",
            "expected an empty list, found a list of integers",
        ),
        (
            "answer \"{count(board(p: 1))}\"",
            "expected a list, found a board of integers",
        ),
        (
            "answer \"{(a: 1).b}\"",
            "a record (a: integer) has no field `b`",
        ),
        (
            "answer \"{case + 1}\"",
            "the number of the case can only be printed",
        ),
        (
            "start at top_left\nrun {}",
            "rules with a `run` have no `start`",
        ),
        (
            "start at top_left\naction go { here = near(here, compass)[1] }",
            "rules with a `start` and actions cannot use this",
        ),
    ] {
        let [refusal, _] = outputs(&format!("{GRID}\n{rules}"), INPUT);
        assert!(refusal.starts_with(message), "{rules}: {refusal}");
    }
}
