//! What the targets share. docs/internals/fuzzing.md says how to run them.

use std::sync::LazyLock;

use gridproof::{Case, Diagnostic, Problem};

/// The layouts that the catalogue lacks, each with an input.
const RARE_LAYOUTS: [(&str, &str); 11] = [
    (
        "cases numbered; grid 2 by 2 of 0..9",
        "1\n12\n34\n2\n56\n78",
    ),
    (
        "cases until end; grid 3 by 3; n; from: n cells, delay: n integers",
        "2\n1 2 30\n3 1 40",
    ),
    (
        "call f on leetcode; n; grid n by n; from: n cells, delay: n integers",
        "1\n[[1,1,30]]",
    ),
    (
        "cases until end; rows, cols; grid rows by cols of -500..1000 spaced",
        "1 2\n-5 1000\n1 1\n7",
    ),
    (
        "n; prices: n integers; stops: n cells from 0 column first; grid 1 by 2 of \".#\" spaced",
        "1\n5\n1 0\n. #",
    ),
    ("cases until end; grid 2 by 2 of 0..9", "12\n34\n56\n78"),
    ("grid of 0..1000 spaced", "10 2\n3 400"),
    (
        "k; way: string k of \"UD\"; moves: k of cell; grid 1 by 2 of 0, 64 spaced; more: grid of \".#\"",
        "1\nU\n1 2\n0 64\n.#",
    ),
    (
        "call f on programmers; maps: grid 2 by 1 by 1 of \"ab\"; way: string of \"UD\"; routes: list of (to: {\"E\": east}, steps)",
        "[[\"a\"],[\"b\"]]\n\"UD\"\n[\"E 2\"]",
    ),
    (
        "call f on leetcode; n; grid of -9..9; prices: n integers; stops: n cells",
        "1\n[[-1,2]]\n[5]\n[[1,2]]",
    ),
    (
        "call f on programmers; from: cell; way: {\"N\": north}; grid of \".\\\\\"; held: letters 'a'..'c' or \"0\"",
        "[1,1]\n\"N\"\n[\".\\\\\"]\n\"ab\"",
    ),
];

/// The problems whose input is text, and those whose input is JSON. An input's first byte picks one.
pub static PROBLEMS: LazyLock<[Vec<Problem>; 2]> = LazyLock::new(|| {
    let rare = RARE_LAYOUTS.map(|(layout, input)| {
        let rules = format!("input {{ {layout} }}\nanswer \"1\"\nexample {input:?} gives \"1\"");
        Problem::parse("rare.rules", &rules)
    });
    let all = Problem::catalogue()
        .map(Problem::find)
        .chain(rare)
        .map(|problem| problem.unwrap());
    let (json, text) =
        all.partition(|problem| problem.examples().any(|(input, _)| input.contains('[')));
    [text, json]
});

/// Reads an input twice: as it is, and indented, which keeps every row off the fast path. Both must agree.
pub fn check_reading(problems: &[Problem], data: &[u8]) {
    let Some((&choice, input)) = data.split_first() else {
        return;
    };
    let problem = &problems[usize::from(choice) % problems.len()];
    let cases = read(problem, input);
    // Indenting would garble UTF-16.
    if !input.contains(&0) && !input.starts_with(&[0xff, 0xfe]) && !input.starts_with(&[0xfe, 0xff])
    {
        let indented = input
            .split(|&byte| byte == b'\n')
            .collect::<Vec<_>>()
            .join(&b"\n "[..]);
        assert!(
            cases == read(problem, &indented),
            "the fast path and the careful one disagree"
        );
    }
}

/// The first cases, with `None` for an error.
pub fn read(problem: &Problem, input: &[u8]) -> Vec<Option<Case>> {
    let mut reader = problem.read("input", input);
    // A board with no map can be huge though its input is not, so reading stops at a large one.
    let cases = reader
        .by_ref()
        .map(|case| case.map_err(|error| check_message(&error)).ok());
    let cases = cases
        .take_while(|case| {
            case.as_ref()
                .is_none_or(|case| case.rows() * case.cols() <= 10_000)
        })
        .collect();
    reader.take_warnings().iter().for_each(check_message);
    cases
}

/// Every message can be drawn, and holds nothing that would steer a terminal.
pub fn check_message(diagnostic: &Diagnostic) {
    let text = diagnostic.to_string();
    assert!(!text.contains(|character: char| character.is_control() && !matches!(character, '\n' | '\t')), "{text:?}");
}
