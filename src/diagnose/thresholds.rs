//! A program that fails once a size reaches some value, as one does whose array is too small.
//!
//! A shrunk failure that is still large hints at that. The test is on cases that share nothing with
//! it but that size: many of them must fail, and each must pass once the size is one less.

use super::cause::{Quantity, Threshold};
use crate::generate::{Scale, Worker, edit};
use crate::input::Case;
use crate::rules::tree::{FieldKind, Size};
use crate::rules::{Problem, Value};

/// Other mistakes also need a grid of some size. So a value is suspicious only from `LEAST_VALUE`
/// on, or from `LEAST_LIMIT` on if it is the problem's limit.
const LEAST_VALUE: i64 = 10;
const LEAST_LIMIT: i64 = 5;

/// How many pairs of cases are run, how many draws may go into them, and how many must fail.
const PAIRS: usize = 12;
const ATTEMPTS: usize = 60;
const LEAST_FAILURES: usize = 5;

/// Cases in which one quantity has its value in the failure, and their twins with one less.
pub(crate) struct SizeExperiment {
    threshold: Threshold,
    pub(crate) at_value: Vec<Case>,
    pub(crate) one_less: Vec<Case>,
}

impl SizeExperiment {
    /// One for each quantity that has stayed large in a shrunk failure.
    pub(crate) fn all_for(
        failure: &Case,
        worker: &mut Worker,
        is_legal: &mut dyn FnMut(&Case) -> bool,
    ) -> Vec<Self> {
        let problem = worker.generator.problem();
        let mut experiments = Vec::new();
        for threshold in suspicious_values(failure, worker, is_legal) {
            let mut experiment = Self {
                threshold,
                at_value: Vec::new(),
                one_less: Vec::new(),
            };
            for _ in 0..ATTEMPTS {
                if experiment.at_value.len() < PAIRS
                    && let Some(case) = draw_at(&experiment.threshold, failure, worker)
                    && let Some(twin) = one_less(problem, &case, &experiment.threshold.quantity)
                    && let Some(twin) = worker.generator.repair(twin, &mut worker.random)
                    && is_legal(&case)
                {
                    experiment.at_value.push(case);
                    experiment.one_less.push(twin);
                }
            }
            experiments.push(experiment);
        }
        experiments
    }

    /// Whether the twins are worth running, given how many of the others failed.
    pub(crate) fn is_promising(&self, failures_at_value: usize) -> bool {
        // Below the limit nothing but the size marks the value out, so every case must fail.
        let fails_enough = self.threshold.is_limit || failures_at_value == self.at_value.len();
        fails_enough && failures_at_value >= LEAST_FAILURES
    }

    /// The threshold, which is proven if the experiment is promising and no twin fails.
    pub(crate) fn into_threshold(self) -> Threshold {
        self.threshold
    }
}

fn suspicious_values(
    failure: &Case,
    worker: &Worker,
    is_legal: &mut dyn FnMut(&Case) -> bool,
) -> Vec<Threshold> {
    let layout = &worker.generator.problem().layout;
    let largest = worker.generator.largest();
    let side = |quantity, value: usize, most| Threshold {
        quantity,
        value: value as i64,
        is_limit: value == most,
    };
    let size = layout.grid.size;
    let mut values = match size {
        _ if layout.grid.layers.is_some() => Vec::new(),
        Some((rows, cols)) if rows == cols => {
            vec![side(Quantity::Side, failure.rows(), largest.rows())]
        }
        _ => vec![
            side(Quantity::Rows, failure.rows(), largest.rows()),
            side(Quantity::Columns, failure.cols(), largest.cols()),
        ],
    };
    for (number, field) in layout.fields.iter().enumerate() {
        let own = Size::Field(number);
        let is_side = size.is_some_and(|(rows, cols)| rows == own || cols == own);
        let is_length = layout.grid.layers == Some(own)
            || layout
                .fields
                .iter()
                .any(|list| list.kind.count() == Some(own));
        if matches!(field.kind, FieldKind::Integer) && !is_side && !is_length {
            let value = failure.fields[number].integer();
            values.push(Threshold {
                quantity: Quantity::Field(number),
                value,
                is_limit: !is_legal(&with_field(failure, number, value.saturating_add(1))),
            });
        }
    }
    values.retain(|it| {
        it.value
            >= if it.is_limit {
                LEAST_LIMIT
            } else {
                LEAST_VALUE
            }
    });
    values
}

/// A random case in which the quantity has the threshold's value. It may be illegal.
fn draw_at(threshold: &Threshold, failure: &Case, worker: &mut Worker) -> Option<Case> {
    let Quantity::Field(field) = threshold.quantity else {
        return worker.draw_shaped_like(failure);
    };
    // A counter needs room to reach the value.
    let case = worker.generator.draw(Scale::Medium, &mut worker.random);
    Some(with_field(&case.ok()?, field, threshold.value))
}

fn one_less(problem: &Problem, case: &Case, quantity: &Quantity) -> Option<Case> {
    let middle = |length: usize| length / 2..length / 2 + 1;
    let (rows, cols) = match *quantity {
        Quantity::Rows => (middle(case.rows()), 0..0),
        Quantity::Columns => (0..0, middle(case.cols())),
        Quantity::Side => (middle(case.rows()), middle(case.cols())),
        Quantity::Field(field) => {
            return Some(with_field(case, field, case.fields[field].integer() - 1));
        }
    };
    edit::without(problem, case, rows, cols)
}

fn with_field(case: &Case, field: usize, value: i64) -> Case {
    let mut changed = case.clone();
    changed.fields[field] = Value::Integer(value);
    changed
}
