//! Counting move sequences, to test and time move generation.

use super::cpu::{Backend, Cpu, with_cpu};
use super::monitor::Monitor;
use super::state::State;

/// Subtrees shallower than this take a few milliseconds at most, and run without a stop check.
const POLL_DEPTH: u32 = 4;

/// The sequences of exactly `depth` plies, or `None` if the monitor stopped the count.
pub fn perft<S: State>(
    backend: Backend,
    state: &S,
    depth: u32,
    monitor: &mut dyn Monitor,
) -> Option<u64> {
    with_cpu!(backend, cpu => match depth {
        0 => Some(1),
        1 => Some(state.actions(cpu).len() as u64),
        2 => Some(state.count_two_plies(cpu)),
        _ if depth >= POLL_DEPTH && monitor.should_stop() => None,
        _ => {
            let mut total = 0;
            for &action in &state.actions(cpu) {
                let child = state.after(action);
                total += match depth {
                    3 => child.count_two_plies(cpu),
                    _ => perft(cpu.backend(), &child, depth - 1, monitor)?,
                };
            }
            Some(total)
        }
    })
}
