//! Results for the terminal, as JSON and as a page.

mod findings;
mod json;
mod mutation_score;
mod page;
mod phrases;
mod rounds;
mod statement;
mod suite;
mod terminal;
#[cfg(test)]
mod tests;
mod verdict;
pub(crate) mod words;

pub(crate) use findings::why_unknown;
pub(crate) use json::explanation_json;
pub(crate) use page::{
    MOST_PAGE_CELLS, PAGE_HEAD_BYTES, Page, PageParts, ROUTE_PARTS, is_own_page, titles,
};
pub(crate) use rounds::{ROUNDS_PARTS, Replayer, RoundsPage, replay_json, replay_text};
pub(crate) use statement::{StatementCard, statement};
pub(crate) use suite::{
    CHECKER_FILE, Exposure, NOTES_FILE, RULES_FILE, WrongSolution, suite_check, suite_notes,
    suite_summary,
};
pub(crate) use terminal::explanation_text;
pub(crate) use verdict::{
    Closing, VerdictCard, check_examples, compile_error_text, failure_page, failure_text, page_for,
    start_of, verdict_closing, verdict_json, verdict_text,
};
