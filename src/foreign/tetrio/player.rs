//! Plays one board's events, frame by frame.

use super::attack;
use super::chance::Chance;
use super::file::{Details, Event, Key, Label, Stats};
use super::garbage::Garbage;
use super::keys::Sideways;
use super::options::{FIELD_ROWS, INFINITE_SDF, LEAST_SOFT_DROP, Objective, Options};
use super::piece::{Falling, SPARE_TURNS};
use super::score::{HARD_DROP_POINTS, SOFT_DROP_POINTS, Score};
use crate::blocks::rules::attack::Landing;
use crate::blocks::rules::presets::LEAGUE;
use crate::blocks::{Action, Board, Fact, Input, Kind, Side, Streaks, Turn};
use crate::moves::{Placement, SKYLINE};

/// Hard drops are ignored for so many steps after a piece has locked by itself.
const SAFE_LOCK: u8 = 7;
const PREVIEWS: usize = 7;

/// What came of a board's keys.
pub(super) struct Played {
    /// Each with its frame.
    pub(super) inputs: Vec<(f64, Input)>,
    /// All that were dealt or shown.
    pub(super) pieces: Vec<Kind>,
    pub(super) stats: Stats,
    pub(super) score: Score,
}

struct Player {
    options: Options,
    board: Board,
    bags: Chance,
    dealt: usize,
    falling: Falling,
    held: Option<Kind>,
    can_hold: bool,
    streaks: Streaks,
    garbage: Garbage,
    sideways: Sideways,
    /// By `Key`.
    is_down: [bool; Key::Other as usize + 1],
    safe_lock: u8,
    is_locked_out: bool,
    frame: u32,
    subframe: f64,
    /// As the last fact for our engine had it.
    lines_waiting: u32,
    played: Played,
}

/// The events are in the order of their frames.
pub(super) fn play(events: &[Event], options: Options) -> Played {
    let mut player = Player {
        board: LEAGUE.field.empty_board(),
        bags: Chance::new(options.seed),
        dealt: 0,
        falling: Falling::new(Kind::I),
        held: None,
        can_hold: true,
        streaks: Streaks::default(),
        garbage: Garbage::new(options.garbage, options.seed),
        sideways: Sideways::new(options.handling),
        is_down: Default::default(),
        safe_lock: 0,
        is_locked_out: false,
        frame: 0,
        subframe: 0.0,
        lines_waiting: 0,
        played: Played {
            inputs: Vec::new(),
            pieces: Vec::new(),
            stats: Stats::default(),
            score: Score::START,
        },
        options,
    };
    player.follow_level();
    player.begin_turn();
    for event in events {
        while player.frame < event.frame && !player.is_over() {
            player.end_frame();
        }
        player.apply_fact(event);
    }
    player.note_score();
    player.end_frame();
    player.played
}

impl Player {
    fn is_over(&self) -> bool {
        let lines = self.played.stats.lines;
        self.is_locked_out
            || !self.board.fits(self.falling.piece)
            || matches!(self.options.goal, Some(Objective::Lines(goal)) if lines >= goal)
    }

    fn note(&mut self, input: Input) {
        self.played.inputs.push((f64::from(self.frame) + self.subframe, input));
    }

    fn apply_fact(&mut self, Event { kind, data, .. }: &Event) {
        if matches!(kind, Label::Keydown | Label::Keyup) {
            let subframe = data.subframe.min(1.0);
            if subframe > self.subframe {
                self.pass(subframe - self.subframe);
                self.subframe = subframe;
            }
            self.is_down[data.key as usize] = *kind == Label::Keydown;
        }
        match (kind, data.key, data.message, data.data.kind) {
            _ if self.is_over() => {}
            (Label::Keydown, ..) => self.press(data),
            (Label::Keyup, Key::MoveLeft, ..) => self.sideways.release(Side::Left),
            (Label::Keyup, Key::MoveRight, ..) => self.sideways.release(Side::Right),
            (.., Label::Interaction, Label::Garbage) => {
                self.garbage.receive(data.data);
                self.note_waiting();
            }
            (.., Label::InteractionConfirm, Label::Garbage) => {
                self.garbage.confirm(data.data.number, self.frame);
            }
            _ => {}
        }
    }

