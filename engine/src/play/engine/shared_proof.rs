//! Sharing a proof of Trails among machines.

use std::path::Path;

use super::checkpoint::Checkpoint;
use super::{Engine, Memory};
use crate::core::{Error, Monitor, Result, SearchResult};
use crate::games::position::{AnyState, Position};
use crate::games::trails::grid::Grid;
use crate::games::trails::solver::checkpoint;
use crate::games::trails::solver::dfs::{NodeType, Solver};
use crate::games::trails::solver::table::{Proof, ProofTable};
use crate::games::trails::state::Trails;
use crate::games::trails::tables::Tables;

/// The results that travel with each part, either way.
const RESULTS_SENT: usize = 50_000;

impl Engine {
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
        fn split<B: Grid>(solver: &mut Solver, root: &Trails<B>, wanted: usize) -> Vec<Position> {
            let mut parts = Vec::new();
            solver.split(root, NodeType::Cut, wanted, &mut parts);
            parts.iter().map(|part| Position::new(part.view().into())).collect()
        }
        let (weights, backend) = (self.weights_in_use(position.game())?, self.backend);
        let work = |solver: &mut Solver| match &position.state {
            AnyState::SmallTrails(root) => Ok(split(solver, root, wanted)),
            AnyState::LargeTrails(root) => Ok(split(solver, root, wanted)),
            _ => Err(Error::InvalidArgument("only a proof of Trails can be shared".into())),
        };
        self.tables()?.with_solver(backend, weights.network(), monitor, work)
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
        Ok(checkpoint::encode(table, &position.to_string(), &[], RESULTS_SENT))
    }

    /// Adds what [`Engine::export_proof`] gave.
    #[doc(hidden)]
    pub fn import_proof(&mut self, position: &Position, bytes: &[u8]) -> Result<()> {
        checkpoint::decode(&mut self.tables()?.proofs, &position.to_string(), bytes)
            .map(drop)
            .map_err(Error::InvalidArgument)
    }

    /// Claims a shared proof's checkpoint for as long as it lasts, and resumes from it.
    #[doc(hidden)]
    pub fn resume_proof(&mut self, position: &Position, path: &Path) -> Result<Checkpoint> {
        Checkpoint::resume(path, position, &mut self.tables()?.proofs)
    }

    #[doc(hidden)]
    pub fn save_proof(&mut self, checkpoint: &mut Checkpoint) -> Result<()> {
        checkpoint.save(&self.tables()?.proofs)
    }
}
