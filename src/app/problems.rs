//! The problems that the app offers: the catalogue's, and the user's own.

use serde::Serialize;

use super::store::{DraftKind, ProblemId, Store};
use crate::catalogue::{self, ENTRIES, site_of};
use crate::input;
use crate::report::titles;
use crate::report::words::words;
use crate::rules::Problem;
use crate::rules::tree::Family;
use crate::text::{Diagnostic, Locale};

/// A row of the list.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Listing {
    id: String,
    title: String,
    other_names: String,
    /// `None` for the user's own.
    family: Option<&'static str>,
    site: Option<&'static str>,
    last_verdict: Option<String>,
    is_solved: bool,
}

pub(super) fn load(store: &Store, id: ProblemId) -> Result<Problem, Diagnostic> {
    match id {
        ProblemId::BuiltIn(entry) => entry.parse(),
        ProblemId::Own(_) => parse_own(id, &store.draft(id, DraftKind::Rules)?),
    }
}

fn parse_own(id: ProblemId, rules: &str) -> Result<Problem, Diagnostic> {
    let name = format!("{id}.rules");
    Problem::parse(&name, &input::decode_rules(&name, rules.as_bytes())?)
}

/// The id under which the app has a problem. A rules file is copied in, unless it is there already.
pub(super) fn adopt(store: &Store, problem: &Problem) -> Result<ProblemId, Diagnostic> {
    if problem.about.is_built_in {
        return catalogue::lookup(&problem.about.id).map(ProblemId::BuiltIn);
    }
    let rules = &problem.source.text;
    let is_same = |&id: &ProblemId| {
        store
            .draft(id, DraftKind::Rules)
            .is_ok_and(|it| it == *rules)
    };
    let known = store.own_problems().into_iter().find(is_same);
    known.map_or_else(|| store.add_own_problem(rules), Ok)
}

/// The user's own come first, and then the families in their order.
pub(super) fn listings(store: &Store, locale: Locale) -> Vec<Listing> {
    let built_in = ENTRIES.iter().map(ProblemId::BuiltIn);
    let ids = store.own_problems().into_iter().chain(built_in);
    // Rules with an error are listed too, so that they can be mended.
    let mut problems = Vec::from_iter(ids.map(|id| (id, load(store, id).ok())));
    // A reader of Korean most likely looks for a problem with a Korean title.
    let is_foreign =
        |problem: &Problem| locale == Locale::Korean && problem.about.korean_title.is_none();
    problems.sort_by_key(|(_, problem)| {
        let problem = problem.as_ref();
        (problem.and_then(family_of), problem.is_some_and(is_foreign))
    });
    problems
        .iter()
        .map(|(id, problem)| listing(store, *id, problem.as_ref(), locale))
        .collect()
}

/// `problem` is `None` for rules with an error.
fn listing(store: &Store, id: ProblemId, problem: Option<&Problem>, locale: Locale) -> Listing {
    let words = words(locale);
    let (title, other_names) = problem.map(|problem| titles(problem, locale)).unzip();
    let family = problem.and_then(family_of);
    let site = problem.and_then(site_of);
    // A file that cannot be read is reported when its problem is opened.
    let standing = store.standing(id).unwrap_or_default();
    Listing {
        id: id.to_string(),
        title: title.map_or_else(|| id.to_string(), str::to_owned),
        other_names: other_names.unwrap_or_default(),
        family: family.map(|family| words.family_heading(family)),
        site: site.map(|site| words.site_heading(site)),
        last_verdict: standing.last_verdict,
        is_solved: standing.is_solved,
    }
}

/// The user's own problems are listed together, whatever family their rules name.
fn family_of(problem: &Problem) -> Option<Family> {
    problem.about.family.filter(|_| problem.about.is_built_in)
}

/// The ids of the catalogue's problems that a number, some words or an address describe.
pub(super) fn search(text: &str) -> Vec<String> {
    let text = text.trim();
    let named = catalogue::lookup(text)
        .ok()
        .map(|entry| entry.id.to_owned());
    if named.is_some() && (catalogue::is_address(text) || text.parse::<u32>().is_ok()) {
        return Vec::from_iter(named);
    }
    let words = Vec::from_iter(text.split_whitespace().map(str::to_owned));
    let found = catalogue::search(&words, None).unwrap_or_default();
    found.iter().map(|it| it.about.id.clone()).collect()
}
