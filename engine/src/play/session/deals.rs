//! New deals, and the menu of them.

use std::collections::BTreeMap;

use super::Session;
use super::settings::{Options, Seat, Setup, put_tag, seat_tag};
use super::sitting::Sitting;
use crate::core::{DealSetting, Error, GameKind, Player, Result, capitalised, must_be};
use crate::games::deal::{DEAL_SETTINGS, DealOptions};
use crate::games::position::Position;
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
    /// The text of each of its [`deal_settings`].
    pub options: BTreeMap<&'static str, String>,
}

/// Every variant of both games.
pub fn variants() -> Vec<Variant> {
    let variant = |game, name| {
        let deal = DealOptions::variant(game, Some(name)).ok()?;
        let is_default = DealOptions::variant(game, None).ok()? == deal;
        let (description, options) = (deal.description(), option_texts(deal));
        Some(Variant { game, name, description, is_default, options })
    };
    let of = |&game: &GameKind| game.variants().iter().filter_map(move |&name| variant(game, name));
    GameKind::ALL.iter().flat_map(of).collect()
}

/// The options of both games' deals, for a form.
pub fn deal_settings() -> &'static [DealSetting] {
    &DEAL_SETTINGS
}

/// Whether the game has fair deals, which it then makes or not.
fn set_fair(deal: &mut DealOptions, fair: bool) -> bool {
    let DealOptions::Cardmaze(options) = deal else { return false };
    std::mem::replace(&mut options.fair, fair)
}

/// As a deal without a seed has them.
pub(super) fn option_texts(mut deal: DealOptions) -> BTreeMap<&'static str, String> {
    set_fair(&mut deal, true);
    DEAL_SETTINGS.iter().filter_map(|it| Some((it.name, deal.get(it.name)?))).collect()
}

pub(super) fn fair_deal(like: &Position, seed: [u8; 8]) -> Result<Position> {
    let mut deal = DealOptions::of(like);
    set_fair(&mut deal, true);
    deal.deal(u64::from_le_bytes(seed))
}

/// The variant whose rules a position follows, if there is one.
pub(super) fn variant_of(position: &Position) -> Option<&'static str> {
    let options = DealOptions::of(position);
    let name = options.nearest_variant();
    let nearest = DealOptions::variant(position.game(), Some(name)).ok()?;
    (nearest.description() == options.description()).then_some(name)
}

fn game_from(start: Position, dice_seed: Option<u64>) -> Game {
    dice_seed.map_or_else(|| Game::with_outside_dice(start), |seed| Game::new(start, seed))
}

impl Session {
    /// Sits down to a new deal, which `settings` describe as for [`Command::Deal`](super::Command).
    pub fn dealt(
        mut settings: BTreeMap<String, String>,
        options: &Options,
        entropy: u64,
    ) -> Result<Session> {
        if options.puzzle {
            return Err(Error::InvalidArgument("a puzzle needs a position, not a deal".into()));
        }
        let usual = Game::new(DealOptions::variant(GameKind::Trails, None)?.deal(0)?, 0);
        let mut session = Session::new(usual, options, entropy)?;
        for (name, seat) in [("red", options.red), ("blue", options.blue)] {
            seat.map(|it| settings.entry(name.into()).or_insert(it.to_string()));
        }
        session.deal(settings)?;
        session.earlier.clear();
        session.refresh();
        Ok(session)
    }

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
            it.trim().parse::<u64>().map_err(|_| must_be("seed", "a whole number from 0", &it))
        });
        let (seed, dice) = (seed.transpose()?, take("dice"));
        let outside_dice = match dice.as_deref() {
            None => old.has_outside_dice(),
            Some("seeded") => false,
            Some("outside") => true,
            Some(other) => return Err(must_be("dice", "seeded or outside", other)),
        };
        let mut options = self.display.with(self.sitting.setup);
        if outside_dice && !old.has_outside_dice() && game == GameKind::Cardmaze {
            (options.red, options.blue) = (Some(Seat::Human), Some(Seat::Human));
        }
        set_fair(&mut deal, seed.is_none());
        for (name, value) in &settings {
            match name.as_str() {
                "red" | "blue" | "level" | "time" | "clock" => options.set(name, value)?,
                _ => deal.set(name, value)?,
            }
        }
        let (setup, is_fair) = (options.setup(Setup::default())?, set_fair(&mut deal, false));
        // The seed of a deal can be worked out from its board, so fresh dice have one of their own.
        let [deal_seed, dice_seed] = [(); 2].map(|()| seed.unwrap_or(self.entropy.next_u64()));
        let mut game = game_from(deal.deal(deal_seed)?, (!outside_dice).then_some(dice_seed));
        for side in Player::BOTH {
            if old.tag(seat_tag(side)) == Some(setup.seats[side.index()].name()) {
                put_tag(&mut game, capitalised(side), old.tag(capitalised(side)).map(Into::into));
            }
        }
        let sitting = Sitting::opened(game, setup, false, false)?;
        self.sit_down(Sitting { awaited_deal: is_fair.then_some(deal_seed), ..sitting });
        Ok(())
    }
}

impl Sitting {
    /// Puts the fair deal in the place of the plain one that stood in for it.
    pub fn take_deal(&mut self, start: Position) {
        let old = &self.game;
        let start = start.with_double_size(old.start().double_size());
        let mut game = game_from(start, (!old.has_outside_dice()).then_some(old.seed()));
        old.tags().for_each(|(name, value)| put_tag(&mut game, name, Some(value.into())));
        game.set_time_control(old.time_control()).expect("it was a game's already");
        (self.game, self.awaited_deal) = (game, None);
    }
}
