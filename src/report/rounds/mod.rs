//! Explains a formula or a run: in the terminal, in JSON and on a page.
//!
//! `scene` decides what is shown of each frame, and `text` and `page` only draw that.

mod json;
mod page;
mod replay;
mod scene;
mod tableau;
mod text;

pub(crate) use json::{parting_json, replay_json};
pub(crate) use page::{ROUNDS_PARTS, RoundsPage};
pub(crate) use replay::Replayer;
pub(crate) use text::{draw_rounds, parting_text, replay_text};
