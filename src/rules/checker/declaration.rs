//! What a file declares about a case and a state: fields, `let`, `state` and conditions.

use super::builtin;
use super::context::{Checker, Global};
use super::error::{CheckError, Checked};
use super::fixed::FixedPart;
use crate::rules::syntax::{Assigned, Declaration, Name, SyntaxNode, WrittenDomain, WrittenField};
use crate::rules::tree::build::{apply, literal};
use crate::rules::tree::{
    Constant, Domain, FieldKind, ListField, Operation, Reading, Statement, Target, Type, Variable,
};
use crate::rules::{Offset, Span, Value};
use crate::text::message;

impl<'a> Checker<'a> {
    /// Declares a field, and fills in the values of its words.
    pub(super) fn field(
        &mut self,
        number: usize,
        kind: &mut FieldKind,
        written: &'a WrittenField<'a>,
    ) -> Checked<()> {
        let name = written.name;
        // The parser has checked that such a field is the size which the built-in name reads.
        if matches!((&kind, name.text), (FieldKind::Integer, "rows" | "cols")) {
            return Ok(());
        }
        let value_type = self.type_of_field(kind, &mut &written.values[..], name)?;
        self.define(
            name,
            Global::Value {
                reading: Reading::Field(number),
                value_type,
                height: 0,
            },
        )
    }

