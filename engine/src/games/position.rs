//! A position of either game: the one enum at the edge of the generic code.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::cardmaze::state::Cardmaze;
use super::cardmaze::view::CardmazeView;
use super::trails;
use super::trails::state::Trails;
use super::trails::view::TrailsView;
use crate::core::{
    Action, Actions, Backend, Error, GameKind, GameResult, MAX_DEPTH, MAX_TEXT_BYTES, Monitor,
    Move, MoveKind, Player, Portable, Refusal, Result, Rng, State, Stream, Turn, check_range,
    perft, quoted, with_cpu,
};

/// Any game's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyState {
    /// Trails up to 8x8.
    SmallTrails(Trails<u64>),
    /// Trails with a side over 8.
    LargeTrails(Trails<u128>),
    /// Cardmaze.
    Cardmaze(Cardmaze),
}

impl From<TrailsView> for AnyState {
    /// Takes the narrowest bit sets that hold the board.
    fn from(board: TrailsView) -> AnyState {
        if board.width().max(board.height()) <= 8 {
            AnyState::SmallTrails(board.pack())
        } else {
            AnyState::LargeTrails(board.pack())
        }
    }
}

/// Evaluates `$body` with `$state` bound to whichever game an [`AnyState`] holds.
macro_rules! with_state {
    ($any:expr, $state:ident => $body:expr) => {
        match $any {
            $crate::games::position::AnyState::SmallTrails($state) => $body,
            $crate::games::position::AnyState::LargeTrails($state) => $body,
            $crate::games::position::AnyState::Cardmaze($state) => $body,
        }
    };
}
pub(crate) use with_state;

/// A position's board, square by square.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum View {
    /// A Trails board.
    Trails(TrailsView),
    /// A Cardmaze board.
    Cardmaze(CardmazeView),
}

/// A position of either game. It parses from and prints as the notation.
///
/// ```
/// use stalemaze_engine::Position;
///
/// let empty: Position = "trails ..../..../..../.... r none -".parse()?;
/// let placed = empty.play("b2".parse()?)?;
/// assert_eq!(placed.to_string(), "trails ..../..../.R../.... b none -");
/// # Ok::<(), stalemaze_engine::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Position {
    pub(crate) state: AnyState,
    double_size: bool,
}

impl Position {
    /// Which game this is.
    pub fn game(&self) -> GameKind {
        match self.state {
            AnyState::SmallTrails(_) | AnyState::LargeTrails(_) => GameKind::Trails,
            AnyState::Cardmaze(_) => GameKind::Cardmaze,
        }
    }

    /// Who acts next.
    pub fn turn(&self) -> Turn {
        with_cpu!(Backend::best(), cpu => with_state!(&self.state, state => state.turn(cpu)))
    }

    /// The player who is to decide, or why there is none.
    #[doc(hidden)]
    pub fn player_to_move(&self) -> Result<Player> {
        let reason = match self.turn() {
            Turn::Player(player) => return Ok(player),
            Turn::Chance => "a roll or a show is due; play one first, or let a Game do it",
            Turn::Over => "the game is over",
        };
        Err(Error::InvalidState(format!("no player is to move: {reason}")))
    }

    /// SIDE of the notation: whose turn it is, even while chance acts.
    pub fn side(&self) -> Player {
        with_state!(&self.state, state => state.side())
    }

    /// How the game ended, if it has.
    pub fn result(&self) -> Option<GameResult> {
        with_cpu!(Backend::best(), cpu => with_state!(&self.state, state => state.result(cpu)))
    }

