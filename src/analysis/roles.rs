//! What each tile is to the eye: a wall, the floor, an item or a door. It shapes pictures and words, never an answer.

use hashbrown::{HashMap, HashSet};

use super::shape::{gather_conditions, reads};
use crate::input::{Case, Tiles};
use crate::reference::Interpreter;
use crate::rules::Problem;
use crate::rules::tree::{Alphabet, Enter, Operation, StatementKind, Target};

/// With more tiles than this, those that no `enter` names are a scale, and none of them is the floor.
const FEW_TILES: i64 = 6;
/// A longer range of tiles in an `enter` is a part of a scale too, unless it blocks.
const MOST_NAMED: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Never entered.
    Wall,
    /// A wall that can be broken, at the expense of a variable.
    Obstacle,
    Floor,
    /// Changes the state of whoever enters.
    Item,
    /// Lets in whoever has been somewhere else first.
    Door,
    Other,
}

pub(crate) struct Roles {
    /// The tiles that the grid holds, in ascending order.
    pub(crate) codes: Vec<i64>,
    /// Whether the tiles are a scale, such as heights or prices.
    pub(crate) is_terrain: bool,
    roles: HashMap<i64, Role>,
}

impl Roles {
    /// The roles that the `enter` blocks give.
    pub(super) fn new(problem: &Problem, case: &Case, interpreter: &mut Interpreter) -> Self {
        let mut roles = HashMap::new();
        for enter in &problem.enters {
            let Some(Ok(tiles)) = enter.tiles.as_ref().map(|tiles| interpreter.evaluate(tiles)) else { continue };
            let role = role_in(problem, enter);
            for tile in tiles.members().iter().filter(|_| role == Role::Wall || tiles.members().len() <= MOST_NAMED) {
                let known = roles.entry(tile.integer()).or_insert(role);
                if role == Role::Wall || *known == Role::Other || (*known, role) == (Role::Item, Role::Door) {
                    *known = role;
                }
            }
        }
        let codes = match &case.grid.tiles {
            Tiles::Narrow(codes) => {
                let mut occurs = [false; 256];
                codes.iter().for_each(|&code| occurs[usize::from(code)] = true);
                (0..256).filter(|&code| occurs[code as usize]).collect()
            }
            Tiles::Wide(codes) => {
                codes.iter().copied().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
            }
        };
        Self { codes, is_terrain: false, roles }
    }

    /// Finds the floor, and a wall that the rules only look at, given the cells that can be stood on and the goals.
    pub(super) fn complete(&mut self, problem: &Problem, case: &Case, trodden: Option<&[bool]>, goals: &[usize]) {
        let (alphabet, grid, dot) = (&problem.layout.grid.alphabet, &case.grid, i64::from(b'.'));
        let few: Vec<i64> = match *alphabet {
            Alphabet::Characters(ref tiles) => tiles.iter().map(|&tile| tile.into()).collect(),
            Alphabet::Integers { least, most } => (least..=most).take(FEW_TILES as usize + 1).collect(),
        };
        let few = if few.len() <= FEW_TILES as usize { few } else { Vec::new() };
        let has_dot = matches!(alphabet, Alphabet::Characters(_)) && alphabet.contains(dot);
        let has_wall =
            |roles: &HashMap<i64, Role>| roles.values().any(|role| matches!(role, Role::Wall | Role::Obstacle));

        if let Some(trodden) =
            trodden.filter(|trodden| !has_wall(&self.roles) && trodden.contains(&true) && (has_dot || few.len() == 2))
        {
            let open: HashSet<i64> = (0..grid.area())
                .filter(|&cell| trodden[cell])
                .chain(goals.iter().copied())
                .map(|cell| grid.code(cell))
                .collect();
            let unnamed =
                few.iter().filter(|&code| *code != dot && !open.contains(code) && !self.roles.contains_key(code));
            let commonest = unnamed.map(|&code| (grid.holding(&[code]).len(), code)).max();
            self.roles.extend(commonest.filter(|&(count, _)| count > 1).map(|(_, code)| (code, Role::Wall)));
        }
        let plain = few.iter().copied().filter(|_| few.len() == 2 || has_wall(&self.roles));
        let floor = has_dot.then_some(dot).into_iter().chain(plain).find(|code| !self.roles.contains_key(code));
        self.roles.extend(floor.map(|code| (code, Role::Floor)));

        // A tile that is looked up in a table is a symbol, however much it looks like a number.
        let mut conditions = Vec::new();
        problem
            .actions
            .iter()
            .flat_map(|action| &action.body)
            .for_each(|statement| gather_conditions(statement, &mut conditions));
        let is_symbol = conditions.iter().any(|condition| condition.uses(Operation::Lookup));
        self.is_terrain = !is_symbol && (floor.is_none() || few.len() == 2 && !has_dot && !has_wall(&self.roles));
    }

    pub(crate) fn of(&self, code: i64) -> Role {
        self.roles.get(&code).copied().unwrap_or(Role::Other)
    }
}

fn role_in(problem: &Problem, enter: &Enter) -> Role {
    let holds = |test: &dyn Fn(&StatementKind) -> bool| enter.body.iter().any(|statement| statement.holds(&test));
    let changes = |wanted: usize| {
        holds(
            &|kind| matches!(*kind, StatementKind::Assign(Target::Variable(number), _) | StatementKind::Insert(number, _) if number == wanted),
        )
    };
    if enter.body.iter().any(|statement| matches!(statement.kind, StatementKind::Block)) {
        return Role::Wall;
    }
    if !holds(&|kind| matches!(kind, StatementKind::Block)) {
        return if (0..problem.variables.len()).any(changes) { Role::Item } else { Role::Other };
    }
    let mut conditions = Vec::new();
    enter.body.iter().for_each(|statement| gather_conditions(statement, &mut conditions));
    let tests = |test: &dyn Fn(usize) -> bool| conditions.iter().any(|condition| reads(condition, test));
    let is_given_elsewhere = |variable: usize| {
        let others = problem.enters.iter().filter(|other| other.span != enter.span).flat_map(|other| &other.body);
        others.into_iter().any(|statement| {
            statement.holds(
                &|kind| matches!(*kind, StatementKind::Assign(Target::Variable(number), _) if number == variable),
            )
        })
    };
    if tests(&|variable| problem.is_set(variable) || is_given_elsewhere(variable)) {
        Role::Door
    } else if tests(&changes) {
        Role::Obstacle
    } else {
        Role::Other
    }
}
