//! Each bound and shortcut of the Trails solver, alone, against brute force.

use std::collections::HashMap;

use stalemaze_engine::internals::trails::solver::counting::{
    decide_by_counting, outlasts, prove_by_counting,
};
use stalemaze_engine::internals::trails::solver::dfs::{NodeType, Solver};
use stalemaze_engine::internals::trails::solver::node::Node;
use stalemaze_engine::internals::trails::solver::symmetry::distinct_targets;
use stalemaze_engine::internals::trails::solver::table::ProofTable;
use stalemaze_engine::internals::trails::solver::zone::{Verdict, Zone};
use stalemaze_engine::internals::trails::tables::Tables;
use stalemaze_engine::internals::{
    AnyState, Backend, Bitboard, Grid, Portable, Rng, State, Stream, Trails, state_of, weights_for,
};
use stalemaze_engine::{GameKind, Position};

/// A position that need not arise in play: any size, any rules, and any scatter of `free` squares.
fn composed(rng: &mut Rng, free: u32) -> Position {
    let (width, height) = (4 + rng.below(8).min(rng.below(8)), 4 + rng.below(8).min(rng.below(8)));
    let area = width * height;
    let mut cells: Vec<u8> = (0..area).map(|_| b"xrb"[rng.below(3) as usize]).collect();
    // A random walk makes regions and corridors, and its leaps make islands.
    let mut at = rng.below(area);
    let pieces = b"RB".iter().chain(std::iter::repeat_n(&b'.', free.min(area - 3) as usize));
    let mut pieces: Vec<u8> = pieces.copied().collect();
    while !pieces.is_empty() {
        let step = |line: u32, lines: u32, rng: &mut Rng| (line + rng.below(3)).clamp(1, lines) - 1;
        let next = step(at / width, height, rng) * width + step(at % width, width, rng);
        at = if rng.below(12) == 0 { rng.below(area) } else { next };
        if b"xrb".contains(&cells[at as usize]) {
            cells[at as usize] = pieces.swap_remove(rng.below(pieces.len() as u32) as usize);
        }
    }
    *cells.iter_mut().find(|cell| b"xrb".contains(cell)).unwrap() = b'b';
    let rows: Vec<_> = cells.chunks(width as usize).map(String::from_utf8_lossy).collect();
    let rules = ["none -", "wild rb", "wild r", "wild -", "long rb", "long b", "long r"];
    let rules = [&rules[..], &["long rb shared", "wild rb shared", "long - shared"]].concat();
    let rules =
        format!("{} {}", rules[rng.below(10) as usize], ["", "", "nojump"][rng.below(3) as usize]);
    format!("trails {} {} {rules}", rows.join("/"), ["r", "b"][rng.below(2) as usize])
        .parse()
        .unwrap()
}

/// Whether the mover wins, and the plies to the end.
fn brute_force<B: Grid>(
    state: &Trails<B>,
    known: &mut HashMap<Trails<B>, (bool, u32)>,
) -> (bool, u32) {
    if let Some(&result) = known.get(state) {
        return result;
    }
    let after = |action| {
        let child = state.after(action);
        let (wins, plies) = brute_force(&child, known);
        (wins == (child.side == state.side), plies + 1)
    };
    let merit = |&(wins, plies): &(bool, u32)| if wins { 200 - plies } else { plies };
    let result =
        state.actions(Portable).into_iter().map(after).max_by_key(merit).unwrap_or((false, 0));
    known.insert(*state, result);
    result
}

/// Sums `$check`, which says how often the shortcut applied, over composed positions.
macro_rules! over_positions {
    ($count:expr, $free:expr, $state:ident => $check:expr) => {{
        let mut rng = Rng::new(line!().into(), Stream::Playout, 0);
        let mut check = |number: u32| match state_of(&composed(&mut rng, 1 + number % $free)) {
            AnyState::SmallTrails($state) => $check,
            AnyState::LargeTrails($state) => $check,
            AnyState::Cardmaze(_) => unreachable!(),
        };
        (0..$count).map(|number| u32::from(check(number))).sum::<u32>()
    }};
}

fn wins<B: Grid>(state: &Trails<B>) -> bool {
    state.actions(Portable).into_iter().any(|action| {
        let child = state.after(action);
        wins(&child) == (child.side == state.side)
    })
}

