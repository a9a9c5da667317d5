//! Many games stepped at once.
