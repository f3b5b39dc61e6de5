//! What the history shows of a game beyond its entry. It follows from the replay, and is stored only
//! to spare playing that again. The figures are a key, so that all can be listed at once, and the
//! summary is its value, which is read only for the rows on show.

use serde::{Deserialize, Serialize};

use super::history::{Entry, GameId};
use crate::time::{Micros, SECOND};

/// Of the first board. All are 0 or `None` for a replay that cannot be played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Figures {
    pub(crate) pieces: u32,
    pub(crate) attack: Option<u32>,
    pub(crate) faults: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// The player's whole field at the end, as the `board` option writes it.
    pub(crate) board: String,
    /// The names of the other people in it, or of all its teams.
    pub(crate) rivals: String,
    /// For a save, whose key does not have it. It is not stored.
    pub(crate) bot_level: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trend {
    Pps,
    Apm,
    AttackPerPiece,
    Finesse,
    Accuracy,
}

impl Figures {
    pub(crate) fn to_key(self, id: GameId) -> String {
        let fields = [Some(self.pieces), self.attack, self.faults];
        let fields = fields.map(|it| it.map_or("-".to_owned(), |number| number.to_string()));
        format!("{} {}", id.to_text(), fields.join(" "))
    }

    pub(crate) fn from_key(key: &str) -> Option<(GameId, Self)> {
        let mut fields = key.split(' ');
        let id = GameId::from_text(fields.next()?)?;
        let [pieces, attack, faults] = std::array::from_fn(|_| fields.next()?.parse().ok());
        Some((id, Self { pieces: pieces?, attack, faults }))
    }
}

impl Summary {
    pub(crate) fn to_text(&self) -> String {
        format!("{}\n{}", self.board, self.rivals)
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let (board, rivals) = text.split_once('\n')?;
        Some(Self { board: board.to_owned(), rivals: rivals.to_owned(), bot_level: None })
    }
}

impl Trend {
    pub(crate) const ALL: [Self; 5] =
        [Self::Pps, Self::Apm, Self::AttackPerPiece, Self::Finesse, Self::Accuracy];

    pub(crate) fn name(self) -> &'static str {
        ["pps", "apm", "app", "finesse", "accuracy"][self as usize]
    }

    /// In hundredths. Finesse is the percentage of pieces without a fault.
    pub(crate) fn of(self, entry: &Entry, figures: &Figures, accuracy: Option<u8>) -> Option<u64> {
        let (pieces, time): (u64, Micros) = (figures.pieces.into(), entry.shown().0);
        let (part, whole) = match self {
            _ if pieces == 0 => return None,
            Self::Pps => (pieces * SECOND, time),
            Self::Apm => (u64::from(figures.attack?) * 60 * SECOND, time),
            Self::AttackPerPiece => (figures.attack?.into(), pieces),
            Self::Finesse => (100 * pieces.saturating_sub(figures.faults?.into()), pieces),
            Self::Accuracy => (accuracy?.into(), 1),
        };
        part.saturating_mul(100).saturating_add(whole / 2).checked_div(whole)
    }
}
