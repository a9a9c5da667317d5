//! Positions as arrays, for learning: numbered actions, legal masks, observations and symmetries.
//!
//! Everything is seen from one player's seat. In Trails that only decides whose pieces are "own".
//! In Cardmaze Blue also sees the board turned half round, so both players race from `a1` to `g7`.
//! Square `rank * width + file` counts from `a1` as that player sees it.
//!
//! | game | action | move |
//! |---|---|---|
//! | Trails | `square` | the token ends on that square |
//! | Cardmaze | `49 * way + square` | the token there goes north (way 0), east, south or west, or rotates its card (way 4) |
//! | | 245, 246, 247 | enter, leave the target, pass |
//!
//! An arrival from the corner counts as north, over whichever edge the card allows it.
//!
//! ```
//! use stalemaze_engine::{TrailsOptions, arrays};
//!
//! let position = TrailsOptions::variant("1-1")?.deal(7)?;
//! let layout = arrays::Layout::of(&position);
//! let mut observation = vec![0f32; layout.observation_len()];
//! arrays::write_observation(&position, position.side(), &mut observation)?;
//! assert_eq!(arrays::move_of(&position, 9)?.to_string(), "b2");
//! # Ok::<(), stalemaze_engine::Error>(())
//! ```

pub(crate) mod layout;

pub use crate::core::planes::Entry;
pub(crate) use crate::core::planes::{Encoded, Scratch};
pub use layout::Layout;

use crate::core::{Backend, Error, Move, Player, Portable, Result, Turn, with_cpu};
use crate::games::position::{Position, with_state};

/// The number of a player's legal move. Chance outcomes have none.
pub fn action_of(position: &Position, mv: Move) -> Result<usize> {
    let action = position.check(mv)?;
    if mv.is_chance() {
        return Err(Error::InvalidArgument(format!("{mv} is a chance outcome, not an action")));
    }
    Ok(with_state!(&position.state, state => state.number(action)))
}

/// The legal move with that number.
pub fn move_of(position: &Position, action: usize) -> Result<Move> {
    let count = Layout::of(position).actions();
    with_state!(&position.state, state => state.numbered(Portable, action))
        .map(|action| position.to_move(action))
        .ok_or_else(|| match position.turn() {
            Turn::Over => Error::InvalidState("no action is legal: the game is over".into()),
            Turn::Chance => Error::InvalidState("no action is legal: chance acts next".into()),
            Turn::Player(_) if action >= count => Error::IllegalAction(format!(
                "action must be from 0 to {}, not {action}",
                count - 1
            )),
            Turn::Player(_) => {
                Error::IllegalAction(format!("action {action} is not legal in {position}"))
            }
        })
}

/// Marks the legal actions in `mask`, which has [`Layout::actions`] entries.
/// None is legal at a chance node or when the game is over.
pub fn write_legal_mask<T: From<bool>>(position: &Position, mask: &mut [T]) -> Result<()> {
    check_len("mask", mask.len(), Layout::of(position).actions())?;
    let mut scratch = Scratch::new();
    with_cpu!(Backend::best(), cpu => with_state!(&position.state, state => {
        state.write_mask(cpu, &mut scratch, mask);
    }));
    Ok(())
}

/// Writes what `player` sees as planes, then ranks, then files: [`Layout::observation_len`]
/// entries. For the mover's view pass [`Position::side`]. Unseen backs are not in it.
pub fn write_observation<T: From<u8>>(
    position: &Position,
    player: Player,
    observation: &mut [T],
) -> Result<()> {
    check_len("observation", observation.len(), Layout::of(position).observation_len())?;
    let mut scratch = Scratch::new();
    draw(position, player, &mut scratch);
    with_cpu!(Backend::best(), _cpu => scratch.convert(observation, T::from));
    Ok(())
}

/// Apart from its generic caller, so that it is compiled only once.
pub(crate) fn draw(position: &Position, player: Player, scratch: &mut Scratch) {
    with_cpu!(Backend::best(), _cpu => with_state!(&position.state, state => {
        state.draw(player, &mut scratch.canvas());
    }));
}

/// A position's image under one of its [`Layout::symmetries`].
pub fn transform(position: &Position, symmetry: usize) -> Result<Position> {
    Layout::of(position).check_symmetry(symmetry)?;
    let mut image = *position;
    with_state!(&mut image.state, state => *state = state.transformed(symmetry));
    Ok(image)
}

pub(crate) fn check_len(name: &str, found: usize, wanted: usize) -> Result<()> {
    if found == wanted {
        return Ok(());
    }
    Err(Error::InvalidArgument(format!("{name} must have {wanted} entries, not {found}")))
}
