//! What `show` says of a problem.

use crate::rules::tree::{About, Family, Site};

/// One limit on an input. Its parts are quoted from the rules.
pub(crate) enum InputLimit {
    /// `1 <= rows <= 50`.
    Within {
        least: String,
        subject: String,
        most: String,
    },
    CaseCount {
        least: usize,
        most: usize,
    },
    /// How many cells hold one of these tiles, or each of them. There may be no upper bound.
    TileCount {
        tiles: String,
        each: bool,
        least: String,
        most: Option<String>,
    },
    /// These cells hold only these tiles.
    Region {
        cells: String,
        tiles: String,
    },
    Solvable,
    /// Any other expression, which only the rules' own notation can say.
    Formula,
}

pub(crate) trait StatementWords {
    fn family_heading(&self, family: Family) -> &'static str;
    fn site_heading(&self, site: Site) -> &'static str;
    /// The titles that the problem has, the reader's own first.
    fn problem_titles<'a>(&self, about: &'a About, site: Option<Site>) -> Vec<&'a str>;
    /// The statement to show, if the problem has one that suits the reader.
    fn problem_statement<'a>(&self, about: &'a About) -> Option<&'a str>;
    fn id_with_aliases(&self, id: &str, aliases: &str) -> String;
    fn solution_is_function(&self, function: &str) -> String;

    fn limits_heading(&self) -> &'static str;
    fn time_limit_line(&self, seconds: f64, has_no_extra_time: bool) -> String;
    fn language_time_line(&self, seconds: f64, languages: &str) -> String;
    fn stack_limit_line(&self, megabytes: f64) -> String;
    fn memory_limit_line(&self, megabytes: f64) -> String;
    /// `written` is the whole limit as the rules have it.
    fn input_limit_line(&self, limit: &InputLimit, written: &str) -> String;
    /// Follows a limit that the judge has not published.
    fn assumed_mark(&self) -> &'static str;
    /// Defines a name that a limit uses.
    fn definition_line(&self, name: &str, value: &str) -> String;

    fn example_input_heading(&self, number: usize) -> String;
    fn example_output_heading(&self, number: usize) -> String;
}
