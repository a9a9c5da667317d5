//! The best-first search with which Trails is played at full strength, until it is proven.
//!
//! It is Monte-Carlo graph search: PUCT on a graph, so that transpositions share their visits.
//! Its means average out the network's noise, which minimax would pick out. A node that has had
//! enough visits for its size goes to the solver, which in turn orders its moves by this search.

use super::alpha_beta::{RootMove, WIN, line_from};
use super::features::{Evaluation, policy};
use super::graph::{Edge, Estimate, SharedEdge, WON};
use super::grid::Grid;
use super::move_list::{MoveList, insert_sorted};
use super::solver::counting::decide_by_counting;
use super::solver::dfs::{NodeType, Solver};
use super::solver::tuning::*;
use super::state::{Trails, TrailsPhase};
use crate::core::{Cpu, MAX_ACTIONS, State, sorted, with_cpu};
use crate::search::{Accumulator, Line, ONE, expected_score};

/// The highest score of an open position.
const OPEN: f32 = WON as f32 - 1.0;
/// A search is given no more visits, so that no count overflows.
const MAX_VISITS: u32 = 1 << 31;

#[inline(always)]
fn settled(wins: bool) -> i16 {
    if wins { WON } else { -WON }
}

#[inline(always)]
fn to_score(logit: i32) -> i16 {
    (OPEN * expected_score(logit * VALUE_SHARPNESS / 16)) as i16
}

/// The edges of moves that are sorted by their logits.
#[inline(always)]
fn with_priors(moves: &MoveList) -> impl Iterator<Item = Edge> {
    let (mut roots, mut total) = ([0.0; MAX_ACTIONS], 0.0);
    for (root, it) in roots.iter_mut().zip(moves) {
        // (1 - x/16)^16 stands in for exp(-x), which differs between platforms.
        *root = (1.0 - (moves[0].score - it.score) as f32 * (POLICY_SHARPNESS / (32 * ONE) as f32))
            .max(0.0);
        for _ in 0..4 {
            *root *= *root;
        }
        total += *root * *root;
    }
    let scale = 254.0 / total.sqrt();
    moves.iter().enumerate().map(move |(rank, it)| Edge {
        to: it.to,
        root_of_prior: 1 + (roots[rank % MAX_ACTIONS] * scale) as u8,
        ..Edge::default()
    })
}

/// The slot of the edge to search next. Edges are first tried in their order.
#[inline(always)]
fn select(edges: &[SharedEdge], Estimate { score, visits }: Estimate, c_puct: f32) -> usize {
    let score = f32::from(score) / OPEN;
    let doubt = 1.0 - score * score * CERTAINTY_DAMPING;
    let exploration = OPEN / (255.0 * 255.0) * doubt * c_puct * (visits as f32).sqrt();
    let (mut best, mut highest) = (0, f32::MIN);
    for (slot, edge) in edges.iter().map(SharedEdge::get).enumerate() {
        let mean = if edge.visits == 0 {
            OPEN * (score - doubt * FIRST_PLAY_REDUCTION)
        } else {
            f32::from(edge.score)
        };
        // A thread that is below an edge counts as a virtual loss.
        let bonus = exploration * f32::from(edge.root_of_prior).powi(2)
            - if edge.is_busy { OPEN + mean } else { 0.0 };
        let urgency =
            if edge.score == -WON { f32::MIN } else { mean + bonus / (1 + edge.visits) as f32 };
        best = std::hint::select_unpredictable(urgency > highest, slot, best);
        highest = highest.max(urgency);
        if edge.visits == 0 && !edge.is_busy && edge.score != -WON {
            break;
        }
    }
    best
}

/// The mean of a node's static evaluation and its edges' scores, weighted by their visits. An edge
/// that has turned out to lose counts once.
#[inline(always)]
fn back_up(static_eval: i16, edges: &[SharedEdge], is_complete: bool) -> i16 {
    let (mut sum, mut total, mut lost) = (i64::from(static_eval), 1, 0);
    for edge in edges.iter().map(SharedEdge::get).take_while(|it| it.visits > 0) {
        if edge.score == WON {
            return WON;
        }
        let weight = if edge.score == -WON { 1 } else { i64::from(edge.visits) };
        (sum, total) = (sum + weight * i64::from(edge.score), total + weight);
        lost += usize::from(edge.score == -WON);
    }
    match lost == edges.len() {
        true => i16::from(!is_complete) - WON,
        false => (sum as f32 / total as f32).clamp(-OPEN, OPEN) as i16,
    }
}

/// The root's edges, which each thread has for itself.
pub struct Top {
    edges: Vec<SharedEdge>,
    static_eval: i16,
    pub estimate: Estimate,
}

