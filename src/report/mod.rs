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
pub(crate) use page::{MOST_PAGE_CELLS, PAGE_HEAD_BYTES, Page, is_own_page};
pub(crate) use rounds::{Replayer, RoundsPage, replay_json, replay_text};
pub(crate) use statement::statement;
pub(crate) use suite::{
    CHECKER_FILE, Exposure, NOTES_FILE, RULES_FILE, WrongSolution, suite_check, suite_notes,
    suite_summary,
};
pub(crate) use terminal::explanation_text;
pub(crate) use verdict::{
    Closing, check_examples, compile_error_text, failure_page, failure_text, verdict_closing,
    verdict_json, verdict_text,
};
