//! A game's tags and comments, kept within what a record can hold.

use std::collections::BTreeMap;

use crate::types::bounds::{MAX_COMMENTS_BYTES, MAX_NOTE_BYTES, MAX_TAG_NAME_BYTES, MAX_TAGS};
use crate::types::error::{Error, Result, quoted};

/// The tags that a record fills in by itself.
pub(crate) const RESERVED_TAGS: [&str; 5] = ["Format", "Start", "Seed", "DoubleSize", "Result"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    tags: Vec<(String, String)>,
    /// By the number of moves before the comment.
    comments: BTreeMap<usize, String>,
    comments_bytes: usize,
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
        if name.is_empty() || !name.chars().all(is_name_char) {
            return refuse(format!("a tag's name is letters, digits and _, not {}", quoted(name)));
        }
        if RESERVED_TAGS.iter().any(|reserved| reserved.eq_ignore_ascii_case(name)) {
            return refuse(format!("the tag {name} follows from the game and cannot be set"));
        }
        match self.tags.iter().position(|(known, _)| known == name) {
            Some(index) => self.tags[index].1 = value.into(),
            None if self.tags.len() < MAX_TAGS => self.tags.push((name.into(), value.into())),
            None => return refuse(format!("a game may have at most {MAX_TAGS} tags")),
        }
        Ok(())
    }

    pub fn remove_tag(&mut self, name: &str) -> Option<String> {
        let index = self.tags.iter().position(|(known, _)| known == name)?;
        Some(self.tags.remove(index).1)
    }

    pub fn comments(&self) -> impl Iterator<Item = (usize, &str)> {
        self.comments.iter().map(|(&moves, text)| (moves, text.as_str()))
    }

    pub fn comment(&self, moves: usize) -> Option<&str> {
        self.comments.get(&moves).map(String::as_str)
    }

    pub fn set_comment(&mut self, moves: usize, text: &str) -> Result<()> {
        check_size("a comment", text.len(), MAX_NOTE_BYTES)?;
        let total = self.comments_bytes - self.comment(moves).map_or(0, str::len) + text.len();
        check_size("a game's comments together", total, MAX_COMMENTS_BYTES)?;
        self.comments_bytes = total;
        if text.is_empty() {
            self.comments.remove(&moves);
        } else {
            self.comments.insert(moves, text.into());
        }
        Ok(())
    }

    pub fn forget_comments_after(&mut self, moves: usize) {
        while let Some(last) = self.comments.last_entry().filter(|last| *last.key() > moves) {
            self.comments_bytes -= last.remove().len();
        }
    }
}
