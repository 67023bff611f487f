//! The app: a server on 127.0.0.1, and the page that it serves.
//!
//! The page is `GET /`. It gets quick answers from `POST /ask`, and starts jobs with `POST /job`.
//! A job is whatever runs a solution or the solver. It gets a process of its own, a *worker*, so
//! that it can always be stopped, and can never take the server with it.

mod access;
mod jobs;
mod page;
mod problems;
mod questions;
mod server;
mod sketch;
mod store;
mod worker;

pub(crate) use server::Server;
pub(crate) use worker::work;
