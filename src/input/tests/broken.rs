//! A slip in a grid is refused, on the fast path and on the careful one alike.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::random::for_each_input;
use super::read;
use crate::input::{Place, Reader, compare, write};
use crate::rules::Problem;
use crate::rules::tree::Line;
use crate::text::{Diagnostic, Message};

/// The line of the last case on which a tile stands, from 0.
fn line_of_tile(problem: &Problem, text: &str, cases: usize, index: usize) -> usize {
    let mut reader = Reader::new(problem, "in", text.as_bytes());
    reader.nth(cases - 1).unwrap().unwrap();
    reader
        .point(Diagnostic::error(Message::default()), Place::Tile(index))
        .line()
        .unwrap()
        - 1
}

#[test]
fn a_slip_in_a_row_is_refused_at_its_line() {
    for_each_input(3, |problem, cases, random| {
        let layout = &problem.layout;
        let grid = &cases[cases.len() - 1].grid;
        let text = write(problem, cases);
        if !layout.grid.is_given || layout.is_call() {
            return;
        }
        // With no header, the first row sets the width.
        let first = if layout.grid.size.is_none() {
            grid.cols
        } else {
            0
        };
        let at = line_of_tile(
            problem,
            &text,
            cases.len(),
            random.random_range(first..grid.area()),
        );
        let lines: Vec<&str> = text.lines().collect();
        let row = lines[at];
        let cut = if layout.grid.spaced {
            row.rfind(' ').unwrap()
        } else {
            row.len() - 1
        };
        let (most, last) = row.split_at(cut);
        let space = if layout.grid.spaced { " " } else { "" };
        for slip in [
            most.to_owned(),
            format!("{row}{last}"),
            format!("{most}{space}%"),
            format!("{most}{space}é"),
        ] {
            let mut lines = lines.clone();
            lines[at] = &slip;
            for line_end in ["\n", "\n "] {
                let text = lines.join(line_end);
                assert_eq!(
                    read(problem, &text).map_err(|error| error.line()).err(),
                    Some(Some(at + 1)),
                    "{text}"
                );
            }
        }
    });
}

#[test]
fn a_row_too_few_or_too_many_is_refused() {
    for_each_input(4, |problem, cases, _| {
        let layout = &problem.layout;
        let text = write(problem, cases);
        if layout.grid.is_given && layout.grid.size.is_some() {
            let at = line_of_tile(
                problem,
                &text,
                cases.len(),
                cases[cases.len() - 1].grid.area() - 1,
            );
            let lines: Vec<&str> = text.lines().collect();
            for rows in [&[][..], &[lines[at]; 2]] {
                let text = [&lines[..at], rows, &lines[at + 1..]].concat().join("\n");
                // Where nothing counts the cases, a row of numbers can happen to be one more.
                let is_one_more_case =
                    read(problem, &text).is_ok_and(|(read, _)| read.len() > cases.len());
                assert!(is_one_more_case || read(problem, &text).is_err(), "{text}");
            }
        }
    });
}

#[test]
fn swapped_sizes_are_refused() {
    for_each_input(1, |problem, cases, _| {
        let layout = &problem.layout;
        let mut cases = cases.to_vec();
        let field = |name: &str| layout.fields.iter().position(|field| field.name == name);
        if let (Some(rows), Some(cols), Line::Fields(_)) =
            (field("rows"), field("cols"), &layout.lines[0])
            && layout.grid.is_given
            && cases[0].grid.rows != cases[0].grid.cols
        {
            cases[0].fields.swap(rows, cols);
            let text = write(problem, &cases);
            assert!(read(problem, &text).is_err(), "{text}");
        }
    });
}

#[test]
fn arguments_that_are_cut_off_are_refused() {
    for_each_input(1, |problem, cases, random| {
        if problem.layout.is_call() {
            let text = write(problem, cases);
            // A number that is cut short is another number, so the cut comes before a closing mark.
            let last_mark = text.rfind([']', '"']).unwrap_or(0);
            let cut = &text[..random.random_range(0..=last_mark)];
            assert!(read(problem, cut).is_err(), "{cut}");
        }
    });
}

#[test]
fn whatever_is_read_from_garbled_text_can_be_written_and_read_again() {
    let plain = ["", " ", "\n", "\r", "0", "-", "[", "]", ",", "\"", "\\"];
    let pasted = ["ㅣ", "…", "\u{200b}", "\x1b[2J", "Output:"];
    let scraps = [&plain[..], &pasted].concat();
    for_each_input(1, |problem, cases, random| {
        let mut text = write(problem, cases).into_bytes();
        for _ in 0..4 {
            let at = random.random_range(0..=text.len());
            let end = text.len().min(at + random.random_range(0..3));
            text.splice(
                at..end,
                scraps[random.random_range(0..scraps.len())].bytes(),
            );
            let shown = match read(problem, &text) {
                Ok((found, _)) => {
                    let exact = write(problem, &found);
                    assert_eq!(read(problem, &exact), Ok((found, vec![])));
                    compare(problem, "in", &text, &exact).err()
                }
                Err(error) => Some(error),
            };
            assert!(shown.is_none_or(|error| !error.to_string().contains(['\x1b', '\r'])));
        }
    });
}

#[test]
fn the_fast_paths_read_what_the_careful_one_does() {
    let scraps = [
        "", " ", "\n", "\r", "0", "7", "-", "+", ":", "]", ",", ", ", "99999999",
    ];
    let cases_of = |reader: Reader| {
        let cases: Result<Vec<_>, _> = reader.collect();
        cases.map_err(|error| error.to_string())
    };
    for_each_input(1, |problem, cases, random| {
        let mut text = write(problem, cases);
        if random.random() {
            text = text.replace(',', ", ");
        }
        let mut text = text.into_bytes();
        for _ in 0..3 {
            let reader = || Reader::new(problem, "in", &text);
            assert_eq!(cases_of(reader()), cases_of(reader().carefully()));
            // Half of the slips are at the end of a row, where the fast paths hand over.
            let anywhere = random.random_range(0..=text.len());
            let row_end = (anywhere..text.len()).find(|&at| b"]\n".contains(&text[at]));
            let at = row_end.filter(|_| random.random()).unwrap_or(anywhere);
            let start = at.saturating_sub(random.random_range(0..2));
            text.splice(start..at, scraps.choose(random).unwrap().bytes());
        }
    });
}

#[test]
fn layers_of_the_wrong_height_are_refused() {
    let rules = "input { call f on leetcode; layers; height; grid layers by height by 1 of 0..9 }\n\
                 answer \"1\"";
    let problem = Problem::parse("test.rules", rules).unwrap_or_else(|error| panic!("{error}"));
    let grid = "[[[1],[2],[3]],[[4],[5],[6]]]";
    assert!(read(&problem, format!("2\n3\n{grid}")).is_ok());
    assert!(read(&problem, format!("grid = {grid}, layers = 2, height = 3")).is_ok());

    let error = read(&problem, format!("3\n2\n{grid}")).unwrap_err();
    assert_eq!(error.message(), "expected a grid of 2 by 1, found 3 by 1");
}
