//! The types of expressions: of operators, lists and tables. Calls have a file of their own.

use hashbrown::HashSet;

use super::context::{Checker, help_with_integer_tiles};
use super::error::{CheckError, Checked};
use crate::rules::syntax::{Name, NodeKind, SyntaxNode};
use crate::rules::tree::build::{apply, integer, layer_of, literal, shifted};
use crate::rules::tree::{Alphabet, Expression, ExpressionKind, Operation, Reading, Type};
use crate::rules::{Span, Value};
use crate::text::{Message, message};

/// Inlining can double the tree with every function, so its size needs a limit of its own.
const MOST_NODES: usize = 100_000;

/// A part of the rules that may depend on the case alone.
#[derive(Clone, Copy)]
pub(super) enum FixedPart {
    Condition,
    DistanceField,
    EnterTiles,
    Picture,
    Range,
    Rounds,
    StartPlace,
}

impl FixedPart {
    fn complaint(self) -> Message {
        match self {
            Self::Condition => {
                message!(
                    "a condition cannot depend on the state",
                    "입력 조건은 상태에 따라 달라질 수 없습니다"
                )
            }
            Self::DistanceField => {
                message!(
                    "a distance field cannot depend on the state",
                    "거리 맵은 상태에 따라 달라질 수 없습니다"
                )
            }
            Self::EnterTiles => message!(
                "the tiles of an `enter` cannot depend on the state",
                "`enter`의 타일은 상태에 따라 달라질 수 없습니다"
            ),
            Self::Picture => message!(
                "a picture's tiles and goal cannot depend on the state",
                "`picture` 항목의 타일과 목표는 상태에 따라 달라질 수 없습니다"
            ),
            Self::Range => message!(
                "a variable's range cannot depend on the state",
                "변수의 범위는 상태에 따라 달라질 수 없습니다"
            ),
            Self::Rounds => message!(
                "the number of rounds cannot depend on the state; end them with `until`",
                "라운드 수는 상태에 따라 달라질 수 없습니다. `until` 조건으로 끝내세요"
            ),
            Self::StartPlace => {
                message!(
                    "the place to start at cannot depend on the state",
                    "시작점은 상태에 따라 달라질 수 없습니다"
                )
            }
        }
    }
}

/// A stretch of a list that is being put together.
enum ListPart {
    Members(Vec<Expression>),
    /// A list whose members are spread out.
    Spread(Expression),
}