    fn press(&mut self, &Details { key, hoisted, .. }: &Details) {
        self.falling.presses += match key {
            Key::MoveLeft | Key::MoveRight | Key::RotateCW | Key::RotateCCW => 1,
            Key::Rotate180 => 2,
            _ => 0,
        };
        match key {
            Key::MoveLeft | Key::MoveRight => {
                let side = if key == Key::MoveLeft { Side::Left } else { Side::Right };
                self.sideways.press(side, hoisted);
                self.shift();
            }
            Key::RotateCW => self.turn(Turn::Clockwise),
            Key::RotateCCW => self.turn(Turn::Anticlockwise),
            Key::Rotate180 if self.options.has_half_turns => self.turn(Turn::Half),
            Key::HardDrop if self.safe_lock == 0 => {
                self.played.score.points += HARD_DROP_POINTS * self.falling.land(&self.board);
                self.lock(self.frame);
            }
            Key::Hold if self.can_hold => self.hold(),
            _ => {}
        }
    }

    fn end_frame(&mut self) {
        let rest = 1.0 - std::mem::take(&mut self.subframe);
        self.frame += 1;
        self.pass(rest);
        self.options.gravity.reach(self.frame);
        self.options.attack.multiplier.reach(self.frame);
    }

    /// Lets a frame or a part of one go by.
    fn pass(&mut self, frames: f64) {
        if self.is_over() {
            return;
        }
        for _ in 0..self.sideways.repeats_in(frames) {
            self.shift();
        }
        self.safe_lock = self.safe_lock.saturating_sub(1);
        let is_forced = !self.has_resets_left() && self.falling.rests(&self.board);
        let mut rows = if is_forced { 1.0 } else { self.fall_in(frames) };
        while rows > 0.0 {
            let row = self.falling.piece.corner.y;
            if !self.falling.sink(rows.min(1.0), &self.board) {
                return self.rest(frames);
            }
            self.score_fall(row.abs_diff(self.falling.piece.corner.y).into());
            rows -= rows.min(1.0);
        }
    }

    fn score_fall(&mut self, rows: u64) {
        if self.is_down[Key::SoftDrop as usize] {
            self.played.score.points += SOFT_DROP_POINTS * rows;
        }
    }

    fn follow_level(&mut self) {
        if let Some(levels) = self.options.levels {
            self.options.gravity.value = levels.gravity_at(self.played.score.level);
        }
    }

    fn fall_in(&self, frames: f64) -> f64 {
        let (sdf, by_gravity) = (self.options.handling.sdf, self.options.gravity.value * frames);
        let rows = match self.is_down[Key::SoftDrop as usize] {
            false => by_gravity,
            true if sdf == INFINITE_SDF => 400.0 * frames,
            true => (by_gravity * sdf).max(LEAST_SOFT_DROP * sdf),
        };
        let excess = self.falling.turns.saturating_sub(self.options.lock_resets + SPARE_TURNS);
        rows + 0.5 * frames * f64::from(excess)
    }

    fn rest(&mut self, frames: f64) {
        self.falling.rested += frames;
        if self.falling.rested > self.options.lock_frames || !self.has_resets_left() {
            self.safe_lock = if self.options.handling.has_safe_lock { SAFE_LOCK } else { 0 };
            self.lock(self.frame.saturating_sub(1));
        }
    }

    fn has_resets_left(&self) -> bool {
        self.falling.moves < self.options.lock_resets
    }

    fn land_if_instant(&mut self) {
        let (handling, gravity) = (self.options.handling, self.options.gravity.value);
        let is_drop_instant = handling.sdf == INFINITE_SDF || gravity * handling.sdf > FIELD_ROWS;
        let drops = self.is_down[Key::SoftDrop as usize] && handling.prefers_drop;
        if gravity >= FIELD_ROWS && self.options.gravity_may_land || drops && is_drop_instant {
            let rows = self.falling.land(&self.board);
            self.score_fall(rows);
        }
    }

    fn shift(&mut self) {
        if self.falling.shift(self.sideways.side, &self.board) {
            self.land_if_instant();
            self.reset_lock();
        }
    }

    fn turn(&mut self, turn: Turn) {
        if self.falling.turn(turn, &self.board, &self.options) {
            self.cut_repeats();
            self.reset_lock();
        }
    }

    fn reset_lock(&mut self) {
        if self.has_resets_left() {
            self.falling.rested = 0.0;
        }
    }

