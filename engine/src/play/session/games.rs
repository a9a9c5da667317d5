//! From one game to another: dealing, opening, branching and going back.

use std::collections::BTreeMap;

use super::Session;
use super::settings::{Options, Seat, Setup, put_tag, seat_tag};
use super::sitting::{Hold, Sitting, refuse};
use crate::core::error::{Error, Result, quoted};
use crate::core::game_kind::GameKind;
use crate::core::moves::Move;
use crate::core::player::Player;
use crate::games::deal::DealOptions;
use crate::games::position::Position;
use crate::games::words::capitalised;
use crate::play::game::Game;

/// An entry of the menu of deals.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Variant {
    /// Its game.
    pub game: GameKind,
    /// Such as `3-2`.
    pub name: &'static str,
    /// Such as `long, 5 walls`.
    pub description: String,
    /// Whether it is the game's default.
    pub is_default: bool,
}

/// Every variant of both games.
pub fn variants() -> Vec<Variant> {
    let variant = |game, name| {
        let options = DealOptions::variant(game, Some(name)).ok()?;
        let is_default = DealOptions::variant(game, None).ok()? == options;
        Some(Variant { game, name, description: options.description(), is_default })
    };
    let of = |&game: &GameKind| game.variants().iter().filter_map(move |&name| variant(game, name));
    GameKind::ALL.iter().flat_map(of).collect()
}

/// The variant whose rules a position follows, if there is one.
pub(super) fn variant_of(position: &Position) -> Option<&'static str> {
    let options = DealOptions::of(position);
    let name = options.nearest_variant();
    let nearest = DealOptions::variant(position.game(), Some(name)).ok()?;
    (nearest.description() == options.description()).then_some(name)
}

fn invalid(name: &str, kind: &str, value: &str) -> Error {
    Error::InvalidArgument(format!("{name} must be {kind}, not {}", quoted(value)))
}

impl Session {
    pub(super) fn deal(&mut self, mut settings: BTreeMap<String, String>) -> Result<()> {
        let old = &self.sitting.game;
        let mut take = |name| settings.remove(name).filter(|it: &String| !it.trim().is_empty());
        let game = take("game").map_or(Ok(old.start().game()), |it| it.parse())?;
        let is_alike = game == old.start().game() && self.sitting.puzzle.is_none();
        let mut deal = match (take("variant"), DealOptions::of(old.start())) {
            (Some(name), like) if is_alike => like.with_variant(&name)?,
            (None, like) if is_alike => like,
            (name, _) => DealOptions::variant(game, name.as_deref())?,
        };
        let seed = take("seed").map(|it| {
            it.trim().parse::<u64>().map_err(|_| invalid("seed", "a whole number from 0", &it))
        });
        let (seed, dice) = (seed.transpose()?, take("dice"));
        let outside_dice = match dice.as_deref() {
            None => old.has_outside_dice(),
            Some("seeded") => false,
            Some("outside") => true,
            Some(other) => return Err(invalid("dice", "seeded or outside", other)),
        };
        let mut options = Options::of(&self.sitting.setup, &self.display);
        if outside_dice && !old.has_outside_dice() && game == GameKind::Cardmaze {
            (options.red, options.blue) = (Some(Seat::Human), Some(Seat::Human));
        }
        for (name, value) in &settings {
            match name.as_str() {
                "red" | "blue" | "level" | "time" | "clock" => options.set(name, value)?,
                _ => deal.set(name, value)?,
            }
        }
        let setup = options.setup(Setup::default())?;
        // The seed of a deal can be worked out from its board, so fresh dice have one of their own.
        let [deal_seed, dice_seed] = [(); 2].map(|()| seed.unwrap_or(self.entropy.next_u64()));
        let start = deal.deal(deal_seed)?;
        let mut game = match outside_dice {
            true => Game::with_outside_dice(start),
            false => Game::new(start, dice_seed),
        };
        for side in Player::BOTH {
            if old.tag(seat_tag(side)) == Some(setup.seats[side.index()].name()) {
                put_tag(&mut game, capitalised(side), old.tag(capitalised(side)).map(Into::into));
            }
        }
        self.sit_down(Sitting::opened(game, setup, false, false)?);
        Ok(())
    }

    pub(super) fn open(&mut self, game: Game, replay: bool, puzzle: bool) -> Result<()> {
        let setup = if puzzle { self.sitting.setup } else { self.sitting.setup.as_saved(&game) };
        self.sit_down(Sitting::opened(game, setup, replay, puzzle)?);
        if replay {
            self.begin_replay();
        }
        self.is_evaluating &= !puzzle;
        Ok(())
    }

    pub(super) fn begin_replay(&mut self) {
        self.sitting.hold = Hold::UntilMove;
        if self.sitting.game.move_count() > 0 {
            (self.sitting.browsed, self.reviewing, self.is_evaluating) = (Some(0), Some(0.0), true);
        }
    }

    pub(super) fn previous_game(&mut self) -> Result<()> {
        let Some(previous) = self.earlier.pop_back() else {
            return refuse("there is no earlier game");
        };
        let left = self.replace_sitting(previous);
        if left.has_begun() {
            self.earlier.push_front(left);
        }
        Ok(())
    }

    pub(super) fn play_from_here(&mut self) -> Result<()> {
        let Some(moves) = self.sitting.browsed else {
            return refuse("the last position is shown already");
        };
        self.sit_down(self.sitting.branch(moves));
        Ok(())
    }

    /// The review's better move, while the board takes no other.
    pub(super) fn better_to_try(&self) -> Option<Move> {
        self.sitting.better_move().filter(|_| self.sitting.to_move().is_none())
    }

    pub(super) fn try_better(&mut self) -> Result<()> {
        let Some(better) = self.sitting.better_move() else {
            return refuse("the review has no better move here");
        };
        let mut branch = self.sitting.branch(self.sitting.shown() - 1);
        let plies = branch.game.history().len();
        branch.play(better)?;
        self.sit_down(branch);
        self.new_plies_from = Some(plies);
        Ok(())
    }

    /// Puts the game aside for another.
    pub(super) fn sit_down(&mut self, sitting: Sitting) {
        let left = self.replace_sitting(sitting);
        if left.has_begun() || self.earlier.is_empty() {
            self.earlier.push_back(left);
        }
    }

    fn replace_sitting(&mut self, sitting: Sitting) -> Sitting {
        let mut left = std::mem::replace(&mut self.sitting, sitting);
        if left.is_over() && left.puzzle.is_none() {
            left.setup = left.setup.as_saved(&left.game);
        }
        (self.reviewing, self.last_press) = (None, None);
        self.note_change(None);
        left
    }
}

impl Sitting {
    fn has_begun(&self) -> bool {
        self.game.move_count() > 0 || self.game.undone_moves().next().is_some()
    }

    /// The same players at the game as it stood after that many moves.
    fn branch(&self, moves: usize) -> Sitting {
        let mut branch = Sitting::of(self.game_at(moves), self.setup);
        (branch.analysis, branch.puzzle) = (self.analysis.clone(), self.puzzle.clone());
        branch.note_seats();
        branch
    }
}
