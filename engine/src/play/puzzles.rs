//! Puzzles of Trails: positions from real play in which exactly one move wins.
//!
//! ```
//! use stalemaze_engine::TrailsOptions;
//! use stalemaze_engine::puzzles::{self, Options};
//!
//! let mut options = Options::new(TrailsOptions::default(), 1);
//! options.difficulty = 3;
//! let found = puzzles::find(2, options, &mut ())?;
//! assert_eq!(found[0].line[0], found[0].mv);
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```

use crate::core::{
    Error, Limits, MAX_LEVEL, Monitor, Move, Muted, Result, Rng, SearchResult, Stream, capitalised,
    check_range, poll,
};
use crate::games::position::Position;
use crate::games::trails::deal::TrailsOptions;
use crate::play::engine::Engine;
use crate::play::engine::options::EngineOptions;
use crate::play::engine::query::SolveOptions;
use crate::play::game::Game;

/// The most puzzles in one call.
pub const MAX_PUZZLES: usize = 10_000;
/// The level of both players in the games that puzzles are taken from.
const PLAYERS_LEVEL: u32 = 7;
/// A position that one proof of so many nodes does not settle is passed over.
const PROOF_NODES: u64 = 20_000_000;
/// With fewer legal moves, guessing would do.
const FEWEST_MOVES: usize = 4;
/// Each level is tried with so many seeds,
const SEEDS: u64 = 24;
/// and finds the move with at least two thirds of them or at most a third. Other positions
/// are passed over, since their difficulty would depend on the seeds.
const FEW_SEEDS: u64 = SEEDS / 3;
/// So many games in a row without a puzzle mean that the board has none of that difficulty.
const PATIENCE: u32 = 3000;

/// Which puzzles are looked for. Start from [`Options::new`] and change any field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The boards that the games are played on.
    pub deal: TrailsOptions,
    /// With one version of the library, a seed gives the same puzzles everywhere.
    pub seed: u64,
    /// The least [`Puzzle::difficulty`], from 1 to 10; 6 by default.
    pub difficulty: u32,
}

impl Options {
    /// Puzzles of the default difficulty.
    pub fn new(deal: TrailsOptions, seed: u64) -> Options {
        Options { deal, seed, difficulty: 6 }
    }
}

/// A position in which one move is proven to win, and all others to lose.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// Where the puzzle begins.
    pub position: Position,
    /// The only move that wins.
    pub mv: Move,
    /// Best play by both sides, from `mv` to the end of the game.
    pub line: Vec<Move>,
    /// The plies of that line.
    pub distance: u32,
    /// The lowest level that finds `mv` with most seeds.
    pub difficulty: u32,
}

impl Puzzle {
    /// A line for under its picture, which does not give the answer away.
    pub fn caption(&self) -> String {
        let side = capitalised(self.position.side());
        format!("{side} to play and win. Difficulty {}", self.difficulty)
    }

    /// The puzzle as an ordinary game, whose moves are the solution.
    pub fn game(&self) -> Result<Game> {
        let mut game = Game::new(self.position, 0);
        game.set_tag("Event", "Puzzle")?;
        game.set_tag("Difficulty", &self.difficulty.to_string())?;
        game.set_tag("Distance", &self.distance.to_string())?;
        game.set_tag("Caption", &self.caption())?;
        self.line.iter().try_for_each(|&mv| game.play(mv)).map(|()| game)
    }
}

/// So many puzzles, each from another game. `monitor` hears of each one, and may interrupt.
pub fn find(count: usize, options: Options, monitor: &mut dyn Monitor) -> Result<Vec<Puzzle>> {
    check_range("count", count, 1..=MAX_PUZZLES)?;
    check_range("difficulty", options.difficulty, 1..=MAX_LEVEL)?;
    let engine = || Engine::new(EngineOptions::default());
    let mut finder = Finder { player: engine()?, judge: engine()?, options, monitor };
    let (mut found, mut games, mut fruitless) = (Vec::<Puzzle>::new(), 0, 0);
    while found.len() < count {
        // Each difficulty has games of its own, so that a graded set repeats none.
        let number = games << 8 | u64::from(options.difficulty);
        let puzzle = finder.in_game(&mut Rng::new(options.seed, Stream::Match, number))?;
        (games, fruitless) = (games + 1, fruitless + 1);
        if let Some(new) = puzzle.filter(|new| found.iter().all(|it| it.position != new.position)) {
            found.push(new);
            fruitless = 0;
            finder.monitor.advanced(found.len(), count);
        } else if fruitless == PATIENCE {
            return Err(Error::InvalidArgument(format!(
                "this board gave only {} puzzles of difficulty {}: ask for a lower one, or for a larger board",
                found.len(),
                options.difficulty
            )));
        }
    }
    Ok(found)
}

struct Finder<'a> {
    player: Engine,
    judge: Engine,
    options: Options,
    monitor: &'a mut dyn Monitor,
}

impl Finder<'_> {
    /// The first puzzle in a fresh game.
    fn in_game(&mut self, rng: &mut Rng) -> Result<Option<Puzzle>> {
        // Higher levels see through larger positions.
        let most_free = 14 + 2 * self.options.difficulty;
        let (mut position, seed) = (self.options.deal.deal(rng.next_u64())?, rng.next_u64());
        while position.result().is_none()
            && let Some(free) = position.free_squares().filter(|free| free + 10 >= most_free)
        {
            if free <= most_free
                && let Some(puzzle) = self.puzzle(&position)?
            {
                return Ok(Some(puzzle));
            }
            position = position.play(self.choice(&position, PLAYERS_LEVEL, seed)?)?;
        }
        Ok(None)
    }

    /// The cheap tests come first.
    fn puzzle(&mut self, position: &Position) -> Result<Option<Puzzle>> {
        if position.legal_moves().len() < FEWEST_MOVES {
            return Ok(None);
        }
        let Some(mv) = self.prove(position, false)?.filter(|it| it.value > 0.0).map(|it| it.mv)
        else {
            return Ok(None);
        };
        let easier = self.options.difficulty - 1;
        if easier > 0 && self.choice(position, easier, 0)? == mv {
            return Ok(None);
        }
        for other in position.legal_moves().filter(|&other| other != mv) {
            let after = position.play(other)?;
            let for_mover = if after.side() == position.side() { 1.0 } else { -1.0 };
            if after.result().is_some()
                || self.prove(&after, false)?.is_none_or(|it| for_mover * it.value > 0.0)
            {
                return Ok(None);
            }
        }
        let Some(difficulty) = self.difficulty(position, mv)?.filter(|&it| it > easier) else {
            return Ok(None);
        };
        let Some(SearchResult { line, distance: Some(distance), .. }) =
            self.prove(position, true)?
        else {
            return Ok(None);
        };
        Ok(Some(Puzzle { position: *position, mv, line, distance, difficulty }))
    }

    fn difficulty(&mut self, position: &Position, answer: Move) -> Result<Option<u32>> {
        for level in 1..=MAX_LEVEL {
            // The seed changes nothing at full strength.
            let seeds = if level == MAX_LEVEL { 1 } else { SEEDS };
            let mut found = 0;
            for seed in 0..seeds {
                found += u64::from(self.choice(position, level, seed)? == answer) * SEEDS / seeds;
            }
            if found > FEW_SEEDS {
                return Ok((found >= SEEDS - FEW_SEEDS).then_some(level));
            }
        }
        Ok(None)
    }

    /// The move of a new engine.
    fn choice(&mut self, position: &Position, level: u32, seed: u64) -> Result<Move> {
        self.player.set_level(level)?;
        self.player.reset(seed);
        let best =
            self.player.search_monitored(position, Limits::default(), &mut Muted(self.monitor))?;
        poll(self.monitor).map(|()| best.mv)
    }

    fn prove(&mut self, position: &Position, shortest: bool) -> Result<Option<SearchResult>> {
        let (limits, options) =
            (Limits::nodes(PROOF_NODES), SolveOptions { shortest, checkpoint: None });
        let proof = self.judge.solve_with(position, limits, options, &mut Muted(self.monitor))?;
        Ok(Some(proof).filter(|it| it.proven))
    }
}
