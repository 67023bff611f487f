//! `=`, `+=` and `-=` on a variable or a part of one. The variable is changed in place.

use std::mem;

use super::compiler::Compiler;
use crate::outcome::Fault;
use crate::procedure::arithmetic::{self, CodeBuilder, FaultSite, WordFunction};
use crate::procedure::making;
use crate::procedure::runtime::{Closure, Flow, Runtime, Unstopped};
use crate::procedure::terrain::Terrain;
use crate::procedure::values::{Data, Numbers, cell_of, offset_in};
use crate::rules::Span;
use crate::rules::tree::build::integer;
use crate::rules::tree::{BoardOperation, Expression, Operation, Target, Type};

/// Gives a part's new value, from its old one and from what stands after the `=`.
type Update = Box<dyn Fn(Data, Data, &mut Runtime) -> Unstopped<Data> + Send + Sync>;

/// How a whole is indexed.
#[derive(Clone, Copy)]
enum Indexing {
    Cell,
    Position,
    Field(usize),
}

/// One step from a whole to a part, or to several.
struct Selector {
    indexing: Indexing,
    key: Closure<Data>,
}

struct WordUpdate(FaultSite);

impl CodeBuilder for WordUpdate {
    type Built = Update;

    fn build(self, function: impl WordFunction) -> Update {
        Box::new(move |old, amount, _| {
            let (old, amount) = (old.word(), amount.word());
            Ok(Data::Word(
                function(old, amount).ok_or_else(|| self.0.fault(old, amount))?,
            ))
        })
    }
}

/// Builds the code for `board[cell]` or `board[cells]`, which most runs write in every round.
struct BoardStore<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    slot: usize,
    pair: &'c [Expression; 2],
    fault_site: FaultSite,
}

impl CodeBuilder for BoardStore<'_, '_> {
    type Built = Closure<Flow>;

    fn build(self, function: impl WordFunction) -> Closure<Flow> {
        let Self {
            compiler,
            slot,
            pair: [place, value],
            fault_site,
        } = self;
        let span = place.span;
        let set = move |board: &mut Numbers, terrain: Terrain, cell: i64, value: i64| {
            let index = Indexing::index(cell, terrain, span)?;
            let old = board.get(index);
            board.set(
                index,
                function(old, value).ok_or_else(|| fault_site.fault(old, value))?,
            );
            Unstopped::Ok(())
        };
        let cells = &place.children()[1];
        if !place.is_several_parts() {
            let (value, cell) = (compiler.word(value), compiler.word(cells));
            return Box::new(move |runtime| {
                let (value, cell) = (value(runtime)?, cell(runtime)?);
                set(
                    runtime.slots[slot].board_mut(),
                    runtime.terrain,
                    cell,
                    value,
                )?;
                Ok(Flow::Next)
            });
        }
        let (values, cells) = (compiler.data(value), compiler.data(cells));
        Box::new(move |runtime| {
            let (values, cells) = (values(runtime)?, cells(runtime)?);
            let (each, cells) = (values.as_words(), cells.words());
            if let Some(each) = each.filter(|each| each.len() != cells.len()) {
                return Err(Fault::unequal_lengths(cells.len(), each.len(), span).into());
            }
            runtime.spend(cells.len(), span)?;
            let board = runtime.slots[slot].board_mut();
            for (offset, &cell) in cells.iter().enumerate() {
                let value = each.map_or_else(|| values.word(), |each| each[offset]);
                set(board, runtime.terrain, cell, value)?;
            }
            Ok(Flow::Next)
        })
    }
}

