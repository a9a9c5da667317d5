//! What a match asks of a player, and what it tells one.

use std::time::Duration;

use crate::core::{Limits, Monitor, Move, Player, Result, SearchResult, poll};
use crate::games::position::Position;
use crate::play::engine::Engine;
use crate::play::game::Game;

/// The moves that a player with no time management spreads a clock over.
const MOVES_TO_GO: u32 = 20;

/// Something that chooses moves, one game after another.
pub trait Strategy: Send {
    /// Called before each game. A strategy whose play depends on nothing earlier, and on no
    /// randomness but `seed`, gives the same games on any number of threads.
    fn new_game(&mut self, _seed: u64) {}

    /// The move to play. An illegal move or an error forfeits the game, but for
    /// [`Interrupted`](crate::Error::Interrupted) and [`Resource`](crate::Error::Resource), which
    /// end the match. Long work should ask `monitor` whether to stop.
    fn choose(&mut self, position: &Position, monitor: &mut dyn Monitor) -> Result<Move>;

    /// What a match calls before each game, off the clock. Implement it in place of
    /// [`Strategy::new_game`] if that is slow or can fail. An error counts as one of the first move.
    fn prepare(&mut self, seed: u64, _monitor: &mut dyn Monitor) -> Result<()> {
        self.new_game(seed);
        Ok(())
    }

    /// What a match calls for each move. Implement it to see the clocks or the earlier plies, or
    /// to report a value.
    fn play(&mut self, situation: &Situation, monitor: &mut dyn Monitor) -> Result<Choice> {
        self.choose(situation.position(), monitor).map(Choice::from)
    }

    /// A move for each request, from a batch of games or from a match with a batched entrant.
    #[doc(hidden)]
    fn choose_many(
        &mut self,
        requests: &[Request],
        monitor: &mut dyn Monitor,
    ) -> Result<Vec<Choice>> {
        let choose = |request: &Request| {
            poll(monitor).and_then(|()| self.prepare(request.seed, monitor))?;
            self.choose(&request.position, monitor).map(Choice::from)
        };
        requests.iter().map(choose).collect()
    }
}

/// A position to move in, among many.
pub struct Request {
    /// The place of its game, counted from 0.
    pub slot: usize,
    /// For the player's randomness. While a slot's seed stays the same, so does its game.
    pub seed: u64,
    /// The position.
    pub position: Position,
}

/// All that the player to move may know of a game. That is not its seed.
pub struct Situation<'a> {
    pub(super) game: &'a Game,
    /// Red's and Blue's, if the match has a clock.
    pub(super) clocks: Option<[Duration; 2]>,
    pub(super) increment: Duration,
}

impl Situation<'_> {
    /// The position to move in.
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The position in which the game began.
    pub fn start(&self) -> &Position {
        self.game.start()
    }

    /// Every ply since then, chance outcomes included.
    pub fn plies(&self) -> impl ExactSizeIterator<Item = Move> + '_ {
        self.game.history().iter().map(|&(mv, _)| mv)
    }

    /// A player's time left, if the match has a clock.
    pub fn clock(&self, player: Player) -> Option<Duration> {
        self.clocks.map(|clocks| clocks[player.index()])
    }

    /// What a clock gains after each move.
    pub fn increment(&self) -> Duration {
        self.increment
    }

    /// `limits` with the mover's clock, if the match has one.
    pub fn with_clock(&self, limits: Limits) -> Limits {
        match self.clock(self.position().side()) {
            None => limits,
            clock => Limits { clock, increment: self.increment, ..limits },
        }
    }

    /// `limits` with no more time than an even share of the mover's clock, as the textbooks have it.
    pub(super) fn with_even_share(&self, limits: Limits) -> Limits {
        let clock = self.clock(self.position().side());
        let share = clock.map(|left| (left / MOVES_TO_GO + self.increment).min(left / 2));
        Limits { time: share.into_iter().chain(limits.time).min(), ..limits }
    }
}

/// A move, with what the player tells of its search. Make one from a move or a search's result.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// The mover's expected score after it, from -1 to 1.
    pub value: Option<f32>,
    /// Positions visited.
    pub nodes: Option<u64>,
}

impl From<Move> for Choice {
    fn from(mv: Move) -> Choice {
        Choice { mv, value: None, nodes: None }
    }
}

impl From<SearchResult> for Choice {
    fn from(result: SearchResult) -> Choice {
        Choice { mv: result.mv, value: Some(result.value), nodes: Some(result.nodes_spent()) }
    }
}

pub(super) struct EngineStrategy {
    pub engine: Engine,
    pub own_seed: u64,
    pub limits: Limits,
}

impl Strategy for EngineStrategy {
    fn new_game(&mut self, seed: u64) {
        self.engine.reset(seed ^ self.own_seed);
    }

    fn choose(&mut self, position: &Position, monitor: &mut dyn Monitor) -> Result<Move> {
        Ok(self.engine.search_monitored(position, self.limits, monitor)?.mv)
    }

    fn play(&mut self, situation: &Situation, monitor: &mut dyn Monitor) -> Result<Choice> {
        let limits = situation.with_clock(self.limits);
        Ok(self.engine.search_monitored(situation.position(), limits, monitor)?.into())
    }
}
