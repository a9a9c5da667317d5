//! What each kind of move is said to have done.

use stalemaze_engine::{Effects, GameResult, MoveKind, Player, Position};

fn effects(position: &str, mv: &str) -> Effects {
    position.parse::<Position>().unwrap().effects(mv.parse().unwrap()).unwrap()
}

/// Every card is `Nn`, but for a train on d5.
fn cardmaze(backs: &str, rest: &str) -> String {
    let row = "Nn".repeat(7);
    format!("cardmaze {row}/{row}/NnNnNnTxNnNnNn/{row}/{row}/{row}/{row} {backs} {rest}")
}

#[test]
fn balls_are_listed_in_the_order_of_travel() {
    let position = "trails B..../b..../..R../..x../..... r wild rb";
    for (mv, kind, filled) in [
        ("c3e5", MoveKind::Slide, "[c3, d4]"),
        ("c3a1", MoveKind::Slide, "[c3, b2]"),
        ("c3a3", MoveKind::Slide, "[c3, b3]"),
        ("c3e1", MoveKind::Slide, "[c3, d2]"),
        ("c3c1", MoveKind::SpecialJump, "[c3]"),
    ] {
        let effects = effects(position, mv);
        assert_eq!((effects.kind, format!("{:?}", effects.filled)), (kind, filled.into()));
        assert!(effects.ends_turn);
    }
}

#[test]
fn blue_keeps_the_turn_after_placing() {
    let placed = effects("trails ..../..../..../R... b none -", "d4");
    assert_eq!((placed.player, placed.ends_turn, placed.filled.len()), (Player::Blue, false, 0));
}

#[test]
fn captures_tell_where_the_token_goes() {
    let c4 = "c4".parse().ok();
    for (rest, mv, square, eliminated) in [
        ("S,S,S,c3 S,S,S,c4 r 2 5", "c3c4", c4, false),
        ("S,S,c3,T S,S,S,c4 r 2 5", "c3c4", c4, true),
        ("S,S,S,g7 S,S,S,S r 2 5", "g7T", None, true),
    ] {
        let effects = effects(&cardmaze("-", rest), mv);
        assert_eq!(
            effects.capture.map(|it| (it.square, it.eliminated)),
            Some((square, eliminated))
        );
        assert_eq!(effects.result, eliminated.then_some(GameResult::Win(Player::Red)));
    }
    assert_eq!(effects(&cardmaze("-", "S,S,S,g7 S,S,S,c4 r 2 5"), "g7T").capture, None);
}

#[test]
fn a_train_stops_the_token_even_on_the_last_move_of_a_turn() {
    for left in [1, 2] {
        let position = cardmaze("-", &format!("S,S,S,d4 S,S,S,S r {left} 5"));
        let landed = effects(&position, "d4d5");
        assert_eq!((landed.starts_wait, landed.ends_turn, landed.card), (true, left == 1, None));
        assert!(!effects(&position, "d4e4").starts_wait);
    }
}

#[test]
fn cards_rotate_turn_over_and_show() {
    let position = cardmaze(&vec!["??".repeat(7); 7].join("/"), "S,S,S,c3 S,S,S,S r 1 5");
    let change = |effects: &Effects| {
        let card = effects.card.unwrap();
        format!("{} {:?} {:?}", card.square, card.before, card.after)
    };
    assert_eq!(change(&effects(&position, "c3c3")), "c3 Some(Nn) Some(Ne)");

    let landed = effects(&position, "c3c4");
    assert_eq!((change(&landed).as_str(), landed.ends_turn), ("c4 Some(Nn) None", false));

    let due = position.parse::<Position>().unwrap().play(landed.mv).unwrap();
    let shown = effects(&due.to_string(), "show:Tx");
    assert_eq!(change(&shown), "c4 None Some(Tx)");
    assert!(shown.starts_wait && shown.ends_turn);
}