impl<'a> Checker<'a> {
    pub(super) fn expression(&mut self, node: &'a SyntaxNode<'a>) -> Checked<Expression> {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            let message = message!(
                "with every function written out, the rules have over {MOST_NODES} parts",
                "함수를 모두 펼치면 규칙의 구성 요소가 {MOST_NODES}개를 넘습니다"
            );
            return Err(self.error(node.span, message));
        }
        self.depth += 1;
        self.reach_depth(self.depth, node.span)?;
        let checked = self.by_kind(node);
        self.depth -= 1;
        checked
    }

    /// An expression that must have this type.
    pub(super) fn typed(
        &mut self,
        node: &'a SyntaxNode<'a>,
        expected: &Type,
    ) -> Checked<Expression> {
        let found = self.expression(node)?;
        self.fit(found, expected)
    }

    pub(super) fn fit(&self, found: Expression, expected: &Type) -> Checked<Expression> {
        match found.value_type.unify(expected) {
            Some(_) => Ok(found),
            // It fits a list of anything.
            None if *expected == Type::Nothing.list() => {
                Err(self.mismatch(&found, message!("a list", "리스트")))
            }
            None => Err(self.mismatch(&found, expected)),
        }
    }

    /// An expression that must be a single value.
    pub(super) fn scalar(&mut self, node: &'a SyntaxNode<'a>) -> Checked<Expression> {
        let found = self.expression(node)?;
        if !found.value_type.is_scalar() {
            return Err(self.mismatch(&found, message!("a single value", "단일 값")));
        }
        Ok(found)
    }

    /// Refuses an expression that depends on more than the case.
    pub(super) fn fixed(&self, expression: Expression, part: FixedPart) -> Checked<Expression> {
        let Some(varying) = expression.varying_part() else {
            return Ok(expression);
        };
        let (Some(Reading::Local(slot)), FixedPart::DistanceField) = (varying.reading(), part)
        else {
            return Err(self.error(varying.span, part.complaint()));
        };
        let name = &self.locals[slot];
        let message = message!(
            "a distance field cannot depend on `{name}`, which may differ each time",
            "거리 맵은 매번 달라질 수 있는 `{name}` 값에 따라 달라질 수 없습니다"
        );
        Err(self.error(varying.span, message).help(message!(
            "a field is worked out once for a case; give each its own `let`, with no parameter",
            "거리 맵은 케이스마다 한 번만 계산합니다. 맵마다 매개변수 없는 `let` 선언을 따로 쓰세요"
        )))
    }

    pub(super) fn expressions(&mut self, nodes: &'a [SyntaxNode<'a>]) -> Checked<Vec<Expression>> {
        nodes.iter().map(|node| self.expression(node)).collect()
    }

    fn by_kind(&mut self, node: &'a SyntaxNode<'a>) -> Checked<Expression> {
        let parts = &node.parts[..];
        let span = node.span;
        match node.kind {
            NodeKind::Integer(value) => Ok(integer(value, span)),
            NodeKind::Tile(tile) => Ok(literal(Value::Tile(tile), Type::Tile, span)),
            NodeKind::Text(ref text) => self.tiles_of_text(text, span),
            NodeKind::Name(text) => self.named(Name { text, span }),
            NodeKind::List => self.list(parts, span),
            NodeKind::Table => self.table(parts, span),
            NodeKind::Operator(operation) => {
                let operands = self.expressions(parts)?;
                self.operator(operation, operands, span)
            }
            NodeKind::And => self.connective(ExpressionKind::And, parts, span),
            NodeKind::Or => self.connective(ExpressionKind::Or, parts, span),
            NodeKind::If => self.conditional(parts, span),
            NodeKind::Call(function) => self.call(function, parts, span),
            NodeKind::Quantify(function, member) => self.quantified(function, member, parts, span),
            NodeKind::Index => self.indexed(parts, span),
            NodeKind::Member(member) => self.member(&parts[0], member, span),
            NodeKind::Everywhere => Ok(apply(Operation::Everywhere, [], Type::Cell.list(), span)),
            NodeKind::Record(ref names) => self.record(names, parts, span),
            NodeKind::Empty(ref member) => {
                self.need_boards(span)?;
                Ok(apply(Operation::MakeList, [], member.clone().list(), span))
            }
            NodeKind::Sweep(kind) => self.sweep(kind, parts, span),
            NodeKind::Clause(..) => unreachable!("a sweep checks its own clauses"),
        }
    }

    fn connective(
        &mut self,
        kind: fn(Box<[Expression; 2]>) -> ExpressionKind,
        parts: &'a [SyntaxNode<'a>],
        span: Span,
    ) -> Checked<Expression> {
        let sides = [
            self.typed(&parts[0], &Type::Boolean)?,
            self.typed(&parts[1], &Type::Boolean)?,
        ];
        Ok(Expression {
            kind: kind(Box::new(sides)),
            value_type: Type::Boolean,
            span,
        })
    }

    fn conditional(&mut self, parts: &'a [SyntaxNode<'a>], span: Span) -> Checked<Expression> {
        let condition = self.typed(&parts[0], &Type::Boolean)?;
        let sides = [self.expression(&parts[1])?, self.expression(&parts[2])?];
        let value_type = self.shared_type(&sides)?;
        let [then, otherwise] = sides;
        Ok(Expression {
            kind: ExpressionKind::If(Box::new([condition, then, otherwise])),
            value_type,
            span,
        })
    }

    fn indexed(&mut self, parts: &'a [SyntaxNode<'a>], span: Span) -> Checked<Expression> {
        if matches!(parts[0].kind, NodeKind::Name("grid")) {
            let cell = self.expression(&parts[1])?;
            if self.has_boards() && cell.value_type.member().is_some() {
                let grid = self.expression(&parts[0])?;
                return self.several_parts(grid, cell, span);
            }
            let cell = self.fit(cell, &Type::Cell)?;
            return Ok(apply(
                Operation::TileAt,
                [cell],
                self.alphabet.tile_type(),
                span,
            ));
        }
        if matches!(parts[0].kind, NodeKind::Index)
            && matches!(parts[0].parts[0].kind, NodeKind::Name("grid"))
        {
            let message = message!(
                "the grid takes one index, a cell",
                "격자의 인덱스는 칸 하나뿐입니다"
            );
            let error = self.error(span, message);
            return Err(error.help(message!(
                "write `grid[cell(row, col)]`",
                "`grid[cell(row, col)]`처럼 쓰세요"
            )));
        }
        let whole = self.expression(&parts[0])?;
        let (operation, key_type, result) = match whole.value_type.clone() {
            Type::List(member) if *member != Type::Nothing => {
                (Operation::Index, Type::Integer, *member)
            }
            Type::Table(key, value) => (Operation::Lookup, *key, *value),
            Type::Board(member) => (Operation::BoardAt, Type::Cell, *member),
            _ => {
                return Err(self.mismatch(
                    &whole,
                    message!("a list, a table or a board", "리스트, 테이블 또는 보드"),
                ));
            }
        };
        let key = self.expression(&parts[1])?;
        if self.has_boards() && operation != Operation::Lookup && key.value_type.member().is_some()
        {
            return self.several_parts(whole, key, span);
        }
        let key = self.fit(key, &key_type)?;
        Ok(apply(operation, [whole, key], result, span))
    }

    fn member(
        &mut self,
        whole: &'a SyntaxNode<'a>,
        member: Name,
        span: Span,
    ) -> Checked<Expression> {
        let whole = self.expression(whole)?;
        self.member_of(whole, member, span)
    }

    pub(super) fn member_of(
        &mut self,
        whole: Expression,
        member: Name,
        span: Span,
    ) -> Checked<Expression> {
        match (&whole.value_type, self.layer_height) {
            (Type::Record(_), _) => return self.field_of(whole, member, span),
            (Type::List(_), _) if self.has_boards() => {
                return self.member_of_each(whole, member, span);
            }
            (Type::Cell, Some(height)) if member.text == "layer" => {
                return Ok(layer_of(whole, height, span));
            }
            _ => {}
        }
        if !matches!(whole.value_type, Type::Cell | Type::Direction) {
            return Err(self.mismatch(&whole, message!("a cell or a direction", "칸 또는 방향")));
        }
        let operation = match member.text {
            "row" => Operation::Row,
            "col" => Operation::Col,
            other => {
                let message = message!(
                    "expected `row` or `col`, found `{other}`",
                    "이 자리에 필요한 것은 `row` 또는 `col`인데, 실제로는 `{other}`입니다"
                );
                return Err(self.error(member.span, message));
            }
        };
        Ok(apply(operation, [whole], Type::Integer, span))
    }

    /// Applies an operator, or the operation that it stands for with operands of these types.
    pub(super) fn operator(
        &self,
        operation: Operation,
        mut operands: Vec<Expression>,
        span: Span,
    ) -> Checked<Expression> {
        use Operation::{
            Add, Divide, Equal, Greater, GreaterOrEqual, In, Less, LessOrEqual, Multiply, Negate,
        };
        use Operation::{Not, NotEqual, Range, Remainder, Subtract};
        use Type::{Boolean, Cell, Direction, Integer, List, Tile};

        let types: Vec<Type> = operands
            .iter()
            .map(|operand| operand.value_type.clone())
            .collect();
        let shared = types[0].unify(&types[types.len() - 1]);
        let result = match (operation, &types[..], shared) {
            (Not, [Boolean], _) => Boolean,
            (Not, ..) => return Err(self.mismatch(&operands[0], Boolean)),
            (Negate, [same @ (Integer | Direction)], _) => same.clone(),
            (Negate, ..) => {
                return Err(self.mismatch(
                    &operands[0],
                    message!("an integer or a direction", "정수 또는 방향"),
                ));
            }
            (Add | Subtract | Multiply | Divide | Remainder, [Integer, Integer], _) => Integer,
            (Add | Subtract, [Cell, Direction], _) | (Add, [Direction, Cell], _)
                if self.layer_height.is_some() =>
            {
                return Ok(shifted(operation, operands, span));
            }
            (
                Add | Subtract,
                [same @ Tile, Integer] | [same @ (Cell | Direction), Direction],
                _,
            ) => same.clone(),
            (Subtract, [Tile, Tile], _) => Integer,
            (Subtract, [Cell, Cell], _) | (Multiply, [Direction, Integer], _) => Direction,
            (Multiply, [Integer, Direction], _) | (Add, [Integer, Tile] | [Direction, Cell], _) => {
                // The tree knows these in one order only.
                operands.reverse();
                types[1].clone()
            }
            (Less | LessOrEqual | Greater | GreaterOrEqual, _, Some(Integer | Tile)) => Boolean,
            (Range, _, Some(same @ (Integer | Tile))) => same.list(),
            (Equal | NotEqual, _, Some(same)) if same.is_scalar() => Boolean,
            (Equal | NotEqual, _, Some(Type::Board(_) | Type::Record(_))) if self.has_boards() => {
                Boolean
            }
            (In, [value, List(member)], _) if value.is_plain() && value.unify(member).is_some() => {
                Boolean
            }
            (Add, _, Some(list @ List(_))) => {
                return Ok(apply(Operation::Join, operands, list, span));
            }
            (Subtract, _, Some(List(member))) if member.is_plain() => {
                return Ok(apply(Operation::Without, operands, List(member), span));
            }
            (Equal | NotEqual, _, Some(List(member))) if member.is_plain() => {
                let same = apply(Operation::SameMembers, operands, Boolean, span);
                return Ok(if operation == Equal {
                    same
                } else {
                    apply(Not, [same], Boolean, span)
                });
            }
            _ => return Err(self.wrong_operands(operation, &types[0], &types[1], span)),
        };
        Ok(apply(operation, operands, result, span))
    }

    fn wrong_operands(
        &self,
        operation: Operation,
        left: &Type,
        right: &Type,
        span: Span,
    ) -> CheckError {
        let error = self.error(span, cannot_operate(operation, left, right));
        let [left_member, right_member] = [left, right].map(|side| side.member().unwrap_or(side));
        match (left_member, right_member) {
            (Type::Tile, Type::Integer) | (Type::Integer, Type::Tile) => match self.alphabet {
                Alphabet::Characters(_) => error.help(message!(
                    "the tiles of this grid are characters, \
                     such as '1'; `digit(tile)` is a digit's value",
                    "이 격자의 타일은 '1' 같은 문자입니다. 숫자 값은 `digit(tile)`처럼 구합니다"
                )),
                Alphabet::Integers { .. } => error.help(help_with_integer_tiles()),
            },
            (Type::Cell, Type::Tile) | (Type::Tile, Type::Cell) => error.help(message!(
                "the tile at a cell is `grid[p]`",
                "어떤 칸의 타일은 `grid[p]`처럼 읽습니다"
            )),
            _ if operation == Operation::Equal && right.member() == Some(left) => error.help(
                message!("membership is `in`", "포함 여부는 `in` 연산자로 검사합니다"),
            ),
            _ => error,
        }
    }

    /// The one type that all the values have.
    pub(super) fn shared_type(&self, values: &[Expression]) -> Checked<Type> {
        values.iter().try_fold(Type::Nothing, |so_far, value| {
            so_far
                .unify(&value.value_type)
                .ok_or_else(|| self.mismatch(value, &so_far))
        })
    }

    /// The type of a list's members.
    pub(super) fn member_type(&self, list: &Expression) -> Checked<Type> {
        match list.value_type.member() {
            Some(Type::Nothing) => {
                let message = message!(
                    "this list is always empty",
                    "이 리스트는 항상 비어 있습니다"
                );
                Err(self.error(list.span, message))
            }
            Some(member) => Ok(member.clone()),
            None => Err(self.mismatch(list, message!("a list", "리스트"))),
        }
    }

    /// The type of a list's members, which must be single values.
    pub(super) fn scalar_member_type(&self, list: &Expression) -> Checked<Type> {
        let member = self.member_type(list)?;
        if !member.is_scalar() {
            return Err(self.mismatch(
                list,
                message!("a list of single values", "단일 값의 리스트"),
            ));
        }
        Ok(member)
    }

    fn tiles_of_text(&self, text: &str, span: Span) -> Checked<Expression> {
        self.source.check_tiles(text, span)?;
        let tiles: Vec<_> = text
            .chars()
            .map(|tile| literal(Value::Tile(tile), Type::Tile, span))
            .collect();
        Ok(apply(Operation::MakeList, tiles, Type::Tile.list(), span))
    }

    /// `[a, b, c..d]`.
    pub(super) fn list(&mut self, nodes: &'a [SyntaxNode<'a>], span: Span) -> Checked<Expression> {
        self.gather(nodes, &Type::Nothing, span, |node, _| {
            matches!(node.kind, NodeKind::Operator(Operation::Range))
        })
    }

    /// Values and lists of them, as one list: `'a'..'f', '#'`. There is at least one node.
    pub(super) fn spread(
        &mut self,
        nodes: &'a [SyntaxNode<'a>],
        member: &Type,
    ) -> Checked<Expression> {
        let span = nodes[0].span.to(nodes[nodes.len() - 1].span);
        self.gather(nodes, member, span, |_, value| {
            value.value_type.member().is_some()
        })
    }

    /// One list of all the nodes. Those that pass `is_spread` give their members, not themselves.
    fn gather(
        &mut self,
        nodes: &'a [SyntaxNode<'a>],
        member: &Type,
        span: Span,
        is_spread: fn(&SyntaxNode, &Expression) -> bool,
    ) -> Checked<Expression> {
        let mut member = member.clone();
        let mut parts = Vec::new();
        for node in nodes {
            let value = self.expression(node)?;
            let is_spread = is_spread(node, &value);
            let found = match value.value_type.member() {
                Some(inner) if is_spread => inner,
                _ => &value.value_type,
            };
            member = member
                .unify(found)
                .ok_or_else(|| self.mismatch(&value, &member))?;
            match parts.last_mut() {
                _ if is_spread => parts.push(ListPart::Spread(value)),
                Some(ListPart::Members(members)) => members.push(value),
                _ => parts.push(ListPart::Members(vec![value])),
            }
        }
        let list_type = member.list();
        let lists = parts.into_iter().map(|part| match part {
            ListPart::Members(members) => {
                apply(Operation::MakeList, members, list_type.clone(), span)
            }
            ListPart::Spread(list) => list,
        });
        let mut lists: Vec<Expression> = lists.collect();
        Ok(match lists.len() {
            0 => apply(Operation::MakeList, [], list_type, span),
            1 => lists.remove(0),
            _ => apply(Operation::Join, lists, list_type, span),
        })
    }

    /// A list of this grid's tiles.
    pub(super) fn tiles(&mut self, nodes: &'a [SyntaxNode<'a>]) -> Checked<Expression> {
        let tiles = self.spread(nodes, &self.alphabet.tile_type())?;
        self.check_tiles_exist(&tiles)?;
        Ok(tiles)
    }

    /// Refuses a tile that no grid can hold. A range is not checked: it may well be wider.
    fn check_tiles_exist(&self, tiles: &Expression) -> Checked<()> {
        match &tiles.kind {
            ExpressionKind::Apply(Operation::MakeList | Operation::Join, parts) => parts
                .iter()
                .try_for_each(|part| self.check_tiles_exist(part)),
            ExpressionKind::Literal(tile) if !self.alphabet.contains(tile.integer()) => {
                let message = message!(
                    "the grid never holds `{tile}`",
                    "격자에 나올 수 없는 타일입니다: `{tile}`"
                );
                let error = self.error(tiles.span, message);
                if *tile == self.alphabet.outside() {
                    return Err(error);
                }
                Err(error.help(message!(
                    "its tiles are listed after `of`",
                    "격자의 타일은 `of` 뒤에 적은 것뿐입니다"
                )))
            }
            _ => Ok(()),
        }
    }

    /// A list of cells, given as cells or by their tiles.
    pub(super) fn places(&mut self, nodes: &'a [SyntaxNode<'a>]) -> Checked<Expression> {
        let list = self.spread(nodes, &Type::Nothing)?;
        let member = self.member_type(&list)?;
        let span = list.span;
        if member == Type::Cell {
            Ok(list)
        } else if member == self.alphabet.tile_type() {
            self.check_tiles_exist(&list)?;
            Ok(apply(Operation::Cells, [list], Type::Cell.list(), span))
        } else {
            Err(self.mismatch(
                &Expression {
                    value_type: member,
                    ..list
                },
                message!("cells, or tiles of the grid", "칸 또는 격자의 타일"),
            ))
        }
    }

    fn table(&mut self, nodes: &'a [SyntaxNode<'a>], span: Span) -> Checked<Expression> {
        let mut keys = Vec::new();
        let mut values = Vec::new();
        let mut written = HashSet::new();
        for entry in nodes.chunks(2) {
            let key = self.scalar(&entry[0])?;
            if !written.insert(self.source.quote(key.span)) {
                let message = message!(
                    "this key is already in the table",
                    "테이블에 이미 있는 키입니다"
                );
                return Err(self.error(key.span, message));
            }
            keys.push(key);
            values.push(self.expression(&entry[1])?);
        }
        let key = self.shared_type(&keys)?;
        let value = self.shared_type(&values)?;
        let keys = apply(Operation::MakeList, keys, key.clone().list(), span);
        let values = apply(Operation::MakeList, values, value.clone().list(), span);
        let table_type = Type::Table(Box::new(key), Box::new(value));
        Ok(apply(Operation::MakeList, [keys, values], table_type, span))
    }
}

