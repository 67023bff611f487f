//! Starts a worker, and passes on what it says.
//!
//! A worker stops once its standard input is closed. That happens when the page stops reading, and
//! when the server ends in any way at all. So there is no list of workers to keep.

use std::io;
use std::pin::Pin;
use std::process::Stdio;
use std::task::{Context, Poll};

use axum::body::Body;
use tokio::io::{AsyncRead, AsyncWriteExt, ReadBuf};
use tokio::process::{ChildStdin, ChildStdout, Command};
use tokio::sync::OwnedSemaphorePermit;
use tokio_util::io::ReaderStream;

use crate::text::Locale;

/// A worker's output, which keeps its input open for as long as it is read.
struct WorkerOutput {
    output: ChildStdout,
    _input: ChildStdin,
}

impl AsyncRead for WorkerOutput {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.output).poll_read(context, buffer)
    }
}

/// The request is one line of JSON. The permit is released when the worker has ended.
pub(super) async fn start(
    request: &[u8],
    locale: Locale,
    permit: OwnedSemaphorePermit,
) -> io::Result<Body> {
    let mut worker = Command::new(std::env::current_exe()?)
        .args(["open", "--worker", "--locale", locale.pick("en", "ko")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = worker.stdin.take().expect("it is piped");
    let output = worker.stdout.take().expect("it is piped");
    tokio::spawn(async move {
        worker.wait().await.ok();
        drop(permit);
    });
    input.write_all(request).await?;
    input.write_all(b"\n").await?;
    input.flush().await?;
    Ok(Body::from_stream(ReaderStream::new(WorkerOutput {
        output,
        _input: input,
    })))
}
