//! All that a screen shows.

use std::collections::BTreeMap;

use super::analysis::MarkedMove;
use super::findings::SolvedMove;
use super::outside_dice::{Choice, Outcome};
use super::puzzle::PuzzleState;
use super::request::Suggestion;
use super::settings::Seat;
use super::spots::SpotWords;
use crate::core::{Effects, GameKind, GameResult, Move, Player, Spot};
use crate::games::position::Position;
use crate::play::game::clock::TimeControl;
use crate::play::game::ending::Ending;

/// All that a screen shows. Sentences are plain English text, and empty when there is nothing to
/// say. Only the picture is markup. Times are seconds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct View {
    /// Changes whenever anything does but the clocks and `part`.
    pub serial: u32,
    /// Changes whenever the engine moves. See [`Command::Click`](super::Command::Click).
    pub version: u32,
    /// Whether the engine has work to do or a move to show.
    pub busy: bool,
    /// The time until the view changes by itself, if it will.
    pub next_tick: Option<f64>,

    /// The board as SVG, with the selection, the legal moves, and any hint or better move.
    pub picture: String,
    /// The position in the picture.
    pub position: Position,
    /// Each of its squares and areas in words.
    pub spots: Vec<SpotWords>,
    /// The token or area that the person has picked.
    pub selected: Option<Spot>,
    /// The legal moves that are marked.
    pub targets: Vec<Move>,
    /// The answer to [`Command::Hint`](super::Command::Hint).
    pub hint: Option<Suggestion>,
    /// What the review prefers to the last move shown.
    pub better: Option<Move>,
    /// The plies that have just been played: a move, with any show and roll after it.
    pub plies: Vec<Ply>,
    /// Which of `plies` is being animated, given an [`animation`](super::Options::animation) time.
    /// The picture then shows the position before it, without the moving token.
    pub animating: Option<usize>,
    /// The part of that ply's time that has passed, from 0 to 1.
    pub part: f64,

    /// Who is to do what, or how the game ended.
    pub standing: String,
    /// What to do, where the board does not make that plain, or how a puzzle stands.
    pub prompt: String,
    /// Why the last command was refused, or its answer.
    pub message: String,
    /// What the engine is doing.
    pub activity: String,
    /// The captures of the last turn, and a card that has just been turned up.
    pub news: String,
    /// The last move shown, and what the review says of it.
    pub verdict: String,
    /// The record's comment on the last move shown.
    pub comment: String,
    /// Red's expected score in the position shown, while evaluating.
    pub score: String,
    /// What each player lost by moves and gained by luck, after a review.
    pub totals: String,
    /// The rules, and then the signs and the notation, in paragraphs.
    pub rules: Vec<String>,

    /// Which game is on the board.
    pub game: GameKind,
    /// Its variant, unless it follows none.
    pub variant: Option<&'static str>,
    /// A few words on its rules, such as `long, 5 walls`.
    pub description: String,
    /// The text of each of its [options](super::deal_settings), as the next deal would have them.
    pub options: BTreeMap<&'static str, String>,
    /// Whether a fair deal is being sought. Until it comes, the board is one that will be replaced.
    pub dealing: bool,
    /// Whether people give the rolls and the cards.
    pub outside_dice: bool,
    /// Whom the board waits for: nobody once the game is over, or while an earlier position is shown.
    pub to_move: Option<Seat>,
    /// The result of the whole game.
    pub result: Option<GameResult>,
    /// Why it ended.
    pub ending: Option<Ending>,
    /// How many moves are shown.
    pub shown: usize,
    /// How many have been played.
    pub moves: usize,
    /// Red's and Blue's time left.
    pub clocks: Option<[f64; 2]>,
    /// Whose clock is running.
    pub running: Option<Player>,
    /// Whether the engine and the clocks wait for [`Command::Pause`](super::Command::Pause).
    pub paused: bool,
    /// How a puzzle stands, if one is posed.
    pub puzzle: Option<PuzzleState>,
    /// The rolls or cards to choose from, when an outside one is due.
    pub choices: Vec<Choice>,
    /// The latest outside rolls and cards, the last one first.
    pub outcomes: Vec<Outcome>,
    /// Whether `values` are wanted.
    pub evaluating: bool,
    /// Red's expected score after each number of moves from 0, as far as it is known.
    pub values: Vec<Option<f32>>,
    /// While evaluating Trails, the moves that are proven to win or lose. The picture marks them.
    pub solved: Vec<SolvedMove>,
    /// The marked moves.
    pub marks: Vec<MarkedMove>,
    /// How many games are put aside.
    pub earlier_games: usize,
    /// What [`Command::Set`](super::Command::Set) changes.
    pub settings: Settings,
    /// Which commands apply.
    pub can: Commands,
}

/// The settings in force, which a new deal takes over. See [`Options`](super::Options).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the options of the same names explain them")]
pub struct Settings {
    pub red: Seat,
    pub blue: Seat,
    pub level: u32,
    pub time: Option<f64>,
    pub clock: Option<TimeControl>,
    pub delay: f64,
    pub size: Option<u32>,
}

/// Whether each [`Command`](super::Command) applies now. Those not listed always do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the commands of the same names explain them")]
pub struct Commands {
    pub pass: bool,
    pub roll: bool,
    pub correct: bool,
    pub undo: bool,
    pub redo: bool,
    pub hint: bool,
    pub resign: bool,
    pub draw: bool,
    pub review: bool,
    pub play_from_here: bool,
    pub try_better: bool,
    pub previous_game: bool,
}

/// A ply to animate.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// Its place in the game's history, from 0.
    pub index: usize,
    /// Where the token starts, if one moves and was on the board or in an area.
    pub from: Option<Spot>,
    /// Where it ends.
    pub to: Option<Spot>,
    /// All that it changes.
    pub effects: Effects,
}

/// One flat object, with the squares that an animation needs.
#[cfg(feature = "serde")]
impl serde::Serialize for Ply {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;

        let (effects, mut fields) = (&self.effects, serializer.serialize_struct("Ply", 9)?);
        fields.serialize_field("index", &self.index)?;
        fields.serialize_field("move", &effects.mv)?;
        fields.serialize_field("kind", effects.kind.name())?;
        fields.serialize_field("player", &effects.player)?;
        fields.serialize_field("from", &self.from)?;
        fields.serialize_field("to", &self.to)?;
        fields.serialize_field("filled", &effects.filled)?;
        fields.serialize_field("card", &effects.card.map(|it| it.square))?;
        fields.serialize_field("captures", &effects.capture.is_some())?;
        fields.end()
    }
}
