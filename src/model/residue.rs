//! All that one path of a trace has left open: a condition, and what it does to the cost.

use super::code::{Binary, Unary};
use super::terms::{Term, TermId, Terms};
use super::toll::Toll;

/// Each test that is left open doubles the paths, so a loop of them is better run as code.
const MOST_TESTS: u8 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Residue {
    pub(crate) condition: Option<TermId>,
    /// How many tests the condition is made of.
    tests: u8,
    /// The three parts of a [`Toll`]. Each that is missing changes nothing.
    pub(crate) amount: Option<TermId>,
    pub(crate) floor: Option<TermId>,
    pub(crate) latest: Option<TermId>,
}

/// Each method gives `None` if a term that it needs might fail.
impl Residue {
    pub(crate) fn has_toll(self) -> bool {
        self.amount.or(self.floor).or(self.latest).is_some()
    }

    pub(super) fn without_toll(self) -> Self {
        Self {
            condition: self.condition,
            ..Self::default()
        }
    }

    pub(super) fn terms(self) -> impl Iterator<Item = TermId> {
        let terms = [self.condition, self.amount, self.floor, self.latest];
        terms.into_iter().flatten()
    }

    /// Adds to the condition that a test holds, or that it fails.
    pub(super) fn assuming(mut self, test: TermId, holds: bool, terms: &mut Terms) -> Option<Self> {
        let test = if holds {
            test
        } else {
            terms.unary(Unary::Not, test)?
        };
        let fails = terms.word(0);
        self.condition = Some(match self.condition {
            Some(earlier) => terms.make(Term::If(earlier, test, fails))?,
            None => test,
        });
        self.tests += 1;
        (self.tests <= MOST_TESTS).then_some(self)
    }

    pub(super) fn paying(mut self, amount: TermId, terms: &mut Terms) -> Option<Self> {
        let [least, _] = terms.bounds(amount);
        if least < 0 {
            return None;
        }
        self.amount = combined(self.amount, Binary::Add, amount, terms);
        if let Some(floor) = self.floor {
            self.floor = Some(terms.binary(Binary::Add, floor, amount)?);
        }
        self.amount.map(|_| self)
    }

    pub(super) fn raising(mut self, least: TermId, terms: &mut Terms) -> Option<Self> {
        self.floor = Some(combined(self.floor, Binary::Maximum, least, terms)?);
        Some(self)
    }

    pub(super) fn due_by(mut self, deadline: TermId, terms: &mut Terms) -> Option<Self> {
        let paid = self.amount.unwrap_or_else(|| terms.word(0));
        let latest = terms.binary(Binary::Subtract, deadline, paid)?;
        self.latest = Some(combined(self.latest, Binary::Minimum, latest, terms)?);
        let Some(floor) = self.floor else {
            return Some(self);
        };
        let is_in_time = terms.binary(Binary::LessOrEqual, floor, deadline)?;
        self.assuming(is_in_time, true, terms)
    }

    /// This, and after it a toll that is settled.
    pub(super) fn then(mut self, toll: Toll, terms: &mut Terms) -> Option<Self> {
        if toll.latest != i64::MAX {
            self = self.due_by(terms.word(toll.latest), terms)?;
        }
        self = self.paying(terms.word(toll.amount), terms)?;
        if toll.floor > toll.amount {
            self = self.raising(terms.word(toll.floor), terms)?;
        }
        Some(self)
    }

    pub(super) fn highest_amount(self, terms: &Terms) -> i64 {
        self.amount.map_or(0, |amount| terms.bounds(amount)[1])
    }

    /// The toll, once the terms have been evaluated. `None` if the condition fails.
    #[inline(always)]
    pub(super) fn settled(&self, toll: Toll, values: &[i64]) -> Option<Toll> {
        let value_or =
            |term: Option<TermId>, settled| term.map_or(settled, |term| values[term.register()]);
        (value_or(self.condition, 1) != 0).then(|| Toll {
            amount: value_or(self.amount, toll.amount),
            floor: value_or(self.floor, toll.floor),
            latest: value_or(self.latest, toll.latest),
        })
    }
}

fn combined(
    earlier: Option<TermId>,
    binary: Binary,
    term: TermId,
    terms: &mut Terms,
) -> Option<TermId> {
    earlier.map_or(Some(term), |earlier| terms.binary(binary, earlier, term))
}
