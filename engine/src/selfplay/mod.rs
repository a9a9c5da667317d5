//! Tree search and self-play with the caller's own evaluator.