    /// The legal moves: a chance node's outcomes, and none when the game is over.
    /// The iterator allocates nothing.
    pub fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone + '_ {
        self.actions().into_iter().map(|action| self.to_move(action))
    }

    /// A chance node's outcomes with their probabilities; empty at any other position.
    pub fn chance_outcomes(&self) -> Vec<(Move, f64)> {
        if self.turn() != Turn::Chance {
            return Vec::new();
        }
        with_state!(&self.state, state => {
            let actions = self.actions();
            let total: u32 = actions.iter().map(|&action| state.weight(action)).sum();
            let odds = |action| f64::from(state.weight(action)) / f64::from(total);
            actions.iter().map(|&action| (state.to_move(action), odds(action))).collect()
        })
    }

    /// The position after a move or chance outcome, or why it is illegal.
    pub fn play(&self, mv: Move) -> Result<Position> {
        Ok(self.after(self.check(mv)?))
    }

    /// Why a move or chance outcome is illegal here, or `None` for a legal one.
    pub fn refusal(&self, mv: Move) -> Option<Refusal> {
        with_state!(&self.state, state => state.check(Portable, mv)).err()
    }

    /// What the rules call a move here, or why it is illegal.
    pub fn move_kind(&self, mv: Move) -> Result<MoveKind> {
        let action = self.check(mv)?;
        Ok(with_state!(&self.state, state => state.kind(action)))
    }

    /// The sequences of exactly `depth` plies, chance outcomes included.
    pub fn perft(&self, depth: u32) -> Result<u64> {
        self.perft_monitored(depth, &mut ())
    }

    /// [`Position::perft`], which fails with [`Error::Interrupted`] if `monitor` stops it.
    pub fn perft_monitored(&self, depth: u32, monitor: &mut dyn Monitor) -> Result<u64> {
        self.perft_on(Backend::best(), depth, monitor)
    }

    /// Plays uniformly random moves to the end. Returns the last position and the number of plies.
    pub fn play_out(&self, seed: u64) -> (Position, u64) {
        self.play_out_on(Backend::best(), seed)
    }

    /// The board, square by square.
    pub fn view(&self) -> View {
        match self.state {
            AnyState::SmallTrails(state) => View::Trails(state.view()),
            AnyState::LargeTrails(state) => View::Trails(state.view()),
            AnyState::Cardmaze(state) => View::Cardmaze(state.view()),
        }
    }

    /// Whether pictures are drawn at double size, as in Cardmaze 3 and 4.
    /// Play keeps this; the notation and equality ignore it.
    pub fn double_size(&self) -> bool {
        self.double_size
    }

    /// The same position, drawn at double or normal size.
    pub fn with_double_size(self, double_size: bool) -> Position {
        Position { double_size, ..self }
    }

    pub(crate) fn new(state: AnyState) -> Position {
        Position { state, double_size: false }
    }

    /// How many squares of Trails are free. None in Cardmaze.
    pub(crate) fn free_squares(&self) -> Option<u32> {
        match &self.state {
            AnyState::SmallTrails(state) => Some(state.free.count_ones()),
            AnyState::LargeTrails(state) => Some(state.free.count_ones()),
            AnyState::Cardmaze(_) => None,
        }
    }

    pub(crate) fn actions(&self) -> Actions {
        with_cpu!(Backend::best(), cpu => with_state!(&self.state, state => state.actions(cpu)))
    }

    #[inline]
    pub(crate) fn check(&self, mv: Move) -> Result<Action> {
        with_cpu!(Backend::best(), cpu => with_state!(&self.state, state => state.check(cpu, mv)))
            .map_err(|refusal| refusal.into_error(mv))
    }

    #[inline]
    pub(crate) fn after(mut self, action: Action) -> Position {
        with_state!(&mut self.state, state => state.apply(action));
        self
    }

    #[inline]
    pub(crate) fn to_move(self, action: Action) -> Move {
        with_state!(&self.state, state => state.to_move(action))
    }

    pub(crate) fn perft_on(
        &self,
        backend: Backend,
        depth: u32,
        monitor: &mut dyn Monitor,
    ) -> Result<u64> {
        check_range("depth", depth, 0..=MAX_DEPTH)?;
        with_state!(&self.state, state => perft(backend, state, depth, monitor))
            .ok_or(Error::Interrupted)
    }

    pub(crate) fn play_out_on(mut self, backend: Backend, seed: u64) -> (Position, u64) {
        let plies = with_cpu!(backend, cpu => with_state!(&mut self.state, state => {
            // Local copies stay in registers.
            let (mut local, mut rng) = (*state, Rng::new(seed, Stream::Playout, 0));
            let plies = local.play_out(cpu, &mut rng);
            *state = local;
            plies
        }));
        (self, plies)
    }
}

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Position> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::InvalidPosition(format!("the text is over {MAX_TEXT_BYTES} bytes")));
        }
        let fields: Vec<&str> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
        match fields.split_first() {
            Some((&"trails", fields)) => trails::notation::parse(fields).map(AnyState::from),
            Some((&"cardmaze", fields)) => Cardmaze::parse(fields).map(AnyState::Cardmaze),
            Some((name, _)) => {
                Err(format!("unknown game {}: use trails or cardmaze", quoted(name)))
            }
            None => Err("the text is empty".into()),
        }
        .map(Position::new)
        .map_err(Error::InvalidPosition)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_state!(&self.state, state => fmt::Display::fmt(state, f))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position(\"{self}\")")
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.state == other.state
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

impl From<Trails<u64>> for AnyState {
    fn from(state: Trails<u64>) -> AnyState {
        AnyState::SmallTrails(state)
    }
}

impl From<Trails<u128>> for AnyState {
    fn from(state: Trails<u128>) -> AnyState {
        AnyState::LargeTrails(state)
    }
}
