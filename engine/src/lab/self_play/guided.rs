//! The exchange between a batch of trees and the caller's network.

use super::search::Search;
use crate::core::planes::Scratch;
use crate::core::{Backend, Error, Monitor, Result, filled, with_cpu};
use crate::lab::arrays::layout::Layout;
use crate::lab::arrays::{check_len, draw};

/// How far rounding may carry a value past 1.
const VALUE_SLACK: f32 = 1e-3;

/// Only this crate implements [`Guided`], so that it can gain methods.
pub(super) mod sealed {
    pub trait Sealed {}
}

/// Work that needs positions evaluated: call `request` and `respond` in turn, or just `run`.
pub trait Guided: sealed::Sealed {
    /// The shape of one row's arrays.
    fn layout(&self) -> Layout;

    /// The most rows in a request.
    fn capacity(&self) -> usize;

    /// Searches until every tree needs an evaluation, writes those positions' observations and
    /// legal masks into the first rows, and returns their number: 0 once the work is done.
    /// A player is to move in each. Both buffers have [`Guided::capacity`] rows.
    fn request(&mut self, obs: &mut [f32], mask: &mut [bool]) -> Result<usize> {
        self.request_monitored(obs, mask, &mut ())
    }

    /// [`Guided::request`], which `monitor` may stop. A later request goes on from there.
    fn request_monitored(
        &mut self,
        obs: &mut [f32],
        mask: &mut [bool],
        monitor: &mut dyn Monitor,
    ) -> Result<usize>;

    /// Takes, for each row requested, a prior for every action and the mover's value, -1 to 1.
    ///
    /// The legal actions' priors are scaled to sum to 1, or made equal if all are 0. One that is
    /// negative or not finite is refused, and so is a value out of range.
    fn respond(&mut self, priors: &[f32], values: &[f32]) -> Result<()>;

    /// Does all the work. `evaluate` reads observations and masks, and writes priors and values.
    fn run(
        &mut self,
        mut evaluate: impl FnMut(&[f32], &[bool], &mut [f32], &mut [f32]) -> Result<()>,
    ) -> Result<()>
    where
        Self: Sized,
    {
        let (obs_len, actions) = (self.layout().observation_len(), self.layout().actions());
        let rows = self.capacity();
        let (mut obs, mut mask) =
            (filled(rows * obs_len, "the search")?, filled(rows * actions, "the search")?);
        let (mut priors, mut values) =
            (filled(rows * actions, "the search")?, filled(rows, "the search")?);
        loop {
            let rows = self.request(&mut obs, &mut mask)?;
            if rows == 0 {
                return Ok(());
            }
            let (priors, values) = (&mut priors[..rows * actions], &mut values[..rows]);
            evaluate(&obs[..rows * obs_len], &mask[..rows * actions], priors, values)?;
            self.respond(priors, values)?;
        }
    }
}

/// Writes a row for each tree that waits for an evaluation, and returns how many do.
pub(super) fn write_leaves(
    trees: &[Search],
    layout: Layout,
    obs: &mut [f32],
    mask: &mut [bool],
) -> Result<usize> {
    check_len("obs", obs.len(), trees.len() * layout.observation_len())?;
    check_len("mask", mask.len(), trees.len() * layout.actions())?;
    let rows = obs.chunks_mut(layout.observation_len()).zip(mask.chunks_mut(layout.actions()));
    let (mut scratch, mut count) = (Scratch::new(), 0);
    with_cpu!(Backend::best(), _cpu => {
        for (tree, (obs, mask)) in trees.iter().filter(|tree| tree.is_waiting()).zip(rows) {
            draw(&tree.leaf, tree.leaf.side(), &mut scratch);
            scratch.convert(obs, f32::from);
            mask.fill(false);
            tree.leaf_actions().for_each(|action| mask[action] = true);
            count += 1;
        }
    });
    Ok(count)
}

/// Gives each waiting tree its row, once all rows are known to be sound.
pub(super) fn read_evaluations(
    trees: &mut [Search],
    layout: Layout,
    priors: &[f32],
    values: &[f32],
) -> Result<()> {
    let count = trees.iter().filter(|tree| tree.is_waiting()).count();
    check_len("priors", priors.len(), count * layout.actions())?;
    check_len("values", values.len(), count)?;
    let rows = || priors.chunks(layout.actions()).zip(values);
    let waiting = trees.iter().filter(|tree| tree.is_waiting());
    for (row, (tree, (priors, value))) in waiting.zip(rows()).enumerate() {
        let unsound = |&action: &usize| !(0.0..=f32::MAX).contains(&priors[action]);
        if let Some(action) = tree.leaf_actions().find(unsound) {
            return Err(Error::InvalidArgument(format!(
                "priors must be finite and not negative (probabilities, not logits), \
                 but row {row} has {} for action {action}",
                priors[action]
            )));
        }
        if !(0.0..=1.0 + VALUE_SLACK).contains(&value.abs()) {
            return Err(Error::InvalidArgument(format!(
                "values must be from -1 to 1, but row {row} has {value}"
            )));
        }
    }
    for (tree, (priors, value)) in trees.iter_mut().filter(|tree| tree.is_waiting()).zip(rows()) {
        tree.expand(priors, value.clamp(-1.0, 1.0));
    }
    Ok(())
}
