//! What the checker knows at a place in the file: the names in sight, and what they mean.

use super::builtin;
use super::error::{CheckError, Checked};
use crate::rules::source::{DEEPEST_NESTING, Source, Span};
use crate::rules::syntax::{Declaration, InputSection, Name, SyntaxNode};
use crate::rules::tree::build::{apply, literal, read};
use crate::rules::tree::{
    Alphabet, BoardOperation, Constant, Expression, Operation, Reading, Size, Type, Variable,
};
use crate::rules::{Offset, Value};
use crate::text::{Diagnostic, Message, Worded, message};

/// The built-in names that no other name may hide.
const FIXED_NAMES: [&str; 5] = ["here", "tile", "grid", "rows", "cols"];
/// The names that only an answer can read.
const RESULTS: [(&str, Reading); 4] = [
    ("case", Reading::Case),
    ("cost", Reading::Cost),
    ("reached", Reading::Reached),
    ("farthest", Reading::Farthest),
];
const RUN_RESULTS: [(&str, Reading); 3] = [
    ("round", Reading::Round),
    ("best", Reading::Best),
    ("ways", Reading::Ways),
];
const LAYER_MOVES: [(&str, Offset); 2] = [("above", Offset::ABOVE), ("below", Offset::BELOW)];
const MOST_NAMES: usize = 1000;

pub(super) struct Checker<'a> {
    pub(super) source: &'a Source,
    pub(super) alphabet: &'a Alphabet,
    pub(super) is_procedure: bool,
    /// Whether a condition is being checked. That may use all that a procedure may.
    pub(super) is_in_condition: bool,
    /// The rows of one layer, if a procedure's grid has layers.
    pub(super) layer_height: Option<Size>,
    /// What a run lets a name read here, unless the rules declare that name.
    pub(super) run_results: Vec<Reading>,
    globals: Vec<(&'a str, Global<'a>)>,
    /// The names of all fields and declarations, even those that come later in the file.
    pub(super) declared: Vec<&'a str>,
    /// How many globals are in sight. A function sees only earlier ones, so it cannot recurse.
    pub(super) visible: usize,
    /// The `let` whose value is being checked.
    pub(super) defining: Option<&'a str>,
    /// The locals in sight, the innermost last.
    pub(super) scope: Vec<(&'a str, Local)>,
    /// What the answer's text can read here.
    pub(super) results: &'static [Reading],
    pub(super) constants: Vec<Constant>,
    pub(super) variables: Vec<Variable>,
    /// The name of each local's slot.
    pub(super) locals: Vec<String>,
    /// How deep the expression at hand is nested, with functions inlined.
    pub(super) depth: usize,
    /// The greatest depth within the constant at hand.
    pub(super) deepest: usize,
    /// How many expressions have been checked.
    pub(super) nodes: usize,
}

#[derive(Clone)]
pub(super) enum Global<'a> {
    /// `height` is how deep its evaluation nests.
    Value {
        reading: Reading,
        value_type: Type,
        height: usize,
    },
    /// Also a `let` with no parameters that reads the state.
    Function {
        parameters: &'a [Name<'a>],
        body: &'a SyntaxNode<'a>,
    },
}

