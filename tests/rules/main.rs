//! The rules of both games, against recorded vectors and an independent model.

mod vectors;
