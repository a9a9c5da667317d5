//! How a guided search is set up.

use std::str::FromStr;

use super::{MAX_SIMULATIONS, MAX_TREES};
use crate::core::{Error, Result, check_range, must_be};

/// How simulations are shared among moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AgentAlgorithm {
    /// Sequential halving at the root, after Danihelka et al. (2022). It improves a policy even
    /// with very few simulations.
    #[default]
    Gumbel,
    /// AlphaZero's upper confidence rule.
    Puct,
}

impl FromStr for AgentAlgorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<AgentAlgorithm> {
        match text {
            "gumbel" => Ok(AgentAlgorithm::Gumbel),
            "puct" => Ok(AgentAlgorithm::Puct),
            _ => Err(must_be("algorithm", "gumbel or puct", text)),
        }
    }
}

/// A guided search's settings. Start from the default and change any field.
///
/// `temperature`, `temperature_moves`, `noise` and `noise_alpha` apply only while exploring.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentOptions {
    /// Gumbel by default.
    pub algorithm: AgentAlgorithm,
    /// New simulations for each move; 32 by default. With 0 the priors alone decide.
    pub simulations: u32,
    /// Gumbel: the most root moves that get a simulation; 16 by default.
    pub considered: u32,
    /// PUCT: the weight of the priors against the values; 1.5 by default.
    pub c_puct: f32,
    /// PUCT draws a move by its visits to the power `1 / temperature`; Gumbel scales its noise
    /// by it. 1 by default, and 0 plays the best move.
    pub temperature: f32,
    /// Self-play: the decisions of a game after which the temperature is 0; by default never.
    pub temperature_moves: Option<u32>,
    /// PUCT: the share of Dirichlet noise in the root's priors; 0.25 by default.
    pub noise: f32,
    /// PUCT: that noise's concentration; 0.3 by default.
    pub noise_alpha: f32,
    /// Whether a search keeps what the last one learned of its position; true by default.
    pub reuse: bool,
}

impl Default for AgentOptions {
    fn default() -> Self {
        AgentOptions {
            algorithm: AgentAlgorithm::default(),
            simulations: 32,
            considered: 16,
            c_puct: 1.5,
            temperature: 1.0,
            temperature_moves: None,
            noise: 0.25,
            noise_alpha: 0.3,
            reuse: true,
        }
    }
}

impl AgentOptions {
    pub(super) fn check(&self, trees: usize) -> Result<()> {
        check_range("the number of games searched at once", trees, 1..=MAX_TREES)?;
        check_range("simulations", self.simulations, 0..=MAX_SIMULATIONS)?;
        let total = u64::from(self.simulations) * trees as u64;
        check_range("simulations times games searched at once", total, 0..=MAX_SIMULATIONS.into())?;
        check_range("considered", self.considered, 1..=1000)?;
        check_range("c_puct", self.c_puct, 0.0..=1000.0)?;
        check_range("temperature", self.temperature, 0.0..=1000.0)?;
        check_range("noise", self.noise, 0.0..=1.0)?;
        check_range("noise_alpha", self.noise_alpha, 0.001..=1000.0).map(drop)
    }
}
