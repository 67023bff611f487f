//! Text to a checked [`Problem`]: lexer, parser, names and types.

mod checker;
mod geometry;
mod lexer;
mod parser;
mod source;
mod syntax;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
mod value;

use std::sync::Arc;

use crate::text::{Diagnostic, message};

pub(crate) use geometry::FARTHEST_COORDINATE;
pub use geometry::{Cell, Offset, Turn};
pub(crate) use source::{Source, Span};
pub use tree::Problem;
pub use value::Value;
pub(crate) use value::{NEVER, OUTSIDE};

/// The most bytes in a rules file.
const LONGEST_RULES: usize = 1 << 20;

impl Problem {
    /// Checks the text of a rules file.
    ///
    /// Errors are shown under the file's name, whose stem becomes the problem's id.
    pub fn parse(file_name: &str, text: &str) -> Result<Self, Diagnostic> {
        if text.len() > LONGEST_RULES {
            return Err(Diagnostic::error(message!(
                "{file_name} is longer than the {LONGEST_RULES} bytes that rules may be",
                "{file_name} 파일이 규칙 파일의 최대 \
                 크기인 {LONGEST_RULES}바이트를 넘습니다"
            )));
        }
        let source = Arc::new(Source {
            name: file_name.to_owned(),
            text: text.to_owned(),
        });
        let mut file = parser::parse(&source)?;
        let last_part = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name);
        file.about.id = last_part
            .strip_suffix(".rules")
            .unwrap_or(last_part)
            .to_owned();
        checker::check(&source, file)
    }

    /// As `parse`, for rules whose answers come from a reference solution. They may have nothing
    /// but an input, and then become a formula whose answer nobody reads.
    pub(crate) fn parse_for_reference(file_name: &str, text: &str) -> Result<Self, Diagnostic> {
        Self::parse(file_name, text).or_else(|error| {
            let source = Source {
                name: file_name.to_owned(),
                text: text.to_owned(),
            };
            match parser::parse(&source) {
                Ok(file) if file.start.is_none() && file.answer.is_none() => {
                    Self::parse(file_name, &format!("{text}\nanswer \"0\""))
                }
                _ => Err(error),
            }
        })
    }
}
