//! `solve`: proofs in either game, their checkpoints, and sharing one among machines.

use std::time::Duration;

use super::query::{Query, SolveOptions};
use super::{Engine, Memory};
use crate::core::cpu::{Cpu, with_cpu};
use crate::core::error::{Error, Result};
use crate::core::instant::Instant;
use crate::core::limits::Limits;
use crate::core::monitor::Monitor;
use crate::core::search_result::SearchResult;
use crate::games::cardmaze::expectimax;
use crate::games::cardmaze::solver as cardmaze;
use crate::games::cardmaze::state::Cardmaze;
use crate::games::position::{AnyState, Position};
use crate::games::trails::grid::Grid;
use crate::games::trails::search as trails;
use crate::games::trails::solver::checkpoint;
use crate::games::trails::solver::dfs::{NodeType, Solver};
use crate::games::trails::solver::table::{Proof, ProofTable};
use crate::games::trails::state::Trails;
use crate::games::trails::tables::Tables;
use crate::search::budget::{Budget, Meter};
use crate::search::nnue::Network;
use crate::search::puct::tree::Tree;
use crate::search::{Aim, Task};

const SAVE_INTERVAL: Duration = Duration::from_secs(30);
const REPORT_INTERVAL: Duration = Duration::from_secs(1);
/// The results that travel with each part of a shared proof, either way.
const RESULTS_SENT: usize = 50_000;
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
    save: &'a dyn Fn() -> Result<()>,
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
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<SearchResult>> {
        let aim = if options.shortest { Aim::Distance } else { Aim::Result };
        let (task, position) = (self.task(query, aim, 1), &query.position);
        let weights = self.weights_in_use(position.game())?;
        let network = weights.network();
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
        path.map_or(Ok(()), |path| checkpoint::load(&mut tables.proofs, position, path))?;
        let tables = tables.begin_search();
        let save = &|| path.map_or(Ok(()), |path| checkpoint::save(&tables.proofs, position, path));
        // A file that cannot be written should be known now, and not after hours.
        save()?;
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
        let lines = with_cpu!(self.backend, cpu => match &position.state {
            AnyState::SmallTrails(root) => trails::search(cpu, network, tables, root, task, &mut meter),
            AnyState::LargeTrails(root) => trails::search(cpu, network, tables, root, task, &mut meter),
            AnyState::Cardmaze(_) => unreachable!("it was proven above"),
        });
        drop(meter);
        chores.failure.map_or_else(save, Err).map(|()| lines)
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
        let mut lines = with_cpu!(self.backend, cpu => expectimax::search(cpu, network, root, task, &mut Meter::new(&first, monitor)));
        let SearchResult { proven, nodes, depth, .. } = lines[0];
        if !proven {
            let mut meter = Meter::new(&whole, monitor);
            let exact = cardmaze::solve(root, &mut meter);
            lines = exact.map_or(lines, |line| meter.results(vec![line], depth));
            drop(meter);
            let (more, time) = whole.spent();
            (lines[0].nodes, lines[0].time) = (nodes + more, time);
            monitor.progress(&lines);
        }
        lines
    }

    fn tables(&mut self) -> Result<&mut Tables> {
        match &mut self.memory {
            Memory::Tables(tables) => Ok(tables),
            Memory::Tree(_) => {
                Err(Error::InvalidArgument("a shared proof needs the algorithm minimax".into()))
            }
        }
    }

    /// About `wanted` positions whose results would advance the proof of a position of Trails;
    /// none once it is as good as proven.
    #[doc(hidden)]
    pub fn proof_parts(
        &mut self,
        position: &Position,
        wanted: usize,
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Position>> {
        fn split<B: Grid>(
            mut solver: Solver<impl Cpu>,
            root: &Trails<B>,
            wanted: usize,
            wrap: fn(Trails<B>) -> AnyState,
        ) -> Vec<Position> {
            let mut parts = Vec::new();
            solver.split(root, NodeType::Cut, wanted, &mut parts);
            parts.into_iter().map(|part| Position::new(wrap(part))).collect()
        }
        let (weights, backend, budget) =
            (self.weights_in_use(position.game())?, self.backend, Budget::new(Limits::default()));
        let (tables, meter) = (self.tables()?, &mut Meter::new(&budget, monitor));
        tables.begin_search();
        with_cpu!(backend, cpu => {
            let solver = tables.solver(cpu, weights.network(), None, meter);
            match &position.state {
                AnyState::SmallTrails(root) => Ok(split(solver, root, wanted, AnyState::SmallTrails)),
                AnyState::LargeTrails(root) => Ok(split(solver, root, wanted, AnyState::LargeTrails)),
                AnyState::Cardmaze(_) => Err(Error::InvalidArgument("only a proof of Trails can be shared".into())),
            }
        })
    }

    /// What is worth sending of the progress on `position`. It includes the result of `part`, if
    /// `solved` has proven that.
    #[doc(hidden)]
    pub fn export_proof(
        &mut self,
        position: &Position,
        solved: Option<(&Position, &SearchResult)>,
    ) -> Result<Vec<u8>> {
        fn note<B: Grid>(table: &ProofTable, part: &Trails<B>, result: &SearchResult) {
            let best = result.mv.to().map_or(0, B::index);
            table.put(table.key(part, 0), Proof::precious(result.value > 0.0, best));
        }
        let table = &self.tables()?.proofs;
        match solved.filter(|(_, result)| result.proven).map(|(part, result)| (&part.state, result))
        {
            Some((AnyState::SmallTrails(part), result)) => note(table, part, result),
            Some((AnyState::LargeTrails(part), result)) => note(table, part, result),
            _ => {}
        }
        Ok(checkpoint::encode(table, position, RESULTS_SENT))
    }

    /// Adds what [`Engine::export_proof`] gave.
    #[doc(hidden)]
    pub fn import_proof(&mut self, position: &Position, bytes: &[u8]) -> Result<()> {
        checkpoint::decode(&mut self.tables()?.proofs, position, bytes)
            .map_err(Error::InvalidArgument)
    }
}
