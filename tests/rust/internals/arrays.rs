//! Observations, masks and symmetries, against the public view of a position.

use std::collections::HashMap;

use stalemaze_engine::arrays::*;
use stalemaze_engine::internals::{Rng, Stream};
use stalemaze_engine::*;

/// Every position of some random games, and the positions of the rules' test vectors.
fn positions() -> Vec<Position> {
    let mut starts = Vec::new();
    for (seed, name) in (0..).zip(TrailsOptions::VARIANTS) {
        let (width, height) =
            [(8, 8), (6, 6), (5, 7), (11, 11), (9, 4), (4, 10)][seed as usize % 6];
        let mut options = TrailsOptions::variant(name).unwrap();
        (options.width, options.height, options.plain_jumps) = (width, height, seed % 5 > 0);
        starts.push(options.deal(seed).unwrap());
    }
    for seed in 0..12 {
        let mut options = CardmazeOptions::default();
        (options.two_sided, options.limit) = (seed % 2 == 0, 60);
        starts.push(options.deal(seed).unwrap());
    }
    let mut shared = TrailsOptions::default();
    shared.shared_jump = true;
    starts.push(shared.deal(12).unwrap());
    for two_sided in [false, true] {
        let mut options = CardmazeOptions::default();
        (options.two_sided, options.limit) = (two_sided, 60);
        (options.die, options.wait, options.may_stop) = (3, 1, true);
        starts.push(options.deal(12).unwrap());
    }
    let mut rng = Rng::new(1, Stream::Playout, 0);
    let mut all = Vec::new();
    for mut position in starts {
        all.push(position);
        while position.result().is_none() {
            let moves: Vec<_> = position.legal_moves().collect();
            position = position.play(moves[rng.below(moves.len() as u32) as usize]).unwrap();
            all.push(position);
        }
    }
    let cards = |row: &str| [row.repeat(7).as_str(); 7].join("/");
    for face in ["Nn", "Ne", "Ns", "Nw", "Kn", "Ke", "Ks", "Kw", "Tx", "Ln", "Ls"] {
        for tokens in ["f7,g6,g7,T a1,a2,b1,T", "f7,g6,T,T a2,b1,T,T"] {
            for side in ["r", "b"] {
                let text = format!("cardmaze {} - {tokens} {side} 2 9", cards(face));
                all.push(text.parse().unwrap());
            }
        }
    }
    let stuck = format!("cardmaze {} - S,S,S,a1~ S,S,S,S r 3 3", cards("Tx"));
    all.push(stuck.parse().unwrap());
    all
}

fn observe(position: &Position, viewer: Player) -> Vec<u8> {
    let mut observation = vec![9; Layout::of(position).observation_len()];
    write_observation(position, viewer, &mut observation).unwrap();
    observation
}

fn mask(position: &Position) -> Vec<bool> {
    let mut mask = vec![true; Layout::of(position).actions()];
    write_legal_mask(position, &mut mask).unwrap();
    mask
}

#[test]
fn masks_and_numbers_name_exactly_the_legal_moves() {
    for position in positions() {
        let mut expected = vec![false; Layout::of(&position).actions()];
        for mv in position.legal_moves() {
            assert_eq!(action_of(&position, mv).is_err(), mv.is_chance());
            if let Ok(action) = action_of(&position, mv) {
                assert_eq!(move_of(&position, action).unwrap(), mv, "{position}");
                expected[action] = true;
            }
        }
        assert_eq!(mask(&position), expected, "{position}");
        for action in 0..300 {
            let legal = expected.get(action) == Some(&true);
            assert_eq!(move_of(&position, action).is_ok(), legal, "{action} in {position}");
        }
    }
}

#[test]
fn cardmaze_numbers_are_the_documented_ones() {
    let cards = ["NnNnNnNnNnNnNn"; 7].join("/");
    let numbers = |side: &str, moves: &[&str]| -> Vec<usize> {
        let text = format!("cardmaze {cards} - S,c2,g7,T S,S,e5,T {side} 2 9");
        let position: Position = text.parse().unwrap();
        moves.iter().map(|mv| action_of(&position, mv.parse().unwrap()).unwrap()).collect()
    };
    let red = numbers("r", &["c2c3", "c2d2", "c2b2", "c2c2", "g7T", "Sa1"]);
    assert_eq!(red, [9, 49 + 9, 147 + 9, 196 + 9, 48, 245]);
    assert_eq!(numbers("b", &["e5e6", "e5d5", "Ta1"]), [98 + 16, 49 + 16, 246]);
}

