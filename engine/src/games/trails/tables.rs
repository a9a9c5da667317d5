//! An engine's memory for Trails, and the solvers that work on it.

use std::sync::{Mutex, MutexGuard};

use super::alpha_beta::Searcher;
use super::alpha_beta::entry::Entry;
use super::graph::Graph;
use super::solver::dfs::Solver;
use super::solver::table::ProofTable;
use super::solver::thread_tables::{Part, ThreadTables};
use super::solver::tuning::{ENDGAME_BELOW, ZONE_KILOBYTES};
use crate::core::{Backend, Limits, Monitor, Result, lock};
use crate::search::{Budget, Meter, Network, TranspositionTable};

/// Alpha-beta's table, the solver's, and the best-first search's graph.
pub struct Tables {
    pub(crate) search: TranspositionTable<Entry>,
    pub(crate) proofs: ProofTable,
    graph: Graph,
    for_threads: Mutex<ThreadTables>,
}

impl Tables {
    /// Alpha-beta gets an eighth, the graph five and the solver the rest. Past a gibibyte, the
    /// solver gets most of what is added.
    pub fn new(megabytes: usize, seed: u64, monitor: &mut dyn Monitor) -> Result<Tables> {
        let kilobytes = megabytes << 10;
        let eighth = (kilobytes / 8).min(128 << 10).max(kilobytes / 32);
        let for_killers = (kilobytes / 128).min(4 << 10);
        let for_zones = (kilobytes / 16).min(8 * ZONE_KILOBYTES);
        let for_threads = Mutex::new(ThreadTables::new(for_zones, for_killers, monitor)?);
        let (proofs, graph) = (
            ProofTable::new(kilobytes - 6 * eighth - for_killers - for_zones, seed, monitor)?,
            Graph::new(5 * eighth, monitor)?,
        );
        Ok(Tables { search: TranspositionTable::new(eighth, monitor)?, proofs, graph, for_threads })
    }

    /// Empties them.
    pub fn reset(&mut self, seed: u64) {
        self.search.clear();
        self.graph.clear();
        self.for_threads().clear();
        self.proofs.reset(seed);
    }

    /// Ages the entries, and lends the tables to the threads of a search.
    pub fn begin_search(&mut self) -> &Tables {
        self.search.begin_search();
        self.graph.begin_search();
        self.proofs.entries.begin_search();
        self
    }

    /// What a search shares out among its threads.
    pub(crate) fn for_threads(&self) -> MutexGuard<'_, ThreadTables> {
        lock(&self.for_threads)
    }

    /// Begins a search, and lends `work` a solver that works alone and has no limit.
    pub fn with_solver<R>(
        &mut self,
        backend: Backend,
        network: &Network,
        monitor: &mut dyn Monitor,
        work: impl FnOnce(&mut Solver) -> R,
    ) -> R {
        let (tables, budget) = (self.begin_search(), Budget::new(Limits::default()));
        let (mut own, meter) = (tables.for_threads(), &mut Meter::new(&budget, monitor));
        let part = own.parts(1).next().expect("one part");
        work(&mut tables.solver(backend, network, &part, meter))
    }

    /// A solver for one thread.
    pub(crate) fn solver<'a, 'm>(
        &'a self,
        backend: Backend,
        network: &'a Network,
        part: &'a Part,
        meter: &'a mut Meter<'m>,
    ) -> Solver<'a, 'm> {
        let searcher = Searcher { backend, network, table: &self.search, meter, selective: true };
        let (Tables { proofs: table, graph, .. }, (zones, killers)) = (self, part.tables());
        Solver {
            searcher,
            table,
            graph,
            killers,
            zones,
            busy: None,
            is_ordering: false,
            endgame_below: ENDGAME_BELOW,
            deadline: u64::MAX,
            ancestors: Vec::new(),
        }
    }
}
