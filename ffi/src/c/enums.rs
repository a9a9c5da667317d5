//! The engine's enums with fixed numbers.

use stalemaze_engine::{
    Algorithm, CardKind, Ending, Facing, GameKind, GameResult, Mark, MoveKind, Player, SpecialJump,
    TrailsPhase, Turn,
};

use smz_algorithm::*;
use smz_card_kind::*;
use smz_ending::*;
use smz_facing::*;
use smz_game_kind::*;
use smz_mark::*;
use smz_move_kind::*;
use smz_phase::*;
use smz_special_jump::*;

/// The C value that a table pairs with an engine value.
pub(super) fn to_c<C: Copy, R: PartialEq>(table: &[(C, R)], value: R) -> C {
    table.iter().find(|pair| pair.1 == value).expect("every value has a name in C").0
}

/// Which of the two games.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_game_kind {
    SMZ_TRAILS = 1,
    SMZ_CARDMAZE = 2,
}

pub(super) const GAME_KINDS: &[(smz_game_kind, GameKind)] =
    &[(SMZ_TRAILS, GameKind::Trails), (SMZ_CARDMAZE, GameKind::Cardmaze)];

/// A side, who acts next, or who won. `SMZ_RED` and `SMZ_BLUE` index the arrays of two.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_player {
    /// No owner; no turn, as the game is over; or no result yet.
    SMZ_NONE = -1,
    SMZ_RED = 0,
    SMZ_BLUE = 1,
    /// Only as a turn: a roll or a show is due.
    SMZ_CHANCE = 2,
    /// Only as a result: neither won.
    SMZ_DRAW = 3,
}

pub(super) const PLAYERS: &[(smz_player, Player)] =
    &[(smz_player::SMZ_RED, Player::Red), (smz_player::SMZ_BLUE, Player::Blue)];

impl From<Player> for smz_player {
    fn from(player: Player) -> Self {
        [Self::SMZ_RED, Self::SMZ_BLUE][player.index()]
    }
}

impl From<Turn> for smz_player {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Player(player) => player.into(),
            Turn::Chance => Self::SMZ_CHANCE,
            Turn::Over => Self::SMZ_NONE,
        }
    }
}

impl From<Option<GameResult>> for smz_player {
    fn from(result: Option<GameResult>) -> Self {
        match result {
            Some(GameResult::Win(winner)) => winner.into(),
            Some(GameResult::Draw) => Self::SMZ_DRAW,
            None => Self::SMZ_NONE,
        }
    }
}

/// Why a game ended.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_ending {
    /// It goes on.
    SMZ_ENDING_NONE = 0,
    /// It was played out.
    SMZ_ENDING_RULES = 1,
    SMZ_ENDING_RESIGNATION = 2,
    SMZ_ENDING_TIME = 3,
    SMZ_ENDING_AGREEMENT = 4,
    SMZ_ENDING_FORFEIT = 5,
}

pub(super) const ENDINGS: &[(smz_ending, Ending)] = &[
    (SMZ_ENDING_RULES, Ending::Rules),
    (SMZ_ENDING_RESIGNATION, Ending::Resignation),
    (SMZ_ENDING_TIME, Ending::Time),
    (SMZ_ENDING_AGREEMENT, Ending::Agreement),
    (SMZ_ENDING_FORFEIT, Ending::Forfeit),
];

impl From<Option<Ending>> for smz_ending {
    fn from(ending: Option<Ending>) -> Self {
        ending.map_or(Self::SMZ_ENDING_NONE, |ending| to_c(ENDINGS, ending))
    }
}

/// Trails: the jump that each player may make once.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_special_jump {
    SMZ_SPECIAL_JUMP_NONE = 0,
    SMZ_SPECIAL_JUMP_WILD = 1,
    SMZ_SPECIAL_JUMP_LONG = 2,
}

pub(super) const SPECIAL_JUMPS: &[(smz_special_jump, Option<SpecialJump>)] = &[
    (SMZ_SPECIAL_JUMP_NONE, None),
    (SMZ_SPECIAL_JUMP_WILD, Some(SpecialJump::Wild)),
    (SMZ_SPECIAL_JUMP_LONG, Some(SpecialJump::Long)),
];

/// Trails: what kind of move is due.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_phase {
    /// A token is put on the board.
    SMZ_PHASE_PLACE = 0,
    /// Blue slides one square.
    SMZ_PHASE_FIRST_STEP = 1,
    /// Any move.
    SMZ_PHASE_PLAY = 2,
}

pub(super) const PHASES: &[(smz_phase, TrailsPhase)] = &[
    (SMZ_PHASE_PLACE, TrailsPhase::Place),
    (SMZ_PHASE_FIRST_STEP, TrailsPhase::FirstStep),
    (SMZ_PHASE_PLAY, TrailsPhase::Play),
];

/// Cardmaze: the picture on a card.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_card_kind {
    /// There is no such face, or nobody has seen it yet.
    SMZ_CARD_NONE = 0,
    SMZ_CARD_BUTTERFLY = 1,
    SMZ_CARD_KANGAROO = 2,
    SMZ_CARD_CLOWN = 3,
    SMZ_CARD_CLOCK = 4,
    SMZ_CARD_NAPOLEON = 5,
    SMZ_CARD_TRAIN = 6,
}

