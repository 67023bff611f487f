//! All that compiled code can change while it runs.

use hashbrown::HashMap;

use super::activity::RunActivity;
use super::marks::VisitMarks;
use super::terrain::Terrain;
use super::values::Data;
use crate::bits::Bitmap;
use crate::input::Case;
use crate::outcome::{Fault, GaveUp, Meter, Stop, fuel_for, fuel_for_a_round};
use crate::rules::Span;

/// How much work is done between two looks at the budget.
const WORK_BETWEEN_CHECKS: u64 = 512;

/// A result, unless a fault or the budget stopped the code. The error is boxed so that
/// a word comes back in registers.
pub(super) type Unstopped<T> = Result<T, Box<Stop>>;
pub(super) type Closure<T> = Box<dyn Fn(&mut Runtime) -> Unstopped<T> + Send + Sync>;

impl From<GaveUp> for Box<Stop> {
    #[cold]
    fn from(gave_up: GaveUp) -> Self {
        Self::new(Stop::GaveUp(gave_up))
    }
}

impl From<Box<Fault>> for Box<Stop> {
    #[cold]
    fn from(fault: Box<Fault>) -> Self {
        Self::new(Stop::Fault(fault))
    }
}

/// For a shortcut that may fail where the rules do not: a fault only means that it was no use.
pub(super) fn unless_faulty<T>(result: Unstopped<T>) -> Unstopped<Option<T>> {
    match result {
        Err(stop) if matches!(*stop, Stop::Fault(_)) => Ok(None),
        _ => result.map(Some),
    }
}

/// Where a run goes after a statement.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Next,
    Break,
    Blocked,
}

pub(super) struct Runtime<'a> {
    pub(super) case: &'a Case,
    pub(super) terrain: Terrain,
    /// The variables, then their values from before an `at once`, and then the locals.
    pub(super) slots: Vec<Data>,
    /// What depends on the case alone, once it has been needed.
    pub(super) cache: Vec<Option<Data>>,
    pub(super) round: i64,
    pub(super) best: i64,
    pub(super) ways: i64,
    pub(super) choices: Choices,
    pub(super) marks: VisitMarks,
    /// Tests in lanes that depend on the case alone: by site, by move and by the batch's first row.
    pub(super) kept_flags: HashMap<(usize, i64, usize), Bitmap>,
    pub(super) activity: RunActivity,
    /// Whether anybody asks for the activity, apart from its work. Some of it takes time to count.
    pub(super) is_observed: bool,
    /// While a run is recorded: each value that is worth showing, with the number of its site.
    pub(super) notes: Option<Vec<(usize, Data)>>,
    pub(super) meter: Meter<'a>,
    pub(super) work_between_checks: u64,
    reported_work: u64,
    /// The work at which the round at hand runs out of fuel.
    work_limit: u64,
    /// The work at which the budget is next looked at.
    next_check: u64,
}

/// The picks that lead to the fork at hand. They count up like the digits of a number.
#[derive(Default)]
pub(super) struct Choices {
    open: Vec<OpenChoice>,
    made: usize,
    share: ChoiceShare,
}

/// The options of the first choice that one of several threads takes.
#[derive(Clone, Copy, Default)]
pub(super) struct ChoiceShare {
    pub(super) first: usize,
    /// How many options, which other threads take, stand between two of its own.
    pub(super) gap: usize,
}

struct OpenChoice {
    site: usize,
    options: Data,
    pick: usize,
}

impl<'a> Runtime<'a> {
    pub(super) fn new(
        case: &'a Case,
        terrain: Terrain,
        slots: usize,
        cached: usize,
        meter: Meter<'a>,
    ) -> Self {
        Self {
            case,
            terrain,
            slots: vec![Data::Word(0); slots],
            cache: vec![None; cached],
            round: 0,
            best: 0,
            ways: 0,
            choices: Choices::default(),
            marks: VisitMarks::default(),
            kept_flags: HashMap::new(),
            activity: RunActivity::default(),
            is_observed: true,
            notes: None,
            meter,
            work_between_checks: WORK_BETWEEN_CHECKS,
            reported_work: 0,
            work_limit: 0,
            next_check: 0,
        }
    }