impl Compiler<'_> {
    pub(super) fn store(
        &mut self,
        target: Target,
        operation: Option<Operation>,
        pair: &[Expression; 2],
    ) -> Closure<Flow> {
        let [place, value] = pair;
        let slot = self.target(target);
        let span = place.span;
        if let [board, _] = place.children()
            && board.reading().is_some()
            && matches!(board.value_type, Type::Board(_))
        {
            return self.store_on_board(slot, operation, pair);
        }
        let has_value_for_each = place.is_several_parts() && value.value_type.member().is_some();
        let update = update(operation, pair);
        let value = self.data(value);
        let mut selectors = self.selectors(place);
        let Some(last) = selectors.pop() else {
            return Box::new(move |runtime| {
                let value = value(runtime)?;
                let old = mem::replace(&mut runtime.slots[slot], Data::Word(0));
                runtime.slots[slot] = update(old, value, runtime)?;
                Ok(Flow::Next)
            });
        };
        Box::new(move |runtime| {
            let value = value(runtime)?;
            let mut path = Vec::new();
            for selector in &selectors {
                path.push((selector.indexing, (selector.key)(runtime)?.word()));
            }
            let keys = (last.key)(runtime)?;
            let set = |key: i64, value: Data, runtime: &mut Runtime| -> Unstopped<()> {
                let terrain = runtime.terrain;
                let whole = descend(&mut runtime.slots[slot], &path, terrain, span)?;
                let offset = last.indexing.offset(whole, key, terrain, span)?;
                let old = exchange(whole, offset, Data::Word(0));
                let new = update(old, value, runtime)?;
                exchange(
                    descend(&mut runtime.slots[slot], &path, terrain, span)?,
                    offset,
                    new,
                );
                Ok(())
            };
            let Some(keys) = keys.as_words() else {
                return set(keys.word(), value, runtime).map(|()| Flow::Next);
            };
            if has_value_for_each && value.len() != keys.len() {
                return Err(Fault::unequal_lengths(keys.len(), value.len(), span).into());
            }
            runtime.spend(keys.len(), span)?;
            for (offset, &key) in keys.iter().enumerate() {
                let own = if has_value_for_each {
                    value.get(offset)
                } else {
                    value.clone()
                };
                set(key, own, runtime)?;
            }
            Ok(Flow::Next)
        })
    }

    fn store_on_board(
        &mut self,
        slot: usize,
        operation: Option<Operation>,
        pair: &[Expression; 2],
    ) -> Closure<Flow> {
        let operands = operands_of_update(pair);
        let builder = BoardStore {
            compiler: self,
            slot,
            pair,
            fault_site: FaultSite::of(
                operation.unwrap_or(Operation::Add),
                &operands[0],
                pair[0].span,
            ),
        };
        match operation {
            Some(operation) => arithmetic::build(operation, &operands, builder)
                .expect("it adds or subtracts single values"),
            None => builder.build(|_, new| Some(new)),
        }
    }

    /// From the variable inwards.
    fn selectors(&mut self, place: &Expression) -> Vec<Selector> {
        let indexing = match place.operation() {
            None => return Vec::new(),
            Some(Operation::OnBoards(BoardOperation::FieldOf(number))) => Indexing::Field(number),
            Some(Operation::BoardAt | Operation::OnBoards(BoardOperation::BoardAtEach)) => {
                Indexing::Cell
            }
            Some(_) => Indexing::Position,
        };
        let mut selectors = self.selectors(&place.children()[0]);
        let key: Closure<Data> = match place.children().get(1) {
            Some(key) => self.data(key),
            None => Box::new(|_| Ok(Data::Word(0))),
        };
        selectors.push(Selector { indexing, key });
        selectors
    }
}

fn update(operation: Option<Operation>, pair: &[Expression; 2]) -> Update {
    let span = pair[0].span;
    match operation {
        None => Box::new(|_, new, _| Ok(new)),
        Some(Operation::Join) => Box::new(move |mut list, more, runtime| {
            runtime.check_length(list.len() + more.len(), span)?;
            runtime.make_room(more.len(), span)?;
            list.append(&more);
            Ok(list)
        }),
        Some(Operation::Without) => Box::new(move |list, unwanted, runtime| {
            making::without(&list, &unwanted, runtime, span)
        }),
        Some(Operation::OnBoards(_)) => Box::new(|cell, step, runtime| {
            Ok(Data::Word(
                runtime.terrain.shifted(cell.word(), step.word()),
            ))
        }),
        Some(operation) => {
            let operands = operands_of_update(pair);
            let builder = WordUpdate(FaultSite::of(operation, &operands[0], span));
            arithmetic::build(operation, &operands, builder)
                .expect("it adds or subtracts single values")
        }
    }
}

/// The operands whose types pick the operation. Several parts are changed together only if they
/// are integers, so two integers stand in for those.
fn operands_of_update(pair: &[Expression; 2]) -> [Expression; 2] {
    if pair[0].is_several_parts() {
        [0, 0].map(|value| integer(value, pair[0].span))
    } else {
        pair.clone()
    }
}

impl Indexing {
    #[inline]
    fn index(cell: i64, terrain: Terrain, span: Span) -> Unstopped<usize> {
        let index = terrain.index(cell);
        Ok(index.ok_or_else(|| Fault::off_the_grid(cell_of(cell), span))?)
    }

    #[inline]
    fn offset(self, whole: &Data, key: i64, terrain: Terrain, span: Span) -> Unstopped<usize> {
        Ok(match self {
            Self::Cell => Self::index(key, terrain, span)?,
            Self::Position => offset_in(whole.len(), key, span)?,
            Self::Field(number) => number,
        })
    }
}

/// The part of a whole that a path leads to.
#[inline]
fn descend<'d>(
    mut whole: &'d mut Data,
    path: &[(Indexing, i64)],
    terrain: Terrain,
    span: Span,
) -> Unstopped<&'d mut Data> {
    for &(indexing, key) in path {
        let offset = indexing.offset(whole, key, terrain, span)?;
        whole = &mut whole.items_mut()[offset];
    }
    Ok(whole)
}

/// Puts a member in, and gives back the one that was there.
#[inline]
fn exchange(whole: &mut Data, offset: usize, member: Data) -> Data {
    match whole {
        Data::Items(_) | Data::Lists(_) => mem::replace(&mut whole.items_mut()[offset], member),
        Data::Board(_) => {
            let old = whole.get(offset);
            whole.board_mut().set(offset, member.word());
            old
        }
        _ => Data::Word(mem::replace(&mut whole.words_mut()[offset], member.word())),
    }
}
