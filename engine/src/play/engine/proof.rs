//! `solve`: proofs in either game.

use std::time::Duration;

use super::checkpoint::Checkpoint;
use super::query::{Query, SolveOptions};
use super::{Engine, Memory};
use crate::core::{Error, Instant, Limits, Monitor, Portable, Result, SearchResult, State};
use crate::games::cardmaze::state::Cardmaze;
use crate::games::cardmaze::{expectimax, solver as cardmaze};
use crate::games::position::AnyState;
use crate::games::trails::search as trails;
use crate::games::trails::tables::Tables;
use crate::search::puct::tree::Tree;
use crate::search::{Aim, Budget, Line, Meter, Network, Task};

const SAVE_INTERVAL: Duration = Duration::from_secs(30);
const REPORT_INTERVAL: Duration = Duration::from_secs(1);
/// The mebibytes of table that a tree engine may fill for each second of a proof's time. That takes
/// about a tenth of the time.
const TABLE_MB_PER_SECOND: f64 = 200.0;
/// Up to this size a table may stand beside the tree.
const TABLE_MB_BESIDE_TREE: usize = 16;
/// One in so many of a Cardmaze proof's nodes and seconds goes to an estimate to fall back on,
const ESTIMATE_SHARE: u32 = 8;
/// unless that would be fewer nodes than this, or more than that.
const ESTIMATE_NODES: [u64; 2] = [250, 1_000_000];

/// Does what is due at intervals during a proof, which has no iterations to hang it on.
struct Chores<'a> {
    caller: &'a mut dyn Monitor,
    budget: &'a Budget,
    latest: Vec<SearchResult>,
    reported: Instant,
    save: &'a mut dyn FnMut() -> Result<()>,
    saved: Instant,
    failure: Option<Error>,
}

impl Monitor for Chores<'_> {
    fn should_stop(&mut self) -> bool {
        if self.reported.elapsed() >= REPORT_INTERVAL {
            let mut lines = self.latest.clone();
            lines.iter_mut().for_each(|it| (it.nodes, it.time) = self.budget.spent());
            self.progress(&lines);
        }
        if self.saved.elapsed() >= SAVE_INTERVAL && self.failure.is_none() {
            (self.failure, self.saved) = ((self.save)().err(), Instant::now());
        }
        self.failure.is_some() || self.caller.should_stop()
    }

    fn progress(&mut self, lines: &[SearchResult]) {
        (self.latest, self.reported) = (lines.to_vec(), Instant::now());
        self.caller.progress(lines);
    }
}

impl Engine {
    pub(super) fn prove(
        &mut self,
        query: &Query,
        limits: Limits,
        options: &SolveOptions,
        count: usize,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        let aim = if options.shortest { Aim::Distance } else { Aim::Result };
        let (task, position) = (self.task(query, aim, count), &query.position);
        let weights = self.weights_in_use(position.game())?;
        let (backend, network) = (self.backend, weights.network());
        if let AnyState::Cardmaze(root) = &position.state {
            return Ok(self.prove_cardmaze(network, root, limits, task, monitor));
        }
        let (budget, path) = (&Budget::new(limits), options.checkpoint.as_deref());
        let mut own_tables = None;
        let tables = match &mut self.memory {
            Memory::Tables(tables) => tables,
            Memory::Tree(tree) => {
                let affordable =
                    limits.time.map_or(f64::MAX, |it| TABLE_MB_PER_SECOND * it.as_secs_f64());
                let useful = limits.nodes.map_or(usize::MAX, |nodes| (nodes >> 16) as usize);
                let megabytes = self.options.hash_mb.min(affordable as usize).min(useful).max(1);
                if megabytes > TABLE_MB_BESIDE_TREE {
                    // A new tree is address space alone, so the tables take its place in memory.
                    **tree = Tree::of_size(self.options.hash_mb)?;
                }
                own_tables.insert(Tables::new(megabytes, self.options.seed, monitor)?)
            }
        };
        let resume = |path| Checkpoint::resume(path, position, &mut tables.proofs);
        let mut checkpoint = path.map(resume).transpose()?;
        let tables = tables.begin_search();
        let save = &mut || checkpoint.as_mut().map_or(Ok(()), |it| it.save(&tables.proofs));
        let (latest, now) = (Vec::new(), Instant::now());
        let mut chores = Chores {
            caller: monitor,
            budget,
            latest,
            reported: now,
            save,
            saved: now,
            failure: None,
        };
        let mut meter = Meter::new(budget, &mut chores);
        let lines = match &position.state {
            AnyState::SmallTrails(root) => {
                trails::search(backend, network, tables, root, task, &mut meter)
            }
            AnyState::LargeTrails(root) => {
                trails::search(backend, network, tables, root, task, &mut meter)
            }
            AnyState::Cardmaze(_) => unreachable!("it was proven above"),
        };
        drop(meter);
        match chores.failure.map_or_else(chores.save, Err) {
            Err(failure) if lines.iter().all(|it| it.proven) => monitor.warn(&failure),
            saved => saved?,
        }
        Ok(lines)
    }

    fn prove_cardmaze(
        &self,
        network: &Network,
        root: &Cardmaze,
        limits: Limits,
        task: Task,
        monitor: &mut dyn Monitor,
    ) -> Vec<SearchResult> {
        let [fewest, most] = ESTIMATE_NODES;
        let share = limits.nodes.map_or(most, |nodes| nodes / u64::from(ESTIMATE_SHARE)).min(most);
        // In the last turns a proof is likely, and must not fail for the nodes of an estimate.
        let share = if share < fewest || cardmaze::ends_soon(root) { 0 } else { share };
        let (time, nodes) = (limits.time.map(|time| time / ESTIMATE_SHARE), Some(share.max(1)));
        let whole =
            Budget::new(Limits { nodes: limits.nodes.map(|nodes| nodes - share), ..limits });
        let first = Budget::new(Limits { time, nodes, ..limits });
        let mut lines =
            expectimax::search(self.backend, network, root, task, &mut Meter::new(&first, monitor));
        let SearchResult { nodes, depth, .. } = lines[0];
        if lines.iter().all(|it| it.proven) {
            return lines;
        }
        let mut meter = Meter::new(&whole, monitor);
        let prove = |it: SearchResult| {
            let first = task.is_every_move().then(|| root.check(Portable, it.mv).ok()).flatten();
            let exact = (!it.proven).then(|| cardmaze::solve(root, first, &mut meter)).flatten();
            exact.unwrap_or(Line::new(it.line, it.value, it.proven))
        };
        let proven = lines.into_iter().map(prove).collect();
        lines = meter.results(proven, depth);
        drop(meter);
        lines.iter_mut().for_each(|it| it.nodes += nodes);
        monitor.progress(&lines);
        lines
    }
}
