//! What the history lists about a game. As one line of text, it is also the key that the game's
//! replay is stored under, so a list needs keys alone and a game cannot be stored twice.

use crate::blocks::{ENDLESS, Seat};
use crate::engine::{Engine, GameMode, GameSpec};
use crate::time::Micros;

/// Tells games apart, and sorts them by when they began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GameId {
    /// Milliseconds since 1970.
    pub(crate) date: u64,
    /// Random, for games that two tabs begin at once.
    pub(crate) salt: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    /// It competes for the record.
    Ranked,
    /// It had chosen pieces, or help.
    Unranked,
    /// It was restarted or replaced.
    Unfinished,
}

/// The games that compete for one record: a mode, with its goal or its starting speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ranking {
    pub(crate) mode: GameMode,
    pub(crate) variant: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) id: GameId,
    pub(crate) ranking: Ranking,
    pub(crate) status: Status,
    /// A score, a time in microseconds or a bot's level. A race or a match that was lost has none.
    pub(crate) result: Option<u64>,
    pub(crate) time: Micros,
    pub(crate) lines: u32,
    pub(crate) duel: Option<DuelScore>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DuelScore {
    pub(crate) wins: [u32; 2],
    /// 0 where two people played.
    pub(crate) bot_level: u32,
}

const STATUSES: [(Status, &str); 3] = [
    (Status::Ranked, "ranked"),
    (Status::Unranked, "unranked"),
    (Status::Unfinished, "unfinished"),
];
/// Thirteen digits, which last until the year 2286.
const DATE_LIMIT: u64 = 10_000_000_000_000;

impl GameId {
    pub(crate) fn to_text(self) -> String {
        format!("{}-{}", &(DATE_LIMIT + self.date % DATE_LIMIT).to_string()[1..], self.salt)
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let (date, salt) = text.split_once('-')?;
        Some(Self {
            date: date.parse().ok().filter(|&date| date < DATE_LIMIT)?,
            salt: salt.parse().ok()?,
        })
    }
}

pub(crate) fn goal_text(goal: u32) -> String {
    if goal == ENDLESS { "endless".to_owned() } else { goal.to_string() }
}

impl Ranking {
    pub(crate) fn of(spec: &GameSpec) -> Self {
        let variant = match spec.mode {
            GameMode::Tiles => Some(spec.level()),
            mode => spec.goal().filter(|_| !mode.is_duel()),
        };
        Self { mode: spec.mode, variant }
    }

    /// `classic`, `sprint.40`, `marathon.endless`, `tiles.3`
    pub(crate) fn to_text(self) -> String {
        let name = self.mode.name();
        self.variant.map_or(name.to_owned(), |variant| format!("{name}.{}", goal_text(variant)))
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let (name, variant) = match text.split_once('.') {
            Some((name, "endless")) => (name, Some(ENDLESS)),
            Some((name, variant)) => (name, Some(variant.parse().ok()?)),
            None => (text, None),
        };
        Some(Self { mode: GameMode::named(name)?, variant })
    }

    pub(crate) fn is_better(self, result: u64, than: Option<u64>) -> bool {
        if self.mode.is_race() {
            than.is_none_or(|best| result < best)
        } else {
            result > than.unwrap_or(0)
        }
    }

    pub(crate) fn better_of(self, best: u64, result: u64) -> u64 {
        if self.is_better(result, Some(best)) { result } else { best }
    }
}

impl Entry {
    pub(crate) fn of(
        id: GameId,
        spec: &GameSpec,
        engine: &Engine,
        has_chosen_pieces: bool,
    ) -> Self {
        let totals = engine.totals();
        let status = if !totals.is_over {
            Status::Unfinished
        } else if has_chosen_pieces || engine.was_assisted() {
            Status::Unranked
        } else {
            Status::Ranked
        };
        Self {
            id,
            ranking: Ranking::of(spec),
            status,
            result: engine.result(),
            time: totals.time,
            lines: totals.lines,
            duel: engine.duel().map(|duel| DuelScore {
                wins: Seat::BOTH.map(|seat| duel.wins(seat)),
                bot_level: duel.bot_level().unwrap_or(0),
            }),
        }
    }

    pub(crate) fn ranked_result(&self) -> Option<u64> {
        self.result.filter(|_| self.status == Status::Ranked)
    }

    pub(crate) fn to_text(self) -> String {
        let (id, ranking, status) =
            (self.id.to_text(), self.ranking.to_text(), STATUSES[self.status as usize].1);
        let result = self.result.map_or("-".to_owned(), |result| result.to_string());
        let duel = self.duel.map_or(String::new(), |DuelScore { wins, bot_level }| {
            format!(" {} {} {bot_level}", wins[0], wins[1])
        });
        format!("{id} {ranking} {status} {result} {} {}{duel}", self.time, self.lines)
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let fields: Vec<_> = text.split(' ').collect();
        let [id, ranking, status, result, time, lines, ref rest @ ..] = fields[..] else {
            return None;
        };
        let duel = match rest {
            [] => None,
            [first, second, level] => Some(DuelScore {
                wins: [first.parse().ok()?, second.parse().ok()?],
                bot_level: level.parse().ok()?,
            }),
            _ => return None,
        };
        Some(Self {
            id: GameId::from_text(id)?,
            ranking: Ranking::from_text(ranking)?,
            status: STATUSES.iter().find(|(_, name)| *name == status)?.0,
            result: if result == "-" { None } else { Some(result.parse().ok()?) },
            time: time.parse().ok()?,
            lines: lines.parse().ok()?,
            duel,
        })
    }
}
