//! Cases that fit a layout, whatever the problem's conditions say.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::with_input;
use crate::input::{Case, Grid};
use crate::rules::tree::{Alphabet, FieldKind, Layout, Size};
use crate::rules::{Problem, Value};

/// What the catalogue's layouts leave out.
const RARE_LAYOUTS: [&str; 17] = [
    "n; grid n by n; k; from: k cells, delay: k integers, to: k cells from 0 column first",
    "cases until end; grid 5 by 5; k",
    "wide, high, deep; grid deep by high by wide of -1..1 spaced with no blank lines",
    "call f on leetcode; n; grid n by n; k; way: {1: north, 2: south}; \
     costs: k integers, from: k cells",
    "call f on leetcode; doors: 2 cells, keys: 2 cells; grid of 0..1",
    "cases until end; rows, cols; grid rows by cols of -500..1000 spaced",
    "rows, cols, n; prices: n integers; stops: n cells from 0 column first; \
     grid rows by cols of \".#\" spaced",
    "cases counted; grid 3 by 4 of \".#\"; \
     from: cell column first, way: {\"N\": north, \"S\": south}",
    "cases until end; grid 3 by 3 of 0..9",
    "cases until -1 -1; rows, cols; held: letters 'a'..'c' or \"-\"; \
     grid rows by cols of 0..99 spaced",
    "grid of 0..1000 spaced",
    "grid of -2000000000..2000000000 spaced",
    "grid of -90000000000..90000000000 spaced",
    "call f on leetcode; grid of -200000000..200000000",
    "grid of \".#\" spaced",
    "call f on leetcode; n; board: grid of \"./\\\\\\\"',[]\"; prices: n integers; \
     stops: n cells from 0",
    "call f on programmers; from: cell; way: {\"N\": north}; grid of -9..9; \
     held: letters 'a'..'c' or \"0\"",
];

/// The same, of what only a procedure reads.
const RARE_LAYOUTS_OF_PROCEDURES: [&str; 3] = [
    "n, k; way: string k of \"UD\"; moves: k of {1: east, 2: west}; grid n by n of 0, 2..4, 64 spaced",
    "cases counted; rows, cols; grid rows by cols of \".#\"; second: grid of -5..5 spaced",
    "call f on programmers; floors: grid of \"ab\"; second: grid of 0..1; word: string of \"UD\"; \
     routes: list of (way: {\"E\": east}, steps); spots: list of cell column first; names: list of letters 'A'..'C'",
];

/// Calls `check` with cases of every layout, whose sides have at least this length.
pub(super) fn for_each_input(
    least_side: usize,
    mut check: impl FnMut(&Problem, &[Case], &mut Pcg64Mcg),
) {
    let listed = crate::catalogue::ENTRIES
        .iter()
        .map(|entry| entry.parse().unwrap());
    let procedures = RARE_LAYOUTS_OF_PROCEDURES.map(|input| {
        let rules = format!("input {{ {input} }}\nanswer \"1\"");
        Problem::parse("test.rules", &rules).unwrap_or_else(|error| panic!("{error}"))
    });
    for (seed, problem) in listed
        .chain(RARE_LAYOUTS.map(with_input))
        .chain(procedures)
        .enumerate()
    {
        let random = &mut Pcg64Mcg::seed_from_u64(seed as u64);
        for round in 0..30 {
            let is_single = problem.layout.is_single();
            let count = if is_single {
                1
            } else {
                random.random_range(1..4)
            };
            let sides = least_side..if round == 0 { 70 } else { least_side + 5 };
            let cases: Vec<Case> = (0..count)
                .map(|_| draw(&problem.layout, sides.clone(), random))
                .collect();
            check(&problem, &cases, random);
        }
    }
}

fn draw(layout: &Layout, sides: std::ops::Range<usize>, random: &mut Pcg64Mcg) -> Case {
    let mut numbers: Vec<usize> = layout
        .fields
        .iter()
        .map(|_| random.random_range(0..4))
        .collect();
    let free = [(); 2].map(|()| Size::Fixed(random.random_range(sides.clone())));
    let sizes = [layout.grid.layers.unwrap_or(Size::Fixed(1))].into_iter();
    let sizes: Vec<Size> = sizes
        .chain(layout.grid.size.map_or(free, Into::into))
        .collect();
    for (position, size) in sizes.iter().enumerate() {
        if let Size::Field(field) = *size {
            numbers[field] = random.random_range(if position == 0 { 1..4 } else { sides.clone() });
        }
    }
    let number = |size: Size| match size {
        Size::Fixed(size) => size,
        Size::Field(field) => numbers[field],
    };
    let rows = number(sizes[0]) * number(sizes[1]);
    let grid = draw_grid(rows, number(sizes[2]), &layout.grid.alphabet, random);
    let fields = layout.fields.iter().zip(&numbers);
    let fields = fields.map(|(field, &own)| draw_field(&field.kind, own, &number, &grid, random));
    Case {
        fields: fields.collect(),
        grid,
    }
}

fn draw_grid(rows: usize, cols: usize, alphabet: &Alphabet, random: &mut Pcg64Mcg) -> Grid {
    let mut grid = Grid::filled(rows, cols, alphabet, 0);
    for index in 0..grid.area() {
        let code = match alphabet {
            Alphabet::Characters(tiles) => i64::from(*tiles.choose(random).unwrap()),
            Alphabet::Integers {
                listed: Some(tiles),
                ..
            } => *tiles.choose(random).unwrap(),
            Alphabet::Integers { least, most, .. } => random.random_range(*least..=*most),
        };
        grid.set(index, code);
    }
    grid
}

/// `own` is the field's number, or its length if nothing else says that.
fn draw_field(
    kind: &FieldKind,
    own: usize,
    number: &dyn Fn(Size) -> usize,
    grid: &Grid,
    random: &mut Pcg64Mcg,
) -> Value {
    let cell = |random: &mut Pcg64Mcg| Value::Cell(grid.cell(random.random_range(0..grid.area())));
    match kind {
        FieldKind::Integer => Value::Integer(own as i64),
        FieldKind::Cell(_) => cell(random),
        FieldKind::Word(words) => words.choose(random).unwrap().1.clone(),
        FieldKind::Letters { letters, .. } => Value::list_of(
            (0..own).map(|_| Value::Tile(char::from(*letters.choose(random).unwrap()))),
        ),
        FieldKind::Integers(size) => {
            Value::list_of((0..number(*size)).map(|_| Value::Integer(random.random())))
        }
        FieldKind::Cells(size, _) => Value::list_of((0..number(*size)).map(|_| cell(random))),
        FieldKind::List(list) => {
            Value::list_of((0..list.count.map_or(own + 1, number)).map(|_| {
                let parts = list
                    .parts
                    .iter()
                    .map(|part| draw_field(&part.kind, 2, number, grid, random));
                list.member_of(parts.collect())
            }))
        }
        FieldKind::Board(layout) => {
            draw_grid(grid.rows, grid.cols, &layout.alphabet, random).to_board(&layout.alphabet)
        }
    }
}
