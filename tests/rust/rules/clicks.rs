//! What clicks mean.

use std::collections::HashSet;

use stalemaze_engine::internals::{Rng, Stream};
use stalemaze_engine::{Click, Game, Move, Player, Position, Reason, Spot, Turn, View};

use super::properties::random_positions;
use super::{mv, position};

/// Red to move. Every card is `Nn`, but for a train on c3 and a butterfly facing south on g7.
fn maze(tokens: &str) -> Position {
    let row = "Nn".repeat(7);
    let cards = format!("NnNnNnNnNnNnBs/{row}/{row}/{row}/NnNnTxNnNnNnNn/{row}/{row}");
    position(&format!("cardmaze {cards} - {tokens} r 3 5"))
}

fn clicks(position: &Position, spots: &str) -> Click {
    let next = |last: Click, spot: &str| position.click(last.selected, spot.parse().unwrap());
    spots.split(' ').fold(Click::default(), next)
}

#[test]
fn a_click_that_makes_no_move_says_why() {
    for (tokens, spots, reason) in [
        ("S,S,c3~,e3 S,S,S,S", "c3", Reason::Waiting),
        ("S,S,c3~,e3 S,S,S,S", "c3 d3", Reason::Waiting),
        ("S,S,c3~,e3 S,S,S,S", "c3 d3 d3", Reason::Waiting),
        ("S,S,c3,e3 S,S,S,S", "c3 c3", Reason::CannotRotate),
        ("S,S,c3,e3 S,S,S,S", "d3", Reason::Ambiguous),
        ("S,S,c3,e3 S,S,S,S", "f6", Reason::Unreachable),
        ("S,S,c3,e3 S,S,S,S", "blue-area", Reason::Unreachable),
        ("S,S,S,e3 S,S,S,c3", "c3", Reason::NoToken),
        ("S,S,S,a1 S,S,S,S", "red-area a1", Reason::Occupied),
        ("S,S,S,b1 S,S,S,a1", "red-area a1", Reason::Occupied),
        ("b1,b2,b3,b4 S,S,S,S", "red-area a1", Reason::NoToken),
        ("S,S,S,S S,S,S,S", "red-area b1", Reason::WrongCorner),
        ("S,S,S,g7 S,S,S,S", "g7 blue-area", Reason::NoExit),
        ("S,S,g7,T S,S,S,d4", "g7 blue-area", Reason::NoExit),
        ("S,S,g7,T S,S,S,d4", "blue-area", Reason::Occupied),
    ] {
        let click = clicks(&maze(tokens), spots);
        assert_eq!((click.mv, click.refusal.map(|it| it.reason)), (None, Some(reason)), "{spots}");
    }
}

#[test]
fn another_token_can_be_picked_at_any_time() {
    for (spots, meant) in [
        ("c3 e3 d3", "e3d3"),
        ("c3 d3 red-area a1", "Sa1"),
        ("red-area red-area e4", "e3e4"),
        ("e3 f3 f3 f3", "f3f3"),
    ] {
        assert_eq!(clicks(&maze("S,c3~,e3,f3 S,S,S,S"), spots).mv, Some(mv(meant)), "{spots}");
    }
}

#[test]
fn an_opposing_token_out_of_reach_is_not_selected() {
    assert_eq!(clicks(&maze("S,S,S,e3 S,S,S,c3"), "c3 d3").mv, Some(mv("e3d3")));
}

#[test]
fn a_click_on_the_target_arrives_although_a_token_could_leave_it() {
    let text =
        maze("S,f7,g6,T S,S,S,d4").to_string().replacen("NnNnNnNnNnNnBs", "NnNnNnNnNnKeBs", 1);
    assert_eq!(clicks(&position(&text), "blue-area").mv, Some(mv("f7T")));
    assert_eq!(clicks(&position(&text), "g6 blue-area g7").mv, Some(mv("Tg7")));
}

#[test]
fn rotations_are_marked_and_named_when_nothing_else_is_legal() {
    let text =
        maze("S,S,S,a1 S,S,S,S").to_string().replace("NnNnNnNnNnNnNn - ", "BsNnNnNnNnNnNn - ");
    assert_eq!(position(&text).targets(None), [mv("a1a1")]);
    assert!(Game::new(position(&text), 1).standing().ends_with("can only rotate a card."));
    assert!(!maze("S,S,S,a1 S,S,S,S").targets(None).contains(&mv("a1a1")));
}

#[test]
fn every_move_can_be_clicked_and_no_click_is_silent_or_illegal() {
    for position in random_positions(&mut Rng::new(5, Stream::Playout, 0)).iter().step_by(7) {
        let spots: Vec<Spot> = match position.view() {
            View::Trails(board) => board.squares().map(Spot::Square).collect(),
            View::Cardmaze(board) => {
                board.squares().map(Spot::Square).chain(Player::BOTH.map(Spot::Area)).collect()
            }
            _ => unreachable!(),
        };
        let mut unclicked: Vec<Move> =
            position.legal_moves().filter(|&it| it != Move::Pass).collect();
        let selections = spots.iter().filter_map(|&spot| position.click(None, spot).selected);
        // Where a first click on the target arrives, it is selected by a second.
        let target = Spot::Area(position.side().opponent());
        let selections = selections
            .flat_map(|first| [Some(first), position.click(Some(first), target).selected]);
        for selected in selections.chain([None]).collect::<HashSet<_>>() {
            for &spot in &spots {
                let click = position.click(selected, spot);
                let changes_selection = click.selected != selected || selected == Some(spot);
                assert!(click.mv.is_some() || click.refusal.is_some() || changes_selection);
                assert!(click.mv.is_none_or(|it| position.targets(selected).contains(&it)));
                unclicked.retain(|&it| Some(it) != click.mv);
            }
        }
        assert!(unclicked.is_empty() || position.turn() == Turn::Chance, "{position}");
    }
}
