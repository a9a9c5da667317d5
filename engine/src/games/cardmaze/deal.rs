//! Variants of Cardmaze, and seeded deals.

use super::board::{CARDS, TOKENS};
use super::fair;
use super::rules::{DICE, LIMITS, Rules, WAITS};
use super::state::Cardmaze;
use crate::core::{
    Bitboard, CardKind, DealSetting, Error, Face, Facing, Field, GameKind, Player, Result, Rng,
    Stream, check_range, quoted,
};

const GAME: GameKind = GameKind::Cardmaze;

/// The options that are set by name.
pub const SETTINGS: [DealSetting; 5] = [
    DealSetting::number(GAME, LIMITS, ["limit", "Turn limit", "turns before a draw (1000)"]),
    DealSetting::number(GAME, DICE, ["die", "Sides of the die", "sides of the die, 2 to 6 (6)"]),
    DealSetting::number(GAME, WAITS, ["wait", "Wait at a train", "a train's wait, 1 or 2 (2)"]),
    DealSetting::flag(GAME, ["may_stop", "May stop early", "allow a pass at any move (no)"]),
    DealSetting::flag(GAME, ["fair", "Fair deal", "deal until neither colour is favoured (no)"]),
];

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
    /// Whether deals are drawn from the seed until one favours neither colour much. That takes
    /// about a third of a second, and the network of the levels below 10.
    pub fair: bool,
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
        CardmazeOptions { two_sided, double_size, limit, die, wait, may_stop, fair: false }
    }

    /// One of the [`SETTINGS`].
    pub(crate) fn field(&mut self, name: &str) -> Option<Field<'_>> {
        Some(match name {
            "limit" => Field::Number(&mut self.limit),
            "die" => Field::Number(&mut self.die),
            "wait" => Field::Number(&mut self.wait),
            "may_stop" => Field::Flag(&mut self.may_stop),
            "fair" => Field::Flag(&mut self.fair),
            _ => return None,
        })
    }

    pub(crate) fn nearest_variant(&self) -> &'static str {
        Self::VARIANTS[usize::from(self.two_sided) + 2 * usize::from(self.double_size)]
    }

    pub(crate) fn description(&self) -> String {
        let usual = Self::default();
        let parts = [
            Some(if self.two_sided { "two-sided" } else { "one-sided" }.into()),
            self.double_size.then(|| "large".into()),
            (self.limit != usual.limit).then(|| format!("limit {}", self.limit)),
            (self.die != usual.die).then(|| format!("{}-sided die", self.die)),
            (self.wait != usual.wait).then(|| "short waits".into()),
            self.may_stop.then(|| "may stop".into()),
        ];
        parts.into_iter().flatten().collect::<Vec<String>>().join(", ")
    }

    pub(crate) fn with_variant(self, name: &str) -> Result<Self> {
        let CardmazeOptions { two_sided, double_size, .. } = Self::variant(name)?;
        Ok(CardmazeOptions { two_sided, double_size, ..self })
    }

    pub(crate) fn lay_out(&self, seed: u64) -> Result<Cardmaze> {
        let blank = Cardmaze::blank(Rules {
            limit: check_range("limit", self.limit, LIMITS)?,
            two_sided: self.two_sided,
            die: check_range("die", self.die, DICE)? as u8,
            wait: check_range("wait", self.wait, WAITS)? as u8,
            may_stop: self.may_stop,
        });
        let mut rng = Rng::new(seed, Stream::Deal, 1);
        let mut draw = || {
            let mut state = blank;
            for index in CARDS.indices() {
                state.tops[usize::from(index)] = Face::random(&mut rng);
            }
            state
        };
        if self.fair { fair::pick(draw, &mut Rng::new(seed, Stream::Deal, 2)) } else { Ok(draw()) }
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

impl Face {
    /// A uniform kind, then a uniform facing.
    fn random(rng: &mut Rng) -> Face {
        Face::new(CardKind::ALL[rng.below(6) as usize], Facing::ALL[rng.below(4) as usize])
    }

    /// A back for this front: one of the other five kinds, then a uniform facing.
    #[inline(always)]
    pub(super) fn random_back(self, rng: &mut Rng) -> Face {
        let drawn = rng.below(20) as usize;
        Face::new(CardKind::ALL[(self.kind() as usize + 1 + drawn / 4) % 6], Facing::ALL[drawn % 4])
    }
}
