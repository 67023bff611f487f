//! Single inputs: how they are understood, or why they are refused.

use super::{read, with_input};
use crate::input::write;
use crate::rules::Problem;

const SIZED: &str = "rows, cols; grid rows by cols of \".#01v\"";
const SPACED: &str = "rows, cols; grid rows by cols of 0..1 spaced; from: cell, k";
const COUNTED: &str = "cases counted; side; grid side by side of 0..9";
const SENTINEL: &str = "cases until 0 0; rows, cols; grid rows by cols of \".#\"";
const RECORDS: &str = "n; from: n cells, delay: n integers; grid 2 by 2";
const CALLED_RECORDS: &str = "call f on leetcode; n; from: n cells, delay: n integers; grid 2 by 2";
const LAYERS: &str = "grid 2 by 1 by 2 of 0..1 with no blank lines";
const DIGITS: &str = "grid of 1..9";
const LETTERS: &str = "grid of 'a'..'z'";
const DOORS: &str = "grid of \".#@\", 'a'..'z', 'A'..'Z'";
const MATRIX: &str = "call f on leetcode; grid of 0..1; k";
const STRINGS: &str = "call solution on programmers; maps: grid of \".#\"";

const MIRRORS: &str = "rows, cols; grid rows by cols of \"./\"";
const HELD: &str = "cases counted; n; grid n by n of \".\"; held: letters 'a'..'z' or \"0\"";
const UNTIL_END: &str = "cases until end; rows, cols; grid rows by cols of \".#\"";

