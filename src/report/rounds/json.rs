//! A replay as one line of JSON. It has the keys of a search's, so that one reader serves both.

use serde_json::{Map, Value as Json, json};

use super::replay::Replay;
use crate::mistakes::Parting;
use crate::procedure::{Exhibit, ExhibitRole, Frame, FrameStage};
use crate::report::json::value_json;
use crate::rules::tree::Type;
use crate::rules::{NEVER, Value};
use crate::search::Engine;
use crate::text::Locale;

/// The keys that say something only about a search.
const OF_SEARCHES: [&str; 7] = [
    "cost",
    "route",
    "trap",
    "probability",
    "ends",
    "reached",
    "loop",
];

/// `file` tells apart the cases of several inputs. There is no line break at the end.
pub(crate) fn replay_json(replay: &Replay, file: Option<&str>) -> String {
    let chronicle = replay.chronicle.as_ref().ok();
    let frames = chronicle.map_or(&[][..], |chronicle| &chronicle.frames);
    let frames = (0..frames.len())
        .map(|at| frame_json(&frames[at], frames[..at].last(), replay.case.cols()));
    let mut object = json!({
        "case": replay.number,
        "output": replay.output,
        "reachable": chronicle.map(|chronicle| chronicle.computed.is_found()),
        "engine": Engine::General.name(),
        "rounds": chronicle.map(|chronicle| chronicle.rounds),
        "ways": chronicle.map(|chronicle| chronicle.ways),
        "best": chronicle.and_then(|chronicle| chronicle.best),
        "frames": frames.collect::<Json>(),
        "summary": [replay.headline(Locale::English)],
    });
    for key in OF_SEARCHES {
        object[key] = Json::Null;
    }
    if let Some(file) = file {
        object["file"] = file.into();
    }
    object.to_string()
}

pub(crate) fn parting_json(parting: &Parting, cols: usize) -> Json {
    let difference = |[truth, mistaken]: &[Exhibit; 2]| {
        json!({
            "name": truth.name,
            "right": exhibit_json(truth, cols),
            "mistaken": exhibit_json(mistaken, cols),
        })
    };
    json!({
        "round": round_of(parting.truth_stage).or(round_of(parting.mistaken_stage)),
        "differences": parting.differences.iter().map(difference).collect::<Json>(),
    })
}

fn round_of(stage: FrameStage) -> Option<i64> {
    match stage {
        FrameStage::Round(round) => Some(round),
        FrameStage::Start | FrameStage::Opening | FrameStage::End => None,
    }
}

fn frame_json(frame: &Frame, before: Option<&Frame>, cols: usize) -> Json {
    let with_role = |role| {
        frame
            .exhibits
            .iter()
            .filter(move |exhibit| exhibit.role == role)
    };
    let by_name = |role| {
        with_role(role)
            .map(|exhibit| (exhibit.name.clone(), exhibit_json(exhibit, cols)))
            .collect::<Map<_, _>>()
    };
    let choices = with_role(ExhibitRole::Choice)
        .map(|choice| json!({"name": choice.name, "value": exhibit_json(choice, cols)}));
    let changed = with_role(ExhibitRole::Variable)
        .filter(|variable| before.is_some_and(|before| !before.exhibits.contains(variable)));
    json!({
        "stage": match frame.stage {
            FrameStage::Start => "start",
            FrameStage::Opening => "opening",
            FrameStage::Round(_) => "round",
            FrameStage::End => "end",
        },
        "round": round_of(frame.stage),
        "state": by_name(ExhibitRole::Variable),
        "changed": changed.map(|variable| variable.name.as_str()).collect::<Json>(),
        "choices": choices.collect::<Json>(),
        "values": by_name(ExhibitRole::Definition),
    })
}

fn exhibit_json(exhibit: &Exhibit, cols: usize) -> Json {
    typed_json(&exhibit.value, &exhibit.value_type, cols)
}

/// A board is a list of rows, a record an object, and `never` is `null`.
fn typed_json(value: &Value, value_type: &Type, cols: usize) -> Json {
    let each = |members: &[Value], member: &Type| {
        members
            .iter()
            .map(|each| typed_json(each, member, cols))
            .collect::<Json>()
    };
    match (value, value_type) {
        (Value::Integer(NEVER), _) => Json::Null,
        (Value::List(members), Type::List(member)) => each(members, member),
        (Value::List(members), Type::Board(member)) => {
            members.chunks(cols).map(|row| each(row, member)).collect()
        }
        (Value::List(members), Type::Record(fields)) => {
            let fields = fields.iter().zip(members.iter());
            fields
                .map(|((name, field), member)| (name.clone(), typed_json(member, field, cols)))
                .collect()
        }
        _ => value_json(value),
    }
}
