//! Records: games as text.
