//! Every refusal of the notation, and the reasons given for illegal moves.

use stalemaze_engine::{Error, Move, Position};

use super::{mv, position};

fn assert_refused(text: &str, cause: &str) {
    match text.parse::<Position>() {
        Err(Error::InvalidPosition(found)) => assert!(found.contains(cause), "{text}: {found}"),
        other => panic!("{text}: {other:?}"),
    }
}

fn assert_illegal(text: &str, cases: &[(&str, &str)]) {
    for (tried, cause) in cases {
        match position(text).play(mv(tried)) {
            Err(Error::IllegalMove { reason, .. }) => {
                assert!(reason.contains(cause), "{tried}: {reason}")
            }
            other => panic!("{tried} in {text}: {other:?}"),
        }
    }
}

/// Seven rows of `filler` that end in the given faces of a1, b1 and so on.
fn faces(filler: &str, first_rank: &str) -> String {
    let row = filler.repeat(7);
    format!("{}/{first_rank}{}", [row.as_str(); 6].join("/"), &row[first_rank.len()..])
}

fn one_sided(first_rank: &str, rest: &str) -> String {
    format!("cardmaze {} - {rest}", faces("Bn", first_rank))
}

fn two_sided(tops: &str, backs: &str, rest: &str) -> String {
    format!("cardmaze {} {} {rest}", faces("Bn", tops), faces("??", backs))
}

#[test]
fn trails_notation() {
    for (fields, cause) in [
        ("..../..../..../...q r none -", "unknown character 'q'"),
        ("..../..../..../.... r none", "4 fields"),
        ("..../..../..../.... x none -", "SIDE"),
        ("..../..../..../.... r high -", "SPECIAL"),
        ("..../..../..../.... r long x", "LEFT"),
        ("..../..../..../.... r none - jump", "unknown option"),
        ("..../..../..../.... r none - nojump nojump", "twice"),
        ("..../..../..../.... r long rb shared nojump shared", "shared is given twice"),
        ("..../..../..../.... r none - shared", "needs a special jump"),
        ("..../..../..../.... r long b shared", "LEFT must be rb or -"),
        ("..../..../...../.... r none -", "unequal length"),
        (".../.../.../... r none -", "out of range"),
        ("..../..../.... r none -", "out of range"),
        ("............/............/............/............ r none -", "out of range"),
        ("RR../..../..../.... b none -", "more than one token"),
        ("RBB./..../..../.... b none -", "more than one token"),
        ("B.../..../..../.... r none -", "B without R"),
        ("Rr../..../..../.... b none -", "both tokens"),
        ("..../..../..../.... b none -", "contradicts the phase"),
        ("R.../..../..../.... r none -", "contradicts the phase"),
        ("RB../..../..../.... r none -", "contradicts the phase"),
        ("..../..../..../.... r none rb", "LEFT must be -"),
        ("xxxx/xxxx/xxxx/xxx. r none -", "fewer free squares"),
        ("xxxx/xxxx/xxxx/xxxR b none -", "fewer free squares"),
    ] {
        assert_refused(&format!("trails {fields}"), cause);
    }
    assert_refused("", "empty");
    assert_refused("chess 8/8", "unknown game");
    assert_refused(&"x".repeat(5000), "over 4096 bytes");
}

#[test]
fn cardmaze_notation() {
    for (first_rank, rest, cause) in [
        ("", "S,S,S,S S,S,S,S r 0", "7 fields"),
        ("", "S,S,S,S S,S,S,S r 0 1 fast", "unknown option"),
        ("", "S,S,S,S S,S,S,S r 0 1 maystop=1", "unknown option"),
        ("", "S,S,S,S S,S,S,S r 0 1 die=6 wait=1 die=6", "die is given twice"),
        ("", "S,S,S,S S,S,S,S r 0 1 die=1", "die must be from 2 to 6"),
        ("", "S,S,S,S S,S,S,S r 0 1 wait=3", "wait must be from 1 to 2"),
        ("", "S,S,S,S S,S,S,S r 5 1 die=4", "LEFT must be from 0 to 4"),
        ("Tx", "S,S,S,a1~~ S,S,S,S r 1 1 wait=1", "above 1"),
        ("B!", "S,S,S,S S,S,S,S r 0 1", "unknown"),
        ("Cs", "S,S,S,S S,S,S,S r 0 1", "unknown face"),
        ("", "S,S,S,S S,S,S,S x 0 1", "SIDE"),
        ("", "S,S,S,h1 S,S,S,S r 0 1", "unknown token"),
        ("", "S,S S,S,S,S r 0 1", "four tokens"),
        ("", "S,S,S,S,a1 S,S,S,S r 0 1", "four tokens"),
        ("", "S,S,a1,a1 S,S,S,S r 0 1", "two tokens are on a1"),
        ("", "S,S,S,a1 S,S,S,a1 r 0 1", "two tokens are on a1"),
        ("", "S,S,S,S S,S,S,T r 0 1", "more than four"),
        ("Tx", "S,S,S,a1~~~ S,S,S,S r 0 1", "above 2"),
        ("", "S,S,S,a1~ S,S,S,S r 0 1", "not a train"),
        ("??", "S,S,S,a1 S,S,S,S r 1 1", "two-sided"),
        ("", "S,S,S,S S,S,S,S r 7 1", "LEFT"),
        ("", "S,S,S,S S,S,S,S r -1 1", "LEFT"),
        ("", "S,S,S,S S,S,S r 1 1", "LEFT must be 0"),
        ("", "S,S,S,S S,S,S,S r 1 6 limit=5", "LEFT must be 0"),
        ("", "S,S,S,S S,S,S,S r 0 0", "TURN"),
        ("", "S,S,S,S S,S,S,S r 0 1 limit=0", "the limit"),
        ("", "S,S,S,S S,S,S,S r 0 7 limit=5", "more than one above"),
        ("", "T,T,T,T T,T,T,T r 0 1", "both players"),
        ("", "S,S,S S,S,S r 0 1", "both players"),
        ("", "S,S,S,S S,S,S b 0 1", "SIDE must be the winner"),
        ("", "S,S,S,S S,S,S r 0 6 limit=5", "above the limit"),
    ] {
        assert_refused(&one_sided(first_rank, rest), cause);
    }
    for (tops, backs, rest, cause) in [
        ("", "Be", "S,S,S,S S,S,S,S r 0 1", "one kind"),
        ("??", "Kn", "S,S,S,S S,S,S,a1 r 1 1", "not under the mover's token"),
        ("????", "KnKn", "S,S,a1,b1 S,S,S,S r 1 1", "second"),
        ("??", "??", "S,S,S,a1 S,S,S,S r 1 1", "over a back ??"),
        ("??", "Kn", "S,S,S,a1 S,S,S r 0 1", "finished game"),
    ] {
        assert_refused(&two_sided(tops, backs, rest), cause);
    }
    let start = one_sided("", "S,S,S,S S,S,S,S r 0 1");
    assert_refused(&start.replacen("BnBnBnBnBnBnBn/", "", 1), "7 rows");
    assert_refused(&start.replacen("Bn", "", 1), "7 faces");
    assert_eq!(
        position(&one_sided("", "b2,S,a3,S S,S,S,S r 0 1 limit=1000")).to_string(),
        one_sided("", "S,S,a3,b2 S,S,S,S r 0 1")
    );
}

