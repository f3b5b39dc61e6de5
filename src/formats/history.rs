//! What the history lists about a game. As one line of text, it is also the key that the game's
//! replay is stored under, so a list needs keys alone and a game cannot be stored twice.

use serde::{Deserialize, Serialize};

use crate::blocks::{BREAK, ENDLESS, Measure, PlayKind, Rules, Seat};
use crate::engine::{Engine, GameMode, GameSpec};
use crate::time::Micros;

/// Tells games apart, and sorts them by when they began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct GameId {
    /// Milliseconds since 1970.
    pub(crate) date: u64,
    /// Random, for games that two tabs begin at once, and for the copies of one game.
    pub(crate) salt: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    /// It competes for the record.
    Ranked,
    /// It had chosen pieces, or help.
    Unranked,
    /// It was given up, and would have been ranked. A score counts as it stood.
    Left,
    /// It was given up, and sets no record.
    Unfinished,
}

/// The games that compete for one record: a mode, with its goal or starting speed, and its rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ranking {
    pub(crate) mode: GameMode,
    pub(crate) variant: Option<u32>,
    /// `None` is the mode's usual ones.
    pub(crate) rules: Option<Rules>,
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
    /// What `shown` gives, where that does not follow from the rest.
    shown: Option<(Micros, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DuelScore {
    /// The player's, and the most of any other.
    pub(crate) wins: [u32; 2],
    /// 0 where people played.
    pub(crate) bot_level: u32,
    /// The player's. It is stored in place of the level, and only for a match in a room.
    pub(crate) seat: Seat,
}

const STATUSES: [(Status, &str); 4] = [
    (Status::Ranked, "ranked"),
    (Status::Unranked, "unranked"),
    (Status::Left, "left"),
    (Status::Unfinished, "unfinished"),
];
/// Thirteen digits, which last until the year 2286.
const DATE_LIMIT: u64 = 10_000_000_000_000;

impl Status {
    pub(crate) fn name(self) -> &'static str {
        STATUSES[self as usize].1
    }
}

impl GameId {
    /// A new game's salt is below this.
    pub(crate) const SALTS: u32 = 1_000_000;

    /// For the same game, stored anew. `random` keeps two tabs that do so at once apart.
    pub(crate) fn successor(self, random: u32) -> Self {
        Self { salt: self.salt.wrapping_add(1 + random % 100_000), ..self }
    }

    pub(crate) fn to_text(self) -> String {
        format!("{}{}", self.date_prefix(), self.salt)
    }