/// A layout, an input, the same as the judge writes it, and the warnings.
#[rustfmt::skip]
const UNDERSTOOD: &[(&str, &str, &str, &[&str])] = &[
    (COUNTED, "1\t// T\n2 // N, 한 변\n12 // the map\n34//end", "1\n2\n12\n34\n", &[]),
    (SPACED, "1 2 // sizes\n0 1 // row 1\n1 1 5 // from, k", "1 2\n0 1\n1 1 5\n", &[]),
    ("n; grid n by n of 1..100 spaced", "1 // N\n47// map", "1\n47\n", &[]),
    (MIRRORS, "2 4 // R, C\n.//.\n. //.", "2 4\n.//.\n.//.\n", &[]),
    (MATRIX, "print(f([[0,1]], 3))", "[[0,1]]\n3\n", &[]),
    (MATRIX, "assert Solution().f(k=3, grid=[[0,1]]) == 7  # easy", "[[0,1]]\n3\n", &[]),
    (MATRIX, "result = solution(\n  [[0,1]],\n  3,\n)", "[[0,1]]\n3\n", &[]),
    (MATRIX, "System.out.println(new Solution().f(new int[][]{{0,1}}, 3)); // 7", "[[0,1]]\n3\n", &[]),
    (MATRIX, "new int[][] {new int[]{0, 1}, // top\n new int[]{1, 1}}\n3", "[[0,1],[1,1]]\n3\n", &[]),
    (MATRIX, "cout << s.f(vector<vector<int>>{{0,1}}, 3) << endl;", "[[0,1]]\n3\n", &[]),
    (STRINGS, "console.log(solution([\".#\"]));", "[\".#\"]\n", &[]),
    (STRINGS, "solution(new String[]{\".#\"})", "[\".#\"]\n", &[]),
    (CALLED_RECORDS, "f(1, [[1, 2, 30]])", "1\n[[1,2,30]]\n", &[]),
    (HELD, "2\n1\n.\nresult\n1\n.\n0", "2\n1\n.\nresult\n1\n.\n0\n", &[]),
    (HELD, "1\n1\n.\nanswer", "1\n1\n.\nanswer\n",
        &["read `answer` as `held`, and not as a heading"]),
    (SIZED, "2 3\n0.1.#.", "2 3\n0.1\n.#.\n", &[]),
    (SIZED, "1 4\n0…", "1 4\n0...\n", &["read every `…` (U+2026) as `...`"]),
    (SIZED, "1194번 미로\n1 3\n0.1\n\n10", "1 3\n0.1\n",
        &["skipped 1 line above the input", "skipped 1 line after the input"]),
    (SIZED, "Maze\n====\n1 2\n01\nOutput\n10", "1 2\n01\n",
        &["skipped 2 lines above the input", "skipped 2 lines after the input"]),
    (SIZED, "1 3 0.1 예제 출력 2", "1 3\n0.1\n", &["skipped the text after the input"]),
    (SPACED, "2 2\n0 1 1 0\n1 1 5\n7", "2 2\n0 1\n1 0\n1 1 5\n",
        &["skipped 1 line after the input"]),
    (SENTINEL, "1 1\n.\n", "1 1\n.\n0 0\n", &["the closing line `0 0` is missing"]),
    (SENTINEL, "1 1\n.\n0 0\n-1", "1 1\n.\n0 0\n", &["skipped 1 line after the input"]),
    (RECORDS, "2\n1 2 30\n2 1 40", "2\n1 2 30\n2 1 40\n", &[]),
    (CALLED_RECORDS, "n = 2, from = [[1, 2, 30], [2, 1, 40]]", "2\n[[1,2,30],[2,1,40]]\n", &[]),
    (LAYERS, "01\n\n10\n\n", "01\n10\n", &[]),
    (DIGITS, "Day 15\n123\n456\n\n40", "123\n456\n",
        &["skipped 1 line above the input", "skipped 1 line after the input"]),
    (DIGITS, "123 456", "123\n456\n", &["read this line as 2 rows of 3 tiles"]),
    (DIGITS, "12\n34\n\n56\n78", "12\n34\n56\n78\n",
        &["read the rows above and below a blank line as one grid"]),
    (LETTERS, "input\nabc\ndef\n3", "abc\ndef\n",
        &["skipped 1 line above the input", "skipped 1 line after the input"]),
    (DIGITS, "Map\n123\n456", "123\n456\n", &["skipped 1 line above the input"]),
    (LETTERS, "my input\nabcdefg", "abcdefg\n", &["skipped 1 line above the input"]),
    (LETTERS, "Hills\nabc\ndef", "abc\ndef\n", &["skipped 1 line above the input"]),
    (MATRIX, "k = 1, grid = [[0,1]]", "[[0,1]]\n1\n", &[]),
    (MATRIX, "grid =\n[\n  [0, 1],\n  [1, 0],\n]\nk =\n1", "[[0,1],[1,0]]\n1\n", &[]),
    (MATRIX, "grid = {{0,1}};\nk = 1;", "[[0,1]]\n1\n", &[]),
    (MATRIX, "{\"grid\": [[0,1]], \"k\": 1}", "[[0,1]]\n1\n", &[]),
    (MATRIX, "int[][] grid = new int[][] {{0,1}};\nint k = 1;", "[[0,1]]\n1\n", &[]),
    (MATRIX, "vector<vector<int>> grid = {{0,1}};\nconst int k = 1;", "[[0,1]]\n1\n", &[]),
    (MATRIX, "mat = [[0]], k = 1", "[[0]]\n1\n", &["read `mat` as the argument `grid`"]),
    (MATRIX, "Example 1:\n**Input:** grid = [[0]], k = 1\n**Output:** 6", "[[0]]\n1\n",
        &["skipped 1 line above the input", "skipped this label",
          "skipped 1 line after the input"]),
    (STRINGS, "['.#', '#.']", "[\".#\",\"#.\"]\n", &[]),
    (STRINGS, "[“.#”]", "[\".#\"]\n",
        &["read every `“` (U+201C) as `\"`", "read every `”` (U+201D) as `\"`"]),
    (STRINGS, "maps\tresult\n[\".#\"]\t16", "[\".#\"]\n",
        &["skipped 1 line above the input", "skipped the text after the input"]),
    (STRINGS, "| maps | result |\n|---|---|\n| [\".#\"] | -1 |", "[\".#\"]\n",
        &["skipped 2 lines above the input", "skipped the text after the input"]),
    (STRINGS, "테스트 1\n입력값 〉\t[\".#\"]\n기댓값 〉\t16", "[\".#\"]\n",
        &["skipped 1 line above the input", "skipped this label",
          "skipped 1 line after the input"]),
];

