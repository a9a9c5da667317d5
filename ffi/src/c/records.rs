//! Games as text and in files, with their tags, comments and marks.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use stalemaze_engine::Game;
use stalemaze_engine::record::{Reader, Writer};

use super::arguments::{
    item, output, read_enum, read_optional_text, read_text, required, write_text,
};
use super::enums::{MARKS, smz_mark, to_c};
use super::game::{change_game, read_game, smz_game};
use super::status::smz_status::{SMZ_INVALID_STATE, SMZ_NOT_FOUND};
use super::status::{Failure, call, smz_status};

/// A file of records being read, with one game in memory at a time.
pub struct smz_reader {
    games: Reader,
    /// Repeated, so that a file with a fault never seems to have simply ended.
    failure: Option<Failure>,
}

/// A file of records being written. Any old file stays as it is until `smz_writer_finish`.
pub struct smz_writer(Option<Writer>);

fn no_tag(name: &str) -> Failure {
    SMZ_NOT_FOUND.because(format!("the game has no tag \"{name:.64}\""))
}

fn finished() -> Failure {
    SMZ_INVALID_STATE.because("the writer is finished")
}

/// Reads the game of a record that holds exactly one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_parse(
    text: *const c_char,
    game: Option<&mut MaybeUninit<Box<smz_game>>>,
) -> smz_status {
    call(|| output(game, "game", || Ok(read_text(text, "text")?.parse::<Game>()?.into())))
}

/// Writes a game's record. Undone moves are no part of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_text(
    game: Option<&smz_game>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(read_game(game)?, buffer, capacity, needed))
}

/// Reads the game of a file that holds exactly one. It goes on with the dice it would have had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_load(
    path: *const c_char,
    game: Option<&mut MaybeUninit<Box<smz_game>>>,
) -> smz_status {
    call(|| output(game, "game", || Ok(Game::load(read_text(path, "path")?)?.into())))
}

/// Saves a game's record, replacing any file there whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_save(game: Option<&smz_game>, path: *const c_char) -> smz_status {
    call(|| Ok(read_game(game)?.save(read_text(path, "path")?)?))
}

/// Writes a tag's value, or fails with `SMZ_NOT_FOUND`. The players' names go in "Red" and "Blue".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_tag(
    game: Option<&smz_game>,
    name: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let name = read_text(name, "name")?;
        let value = read_game(game)?.tag(name).ok_or_else(|| no_tag(name))?;
        write_text(value, buffer, capacity, needed)
    })
}

/// Writes the name of a tag, for an index below `tag_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_tag_name(
    game: Option<&smz_game>,
    index: usize,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| {
        let tags: Vec<_> = read_game(game)?.tags().collect();
        write_text(item(&tags, index, "index")?.0, buffer, capacity, needed)
    })
}

/// Sets a tag to any text. Its name is letters, digits and `_`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_set_tag(
    game: Option<&mut smz_game>,
    name: *const c_char,
    value: *const c_char,
) -> smz_status {
    call(|| Ok(change_game(game)?.set_tag(read_text(name, "name")?, read_text(value, "value")?)?))
}

/// Removes a tag, or fails with `SMZ_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_remove_tag(
    game: Option<&mut smz_game>,
    name: *const c_char,
) -> smz_status {
    call(|| {
        let name = read_text(name, "name")?;
        change_game(game)?.remove_tag(name).map(drop).ok_or_else(|| no_tag(name))
    })
}

/// Writes the comment on the last move, or on the start before the first; "" if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_comment(
    game: Option<&smz_game>,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(read_game(game)?.comment().unwrap_or(""), buffer, capacity, needed))
}

/// Sets that comment. "" removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_set_comment(
    game: Option<&mut smz_game>,
    text: *const c_char,
) -> smz_status {
    call(|| Ok(change_game(game)?.set_comment(read_text(text, "text")?)?))
}

