//! What is timed. Each workload can be drawn with any multiple of its cells.

use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::maps::Map;
use crate::peers;

/// The same search on the `pathfinding` crate.
pub type Peer = fn(&Map) -> Option<i64>;

pub struct Workload {
    pub name: &'static str,
    pub problem: &'static str,
    pub has_cost: bool,
    pub draw: fn(f64) -> Vec<Map>,
    pub write: fn(&[Map]) -> String,
    pub peer: Option<Peer>,
}

const HALT: Workload = Workload {
    name: "",
    problem: "halt",
    has_cost: false,
    draw: |_| Vec::new(),
    write: counted,
    peer: Some(peers::halt),
};
const ROBOT: Workload = Workload {
    problem: "robot",
    has_cost: true,
    write: posed,
    peer: Some(peers::robot),
    ..HALT
};
const KEYS: Workload = Workload {
    problem: "keys",
    write: sized,
    peer: Some(peers::keys),
    ..ROBOT
};

/// For a grid alone, with no peer.
const BARE: Workload = Workload {
    write: |maps| maps[0].text(""),
    peer: None,
    ..ROBOT
};

pub const WORKLOADS: &[Workload] = &[
    Workload {
        name: "halt, 1,000 programs of 20 by 20",
        draw: |times| programs(1000.0 * times, 20),
        ..HALT
    },
    Workload {
        name: "halt, 500 by 500",
        draw: |times| programs(1.0, side(500, times)),
        ..HALT
    },
    Workload {
        name: "halt, 500 by 500, with the `@` fenced in",
        draw: |times| fenced(programs(1.0, side(500, times))),
        ..HALT
    },
    Workload {
        name: "robot, open, 1,000 by 1,000",
        draw: |times| {
            vec![Map::noise(side(1000, times), b"00001", &mut random()).with_open_corners(b'0')]
        },
        ..ROBOT
    },
    Workload {
        name: "robot, maze, 1,000 by 1,000",
        draw: |times| vec![Map::maze(side(1000, times), b'0', b'1', &mut random())],
        ..ROBOT
    },
    Workload {
        name: "keys, open, 400 by 400",
        draw: |times| locked(Map::noise(side(400, times), b"....#", &mut random())),
        ..KEYS
    },
    Workload {
        name: "keys, maze, 400 by 400",
        draw: |times| locked(Map::maze(side(400, times), b'.', b'#', &mut random())),
        ..KEYS
    },
    Workload {
        name: "crucible, 400 by 400",
        problem: "aoc-2023-17",
        has_cost: true,
        draw: |times| vec![Map::noise(side(400, times), b"123456789", &mut random())],
        write: |maps| maps[0].text(""),
        peer: Some(peers::crucible),
    },
    Workload {
        name: "documents, 10 keys, 100 by 100",
        problem: "boj-9328",
        draw: |times| {
            let map = Map::noise(side(100, times), b"....*", &mut random());
            strewn(map, b"abcdefghijABCDEFGHIJ$$$$$")
        },
        write: |maps| counted(maps) + "0\n",
        ..BARE
    },
    Workload {
        name: "vault, 12 keys, 41 by 41",
        problem: "aoc-2019-18",
        draw: |times| vault(side(41, times), b"@abcdefghijkl"),
        ..BARE
    },
    Workload {
        name: "vault, 26 keys, 81 by 81",
        problem: "aoc-2019-18",
        draw: |times| vault(side(81, times), b"@abcdefghijklmnopqrstuvwxyz"),
        ..BARE
    },
    Workload {
        name: "valley of blizzards, 150 by 150",
        problem: "aoc-2022-24",
        draw: |times| valley(side(150, times)),
        ..BARE
    },
    Workload {
        name: "hedgehog and flood, 1,000 by 1,000",
        problem: "boj-3055",
        draw: |times| crossing(side(1000, times), b'X', *b"*SD", b""),
        write: sized,
        ..BARE
    },
    Workload {
        name: "teleporters, 1,000 by 1,000",
        problem: "atcoder-abc184e",
        draw: |times| crossing(side(1000, times), b'#', *b".SG", b"aabb"),
        write: sized,
        ..BARE
    },
    Workload {
        name: "least effort, 500 by 500",
        problem: "leetcode-1631",
        draw: |times| vec![Map::noise(side(500, times), b"123456789", &mut random())],
        write: |maps| {
            let rows = maps[0].text("000,").replace('\n', "000],[");
            format!("[[{}]\n", rows.trim_end_matches(",["))
        },
        ..BARE
    },
    Workload {
        name: "tomatoes, 1,000 by 1,000",
        problem: "boj-7576",
        draw: |times| strewn(Map::noise(side(1000, times), b".", &mut random()), b"11111"),
        write: |maps| spaced(maps, "{side} {side}").replace('.', "0"),
        ..BARE
    },
    Workload {
        name: "estates, 1,000 by 1,000",
        problem: "boj-2667",
        draw: |times| vec![Map::noise(side(1000, times), b"0001111", &mut random())],
        write: |maps| spaced(maps, "{side}"),
        ..BARE
    },
    Workload {
        name: "fine dust, 300 by 300 for 100 seconds",
        problem: "boj-17144",
        draw: |times| {
            let mut map = Map::noise(side(300, times), b"0123456789", &mut random());
            [10, 11].into_iter().for_each(|row| map.set(row, 0, b'P'));
            vec![map]
        },
        write: |maps| spaced(maps, "{side} {side} 100").replace('P', "-1"),
        ..BARE
    },
];

