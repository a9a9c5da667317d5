//! The rows that are matches.

use std::time::Duration;

use stalemaze_engine::arena::{Baseline, Entrant, MatchOptions, Tournament};
use stalemaze_engine::bounds::MAX_LEVEL;
use stalemaze_engine::{CardmazeOptions, DealOptions, EngineOptions, Limits, TrailsOptions};

use crate::{Result, Settings, peer, report};

const TRAILS_TIME: Duration = Duration::from_millis(50);
const CARDMAZE_TIME: Duration = Duration::from_millis(20);

fn measure(
    run: &Settings,
    deal: impl Into<DealOptions>,
    players: [Entrant; 2],
    target: f64,
) -> Result {
    let title = format!("{} against {}", players[0].name(), players[1].name());
    let mut options = MatchOptions::new(deal, run.seed);
    (options.games, options.threads) = (run.games, Some(run.threads));
    let mut tournament = Tournament::new(players.into(), options)?;
    tournament.run(&mut ())?;
    if let Some(reason) = tournament.games().find_map(|game| game.forfeit.as_ref()) {
        return Err(format!("{title}: a game was forfeited: {reason}").into());
    }
    let score = tournament.score(0, 1);
    report(title, score, format!("{:.0}%", 100.0 * target), score.score() >= target);
    Ok(())
}

fn engine(time: Duration) -> Result<Entrant> {
    let name = format!("engine at {time:?} a move");
    Ok(Entrant::engine(EngineOptions::default(), Limits::time(time))?.named(&name))
}

fn engine_and_textbook(time: Duration) -> Result<[Entrant; 2]> {
    Ok([engine(time)?, Entrant::baseline(Baseline::Textbook, Limits::time(time))?])
}

pub fn trails(run: &Settings, variant: &str, side: u32, target: f64) -> Result {
    let mut deal = TrailsOptions::variant(variant)?;
    (deal.width, deal.height) = (side, side);
    measure(run, deal, engine_and_textbook(TRAILS_TIME)?, target)
}

pub fn minimax_crate(run: &Settings) -> Result {
    measure(run, TrailsOptions::default(), [engine(TRAILS_TIME)?, peer::entrant(TRAILS_TIME)], 0.8)
}

pub fn cardmaze(run: &Settings, variant: &str) -> Result {
    measure(run, CardmazeOptions::variant(variant)?, engine_and_textbook(CARDMAZE_TIME)?, 0.8)
}

fn levels(run: &Settings, deal: DealOptions) -> Result {
    let at = |level| {
        let mut options = EngineOptions::default();
        options.level = level;
        Entrant::engine(options, Limits::default()).map(|it| it.named(&format!("level {level}")))
    };
    (2..=MAX_LEVEL).try_for_each(|level| measure(run, deal, [at(level)?, at(level - 1)?], 0.57))
}

pub fn trails_levels(run: &Settings) -> Result {
    levels(run, TrailsOptions::default().into())
}

pub fn cardmaze_levels(run: &Settings) -> Result {
    levels(run, CardmazeOptions::default().into())
}
