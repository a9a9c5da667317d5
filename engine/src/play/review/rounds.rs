//! The order of a review's work: a look at every ply, then closer looks at the suspect moves.

use super::Options;
use super::analyst::{self, Job, engine_for};
use super::finding::{Finding, back_up_proofs};
use crate::core::{MAX_THREADS, Monitor, Result, filled, gather, poll, usable_cores};
use crate::play::engine::Engine;
use crate::play::game::Game;

/// One finding for each ply.
pub(super) fn analyse(
    game: &Game,
    options: &Options,
    monitor: &mut dyn Monitor,
) -> Result<Vec<Finding>> {
    let (total, kind) = (game.history().len(), game.start().game());
    let mut findings = vec![Finding::Luck(0.0); total];
    let mut is_verified: Vec<bool> = filled(total, "the review")?;
    let mut jobs: Vec<Job> = (0..total).map(|ply| (ply, None)).collect();
    let threads = options.threads.unwrap_or_else(|| usable_cores().min(MAX_THREADS));
    let look =
        |engine: &mut Engine, jobs: &mut dyn Iterator<Item = Job>, monitor: &mut dyn Monitor| {
            let Some(job) = jobs.next() else { return Ok(None) };
            let finding = analyst::look(game, job, engine, options.limits, monitor)?;
            poll(monitor).map(|()| Some((job, finding)))
        };
    let (engine, mut done) = (|| engine_for(kind), 0);
    while !jobs.is_empty() {
        let threads = threads.min(jobs.len());
        gather(&jobs, threads, engine, look, monitor, |((ply, earlier), finding), monitor| {
            (findings[ply], is_verified[ply]) = (finding, earlier.is_some());
            // The last ply is counted once no proof can raise another suspicion.
            done +=
                usize::from(done + 1 < total && (is_verified[ply] || !finding.is_suspect(kind)));
            monitor.advanced(done, total);
            Ok(false)
        })?;
        back_up_proofs(game, &mut findings);
        let suspects =
            (0..total).filter(|&ply| !is_verified[ply] && findings[ply].is_suspect(kind));
        jobs = suspects.map(|ply| (ply, Some(findings[ply]))).collect();
    }
    monitor.advanced(total, total);
    Ok((0..total).map(|ply| findings[ply].like_with_like(game.position_before(ply))).collect())
}