/// A layout, an input, and the line and headline of its error.
#[rustfmt::skip]
const REFUSED: &[(&str, &str, usize, &str)] = &[
    (SIZED, "1 x\n0", 1, "expected `cols` (an integer), found `x`"),
    (SIZED, "1\n1\n0", 1, "expected `cols` (an integer), found the end of the line"),
    (SIZED, "0.1\n.#.", 1, "expected `rows` (an integer), found `0.1`"),
    (SIZED, "1 99999999999999999999", 1,
        "expected `cols` (an integer of 64 bits), found `99999999999999999999`"),
    (SIZED, "0 3", 1, "expected `rows` to be at least 1, found 0"),
    (SIZED, "1000000000 1000000000\n01", 1,
        "expected at most 250000000 cells, found a size of 1000000000 by 1000000000"),
    (SIZED, "15000 15000\n01", 2, "expected 15,000 tiles in row 1 of 15000, found 2"),
    (SIZED, "1 3\r0V1", 2, "expected one of the tiles `.#01v`, found `V`"),
    (SIZED, "2 3\r\n0.1\r\n예제 출력\r\n2", 3, "expected 3 tiles in row 2 of 2, found `예제 출력`"),
    (SIZED, "1 2\n01\n\n10", 4, "expected the end of the input, found what could be one more row"),
    (SIZED, "1 3\n0.1\n..", 3, "expected the end of the input, found `..`"),
    (SIZED, "1 3\n0.1\nInput 2\n1 2\n01", 4, "expected the end of the input, found `1 2`"),
    (SPACED, "4 2\n0 0 0 0\n0 0 0 0\n1 1 1", 2, "expected 2 tiles in row 1 of 4, found 4"),
    (SPACED, "1 3\n0 10\n1 1 1", 2, "expected 3 tiles in row 1 of 1, found 2 numbers"),
    (SPACED, "1 2\n0 2\n1 1 1", 2, "expected a tile from 0 to 1, found `2`"),
    (SPACED, "1 2\n0 0\n1 3 1", 3, "expected `from` to be on the grid, found `1 3`"),
    (SPACED, "1 2\n0 0\n1 1\n5", 3, "expected `k` (an integer), found the end of the line"),
    (SPACED, "1 2\n0 0\n1 1 1 4", 3, "expected the end of the input, found `4`"),
    (COUNTED, "-1", 1, "expected the number of cases, found `-1`"),
    (COUNTED, "1\n2\n12\n34\n3\n123\n456\n789", 6, "expected the end of the input, found `123`"),
    (COUNTED, "999999999999\n1\n5", 3, "expected case 2, found the end of the input"),
    (SENTINEL, "1 1\n.\n0 0\n1 1\n.", 4, "expected the end of the input, found `1 1`"),
    (RECORDS, "2\n1 2\n2 1 40", 2,
        "expected a member of `delay` (an integer), found the end of the line"),
    (RECORDS, "2\n1 2 30\n3 1 40", 3, "expected `from` to be on the grid, found `3 1`"),
    (CALLED_RECORDS, "1\n[[1,2]]", 2, "expected an array of 3 numbers, found 2"),
    (CALLED_RECORDS, "1\n[[1,2,3,4]]", 2, "expected the end of an array of 3 numbers, found `4`"),
    (CALLED_RECORDS, "2\n[[1,2,3]]", 2, "expected 2 members in `from`, found 1"),
    (DIGITS, "123\n456\n40", 3, "expected a tile from 1 to 9, found `0`"),
    (DIGITS, "123\n456\n41", 3, "expected 3 tiles in row 3, as in the first, found 2"),
    (DIGITS, "12\n34\n\n41", 4, "cannot tell whether this line is the answer or a row of the grid"),
    (DIGITS, "1194\n123\n456", 2, "expected 4 tiles in row 2, as in the first, found 3"),
    (DIGITS, "2 2\n12\n34", 1, "cannot tell whether this line is the size or a row of the grid"),
    (DIGITS, "12 34\n56 78", 2, "expected the end of the input, found `56 78`"),
    (DIGITS, "123 // start\n456", 1,
        "cannot tell whether this line is a title or a row of the grid"),
    (DIGITS, "123\nsome words\n456\n789", 3,
        "expected the end of the input, found what could be one more row"),
    (LETTERS, "input\nabcde", 1, "cannot tell whether this line is a title or a row of the grid"),
    (DIGITS, "Example: 116\n138\n213", 1,
        "cannot tell whether this line ends in the first row of the grid"),
    (DIGITS, "let input = \"116\n138\n213\n\";", 1,
        "cannot tell whether this line ends in the first row of the grid"),
    (DIGITS, "<pre><code>116\n138", 1,
        "cannot tell whether this line ends in the first row of the grid"),
    (DIGITS, "```116\n138\n```", 1,
        "cannot tell whether this line ends in the first row of the grid"),
    (DOORS, "input.txt\n#b.A.@.a#", 1,
        "cannot tell whether this line is a title or a row of the grid"),
    (DOORS, "TestInput\n#b.A.@.a#", 1,
        "cannot tell whether this line is a title or a row of the grid"),
    (DOORS, "#b.A.@.a#\nThank you.", 2,
        "cannot tell whether this line is a remark or a row of the grid"),
    ("grid of \".-\"", "Test\n----\n.-..", 2,
        "cannot tell whether this line is the title's underline or a row of the grid"),
    (LETTERS, "hill\n\nabcd\nefgh", 1,
        "cannot tell whether this line is a title or a row of the grid"),
    (LETTERS, "abcdef\noutput\n5", 3,
        "cannot tell whether `output` above this line is a heading or a row of the grid"),
    (MATRIX, "[[0,1],[1]]\n1", 1, "expected 2 tiles in row 2, as in the first, found 1"),
    (MATRIX, "f([[0]], 1, 2)", 1, "expected `)` after the last argument, found `2`"),
    (MATRIX, "f([[0]], 1), f([[1]], 2)", 1, "expected the end of the input, found `, f([[1]], 2)`"),
    (MATRIX, "f([[0]], 1)\nf([[1]], 2)", 2, "expected the end of the input, found `f([[1]], 2)`"),
    (HELD, "1\n1\n.\noutput\n0", 4,
        "expected `held`, found `output`, which looks like the heading of the output"),
    (HELD, "1\n1\n.\nsample output 1\n0", 4,
        "expected `held`, found `sample`, which looks like the heading of the output"),
    (MATRIX, "[[0 1]]\n1", 1, "expected `,` or `]`, found `1`"),
    (MATRIX, "[[[0]]]\n1", 1, "expected a tile from 0 to 1, found `[`"),
    (MATRIX, "[]\n1", 1, "expected at least 1 row in `grid`, found 0"),
    (MATRIX, "[[0]]", 1, "expected the argument `k`, found the end of the input"),
    (MATRIX, "[[0]]\n1.5", 2, "expected `k` (an integer), found `1.5`"),
    (MATRIX, "grid = [[0]], n = 1", 1, "expected the argument `k`, found `n`"),
    (MATRIX, "[[0]], 1, 2", 1, "expected the end of the input, found `, 2`"),
    (STRINGS, "[\".#]", 1, "expected one of the tiles `.#`, found `]`"),
    (STRINGS, ".#\n#.", 1, "expected `[` to open `maps`, found `.#`"),
    (STRINGS, "[\".\"]\t1\n[\"#\"]\t2", 2, "expected the end of the input, found `[\"#\"] 2`"),
];

