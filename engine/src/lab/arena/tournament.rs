//! The schedule and the results of a round robin. A match is a round robin of two.

use std::collections::HashMap;

use super::entrant::Entrant;
use super::fixture::{Fixture, pairing, pairings};
use super::journal::{Journal, cannot_resume};
use super::match_game::MatchGame;
use super::options::MatchOptions;
use super::ratings::Rating;
use super::score::{Score, Verdict};
use super::table::Table;
use super::{MAX_ENTRANTS, MAX_GAMES, MAX_NAME_BYTES, ratings, tags};
use crate::core::{
    Error, MAX_NOTE_BYTES, MAX_THREADS, Monitor, Player, Result, check_range, gather, quoted,
    reserve, usable_cores,
};
use crate::play::game::Game;
use crate::play::record::reader::Reader;

/// The games of two entrants.
#[derive(Debug, Default)]
struct Series {
    /// By number. Threads finish out of order, which leaves gaps.
    games: Vec<Option<MatchGame>>,
    /// Of the pairs before the first gap, so that a verdict never depends on the order of finishing.
    score: Score,
    verdict: Option<Verdict>,
    /// How often each game has been counted, by its fingerprint.
    occurrences: HashMap<u64, u64>,
}

/// Each of some entrants against each other one.
#[derive(Debug)]
pub struct Tournament {
    entrants: Vec<Entrant>,
    options: MatchOptions,
    series: Vec<Series>,
    journal: Option<Journal>,
    outdated: Option<String>,
    has_played: [bool; MAX_ENTRANTS],
}

impl Tournament {
    /// A tournament with no games played but those in [`MatchOptions::path`].
    /// A name that is already taken gets a number, as in `engine 2`.
    pub fn new(mut entrants: Vec<Entrant>, options: MatchOptions) -> Result<Tournament> {
        check(&entrants, &options)?;
        for index in 1..entrants.len() {
            let (earlier, rest) = entrants.split_at_mut(index);
            let (name, mut number) = (rest[0].name.clone(), 1);
            while earlier.iter().any(|other| other.name == rest[0].name) {
                number += 1;
                rest[0].name = format!("{name} {number}");
            }
        }
        let series = pairings(entrants.len()).map(|_| Series::default()).collect();
        let mut tournament = Tournament {
            entrants,
            options,
            series,
            journal: None,
            outdated: None,
            has_played: [false; MAX_ENTRANTS],
        };
        if let Some(path) = tournament.options.path.clone() {
            for entrant in &mut tournament.entrants {
                entrant.contents = (entrant.read_contents)()?;
            }
            let journal = Journal::open(&path, |record| tournament.add_record(record))?;
            let utf16 = journal.is_utf16.then_some("it is in UTF-16: save it as UTF-8".into());
            if let Some(reason) = tournament.outdated.clone().or(utf16)
                && tournament.missing().next().is_some()
            {
                return Err(cannot_resume(&path, &reason));
            }
            tournament.journal = Some(journal);
        }
        Ok(tournament)
    }

    /// How the engine has changed, if the saved games were played by another version of it.
    /// Such a file gives its result, but takes no more games.
    pub fn outdated(&self) -> Option<&str> {
        self.outdated.as_deref()
    }

    /// The seed of the games in a file, if it has any, for resuming when the seed was not noted.
    pub fn saved_seed(path: impl AsRef<std::path::Path>) -> Option<u64> {
        let mut games = Reader::open(Some(path.as_ref()).filter(|it| it.is_file())?).ok()?;
        games.next()?.ok()?.tag(tags::SEED_TAG)?.parse().ok()
    }

    /// The entrants, under their final names.
    pub fn entrants(&self) -> &[Entrant] {
        &self.entrants
    }

    /// The settings.
    pub fn options(&self) -> &MatchOptions {
        &self.options
    }

