//! What search, perft and batches need from a game.

use std::fmt::Debug;

use arrayvec::ArrayVec;

use super::cpu::Cpu;
use super::moves::{Move, MoveKind};
use super::player::{GameResult, Player, Turn};
use super::random::Rng;
use super::refusal::Refusal;

/// A ply in a game's own compact code. It has meaning only beside the state that listed it.
pub type Action = u16;

/// The longest list of legal plies: a placement on 11x11.
pub const MAX_ACTIONS: usize = 121;

/// A position's legal plies, on the stack.
pub type Actions = ArrayVec<Action, MAX_ACTIONS>;

/// A game's rules over a small `Copy` state. It holds no generator: chance is a node.
pub trait State: Copy + Eq + Debug + Send + Sync + 'static {
    /// Who acts.
    fn turn(&self, cpu: impl Cpu) -> Turn;

    /// How the game ended, if it has.
    fn result(&self, cpu: impl Cpu) -> Option<GameResult>;

    /// SIDE of the notation: whose turn it is, at chance nodes too.
    fn side(&self) -> Player;

    /// The legal plies: a chance node's outcomes, and none when the game is over.
    fn actions(&self, cpu: impl Cpu) -> Actions;

    /// A chance outcome's weight. Its probability is its share of the node's total.
    fn weight(&self, _action: Action) -> u32 {
        1
    }

    /// A uniformly random move, or a chance outcome by weight. `None` when the game is over.
    fn random_action(&self, cpu: impl Cpu, rng: &mut Rng) -> Option<Action>;

    /// Plays one of [`State::actions`], unchecked.
    fn apply(&mut self, action: Action);

    /// A hash of all that decides the rest of the game, as [`State::side`] sees it.
    fn key(&self) -> u64;

    /// The action as users write it.
    fn to_move(&self, action: Action) -> Move;

    /// The action for a legal move, or why the move is illegal.
    fn check(&self, cpu: impl Cpu, mv: Move) -> Result<Action, Refusal>;

    /// What the rules call a legal action.
    fn kind(&self, action: Action) -> MoveKind;

    /// The state after a legal action.
    #[inline(always)]
    fn after(&self, action: Action) -> Self {
        let mut next = *self;
        next.apply(action);
        next
    }

    /// The sequences of exactly two plies. Perft spends its time here.
    #[inline(always)]
    fn count_two_plies(&self, cpu: impl Cpu) -> u64 {
        let mut total = 0;
        for action in self.actions(cpu) {
            total += self.after(action).actions(cpu).len() as u64;
        }
        total
    }

    /// Plays at random to the end, and returns the number of plies.
    #[inline(always)]
    fn play_out(&mut self, cpu: impl Cpu, rng: &mut Rng) -> u64 {
        let mut plies = 0;
        while let Some(action) = self.random_action(cpu, rng) {
            self.apply(action);
            plies += 1;
        }
        plies
    }
}
