//! The schedule: who meets whom, and what each game is dealt.

use super::entrant::Entrant;
use super::options::MatchOptions;
use crate::core::{GameKind, Player, Result, Rng, Stream};
use crate::games::position::Position;

/// A game's place in the schedule. Entrants are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fixture {
    /// The entrant who plays Red.
    pub red: usize,
    /// The entrant who plays Blue.
    pub blue: usize,
    /// Which pair of games between these two, from 0.
    pub pair: usize,
}

impl Fixture {
    /// The game of that pair with those seats.
    #[doc(hidden)]
    pub fn new(red: usize, blue: usize, pair: usize) -> Fixture {
        Fixture { red, blue, pair }
    }

    /// Game `number` between two entrants. The earlier entrant has Red first.
    pub(super) fn numbered(first: usize, second: usize, number: usize) -> Fixture {
        let (red, blue) = if number.is_multiple_of(2) { (first, second) } else { (second, first) };
        Fixture { red, blue, pair: number / 2 }
    }

    pub(super) fn number(self) -> usize {
        2 * self.pair + usize::from(self.red > self.blue)
    }

    pub(super) fn entrant(self, player: Player) -> usize {
        [self.red, self.blue][player.index()]
    }

    /// Whether both games of the pair get the same dice, which a player with a memory could exploit.
    pub(super) fn shares_dice(self, entrants: &[Entrant], options: &MatchOptions) -> bool {
        let remembers = entrants[self.red].has_memory || entrants[self.blue].has_memory;
        !(options.independent_dice || remembers && options.game() == GameKind::Cardmaze)
    }

    /// The start, the seed of the dice, and the seeds of Red's and Blue's strategies. None of them
    /// depends on the number of games or of entrants, so that either can be raised later.
    pub(super) fn deal(
        self,
        options: &MatchOptions,
        shares_dice: bool,
    ) -> Result<(Position, u64, [u64; 2])> {
        let index = (pairing(self.red, self.blue) as u64) << 32 | self.pair as u64;
        let mut rng = Rng::new(options.seed, Stream::Match, index);
        let dice = rng.next_u64();
        let strategies = [(); 2].map(|()| [rng.next_u64(), rng.next_u64()]);
        let (start, game) = (options.start(self.pair, &mut rng)?, self.number() % 2);
        let dice = if !shares_dice && game == 1 { rng.next_u64() } else { dice };
        Ok((start, dice, strategies[game]))
    }
}

/// Numbers the sets of two entrants: 0 and 1, then 0 and 2, 1 and 2, 0 and 3...
pub(super) fn pairing(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) - 1) / 2 + a.min(b)
}

/// Every two of so many entrants, in the order of [`pairing`].
pub fn pairings(entrants: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..entrants).flat_map(|second| (0..second).map(move |first| (first, second)))
}
