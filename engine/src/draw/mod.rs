//! What the pictures of both games are drawn with.

pub mod canvas;
pub mod layout;
pub mod scene;
pub mod text;
