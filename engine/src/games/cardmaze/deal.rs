//! Variants of Cardmaze, and seeded deals.

use super::board::{CARDS, TOKENS};
use super::rules::{DICE, LIMITS, Rules, WAITS};
use super::state::Cardmaze;
use crate::core::bitboard::Bitboard;
use crate::core::bounds::check_range;
use crate::core::error::{Error, Result, quoted};
use crate::core::face::Face;
use crate::core::player::Player;
use crate::core::random::{Rng, Stream};

/// How to deal Cardmaze. Start from a variant, or from the default `1`, and change any field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardmazeOptions {
    /// Whether a card turns over when a token lands on it.
    pub two_sided: bool,
    /// Whether pictures are drawn at double size.
    pub double_size: bool,
    /// The game is drawn once this turn is over.
    pub limit: u32,
    /// The sides of the die, 2 to 6.
    pub die: u32,
    /// The wait that a train sets: 2, or 1 for only the rest of the turn.
    pub wait: u32,
    /// Whether a player who can move may pass, and so end the turn early.
    pub may_stop: bool,
}

impl Default for CardmazeOptions {
    fn default() -> Self {
        Self::of(Rules::DEFAULT, false)
    }
}

impl CardmazeOptions {
    /// The names of the variants.
    pub const VARIANTS: &[&str] = &["1", "2", "3", "4"];

    /// One of the [`VARIANTS`](Self::VARIANTS).
    pub fn variant(name: &str) -> Result<Self> {
        let Some(number) = Self::VARIANTS.iter().position(|&known| known == name) else {
            return Err(Error::InvalidArgument(format!(
                "unknown Cardmaze variant {}: use 1, 2, 3 or 4",
                quoted(name)
            )));
        };
        Ok(CardmazeOptions {
            two_sided: number % 2 == 1,
            double_size: number > 1,
            ..Self::default()
        })
    }

    /// The options that deal a game by these rules.
    pub(crate) fn of(rules: Rules, double_size: bool) -> Self {
        let Rules { limit, two_sided, die, wait, may_stop } = rules;
        let (die, wait) = (die.into(), wait.into());
        CardmazeOptions { two_sided, double_size, limit, die, wait, may_stop }
    }

    pub(crate) fn lay_out(&self, seed: u64) -> Result<Cardmaze> {
        let mut state = Cardmaze::blank(Rules {
            limit: check_range("limit", self.limit, LIMITS)?,
            two_sided: self.two_sided,
            die: check_range("die", self.die, DICE)? as u8,
            wait: check_range("wait", self.wait, WAITS)? as u8,
            may_stop: self.may_stop,
        });
        let mut rng = Rng::new(seed, Stream::Deal, 1);
        for index in CARDS.indices() {
            state.tops[usize::from(index)] = Face::random(&mut rng);
        }
        Ok(state)
    }
}

impl Cardmaze {
    /// The start of a game, but for the cards.
    pub(crate) fn blank(rules: Rules) -> Cardmaze {
        Cardmaze {
            tops: [Face::UNSEEN; 64],
            backs: [Face::UNSEEN; 64],
            tokens: [0; 2],
            waiting: 0,
            waiting_long: 0,
            at_start: [TOKENS; 2],
            arrived: [0; 2],
            side: Player::Red,
            left: 0,
            showing: None,
            won: false,
            turn: 1,
            rules,
        }
    }
}
