//! Generating training data by self-play.

use super::data::{pack_game, record_bytes, seal};
use super::{cardmaze_games, trails_games};
use crate::core::{
    Backend, Error, GameKind, MAX_LEVEL, Monitor, Result, Rng, Stream, check_range, must_be, poll,
    room_for,
};
use crate::games::cardmaze::deal::CardmazeOptions;
use crate::games::deal::DealOptions;
use crate::games::position::AnyState;
use crate::games::trails::tables::Tables;
use crate::search::Weights;
use crate::search::built_in::weights_for;

/// What to generate.
pub struct Order {
    pub game: GameKind,
    /// Whether the labels only teach that Cardmaze's tokens should advance. Random play never
    /// ends, so a new network has to learn this first.
    pub teaches_advance: bool,
    /// The one kind of deal to play, in place of a mix of all variants and sizes.
    pub deal: Option<DealOptions>,
    /// The network that plays, in place of the built-in one.
    pub weights: Option<Weights>,
    /// The last game is finished, so there are a few more.
    pub positions: usize,
    pub seed: u64,
    /// In Trails each unit doubles the visits of a search, and in Cardmaze it is the width of the beam.
    pub effort: u32,
    /// Trails is labelled by the solver from so many free squares down.
    pub solved_squares: u32,
}

/// The game of the task with that name, and whether it [`Order::teaches_advance`].
pub fn task(name: &str) -> Result<(GameKind, bool)> {
    match name {
        "trails" => Ok((GameKind::Trails, false)),
        "cardmaze" => Ok((GameKind::Cardmaze, false)),
        "cardmaze-advance" => Ok((GameKind::Cardmaze, true)),
        _ => Err(must_be("the task", "trails, cardmaze or cardmaze-advance", name)),
    }
}

/// Plays games on this thread until there are enough positions, and returns their file.
pub fn generate(order: &Order, monitor: &mut dyn Monitor) -> Result<Vec<u8>> {
    let (game, effort) = (order.game, check_range("effort", order.effort, 1..=16)?);
    let solved = check_range("solved_squares", order.solved_squares, 0..=36)?;
    if let Some(other) = order.weights.iter().map(Weights::game).find(|&other| other != game) {
        return Err(Error::InvalidArgument(format!("the weights are for {other}, not {game}")));
    }
    let network = weights_for(game, MAX_LEVEL, order.weights.as_slice())?.network();
    let (mut tables, wanted) = (Tables::new(4, 0, monitor)?, order.positions * record_bytes(game));
    let mut records = room_for(wanted + (1 << 18), "the training data")?;
    for number in 0.. {
        let rng = &mut Rng::new(order.seed, Stream::Playout, number);
        let options = order.deal.unwrap_or_else(|| match game {
            GameKind::Trails => trails_games::any_deal(rng).into(),
            GameKind::Cardmaze => cardmaze_games::any_deal(rng).into(),
        });
        let start = options.deal(rng.next_u64())?;
        let samples =
            tables.with_solver(Backend::best(), network, &mut (), |solver| match start.state {
                AnyState::SmallTrails(it) => trails_games::play(solver, effort, solved, it, rng),
                AnyState::LargeTrails(it) => trails_games::play(solver, effort, solved, it, rng),
                AnyState::Cardmaze(it) => {
                    cardmaze_games::play(network, effort, order.teaches_advance, it, rng)
                }
            });
        pack_game(&samples, number as u16, &mut records);
        poll(monitor)?;
        if records.len() >= wanted {
            break;
        }
    }
    Ok(seal(game, order.deal.is_some_and(has_rule_options), &records))
}

fn has_rule_options(deal: DealOptions) -> bool {
    let usual = CardmazeOptions::default();
    match deal {
        DealOptions::Trails(it) => it.shared_jump,
        DealOptions::Cardmaze(it) => it.may_stop || (it.die, it.wait) != (usual.die, usual.wait),
    }
}
