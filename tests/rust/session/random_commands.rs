//! Random commands in random order: no lost game, no move for the wrong side, no stuck state.

use stalemaze_engine::internals::{Rng, Stream};
use stalemaze_engine::session::{Answer, Command, Seat, View};
use stalemaze_engine::{Game, Limits, Player};

use super::{CORRIDOR, Screen, options, position};

fn pick<T: Clone>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.below(items.len() as u32) as usize].clone()
}

fn random_command(rng: &mut Rng, view: &View, game: &Game) -> Command {
    use Command::*;
    let legal: Vec<_> = view.position.legal_moves().map(|it| it.to_string()).collect();
    let on = rng.below(2) == 0;
    match rng.below(20) {
        0..=5 if !legal.is_empty() => Command::enter(pick(rng, &legal)),
        0..=8 => Command::click(pick(rng, &view.spots).spot),
        9 => pick(rng, &[Pass, Roll, Hint, Resign, Draw, Command::enter("?")]),
        10 | 11 => pick(rng, &[Undo, Redo]),
        12 => pick(rng, &[Pause { on }, Evaluate { on }, Review, TryBetter]),
        13 => Seek { moves: rng.below(2 * view.moves as u32 + 1) as usize },
        14 => pick(rng, &[PlayFromHere, PreviousGame, Seek { moves: usize::MAX }]),
        15 => Command::set(pick(rng, &["red", "blue"]), pick(rng, &["human", "engine"])),
        16 => {
            let settings = [("clock", "3+1"), ("clock", ""), ("level", "2"), ("delay", "1")];
            let (name, value) = pick(rng, &[&settings[..], &[("animation", "0.3")]].concat());
            Command::set(name, value)
        }
        17 => {
            let ply = on.then(|| rng.below(game.history().len() as u32 + 1) as usize);
            Correct { ply, text: pick(rng, &["1", "3", "train", "clock east"]).into() }
        }
        18 => {
            let trails = [("game", "trails"), ("width", "4"), ("height", "4"), ("walls", "2")];
            let cards = [("game", "cardmaze"), ("variant", "2"), ("limit", "4"), ("fair", "false")];
            let dice = ("dice", pick(rng, &["seeded", "outside"]));
            Command::deal(&[&pick(rng, &[trails, cards])[..], &[dice]].concat())
        }
        _ if on => Open { record: game.to_string(), replay: rng.below(2) == 0, puzzle: false },
        _ => {
            let record = Game::new(position(CORRIDOR), 0).to_string();
            Open { record, replay: false, puzzle: true }
        }
    }
}

/// Whether the view says that a command applies, where it says.
fn applies(command: &Command, view: &View) -> Option<bool> {
    Some(match command {
        Command::Undo => view.can.undo,
        Command::Redo => view.can.redo,
        Command::Hint => view.can.hint,
        Command::Resign => view.can.resign,
        Command::Draw => view.can.draw,
        Command::PlayFromHere => view.can.play_from_here,
        Command::TryBetter => view.can.try_better,
        Command::PreviousGame => view.can.previous_game,
        _ => return None,
    })
}

fn seat_to_move(view: &View, game: &Game) -> Seat {
    match (view.puzzle, game.position().side()) {
        (Some(_), side) if side == game.start().side() => Seat::Human,
        (Some(_), _) => Seat::Engine,
        (None, Player::Red) => view.settings.red,
        (None, Player::Blue) => view.settings.blue,
    }
}

/// The games with a move that going back again and again brings to the board.
fn kept_games(screen: &Screen) -> Vec<Game> {
    let mut session = screen.session.clone();
    let mut games = vec![session.game()];
    for _ in 0..screen.view().earlier_games {
        session.apply(Command::PreviousGame, screen.now).unwrap();
        games.push(session.game());
    }
    games.retain(|it| it.move_count() > 0);
    games
}

fn check_command(screen: &mut Screen, command: Command) {
    let (view, game, kept) = (screen.view(), screen.session.game(), kept_games(screen));
    let is_done = screen.session.apply(command.clone(), screen.now).is_ok();
    let after = screen.session.game();
    assert_eq!(applies(&command, &view).unwrap_or(is_done), is_done, "{command:?}");
    assert!(is_done || (after == game && !screen.view().message.is_empty()), "{command:?}");
    let mut lost: Vec<_> = kept.iter().collect();
    let now_kept = kept_games(screen);
    lost.retain(|old| !now_kept.contains(old));
    match command {
        _ if lost.is_empty() => {}
        Command::Undo | Command::Redo | Command::Correct { .. } => assert_eq!(lost, [&game]),
        Command::Set { .. } | Command::Resign | Command::Draw => {
            assert!(lost == [&game] && after.history() == game.history());
        }
        Command::Click { .. } | Command::Enter { .. } | Command::Pass | Command::Roll => {
            assert!(lost == [&game] && after.history().starts_with(game.history()));
            let is_chance = after.history()[game.history().len()].0.is_chance();
            assert!(is_chance || seat_to_move(&view, &game) == Seat::Human);
        }
        _ => panic!("{command:?} lost a game"),
    }
}

fn check_engine(screen: &mut Screen, act: impl FnOnce(&mut Screen)) {
    let (view, game) = (screen.view(), screen.session.game());
    act(screen);
    let after = screen.session.game();
    assert!(after.history().starts_with(game.history()));
    if after.history().len() > game.history().len() {
        assert_eq!((seat_to_move(&view, &game), view.paused), (Seat::Engine, false));
        assert_eq!(view.shown, view.moves);
    }
}

#[test]
fn no_game_is_lost_nobody_moves_for_another_and_nothing_gets_stuck() {
    for seed in 0..12 {
        let rng = &mut Rng::new(seed, Stream::Playout, 0);
        let mut options = options("level=1");
        options.limits = Limits::nodes(50);
        let start = Game::new(position("trails ..../..../..../.... r none -"), seed);
        let mut screen = Screen::of(super::Session::new(start, &options, seed).unwrap());
        let mut late: Vec<Answer> = Vec::new();
        for _ in 0..150 {
            match rng.below(10) {
                0 => check_engine(&mut screen, |it| _ = it.pass_seconds(0.7)),
                1 | 2 => late.extend(screen.answer()),
                3 => {
                    let (before, stored) = (kept_games(&screen), screen.session.store());
                    let reloaded = screen.reloaded();
                    assert_eq!((kept_games(&reloaded), reloaded.session.store()), (before, stored));
                }
                _ => {
                    let command = random_command(rng, &screen.view(), &screen.session.game());
                    check_command(&mut screen, command);
                }
            }
            if let Some(answer) = late.pop_if(|_| rng.below(3) > 0) {
                check_engine(&mut screen, |it| it.session.take_answer(answer, it.now));
            }
            let view = screen.view();
            let waits_for_person = view.to_move != Some(Seat::Engine) || view.paused;
            assert!(
                waits_for_person || screen.session.request().is_some() || view.next_tick.is_some()
            );
        }
        screen.does(Command::Seek { moves: usize::MAX }).does(Command::Pause { on: false });
        screen.does(Command::Evaluate { on: false }).does(Command::set("delay", 0));
        screen.does(Command::set("animation", 0)).pass_seconds(0.0);
        while screen.thinks().view().result.is_none() {
            let first = screen.view().position.legal_moves().next().unwrap();
            screen.does(Command::enter(first));
        }
    }
}
