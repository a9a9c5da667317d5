//! Part of `make soak`: random games over all variants and sizes, with invariants checked at
//! every ply. The argument is the number of games.

use stalemaze_engine::internals::{Rng, Stream};
use stalemaze_engine::{
    CardmazeOptions, Cell, Game, GameResult, Player, Position, Result, TrailsOptions, Turn, View,
};

fn deal(number: u64, rng: &mut Rng) -> Result<Position> {
    let variant = number as usize % 16;
    let Some(name) = TrailsOptions::VARIANTS.get(variant) else {
        let mut options = CardmazeOptions::variant(CardmazeOptions::VARIANTS[variant - 12])?;
        options.limit = if rng.below(100) == 0 { options.limit } else { 1 + rng.below(100) };
        return options.deal(number);
    };
    let mut options = TrailsOptions::variant(name)?;
    (options.width, options.height) = (4 + rng.below(8), 4 + rng.below(8));
    options.walls = options.walls.min(options.width * options.height - 4);
    options.plain_jumps = rng.below(4) > 0;
    options.deal(number)
}

fn check_step(before: &Position, after: &Position) {
    assert_eq!(after.turn() == Turn::Over, after.legal_moves().len() == 0, "{after}");
    assert_eq!(after.turn() == Turn::Over, after.result().is_some(), "{after}");
    match (before.view(), after.view()) {
        (View::Trails(old), View::Trails(new)) => {
            let (mover, mut filled) = (before.side(), 0);
            for square in old.squares() {
                match (old.cell(square), new.cell(square)) {
                    (was, is) if was == is => {}
                    (Some(Cell::Free), Some(Cell::Ball(by) | Cell::Token(by))) if by == mover => {
                        filled += 1
                    }
                    change => {
                        let left_behind = (Some(Cell::Token(mover)), Some(Cell::Ball(mover)));
                        assert_eq!(change, left_behind, "{before} to {after}");
                    }
                }
            }
            assert!(filled > 0, "{before} to {after}");
            let kept = |player| old.has_special_jump(player) || !new.has_special_jump(player);
            assert!(Player::BOTH.into_iter().all(kept), "{before} to {after}");
        }
        (View::Cardmaze(old), View::Cardmaze(new)) => {
            let mut tokens = Player::BOTH.map(|it| new.at_start(it) + new.in_target(it));
            for token in new.squares().filter_map(|square| new.token(square)) {
                tokens[token.player.index()] += 1;
            }
            for player in Player::BOTH {
                let lost = after.result() == Some(GameResult::Win(player.opponent()));
                assert!(matches!((tokens[player.index()], lost), (4, _) | (3, true)), "{after}");
                assert!(new.at_start(player) + new.in_target(player.opponent()) <= 4, "{after}");
            }
            let changed_sides = u32::from(before.side() != after.side());
            assert_eq!(new.turn_number(), old.turn_number() + changed_sides, "{after}");
        }
        _ => panic!("{before} became {after}"),
    }
}

fn main() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let games: u64 = std::env::args().nth(1).ok_or("give the number of games")?.parse()?;
    let mut plies = 0;
    for number in 0..games {
        let mut rng = Rng::new(number, Stream::Playout, 0);
        let mut game = Game::new(deal(number, &mut rng)?, number);
        while let count @ 1.. = { game.position().legal_moves().len() as u32 } {
            let mv = game.position().legal_moves().nth(rng.below(count) as usize);
            game.play(mv.ok_or("fewer moves than announced")?)?;
        }
        let mut before = game.start();
        for (_, after) in game.history() {
            check_step(before, after);
            before = after;
        }
        let (_, any) = game.history()[rng.below(game.history().len() as u32) as usize];
        for position in [any, *game.position()] {
            assert_eq!(position.to_string().parse::<Position>()?, position);
        }
        if number % 17 == 0 {
            assert_eq!(game.to_string().parse::<Game>()?, game);
        }
        plies += game.history().len();
    }
    println!("{games} games, {plies} plies: every invariant held");
    Ok(())
}
