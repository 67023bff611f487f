//! The grid with a leg of a route on it, or with the cells that can be reached.

use std::collections::BTreeMap;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::legs::Leg;
use super::line::{FIRST, FLOOR, LANDING, LAST, Waypoint, draw_line};
use super::paint::{Ink, paint};
use super::sheet::{Glyph, Sheet, WALL};
use super::window::{Pitch, Window};
use crate::analysis::{Actor, ActorKind, Explanation, Lookout, Moment, Role, Story};
use crate::outcome::Region;
use crate::report::phrases::{actor_name, picture_fault};
use crate::report::words::explaining::SymbolMeaning;
use crate::report::words::words;
use crate::rules::Value;
use crate::text::{Locale, one_of};

const REACHED: &str = "•";
const SHUT: &str = "×";
const GOAL: &str = "◎";
const THING: &str = "□";
const BODY: &str = "◇";
const OPEN_WALL: &str = "░";
/// It stands beside a tile, for a hazard that has no mark of its own.
const HAZARD: &str = "!";

/// What a legend explains.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LegendSymbol {
    /// The floor, whose tile has this code.
    Floor(i64),
    Wall,
    Goal,
    Reached,
    PartlyReached,
    ShutDoor,
    Jump,
    LegStart,
    LegEnd,
    OpenWall,
    Lost,
    Fatal,
    Crowd,
    /// The actor with this number, and all others of its kind and name.
    Actors(usize),
    /// A tile that the rules give a name or another look.
    Named(i64),
}

fn actor_glyph(actor: &Actor) -> Glyph {
    let (usual, ink) = match actor.kind {
        ActorKind::Body => (BODY, Ink::Route),
        ActorKind::Thing => (THING, Ink::Item),
        ActorKind::Hazard => (HAZARD, Ink::Hazard),
        ActorKind::Wall => return Glyph::new(WALL, Ink::Hazard),
    };
    Glyph::new(actor.mark.as_deref().unwrap_or(usual), ink)
}

/// Draws the pictures of one case, and explains each symbol under the first that has it.
pub(super) struct PicturePainter<'a> {
    pub(super) explanation: &'a Explanation<'a>,
    pub(super) locale: Locale,
    pub(super) lookout: Lookout<'a>,
    /// In the order in which they were first drawn.
    symbols: Vec<LegendSymbol>,
    /// How many of them a legend has given.
    explained: usize,
}

impl<'a> PicturePainter<'a> {
    pub(super) fn new(explanation: &'a Explanation, locale: Locale) -> Self {
        Self {
            explanation,
            locale,
            lookout: Lookout::new(explanation),
            symbols: Vec::new(),
            explained: 0,
        }
    }

    /// For one route. The higher the grid, the fewer.
    pub(super) fn most_pictures(&self) -> usize {
        match self.explanation.case.grid.rows {
            ..=12 => 8,
            13..=30 => 6,
            _ => 4,
        }
    }

    pub(super) fn leg(&mut self, story: &Story, leg: &Leg, is_only_leg: bool) -> String {
        let grid = &self.explanation.case.grid;
        let places = story.ends[leg.first]..story.ends[leg.last] + 1;
        let cells = &story.cells[places.clone()];
        let window = Window::around(grid, cells, is_only_leg, self.pitch());
        let before = &story.route.steps[leg.first].state.values;
        let after = Moment::after(&story.route.steps[leg.last]);
        let mut sheet = self.ground(&window, cells, before);
        // The route goes over the hazards, since it was there first, and under all else.
        self.draw_actors(&mut sheet, after, cells, Actor::is_in_the_way);

        let waypoints = waypoints(self.explanation, story, places, &window);
        let has_numbered_jump = draw_line(&mut sheet, &waypoints, window.scale == 1);
        if has_numbered_jump {
            self.draw(LegendSymbol::Jump);
        }
        let first_square = waypoints[0].square;
        let last_square = waypoints[waypoints.len() - 1].square;
        if sheet.square(first_square).text.starts_with(FIRST) {
            self.draw(LegendSymbol::LegStart);
        }
        if sheet.square(last_square).text.starts_with(LAST) {
            self.draw(LegendSymbol::LegEnd);
        }
        self.draw_actors(&mut sheet, after, &[], |actor| !actor.is_in_the_way());
        if leg.last == story.actions() && story.ends_fatally() {
            sheet.square(last_square).text += &self.draw(LegendSymbol::Fatal).text;
        }
        self.finish(sheet)
    }

