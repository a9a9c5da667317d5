//! A review as marks and comments in the game's record.

use super::finding::mark_for;
use super::{Review, ReviewedMove};
use crate::core::{MAX_NOTE_BYTES, Result, capitalised};
use crate::play::game::Game;

/// The luck that is worth a comment.
const NOTABLE_LUCK: f32 = 0.15;

/// The remarks, by which a later review knows them in any saved record. `#` is a digit, `~` a sign
/// and `@` a word. The first goes with the review's own mark, and the second with the user's.
const REMARKS: [&str; 4] = [
    "Loses #.##; @ was best.",
    "Loses #.## (@); @ was best.",
    "From here on @ is proven lost.",
    "@'s luck with @:@: ~#.##.",
];

impl Review {
    /// The game with this review's marks and comments in place of any earlier review's. The user's
    /// own stay. Like any [`Game`] it holds its seed: show the players its [`Game::public`].
    pub fn annotated(&self) -> Result<Game> {
        let (mut game, mut remarks) = (without_review(&self.game)?, Vec::new());
        for &ReviewedMove { number, best, loss, mark, .. } in &self.moves {
            let Some(mark) = mark else { continue };
            let aside = game.mark(number).map_or(String::new(), |_| format!(" ({mark})"));
            remarks.push((number, format!("Loses {loss:.2}{aside}; {best} was best."), Some(mark)));
        }
        if let Some(entry) = self.lost_after.map(|number| &self.moves[number - 1]) {
            let loser = capitalised(entry.player);
            remarks.push((entry.number, format!("From here on {loser} is proven lost."), None));
        }
        for chance in self.chances.iter().filter(|it| it.luck.abs() >= NOTABLE_LUCK) {
            let (player, mv, luck) = (capitalised(chance.player), chance.mv, chance.luck);
            let remark = format!("{player}'s luck with {mv}: {luck:+.2}.");
            remarks.push((chance.moves_before, remark, None));
        }
        for (number, remark, mark) in remarks {
            // A mark without its remark would pass for the user's.
            if game.comment_at(number).unwrap_or_default().len() + remark.len() < MAX_NOTE_BYTES {
                game.notes.add_comment(number, &remark)?;
                if mark.is_some() && game.mark(number).is_none() {
                    game.set_mark(number, mark)?;
                }
            }
        }
        Ok(game)
    }
}

fn without_review(annotated: &Game) -> Result<Game> {
    let mut game = annotated.clone();
    for (number, mut rest) in annotated.comments() {
        let mut own = String::new();
        while let Some(first) = rest.chars().next() {
            let starts_word = !own.ends_with(char::is_alphanumeric);
            let mut patterns = REMARKS.into_iter().filter(|_| starts_word);
            let Some((pattern, after)) =
                patterns.find_map(|it| Some((it, strip_remark(rest, it)?)))
            else {
                own.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            };
            if pattern == REMARKS[0] && annotated.mark(number).is_some() {
                // The loss was rounded. A mark that it cannot have earned was changed by the user.
                let loss: f32 = rest["Loses ".len()..][.."#.##".len()].parse().unwrap_or(0.0);
                let earned = [-0.006, 0.006].map(|by| mark_for(game.start().game(), loss + by));
                game.set_mark(number, game.mark(number).filter(|&it| !earned.contains(&Some(it))))?;
            }
            // The space that parted it from the user's text goes with it.
            rest = if own.is_empty() { after.trim_start() } else { after };
            own.truncate(own.strip_suffix(' ').map_or(own.len(), str::len));
        }
        game.set_comment_at(number, &own)?;
    }
    Ok(game)
}

/// What follows the remark, if `text` starts with one of that pattern.
fn strip_remark<'a>(text: &'a str, pattern: &str) -> Option<&'a str> {
    let in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '?' | '!');
    pattern.chars().try_fold(text, |rest, sign| match sign {
        '#' => rest.strip_prefix(|c: char| c.is_ascii_digit()),
        '~' => rest.strip_prefix(['+', '-']),
        '@' => Some(rest.strip_prefix(in_word)?.trim_start_matches(in_word)),
        _ => rest.strip_prefix(sign),
    })
}
