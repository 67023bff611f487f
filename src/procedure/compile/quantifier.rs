//! `sum(x in xs: …)`, `board(p: …)` and their like.

use hashbrown::HashSet;

use super::compiler::Compiler;
use crate::outcome::Fault;
use crate::procedure::arithmetic::WordFunction;
use crate::procedure::lanes::{
    LaneClosure, Lanes, fall_back, flags_of_grid, for_each_region, in_batches,
};
use crate::procedure::runtime::{Closure, Runtime, Unstopped};
use crate::procedure::values::{Data, Numbers, outside_of};
use crate::rules::Span;
use crate::rules::tree::{BoardOperation, Expression, Operation, Quantifier, Reading};

/// Adding the small values of one batch to a sum below this cannot overflow, in any order.
const SAFE_PARTIAL_SUM: u64 = 1 << 62;

/// A list, and a body that is evaluated for each of its members.
struct ListLoop<T> {
    slot: usize,
    list: Closure<Data>,
    body: Closure<T>,
    /// Only if the list is `everywhere`.
    body_in_lanes: Option<LaneClosure>,
    /// Only if the list may be regions.
    body_by_region: Option<LaneClosure>,
    span: Span,
}

/// A quantifier that gives a single value, as it is written.
struct Total<'e> {
    quantifier: Quantifier,
    local: usize,
    pair: &'e [Expression; 2],
    span: Span,
}

impl<T> ListLoop<T> {
    /// Tells `take` each member and its value, for as long as that says to go on.
    #[inline]
    fn each(
        &self,
        runtime: &mut Runtime,
        take: impl FnMut(Data, T) -> Unstopped<bool>,
    ) -> Unstopped<()> {
        self.each_of(&(self.list)(runtime)?, runtime, take)
    }

    #[inline]
    fn each_of(
        &self,
        list: &Data,
        runtime: &mut Runtime,
        mut take: impl FnMut(Data, T) -> Unstopped<bool>,
    ) -> Unstopped<()> {
        for member in list.members() {
            runtime.spend(1, self.span)?;
            runtime.slots[self.slot] = member.clone();
            if !take(member, (self.body)(runtime)?)? {
                break;
            }
        }
        Ok(())
    }

    /// Tells `take` the values of each batch, and their number. `false` if lanes cannot do the job.
    fn each_batch(
        &self,
        runtime: &mut Runtime,
        mut take: impl FnMut(Lanes, usize) -> Unstopped<()>,
    ) -> Unstopped<bool> {
        let Some(body) = &self.body_in_lanes else {
            return Ok(false);
        };
        in_batches(runtime, self.span, |runtime, batch| {
            take(body(runtime, batch)?, batch.len())
        })
    }
}

impl ListLoop<i64> {
    /// As `each`, where the members themselves are not needed.
    #[inline]
    fn each_value(
        &self,
        runtime: &mut Runtime,
        mut take: impl FnMut(i64) -> Unstopped<bool>,
    ) -> Unstopped<()> {
        let list = (self.list)(runtime)?;
        if let Some(body) = &self.body_by_region
            && let Some(values) = for_each_region(runtime, self.span, &list, body)?
        {
            for &value in values.words(list.len()).iter() {
                if !take(value)? {
                    break;
                }
            }
            return Ok(());
        }
        self.each_of(&list, runtime, |_, value| take(value))
    }
}

