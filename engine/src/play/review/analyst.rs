//! Analysing one ply of a game: a move against the best one, or a roll against the average one.

use super::finding::{Finding, Valued};
use crate::core::{GameKind, Limits, Monitor, Move, Result, Turn};
use crate::games::cardmaze::solver::ends_soon;
use crate::games::position::{AnyState, Position};
use crate::play::engine::Engine;
use crate::play::engine::options::EngineOptions;
use crate::play::game::Game;

/// A suspect move's proofs get this many times the limits of a first search,
const PROOF_EFFORT: u32 = 50;
/// which with the default limits settles most Trails positions of this many free squares.
const PROVABLE_SQUARES: u32 = 40;
/// Failing a proof, its searches are repeated with this many times the limits.
const SECOND_LOOK_EFFORT: u32 = 4;

/// A ply, with what an earlier look found.
pub(super) type Job = (usize, Option<Finding>);

/// What a ply's first searches spend when no limit is given. The plies share a game's nodes, so
/// that a long game takes no longer than an ordinary one.
pub fn usual_nodes(game: GameKind, plies: usize) -> u64 {
    let share = |for_game: u64| for_game / plies.max(1) as u64;
    match game {
        GameKind::Trails => share(8_000_000).clamp(50_000, 200_000),
        GameKind::Cardmaze => share(4_000_000).clamp(1000, 10_000),
    }
}

/// An engine for one thread of a review.
pub(super) fn engine_for(game: GameKind) -> Result<Engine> {
    let hash_mb = if game == GameKind::Cardmaze { 1 } else { 16 };
    Engine::new(EngineOptions { hash_mb, ..EngineOptions::default() })
}

/// Takes a first look at a ply, or a closer one at what an earlier look found.
pub(super) fn look(
    game: &Game,
    (ply, earlier): Job,
    engine: &mut Engine,
    limits: Limits,
    monitor: &mut dyn Monitor,
) -> Result<Finding> {
    // What a thread has seen before depends on timing, and must not change the result.
    engine.reset(0);
    let (position, mv) = (game.position_before(ply), game.history()[ply].0);
    let nodes = usual_nodes(position.game(), game.history().len());
    let limits = if limits == Limits::default() { Limits::nodes(nodes) } else { limits };
    let mut analyst = Analyst { position, engine, limits, nodes, monitor };
    match earlier {
        Some(Finding::Choice { best, played }) => analyst.verify(best, played),
        _ if mv.is_chance() => analyst.luck(mv),
        _ => analyst.best(limits).and_then(|best| analyst.compare(best, mv, limits)),
    }
}

struct Analyst<'a> {
    /// Before the ply.
    position: &'a Position,
    engine: &'a mut Engine,
    limits: Limits,
    /// What `limits` would be by default.
    nodes: u64,
    monitor: &'a mut dyn Monitor,
}

impl Analyst<'_> {
    fn best(&mut self, limits: Limits) -> Result<Valued> {
        let lines = self.engine.analyse_monitored(self.position, limits, 1, self.monitor)?;
        Ok(Valued::from(&lines[0]))
    }

    /// Values from two searches differ by their depth too, so one search compares both moves.
    fn compare(&mut self, best: Valued, mv: Move, limits: Limits) -> Result<Finding> {
        if best.mv == mv || best.proven && best.value == -1.0 {
            return Ok(Finding::choice(best, Valued { mv, ..best }));
        }
        let both = [best.mv, mv];
        let lines = self.engine.analyse_among(self.position, limits, &both, self.monitor)?;
        let [again, played] = both.map(|mv| {
            Valued::from(lines.iter().find(|line| line.mv == mv).expect("each move gets a line"))
        });
        Ok(Finding::choice(if best.proven { best } else { again }, played))
    }

    /// Settles a suspect move by proofs if it can, and else by longer searches.
    fn verify(&mut self, mut best: Valued, mut played: Valued) -> Result<Finding> {
        let position = self.position;
        let is_within_reach = match &position.state {
            AnyState::Cardmaze(state) => ends_soon(state),
            _ => position.free_squares() <= Some(PROVABLE_SQUARES),
        };
        let is_promising = is_within_reach || best.proven || played.proven;
        let for_proof = self.times(if is_promising { PROOF_EFFORT } else { 1 });
        if !played.proven
            && let Some(value) = self.exact_after(position, played.mv, for_proof)?
        {
            (played.value, played.proven) = (value, true);
        }
        if played.proven && played.value < 1.0 && !best.proven {
            best = self.proof(position, self.times(PROOF_EFFORT))?.unwrap_or(best);
        }
        let (found, longer) = (Finding::choice(best, played), self.times(SECOND_LOOK_EFFORT));
        if !found.is_suspect(position.game()) || found.mark(position).is_none() {
            return Ok(found);
        }
        if position.game() == GameKind::Cardmaze && !played.proven {
            return self.compare(best, played.mv, longer);
        }
        if !best.proven {
            best = self.best(longer)?;
        }
        if !played.proven {
            let lines = self.engine.analyse_among(position, longer, &[played.mv], self.monitor)?;
            played = Valued::from(&lines[0]);
        }
        Ok(Finding::choice(best, played))
    }

    /// So many times the limits. The solver knows no depth, so nodes stand in for one.
    fn times(&self, factor: u32) -> Limits {
        let Limits { time, nodes, .. } = self.limits;
        let nodes = nodes.or(time.is_none().then_some(self.nodes));
        Limits {
            time: time.map(|time| time.saturating_mul(factor)),
            nodes: nodes.map(|nodes| nodes.saturating_mul(factor.into())),
            ..Limits::default()
        }
    }

    fn proof(&mut self, position: &Position, limits: Limits) -> Result<Option<Valued>> {
        let line = self.engine.solve_monitored(position, limits, self.monitor)?;
        Ok(line.proven.then(|| Valued::from(&line)))
    }

    /// The exact value of a move or an outcome for the side of `position`, if it can be proven.
    fn exact_after(
        &mut self,
        position: &Position,
        mv: Move,
        limits: Limits,
    ) -> Result<Option<f32>> {
        let next = position.play(mv)?;
        let value = match (next.result(), next.turn()) {
            (Some(result), _) => Some(result.value_for(next.side())),
            (None, Turn::Chance) => {
                let (outcomes, mut mean) = (next.chance_outcomes(), 0.0);
                let share = limits.shared_by(outcomes.len());
                for (outcome, odds) in outcomes {
                    let Some(value) = self.exact_after(&next, outcome, share)? else {
                        return Ok(None);
                    };
                    mean += odds * f64::from(value);
                }
                Some(mean as f32)
            }
            _ => self.proof(&next, limits)?.map(|it| it.value),
        };
        Ok(value.map(|value| if next.side() == position.side() { value } else { 0.0 - value }))
    }

    /// Every outcome is valued alike, so luck has a mean of exactly zero however good the values.
    fn luck(&mut self, mv: Move) -> Result<Finding> {
        let (position, outcomes) = (self.position, self.position.chance_outcomes());
        let (share, mut luck) = (self.limits.shared_by(outcomes.len()), 0.0);
        for (outcome, odds) in outcomes {
            let next = position.play(outcome)?;
            let value = self.engine.evaluate(&next, share, self.monitor)?;
            let sign = if next.side() == position.side() { 1.0 } else { -1.0 };
            luck += sign * f64::from(value) * (f64::from(outcome == mv) - odds);
        }
        Ok(Finding::Luck(luck as f32))
    }
}
