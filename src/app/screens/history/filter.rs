//! Which games the history lists, and in what order.

use std::cmp::{Ordering, Reverse};

use super::lists::{RankingList, list_of};
use crate::app::storage::SaveKey;
use crate::app::storage::copies::StoredGame;
use crate::engine::GameMode;
use crate::formats::history::{Entry, Ranking};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Filter {
    pub(crate) scope: Scope,
    pub(crate) ending: Ending,
    pub(crate) order: Order,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Scope {
    #[default]
    All,
    Mode(GameMode),
    Ranking(Ranking),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Ending {
    /// And a game that was given up with the record.
    #[default]
    Finished,
    /// Only a match is won or lost.
    Won,
    Lost,
    Unfinished,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Order {
    #[default]
    Latest,
    Oldest,
    /// Within one ranking.
    Best,
}

/// The first games that pass a filter.
#[derive(Default)]
pub(crate) struct Selection {
    pub(crate) games: Vec<StoredGame>,
    /// How many of its scope there are with each of `Ending::ALL`.
    pub(crate) counts: [usize; 4],
}

impl Scope {
    /// That of the list that it is in.
    pub(crate) fn of(entry: &Entry) -> Self {
        Self::Ranking(list_of(entry.ranking))
    }

    pub(crate) fn to_text(self) -> String {
        match self {
            Self::All => "all".to_owned(),
            Self::Mode(mode) => format!("{}.all", mode.name()),
            Self::Ranking(ranking) => ranking.to_text(),
        }
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        match text.strip_suffix(".all") {
            _ if text == "all" => Some(Self::All),
            Some(name) => GameMode::stored(name).map(Self::Mode),
            None => Ranking::from_text(text).map(|it| Self::Ranking(list_of(it))),
        }
    }

    pub(crate) fn has(self, list: &RankingList) -> bool {
        match self {
            Self::Ranking(ranking) => ranking == list.ranking,
            _ => self.has_mode(list.ranking.mode),
        }
    }

    /// A save's key tells no more than its mode.
    pub(super) fn has_mode(self, mode: GameMode) -> bool {
        match self {
            Self::All => true,
            Self::Mode(own) | Self::Ranking(Ranking { mode: own, .. }) => own == mode,
        }
    }
}

impl Ending {
    pub(crate) const ALL: [Self; 4] = [Self::Finished, Self::Won, Self::Lost, Self::Unfinished];

    pub(crate) fn name(self) -> &'static str {
        ["finished", "won", "lost", "unfinished"][self as usize]
    }

    /// `None` for a draw, and for anything but a finished match in which one side is the player's.
    pub(crate) fn of_match(entry: &Entry) -> Option<Self> {
        let [own, other] = entry.duel?.wins;
        match own.cmp(&other) {
            _ if entry.is_unfinished() || entry.ranking.mode.name() == "duo" => None,
            Ordering::Greater => Some(Self::Won),
            Ordering::Less => Some(Self::Lost),
            Ordering::Equal => None,
        }
    }

    fn has(self, entry: &Entry, best: Option<u64>) -> bool {
        match self {
            Self::Finished => {
                !entry.is_unfinished() || best.is_some() && entry.ranked_result() == best
            }
            Self::Unfinished => entry.is_unfinished(),
            Self::Won | Self::Lost => Self::of_match(entry) == Some(self),
        }
    }
}

impl Order {
    pub(crate) const ALL: [Self; 3] = [Self::Latest, Self::Oldest, Self::Best];

    pub(crate) fn name(self) -> &'static str {
        ["latest", "oldest", "best"][self as usize]
    }
}

impl Filter {
    /// Such as `sprint.40&best`. What is as usual is left out.
    pub(crate) fn to_text(self) -> String {
        let parts = [
            (self.scope != Scope::All).then(|| self.scope.to_text()),
            (self.ending != Ending::Finished).then(|| self.ending.name().to_owned()),
            (self.order != Order::Latest).then(|| self.order.name().to_owned()),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join("&")
    }

    /// With whichever of its parts the text names.
    pub(crate) fn with(mut self, text: &str) -> Self {
        for part in text.split('&') {
            self = Self {
                scope: Scope::from_text(part).unwrap_or(self.scope),
                ending: Ending::ALL.into_iter().find(|it| it.name() == part).unwrap_or(self.ending),
                order: Order::ALL.into_iter().find(|it| it.name() == part).unwrap_or(self.order),
            };
        }
        self
    }

    /// Widened as far as it takes to pass this game.
    pub(super) fn showing(mut self, game: &StoredGame) -> Self {
        let (is_in_scope, ending) = match (game, self.scope) {
            (StoredGame::InHistory(entry), scope) => {
                let is_other = matches!(scope, Scope::Ranking(_)) && scope != Scope::of(entry);
                let mut endings = [self.ending].into_iter().chain(Ending::ALL);
                (!is_other, endings.find(|it| it.has(entry, None)).unwrap_or_default())
            }
            (StoredGame::Saved(_), _) => (true, Ending::Unfinished),
        };
        if !is_in_scope || !self.scope.has_mode(game.mode()) {
            self.scope = Scope::All;
        }
        Self { ending, ..self }
    }

    /// The latest games of these lists that pass it, whatever its order. Unless it asks for the won or
    /// the lost, they need not be finished.
    pub(crate) fn entries(self, lists: &[RankingList], most: usize) -> Vec<Entry> {
        let passes =
            |entry: &Entry| self.ending == Ending::Finished || self.ending.has(entry, None);
        let in_scope = lists.iter().filter(|list| self.scope.has(list));
        let mut entries =
            Vec::from_iter(in_scope.flat_map(|it| &it.entries).copied().filter(passes));
        entries.sort_by_key(|entry| Reverse(entry.id));
        entries.truncate(most);
        entries
    }

    pub(super) fn select(self, lists: &[RankingList], saves: &[SaveKey], most: usize) -> Selection {
        let (mut counts, mut entries) = ([0; 4], Vec::<&Entry>::new());
        for list in lists.iter().filter(|list| self.scope.has(list)) {
            for entry in &list.entries {
                for ending in Ending::ALL.into_iter().filter(|it| it.has(entry, list.best)) {
                    counts[ending as usize] += 1;
                    entries.extend((ending == self.ending).then_some(entry));
                }
            }
        }
        entries.sort_by_key(|entry| Reverse(entry.id));
        match self.order {
            Order::Latest => {}
            Order::Oldest => entries.reverse(),
            Order::Best => entries.sort_by_key(|entry| shortfall(entry)),
        }
        let mut games = Vec::from_iter(entries.into_iter().take(most).map(|&it| it.into()));
        let saves = Vec::from_iter(saves.iter().filter(|key| self.scope.has_mode(key.mode)));
        counts[Ending::Unfinished as usize] += saves.len();
        if self.ending == Ending::Unfinished {
            games.extend(saves.into_iter().map(|&key| StoredGame::Saved(key)));
            match self.order {
                Order::Latest => games.sort_by_key(|game| Reverse(game.id())),
                Order::Oldest => games.sort_by_key(StoredGame::id),
                Order::Best => {}
            }
            games.truncate(most);
        }
        Selection { games, counts }
    }
}

/// Less is better, and a game that sets no record comes last.
fn shortfall(entry: &Entry) -> u64 {
    let of = |result| if entry.ranking.is_race() { result } else { u64::MAX - result };
    entry.ranked_result().map_or(u64::MAX, of)
}