impl Compiler<'_> {
    fn list_loop<T>(
        &mut self,
        local: usize,
        [list, body]: &[Expression; 2],
        compile: fn(&mut Self, &Expression) -> Closure<T>,
        span: Span,
    ) -> ListLoop<T> {
        let is_over_the_grid = list.operation() == Some(Operation::Everywhere);
        ListLoop {
            slot: self.local(local),
            list: self.data(list),
            body: self.repeated(true, |compiler| compile(compiler, body)),
            body_in_lanes: is_over_the_grid
                .then(|| self.in_lanes(&[local], body))
                .flatten(),
            body_by_region: self.by_region(local, list, body),
            span,
        }
    }

    /// A quantifier that gives a single value.
    pub(super) fn total(
        &mut self,
        quantifier: Quantifier,
        local: usize,
        pair: &[Expression; 2],
        span: Span,
    ) -> Closure<i64> {
        let total = Total {
            quantifier,
            local,
            pair,
            span,
        };
        match quantifier {
            Quantifier::Any => self.fold(total, Some(0), Some(1), |a, b| Some(a | b)),
            Quantifier::All => self.fold(total, Some(1), Some(0), |a, b| Some(a & b)),
            Quantifier::Count | Quantifier::Sum => {
                self.fold(total, Some(0), None, i64::checked_add)
            }
            Quantifier::Minimum => self.fold(total, None, None, |a, b| Some(a.min(b))),
            Quantifier::Maximum => self.fold(total, None, None, |a, b| Some(a.max(b))),
            Quantifier::Filter
            | Quantifier::Map
            | Quantifier::Board
            | Quantifier::Sorted
            | Quantifier::Distinct => {
                unreachable!("{quantifier:?} gives a list")
            }
        }
    }

    /// `empty` is the result for no members, and `decisive` one that no later member can change.
    fn fold(
        &mut self,
        Total {
            quantifier,
            local,
            pair,
            span,
        }: Total,
        empty: Option<i64>,
        decisive: Option<i64>,
        combine: impl WordFunction,
    ) -> Closure<i64> {
        let [list, body] = pair;
        if body.reading() == Some(Reading::Local(local)) {
            return self.fold_members(list, empty, combine, span);
        }
        let members = self.list_loop(local, pair, Self::word, span);
        Box::new(move |runtime| {
            let mut total = empty;
            let is_done = members.each_batch(runtime, |values, len| {
                let is_safe = total.is_none_or(|total| total.unsigned_abs() < SAFE_PARTIAL_SUM);
                let own = values.total(quantifier, len);
                total = match own.filter(|_| is_safe || quantifier != Quantifier::Sum) {
                    Some(own) => accumulate(total, [own], combine),
                    None => accumulate(total, values.words(len).iter().copied(), combine),
                }
                .ok_or_else(fall_back)?;
                Ok(())
            })?;
            if !is_done {
                total = empty;
                members.each_value(runtime, |value| {
                    total =
                        accumulate(total, [value], combine).ok_or_else(|| Fault::overflow(span))?;
                    Ok(total != decisive)
                })?;
            }
            Ok(total.ok_or_else(|| Fault::empty_list(span))?)
        })
    }

    /// `sum(list)` and its like. For `sum(board[cells])`, the list is never made.
    fn fold_members(
        &mut self,
        list: &Expression,
        empty: Option<i64>,
        combine: impl WordFunction,
        span: Span,
    ) -> Closure<i64> {
        let finish = move |total: Option<Option<i64>>| -> Unstopped<i64> {
            let total = total.ok_or_else(|| Fault::overflow(span))?;
            Ok(total.ok_or_else(|| Fault::empty_list(span))?)
        };
        let at_each = Operation::OnBoards(BoardOperation::BoardAtEach);
        let (Some([board, cells]), Some(member)) =
            (list.operands_of(at_each), list.value_type.member())
        else {
            let list = self.data(list);
            return Box::new(move |runtime| {
                let list = list(runtime)?;
                runtime.spend(list.len(), span)?;
                finish(accumulate(empty, list.words().iter().copied(), combine))
            });
        };
        let outside = outside_of(member);
        let (board, cells) = (self.data(board), self.data(cells));
        Box::new(move |runtime| {
            let (board, cells) = (board(runtime)?, cells(runtime)?);
            let terrain = runtime.terrain;
            let (board, cells) = (board.board(), cells.words());
            runtime.spend(1 + cells.len(), span)?;
            let values = cells.iter().map(|&cell| terrain.read(board, cell, outside));
            finish(accumulate(empty, values, combine))
        })
    }

    /// A quantifier that gives a list or a board.
    pub(super) fn comprehension(
        &mut self,
        quantifier: Quantifier,
        local: usize,
        pair: &[Expression; 2],
        span: Span,
    ) -> Closure<Data> {
        let [list, body] = pair;
        let keys = body.operands_of(Operation::OnBoards(BoardOperation::MakeRecord));
        match (quantifier, keys) {
            (Quantifier::Filter, _) => self.make_with(local, pair, Self::word, filter, span),
            (Quantifier::Board, _) => self.make_with(local, pair, Self::word, board, span),
            (Quantifier::Map, _) if body.value_type.is_scalar() => {
                self.make_with(local, pair, Self::word, map_to_words, span)
            }
            (Quantifier::Map, _) => self.make_with(local, pair, Self::data, map, span),
            (Quantifier::Sorted, Some([key])) if key.reading() == Some(Reading::Local(local)) => {
                let list = self.data(list);
                Box::new(move |runtime| {
                    let mut list = list(runtime)?;
                    runtime.spend(2 * list.len(), span)?;
                    list.words_mut().sort_unstable();
                    Ok(list)
                })
            }
            (Quantifier::Sorted, _) => self.make_with(local, pair, Self::data, sorted, span),
            (Quantifier::Distinct, _) => self.make_with(local, pair, Self::data, distinct, span),
            _ => unreachable!("{quantifier:?} gives a single value"),
        }
    }

    fn make_with<T: 'static>(
        &mut self,
        local: usize,
        pair: &[Expression; 2],
        compile: fn(&mut Self, &Expression) -> Closure<T>,
        make: fn(&ListLoop<T>, &mut Runtime) -> Unstopped<Data>,
        span: Span,
    ) -> Closure<Data> {
        let members = self.list_loop(local, pair, compile, span);
        Box::new(move |runtime| make(&members, runtime))
    }
}

