//! A few long jobs on a few threads.
//!
//! A pool would take longer to start than a small case takes to solve.

use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread::{Builder, Scope};

/// How often a waiting thread yields its core before it sleeps.
///
/// `benches/speed` runs on one thread, so it does not measure this.
const YIELDS_BEFORE_SLEEP: usize = 5000;

/// Works on every item, on at most so many threads, this one included.
pub(crate) fn for_each<T: Send>(threads: usize, items: &mut [T], work: impl Fn(&mut T) + Sync) {
    let helpers = threads.min(items.len()).saturating_sub(1);
    let waiting = std::sync::Mutex::new(items.iter_mut());
    let take_turns = || {
        while let Some(item) = waiting.lock().ok().and_then(|mut items| items.next()) {
            work(item);
        }
    };
    std::thread::scope(|scope| {
        // If no thread can be started, this one does it all.
        (0..helpers).for_each(|_| drop(Builder::new().spawn_scoped(scope, take_turns)));
        take_turns();
    });
}

/// Does two jobs at once, the second on this thread. If no thread can be started, it does both.
pub(crate) fn beside<A: Send, B>(aside: impl Fn() -> A + Sync, here: impl FnOnce() -> B) -> (A, B) {
    std::thread::scope(|scope| {
        let helper = Builder::new().spawn_scoped(scope, &aside);
        let own = here();
        match helper.map(|helper| helper.join()) {
            Ok(joined) => (joined.unwrap_or_else(|panic| resume_unwind(panic)), own),
            Err(_) => (aside(), own),
        }
    })
}

/// A second thread that does the same work on one item after another.
///
/// It lasts from round to round because a new thread starts on its parent's core, and a round may
/// be over before the system has moved it to another.
pub(crate) struct Partner<T> {
    to: Sender<T>,
    from: Receiver<T>,
}

impl<T: Send> Partner<T> {
    /// `None` if no thread can be started. The thread ends when the partner is dropped.
    pub(crate) fn start<'scope>(
        scope: &'scope Scope<'scope, '_>,
        work: impl Fn(&mut T) + Send + 'scope,
    ) -> Option<Self>
    where
        T: 'scope,
    {
        let (to, given) = mpsc::channel();
        let (done, from) = mpsc::channel();
        let serve = move || {
            while let Some(mut item) = receive(&given) {
                work(&mut item);
                _ = done.send(item);
            }
        };
        Builder::new()
            .spawn_scoped(scope, serve)
            .ok()
            .map(|_| Self { to, from })
    }

    /// Has the partner work on an item while this thread does something else.
    pub(crate) fn work_on(&self, item: T, meanwhile: impl FnOnce()) -> T {
        _ = self.to.send(item);
        meanwhile();
        receive(&self.from).expect("the partner outlives its work")
    }
}

/// Spins for a while before it blocks: the other thread is seldom far behind, and waking a core can
/// take longer than a round.
fn receive<T>(channel: &Receiver<T>) -> Option<T> {
    for _ in 0..YIELDS_BEFORE_SLEEP {
        match channel.try_recv() {
            Err(TryRecvError::Empty) => std::thread::yield_now(),
            received => return received.ok(),
        }
    }
    channel.recv().ok()
}
