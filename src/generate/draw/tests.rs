use super::reads::Reads;
use super::{Generator, edit};
use crate::catalogue::ENTRIES;
use crate::generate::{Scale, random};
use crate::input::{self, Case};
use crate::rules::Problem;
use crate::rules::tree::ConditionKind;
use crate::search::Solver;
use crate::text::Locale;
use crate::validate::is_legal;

fn rules(input: &str) -> Problem {
    let rest = "start at top_left\ngoal here == bottom_right\n\
         action walk(d in compass) { step d }\nenter '#' { block }";
    Problem::parse("made.rules", &format!("input {{\n{input}\n}}\n{rest}")).unwrap()
}

fn read(problem: &Problem, text: &str) -> Case {
    problem
        .read("input", text.as_bytes())
        .next()
        .unwrap()
        .unwrap()
}

fn assert_legal(problem: &Problem, case: &Case, solver: &mut Solver) {
    let text = input::write(problem, std::slice::from_ref(case));
    assert!(
        is_legal(problem, case, solver),
        "{}:\n{text}",
        problem.about.id
    );
    assert_eq!(&read(problem, &text), case, "{}:\n{text}", problem.about.id);
}

#[test]
fn every_entry_draws_and_mutates_legal_cases() {
    for entry in ENTRIES {
        let problem = entry.parse().unwrap();
        let mut generator = Generator::new(&problem).unwrap();
        let mut solver = Solver::new(&problem);
        let mut random = random(1, 0);
        for scale in [Scale::Least, Scale::Tiny, Scale::Small].repeat(6) {
            let case = generator.draw(scale, &mut random).unwrap();
            assert_legal(&problem, &case, &mut solver);
            if let Some(changed) = generator.mutate(&case, &[], 100, &mut random) {
                assert_legal(&problem, &changed, &mut solver);
            }
        }
    }
}

#[test]
fn the_largest_case_is_at_the_limits_and_has_a_route_where_it_must() {
    for (name, shape) in [
        ("robot", (100, 100)),
        ("aoc-2022-12", (41, 200)),
        ("boj-6593", (900, 30)),
        ("boj-2178", (100, 100)),
    ] {
        let problem = Problem::find(name).unwrap();
        let case = Generator::new(&problem)
            .unwrap()
            .draw(Scale::Largest, &mut random(1, 0))
            .unwrap();
        assert_eq!((case.rows(), case.cols()), shape, "{name}");
        assert_legal(&problem, &case, &mut Solver::new(&problem));
    }
}

#[test]
fn a_seed_repeats_and_another_differs() {
    let problem = Problem::find("keys").unwrap();
    let draw = |seed| {
        Generator::new(&problem)
            .unwrap()
            .draw(Scale::Medium, &mut random(seed, 0))
            .unwrap()
    };
    assert_eq!(draw(7), draw(7));
    assert_ne!(draw(7), draw(8));
}

#[test]
fn floors_and_walls_are_learnt_from_the_rules() {
    let roles = |name| {
        let problem = Problem::find(name).unwrap();
        let generator = Generator::new(&problem).unwrap();
        (generator.floor(), generator.wall())
    };
    assert_eq!(roles("keys"), ('.' as i64, Some('#' as i64)));
    assert_eq!(roles("programmers-159993"), ('O' as i64, Some('X' as i64)));
    assert_eq!(roles("boj-2178"), (1, Some(0)));
    assert_eq!(roles("boj-1261"), (0, Some(1)));
    assert_eq!(roles("swea-1953"), (1, Some(0)));
    assert_eq!(roles("halt"), ('.' as i64, None));
}

#[test]
fn conditions_that_are_only_expressions_are_met() {
    for conditions in [
        "rows % 2 == 1, cols == 2 * rows",
        "rows in 1..1000, cols in 1..1000, rows * cols <= 300",
        "all(key in 'a'..'c': count(cells(key)) == count(cells(upper(key)))), some 'b'",
        "all(p in cells('#'): grid[p + east] != '#')",
        "count(cells('#')) * 2 >= rows * cols, solvable",
        "k >= 100, k % 2 == 0",
        "k in 0..count(cells('#')), n in 1..5, all(price in prices: price in 50..60)",
        "all(price in prices: price < 0), all(p in stops: grid[p] == 'a')",
    ] {
        let fields = "rows, cols, k, n\nprices: n integers\nstops: n cells\n\
                      grid rows by cols of \".#abcABC\"";
        let problem = rules(&format!("{fields}\nlimit {conditions}"));
        let mut generator = Generator::new(&problem).unwrap_or_else(|error| panic!("{error}"));
        for (seed, scale) in
            (0..).zip([Scale::Least, Scale::Tiny, Scale::Small, Scale::Largest].repeat(3))
        {
            let case = generator
                .draw(scale, &mut random(seed, 0))
                .unwrap_or_else(|error| panic!("{error}"));
            assert_legal(&problem, &case, &mut Solver::new(&problem));
        }
    }
}