/// Writes the comment on the move with this number, counted from 1, or on the start for 0; "" if
/// there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_comment_at(
    game: Option<&smz_game>,
    number: usize,
    buffer: *mut c_char,
    capacity: usize,
    needed: Option<&mut MaybeUninit<usize>>,
) -> smz_status {
    call(|| write_text(read_game(game)?.comment_at(number).unwrap_or(""), buffer, capacity, needed))
}

/// Sets that comment. "" removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_set_comment_at(
    game: Option<&mut smz_game>,
    number: usize,
    text: *const c_char,
) -> smz_status {
    call(|| Ok(change_game(game)?.set_comment_at(number, read_text(text, "text")?)?))
}

/// The mark of the move with this number, counted from 1.
#[unsafe(no_mangle)]
pub extern "C" fn smz_game_mark(
    game: Option<&smz_game>,
    number: usize,
    mark: Option<&mut MaybeUninit<smz_mark>>,
) -> smz_status {
    call(|| output(mark, "mark", || Ok(to_c(MARKS, read_game(game)?.mark(number)))))
}

/// Sets that mark. `SMZ_MARK_NONE` removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_game_set_mark(
    game: Option<&mut smz_game>,
    number: usize,
    mark: MaybeUninit<smz_mark>,
) -> smz_status {
    call(|| Ok(change_game(game)?.set_mark(number, read_enum(mark, "mark", MARKS)?)?))
}

/// Opens a file of any number of records. With NULL for `encoding` it decodes by the byte-order
/// mark, or else as UTF-8. Name any other, such as "windows-1252".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_reader_new(
    path: *const c_char,
    encoding: *const c_char,
    reader: Option<&mut MaybeUninit<Box<smz_reader>>>,
) -> smz_status {
    call(|| {
        output(reader, "reader", || {
            let encoding = read_optional_text(encoding, "encoding")?;
            let mut games = Reader::open(read_text(path, "path")?)?;
            if let Some(encoding) = encoding {
                games = games.with_encoding(encoding)?;
            }
            Ok(Box::new(smz_reader { games, failure: None }))
        })
    })
}

/// The next game, or NULL at the end of the file. After a fault in the file it keeps failing.
#[unsafe(no_mangle)]
pub extern "C" fn smz_reader_next(
    reader: Option<&mut smz_reader>,
    game: Option<&mut MaybeUninit<Option<Box<smz_game>>>>,
) -> smz_status {
    call(|| {
        let reader = required(reader, "reader")?;
        output(game, "game", || match reader.games.next() {
            Some(Ok(game)) => Ok(Some(game.into())),
            Some(Err(error)) => Err(reader.failure.insert(error.into()).clone()),
            None => reader.failure.clone().map_or(Ok(None), Err),
        })
    })
}

/// Closes the file and frees the reader.
#[unsafe(no_mangle)]
pub extern "C" fn smz_reader_free(reader: Option<Box<smz_reader>>) {
    drop(reader);
}

/// Begins the file that will replace `path`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn smz_writer_new(
    path: *const c_char,
    writer: Option<&mut MaybeUninit<Box<smz_writer>>>,
) -> smz_status {
    let create = || Ok(Box::new(smz_writer(Some(Writer::create(read_text(path, "path")?)?))));
    call(|| output(writer, "writer", create))
}

/// Adds a game.
#[unsafe(no_mangle)]
pub extern "C" fn smz_writer_write(
    writer: Option<&mut smz_writer>,
    game: Option<&smz_game>,
) -> smz_status {
    call(|| {
        let writer = required(writer, "writer")?.0.as_mut().ok_or_else(finished)?;
        Ok(writer.write(read_game(game)?)?)
    })
}

/// Puts the file in place, or fails and leaves the old one. Either way the writer can then only be
/// freed.
#[unsafe(no_mangle)]
pub extern "C" fn smz_writer_finish(writer: Option<&mut smz_writer>) -> smz_status {
    call(|| Ok(required(writer, "writer")?.0.take().ok_or_else(finished)?.finish()?))
}

/// Frees a writer. If it was not finished, its games are dropped.
#[unsafe(no_mangle)]
pub extern "C" fn smz_writer_free(writer: Option<Box<smz_writer>>) {
    drop(writer);
}
