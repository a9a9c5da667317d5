//! Counting nodes, and deciding when a search must stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crate::core::{Instant, JobQueue, Limits, MAX_DEPTH, Monitor, Move, SearchResult, sorted};

/// Nodes between two looks at the clock: about a tenth of a millisecond.
const CHECK_INTERVAL: u64 = 256;

/// One search's limits and what all its threads have spent.
pub struct Budget {
    started: Instant,
    time: Option<Duration>,
    pub max_nodes: u64,
    /// Whether the time comes off a clock, so that what is not spent is saved.
    pub is_clocked: bool,
    /// The last depth to search.
    pub max_depth: u32,
    nodes: AtomicU64,
    stop: AtomicBool,
}

impl Budget {
    /// Starts the clock.
    pub fn new(limits: Limits) -> Budget {
        Budget {
            started: Instant::now(),
            time: limits.time,
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            is_clocked: limits.clock.is_some(),
            max_depth: limits.depth.unwrap_or(MAX_DEPTH),
            nodes: AtomicU64::new(0),
            stop: AtomicBool::new(false),
        }
    }

    /// The nodes that the threads have reported, and the time.
    pub fn spent(&self) -> (u64, Duration) {
        (self.nodes.load(Relaxed), self.started.elapsed())
    }

    /// What is left of the time, if there is a limit on it.
    pub fn time_left(&self) -> Option<Duration> {
        self.time.map(|time| time.saturating_sub(self.started.elapsed()))
    }

    /// Tells every thread to stop.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }
}

/// What a search has found out about one move.
#[derive(Clone, Debug)]
pub struct Line {
    /// Never empty.
    pub moves: Vec<Move>,
    /// The mover's expected score.
    pub value: f32,
    /// Whether the value is exact.
    pub proven: bool,
    /// The plies to the end under best play, if they are known.
    pub distance: Option<u32>,
}

impl Line {
    pub fn new(moves: Vec<Move>, value: f32, proven: bool) -> Line {
        Line { moves, value, proven, distance: None }
    }
}

/// One thread's share of a [`Budget`].
pub struct Meter<'a> {
    /// The whole search's budget.
    pub budget: &'a Budget,
    monitor: &'a mut dyn Monitor,
    /// This thread's nodes.
    pub nodes: u64,
    reported: u64,
    next_check: u64,
    /// Once set, whatever the search returns from an unfinished node is meaningless.
    pub stopped: bool,
}

impl<'a> Meter<'a> {
    /// A meter at zero.
    pub fn new(budget: &'a Budget, monitor: &'a mut dyn Monitor) -> Self {
        Meter { budget, monitor, nodes: 0, reported: 0, next_check: 0, stopped: false }
    }

    /// Counts a node, and says whether to stop.
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        self.count(1)
    }

    /// The same for several nodes.
    #[inline(always)]
    pub fn count(&mut self, nodes: u64) -> bool {
        self.nodes += nodes;
        if self.nodes >= self.next_check {
            self.check();
        }
        self.stopped
    }

    #[cold]
    fn check(&mut self) {
        let (budget, total) = (self.budget, self.flush());
        if total >= budget.max_nodes
            || budget.time.is_some_and(|time| budget.started.elapsed() >= time)
            || self.monitor.should_stop()
        {
            budget.stop();
        }
        self.stopped = budget.stop.load(Relaxed);
        let left = if self.stopped { u64::MAX } else { budget.max_nodes - total };
        self.next_check = self.nodes + left.min(CHECK_INTERVAL);
    }

    fn flush(&mut self) -> u64 {
        let new = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.budget.nodes.fetch_add(new, Relaxed) + new
    }

    /// The lines as results, best first, with the nodes and time so far.
    pub fn results(&mut self, lines: Vec<Line>, depth: u32) -> Vec<SearchResult> {
        // A pass that was cut short leaves values of two depths, and a tree ranks by visits.
        let rank = |line: &Line| line.value + f32::from(line.proven && line.value == 1.0);
        let lines = if lines.len() > 1 {
            sorted(&lines, |a, b| rank(b).total_cmp(&rank(a)))
        } else {
            lines
        };
        let (nodes, time) = (self.flush(), self.budget.started.elapsed());
        let result = |Line { moves, value, proven, distance }| SearchResult {
            mv: moves[0],
            value,
            proven,
            line: moves,
            distance,
            nodes,
            depth,
            time,
        };
        lines.into_iter().map(result).collect()
    }

    /// Shows the lines to the monitor.
    pub fn report(&mut self, lines: Vec<Line>, depth: u32) {
        let results = self.results(lines, depth);
        self.monitor.progress(&results);
    }

    /// Does every job, on up to `threads` threads, unless the search stops first. The first job is
    /// this thread's, and its result is returned.
    pub fn share<J: Send, R>(
        &mut self,
        threads: usize,
        mut jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(J, &mut Meter) -> R + Sync,
    ) -> Option<R> {
        let (budget, threads, first) = (self.budget, threads.min(jobs.len()), jobs.next()?);
        let queue = &JobQueue::new(jobs, &budget.stop);
        let take_jobs = |meter: &mut Meter| queue.for_each(|job| drop(work(job, meter)));
        let helpers = (1..threads).map(|_| || take_jobs(&mut Meter::new(budget, &mut ())));
        queue.share(helpers, |_| {
            let result = work(first, self);
            take_jobs(self);
            queue.wait(|| self.check());
            // A helper may have been cut short since this thread last looked.
            self.stopped |= budget.stop.load(Relaxed);
            Some(result)
        })
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
