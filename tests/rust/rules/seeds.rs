//! A seed means the same on every platform and in every release. These values must never change.

use stalemaze_engine::{CardmazeOptions, Game, TrailsOptions};

use super::{mv, sorted_moves};

#[test]
fn trails_deals() {
    let mut large = TrailsOptions::variant("2-4").unwrap();
    (large.width, large.height) = (11, 5);
    assert_eq!(
        TrailsOptions::default().deal(7).unwrap().to_string(),
        "trails ..x...../......../......../......../......../.....x../x....x../......x. r long rb"
    );
    assert_eq!(
        large.deal(u64::MAX).unwrap().to_string(),
        "trails x.x...x...x/.x....x..x./x......xx../....x.x..../x..xx...... r wild rb"
    );
}

#[test]
fn cardmaze_deals() {
    let dealt = CardmazeOptions::default().deal(7).unwrap().to_string();
    assert_eq!(
        dealt,
        "cardmaze BeTxBnNeBeBwNn/NnKsTxNwNnBeKn/KsNeNsKnLnLnTx/CeLnKsBnBsCnCe/LnCnCnKsBeLwLn/NsLnLeNsBnLnCn/BeNnBsNsKsTxBw - S,S,S,S S,S,S,S r 0 1"
    );
}

#[test]
fn dice_and_backs() {
    let mut game = Game::new(CardmazeOptions::variant("2").unwrap().deal(7).unwrap(), 1);
    for _ in 0..20 {
        game.play(mv(sorted_moves(game.position()).last().unwrap())).unwrap();
    }
    let chance = game.history().iter().filter(|(mv, _)| mv.is_chance());
    let chance: Vec<String> = chance.map(|(mv, _)| mv.to_string()).collect();
    assert_eq!(
        chance.join(" "),
        "roll:1 show:Ke roll:1 show:Bw roll:4 show:Nw show:Bs roll:1 roll:3 show:Tx show:Ks roll:1 roll:1 roll:6 roll:1 show:Ns roll:3"
    );
}

#[test]
fn fair_deals() {
    let mut options = CardmazeOptions::default();
    options.fair = true;
    assert_eq!(
        options.deal(7).unwrap().to_string(),
        "cardmaze NwTxBnKsNeLeBe/KeKnLeNeLsCnLn/NsCnNeCeLsBsKe/BnKeNnNwBeCeTx/NeLeTxKwCeCeLs/TxCnBwLnTxKnTx/LwLnLsCnCnLnLw - S,S,S,S S,S,S,S r 0 1"
    );
}
