//! What `verify` says of a game. The names of the JSON fields are a promise.

use std::fmt;

use serde::Serialize;

use crate::blocks::{Contest, ENDLESS, Rules, Seat, Stats};
use crate::cli::ending_name;
use crate::engine::{Engine, GameSpec};
use crate::tiles::Cause;
use crate::time::{SECOND, to_ms};

const ORDINALS: [&str; Seat::ALL.len()] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Summary {
    mode: &'static str,
    /// Unless they are the mode's usual ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    seed: u32,
    goal: Option<u32>,
    over: bool,
    ending: Option<String>,
    time_ms: f64,
    score: u64,
    lines: u32,
    pieces: u32,
    /// Undo, the finesse trainer or a lowered speed was at hand.
    assisted: bool,
    /// It began from a chosen board, queue or hold.
    custom_start: bool,
    /// The starting level, the bot's level, or the speed of Tiles, where one can be chosen.
    level: Option<u32>,
    #[serde(skip)]
    level_name: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<Vec<Player>>,
}

/// One side of a match, over all its rounds.
#[derive(Serialize)]
struct Player {
    /// Only in a room.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    /// Only in a room.
    #[serde(skip_serializing_if = "Option::is_none")]
    handicap: Option<i16>,
    /// From 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<u8>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bot: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    forfeited: bool,
    wins: u32,
    lines: u32,
    pieces: u32,
    attack: u32,
}

impl Player {
    fn of(duel: &Contest, seat: Seat) -> Self {
        let Stats { lines, pieces, attack, .. } = duel.stats(seat);
        let entrant = duel.entrant(seat);
        let (name, handicap) = entrant.map(|it| (it.name.clone(), it.handicap)).unzip();
        let team = entrant.and_then(|it| Some(it.team? + 1));
        let (bot, forfeited) = (entrant.is_some_and(|it| it.is_bot), duel.has_forfeited(seat));
        Self { name, handicap, team, bot, forfeited, wins: duel.wins(seat), lines, pieces, attack }
    }
}

impl Summary {
    pub(super) fn of(spec: &GameSpec, engine: &Engine) -> Self {
        let (options, totals) = (&spec.options, engine.totals());
        let ending = match engine {
            Engine::Blocks(game) => game.ending().map(|it| ending_name(it).to_owned()),
            Engine::Contest(duel) => duel.is_over().then(|| match duel.winner() {
                Some(seat) => match duel.entrant(seat).and_then(|it| it.team) {
                    Some(team) => format!("{} team won", ORDINALS[usize::from(team)]),
                    None => format!("{} player won", ORDINALS[seat as usize]),
                },
                None => "abandoned".to_owned(),
            }),
            Engine::Tiles(game) => game.ending().map(|ending| match ending.cause {
                Cause::Missed => "missed tile".to_owned(),
                Cause::WhiteTile => "white tile".to_owned(),
            }),
        };
        Self {
            mode: spec.mode.name(),
            rules: options.rules.map(Rules::to_text),
            seed: options.seed,
            goal: spec.goal().filter(|&goal| goal != ENDLESS),
            over: totals.is_over,
            ending,
            time_ms: to_ms(totals.time),
            score: totals.score,
            lines: totals.lines,
            // A match's totals count every board's pieces, but only the first's lines.
            pieces: engine.contest().map_or(totals.pieces, |duel| duel.stats(Seat::First).pieces),
            assisted: engine.was_assisted(),
            custom_start: options.hold.is_some()
                || !options.queue.is_empty()
                || !options.board.is_empty(),
            level: (spec.mode.top_level() > 0).then(|| spec.level()),
            level_name: if engine.tiles().is_some() { "Speed" } else { "Level" },
            players: engine
                .contest()
                .map(|duel| duel.seats().iter().map(|&seat| Player::of(duel, seat)).collect()),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut row = |name: &str, value: &dyn fmt::Display| writeln!(f, "{name:8}{value}");
        row("Mode", &self.mode)?;
        if let Some(rules) = &self.rules {
            row("Rules", rules)?;
        }
        if let Some(goal) = &self.goal {
            row("Goal", goal)?;
        }
        if let Some(level) = &self.level {
            row(self.level_name, level)?;
        }
        row("Seed", &self.seed)?;
        row("Ending", &self.ending.as_deref().unwrap_or("none: the game was still going"))?;
        row("Time", &format_args!("{:.3} s", self.time_ms / to_ms(SECOND)))?;
        if let Some(players) = &self.players {
            let names: Vec<_> = players.iter().filter_map(|it| it.name.as_deref()).collect();
            if !names.is_empty() {
                row("Players", &names.join(", "))?;
            }
            let each = |figure: fn(&Player) -> u32, word| {
                players.iter().map(|it| figure(it).to_string()).collect::<Vec<_>>().join(word)
            };
            row("Rounds", &each(|it| it.wins, " to "))?;
            row("Lines", &each(|it| it.lines, " and "))?;
            row("Pieces", &each(|it| it.pieces, " and "))?;
            row("Attack", &each(|it| it.attack, " and "))?;
        } else {
            row("Score", &self.score)?;
            row("Lines", &self.lines)?;
            row("Pieces", &self.pieces)?;
        }
        if self.assisted {
            row("Note", &"played with help that rules out a record")?;
        }
        if self.custom_start {
            row("Note", &"began from a chosen board, queue or hold")?;
        }
        Ok(())
    }
}
