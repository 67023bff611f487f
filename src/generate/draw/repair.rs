//! Changes a case as little as it can until every condition holds that needs no solver.

use super::evaluate::{self, TileRegion};
use super::palette::Palette;
use super::reads::Reads;
use super::shape::Shape;
use super::tile_counts::TileGroup;
use super::{climb, fields, members, piece};
use crate::generate::budgets::BUDGETS;
use crate::generate::chance::{Amount, Random, one_of};
use crate::input::Case;
use crate::reference::Interpreter;
use crate::rules::tree::{Condition, ConditionKind, Expression, FieldKind, Reading};
use crate::rules::{Problem, Value};

/// `Err` holds the condition that could not be met, if one is to blame.
pub(super) fn repair<'a>(
    problem: &'a Problem,
    palette: &Palette,
    case: &mut Case,
    random: &mut Random,
) -> Result<(), Option<&'a Condition>> {
    let mut repairer = Repairer {
        problem,
        palette,
        case,
        random,
    };
    let mut repairs = vec![0; problem.conditions.len()];
    while let Some(number) = first_broken(problem, repairer.case) {
        let condition = &problem.conditions[number];
        repairs[number] += 1;
        if repairs[number] > BUDGETS.repairs_per_condition || repairer.repair(condition).is_none() {
            return Err(Some(condition));
        }
    }
    if case.reads_as_sentinel(&problem.layout) {
        Err(None)
    } else {
        Ok(())
    }
}

/// Conditions are repaired in this order, since the later repairs try not to undo the earlier.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RepairPhase {
    Ranges,
    Regions,
    TileCounts,
    Expressions,
}

impl RepairPhase {
    const ORDER: [Self; 4] = [
        Self::Ranges,
        Self::Regions,
        Self::TileCounts,
        Self::Expressions,
    ];

    fn of(condition: &Condition) -> Self {
        match condition.kind {
            ConditionKind::Within { .. }
            | ConditionKind::CaseCount { .. }
            | ConditionKind::Members(..)
            | ConditionKind::Afterwards(_)
            | ConditionKind::Solvable => Self::Ranges,
            ConditionKind::Region { .. } | ConditionKind::Piece { .. } => Self::Regions,
            ConditionKind::TileCount { .. } => Self::TileCounts,
            ConditionKind::Holds(_) => Self::Expressions,
        }
    }
}

/// The number of the condition to repair next.
fn first_broken(problem: &Problem, case: &Case) -> Option<usize> {
    let mut interpreter = Interpreter::new(problem, case);
    for phase in RepairPhase::ORDER {
        for (number, condition) in problem.conditions.iter().enumerate() {
            if RepairPhase::of(condition) == phase
                && !matches!(interpreter.check(condition), Ok(None))
            {
                return Some(number);
            }
        }
    }
    None
}

/// Each of its repairs gives `None` if there is no point in trying again.
struct Repairer<'a> {
    problem: &'a Problem,
    palette: &'a Palette,
    case: &'a mut Case,
    random: &'a mut Random,
}

impl Repairer<'_> {
    fn repair(&mut self, condition: &Condition) -> Option<()> {
        match &condition.kind {
            ConditionKind::Within {
                subject,
                least,
                most,
            } => self.repair_range(subject, [least, most]),
            ConditionKind::Region { cells, tiles } => self.repair_region(cells, tiles),
            ConditionKind::TileCount {
                tiles,
                each,
                least,
                most,
            } => self.repair_count(tiles, *each, [least, most]),
            ConditionKind::Piece {
                tiles,
                shapes,
                places,
            } => piece::lay(
                self.problem,
                self.palette,
                [tiles, shapes, places],
                self.case,
                self.random,
            ),
            ConditionKind::Members(list, rule) => {
                members::repair(self.problem, list, rule, self.case, self.random)
            }
            ConditionKind::Holds(test) => self.repair_test(test),
            ConditionKind::CaseCount { .. }
            | ConditionKind::Solvable
            | ConditionKind::Afterwards(_) => None,
        }
    }

    /// Clamps the field. If it is a size, or its range is empty, the range has to move instead.
    fn repair_range(&mut self, subject: &Expression, ends: [&Expression; 2]) -> Option<()> {
        let Some(Reading::Field(field)) = subject.reading() else {
            return None;
        };
        if Shape::is_stated_by(&self.problem.layout, field) {
            return self.redraw_fields_of(ends);
        }
        // Clamping could give a number that no word stands for.
        if let FieldKind::Word(_) = self.problem.layout.fields[field].kind {
            fields::redraw(self.problem, self.case, field, self.random);
            return Some(());
        }
        let (least, most) = fields::range(self.problem, self.case, field);
        let clamped = self.case.fields[field].integer().min(most).max(least);
        self.case.fields[field] = Value::Integer(clamped);
        fields::fit_lists(self.problem, self.case, Amount::Any, self.random);
        if least > most {
            self.redraw_fields_of(ends)
        } else {
            Some(())
        }
    }

    fn repair_region(&mut self, cells: &Expression, tiles: &Expression) -> Option<()> {
        let Some(TileRegion { indices, allowed }) =
            evaluate::region(self.problem, cells, tiles, self.case)
        else {
            return self.redraw_fields_of([cells, tiles]);
        };
        let plain = self.palette.plain().find(|code| allowed.contains(code));
        let plentiful = allowed
            .iter()
            .copied()
            .find(|code| !self.palette.scarce.contains(code));
        let filler = plain.or(plentiful);
        for index in indices {
            if !allowed.contains(&self.case.grid.code(index)) {
                let code = filler.unwrap_or_else(|| *one_of(&allowed, self.random));
                self.case.grid.set(index, code);
            }
        }
        Some(())
    }

    fn repair_count(
        &mut self,
        tiles: &Expression,
        is_of_each: bool,
        [least, most]: [&Expression; 2],
    ) -> Option<()> {
        let tiles = evaluate::value(self.problem, tiles, self.case)?;
        let codes = evaluate::tile_codes(self.problem, &tiles);
        let least = self.count(least)?;
        let most = self.count(most)?;
        let group_size = if is_of_each { 1 } else { codes.len().max(1) };
        for codes in codes.chunks(group_size) {
            let group = TileGroup {
                problem: self.problem,
                palette: self.palette,
                codes,
            };
            group.fit_count(least..=most, self.case, self.random)?;
        }
        Some(())
    }

    fn repair_test(&mut self, test: &Expression) -> Option<()> {
        members::redraw_culprits(self.problem, test, self.case, self.random)
            .or_else(|| climb::satisfy(self.problem, self.palette, test, self.case, self.random))
    }

    fn count(&self, expression: &Expression) -> Option<usize> {
        let count = evaluate::value(self.problem, expression, self.case)?.integer();
        Some(count.max(0) as usize)
    }

    fn redraw_fields_of(&mut self, expressions: [&Expression; 2]) -> Option<()> {
        let read = Reads::of(self.problem, expressions).free_fields;
        for &field in &read {
            fields::redraw(self.problem, self.case, field, self.random);
        }
        (!read.is_empty()).then_some(())
    }
}
