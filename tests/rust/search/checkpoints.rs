//! A proof's checkpoint.

use std::fs;
use std::path::Path;

use stalemaze_engine::{
    Algorithm, Error, Limits, Monitor, Position, Result, SearchResult, SolveOptions,
};

use super::solver::solve;
use super::{engine, engine_with};

/// The position of `proof-1.smzp`, which holds its finished proof.
const SAVED: &str = "trails ...../...../...../...../..... r wild rb";

fn resume(path: &Path, position: &Position, seed: u64, nodes: u64) -> Result<SearchResult> {
    let mut engine = engine_with(|options| options.seed = seed);
    solve(&mut engine, position, Limits::nodes(nodes), |it| it.checkpoint = Some(path.into()))
}

#[test]
fn a_proof_goes_on_from_its_checkpoint() {
    let (folder, position) = (tempfile::tempdir().unwrap(), SAVED.parse().unwrap());
    let whole = engine(Algorithm::Minimax).solve(&position, Limits::default()).unwrap();
    let path = folder.path().join("proof.smzp");
    let mut pieces = (0..12).map(|_| resume(&path, &position, 5, whole.nodes / 4).unwrap());
    assert!(!pieces.next().unwrap().proven);
    assert_eq!(pieces.find(|it| it.proven).map(|it| it.value), Some(whole.value));
}

#[test]
fn a_released_checkpoint_still_proves_its_position() {
    let (folder, position) = (tempfile::tempdir().unwrap(), SAVED.parse().unwrap());
    let path = folder.path().join("proof.smzp");
    assert!(!resume(&path, &position, 0, 500).unwrap().proven);
    fs::write(&path, include_bytes!("../../samples/proof-1.smzp")).unwrap();
    let result = resume(&path, &position, 0, 500).unwrap();
    assert_eq!((result.proven, result.value), (true, -1.0));
}

#[test]
fn a_bad_checkpoint_is_refused_and_left_alone() {
    let (folder, sound) =
        (tempfile::tempdir().unwrap(), include_bytes!("../../samples/proof-1.smzp"));
    let (path, mut flipped) = (folder.path().join("proof.smzp"), sound.to_vec());
    flipped[sound.len() / 2] ^= 1;
    for (bytes, position, seed, cause) in [
        (&flipped[..], SAVED, 0, "damaged"),
        (&sound[..sound.len() - 13], SAVED, 0, "damaged"),
        (b"my notes", SAVED, 0, "not a proof's checkpoint"),
        (sound, &SAVED.replace("wild", "long"), 0, "another position"),
        (sound, SAVED, 1, "another seed"),
    ] {
        fs::write(&path, bytes).unwrap();
        let refusal = resume(&path, &position.parse().unwrap(), seed, 500).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}

#[test]
fn a_small_table_throws_no_saved_result_away() {
    let (folder, position) = (tempfile::tempdir().unwrap(), SAVED.parse().unwrap());
    let path = folder.path().join("proof.smzp");
    assert!(resume(&path, &position, 0, u64::MAX).unwrap().proven);
    let size = fs::metadata(&path).unwrap().len();
    for algorithm in [Algorithm::Minimax, Algorithm::Mcts] {
        let mut small = engine_with(|it| (it.hash_mb, it.algorithm) = (1, algorithm));
        solve(&mut small, &position, Limits::nodes(9), |it| it.checkpoint = Some(path.clone()))
            .unwrap();
        assert!(fs::metadata(&path).unwrap().len() >= size, "{algorithm}");
    }
}

/// Does something to the file while the proof runs, and keeps the warnings.
struct Meddler<F>(Option<F>, Vec<String>);

impl<F: FnOnce()> Monitor for Meddler<F> {
    fn progress(&mut self, _: &[SearchResult]) {
        self.0.take().into_iter().for_each(|meddle| meddle());
    }

    fn warn(&mut self, failure: &Error) {
        self.1.push(failure.to_string());
    }
}

fn meddle(path: &Path, nodes: u64, with: impl FnOnce()) -> (Result<SearchResult>, Vec<String>) {
    let (mut options, mut monitor) = (SolveOptions::default(), Meddler(Some(with), Vec::new()));
    options.checkpoint = Some(path.into());
    let (position, limits) = (SAVED.parse().unwrap(), Limits::nodes(nodes));
    let result = engine(Algorithm::Minimax).solve_with(&position, limits, options, &mut monitor);
    assert!(monitor.0.is_none());
    (result, monitor.1)
}

#[test]
fn a_second_proof_cannot_share_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.smzp");
    let second = || {
        let refusal = resume(&path, &SAVED.parse().unwrap(), 0, 500).unwrap_err().to_string();
        assert!(refusal.contains("is writing to this file"), "{refusal}");
    };
    assert!(meddle(&path, 500, second).0.is_ok());
}

#[cfg(unix)]
#[test]
fn only_a_finished_proof_outlives_a_failed_save() {
    let run = |nodes| {
        let folder = tempfile::tempdir().unwrap();
        meddle(&folder.path().join("proof.smzp"), nodes, || fs::remove_dir_all(&folder).unwrap())
    };
    let (finished, warnings) = run(u64::MAX);
    assert!(finished.unwrap().proven && warnings.len() == 1, "{warnings:?}");
    assert!(matches!(run(500).0, Err(Error::File { .. })));
}
