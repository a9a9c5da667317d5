//! The sentences of a view.

use super::Session;
use super::outside_dice::outcome_words;
use super::settings::Seat;
use super::sitting::{Hold, Sitting};
use crate::core::{Move, Player, capitalised};
use crate::games::position::Position;
use crate::play::game::Game;

/// Two decimals with a sign, and never -0.00.
fn signed(value: f32) -> String {
    format!("{:+.2}", (100.0 * value).round() / 100.0 + 0.0)
}

/// Whether a player is to move who can do nothing but rotate a card.
fn can_only_rotate(position: &Position) -> bool {
    let is_rotation = |mv: Move| matches!(mv, Move::Go(from, to) if from == to);
    let mut moves = position.legal_moves().filter(|&mv| mv != Move::Pass).peekable();
    moves.peek().is_some() && moves.all(is_rotation)
}

/// The captures of the last turn that had a move, and a card that has just been turned up.
pub(super) fn news(game: &Game) -> String {
    let history = game.history();
    let Some(last) = history.iter().rposition(|ply| !ply.0.is_chance()) else {
        return String::new();
    };
    let mover = game.position_before(last).side();
    let turn = (0..=last).rev().take_while(|&ply| game.position_before(ply).side() == mover);
    let (player, rival) = (capitalised(mover), capitalised(mover.opponent()));
    let capture = |ply: usize| {
        let capture = game.position_before(ply).effects(history[ply].0).ok()?.capture?;
        let place = capture.square.map_or("in the target".into(), |it| format!("on {it}"));
        Some(format!("{player} captured {rival}'s token {place}."))
    };
    let mut sentences: Vec<String> = turn.filter_map(capture).collect();
    sentences.reverse();
    if let Some((Move::Show(_), _)) = history.get(last + 1) {
        sentences.extend(outcome_words(game, last + 1).map(|words| words + "."));
    }
    sentences.join(" ")
}

impl Session {
    pub(super) fn activity(&self) -> String {
        match self.reviewing {
            _ if self.sitting.awaited_deal.is_some() => "Dealing…".into(),
            _ if self.passing.wants_hint || self.sitting.is_engine_due() => {
                "The engine is thinking…".into()
            }
            Some(part) => format!("Reviewing… {:.0}%", 100.0 * part),
            None if self.sitting.is_paused() => "Paused: the engine waits for Go on.".into(),
            None => String::new(),
        }
    }
}

impl Sitting {
    /// Whether Go on would make a difference.
    pub fn is_paused(&self) -> bool {
        self.hold == Hold::Pause
            || (self.hold == Hold::UntilMove && self.to_move() == Some(Seat::Engine))
    }

    /// What to do, where the board does not make that plain.
    pub fn prompt(&self) -> String {
        let position = self.game.position();
        let words = match position.legal_moves().next() {
            _ if self.to_move() != Some(Seat::Human) => "",
            Some(Move::Roll(_)) => "Roll the die, and give its pips.",
            Some(Move::Show(_)) => "Give the card's new face, such as clock north.",
            _ if self.must_pass() => "No token can move, so pass.",
            _ if can_only_rotate(position) => "Click a marked token twice to rotate its card.",
            _ => "",
        };
        let kept = match self.kept.iter().filter(|it| !it.0.is_chance()).count() {
            _ if self.kept.is_empty() => String::new(),
            0 => "The next roll is kept, and follows this turn.".into(),
            _ => "The later moves are kept, and follow once this turn is complete.".into(),
        };
        self.puzzle_words().unwrap_or_else(|| format!("{words} {kept}").trim().into())
    }

    /// The last move shown, and what the review says of it.
    pub fn verdict(&self) -> String {
        let (shown, findings, mut sentences) = (self.shown(), &self.analysis.findings, Vec::new());
        if let Some(mv) = shown.checked_sub(1).and_then(|index| self.game.moves().nth(index)) {
            let mark = self.mark(shown).map_or("", |it| it.symbol());
            let judged = self.judged(shown).filter(|it| it.mark.is_some());
            let loss = judged.map(|it| format!(" loses {:.2}; {} was best", it.loss, it.best));
            sentences.push(format!("Last move: {mv}{mark}{}.", loss.unwrap_or_default()));
        }
        if let Some(judged) = self.judged(shown).filter(|_| findings.lost_after == Some(shown)) {
            sentences.push(format!("{} is proven lost.", capitalised(judged.player)));
        }
        for it in findings.chances.iter().filter(|it| it.moves_before == shown) {
            let (player, luck) = (capitalised(it.player), signed(it.luck));
            sentences.push(format!("{player}'s luck with {}: {luck}.", it.mv));
        }
        sentences.join(" ")
    }

    /// What each player lost and was given over the whole game, once all of it is reviewed.
    pub fn totals(&self) -> String {
        if !self.is_reviewed() {
            return String::new();
        }
        let (findings, moves) = (&self.analysis.findings, self.game.move_count());
        let [red, blue] = Player::BOTH.map(|player| {
            let own = findings.moves[..moves].iter().filter(|it| it.player == player);
            own.fold(0.0, |sum, it| sum + it.loss)
        });
        let losses = format!("Lost by moves: Red {red:.2}, Blue {blue:.2}.");
        let [red, blue] = Player::BOTH.map(|player| {
            let own = findings.chances.iter().filter(|it| it.player == player);
            signed(own.filter(|it| it.moves_before <= moves).map(|it| it.luck).sum())
        });
        match findings.chances.is_empty() {
            true => losses,
            false => format!("{losses} Luck: Red {red}, Blue {blue}."),
        }
    }
}

pub(super) fn score(value: Option<f32>) -> String {
    value.map_or(String::new(), |it| format!("Red's expected score: {}.", signed(it)))
}
