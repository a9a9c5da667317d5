//! Which edge a simulation takes, and which move a search ends with.

use arrayvec::ArrayVec;
use rand_distr::{Distribution, Gamma};

use super::options::{AgentAlgorithm, AgentOptions};
use crate::core::{MAX_ACTIONS, Rng};
use crate::search::puct::tree::{Edge, Node, argmax};

/// Gumbel search weighs values, stretched to 0..1, by `(VISIT_OFFSET + most visits) * VALUE_SCALE`.
const VISIT_OFFSET: f32 = 50.0;
const VALUE_SCALE: f32 = 0.1;
/// Values closer than this are not stretched to the full range, which would magnify rounding.
const LEAST_SPREAD: f32 = 1e-3;

/// One entry for each edge of a node.
type PerEdge<T> = ArrayVec<T, MAX_ACTIONS>;

/// An index drawn in proportion to its weight.
pub(super) fn draw(weights: impl Iterator<Item = f32> + Clone, rng: &mut Rng) -> usize {
    let mut left = rng.unit() * weights.clone().sum::<f32>();
    let mut drawn = 0;
    for (index, weight) in weights.enumerate().filter(|&(_, weight)| weight > 0.0) {
        (drawn, left) = (index, left - weight);
        if left < 0.0 {
            break;
        }
    }
    drawn
}

/// An unvisited move is taken to be as good as its node.
#[inline(always)]
fn puct(node: &Node, edges: &[Edge], priors: impl Iterator<Item = f32>, c_puct: f32) -> usize {
    let weight = c_puct * ((node.visits + 1) as f32).sqrt();
    argmax(edges.iter().zip(priors).map(|(edge, prior)| edge.puct(prior, weight, node.mean)))
}

/// A move with a prior of 0 can still be tried, once the others have been.
#[inline(always)]
fn positive_prior(edge: &Edge) -> f32 {
    edge.prior.max(1e-20)
}

/// The value assumed for unvisited moves: the network's, mixed with those of the visited ones.
#[inline(always)]
fn mixed_value(node: &Node, edges: &[Edge]) -> f32 {
    let (mut weight, mut sum) = (f32::MIN_POSITIVE, 0.0);
    for edge in edges.iter().filter(|edge| edge.visits > 0) {
        weight += positive_prior(edge);
        sum += positive_prior(edge) * edge.mean;
    }
    (node.static_eval + node.visits as f32 * sum / weight) / (node.visits + 1) as f32
}

/// What the search adds to each move's logit, 0 at most.
#[inline(always)]
fn advantages(node: &Node, edges: &[Edge]) -> impl Iterator<Item = f32> {
    let mixed = mixed_value(node, edges);
    let values = edges.iter().map(move |edge| edge.mean_or(mixed));
    let (low, high) =
        values.clone().fold((1f32, -1f32), |(low, high), value| (low.min(value), high.max(value)));
    let most_visits = edges.iter().map(|edge| edge.visits).max().unwrap_or(0);
    let scale = (VISIT_OFFSET + most_visits as f32) * VALUE_SCALE / (high - low).max(LEAST_SPREAD);
    values.map(move |value| (value - high) * scale)
}

#[inline(always)]
fn normalised(weights: impl Iterator<Item = f32>) -> PerEdge<f32> {
    let mut shares: PerEdge<f32> = weights.collect();
    let scale = 1.0 / shares.iter().sum::<f32>();
    shares.iter_mut().for_each(|share| *share *= scale);
    shares
}

#[inline(always)]
fn improved_policy(node: &Node, edges: &[Edge]) -> PerEdge<f32> {
    let gains = advantages(node, edges);
    normalised(edges.iter().zip(gains).map(|(edge, gain)| positive_prior(edge) * gain.exp()))
}

/// The edge to take at a player's node other than the root.
#[inline(always)]
pub(super) fn below_root(node: &Node, edges: &[Edge], options: &AgentOptions) -> usize {
    let priors = edges.iter().map(|edge| edge.prior);
    match options.algorithm {
        _ if node.visits == 0 => argmax(priors),
        AgentAlgorithm::Puct => puct(node, edges, priors, options.c_puct),
        AgentAlgorithm::Gumbel => {
            let per_visit = 1.0 / (node.visits + 1) as f32;
            let shares = improved_policy(node, edges);
            let shortfall = |(edge, share): (&Edge, &f32)| share - edge.visits as f32 * per_visit;
            argmax(edges.iter().zip(&shares).map(shortfall))
        }
    }
}