#[test]
fn rules_without_limits_get_moderate_sizes() {
    let problem = rules("grid of \".#\"");
    let case = Generator::new(&problem)
        .unwrap()
        .draw(Scale::Largest, &mut random(1, 0))
        .unwrap();
    assert_eq!((case.rows(), case.cols()), (50, 50));
}

#[test]
fn a_condition_that_no_drawn_case_meets_is_named() {
    for (conditions, blamed) in [
        ("rows in 1..9, rows * rows == 2", "rows * rows == 2"),
        ("rows in 1..2, cols in 1..2, 5 of '#'", "5 of '#'"),
        ("rows in 2..5, bottom_right is '#', solvable", "solvable"),
    ] {
        let problem = rules(&format!("grid of \".#\"\nlimit {conditions}"));
        let error = Generator::new(&problem).err().unwrap();
        assert_eq!(
            (error.message(), error.line()),
            (&*format!("no drawn input meets `{blamed}`"), Some(3))
        );
    }
}

#[test]
fn what_cannot_be_drawn_is_reported_in_both_languages() {
    let error = |input| Generator::new(&rules(input)).err().unwrap();

    let too_many = error(
        "cases counted\nrows, cols\ngrid rows by cols of \".#\"\n\
                          limit cases in 3000..4000",
    );
    assert_eq!(too_many.message(), "a drawn file holds at most 2,000 cases");
    assert!(
        too_many
            .plain_in(Locale::Korean)
            .contains("케이스를 2,000개까지만")
    );

    let unmet = error("grid of \".#\"\nlimit rows in 1..2, cols in 1..2, 5 of '#'");
    let korean = unmet.plain_in(Locale::Korean);
    assert!(korean.contains("`5 of '#'` 조건을 만족하는"), "{korean}");
    assert!(korean.contains("다른 조건과 모순되지"), "{korean}");
}

#[test]
fn a_condition_is_about_the_shape_only_if_it_reads_no_tile_and_no_other_field() {
    for (condition, reads_tiles, free_fields) in [
        ("n * cols <= 30", false, vec![]),
        ("count(border) > 3", false, vec![]),
        ("k * n <= 30", false, vec![2]),
        ("count(cells('#')) <= n", true, vec![]),
        ("all(p in border: grid[p] != '#' or k > 1)", true, vec![2]),
    ] {
        let problem = rules(&format!(
            "n, m, k\ngrid n by m of \".#\"\nlimit {condition}"
        ));
        let ConditionKind::Holds(test) = &problem.conditions[0].kind else {
            panic!("{condition}")
        };
        let reads = Reads::of(&problem, [test]);
        assert_eq!(
            (reads.tiles, reads.free_fields),
            (reads_tiles, free_fields),
            "{condition}"
        );
    }
}

#[test]
fn edits_keep_the_fields_in_step() {
    let problem = Problem::find("robot").unwrap();
    let case = read(&problem, "2 3\n0 1 0\n0 0 0\n1 1 1\n2 3 3\n");
    let text = |case: Option<Case>| input::write(&problem, &[case.unwrap()]);
    assert_eq!(
        text(edit::without(&problem, &case, 0..0, 1..2)),
        "2 2\n0 0\n0 0\n1 1 1\n2 2 3\n"
    );
    assert_eq!(
        text(edit::without(&problem, &case, 1..2, 0..0)),
        "1 3\n0 1 0\n1 1 1\n1 3 3\n"
    );
    assert_eq!(
        text(edit::mirrored(&problem, &case)),
        "2 3\n0 1 0\n0 0 0\n1 3 2\n2 1 3\n"
    );
    assert_eq!(
        text(edit::flipped(&problem, &case)),
        "2 3\n0 0 0\n0 1 0\n2 1 1\n1 3 4\n"
    );
    assert_eq!(
        text(edit::transposed(&problem, &case)),
        "3 2\n0 0\n1 0\n0 0\n1 1 3\n3 2 1\n"
    );
    assert_eq!(edit::without(&problem, &case, 0..2, 0..0), None);
}

