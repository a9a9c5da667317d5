//! Seeded games over all variants and sizes, compared with the models at every ply.

use std::collections::HashSet;

use stalemaze_engine::internals::{Backend, Rng, Stream, perft_on, play_out_on};
use stalemaze_engine::{CardmazeOptions, Error, GameKind, Move, Position, TrailsOptions, Turn};

use super::{cardmaze_model, mv, position, sorted_moves, square_name, trails_model};

/// Checks every move of a position, and that some random others are refused.
fn compare(current: &Position, rng: &mut Rng) {
    let text = current.to_string();
    let mut ruling = match current.game() {
        GameKind::Trails => trails_model::rule(&text),
        _ => cardmaze_model::rule(&text),
    };
    ruling.moves.sort();
    ruling.moves.dedup();
    let legal = sorted_moves(current);
    let played = legal.iter().map(|it| (it.clone(), current.play(mv(it)).unwrap().to_string()));
    assert_eq!(played.collect::<Vec<_>>(), ruling.moves, "{text}");
    assert_eq!(current.result().map(|it| it.name()), ruling.result, "{text}");
    assert_eq!(current.turn() == Turn::Over, legal.is_empty(), "{text}");
    assert_eq!(position(&text), *current);
    let replies = current.legal_moves().map(|it| current.play(it).unwrap().legal_moves().len());
    assert_eq!(current.perft(2).unwrap(), replies.sum::<usize>() as u64, "{text}");

    let mut square = || square_name((rng.below(11) as i32, rng.below(11) as i32));
    let origin =
        current.legal_moves().find_map(Move::from).map_or_else(&mut square, |it| it.to_string());
    let fixed =
        ["pass", "roll:3", "roll:7", "show:Tx", "Sa1", "Sg7", "Ta1", "Tg7"].map(String::from);
    let random = [square(), square() + &square(), origin.clone() + &square(), origin + "T"];
    for other in fixed.iter().chain(&random).filter(|it| !legal.contains(it)) {
        let refused = matches!(current.play(mv(other)), Err(Error::IllegalMove { .. }));
        assert!(refused, "{other} in {text}");
    }
}

/// Plays at random to the end, and returns the last position.
fn play_checked(mut current: Position, rng: &mut Rng, kinds: &mut HashSet<&str>) -> Position {
    loop {
        compare(&current, rng);
        let count = current.legal_moves().len() as u32;
        let Some(mv) = current.legal_moves().nth(rng.below(count) as usize) else { return current };
        kinds.insert(current.move_kind(mv).unwrap().name());
        current = current.play(mv).unwrap();
    }
}

/// Every variant on every size, a fifth of them crowded, and with each option in a third.
fn trails_deals(rng: &mut Rng) -> Vec<Position> {
    let mut deals = Vec::new();
    for variant in TrailsOptions::VARIANTS {
        for size in 0..64 {
            let mut options = TrailsOptions::variant(variant).unwrap();
            (options.width, options.height) = (4 + size / 8, 4 + size % 8);
            let most = options.width * options.height - 4;
            options.walls =
                if rng.below(5) == 0 { rng.below(most + 1) } else { options.walls.min(most) };
            options.plain_jumps = rng.below(3) > 0;
            options.shared_jump = options.special_jump.is_some() && rng.below(3) == 0;
            deals.push(options.deal(rng.next_u64()).unwrap());
        }
    }
    deals
}

/// A variant with a turn limit, and with each other option in a third of the draws.
fn cardmaze_options(variant: &str, limit: u32, rng: &mut Rng) -> CardmazeOptions {
    let mut options = CardmazeOptions::variant(variant).unwrap();
    options.limit = limit;
    options.die = if rng.below(3) == 0 { 2 + rng.below(4) } else { 6 };
    options.wait = if rng.below(3) == 0 { 1 } else { 2 };
    options.may_stop = rng.below(3) == 0;
    options
}

/// Random play from the start seldom gets anywhere, so tokens are scattered around one corner.
pub fn cardmaze_scramble(variant: &str, limit: u32, rng: &mut Rng) -> Position {
    loop {
        let dealt = cardmaze_options(variant, limit, rng).deal(rng.next_u64()).unwrap();
        let offset = 4 * rng.below(2) as i32;
        let mut token = |_| match rng.below(4) {
            0 => "S".into(),
            1 => "T".into(),
            _ => square_name((offset + rng.below(3) as i32, offset + rng.below(3) as i32)),
        };
        let [red, blue] = [(); 2].map(|()| [(); 4].map(&mut token).join(","));
        let text = dealt.to_string().replace("S,S,S,S S,S,S,S", &format!("{red} {blue}"));
        if let Ok(scrambled) = text.parse() {
            return scrambled;
        }
    }
}

/// Every position of some random games of both kinds.
pub fn random_positions(rng: &mut Rng) -> Vec<Position> {
    let mut starts: Vec<_> = trails_deals(rng).into_iter().step_by(11).collect();
    starts.extend((0..60).map(|round| cardmaze_scramble(["1", "2"][round % 2], 14, rng)));
    let mut step = |now: &Position| {
        let count = now.legal_moves().len() as u32;
        now.legal_moves().nth(rng.below(count) as usize).map(|mv| now.play(mv).unwrap())
    };
    let mut all = Vec::new();
    starts.into_iter().for_each(|start| all.extend(std::iter::successors(Some(start), &mut step)));
    all
}

#[test]
fn trails_follows_the_model() {
    let (mut rng, mut kinds) = (Rng::new(1, Stream::Playout, 0), HashSet::new());
    for start in trails_deals(&mut rng) {
        play_checked(start, &mut rng, &mut kinds);
    }
    assert_eq!(kinds, ["place", "slide", "jump", "special_jump"].into());
}

#[test]
fn cardmaze_follows_the_model() {
    let (mut rng, mut kinds) = (Rng::new(2, Stream::Playout, 0), HashSet::new());
    let (mut results, mut losers_tokens) = (HashSet::new(), HashSet::new());
    for variant in CardmazeOptions::VARIANTS {
        let options = cardmaze_options(variant, 100, &mut rng);
        play_checked(options.deal(rng.next_u64()).unwrap(), &mut rng, &mut kinds);
        for _ in 0..100 {
            let end = play_checked(cardmaze_scramble(variant, 14, &mut rng), &mut rng, &mut kinds);
            results.extend(end.result());
            losers_tokens.insert(end.to_string().matches(',').count() - 2);
        }
    }
    let all = ["enter", "step", "rotate", "arrive", "leave", "pass", "roll", "show"];
    assert_eq!((kinds, results.len(), losers_tokens), (all.into(), 3, [3, 4].into()));
}

#[test]
fn the_portable_path_equals_the_fast_one() {
    let mut rng = Rng::new(3, Stream::Playout, 0);
    let mut starts = trails_deals(&mut rng);
    starts.extend((0..100).map(|round| cardmaze_scramble(["1", "2"][round % 2], 14, &mut rng)));
    for (seed, start) in (0..).zip(&starts) {
        let [fast, portable] = [Backend::best(), Backend::Portable]
            .map(|path| (play_out_on(path, start, seed), perft_on(path, start, 4).unwrap()));
        assert_eq!(fast, portable, "{start}");
    }
}
