//! An engine's memory for Trails, and the solvers that work on it.

use super::dfs::{Busy, Solver};
use super::graph::Graph;
use super::killers::Killers;
use super::table::ProofTable;
use crate::eval::weights::Networks;
use crate::platform::cpu::Cpu;
use crate::search::alpha_beta::Searcher;
use crate::search::alpha_beta::entry::Entry;
use crate::search::budget::Meter;
use crate::search::transposition_table::TranspositionTable;
use crate::types::error::Result;
use crate::types::monitor::Monitor;

/// Alpha-beta's table, the solver's, and the best-first search's graph.
pub struct Tables {
    pub(crate) search: TranspositionTable<Entry>,
    pub(crate) proofs: ProofTable,
    graph: Graph,
    killers: Killers,
}

impl Tables {
    /// They get an eighth, a half and the rest. Past a gibibyte, the solver gets most of what is added.
    pub fn new(megabytes: usize, seed: u64, monitor: &mut dyn Monitor) -> Result<Tables> {
        let kilobytes = megabytes << 10;
        let eighth = (kilobytes / 8).min(128 << 10).max(kilobytes / 32);
        let for_killers = (kilobytes / 64).min(4 << 10);
        let killers = Killers::new(for_killers, monitor)?;
        let (proofs, graph) = (
            ProofTable::new(kilobytes - 4 * eighth - for_killers, seed, monitor)?,
            Graph::new(3 * eighth, monitor)?,
        );
        Ok(Tables { search: TranspositionTable::new(eighth, monitor)?, proofs, graph, killers })
    }

    /// Empties them.
    pub fn reset(&mut self, seed: u64) {
        self.search.clear();
        self.graph.clear();
        self.killers.clear();
        self.proofs.reset(seed);
    }

    /// Ages the entries, and lends the tables to the threads of a search.
    pub fn begin_search(&mut self) -> &Tables {
        self.search.begin_search();
        self.graph.begin_search();
        self.proofs.entries.begin_search();
        self
    }

    /// A solver for one thread.
    pub(crate) fn solver<'a, 'm, C: Cpu>(
        &'a self,
        cpu: C,
        networks: &'a Networks,
        busy: Option<&'a Busy>,
        meter: &'a mut Meter<'m>,
    ) -> Solver<'a, 'm, C> {
        let searcher = Searcher {
            cpu,
            network: &networks.trails,
            table: &self.search,
            meter,
            selective: true,
        };
        let Tables { proofs: table, graph, killers, .. } = self;
        Solver {
            searcher,
            table,
            graph,
            killers,
            busy,
            is_ordering: false,
            deadline: u64::MAX,
            ancestors: Vec::new(),
        }
    }
}