    pub(super) fn region(&mut self, region: &Region) -> String {
        let grid = &self.explanation.case.grid;
        let reached: Vec<usize> = (0..grid.area())
            .filter(|&cell| region.is_reached[cell])
            .collect();
        let window = Window::around(
            grid,
            &reached,
            true,
            Pitch {
                lines: 1,
                ..self.pitch()
            },
        );
        let mut sheet = self.ground(&window, &reached, &[]);
        if let Some(step) = self.explanation.still() {
            let moment = Moment::after(step);
            self.draw_actors(&mut sheet, moment, &[], |it| it.kind != ActorKind::Body);
        }
        let symbol = if window.scale == 1 {
            LegendSymbol::Reached
        } else {
            LegendSymbol::PartlyReached
        };
        for square in reached.iter().filter_map(|&cell| window.square(grid, cell)) {
            let ground = sheet.square(square);
            if ground.text != GOAL && ![Ink::Item, Ink::Hazard].contains(&ground.ink) {
                ground.ink = Ink::Route;
            }
            // The mark replaces the floor, and stands beside any other tile.
            let is_floor = window.scale > 1 || [FLOOR, REACHED].contains(&ground.text.as_str());
            let side = if is_floor { (0, 0) } else { (0, 1) };
            *sheet.beside(square, side) = self.draw(symbol);
        }
        for square in self
            .explanation
            .shut_doors()
            .filter_map(|cell| window.square(grid, cell))
        {
            *sheet.beside(square, (0, 1)) = self.draw(LegendSymbol::ShutDoor);
        }
        let lost = self.explanation.lost_cells();
        for square in lost.filter_map(|cell| window.square(grid, cell)) {
            *sheet.beside(square, (0, 1)) = self.draw(LegendSymbol::Lost);
        }
        self.finish(sheet)
    }

    fn pitch(&self) -> Pitch {
        let roles = &self.explanation.roles;
        let extremes = roles.codes.first().into_iter().chain(roles.codes.last());
        let widest_tile = extremes
            .map(|&code| self.label(code).width())
            .max()
            .unwrap_or(1);
        // With no floor to run through, the route needs the lines between the rows.
        let has_floor = roles
            .codes
            .iter()
            .any(|&code| roles.of(code) == Role::Floor);
        Pitch {
            characters: widest_tile + 1,
            lines: if has_floor { 1 } else { 2 },
        }
    }

    fn label(&self, code: i64) -> String {
        let Explanation { problem, roles, .. } = self.explanation;
        roles.label(code, &problem.layout.grid.alphabet)
    }

    /// Some of the actors, as they are at a moment, on all cells but those of a route.
    fn draw_actors(
        &mut self,
        sheet: &mut Sheet,
        moment: Moment,
        route: &[usize],
        is_drawn: impl Fn(&Actor) -> bool,
    ) {
        let Explanation { case, cast, .. } = self.explanation;
        let window = sheet.window.clone();
        if window.scale > 1 || !cast.actors.iter().any(&is_drawn) {
            return;
        }
        let in_view = Vec::from_iter(window.squares().map(|it| window.cell(&case.grid, it)));
        let places = self.lookout.actors(moment, in_view.iter().copied());
        let mut crowds: BTreeMap<usize, usize> = BTreeMap::new();
        for (actor, cells) in cast.actors.iter().zip(places) {
            let is_own_cell = |cell| case.grid.cell(cell) == moment.state.here;
            for cell in cells.into_iter().filter(|_| is_drawn(actor)) {
                let is_hidden =
                    route.contains(&cell) || actor.kind == ActorKind::Body && is_own_cell(cell);
                let Some(square) = window.square(&case.grid, cell).filter(|_| !is_hidden) else {
                    continue;
                };
                self.draw(LegendSymbol::Actors(actor.kin));
                if actor.kind == ActorKind::Hazard && actor.mark.is_none() {
                    *sheet.beside(square, (0, 1)) = actor_glyph(actor);
                    continue;
                }
                let crowd = crowds.entry(cell).or_default();
                *crowd += usize::from(actor.kind == ActorKind::Hazard);
                *sheet.square(square) = if *crowd > 1 {
                    let ink = self.draw(LegendSymbol::Crowd).ink;
                    Glyph::new(crowd.to_string(), ink)
                } else {
                    actor_glyph(actor)
                };
            }
        }
    }