impl Top {
    /// Whether more visits would tell nothing, so that only the proof is left to do.
    pub fn is_spent(&self) -> bool {
        self.estimate.score.abs() == WON || self.estimate.visits >= MAX_VISITS
    }
}

impl Solver<'_, '_> {
    /// The root of a search among `moves`, which have their static evaluations.
    pub fn top<B: Grid>(&mut self, root: &Trails<B>, moves: &[RootMove]) -> Top {
        let (mut sorted, targets) = (MoveList::new(), B::of(moves.iter().map(|it| it.to)));
        let logits = policy(self.searcher.backend, self.searcher.network, root, targets);
        moves.iter().for_each(|it| insert_sorted(&mut sorted, it.to, logits[usize::from(it.to)]));
        let edges: Vec<_> = moves.iter().map(|_| SharedEdge::default()).collect();
        for (slot, edge) in edges.iter().zip(with_priors(&sorted)) {
            let value = moves.iter().find(|it| it.to == edge.to).map_or(0, |it| it.value);
            slot.set(Edge { score: to_score(value), visits: 1, ..edge });
        }
        let static_eval = to_score(moves[0].value);
        Top {
            edges,
            static_eval,
            estimate: Estimate { score: static_eval, visits: moves.len() as u32 },
        }
    }

    /// Searches until the root has so many visits, and sorts the moves by theirs. Their values
    /// stay short of a proof.
    pub fn grow<B: Grid>(
        &mut self,
        root: &Trails<B>,
        top: &mut Top,
        moves: &mut [RootMove],
        visits: u32,
    ) {
        let visits = visits.min(MAX_VISITS);
        for slot in &top.edges {
            if let Some(proven) = moves.iter().find(|it| it.to == slot.get().to && it.is_proven()) {
                slot.set(Edge { score: settled(proven.value == WIN), ..slot.get() });
            }
        }
        while top.estimate.visits < visits
            && top.estimate.score.abs() < WON
            && !self.searcher.meter.stopped
        {
            top.estimate.visits += self.follow(root, &top.edges, top.estimate, visits, ROOT_C_PUCT);
            top.estimate.score = back_up(top.static_eval, &top.edges, true);
        }
        let mut edges = [Edge::default(); 128];
        top.edges.iter().map(SharedEdge::get).for_each(|edge| edges[usize::from(edge.to)] = edge);
        let edge_of = |it: &RootMove| edges[usize::from(it.to)];
        for it in moves.iter_mut().filter(|it| !it.is_proven()) {
            it.value = logit_of(edge_of(it).score);
        }
        // A lower confidence bound, which trusts a score as far as its visits go.
        let merit = |Edge { score, visits, .. }| match score.abs() {
            WON => i32::from(score) * 100,
            _ => i32::from(score) - (OPEN * CONFIDENCE_MARGIN / (visits as f32).sqrt()) as i32,
        };
        let best_first = sorted(moves, |a, b| merit(edge_of(b)).cmp(&merit(edge_of(a))));
        moves.copy_from_slice(&best_first);
    }

    /// Gives a position up to so many visits, or fewer once it is clearly won or lost. Returns the
    /// log-odds of the moves that were tried.
    pub(super) fn explore<B: Grid>(&mut self, state: &Trails<B>, most: u32) -> MoveList {
        let (mut visits, mut tried) = (0, MoveList::new());
        self.is_ordering = true;
        while visits < most && !self.searcher.meter.stopped {
            let more = (visits.max(most / 16)).clamp(1, most - visits);
            let score = self.visit(state, visits, more).score;
            visits += more;
            if visits > 1 && score.abs() > to_score(CLEAR) {
                break;
            }
        }
        self.is_ordering = false;
        for edge in self.graph.tried(state.key()) {
            let margin = ONE / (edge.visits + 1).isqrt() as i32;
            insert_sorted(&mut tried, edge.to, logit_of(edge.score) - margin);
        }
        tried
    }

    /// A move followed by the most visited replies.
    pub(super) fn likeliest_line<B: Grid>(&self, root: &Trails<B>, first: &RootMove) -> Line {
        let most_visited = |key| self.graph.tried(key).max_by_key(|it| it.visits);
        let moves = line_from(root, first.to, &|state| Some(most_visited(state.key())?.to));
        Line::new(moves, expected_score(first.value), false)
    }

