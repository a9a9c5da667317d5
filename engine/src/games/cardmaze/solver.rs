//! Exact values in Cardmaze: plain expectimax with a transposition table.
//!
//! A value is exact if it rests on finished games alone. So a player's node needs a certain win or
//! all its moves, and a chance node all its outcomes.

use std::collections::HashMap;

use super::state::Cardmaze;
use crate::core::{Action, MAX_DEPTH, Portable, State, Turn};
use crate::search::{Line, Meter};

/// About 25 MB of them. A full table is begun again.
const MAX_ENTRIES: usize = 100_000;
/// With no more turns left the search goes straight to the end, since shallower passes would
/// spend nodes that plain expectimax does not.
const TURNS_SEARCHED_AT_ONCE: u32 = 2;

#[derive(Clone, Copy)]
enum Known {
    /// The value for the side, and its best move.
    Exact(f64, Action),
    /// Not settled by looking up to this turn.
    OpenUntil(u32),
}

struct Prover<'a, 'm> {
    meter: &'a mut Meter<'m>,
    /// With the whole position, so that no collision is possible.
    table: HashMap<u64, (Cardmaze, Known)>,
    /// The first turn that is not searched.
    horizon: u32,
}

/// Whether the turn limit is so near that the search goes straight to it.
pub fn ends_soon(root: &Cardmaze) -> bool {
    root.turns_left() <= TURNS_SEARCHED_AT_ONCE
}

/// The best line with its exact value, unless the meter or its depth runs out first. It
/// begins with the action `first`, if one is given.
pub fn solve(root: &Cardmaze, first: Option<Action>, meter: &mut Meter) -> Option<Line> {
    // The recursion must fit a thread's stack.
    let most = root.turns_left().min(meter.budget.max_depth).min(MAX_DEPTH);
    let mut prover = Prover { meter, table: HashMap::new(), horizon: 0 };
    for turns in if ends_soon(root) { most } else { 1 }..=most {
        prover.horizon = root.turn + turns;
        let exact = match first {
            Some(first) => prover.value_after(root, &root.after(first)).map(|it| (it, first)),
            None => prover.exact(root),
        };
        if let Some((value, first)) = exact {
            let (mut moves, mut state) = (vec![root.to_move(first)], root.after(first));
            while let (Turn::Player(_), Some(Known::Exact(_, action))) =
                (state.turn(Portable), prover.known(&state))
            {
                moves.push(state.to_move(action));
                state.apply(action);
            }
            return Some(Line::new(moves, value as f32, true));
        } else if prover.meter.stopped {
            break;
        }
    }
    None
}

impl Prover<'_, '_> {
    fn known(&self, state: &Cardmaze) -> Option<Known> {
        self.table.get(&state.key()).filter(|entry| entry.0 == *state).map(|entry| entry.1)
    }

    /// The value of `child` for the side of `parent`.
    fn value_after(&mut self, parent: &Cardmaze, child: &Cardmaze) -> Option<f64> {
        if self.meter.stopped {
            return None;
        }
        self.meter.tick();
        let value = match child.result(Portable) {
            Some(result) => result.value_for(child.side).into(),
            None if child.turn >= self.horizon => return None,
            None => self.exact(child)?.0,
        };
        Some(if child.side == parent.side { value } else { 0.0 - value })
    }

    fn exact(&mut self, state: &Cardmaze) -> Option<(f64, Action)> {
        match self.known(state) {
            Some(Known::Exact(value, action)) => return Some((value, action)),
            Some(Known::OpenUntil(turn)) if turn >= self.horizon => return None,
            _ => {}
        }
        let exact =
            if state.turn(Portable) == Turn::Chance { self.mean(state) } else { self.best(state) };
        if self.table.len() == MAX_ENTRIES {
            self.table.clear();
        }
        let known = exact
            .map_or(Known::OpenUntil(self.horizon), |(value, action)| Known::Exact(value, action));
        self.table.insert(state.key(), (*state, known));
        exact
    }

    fn mean(&mut self, state: &Cardmaze) -> Option<(f64, Action)> {
        let (mut sum, mut total) = (0.0, 0.0);
        for outcome in state.actions(Portable) {
            let weight = f64::from(state.weight(outcome));
            sum += weight * self.value_after(state, &state.after(outcome))?;
            total += weight;
        }
        Some((sum / total, 0))
    }

    fn best(&mut self, state: &Cardmaze) -> Option<(f64, Action)> {
        let (mut best, mut complete) = ((f64::MIN, 0), true);
        for action in state.actions(Portable) {
            match self.value_after(state, &state.after(action)) {
                Some(1.0) => return Some((1.0, action)),
                Some(value) if value > best.0 => best = (value, action),
                value => complete &= value.is_some(),
            }
        }
        complete.then_some(best)
    }
}
