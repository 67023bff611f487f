//! A whole file, which is a search or a procedure.

use std::sync::Arc;

use super::context::Checker;
use super::error::{CheckError, Checked};
use super::fixed::FixedPart;
use super::statement::Within;
use super::sweep::NEAREST_FIELDS;
use super::words::check_words;
use crate::rules::syntax::{File, InputSection, Start, SyntaxNode, WrittenAction, WrittenArm};
use crate::rules::tree::build::integer;
use crate::rules::tree::{
    Action, Answer, Binding, Chooser, Condition, ConditionKind, Enter, Expression, Operation,
    Parameter, Problem, Procedure, Reading, Statement, StatementKind, Target, Type,
};
use crate::rules::{Source, Span};
use crate::text::{Diagnostic, message};

/// The parts in which a search and a procedure differ.
struct Body {
    conditions: Vec<Condition>,
    start: Action,
    actions: Vec<Action>,
    enters: Vec<Enter>,
    goal: Option<Expression>,
    procedure: Option<Procedure>,
    answer: Answer,
}

pub(in crate::rules) fn check(source: &Arc<Source>, file: File) -> Result<Problem, Diagnostic> {
    problem(source, file).map_err(CheckError::into_diagnostic)
}

fn problem(source: &Arc<Source>, mut file: File) -> Checked<Problem> {
    let about = Arc::new(std::mem::take(&mut file.about));
    let Some(input) = &file.input else {
        return Err(missing(source, "input", "input { grid of \".#SE\" }"));
    };
    let is_procedure = is_procedure(source, &file)?;
    if !is_procedure && let Some(objection) = &input.objection_of_a_search {
        return Err(objection.clone().into());
    }
    let mut checker = Checker::new(source, input, &file.declarations, is_procedure);
    if file.run.as_ref().is_some_and(|run| run.rounds.is_some()) {
        checker.run_results.push(Reading::Round);
    }

    let mut layout = input.layout.clone();
    for (number, field) in layout.fields.iter_mut().enumerate() {
        checker.field(number, &mut field.kind, &input.fields[number])?;
    }
    let mut first_values = Vec::new();
    for declaration in input.declarations.iter().chain(&file.declarations) {
        first_values.extend(checker.declaration(declaration)?);
    }
    let body = if is_procedure {
        checker.procedure(&file, input, first_values)?
    } else {
        checker.search(&file, input, first_values)?
    };
    let picture = Arc::new(checker.picture(&file)?);
    let mut translatable = checker.declared.clone();
    if is_procedure {
        // When a run is explained, its locals and the fields of its records are shown too.
        translatable.extend(checker.locals.iter().map(String::as_str));
        translatable.extend(layout.fields_and_parts().map(|field| field.name.as_str()));
        translatable.extend(NEAREST_FIELDS);
    }
    for words in [&about.english_words, &about.korean_words] {
        check_words(source, words, &translatable, &file.actions)?;
    }

    let Checker {
        constants,
        variables,
        locals,
        ..
    } = checker;
    let mut problem = Problem {
        source: Arc::clone(source),
        about,
        layout,
        conditions: body.conditions,
        constants,
        variables,
        edges_wrap: file.edges_wrap,
        start: body.start,
        actions: body.actions,
        enters: body.enters,
        goal: body.goal,
        procedure: body.procedure,
        answer: body.answer,
        picture,
        locals,
    };
    if is_procedure {
        leave_sweeps_to_the_solver(&mut problem);
    }
    Ok(problem)
}

/// Whether the rules are a run or a formula, and not a search.
fn is_procedure(source: &Source, file: &File) -> Checked<bool> {
    let has_agent = file.start.is_some()
        || file.goal.is_some()
        || !file.actions.is_empty()
        || !file.enters.is_empty();
    match &file.run {
        Some(run) if has_agent => {
            let message = message!(
                "rules with a `run` have no `start`, `goal`, `action` or `enter`",
                "`run` 항목이 있는 규칙에는 `start`, `goal`, `action`, `enter` 항목을 쓸 수 없습니다"
            );
            Err(source.error(run.span, message).into())
        }
        Some(_) => Ok(true),
        None => Ok(!has_agent && file.answer.is_some()),
    }
}

/// A limit that reads a sweep takes as long as solving does, so the solver is to decide it.
fn leave_sweeps_to_the_solver(problem: &mut Problem) {
    for number in 0..problem.conditions.len() {
        let condition = &problem.conditions[number];
        if let ConditionKind::Holds(test) = &condition.kind
            && condition.binding != Binding::Required
            && problem.reaches(test, &|part| part.sweep().is_some())
        {
            problem.conditions[number].kind = ConditionKind::Afterwards(test.clone());
        }
    }
}

fn start_action(body: Vec<Statement>, span: Span) -> Action {
    Action {
        name: "start".into(),
        parameters: Vec::new(),
        cost: integer(0, span),
        prints: None,
        body,
        span,
    }
}

fn missing(source: &Source, part: &str, example: &str) -> CheckError {
    let message = message!(
        "the rules have no `{part}`",
        "규칙에 `{part}` 항목이 없습니다"
    );
    let help = message!(
        "add, for instance, `{example}`",
        "예를 들어 다음과 같이 추가하세요: `{example}`"
    );
    source.error(Span::default(), message).help(help).into()
}

