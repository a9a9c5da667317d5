//! A companion at a real table: naming rolls and cards, and correcting one that was wrong.

use std::time::Duration;

use super::Session;
use super::sitting::{Sitting, refuse};
use crate::core::{CardKind, Error, Face, Facing, Move, Result, capitalised, quoted};
use crate::games::position::Position;
use crate::play::game::Game;

/// So many of the latest outcomes are offered for correction.
const LISTED_OUTCOMES: usize = 12;

/// A roll or a card that a person can say has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Choice {
    /// What to [enter](super::Command::Enter).
    #[cfg_attr(feature = "serde", serde(rename = "move"))]
    pub mv: Move,
    /// Such as `4` or `clock north`, which can be typed too.
    pub name: String,
    /// The name of its [picture](crate::svg::sprite).
    pub sprite: String,
}

/// An outside roll or card that can be [corrected](super::Command::Correct).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Outcome {
    /// Its place in the game's history, from 0.
    pub ply: usize,
    /// Such as `Red rolled 4`.
    pub words: String,
}

fn face_name(face: Face) -> String {
    let kind = face.kind().name();
    face.facing().map_or(kind.into(), |way| format!("{kind} {}", way.name()))
}

pub(super) fn choices(position: &Position) -> Vec<Choice> {
    let choice = |mv| match mv {
        Move::Roll(pips) => {
            Some(Choice { mv, name: pips.to_string(), sprite: format!("die-{pips}") })
        }
        Move::Show(face) => {
            Some(Choice { mv, name: face_name(face), sprite: format!("card-{face}") })
        }
        _ => None,
    };
    position.legal_moves().filter_map(choice).collect()
}

/// A roll or a show as a move, as pips, as a card's code, or as its name and the way it faces.
pub(super) fn typed_outcome(text: &str) -> Result<Move> {
    let lower = text.trim().to_ascii_lowercase();
    let named = || {
        let (kind, way) = lower.split_once(' ').unwrap_or((&lower, ""));
        let kind = CardKind::ALL.into_iter().find(|it| it.name() == kind)?;
        let facing = Facing::ALL.into_iter().find(|it| it.name().starts_with(way.trim()))?;
        (!way.is_empty() || kind == CardKind::Train).then(|| Move::Show(Face::new(kind, facing)))
    };
    let written = ["", "roll:", "show:"]
        .iter()
        .find_map(|word| format!("{word}{lower}").parse().ok().filter(|mv: &Move| mv.is_chance()));
    written.or_else(named).ok_or_else(|| {
        let forms = "a roll such as 4, nor a card such as clock north or train";
        Error::InvalidMove(format!("{} is not {forms}", quoted(text)))
    })
}

/// What a roll or a show of the history brought.
pub(super) fn outcome_words(game: &Game, ply: usize) -> Option<String> {
    let before = game.position_before(ply);
    let side = capitalised(before.side());
    match game.history()[ply].0 {
        Move::Roll(pips) => Some(format!("{side} rolled {pips}")),
        mv @ Move::Show(face) => {
            let square = before.effects(mv).ok()?.card?.square;
            Some(format!("{side} turned up {} on {square}", face_name(face)))
        }
        _ => None,
    }
}

/// The latest first.
pub(super) fn outcomes(game: &Game) -> Vec<Outcome> {
    let plies = 0..if game.has_outside_dice() { game.history().len() } else { 0 };
    let outcome = |ply| Some(Outcome { ply, words: outcome_words(game, ply)? });
    plies.rev().filter_map(outcome).take(LISTED_OUTCOMES).collect()
}

fn is_roll(mv: Move) -> bool {
    matches!(mv, Move::Roll(_))
}

impl Sitting {
    /// Takes back the plies from `first` on, and keeps those after it.
    fn rewind_to(&mut self, first: usize) -> Result<()> {
        let game = &mut self.game;
        if game.declared().is_some() {
            game.undo()?;
        }
        while game.history().len() > first {
            let (note, mv) = (game.note(game.move_count()).cloned(), game.undo()?);
            self.kept.push_front((mv, note.filter(|_| !mv.is_chance()).unwrap_or_default()));
        }
        self.kept.pop_front();
        Ok(())
    }

    /// Plays the kept plies as far as they fit, and returns how many moves had to be left out.
    /// It stops where a turn needs a move or a card that was not there before.
    fn replay_kept(&mut self) -> usize {
        let mut left_out = 0;
        while let Some((mv, note)) = self.kept.front().cloned() {
            let due = self.game.position().legal_moves().next();
            self.spent = note.time.unwrap_or_default();
            if self.play(mv).is_ok() {
                self.kept.pop_front();
                if !mv.is_chance() {
                    let number = self.game.move_count();
                    _ = self.game.set_mark(number, note.mark);
                    _ = self.game.set_comment(&note.comment);
                }
                continue;
            }
            let turn = self.kept.iter().take_while(|it| !is_roll(it.0)).count();
            let unfit = match (due, mv) {
                (None, _) => self.kept.len(),
                (Some(Move::Show(_)), Move::Show(_)) => 1,
                (Some(Move::Show(_)), _) | (_, Move::Roll(_)) => break,
                (_, Move::Show(_)) => 1,
                _ => turn,
            };
            left_out += self.kept.drain(..unfit).filter(|it| !it.0.is_chance()).count();
        }
        self.spent = Duration::ZERO;
        left_out
    }
}

impl Session {
    pub(super) fn correct(&mut self, ply: Option<usize>, text: &str) -> Result<()> {
        self.sitting.check_current()?;
        let (game, outcome) = (&self.sitting.game, typed_outcome(text)?);
        if !game.has_outside_dice() {
            return refuse("only outside dice can be corrected");
        }
        let is_alike =
            |(mv, _): &(Move, Position)| mv.is_chance() && is_roll(*mv) == is_roll(outcome);
        let ply = ply.or_else(|| game.history().iter().rposition(is_alike));
        let Some(ply) = ply.filter(|&ply| game.history().get(ply).is_some_and(is_alike)) else {
            return refuse(match is_roll(outcome) {
                true => "there is no such roll to correct",
                false => "there is no such card to correct",
            });
        };
        let mut corrected = self.sitting.clone();
        corrected.rewind_to(ply)?;
        corrected.play(outcome)?;
        let left_out = corrected.replay_kept();
        if left_out == 0 && game.declared().is_none() && corrected.kept.is_empty() {
            self.sitting = corrected;
            self.note_change(None);
        } else {
            self.sit_down(corrected);
        }
        self.passing.message = format!("Corrected.{}", left_out_words(left_out));
        Ok(())
    }

    pub(super) fn go_on_after_correction(&mut self) {
        if !self.sitting.kept.is_empty() {
            let plies = self.sitting.game.history().len();
            self.passing.message = left_out_words(self.sitting.replay_kept()).trim().into();
            self.new_plies_from =
                self.new_plies_from.filter(|_| self.sitting.game.history().len() == plies);
        }
    }
}

fn left_out_words(moves: usize) -> String {
    match moves {
        0 => String::new(),
        1 => " One later move no longer fits, and is left out.".into(),
        _ => format!(" {moves} later moves no longer fit, and are left out."),
    }
}
