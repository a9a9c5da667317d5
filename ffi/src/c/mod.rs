//! The C ABI. `make c-header` turns it into `include/stalemaze.h`, doc comments included.
//!
//! Every `unsafe fn` here has the same one precondition: each pointer is null or valid as that
//! header says. Where the types allow it, safe signatures say so instead: cbindgen writes
//! `Option<&T>` and `Option<Box<T>>` as pointers, and `MaybeUninit<T>` as `T`. An enum from C is a
//! `MaybeUninit`, since it may hold any number.

#![allow(non_camel_case_types, unsafe_code, unsafe_op_in_unsafe_fn)]

// The header lists the functions in this order, which the blank lines keep from rustfmt.
pub mod library;

pub mod deal;

pub mod position;

pub mod board;

pub mod moves;

pub mod effects;

pub mod game;

pub mod endings;

pub mod session;

pub mod clicks;

pub mod words;

pub mod builder;

pub mod records;

pub mod search;

pub mod engine;

pub mod review;

pub mod puzzles;

pub mod svg;

pub mod art;

pub mod arrays;

mod arguments;
pub mod enums;
mod growable;
pub mod reasons;
pub mod session_options;
pub mod status;
pub mod view;
