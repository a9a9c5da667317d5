//! The rules in words say what holds in the position's own variant, and nothing else.

use stalemaze_engine::{DealOptions, Game, GameKind, Move, Position};

use super::{mv, position};

fn dealt(game: GameKind, variant: &str) -> Position {
    DealOptions::variant(game, Some(variant)).unwrap().deal(1).unwrap()
}

fn all_words(position: &Position) -> String {
    [position.rules(), position.instructions()].concat().join(" ")
}

#[test]
fn trails_names_only_the_jumps_that_it_allows() {
    let phrases = ["touches one of your balls", "wherever you land", "any row of", "violet star"];
    for (options, named) in [
        ("none -", [true, false, false, false]),
        ("wild rb", [true, true, false, true]),
        ("long rb nojump", [false, false, true, true]),
    ] {
        let words = all_words(&position(&format!("trails ..../..../..../.... r {options}")));
        assert_eq!(phrases.map(|it| words.contains(it)), named, "{options}");
    }
}

#[test]
fn cardmaze_names_backs_only_where_cards_have_them_and_its_own_limit() {
    for (variant, two_sided) in [("1", false), ("2", true), ("3", false), ("4", true)] {
        let words = all_words(&dealt(GameKind::Cardmaze, variant));
        let named = ["turns over", "folded corner", "small card"].map(|it| words.contains(it));
        assert_eq!(named, [two_sided; 3], "{variant}");
        assert!(words.contains("hourglass") && words.contains("after turn 1000"));
    }
    let short = position(&format!("{} limit=40", dealt(GameKind::Cardmaze, "1")));
    assert!(all_words(&short).contains("after turn 40."));
}

#[test]
fn the_last_instruction_spells_moves_that_parse() {
    for (game, variant, examples) in [
        (GameKind::Trails, "3-2", "d4 d4d7"),
        (GameKind::Cardmaze, "1", "Sa1 Sg7 c3c4 c3c3 g7T Tg7 pass"),
    ] {
        let typing = dealt(game, variant).instructions().pop().unwrap();
        let words = typing.split(|it: char| !it.is_alphanumeric());
        let moves: Vec<_> = words.filter(|word| word.parse::<Move>().is_ok()).collect();
        assert_eq!(moves.join(" "), examples);
    }
}

#[test]
fn the_standing_follows_each_phase() {
    let walled_in = "cardmaze {cards} - S,S,S,S S,S,S,a1 r 0 1 limit=1";
    let walled_in = walled_in.replace("{cards}", &vec!["Nn".repeat(7); 7].join("/"));
    let scripts: [(&str, &[(&str, &str)]); 3] = [
        (
            "trails xxxx/xxxx/xxxx/.... r none - nojump",
            &[
                ("a1", "Blue to place its token."),
                ("d1", "Blue to slide one square."),
                ("d1c1", "Red to move."),
                ("a1b1", "Red wins: Blue cannot move."),
            ],
        ),
        (
            &walled_in,
            &[
                ("roll:4", "Red rolled 4 and must pass."),
                ("pass", "The game is drawn: the last turn is over."),
            ],
        ),
        (
            &dealt(GameKind::Cardmaze, "1").to_string(),
            &[("roll:1", "Red rolled 1 and has 1 move left."), ("Sa1", "Blue to roll.")],
        ),
    ];
    for (start, script) in scripts {
        let mut game = Game::with_outside_dice(position(start));
        for &(ply, standing) in script {
            game.play(mv(ply)).unwrap();
            assert_eq!(game.standing(), standing);
        }
    }
}

#[test]
fn each_rule_option_changes_the_words() {
    let [trails, cardmaze] = [dealt(GameKind::Trails, "3-2"), dealt(GameKind::Cardmaze, "1")];
    for (start, option, phrase, is_added) in [
        (trails, "shared", "spends it for both", true),
        (cardmaze, "die=4", "4-sided die", true),
        (cardmaze, "wait=1", "all of your next", false),
        (cardmaze, "maystop", "all to be used", false),
        (cardmaze, "maystop", "pass gives up the rest of a turn", true),
    ] {
        let says = |it: Position| all_words(&it).contains(phrase);
        let changed = position(&format!("{start} {option}"));
        assert_eq!([says(start), says(changed)], [!is_added, is_added], "{option}");
    }
}
