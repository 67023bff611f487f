//! The inputs that are most likely to expose a wrong solution, the cheap and telling ones first.
//!
//! Running somebody's program is slow and solving is quick, so many cases are tried here for each that is handed out.

mod aim;
mod branches;
mod bulk;
mod contest;
mod cover;
mod edges;
mod extremes;
mod faults;
mod files;
mod lane;
mod random;
mod schedule;
mod tellers;
#[cfg(test)]
mod tests;
mod trial;
mod workshop;

pub(crate) use bulk::bulk;
pub(super) use cover::cover;
pub(super) use lane::Lane;
pub(crate) use schedule::Hunt;
pub(super) use tellers::{exposures, seek};
#[cfg(test)]
pub(super) use tests::TOLLS;
pub(crate) use trial::{Stage, Trial};
pub(super) use workshop::Workshop;
