//! How a batch of games is set up.

use crate::core::{Error, MAX_THREADS, Player, Result, check_range};
use crate::lab::arena::Entrant;

/// A batch's settings. Start from the default and change any field.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EnvOptions {
    /// Threads that step the games; 1 by default. Results do not depend on it.
    pub threads: usize,
    /// Who answers the caller's moves: each game draws one. With none, the default, the caller
    /// moves for both players.
    pub opponents: Vec<Entrant>,
    /// The caller's colour against an opponent. With none, the default, each game draws one.
    pub player: Option<Player>,
    /// The weight of the potential-based shaped reward; 0, the default, turns it off.
    pub shaping: f32,
    /// The learner's discount per step, which the shaped reward must match; 1 by default.
    pub discount: f32,
    /// Whether an illegal action loses its game instead of failing the step; false by default.
    pub forfeit: bool,
}

impl Default for EnvOptions {
    fn default() -> Self {
        EnvOptions {
            threads: 1,
            opponents: Vec::new(),
            player: None,
            shaping: 0.0,
            discount: 1.0,
            forfeit: false,
        }
    }
}

impl EnvOptions {
    pub(super) fn check(&self) -> Result<()> {
        check_range("threads", self.threads, 1..=MAX_THREADS)?;
        check_range("shaping", self.shaping, 0.0..=1000.0)?;
        check_range("discount", self.discount, 0.0..=1.0)?;
        if self.opponents.is_empty() && self.player.is_some() {
            return Err(Error::InvalidArgument("player has no meaning without an opponent".into()));
        }
        Ok(())
    }
}
