//! Expressions to code.
//!
//! In a trace, a cell stands for its offset from the agent. Every other source of cells, and every
//! use of a cell's own row or column, is marked as anchored, so that what can be traced holds
//! wherever the agent is.

use hashbrown::HashMap;

use super::operation::{Primitive, anchors, mentions_cells, primitive};
use super::plainer::plainer;
use crate::model::code::{Binary, Code, FIRST_LOCAL, HERE, Question, Unary};
use crate::model::program::{AskedQuestion, Known, Program, SetLayout, VariableLayout};
use crate::model::word::{self, TILE_CODES};
use crate::rules::tree::{
    CasePart, Domain, Expression, ExpressionKind, NodeEffect, Operation, Reading, Storage, Type,
    build,
};
use crate::rules::{Problem, Span};

/// Lowers expressions, and gathers in a program the variables, known values and questions that
/// their code refers to.
pub(super) struct ExpressionLowering<'a> {
    pub(super) problem: &'a Problem,
    pub(super) program: Program,
    /// The known value that each constant has become.
    constants: Vec<Option<usize>>,
    /// The same for other expressions, by their spans, since some are lowered more than once.
    set_aside: HashMap<Span, Vec<(Expression, usize)>>,
    /// The registers that may hold a term in a trace.
    pub(super) open_registers: Vec<usize>,
    /// Whether the code being lowered may be traced into tables.
    pub(super) is_traced: bool,
}

