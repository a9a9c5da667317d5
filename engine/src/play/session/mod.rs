//! A game being played at a screen.
