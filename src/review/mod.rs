//! Finds where a game went wrong.
