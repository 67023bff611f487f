//! The judge over a scripted program and clock. No test here starts a process or waits.

mod failures;
mod hunting;
mod packing;
mod repairing;
mod screening;
mod support;
