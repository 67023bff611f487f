//! Results for the terminal, as JSON and as a page.

mod statement;

pub(crate) use statement::statement;
