//! The moves of the built-in opponents.

use std::cell::RefCell;

use super::episode::Episode;
use crate::core::{Action, Limits, Monitor, Player, Portable, Result, Rng, State, poll};
use crate::games::levels::Level;
use crate::games::position::{Position, with_state};
use crate::lab::arena::entrant::Kind;
use crate::lab::arena::{Baseline, Entrant, Strategy};
use crate::play::engine::options::{Algorithm, EngineOptions};
use crate::search::built_in::weights_for;

type Kept = Option<Box<dyn Strategy>>;

thread_local! {
    /// Shared by the batches on a thread, because its table is large.
    static TEXTBOOK: RefCell<(Limits, Kept)> = RefCell::default();
}

/// Moves until it is `caller`'s turn or the game is over. The moves depend on the episode alone,
/// never on earlier turns, so neither threads nor copying change them.
pub(super) fn answer(
    member: &Entrant,
    kept: &mut Kept,
    episode: &mut Episode,
    caller: Player,
    monitor: &mut dyn Monitor,
) -> Result<()> {
    let (game, mut rng) = (episode.position.game(), episode.opponent_rng());
    match member.kind {
        Kind::Baseline(Baseline::Random) => {
            play_turn(episode, caller, |it| Ok(random_action(it, &mut rng)))
        }
        Kind::Engine(EngineOptions { level, algorithm: Algorithm::Minimax, .. })
            if !Level::new(game, level).searches() =>
        {
            let network = weights_for(game, level, &member.weights)?.network();
            play_turn(episode, caller, |it| {
                Ok(Level::new(game, level).choose(network, it, &mut rng))
            })
        }
        Kind::Baseline(Baseline::Textbook) => {
            // Taken out meanwhile, since a signal handler may step another batch.
            let (limits, textbook) = TEXTBOOK.take();
            let mut textbook = textbook.filter(|_| limits == member.limits);
            search_turn(made(member, &mut textbook, monitor)?, episode, caller, monitor)?;
            TEXTBOOK.set((member.limits, textbook));
            Ok(())
        }
        _ => search_turn(made(member, kept, monitor)?, episode, caller, monitor),
    }
}

/// The member's strategy, which is made if none is kept yet.
pub(super) fn made<'a>(
    member: &Entrant,
    kept: &'a mut Kept,
    monitor: &mut dyn Monitor,
) -> Result<&'a mut dyn Strategy> {
    let strategy = kept.take().map_or_else(|| member.make(monitor), Ok)?;
    Ok(kept.insert(strategy).as_mut())
}

fn search_turn(
    strategy: &mut dyn Strategy,
    episode: &mut Episode,
    caller: Player,
    monitor: &mut dyn Monitor,
) -> Result<()> {
    strategy.new_game(episode.opponent_rng().next_u64());
    play_turn(episode, caller, |position| {
        let best = strategy.choose(position, monitor)?;
        poll(monitor).and_then(|()| position.check(best))
    })
}

fn play_turn(
    episode: &mut Episode,
    caller: Player,
    mut choose: impl FnMut(&Position) -> Result<Action>,
) -> Result<()> {
    while episode.awaits_opponent(caller) {
        episode.play(choose(&episode.position)?);
    }
    Ok(())
}

fn random_action(position: &Position, rng: &mut Rng) -> Action {
    let action = with_state!(&position.state, state => state.random_action(Portable, rng));
    action.expect("an unfinished game has a move")
}
