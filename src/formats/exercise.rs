//! An exercise: a position, its pieces and a goal. As a link it is stored, so its fields and its
//! goals keep their order.

use serde::{Deserialize, Serialize};

use super::pasted;
use super::sealed::{SealError, seal, unseal};
use crate::blocks::{Kind, Options, Rules, Setup, practice};

pub(crate) const LONGEST_TITLE: usize = 60;
pub(crate) const LONGEST_WORDS: usize = 400;
/// As many as could fill a standard field.
pub(crate) const MOST_PIECES: u8 = 50;
const MARK: &str = "exercise=";
/// Well beyond the longest that passes the check.
const LONGEST_LINK: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Exercise {
    /// These two are its author's. The game's own exercises have theirs in `www/lang/`.
    pub(crate) title: String,
    pub(crate) words: String,
    pub(crate) rules: Rules,
    /// As the option of that name has it.
    pub(crate) board: String,
    pub(crate) hold: Option<Kind>,
    /// The piece in play first.
    pub(crate) queue: Vec<Kind>,
    pub(crate) goal: Goal,
    /// The most pieces that may be placed.
    pub(crate) limit: u8,
}

/// A count is the least that meets the goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Goal {
    /// Rows as a board has them, with a capital where that piece goes, and a small letter where it
    /// must spin in. Rows that clear on the way are still in it.
    Build(String),
    AllClear,
    /// Rows, by one T-spin.
    Spin(u8),
    /// Rows that have a grey cell.
    Dig(u8),
    Combo(u8),
    Attack(u8),
    Lines(u8),
    /// One move, which the bot finds sound.
    Improve,
}

impl Goal {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Build(_) => "build",
            Self::AllClear => "clear",
            Self::Spin(_) => "spin",
            Self::Dig(_) => "dig",
            Self::Combo(_) => "combo",
            Self::Attack(_) => "attack",
            Self::Lines(_) => "lines",
            Self::Improve => "improve",
        }
    }

    /// Those that a player can set.
    pub(crate) fn named(name: &str, count: u8) -> Option<Self> {
        let counted = [Self::Spin, Self::Dig, Self::Combo, Self::Attack, Self::Lines];
        let all = counted.into_iter().map(|goal| goal(count)).chain([Self::AllClear]);
        all.into_iter().find(|goal| goal.name() == name)
    }

    pub(crate) fn count(&self) -> Option<u8> {
        match *self {
            Self::Build(_) | Self::AllClear | Self::Improve => None,
            Self::Spin(n) | Self::Dig(n) | Self::Combo(n) | Self::Attack(n) | Self::Lines(n) => {
                Some(n)
            }
        }
    }

    pub(crate) fn is_in_range(&self) -> bool {
        let most = if matches!(self, Self::Spin(_)) { 3 } else { MOST_PIECES };
        self.count().is_none_or(|count| (1..=most).contains(&count))
    }
}

pub(crate) fn is_exercise(text: &str) -> bool {
    text.len() <= LONGEST_LINK && pasted::clean(text).contains(MARK)
}

impl Exercise {
    /// For Practice.
    pub(crate) fn options(&self) -> Options {
        let (board, queue) =
            (self.board.clone(), self.queue.iter().map(|kind| kind.letter()).collect());
        Options { board, queue, hold: self.hold, rules: Some(self.rules), ..Options::default() }
    }

    /// The held piece, and then the queue.
    pub(crate) fn pieces(&self) -> Vec<Kind> {
        self.hold.into_iter().chain(self.queue.iter().copied()).collect()
    }

    /// With hold, there is a piece more than the limit, so that no unknown one can be played.
    pub(crate) fn is_sound(&self) -> bool {
        let has_hold = self.rules.supply.has_hold;
        self.title.chars().count() <= LONGEST_TITLE
            && self.words.chars().count() <= LONGEST_WORDS
            && (1..=MOST_PIECES).contains(&self.limit)
            && self.pieces().len() == usize::from(self.limit) + usize::from(has_hold)
            && (has_hold || self.hold.is_none())
            && self.goal.is_in_range()
            && Setup::new(practice(), &self.options()).is_ok()
    }

    /// What follows the `#` of a link.
    pub(crate) fn to_fragment(&self) -> String {
        [MARK, &seal(self)].concat()
    }

    /// From a link, as it may have been pasted.
    pub(crate) fn from_link(text: &str) -> Result<Self, SealError> {
        let text = pasted::clean(text);
        let (_, digits) = text.split_once(MARK).ok_or(SealError::Damaged)?;
        let is_shared =
            |it: &Self| it.is_sound() && !matches!(it.goal, Goal::Build(_) | Goal::Improve);
        let exercise = unseal(digits.trim_end_matches(pasted::is_punctuation))?;
        Some(exercise).filter(is_shared).ok_or(SealError::Damaged)
    }
}
