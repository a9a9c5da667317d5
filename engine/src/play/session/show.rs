//! Making the view and its picture.

use std::time::Duration;

use super::deals::{option_texts, variant_of};
use super::findings::SolvedMove;
use super::outside_dice::{choices, outcomes};
use super::settings::Seat;
use super::view::{Commands, Ply, Settings, View};
use super::{Session, spots, words};
use crate::core::{Move, Player, Spot, Turn};
use crate::games::deal::DealOptions;
use crate::play::game::Game;
use crate::play::svg;

impl Ply {
    fn of(game: &Game, index: usize) -> Ply {
        let (before, mv) = (game.position_before(index), game.history()[index].0);
        let (from, to) = mv.spots(before.side());
        Ply { index, from, to, effects: before.effects(mv).expect("the game played it") }
    }
}

impl Session {
    /// All that a screen shows, as of the last time that the session was told.
    pub fn view(&self) -> View {
        let (sitting, whole) = (&self.sitting, &self.sitting.game);
        let ((game, options), setup, shown) = (self.scene(), sitting.setup, sitting.shown());
        let position = *game.position();
        let values = if self.is_evaluating { sitting.values() } else { Vec::new() };
        let value = values.get(shown).copied().flatten().filter(|_| game.result().is_none());
        let clock = |side| self.time_left(side).as_ref().map(Duration::as_secs_f64);
        let is_human = sitting.to_move() == Some(Seat::Human);
        View {
            serial: self.serial,
            version: self.version,
            busy: self.is_busy(),
            next_tick: self.next_tick().as_ref().map(Duration::as_secs_f64),
            picture: svg::game(&game, &options).expect("the session checks its marks and its size"),
            position,
            spots: spots::describe(&position),
            selected: options.selected,
            targets: options.targets,
            hint: self.passing.hint.clone(),
            better: sitting.better_move(),
            plies: self.new_plies().map(|index| Ply::of(whole, index)).collect(),
            animating: self.animating().map(|(ply, _)| ply),
            part: self.animating().map_or(0.0, |(_, part)| part),
            standing: game.standing(),
            prompt: if self.animating().is_some() { String::new() } else { sitting.prompt() },
            message: self.passing.message.clone(),
            activity: self.activity(),
            news: words::news(&game),
            verdict: sitting.verdict(),
            comment: game.comment().unwrap_or_default().into(),
            score: words::score(value),
            totals: sitting.totals(),
            rules: [position.rules(), position.instructions()].concat(),
            game: position.game(),
            variant: variant_of(whole.start()),
            description: DealOptions::of(whole.start()).description(),
            options: option_texts(DealOptions::of(whole.start())),
            dealing: sitting.awaited_deal.is_some(),
            outside_dice: whole.has_outside_dice(),
            to_move: sitting.to_move(),
            result: whole.result(),
            ending: whole.ending(),
            shown,
            moves: whole.move_count(),
            clocks: clock(Player::Red).zip(clock(Player::Blue)).map(Into::into),
            running: self.running_clock(),
            paused: sitting.is_paused(),
            puzzle: sitting.puzzle_state(),
            choices: if is_human { choices(whole.position()) } else { Vec::new() },
            outcomes: outcomes(whole),
            evaluating: self.is_evaluating,
            values,
            solved: self.solved_moves(),
            marks: sitting.marked_moves(),
            earlier_games: self.earlier.len(),
            settings: Settings {
                red: setup.seats[0],
                blue: setup.seats[1],
                level: setup.level,
                time: setup.limits.time.as_ref().map(Duration::as_secs_f64),
                clock: setup.clock,
                delay: self.display.delay.as_secs_f64(),
                size: self.display.size,
            },
            can: self.commands(),
        }
    }

    /// [`View::busy`].
    pub fn is_busy(&self) -> bool {
        self.wanted.is_some() || self.sitting.is_engine_due() || self.animating().is_some()
    }

    /// The game as it is shown and the marks on it, from which [`View::picture`] is drawn. They
    /// also give a flat picture's [labels](svg::labels).
    pub fn scene(&self) -> (Game, svg::Options) {
        let (sitting, Self { passing, display, .. }) = (&self.sitting, self);
        let mut options =
            svg::Options { size: display.size, flat: display.flat, ..Default::default() };
        if let Some((ply, _)) = self.animating() {
            let index = self.new_plies().start + ply;
            options.lifted = Ply::of(&sitting.game, index).from;
            // With outside dice a game can stand before any ply.
            let mut game = sitting.game.public();
            while game.history().len() > index && game.undo().is_ok() {}
            return (game, options);
        }
        let position = sitting.game.position();
        if sitting.to_move() == Some(Seat::Human) {
            options.selected = passing.selected;
            options.targets = position.targets(passing.selected);
        }
        options.verdicts = self.solved_moves().iter().map(|it| (it.mv, it.wins)).collect();
        let arrow = passing.hint.as_ref().map(|it| it.mv).or(sitting.better_move());
        options.arrows.extend(arrow.map(|mv| (mv, 1.0)));
        let geometry = svg::Geometry::new(position, None).expect("the usual size is in range");
        let blamed = passing.blamed.filter(|&it| geometry.centre(Spot::Square(it)).is_ok());
        options.heat.extend(blamed.map(|square| (square, 1.0)));
        (sitting.game_at(sitting.shown()), options)
    }

    fn solved_moves(&self) -> Vec<SolvedMove> {
        if self.is_evaluating { self.sitting.solved_moves() } else { Vec::new() }
    }

    fn new_plies(&self) -> std::ops::Range<usize> {
        let all = self.sitting.game.history().len();
        self.new_plies_from.unwrap_or(all)..all
    }

    fn commands(&self) -> Commands {
        let (sitting, game, humans) = (&self.sitting, &self.sitting.game, self.sitting.humans());
        let (is_current, is_human) =
            (sitting.browsed.is_none(), sitting.to_move() == Some(Seat::Human));
        let goes_on = sitting.to_move().is_some();
        let players = if humans.is_empty() { &Player::BOTH[..] } else { &humans };
        let first_move = game.position().legal_moves().next();
        Commands {
            pass: is_human && game.refusal(Move::Pass).is_none(),
            roll: is_human && matches!(first_move, Some(Move::Roll(_))),
            correct: is_current && !outcomes(game).is_empty(),
            undo: is_current && game.clone().undo_for(players).is_ok(),
            redo: is_current && game.clone().redo().is_ok(),
            hint: is_human && game.position().turn() != Turn::Chance,
            resign: goes_on && !humans.is_empty(),
            draw: goes_on && humans.len() == 2,
            review: game.move_count() > 0 && !sitting.is_reviewed() && self.reviewing.is_none(),
            play_from_here: !is_current,
            try_better: sitting.better_move().is_some(),
            previous_game: !self.earlier.is_empty(),
        }
    }
}