    /// Plays the missing games. If `monitor` stops it, the error is [`Error::Interrupted`],
    /// the finished games are kept, and another call goes on from there. A game that cannot be
    /// saved ends the run with that error, unless it is the last: then `monitor` is warned.
    pub fn run(&mut self, monitor: &mut dyn Monitor) -> Result<()> {
        let total = self.series.len() * self.options.games;
        let mut done = total - self.missing().count();
        let outcome = self.run_with(monitor, |_, monitor| {
            done += 1;
            monitor.advanced(done, total);
        });
        match outcome {
            Err(error @ Error::File { .. }) if self.missing().next().is_none() => {
                monitor.warn(&error);
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// [`Tournament::run`], which calls `game_over` once a game is counted and saved, and fails
    /// for the last game's save as for any other.
    pub fn run_with<M: Monitor + ?Sized>(
        &mut self,
        monitor: &mut M,
        mut game_over: impl FnMut(&Tournament, &mut M),
    ) -> Result<()> {
        let (entrants, options) = (self.entrants.clone(), self.options.clone());
        for (first, second) in pairings(self.entrants.len()) {
            let missing: Vec<Fixture> = self.missing_between(first, second).collect();
            let Some(&fixture) = missing.first() else { continue };
            let each = entrants[first].threads().max(entrants[second].threads());
            let threads = options.threads.unwrap_or_else(|| usable_cores().min(MAX_THREADS) / each);
            let threads = threads.clamp(1, missing.len());
            let table =
                || Ok(Table::new(&entrants, &options, fixture, missing.len().div_ceil(threads)));
            gather(&missing, threads, table, Table::next_game, monitor, |game, monitor| {
                self.add(game)?;
                game_over(self, monitor);
                Ok(self.verdict(first, second).is_some())
            })?;
        }
        Ok(())
    }

    /// The games still to be played.
    #[doc(hidden)]
    pub fn missing(&self) -> impl Iterator<Item = Fixture> + '_ {
        pairings(self.entrants.len()).flat_map(|(a, b)| self.missing_between(a, b))
    }

    /// The games that count: whole pairs, in the order of the schedule, up to any verdict.
    pub fn games(&self) -> impl Iterator<Item = &MatchGame> + '_ {
        self.series.iter().flat_map(|series| series.games[..series.score.games()].iter().flatten())
    }

    /// The results of entrant `a` against `b`; empty unless these are two of the entrants.
    pub fn score(&self, a: usize, b: usize) -> Score {
        let score = self.series_of(a, b).map_or_else(Score::default, |series| series.score);
        if a < b { score } else { score.reversed() }
    }

    /// The verdict of [`MatchOptions::sprt`] on the earlier of two entrants, once it has one.
    pub fn verdict(&self, a: usize, b: usize) -> Option<Verdict> {
        self.series_of(a, b)?.verdict
    }

    /// The rating table, best first.
    pub fn ratings(&self) -> Vec<Rating> {
        let scores: Vec<Score> = self.series.iter().map(|series| series.score).collect();
        ratings::table(self.entrants.len(), &scores)
    }

    /// One of this tournament's games with the tags that it has in [`MatchOptions::path`].
    pub fn record(&self, game: &MatchGame) -> Result<Game> {
        tags::to_record(game, &self.entrants, &self.options)
    }

    /// Plays [missing](Tournament::missing) games without counting them. With
    /// [`Tournament::add_record`] this spreads a tournament over machines, each of which makes it
    /// with the same settings.
    #[doc(hidden)]
    pub fn play_apart(&self, fixtures: &[Fixture], monitor: &mut dyn Monitor) -> Result<Vec<Game>> {
        let mut records = Vec::new();
        let seats = |it: &Fixture| (it.red.min(it.blue), it.red.max(it.blue));
        for series in fixtures.chunk_by(|a, b| seats(a) == seats(b)) {
            let table = || Ok(Table::new(&self.entrants, &self.options, series[0], series.len()));
            gather(series, 1, table, Table::next_game, monitor, |game, _| {
                records.push(self.record(&game)?);
                Ok(false)
            })?;
        }
        Ok(records)
    }

    /// Counts a game that was played elsewhere or earlier, unless it is known already.
    /// Refuses one that does not belong to this tournament.
    #[doc(hidden)]
    pub fn add_record(&mut self, record: &Game) -> Result<()> {
        let (game, outdated) = tags::from_record(record, &self.entrants, &self.options)?;
        if let Some(change) = outdated {
            self.outdated = Some(format!("the engine has changed since it was saved: {change}"));
        }
        self.add(game)
    }

    fn add(&mut self, game: MatchGame) -> Result<()> {
        let Fixture { red, blue, .. } = game.fixture;
        let (series, number) = (&self.series[pairing(red, blue)], game.fixture.number());
        if number >= self.options.games || matches!(series.games.get(number), Some(Some(_))) {
            return Ok(());
        }
        let saved = self.save(&game);
        let series = &mut self.series[pairing(red, blue)];
        if number >= series.games.len() {
            let more = number + 1 - series.games.len();
            reserve(&mut series.games, more, "the games")?;
            series.games.resize(number + 1, None);
        }
        series.games[number] = Some(game);
        while series.verdict.is_none()
            && let [Some(one), Some(other), ..] = &series.games[series.score.games()..]
        {
            series.score.add([one, other].map(|game| game.half_points(red.min(blue))));
            for game in [one, other] {
                let earlier = series.occurrences.entry(game.fingerprint).or_default();
                series.score.add_occurrence(*earlier);
                *earlier += 1;
            }
            series.verdict = self.options.sprt.and_then(|sprt| sprt.verdict(&series.score));
        }
        saved
    }

    fn save(&mut self, game: &MatchGame) -> Result<()> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        for player in Player::BOTH {
            let index = game.fixture.entrant(player);
            if !std::mem::replace(&mut self.has_played[index], true) {
                let now = (self.entrants[index].read_contents)()?;
                self.entrants[index].contents.retain(|part| now.contains(part));
            }
        }
        journal.append(&tags::to_record(game, &self.entrants, &self.options)?)
    }

    fn series_of(&self, a: usize, b: usize) -> Option<&Series> {
        (a != b && a.max(b) < self.entrants.len()).then(|| &self.series[pairing(a, b)])
    }

    fn missing_between(&self, first: usize, second: usize) -> impl Iterator<Item = Fixture> + '_ {
        let series = &self.series[pairing(first, second)];
        let end = if series.verdict.is_some() { 0 } else { self.options.games };
        (series.score.games()..end)
            .filter(|&number| !matches!(series.games.get(number), Some(Some(_))))
            .map(move |number| Fixture::numbered(first, second, number))
    }
}

fn check(entrants: &[Entrant], options: &MatchOptions) -> Result<()> {
    check_range("the number of players", entrants.len(), 2..=MAX_ENTRANTS)?;
    let most = MAX_GAMES / pairings(entrants.len()).count() / 2 * 2;
    if !check_range("games", options.games, 2..=most)?.is_multiple_of(2) {
        let message = format!("games must be even, as they come in pairs, not {}", options.games);
        return Err(Error::InvalidArgument(message));
    }
    options.check()?;
    if let Some(bad) = entrants.iter().find(|it| !(1..=MAX_NAME_BYTES).contains(&it.name.len())) {
        let message =
            format!("a name has 1 to {MAX_NAME_BYTES} bytes, unlike {}", quoted(&bad.name));
        return Err(Error::InvalidArgument(message));
    }
    entrants.iter().try_for_each(|it| {
        it.check(options.game())?;
        check_range("the bytes of a player's setup", it.setup.len(), 0..=MAX_NOTE_BYTES).map(drop)
    })
}
