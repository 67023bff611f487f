//! What the page asks, and is told at once. `web/server.js` describes the answers.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::problems;
use super::sketch::{SketchChange, sketch};
use super::store::{DraftKind, ProblemId, Store, Theme};
use crate::input;
use crate::report::StatementCard;
use crate::rules::tree::Language;
use crate::submission::template;
use crate::text::{Diagnostic, Locale};

/// What a problem of one's own starts from.
const FIRST_RULES: &str = r##"problem "Maze"
korean "미로"

input {
    rows, cols
    grid rows by cols of ".#SG"
    require one 'S', one 'G'
    limit rows in 1..20, cols in 1..20
}

start at 'S'
goal tile == 'G'

action walk(d in compass) { step d }
enter '#' { block }

answer "{cost}" else "-1"

example """
    2 3
    S#G
    ...
    """ gives "4"
"##;

/// A request, and the language in which to answer it.
#[derive(Deserialize)]
pub(super) struct Asking<T> {
    pub(super) locale: Locale,
    pub(super) request: T,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum PageQuestion {
    List {},
    Search {
        text: String,
    },
    Open {
        problem: ProblemId,
    },
    Statement {
        problem: ProblemId,
    },
    Draft {
        problem: ProblemId,
        kind: DraftKind,
    },
    EarlierDraft {
        problem: ProblemId,
        kind: DraftKind,
        number: u32,
    },
    Save {
        problem: ProblemId,
        kind: DraftKind,
        text: String,
        base: Option<String>,
    },
    Recognise {
        text: String,
    },
    /// A file that was dropped on the page, in whatever encoding it was saved.
    Decode {
        name: String,
        bytes: Vec<u8>,
    },
    ChooseLanguage {
        problem: ProblemId,
        language: Option<Language>,
    },
    Template {
        problem: ProblemId,
        language: Language,
    },
    Sketch {
        problem: ProblemId,
        input: String,
        change: Option<SketchChange>,
    },
    NewProblem {
        like: Option<ProblemId>,
    },
    Prefer {
        locale: Option<Locale>,
        theme: Option<Theme>,
    },
}

pub(super) fn answer(
    store: &Store,
    question: PageQuestion,
    locale: Locale,
) -> Result<Json, Diagnostic> {
    let load = |problem| problems::load(store, problem);
    Ok(match question {
        PageQuestion::List {} => json!(problems::listings(store, locale)),
        PageQuestion::Search { text } => json!(problems::search(&text)),
        PageQuestion::Open { problem } => open(store, problem)?,
        PageQuestion::Statement { problem } => json!(StatementCard::new(&load(problem)?, locale)),
        PageQuestion::Draft { problem, kind } => json!({
            "text": store.draft(problem, kind)?,
            "earlier": store.earlier_draft_numbers(problem, kind),
        }),
        PageQuestion::EarlierDraft {
            problem,
            kind,
            number,
        } => {
            json!(store.earlier_draft(problem, kind, number)?)
        }
        PageQuestion::Save {
            problem,
            kind,
            text,
            base,
        } => json!({
            "isSetAside": store.save_draft(problem, kind, &text, base.as_deref())?,
            "earlier": store.earlier_draft_numbers(problem, kind),
        }),
        PageQuestion::Recognise { text } => json!(Language::of_source(&text)),
        PageQuestion::Decode { name, bytes } => json!({
            "text": input::decode(&name, &bytes)?,
            "language": Language::of_file(name.as_ref()),
        }),
        PageQuestion::ChooseLanguage { problem, language } => {
            json!(store.change_standing(problem, |it| it.language = language)?)
        }
        PageQuestion::Template { problem, language } => {
            json!(template(&load(problem)?, language, locale)?)
        }
        PageQuestion::Sketch {
            problem,
            input,
            change,
        } => json!(sketch(&load(problem)?, &input, change)?),
        PageQuestion::NewProblem { like } => {
            let like = like.map(load).transpose()?;
            let rules = like.as_ref().map_or(FIRST_RULES, |like| &like.source.text);
            json!(store.add_own_problem(rules)?.to_string())
        }
        PageQuestion::Prefer { locale, theme } => json!(store.change_settings(|settings| {
            settings.locale = locale.or(settings.locale);
            settings.theme = theme.or(settings.theme);
        })?),
    })
}

fn open(store: &Store, problem: ProblemId) -> Result<Json, Diagnostic> {
    store.change_settings(|settings| settings.problem = Some(problem.to_string()))?;
    let built_in_rules = match problem {
        ProblemId::BuiltIn(entry) => Some(entry.text),
        ProblemId::Own(_) => None,
    };
    Ok(json!({
        "builtInRules": built_in_rules,
        "language": store.standing(problem)?.language,
        "verdict": store.verdict(problem)?,
    }))
}
