//! What each tile is to the eye: a wall, the floor, an item or a door.
//!
//! The rules' `picture` gives roles, and the rest are guessed. They shape pictures and words,
//! never an answer.

use std::collections::BTreeSet;

use hashbrown::{HashMap, HashSet};

use super::conditions::{conditions_in, reads};
use crate::input::{Case, Grid, Tiles};
use crate::outcome::Fault;
use crate::reference::Interpreter;
use crate::rules::tree::{Alphabet, DepictionKind, Enter, Look, Operation, StatementKind, Target};
use crate::rules::{Problem, Value};
use crate::text::Message;

/// With more tiles than this, those that no `enter` names are a scale, and not walls or floor.
const FEW_TILES: usize = 6;
/// A longer range of tiles in an `enter` is a part of a scale too, unless it blocks.
const MOST_NAMED: usize = 128;
/// The usual floor.
const DOT: i64 = b'.' as i64;
/// The usual wall.
const HASH: i64 = b'#' as i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Never entered.
    Wall,
    /// A wall that can be passed, at some expense or with something in hand.
    Obstacle,
    Floor,
    /// Changes the state of whoever enters.
    Item,
    /// Lets in whoever has been somewhere else first.
    Door,
    /// Says where something that moves begins. Once that has left, it is floor.
    Origin,
    Other,
}

impl Role {
    pub(crate) fn is_drawn_as_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Obstacle)
    }

    /// Which role counts, where two `enter` blocks name the same tile.
    fn overrides(self, known: Self) -> bool {
        self == Self::Wall || known == Self::Other || self == Self::Door && known == Self::Item
    }
}

pub(crate) struct Roles {
    /// The tiles that the grid holds, in ascending order.
    pub(crate) codes: Vec<i64>,
    /// Whether the tiles are a scale, such as heights or prices.
    pub(crate) is_terrain: bool,
    roles: HashMap<i64, Role>,
    /// Each with whether no other tile shares it.
    looks: HashMap<i64, (Look, bool)>,
}

/// A tile as a sentence names it.
#[derive(Clone, Debug)]
pub(crate) struct TileNoun {
    pub(crate) tile: Value,
    pub(crate) name: Option<Message>,
    /// Whether the name alone tells the tile.
    pub(crate) is_unique: bool,
}

impl Roles {
    /// The roles that the `enter` blocks give.
    pub(super) fn new(problem: &Problem, case: &Case, interpreter: &mut Interpreter) -> Self {
        let mut roles = HashMap::new();
        for enter in &problem.enters {
            let Some(Ok(tiles)) = enter
                .tiles
                .as_ref()
                .map(|tiles| interpreter.evaluate(tiles))
            else {
                continue;
            };
            let role = role_in(problem, enter);
            if role != Role::Wall && tiles.members().len() > MOST_NAMED {
                continue;
            }
            for tile in tiles.members() {
                let known = roles.entry(tile.integer()).or_insert(role);
                if role.overrides(*known) {
                    *known = role;
                }
            }
        }
        Self {
            codes: codes_on(&case.grid),
            is_terrain: false,
            roles,
            looks: HashMap::new(),
        }
    }

    /// What the `picture` says counts over what the `enter` blocks suggest.
    pub(super) fn follow_picture(
        &mut self,
        problem: &Problem,
        interpreter: &mut Interpreter,
        origins: &[i64],
    ) -> Result<(), Box<Fault>> {
        for depiction in &problem.picture.depictions {
            let (Some(tiles), None) = (&depiction.tiles, &depiction.whereabouts) else {
                continue;
            };
            let tiles = interpreter.evaluate(tiles)?;
            for code in tiles.members().iter().map(Value::integer) {
                let is_passable = self.roles.get(&code).is_some_and(|&it| it != Role::Wall);
                let role = match depiction.kind {
                    DepictionKind::Wall if is_passable => Role::Obstacle,
                    DepictionKind::Wall => Role::Wall,
                    DepictionKind::Floor => Role::Floor,
                    DepictionKind::Item => Role::Item,
                    DepictionKind::Door => Role::Door,
                    DepictionKind::Tile => self.of(code),
                    _ => continue,
                };
                self.roles.insert(code, role);
                let is_unique = tiles.members().len() == 1;
                self.looks.insert(code, (depiction.look.clone(), is_unique));
            }
        }
        let origins = origins.iter().map(|&code| (code, Role::Origin));
        self.roles.extend(origins);
        Ok(())
    }

