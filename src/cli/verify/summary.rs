//! What `verify` says of a game. The names of the JSON fields are a promise.

use std::fmt;

use serde::Serialize;

use crate::blocks::{Duel, ENDLESS, Rules, Seat, Stats};
use crate::cli::ending_name;
use crate::engine::{Engine, GameSpec};
use crate::tiles::Cause;
use crate::time::{SECOND, to_ms};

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
    ending: Option<&'static str>,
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
    players: Option<[Player; 2]>,
}

/// One side of a duel, over all its rounds.
#[derive(Serialize)]
struct Player {
    wins: u32,
    lines: u32,
    pieces: u32,
    attack: u32,
}

impl Player {
    fn of(duel: &Duel, seat: Seat) -> Self {
        let Stats { lines, pieces, attack, .. } = duel.stats(seat);
        Self { wins: duel.wins(seat), lines, pieces, attack }
    }
}

impl Summary {
    pub(super) fn of(spec: &GameSpec, engine: &Engine) -> Self {
        let (options, totals) = (&spec.options, engine.totals());
        let ending = match engine {
            Engine::Blocks(game) => game.ending().map(ending_name),
            Engine::Duel(duel) => duel.is_over().then(|| match duel.winner() {
                Some(Seat::First) => "first player won",
                Some(Seat::Second) => "second player won",
                None => "abandoned",
            }),
            Engine::Tiles(game) => game.ending().map(|ending| match ending.cause {
                Cause::Missed => "missed tile",
                Cause::WhiteTile => "white tile",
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
            // A duel's totals count both boards' pieces, but only the first's lines.
            pieces: engine.duel().map_or(totals.pieces, |duel| duel.stats(Seat::First).pieces),
            assisted: engine.was_assisted(),
            custom_start: options.hold.is_some()
                || !options.queue.is_empty()
                || !options.board.is_empty(),
            level: (spec.mode.top_level() > 0).then(|| spec.level()),
            level_name: if engine.tiles().is_some() { "Speed" } else { "Level" },
            players: engine.duel().map(|duel| Seat::BOTH.map(|seat| Player::of(duel, seat))),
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
        row("Ending", &self.ending.unwrap_or("none: the game was still going"))?;
        row("Time", &format_args!("{:.3} s", self.time_ms / to_ms(SECOND)))?;
        if let Some([first, second]) = &self.players {
            row("Rounds", &format_args!("{} to {}", first.wins, second.wins))?;
            row("Lines", &format_args!("{} and {}", first.lines, second.lines))?;
            row("Pieces", &format_args!("{} and {}", first.pieces, second.pieces))?;
            row("Attack", &format_args!("{} and {}", first.attack, second.attack))?;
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
