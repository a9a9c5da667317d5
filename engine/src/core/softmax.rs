//! Drawing a move by its logit. `exp` and `ln` differ between platforms in their last bit, so
//! repeated squares and square roots stand in for them.

use arrayvec::ArrayVec;

use super::random::Rng;
use super::state::{Action, MAX_ACTIONS};

/// The log-odds of an expected score.
pub fn log_odds(score: f32) -> f32 {
    let score = score.clamp(-0.99999, 0.99999);
    256.0 * ((0..8).fold((1.0 + score) / (1.0 - score), |odds, _| odds.sqrt()) - 1.0)
}

/// Yields every move once, in a random order that favours the higher logits.
pub struct Softmax<'a> {
    /// The moves not yet drawn, with their logits.
    left: ArrayVec<(Action, f32), MAX_ACTIONS>,
    temperature: f32,
    rng: &'a mut Rng,
}

impl<'a> Softmax<'a> {
    /// A move whose logit is lower by `temperature` is e times less likely to come next.
    #[inline]
    pub fn new(
        moves: impl Iterator<Item = (Action, f32)>,
        temperature: f32,
        rng: &'a mut Rng,
    ) -> Self {
        Softmax { left: moves.collect(), temperature, rng }
    }
}

impl Iterator for Softmax<'_> {
    type Item = Action;

    fn next(&mut self) -> Option<Action> {
        let best = self.left.iter().map(|it| it.1).reduce(f32::max)?;
        let scale = 1.0 / (256.0 * self.temperature);
        let weight =
            |logit: f32| (0..8).fold((1.0 + (logit - best) * scale).max(0.75), |it, _| it * it);
        let weights: ArrayVec<f32, MAX_ACTIONS> = self.left.iter().map(|it| weight(it.1)).collect();
        let mut drawn = self.rng.unit() * weights.iter().sum::<f32>();
        let slot = weights.iter().position(|weight| {
            drawn -= weight;
            drawn < 0.0
        });
        // Rounding can leave a little over.
        let slot = slot.or_else(|| self.left.iter().position(|it| it.1 == best))?;
        Some(self.left.swap_remove(slot).0)
    }
}
