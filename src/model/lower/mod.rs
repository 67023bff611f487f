//! The checked tree to a [`Program`].

mod expression;
mod membership;
mod statement;

use super::code::{Code, FIRST_LOCAL, Instruction, LANDING, Question};
use super::program::{Known, Program, Slot};
use crate::rules::Problem;
use crate::rules::tree::{Action, Domain, Expression, ExpressionKind, Operation, Reading, Type};

pub(super) fn lower(problem: &Problem) -> Program {
    let program = Program {
        registers: FIRST_LOCAL + problem.locals.len(),
        questions: vec![(Question::IsOnGrid, true)],
        ..Program::default()
    };
    let constants = vec![None; problem.constants.len()];
    let mut lowering = Lowering { problem, program, constants, is_traced: false, breaks: Vec::new() };
    for (number, variable) in problem.variables.iter().enumerate() {
        let slot = lowering.slot(number, &variable.domain);
        lowering.program.slots.push(slot);
    }
    lowering.program.start = lowering.action(&problem.start);
    lowering.is_traced = true;
    lowering.program.actions = problem.actions.iter().map(|action| lowering.action(action)).collect();
    lowering.program.enter = lowering.enter_rules();
    lowering.program.goal = problem.goal.as_ref().map(|goal| lowering.goal(goal));
    lowering.program
}

struct Lowering<'a> {
    problem: &'a Problem,
    program: Program,
    /// The known that each constant has become.
    constants: Vec<Option<usize>>,
    /// Whether the code being lowered may be traced into tables.
    is_traced: bool,
    /// The jumps out of the loops being lowered, whose targets are still missing.
    breaks: Vec<usize>,
}

impl Lowering<'_> {
    fn slot(&mut self, variable: usize, domain: &Domain) -> Slot {
        let word = self.program.single_words;
        let mut bound = |expression| {
            let known = self.known(expression);
            self.program.knowns[known].shapes_tables = true;
            known
        };
        let slot = match domain {
            Domain::Range(least, most) => Slot::Range { word, least: bound(least), most: bound(most) },
            Domain::OneOf(list) => Slot::OneOf { word, list: bound(list) },
            Domain::Cell => Slot::Cell { word },
            Domain::SetOf(list) => {
                let code = Code::Distinct(Box::new(Code::Known(self.known(list))));
                let universe = self.add_known(code, list.value_type.clone(), self.depends_on_case(list));
                self.program.knowns[universe].is_searched = true;
                self.program.knowns[universe].shapes_tables = !mentions_cells(&list.value_type);
                self.program.sets.push((variable, universe));
                return Slot::Set(self.program.sets.len() - 1);
            }
        };
        if let Slot::OneOf { list, .. } = slot {
            self.program.knowns[list].is_searched = true;
        }
        self.program.single_words += 1;
        slot
    }

    fn action(&mut self, action: &Action) -> usize {
        let entry = self.next();
        for parameter in &action.parameters {
            let (options, span) = (self.expression(&parameter.options), parameter.options.span);
            self.emit(Instruction::Choose { register: FIRST_LOCAL + parameter.local, options, is_random: false, span });
        }
        let cost = self.expression(&action.cost);
        self.emit(Instruction::Pay(cost, action.cost.span));
        self.block(&action.body);
        self.emit(Instruction::Finish(action.span));
        entry
    }

    fn enter_rules(&mut self) -> usize {
        let entry = self.next();
        for enter in &self.problem.enters {
            let fits = enter.tiles.as_ref().map_or(Code::Word(1), |tiles| self.tile_in(Code::Register(LANDING), tiles));
            let skip = self.emit(Instruction::JumpUnless(fits, 0));
            self.block(&enter.body);
            self.aim_here(skip);
        }
        self.emit(Instruction::Return);
        entry
    }

    fn goal(&mut self, goal: &Expression) -> usize {
        let holds = self.expression(goal);
        let entry = self.emit(Instruction::JumpUnless(holds, 0));
        self.emit(Instruction::Succeed);
        self.aim_here(entry);
        self.emit(Instruction::Block);
        entry
    }

    /// Sets aside an expression of the case alone, to be worked out when a case is loaded.
    fn known(&mut self, expression: &Expression) -> usize {
        if let Some(Reading::Constant(number)) = expression.reading() {
            let known = self.constants[number].unwrap_or_else(|| self.known(&self.problem.constants[number].value));
            return *self.constants[number].insert(known);
        }
        let was_traced = std::mem::replace(&mut self.is_traced, false);
        let code = self.by_kind(expression);
        self.is_traced = was_traced;
        self.add_known(code, expression.value_type.clone(), self.depends_on_case(expression))
    }

    fn add_known(&mut self, code: Code, value_type: Type, depends_on_case: bool) -> usize {
        self.program.knowns.push(Known { code, value_type, depends_on_case, is_searched: false, shapes_tables: false });
        self.program.knowns.len() - 1
    }

    fn depends_on_case(&self, expression: &Expression) -> bool {
        use Operation::{Border, Cells, DistanceAt, DistanceField, Everywhere, Inside, TileAt};
        let reads_case = |part: &Expression| match part.kind {
            ExpressionKind::Read(Reading::Constant(number)) => {
                self.constants[number].is_none_or(|known| self.program.knowns[known].depends_on_case)
            }
            ExpressionKind::Read(reading) => !matches!(reading, Reading::Local(_)),
            ExpressionKind::Apply(TileAt | Cells | Everywhere | Border | Inside | DistanceField | DistanceAt, _) => {
                true
            }
            _ => false,
        };
        expression.holds(reads_case)
    }

    fn ask(&mut self, question: Question, cell: Code) -> Code {
        let questions = &mut self.program.questions;
        let number = questions.iter().position(|(asked, _)| *asked == question).unwrap_or_else(|| {
            questions.push((question, false));
            questions.len() - 1
        });
        questions[number].1 |= self.is_traced;
        Code::Ask(number, Box::new(cell))
    }

    fn spare_register(&mut self) -> usize {
        self.program.registers += 1;
        self.program.registers - 1
    }
}

fn mentions_cells(value_type: &Type) -> bool {
    match value_type {
        Type::Cell | Type::Distances => true,
        Type::List(member) => mentions_cells(member),
        Type::Table(key, value) => mentions_cells(key) || mentions_cells(value),
        _ => false,
    }
}

fn anchored_if(is_anchored: bool, code: Code) -> Code {
    if is_anchored { Code::Anchored(Box::new(code)) } else { code }
}
