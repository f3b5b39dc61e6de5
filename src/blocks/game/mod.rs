//! A game in progress: inputs and time go in, events come out. This file holds its state; the
//! others hold what changes it.

mod controls;
mod editing;
mod falling;
mod timers;
mod turns;

use super::board::Board;
use super::dealer::Dealer;
use super::event::{Ending, Event};
use super::finesse::Judge;
use super::garbage::Garbage;
use super::handling::Handling;
use super::incoming::Incoming;
use super::piece::{Dealt, Kind, Piece};
use super::repeat::ShiftRepeat;
use super::rules::{ENDLESS, Goal, Mode};
use super::scoring::Chain;
use super::setup::{Options, Setup, board_text};
use super::spin::Spin;
use super::stats::Stats;
use crate::time::Micros;
use editing::UndoHistory;
use falling::Falling;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Falling(Falling),
    Over(Ending),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    mode: &'static Mode,
    goal: u32,
    handling: Handling,
    trains_finesse: bool,
    was_trained: bool,
    judge: Judge,

    board: Board,
    dealer: Dealer,
    garbage: Garbage,
    incoming: Incoming,
    /// Lines of attack that no other board has been given yet.
    sent: u32,
    state: State,
    /// The piece in play as it spawned, or else the last one to spawn.
    spawned: Dealt,
    held: Option<Kind>,
    can_hold: bool,
    undo_history: UndoHistory,

    now: Micros,
    /// When the gravity timer last started.
    gravity_from: Micros,
    timer_steps: u64,
    shift: ShiftRepeat,
    /// When a held Down next repeats, in the stepped modes.
    down_due: Option<Micros>,
    is_soft_dropping: bool,
    /// A hard drop is ignored before this time.
    guarded_until: Micros,

    /// Without what the falling piece has earned so far.
    score: u64,
    level: u32,
    /// The lines that count towards the goal.
    goal_lines: u32,
    chain: Chain,
    stats: Stats,
    events: Vec<Event>,
}

impl Game {
    pub(crate) fn new(setup: &Setup) -> Self {
        let mode = setup.mode;
        let garbage_rows = if matches!(mode.goal, Goal::RaceGarbage(_)) { setup.goal } else { 0 };
        // In a duel these two describe the match, and not its boards.
        let (goal, level) =
            if mode.goal.is_duel() { (ENDLESS, 1) } else { (setup.goal, setup.level) };
        let mut game = Self {
            mode,
            goal,
            handling: Handling::DEFAULT,
            trains_finesse: false,
            was_trained: false,
            judge: Judge::new(mode),
            board: setup.board.clone(),
            dealer: Dealer::new(mode, setup.seed, &setup.queue),
            garbage: Garbage::new(setup.seed, garbage_rows),
            incoming: Incoming::new(setup.seed),
            sent: 0,
            state: State::Over(Ending::BlockOut),
            spawned: Dealt::upright(Kind::I),
            held: setup.hold,
            can_hold: true,
            undo_history: UndoHistory::default(),
            now: 0,
            gravity_from: 0,
            timer_steps: 0,
            shift: ShiftRepeat::default(),
            down_due: None,
            is_soft_dropping: false,
            guarded_until: 0,
            score: 0,
            level,
            goal_lines: 0,
            chain: Chain::default(),
            stats: Stats::default(),
            events: Vec::new(),
        };
        game.begin_turn();
        game.mark_turn(None);
        game.advance_to(0);
        game
    }

    pub(crate) fn mode(&self) -> &'static Mode {
        self.mode
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn piece(&self) -> Option<Piece> {
        self.falling().map(|falling| falling.piece)
    }

    /// What the piece in play would count as if it locked where it is.
    pub(crate) fn spin(&self) -> Spin {
        self.falling().map_or(Spin::None, |falling| falling.spin)
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        match self.state {
            State::Falling(_) => None,
            State::Over(ending) => Some(ending),
        }
    }

