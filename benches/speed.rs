//! The Rust half of `make bench`: prints each rate as JSON for benches/speed.py.

use std::cell::RefCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use cozy_chess::Board;
use serde_json::{Map, json};
use stalemaze_engine::internals::{Backend, configure, perft_on, play_out_on};
use stalemaze_engine::{
    CardmazeOptions, Engine, EngineOptions, Game, Limits, Position, Result, TrailsOptions,
};

const ROUNDS: usize = 5;
const PLAYOUT_TIME: Duration = Duration::from_millis(300);

const SMALL: &str =
    "trails ......../......x./.x...B../....xb../...R..../..x...../.....x../........ r long rb";
/// The same pieces on 11x11.
const LARGE: &str = "trails .........../.........../........x../...x...B.../......xb.../.....R...../\
                     ....x....../.......x.../.........../.........../........... r long rb";

/// Does some work, and returns its amount and the number of games in it.
type Work = Box<dyn Fn() -> (u64, u64)>;

/// Counted as ours is: the last ply in bulk, and no hash table.
fn chess_perft(board: &Board, depth: u32) -> u64 {
    let mut leaves = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            leaves += moves.len() as u64;
        } else {
            for mv in moves {
                let mut child = board.clone();
                child.play_unchecked(mv);
                leaves += chess_perft(&child, depth - 1);
            }
        }
        false
    });
    leaves
}

fn perft(count: impl Fn() -> u64 + 'static, expected: u64) -> Work {
    Box::new(move || {
        assert_eq!(count(), expected);
        (expected, 0)
    })
}

fn playouts(backend: Backend, deal: impl Fn(u64) -> Result<Position>) -> Result<Work> {
    let starts = (0..64).map(deal).collect::<Result<Vec<_>>>()?;
    Ok(Box::new(move || {
        let (started, mut plies, mut games) = (Instant::now(), 0, 0);
        while started.elapsed() < PLAYOUT_TIME {
            for start in &starts {
                let (end, length) = play_out_on(backend, start, games);
                assert!(end.result().is_some());
                (plies, games) = (plies + length, games + 1);
            }
        }
        (plies, games)
    }))
}

fn searches(backend: Backend, deal: impl Fn(u64) -> Result<Position>) -> Result<Work> {
    let mut engine = Engine::new(EngineOptions::default())?;
    configure(&mut engine, backend, true);
    let early = |seed| {
        let mut game = Game::new(deal(seed)?, seed);
        for _ in 0..6 {
            game.play(engine.search(game.position(), Limits::nodes(100))?.mv)?;
        }
        Ok(*game.position())
    };
    let (starts, engine) = ((0..4).map(early).collect::<Result<Vec<_>>>()?, RefCell::new(engine));
    Ok(Box::new(move || {
        let engine = &mut engine.borrow_mut();
        engine.reset(0);
        let search = |start| engine.search(start, Limits::nodes(50_000)).expect("a move").nodes;
        (starts.iter().map(search).sum(), 0)
    }))
}

fn main() -> Result<()> {
    let (small, large): (Position, Position) = (SMALL.parse()?, LARGE.parse()?);
    let mut large_deal = TrailsOptions::default();
    (large_deal.width, large_deal.height) = (11, 11);
    let chess = perft(|| chess_perft(black_box(&Board::default()), 6), 119_060_324);
    let mut rows = vec![("chess perft".to_owned(), chess)];
    for (path, backend) in [("fast", Backend::best()), ("portable", Backend::Portable)] {
        let count = |start, depth| move || perft_on(backend, black_box(&start), depth).unwrap_or(0);
        let works = [
            ("8x8 perft", perft(count(small, 8), 467_290_034)),
            ("11x11 perft", perft(count(large, 7), 776_083_896)),
            ("8x8 playouts", playouts(backend, |seed| TrailsOptions::default().deal(seed))?),
            ("11x11 playouts", playouts(backend, |seed| large_deal.deal(seed))?),
            ("cardmaze playouts", playouts(backend, |seed| CardmazeOptions::default().deal(seed))?),
            ("trails search", searches(backend, |seed| TrailsOptions::default().deal(seed))?),
            ("cardmaze search", searches(backend, |seed| CardmazeOptions::default().deal(seed))?),
        ];
        rows.extend(works.map(|(name, work)| (format!("{name} {path}"), work)));
    }

    // Rounds take turns, so that a busy spell of the machine hits no row alone.
    let mut best = Map::new();
    for _ in 0..ROUNDS {
        for (name, work) in &rows {
            let started = Instant::now();
            let (amount, games) = work();
            let rate = amount as f64 / started.elapsed().as_secs_f64();
            if best.get(name).is_none_or(|known| known["rate"].as_f64() < Some(rate)) {
                let length = (games > 0).then(|| amount as f64 / games as f64);
                best.insert(name.clone(), json!({ "rate": rate, "length": length }));
            }
        }
    }
    println!("{}", json!({ "backend": format!("{:?}", Backend::best()), "rows": best }));
    Ok(())
}
