//! The rest of a Cardmaze turn, kept from the search that planned it.

use std::time::Duration;

use crate::core::{Limits, SearchResult};
use crate::games::position::Position;

pub struct KeptPlan {
    position: Position,
    /// What the search that made it was allowed.
    limits: Limits,
    rest: SearchResult,
}

impl KeptPlan {
    /// What follows the first move of `best`, if anything does.
    pub fn after(position: &Position, limits: Limits, best: &SearchResult) -> Option<KeptPlan> {
        let (mv, line) = (*best.line.get(1)?, best.line[1..].to_vec());
        let rest = SearchResult { mv, line, time: Duration::ZERO, ..*best };
        Some(KeptPlan { position: position.play(best.mv).ok()?, limits, rest })
    }

    /// The plan's next move and its limits, unless the game has left the plan or `limits` ask for
    /// a better one. A time may double before it does, since a shell's own budget rises and falls.
    pub fn follow(self, position: &Position, limits: Limits) -> Option<(SearchResult, Limits)> {
        fn covers<T: PartialOrd>(had: Option<T>, asked: Option<T>) -> bool {
            had.is_none_or(|had| asked.is_some_and(|asked| asked <= had))
        }
        let had = self.limits;
        let is_timed_alike = had.clock.is_some() && limits.clock.is_some()
            || covers(had.time.map(|time| time.saturating_mul(2)), limits.time);
        let holds = self.position == *position
            && is_timed_alike
            && covers(had.nodes, limits.nodes)
            && covers(had.depth, limits.depth);
        holds.then_some((self.rest, had))
    }
}