pub(super) const CARD_KINDS: &[(smz_card_kind, Option<CardKind>)] = &[
    (SMZ_CARD_NONE, None),
    (SMZ_CARD_BUTTERFLY, Some(CardKind::Butterfly)),
    (SMZ_CARD_KANGAROO, Some(CardKind::Kangaroo)),
    (SMZ_CARD_CLOWN, Some(CardKind::Clown)),
    (SMZ_CARD_CLOCK, Some(CardKind::Clock)),
    (SMZ_CARD_NAPOLEON, Some(CardKind::Napoleon)),
    (SMZ_CARD_TRAIN, Some(CardKind::Train)),
];

/// Cardmaze: a direction. North is towards rank 7.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_facing {
    /// A train, or no face.
    SMZ_FACING_NONE = -1,
    SMZ_FACING_NORTH = 0,
    SMZ_FACING_EAST = 1,
    SMZ_FACING_SOUTH = 2,
    SMZ_FACING_WEST = 3,
}

pub(super) const FACINGS: &[(smz_facing, Option<Facing>)] = &[
    (SMZ_FACING_NONE, None),
    (SMZ_FACING_NORTH, Some(Facing::North)),
    (SMZ_FACING_EAST, Some(Facing::East)),
    (SMZ_FACING_SOUTH, Some(Facing::South)),
    (SMZ_FACING_WEST, Some(Facing::West)),
];

/// What the rules call a move. The first four are of Trails, the rest of Cardmaze.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_move_kind {
    SMZ_MOVE_PLACE = 1,
    SMZ_MOVE_SLIDE = 2,
    SMZ_MOVE_JUMP = 3,
    SMZ_MOVE_SPECIAL_JUMP = 4,
    SMZ_MOVE_ENTER = 5,
    SMZ_MOVE_STEP = 6,
    SMZ_MOVE_ROTATE = 7,
    SMZ_MOVE_ARRIVE = 8,
    SMZ_MOVE_LEAVE = 9,
    SMZ_MOVE_PASS = 10,
    SMZ_MOVE_ROLL = 11,
    SMZ_MOVE_SHOW = 12,
}

pub(super) const MOVE_KINDS: &[(smz_move_kind, MoveKind)] = &[
    (SMZ_MOVE_PLACE, MoveKind::Place),
    (SMZ_MOVE_SLIDE, MoveKind::Slide),
    (SMZ_MOVE_JUMP, MoveKind::Jump),
    (SMZ_MOVE_SPECIAL_JUMP, MoveKind::SpecialJump),
    (SMZ_MOVE_ENTER, MoveKind::Enter),
    (SMZ_MOVE_STEP, MoveKind::Step),
    (SMZ_MOVE_ROTATE, MoveKind::Rotate),
    (SMZ_MOVE_ARRIVE, MoveKind::Arrive),
    (SMZ_MOVE_LEAVE, MoveKind::Leave),
    (SMZ_MOVE_PASS, MoveKind::Pass),
    (SMZ_MOVE_ROLL, MoveKind::Roll),
    (SMZ_MOVE_SHOW, MoveKind::Show),
];

/// An annotator's verdict on a move, numbered like the glyphs of PGN.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_mark {
    SMZ_MARK_NONE = 0,
    /// Written "!".
    SMZ_MARK_GOOD = 1,
    /// Written "?".
    SMZ_MARK_MISTAKE = 2,
    /// Written "!!".
    SMZ_MARK_BRILLIANT = 3,
    /// Written "??".
    SMZ_MARK_BLUNDER = 4,
    /// Written "!?".
    SMZ_MARK_INTERESTING = 5,
    /// Written "?!".
    SMZ_MARK_DUBIOUS = 6,
}

pub(super) const MARKS: &[(smz_mark, Option<Mark>)] = &[
    (SMZ_MARK_NONE, None),
    (SMZ_MARK_GOOD, Some(Mark::Good)),
    (SMZ_MARK_MISTAKE, Some(Mark::Mistake)),
    (SMZ_MARK_BRILLIANT, Some(Mark::Brilliant)),
    (SMZ_MARK_BLUNDER, Some(Mark::Blunder)),
    (SMZ_MARK_INTERESTING, Some(Mark::Interesting)),
    (SMZ_MARK_DUBIOUS, Some(Mark::Dubious)),
];

/// How an engine searches.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum smz_algorithm {
    /// Alpha-beta for Trails and expectimax for Cardmaze. The stronger one.
    SMZ_ALGORITHM_MINIMAX = 0,
    /// Monte-Carlo tree search, on one thread. Its depth is the longest line tried, in plies.
    SMZ_ALGORITHM_MCTS = 1,
}

pub(super) const ALGORITHMS: &[(smz_algorithm, Algorithm)] =
    &[(SMZ_ALGORITHM_MINIMAX, Algorithm::Minimax), (SMZ_ALGORITHM_MCTS, Algorithm::Mcts)];