fn cannot_operate(operation: Operation, left: &Type, right: &Type) -> Message {
    match operation {
        Operation::Add => {
            message!(
                "cannot add {right} to {left}",
                "{left} 값에 {right} 값을 더할 수 없습니다",
                left,
                right
            )
        }
        Operation::Subtract => {
            message!(
                "cannot subtract {right} from {left}",
                "{left} 값에서 {right} 값을 뺄 수 없습니다",
                left,
                right
            )
        }
        Operation::Multiply => {
            message!(
                "cannot multiply {left} by {right}",
                "{left} 값에 {right} 값을 곱할 수 없습니다",
                left,
                right
            )
        }
        Operation::Divide | Operation::Remainder => {
            message!(
                "cannot divide {left} by {right}",
                "{left} 값을 {right} 값으로 나눌 수 없습니다",
                left,
                right
            )
        }
        Operation::Range => message!(
            "there is no range from {left} to {right}",
            "시작이 {left}, 끝이 {right}인 범위는 만들 수 없습니다",
            left,
            right
        ),
        Operation::In => message!(
            "cannot look for {left} in {right}",
            "{left} 값이 {right}에 들어 있는지는 검사할 수 없습니다",
            left,
            right
        ),
        _ => message!(
            "cannot compare {left} with {right}",
            "{left} 값과 {right} 값은 비교할 수 없습니다",
            left,
            right
        ),
    }
}
