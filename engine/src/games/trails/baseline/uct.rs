//! Plain UCT for Trails, after Kocsis and Szepesvári (2006): UCB1 in the tree, one new node for
//! each uniformly random playout, and the most visited move.

use std::time::Instant;

use crate::core::{Action, Cpu, Limits, Monitor, Player, Rng, State};
use crate::games::trails::grid::Grid;
use crate::games::trails::state::Trails;

/// Playouts for a move that has no limit.
pub const DEFAULT_PLAYOUTS: u64 = 10_000;
/// A tree of this size stops growing, and the playouts go on from its leaves.
const MAX_NODES: usize = 1 << 20;
const PLAYOUTS_BETWEEN_POLLS: u64 = 16;

struct Node<B> {
    /// The move that leads here, and who made it.
    to: u8,
    mover: Player,
    visits: f64,
    /// Those of the visits that `mover` won.
    wins: f64,
    untried: B,
    children: Vec<usize>,
}

/// The move to play, its mean score from -1 to 1, and the playouts. There must be a move.
#[inline(always)]
pub fn choose<B: Grid>(
    cpu: impl Cpu,
    root: &Trails<B>,
    limits: Limits,
    rng: &mut Rng,
    monitor: &mut dyn Monitor,
) -> (Action, f32, u64) {
    let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
    let most = limits.nodes.unwrap_or(limits.time.map_or(DEFAULT_PLAYOUTS, |_| u64::MAX));
    let node =
        |to, mover, untried| Node { to, mover, visits: 0.0, wins: 0.0, untried, children: vec![] };
    let (mut tree, mut path) = (vec![node(0, root.side, root.targets(cpu))], Vec::new());
    for playouts in 1..=most {
        let (mut state, mut at) = (*root, 0);
        path.push(at);
        while tree[at].untried.is_empty()
            && let Some(child) = highest(&tree, at, upper_bound(tree[at].visits))
        {
            state.apply(tree[child].to.into());
            path.push(child);
            at = child;
        }
        if let untried = tree[at].untried
            && !untried.is_empty()
            && tree.len() < MAX_NODES
        {
            let (to, mover) = (untried.nth(cpu, rng.below(untried.count())), state.side);
            let child = tree.len();
            state.apply(to.into());
            tree[at].untried &= !B::bit(to);
            tree[at].children.push(child);
            tree.push(node(to, mover, state.targets(cpu)));
            path.push(child);
        }
        while let targets = state.targets(cpu)
            && !targets.is_empty()
        {
            state.apply(targets.nth(cpu, rng.below(targets.count())).into());
        }
        for at in path.drain(..) {
            tree[at].visits += 1.0;
            tree[at].wins += f64::from(tree[at].mover != state.side);
        }
        if playouts.is_multiple_of(PLAYOUTS_BETWEEN_POLLS)
            && (deadline.is_some_and(|end| Instant::now() >= end) || monitor.should_stop())
        {
            break;
        }
    }
    // Among moves with equal visits, the better score counts.
    let best = highest(&tree, 0, |it| it.visits + it.wins / (it.visits + 1.0));
    let best = &tree[best.expect("the first playout tried a move")];
    (best.to.into(), (2.0 * best.wins / best.visits - 1.0) as f32, tree[0].visits as u64)
}

/// UCB1 for the children of a node with so many visits.
fn upper_bound<B>(visits: f64) -> impl Fn(&Node<B>) -> f64 {
    let spread = 2.0 * visits.ln();
    move |child| child.wins / child.visits + (spread / child.visits).sqrt()
}

fn highest<B>(tree: &[Node<B>], at: usize, merit: impl Fn(&Node<B>) -> f64) -> Option<usize> {
    let rated = tree[at].children.iter().map(|&child| (merit(&tree[child]), child));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, child)| child)
}
