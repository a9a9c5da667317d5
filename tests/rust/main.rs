//! The engine's tests, as one program, since each would link and instantiate the engine again.

mod arena;
mod games;
mod internals;
mod records;
mod review;
mod rules;
mod search;
mod session;
mod surface;
mod ugi;
