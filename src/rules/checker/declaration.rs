//! Fields, `let` and `state`.

use super::names::Global;
use super::{Checked, Checker, apply, builtin, literal};
use crate::rules::syntax::{self, Assigned, Declaration, Name, Node};
use crate::rules::tree::{
    Constant, Domain, ExpressionKind, FieldKind, Operation, Reading, Statement, Target, Type, Variable,
};
use crate::rules::{Offset, Span, Value};

impl<'a> Checker<'a> {
    /// Declares a field, and fills in the values of its words.
    pub(super) fn field(
        &mut self,
        number: usize,
        kind: &mut FieldKind,
        name: Name<'a>,
        values: &'a [Node<'a>],
    ) -> Checked<()> {
        let value_type = match kind {
            // The parser has seen to it that such a field is the size which the built-in name reads.
            FieldKind::Integer if matches!(name.text, "rows" | "cols") => return Ok(()),
            FieldKind::Integer => Type::Integer,
            FieldKind::Cell(_) => Type::Cell,
            FieldKind::Letters { .. } => Type::Tile.list(),
            FieldKind::Integers(_) => Type::Integer.list(),
            FieldKind::Cells(..) => Type::Cell.list(),
            FieldKind::Word(words) => {
                let values: Vec<_> = values.iter().map(|value| self.expression(value)).collect::<Checked<_>>()?;
                for ((_, meaning), value) in words.iter_mut().zip(&values) {
                    let ExpressionKind::Literal(written) = &value.kind else {
                        return Err(self.error(value.span, "a word stands for a plain value, such as `east` or `3`"));
                    };
                    *meaning = written.clone();
                }
                self.shared_type(&values)?
            }
        };
        self.define(name, Global::Value { reading: Reading::Field(number), value_type, height: 0 })
    }

    /// Declares a name. For a variable, it gives the statement that sets its first value.
    pub(super) fn declaration(&mut self, declaration: &'a Declaration<'a>) -> Checked<Option<Statement>> {
        match declaration {
            Declaration::Let { name, parameters, value } => self.definition(*name, parameters, value).map(|()| None),
            Declaration::State { name, domain, first } => self.variable(*name, domain, first).map(Some),
        }
    }

    fn definition(&mut self, name: Name<'a>, parameters: &'a [Name<'a>], body: &'a Node<'a>) -> Checked<()> {
        let mut names = Vec::new();
        for parameter in parameters {
            self.check_free(*parameter)?;
            if names.contains(&parameter.text) {
                return Err(self.error(parameter.span, format!("`{}` is declared twice", parameter.text)));
            }
            names.push(parameter.text);
        }
        self.check_names(body, &mut names)?;
        if parameters.is_empty() {
            self.deepest = 0;
            let value = self.expression(body)?;
            if value.varying_part().is_none() {
                let (reading, value_type) = (Reading::Constant(self.constants.len()), value.value_type.clone());
                self.constants.push(Constant { name: name.text.to_owned(), value });
                return self.define(name, Global::Value { reading, value_type, height: self.deepest });
            }
        }
        self.define(name, Global::Function { parameters, body })
    }

    fn variable(
        &mut self,
        name: Name<'a>,
        domain: &'a syntax::Domain<'a>,
        first: &'a Assigned<'a>,
    ) -> Checked<Statement> {
        let (domain, value_type) = self.domain(domain, name.span)?;
        let (number, span) = (self.variables.len(), name.span.to(first.value.span));
        let value = self.expression(&first.value)?;
        let kind = self.assignment(Target::Variable(number), &value_type, first, value)?;
        self.variables.push(Variable { name: name.text.to_owned(), value_type: value_type.clone(), domain, span });
        self.define(name, Global::Value { reading: Reading::Variable(number), value_type, height: 0 })?;
        Ok(Statement { kind, span })
    }

    fn domain(&mut self, domain: &'a syntax::Domain<'a>, span: Span) -> Checked<(Domain, Type)> {
        let list = match domain {
            syntax::Domain::Cell => return Ok((Domain::Cell, Type::Cell)),
            syntax::Domain::Direction => builtin::directions(&Offset::COMPASS, span),
            syntax::Domain::Boolean => {
                let both = [false, true].map(|boolean| literal(Value::Boolean(boolean), Type::Boolean, span));
                apply(Operation::MakeList, both, Type::Boolean.list(), span)
            }
            syntax::Domain::OneOf(nodes) | syntax::Domain::SetOf(nodes) => {
                self.spread(nodes, &Type::Nothing).map_err(|error| match error.message().starts_with("unknown") {
                    true => error.note("a variable is a range, a list, `boolean`, `direction`, `cell` or a `set of`"),
                    false => error,
                })?
            }
        };
        let list = self.fixed(list, "a variable's range")?;
        let member = self.member_type(&list)?;
        if !member.is_scalar() {
            return Err(self.mismatch(&list, "a list of single values"));
        }
        Ok(match (domain, list.operands_of(Operation::Range)) {
            (syntax::Domain::SetOf(_), _) => (Domain::SetOf(list), member.list()),
            (_, Some([least, most])) if member == Type::Integer => (Domain::Range(least.clone(), most.clone()), member),
            _ => (Domain::OneOf(list), member),
        })
    }
}