    pub(crate) fn look(&self, code: i64) -> Option<&Look> {
        self.looks.get(&code).map(|(look, _)| look)
    }

    /// What is drawn for a tile.
    pub(crate) fn label(&self, code: i64, alphabet: &Alphabet) -> String {
        let glyph = self.look(code).and_then(|look| look.glyph);
        glyph.map_or_else(|| alphabet.value(code).to_string(), String::from)
    }

    /// A value that is no tile gets no name.
    pub(crate) fn noun(&self, tile: &Value) -> TileNoun {
        let known = match tile {
            Value::Tile(_) | Value::Integer(_) => self.looks.get(&tile.integer()),
            _ => None,
        };
        TileNoun {
            tile: tile.clone(),
            name: known.and_then(|(look, _)| look.name.clone()),
            is_unique: known.is_some_and(|&(_, is_unique)| is_unique),
        }
    }

    pub(crate) fn of(&self, code: i64) -> Role {
        self.roles.get(&code).copied().unwrap_or(Role::Other)
    }

    /// Finds the floor, and a wall that has no `enter` block, from the cells that can be reached.
    pub(super) fn complete(
        &mut self,
        problem: &Problem,
        case: &Case,
        is_reached: Option<&[bool]>,
        goals: &[usize],
    ) {
        let alphabet = &problem.layout.grid.alphabet;
        let few = few_tiles(alphabet);
        let is_binary = few.len() == 2;
        let has_dot = matches!(alphabet, Alphabet::Characters(_)) && alphabet.contains(DOT);

        let may_have_unnamed_wall = !self.has_wall() && (has_dot || is_binary);
        if let Some(is_reached) =
            is_reached.filter(|is_reached| may_have_unnamed_wall && is_reached.contains(&true))
        {
            let wall = self.unnamed_wall(&case.grid, &few, is_reached, goals);
            self.roles.extend(wall.map(|code| (code, Role::Wall)));
        }

        let mut floors = if has_dot { vec![DOT] } else { Vec::new() };
        if is_binary || self.has_wall() {
            floors.extend(&few);
        }
        if !self.has_floor() {
            let floor = floors
                .into_iter()
                .find(|code| !self.roles.contains_key(code));
            self.roles.extend(floor.map(|code| (code, Role::Floor)));
        }

        let is_two_heights = is_binary && !has_dot && !self.has_wall();
        let has_glyphs = self.looks.values().any(|(look, _)| look.glyph.is_some());
        let has_symbols = has_glyphs || has_symbolic_tiles(problem);
        self.is_terrain = (!self.has_floor() || is_two_heights) && !has_symbols;
    }

    fn has_floor(&self) -> bool {
        self.roles.values().any(|&role| role == Role::Floor)
    }

    fn has_wall(&self) -> bool {
        self.roles.values().any(|role| role.is_drawn_as_wall())
    }

    /// The commonest tile with no role that is never stood on, if it occurs more than once or is
    /// the usual wall.
    fn unnamed_wall(
        &self,
        grid: &Grid,
        tiles: &[i64],
        is_reached: &[bool],
        goals: &[usize],
    ) -> Option<i64> {
        let reached = (0..grid.area()).filter(|&cell| is_reached[cell]);
        let open: HashSet<i64> = reached
            .chain(goals.iter().copied())
            .map(|cell| grid.code(cell))
            .collect();
        let (count, code) = tiles
            .iter()
            .filter(|&code| *code != DOT && !open.contains(code) && !self.roles.contains_key(code))
            .map(|&code| (grid.holding(&[code]).len(), code))
            .max()?;
        (count > 1 || code == HASH).then_some(code)
    }
}

