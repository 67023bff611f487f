//! Solutions that are a function, as on LeetCode and Programmers.

mod harness;
mod kind;
mod signature;

pub(super) use harness::{Calls, decode_answers};
pub(super) use kind::Kind;
pub(super) use signature::Signature;
