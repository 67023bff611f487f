//! Meets a condition that is just an expression, by hill climbing.
//!
//! The height is how far the condition is from holding, which search-based testing calls the
//! *branch distance*: `count(cells('#')) >= 9` is nearer with seven walls than with two. A step
//! changes a field or some tiles that the condition reads, and is kept unless the distance grows.
//! If that climb fails, a second one starts afresh, whose steps move tiles into figures.

use rand::RngExt;

use super::palette::Palette;
use super::reads::Reads;
use super::tile_counts::TileGroup;
use super::{evaluate, fields, figure};
use crate::generate::budgets::BUDGETS;
use crate::generate::chance::{Random, one_of, percent};
use crate::generate::weights;
use crate::input::Case;
use crate::rules::tree::{Expression, ExpressionKind, Operation, Quantifier, Type};
use crate::rules::{Problem, Value};

/// Changes the case until the test holds, or gives `None`.
pub(super) fn satisfy(
    problem: &Problem,
    palette: &Palette,
    test: &Expression,
    case: &mut Case,
    random: &mut Random,
) -> Option<()> {
    let reads = Reads::of(problem, [test]);
    if reads.is_only_shape() {
        return None;
    }
    let climber = ConditionClimber {
        problem,
        palette,
        reads,
    };
    let mut afresh = case.clone();
    let change = |culprits: &[Value], case: &mut Case| climber.change(culprits, case, random);
    if climb(problem, test, case, change).is_some() {
        return Some(());
    }

    let movable = figure::movable(&climber.named_tiles(), &afresh);
    if !climber.reads.tiles || movable.is_empty() {
        return None;
    }
    climb(problem, test, &mut afresh, |_, case| {
        figure::arrange(&movable, palette, &mut case.grid, random);
    })?;
    *case = afresh;
    Some(())
}

/// Takes steps until the test holds. A step is told the members for which the test fails.
fn climb(
    problem: &Problem,
    test: &Expression,
    case: &mut Case,
    mut step: impl FnMut(&[Value], &mut Case),
) -> Option<()> {
    let affordable_steps = BUDGETS.condition_cells / case.grid.area();
    let steps = affordable_steps.clamp(BUDGETS.least_condition_steps, BUDGETS.most_condition_steps);
    let mut best = Shortfall::of(problem, test, case);
    let mut steps_without_gain = 0;
    for _ in 0..steps {
        let mut changed = case.clone();
        step(&best.culprits, &mut changed);
        let next = Shortfall::of(problem, test, &changed);
        steps_without_gain = if next.distance < best.distance {
            0
        } else {
            steps_without_gain + 1
        };
        if next.distance <= best.distance {
            *case = changed;
            best = next;
        }
        if best.distance == 0 || steps_without_gain == BUDGETS.condition_patience {
            break;
        }
    }
    (best.distance == 0).then_some(())
}

/// How far a test is from holding.
struct Shortfall {
    /// It is 0 only if the test holds.
    distance: u64,
    /// The members for which an `all` in the test fails.
    culprits: Vec<Value>,
}

impl Shortfall {
    fn by(distance: u64) -> Self {
        Self {
            distance,
            culprits: Vec::new(),
        }
    }

    fn of(problem: &Problem, test: &Expression, case: &Case) -> Self {
        if evaluate::value(problem, test, case) == Some(Value::Boolean(true)) {
            return Self::by(0);
        }
        match &test.kind {
            ExpressionKind::And(parts) => {
                let [first, second] = parts.each_ref().map(|part| Self::of(problem, part, case));
                let distance = first.distance.saturating_add(second.distance).max(1);
                Self {
                    distance,
                    culprits: [first.culprits, second.culprits].concat(),
                }
            }
            ExpressionKind::Quantify(Quantifier::All, local, parts) => {
                match evaluate::value(problem, &failing_members(test, *local, parts), case) {
                    Some(failing) => {
                        let culprits = failing.members().to_vec();
                        Self {
                            distance: culprits.len() as u64,
                            culprits,
                        }
                    }
                    None => Self::by(u64::MAX),
                }
            }
            ExpressionKind::Apply(operation, sides)
                if sides.len() == 2 && sides[0].value_type == Type::Integer =>
            {
                Self::by(gap_between(problem, *operation, sides, case).saturating_add(1))
            }
            // Any other test gives no slope to climb, but still counts as failing.
            _ => Self::by(1),
        }
    }
}

/// From `all(x in list: body)`, the expression that lists each `x` for which `body` is false.
fn failing_members(all: &Expression, local: usize, parts: &[Expression; 2]) -> Expression {
    let [list, body] = parts.clone();
    let fails = Expression {
        kind: ExpressionKind::Apply(Operation::Not, vec![body]),
        ..all.clone()
    };
    let value_type = list.value_type.clone();
    let kind = ExpressionKind::Quantify(Quantifier::Filter, local, Box::new([list, fails]));
    Expression {
        kind,
        value_type,
        span: all.span,
    }
}