#[test]
fn layers_and_squares_are_cut_whole() {
    let problem = Problem::find("boj-6593").unwrap();
    let case = read(&problem, "2 2 2\nS.\n##\n\nE#\n..\n\n0 0 0\n");
    let smaller = edit::without(&problem, &case, 1..2, 0..0).unwrap();
    assert_eq!(
        input::write(&problem, &[smaller]),
        "2 1 2\nS.\n\nE#\n\n0 0 0\n"
    );

    let problem = Problem::find("boj-7562").unwrap();
    let case = read(&problem, "1\n5\n0 0\n4 4\n");
    assert_eq!(edit::without(&problem, &case, 1..2, 0..0), None);
    assert_eq!(
        input::write(
            &problem,
            &[edit::without(&problem, &case, 1..2, 1..2).unwrap()]
        ),
        "1\n4\n0 0\n3 3\n"
    );
}

#[test]
fn tiles_are_moved_into_the_figure_that_a_condition_asks_for() {
    let helpers = "let steps(ps) = map(n in 2..count(ps): ps[n] - ps[n - 1])\n\
                   let straight(ps) = steps(ps) == [east] or steps(ps) == [south]";
    for conditions in [
        "3 of 'a', 3 of 'b', straight(cells('a')), straight(cells('b'))",
        "5 of 'a', steps(cells('a')) == [southeast]",
        "4 of 'a', cells('a') == map(d in [stay, east, south, southeast]: cells('a')[1] + d)",
        "one 'a', one 'b', cells('b')[1] - cells('a')[1] in compass",
    ] {
        let fields = "n\ngrid n by n of \".#ab\"";
        let problem = rules(&format!(
            "{fields}\n{helpers}\nlimit n in 6..40, {conditions}"
        ));
        let mut generator = Generator::new(&problem).unwrap_or_else(|error| panic!("{error}"));
        for (seed, scale) in (0..).zip([Scale::Least, Scale::Small, Scale::Largest].repeat(2)) {
            let case = generator.draw(scale, &mut random(seed, 0)).unwrap();
            assert_legal(&problem, &case, &mut Solver::new(&problem));
            assert!(scale != Scale::Largest || case.rows() == 40, "{conditions}");
        }
    }
}

fn drawn(rules: &str, scale: Scale) -> Vec<Case> {
    let problem = Problem::parse("made.rules", rules).unwrap();
    let mut generator = Generator::new(&problem).unwrap();
    let mut random = random(1, 0);
    let draw = |_| generator.draw(scale, &mut random).unwrap();
    (0..20).map(draw).collect()
}

#[test]
fn a_promise_of_one_region_leaves_the_largest() {
    let rules = "input { grid 20 by 20 of 0..1
        limit border is 0, count(regions of cells(1) by compass) == 1, count(cells(0)) > 160 }
        answer \"0\"";
    let cases = drawn(rules, Scale::Any);
    let is_large = |case: &&Case| case.grid.holding(&[1]).len() > 10;
    assert!(cases.iter().filter(is_large).count() >= 5);
}

#[test]
fn a_small_grid_gets_no_huge_list() {
    let rules = "input { n, m; grid n by n; xs: m of integer; limit n in 1..500, m in 1..100_000 }
        answer \"0\"";
    let cases = drawn(rules, Scale::Tiny);
    let longest = cases
        .iter()
        .map(|case| case.fields[2].members().len())
        .max();
    assert!((100..=1000).contains(&longest.unwrap()), "{longest:?}");
}

#[test]
fn a_field_gets_no_number_that_an_input_cannot_give() {
    let mode = r#"mode: {"A": 1, "B": 5, "C": 20}"#;
    let word = r#"word: string of {"U": 1, "D": -1, "X": 7}"#;
    let other = "other: grid of 0..3 spaced";
    for (field, condition) in [
        (mode, "mode in 2..30"),
        (mode, "mode > 1"),
        (word, "all(x in word: x < 5) and rows > 0"),
        (other, "all(x in other[everywhere]: x != 3)"),
    ] {
        let rules = format!(
            "input {{ rows, cols\ngrid rows by cols of 0..1\n{field}\n\
             limit rows in 1..5, cols in 1..5, {condition} }}\nanswer \"0\""
        );
        let problem = Problem::parse("made.rules", &rules).unwrap();
        let mut generator = Generator::new(&problem).unwrap();
        let mut solver = Solver::new(&problem);
        let mut random = random(1, 0);
        for _ in 0..40 {
            let case = generator.draw(Scale::Tiny, &mut random).unwrap();
            assert_legal(&problem, &case, &mut solver);
            if let Some(changed) = generator.mutate(&case, &[], 25, &mut random) {
                assert_legal(&problem, &changed, &mut solver);
            }
        }
    }
}
