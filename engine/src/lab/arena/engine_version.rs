//! What a saved match must know of an engine beside its options.

use crate::core::{GameKind, MAX_LEVEL};
use crate::games::levels::Level;
use crate::play::engine::options::{Algorithm, EngineOptions};
use crate::search::Weights;
use crate::search::built_in::weights_for;

impl EngineOptions {
    /// The memory that can change a move. The lowest levels only look once at each.
    pub(crate) fn used_hash_mb(&self) -> usize {
        let searches = |&game| Level::new(game, self.level).searches();
        if GameKind::ALL.iter().any(searches) { self.hash_mb } else { 1 }
    }

    /// What, beside these options, decides the engine's moves in a game. A saved match resumes only
    /// while this stays the same, so raise the revision with any change of a search's moves.
    pub(crate) fn version(&self, game: GameKind, weights: &[Weights]) -> String {
        let revision = match self.algorithm {
            Algorithm::Minimax if game == GameKind::Trails => 5,
            _ if self.level < MAX_LEVEL => 4,
            Algorithm::Minimax | Algorithm::Mcts => 2,
        };
        let weights = weights_for(game, self.level, weights).expect("the lab has built-in weights");
        format!("search {revision}, weights {}", weights.id())
    }
}