    /// Searches below the most urgent edge, and returns the visits spent. A busy node sends several
    /// at once, which saves most of the way down and keeps threads out of each other's way.
    #[inline(always)]
    fn follow<B: Grid>(
        &mut self,
        state: &Trails<B>,
        edges: &[SharedEdge],
        estimate: Estimate,
        goal: u32,
        c_puct: f32,
    ) -> u32 {
        let slot = &edges[select(edges, estimate, c_puct)];
        let edge = slot.get();
        let visits = (1 + edge.visits / VISITS_PER_BATCH).min(goal - estimate.visits);
        // After a race the edge may be another position's.
        if edge.score == -WON || edge.to >= B::STRIDE * B::STRIDE || !state.free.has(edge.to) {
            self.searcher.meter.tick();
            return visits;
        }
        slot.set(Edge { is_busy: true, ..edge });
        let child = state.after(edge.to.into());
        let below = self.visit(&child, edge.visits, visits);
        let mut score = if child.side == state.side { below.score } else { -below.score };
        // The edge remembers the visits that a full graph has dropped.
        let (all, kept) = (i64::from(edge.visits + visits), i64::from(below.visits));
        if kept < all && edge.visits > 0 && score.abs() < WON {
            score = ((i64::from(edge.score) * (all - kept) + i64::from(score) * kept) / all) as i16;
        }
        slot.set(Edge {
            is_busy: false,
            score,
            visits: (slot.get().visits + visits).min(MAX_VISITS),
            ..edge
        });
        visits
    }

    /// What is known of a position, to which an edge has sent `earlier` visits and now sends `more`.
    fn visit<B: Grid>(&mut self, state: &Trails<B>, earlier: u32, more: u32) -> Estimate {
        with_cpu!(self.searcher.backend, cpu => self.visit_node(cpu, state, earlier, more))
    }

    #[inline(always)]
    fn visit_node<B: Grid>(
        &mut self,
        cpu: impl Cpu,
        state: &Trails<B>,
        earlier: u32,
        more: u32,
    ) -> Estimate {
        let key = state.key();
        let Some(node) = self.graph.find(key) else {
            let score = self.expand(cpu, key, state);
            // A node that a full graph has dropped is built up again.
            let goes_on = more > 1 && score.abs() < WON && self.graph.find(key).is_some();
            return if goes_on {
                self.visit(state, 1, more - 1)
            } else {
                Estimate { score, visits: 1 }
            };
        };
        let mut estimate = node.estimate();
        // Visits that came by other ways count, so this edge may only have to catch up.
        let (before, goal) =
            (estimate.visits, (earlier.min(estimate.visits) + more).min(MAX_VISITS));
        if before >= goal || estimate.score.abs() == WON {
            self.searcher.meter.tick();
            return estimate;
        }
        if let Some(wins) = self.try_proof(state, before, goal) {
            estimate = Estimate { score: settled(wins), visits: goal };
        }
        let (static_eval, edges, is_complete) = node.contents();
        while estimate.visits < goal && estimate.score.abs() < WON && !self.searcher.meter.stopped {
            let visits = estimate.visits + self.follow(state, edges, estimate, goal, C_PUCT);
            estimate = Estimate { score: back_up(static_eval, edges, is_complete), visits };
        }
        node.set_estimate(estimate);
        estimate
    }

    /// Asks the solver each time that a node's visits double, once they would pay for an easy proof.
    #[inline(always)]
    fn try_proof<B: Grid>(&mut self, state: &Trails<B>, before: u32, visits: u32) -> Option<bool> {
        let nodes = u64::from(visits) * SOLVER_NODES_PER_VISIT;
        if self.is_ordering
            || before.leading_zeros() == visits.leading_zeros()
            || nodes < EASY_PROOFS_AT_A_NODE * easy_proof(state.free.count())
        {
            return None;
        }
        self.deadline = self.searcher.meter.nodes + nodes;
        self.wins(state, NodeType::Cut)
    }

    #[inline(always)]
    fn expand<B: Grid>(&mut self, cpu: impl Cpu, key: u64, state: &Trails<B>) -> i16 {
        let targets = state.targets(cpu);
        self.searcher.meter.tick();
        if targets.is_empty() {
            return -WON;
        } else if state.phase == TrailsPhase::Play
            && let Some(wins) = decide_by_counting(cpu.backend(), state)
        {
            return settled(wins);
        }
        let (accumulator, mut moves) = (&mut Accumulator::default(), MoveList::new());
        let evaluation = Evaluation::new(cpu, self.searcher.network, state, accumulator);
        for to in targets.indices() {
            insert_sorted(&mut moves, to, evaluation.policy_logit(cpu, to));
        }
        let score = to_score(evaluation.value(cpu));
        self.graph.add(key, score, targets.count(), with_priors(&moves));
        score
    }
}

/// The inverse of [`to_score`], by bisection.
fn logit_of(score: i16) -> i32 {
    let reach =
        |logit: i32, step: i32| logit + step * i32::from(to_score(logit + step) < score.abs());
    (0..13).rev().fold(0, |logit, bit| reach(logit, 1 << bit)) * i32::from(score.signum())
}