#[test]
fn move_notation() {
    for text in
        ["", "d", "d0", "d04", "l1", "a12", "d4d", "d4d5d6", "roll:", "roll:10", "show:Cs", "é4"]
    {
        assert!(matches!(text.parse::<Move>(), Err(Error::InvalidMove(_))), "{text}");
    }
    for (typed, meant) in
        [(" D4-D7 ", "d4d7"), ("a10 a11", "a10a11"), ("sa1", "Sa1"), ("G7t", "g7T")]
    {
        assert_eq!(mv(typed).to_string(), meant);
    }
}

#[test]
fn illegal_trails_moves_say_why() {
    assert_illegal(
        "trails x.../..../..../.... r none -",
        &[("a4", "taken"), ("e1", "off the 4x4"), ("a1a2", "place")],
    );
    assert_illegal("trails R.../..../..../B... b none -", &[("a1c1", "exactly one square")]);
    assert_illegal("trails Rxx./xxx./xxx./bB.. r none -", &[("a4a3", "stalemated")]);
    let board = "trails ...bB/...../...x./x.x../Rxx..";
    assert_illegal(
        &format!("{board} r wild b"),
        &[
            ("b2", "both squares"),
            ("e5e4", "red's token is on a1"),
            ("a1a1", "must leave"),
            ("a1b3", "straight"),
            ("a1a4", "blocks"),
            ("a1a3", "touches none"),
            ("a1a3", "spent the wild jump"),
            ("a1d1", "only a long jump"),
            ("pass", "no pass"),
            ("roll:3", "Cardmaze"),
        ],
    );
    assert_illegal(&format!("{board} r none - nojump"), &[("a1a3", "turned off")]);
}

#[test]
fn illegal_cardmaze_moves_say_why() {
    assert_illegal(
        &one_sided("", "S,S,S,S S,S,S,S r 0 1"),
        &[("Sa1", "rolled first"), ("roll:7", "1 to 6")],
    );
    assert_illegal(&one_sided("", "S,S,S,S S,S,S r 0 1"), &[("roll:1", "over")]);
    assert_illegal(
        &two_sided("??", "Kn", "S,S,S,a1 S,S,S,S r 1 1"),
        &[("a1a2", "shown first"), ("show:Ke", "front's kind")],
    );
    assert_illegal(
        &one_sided("BeTxTx", "S,a1,b1~,c1 S,S,S,d4 r 3 1"),
        &[
            ("Sa1", "occupied"),
            ("Sg7", "through a1"),
            ("Tg7", "no token in its target"),
            ("a1b1", "own token"),
            ("a1a2", "leads one square east"),
            ("b1b2", "waiting"),
            ("c1c1", "cannot be rotated"),
            ("c1T", "over g7"),
            ("d4d5", "no token on d4"),
            ("a1a8", "off the 7x7"),
            ("pass", "only when"),
            ("roll:2", "no roll"),
        ],
    );
}

#[test]
fn options_are_read_in_any_order_and_written_in_one() {
    let (trails, cardmaze) =
        ("trails ..../..../..../.... r wild rb", one_sided("", "S,S,S,S S,S,S,S r 0 1"));
    for (start, given, written) in [
        (trails, "shared nojump", " nojump shared"),
        (&cardmaze, "maystop wait=1 die=3 limit=9", " limit=9 die=3 wait=1 maystop"),
        (&cardmaze, "wait=2 die=6 limit=1000", ""),
    ] {
        assert_eq!(position(&format!("{start} {given}")).to_string(), format!("{start}{written}"));
    }
}

#[test]
fn a_refusal_speaks_of_the_options_in_force() {
    let spent = "trails ...B/x..b/x.../R... r long - shared";
    assert_illegal(spent, &[("a1a4", "the game's one long jump")]);
    let two_sides = one_sided("", "S,S,S,S S,S,S,S r 0 1 die=2");
    assert_illegal(&two_sides, &[("roll:3", "shows 1 to 2"), ("Sa1", "as in roll:2")]);
}
