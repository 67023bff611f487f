//! One line of JSON for each case.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value as Json, json};

use super::findings::{findings, headline, reason};
use crate::analysis::{Ending, Explanation, Story, Unknown};
use crate::outcome::Outcome;
use crate::rules::{Problem, Value};

#[derive(Serialize)]
struct Record<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    case: usize,
    output: Option<&'a str>,
    reachable: Option<bool>,
    cost: Option<i64>,
    engine: String,
    route: Option<Vec<Entry<'a>>>,
    trap: Answer<Option<Trap<'a>>>,
    /// As text, since it may be below the least `f64`.
    probability: Answer<Option<Box<RawValue>>>,
    ends: Option<&'static str>,
    reached: Option<usize>,
    #[serde(rename = "loop")]
    lap: Option<Vec<Entry<'a>>>,
    summary: Vec<String>,
}

/// What was not worked out is an object, so that it cannot pass for `null` or for a number.
#[derive(Serialize)]
#[serde(untagged)]
enum Answer<T> {
    Known(T),
    Unknown { unknown: String },
}

#[derive(Serialize)]
struct Trap<'a> {
    cost: i64,
    route: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    action: String,
    row: i32,
    col: i32,
    cost: i64,
    state: BTreeMap<&'a str, Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<&'a str>,
}

impl<T> Answer<T> {
    fn of<'a, Found>(result: &'a Result<Found, Unknown>, shape: impl FnOnce(&'a Found) -> T) -> Self {
        result
            .as_ref()
            .map_or_else(|unknown| Self::Unknown { unknown: reason(unknown) }, |found| Self::Known(shape(found)))
    }
}

/// `file` tells apart the cases of several inputs. There is no line break at the end.
pub(crate) fn explanation_json(explanation: &Explanation, file: Option<&str>) -> String {
    let entries = |story| entries(explanation.problem, story);
    let sentences = findings(explanation)
        .into_iter()
        .flat_map(|finding| std::iter::once(format!("{}: {}", finding.topic, finding.text)).chain(finding.details));
    let record = Record {
        file,
        case: explanation.number,
        output: explanation.output.as_deref(),
        reachable: match explanation.outcome {
            Outcome::Reached { .. } | Outcome::Explored(_) => Some(true),
            Outcome::NoRoute => Some(false),
            Outcome::GaveUp(_) => None,
        },
        cost: explanation.route.as_ref().map(Story::cost),
        engine: explanation.engine.to_string(),
        route: explanation.route.as_ref().map(entries),
        trap: Answer::of(&explanation.trap, |trap| {
            trap.as_ref().map(|story| Trap { cost: story.cost(), route: entries(story) })
        }),
        probability: Answer::of(&explanation.odds, |odds| {
            RawValue::from_string(odds.as_ref()?.probability.to_string()).ok()
        }),
        ends: explanation.odds.iter().flatten().next().map(|odds| match odds.ending {
            Ending::Always => "always",
            Ending::AlmostSurely => "almost surely",
            Ending::Maybe => "maybe",
            Ending::Never => "never",
        }),
        reached: explanation.region.iter().flatten().next().map(|region| region.count()),
        lap: explanation.doom.as_ref().and_then(|doom| doom.lap.as_ref()).map(entries),
        summary: std::iter::once(headline(explanation)).chain(sentences).collect(),
    };
    serde_json::to_string(&record).expect("every key is a string")
}

fn entries<'a>(problem: &'a Problem, story: &'a Story) -> Vec<Entry<'a>> {
    let names = problem.variables.iter().map(|variable| variable.name.as_str());
    let entries = story.route.steps.iter().enumerate().map(|(number, step)| Entry {
        action: step.describe(problem),
        row: step.state.here.row,
        col: step.state.here.col,
        cost: step.cost,
        state: names.clone().zip(step.state.values.iter().map(value)).collect(),
        event: story.events.get(&number).map(String::as_str),
    });
    entries.collect()
}

fn value(of: &Value) -> Json {
    match of {
        Value::Integer(integer) => json!(integer),
        Value::Boolean(boolean) => json!(boolean),
        Value::Cell(cell) => {
            Json::Object(Map::from_iter([("row".into(), json!(cell.row)), ("col".into(), json!(cell.col))]))
        }
        Value::List(members) => members.iter().map(value).collect(),
        Value::Tile(_) | Value::Direction(_) | Value::Turn(_) => json!(of.to_string()),
    }
}
