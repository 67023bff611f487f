//! Operations that make or read lists.

use hashbrown::HashSet;

use super::{Machine, Ran};
use crate::model::code::Code;
use crate::model::heap::{Finder, Heap};
use crate::model::word;
use crate::outcome::Fault;
use crate::rules::tree::{Operation, Type};
use crate::rules::{NEVER, OUTSIDE, Span};

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn on_lists<const TRACED: bool>(
        &mut self,
        operation: Operation,
        operands: &[Code],
        last_type: &Type,
        span: Span,
    ) -> Ran<i64> {
        let mut few = [0; 4];
        if operands.len() > few.len() {
            let many: Vec<i64> = operands.iter().map(|operand| self.value::<TRACED>(operand)).collect::<Ran<_>>()?;
            return self.with_words(operation, &many, last_type, span);
        }
        for (word, operand) in few.iter_mut().zip(operands) {
            *word = self.value::<TRACED>(operand)?;
        }
        self.with_words(operation, &few[..operands.len()], last_type, span)
    }

    fn with_words(&mut self, operation: Operation, operands: &[i64], last_type: &Type, span: Span) -> Ran<i64> {
        let length = |list: &i64| Heap::range(*list).len() as u64;
        let work = match (operation, operands) {
            (Operation::Join | Operation::Without | Operation::SameMembers, _) => operands.iter().map(length).sum(),
            (Operation::In | Operation::Position, [_, list]) => length(list) / 64,
            (Operation::MakeList, _) => operands.len() as u64 / 8,
            (Operation::Range, &[first, last]) if *last_type == Type::Integer => {
                last.saturating_sub(first).max(0) as u64
            }
            (Operation::Around, &[reach]) => (reach.max(0) as u64 * 2 + 1).saturating_pow(2),
            _ => 0,
        };
        self.burn(work, span)?;
        let heap = &mut self.memory.heap;
        let set = |list: i64| heap.members(list).iter().copied().collect::<HashSet<i64>>();
        Ok(match (operation, operands) {
            (Operation::MakeList, _) => heap.add(operands.iter().copied()),
            (Operation::Join, _) => {
                heap.add(operands.iter().map(|&list| heap.members(list)).collect::<Vec<_>>().concat())
            }
            (Operation::Without, &[all, unwanted]) => {
                let (mut kept, unwanted) = (heap.members(all).to_vec(), set(unwanted));
                kept.retain(|member| !unwanted.contains(member));
                heap.add(kept)
            }
            (Operation::SameMembers, &[left, right]) => (set(left) == set(right)).into(),
            (Operation::Range, &[first, last]) if *last_type == Type::Tile && first.max(last) == OUTSIDE as i64 => {
                return Err(Some(Fault::not_a_tile(span)));
            }
            (Operation::Range, &[first, last]) => heap.add(first..=last),
            (Operation::Around, &[reach]) => {
                let side = -(reach.max(0) as i32)..=reach.max(0) as i32;
                let square = side.clone().flat_map(|row| side.clone().map(move |col| word::place(row, col)));
                heap.add(square.filter(|&offset| offset != 0))
            }
            (Operation::Length, [list]) => length(list) as i64,
            (Operation::In, &[value, list]) => heap.members(list).contains(&value).into(),
            (Operation::Position, &[value, list]) => Finder::Scan.position(heap.members(list), value),
            (Operation::Index, &[list, position]) => {
                let members = heap.members(list);
                let member = usize::try_from(position.wrapping_sub(1)).ok().and_then(|index| members.get(index));
                *member.ok_or_else(|| Fault::no_such_position(position, members.len(), span))?
            }
            (Operation::Lookup, &[table, key]) => {
                let [keys, values] = [0, 1].map(|half| heap.members(heap.members(table)[half]));
                let index = keys.iter().position(|&known| known == key);
                values[index.ok_or_else(|| Fault::no_such_key(&word::decode(key, last_type), span))?]
            }
            (Operation::DistanceAt, &[field, cell]) => {
                self.case.grid.index(word::cell(cell)).map_or(NEVER, |index| heap.members(field)[index])
            }
            _ => self.survey(operation, operands, span)?,
        })
    }

    #[inline(never)]
    pub(super) fn distinct(&mut self, list: i64) -> i64 {
        let (mut members, mut seen) = (self.memory.heap.members(list).to_vec(), HashSet::new());
        members.retain(|&member| seen.insert(member));
        self.memory.heap.add(members)
    }
}
