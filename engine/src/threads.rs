//! Starting the threads of a search, a match or a batch.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, Scope, ScopedJoinHandle};

use crate::memory::room_for;
use crate::{Error, Result};

/// As much as a main thread has, since a match's player may be a Python function.
const STACK_BYTES: usize = 8 << 20;

/// Starts a thread for each piece of work, as the iterator is advanced.
///
/// Starting threads until the system refuses one would leave those running no memory, and a failed
/// allocation aborts. So none starts without room for all their stacks, and as much again.
pub fn spawn_each<'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl ExactSizeIterator<Item = impl FnOnce() + Send + 'scope>,
) -> impl Iterator<Item = Result<ScopedJoinHandle<'scope, ()>>> {
    let count = work.len();
    let room =
        room_for::<u8>(count.saturating_mul(2 * STACK_BYTES), format_args!("{count} threads"));
    let refusal = std::hint::black_box(room).err();
    let allowed = if refusal.is_some() { 0 } else { count };
    refusal.map(Err).into_iter().chain(work.take(allowed).map(|work| {
        let started = Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        started.map_err(|cause| Error::Resource(format!("cannot start a thread: {cause}")))
    }))
}

/// A thread that panicked fails its whole scope, so the others need not.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
