//! A Trails board, square by square.

use super::grid::Grid;
use super::rules::{Rules, SpecialJump};
use super::state::{Camp, Trails, TrailsPhase, UNPLACED};
use crate::core::{Player, Square};

/// What is on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Nothing.
    Free,
    /// A wall.
    Wall,
    /// A player's token.
    Token(Player),
    /// A player's inactive ball.
    Ball(Player),
}

const SIDE: usize = Square::MAX_SIDE as usize;

/// A Trails board, from [`Position::view`](crate::Position::view).
#[derive(Clone, Copy, Debug)]
pub struct TrailsView {
    /// By rank, then file.
    pub(crate) cells: [[Cell; SIDE]; SIDE],
    pub(crate) width: u8,
    pub(crate) height: u8,
    pub(crate) side: Player,
    pub(crate) has_special: [bool; 2],
    pub(crate) rules: Rules,
}

impl TrailsView {
    /// The number of files.
    pub fn width(&self) -> u8 {
        self.width
    }

    /// The number of ranks.
    pub fn height(&self) -> u8 {
        self.height
    }

    /// The board's squares: rank 1 from west to east, then rank 2, and so on.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |rank| (0..width).map(move |file| Square::at(file, rank)))
    }

    /// What is on a square, or `None` off the board.
    pub fn cell(&self, square: Square) -> Option<Cell> {
        (square.file() < self.width && square.rank() < self.height)
            .then(|| self.cells[usize::from(square.rank())][usize::from(square.file())])
    }

    /// Where a player's token stands, once placed.
    pub fn token(&self, player: Player) -> Option<Square> {
        self.find(Cell::Token(player)).next()
    }

    /// What kind of move is due.
    pub fn phase(&self) -> TrailsPhase {
        if self.token(Player::Blue).is_none() {
            TrailsPhase::Place
        } else if self.has_balls() {
            TrailsPhase::Play
        } else {
            TrailsPhase::FirstStep
        }
    }

    /// The variant's special jump, if it has one.
    pub fn special_jump(&self) -> Option<SpecialJump> {
        self.rules.special_jump
    }

    /// Whether a player can still make the special jump.
    pub fn has_special_jump(&self, player: Player) -> bool {
        self.has_special[player.index()]
    }

    /// Whether ordinary jumps are allowed.
    pub fn plain_jumps(&self) -> bool {
        self.rules.plain_jumps
    }

    /// Whether the game has one special jump in all, rather than one for each player.
    pub fn shared_jump(&self) -> bool {
        self.rules.shared_jump
    }

    /// An empty board before Red's placement.
    pub(super) fn empty(width: u8, height: u8, rules: Rules) -> Self {
        let (cells, has_special) = ([[Cell::Free; SIDE]; SIDE], [rules.special_jump.is_some(); 2]);
        TrailsView { cells, width, height, side: Player::Red, has_special, rules }
    }

    pub(crate) fn set(&mut self, square: Square, cell: Cell) {
        self.cells[usize::from(square.rank())][usize::from(square.file())] = cell;
    }

    pub(super) fn find(&self, cell: Cell) -> impl Iterator<Item = Square> {
        self.squares().filter(move |&square| self.cell(square) == Some(cell))
    }

    pub(super) fn has_balls(&self) -> bool {
        Player::BOTH.iter().any(|&player| self.find(Cell::Ball(player)).next().is_some())
    }

    /// The board as bit sets, which must be wide enough.
    pub(crate) fn pack<B: Grid>(&self) -> Trails<B> {
        let set = |cell| B::of(self.find(cell).map(B::index));
        let camp = |player| Camp {
            balls: set(Cell::Ball(player)),
            token: self.token(player).map_or(UNPLACED, B::index),
            special: self.special_jump().filter(|_| self.has_special_jump(player)),
        };
        Trails {
            free: set(Cell::Free),
            mover: camp(self.side),
            waiter: camp(self.side.opponent()),
            side: self.side,
            phase: self.phase(),
            rules: self.rules,
            width: self.width,
            height: self.height,
        }
    }
}

impl<B: Grid> Trails<B> {
    /// The board, square by square.
    pub fn view(&self) -> TrailsView {
        let mut view = TrailsView::empty(self.width, self.height, self.rules);
        view.side = self.side;
        for square in view.squares().filter(|&square| !self.free.has(B::index(square))) {
            view.set(square, Cell::Wall);
        }
        for player in Player::BOTH {
            let camp = self.camp(player);
            view.has_special[player.index()] = camp.special.is_some();
            for index in camp.balls.indices() {
                view.set(B::square(index), Cell::Ball(player));
            }
            if camp.token != UNPLACED {
                view.set(B::square(camp.token), Cell::Token(player));
            }
        }
        view
    }
}
