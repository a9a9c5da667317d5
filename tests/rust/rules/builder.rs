//! Positions made piece by piece.

use stalemaze_engine::internals::{Rng, Stream};
use stalemaze_engine::{CardmazeOptions, Cell, Player, PositionBuilder, Result, View};

use super::position;
use super::properties::random_positions;

fn copy_into(builder: &mut PositionBuilder, view: View) -> Result<()> {
    match view {
        View::Trails(board) => {
            board.squares().try_for_each(|at| builder.set_cell(at, board.cell(at).unwrap()))?;
            for player in Player::BOTH {
                builder.set_special_jump(player, board.has_special_jump(player))?;
            }
        }
        View::Cardmaze(board) => {
            for at in board.squares() {
                builder.set_top(at, board.top(at))?;
                builder.set_back(at, board.back(at))?;
                if let Some(token) = board.token(at) {
                    builder.set_cell(at, Cell::Token(token.player))?;
                    builder.set_wait(at, token.wait.into())?;
                }
            }
            for player in Player::BOTH {
                builder.set_areas(
                    player,
                    board.at_start(player).into(),
                    board.in_target(player).into(),
                )?;
            }
            builder.set_turn(board.turn_number(), board.moves_left().into())?;
        }
        _ => unreachable!(),
    }
    Ok(())
}

#[test]
fn any_unfinished_position_can_be_built_from_nothing() {
    let all = random_positions(&mut Rng::new(6, Stream::Playout, 0));
    for wanted in all.iter().filter(|it| it.result().is_none()).step_by(5) {
        let mut builder = PositionBuilder::new(wanted);
        builder.clear();
        builder.set_side(wanted.side());
        copy_into(&mut builder, wanted.view()).unwrap();
        assert_eq!((builder.lacks(), builder.build().unwrap()), (vec![], *wanted));
    }
}

#[test]
fn a_half_made_board_says_what_it_lacks() {
    let dealt = CardmazeOptions::variant("3").unwrap().deal(1).unwrap();
    let (mut builder, d4) = (PositionBuilder::new(&dealt), "d4".parse().unwrap());
    assert!(builder.build().unwrap().double_size());
    builder.set_cell(d4, Cell::Token(Player::Red)).unwrap();
    builder.set_top(d4, None).unwrap();
    assert_eq!(builder.lacks(), ["d4 has no card", "red needs 4 tokens, and has 5"]);
    builder.clear();
    assert_eq!(builder.lacks()[0], "49 squares have no card, such as a1");
    assert!(builder.build().unwrap_err().to_string().contains("blue needs 4 tokens, and has 0"));
    assert!(builder.set_cell(d4, Cell::Wall).is_err() && builder.set_wait(d4, 1).is_err());

    let mut builder = PositionBuilder::new(&position("trails ..../..../..../R... b none -"));
    builder.set_cell(d4, Cell::Token(Player::Red)).unwrap();
    assert_eq!(builder.build().unwrap(), position("trails ...R/..../..../.... b none -"));
    builder.set_cell("a1".parse().unwrap(), Cell::Ball(Player::Red)).unwrap();
    assert_eq!(builder.lacks(), ["inactive balls need both tokens on the board"]);
    assert!(builder.set_cell("e1".parse().unwrap(), Cell::Wall).is_err());
    assert!(
        builder.set_special_jump(Player::Red, true).is_err() && builder.set_turn(1, 0).is_err()
    );
}
