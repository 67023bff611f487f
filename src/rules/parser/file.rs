//! The parts of a rules file.

use super::cursor::{NameRole, Parsed, Parser};
use crate::rules::source::{Source, Span};
use crate::rules::syntax::{
    Declaration, File, NodeKind, Start, SyntaxNode, WrittenAction, WrittenAnswer, WrittenArm,
    WrittenDomain, WrittenParameter,
};
use crate::rules::tree::{Example, Family, NameWord, Operation, Site};
use crate::text::{Diagnostic, message};

#[derive(Clone, Copy, PartialEq, Eq)]
enum FilePart {
    Title,
    KoreanTitle,
    KoreanStatement,
    Words,
    KoreanWords,
    Aliases,
    Address,
    Family,
    Site,
    Time,
    NoExtraTime,
    Memory,
    Stack,
    Statement,
    Example,
    Input,
    Let,
    State,
    Edges,
    Start,
    Action,
    Enter,
    Goal,
    Run,
    Answer,
    Picture,
}

impl FilePart {
    fn may_repeat(self) -> bool {
        matches!(
            self,
            Self::Aliases
                | Self::Time
                | Self::Example
                | Self::Let
                | Self::State
                | Self::Action
                | Self::Enter
        )
    }
}

/// The word that opens each part. Of two that are as near to a slip, the first is suggested.
const KEYWORDS: [(&str, FilePart); 23] = [
    ("problem", FilePart::Title),
    ("korean", FilePart::KoreanTitle),
    ("address", FilePart::Address),
    ("time", FilePart::Time),
    ("memory", FilePart::Memory),
    ("statement", FilePart::Statement),
    ("input", FilePart::Input),
    ("edges", FilePart::Edges),
    ("start", FilePart::Start),
    ("goal", FilePart::Goal),
    ("answer", FilePart::Answer),
    ("also", FilePart::Aliases),
    ("example", FilePart::Example),
    ("let", FilePart::Let),
    ("state", FilePart::State),
    ("action", FilePart::Action),
    ("enter", FilePart::Enter),
    ("site", FilePart::Site),
    ("stack", FilePart::Stack),
    ("run", FilePart::Run),
    ("family", FilePart::Family),
    ("words", FilePart::Words),
    ("picture", FilePart::Picture),
];

/// The words that open another part than the title, after `korean` and on its line.
const AFTER_KOREAN: [(&str, FilePart); 2] = [
    ("statement", FilePart::KoreanStatement),
    ("words", FilePart::KoreanWords),
];

pub(in crate::rules) fn parse(source: &Source) -> Parsed<File<'_>> {
    Parser::new(source, Span::new(0, source.text.len()))?.file()
}