    fn cut_repeats(&mut self) {
        if self.falling.is_at_wall {
            self.sideways.cut();
        }
    }

    fn hold(&mut self) {
        self.note(Input::Press(Action::Hold));
        let kind = self.held.replace(self.falling.piece.kind).unwrap_or_else(|| self.deal());
        self.can_hold = false;
        self.spawn(kind);
    }

    fn deal(&mut self) -> Kind {
        while self.played.pieces.len() <= self.dealt + PREVIEWS {
            let mut bag = self.bags.bag();
            let is_eased = self.options.eases_first_piece && self.played.pieces.is_empty();
            while is_eased && matches!(bag[0], Kind::S | Kind::Z | Kind::O) {
                bag.rotate_left(1);
            }
            self.played.pieces.extend(bag);
        }
        self.dealt += 1;
        self.played.pieces[self.dealt - 1]
    }

    fn begin_turn(&mut self) {
        let kind = self.deal();
        self.can_hold = true;
        self.spawn(kind);
    }

    fn spawn(&mut self, kind: Kind) {
        self.cut_repeats();
        self.falling = Falling::new(kind);
        if self.options.has_clutch && self.streaks.clears_in_a_row > 0 {
            self.falling.climb(&self.board);
        }
        let (handling, is_down) = (self.options.handling, |key: Key| self.is_down[key as usize]);
        let quarters = [Key::RotateCW, Key::Rotate180, Key::RotateCCW].into_iter().zip(1..);
        let quarters: u8 = quarters.filter(|&(key, _)| is_down(key)).map(|(_, count)| count).sum();
        if self.is_over() {
            return;
        } else if handling.holds_early && is_down(Key::Hold) && self.can_hold {
            return self.hold();
        }
        let turns = [Turn::Clockwise, Turn::Half, Turn::Anticlockwise];
        if handling.turns_early
            && let Some(turn) = turns.into_iter().find(|&it| it as u8 == quarters % 4)
        {
            self.turn(turn);
        }
        self.land_if_instant();
    }

    /// Garbage rises if it is ripe by the frame `ripe_by`.
    fn lock(&mut self, ripe_by: u32) {
        self.note(Input::Fact(Fact::Presses(self.falling.presses)));
        let (Falling { piece, spin, .. }, board) = (&self.falling, &mut self.board);
        let Placement { orientation, centre, spin, .. } = Placement::of(*piece, *spin);
        board.place(*piece);
        let dug = board.full_rows().iter().filter(|&y| board.has_grey_in_row(y)).count() as u32;
        let (rows, clears_garbage) = (board.clear_full_rows().count(), dug > 0);
        let landing =
            Landing { rows, spin, leaves_nothing: board.stack_height() == 0, clears_garbage };
        let mut attacks = attack::judge(landing, &mut self.streaks, &self.options.attack);
        if !self.options.has_garbage {
            attacks.clear();
        }
        self.played.score.add_lock(landing, self.streaks, self.options.levels);
        self.is_locked_out =
            self.options.has_lock_out && rows == 0 && piece.bottom() >= SKYLINE as i8;
        let (stats, attack) = (&mut self.played.stats, attacks.iter().sum());
        for lines in attacks {
            self.garbage.attack(lines, stats.piecesplaced);
        }
        let holes = if rows == 0 { self.garbage.rise(ripe_by) } else { Vec::new() };
        for &hole in &holes {
            board.raise(hole);
        }
        stats.piecesplaced += 1;
        stats.lines += u32::from(rows);
        stats.garbage.attack = stats.garbage.attack.saturating_add(attack);
        stats.garbage.cleared += dug;
        self.note(Input::Fact(Fact::Place { orientation, centre, spin, attack, holes }));
        self.note_waiting();
        self.note_score();
        self.follow_level();
        self.begin_turn();
    }

    /// Only where it is the result.
    fn note_score(&mut self) {
        if let Some(Objective::Seconds(_)) = self.options.goal {
            self.note(Input::Fact(Fact::Score(self.played.score.points)));
        }
    }

    fn note_waiting(&mut self) {
        let lines = self.garbage.lines();
        if std::mem::replace(&mut self.lines_waiting, lines) != lines {
            self.note(Input::Fact(Fact::Waiting(lines)));
        }
    }
}
