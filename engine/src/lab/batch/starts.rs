//! Where the games of a batch begin.

use super::shaping::{COURSE, steps_to_target};
use crate::core::{Bitboard, Error, Player, Portable, Result, Rng, State, Stream, check_range};
use crate::games::cardmaze::board::{CARDS, TOKENS};
use crate::games::cardmaze::state::Cardmaze;
use crate::games::deal::DealOptions;
use crate::games::position::{AnyState, Position, with_state};
use crate::lab::arena::openings::place_centrally;
use crate::lab::arrays::layout::Layout;
use crate::play::game::Game;

/// No game of Trails is longer.
const MAX_NEAR_END: u32 = 128;

#[derive(Clone, Debug)]
enum Source {
    Deals(DealOptions),
    Positions(Vec<Position>),
}

/// A supply of start positions, all of one [`Layout`].
#[derive(Clone, Debug)]
pub struct Starts {
    source: Source,
    random_opening: bool,
    near_end: Option<u32>,
    layout: Layout,
}

impl Starts {
    /// Fresh deals of a game.
    pub fn new(deal: impl Into<DealOptions>) -> Result<Starts> {
        let options = deal.into();
        let layout = Layout::of(&options.deal(0)?);
        Ok(Starts { source: Source::Deals(options), random_opening: false, near_end: None, layout })
    }

    /// Uniform draws from these unfinished positions.
    pub fn positions(positions: Vec<Position>) -> Result<Starts> {
        let layout = Layout::shared_by(&positions)?;
        check_unfinished(&positions)?;
        let source = Source::Positions(positions);
        Ok(Starts { source, random_opening: false, near_end: None, layout })
    }

    /// Starts Trails as a match does, with both tokens placed at random near the centre.
    pub fn random_opening(self) -> Result<Starts> {
        self.check_dealt("random_opening")?;
        Ok(Starts { random_opening: true, ..self })
    }

    /// Moves each start close to the end, by a `distance` from 1 to 128.
    ///
    /// Trails starts that many plies before the end of a random game. In Cardmaze each side has
    /// from one to `distance / 2` tokens (rounded up, at most four) within `distance` single
    /// steps of its target, and the rest in it; from 14 on they may be anywhere.
    pub fn near_end(self, distance: u32) -> Result<Starts> {
        self.check_dealt("near_end")?;
        Ok(Starts { near_end: Some(check_range("near_end", distance, 1..=MAX_NEAR_END)?), ..self })
    }

    fn check_dealt(&self, option: &str) -> Result<()> {
        match self.source {
            Source::Deals(_) => Ok(()),
            Source::Positions(_) => {
                Err(Error::InvalidArgument(format!("{option} does not apply to given positions")))
            }
        }
    }

    /// The shape of these games' arrays.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// The start for a seed.
    pub fn deal(&self, seed: u64) -> Result<Position> {
        let rng = || Rng::new(seed, Stream::Batch, u64::MAX);
        let mut position = match &self.source {
            Source::Deals(options) => options.deal(seed)?,
            Source::Positions(all) => all[rng().below(all.len() as u32) as usize],
        };
        if self.random_opening {
            let rng = &mut Rng::new(seed, Stream::Batch, u64::MAX - 2);
            position = place_centrally(place_centrally(position, rng)?, rng)?;
        }
        match (self.near_end, &mut position.state) {
            (None, _) => {}
            (Some(distance), AnyState::Cardmaze(state)) => {
                *state = scattered(state, distance.min(COURSE.into()) as u8, &mut rng());
            }
            (Some(plies), any) => with_state!(any, state => approach_end(state, plies, rng())),
        }
        Ok(position)
    }
}

pub(super) fn check_unfinished(positions: &[Position]) -> Result<()> {
    let is_over = |start: &Position| Game::new(*start, 0).result().is_some();
    match positions.iter().position(is_over) {
        Some(index) => Err(Error::InvalidArgument(format!("position {index} has no move to play"))),
        None => Ok(()),
    }
}

fn approach_end(state: &mut impl State, plies: u32, mut rng: Rng) {
    let length = { *state }.play_out(Portable, &mut rng.clone());
    for _ in u64::from(plies)..length {
        if let Some(action) = state.random_action(Portable, &mut rng) {
            state.apply(action);
        }
    }
}

/// Draws until the tokens fit: one to a card, four to an area.
fn scattered(dealt: &Cardmaze, distance: u8, rng: &mut Rng) -> Cardmaze {
    loop {
        let mut state = Cardmaze { at_start: [0; 2], ..*dealt };
        state.side = Player::BOTH[rng.below(2) as usize];
        let mut placed = 0;
        for player in Player::BOTH {
            let out = 1 + rng.below(distance.div_ceil(2).min(TOKENS).into()) as u8;
            state.arrived[player.index()] = TOKENS - out;
            for _ in 0..out {
                let steps = 1 + rng.below(distance.into()) as u8;
                let ring = CARDS.indices().filter(|&index| steps_to_target(player, index) == steps);
                let ring = ring.fold(0u64, |set, index| set | 1 << index);
                if ring.is_empty() {
                    state.at_start[player.index()] += 1;
                } else {
                    state.tokens[player.index()] |=
                        1 << ring.nth(Portable, rng.below(ring.count()));
                    placed += 1;
                }
            }
        }
        let areas_fit = (0..2).all(|side| state.at_start[side] + state.arrived[1 - side] <= TOKENS);
        if areas_fit && (state.tokens[0] | state.tokens[1]).count() == placed {
            return state;
        }
    }
}