/// The tiles that a grid holds, in ascending order.
fn codes_on(grid: &Grid) -> Vec<i64> {
    match &grid.tiles {
        Tiles::Narrow(codes) => {
            let mut occurs = [false; 256];
            for &code in codes.iter() {
                occurs[usize::from(code)] = true;
            }
            (0..256).filter(|&code| occurs[code as usize]).collect()
        }
        Tiles::Medium(_) | Tiles::Wide(_) => {
            let codes = (0..grid.area()).map(|index| grid.code(index));
            let distinct: BTreeSet<i64> = codes.collect();
            distinct.into_iter().collect()
        }
    }
}

/// All tiles of an alphabet that has few, and none of a larger one.
fn few_tiles(alphabet: &Alphabet) -> Vec<i64> {
    let tiles: Vec<i64> = match *alphabet {
        Alphabet::Characters(ref tiles) => tiles.iter().map(|&tile| tile.into()).collect(),
        Alphabet::Integers { least, most, .. } => (least..=most).take(FEW_TILES + 1).collect(),
    };
    if tiles.len() <= FEW_TILES {
        tiles
    } else {
        Vec::new()
    }
}

/// Tiles that are looked up in a table are symbols, even if they are numbers.
fn has_symbolic_tiles(problem: &Problem) -> bool {
    let mut conditions = problem
        .actions
        .iter()
        .flat_map(|action| conditions_in(&action.body));
    conditions.any(|condition| condition.uses(Operation::Lookup))
}

fn role_in(problem: &Problem, enter: &Enter) -> Role {
    let always_blocks = enter
        .body
        .iter()
        .any(|statement| matches!(statement.kind, StatementKind::Block));
    if always_blocks {
        return Role::Wall;
    }
    let mut variables = 0..problem.variables.len();
    let may_block = contains(enter, |kind| matches!(kind, StatementKind::Block));
    if !may_block {
        let changes_the_state = variables.any(|variable| changes(enter, variable));
        return if changes_the_state {
            Role::Item
        } else {
            Role::Other
        };
    }

    let conditions = conditions_in(&enter.body);
    let tested: Vec<usize> = variables
        .filter(|&variable| {
            conditions
                .iter()
                .any(|condition| reads(condition, |read| read == variable))
        })
        .collect();
    let asks = |test: &dyn Fn(usize) -> bool| tested.iter().copied().any(test);
    let asks_for_a_switch = asks(&|variable| is_assigned_elsewhere(problem, enter, variable));
    let is_spent = asks(&|variable| changes(enter, variable));
    // A number that a switch lets one through is a wall, as in a maze of 0 and 1 with a sword.
    let is_letter = matches!(problem.layout.grid.alphabet, Alphabet::Characters(_));
    if asks(&|variable| problem.is_set(variable)) || asks_for_a_switch && is_letter {
        Role::Door
    } else if is_spent || asks_for_a_switch {
        Role::Obstacle
    } else {
        Role::Other
    }
}

/// Whether a statement, at any depth, passes the test.
fn contains(enter: &Enter, test: impl Fn(&StatementKind) -> bool) -> bool {
    enter.body.iter().any(|statement| statement.holds(&test))
}

fn assigns(enter: &Enter, variable: usize) -> bool {
    contains(enter, |kind| match *kind {
        StatementKind::Assign(Target::Variable(number), _) => number == variable,
        _ => false,
    })
}

/// Whether it assigns to a variable, or adds a member to it.
fn changes(enter: &Enter, variable: usize) -> bool {
    assigns(enter, variable)
        || contains(
            enter,
            |kind| matches!(*kind, StatementKind::Insert(set, _) if set == variable),
        )
}

fn is_assigned_elsewhere(problem: &Problem, enter: &Enter, variable: usize) -> bool {
    problem
        .enters
        .iter()
        .any(|other| other.span != enter.span && assigns(other, variable))
}
