//! Reading squares and moves. It is apart from them because an [`Error`] can hold a move.

use std::str::FromStr;

use super::bounds::MAX_TEXT_BYTES;
use super::error::{Error, Result, quoted};
use super::face::Face;
use super::moves::Move;
use super::square::Square;

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Square> {
        match Square::split_from(text) {
            Some((square, "")) => Ok(square),
            _ => Err(Error::InvalidArgument(format!(
                "{} is not a square from a1 to k11",
                quoted(text)
            ))),
        }
    }
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    head.eq_ignore_ascii_case(word).then_some(rest)
}

/// Word processors turn a typed hyphen into a dash.
fn skip_separator(text: &str) -> &str {
    let text = text.trim_start();
    text.strip_prefix(['-', '\u{2013}', '\u{2014}']).unwrap_or(text).trim_start()
}

fn whole_square(text: &str) -> Option<Square> {
    Square::split_from(skip_separator(text))
        .filter(|(_, rest)| rest.is_empty())
        .map(|found| found.0)
}

fn parse(text: &str) -> Option<Move> {
    if let Some((first, rest)) = Square::split_from(text) {
        return match skip_separator(rest) {
            "" if rest.is_empty() => Some(Move::Place(first)),
            "T" | "t" => Some(Move::Arrive(first)),
            _ => whole_square(rest).map(|second| Move::Go(first, second)),
        };
    }
    if let Some(pips) = strip_word(text, "roll:") {
        let &[digit @ b'0'..=b'9'] = pips.trim_start().as_bytes() else { return None };
        return Some(Move::Roll(digit - b'0'));
    }
    if let Some(face) = strip_word(text, "show:") {
        let &[kind, facing] = face.trim_start().as_bytes() else { return None };
        return Face::from_letters(kind.to_ascii_uppercase(), facing.to_ascii_lowercase())
            .map(Move::Show);
    }
    if let Some(corner) = strip_word(text, "S") {
        return whole_square(corner).map(Move::Enter);
    }
    if let Some(corner) = strip_word(text, "T") {
        return whole_square(corner).map(Move::Leave);
    }
    text.eq_ignore_ascii_case("pass").then_some(Move::Pass)
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Move> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::InvalidMove(format!("the text is over {MAX_TEXT_BYTES} bytes")));
        }
        parse(text.trim()).ok_or_else(|| {
            Error::InvalidMove(format!(
                "{} is not written like d4, d4d7, Sa1, g7T, Tg7, pass, roll:3 or show:Kn",
                quoted(text)
            ))
        })
    }
}
