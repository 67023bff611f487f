//! What a rules file says about its problem, apart from the rules.

use std::time::Duration;

use crate::rules::Span;

#[derive(Clone, Debug, Default)]
pub(crate) struct About {
    /// The file's name without folders and without `.rules`.
    pub(crate) id: String,
    pub(crate) title: Option<String>,
    pub(crate) korean_title: Option<String>,
    pub(crate) aliases: Vec<String>,
    pub(crate) address: Option<String>,
    pub(crate) statement: Option<String>,
    pub(crate) examples: Vec<Example>,
    /// `None` where the judge's limit is unknown.
    pub(crate) time_limit: Option<Duration>,
    /// In bytes; `None` where the judge's limit is unknown.
    pub(crate) memory_limit: Option<u64>,
}

impl About {
    pub(crate) const ASSUMED_TIME_LIMIT: Duration = Duration::from_secs(2);
    pub(crate) const ASSUMED_MEMORY_LIMIT: u64 = 256 << 20;
}

/// An input and its output, each ending in a line break.
#[derive(Clone, Debug)]
pub(crate) struct Example {
    pub(crate) input: String,
    pub(crate) output: String,
    pub(crate) input_span: Span,
    pub(crate) output_span: Span,
}
