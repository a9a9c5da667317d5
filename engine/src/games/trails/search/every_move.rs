//! Proving each legal move, and mirror images only once.

use super::Root;
use crate::core::{State, sorted};
use crate::games::trails::alpha_beta::RootMove;
use crate::games::trails::grid::Grid;
use crate::games::trails::solver::dfs::NodeType;
use crate::games::trails::solver::symmetry::{mirrored, symmetries};
use crate::games::trails::solver::tuning::easy_proof;
use crate::games::trails::state::Trails;
use crate::search::{Aim, Line};

/// Puts after each line those of the moves that mirror it.
pub(super) fn with_mirror_images<B: Grid>(root: &Trails<B>, lines: Vec<Line>) -> Vec<Line> {
    let mut all: Vec<Line> = Vec::new();
    for line in lines {
        let images = symmetries(root).map(|image| mirrored(&line.moves, image));
        for moves in std::iter::once(line.moves.clone()).chain(images) {
            if all.iter().all(|it| it.moves[0] != moves[0]) {
                all.push(Line { moves, ..line });
            }
        }
    }
    all
}

impl<B: Grid> Root<'_, '_, B> {
    /// The open moves take turns with growing shares, so that a hard one holds up no easy ones.
    pub(super) fn solve_every_move(&mut self) {
        let (root, deadline) = (self.root, self.solver.deadline);
        let mut share = easy_proof(root.free.count());
        while !self.moves.iter().all(RootMove::is_proven) {
            let open: Vec<u8> =
                self.moves.iter().filter(|it| !it.is_proven()).map(|it| it.to).collect();
            for to in open {
                let before = self.nodes();
                if self.solver.searcher.meter.stopped || before >= deadline {
                    return;
                }
                self.solver.deadline = deadline.min(before.saturating_add(share));
                if let Some(wins) = self.solver.wins_by(root, &root.after(to.into()), NodeType::All)
                {
                    self.mark(to, wins, self.nodes() - before);
                    self.report();
                }
            }
            share = share.saturating_mul(4);
        }
    }

    /// Each move's line, with its distance if that is asked for.
    pub(super) fn conclude_every_move(&mut self) -> Vec<Line> {
        let (root, mut lines) = (self.root, Vec::new());
        self.solver.deadline = u64::MAX;
        for it in self.moves.clone() {
            let is_timed = self.task.aim == Aim::Distance && it.is_proven();
            let distance = is_timed.then(|| self.solver.find_distance(root, &mut [it])).flatten();
            lines.push(match it.is_proven() {
                true => self.solver.proven_line(root, &it, distance),
                false => self.open_line(&it),
            });
        }
        // Quick wins and long defences come first. The results are sorted by value afterwards.
        let rank = |it: &Line| it.distance.map_or(i32::MAX, |plies| plies as i32 * it.value as i32);
        sorted(&lines, |a, b| rank(a).cmp(&rank(b)))
    }
}
