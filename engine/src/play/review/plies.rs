//! Analysing one ply of a game: a move against the best one, or a roll against the average one.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use crate::core::error::Result;
use crate::core::game_kind::GameKind;
use crate::core::limits::Limits;
use crate::core::moves::Move;
use crate::core::search_result::SearchResult;
use crate::games::position::Position;
use crate::play::engine::Engine;
use crate::play::engine::options::EngineOptions;
use crate::play::game::Game;

/// What a review spends when no limit is given.
struct Effort {
    /// The plies share these, so that a long game takes no longer than an ordinary one.
    nodes_for_game: u64,
    nodes_for_ply: RangeInclusive<u64>,
    hash_mb: usize,
}

const TRAILS_EFFORT: Effort =
    Effort { nodes_for_game: 8_000_000, nodes_for_ply: 50_000..=200_000, hash_mb: 16 };
const CARDMAZE_EFFORT: Effort =
    Effort { nodes_for_game: 4_000_000, nodes_for_ply: 1000..=10_000, hash_mb: 1 };

impl Effort {
    fn nodes_for_each_of(&self, plies: usize) -> u64 {
        let share = self.nodes_for_game / plies.max(1) as u64;
        share.clamp(*self.nodes_for_ply.start(), *self.nodes_for_ply.end())
    }
}

/// A move with the mover's expected score after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Valued {
    pub mv: Move,
    pub value: f32,
    pub proven: bool,
}

impl From<&SearchResult> for Valued {
    fn from(line: &SearchResult) -> Valued {
        Valued { mv: line.mv, value: line.value, proven: line.proven }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Finding {
    /// `best` is `played` unless it scores more.
    Choice {
        best: Valued,
        played: Valued,
    },
    Luck(f32),
}

impl Finding {
    fn choice(best: Valued, played: Valued) -> Finding {
        let is_better = best.mv != played.mv && best.value > played.value;
        Finding::Choice { best: if is_better { best } else { played }, played }
    }
}

/// One thread's share of a review.
pub(super) struct Analyst<'a> {
    game: &'a Game,
    engine: Engine,
    limits: Limits,
    stop: &'a AtomicBool,
}

impl<'a> Analyst<'a> {
    pub fn new(game: &'a Game, limits: Limits, stop: &'a AtomicBool) -> Result<Analyst<'a>> {
        let is_cardmaze = game.start().game() == GameKind::Cardmaze;
        let effort = if is_cardmaze { CARDMAZE_EFFORT } else { TRAILS_EFFORT };
        let (nodes, hash_mb) = (effort.nodes_for_each_of(game.history().len()), effort.hash_mb);
        let engine = Engine::new(EngineOptions { hash_mb, ..EngineOptions::default() })?;
        let limits = if limits == Limits::default() { Limits::nodes(nodes) } else { limits };
        Ok(Analyst { game, engine, limits, stop })
    }

    pub fn analyse(&mut self, ply: usize) -> Result<Finding> {
        // What a thread has seen before depends on timing, and must not change the result.
        self.engine.reset(0);
        let (position, mv) = (self.game.position_before(ply), self.game.history()[ply].0);
        if mv.is_chance() { self.luck(position, mv) } else { self.choice(position, mv) }
    }

    fn choice(&mut self, position: &Position, mv: Move) -> Result<Finding> {
        let lines = self.engine.analyse_monitored(position, self.limits, 1, &mut self.stop)?;
        let first = Valued::from(&lines[0]);
        if first.mv == mv {
            return Ok(Finding::choice(first, first));
        }
        // Values from two searches differ by their depth too, so one search compares both moves.
        let both = [first.mv, mv];
        let lines = self.engine.analyse_among(position, self.limits, &both, &mut self.stop)?;
        let value_of = |mv| lines.iter().find(|line| line.mv == mv).map(Valued::from);
        let played = value_of(mv).expect("each move given gets a line");
        Ok(match value_of(first.mv) {
            // Where even the best move is proven to lose, so is every other.
            _ if first.proven && first.value == -1.0 => {
                Finding::choice(first, Valued { mv, ..first })
            }
            Some(again) if !first.proven => Finding::choice(again, played),
            _ => Finding::choice(first, played),
        })
    }

    /// Every outcome is valued alike, so luck has a mean of exactly zero however good the values.
    fn luck(&mut self, position: &Position, mv: Move) -> Result<Finding> {
        let outcomes = position.chance_outcomes();
        let (mut share, count) = (self.limits, outcomes.len() as u32);
        share.time = share.time.map(|time| time / count);
        share.nodes = share.nodes.map(|nodes| nodes.div_ceil(count.into()));
        let mut luck = 0.0;
        for (outcome, odds) in outcomes {
            let next = position.play(outcome)?;
            let value = self.engine.evaluate(&next, share, &mut self.stop)?;
            let sign = if next.side() == position.side() { 1.0 } else { -1.0 };
            luck += sign * f64::from(value) * (f64::from(outcome == mv) - odds);
        }
        Ok(Finding::Luck(luck as f32))
    }
}

/// A proven position proves the move that led to it, which that move's own search may have missed.
pub(super) fn back_up_proofs(game: &Game, findings: &mut [Finding]) {
    // The exact value of the position after the ply, for its side.
    let mut exact = game.position().result().map(|it| it.value_for(game.position().side()));
    for (ply, finding) in findings.iter_mut().enumerate().rev() {
        let Finding::Choice { best, mut played } = *finding else {
            exact = None;
            continue;
        };
        let before = game.position_before(ply);
        if let Some(value) = exact {
            let keeps_turn = before.side() == game.history()[ply].1.side();
            (played.value, played.proven) = (if keeps_turn { value } else { 0.0 - value }, true);
            *finding = Finding::choice(best, played);
        }
        let is_win = |it: Valued| it.proven && it.value == 1.0;
        exact = if is_win(best) || is_win(played) {
            Some(1.0)
        } else {
            (played.proven && before.legal_moves().len() == 1).then_some(played.value)
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_shares_the_nodes_of_an_ordinary_one() {
        let nodes = [0, 400, 2000, 1_000_000].map(|plies| CARDMAZE_EFFORT.nodes_for_each_of(plies));
        assert_eq!(nodes, [10_000, 10_000, 2000, 1000]);
    }
}
