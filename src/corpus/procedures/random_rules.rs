//! Random formulas and runs that type-check, and that between them use every construct.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A grammar: for each letter, the forms that end the recursion and those that go on.
///
/// A letter after `$` stands for a random expression of its type: Integer, Boolean, Cell,
/// Direction, Moves, List of integers, Places (cells), Zones (regions), Grid (board), Record, or Q
/// for a list of records. S stands for statements.
///
/// `x`, `p`, `q` and `r` are always in sight, so a binder only has to hide one of them.
const FORMS: [(char, &[&str], &[&str]); 12] = [
    (
        'I',
        &[
            "x", "1", "2", "0", "k", "n", "rows", "b[p]", "b[q]", "grid[p]", "grid[q]", "r.size",
            "round", "p.row", "q.col",
        ],
        &[
            "($I + $I)",
            "($I - $I)",
            "($I * $I)",
            "($I / 2)",
            "($I % 3)",
            "($I / $I)",
            "min($I, $I)",
            "max($I, $I)",
            "abs($I)",
            "gcd($I, $I)",
            "lcm($I, 2)",
            "(-$I)",
            "(if $B then $I else $I)",
            "min($G[$C], 9)",
            "min(b[p + $D], 7)",
            "count($L)",
            "count($P)",
            "sum(x in $L: $I)",
            "sum(p: $I)",
            "max(p: $I)",
            "min($L + [3])",
            "count(p: $B)",
            "sum(q in near($C, $M): $I)",
            "count(q in near(p, $M): $B)",
            "sum(d in $M: min(b[p + d], 5))",
            "($L + [4])[1]",
            "position($I, $L)",
            "twice($I)",
            "height_of($C)",
            "$R.size",
            "count($Z)",
            "weights[$B]",
            "(digit('7') + ('c' - lower('A')))",
            "count(subsets($I, $L))",
            // Around the ends of 32 bits, where boards and lanes change their form.
            "($I + 2147483645)",
            "($I - 2147483647)",
            "($I * 40000)",
            "(abs($I) * 715827882 / 7)",
            "(if $B then never else $I)",
            "max(p: if b[p + $D] < never and (b[p] == 0 or 6 / b[p] > 1) then b[p + $D] + 1 else $I)",
            "max(e in $Z + [[p]]: count(e))",
            "sum(e in $Z: count(e) * min($G[e]) + $I)",
        ],
    ),
    (
        'B',
        &[
            "true",
            "(b[p] > 0)",
            "(grid[q] != 1)",
            "(b[q] < b[p])",
            "(x == 1)",
        ],
        &[
            "($I < $I)",
            "($I <= $I)",
            "($I == $I)",
            "($I != $I)",
            "($I > $I)",
            "($I >= $I)",
            "($B and $B)",
            "($B or $B)",
            "(not $B)",
            "($I in $L)",
            "($I in $I..$I)",
            "($C in $P)",
            "($C == $C)",
            "($L == $L)",
            "($G == $G)",
            "($R == $R)",
            "($R in $Q)",
            "any(p: $B)",
            "all(x in $L: $B)",
            "all(q in near(p, $M): $B)",
            "any(q in near($C, $M): $B)",
            "board(p: $B)[$C]",
            "(board(p: if $B then 'a' else 'b')[$C] == 'a')",
            "(q in cells(1))",
        ],
    ),
    (
        'C',
        &["p", "q", "top_left", "bottom_right", "r.at"],
        &[
            "($C + $D)",
            "($C - $D)",
            "cell($I, $I)",
            "($P + [p])[1]",
            "$R.at",
        ],
    ),
    (
        'D',
        &["north", "east", "south", "west", "northeast", "stay"],
        &[
            "left($D)",
            "(-$D)",
            "($D * 2)",
            "($D + $D)",
            "offset($I, 1)",
        ],
    ),
    (
        'M',
        &[
            "compass",
            "[south, east]",
            "around(1)",
            "knight",
            "[east, east, north]",
            "moves",
        ],
        &["[$D, $D]", "(compass + diagonals + [$D])"],
    ),
    (
        'L',
        &["xs", "[1, 2, 2]", "(1..3)", "given.size", "([] of integer)"],
        &[
            "[$I, $I]",
            "($L + $L)",
            "($L - $L)",
            "($I..4)",
            "map(x in $L: $I)",
            "filter(x in $L: $B)",
            "sorted($L)",
            "distinct($L)",
            "sorted(x in $L: $I, -$I)",
            "distinct(x in $L: $I)",
            "reversed($L)",
            "$G[$P]",
            "grid[$P]",
            "($L + [1, 2])[[2, 1]]",
            "$Q.size",
            "map(e in $Z: count(e))",
            "map(e in $Z: max($G[e]) - sum(b[e]))",
            "(nearest (q: b[q] > 0 and $I >= b[q]) from $C by $M where (p, q: grid[q] < $I)).moves",
            "flatten(subsets(2, $L))",
            "map(p: $I)",
            "(nearest (q: $B) from $P by $M where (p, q: $B)).moves",
        ],
    ),
    (
        'P',
        &[
            "cells(1)",
            "cells(0, 2)",
            "[p]",
            "border",
            "inside",
            "everywhere",
            "given.at",
        ],
        &[
            "near($C, $M)",
            "filter(p: $B)",
            "filter(p in $P: $B)",
            "($P - $P)",
            "($P + $P)",
            "line(p, p + 2 * $D)",
            "line(top_left, top_right, bottom_right)",
            "line($C, $C)",
            "rectangle($C, $C)",
            "flatten($Z)",
            "sorted(p in $P: $I, p)",
            "(nearest (q: $B) from $C by $M).at",
            "(nearest (q: other[q] in $I..1) from cell(rows / 2, cols / 2) by $M).at",
        ],
    ),
    (
        'Z',
        &["(regions of cells(1) by compass)"],
        &[
            "(regions of $P by $M)",
            "(regions of $P by $M where (p, q: $B))",
            "(regions of everywhere by $M avoiding 2)",
        ],
    ),
    (
        'G',
        &["b", "grid", "other"],
        &[
            "board(p: $I)",
            "labels($Z)",
            "(distance from $P by $M where (p, q: $B))",
            "(distance from 1 by $M avoiding 2)",
            "(distance from $P by compass where (p, q: b[q] < 2))",
            "(ways from $P by $M where (p, q: $I < $I and q.row > p.row))",
            "(ways from $P by [south, east, $D] where (p, q: $B) modulo 3)",
            "(ways from $P by $M where (p, q: b[q] < b[p]))",
            "(longest from $P by [south, east] where (p, q: $B) gaining (p, q: $I))",
            "(longest from $C by $M where (p, q: grid[q] > grid[p]))",
            "(if $B then $G else $G)",
        ],
    ),
    ('R', &["r"], &["(at: $C, size: $I)", "($Q + [r])[1]"]),
    (
        'Q',
        &["given", "rs"],
        &[
            "filter(r in $Q: $B)",
            "sorted(r in $Q: -r.size, r.at)",
            "distinct(r in $Q: r.at)",
            "distinct($Q)",
            "($Q - [$R])",
            "[$R, $R]",
        ],
    ),
    (
        'S',
        &["n += 1", "b[top_left] += 1", "xs += x"],
        &[
            "n = $I % 50",
            "n -= $I % 50",
            "b = board(p: $I % 9)",
            "b = $G",
            "b[$C] = $I",
            "b[near($C, $M)] += $I % 5",
            "b[border] = reversed(b[border])",
            "b[$P] = $L",
            "xs = $L",
            "xs -= $L",
            "xs[1] += $I",
            "xs[[1, 2]] = [$I, $I]",
            "rs = $Q",
            "rs += $R",
            "rs[1].size -= $I",
            "rs[1].at += $D",
            "rs[1] = $R",
            "if $B { $S } else { $S }",
            "match $I { 0, 1 => { $S } 2..5 => { $S } else => { $S } }",
            "repeat $I % 3 { $S }",
            "for x in $L { $S; if $B { break } }",
            "for p in $P { $S }",
            "for r in $Q { $S }",
            "for e in $Z { b[e] = sum(b[e]) / count(e) + $I }",
            "for p in everywhere at once { if grid[p] != 1 { b[p] += $I } }",
            "$S; $S",
            "let x = $I; $S",
            "let r = $R; r.size += 1; $S",
            "let x = choose [$I, 1]; $S",
            "if $B and $B { block }",
            "for p in $P at once { b[p] = $I % 9; n += b[p + east] % 3; xs += n }",
            "for p in everywhere at once { let x = $I % 9; for q in near(p, $M) { if $B { b[q] += x } else { b[p] -= $I % 4 } } }",
            "for p in everywhere at once { if $B { b[p + $D] += 1 } }",
        ],
    ),
];

