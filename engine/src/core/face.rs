//! The faces of Cardmaze's cards.

use std::fmt;

/// The picture on a card, which decides how a token leaves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CardKind {
    /// One square the way it faces.
    Butterfly,
    /// Exactly two squares the way it faces.
    Kangaroo,
    /// One square the way it faces, or the opposite way.
    Clown,
    /// One square the way it faces, or the next way clockwise.
    Clock,
    /// One square the way it faces, or to either side.
    Napoleon,
    /// One square any way, after waiting.
    Train,
}

impl CardKind {
    /// All six.
    pub const ALL: [CardKind; 6] = {
        use CardKind::*;
        [Butterfly, Kangaroo, Clown, Clock, Napoleon, Train]
    };

    /// The kind in lower case, such as `"kangaroo"`.
    pub const fn name(self) -> &'static str {
        ["butterfly", "kangaroo", "clown", "clock", "napoleon", "train"][self as usize]
    }

    /// How many different faces the kind has.
    #[inline(always)]
    pub(crate) const fn facings(self) -> u8 {
        [4, 4, 2, 4, 4, 1][self as usize]
    }
}

/// A direction on the board. North is towards rank 7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Facing {
    /// All four, clockwise from north.
    pub const ALL: [Facing; 4] = [Facing::North, Facing::East, Facing::South, Facing::West];

    /// The direction in lower case, such as `"north"`.
    pub const fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }

    /// One square this way, in files and ranks.
    pub(crate) const fn step(self) -> (i8, i8) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }
}

/// One side of a card: a kind and its facing. Prints as two letters, such as `Kn`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Face(u8);

const KIND_LETTERS: &[u8; 6] = b"BKCLNT";
const FACING_LETTERS: &[u8; 4] = b"nesw";

impl Face {
    /// Stands for a face that nobody has seen. It never leaves this crate.
    pub(crate) const UNSEEN: Face = Face(24);
    /// Above every code.
    pub(crate) const CODES: usize = 32;
    pub(crate) const TRAIN: Face = Face::new(CardKind::Train, Facing::North);

    /// The face of that kind turned that way. A clown facing south is the one facing north, and
    /// a train ignores the facing.
    #[inline(always)]
    pub const fn new(kind: CardKind, facing: Facing) -> Face {
        Face(kind as u8 * 4 + (facing as u8 & (kind.facings() - 1)))
    }

    /// The picture.
    #[inline(always)]
    pub const fn kind(self) -> CardKind {
        CardKind::ALL[self.0 as usize / 4]
    }

    /// The way it faces; `None` for a train.
    pub const fn facing(self) -> Option<Facing> {
        match self.kind() {
            CardKind::Train => None,
            _ => Some(Facing::ALL[self.0 as usize % 4]),
        }
    }

    /// The ways in which a token may leave the card, clockwise from north.
    pub fn exits(self) -> impl Iterator<Item = Facing> {
        Facing::ALL.into_iter().filter(move |&way| self.has_exit(way))
    }

    /// Whether a token may leave the card that way.
    pub const fn has_exit(self, way: Facing) -> bool {
        // One bit for each quarter turn clockwise from the facing.
        let ways = [0b0001, 0b0001, 0b0101, 0b0011, 0b1011, 0b1111][self.kind() as usize];
        ways >> ((way as u8 + 4 - self.0 % 4) % 4) & 1 == 1
    }

    /// The face after a rotation. Meaningless for a train.
    #[inline(always)]
    pub(crate) const fn rotated(self) -> Face {
        let clown = self.0 / 4 == CardKind::Clown as u8;
        let facings = if clown { 1 } else { 3 };
        Face(self.0 & !3 | (self.0 + 1) & facings)
    }

    /// Four times the kind, plus the facing.
    #[inline(always)]
    pub(crate) const fn code(self) -> u8 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn from_code(code: u8) -> Face {
        Face(code)
    }

    /// The 19 different faces.
    pub(crate) fn all() -> impl Iterator<Item = Face> {
        (0..Face::UNSEEN.0).map(Face).filter(|face| face.0 % 4 < face.kind().facings())
    }

    pub(crate) fn seen(self) -> Option<Face> {
        (self != Face::UNSEEN).then_some(self)
    }

    pub(crate) fn from_letters(kind: u8, facing: u8) -> Option<Face> {
        Face::all().find(|face| face.letters() == [kind, facing])
    }

    fn letters(self) -> [u8; 2] {
        let Some(face) = self.seen() else { return *b"??" };
        let facing = face.facing().map_or(b'x', |way| FACING_LETTERS[way as usize]);
        [KIND_LETTERS[face.kind() as usize], facing]
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [kind, facing] = self.letters().map(char::from);
        write!(f, "{kind}{facing}")
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