impl<'a> Parser<'a> {
    fn file(mut self) -> Parsed<File<'a>> {
        let mut file = File::default();
        let mut seen = Vec::new();
        while !self.is_at_end() {
            if self.take(";") {
                continue;
            }
            let start = self.span();
            let part = self.keyword()?;
            if seen.contains(&part) {
                let span = self.since(start);
                let keyword = self.source.quote_on_one_line(span);
                let message = message!(
                    "a rules file has only one `{keyword}`",
                    "`{keyword}` 항목은 규칙 파일에 하나만 쓸 수 있습니다"
                );
                return Err(self.error(span, message));
            }
            if !part.may_repeat() {
                seen.push(part);
            }
            self.part(part, start, &mut file)?;
        }
        file.reasons = self.reasons;
        Ok(file)
    }

    /// Takes the words that open the next part.
    fn keyword(&mut self) -> Parsed<FilePart> {
        if self.take("no") {
            self.expect("extra time")?;
            return Ok(FilePart::NoExtraTime);
        }
        let part = self
            .take_any(&KEYWORDS)
            .ok_or_else(|| self.unknown_part())?;
        if part == FilePart::KoreanTitle && self.line_goes_on() {
            return Ok(self.take_any(&AFTER_KOREAN).unwrap_or(part));
        }
        Ok(part)
    }

    fn unknown_part(&self) -> Diagnostic {
        let error = self.expected(message!(
            "a part of the rules, such as `input`, `state` or `action`",
            "`input`, `state`, `action` 같은 규칙 항목"
        ));
        match self.text_ahead(0) {
            "=" => error.help(message!(
                "values are compared with `==`",
                "값은 `==` 연산자로 비교합니다"
            )),
            "call" | "cases" | "grid" | "require" | "limit" | "assume" => error.help(message!(
                "this goes inside `input {{ }}`",
                "이 줄은 `input {{ }}` 안에 쓰세요"
            )),
            word => error.suggesting(word, KEYWORDS.map(|(keyword, _)| keyword)),
        }
    }

    fn part(&mut self, part: FilePart, start: Span, file: &mut File<'a>) -> Parsed<()> {
        let about = &mut file.about;
        match part {
            FilePart::Title => about.title = Some(self.text()?),
            FilePart::KoreanTitle => about.korean_title = Some(self.text()?),
            FilePart::KoreanStatement => about.korean_statement = Some(self.prose()?),
            FilePart::Words => about.english_words = self.name_words()?,
            FilePart::KoreanWords => about.korean_words = self.name_words()?,
            FilePart::Aliases => about.aliases.extend(self.parted_by(",", Self::text)?),
            FilePart::Address => about.address = Some(self.text()?),
            FilePart::Family => about.family = Some(self.expect_any(&Family::NAMED)?),
            FilePart::Site => about.limits.site = Some(self.expect_any(&Site::NAMED)?),
            FilePart::Time => self.time(start, &mut about.limits)?,
            FilePart::NoExtraTime => about.limits.has_no_extra_time = true,
            FilePart::Memory => about.limits.memory = Some(self.bytes()?),
            FilePart::Stack => about.limits.stack = Some(self.bytes()?),
            FilePart::Statement => about.statement = Some(self.prose()?),
            FilePart::Example => about.examples.push(self.example()?),
            FilePart::Input => file.input = Some(self.input(start)?),
            FilePart::Let => file.declarations.extend(self.definitions()?),
            FilePart::State => file.declarations.push(self.state()?),
            FilePart::Edges => {
                self.expect("wrap")?;
                file.edges_wrap = true;
            }
            FilePart::Start => file.start = Some(self.start(start)?),
            FilePart::Action => file.actions.push(self.action()?),
            FilePart::Enter => file.enters.push(self.enter(start)?),
            FilePart::Goal => file.goal = Some(self.expression()?),
            FilePart::Run => file.run = Some(self.run(start)?),
            FilePart::Answer => file.answer = Some(self.answer()?),
            FilePart::Picture => file.picture = Some(self.picture(start)?),
        }
        Ok(())
    }

    fn prose(&mut self) -> Parsed<String> {
        Ok(self.text()?.trim_end().to_owned())
    }

    fn example(&mut self) -> Parsed<Example> {
        let input_span = self.span();
        let input = self.lines()?;
        self.expect("gives")?;
        let output_span = self.span();
        let output = self.lines()?;
        Ok(Example {
            input,
            output,
            input_span,
            output_span,
        })
    }

    /// A text, made to end in exactly one line break.
    fn lines(&mut self) -> Parsed<String> {
        Ok(self.text()?.trim_end_matches('\n').to_owned() + "\n")
    }

    fn name_words(&mut self) -> Parsed<Vec<NameWord>> {
        self.expect("{")?;
        self.bracketed("}", |parser| {
            let name = parser.name(NameRole::Translated)?;
            parser.expect(":")?;
            let word_span = parser.span();
            let word = parser.text()?;
            Ok(NameWord {
                name: name.text.to_owned(),
                word,
                name_span: name.span,
                word_span,
            })
        })
    }

    /// What follows `let`: values and functions.
    pub(super) fn definitions(&mut self) -> Parsed<Vec<Declaration<'a>>> {
        self.parted_by(",", |parser| {
            let name = parser.name(NameRole::Any)?;
            let parameters = if parser.take("(") {
                parser.bracketed(")", |parser| parser.name(NameRole::Parameter))?
            } else {
                Vec::new()
            };
            parser.expect("=")?;
            Ok(Declaration::Let {
                name,
                parameters,
                value: parser.expression()?,
            })
        })
    }

    fn state(&mut self) -> Parsed<Declaration<'a>> {
        let name = self.name(NameRole::NewVariable)?;
        let domain = if self.take(":") {
            self.domain()?
        } else if self.sees("=") {
            WrittenDomain::Missing(self.span())
        } else {
            return Err(self.expected_one_of(&[":", "="]));
        };
        Ok(Declaration::State {
            name,
            domain,
            first: self.assigned()?,
        })
    }

    fn domain(&mut self) -> Parsed<WrittenDomain<'a>> {
        // Otherwise the word opens an expression, as in `cell(1, 1), cell(2, 2)`.
        let stands_alone = self.text_ahead(1) == "=" || self.ahead(1).starts_line;
        Ok(if self.text_ahead(1) == "of" {
            self.expect("set of")?;
            WrittenDomain::SetOf(self.expressions()?)
        } else if stands_alone && self.take("boolean") {
            WrittenDomain::Boolean
        } else if stands_alone && self.take("direction") {
            WrittenDomain::Direction
        } else if stands_alone && self.take("cell") {
            WrittenDomain::Cell
        } else {
            WrittenDomain::OneOf(self.expressions()?)
        })
    }

    fn start(&mut self, keyword: Span) -> Parsed<Start<'a>> {
        self.expect("at")?;
        let places = self.expressions()?;
        let span = self.since(keyword);
        let body = if self.sees("{") {
            self.block()?
        } else {
            Vec::new()
        };
        Ok(Start { places, body, span })
    }

    fn enter(&mut self, keyword: Span) -> Parsed<WrittenArm<'a>> {
        let values = if self.sees("{") {
            Vec::new()
        } else {
            self.expressions()?
        };
        let body = self.block()?;
        Ok(WrittenArm {
            values,
            body,
            span: self.since(keyword),
        })
    }

    fn action(&mut self) -> Parsed<WrittenAction<'a>> {
        let name = self.name(NameRole::Action)?;
        let mut parameters = Vec::new();
        if self.take("(") && !self.take(")") {
            parameters = self.across_lines(|parser| parser.parted_by(";", Self::parameter))?;
            self.expect(")")?;
        }
        let cost = if self.take("costs") {
            Some(self.expression()?)
        } else {
            None
        };
        let prints = if self.take("prints") {
            Some(self.template()?)
        } else {
            None
        };
        if !self.sees("{") {
            return Err(match cost {
                Some(_) => self.expected_one_of(&["prints", "{"]),
                None => self.expected_one_of(&["costs", "prints", "{"]),
            });
        }
        Ok(WrittenAction {
            name,
            parameters,
            cost,
            prints,
            body: self.block()?,
        })
    }

    fn parameter(&mut self) -> Parsed<WrittenParameter<'a>> {
        let name = self.name(NameRole::Parameter)?;
        self.expect("in")?;
        let options = self.expressions()?;
        let is_parameter =
            |node: &&SyntaxNode| matches!(node.kind, NodeKind::Operator(Operation::In));
        if let Some(next) = options[1..].iter().find(is_parameter) {
            let message = message!(
                "parameters are parted by `;`",
                "매개변수는 `;` 기호로 구분합니다"
            );
            return Err(self.error(next.span, message));
        }
        Ok(WrittenParameter { name, options })
    }

    fn answer(&mut self) -> Parsed<WrittenAnswer<'a>> {
        let found = self.template()?;
        let condition = if self.take("if") {
            Some(self.expression()?)
        } else {
            None
        };
        let otherwise = if self.take("else") {
            Some(self.template()?)
        } else {
            None
        };
        let mut answer = WrittenAnswer {
            found,
            condition,
            otherwise,
            blank_line_between_cases: false,
            accepts_any_route: false,
        };
        loop {
            if self.take("with") {
                self.expect("a blank line between cases")?;
                answer.blank_line_between_cases = true;
            } else if self.take("accepting") {
                self.expect("any route")?;
                answer.accepts_any_route = true;
            } else {
                return Ok(answer);
            }
        }
    }
}
