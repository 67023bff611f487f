//! The product, used from outside as its users use it.

mod catalogue;
mod solve;
mod support;
mod validate;
