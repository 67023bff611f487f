//! The product, used from outside as its users use it.

mod app;
mod architecture;
mod catalogue;
mod docs;
mod explain;
mod judge;
mod korean;
mod limits;
mod page;
mod pictures;
mod promises;
// What a release promised is never edited, not even by the formatter.
#[rustfmt::skip]
mod released;
mod solve;
mod stored;
mod suite;
mod support;
mod usage;
mod validate;
