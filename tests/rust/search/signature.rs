//! The exact work of fixed searches. Any change to a search or its weights shows here.

use stalemaze_engine::Limits;
use stalemaze_engine::internals::{Backend, configure};

use super::{ALGORITHMS, engine, one_of_each, trails};

/// Update this with a change that is meant to alter the search, once a match has shown its worth.
const SIGNATURE: [u64; 10] = [1216, 1764, 7572, 166093, 526, 1748, 872, 5684, 257534, 16096];
const OF_32_SQUARES: &str =
    "trails ...Rrrrr/..b.b.rr/...bbr.r/.bbbbr../.b.rr.../.bxr.Bx./..bxb.../.x.bx... r wild rb";

/// The node counts, and each search's line and value.
fn run(backend: Backend) -> (Vec<u64>, Vec<String>) {
    let mut results = Vec::new();
    for algorithm in ALGORITHMS {
        let mut engine = engine(algorithm);
        configure(&mut engine, backend, true);
        for (position, depth) in one_of_each().iter().zip([7, 6, 2, 2]) {
            results.push(
                engine.search(position, Limits::depth(depth + 4 * algorithm as u32)).unwrap(),
            );
        }
    }
    let mut solver = engine(ALGORITHMS[0]);
    configure(&mut solver, backend, true);
    results.push(solver.solve(&OF_32_SQUARES.parse().unwrap(), Limits::default()).unwrap());
    // The best-first search, until it has a proof.
    results.push(solver.search(&trails(9, (8, 8), 15), Limits::nodes(400_000)).unwrap());
    results
        .iter()
        .map(|result| (result.nodes, format!("{:?} {}", result.line, result.value)))
        .unzip()
}

#[test]
fn node_counts_are_the_same_on_every_backend_and_machine() {
    let (best, portable) = (run(Backend::best()), run(Backend::Portable));
    assert_eq!(best, portable);
    assert_eq!(best.0, SIGNATURE);
}