/// The total after some more values. The outer `None` is an overflow, and the inner one means that
/// there has been no value yet, as for the least of an empty list.
#[inline]
fn accumulate(
    total: Option<i64>,
    values: impl IntoIterator<Item = i64>,
    combine: impl WordFunction,
) -> Option<Option<i64>> {
    let mut values = values.into_iter();
    match total.or_else(|| values.next()) {
        Some(first) => values.try_fold(first, combine).map(Some),
        None => Some(None),
    }
}

fn filter(members: &ListLoop<i64>, runtime: &mut Runtime) -> Unstopped<Data> {
    if let Some(test) = &members.body_in_lanes
        && let Some(cells) = flags_of_grid(runtime, members.span, test)?
    {
        return Ok(Data::of_cells(cells, runtime.terrain.cols));
    }
    let mut kept = Vec::new();
    members.each(runtime, |member, holds| {
        kept.extend((holds != 0).then_some(member));
        Ok(true)
    })?;
    Ok(kept.into_iter().collect())
}

fn board(members: &ListLoop<i64>, runtime: &mut Runtime) -> Unstopped<Data> {
    let mut board = Numbers::Small(Vec::with_capacity(runtime.terrain.area()));
    let is_done = members.each_batch(runtime, |values, len| {
        values.append_to(&mut board, len);
        Ok(())
    })?;
    if !is_done {
        board = Numbers::of_words(each_word(members, runtime)?);
    }
    Ok(Data::of_board(board))
}

fn map_to_words(members: &ListLoop<i64>, runtime: &mut Runtime) -> Unstopped<Data> {
    let mut words = Vec::new();
    let is_done = members.each_batch(runtime, |values, len| {
        words.extend_from_slice(&values.words(len));
        Ok(())
    })?;
    if !is_done {
        words = each_word(members, runtime)?;
    }
    Ok(Data::of_words(words))
}

fn each_word(members: &ListLoop<i64>, runtime: &mut Runtime) -> Unstopped<Vec<i64>> {
    let mut words = Vec::new();
    members.each_value(runtime, |word| {
        words.push(word);
        Ok(true)
    })?;
    Ok(words)
}

fn map(members: &ListLoop<Data>, runtime: &mut Runtime) -> Unstopped<Data> {
    Ok(keyed(members, runtime)?
        .into_iter()
        .map(|(value, _)| value)
        .collect())
}

/// The body's value for each member, with the member.
fn keyed(members: &ListLoop<Data>, runtime: &mut Runtime) -> Unstopped<Vec<(Data, Data)>> {
    let mut keyed = Vec::new();
    members.each(runtime, |member, key| {
        keyed.push((key, member));
        Ok(true)
    })?;
    Ok(keyed)
}

fn sorted(members: &ListLoop<Data>, runtime: &mut Runtime) -> Unstopped<Data> {
    let mut keyed = keyed(members, runtime)?;
    runtime.spend(keyed.len(), members.span)?;
    keyed.sort_by(|(one, _), (other, _)| one.words().cmp(other.words()));
    let is_tie = |pair: &&[(Data, Data)]| {
        let [one, other] = [0, 1].map(|at| pair[at].0.words());
        one != other && one[0] == other[0]
    };
    runtime.activity.ties += keyed.windows(2).filter(is_tie).count();
    Ok(keyed.into_iter().map(|(_, member)| member).collect())
}

fn distinct(members: &ListLoop<Data>, runtime: &mut Runtime) -> Unstopped<Data> {
    let keyed = keyed(members, runtime)?;
    let mut seen = HashSet::with_capacity(keyed.len());
    let firsts = keyed.iter().filter(|(key, _)| seen.insert(key.words()));
    let firsts: Data = firsts.map(|(_, member)| member.clone()).collect();
    runtime.activity.repeats += keyed.len() - firsts.len();
    Ok(firsts)
}
