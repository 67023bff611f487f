//! Somebody's source, as text: its language, its harness, small edits, and a template.

mod code;
mod edits;
mod function;
mod java;
mod language;
mod recognise;
mod solution;
mod source;
mod template;

pub(crate) use crate::rules::tree::Language;
pub(crate) use edits::{EditKind, SourceEdit, respellings, resynchronising, small_edits};
pub(crate) use function::{Calls, Signature, decode_answers};
pub(crate) use java::Outline;
pub(crate) use solution::Submission;
pub(crate) use source::{SourceFile, SourceLine, SourceMark};
pub(crate) use template::template;
