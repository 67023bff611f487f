//! `picture { }`, and the reason after a `block` or a `deadline`.

use unicode_width::UnicodeWidthChar;

use super::cursor::{Parsed, Parser};
use crate::rules::Span;
use crate::rules::lexer::TokenKind;
use crate::rules::syntax::{WrittenDepiction, WrittenPicture};
use crate::rules::tree::{DepictionKind, Look, NameWord, Whereabouts};
use crate::text::{Message, message};

const CLAUSES: [&str; 5] = ["as", "called", "saying", "at", "where"];

impl<'a> Parser<'a> {
    pub(super) fn picture(&mut self, keyword: Span) -> Parsed<WrittenPicture<'a>> {
        let mut picture = WrittenPicture {
            depictions: Vec::new(),
            failure: None,
            span: keyword,
        };
        self.braced(|parser| {
            if picture.failure.is_none() && parser.take("failure") {
                picture.failure = Some(parser.phrase()?);
            } else {
                picture.depictions.push(parser.depiction()?);
            }
            Ok(())
        })?;
        Ok(picture)
    }

    /// The clauses stand in the order of [`CLAUSES`], and each may be left out.
    fn depiction(&mut self) -> Parsed<WrittenDepiction<'a>> {
        let span = self.span();
        let kind = self.expect_any(&DepictionKind::NAMED)?;
        let next = self.text_ahead(0);
        let has_tiles =
            self.line_goes_on() && !CLAUSES.contains(&next) && !matches!(next, ";" | "}");
        let tiles = if has_tiles {
            self.expressions()?
        } else {
            Vec::new()
        };
        let look = Look {
            glyph: self.take("as").then(|| self.glyph()).transpose()?,
            name: self.take("called").then(|| self.phrase()).transpose()?,
            saying: self.take("saying").then(|| self.phrase()).transpose()?,
        };
        let whereabouts = if self.take("at") {
            Some(Whereabouts::At(self.expressions()?))
        } else if self.take("where") {
            Some(Whereabouts::Where(vec![self.expression()?]))
        } else {
            None
        };
        Ok(WrittenDepiction {
            kind,
            tiles,
            look,
            whereabouts,
            span,
        })
    }

    fn glyph(&mut self) -> Parsed<char> {
        let span = self.span();
        let glyph = self.text()?.parse::<char>().ok();
        let fits = |glyph: &char| glyph.width() == Some(1) && !glyph.is_whitespace();
        glyph.filter(fits).ok_or_else(|| {
            let message = message!(
                "a tile is drawn as one character, as wide as a Latin letter",
                "타일은 로마자 한 글자 너비의 문자 하나로 그려야 합니다"
            );
            self.error(span, message)
        })
    }

    /// `because` is a keyword only before a text, so that it can still name a variable.
    pub(super) fn take_reason(&mut self, statement: Span) -> Parsed<()> {
        if matches!(self.ahead(1).kind, TokenKind::Text(_)) && self.take("because") {
            let reason = self.phrase()?;
            self.reasons.push((statement, reason));
        }
        Ok(())
    }

    /// `"water"`, or `"water" korean "물"`.
    fn phrase(&mut self) -> Parsed<Message> {
        let english = self.text_on_one_line()?;
        let korean = self.take("korean").then(|| self.text_on_one_line());
        let korean = korean.transpose()?;
        let korean = korean.as_ref().unwrap_or(&english);
        Ok(Message::in_each(|locale| {
            locale.pick(&english, korean).clone()
        }))
    }

    fn text_on_one_line(&mut self) -> Parsed<String> {
        let span = self.span();
        let text = self.text()?;
        match NameWord::complaint(&text) {
            Some(complaint) => Err(self.error(span, complaint)),
            None => Ok(text),
        }
    }
}
