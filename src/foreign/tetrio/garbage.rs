//! The garbage that waits for a board, and the board's own attacks while they are on their way.

use std::collections::VecDeque;

use super::chance::Chance;
use super::file::Parcel;
use super::options::GarbageRules;
use crate::moves::WIDTH;

/// Of either list. No game that is not lost has so many.
const MOST_ATTACKS: usize = 200;

struct Waiting {
    number: u32,
    lines: u32,
    /// The frame from which it can rise, once its sender has confirmed it.
    ripe_at: Option<u32>,
}

pub(super) struct Garbage {
    rules: GarbageRules,
    chance: Chance,
    waiting: VecDeque<Waiting>,
    /// The number and the lines of each of our attacks that the other board may not have seen.
    in_flight: VecDeque<(u32, u32)>,
    attacks_sent: u32,
    lines_sent: u32,
    hole: Option<i8>,
    /// The hole was chosen for the next row, and stays for it.
    is_hole_new: bool,
}

impl Garbage {
    pub(super) fn new(rules: GarbageRules, seed: u64) -> Self {
        Self {
            rules,
            chance: Chance::new(seed),
            waiting: VecDeque::new(),
            in_flight: VecDeque::new(),
            attacks_sent: 0,
            lines_sent: 0,
            hole: None,
            is_hole_new: false,
        }
    }

    pub(super) fn lines(&self) -> u32 {
        self.waiting.iter().map(|attack| attack.lines).sum()
    }

    /// Attacks that crossed on the way cancel each other.
    pub(super) fn receive(&mut self, Parcel { lines, number, acknowledged, .. }: Parcel) {
        let mut lines = u32::from(lines);
        self.in_flight.retain_mut(|(own_number, own)| {
            let crossed = if *own_number > acknowledged { lines.min(*own) } else { 0 };
            (lines, *own) = (lines - crossed, *own - crossed);
            *own_number > acknowledged && *own > 0
        });
        if lines > 0 && self.waiting.len() < MOST_ATTACKS {
            self.waiting.push_back(Waiting { number, lines, ripe_at: None });
        }
    }

    pub(super) fn confirm(&mut self, number: u32, frame: u32) {
        if let Some(attack) = self.waiting.iter_mut().find(|attack| attack.number == number) {
            attack.ripe_at = Some(frame.saturating_add(self.rules.wait_frames));
        }
    }

    /// Cancels what it can with an attack, and sends the rest.
    pub(super) fn attack(&mut self, lines: u32, pieces_placed: u32) {
        let waiting = self.lines();
        let is_doubled = pieces_placed < self.rules.opening_pieces && waiting >= self.lines_sent;
        for _ in 0..waiting.min(if is_doubled { 2 * lines } else { lines }) {
            self.take_line();
        }
        if lines > waiting {
            self.attacks_sent += 1;
            self.lines_sent = self.lines_sent.saturating_add(lines - waiting);
            self.in_flight.push_back((self.attacks_sent, lines - waiting));
            self.in_flight.drain(..self.in_flight.len().saturating_sub(MOST_ATTACKS));
        }
    }

    /// The hole of each row that rises at this frame, the first first.
    pub(super) fn rise(&mut self, frame: u32) -> Vec<i8> {
        self.waiting.make_contiguous().sort_by_key(|attack| attack.ripe_at.unwrap_or(u32::MAX));
        let mut holes = Vec::new();
        while holes.len() < self.rules.most_at_once as usize
            && self.waiting.front().and_then(|attack| attack.ripe_at).is_some_and(|it| it <= frame)
        {
            // The draw is made even where its outcome is of no use.
            let moves = self.hole.is_none() || self.chance.fraction() < self.rules.change_within;
            if moves && !self.is_hole_new {
                self.move_hole();
            }
            holes.extend(self.hole);
            self.is_hole_new = false;
            self.take_line();
        }
        holes
    }

    fn take_line(&mut self) {
        let Some(oldest) = self.waiting.front_mut() else { return };
        oldest.lines -= 1;
        if oldest.lines == 0 {
            self.waiting.pop_front();
            if self.chance.fraction() < self.rules.change_between {
                self.move_hole();
            }
        }
    }

    fn move_hole(&mut self) {
        (self.hole, self.is_hole_new) = (Some(self.chance.below(WIDTH) as i8), true);
    }
}