#[derive(Clone)]
pub(super) struct Local {
    pub(super) value: Expression,
    pub(super) can_change: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn new(
        source: &'a Source,
        input: &'a InputSection<'a>,
        declarations: &'a [Declaration<'a>],
        is_procedure: bool,
    ) -> Self {
        let grid = &input.layout.grid;
        let are_layers_apart = is_procedure && grid.layers.is_some();
        let fields = input.fields.iter().map(|field| field.name.text);
        let declarations = input.declarations.iter().chain(declarations);
        let declared = declarations.map(|declaration| match declaration {
            Declaration::Let { name, .. } | Declaration::State { name, .. } => name.text,
        });
        Self {
            source,
            alphabet: &grid.alphabet,
            is_procedure,
            is_in_condition: false,
            layer_height: grid
                .size
                .filter(|_| are_layers_apart)
                .map(|(height, _)| height),
            run_results: Vec::new(),
            globals: Vec::new(),
            declared: fields.chain(declared).collect(),
            visible: 0,
            defining: None,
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

    pub(super) fn error(&self, span: Span, message: Message) -> CheckError {
        self.source.error(span, message).into()
    }

    /// Says that an expression has the wrong type. `expected` is a type or another noun phrase.
    pub(super) fn mismatch(&self, found: &Expression, expected: impl Worded) -> CheckError {
        let message = message!(
            "expected {expected}, found {found}",
            "이 자리에 필요한 것은 {expected}인데, 실제로는 {found}입니다",
            expected,
            found = found.value_type
        );
        let error = self.error(found.span, message);
        match (&found.value_type, self.alphabet) {
            (Type::Tile, Alphabet::Integers { .. }) => error.help(help_with_integer_tiles()),
            (Type::Turn, _) => error.help(help_with_directions()),
            _ => error,
        }
    }

    pub(super) fn has_boards(&self) -> bool {
        self.is_procedure || self.is_in_condition
    }

    /// Refuses what a search cannot use.
    pub(super) fn need_boards(&self, span: Span) -> Checked<()> {
        if self.has_boards() {
            return Ok(());
        }
        let message = message!(
            "rules with a `start` and actions cannot use this",
            "`start` 항목과 행동이 있는 규칙에서는 쓸 수 없습니다"
        );
        Err(self.error(span, message).note(message!(
            "it belongs to a formula or a `run`",
            "수식으로만 된 규칙이나 `run` 항목이 있는 규칙에서 쓸 수 있습니다"
        )))
    }

    /// A local that no name reads.
    pub(super) fn hidden_local(&mut self) -> usize {
        self.locals.push(String::new());
        self.locals.len() - 1
    }

    pub(super) fn reach_depth(&mut self, depth: usize, span: Span) -> Checked<()> {
        self.deepest = self.deepest.max(depth);
        if depth > DEEPEST_NESTING {
            return Err(self.source.nested_too_deeply(span).into());
        }
        Ok(())
    }

    /// Refuses a new name that would hide a fixed one, or that is one too many.
    pub(super) fn check_free(&self, name: Name) -> Checked<()> {
        let Name { text, span } = name;
        if FIXED_NAMES.contains(&text) {
            let message = message!(
                "`{text}` is built in, and cannot name anything else",
                "`{text}` 이름은 내장되어 있어 다른 것에 붙일 수 없습니다"
            );
            return Err(self.error(span, message));
        }
        if self.globals.len() + self.scope.len() >= MOST_NAMES {
            return Err(self.error(
                span,
                message!(
                    "there are more than {MOST_NAMES} names",
                    "이름이 {MOST_NAMES}개를 넘습니다"
                ),
            ));
        }
        Ok(())
    }

    pub(super) fn declared_twice(&self, name: Name) -> CheckError {
        let Name { text, span } = name;
        let message = message!(
            "`{text}` is declared twice",
            "`{text}` 이름이 두 번 선언되었습니다"
        );
        self.error(span, message)
    }

    pub(super) fn define(&mut self, name: Name<'a>, global: Global<'a>) -> Checked<()> {
        self.check_free(name)?;
        if self
            .globals
            .iter()
            .any(|(earlier, _)| *earlier == name.text)
        {
            return Err(self.declared_twice(name));
        }
        self.globals.push((name.text, global));
        self.visible = self.globals.len();
        Ok(())
    }

    /// Brings a local with a slot of its own into scope.
    pub(super) fn bind(
        &mut self,
        name: Name<'a>,
        value_type: Type,
        can_change: bool,
    ) -> Checked<usize> {
        self.check_free(name)?;
        let slot = self.locals.len();
        self.locals.push(name.text.to_owned());
        let value = read(Reading::Local(slot), value_type, name.span);
        self.scope.push((name.text, Local { value, can_change }));
        Ok(slot)
    }

    /// Forgets, afterwards, the locals that were bound inside.
    pub(super) fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let length = self.scope.len();
        let checked = inner(self);
        self.scope.truncate(length);
        checked
    }

    pub(super) fn local(&self, name: &str) -> Option<&Local> {
        self.scope
            .iter()
            .rev()
            .find(|(bound, _)| *bound == name)
            .map(|(_, local)| local)
    }

    /// The global in sight with this name, and its number.
    pub(super) fn global(&self, name: &str) -> Option<(usize, Global<'a>)> {
        let number = self.globals[..self.visible]
            .iter()
            .position(|(declared, _)| *declared == name)?;
        Some((number, self.globals[number].1.clone()))
    }

    /// What a name reads.
    pub(super) fn named(&mut self, name: Name<'a>) -> Checked<Expression> {
        let span = name.span;
        if let Some(local) = self.local(name.text) {
            return Ok(Expression {
                span,
                ..local.value.clone()
            });
        }
        if let Some((_, reading)) = self.results_in_sight().find(|(word, _)| *word == name.text) {
            self.check_unambiguous(name)?;
            let value_type = if reading == Reading::Reached {
                Type::Cell.list()
            } else {
                Type::Integer
            };
            return Ok(read(reading, value_type, span));
        }
        if self.is_procedure && matches!(name.text, "here" | "tile") {
            return Err(self.no_agent(name.text, span));
        }
        match self.global(name.text) {
            Some((
                _,
                Global::Value {
                    reading,
                    value_type,
                    height,
                },
            )) => {
                self.reach_depth(self.depth + height, span)?;
                Ok(read(reading, value_type, span))
            }
            Some((_, Global::Function { .. })) => self.call(name, &[], span),
            None => builtin::value(name.text, self.alphabet, span)
                .or_else(|| self.value_of_procedures(name))
                .ok_or_else(|| self.unresolved(name, &[])),
        }
    }

    /// The built-in values that a search does not have.
    pub(super) fn value_of_procedures(&self, Name { text, span }: Name) -> Option<Expression> {
        if text == "grid" && self.has_boards() {
            let operation = Operation::OnBoards(BoardOperation::Grid);
            return Some(apply(
                operation,
                [],
                self.alphabet.tile_type().board(),
                span,
            ));
        }
        if let Some((_, offset)) = LAYER_MOVES.iter().find(|(word, _)| *word == text) {
            let direction = literal(Value::Direction(*offset), Type::Direction, span);
            return self.layer_height.is_some().then_some(direction);
        }
        let (_, reading) = RUN_RESULTS.iter().find(|(word, _)| *word == text)?;
        let is_in_sight = self.run_results.contains(reading);
        is_in_sight.then(|| read(*reading, Type::Integer, span))
    }

    pub(super) fn no_agent(&self, word: &str, span: Span) -> CheckError {
        let message = message!(
            "`{word}` needs an agent, and only rules with a `start` have one",
            "`{word}` 표현은 움직이는 주체가 있어야 하므로, `start` 항목이 있는 규칙에서만 쓸 수 있습니다"
        );
        self.error(span, message)
    }

    fn results_in_sight(&self) -> impl Iterator<Item = (&'static str, Reading)> + use<> {
        let readable = self.results;
        RESULTS
            .into_iter()
            .filter(move |(_, reading)| readable.contains(reading))
    }

    /// In the answer, neither a result nor the user's own name may silently hide the other.
    pub(super) fn check_unambiguous(&self, name: Name) -> Checked<()> {
        if self.global(name.text).is_none() {
            return Ok(());
        }
        let message = message!(
            "`{name}` is both a name of yours and a result that the answer can print",
            "`{name}` 이름은 직접 선언한 이름이면서 \
             답에 출력할 수 있는 결과의 이름이기도 합니다",
            name = name.text
        );
        Err(self
            .error(name.span, message)
            .help(message!("rename yours", "직접 선언한 쪽의 이름을 바꾸세요")))
    }

    /// Says why a name means nothing here. It may also be a slip for one of `parameters`.
    pub(super) fn unresolved(&self, name: Name, parameters: &[&str]) -> CheckError {
        let Name { text: name, span } = name;
        if self.defining == Some(name) {
            let message = message!(
                "`{name}` uses itself, and rules have no recursion",
                "`{name}` 정의에서 자기 자신을 쓰는데, 규칙에서는 재귀를 쓸 수 없습니다"
            );
            self.error(span, message).help(message!(
                "go over a list with `sum`, `any` or `all`, or let an action repeat the step",
                "`sum`, `any`, `all` 함수로 리스트를 순회하거나, 반복할 부분을 행동으로 만드세요"
            ))
        } else if self.declared.contains(&name) {
            let message = message!(
                "`{name}` is used before it is declared",
                "`{name}` 이름을 선언하기 전에 사용했습니다"
            );
            let error = self.error(span, message);
            error.help(message!(
                "a `let` or a `state` can use only those above it",
                "`let`, `state` 선언에서는 그보다 위에 선언한 것만 쓸 수 있습니다"
            ))
        } else if name == "cost" && self.results.is_empty() {
            let message = message!(
                "rules cannot read the cost so far",
                "규칙에서는 지금까지의 비용을 읽을 수 없습니다"
            );
            let error = self.error(span, message);
            error.help(message!(
                "use `deadline` or `raise`, or keep a clock in the state",
                "`deadline` 또는 `raise` 문을 쓰거나, 상태에 시간 변수를 두세요"
            ))
        } else if name == "grid" {
            let message = message!(
                "the grid is read one cell at a time",
                "격자는 한 번에 한 칸씩만 읽을 수 있습니다"
            );
            let error = self.error(span, message);
            error.help(message!("write `grid[here]`", "`grid[here]`처럼 쓰세요"))
        } else if builtin::is_function(name) {
            let message = message!("`{name}` is a function", "`{name}` 함수를 값처럼 썼습니다");
            let error = self.error(span, message);
            error.help(message!(
                "call it: `{name}(…)`",
                "`{name}(…)`처럼 호출하세요"
            ))
        } else {
            CheckError::UnknownName(self.unknown(name, span, parameters))
        }
    }

    fn unknown(&self, name: &str, span: Span, parameters: &[&str]) -> Diagnostic {
        let message = message!("unknown name `{name}`", "알 수 없는 이름입니다: `{name}`");
        let error = self.source.error(span, message);
        match name {
            "cost" => error.note(message!(
                "only the first text of an answer knows the cost, \
                 and only if there is a goal",
                "비용은 목표가 있을 때 `answer`의 첫 번째 문자열에서만 읽을 수 있습니다"
            )),
            "route" => error.note(message!(
                "`{{route}}` stands alone, \
                 in the first text of an answer, if there is a goal",
                "`{{route}}` 표기는 목표가 있을 때 `answer`의 \
                 첫 번째 문자열에서 단독으로만 쓸 수 있습니다"
            )),
            "reached" | "farthest" => error.note(message!(
                "only the answer of a problem with no goal can read this",
                "이 값은 목표가 없는 문제의 `answer`에서만 읽을 수 있습니다"
            )),
            "round" if self.is_procedure => error.note(message!(
                "only a run with `rounds` counts them, and its answer only if it does not choose",
                "라운드 수는 `rounds` 문이 있을 때만 셉니다. 선택이 있으면 `answer`에서는 읽을 수 없습니다"
            )),
            "best" | "ways" if self.is_procedure => error.note(message!(
                "only the first text of a run's answer knows `ways`, \
                 and `best` if the run ends in `minimise` or `maximise`",
                "`ways` 값은 `run` 항목이 있을 때 `answer`의 첫 번째 문자열에서만 읽을 수 있고, \
                 `best` 값에는 `minimise` 또는 `maximise` 문도 필요합니다"
            )),
            "up" | "down" => error.help(help_with_directions()),
            "case" => error
                .note(message!(
                    "only the answer knows the number of the case",
                    "케이스 번호는 `answer`에서만 읽을 수 있습니다"
                ))
                .help(message!(
                    "if it is a line of the input, write `cases numbered`",
                    "입력에 케이스 번호 줄이 있다면 `cases numbered` 줄을 쓰세요"
                )),
            _ => {
                let mut names: Vec<&str> = self.scope.iter().map(|(name, _)| *name).collect();
                names.extend(&self.declared);
                names.extend(parameters);
                names.extend(self.results_in_sight().map(|(name, _)| name));
                let built_in: Vec<&str> = builtin::names().collect();
                error.suggesting(name, names.into_iter().chain(built_in))
            }
        }
    }
}

pub(super) fn help_with_integer_tiles() -> Message {
    message!(
        "the tiles of this grid are integers, with no quotes",
        "이 격자의 타일은 정수이므로 따옴표 없이 씁니다"
    )
}

fn help_with_directions() -> Message {
    message!(
        "the directions are `north`, `east`, \
         `south` and `west`; `left` and `right` turn one",
        "방향은 `north`, `east`, `south`, `west`입니다. \
         `left`, `right` 값은 방향을 돌리는 회전입니다"
    )
}