/// An entry of an observation, worked out from the public view and the plane's name.
fn expected_entry(view: &View, side: Player, viewer: Player, name: &str, at: Square) -> u8 {
    let (whose, name) = match name.split_once('_') {
        Some(("own", rest)) => (viewer, rest),
        Some(("opponent", rest)) => (viewer.opponent(), rest),
        _ => (viewer, name),
    };
    match view {
        View::Trails(view) => u8::from(match name {
            "free" => view.cell(at) == Some(Cell::Free),
            "wall" => view.cell(at) == Some(Cell::Wall),
            "token" => view.cell(at) == Some(Cell::Token(whose)),
            "balls" => view.cell(at) == Some(Cell::Ball(whose)),
            "special_jump" => view.has_special_jump(whose),
            "long_jump" => view.special_jump() == Some(SpecialJump::Long),
            "plain_jumps" => view.plain_jumps(),
            "placing" => view.phase() == TrailsPhase::Place,
            "first_step" => view.phase() == TrailsPhase::FirstStep,
            _ => side == viewer,
        }),
        View::Cardmaze(view) => {
            let turned = Square::new(6 - at.file(), 6 - at.rank()).unwrap();
            let square = if viewer == Player::Red { at } else { turned };
            let shows = |face: Option<Face>, what: &str| {
                let way = Facing::ALL.iter().position(|way| way.name() == what);
                u8::from(face.is_some_and(|face| match way {
                    Some(way) => face.has_exit(Facing::ALL[(way + 2 * viewer.index()) % 4]),
                    None => face.kind().name() == what,
                }))
            };
            let token = view.token(square);
            let turns_left = u64::from(view.limit() + 1 - view.turn_number());
            match name {
                _ if name.starts_with("top_") => shows(view.top(square), &name[4..]),
                _ if name.starts_with("back_") => shows(view.back(square), &name[5..]),
                "tokens" => token.is_some_and(|token| token.player == whose).into(),
                "waiting" => token.is_some_and(|token| token.wait > 0).into(),
                "waiting_long" => token.is_some_and(|token| token.wait > 1).into(),
                "turns_left" => (turns_left >> (at.rank() * 7 + at.file()) & 1) as u8,
                "start" => view.at_start(whose),
                "target" => view.in_target(whose),
                "moves_left" => view.moves_left(),
                "two_sided" => view.two_sided().into(),
                _ => (side == viewer).into(),
            }
        }
        _ => unreachable!("a third game"),
    }
}

#[test]
fn both_players_planes_show_what_their_names_say() {
    for position in positions().iter().step_by(3) {
        let (layout, view) = (Layout::of(position), position.view());
        let [_, height, width] = layout.shape();
        for viewer in Player::BOTH {
            let observation = observe(position, viewer);
            for (plane, &(name, high)) in observation.chunks(width * height).zip(layout.planes()) {
                for (number, &entry) in plane.iter().enumerate() {
                    let at = Square::new((number % width) as u8, (number / width) as u8).unwrap();
                    let expected = expected_entry(&view, position.side(), viewer, name, at);
                    assert_eq!(entry, expected, "{name} at {at} for {viewer} in {position}");
                    assert!(entry <= high);
                }
            }
        }
    }
}

#[test]
fn equal_observations_have_equal_masks() {
    let mut seen = HashMap::new();
    let mut repeats = 0;
    for position in positions() {
        for image in [position, transform(&position, 1).unwrap()] {
            let key = (Layout::of(&image), observe(&image, image.side()));
            if let Some(earlier) = seen.insert(key, mask(&image)) {
                assert_eq!(earlier, mask(&image), "{image}");
                repeats += 1;
            }
        }
    }
    assert!(repeats > 1000);
}

#[test]
fn symmetries_agree_on_positions_observations_and_play() {
    for position in positions().iter().step_by(2) {
        let layout = Layout::of(position);
        for symmetry in 0..layout.symmetries() {
            let image = transform(position, symmetry).unwrap();
            assert_eq!(image.to_string().parse::<Position>().unwrap(), image);
            let squares = layout.square_sources(symmetry).unwrap();
            let moved: Vec<u8> = observe(position, position.side())
                .chunks(squares.len())
                .flat_map(|plane| squares.iter().map(|&source| plane[source]))
                .collect();
            assert_eq!(observe(&image, image.side()), moved, "{symmetry} of {position}");
            let (legal, legal_in_image) = (mask(position), mask(&image));
            for (action, &source) in layout.action_sources(symmetry).unwrap().iter().enumerate() {
                assert_eq!(legal_in_image[action], legal[source]);
                if legal[source] {
                    let after = position.play(move_of(position, source).unwrap()).unwrap();
                    let image_after = image.play(move_of(&image, action).unwrap()).unwrap();
                    assert_eq!(transform(&after, symmetry).unwrap(), image_after);
                }
            }
        }
    }
}

#[test]
fn bad_sizes_and_numbers_are_refused() {
    let mut options = TrailsOptions::default();
    options.width = 5;
    let position = options.deal(1).unwrap();
    let reason = |error: Error| error.to_string();
    assert!(
        reason(write_legal_mask(&position, &mut [0u8; 41]).unwrap_err()).contains("40 entries")
    );
    assert!(write_observation(&position, Player::Red, &mut [0f32; 3]).is_err());
    assert!(reason(move_of(&position, 256).unwrap_err()).contains("from 0 to 39"));
    assert!(reason(transform(&position, 4).unwrap_err()).contains("from 0 to 3"));
}
