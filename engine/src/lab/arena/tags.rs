//! A match's games as records, whose tags say which match they belong to.

use super::MAX_GAMES;
use super::entrant::{CUSTOM, Entrant};
use super::fixture::Fixture;
use super::match_game::{MatchGame, MoveReport, is_finished};
use super::options::MatchOptions;
use crate::core::{Error, GameKind, GameResult, Player, Result, quoted};
use crate::play::game::Game;
use crate::play::game::ending::Ending;

/// The version of the tags below, and of how a match's seed turns into games.
const FORMAT: u32 = 3;
pub(super) const FORMAT_TAG: &str = "MatchFormat";
pub(super) const SEED_TAG: &str = "MatchSeed";
const PAIR_TAG: &str = "Pair";
const FORFEIT_TAG: &str = "Forfeit";
/// The name, the setup, the engine's version and the contents of Red, then of Blue.
const PLAYER_TAGS: [[&str; 4]; 2] = [
    ["Red", "RedSetup", "RedVersion", "RedContents"],
    ["Blue", "BlueSetup", "BlueVersion", "BlueContents"],
];
/// The built-in networks of earlier releases. Any other that is no longer used was the user's own.
const RELEASED_WEIGHTS: [&str; 4] =
    ["9ec39278e2761f2a", "1149aa3c7dd7265e", "51c44f26cea1fe23", "20689734a35a843d"];

/// Format 1 has no versions, but only one release wrote it. Its networks are now the lower levels'.
fn version_in_format_1(game: GameKind) -> &'static str {
    match game {
        GameKind::Trails => "search 1, weights 9ec39278e2761f2a",
        GameKind::Cardmaze => "search 1, weights 1149aa3c7dd7265e",
    }
}

pub(super) fn to_record(
    game: &MatchGame,
    entrants: &[Entrant],
    options: &MatchOptions,
) -> Result<Game> {
    let mut record = Game::new(game.start, game.seed);
    record.set_tag(FORMAT_TAG, &FORMAT.to_string())?;
    record.set_tag(SEED_TAG, &options.seed.to_string())?;
    record.set_tag(PAIR_TAG, &game.fixture.pair.to_string())?;
    for (player, tags) in Player::BOTH.into_iter().zip(PLAYER_TAGS) {
        let [name_tag, setup_tag, version_tag, contents_tag] = tags;
        let entrant = entrants.get(game.fixture.entrant(player));
        let entrant = entrant.ok_or_else(|| foreign("its players are not all entered".into()))?;
        record.set_tag(name_tag, &entrant.name)?;
        record.set_tag(setup_tag, &entrant.setup)?;
        if let Some(engine) = entrant.engine {
            record.set_tag(version_tag, &engine.version(game.start.game(), &entrant.weights))?;
        }
        if !entrant.contents.is_empty() {
            record.set_tag(contents_tag, &entrant.contents.join(" "))?;
        }
    }
    if let Some(reason) = &game.forfeit {
        record.set_tag(FORFEIT_TAG, reason)?;
    }
    record.set_time_control(options.time_control)?;
    for (number, &mv) in (1..).zip(&game.moves) {
        let MoveReport { value, nodes, time } =
            game.reports.get(number - 1).copied().unwrap_or_default();
        record.play(mv)?;
        record.set_move_time(number, time)?;
        let notes = [value.map(|it| format!("value={it}")), nodes.map(|it| format!("nodes={it}"))];
        record.set_comment(&notes.into_iter().flatten().collect::<Vec<_>>().join(" "))?;
    }
    if game.ending != Ending::Rules {
        record.end(game.result, game.ending)?;
    }
    Ok(record)
}

fn foreign(reason: String) -> Error {
    Error::InvalidArgument(format!("a game does not belong to this match: {reason}"))
}

