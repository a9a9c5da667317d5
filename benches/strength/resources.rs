//! The rows on proofs, threads, time and memory.

use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use stalemaze_engine::{
    CardmazeOptions, Engine, EngineOptions, Game, GameKind, Limits, Position, TrailsOptions,
};

use crate::{Result, Settings, report};

/// The argument with which this program calls itself, to measure memory in a fresh process.
pub const MEMORY_PROBE: &str = "probe-memory";

const GAMES: [GameKind; 2] = [GameKind::Trails, GameKind::Cardmaze];

/// The positions of a weak engine's games against itself, in the order of play.
fn positions(kind: GameKind, mut seed: u64, count: usize) -> Result<Vec<Position>> {
    let mut options = EngineOptions::default();
    (options.hash_mb, options.level, options.seed) = (1, 3, seed);
    let (mut engine, mut positions) = (Engine::new(options)?, Vec::new());
    while positions.len() < count {
        seed = seed.wrapping_add(1);
        let (start, longest) = match kind {
            GameKind::Trails => (TrailsOptions::default().deal(seed)?, 20),
            _ => (CardmazeOptions::variant(["1", "2"][seed as usize % 2])?.deal(seed)?, 100),
        };
        // Trails is cut short, since its endings are solved before any limit is reached.
        let mut game = Game::new(start, seed);
        while game.result().is_none() && game.move_count() < longest {
            positions.push(*game.position());
            game.play(engine.search(game.position(), Limits::nodes(500))?.mv)?;
        }
    }
    positions.truncate(count);
    Ok(positions)
}

pub fn hard(_: &Settings) -> Result {
    let (mut engine, limit) = (Engine::new(EngineOptions::default())?, Duration::from_secs(10));
    let mut times = Vec::new();
    for line in include_str!("../../tests/vectors/hard.jsonl").lines() {
        let row: Value = serde_json::from_str(line)?;
        let position = row["position"].as_str().ok_or("a row has no position")?.parse()?;
        engine.reset(0);
        let result = engine.solve(&position, Limits::time(limit))?;
        times.push(result.proven.then(|| format!("{:.1}", result.time.as_secs_f64())));
    }
    let proven = times.iter().flatten().count();
    let seconds: Vec<&str> = times.iter().map(|time| time.as_deref().unwrap_or("-")).collect();
    let found = format!("{proven} of {} (seconds: {})", times.len(), seconds.join(" "));
    report(format!("proven within {limit:?}"), found, 10, proven >= 10);
    Ok(())
}

pub fn scaling(run: &Settings) -> Result {
    for kind in GAMES {
        let sample: Vec<_> = positions(kind, run.seed, 140)?.into_iter().step_by(7).collect();
        let (mut alone, mut pair) = (EngineOptions::default(), EngineOptions::default());
        (alone.threads, pair.threads) = (1, 2);
        let mut engines = [Engine::new(alone)?, Engine::new(pair)?];
        let mut spent = [(0, Duration::ZERO); 2];
        // In turns, so that a slow spell of the machine falls on both.
        for position in &sample {
            for (engine, (nodes, time)) in engines.iter_mut().zip(&mut spent) {
                engine.reset(0);
                let result = engine.search(position, Limits::time(Duration::from_millis(250)))?;
                (*nodes, *time) = (*nodes + result.nodes, *time + result.time);
            }
        }
        let [one, two] = spent.map(|(nodes, time)| nodes as f64 / time.as_secs_f64() / 1e6);
        let found = format!("{two:.2} against {one:.2} million nodes/s, {:.2}x", two / one);
        report(format!("{kind} on 2 threads against 1"), found, "1.7x", two >= 1.7 * one);
    }
    Ok(())
}

pub fn overshoot(run: &Settings) -> Result {
    for kind in GAMES {
        let mut engine = Engine::new(EngineOptions::default())?;
        let limits = [0, 1, 10, 20, 50].map(Duration::from_millis).into_iter().cycle();
        let mut late = Vec::new();
        for (position, limit) in positions(kind, run.seed, 5 * run.games)?.iter().zip(limits) {
            let started = Instant::now();
            engine.search(position, Limits::time(limit))?;
            late.push(started.elapsed().saturating_sub(limit));
        }
        late.sort();
        let worst = late.last().ok_or("games must be at least 1")?;
        let usual = late[(late.len() * 99).div_ceil(100) - 1];
        let found =
            format!("{usual:.2?} (worst {worst:.2?}, {} searches of 0 to 50ms)", late.len());
        let measure = format!("{kind}, time past the limit, 99th percentile");
        report(measure, found, "under 2ms", usual < Duration::from_millis(2));
    }
    Ok(())
}

pub fn memory(_: &Settings) -> Result {
    for kind in GAMES {
        for (algorithm, hash_mb) in [("minimax", 1), ("minimax", 64), ("mcts", 1), ("mcts", 64)] {
            let case = format!("{kind},{algorithm},{hash_mb}");
            let probe = Command::new(std::env::current_exe()?)
                .arg(format!("{MEMORY_PROBE}={case}"))
                .output()?;
            if !probe.status.success() {
                return Err(String::from_utf8_lossy(&probe.stderr).into());
            }
            let peak = String::from_utf8(probe.stdout)?.trim().parse::<f64>()? / 1024.0;
            let (measure, most) = (format!("{kind}, {algorithm}, hash_mb={hash_mb}"), hash_mb + 20);
            let found = format!("the whole process peaks at {peak:.1} MB");
            report(measure, found, format!("{most} MB"), peak <= f64::from(most));
        }
    }
    Ok(())
}

/// Searches for a few seconds, and prints the peak of resident memory in kB. Linux only.
pub fn probe_memory(case: &str) -> Result {
    let [kind, algorithm, hash_mb] = case.split(',').collect::<Vec<_>>()[..] else {
        return Err("expected GAME,ALGORITHM,HASH_MB".into());
    };
    let sample = positions(kind.parse()?, 1, 40)?;
    let mut options = EngineOptions::default();
    (options.algorithm, options.hash_mb) = (algorithm.parse()?, hash_mb.parse()?);
    let mut engine = Engine::new(options)?;
    for position in sample.iter().skip(3).step_by(20) {
        engine.search(position, Limits::time(Duration::from_secs(2)))?;
    }
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    println!("{}", peak.ok_or("the system does not report peak memory")?);
    Ok(())
}