#[test]
fn a_node_moves_as_its_position_does() {
    let moved = over_positions!(20_000, 60, state => {
        let (node, targets) = (Node::of(&state), state.targets(Portable));
        assert_eq!(Zone::with_targets(Portable, &node).0, targets, "{state}");
        assert_eq!(node.mover.targets(Portable, node.free), targets, "{state}");
        assert!((0..=u8::MAX).filter(|&to| node.allows(to)).eq(targets.indices()), "{state}");
        for to in targets.indices() {
            assert_eq!(node.step(to).child, Node::of(&state.after(to.into())), "{state} {to}");
        }
        !targets.is_empty()
    });
    assert!(moved > 10_000, "{moved}");
}

#[test]
fn counting_decides_truly() {
    let decided = over_positions!(20_000, 13, state => {
        let counted = decide_by_counting(Backend::best(), &state);
        assert!(counted.is_none_or(|counted| counted == wins(&state)), "{state}");
        counted.is_some()
    });
    assert!(decided > 2000, "{decided}");
}

/// Whether the mover gets its way, where the side that hurries must stalemate the other on one of
/// its next `turns`.
fn wins_race<B: Grid>(state: &Trails<B>, hurries: bool, turns: u32) -> bool {
    let left = turns - u32::from(!hurries);
    let wins = |action| left == 0 || !wins_race(&state.after(action), !hurries, left);
    state.actions(Portable).into_iter().any(wins)
}

#[test]
fn the_bounds_on_a_camps_moves_hold() {
    let rng = &mut Rng::new(0, Stream::Playout, 0);
    let applied = over_positions!(20_000, 11, state => {
        let (hurries, turns) = (rng.below(2) == 0, 1 + rng.below(4));
        let lasts = outlasts(Portable, &Node::of(&state), !hurries, u32::MAX, turns).is_some();
        let ends = outlasts(Portable, &Node::of(&state), hurries, turns - 1, u32::MAX).is_some();
        let truly_ends = wins_race(&state, hurries, turns) == hurries;
        assert!(if truly_ends { !lasts } else { !ends }, "{state} {hurries} {turns}");
        lasts || ends
    });
    assert!(applied > 2000, "{applied}");
}

/// Whether a position has all that a verdict's zone asks.
fn is_in_zone<B: Grid>(state: &Trails<B>, Verdict { wins, zone }: Verdict<B>) -> bool {
    let whole = Zone::whole(&Node::of(state), wins);
    let squares = zone.free & !whole.free | zone.taken & !whole.taken;
    (squares | zone.needed & !whole.needed | zone.barred & !whole.barred).is_empty()
}

/// Changes squares at random, as far as the zone allows and the position stays small.
fn altered<B: Grid>(state: &Trails<B>, verdict: Verdict<B>, rng: &mut Rng) -> Trails<B> {
    let (mut kept, tokens) = (*state, [state.mover.token, state.waiter.token]);
    let near = (state.free | B::bit(tokens[0]) | B::bit(tokens[1])).grown();
    for _ in 0..100 {
        let index = (rng.below(state.height.into()) * u32::from(B::STRIDE)
            + rng.below(state.width.into())) as u8;
        if tokens.contains(&index) || !near.has(index) && rng.below(4) > 0 {
            continue;
        }
        let (mut next, square, choice) = (kept, B::bit(index), rng.below(5));
        next.free = next.free & !square | square.when(choice < 2);
        next.mover.balls = next.mover.balls & !square | square.when(choice == 2);
        next.waiter.balls = next.waiter.balls & !square | square.when(choice == 3);
        if next.free.count() <= 13 && is_in_zone(&next, verdict) {
            kept = next;
        }
    }
    kept
}

/// Whether any of the positions tried had other free squares.
fn holds_in_its_zone<B: Grid>(
    state: &Trails<B>,
    verdict: Verdict<B>,
    rng: &mut Rng,
    wins: impl Fn(&Trails<B>) -> bool,
) -> bool {
    if state.rules.shared_jump && state.mover.special.is_some() {
        assert_eq!(wins(state), verdict.wins, "{state}");
        return false;
    }
    assert!(is_in_zone(state, verdict), "{state}");
    let others = [(); 4].map(|_| altered(state, verdict, rng));
    for other in &others {
        assert_eq!(wins(other), verdict.wins, "{other} is in the zone of {state}");
    }
    others.iter().any(|other| other.free != state.free)
}

#[test]
fn a_count_holds_in_its_zone() {
    let rng = &mut Rng::new(0, Stream::Playout, 0);
    let varied = over_positions!(20_000, 13, state => {
        let proof = |wins| prove_by_counting(Portable, &Node::of(&state), wins).map(|zone| Verdict { wins, zone });
        proof(true).or(proof(false)).is_some_and(|it| holds_in_its_zone(&state, it, rng, wins))
    });
    assert!(varied > 2000, "{varied}");
}

