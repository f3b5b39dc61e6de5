//! A game in progress: inputs and time go in, events come out.

use std::ops::Range;

use super::board::Board;
use super::dealer::Dealer;
use super::event::{Ending, Event, Lock};
use super::input::{Action, Input};
use super::piece::{Dealt, Piece};
use super::repeat::{self, ShiftRepeat, Side};
use super::rules::Mode;
use super::setup::Setup;
use crate::time::Micros;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Falling(Piece),
    Over(Ending),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game {
    mode: &'static Mode,
    board: Board,
    dealer: Dealer,
    state: State,
    now: Micros,
    gravity_due: Micros,
    timer_steps: u64,
    shift: ShiftRepeat,
    /// When a held Down next repeats.
    down_due: Option<Micros>,
    score: u64,
    lines: u32,
    events: Vec<Event>,
}

impl Game {
    pub(crate) fn new(setup: &Setup) -> Self {
        let mode = setup.mode;
        let mut game = Self {
            mode,
            board: setup.board.clone(),
            dealer: Dealer::new(mode, setup.seed, &setup.queue),
            state: State::Over(Ending::BlockOut),
            now: 0,
            gravity_due: mode.gravity.interval(0),
            timer_steps: 0,
            shift: ShiftRepeat::default(),
            down_due: None,
            score: 0,
            lines: 0,
            events: Vec::new(),
        };
        game.spawn();
        game
    }

    pub(crate) fn mode(&self) -> &'static Mode {
        self.mode
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn piece(&self) -> Option<Piece> {
        match self.state {
            State::Falling(piece) => Some(piece),
            State::Over(_) => None,
        }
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

    /// The game's clock, which stops at the end.
    pub(crate) fn now(&self) -> Micros {
        self.now
    }

    pub(crate) fn score(&self) -> u64 {
        self.score
    }

    pub(crate) fn lines(&self) -> u32 {
        self.lines
    }

    /// From when to when the piece is drawn sliding down into its row. It is drawn still where
    /// the slide would take it through a settled cell.
    pub(crate) fn glide(&self) -> Option<Range<Micros>> {
        let above = self.piece().filter(|_| self.mode.glides)?.moved(0, 1);
        let is_clear = above.cells().into_iter().all(|cell| self.board.block(cell).is_none());
        is_clear.then(|| {
            self.gravity_due - self.mode.gravity.interval(self.timer_steps)..self.gravity_due
        })
    }

    /// Hands over what has happened since the last call.
    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// When the game next changes by itself.
    pub(crate) fn next_due(&self) -> Option<Micros> {
        let piece = self.piece()?;
        let shift =
            self.shift.next().filter(|&(side, _)| self.board.fits(piece.moved(side as i8, 0)));
        [shift.map(|(_, due)| due), self.down_due, Some(self.gravity_due)]
            .into_iter()
            .flatten()
            .min()
    }

    /// Runs all that is due up to and including `time`. The clock never goes back.
    pub(crate) fn advance_to(&mut self, time: Micros) {
        while let Some(due) = self.next_due().filter(|&due| due <= time) {
            self.run_instant(due);
        }
        if self.piece().is_some() {
            self.now = self.now.max(time);
            self.shift.skip_through(self.now);
        }
    }

    /// Runs the clock to the next gravity step.
    pub(crate) fn tick(&mut self) {
        self.advance_to(self.gravity_due);
    }

    /// Applies an input at the game's clock.
    pub(crate) fn apply(&mut self, input: Input) {
        let Some(piece) = self.piece() else { return };
        match input {
            Input::Press(action) if self.mode.allows(action) => self.press(action, piece),
            Input::Release(Action::Left) => self.shift.release(Side::Left, self.now),
            Input::Release(Action::Right) => self.shift.release(Side::Right, self.now),
            Input::Release(Action::SoftDrop) => self.down_due = None,
            Input::ReleaseAll => (self.shift, self.down_due) = Default::default(),
            Input::Press(_) | Input::Release(_) => {}
        }
    }

    fn press(&mut self, action: Action, piece: Piece) {
        match action {
            Action::Left | Action::Right => {
                let side = if action == Action::Left { Side::Left } else { Side::Right };
                self.shift.press(side, self.now);
                self.try_move(piece.moved(side as i8, 0), Event::Shifted);
            }
            Action::SoftDrop => self.step_and_repeat(),
            Action::HardDrop => self.lock(self.board.landing(piece)),
            Action::Clockwise => {
                if let Some(turned) =
                    self.mode.kicks.place(piece.turned(1, self.mode.shapes), &self.board)
                {
                    self.try_move(turned, Event::Turned);
                }
            }
        }
    }

    /// Within one instant, auto-repeat comes before gravity.
    fn run_instant(&mut self, time: Micros) {
        self.now = time;
        self.shift.skip_through(time - 1);
        if let (Some(piece), Some((side, due))) = (self.piece(), self.shift.next())
            && due == time
        {
            self.try_move(piece.moved(side as i8, 0), Event::Shifted);
        }
        self.shift.skip_through(time);
        if self.down_due == Some(time) {
            self.step_and_repeat();
        }
        if self.gravity_due == time {
            self.timer_steps += 1;
            self.gravity_due += self.mode.gravity.interval(self.timer_steps);
            self.step();
        }
    }

    fn try_move(&mut self, moved: Piece, event: Event) -> bool {
        let fits = self.board.fits(moved);
        if fits {
            self.state = State::Falling(moved);
            self.events.push(event);
        }
        fits
    }

    fn step_and_repeat(&mut self) {
        self.down_due = Some(self.now + repeat::INTERVAL);
        self.step();
    }

    fn step(&mut self) {
        if let Some(piece) = self.piece()
            && !self.try_move(piece.moved(0, -1), Event::Fell)
        {
            self.lock(piece);
        }
    }

    fn lock(&mut self, piece: Piece) {
        self.board.place(piece);
        let cleared = self.board.clear_full_rows();
        self.lines += cleared.count();
        self.score += self.mode.scoring.points(cleared.count());
        self.down_due = None;
        self.events.push(Event::Locked(Lock { piece, cleared }));
        if self.board.stack_height() > self.mode.height - self.mode.fatal_rows {
            self.end(Ending::Overflow);
        } else {
            self.spawn();
        }
    }

    fn spawn(&mut self) {
        let piece = Piece::new(self.dealer.deal(), self.mode.spawn, self.mode.shapes);
        if self.board.fits(piece) {
            self.state = State::Falling(piece);
        } else {
            self.end(Ending::BlockOut);
        }
    }

    fn end(&mut self, ending: Ending) {
        self.state = State::Over(ending);
        self.events.push(Event::Ended(ending));
    }
}