    /// The tiles and the goals, for an agent with these values. A wall among the `visited` cells
    /// shows its tile.
    fn ground(&mut self, window: &Window, visited: &[usize], values: &[Value]) -> Sheet {
        let Explanation {
            case, roles, goals, ..
        } = self.explanation;
        let mut sheet = Sheet::new(window.clone());
        self.part_floors(&mut sheet);
        let taken = self.lookout.taken_cells(values);
        let open = if values.is_empty() {
            Vec::new()
        } else {
            self.lookout.open_tiles(values)
        };
        for square in window.squares() {
            let cell = window.cell(&case.grid, square);
            let code = case.grid.code(cell);
            let label = self.label(code);
            let role = roles.of(code);
            let glyph = match role {
                _ if window.scale > 1 => Glyph::new(FLOOR, Ink::Faint),
                Role::Origin => Glyph::new(FLOOR, Ink::Faint),
                Role::Item if taken.contains(&cell) => Glyph::new(FLOOR, Ink::Faint),
                Role::Floor if label == "." => Glyph::new(FLOOR, Ink::Faint),
                Role::Floor => self.draw(LegendSymbol::Floor(code)),
                Role::Obstacle if open.contains(&code) => self.draw(LegendSymbol::OpenWall),
                Role::Wall | Role::Obstacle if !visited.contains(&cell) => {
                    self.draw(LegendSymbol::Wall)
                }
                Role::Item | Role::Door => Glyph::new(&label, Ink::Item),
                _ if roles.is_terrain => Glyph::new(&label, Ink::Faint),
                _ => Glyph::new(&label, Ink::Plain),
            };
            let noun = roles.noun(&self.explanation.problem.layout.grid.alphabet.value(code));
            let is_renamed = roles.look(code).is_some_and(|look| look.glyph.is_some());
            let is_named = noun.is_unique && noun.name.is_some() && !role.is_drawn_as_wall();
            if glyph.text == label && (is_renamed || is_named) {
                self.draw(LegendSymbol::Named(code));
            }
            *sheet.square(square) = glyph;
        }
        for &goal in goals.iter().filter(|goal| !visited.contains(goal)) {
            let Some(square) = window.square(&case.grid, goal) else {
                continue;
            };
            let ground = sheet.square(square);
            if ground.text == FLOOR {
                *ground = self.draw(LegendSymbol::Goal);
            } else if ground.text != WALL {
                ground.ink = Ink::Good;
            }
        }
        sheet
    }

    fn part_floors(&self, sheet: &mut Sheet) {
        let Window { rows, scale, .. } = sheet.window.clone();
        let Some(height) = self.explanation.floor_height().filter(|_| scale == 1) else {
            return;
        };
        for (square, row) in rows.enumerate() {
            if square == 0 || row % height == 0 {
                sheet.part_above(square, words(self.locale).floor_title(row / height + 1));
            }
        }
    }

    fn glyph(&self, symbol: LegendSymbol) -> Glyph {
        match symbol {
            LegendSymbol::Floor(_) => Glyph::new(FLOOR, Ink::Faint),
            LegendSymbol::Wall => Glyph::new(WALL, Ink::Faint),
            LegendSymbol::OpenWall => Glyph::new(OPEN_WALL, Ink::Faint),
            LegendSymbol::Goal => Glyph::new(GOAL, Ink::Good),
            LegendSymbol::Reached | LegendSymbol::PartlyReached => Glyph::new(REACHED, Ink::Route),
            LegendSymbol::ShutDoor | LegendSymbol::Lost | LegendSymbol::Fatal => {
                Glyph::new(SHUT, Ink::Bad)
            }
            LegendSymbol::Jump => Glyph::new(format!("{LANDING}¹"), Ink::Route),
            LegendSymbol::LegStart => Glyph::new(FIRST, Ink::Route),
            LegendSymbol::LegEnd => Glyph::new(LAST, Ink::Route),
            LegendSymbol::Crowd => Glyph::new("2", Ink::Hazard),
            LegendSymbol::Named(code) => Glyph::new(self.label(code), Ink::Plain),
            LegendSymbol::Actors(kin) => {
                let actors = &self.explanation.cast.actors;
                let family = actors.iter().filter(|actor| actor.kin == kin);
                let marks = Vec::from_iter(family.map(|actor| actor_glyph(actor).text));
                Glyph::new(marks.join(" "), actor_glyph(&actors[kin]).ink)
            }
        }
    }

    /// Gives a symbol's glyph, and sees to it that a legend explains it.
    fn draw(&mut self, symbol: LegendSymbol) -> Glyph {
        if !self.symbols.contains(&symbol) {
            self.symbols.push(symbol);
        }
        self.glyph(symbol)
    }

