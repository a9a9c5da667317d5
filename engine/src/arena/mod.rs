//! Matches between players.
