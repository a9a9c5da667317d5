//! Over many random refusals, the reason given is true and any move suggested is legal.

use std::collections::HashSet;

use stalemaze_engine::internals::{Rng, Stream};
use stalemaze_engine::{
    CardKind, CardmazeView, Cell, Move, Position, Reason, Refusal, SpecialJump, Square,
    TrailsPhase, TrailsView, Turn, View,
};

use super::mv;
use super::properties::random_positions;

fn attempts(position: &Position, rng: &mut Rng) -> Vec<Move> {
    let mut square = |side| Square::new(rng.below(side) as u8, rng.below(side) as u8).unwrap();
    let mut tried: Vec<Move> =
        ["pass", "roll:3", "roll:7", "show:Tx", "Sa1", "Sg7", "Ta1", "Tg7"].map(mv).into();
    tried.extend([Move::Place(square(11)), Move::Go(square(8), square(8))]);
    let tokens: Vec<Square> = match position.view() {
        View::Trails(board) => board.token(position.side()).into_iter().collect(),
        View::Cardmaze(board) => board.squares().filter(|&at| board.token(at).is_some()).collect(),
        _ => unreachable!(),
    };
    for from in tokens {
        tried.extend([Move::Arrive(from), Move::Go(from, from)]);
        tried.extend((0..8).map(|_| Move::Go(from, square(8))));
    }
    tried
}

/// The squares strictly between a move's ends, if it runs straight.
fn passed(tried: Move) -> Option<Vec<Square>> {
    let (from, to) = (tried.from()?, tried.to()?);
    let [across, up] = [Square::file, Square::rank].map(|it| it(to) as i8 - it(from) as i8);
    let step = |count: i8| {
        let (file, rank) = (from.file() as i8, from.rank() as i8);
        Square::new((file + count * across.signum()) as u8, (rank + count * up.signum()) as u8)
    };
    let is_straight = across == 0 || up == 0 || across.abs() == up.abs();
    is_straight.then(|| (1..across.abs().max(up.abs())).filter_map(step).collect())
}

fn is_true_in_trails(position: &Position, board: &TrailsView, tried: Move, why: &Refusal) -> bool {
    let (side, cell) = (position.side(), why.square.and_then(|at| board.cell(at)));
    let is_free = |at: &Square| board.cell(*at) == Some(Cell::Free);
    let way = passed(tried);
    let jumped = way.as_ref().filter(|way| !way.iter().any(is_free)).map_or(0, Vec::len);
    let has_special_for_it =
        board.special_jump().is_some_and(|it| it == SpecialJump::Long || jumped == 1);
    match why.reason {
        Reason::WrongForm => match tried {
            Move::Place(_) => board.phase() != TrailsPhase::Place,
            Move::Go(..) => board.phase() == TrailsPhase::Place,
            _ => true,
        },
        Reason::OffBoard => why.square == tried.to() && cell.is_none(),
        Reason::NoToken => why.square == tried.from() && cell != Some(Cell::Token(side)),
        Reason::Occupied => why.square == tried.to() && cell.is_some_and(|it| it != Cell::Free),
        Reason::FirstStep => board.phase() == TrailsPhase::FirstStep,
        Reason::NotStraight => way.is_none(),
        Reason::Blocked => {
            jumped == 0 && way.unwrap().into_iter().find(|at| !is_free(at)) == why.square
        }
        Reason::NoSuchJump => jumped > 0 && !has_special_for_it,
        Reason::JumpSpent => jumped > 0 && has_special_for_it && !board.has_special_jump(side),
        _ => false,
    }
}

fn is_true_in_cardmaze(
    position: &Position,
    board: &CardmazeView,
    tried: Move,
    why: &Refusal,
) -> bool {
    let (side, token) = (position.side(), why.square.and_then(|at| board.token(at)));
    let is_own = token.is_some_and(|it| it.player == side);
    let face = why.square.and_then(|at| board.top(at));
    let due = position.legal_moves().next().unwrap();
    match (why.reason, tried) {
        (Reason::WrongForm, _) => matches!(tried, Move::Place(_)),
        (Reason::OffBoard, _) => why.square.is_some() && face.is_none(),
        (Reason::NoToken, Move::Enter(_)) => board.at_start(side) == 0,
        (Reason::NoToken, Move::Leave(_)) => board.in_target(side) == 0,
        (Reason::NoToken, _) => why.square == tried.from() && !is_own,
        (Reason::Occupied, _) => {
            let blames = if is_own { "own token" } else { "cannot capture" };
            why.square == tried.to() && token.is_some() && why.message.contains(blames)
        }
        (Reason::RollDue, _) => matches!(due, Move::Roll(_)),
        (Reason::ShowDue, _) => matches!(due, Move::Show(_)) && face.is_none(),
        (Reason::MoveDue, _) => tried.is_chance() && !due.is_chance(),
        (Reason::ImpossibleOutcome, Move::Roll(pips)) => pips > board.die(),
        (Reason::ImpossibleOutcome, Move::Show(shown)) => {
            board.back(why.square.unwrap()).unwrap().kind() == shown.kind()
        }
        (Reason::WrongCorner, Move::Enter(to)) => to != board.corner(side),
        (Reason::WrongCorner, Move::Leave(to)) => to != board.corner(side.opponent()),
        (Reason::Waiting, _) => is_own && token.unwrap().wait > 0,
        (Reason::CannotRotate, _) => is_own && face.unwrap().kind() == CardKind::Train,
        // The move stays illegal with every other token out of its way.
        (Reason::NoExit, _) => {
            let (text, at) = (position.to_string(), why.square.unwrap());
            let mut fields: Vec<&str> = text.split(' ').collect();
            let alone = format!("S,S,S,{at}");
            (fields[3 + side.index()], fields[4 - side.index()]) = (&alone, "S,S,S,S");
            is_own && super::position(&fields.join(" ")).play(tried).is_err()
        }
        _ => false,
    }
}

#[test]
fn every_reason_is_true_and_every_suggestion_legal() {
    let (mut rng, mut seen, mut suggestions) = (Rng::new(4, Stream::Playout, 0), HashSet::new(), 0);
    for position in random_positions(&mut rng) {
        for tried in attempts(&position, &mut rng) {
            let Some(why) = position.refusal(tried) else {
                assert!(position.legal_moves().any(|legal| legal == tried));
                continue;
            };
            let is_true = match (why.reason, position.view()) {
                (Reason::GameOver, _) => position.turn() == Turn::Over,
                (Reason::CannotPass, _) => tried == Move::Pass,
                (_, View::Trails(board)) => is_true_in_trails(&position, &board, tried, &why),
                (_, View::Cardmaze(board)) => is_true_in_cardmaze(&position, &board, tried, &why),
                _ => unreachable!(),
            };
            assert!(is_true, "{tried} in {position}: {why:?}");
            if let Some((_, suggested)) = why.message.split_once("as in ") {
                assert!(position.play(mv(suggested)).is_ok(), "{tried} in {position}: {why}");
                suggestions += 1;
            }
            seen.insert(why.reason);
        }
    }
    let unseen: Vec<_> = Reason::ALL.iter().filter(|reason| !seen.contains(reason)).collect();
    assert_eq!(unseen, [&Reason::Unreachable, &Reason::Ambiguous], "only clicks give these two");
    assert!(suggestions > 1000);
}
