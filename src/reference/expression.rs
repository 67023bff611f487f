//! What expressions mean.

use hashbrown::HashSet;

use super::attempt::Attempt;
use super::interpreter::{Evaluated, Interpreter};
use super::operation::MEMBERS_SEARCHED_PER_FUEL;
use crate::outcome::Fault;
use crate::rules::tree::{Expression, ExpressionKind, Operation, Quantifier, Reading};
use crate::rules::{Cell, Span, Value};

impl Interpreter<'_> {
    /// The value in the state, and with the locals, of an attempt.
    pub(crate) fn value(
        &mut self,
        expression: &Expression,
        attempt: &mut Attempt,
    ) -> Evaluated<Value> {
        match &expression.kind {
            ExpressionKind::Literal(value) => Ok(value.clone()),
            ExpressionKind::Read(reading) => self.read(*reading, attempt),
            ExpressionKind::Apply(Operation::In, operands) => {
                let value = self.value(&operands[0], attempt)?;
                self.is_in(&value, &operands[1], attempt)
                    .map(Value::Boolean)
            }
            // The cells are only counted, since their list can be very long.
            ExpressionKind::Apply(Operation::Length, list)
                if list[0].reading() == Some(Reading::Reached) =>
            {
                Ok(Value::Integer(
                    self.results
                        .region
                        .map_or(0, |region| region.count() as i64),
                ))
            }
            ExpressionKind::Apply(operation, operands) => {
                let operands = operands.iter().map(|operand| self.value(operand, attempt));
                let operands = operands.collect::<Evaluated<Vec<_>>>()?;
                match operation {
                    Operation::BoardAt => {
                        Ok(self.board_at(&operands[0], &operands[1], &expression.value_type))
                    }
                    Operation::OnBoards(operation) => {
                        self.operate_on_boards(*operation, &operands, expression)
                    }
                    _ => self.operate(*operation, &operands, expression.span),
                }
            }
            ExpressionKind::And(pair) => {
                let first = self.value(&pair[0], attempt)?;
                if first.boolean() {
                    self.value(&pair[1], attempt)
                } else {
                    Ok(first)
                }
            }
            ExpressionKind::Or(pair) => {
                let first = self.value(&pair[0], attempt)?;
                if first.boolean() {
                    Ok(first)
                } else {
                    self.value(&pair[1], attempt)
                }
            }
            ExpressionKind::If(parts) => {
                let holds = self.value(&parts[0], attempt)?.boolean();
                self.value(&parts[if holds { 1 } else { 2 }], attempt)
            }
            ExpressionKind::Bind(slot, pair) => {
                let argument = self.value(&pair[0], attempt)?;
                attempt.set_local(*slot, argument);
                self.value(&pair[1], attempt)
            }
            ExpressionKind::Sweep(sweep) => self.sweep(sweep, attempt, expression.span),
            ExpressionKind::Quantify(quantifier, slot, pair) => {
                self.quantify(*quantifier, *slot, pair, attempt, expression.span)
            }
        }
    }

    fn read(&mut self, reading: Reading, attempt: &Attempt) -> Evaluated<Value> {
        let grid = &self.case.grid;
        Ok(match reading {
            Reading::Rows => Value::Integer(grid.rows as i64),
            Reading::Cols => Value::Integer(grid.cols as i64),
            Reading::Field(number) => self.case.fields[number].clone(),
            Reading::Constant(number) => self.constant(number)?,
            Reading::Here => Value::Cell(attempt.state.here),
            Reading::Variable(number) => {
                attempt.frozen.as_ref().unwrap_or(&attempt.state.values)[number].clone()
            }
            Reading::Round => Value::Integer(attempt.round),
            Reading::Best => Value::Integer(self.results.best),
            Reading::Ways => Value::Integer(self.results.ways),
            Reading::Local(slot) => attempt.locals[slot].clone(),
            Reading::Case => Value::Integer(self.results.case_number as i64),
            Reading::Cost => Value::Integer(self.results.cost),
            Reading::Farthest => {
                Value::Integer(self.results.region.map_or(0, |region| region.farthest))
            }
            Reading::Reached => {
                let marks = self
                    .results
                    .region
                    .iter()
                    .flat_map(|region| &region.is_reached)
                    .enumerate();
                let reached = marks.filter(|(_, is_reached)| **is_reached);
                Value::list_of(reached.map(|(index, _)| Value::Cell(grid.cell(index))))
            }
        })
    }

    /// A range is tested by its ends, so that `x in 1..never` needs no list.
    pub(super) fn is_in(
        &mut self,
        value: &Value,
        list: &Expression,
        attempt: &mut Attempt,
    ) -> Evaluated<bool> {
        use Operation::{Border, Cells, Everywhere, Inside};
        if let Some([least, most]) = list.operands_of(Operation::Range) {
            return Ok((self.value(least, attempt)?..=self.value(most, attempt)?).contains(value));
        }
        let members = self.value(list, attempt)?;
        // These lists are in reading order, which is the order of cells.
        if matches!(
            list.kind,
            ExpressionKind::Apply(Cells | Everywhere | Border | Inside, _)
        ) {
            return Ok(members.members().binary_search(value).is_ok());
        }
        self.burn(
            members.members().len() as u64 / MEMBERS_SEARCHED_PER_FUEL,
            list.span,
        )?;
        Ok(members.members().contains(value))
    }

    fn quantify(
        &mut self,
        quantifier: Quantifier,
        slot: usize,
        [list, body]: &[Expression; 2],
        attempt: &mut Attempt,
        span: Span,
    ) -> Evaluated<Value> {
        let list = self.value(list, attempt)?;
        let mut kept = Vec::new();
        for member in list.members() {
            self.burn(1, span)?;
            attempt.set_local(slot, member.clone());
            let value = self.value(body, attempt)?;
            match quantifier {
                Quantifier::Any if value.boolean() => return Ok(value),
                Quantifier::All if !value.boolean() => return Ok(value),
                Quantifier::Count | Quantifier::Filter if value.boolean() => {
                    kept.push(member.clone())
                }
                Quantifier::Any | Quantifier::All | Quantifier::Count | Quantifier::Filter => {}
                Quantifier::Sum
                | Quantifier::Minimum
                | Quantifier::Maximum
                | Quantifier::Map
                | Quantifier::Board
                | Quantifier::Sorted
                | Quantifier::Distinct => kept.push(value),
            }
        }
        match quantifier {
            Quantifier::Any | Quantifier::All => Ok(Value::Boolean(quantifier == Quantifier::All)),
            Quantifier::Count => Ok(Value::Integer(kept.len() as i64)),
            Quantifier::Filter | Quantifier::Map | Quantifier::Board => Ok(Value::list_of(kept)),
            Quantifier::Sorted => {
                let mut keyed: Vec<_> = kept.iter().zip(list.members()).collect();
                keyed.sort_by_key(|&(key, _)| key);
                Ok(Value::list_of(
                    keyed.into_iter().map(|(_, member)| member.clone()),
                ))
            }
            Quantifier::Distinct => {
                let mut seen = HashSet::new();
                let firsts = kept
                    .iter()
                    .zip(list.members())
                    .filter(|&(key, _)| seen.insert(key));
                Ok(Value::list_of(firsts.map(|(_, member)| member.clone())))
            }
            Quantifier::Sum => {
                let sum = kept
                    .iter()
                    .try_fold(0_i64, |sum, term| sum.checked_add(term.integer()));
                sum.map(Value::Integer).ok_or_else(|| Fault::overflow(span))
            }
            Quantifier::Minimum => kept
                .into_iter()
                .min()
                .ok_or_else(|| Fault::empty_list(span)),
            Quantifier::Maximum => kept
                .into_iter()
                .max()
                .ok_or_else(|| Fault::empty_list(span)),
        }
    }

    pub(super) fn tile_at(&self, cell: Cell) -> Value {
        let grid = &self.case.grid;
        let alphabet = &self.problem.layout.grid.alphabet;
        grid.index(cell)
            .map_or(alphabet.outside(), |index| grid.tile(index, alphabet))
    }
}
