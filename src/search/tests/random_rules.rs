//! Writes random rules, and inputs for them.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    /// Steps that read only where they land, and modes that change on a few cells.
    Walker,
    /// One set and nothing else, of letters or of cells.
    Collector,
    /// A walker with a price for each tile and a budget.
    Priced,
    /// Obeys the tile that it stands on, and may wrap.
    Program,
    /// Any rules that read only the cells nearby.
    Local,
    /// Anything, faults included.
    Wild,
    /// A walker whose rules depend on where it is.
    Placed,
    /// The same, on a grid of numbers that are not bytes.
    Surveyor,
}

pub(super) struct Author {
    random: Pcg64,
    pub(super) style: Style,
}

impl Author {
    pub(super) fn new(seed: u64, style: Style) -> Self {
        Self {
            random: Pcg64::seed_from_u64(seed * 8 + style as u64),
            style,
        }
    }

    pub(super) fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound)
    }

    pub(super) fn pick(&mut self, options: &[&str]) -> String {
        (*options.choose(&mut self.random).unwrap()).to_owned()
    }

    pub(super) fn input(&mut self) -> String {
        let longest = if self.style == Style::Wild {
            7
        } else {
            [4, 10, 21][self.below(3)]
        };
        let rows = 1 + self.below(longest);
        let cols = 1 + self.below(longest);
        let walls = "#".repeat([0, 3, 8][self.below(3)]);
        let rare = if matches!(self.style, Style::Walker | Style::Collector) {
            "AB"
        } else {
            "abAB**"
        };
        let bag: Vec<char> = format!("............{walls}{rare}").chars().collect();
        let mut tiles: Vec<char> = (0..rows * cols)
            .map(|_| bag[self.below(bag.len())])
            .collect();
        for tile in "abb*GG"
            .chars()
            .filter(|_| self.below(4) > 0)
            .collect::<Vec<_>>()
            .into_iter()
            .chain(['S'])
        {
            tiles[self.below(rows * cols)] = tile;
        }
        let written = |&tile: &char| match (self.style, tile) {
            (Style::Surveyor, '#') => "-1 ".to_owned(),
            (Style::Surveyor, _) => format!("{} ", 7 * u32::from(tile)),
            _ => tile.to_string(),
        };
        let rows_of_tiles = tiles.chunks(cols);
        let lines: Vec<String> = rows_of_tiles
            .map(|row| row.iter().map(written).collect())
            .collect();
        format!(
            "{rows} {cols} {}\n{} {}\n{}\n",
            self.below(3),
            1 + self.below(rows),
            1 + self.below(cols),
            lines.join("\n")
        )
    }

    pub(super) fn rules(&mut self) -> String {
        if matches!(self.style, Style::Placed | Style::Surveyor) {
            return self.placed();
        }
        let head = "input {\n rows, cols, k\n to: cell\n grid rows by cols of \".#abAB*SG\"\n}\n\
            answer \"yes\" else \"no\"\n";
        let states = if self.style == Style::Collector {
            ""
        } else {
            "state keys: set of 'a'..'b' = {}\nstate spent: 0..k = 0\n"
        };
        let start = self.pick(&[
            "start at 'S'",
            "start at 'S'",
            "start at top_left",
            "start at \"SG\"",
            "start at to { pay 2 }",
        ]);
        let body = match self.style {
            Style::Walker | Style::Priced => self.walker(),
            Style::Collector => self.collector(),
            Style::Program => self.program(),
            _ => self.free_form(),
        };
        format!("{head}{states}{start}\n{body}")
    }

    fn goal(&mut self) -> String {
        self.pick(&[
            "tile == 'G'",
            "here == to",
            "here == to and 'a' in keys",
            "keys == \"ab\"",
            "tile == 'G' and count(keys) == 1",
        ])
    }

    fn walker(&mut self) -> String {
        let moves = self.pick(&[
            "compass",
            "compass",
            "knight",
            "compass + diagonals",
            "[east, south, 3 * north]",
            "around(2)",
        ]);
        let key = self.pick(&[
            "keys += tile",
            "keys += tile",
            "if tile in keys { keys -= tile } else { keys += tile }",
        ]);
        let door = self.pick(&[
            "if lower(tile) not in keys { block }",
            "if 'a' in keys { block }",
        ]);
        let walls = self.pick(&[
            "enter '#' { block }",
            "enter \"#*\" { block }",
            "enter '#' { block }\nenter '*' { keys = {} }",
        ]);
        let (cost, extra) = match self.style {
            Style::Priced => (
                "0".to_owned(),
                self.pick(&[
                    "enter '.' { pay 1 }\nenter '*' { if spent == k { block }  spent += 1 }",
                    "enter { pay if tile == '.' then 7 else 2 }\n\
                    enter 'A' { if spent == k { block }  spent += 1 }",
                    "enter \"AB\" { pay 3 }\nenter '.' { spent = (spent + 1) % (k + 1) }",
                ]),
            ),
            _ => (self.pick(&["1", "1", "5", "0"]), String::new()),
        };
        format!(
            "goal {}\naction walk(d in {moves}) costs {cost} {{ step d }}\n{walls}\n\
            enter 'a'..'b' {{ {key} }}\nenter 'A'..'B' {{ {door} }}\n{extra}\n",
            self.goal()
        )
    }

    fn collector(&mut self) -> String {
        let moves = self.pick(&[
            "compass",
            "compass",
            "compass",
            "knight",
            "[east, south, northwest]",
        ]);
        let set = match self.below(2) {
            0 => format!(
                "state bag: set of cells(\"ab*\") = {{}}\nenter \"ab*\" {{ bag += here }}\ngoal {}",
                self.pick(&[
                    "bag == cells(\"ab*\")",
                    "tile == 'G' and bag == cells(\"ab*\")",
                    "count(bag) == 2",
                    "bag == cells('b')"
                ])
            ),
            _ => format!(
                "state keys: set of \"ab*\" = {}\nenter \"ab*\" {{ keys += tile }}\n\
                enter \"AB\" {{ if {} {{ block }} }}\n{}",
                self.pick(&["{}", "{}", "['b']"]),
                self.pick(&[
                    "lower(tile) not in keys",
                    "not ('a' in keys and '*' in keys)",
                    "'a' not in keys and 'b' not in keys"
                ]),
                self.pick(&[
                    "goal tile == 'G'",
                    "goal all(t in \"ab\": t in keys)",
                    "goal keys == \"ab*\"",
                    "goal 'a' in keys or tile == 'G'",
                    ""
                ]),
            ),
        };
        format!(
            "{set}\naction walk(d in {moves}) costs {} {{ step d }}\nenter '#' {{ block }}\n",
            self.pick(&["1", "3"])
        )
    }

    fn program(&mut self) -> String {
        let effects = [
            "facing = left(facing)",
            "facing = random compass",
            "facing = choose [facing, right(facing)]",
            "facing = if spent == 0 then north else west",
            "spent = (spent + 1) % (k + 1)",
            "{ keys += 'a'  facing = -facing }",
            "keys += 'b'",
            "block",
        ];
        let arms: Vec<String> = "#abAB*S"
            .chars()
            .map(|tile| format!("'{tile}' => {}", self.pick(&effects)))
            .collect();
        format!(
            "{}\nstate facing: direction = east\ngoal {}\n\
            action run {{\n match tile {{\n{}\n}}\n step {}\n}}\n",
            self.pick(&["edges wrap", "edges wrap", ""]),
            self.goal(),
            arms.join("\n"),
            self.pick(&["facing", "facing", "2 * facing", "facing + right(facing)"]),
        )
    }

    fn placed(&mut self) -> String {
        // The numbers are seven times the codes of the characters.
        let (tiles, wall, star, exit, height) = match self.style {
            Style::Surveyor => ("-1..999 spaced", "-1", "294", "497", "tile"),
            _ => ("\".#abAB*SG\"", "'#'", "'*'", "'G'", "(tile - '#')"),
        };
        let tests = [
            "(here.row + clock) % 3 == 0",
            "here.col > 2 * clock + 3",
            "(here.row * here.col + clock) % 4 == 1",
            "here in inside and grid[cell(here.row, (here.col + clock) % cols + 1)] == STAR",
            "grid[cell(here.row - clock, cols - here.col)] in [WALL, outside]",
            "grid[cell(here.col, here.row)] == WALL",
            "is_wall(here + d) and not is_wall(to + d)",
            "abs(here.row - to.row) + abs((here - to).col) == clock",
            "to in [here + d, here - d] or water[here] == clock + 2",
            "HEIGHT > before + 100",
            "cell(here.row, clock + 1) in cells(STAR)",
        ];
        let test = self.pick(&tests);
        let other_test = self.pick(&tests);
        let effect = self.pick(&[
            "block",
            "block",
            "block",
            "step d",
            "clock = 0",
            "here = to",
            "here = to  pay 3  is_away = not is_away",
            "pay here.row % 3",
            "raise abs(HEIGHT - before)  pay 1  deadline 400 + here.col",
        ]);
        let always = self.pick(&[
            "",
            "",
            "",
            "deadline water[here] - 1",
            "deadline 4 * k + 6",
            "raise here.col  deadline 2 * here.row + 5",
            &format!("if {other_test} {{ block }}"),
        ]);
        let goal = self.pick(&[
            "goal tile == EXIT",
            "goal here == to",
            "goal here.row == rows and (here.col + clock) % 4 == 0",
            "goal here == to and 12 / here.row < 7 / (here.col - 30)  + 9",
            "",
        ]);
        let rules = format!(
            "input {{\n rows, cols, k\n to: cell\n grid rows by cols of {tiles}\n}}
            answer \"yes\" else \"no\"
            let water = distance from STAR by {} avoiding WALL
            let is_wall(p) = grid[p] == WALL
            state clock: 0..k = 0\nstate is_away: boolean = false
            start at top_left\n{goal}
            action walk(d in {}) {{
                let before = HEIGHT
                step d
                clock = (clock + 1) % (k + 1)
                if {test} {{ {effect} }}
                {always}
            }}
            enter WALL {{ block }}\n",
            self.pick(&["compass", "compass", "knight"]),
            self.pick(&["compass", "compass + [stay]", "around(1)"]),
        );
        let words = [
            ("WALL", wall),
            ("STAR", star),
            ("EXIT", exit),
            ("HEIGHT", height),
        ];
        let fill = |rules: String, (word, text)| rules.replace(word, text);
        words.into_iter().fold(rules, fill)
    }

    fn free_form(&mut self) -> String {
        let mut rules = "state facing: direction = choose [east, south]\n".to_owned();
        if self.style == Style::Wild {
            rules += "state box: cell = to\nstate seen: set of cells('*') + [to] = {}\n\
                let water = distance from '*' by compass avoiding '#'\n\
                let ahead(p, d) = grid[p + d]\n";
            rules += &self.pick(&["edges wrap\n", "", ""]);
        }
        if self.below(8) > 0 {
            rules += &format!(
                "goal ({}) and ({} or {})\n",
                self.goal(),
                self.boolean(1),
                self.boolean(1)
            );
        }
        let reach = self.pick(&["1", "3", "5"]);
        rules += &format!("action go(n in 1..{reach}) {{ repeat n {{ step facing }} }}\n");
        rules += "action turn(side in left, right) { facing = side(facing) }\n\
            enter '#' { block }\n";
        let cost = if self.below(3) == 0 {
            self.pick(&["0", "2", "3000", "spent"])
        } else {
            "1".to_owned()
        };
        rules += &format!(
            "action other(d in compass) costs {cost} {{\n{}\n}}\n",
            self.block(2, true)
        );
        rules
            + &format!(
                "enter {} {{\n{}\n}}\n",
                self.pick(&["'a'..'b'", "\"A*\"", ""]),
                self.block(1, false)
            )
    }
}