impl<'a> ExpressionLowering<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        let program = Program {
            registers: FIRST_LOCAL + problem.locals.len(),
            questions: vec![AskedQuestion {
                question: Question::IsOnGrid,
                is_traced: true,
            }],
            ..Program::default()
        };
        let constants = vec![None; problem.constants.len()];
        let mut lowering = Self {
            problem,
            program,
            constants,
            set_aside: HashMap::new(),
            open_registers: Vec::new(),
            is_traced: false,
        };
        for (number, variable) in problem.variables.iter().enumerate() {
            let layout = lowering.lay_out(number, &variable.domain);
            lowering.program.variables.push(layout);
        }
        lowering
    }

    // Variables.

    fn lay_out(&mut self, variable: usize, domain: &Domain) -> VariableLayout {
        match domain {
            Domain::Any => unreachable!("the checker keeps this out of a search"),
            Domain::Range(least, most) => {
                let least = self.known_domain(least);
                let most = self.known_domain(most);
                VariableLayout::Range {
                    word: self.next_word(),
                    least,
                    most,
                }
            }
            Domain::OneOf(list) => {
                let list = self.known_domain(list);
                self.program.knowns[list].is_searched = true;
                VariableLayout::OneOf {
                    word: self.next_word(),
                    list,
                }
            }
            Domain::Cell => VariableLayout::Cell {
                word: self.next_word(),
            },
            Domain::SetOf(list) => {
                let code = Code::Distinct(Box::new(Code::Known(self.known(list))));
                let universe =
                    self.add_known(code, list.value_type.clone(), self.depends_on_case(list));
                self.program.knowns[universe].is_searched = true;
                self.program.knowns[universe].shapes_tables = !mentions_cells(&list.value_type);
                self.program.sets.push(SetLayout { variable, universe });
                VariableLayout::Set(self.program.sets.len() - 1)
            }
        }
    }

    fn next_word(&mut self) -> usize {
        self.program.single_words += 1;
        self.program.single_words - 1
    }

    /// An end of a variable's range, or the list of its values.
    fn known_domain(&mut self, expression: &Expression) -> usize {
        let known = self.known(expression);
        self.program.knowns[known].shapes_tables = true;
        known
    }

    /// The number of the set that a list is the whole of.
    fn set_of(&self, list: &Expression) -> Option<usize> {
        let Reading::Variable(number) = list.reading()? else {
            return None;
        };
        let VariableLayout::Set(set) = self.program.variables[number] else {
            return None;
        };
        Some(set)
    }

    // Known values.

    /// Sets aside an expression of the case alone, to be worked out when a case is loaded.
    pub(super) fn known(&mut self, expression: &Expression) -> usize {
        if let Some(Reading::Constant(number)) = expression.reading() {
            return self.known_constant(number);
        }
        let mut earlier = self.set_aside.get(&expression.span).into_iter().flatten();
        if let Some(&(_, known)) = earlier.find(|(other, _)| other == expression) {
            return known;
        }
        let was_traced = std::mem::replace(&mut self.is_traced, false);
        let code = self.by_kind(expression);
        self.is_traced = was_traced;
        let known = self.add_known(
            code,
            expression.value_type.clone(),
            self.depends_on_case(expression),
        );
        let at_its_span = self.set_aside.entry(expression.span).or_default();
        at_its_span.push((expression.clone(), known));
        known
    }

    fn known_constant(&mut self, number: usize) -> usize {
        if let Some(known) = self.constants[number] {
            return known;
        }
        let known = self.known(&self.problem.constants[number].value);
        self.constants[number] = Some(known);
        known
    }

    /// A known list in which members are looked up.
    pub(super) fn known_searched(&mut self, list: &Expression) -> usize {
        let number = self.known(list);
        let known = &mut self.program.knowns[number];
        known.is_searched = true;
        // Tables see a list of cells only through the classes of its members.
        known.shapes_tables |= self.is_traced && list.value_type.member() != Some(&Type::Cell);
        number
    }

    fn add_known(&mut self, code: Code, value_type: Type, depends_on_case: bool) -> usize {
        self.program.knowns.push(Known {
            code,
            value_type,
            depends_on_case,
            is_searched: false,
            shapes_tables: false,
        });
        self.program.knowns.len() - 1
    }

    /// Whether a known value can differ from one case to the next.
    fn depends_on_case(&self, expression: &Expression) -> bool {
        expression.holds(|part| {
            part.kind
                .has_effect(|effect| self.differs_between_cases(effect))
        })
    }

    fn differs_between_cases(&self, effect: NodeEffect) -> bool {
        match effect {
            NodeEffect::ReadsCase(CasePart::Constant(number)) => self.constants[number]
                .is_none_or(|known| self.program.knowns[known].depends_on_case),
            // A known value binds every local that it reads.
            NodeEffect::Reads(Storage::Local(_))
            | NodeEffect::UsesCoordinates
            | NodeEffect::Branches
            | NodeEffect::Loops
            | NodeEffect::Fails => false,
            NodeEffect::ReadsCase(_)
            | NodeEffect::Reads(_)
            | NodeEffect::ReadsResults
            | NodeEffect::Writes(_)
            | NodeEffect::AddsMember(_)
            | NodeEffect::RunsEnterRules
            | NodeEffect::Blocks
            | NodeEffect::Forks
            | NodeEffect::LeavesLoop => true,
        }
    }

    // The general forms.

    pub(super) fn lower(&mut self, expression: &Expression) -> Code {
        if expression.literal().is_some() || !is_fixed(expression) {
            return self.by_kind(expression);
        }
        let known = self.known(expression);
        let is_anchored = mentions_cells(&expression.value_type);
        self.program.knowns[known].shapes_tables |= self.is_traced && !is_anchored;
        Code::Known(known).anchored_if(is_anchored)
    }

    fn each<const COUNT: usize>(&mut self, parts: [&Expression; COUNT]) -> Box<[Code; COUNT]> {
        Box::new(parts.map(|part| self.lower(part)))
    }

    fn by_kind(&mut self, expression: &Expression) -> Code {
        if let Some(plainer) = plainer(expression) {
            return self.lower(&plainer);
        }
        let span = expression.span;
        match &expression.kind {
            ExpressionKind::Literal(value) => Code::Word(word::encode(value)),
            ExpressionKind::Read(reading) => self.read(*reading, &expression.value_type),
            ExpressionKind::Apply(operation, operands) => {
                match self.shortcut(*operation, operands, span) {
                    Some(code) => code,
                    None => self.apply(*operation, operands, expression),
                }
            }
            ExpressionKind::And(pair) => Code::If(Box::new([
                self.lower(&pair[0]),
                self.lower(&pair[1]),
                Code::Word(0),
            ])),
            ExpressionKind::Or(pair) => Code::If(Box::new([
                self.lower(&pair[0]),
                Code::Word(1),
                self.lower(&pair[1]),
            ])),
            ExpressionKind::Sweep(_) => unreachable!("the checker keeps this out of a search"),
            ExpressionKind::If(parts) => Code::If(self.each(parts.each_ref())),
            ExpressionKind::Bind(slot, pair) => {
                Code::Bind(FIRST_LOCAL + slot, self.each(pair.each_ref()))
            }
            ExpressionKind::Quantify(quantifier, slot, pair) => Code::Quantify(
                *quantifier,
                FIRST_LOCAL + slot,
                self.each(pair.each_ref()),
                span,
            ),
        }
    }

    fn read(&self, reading: Reading, value_type: &Type) -> Code {
        match reading {
            Reading::Here => Code::Register(HERE),
            Reading::Local(slot) => Code::Register(FIRST_LOCAL + slot),
            Reading::Variable(number) => {
                let code = match self.program.variables[number] {
                    VariableLayout::Range { word, .. }
                    | VariableLayout::OneOf { word, .. }
                    | VariableLayout::Cell { word } => Code::Variable(word),
                    VariableLayout::Set(set) => Code::Members(set),
                };
                code.anchored_if(mentions_cells(value_type))
            }
            Reading::Best | Reading::Ways | Reading::Round => {
                unreachable!("the checker keeps this out of a search")
            }
            Reading::Rows => Code::Rows,
            Reading::Cols => Code::Cols,
            Reading::Field(number) => Code::Field(number),
            Reading::Constant(_) => unreachable!("a constant is lowered as a known value"),
            Reading::Case | Reading::Cost | Reading::Reached | Reading::Farthest => {
                unreachable!("only the answer was allowed to read {reading:?}")
            }
        }
    }

    /// An operation on its operands, which together are `whole`.
    fn apply(&mut self, operation: Operation, operands: &[Expression], whole: &Expression) -> Code {
        let span = whole.span;
        let code = match primitive(operation, operands) {
            // A class settles a question, so a trace can follow it.
            Primitive::AskTile => {
                let cell = self.lower(&operands[0]);
                return self.ask(Question::Tile, cell);
            }
            Primitive::Unary(unary) => Code::Unary(unary, Box::new(self.lower(&operands[0])), span),
            Primitive::Binary(binary) => {
                Code::Binary(binary, self.each([&operands[0], &operands[1]]), span)
            }
            Primitive::OnLists(operation) => {
                let last_type = operands
                    .last()
                    .map_or(Type::Nothing, |last| last.value_type.clone());
                let operands = operands.iter().map(|operand| self.lower(operand)).collect();
                Code::OnLists(operation, operands, last_type, span)
            }
        };
        code.anchored_if(self.is_anchored(whole))
    }

    fn is_anchored(&self, applied: &Expression) -> bool {
        let takes_cells = applied
            .children()
            .iter()
            .any(|operand| mentions_cells(&operand.value_type));
        // Across an edge that wraps, neighbours are not at the offset that a step took.
        if takes_cells && self.problem.edges_wrap {
            return true;
        }
        let involves_cells = takes_cells || mentions_cells(&applied.value_type);
        applied
            .kind
            .has_effect(|effect| anchors(effect, involves_cells))
    }

    // Questions, and the forms that need no list to be built. A question with a yes or a no
    // divides the classes only in two, which keeps a trace small.

    fn ask(&mut self, question: Question, cell: Code) -> Code {
        let questions = &mut self.program.questions;
        let earlier = questions
            .iter()
            .position(|asked| asked.question == question);
        let number = earlier.unwrap_or(questions.len());
        if earlier.is_none() {
            questions.push(AskedQuestion {
                question,
                is_traced: false,
            });
        }
        questions[number].is_traced |= self.is_traced;
        Code::Ask(number, Box::new(cell))
    }

    fn shortcut(
        &mut self,
        operation: Operation,
        operands: &[Expression],
        span: Span,
    ) -> Option<Code> {
        match (operation, operands) {
            (Operation::In, [value, list]) => self.membership(value, list),
            (Operation::Equal, [left, right]) => self
                .equality(left, right)
                .or_else(|| self.equality(right, left)),
            (Operation::NotEqual, _) => {
                let equal = self.shortcut(Operation::Equal, operands, span)?;
                Some(Code::Unary(Unary::Not, Box::new(equal), span))
            }
            (Operation::SameMembers, [left, right]) => self
                .set_equality(left, right)
                .or_else(|| self.set_equality(right, left)),
            (Operation::Length, [list]) => self.set_of(list).map(Code::Size),
            // This only skips an optimisation: the general form is exact.
            _ => None,
        }
    }

    /// `value in list`, where the list need not be built each time.
    fn membership(&mut self, value: &Expression, list: &Expression) -> Option<Code> {
        if let Some(set) = self.set_of(list) {
            let value = self.lower(value);
            return Some(Code::Holds(set, Box::new(self.position_in_set(set, value))));
        }
        if let Some([cell]) = value.operands_of(Operation::TileAt)
            && is_fixed(list)
        {
            let cell = self.lower(cell);
            return Some(self.tile_in(cell, list));
        }
        if let Some([least, most]) = list.operands_of(Operation::Range) {
            return Some(Code::Between(self.each([value, least, most])));
        }
        if !is_fixed(list) {
            return None;
        }
        let code = self.lower(value);
        if list.operation() == Some(Operation::Everywhere) {
            return Some(self.ask(Question::IsOnGrid, code));
        }
        let known = self.known_searched(list);
        if value.value_type == Type::Cell {
            return Some(self.ask(Question::IsIn(known), code));
        }
        let position = Code::Position(known, Box::new(code));
        Some(Code::Binary(
            Binary::NotEqual,
            Box::new([position, Code::Word(0)]),
            list.span,
        ))
    }

    /// Whether the tile at a cell is in a list that depends on the case alone.
    pub(super) fn tile_in(&mut self, cell: Code, tiles: &Expression) -> Code {
        // A range that may be long is tested by its ends, and is not built.
        if let Some([least, most]) = tiles.operands_of(Operation::Range)
            && !(is_small_literal(least) && is_small_literal(most))
        {
            let tile = self.ask(Question::Tile, cell);
            return Code::Between(Box::new([tile, self.lower(least), self.lower(most)]));
        }
        let known = self.known_searched(tiles);
        self.ask(Question::TileIn(known), cell)
    }

    /// A cell or a tile that is compared with a value of the case, as `value in [fixed]`.
    fn equality(&mut self, value: &Expression, fixed: &Expression) -> Option<Code> {
        let is_about_cell =
            value.value_type == Type::Cell || value.operands_of(Operation::TileAt).is_some();
        if !is_about_cell || !is_fixed(fixed) || is_fixed(value) {
            return None;
        }
        let list_type = fixed.value_type.clone().list();
        let list = build::apply(Operation::MakeList, [fixed.clone()], list_type, fixed.span);
        self.membership(value, &list)
    }

    /// A set that is compared with a list of the case, word by word.
    fn set_equality(&mut self, set: &Expression, fixed: &Expression) -> Option<Code> {
        let set = self.set_of(set)?;
        if !is_fixed(fixed) {
            return None;
        }
        let code = Code::WordsOf(set, Box::new(Code::Known(self.known(fixed))));
        let words = self.add_known(code, Type::Integer.list(), true);
        self.program.knowns[words].shapes_tables = self.is_traced;
        Some(Code::HasWords(set, Box::new(Code::Known(words))))
    }

    /// Where a value stands in a set's universe, from 1, or 0.
    pub(super) fn position_in_set(&mut self, set: usize, value: Code) -> Code {
        let universe = self.program.sets[set].universe;
        if self.program.knowns[universe].value_type.member() == Some(&Type::Cell) {
            self.ask(Question::PositionIn(universe), value)
        } else {
            Code::Position(universe, Box::new(value))
        }
    }
}

/// Whether an expression depends on the case alone.
pub(super) fn is_fixed(expression: &Expression) -> bool {
    expression.varying_part().is_none()
}

fn is_small_literal(expression: &Expression) -> bool {
    expression
        .literal()
        .is_some_and(|value| TILE_CODES.contains(&value.integer()))
}