    #[inline]
    pub(super) fn set_word(&mut self, slot: usize, word: i64) {
        self.slots[slot] = Data::Word(word);
    }

    /// Gives the next round, or the next fork, its full allowance of work.
    pub(super) fn refuel(&mut self) {
        self.work_limit = self.activity.work + fuel_for_a_round(self.terrain.area());
        self.plan_next_check();
    }

    /// A check also falls just where the fuel runs out. Otherwise that fault would depend on
    /// `work_between_checks`, and so on the number of threads.
    fn plan_next_check(&mut self) {
        let regular = self.reported_work + self.work_between_checks;
        self.next_check = regular.min(self.work_limit + 1);
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize, span: Span) -> Unstopped<()> {
        self.activity.work += work as u64;
        if self.activity.work < self.next_check {
            return Ok(());
        }
        self.check_budget(span)
    }

    #[cold]
    fn check_budget(&mut self, span: Span) -> Unstopped<()> {
        let unreported = self.activity.work - self.reported_work;
        self.reported_work = self.activity.work;
        self.plan_next_check();
        self.activity.note_work(span, unreported);
        self.meter.advance(unreported, 0)?;
        if self.activity.work > self.work_limit {
            return Err(Fault::out_of_fuel(span).into());
        }
        Ok(())
    }

    /// Pays for a list of this length, before it is made.
    pub(super) fn make_room(&mut self, length: usize, span: Span) -> Unstopped<()> {
        /// So many members are copied in the time of one pass of a loop.
        const MEMBERS_PER_WORK: usize = 4;
        self.check_length(length, span)?;
        self.spend(1 + length / MEMBERS_PER_WORK, span)
    }

    pub(super) fn check_length(&self, length: usize, span: Span) -> Unstopped<()> {
        if length as u64 > fuel_for(self.terrain.area()) {
            return Err(Fault::out_of_fuel(span).into());
        }
        Ok(())
    }

    /// Puts the last of the work on the meter.
    pub(super) fn settle(&mut self) {
        self.meter.count(self.activity.work - self.reported_work);
        self.reported_work = self.activity.work;
    }
}

impl Choices {
    pub(super) fn within(share: ChoiceShare) -> Self {
        Self {
            share,
            ..Self::default()
        }
    }

    /// A fork that has made no choice belongs to the first share.
    pub(super) fn is_fork_in_share(&self) -> bool {
        self.made > 0 || self.share.first == 0
    }

    /// The pick for this choice, if the fork before has already come to it.
    pub(super) fn replay(&mut self, site: usize) -> Option<Data> {
        // Only a mutant, whose forks disturb each other, can come to another site.
        let choice = self
            .open
            .get(self.made)
            .filter(|choice| choice.site == site)?;
        self.made += 1;
        Some(choice.options.get(choice.pick))
    }

    /// The first of the options, if there are any.
    pub(super) fn begin(&mut self, site: usize, options: Data) -> Option<Data> {
        let pick = if self.made == 0 { self.share.first } else { 0 };
        let first = (pick < options.len()).then(|| options.get(pick))?;
        self.open.truncate(self.made);
        self.open.push(OpenChoice {
            site,
            options,
            pick,
        });
        self.made += 1;
        Some(first)
    }

    /// Moves on to the next fork, and tells whether there is one.
    pub(super) fn advance(&mut self) -> bool {
        self.open.truncate(std::mem::take(&mut self.made));
        while let [earlier @ .., last] = &mut self.open[..] {
            last.pick += 1;
            // Only the first choice is shared among threads.
            if earlier.is_empty() {
                last.pick += self.share.gap;
            }
            if last.pick < last.options.len() {
                return true;
            }
            self.open.pop();
        }
        false
    }
}