#[test]
fn these_are_understood() {
    let wrong = UNDERSTOOD
        .iter()
        .filter_map(|&(layout, input, exact, warnings)| {
            let problem = with_input(layout);
            let found =
                read(&problem, input).map(|(cases, warnings)| (write(&problem, &cases), warnings));
            let is_right = found
                .as_ref()
                .is_ok_and(|found| found.0 == exact && found.1 == warnings);
            (!is_right).then(|| format!("{input:?}: {found:?}\n"))
        });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn these_are_refused() {
    let wrong = REFUSED
        .iter()
        .filter_map(|&(layout, input, line, message)| {
            let error = read(&with_input(layout), input).err();
            let found = error.as_ref().map(|error| (error.line(), error.message()));
            (found != Some((Some(line), message))).then(|| format!("{input:?}: {found:?}\n"))
        });
    assert_eq!(wrong.collect::<String>(), "");
}

#[test]
fn layouts_that_cannot_be_read_are_refused() {
    let mixed = "a list of cells shares its line only with lists of the same count";
    for (layout, message) in [
        ("n; from: n cells, k; grid 2 by 2", mixed),
        ("n; from: n cells, delay: 3 integers; grid 2 by 2", mixed),
        (
            "call f on leetcode; grid 2 by 2",
            "this input would be empty",
        ),
    ] {
        let error = Problem::parse("a.rules", &format!("input {{ {layout} }}")).unwrap_err();
        assert_eq!(error.message(), message);
    }
}

#[test]
fn a_title_between_cases_is_named_as_the_cause() {
    let error = read(&with_input(UNTIL_END), "1 1\n.\nSecond maze\n1 1\n#").unwrap_err();
    let text = error.to_string();
    assert!(
        text.contains("remove any title that stands between two cases"),
        "{text}"
    );
    assert!(!text.contains("is one case"), "{text}");
}

#[test]
fn a_call_of_another_function_is_never_taken_for_the_arguments() {
    for input in ["f(transpose([[0,1]]), 3)", "rotate([[0,1]], 3)"] {
        assert!(read(&with_input(MATRIX), input).is_err(), "{input}");
    }
}