impl<'a> Checker<'a> {
    fn search(
        &mut self,
        file: &'a File<'a>,
        input: &'a InputSection<'a>,
        first_values: Vec<Statement>,
    ) -> Checked<Body> {
        let mut conditions = self.conditions(input)?;
        let goal = self.goal(file.goal.as_ref(), &conditions)?;
        let actions = file.actions.iter().map(|action| self.action(action));
        let actions = actions.collect::<Checked<Vec<_>>>()?;
        let enters = file.enters.iter().map(|enter| self.enter(enter));
        let enters = enters.collect::<Checked<Vec<_>>>()?;
        let answer = self.answer(file.answer.as_ref(), goal.is_some(), &actions)?;
        let Some(start) = &file.start else {
            return Err(missing(self.source, "start", "start at top_left"));
        };
        let start = self.start(start, first_values, &mut conditions)?;
        if actions.is_empty() {
            let example = "action walk(d in compass) { step d }";
            return Err(missing(self.source, "action", example));
        }
        Ok(Body {
            conditions,
            start,
            actions,
            enters,
            goal,
            procedure: None,
            answer,
        })
    }

    fn procedure(
        &mut self,
        file: &'a File<'a>,
        input: &'a InputSection<'a>,
        first_values: Vec<Statement>,
    ) -> Checked<Body> {
        let procedure = match &file.run {
            Some(run) => self.run(run)?,
            None => Procedure::default(),
        };
        self.show_results_of(&procedure, file.run.is_some());
        let conditions = self.conditions(input)?;
        for condition in &conditions {
            if let ConditionKind::Afterwards(test) = &condition.kind {
                self.check_reads_no_fork(test, &procedure)?;
            }
        }
        let Some(answer) = &file.answer else {
            return Err(missing(self.source, "answer", "answer \"{round}\""));
        };
        Ok(Body {
            conditions,
            start: start_action(first_values, Span::default()),
            actions: Vec::new(),
            enters: Vec::new(),
            goal: None,
            answer: self.answer_of_procedure(answer, &procedure)?,
            procedure: Some(procedure),
        })
    }

    fn conditions(&mut self, input: &'a InputSection<'a>) -> Checked<Vec<Condition>> {
        self.is_in_condition = true;
        let conditions = input
            .conditions
            .iter()
            .map(|condition| self.condition(condition));
        let conditions = conditions.collect();
        self.is_in_condition = false;
        conditions
    }

    fn goal(
        &mut self,
        goal: Option<&'a SyntaxNode<'a>>,
        conditions: &[Condition],
    ) -> Checked<Option<Expression>> {
        if let Some(goal) = goal {
            return self.typed(goal, &Type::Boolean).map(Some);
        }
        match conditions
            .iter()
            .find(|condition| matches!(condition.kind, ConditionKind::Solvable))
        {
            Some(solvable) => Err(self.error(
                solvable.span,
                message!(
                    "only a problem with a `goal` can be solvable",
                    "`solvable` 조건은 `goal` 항목이 있는 문제에만 쓸 수 있습니다"
                ),
            )),
            None => Ok(None),
        }
    }

    /// The start, as an action that places the agent, sets each variable and runs its block.
    fn start(
        &mut self,
        start: &'a Start<'a>,
        first_values: Vec<Statement>,
        conditions: &mut Vec<Condition>,
    ) -> Checked<Action> {
        let places = self.places(&start.places)?;
        let places = self.fixed(places, FixedPart::StartPlace)?;
        if let Some([tiles]) = places.operands_of(Operation::Cells) {
            conditions.extend(self.some_start(tiles, conditions));
        }
        let kind = match places.operands_of(Operation::MakeList) {
            Some([only]) => StatementKind::Assign(Target::Here, only.clone()),
            _ => StatementKind::Choose(Chooser::Agent, Target::Here, places),
        };
        let span = start.span;
        let mut body = vec![Statement { kind, span }];
        body.extend(first_values);
        body.extend(self.block(&start.body, Within::default())?);
        Ok(start_action(body, span))
    }

    fn action(&mut self, action: &'a WrittenAction<'a>) -> Checked<Action> {
        self.scoped(|checker| {
            let mut parameters = Vec::new();
            for parameter in &action.parameters {
                let options = checker.spread(&parameter.options, &Type::Nothing)?;
                let member = checker.scalar_member_type(&options)?;
                let local = checker.bind(parameter.name, member, false)?;
                parameters.push(Parameter { local, options });
            }
            let span = action.name.span;
            let cost = match &action.cost {
                Some(cost) => checker.typed(cost, &Type::Integer)?,
                None => integer(1, span),
            };
            let prints = action
                .prints
                .as_ref()
                .map(|prints| checker.template(prints, None))
                .transpose()?;
            let body = checker.block(&action.body, Within::default())?;
            Ok(Action {
                name: action.name.text.to_owned(),
                parameters,
                cost,
                prints,
                body,
                span,
            })
        })
    }

    fn enter(&mut self, enter: &'a WrittenArm<'a>) -> Checked<Enter> {
        let tiles = if enter.values.is_empty() {
            None
        } else {
            let tiles = self.tiles(&enter.values)?;
            Some(self.fixed(tiles, FixedPart::EnterTiles)?)
        };
        let body = self.block(
            &enter.body,
            Within {
                enter: true,
                ..Within::default()
            },
        )?;
        Ok(Enter {
            tiles,
            body,
            span: enter.span,
        })
    }
}
