//! The product, used from outside as its users use it.

mod catalogue;
mod explain;
mod limits;
mod page;
mod solve;
mod support;
mod validate;