    fn finish(&mut self, sheet: Sheet) -> String {
        let scale = sheet.window.scale;
        let mut text = sheet.text();
        // An actor may have been drawn over the goal.
        let mut new = self.symbols.split_off(self.explained);
        new.retain(|&symbol| symbol != LegendSymbol::Goal || text.contains(GOAL));
        self.symbols.extend(new);
        text += &self.legend();
        if scale > 1 {
            let remark = words(self.locale).picture_is_scaled_down(scale);
            text += &paint(Ink::Faint, &format!("  {remark}\n"));
        }
        if let Some(fault) = picture_fault(self.explanation.problem, &self.lookout, self.locale) {
            text += &paint(Ink::Bad, &format!("  {fault}\n"));
        }
        text
    }

    /// The meanings of the symbols that are new since the last legend.
    fn legend(&mut self) -> String {
        let mut entries = Vec::new();
        for &symbol in &self.symbols[self.explained..] {
            let Glyph { text, ink } = self.glyph(symbol);
            let meaning = paint(Ink::Faint, &self.meaning(symbol));
            entries.push(format!("  {} {meaning}", paint(ink, &text)));
        }
        self.explained = self.symbols.len();
        if entries.is_empty() {
            String::new()
        } else {
            format!("\n{}\n", entries.join(" "))
        }
    }

    fn meaning(&self, symbol: LegendSymbol) -> String {
        let Explanation {
            problem,
            roles,
            cast,
            ..
        } = self.explanation;
        let tile = |code| problem.layout.grid.alphabet.value(code).to_string();
        let meaning = match symbol {
            LegendSymbol::Floor(code) => SymbolMeaning::Tiles(one_of([tile(code)])),
            LegendSymbol::Wall => {
                let walls = roles
                    .codes
                    .iter()
                    .filter(|&&code| roles.of(code).is_drawn_as_wall());
                SymbolMeaning::Tiles(one_of(walls.map(|&code| tile(code))))
            }
            LegendSymbol::Goal => SymbolMeaning::Goal,
            LegendSymbol::Reached => SymbolMeaning::Reached,
            LegendSymbol::PartlyReached => SymbolMeaning::PartlyReached,
            LegendSymbol::ShutDoor => SymbolMeaning::ShutDoor,
            LegendSymbol::Jump => SymbolMeaning::Jump,
            LegendSymbol::LegStart => SymbolMeaning::LegStart,
            LegendSymbol::LegEnd => SymbolMeaning::LegEnd,
            LegendSymbol::OpenWall => SymbolMeaning::OpenWall,
            LegendSymbol::Lost => SymbolMeaning::Lost,
            LegendSymbol::Fatal => SymbolMeaning::Fatal,
            LegendSymbol::Crowd => SymbolMeaning::Crowd,
            LegendSymbol::Actors(kin) => {
                let name = actor_name(&cast.actors[kin], self.locale);
                match (&self.explanation.last_stand, &self.explanation.region) {
                    (Some(_), _) => SymbolMeaning::AtTheLast(name),
                    (None, Some(_)) => return name.to_owned(),
                    (None, None) => SymbolMeaning::Afterwards(name),
                }
            }
            LegendSymbol::Named(code) => match roles.look(code).and_then(|it| it.name.as_ref()) {
                Some(name) => return name.text(self.locale).to_owned(),
                None => SymbolMeaning::Tiles(one_of([tile(code)])),
            },
        };
        words(self.locale).symbol_meaning(meaning)
    }
}

/// The squares that some places of a story's cells pass through.
fn waypoints(
    explanation: &Explanation,
    story: &Story,
    places: Range<usize>,
    window: &Window,
) -> Vec<Waypoint> {
    let grid = &explanation.case.grid;
    let floor_area = explanation.floor_height().unwrap_or(grid.rows) * grid.cols;
    let mut waypoints: Vec<Waypoint> = Vec::new();
    for place in places.clone() {
        let Some(square) = window.square(grid, story.cells[place]) else {
            continue;
        };
        let wrap = story.wraps.get(&place).filter(|_| place > places.start);
        if wrap.is_none() && waypoints.last().is_some_and(|last| last.square == square) {
            continue;
        }
        let arriving_step = story.ends.partition_point(|&end| end < place);
        let last_ended_step = story.ends.partition_point(|&end| end <= place) - 1;
        waypoints.push(Waypoint {
            square,
            wrap: wrap.map(|offset| (offset.row as isize, offset.col as isize)),
            floor: story.cells[place] / floor_area,
            arriving_step,
            leaving_step: arriving_step.max(last_ended_step),
        });
    }
    waypoints
}
