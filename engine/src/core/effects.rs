//! What a move did, so that a shell can animate it without knowing the rules.

use super::face::Face;
use super::moves::{Move, MoveKind};
use super::player::{GameResult, Player};
use super::square::Square;

/// Everything that one ply changes. The move itself gives the token's start and end, or the roll.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effects {
    /// The move or chance outcome.
    pub mv: Move,
    /// What the rules call it.
    pub kind: MoveKind,
    /// Whose turn it was.
    pub player: Player,
    /// Trails: the squares that got a ball, in the order that the token left them.
    pub filled: Vec<Square>,
    /// Cardmaze: the opposing token that was taken.
    pub capture: Option<Capture>,
    /// Cardmaze: the card that was rotated, turned over or shown.
    pub card: Option<CardChange>,
    /// Cardmaze: whether a train stopped the token.
    pub starts_wait: bool,
    /// Whether the opponent's turn comes next.
    pub ends_turn: bool,
    /// How the game ended, if this ply ended it.
    pub result: Option<GameResult>,
}

/// An opposing token taken in Cardmaze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capture {
    /// Where it stood; `None` if it was replaced in the mover's target.
    pub square: Option<Square>,
    /// Whether it left the game rather than going back to its start.
    pub eliminated: bool,
}

/// A card whose top face changed. A face is `None` between its turning up and its show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CardChange {
    /// Where the card lies.
    pub square: Square,
    /// The top face before.
    pub before: Option<Face>,
    /// The top face after.
    pub after: Option<Face>,
}
