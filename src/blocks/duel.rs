//! Two boards that send each other garbage, round after round, until one has won enough of them.

use serde::{Deserialize, Serialize};

use super::event::Event;
use super::game::Game;
use super::handling::Handling;
use super::input::Input;
use super::setup::{BotStrength, Setup};
use super::stats::Stats;
use crate::time::{Micros, SECOND};

/// How long the boards stay as they were when a round ended.
pub(crate) const BREAK: Micros = 2 * SECOND;
/// Two boards that nobody plays end together, and would go on doing so for ever.
const MOST_DRAWS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Seat {
    First,
    Second,
}

impl Seat {
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub(crate) fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Round,
    BreakUntil(Micros),
    Over,
}

#[derive(Clone, Debug, PartialEq)]
struct Player {
    game: Game,
    handling: Handling,
    wins: u32,
    /// Over the rounds before this one.
    earlier: Stats,
}

/// Both boards get the same pieces. The target of the goal is the number of rounds to win.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Duel {
    setup: Setup,
    players: [Player; 2],
    phase: Phase,
    /// Counted from 0.
    round: u32,
    /// The boards' own clocks count from here.
    round_from: Micros,
    now: Micros,
}

impl Duel {
    pub(crate) fn new(setup: &Setup) -> Self {
        let player = Player {
            game: Game::new(setup),
            handling: Handling::DEFAULT,
            wins: 0,
            earlier: Stats::default(),
        };
        let players = [player.clone(), player];
        let mut duel = Self {
            setup: setup.clone(),
            players,
            phase: Phase::Round,
            round: 0,
            round_from: 0,
            now: 0,
        };
        duel.referee();
        duel
    }

    pub(crate) fn game(&self, seat: Seat) -> &Game {
        &self.players[seat as usize].game
    }

    pub(crate) fn wins(&self, seat: Seat) -> u32 {
        self.players[seat as usize].wins
    }

    /// The totals of all rounds so far.
    pub(crate) fn stats(&self, seat: Seat) -> Stats {
        let player = &self.players[seat as usize];
        player.earlier + *player.game.stats()
    }

    /// `None` if a person has the second board.
    pub(crate) fn bot(&self) -> Option<BotStrength> {
        self.setup.bot
    }

    pub(crate) fn bot_level(&self) -> Option<u32> {
        self.bot().map(|bot| bot.level)
    }

    pub(crate) fn is_told(&self) -> bool {
        self.setup.is_told
    }

    /// Who has won the match.
    pub(crate) fn winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.wins(seat) == self.setup.rules.goal.target)
    }

    /// What a match is ranked by: the lower of the bot's level and its speed, once it is beaten.
    pub(crate) fn result(&self) -> Option<u64> {
        let beaten = self.bot().filter(|_| self.winner() == Some(Seat::First))?;
        Some(beaten.level.min(beaten.speed).into())
    }

    /// When the present round began, on the match's clock.
    pub(crate) fn round_from(&self) -> Micros {
        self.round_from
    }

    pub(crate) fn round(&self) -> u32 {
        self.round
    }

    /// The match's clock, which runs through the breaks and stops at the end.
    pub(crate) fn now(&self) -> Micros {
        self.now
    }

    /// The match's clock without the breaks.
    pub(crate) fn time_in_play(&self) -> Micros {
        self.round_from - Micros::from(self.round) * BREAK + self.game(Seat::First).now()
    }

    pub(crate) fn is_in_round(&self) -> bool {
        self.phase == Phase::Round
    }

    pub(crate) fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    /// Who won the round that has just ended. Nobody has if both boards ended at one instant.
    pub(crate) fn survivor(&self) -> Option<Seat> {
        let has_ended = |seat| self.game(seat).ending().is_some();
        Seat::BOTH.into_iter().find(|&seat| !has_ended(seat) && has_ended(seat.other()))
    }

    pub(crate) fn next_due(&self) -> Option<Micros> {
        match self.phase {
            Phase::Round => {
                let due = self.players.iter().filter_map(|player| player.game.next_due());
                due.min().map(|due| self.round_from + due)
            }
            Phase::BreakUntil(time) => Some(time),
            Phase::Over => None,
        }
    }

    /// Runs all that is due up to and including `time`. The clock never goes back.
    pub(crate) fn advance_to(&mut self, time: Micros) {
        while let Some(due) = self.next_due().filter(|&due| due <= time) {
            self.run_to(due);
        }
        self.run_to(time.max(self.now));
    }

    /// False if the input was ignored.
    pub(crate) fn apply(&mut self, seat: Seat, input: &Input) -> bool {
        let player = &mut self.players[seat as usize];
        let is_heeded = match (self.phase, input) {
            (Phase::Over, _) | (_, Input::Trainer(_)) => false,
            (_, &Input::Handling(handling)) => {
                player.game.apply(input);
                std::mem::replace(&mut player.handling, handling) != handling
            }
            (phase, _) => phase == Phase::Round && player.game.apply(input),
        };
        self.referee();
        is_heeded
    }

    pub(crate) fn take_events(&mut self, seat: Seat) -> Vec<Event> {
        self.players[seat as usize].game.take_events()
    }

    /// Nothing may be due before `time`.
    fn run_to(&mut self, time: Micros) {
        match self.phase {
            Phase::Over => return,
            Phase::BreakUntil(until) if until == time => self.begin_round(time),
            Phase::BreakUntil(_) => {}
            Phase::Round => {
                for player in &mut self.players {
                    player.game.advance_to(time - self.round_from);
                }
            }
        }
        self.now = time;
        self.referee();
    }

    /// Carries attacks across, and ends the round once a board has.
    fn referee(&mut self) {
        if self.phase != Phase::Round {
            return;
        }
        let [first, second] = self.players.each_mut().map(|player| &mut player.game);
        let [from_first, from_second] = [first.take_sent(), second.take_sent()];
        first.receive(&from_second);
        second.receive(&from_first);
        if first.ending().is_none() && second.ending().is_none() {
            return;
        }
        if let Some(seat) = self.survivor() {
            self.players[seat as usize].wins += 1;
        }
        let draws = self.round + 1 - self.wins(Seat::First) - self.wins(Seat::Second);
        let is_over = self.winner().is_some() || draws == MOST_DRAWS;
        self.phase = if is_over { Phase::Over } else { Phase::BreakUntil(self.now + BREAK) };
    }

    fn begin_round(&mut self, time: Micros) {
        // Any odd step gives each round of a match a seed of its own.
        const SEED_STEP: u32 = 0x9E37_79B9;
        self.setup.seed = self.setup.seed.wrapping_add(SEED_STEP);
        (self.phase, self.round, self.round_from) = (Phase::Round, self.round + 1, time);
        for player in &mut self.players {
            player.earlier = player.earlier + *player.game.stats();
            player.game = Game::new(&self.setup);
            player.game.apply(&Input::Handling(player.handling));
        }
    }
}
