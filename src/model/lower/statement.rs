//! Actions, `enter` rules, the goal and their statements to instructions.

use super::expression::ExpressionLowering;
use super::operation::mentions_cells;
use crate::model::code::{Code, FIRST_LOCAL, HERE, Instruction, LANDING};
use crate::model::program::{Program, VariableLayout};
use crate::model::recipe::TermRecipe;
use crate::rules::tree::{
    Action, Arm, Chooser, Expression, Operation, Reading, Statement, StatementKind, Target, Type,
    build,
};
use crate::rules::{Problem, Span};

/// The target of a forward jump until `patch_jump` sets it.
const UNPATCHED: usize = 0;

pub(in crate::model) fn lower(problem: &Problem) -> Program {
    let mut lowering = StatementLowering {
        problem,
        expressions: ExpressionLowering::new(problem),
        instructions: Vec::new(),
        span: Span::default(),
        breaks: Vec::new(),
    };
    let start = lowering.action(&problem.start);
    // All but the start may be traced.
    lowering.expressions.is_traced = true;
    let actions = problem
        .actions
        .iter()
        .map(|action| lowering.action(action))
        .collect();
    let enter = lowering.enter_rules();
    let goal = problem.goal.as_ref().map(|goal| lowering.goal(goal));
    Program {
        instructions: lowering.instructions,
        start,
        actions,
        enter,
        goal,
        ..lowering.expressions.program
    }
}

struct StatementLowering<'a> {
    problem: &'a Problem,
    expressions: ExpressionLowering<'a>,
    instructions: Vec<Instruction>,
    /// The rule that is being lowered.
    span: Span,
    /// The unpatched jumps out of the innermost loop.
    breaks: Vec<usize>,
}

