//! Moves that are mirror images of each other, as placements on an open board are.

use crate::core::square::Square;
use crate::games::trails::grid::Grid;
use crate::games::trails::state::Trails;

/// One of each set of `targets` that a symmetry of the position maps onto each other.
#[cold]
pub fn distinct_targets<B: Grid>(state: &Trails<B>, targets: B) -> B {
    let (files, ranks) = (state.width - 1, state.height - 1);
    // Only a square board can be transposed.
    let symmetries = 1..if files == ranks { 8 } else { 4 };
    symmetries.fold(targets, |kept, symmetry: u8| {
        let image = |index: u8| {
            let square = B::square(index);
            let file = if symmetry & 1 == 0 { square.file() } else { files - square.file() };
            let rank = if symmetry & 2 == 0 { square.rank() } else { ranks - square.rank() };
            B::index(if symmetry & 4 == 0 {
                Square::at(file, rank)
            } else {
                Square::at(rank, file)
            })
        };
        let sets = [state.free, state.mover.balls, state.waiter.balls];
        let mut tokens = [state.mover.placed(), state.waiter.placed()].into_iter().flatten();
        let holds = tokens.all(|token| image(token) == token)
            && sets.iter().all(|set| set.indices().all(|index| set.has(image(index))));
        let later = targets.indices().filter(|&to| holds && image(to) < to);
        later.fold(kept, |kept, to| kept & !B::bit(to))
    })
}
