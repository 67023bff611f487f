//! A whole file.

use std::sync::Arc;

use super::statement::Within;
use super::{Checked, Checker, integer};
use crate::rules::syntax::{self, Declaration, File, Input};
use crate::rules::tree::{
    Action, Chooser, Condition, ConditionKind, Enter, Operation, Parameter, Problem, Statement, StatementKind, Target,
    Type,
};
use crate::rules::{Source, Span};

pub(in crate::rules) fn check(source: &Arc<Source>, mut file: File) -> Checked<Problem> {
    let about = Arc::new(std::mem::take(&mut file.about));
    let missing = |part: &str, example: &str| {
        source
            .error(Span::default(), format!("the rules have no `{part}`"))
            .help(format!("add, for instance, `{example}`"))
    };
    let input = file.input.as_ref().ok_or_else(|| missing("input", "input { grid of \".#SE\" }"))?;
    let mut checker = Checker::new(source, input, &file.declarations);

    let mut layout = input.layout.clone();
    for (number, (field, (name, values))) in layout.fields.iter_mut().zip(&input.fields).enumerate() {
        checker.field(number, &mut field.kind, *name, values)?;
    }
    let mut first_values = Vec::new();
    for declaration in input.declarations.iter().chain(&file.declarations) {
        first_values.extend(checker.declaration(declaration)?);
    }
    let mut conditions =
        input.conditions.iter().map(|condition| checker.condition(condition)).collect::<Checked<Vec<_>>>()?;
    let goal = file.goal.as_ref().map(|goal| checker.typed(goal, &Type::Boolean)).transpose()?;
    if goal.is_none()
        && let Some(solvable) = conditions.iter().find(|it| matches!(it.kind, ConditionKind::Solvable))
    {
        return Err(source.error(solvable.span, "only a problem with a `goal` can be solvable"));
    }
    let actions = file.actions.iter().map(|action| checker.action(action)).collect::<Checked<Vec<_>>>()?;
    let enters = file.enters.iter().map(|enter| checker.enter(enter)).collect::<Checked<_>>()?;
    let answer = checker.answer(file.answer.as_ref(), goal.is_some(), &actions)?;
    let start = file.start.as_ref().ok_or_else(|| missing("start", "start at top_left"))?;
    let start = checker.start(start, first_values, &mut conditions)?;
    if actions.is_empty() {
        return Err(missing("action", "action walk(d in compass) { step d }"));
    }

    let Checker { constants, variables, locals, .. } = checker;
    Ok(Problem {
        source: Arc::clone(source),
        about,
        layout,
        conditions,
        constants,
        variables,
        edges_wrap: file.edges_wrap,
        start,
        actions,
        enters,
        goal,
        answer,
        locals,
    })
}

impl<'a> Checker<'a> {
    fn new(source: &'a Source, input: &'a Input<'a>, declarations: &'a [Declaration<'a>]) -> Self {
        let fields = input.fields.iter().map(|(name, _)| name.text);
        let declared = input.declarations.iter().chain(declarations).map(|declaration| match declaration {
            Declaration::Let { name, .. } | Declaration::State { name, .. } => name.text,
        });
        Self {
            source,
            alphabet: &input.layout.grid.alphabet,
            globals: Vec::new(),
            declared: fields.chain(declared).collect(),
            visible: 0,
            scope: Vec::new(),
            results: &[],
            constants: Vec::new(),
            variables: Vec::new(),
            locals: Vec::new(),
            depth: 0,
            deepest: 0,
            nodes: 0,
        }
    }

    fn start(
        &mut self,
        start: &'a syntax::Start<'a>,
        first_values: Vec<Statement>,
        conditions: &mut Vec<Condition>,
    ) -> Checked<Action> {
        let places = self.places(&start.places)?;
        let places = self.fixed(places, "the place to start at")?;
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
        Ok(Action { name: "start".into(), parameters: Vec::new(), cost: integer(0, span), prints: None, body, span })
    }

    fn action(&mut self, action: &'a syntax::Action<'a>) -> Checked<Action> {
        self.scoped(|checker| {
            let mut parameters = Vec::new();
            for (name, options) in &action.parameters {
                let options = checker.spread(options, &Type::Nothing)?;
                let member = checker.member_type(&options)?;
                if !member.is_scalar() {
                    return Err(checker.mismatch(&options, "a list of single values"));
                }
                parameters.push(Parameter { local: checker.bind(*name, member, false)?, options });
            }
            let span = action.name.span;
            let cost = action.cost.as_ref().map_or(Ok(integer(1, span)), |cost| checker.typed(cost, &Type::Integer))?;
            let prints = action.prints.as_ref().map(|prints| checker.template(prints, None)).transpose()?;
            let body = checker.block(&action.body, Within::default())?;
            Ok(Action { name: action.name.text.to_owned(), parameters, cost, prints, body, span })
        })
    }

    fn enter(&mut self, enter: &'a syntax::Arm<'a>) -> Checked<Enter> {
        let tiles = (!enter.values.is_empty()).then(|| self.tiles(&enter.values)).transpose()?;
        let tiles = tiles.map(|tiles| self.fixed(tiles, "the tiles of an `enter`")).transpose()?;
        Ok(Enter { tiles, body: self.block(&enter.body, Within { enter: true, repeat: false })?, span: enter.span })
    }
}