/// The game in a record, and how its engine differs from today's, if it does.
pub(super) fn from_record(
    record: &Game,
    entrants: &[Entrant],
    options: &MatchOptions,
) -> Result<(MatchGame, Option<String>)> {
    let tag = |name| record.tag(name).ok_or_else(|| foreign(format!("it has no {name} tag")));
    let expect = |name, wanted: &str| match tag(name)? {
        found if found == wanted => Ok(()),
        found => {
            let found: String = found.chars().take(400).collect();
            Err(foreign(format!("its {name} is {found:?}, not {wanted:?}")))
        }
    };
    let format = tag(FORMAT_TAG)?.parse().ok().filter(|it| (1..=FORMAT).contains(it));
    let format = format.ok_or_else(|| foreign("it was saved by a newer stalemaze".into()))?;
    let (is_format_1, kind) = (format == 1, record.start().game());
    expect(SEED_TAG, &options.seed.to_string())?;
    let mut outdated = None;
    let [red, blue] = PLAYER_TAGS.map(|[name_tag, setup_tag, version_tag, contents_tag]| {
        let name = tag(name_tag)?;
        let found = entrants.iter().position(|entrant| entrant.name == name);
        let seat = found.ok_or_else(|| foreign(format!("no player is named {}", quoted(name))))?;
        let Entrant { setup, engine, weights, contents, .. } = &entrants[seat];
        // Format 1 knew nothing more of such a player.
        expect(setup_tag, if is_format_1 && setup.starts_with(CUSTOM) { CUSTOM } else { setup })?;
        let mut saved = record.tag(contents_tag).unwrap_or_default().split_whitespace();
        if let Some(gone) = saved.find(|&part| !contents.iter().any(|it| it == part)) {
            let part = quoted(gone.rsplit_once('=').map_or(gone, |it| it.0));
            return Err(foreign(format!("{} has changed since then, in {part}", quoted(name))));
        }
        if let Some(now) = engine.map(|engine| engine.version(kind, weights)) {
            let then = if is_format_1 { version_in_format_1(kind) } else { tag(version_tag)? };
            let [old, new] = [then, &now].map(|it| it.rsplit(' ').next().unwrap_or_default());
            if old != new && !(weights.is_empty() && RELEASED_WEIGHTS.contains(&old)) {
                let (name, old) = (quoted(name), quoted(old));
                return Err(foreign(format!("{name} played with the network {old}, not {new:?}")));
            } else if then != now {
                outdated =
                    Some(format!("{} was {}, and is now {now:?}", quoted(name), quoted(then)));
            }
        }
        Result::<usize>::Ok(seat)
    });
    let (red, blue) = (red?, blue?);
    let pair = tag(PAIR_TAG)?.parse().ok().filter(|&pair| pair < MAX_GAMES && red != blue);
    let pair = pair.ok_or_else(|| foreign("it is not in the schedule".into()))?;
    let fixture = Fixture { red, blue, pair };
    let is_dealt = |shares_dice| {
        let (start, dice, _) = fixture.deal(options, shares_dice)?;
        Result::<bool>::Ok((start, dice) == (*record.start(), record.seed()))
    };
    // Before format 3, all players shared their dice by default.
    let was_shared = format < 3 && !options.independent_dice;
    if !(is_dealt(fixture.shares_dice(entrants, options))? || was_shared && is_dealt(true)?) {
        return Err(foreign("its game, variant, deal, opening or seed of the dice differs".into()));
    }
    let mut game = record.clone();
    game.set_time_control(options.time_control)?;
    if game.time_control() != record.time_control() {
        return Err(foreign("its clock differs".into()));
    }
    let forfeit = record.tag(FORFEIT_TAG).map(String::from);
    // Format 1 left a forfeited game unfinished.
    if forfeit.is_some() && !is_finished(&game) {
        game.end(GameResult::Win(game.position().side().opponent()), Ending::Forfeit)?;
    }
    if !is_finished(&game) || forfeit.is_some() && game.ending() == Some(Ending::Rules) {
        return Err(foreign("it must be either finished or forfeited".into()));
    }
    let reports = (1..=game.move_count()).map(|number| report_on(&game, number)).collect();
    Ok((MatchGame::new(fixture, &game, reports, forfeit), outdated))
}

fn report_on(game: &Game, number: usize) -> MoveReport {
    let words = game.comment_at(number).unwrap_or_default().split_whitespace();
    let noted = |name| words.clone().find_map(|word| word.strip_prefix(name));
    let value = noted("value=").and_then(|text| text.parse().ok());
    let nodes = noted("nodes=").and_then(|text| text.parse().ok());
    MoveReport { value, nodes, time: game.move_time(number) }
}
