//! All that a screen shows of a session.

use std::ffi::{CString, c_char};

use stalemaze_engine::Move;
use stalemaze_engine::session::{PuzzleState, View};

use super::enums::{GAME_KINDS, MARKS, smz_ending, smz_game_kind, smz_mark, smz_player, to_c};
use super::growable::{Growable, growable};
use super::moves::{SMZ_NO_MOVE, encode, encode_spot, smz_move, smz_square};
use super::session_options::{BUTTONS, SEATS, smz_seat};
use super::status::c_string;

/// How a puzzle stands.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_puzzle_state {
    /// None is posed.
    SMZ_PUZZLE_NONE = 0,
    SMZ_PUZZLE_SOLVING = 1,
    /// A move has let the win go. An undo takes it back.
    SMZ_PUZZLE_FAILED = 2,
    SMZ_PUZZLE_SOLVED = 3,
}

const PUZZLE_STATES: &[(smz_puzzle_state, Option<PuzzleState>)] = {
    use smz_puzzle_state::*;
    &[
        (SMZ_PUZZLE_NONE, None),
        (SMZ_PUZZLE_SOLVING, Some(PuzzleState::Solving)),
        (SMZ_PUZZLE_FAILED, Some(PuzzleState::Failed)),
        (SMZ_PUZZLE_SOLVED, Some(PuzzleState::Solved)),
    ]
};

/// A move that the record or the review has marked.
#[repr(C)]
pub struct smz_marked_move {
    /// From 1, which is also what to seek.
    pub number: u32,
    pub r#move: smz_move,
    pub mark: smz_mark,
}

/// All that a screen shows. Sentences are plain English, and empty when there is nothing to say.
/// Its pointers are the session's, and hold until the next view of it or its end.
#[repr(C)]
pub struct smz_view {
    pub struct_size: u32,
    /// Changes whenever anything does but the clocks and `part`.
    pub serial: u32,
    /// The board as SVG, with the selection, the legal moves, and any hint or better move.
    pub picture: *const c_char,
    /// Who is to do what, or how the game ended.
    pub standing: *const c_char,
    /// What to do, where the board does not make that plain, or how a puzzle stands.
    pub prompt: *const c_char,
    /// Why the last command was refused, or its answer.
    pub message: *const c_char,
    /// What the engine is doing.
    pub activity: *const c_char,
    /// The captures of the last turn, and a card that has just been turned up.
    pub news: *const c_char,
    /// The last move shown, and what the review says of it.
    pub verdict: *const c_char,
    /// The record's comment on the last move shown.
    pub comment: *const c_char,
    /// Red's expected score, while the analysis is shown.
    pub score: *const c_char,
    /// What each player lost by moves and gained by luck, after a review.
    pub totals: *const c_char,
    /// The legal moves that are marked.
    pub targets: *const smz_move,
    pub target_count: usize,
    /// Red's expected score after each number of moves from 0, or NaN where it is not known yet.
    pub values: *const f64,
    /// 0 unless the analysis is shown.
    pub value_count: usize,
    pub marks: *const smz_marked_move,
    pub mark_count: usize,
    /// Each side's seconds left, or -1 without a clock.
    pub clocks: [f64; 2],
    /// The part of the animated ply's time that has passed, from 0 to 1.
    pub part: f64,
    /// How many plies have just been played: a move, with any show and roll after it.
    pub ply_count: u32,
    /// Which of them is being animated, or -1. The picture then shows the position before it,
    /// without the moving token.
    pub animating: i32,
    pub game: smz_game_kind,
    /// The token or area that the person has picked, or `SMZ_NO_SQUARE`.
    pub selected: smz_square,
    /// The answer to `SMZ_HINT`, or `SMZ_NO_MOVE`.
    pub hint: smz_move,
    /// What the review prefers to the last move shown, or `SMZ_NO_MOVE`.
    pub better: smz_move,
    /// Nobody once the game is over, or while an earlier position is shown.
    pub to_move: smz_seat,
    /// Of the whole game.
    pub result: smz_player,
    pub ending: smz_ending,
    /// Whose clock is running, or `SMZ_NONE`.
    pub running: smz_player,
    pub puzzle: smz_puzzle_state,
    /// How many of the `moves` that have been played are shown.
    pub shown: u32,
    pub moves: u32,
    pub seats: [smz_seat; 2],
    pub level: u32,
    /// The commands that apply now: test `can >> SMZ_UNDO & 1`.
    pub can: u32,
    /// Whether the engine has work to do or a move to show.
    pub busy: bool,
    pub paused: bool,
}
growable!(smz_view, paused);

/// What a view points to.
#[derive(Default)]
pub(super) struct Shown {
    texts: Vec<CString>,
    targets: Vec<smz_move>,
    values: Vec<f64>,
    marks: Vec<smz_marked_move>,
}

/// The view for C, whose pointers lead into `shown`.
pub(super) fn to_view(view: &View, shown: &mut Shown) -> smz_view {
    let marks = view.marks.iter().map(|it| smz_marked_move {
        number: it.number as u32,
        r#move: encode(it.mv),
        mark: to_c(MARKS, Some(it.mark)),
    });
    *shown = Shown {
        texts: Vec::new(),
        targets: view.targets.iter().map(|&mv| encode(mv)).collect(),
        values: view.values.iter().map(|it| it.map_or(f64::NAN, f64::from)).collect(),
        marks: marks.collect(),
    };
    let mut text = |text: &str| {
        shown.texts.push(c_string(text));
        shown.texts[shown.texts.len() - 1].as_ptr()
    };
    let optional = |mv: Option<Move>| mv.map_or(SMZ_NO_MOVE, encode);
    let applying = BUTTONS.iter().filter(|(_, (_, applies))| applies(view));
    smz_view {
        struct_size: smz_view::SIZE,
        serial: view.serial,
        picture: text(&view.picture),
        standing: text(&view.standing),
        prompt: text(&view.prompt),
        message: text(&view.message),
        activity: text(&view.activity),
        news: text(&view.news),
        verdict: text(&view.verdict),
        comment: text(&view.comment),
        score: text(&view.score),
        totals: text(&view.totals),
        targets: shown.targets.as_ptr(),
        target_count: shown.targets.len(),
        values: shown.values.as_ptr(),
        value_count: shown.values.len(),
        marks: shown.marks.as_ptr(),
        mark_count: shown.marks.len(),
        clocks: view.clocks.unwrap_or([-1.0; 2]),
        part: view.part,
        ply_count: view.plies.len() as u32,
        animating: view.animating.map_or(-1, |it| it as i32),
        game: to_c(GAME_KINDS, view.game),
        selected: encode_spot(view.selected, &view.position),
        hint: optional(view.hint.as_ref().map(|it| it.mv)),
        better: optional(view.better),
        to_move: to_c(SEATS, view.to_move),
        result: view.result.into(),
        ending: view.ending.into(),
        running: view.running.map_or(smz_player::SMZ_NONE, Into::into),
        puzzle: to_c(PUZZLE_STATES, view.puzzle),
        shown: view.shown as u32,
        moves: view.moves as u32,
        seats: [view.settings.red, view.settings.blue].map(|it| to_c(SEATS, Some(it))),
        level: view.settings.level,
        can: applying.map(|&(button, _)| 1 << button as u32).sum(),
        busy: view.busy,
        paused: view.paused,
    }
}
