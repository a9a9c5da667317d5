//! What training data is asked for.

use std::str::FromStr;

use crate::core::error::{Error, Result, quoted};
use crate::core::game_kind::GameKind;
use crate::games::deal::DealOptions;
use crate::search::weights::Weights;

/// What the labels teach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Trails,
    Cardmaze,
    /// That tokens should advance. Random play never ends, so a new network has to learn this first.
    CardmazeAdvance,
}

impl Task {
    pub fn game(self) -> GameKind {
        match self {
            Task::Trails => GameKind::Trails,
            Task::Cardmaze | Task::CardmazeAdvance => GameKind::Cardmaze,
        }
    }
}

impl FromStr for Task {
    type Err = Error;

    fn from_str(name: &str) -> Result<Task> {
        match name {
            "trails" => Ok(Task::Trails),
            "cardmaze" => Ok(Task::Cardmaze),
            "cardmaze-advance" => Ok(Task::CardmazeAdvance),
            _ => Err(Error::InvalidArgument(format!(
                "the task must be trails, cardmaze or cardmaze-advance, not {}",
                quoted(name)
            ))),
        }
    }
}

/// What to generate.
#[derive(Clone, Debug)]
pub struct Order {
    pub task: Task,
    /// The one kind of deal to play, in place of a mix of all variants and sizes.
    pub deal: Option<DealOptions>,
    /// The network that plays, in place of the built-in one.
    pub weights: Option<Weights>,
    /// The last game is finished, so there are a few more.
    pub positions: usize,
    pub seed: u64,
    /// In Trails each unit doubles the visits of a search, and in Cardmaze it is the width of the beam.
    pub effort: u32,
    /// Trails is labelled by the solver from so many free squares down.
    pub solved_squares: u32,
}
