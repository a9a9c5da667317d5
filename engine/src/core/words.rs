//! What both games need to put things into words.

use super::player::Player;

/// A player's name at the start of a sentence.
pub fn capitalised(player: Player) -> &'static str {
    ["Red", "Blue"][player.index()]
}

/// Those of the texts that apply.
pub(crate) fn paragraphs(texts: &[Option<&str>]) -> Vec<String> {
    texts.iter().flatten().map(|&text| text.into()).collect()
}