impl StatementLowering<'_> {
    // Each of the first three gives the address at which its code begins.

    fn action(&mut self, action: &Action) -> usize {
        let entry = self.next_address();
        self.span = action.span;
        for parameter in &action.parameters {
            let options = self.expressions.lower(&parameter.options);
            self.emit(Instruction::Choose {
                register: FIRST_LOCAL + parameter.local,
                options,
                is_random: false,
                span: parameter.options.span,
            });
        }
        let cost = self.operand(&action.cost);
        self.emit(Instruction::Pay(cost, action.cost.span));
        self.block(&action.body);
        self.span = action.span;
        self.emit(Instruction::Finish(action.span));
        entry
    }

    fn enter_rules(&mut self) -> usize {
        let entry = self.next_address();
        for enter in &self.problem.enters {
            let fits = match &enter.tiles {
                Some(tiles) => {
                    self.span = tiles.span;
                    let fits = self.expressions.tile_in(Code::Register(LANDING), tiles);
                    if self.expressions.is_open(&fits) {
                        let recipe = self.expressions.recipe_for_landing_on(tiles);
                        self.add_recipe(recipe);
                    }
                    fits
                }
                None => Code::Word(1),
            };
            let skip = self.emit(Instruction::JumpUnless(fits, UNPATCHED));
            self.block(&enter.body);
            self.patch_jump(skip);
        }
        self.emit(Instruction::Return);
        entry
    }

    fn goal(&mut self, goal: &Expression) -> usize {
        self.span = goal.span;
        let holds = self.operand(goal);
        let entry = self.emit(Instruction::JumpUnless(holds, UNPATCHED));
        self.emit(Instruction::Succeed);
        self.patch_jump(entry);
        self.emit(Instruction::Block);
        entry
    }

    fn block(&mut self, block: &[Statement]) {
        for statement in block {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        self.span = span;
        let instruction = match &statement.kind {
            StatementKind::Step(offset) => Instruction::Step(self.expressions.lower(offset), span),
            StatementKind::Block => Instruction::Block,
            StatementKind::Pay(amount) => Instruction::Pay(self.operand(amount), amount.span),
            StatementKind::Raise(least) => Instruction::Raise(self.operand(least)),
            StatementKind::Deadline(most) => Instruction::Deadline(self.operand(most)),
            StatementKind::Assign(Target::Local(slot), value) => {
                return self.set_local(FIRST_LOCAL + slot, value);
            }
            StatementKind::Assign(target, value) => {
                let value = self.expressions.lower(value);
                self.assignment(*target, value, span)
            }
            StatementKind::Choose(chooser, target, options) => {
                let register = self.spare_register();
                let options = self.expressions.lower(options);
                let is_random = *chooser == Chooser::Chance;
                self.emit(Instruction::Choose {
                    register,
                    options,
                    is_random,
                    span,
                });
                self.assignment(*target, Code::Register(register), span)
            }
            StatementKind::Insert(variable, member) => {
                self.change_of_set(*variable, member, true, span)
            }
            StatementKind::Remove(variable, member) => {
                self.change_of_set(*variable, member, false, span)
            }
            StatementKind::ForAtOnce(..) | StatementKind::Store(..) => {
                unreachable!("the checker keeps this out of a search")
            }
            StatementKind::Break => {
                self.breaks.push(self.next_address());
                Instruction::Jump(UNPATCHED)
            }
            StatementKind::If(condition, then, otherwise) => {
                self.span = condition.span;
                let holds = self.operand(condition);
                let to_end = self.branch(holds, then);
                self.block(otherwise);
                return self.patch_jump(to_end);
            }
            StatementKind::Match(subject, arms) => return self.arms(subject, arms),
            StatementKind::Repeat(count, body) => {
                let register = self.hold(count);
                let head = Instruction::CountDown {
                    register,
                    exit: UNPATCHED,
                    span,
                };
                return self.repeat(head, body);
            }
            StatementKind::For(slot, list, body) => {
                let list = self.hold(list);
                let head = Instruction::TakeFirst {
                    list,
                    member: FIRST_LOCAL + slot,
                    exit: UNPATCHED,
                    span,
                };
                return self.repeat(head, body);
            }
        };
        self.emit(instruction);
    }

    fn assignment(&self, target: Target, value: Code, span: Span) -> Instruction {
        match target {
            Target::Here => Instruction::SetRegister(HERE, value),
            Target::Local(slot) => Instruction::SetRegister(FIRST_LOCAL + slot, value),
            Target::Variable(number) => {
                // A mode holds real cells, and a trace has only offsets.
                let value =
                    value.anchored_if(mentions_cells(&self.problem.variables[number].value_type));
                match self.expressions.program.variables[number] {
                    VariableLayout::Range { word, .. }
                    | VariableLayout::OneOf { word, .. }
                    | VariableLayout::Cell { word } => Instruction::SetVariable(word, value),
                    VariableLayout::Set(set) => Instruction::SetMembers(set, value, span),
                }
            }
        }
    }

    fn change_of_set(
        &mut self,
        variable: usize,
        member: &Expression,
        adds: bool,
        span: Span,
    ) -> Instruction {
        let VariableLayout::Set(set) = self.expressions.program.variables[variable] else {
            unreachable!("it was checked to be a set")
        };
        let value = self.hold(member);
        let position = self.expressions.position_in_set(set, Code::Register(value));
        Instruction::Change {
            set,
            adds,
            value,
            position,
            span,
        }
    }

    /// Runs a block if the code holds. It gives the unpatched jump that ends the block.
    fn branch(&mut self, holds: Code, body: &[Statement]) -> usize {
        let skip = self.emit(Instruction::JumpUnless(holds, UNPATCHED));
        self.block(body);
        let to_end = self.emit(Instruction::Jump(UNPATCHED));
        self.patch_jump(skip);
        to_end
    }

    fn arms(&mut self, subject: &Expression, arms: &[Arm]) {
        // Holding the cell, and not its tile, lets each arm ask a question of its own.
        let subject = match subject.operands_of(Operation::TileAt) {
            Some([cell]) => {
                let cell = self.hold_as_local(cell);
                build::apply(
                    Operation::TileAt,
                    [cell],
                    subject.value_type.clone(),
                    subject.span,
                )
            }
            _ => self.hold_as_local(subject),
        };
        let mut jumps_to_end = Vec::new();
        for arm in arms {
            let fits = match &arm.values {
                Some(values) => {
                    let operands = [subject.clone(), values.clone()];
                    self.operand(&build::apply(
                        Operation::In,
                        operands,
                        Type::Boolean,
                        arm.span,
                    ))
                }
                None => Code::Word(1),
            };
            jumps_to_end.push(self.branch(fits, &arm.body));
        }
        for jump in jumps_to_end {
            self.patch_jump(jump);
        }
    }

    /// A loop, whose head leaves it when there is no further round.
    fn repeat(&mut self, head: Instruction, body: &[Statement]) {
        let outer_breaks = std::mem::take(&mut self.breaks);
        let head = self.emit(head);
        self.block(body);
        self.emit(Instruction::Jump(head));
        self.patch_jump(head);
        for jump in std::mem::replace(&mut self.breaks, outer_breaks) {
            self.patch_jump(jump);
        }
    }

    /// The operand of the next instruction, which a trace may leave open.
    fn operand(&mut self, expression: &Expression) -> Code {
        let code = self.expressions.lower(expression);
        if self.expressions.is_open(&code) {
            let recipe = self.expressions.recipe(expression);
            self.add_recipe(recipe);
        }
        code
    }

    fn add_recipe(&mut self, recipe: TermRecipe) {
        let address = self.next_address();
        self.expressions.program.recipes.insert(address, recipe);
    }

    fn set_local(&mut self, register: usize, value: &Expression) {
        let value = self.operand(value);
        if self.expressions.is_open(&value) {
            self.expressions.open_registers.push(register);
        }
        self.emit(Instruction::SetRegister(register, value));
    }

    fn spare_register(&mut self) -> usize {
        self.expressions.program.registers += 1;
        self.expressions.program.registers - 1
    }

    /// Evaluates into a spare register.
    fn hold(&mut self, expression: &Expression) -> usize {
        let register = self.spare_register();
        let code = self.expressions.lower(expression);
        self.emit(Instruction::SetRegister(register, code));
        register
    }

    /// The same, giving an expression that reads the register.
    fn hold_as_local(&mut self, expression: &Expression) -> Expression {
        let register = self.spare_register();
        self.set_local(register, expression);
        let slot = register - FIRST_LOCAL;
        build::read(
            Reading::Local(slot),
            expression.value_type.clone(),
            expression.span,
        )
    }

    fn next_address(&self) -> usize {
        self.instructions.len()
    }

    /// Adds an instruction, and gives its address.
    fn emit(&mut self, instruction: Instruction) -> usize {
        self.instructions.push(instruction);
        self.expressions.program.spans.push(self.span);
        self.instructions.len() - 1
    }

    /// Makes an earlier jump lead to the next instruction.
    fn patch_jump(&mut self, jump: usize) {
        let next = self.next_address();
        let (Instruction::Jump(target)
        | Instruction::JumpUnless(_, target)
        | Instruction::CountDown { exit: target, .. }
        | Instruction::TakeFirst { exit: target, .. }) = &mut self.instructions[jump]
        else {
            unreachable!("only a jump is patched")
        };
        *target = next;
    }
}
