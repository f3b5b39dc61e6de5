//! What sets a game apart, other than its rules.

/// It decides which inputs a game takes besides keys, and who has the other boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PlayKind {
    /// By one person, or by two at one keyboard.
    Plain,
    AgainstBot,
    /// The position can be changed, and turns taken back.
    Practice,
    /// It was played elsewhere, and is made of placements and garbage.
    Imported,
    /// It is played in a room, by those of a lineup.
    Room,
}