    /// `meanings` are the values of the words that are still to be filled in.
    fn type_of_field(
        &mut self,
        kind: &mut FieldKind,
        meanings: &mut &'a [SyntaxNode<'a>],
        name: Name<'a>,
    ) -> Checked<Type> {
        Ok(match kind {
            FieldKind::Integer => Type::Integer,
            FieldKind::Cell(_) => Type::Cell,
            FieldKind::Letters { .. } => Type::Tile.list(),
            FieldKind::Integers(_) => Type::Integer.list(),
            FieldKind::Cells(..) => Type::Cell.list(),
            FieldKind::Word(words) => {
                let (own, later) = meanings.split_at(words.len());
                *meanings = later;
                self.fill_words(words, own)?
            }
            FieldKind::List(list) => self.type_of_member(list, meanings, name)?.list(),
            FieldKind::Board(grid) => {
                self.need_boards(name.span)?;
                grid.alphabet.tile_type().board()
            }
        })
    }

    fn type_of_member(
        &mut self,
        list: &mut ListField,
        meanings: &mut &'a [SyntaxNode<'a>],
        name: Name<'a>,
    ) -> Checked<Type> {
        self.need_boards(name.span)?;
        let mut fields: Vec<(String, Type)> = Vec::new();
        for part in &mut list.parts {
            if fields.iter().any(|(earlier, _)| *earlier == part.name) {
                return Err(self.declared_twice(Name {
                    text: &part.name,
                    ..name
                }));
            }
            let part_type = self.type_of_field(&mut part.kind, meanings, name)?;
            fields.push((part.name.clone(), part_type));
        }
        Ok(if list.has_records {
            Type::Record(fields.into())
        } else {
            fields.remove(0).1
        })
    }

    fn fill_words(
        &mut self,
        words: &mut [(String, Value)],
        meanings: &'a [SyntaxNode<'a>],
    ) -> Checked<Type> {
        let values = self.expressions(meanings)?;
        for ((_, meaning), value) in words.iter_mut().zip(&values) {
            let Some(plain) = value.literal() else {
                let message = message!(
                    "a word stands for a plain value, such as `east` or `3`",
                    "단어의 값은 `east`, `3` 같은 단순한 값이어야 합니다"
                );
                return Err(self.error(value.span, message));
            };
            *meaning = plain.clone();
        }
        self.shared_type(&values)
    }

    /// Declares a name. For a variable, it gives the statement that sets its first value.
    pub(super) fn declaration(
        &mut self,
        declaration: &'a Declaration<'a>,
    ) -> Checked<Option<Statement>> {
        match declaration {
            Declaration::Let {
                name,
                parameters,
                value,
            } => self.definition(*name, parameters, value).map(|()| None),
            Declaration::State {
                name,
                domain,
                first,
            } => self.variable(*name, domain, first).map(Some),
        }
    }

    /// A `let` is a constant if it depends on the case alone, and otherwise a function.
    fn definition(
        &mut self,
        name: Name<'a>,
        parameters: &'a [Name<'a>],
        body: &'a SyntaxNode<'a>,
    ) -> Checked<()> {
        let mut names = Vec::new();
        for parameter in parameters {
            self.check_free(*parameter)?;
            if names.contains(&parameter.text) {
                return Err(self.declared_twice(*parameter));
            }
            names.push(parameter.text);
        }
        self.defining = Some(name.text);
        self.check_names(body, &mut names)?;
        self.defining = None;
        if parameters.is_empty() {
            self.deepest = 0;
            let value = self.expression(body)?;
            if value.varying_part().is_none() {
                let reading = Reading::Constant(self.constants.len());
                let value_type = value.value_type.clone();
                self.constants.push(Constant {
                    name: name.text.to_owned(),
                    value,
                });
                return self.define(
                    name,
                    Global::Value {
                        reading,
                        value_type,
                        height: self.deepest,
                    },
                );
            }
        }
        self.define(name, Global::Function { parameters, body })
    }

    fn variable(
        &mut self,
        name: Name<'a>,
        domain: &'a WrittenDomain<'a>,
        first: &'a Assigned<'a>,
    ) -> Checked<Statement> {
        let ranged = (!self.is_procedure)
            .then(|| self.domain(domain, name))
            .transpose()?;
        let number = self.variables.len();
        let span = name.span.to(first.value.span);
        let value = self.expression(&first.value)?;
        let (domain, value_type) = match ranged {
            Some(ranged) => ranged,
            None => {
                self.check_plain_first_value(domain, first, span)?;
                (Domain::Any, value.value_type.clone())
            }
        };
        let kind = self.assignment(Target::Variable(number), &value_type, first, value)?;
        self.variables.push(Variable {
            name: name.text.to_owned(),
            value_type: value_type.clone(),
            domain,
            span,
        });
        self.define(
            name,
            Global::Value {
                reading: Reading::Variable(number),
                value_type,
                height: 0,
            },
        )?;
        Ok(Statement { kind, span })
    }

    fn check_plain_first_value(
        &self,
        domain: &WrittenDomain,
        first: &Assigned,
        span: Span,
    ) -> Checked<()> {
        if matches!(domain, WrittenDomain::Missing(_)) && first.chooser.is_none() {
            return Ok(());
        }
        let message = message!(
            "a variable of a run has no range, and one first value",
            "`run` 항목의 변수에는 범위를 적지 않고, 초깃값을 하나만 줍니다"
        );
        Err(self.error(span, message).help(message!(
            "write, for instance, `state eaten = 0`",
            "예를 들어 `state eaten = 0`처럼 쓰세요"
        )))
    }

    /// A variable's range, and the type that reading the variable gives.
    fn domain(&mut self, domain: &'a WrittenDomain<'a>, name: Name) -> Checked<(Domain, Type)> {
        let span = name.span;
        let list = match domain {
            WrittenDomain::Missing(place) => {
                let message = message!(
                    "expected `:`, found `=`",
                    "이 자리에 필요한 것은 `:`인데, 실제로는 `=`입니다"
                );
                return Err(self.error(*place, message).help(message!(
                    "a variable has a range: `state {name}: 0..9 = 0`",
                    "변수에는 범위를 적어야 합니다: `state {name}: 0..9 = 0`",
                    name = name.text
                )));
            }
            WrittenDomain::Cell => return Ok((Domain::Cell, Type::Cell)),
            WrittenDomain::Direction => builtin::directions(&Offset::COMPASS, span),
            WrittenDomain::Boolean => {
                let both = [false, true]
                    .map(|boolean| literal(Value::Boolean(boolean), Type::Boolean, span));
                apply(Operation::MakeList, both, Type::Boolean.list(), span)
            }
            WrittenDomain::OneOf(nodes) | WrittenDomain::SetOf(nodes) => {
                self.spread(nodes, &Type::Nothing).map_err(noting_domains)?
            }
        };
        let list = self.fixed(list, FixedPart::Range)?;
        let member = self.scalar_member_type(&list)?;
        Ok(match (domain, list.operands_of(Operation::Range)) {
            (WrittenDomain::SetOf(_), _) => (Domain::SetOf(list), member.list()),
            (_, Some([least, most])) if member == Type::Integer => {
                (Domain::Range(least.clone(), most.clone()), member)
            }
            _ => (Domain::OneOf(list), member),
        })
    }
}

/// An unknown name in a variable's range is often a guess at the name of a type.
fn noting_domains(error: CheckError) -> CheckError {
    match error {
        CheckError::UnknownName(_) => error.note(message!(
            "a variable is a range, a list, `boolean`, \
             `direction`, `cell` or a `set of`",
            "변수의 범위로는 `0..9` 같은 범위, 리스트, `boolean`, \
             `direction`, `cell`, `set of` 중 하나를 씁니다"
        )),
        CheckError::Other(_) => error,
    }
}
