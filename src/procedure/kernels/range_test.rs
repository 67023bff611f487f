//! A test of the form `least <= board[cell] <= most`, which a kernel can make without a call.

use std::rc::Rc;

use crate::procedure::arithmetic::passing;
use crate::procedure::runtime::{Closure, Runtime, Unstopped, unless_faulty};
use crate::procedure::values::{Data, Numbers, SmallRange};
use crate::rules::tree::Operation;

pub(in crate::procedure) struct RangeTestCode {
    pub(in crate::procedure) board: Closure<Data>,
    /// Each comparison, with what stands on its right. That is the same for all cells.
    pub(in crate::procedure) bounds: Vec<(Operation, Closure<i64>)>,
}

pub(super) struct RangeTest {
    board: Rc<Numbers>,
    range: SmallRange,
}

impl RangeTestCode {
    /// `None` where the test has to be made as it is written. That includes a bound with a fault,
    /// which the written test might never evaluate.
    pub(super) fn prepare(&self, runtime: &mut Runtime) -> Unstopped<Option<RangeTest>> {
        unless_faulty(self.evaluate(runtime)).map(Option::flatten)
    }

    fn evaluate(&self, runtime: &mut Runtime) -> Unstopped<Option<RangeTest>> {
        let (mut least, mut most) = (i64::MIN, i64::MAX);
        for (comparison, bound) in &self.bounds {
            let Some(range) = passing(*comparison, bound(runtime)?) else {
                return Ok(None);
            };
            least = least.max(*range.start());
            most = most.min(*range.end());
        }
        let board = Rc::clone((self.board)(runtime)?.board());
        let range = SmallRange::of(least..=most);
        Ok(matches!(*board, Numbers::Small(_)).then_some(RangeTest { board, range }))
    }
}

impl RangeTest {
    /// The test of a cell by its index.
    #[inline]
    pub(super) fn as_function(&self) -> impl Fn(usize) -> bool {
        let Numbers::Small(values) = &*self.board else {
            unreachable!("only small boards are tested so")
        };
        let range = self.range;
        move |index| range.contains(values[index])
    }
}