/// How much shorter than its most a side of the grid may be.
const SIDE_SPREAD: usize = 6;

pub(super) struct RandomRules(Pcg64Mcg);

impl RandomRules {
    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// The rules, and an input for them.
    pub(super) fn next(&mut self) -> (String, String) {
        let has_layers = self.0.random_ratio(1, 5);
        let grid = if has_layers {
            "2 by height by cols of 0..2 spaced with no blank lines"
        } else {
            "height by cols of 0..2 spaced"
        };
        let wrap = if self.0.random_ratio(1, 8) {
            "edges wrap"
        } else {
            ""
        };
        let moves = if has_layers {
            "compass + [above, below]"
        } else {
            "diagonals"
        };
        let rounds = *["2", "x in given.size", "3 until $B", "until round == 2"]
            .choose(&mut self.0)
            .unwrap();
        let run = self.fill(
            &format!("$S\n rounds {rounds} {{ $S; if $B and $B {{ break }} }}\n $S"),
            3,
        );
        let ending = match run.contains("choose") {
            true => "maximise $I }\nanswer \"{best} {ways}\"",
            false => {
                "}\nanswer \"{$I} {n} {b} {xs} {lines(rs)} {$L} {$P} {lines($Z)} {$G}\" if $B or true"
            }
        };
        let ending = self.fill(ending, 3);
        let rules = format!(
            "input {{ height, cols, k, m\n grid {grid}\n other: grid of 0..3 spaced\n given: m lines of (at: cell, size) }}\n{wrap}
            let x = 1, p = top_left, q = bottom_right, r = (at: p, size: 2), moves = {moves}
            let weights = {{true: 1, false: 3}}
            state b = grid\nstate n = 0\nstate xs = [3, 1]\nstate rs = given + [r]
            let twice(y) = y + y, height_of(c) = min(b[c], 8)\nrun {{ {run}\n{ending}"
        );
        (rules, self.input(1 + usize::from(has_layers)))
    }

    fn fill(&mut self, form: &str, depth: u32) -> String {
        let mut pieces = form.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (_, leaves, branches) = FORMS
                .iter()
                .find(|(kind, ..)| piece.starts_with(*kind))
                .unwrap();
            let forms = if depth == 0 || self.0.random_ratio(1, 4) {
                leaves
            } else {
                branches
            };
            let form = forms.choose(&mut self.0).unwrap();
            text += &self.fill(form, depth.saturating_sub(1));
            text += &piece[1..];
        }
        text
    }

    fn input(&mut self, layers: usize) -> String {
        // A large grid has enough regions for lanes, and cells that are far from the edges.
        let sides = match self.0.random_ratio(1, 8) {
            true => [18 / layers, 18],
            false => [3 / layers + 2, 6],
        };
        let [height, cols] = sides.map(|most| {
            let least = most.saturating_sub(SIDE_SPREAD).max(1);
            self.0.random_range(least..=most)
        });
        let records = self.0.random_range(0..4);
        let mut text = format!("{height} {cols} {} {records}\n", self.0.random_range(0..3));
        for most in [2, 3] {
            for _ in 0..layers * height {
                let row: Vec<String> = (0..cols)
                    .map(|_| self.0.random_range(0..=most).to_string())
                    .collect();
                text += &(row.join(" ") + "\n");
            }
        }
        for _ in 0..records {
            let [row, col, size] = [height, cols, 3].map(|most| self.0.random_range(1..=most));
            text += &format!("{row} {col} {size}\n");
        }
        text
    }
}
