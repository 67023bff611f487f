//! The pieces that every message is made of.

mod phrases;
mod printable;
mod suggestion;

pub(crate) use phrases::{alternatives, clipped, counted, grouped, listed, quoted, system_cause};
pub(crate) use printable::{printable, printable_json};
pub(crate) use suggestion::suggest;
