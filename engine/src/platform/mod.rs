//! The machine: instruction sets, memory and threads. Nothing here knows a game.

pub mod cpu;
pub mod memory;
pub mod threads;
