//! The bot: move generation, evaluation and search.
