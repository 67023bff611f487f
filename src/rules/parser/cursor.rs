//! The parser's place among the tokens, and the small steps that all of the grammar is made of.

use std::ops::RangeInclusive;

use crate::rules::lexer::{self, Token, TokenKind};
use crate::rules::source::{DEEPEST_NESTING, Source, Span};
use crate::rules::syntax::Name;
use crate::text::{Diagnostic, Message, message, one_of_quoted};

/// The words that can never be names.
const RESERVED: [&str; 13] = [
    "and", "choose", "else", "false", "if", "in", "let", "match", "not", "or", "random", "then",
    "true",
];

pub(super) type Parsed<T> = Result<T, Diagnostic>;

pub(super) struct Parser<'a> {
    pub(super) source: &'a Source,
    tokens: Vec<Token>,
    at: usize,
    /// Line breaks mean nothing inside brackets.
    open_brackets: usize,
    depth: usize,
    /// What has followed each `because` so far.
    pub(super) reasons: Vec<(Span, Message)>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a Source, span: Span) -> Parsed<Self> {
        Ok(Self {
            source,
            tokens: lexer::tokens(source, span)?,
            at: 0,
            open_brackets: 0,
            depth: 0,
            reasons: Vec::new(),
        })
    }

    pub(super) fn ahead(&self, distance: usize) -> &Token {
        &self.tokens[(self.at + distance).min(self.tokens.len() - 1)]
    }

    /// A token as it was written, quotes included.
    pub(super) fn text_ahead(&self, distance: usize) -> &'a str {
        self.source.quote(self.ahead(distance).span)
    }

    pub(super) fn span(&self) -> Span {
        self.ahead(0).span
    }

    /// From a span to the last token taken.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1)].span)
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.ahead(0).kind == TokenKind::End
    }

    pub(super) fn advance(&mut self) {
        self.at += usize::from(!self.is_at_end());
    }

    pub(super) fn sees(&self, text: &str) -> bool {
        self.text_ahead(0) == text
    }

    /// Whether the next token still belongs to the line.
    pub(super) fn line_goes_on(&self) -> bool {
        self.open_brackets > 0 || !self.ahead(0).starts_line
    }

    /// Whether a word comes, outside any brackets, before the line or the item at hand ends.
    pub(super) fn sees_later(&self, word: &str) -> bool {
        let mut depth = 0;
        for distance in 1.. {
            match self.text_ahead(distance) {
                "" => break,
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                next if next == word => return true,
                "," | ";" | ")" | "]" | "}" => break,
                _ if self.open_brackets == 0 && self.ahead(distance).starts_line => break,
                _ => {}
            }
        }
        false
    }

    pub(super) fn take(&mut self, text: &str) -> bool {
        let is_there = self.sees(text);
        self.at += usize::from(is_there);
        is_there
    }

    pub(super) fn take_on_line(&mut self, text: &str) -> bool {
        self.line_goes_on() && self.take(text)
    }

    /// Takes each word of a phrase.
    pub(super) fn expect(&mut self, phrase: &str) -> Parsed<()> {
        for word in phrase.split(' ') {
            if !self.take(word) {
                return Err(self.expected_one_of(&[word]));
            }
        }
        Ok(())
    }

    pub(super) fn error(&self, span: Span, message: Message) -> Diagnostic {
        self.source.error(span, message)
    }

    /// Says that the next token is not `what`, a noun phrase.
    pub(super) fn expected(&self, what: Message) -> Diagnostic {
        let message = message!(
            "expected {what}, found {found}",
            "이 자리에 필요한 것은 {what}인데, 실제로는 {found}입니다",
            what,
            found = self.next_in_words()
        );
        let error = self.error(self.span(), message);
        if self.sees_foreign_comment() {
            return error.help(message!(
                "a comment starts with `#`",
                "주석은 `#` 기호로 시작합니다"
            ));
        }
        error
    }

    fn next_in_words(&self) -> Message {
        let rest = &self.source.text[self.span().range().end..];
        match self.ahead(0).kind {
            // The tokens of an expression inside a text end before its closing brace.
            TokenKind::End if rest.trim_start().starts_with('}') => one_of_quoted(&["}"]),
            TokenKind::End => message!("the end of the file", "파일의 끝"),
            TokenKind::Text(_) => message!("a text", "문자열"),
            _ => one_of_quoted(&[self.text_ahead(0)]),
        }
    }

    /// Whether a comment in the style of C comes next.
    pub(super) fn sees_foreign_comment(&self) -> bool {
        self.sees("/") && matches!(self.text_ahead(1), "/" | "*")
    }

    pub(super) fn expected_one_of(&self, words: &[&str]) -> Diagnostic {
        self.expected(one_of_quoted(words))
            .suggesting(self.text_ahead(0), words.iter().copied())
    }

    /// Takes one of the words, if it comes next, and gives its meaning.
    pub(super) fn take_any<T: Clone>(&mut self, options: &[(&str, T)]) -> Option<T> {
        let (_, meaning) = options.iter().find(|(word, _)| self.sees(word))?;
        self.advance();
        Some(meaning.clone())
    }

    pub(super) fn expect_any<T: Clone>(&mut self, options: &[(&str, T)]) -> Parsed<T> {
        self.take_any(options).ok_or_else(|| {
            let words: Vec<&str> = options.iter().map(|(word, _)| *word).collect();
            self.expected_one_of(&words)
        })
    }

    pub(super) fn name(&mut self, role: NameRole) -> Parsed<Name<'a>> {
        if self.ahead(0).kind != TokenKind::Word || RESERVED.contains(&self.text_ahead(0)) {
            return Err(self.expected(role.in_words()));
        }
        let name = Name {
            text: self.text_ahead(0),
            span: self.span(),
        };
        self.advance();
        Ok(name)
    }

    pub(super) fn text(&mut self) -> Parsed<String> {
        let TokenKind::Text(text) = self.ahead(0).kind.clone() else {
            return Err(self.expected(message!("a text in `\"`", "큰따옴표로 감싼 문자열")));
        };
        self.advance();
        Ok(text)
    }

    pub(super) fn integer(&mut self) -> Parsed<i64> {
        let sign = if self.take("-") { -1 } else { 1 };
        let TokenKind::Integer(integer) = self.ahead(0).kind else {
            return Err(self.expected(message!("a number", "숫자")));
        };
        self.advance();
        Ok(sign * integer)
    }

    /// `1..9`, written with numbers.
    pub(super) fn integer_range(
        &mut self,
        allowed: RangeInclusive<i64>,
    ) -> Parsed<RangeInclusive<i64>> {
        let start = self.span();
        let least = self.integer()?;
        self.expect("..")?;
        let most = self.integer()?;
        if least > most {
            let message = message!("this range is empty", "빈 범위입니다");
            return Err(self.error(self.since(start), message));
        }
        if !allowed.contains(&least) || !allowed.contains(&most) {
            let message = message!(
                "this range must lie within {first}..{last}",
                "이 범위는 {first}..{last} 안에 있어야 합니다",
                first = allowed.start(),
                last = allowed.end()
            );
            return Err(self.error(self.since(start), message));
        }
        Ok(least..=most)
    }

    /// One item or more.
    pub(super) fn parted_by<T>(
        &mut self,
        mark: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.take(mark) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Items parted by commas, from after an opening bracket to after the closing one.
    pub(super) fn bracketed<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.across_lines(|parser| {
            let mut items = Vec::new();
            while !parser.take(close) {
                items.push(item(parser)?);
                if !parser.take(",") && !parser.sees(close) {
                    return Err(parser.expected_one_of(&[",", close]));
                }
            }
            Ok(items)
        })
    }

    /// `{`, items with any `;` between them, and `}`.
    pub(super) fn braced(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        let open = self.span();
        self.expect("{")?;
        while !self.take("}") {
            if self.is_at_end() {
                let message = message!(
                    "this `{{` is never closed",
                    "이 `{{` 괄호가 닫히지 않았습니다"
                );
                return Err(self.error(open, message));
            }
            if !self.take(";") {
                item(self)?;
            }
        }
        Ok(())
    }

    /// Parses something in which line breaks mean nothing.
    pub(super) fn across_lines<T>(
        &mut self,
        inner: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.open_brackets += 1;
        let parsed = inner(self);
        self.open_brackets -= 1;
        parsed
    }

    /// Parses something one level deeper, within the limit on nesting.
    pub(super) fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        if self.depth > DEEPEST_NESTING {
            return Err(self.source.nested_too_deeply(self.span()));
        }
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }
}

/// What a name would stand for, to say what is missing if none comes.
#[derive(Clone, Copy)]
pub(super) enum NameRole {
    Any,
    Action,
    Expression,
    Field,
    Function,
    Grid,
    Member,
    NewVariable,
    Parameter,
    Size,
    Translated,
    Variable,
}

impl NameRole {
    fn in_words(self) -> Message {
        match self {
            Self::Any => message!("a name", "이름"),
            Self::Action => message!("the name of the action", "행동 이름"),
            Self::Expression => message!("an expression", "식"),
            Self::Field => message!("the name of a field", "필드 이름"),
            Self::Function => message!("the name of the function", "함수 이름"),
            Self::Grid => message!("the name of the grid", "격자 이름"),
            Self::Member => one_of_quoted(&["row", "col"]),
            Self::NewVariable => message!("the name of a variable", "변수 이름"),
            Self::Parameter => message!("a parameter", "매개변수"),
            Self::Size => message!("a size", "크기"),
            Self::Translated => message!("a name that the rules declare", "규칙에 선언한 이름"),
            Self::Variable => message!("a variable", "변수"),
        }
    }
}
