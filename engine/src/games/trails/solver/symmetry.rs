//! Moves that are mirror images of each other, as placements on an open board are.

use crate::core::{Move, Square};
use crate::games::trails::grid::{Grid, image};
use crate::games::trails::state::Trails;

/// Each mirroring or turn of the board that leaves the position as it is, but the identity.
pub fn symmetries<B: Grid>(state: &Trails<B>) -> impl Iterator<Item = impl Fn(Square) -> Square> {
    let (width, height) = (state.width, state.height);
    let map = move |symmetry| move |square| image(square, symmetry, width, height);
    let token = |at: Option<u8>| at.map_or(B::EMPTY, B::bit);
    let (mover, waiter) = (state.mover, state.waiter);
    let sets =
        [state.free, mover.balls, waiter.balls, token(mover.placed()), token(waiter.placed())];
    // Only a square board can be transposed.
    (1..if width == height { 8 } else { 4 }).map(map).filter(move |image| {
        sets.iter().all(|set| set.indices().all(|at| set.has(B::index(image(B::square(at))))))
    })
}

/// One of each set of `targets` that a symmetry of the position maps onto each other.
#[cold]
pub fn distinct_targets<B: Grid>(state: &Trails<B>, targets: B) -> B {
    symmetries(state).fold(targets, |kept, image| {
        let later = targets.indices().filter(|&to| B::index(image(B::square(to))) < to);
        later.fold(kept, |kept, to| kept & !B::bit(to))
    })
}

/// A line's image under a symmetry.
pub fn mirrored(line: &[Move], image: impl Fn(Square) -> Square) -> Vec<Move> {
    let mirror = |&mv: &Move| match mv {
        Move::Place(to) => Move::Place(image(to)),
        Move::Go(from, to) => Move::Go(image(from), image(to)),
        other => other,
    };
    line.iter().map(mirror).collect()
}
