//! Generating training data by self-play.

use super::data::{MAX_POSITIONS, Shard, record_bytes, write_game};
use super::order::Order;
use super::{cardmaze_games, trails_games};
use crate::core::bounds::{MAX_LEVEL, check_range};
use crate::core::cpu::{Backend, with_cpu};
use crate::core::error::{Error, Result};
use crate::core::game_kind::GameKind;
use crate::core::memory::reserve;
use crate::core::monitor::Monitor;
use crate::core::random::{Rng, Stream};
use crate::games::cardmaze::deal::CardmazeOptions;
use crate::games::deal::DealOptions;
use crate::games::position::{AnyState, Position};
use crate::games::trails::tables::Tables;
use crate::search::built_in::weights_for;
use crate::search::weights::Weights;

/// Plays games on this thread until there are enough positions.
pub fn generate(order: &Order, monitor: &mut dyn Monitor) -> Result<Shard> {
    let game = order.task.game();
    let bytes = check_range("positions", order.positions, 1..=MAX_POSITIONS)? * record_bytes(game);
    check_range("effort", order.effort, 1..=16)?;
    check_range("solved_squares", order.solved_squares, 0..=36)?;
    if let Some(other) = order.weights.iter().map(Weights::game).find(|&other| other != game) {
        return Err(Error::InvalidArgument(format!("the weights are for {other}, not {game}")));
    }
    let network = weights_for(game, MAX_LEVEL, order.weights.as_slice())?.network();
    let (mut tables, mut samples) = (Tables::new(4, 0, monitor)?, Vec::new());
    let mut play = |records: &mut Vec<u8>| {
        reserve(records, bytes + (1 << 18), "the training data")?;
        let end = records.len() + bytes;
        for number in 0.. {
            let rng = &mut Rng::new(order.seed, Stream::Playout, number);
            let start = deal(order, rng)?;
            samples.clear();
            with_cpu!(Backend::best(), cpu => match start.state {
                AnyState::SmallTrails(it) => trails_games::play(cpu, network, tables.begin_search(), order, it, rng, &mut samples),
                AnyState::LargeTrails(it) => trails_games::play(cpu, network, tables.begin_search(), order, it, rng, &mut samples),
                AnyState::Cardmaze(it) => cardmaze_games::play(cpu, network, order, it, rng, &mut samples),
            });
            write_game(&samples, number as u16, records);
            if monitor.should_stop() {
                return Err(Error::Interrupted);
            } else if records.len() >= end {
                break;
            }
        }
        Ok(())
    };
    let mut outcome = Ok(());
    let shard = Shard::new(game, has_rule_options(order), |records| outcome = play(records));
    outcome.map(|()| shard)
}

fn deal(order: &Order, rng: &mut Rng) -> Result<Position> {
    match (order.deal, order.task.game()) {
        (Some(options), _) => options.deal(rng.next_u64()),
        (None, GameKind::Trails) => Ok(trails_games::deal(rng)),
        (None, GameKind::Cardmaze) => Ok(cardmaze_games::deal(rng)),
    }
}

fn has_rule_options(order: &Order) -> bool {
    let usual = CardmazeOptions::default();
    order.deal.is_some_and(|deal| match deal {
        DealOptions::Trails(it) => it.shared_jump,
        DealOptions::Cardmaze(it) => it.may_stop || (it.die, it.wait) != (usual.die, usual.wait),
    })
}
