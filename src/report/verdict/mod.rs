//! The result of a judging: for a terminal, as JSON and as a page.

mod card;
mod closing;
mod examples;
mod json;
mod lines;
mod page;
mod text;

pub(crate) use card::VerdictCard;
pub(crate) use closing::Closing;
pub(crate) use examples::check_examples;
pub(crate) use json::verdict_json;
pub(crate) use page::{failure_page, page_for, start_of};
pub(crate) use text::{compile_error_text, failure_text, verdict_closing, verdict_text};
