//! Screens small inputs in *warm* processes, which start the runtime once for many runs.
//!
//! Java gets a fresh class loader for each run, and Python a fork. Such a run is nearly what a
//! process of its own would be, but not quite, so it only tells the judge where to look. Whatever is
//! out of the ordinary in it, such as a full stack or a long time, gives no result at all.

mod pool;
mod server;
mod worker;

pub(super) use pool::WarmPool;
pub(super) use server::WarmServer;
pub(super) use worker::Served;
