//! A few long jobs on a few threads. A pool would take longer to start than a small case takes to solve.

/// Works on every item, on at most so many threads, this one included.
pub(super) fn for_each<T: Send>(threads: usize, items: &mut [T], work: impl Fn(&mut T) + Sync) {
    let helpers = threads.min(items.len()).saturating_sub(1);
    let waiting = std::sync::Mutex::new(items.iter_mut());
    let take_turns = || {
        while let Some(item) = waiting.lock().ok().and_then(|mut items| items.next()) {
            work(item);
        }
    };
    std::thread::scope(|scope| {
        // If no thread can be started, this one does it all.
        (0..helpers).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, take_turns)));
        take_turns();
    });
}
