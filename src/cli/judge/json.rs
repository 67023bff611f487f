//! The result as JSON.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::judge::Report;
use crate::text::printable_json;

pub(super) fn object(report: &Report, seed: u64, saved: Option<&[PathBuf; 2]>, repeat: &str) -> String {
    let passed: serde_json::Map<_, _> =
        report.passed.iter().map(|&(group, count)| (group.to_owned(), json!(count))).collect();
    let mut object = json!({ "verdict": report.verdict().code(), "seed": seed, "runs": report.runs });
    if let Some(message) = &report.compile_error {
        for key in ["input", "expected", "actual", "diagnosis"] {
            object[key] = Value::Null;
        }
        object["detail"] = json!(message);
    }
    if let Some(finding) = &report.finding {
        object["input"] = json!(finding.input);
        object["expected"] = json!(finding.expected);
        object["actual"] = json!(finding.actual);
        object["diagnosis"] = json!(finding.diagnosis);
        object["detail"] = json!(finding.detail);
        object["stderr"] = json!(finding.errors);
        object["deterministic"] = json!(finding.is_deterministic);
        object["saved"] = json!(saved.map(|files| files.each_ref().map(|file| file.to_string_lossy())));
    }
    object["passed"] = Value::Object(passed);
    object["notes"] = json!(report.notes);
    object["repeat"] = json!(repeat);
    printable_json(object.to_string()) + "\n"
}