    /// What the text of every id with its date begins with.
    pub(crate) fn date_prefix(self) -> String {
        format!("{}-", &(DATE_LIMIT + self.date % DATE_LIMIT).to_string()[1..])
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
            mode if mode.is_duel() => None,
            _ => spec.goal(),
        };
        let usual = spec.mode.blocks().and_then(|mode| mode.usual_rules());
        let rules = spec.options.rules.filter(|&rules| Some(rules) != usual);
        Self { mode: spec.mode, variant, rules }
    }

    pub(crate) fn measure(self) -> Measure {
        self.mode.measure(self.rules)
    }

    /// Whether the mode's card offers it. A link or the gentle way may set any other.
    pub(crate) fn has_usual_goal(self) -> bool {
        self.mode == GameMode::Tiles
            || self.variant.is_none_or(|it| self.mode.goals().contains(&it))
    }

    pub(crate) fn is_race(self) -> bool {
        self.measure() == Measure::TimeTaken
    }

    /// `classic`, `sprint.40`, `marathon.endless`, `tiles.3`, `sprint.40~league`
    pub(crate) fn to_text(self) -> String {
        let mut text = self.mode.name().to_owned();
        let parts = [('.', self.variant.map(goal_text)), ('~', self.rules.map(Rules::to_key))];
        for (mark, part) in parts {
            if let Some(part) = part {
                text.push(mark);
                text += &part;
            }
        }
        text
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let (text, rules) = match text.split_once('~') {
            Some((text, rules)) => (text, Some(Rules::parse(rules).ok()?)),
            None => (text, None),
        };
        let (name, variant) = match text.split_once('.') {
            Some((name, "endless")) => (name, Some(ENDLESS)),
            Some((name, variant)) => (name, Some(variant.parse().ok()?)),
            None => (text, None),
        };
        Some(Self { mode: GameMode::stored(name)?, variant, rules })
    }

    pub(crate) fn is_better(self, result: u64, than: Option<u64>) -> bool {
        if self.is_race() {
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
    /// `seat` is the player's.
    pub(crate) fn of(
        id: GameId,
        spec: &GameSpec,
        engine: &Engine,
        seat: Seat,
        has_chosen_pieces: bool,
    ) -> Self {
        let totals = engine.totals();
        let status = match (totals.is_over, has_chosen_pieces || engine.was_assisted()) {
            (true, false) => Status::Ranked,
            (true, true) => Status::Unranked,
            (false, false) => Status::Left,
            (false, true) => Status::Unfinished,
        };
        let entry = Self {
            id,
            ranking: Ranking::of(spec),
            status,
            result: engine.result(),
            time: totals.time,
            lines: engine.contest().map_or(totals.lines, |contest| contest.stats(seat).lines),
            duel: engine.contest().map(|duel| DuelScore {
                wins: duel.score(seat),
                bot_level: duel.bot_level().unwrap_or(0),
                seat,
            }),
            shown: None,
        };
        let shown = match engine {
            Engine::Blocks(game) => (totals.time, game.counted_lines()),
            Engine::Contest(duel) => (duel.time_in_play(), entry.lines),
            Engine::Tiles(_) => (totals.time, totals.lines),
        };
        Self { shown: (shown != entry.shown()).then_some(shown), ..entry }
    }

    /// The time and lines as its result has them: without breaks, or lines that miss the goal.
    pub(crate) fn shown(&self) -> (Micros, u32) {
        // A race that was finished has met its goal, by whatever lines.
        let goal =
            if self.result.is_some() { self.ranking.variant.unwrap_or(ENDLESS) } else { ENDLESS };
        let rounds = self.duel.map_or(0, |duel| u64::from(duel.wins[0]) + u64::from(duel.wins[1]));
        let breaks = rounds.saturating_sub((!self.is_unfinished()).into());
        self.shown.unwrap_or((self.time.saturating_sub(breaks * BREAK), self.lines.min(goal)))
    }

    pub(crate) fn is_unfinished(&self) -> bool {
        matches!(self.status, Status::Left | Status::Unfinished)
    }

    /// An undo brings a Practice game back from its end.
    pub(crate) fn can_go_on(&self) -> bool {
        match self.ranking.mode.kind() {
            PlayKind::Plain | PlayKind::AgainstBot => self.is_unfinished(),
            PlayKind::Practice => true,
            PlayKind::Imported | PlayKind::Room => false,
        }
    }

    /// The player's.
    pub(crate) fn seat(&self) -> Seat {
        self.duel.map_or(Seat::First, |duel| duel.seat)
    }

    pub(crate) fn ranked_result(&self) -> Option<u64> {
        if matches!(self.status, Status::Ranked | Status::Left) { self.result } else { None }
    }

    pub(crate) fn to_text(self) -> String {
        let (id, ranking, status) = (self.id.to_text(), self.ranking.to_text(), self.status.name());
        let result = self.result.map_or("-".to_owned(), |result| result.to_string());
        let duel = self.duel.map_or(String::new(), |DuelScore { wins, bot_level, seat }| {
            format!(" {} {} {}", wins[0], wins[1], bot_level + seat as u32)
        });
        let shown = self.shown.map_or(String::new(), |(time, lines)| format!(" {time} {lines}"));
        format!("{id} {ranking} {status} {result} {} {}{duel}{shown}", self.time, self.lines)
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let fields: Vec<_> = text.split(' ').collect();
        let [id, ranking, status, result, time, lines, ref rest @ ..] = fields[..] else {
            return None;
        };
        let ranking = Ranking::from_text(ranking)?;
        let (duel, rest) = match rest {
            [first, second, third, rest @ ..] => {
                let wins = [first.parse().ok()?, second.parse().ok()?];
                let (bot_level, seat) = match third.parse().ok()? {
                    seat if ranking.mode.kind() == PlayKind::Room => {
                        (0, *Seat::ALL.get(seat as usize)?)
                    }
                    level => (level, Seat::First),
                };
                (Some(DuelScore { wins, bot_level, seat }), rest)
            }
            _ => (None, rest),
        };
        let shown = match rest {
            [] => None,
            [time, lines] => Some((time.parse().ok()?, lines.parse().ok()?)),
            _ => return None,
        };
        Some(Self {
            id: GameId::from_text(id)?,
            ranking,
            status: STATUSES.iter().find(|(_, name)| *name == status)?.0,
            result: if result == "-" { None } else { Some(result.parse().ok()?) },
            time: time.parse().ok()?,
            lines: lines.parse().ok()?,
            duel,
            shown,
        })
    }
}
