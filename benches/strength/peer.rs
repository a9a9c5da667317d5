//! The `minimax` crate's iterative search, on our move generator and the Voronoi count.
//!
//! It flips the sign at every move, so it plays only from after both placements.

use std::time::Duration;

use minimax::{Evaluation, Evaluator, IterativeOptions, IterativeSearch, Strategy, Winner};
use stalemaze_engine::arena::{self, Entrant, voronoi};
use stalemaze_engine::internals::{AnyState, Backend, Bitboard, Cpu, State, Trails, state_of};
use stalemaze_engine::{Error, Monitor, Move, Position, Result};

const TABLE_BYTES: usize = 64 << 20;

/// Runs a call of ours on the fast path, as the engine and the textbook player do.
macro_rules! fast {
    ($cpu:pat => $body:expr) => {
        match Backend::best() {
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(token) => token.run(
                #[inline(always)]
                || {
                    let $cpu = token;
                    $body
                },
            ),
            Backend::Portable => {
                let $cpu = stalemaze_engine::internals::Portable;
                $body
            }
        }
    };
}

struct Rules;

impl minimax::Game for Rules {
    type S = Trails<u64>;
    type M = u8;

    fn generate_moves(state: &Self::S, moves: &mut Vec<u8>) -> Option<Winner> {
        let targets = fast!(cpu => state.targets(cpu));
        moves.extend(targets.indices());
        (targets == 0).then_some(Winner::PlayerJustMoved)
    }

    fn apply(state: &mut Self::S, to: u8) -> Option<Self::S> {
        Some(state.after(to.into()))
    }

    fn get_winner(state: &Self::S) -> Option<Winner> {
        (fast!(cpu => state.targets(cpu)) == 0).then_some(Winner::PlayerJustMoved)
    }

    fn zobrist_hash(state: &Self::S) -> u64 {
        state.key()
    }

    fn table_index(to: u8) -> u16 {
        to.into()
    }

    fn max_table_index() -> u16 {
        63
    }
}

struct Voronoi;

impl Evaluator for Voronoi {
    type G = Rules;

    fn evaluate(&self, state: &Trails<u64>) -> Evaluation {
        fast!(_ => voronoi(state)) as Evaluation
    }
}

struct Peer {
    time: Duration,
    search: IterativeSearch<Voronoi>,
}

impl Peer {
    fn new(time: Duration) -> Peer {
        let options = IterativeOptions::new().with_table_byte_size(TABLE_BYTES);
        let mut search = IterativeSearch::new(Voronoi, options.with_countermove_history());
        search.set_timeout(time);
        Peer { time, search }
    }
}

impl arena::Strategy for Peer {
    fn new_game(&mut self, _seed: u64) {
        *self = Peer::new(self.time);
    }

    fn choose(&mut self, position: &Position, _: &mut dyn Monitor) -> Result<Move> {
        let refuse = |reason: &str| Error::InvalidState(reason.into());
        let AnyState::SmallTrails(state) = state_of(position) else {
            return Err(refuse("the peer plays Trails up to 8x8"));
        };
        let to = self.search.choose_move(&state).ok_or_else(|| refuse("the peer found no move"))?;
        Ok(state.to_move(to.into()))
    }
}

pub fn entrant(time: Duration) -> Entrant {
    Entrant::new("the minimax crate", move || Ok(Box::new(Peer::new(time))))
}
