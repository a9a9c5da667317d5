//! A tournament's games as records, and the file to which they are added one by one.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::MAX_GAMES;
use super::entrant::Entrant;
use super::match_game::{Fixture, MatchGame, is_finished};
use super::options::MatchOptions;
use crate::game::Game;
use crate::record::reader::Reader;
use crate::types::bounds::MAX_LINE_BYTES;
use crate::types::error::{Error, Result, quoted};
use crate::types::player::Player;

/// The version of the tags below, and of how a match's seed turns into games.
const VERSION: &str = "1";
const VERSION_TAG: &str = "MatchFormat";
const SEED_TAG: &str = "MatchSeed";
const PAIR_TAG: &str = "Pair";
const FORFEIT_TAG: &str = "Forfeit";
/// The name and the setup of Red, then of Blue.
const PLAYER_TAGS: [(&str, &str); 2] = [("Red", "RedSetup"), ("Blue", "BlueSetup")];

pub(super) fn to_record(
    game: &MatchGame,
    entrants: &[Entrant],
    options: &MatchOptions,
) -> Result<Game> {
    let mut record = Game::new(game.start, game.seed);
    record.set_tag(VERSION_TAG, VERSION)?;
    record.set_tag(SEED_TAG, &options.seed.to_string())?;
    record.set_tag(PAIR_TAG, &game.fixture.pair.to_string())?;
    for (player, (name_tag, setup_tag)) in Player::BOTH.into_iter().zip(PLAYER_TAGS) {
        let entrant = entrants.get(game.fixture.entrant(player));
        let entrant = entrant.ok_or_else(|| foreign("its players are not all entered".into()))?;
        record.set_tag(name_tag, &entrant.name)?;
        record.set_tag(setup_tag, &entrant.setup)?;
    }
    if let Some(reason) = &game.forfeit {
        record.set_tag(FORFEIT_TAG, reason)?;
    }
    game.moves.iter().try_for_each(|&mv| record.play(mv))?;
    Ok(record)
}

fn foreign(reason: String) -> Error {
    Error::InvalidArgument(format!("a game does not belong to this match: {reason}"))
}

pub(super) fn from_record(
    record: &Game,
    entrants: &[Entrant],
    options: &MatchOptions,
) -> Result<MatchGame> {
    let tag = |name| record.tag(name).ok_or_else(|| foreign(format!("it has no {name} tag")));
    let expect = |name, wanted: &str| match tag(name)? {
        found if found == wanted => Ok(()),
        found => {
            let found: String = found.chars().take(200).collect();
            Err(foreign(format!("its {name} is {found:?}, not {wanted:?}")))
        }
    };
    expect(VERSION_TAG, VERSION)?;
    expect(SEED_TAG, &options.seed.to_string())?;
    let [red, blue] = PLAYER_TAGS.map(|(name_tag, setup_tag)| {
        let name = tag(name_tag)?;
        let found = entrants.iter().position(|entrant| entrant.name == name);
        let seat = found.ok_or_else(|| foreign(format!("no player is named {}", quoted(name))))?;
        expect(setup_tag, &entrants[seat].setup).map(|()| seat)
    });
    let (red, blue) = (red?, blue?);
    let pair = tag(PAIR_TAG)?.parse().ok().filter(|&pair| pair < MAX_GAMES && red != blue);
    let pair = pair.ok_or_else(|| foreign("it is not in the schedule".into()))?;
    let fixture = Fixture { red, blue, pair };
    let (start, dice, _) = fixture.deal(options)?;
    if (start, dice) != (*record.start(), record.seed()) {
        return Err(foreign("its game, variant, deal or opening differs".into()));
    }
    let forfeit = record.tag(FORFEIT_TAG).map(String::from);
    if forfeit.is_some() == is_finished(record) {
        return Err(foreign("it must be either finished or forfeited".into()));
    }
    Ok(MatchGame::new(fixture, record, forfeit))
}

pub(super) fn saved_seed(path: &Path) -> Option<u64> {
    let mut games = Reader::open(path.is_file().then_some(path)?).ok()?;
    games.next()?.ok()?.tag(SEED_TAG)?.parse().ok()
}

#[derive(Debug)]
pub(super) struct Journal {
    file: File,
    path: PathBuf,
    /// Up to the end of the last whole game.
    length: u64,
}

impl Journal {
    /// Gives each saved game to `add`. A last game that a kill or a full disk cut short is
    /// removed, but only once all before it have been accepted.
    pub fn open(path: &Path, mut add: impl FnMut(&Game) -> Result<()>) -> Result<Journal> {
        let failed = |source| Error::File { path: Some(path.into()), source };
        let mut file = open_locked(path).map_err(failed)?;
        let length = length_without_torn_game(&file).map_err(failed)?;
        file.rewind().map_err(failed)?;
        for record in Reader::new((&file).take(length)) {
            record.and_then(|record| add(&record)).map_err(|error| match error {
                Error::File { source, .. } => failed(source),
                Error::InvalidArgument(reason) => {
                    Error::InvalidArgument(format!("cannot resume {}: {reason}", path.display()))
                }
                other => other,
            })?;
        }
        file.set_len(length).map_err(failed)?;
        Ok(Journal { file, path: path.into(), length })
    }

    pub fn append(&mut self, record: &Game) -> Result<()> {
        let text = format!("{}{record}", if self.length == 0 { "" } else { "\n" });
        let end = self.file.seek(io::SeekFrom::Start(self.length));
        if let Err(source) = end.and_then(|_| self.file.write_all(text.as_bytes())) {
            // Should this fail as well, the next `open` removes the torn game.
            self.file.set_len(self.length).ok();
            return Err(Error::File { path: Some(self.path.clone()), source });
        }
        self.length += text.len() as u64;
        Ok(())
    }
}

impl Drop for Journal {
    /// Closing is not enough: a forked child may still hold the file.
    fn drop(&mut self) {
        self.file.unlock().ok();
    }
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
    if !file.metadata()?.is_file() {
        return Err(io::Error::other("a match needs an ordinary file"));
    }
    // Any other failure means a file system without locks, which is no reason to refuse.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(io::Error::other("another match is writing to this file"));
    }
    Ok(file)
}

/// What follows the last result counts as torn only if it begins as our own records do.
fn length_without_torn_game(file: &File) -> io::Result<u64> {
    let head = format!("[Format \"1\"]\n[{VERSION_TAG} ").into_bytes();
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    let (mut length, mut whole, mut tail) = (0, 0, Vec::new());
    while (&mut reader).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
        length += line.len() as u64;
        let last_word = line.trim_ascii().rsplit(u8::is_ascii_whitespace).next();
        if matches!(last_word, Some(b"red" | b"blue" | b"draw" | b"*")) && !line.contains(&b'[') {
            (whole, tail) = (length, Vec::new());
        } else if tail.len() < head.len() {
            tail.extend(if tail.is_empty() { line.trim_ascii_start() } else { &line });
        }
        line.clear();
    }
    Ok(if tail.starts_with(&head) || head.starts_with(&tail) { whole } else { length })
}
