//! Statements to instructions.

use super::{Lowering, anchored_if, mentions_cells};
use crate::model::code::{Code, FIRST_LOCAL, HERE, Instruction};
use crate::model::program::Slot;
use crate::rules::Span;
use crate::rules::tree::{
    Arm, Chooser, Expression, ExpressionKind, Operation, Reading, Statement, StatementKind, Target, Type,
};

impl Lowering<'_> {
    pub(super) fn next(&self) -> usize {
        self.program.instructions.len()
    }

    pub(super) fn emit(&mut self, instruction: Instruction) -> usize {
        self.program.instructions.push(instruction);
        self.next() - 1
    }

    /// Makes an earlier jump lead to the next instruction.
    pub(super) fn aim_here(&mut self, jump: usize) {
        let next = self.next();
        if let Instruction::Jump(target)
        | Instruction::JumpUnless(_, target)
        | Instruction::CountDown { exit: target, .. }
        | Instruction::TakeFirst { exit: target, .. } = &mut self.program.instructions[jump]
        {
            *target = next;
        }
    }

    pub(super) fn block(&mut self, block: &[Statement]) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        let instruction = match &statement.kind {
            StatementKind::Step(offset) => Instruction::Step(self.expression(offset), span),
            StatementKind::Block => Instruction::Block,
            StatementKind::Pay(amount) => Instruction::Pay(self.expression(amount), amount.span),
            StatementKind::Raise(least) => Instruction::Raise(self.expression(least)),
            StatementKind::Deadline(most) => Instruction::Deadline(self.expression(most)),
            StatementKind::Assign(target, value) => {
                let value = self.expression(value);
                self.assignment(*target, value, span)
            }
            StatementKind::Choose(chooser, target, options) => {
                let (register, options) = (self.spare_register(), self.expression(options));
                self.emit(Instruction::Choose { register, options, is_random: *chooser == Chooser::Chance, span });
                self.assignment(*target, Code::Register(register), span)
            }
            StatementKind::Insert(variable, member) | StatementKind::Remove(variable, member) => {
                let Slot::Set(set) = self.program.slots[*variable] else { unreachable!("it was checked to be a set") };
                let value = self.hold(member);
                let position = self.position_in_set(set, Code::Register(value));
                Instruction::Change {
                    set,
                    adds: matches!(statement.kind, StatementKind::Insert(..)),
                    value,
                    position,
                    span,
                }
            }
            StatementKind::Break => {
                self.breaks.push(self.next());
                Instruction::Jump(0)
            }
            StatementKind::If(condition, then, otherwise) => {
                let holds = self.expression(condition);
                let end = self.branch(holds, then);
                self.block(otherwise);
                return self.aim_here(end);
            }
            StatementKind::Match(subject, arms) => return self.arms(subject, arms),
            StatementKind::Repeat(count, body) => {
                let register = self.hold(count);
                return self.looping(Instruction::CountDown { register, exit: 0, span }, body);
            }
            StatementKind::For(slot, list, body) => {
                let list = self.hold(list);
                return self.looping(Instruction::TakeFirst { list, member: FIRST_LOCAL + slot, exit: 0, span }, body);
            }
        };
        self.emit(instruction);
    }

    /// Evaluates into a spare register.
    fn hold(&mut self, expression: &Expression) -> usize {
        let (register, code) = (self.spare_register(), self.expression(expression));
        self.emit(Instruction::SetRegister(register, code));
        register
    }

    fn assignment(&mut self, target: Target, value: Code, span: Span) -> Instruction {
        match target {
            Target::Here => Instruction::SetRegister(HERE, value),
            Target::Local(slot) => Instruction::SetRegister(FIRST_LOCAL + slot, value),
            Target::Variable(number) => {
                let value = anchored_if(mentions_cells(&self.problem.variables[number].value_type), value);
                match self.program.slots[number] {
                    Slot::Range { word, .. } | Slot::OneOf { word, .. } | Slot::Cell { word } => {
                        Instruction::SetVariable(word, value)
                    }
                    Slot::Set(set) => Instruction::SetMembers(set, value, span),
                }
            }
        }
    }

    /// Runs a block if the code holds. It gives the jump that then skips what follows.
    fn branch(&mut self, holds: Code, body: &[Statement]) -> usize {
        let skip = self.emit(Instruction::JumpUnless(holds, 0));
        self.block(body);
        let end = self.emit(Instruction::Jump(0));
        self.aim_here(skip);
        end
    }

    fn arms(&mut self, subject: &Expression, arms: &[Arm]) {
        let mut held = |value: &Expression| {
            let kind = ExpressionKind::Read(Reading::Local(self.hold(value) - FIRST_LOCAL));
            Expression { kind, value_type: value.value_type.clone(), span: value.span }
        };
        // Holding the cell, and not its tile, lets each arm ask a question of its own.
        let subject = match subject.operands_of(Operation::TileAt) {
            Some([cell]) => {
                Expression { kind: ExpressionKind::Apply(Operation::TileAt, vec![held(cell)]), ..subject.clone() }
            }
            _ => held(subject),
        };
        let mut ends = Vec::new();
        for arm in arms {
            let fits = arm.values.as_ref().map_or(Code::Word(1), |values| {
                let kind = ExpressionKind::Apply(Operation::In, vec![subject.clone(), values.clone()]);
                self.expression(&Expression { kind, value_type: Type::Boolean, span: arm.span })
            });
            ends.push(self.branch(fits, &arm.body));
        }
        ends.into_iter().for_each(|end| self.aim_here(end));
    }

    fn looping(&mut self, head: Instruction, body: &[Statement]) {
        let outer_breaks = std::mem::take(&mut self.breaks);
        let head = self.emit(head);
        self.block(body);
        self.emit(Instruction::Jump(head));
        for jump in std::mem::replace(&mut self.breaks, outer_breaks).into_iter().chain([head]) {
            self.aim_here(jump);
        }
    }
}