    pub(crate) fn preview(&self, index: usize) -> Option<Dealt> {
        self.dealer.preview(index)
    }

    /// The letters of the piece in play, the previews and the rest of a chosen queue, up to `most`.
    pub(crate) fn known_queue(&self, most: usize) -> String {
        let kinds = self.piece().map(|piece| piece.kind).into_iter().chain(self.dealer.known());
        kinds.take(most).map(Kind::letter).collect()
    }

    pub(crate) fn held(&self) -> Option<Dealt> {
        self.held.map(Dealt::upright)
    }

    pub(crate) fn can_hold(&self) -> bool {
        self.can_hold
    }

    /// The game's clock, which stops at the end.
    pub(crate) fn now(&self) -> Micros {
        self.now
    }

    pub(crate) fn score(&self) -> u64 {
        self.score
            + self.mode.scoring.for_drops(self.falling().map_or(0, |falling| falling.drop_points))
    }

    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    pub(crate) fn lines(&self) -> u32 {
        self.stats.lines
    }

    /// `None` where no number of lines ends the game.
    pub(crate) fn goal(&self) -> Option<u32> {
        (self.goal != ENDLESS).then_some(self.goal)
    }

    pub(crate) fn lines_left(&self) -> Option<u32> {
        self.goal().map(|goal| goal.saturating_sub(self.goal_lines))
    }

    /// Those towards the goal, where there is one.
    pub(crate) fn counted_lines(&self) -> u32 {
        self.goal().map_or(self.lines(), |goal| self.goal_lines.min(goal))
    }

    /// What the game is ranked by: its score, or in a race its time, once that is finished.
    pub(crate) fn result(&self) -> Option<u64> {
        match self.mode.goal.is_race() {
            true => (self.ending() == Some(Ending::Finished)).then_some(self.now),
            false => Some(self.score()),
        }
    }

    /// How far the game has come by its own measure: lines in a race, and else the score.
    pub(crate) fn progress(&self) -> u64 {
        if self.mode.goal.is_race() { self.goal_lines.min(self.goal).into() } else { self.score }
    }

    /// Whether the player could take moves back, which rules out a record.
    pub(crate) fn was_assisted(&self) -> bool {
        self.was_trained || self.mode.is_editable
    }

    /// The position as options for another game, which gets the same pieces for a good while.
    pub(crate) fn position(&self) -> Options {
        const PIECES_AHEAD: usize = 100;
        let ahead = self.dealer.look_ahead(PIECES_AHEAD).into_iter().map(|dealt| dealt.kind);
        let kinds =
            self.piece().map(|piece| piece.kind).into_iter().chain(ahead).take(10 * PIECES_AHEAD);
        let board = board_text(self.board.width(), self.board.stack_height() as i8, &|at| {
            self.board.block(at)
        });
        Options {
            board,
            queue: kinds.map(Kind::letter).collect(),
            hold: self.held,
            ..Options::default()
        }
    }

    pub(crate) fn stats(&self) -> &Stats {
        &self.stats
    }

    pub(crate) fn chain(&self) -> Chain {
        self.chain
    }

    pub(crate) fn dealer(&self) -> &Dealer {
        &self.dealer
    }

    pub(crate) fn incoming(&self) -> &Incoming {
        &self.incoming
    }

    pub(super) fn receive(&mut self, lines: u32) {
        if lines > 0 {
            self.incoming.add(lines, self.now, &self.board);
        }
    }

    pub(super) fn take_sent(&mut self) -> u32 {
        std::mem::take(&mut self.sent)
    }

    /// Hands over what has happened since the last call.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    fn falling(&self) -> Option<Falling> {
        match self.state {
            State::Falling(falling) => Some(falling),
            State::Over(_) => None,
        }
    }

    fn report(&mut self, event: Event) {
        self.stats.note(&event);
        self.events.push(event);
    }
}