fn check_zones(count: u32) {
    let rng = &mut Rng::new(0, Stream::Playout, 0);
    with_solver(|solver| {
        let varied = over_positions!(count, 12, state => {
            solver.endgame_below = rng.below(20);
            let node = [NodeType::Cut, NodeType::All][rng.below(2) as usize];
            holds_in_its_zone(&state, solver.verdict(&state, node).unwrap(), rng, wins)
        });
        assert!(varied > count / 2, "{varied}");
        let varied = over_positions!(count, 12, state => {
            let (hurries, turns) = (rng.below(2) == 0, 1 + rng.below(5));
            let verdict = solver.race(&state, hurries, turns).unwrap();
            holds_in_its_zone(&state, verdict, rng, |it| wins_race(it, hurries, turns))
        });
        assert!(varied > count / 2, "{varied}");
    });
}

#[test]
fn a_proof_holds_in_its_zone() {
    check_zones(30_000);
}

/// Part of `make soak`.
#[test]
#[ignore = "takes minutes"]
fn a_million_proofs_hold_in_their_zones() {
    check_zones(1_000_000);
}

#[test]
fn equal_keys_mean_equal_results() {
    let table = ProofTable::new(1, 0, &mut ()).unwrap();
    let merged = over_positions!(300, 9, state => {
        let (mut known, mut by_key) = (HashMap::new(), HashMap::new());
        brute_force(&state, &mut known);
        for (position, result) in &known {
            assert_eq!(by_key.entry(table.key(position, 0).main).or_insert(result), &result, "{position}");
        }
        by_key.len() < known.len()
    });
    assert!(merged > 50, "{merged}");
}

#[test]
fn mirror_images_are_left_out_and_nothing_else() {
    for (text, distinct) in [
        ("xxxx/x..x/x..x/xxxx r", 1),
        ("x..x/..../..../x..x r", 2),
        ("x..x/.R../..../x..x b", 6),
        ("xx.xx/x.B.x/x.R.x/xx.xx b", 3),
        ("xx.xx/x.B.x/x.R../xx.xx b", 5),
    ] {
        let position: Position = format!("trails {text} long rb").parse().unwrap();
        let AnyState::SmallTrails(state) = state_of(&position) else { unreachable!() };
        let (all, mut known) = (state.targets(Portable), HashMap::new());
        let kept = distinct_targets(&state, all);
        assert_eq!(kept.count_ones(), distinct, "{text}");
        if state.free.count_ones() < 12 {
            let mut results = |set: u64| -> Vec<_> {
                let actions = state.actions(Portable).into_iter().filter(|&to| set >> to & 1 == 1);
                actions.map(|to| brute_force(&state.after(to), &mut known)).collect()
            };
            let (kept, all) = (results(kept), results(all));
            assert!(all.iter().all(|result| kept.contains(result)), "{text}");
        }
    }
}

/// One small table serves every position, and is never cleared.
#[test]
fn results_and_distances_agree() {
    with_solver(|solver| {
        let long = over_positions!(1500, 10, state => {
            let (wins, plies) = brute_force(&state, &mut HashMap::new());
            let winner = if wins { state.side } else { state.side.opponent() };
            for bound in 0..=11 {
                assert_eq!(solver.ends_within(&state, winner, bound), Some(bound >= plies), "{state} in {bound}");
                assert_eq!(solver.ends_within(&state, winner.opponent(), bound), Some(false), "{state}");
            }
            plies > 4
        });
        let won = over_positions!(1500, 16, state => {
            solver.endgame_below = (solver.endgame_below + 1) % 24;
            assert_eq!(solver.wins(&state, NodeType::Cut), Some(wins(&state)), "{state}");
            wins(&state)
        });
        assert!(long > 100 && won > 500, "{long} {won}");
    });
}

/// Part of `make soak`.
#[test]
#[ignore = "takes minutes"]
fn a_million_results_agree() {
    with_solver(|solver| {
        let won = over_positions!(1_000_000, 16, state => {
            let truth = wins(&state);
            solver.endgame_below = (solver.endgame_below + 1) % 24;
            assert_eq!(solver.wins(&state, NodeType::Cut), Some(truth), "{state}");
            assert!(decide_by_counting(Backend::best(), &state).is_none_or(|it| it == truth), "{state}");
            truth
        });
        assert!((300_000..700_000).contains(&won), "{won}");
    });
}

/// A solver with a table of one mebibyte.
fn with_solver(work: impl FnOnce(&mut Solver)) {
    let network = weights_for(GameKind::Trails, 10, &[]).unwrap().network();
    Tables::new(1, 0, &mut ()).unwrap().with_solver(Backend::Portable, network, &mut (), work);
}
