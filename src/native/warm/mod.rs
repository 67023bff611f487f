//! Screens small inputs in *warm* processes, which start the runtime once for many runs.
//!
//! Java gets a fresh class loader for each run, and Python a fork. That differs slightly from a
//! fresh process, so it only tells the judge where to look. An unusual run, such as one that fills
//! the stack or takes long, gives no result at all.

mod pool;
mod server;
mod worker;

pub(super) use pool::WarmPool;
pub(super) use server::WarmServer;
pub(super) use worker::Served;