/// What one search keeps about its root, apart from the tree so that reuse never inherits noise.
#[derive(Default)]
pub(super) struct Root {
    temperature: f32,
    noise: f32,
    /// By edge: PUCT's noisy priors, or Gumbel's noisy logits. Empty until first needed.
    scores: PerEdge<f32>,
    /// Gumbel: the moves still in the running, best first when last sorted.
    candidates: PerEdge<u8>,
    rounds: u32,
    /// Gumbel: the simulations spent and due in this round.
    spent: u32,
    due: u32,
}

impl Root {
    pub fn new(temperature: f32, noise: f32) -> Root {
        Root { temperature, noise, ..Root::default() }
    }

    fn prepare(&mut self, edges: &[Edge], options: &AgentOptions, rng: &mut Rng) {
        if options.algorithm == AgentAlgorithm::Puct {
            self.scores.extend(edges.iter().map(|edge| edge.prior));
            if self.noise > 0.0
                && let Ok(gamma) = Gamma::new(options.noise_alpha, 1.0)
            {
                let draws = edges.iter().map(|_| gamma.sample(rng.source()).max(1e-30f32));
                for (prior, share) in self.scores.iter_mut().zip(normalised(draws)) {
                    *prior += self.noise * (share - *prior);
                }
            }
            return;
        }
        for edge in edges {
            let gumbel = -(-rng.unit().max(1e-9).ln()).ln();
            self.scores.push(positive_prior(edge).ln() + self.temperature * gumbel);
        }
        self.candidates.extend(0..edges.len() as u8);
        let scores = self.scores.clone();
        self.keep_best(options.considered.min(options.simulations).max(1) as usize, &scores);
        self.rounds = self.candidates.len().next_power_of_two().ilog2().max(1);
        self.begin_round(options);
    }

    fn keep_best(&mut self, count: usize, scores: &[f32]) {
        self.candidates.sort_by(|&a, &b| scores[usize::from(b)].total_cmp(&scores[usize::from(a)]));
        self.candidates.truncate(count);
    }

    fn keep_best_searched(&mut self, count: usize, node: &Node, edges: &[Edge]) {
        let gains = self.scores.iter().zip(advantages(node, edges));
        let scores: PerEdge<f32> = gains.map(|(score, gain)| score + gain).collect();
        self.keep_best(count, &scores);
    }

    fn begin_round(&mut self, options: &AgentOptions) {
        let count = self.candidates.len() as u32;
        (self.spent, self.due) = (0, count * (options.simulations / (self.rounds * count)).max(1));
    }

    /// The edge for the next simulation.
    #[inline(always)]
    pub fn select(
        &mut self,
        node: &Node,
        edges: &[Edge],
        options: &AgentOptions,
        rng: &mut Rng,
    ) -> usize {
        if self.scores.is_empty() {
            self.prepare(edges, options, rng);
        }
        if options.algorithm == AgentAlgorithm::Puct {
            return puct(node, edges, self.scores.iter().copied(), options.c_puct);
        }
        if self.spent == self.due {
            self.keep_best_searched((self.candidates.len() / 2).max(2), node, edges);
            self.begin_round(options);
        }
        self.spent += 1;
        self.candidates[(self.spent as usize - 1) % self.candidates.len()].into()
    }

    /// The edge to play, the improved policy, and the value under that policy.
    pub fn conclude(
        &mut self,
        node: &Node,
        edges: &[Edge],
        options: &AgentOptions,
        rng: &mut Rng,
    ) -> (usize, PerEdge<f32>, f32) {
        if self.scores.is_empty() {
            self.prepare(edges, options, rng);
        }
        let (chosen, policy) = match options.algorithm {
            AgentAlgorithm::Gumbel => {
                self.keep_best_searched(1, node, edges);
                (self.candidates[0].into(), improved_policy(node, edges))
            }
            AgentAlgorithm::Puct => {
                let weight =
                    |edge: &Edge| if node.visits == 0 { edge.prior } else { edge.visits as f32 };
                let policy = normalised(edges.iter().map(weight));
                (self.choose_by_visits(&policy, edges, rng), policy)
            }
        };
        let mixed = mixed_value(node, edges);
        let mean: f32 =
            edges.iter().zip(&policy).map(|(edge, share)| share * edge.mean_or(mixed)).sum();
        (chosen, policy, mean.clamp(-1.0, 1.0))
    }

    fn choose_by_visits(&self, policy: &[f32], edges: &[Edge], rng: &mut Rng) -> usize {
        let most = policy[argmax(policy.iter().copied())];
        if self.temperature > 0.0 {
            let weights = policy.iter().map(|share| (share / most).powf(1.0 / self.temperature));
            return draw(weights, rng);
        }
        let tied = policy.iter().zip(edges);
        argmax(tied.map(|(&share, edge)| if share == most { edge.mean } else { f32::MIN }))
    }
}
