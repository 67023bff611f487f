//! Text to a checked [`Problem`]: lexer, parser, names and types.

mod diagnostic;
mod geometry;
mod source;
pub(crate) mod tree;
mod value;

pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{printable, suggest};
pub(crate) use geometry::FARTHEST_COORDINATE;
pub use geometry::{Cell, Offset, Turn};
pub(crate) use source::{Source, Span};
pub use tree::Problem;
pub use value::Value;
pub(crate) use value::{NEVER, OUTSIDE};