/// How far the left side of a comparison is from the right, or from the nearer end of a range.
fn gap_between(problem: &Problem, operation: Operation, sides: &[Expression], case: &Case) -> u64 {
    let integer = |side: &Expression| match evaluate::value(problem, side, case) {
        Some(Value::Integer(integer)) => Some(integer),
        _ => None,
    };
    let Some(left) = integer(&sides[0]) else {
        return 0;
    };
    let range_ends = sides[1]
        .operands_of(Operation::Range)
        .filter(|_| operation == Operation::In);
    let targets = range_ends.unwrap_or(&sides[1..]);
    targets
        .iter()
        .filter_map(integer)
        .map(|target| left.abs_diff(target))
        .min()
        .unwrap_or(0)
}

/// Makes the random steps of a climb.
struct ConditionClimber<'a> {
    problem: &'a Problem,
    palette: &'a Palette,
    reads: Reads,
}

impl ConditionClimber<'_> {
    fn change(&self, culprits: &[Value], case: &mut Case, random: &mut Random) {
        let reads_fields = !self.reads.free_fields.is_empty();
        if reads_fields && (!self.reads.tiles || percent(weights::CLIMB_FIELD_CHANCE, random)) {
            self.change_field(culprits, case, random);
        } else {
            self.change_tiles(culprits, case, random);
        }
    }

    /// The tiles that the test spells out.
    fn named_tiles(&self) -> Vec<i64> {
        let alphabet = &self.problem.layout.grid.alphabet;
        let numbers = self.reads.numbers.iter().copied();
        numbers.filter(|&code| alphabet.contains(code)).collect()
    }

    fn change_tiles(&self, culprits: &[Value], case: &mut Case, random: &mut Random) {
        let alphabet = &self.problem.layout.grid.alphabet;
        let mut codes = self.named_tiles();
        codes.extend([self.palette.floor, self.palette.any_tile(random)]);
        match culprits.first() {
            Some(Value::Cell(_)) => self.repaint_cells(culprits, &codes, case, random),
            Some(tile @ (Value::Tile(_) | Value::Integer(_)))
                if alphabet.contains(tile.integer()) =>
            {
                let mut pair = vec![tile.integer()];
                pair.extend(self.palette.twin(tile.integer()));
                self.change_count(&pair, case, random);
            }
            _ => self.change_count(&codes, case, random),
        }
    }

    fn repaint_cells(
        &self,
        culprits: &[Value],
        codes: &[i64],
        case: &mut Case,
        random: &mut Random,
    ) {
        let clears = percent(weights::CLEAR_CULPRITS_CHANCE, random);
        let code = if clears {
            self.palette.floor
        } else {
            *one_of(codes, random)
        };
        let count = if percent(weights::ALL_CULPRITS_CHANCE, random) {
            culprits.len()
        } else {
            1
        };
        for culprit in &culprits[..count] {
            if let Value::Cell(cell) = *culprit
                && let Some(index) = case.grid.index(cell)
            {
                case.grid.set(index, code);
            }
        }
    }

    /// Changes how many cells hold one of the tiles.
    fn change_count(&self, codes: &[i64], case: &mut Case, random: &mut Random) {
        let code = *one_of(codes, random);
        let held = case.grid.holding(&[code]).len();
        let twins_or_half = match self.palette.twin(code) {
            Some(twin) => case.grid.holding(&[twin]).len(),
            None => held / 2,
        };
        let jump = random.random_range(1..=case.grid.area().div_ceil(weights::COUNT_JUMP_DIVISOR));
        let fewer = held.saturating_sub(1);
        let count = *one_of(&[held + 1, fewer, twins_or_half, 0, held + jump], random);
        // A count that is not reached is still a step, and the shortfall judges it.
        let group = TileGroup {
            problem: self.problem,
            palette: self.palette,
            codes: &[code],
        };
        group.fit_count(count..=count, case, random);
    }

    fn change_field(&self, culprits: &[Value], case: &mut Case, random: &mut Random) {
        let field = *one_of(&self.reads.free_fields, random);
        match case.fields[field].clone() {
            Value::Integer(present)
                if percent(weights::GUESS_CHANCE, random)
                    && !fields::is_length(self.problem, field) =>
            {
                case.fields[field] = self.guess(field, present, random);
            }
            Value::List(members)
                if members.iter().any(|member| culprits.contains(member))
                    && percent(weights::REPLACE_CULPRITS_CHANCE, random) =>
            {
                let replaced = members.iter().map(|member| match *member {
                    Value::Integer(present) if culprits.contains(member) => {
                        self.guess(field, present, random)
                    }
                    Value::Cell(_) if culprits.contains(member) => fields::any_cell(case, random),
                    _ => member.clone(),
                });
                case.fields[field] = Value::list_of(replaced);
            }
            _ => fields::redraw(self.problem, case, field, random),
        }
    }

    /// An integer near one that the test spells out, or near the present one.
    ///
    /// It is the present one if the field cannot hold the guess.
    fn guess(&self, field: usize, present: i64, random: &mut Random) -> Value {
        let spelt_out = &self.reads.numbers;
        let stays_near =
            spelt_out.is_empty() || percent(weights::GUESS_NEAR_PRESENT_CHANCE, random);
        let centre = if stays_near {
            present
        } else {
            *one_of(spelt_out, random)
        };
        let guess = centre.saturating_add(random.random_range(weights::GUESS_OFFSETS));
        let fits = fields::can_hold(&self.problem.layout.fields[field].kind, guess);
        Value::Integer(if fits { guess } else { present })
    }
}
