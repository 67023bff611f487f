//! What `show` says of a problem, in English.

use super::English;
use super::judging::site_name;
use crate::report::words::statement::{InputLimit, StatementWords};
use crate::rules::tree::{About, Family, Site};

impl StatementWords for English {
    fn family_heading(&self, family: Family) -> &'static str {
        match family {
            Family::Routes => "Shortest routes",
            Family::Regions => "Regions",
            Family::Spreading => "Spreading",
            Family::Counting => "Counting routes, and longest routes",
            Family::Choices => "Choices and backtracking",
            Family::Simulations => "Simulations",
            Family::Scans => "Scans and sums",
            Family::Turns => "Turns and spirals",
            Family::Quadtrees => "Divide and conquer",
        }
    }

    fn site_heading(&self, site: Site) -> &'static str {
        site_name(site)
    }

    fn problem_titles<'a>(&self, about: &'a About, _: Option<Site>) -> Vec<&'a str> {
        about
            .title
            .iter()
            .chain(&about.korean_title)
            .map(String::as_str)
            .collect()
    }

    fn problem_statement<'a>(&self, about: &'a About) -> Option<&'a str> {
        about.statement.as_deref()
    }

    fn id_with_aliases(&self, id: &str, aliases: &str) -> String {
        format!("{id}, also {aliases}")
    }

    fn solution_is_function(&self, function: &str) -> String {
        format!("A solution is the function `{function}`. An input is its arguments, as JSON.")
    }

    fn limits_heading(&self) -> &'static str {
        "Limits"
    }

    fn time_limit_line(&self, seconds: f64, has_no_extra_time: bool) -> String {
        if has_no_extra_time {
            format!("time {seconds} s, with no extra time for any language")
        } else {
            format!("time {seconds} s")
        }
    }

    fn language_time_line(&self, seconds: f64, languages: &str) -> String {
        format!("time {seconds} s for {languages}")
    }

    fn stack_limit_line(&self, megabytes: f64) -> String {
        format!("stack {megabytes} MB")
    }

    fn memory_limit_line(&self, megabytes: f64) -> String {
        format!("memory {megabytes} MB")
    }

    fn input_limit_line(&self, limit: &InputLimit, written: &str) -> String {
        match limit {
            InputLimit::Within {
                least,
                subject,
                most,
            } => format!("{least} <= {subject} <= {most}"),
            InputLimit::CaseCount { least, most } => format!("{least} <= cases <= {most}"),
            InputLimit::Solvable => "the goal can be reached".to_owned(),
            // The rules' notation for these reads as English already.
            InputLimit::TileCount { .. } | InputLimit::Region { .. } | InputLimit::Formula => {
                written.to_owned()
            }
        }
    }

    fn assumed_mark(&self) -> &'static str {
        "(assumed)"
    }

    fn definition_line(&self, name: &str, value: &str) -> String {
        format!("where {name} = {value}")
    }

    fn example_input_heading(&self, number: usize) -> String {
        format!("Input {number}")
    }

    fn example_output_heading(&self, number: usize) -> String {
        format!("Output {number}")
    }
}
