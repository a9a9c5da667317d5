//! A game's tags, comments and marks, kept within what a record can hold.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Game;
use super::mark::Mark;
use crate::core::{
    Error, MAX_COMMENTS_BYTES, MAX_NOTE_BYTES, MAX_TAG_NAME_BYTES, MAX_TAGS, Result, check_range,
    quoted,
};

/// The tags that a record fills in by itself. Any later one has a hyphen, which a user's cannot.
const RESERVED_TAGS: [&str; 7] =
    ["Format", "Start", "Seed", "DoubleSize", "Result", "Ended-By", "Time-Control"];

/// What is noted of one move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Note {
    pub comment: String,
    pub mark: Option<Mark>,
    pub time: Option<Duration>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    tags: Vec<(String, String)>,
    /// Those that are not blank, by their moves' numbers. The start has the number 0.
    moves: BTreeMap<usize, Note>,
    comments_bytes: usize,
}

/// The usual spelling of a reserved tag, whose case does not matter.
pub(crate) fn reserved_tag(name: &str) -> Option<&'static str> {
    RESERVED_TAGS.into_iter().find(|reserved| reserved.eq_ignore_ascii_case(name))
}

pub(crate) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn check_size(what: &str, size: usize, most: usize) -> Result<()> {
    if size > most {
        return Err(Error::InvalidArgument(format!("{what} may have at most {most} bytes")));
    }
    Ok(())
}

impl Notes {
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<()> {
        let refuse = |reason| Err(Error::InvalidArgument(reason));
        check_size("a tag's name", name.len(), MAX_TAG_NAME_BYTES)?;
        check_size("a tag's value", value.len(), MAX_NOTE_BYTES)?;
        if reserved_tag(name).is_some() {
            return refuse(format!("the tag {name} follows from the game and cannot be set"));
        }
        if name.is_empty() || !name.chars().all(is_name_char) {
            return refuse(format!("a tag's name is letters, digits and _, not {}", quoted(name)));
        }
        match self.tags.iter().position(|(known, _)| known == name) {
            Some(index) => self.tags[index].1 = value.into(),
            None if self.tags.len() < MAX_TAGS => self.tags.push((name.into(), value.into())),
            None => return refuse(format!("a game may have at most {MAX_TAGS} tags")),
        }
        Ok(())
    }

    /// A match's `MatchSeed`, for one, gives the dice of all its games.
    pub fn remove_seed_tags(&mut self) {
        self.tags.retain(|(name, _)| !name.to_ascii_lowercase().ends_with("seed"));
    }

    pub fn change(&mut self, number: usize, change: impl FnOnce(&mut Note)) {
        let note = self.moves.entry(number).or_default();
        change(note);
        if *note == Note::default() {
            self.moves.remove(&number);
        }
    }

    fn comment(&self, number: usize) -> &str {
        self.moves.get(&number).map_or("", |note| &note.comment)
    }

    fn set_comment(&mut self, number: usize, text: &str) -> Result<()> {
        check_size("a comment", text.len(), MAX_NOTE_BYTES)?;
        let total = self.comments_bytes - self.comment(number).len() + text.len();
        check_size("a game's comments together", total, MAX_COMMENTS_BYTES)?;
        self.comments_bytes = total;
        self.change(number, |note| note.comment = text.into());
        Ok(())
    }

    /// Puts `text` after the comment that is there.
    pub fn add_comment(&mut self, number: usize, text: &str) -> Result<()> {
        let earlier = self.comment(number);
        let gap = if earlier.is_empty() || text.is_empty() { "" } else { " " };
        self.set_comment(number, &format!("{earlier}{gap}{text}"))
    }

    pub fn forget_after(&mut self, number: usize) {
        while let Some(later) = self.moves.last_entry().filter(|it| *it.key() > number) {
            self.comments_bytes -= later.remove().comment.len();
        }
    }
}

impl Game {
    /// The tags as names and values, in the order in which they were first set.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.notes.tags()
    }

    /// A tag's value. The players' names go in `Red` and `Blue`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags().find(|&(known, _)| known == name).map(|(_, value)| value)
    }

    /// Sets a tag to any text. A name is letters, digits and `_`, and none of those that a record
    /// fills in by itself: `Format`, `Start`, `Seed`, `DoubleSize` and `Result`.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<()> {
        self.notes.set_tag(name, value)
    }

    /// Removes a tag and returns its value.
    pub fn remove_tag(&mut self, name: &str) -> Option<String> {
        let index = self.tags().position(|(known, _)| known == name)?;
        Some(self.notes.tags.remove(index).1)
    }

    /// The comments so far, each with the number of moves before it.
    pub fn comments(&self) -> impl Iterator<Item = (usize, &str)> {
        let so_far = self.notes.moves.range(..=self.move_count);
        so_far.map(|(number, note)| (*number, &*note.comment)).filter(|it| !it.1.is_empty())
    }

    /// The comment on the last move, or on the start before the first.
    pub fn comment(&self) -> Option<&str> {
        self.comment_at(self.move_count)
    }

    /// The comment on the move with that number, or on the start for 0.
    pub fn comment_at(&self, number: usize) -> Option<&str> {
        Some(&*self.note(number)?.comment).filter(|it| !it.is_empty())
    }

    /// Sets the [`Game::comment`]. Empty text removes it.
    pub fn set_comment(&mut self, text: &str) -> Result<()> {
        self.set_comment_at(self.move_count, text)
    }

    /// Sets the comment on the move with that number, or on the start for 0. Empty text removes it.
    pub fn set_comment_at(&mut self, number: usize, text: &str) -> Result<()> {
        check_range("a move's number", number, 0..=self.move_count)?;
        self.notes.set_comment(number, text)
    }

    /// The mark of the move with that number.
    pub fn mark(&self, number: usize) -> Option<Mark> {
        self.note(number)?.mark
    }

    /// Sets or removes the mark of the move with that number.
    pub fn set_mark(&mut self, number: usize, mark: Option<Mark>) -> Result<()> {
        self.check_move_number(number)?;
        self.notes.change(number, |note| note.mark = mark);
        Ok(())
    }

    /// What is noted of one of the moves so far.
    pub(crate) fn note(&self, number: usize) -> Option<&Note> {
        self.notes.moves.get(&number).filter(|_| number <= self.move_count)
    }
}
