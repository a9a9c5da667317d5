//! Levels of strength. They count nodes, so they do not depend on the machine.

use crate::core::game_kind::GameKind;
use crate::core::random::Rng;
use crate::core::search_result::SearchResult;

/// What a level may spend, and how much evaluation noise it has.
#[derive(Clone, Copy)]
pub struct Level {
    /// Nodes for a move. The top level spends these only when no limit is given.
    pub nodes: u64,
    /// Evaluation noise: the width of the uniform error added to each move's log-odds.
    pub noise: f32,
}

const TRAILS: [(u64, f32); 10] = [
    (1, 24.0),
    (1, 8.0),
    (1, 3.0),
    (1, 0.8),
    (50, 0.0),
    (200, 0.0),
    (1_000, 0.0),
    (5_000, 0.0),
    (30_000, 0.0),
    (300_000, 0.0),
];

const CARDMAZE: [(u64, f32); 10] = [
    (1, 1.7),
    (1, 1.2),
    (1, 0.85),
    (1, 0.6),
    (1, 0.42),
    (1, 0.29),
    (1, 0.18),
    (1, 0.08),
    (300, 0.0),
    (30_000, 0.0),
];

impl Level {
    /// Level 1 to 10.
    pub fn new(game: GameKind, level: u32) -> Level {
        let table = match game {
            GameKind::Trails => TRAILS,
            GameKind::Cardmaze => CARDMAZE,
        };
        let (nodes, noise) = table[level as usize - 1];
        Level { nodes, noise }
    }

    /// The move that looks best once the noise is added.
    pub fn choose(self, mut lines: Vec<SearchResult>, rng: &mut Rng) -> SearchResult {
        let (mut choice, mut best) = (0, f32::NEG_INFINITY);
        for (index, line) in lines.iter().enumerate() {
            let log_odds = 2.0 * line.value.clamp(-0.99999, 0.99999).atanh();
            let seen = log_odds + self.noise * rng.unit();
            if seen > best {
                (choice, best) = (index, seen);
            }
        }
        lines.swap_remove(choice)
    }
}
