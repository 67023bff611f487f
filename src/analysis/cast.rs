//! What moves in a picture besides the agent: its further cells, things, hazards and walls.
//!
//! The rules' `picture` says so. Where it does not, a `cell` variable is a thing, and a `deadline`
//! that reads a distance field is a hazard that spreads from the field's sources.

use crate::input::{Case, Grid};
use crate::outcome::{Fault, State, Step};
use crate::reference::Interpreter;
use crate::rules::tree::{
    Depiction, DepictionKind, Expression, Operation, Reading, StatementKind, Type, Whereabouts,
    build,
};
use crate::rules::{Problem, Value};
use crate::text::{Locale, Message};

/// A state, and the cost at which the agent is in it.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) state: &'a State,
    pub(crate) cost: i64,
}

impl<'a> Moment<'a> {
    pub(crate) fn after(step: &'a Step) -> Self {
        Self {
            state: &step.state,
            cost: step.cost,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActorKind {
    Body,
    Thing,
    Hazard,
    Wall,
}

pub(crate) struct Actor {
    pub(crate) kind: ActorKind,
    /// What is drawn on its cells.
    pub(crate) mark: Option<String>,
    pub(crate) name: Option<Message>,
    /// The number of the first actor of this kind and name. Four winds are all "the blizzard".
    pub(crate) kin: usize,
    whereabouts: Whereabouts<Expression>,
}

#[derive(Default)]
pub(crate) struct Cast {
    pub(crate) actors: Vec<Actor>,
    pub(crate) agent_mark: Option<String>,
    pub(crate) agent_name: Option<Message>,
    /// The tiles that only say where something begins.
    pub(super) origins: Vec<i64>,
}

impl Actor {
    /// Whether the agent has to keep out of its way.
    pub(crate) fn is_in_the_way(&self) -> bool {
        matches!(self.kind, ActorKind::Hazard | ActorKind::Wall)
    }

    /// Whether every cell has to be asked in turn.
    pub(crate) fn is_tested_on_each_cell(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::Where(_))
    }

    /// Its cells at a moment. It may leave out any that is not `wanted`.
    pub(super) fn cells(
        &self,
        interpreter: &mut Interpreter,
        grid: &Grid,
        moment: Moment,
        wanted: impl Iterator<Item = usize>,
    ) -> Result<Vec<usize>, Box<Fault>> {
        match &self.whereabouts {
            Whereabouts::At(list) => {
                let cells = interpreter.observe(list, moment.state, moment.cost)?;
                let cells = cells.members().iter();
                Ok(cells.filter_map(|cell| grid.index(cell.cell())).collect())
            }
            Whereabouts::Where(test) => {
                let mut state = moment.state.clone();
                let mut cells = Vec::new();
                for cell in wanted {
                    state.here = grid.cell(cell);
                    if interpreter.observe(test, &state, moment.cost)?.boolean() {
                        cells.push(cell);
                    }
                }
                Ok(cells)
            }
        }
    }
}

impl Cast {
    pub(super) fn new(
        problem: &Problem,
        case: &Case,
        interpreter: &mut Interpreter,
    ) -> Result<Self, Box<Fault>> {
        let mut cast = Self::default();
        for depiction in &problem.picture.depictions {
            cast.add_depicted(interpreter, depiction)?;
        }
        let has = |cast: &Self, kind| cast.actors.iter().any(|actor| actor.kind == kind);
        if !has(&cast, ActorKind::Hazard) {
            cast.add_spreading_hazards(problem, interpreter);
        }
        if !has(&cast, ActorKind::Thing) && !has(&cast, ActorKind::Body) {
            cast.add_cell_variables(problem, case, interpreter);
        }
        Ok(cast)
    }

    /// The hazard or moving wall on one of some cells, as its [`Actor::kin`].
    pub(super) fn in_the_way(
        &self,
        interpreter: &mut Interpreter,
        grid: &Grid,
        moment: Moment,
        cells: &[usize],
    ) -> Result<Option<usize>, Box<Fault>> {
        for actor in self.actors.iter().filter(|actor| actor.is_in_the_way()) {
            let covered = actor.cells(interpreter, grid, moment, cells.iter().copied())?;
            if covered.iter().any(|cell| cells.contains(cell)) {
                return Ok(Some(actor.kin));
            }
        }
        Ok(None)
    }

    pub(super) fn has_hazards(&self) -> bool {
        self.actors.iter().any(Actor::is_in_the_way)
    }

    fn add(
        &mut self,
        kind: ActorKind,
        mark: Option<String>,
        name: Option<Message>,
        whereabouts: Whereabouts<Expression>,
    ) {
        let english =
            |name: &Option<Message>| Some(name.as_ref()?.text(Locale::English).to_owned());
        let is_kin = |other: &Actor| other.kind == kind && english(&other.name) == english(&name);
        let kin = self.actors.iter().position(is_kin);
        self.actors.push(Actor {
            kind,
            mark,
            name,
            kin: kin.unwrap_or(self.actors.len()),
            whereabouts,
        });
    }

    /// Notes that these tiles are origins, and gives the first as a mark.
    fn note_origins(&mut self, tiles: &[Value]) -> Option<String> {
        self.origins.extend(tiles.iter().map(Value::integer));
        tiles.first().map(Value::to_string)
    }

    fn add_depicted(
        &mut self,
        interpreter: &mut Interpreter,
        depiction: &Depiction,
    ) -> Result<(), Box<Fault>> {
        let kind = match (depiction.kind, &depiction.whereabouts) {
            (DepictionKind::Agent, _) => None,
            (DepictionKind::Body, _) => Some(ActorKind::Body),
            (DepictionKind::Thing, _) => Some(ActorKind::Thing),
            (DepictionKind::Hazard, _) => Some(ActorKind::Hazard),
            (DepictionKind::Wall, Some(_)) => Some(ActorKind::Wall),
            _ => return Ok(()),
        };
        let own_tile = match &depiction.tiles {
            Some(tiles) => self.note_origins(interpreter.evaluate(tiles)?.members()),
            None => None,
        };
        let mark = depiction.look.glyph.map(String::from).or(own_tile);
        let name = depiction.look.name.clone();
        match kind.zip(depiction.whereabouts.clone()) {
            Some((kind, whereabouts)) => self.add(kind, mark, name, whereabouts),
            None => (self.agent_mark, self.agent_name) = (mark, name),
        }
        Ok(())
    }

    /// Such a hazard is on the cells to which the agent would now come too late.
    fn add_spreading_hazards(&mut self, problem: &Problem, interpreter: &mut Interpreter) {
        let mut known_fields = Vec::new();
        for statement in problem.bodies().flatten() {
            let StatementKind::Deadline(latest) = &statement.kind else {
                continue;
            };
            let Some((number, sources)) = distance_field_in(problem, latest) else {
                continue;
            };
            if known_fields.contains(&number) {
                continue;
            }
            known_fields.push(number);
            let tiles = sources.operands_of(Operation::Cells);
            let tiles = tiles.and_then(|tiles| interpreter.evaluate(&tiles[0]).ok());
            let mark = tiles.and_then(|tiles| self.note_origins(tiles.members()));
            let cost = build::read(Reading::Cost, Type::Integer, latest.span);
            let operands = [latest.clone(), cost];
            let is_late = build::apply(Operation::Less, operands, Type::Boolean, latest.span);
            let name = word_for(problem, &problem.constants[number].name);
            self.add(
                ActorKind::Hazard,
                mark,
                Some(name),
                Whereabouts::Where(is_late),
            );
        }
    }

    /// Each `cell` variable is a thing. A tile that stands only where it begins becomes its mark.
    fn add_cell_variables(
        &mut self,
        problem: &Problem,
        case: &Case,
        interpreter: &mut Interpreter,
    ) {
        let grid = &case.grid;
        for (number, variable) in problem.variables.iter().enumerate() {
            if variable.value_type != Type::Cell {
                continue;
            }
            let starts = interpreter.starts().unwrap_or_default();
            let start = starts.iter().find(|start| start.blocked.is_none());
            let own_cell = start
                .filter(|start| start.state.values[number].cell() != start.state.here)
                .and_then(|start| grid.index(start.state.values[number].cell()))
                .filter(|&cell| grid.holding(&[grid.code(cell)]).len() == 1);
            let tile = own_cell.map(|cell| grid.tile(cell, &problem.layout.grid.alphabet));
            let mark = self.note_origins(tile.as_slice());
            let cell = build::read(Reading::Variable(number), Type::Cell, variable.span);
            let list = build::apply(
                Operation::MakeList,
                [cell],
                Type::Cell.list(),
                variable.span,
            );
            let name = word_for(problem, &variable.name);
            self.add(ActorKind::Thing, mark, Some(name), Whereabouts::At(list));
        }
    }
}

/// The constant whose distance at `here` an expression reads, and that field's sources.
fn distance_field_in<'a>(
    problem: &'a Problem,
    expression: &Expression,
) -> Option<(usize, &'a Expression)> {
    let reads_a_local = expression.reads(|reading| matches!(reading, Reading::Local(_)));
    let lookup = expression.find(&|part| part.operation() == Some(Operation::BoardAt))?;
    let [field, cell] = lookup.children() else {
        return None;
    };
    let (Some(Reading::Constant(number)), Some(Reading::Here), false) =
        (field.reading(), cell.reading(), reads_a_local)
    else {
        return None;
    };
    let operands = problem.constants[number]
        .value
        .operands_of(Operation::DistanceField)?;
    Some((number, &operands[0]))
}

fn word_for(problem: &Problem, name: &str) -> Message {
    Message::in_each(|locale| problem.about.word_for(name, locale).to_owned())
}
