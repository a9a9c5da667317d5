//! The file in which a proof keeps its progress.

use std::path::Path;

use crate::core::Result;
#[cfg(feature = "files")]
use crate::core::files::Claim;
use crate::games::position::Position;
#[cfg(feature = "files")]
use crate::games::trails::solver::checkpoint::{FILE, MAX_RESULTS, Results, decode, encode};
use crate::games::trails::solver::table::ProofTable;

/// A claimed file, with the results that it held at first.
#[cfg(feature = "files")]
pub struct Checkpoint {
    claim: Claim,
    position: String,
    earlier: Results,
}

#[cfg(feature = "files")]
impl Checkpoint {
    /// Claims the file, and adds what it holds to the table.
    pub(super) fn resume(
        path: &Path,
        position: &Position,
        table: &mut ProofTable,
    ) -> Result<Checkpoint> {
        let (claim, position) = (Claim::take(path, "smzp")?, position.to_string());
        let earlier = FILE.resume(&claim, |bytes| decode(table, &position, &bytes))?;
        let mut checkpoint = Checkpoint { claim, position, earlier: earlier.unwrap_or_default() };
        // A file that cannot be written should be known now, and not after hours.
        checkpoint.save(table).map(|()| checkpoint)
    }

    pub(super) fn save(&mut self, table: &ProofTable) -> Result<()> {
        self.claim.replace(&encode(table, &self.position, &self.earlier, MAX_RESULTS))
    }
}

/// There is none in a build without files.
#[cfg(not(feature = "files"))]
pub enum Checkpoint {}

#[cfg(not(feature = "files"))]
impl Checkpoint {
    pub(super) fn resume(_: &Path, _: &Position, _: &mut ProofTable) -> Result<Checkpoint> {
        let reason = "a checkpoint needs the feature files";
        Err(crate::core::error::Error::InvalidArgument(reason.into()))
    }

    pub(super) fn save(&mut self, _: &ProofTable) -> Result<()> {
        match *self {}
    }
}
