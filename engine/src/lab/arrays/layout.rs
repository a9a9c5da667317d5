//! The sizes of a game's arrays, and how symmetries permute them.

use crate::core::{Error, GameKind, Result, Square, check_range};
use crate::games::cardmaze::arrays as cardmaze;
use crate::games::cardmaze::board::SIDE;
use crate::games::position::{AnyState, Position};
use crate::games::trails::arrays as trails;

/// The shape of a game's arrays. It depends on the board's size, but not on the variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    game: GameKind,
    width: u8,
    height: u8,
}

impl Layout {
    /// The layout of a position, and of all that follow from it.
    pub fn of(position: &Position) -> Layout {
        let (width, height) = match &position.state {
            AnyState::SmallTrails(state) => (state.width, state.height),
            AnyState::LargeTrails(state) => (state.width, state.height),
            AnyState::Cardmaze(_) => (SIDE, SIDE),
        };
        Layout { game: position.game(), width, height }
    }

    /// The layout of all these positions. Fails if there are none, or if they differ in it.
    #[doc(hidden)]
    pub fn shared_by(positions: &[Position]) -> Result<Layout> {
        let first = positions.first().map(Layout::of);
        let layout = first.ok_or_else(|| Error::InvalidArgument("there is no position".into()))?;
        match positions.iter().position(|position| Layout::of(position) != layout) {
            None => Ok(layout),
            Some(index) => Err(Error::InvalidArgument(format!(
                "position {index} is of another game or board size than position 0"
            ))),
        }
    }

    /// Which game this is.
    pub fn game(self) -> GameKind {
        self.game
    }

    /// How many actions there are.
    pub fn actions(self) -> usize {
        match self.game {
            GameKind::Trails => self.area(),
            GameKind::Cardmaze => cardmaze::ACTIONS,
        }
    }

    /// The name and the highest value of each plane of an observation.
    pub fn planes(self) -> &'static [(&'static str, u8)] {
        match self.game {
            GameKind::Trails => trails::PLANES,
            GameKind::Cardmaze => cardmaze::PLANES,
        }
    }

    /// An observation's planes, ranks and files.
    pub fn shape(self) -> [usize; 3] {
        [self.planes().len(), self.height.into(), self.width.into()]
    }

    /// The entries of an observation.
    pub fn observation_len(self) -> usize {
        self.planes().len() * self.area()
    }

    /// How many symmetries there are; number 0 changes nothing.
    ///
    /// Trails has 8 on a square board and otherwise 4: bit 0 mirrors the files, bit 1 the ranks,
    /// and bit 2 then swaps files with ranks. Cardmaze has 2: the half turn with the colours
    /// swapped, which leaves the mover's arrays as they are.
    pub fn symmetries(self) -> usize {
        match self.game {
            GameKind::Trails if self.width == self.height => 8,
            GameKind::Trails => 4,
            GameKind::Cardmaze => 2,
        }
    }

    /// For each square of a transformed plane, the square of the original that it shows.
    pub fn square_sources(self, symmetry: usize) -> Result<Vec<usize>> {
        self.check_symmetry(symmetry)?;
        let mut sources: Vec<usize> = (0..self.area()).collect();
        if self.game == GameKind::Trails {
            for number in 0..self.width * self.height {
                let square = Square::at(number % self.width, number / self.width);
                let image = trails::image(square, symmetry, self.width, self.height);
                sources[usize::from(image.rank() * self.width + image.file())] = number.into();
            }
        }
        Ok(sources)
    }

    /// For each entry of a transformed policy or mask, the action of the original that it holds.
    pub fn action_sources(self, symmetry: usize) -> Result<Vec<usize>> {
        match self.game {
            GameKind::Trails => self.square_sources(symmetry),
            GameKind::Cardmaze => {
                self.check_symmetry(symmetry)?;
                Ok((0..self.actions()).collect())
            }
        }
    }

    pub(super) fn check_symmetry(self, symmetry: usize) -> Result<()> {
        check_range("symmetry", symmetry, 0..=self.symmetries() - 1).map(drop)
    }

    fn area(self) -> usize {
        usize::from(self.width * self.height)
    }
}
