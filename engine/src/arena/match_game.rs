//! One game of a match: its place in the schedule, and how it is played.

use super::options::MatchOptions;
use super::strategy::Strategy;
use crate::game::Game;
use crate::rules::position::Position;
use crate::types::error::{Error, Result};
use crate::types::monitor::Monitor;
use crate::types::moves::Move;
use crate::types::player::{GameResult, Player, Turn};
use crate::types::random::{Rng, Stream};

/// Characters kept of the reason for a forfeit.
const LONGEST_REASON: usize = 1000;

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

    /// The start, the seed of the dice, and the seeds of Red's and Blue's strategies. None of them
    /// depends on the number of games or of entrants, so that either can be raised later.
    pub(super) fn deal(self, options: &MatchOptions) -> Result<(Position, u64, [u64; 2])> {
        let index = (pairing(self.red, self.blue) as u64) << 32 | self.pair as u64;
        let mut rng = Rng::new(options.seed, Stream::Match, index);
        let dice = rng.next_u64();
        let strategies = [(); 2].map(|()| [rng.next_u64(), rng.next_u64()]);
        Ok((options.start(&mut rng)?, dice, strategies[self.number() % 2]))
    }
}

/// Numbers the sets of two entrants: 0 and 1, then 0 and 2, 1 and 2, 0 and 3...
pub(super) fn pairing(a: usize, b: usize) -> usize {
    a.max(b) * (a.max(b) - 1) / 2 + a.min(b)
}

/// Every two of so many entrants, in the order of [`pairing`].
pub(super) fn pairings(entrants: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..entrants).flat_map(|second| (0..second).map(move |first| (first, second)))
}

/// A finished game of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchGame {
    /// Who played, and in which pair.
    pub fixture: Fixture,
    /// The position after the deal and any opening.
    pub start: Position,
    /// The seed of the dice and backs.
    pub seed: u64,
    /// The players' moves.
    pub moves: Vec<Move>,
    /// How it ended, by the rules or by forfeit.
    pub result: GameResult,
    /// Why the loser forfeited, if they did.
    pub forfeit: Option<String>,
}

impl MatchGame {
    /// A game that is over, or else forfeited by the side to move.
    pub(super) fn new(fixture: Fixture, game: &Game, forfeit: Option<String>) -> MatchGame {
        let end = game.position();
        let result = end.result().unwrap_or_else(|| match forfeit {
            Some(_) => GameResult::Win(end.side().opponent()),
            None => GameResult::Draw,
        });
        let (start, seed, moves) = (*game.start(), game.seed(), game.moves().collect());
        MatchGame { fixture, start, seed, moves, result, forfeit }
    }

    pub(super) fn play(
        fixture: Fixture,
        options: &MatchOptions,
        mut strategies: [&mut dyn Strategy; 2],
        monitor: &mut dyn Monitor,
    ) -> Result<MatchGame> {
        let (start, dice, seeds) = fixture.deal(options)?;
        strategies.iter_mut().zip(seeds).for_each(|(strategy, seed)| strategy.new_game(seed));
        let mut game = Game::new(start, dice);
        while !is_finished(&game)
            && let Turn::Player(mover) = game.position().turn()
        {
            let choice = strategies[mover.index()].choose(game.position(), monitor);
            // A search that was cut short must not decide a game.
            if monitor.should_stop() {
                return Err(Error::Interrupted);
            }
            match choice.and_then(|mv| game.play(mv)) {
                Ok(()) => {}
                Err(error @ (Error::Interrupted | Error::Resource(_))) => return Err(error),
                Err(fault) => {
                    let reason = fault.to_string().chars().take(LONGEST_REASON).collect();
                    return Ok(MatchGame::new(fixture, &game, Some(reason)));
                }
            }
        }
        Ok(MatchGame::new(fixture, &game, None))
    }

    /// An entrant's half points from this game.
    pub(super) fn half_points(&self, entrant: usize) -> usize {
        match self.result {
            GameResult::Win(winner) => 2 * usize::from(self.fixture.entrant(winner) == entrant),
            GameResult::Draw => 1,
        }
    }
}

/// A game that fills a record before its turn limit counts as drawn.
pub(super) fn is_finished(game: &Game) -> bool {
    game.result().is_some() || game.history().len() >= crate::types::bounds::MAX_PLIES
}