fn random() -> Pcg64 {
    Pcg64::seed_from_u64(1)
}

fn side(usual: i32, times: f64) -> i32 {
    (f64::from(usual) * times.sqrt()) as i32
}

/// Each has one `@`, which chance may or may not have put within reach.
fn programs(count: f64, side: i32) -> Vec<Map> {
    let mut random = random();
    let program = |_| {
        let mut map = Map::noise(
            side,
            b"............++++++------??????<<>>^^vv__||0123456789",
            &mut random,
        );
        map.set(0, 0, b'?');
        map.set(side / 2, side / 2, b'@');
        map
    };
    (0..count as usize).map(program).collect()
}

/// Arrows beside each `@` point away from it.
fn fenced(mut programs: Vec<Map>) -> Vec<Map> {
    for map in &mut programs {
        let middle = map.side / 2;
        map.set(middle - 1, middle, b'^');
        map.set(middle + 1, middle, b'v');
        map.set(middle, middle - 1, b'<');
        map.set(middle, middle + 1, b'>');
    }
    programs
}

/// The exit is in the top row, behind all six doors.
fn locked(map: Map) -> Vec<Map> {
    let mut map = map.with_open_corners(b'.');
    for (&tile, col) in b"1ABCDEF".iter().zip(0..) {
        map.set(0, col, tile);
        map.set(1, col, b'#');
    }
    map.set(map.side - 1, map.side - 1, b'0');
    map.scatter(b"abcdefABCDEFABCDEF", b'.', &mut random());
    vec![map]
}

fn strewn(mut map: Map, tiles: &[u8]) -> Vec<Map> {
    map.scatter(tiles, b'.', &mut random());
    vec![map]
}

/// With no doors, the keys can be fetched in any order.
fn vault(side: i32, tiles: &[u8]) -> Vec<Map> {
    strewn(Map::maze(side, b'.', b'#', &mut random()), tiles)
}

/// No blizzard blows along the columns of the two gaps.
fn valley(side: i32) -> Vec<Map> {
    let mut map = Map::noise(side, b"....<>^v", &mut random());
    let last = side - 1;
    for place in 0..side {
        for col in [1, last - 1] {
            map.set(place, col, b'.');
        }
    }
    for place in 0..side {
        for (row, col) in [(0, place), (last, place), (place, 0), (place, last)] {
            map.set(row, col, b'#');
        }
    }
    map.set(0, 1, b'.');
    map.set(last, last - 1, b'.');
    vec![map]
}

/// From one corner to the other, with a tile behind the start.
fn crossing(side: i32, wall: u8, [behind, start, goal]: [u8; 3], others: &[u8]) -> Vec<Map> {
    let bag = [b'.', b'.', b'.', b'.', wall];
    let mut map = Map::noise(side, &bag, &mut random()).with_open_corners(b'.');
    map.set(9, 9, start);
    map.set(side - 1, side - 1, goal);
    map.set(0, 0, behind);
    strewn(map, others)
}

/// `{side}` in the header stands for the length of a side.
fn spaced(maps: &[Map], header: &str) -> String {
    let header = header.replace("{side}", &maps[0].side.to_string());
    format!("{header}\n{}", maps[0].text(" "))
}

fn sized(maps: &[Map]) -> String {
    maps.iter()
        .map(|map| format!("{0} {0}\n{1}", map.side, map.text("")))
        .collect()
}

fn counted(maps: &[Map]) -> String {
    format!("{}\n{}", maps.len(), sized(maps))
}

/// From the top left to the bottom right, facing east at both.
fn posed(maps: &[Map]) -> String {
    format!(
        "{0} {0}\n{1}1 1 1\n{0} {0} 1\n",
        maps[0].side,
        maps[0].text(" ")
    )
}
