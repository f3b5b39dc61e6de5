//! What is left of a 7-bag.

use crate::blocks::Kind;

/// Never empty: the last piece to leave brings a full one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bag(u8);

impl Bag {
    pub(crate) const FULL: Self = Self((1 << Kind::ALL.len()) - 1);

    pub(crate) fn iter(self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(move |&kind| self.0 >> kind as u8 & 1 == 1)
    }

    /// The bag once `kind` is drawn. `None` if it was not in there.
    pub(super) fn after(self, kind: Kind) -> Option<Self> {
        let rest = self.iter().filter(|&other| other != kind).collect();
        self.iter().any(|other| other == kind).then_some(rest)
    }

    /// The bag that became this one when `kind` was drawn.
    pub(super) fn before(self, kind: Kind) -> Self {
        Self(if self == Self::FULL { 0 } else { self.0 } | 1 << kind as u8)
    }
}

impl FromIterator<Kind> for Bag {
    fn from_iter<Kinds: IntoIterator<Item = Kind>>(kinds: Kinds) -> Self {
        match kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u8) {
            0 => Self::FULL,
            bits => Self(bits),
        }
    }
}
