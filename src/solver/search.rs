//! The search: depth first, through the placements that keys can reach.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::picture::Picture;
use super::queue::Queue;
use super::room::Room;
use super::tiling::{MOST_REMEMBERED, Tilings};
use crate::blocks::Kind;
use crate::moves::{KnownRules, Placement, placements_with};

#[derive(Clone, Copy)]
pub(crate) struct Controls {
    pub(crate) rules: KnownRules,
    pub(crate) has_hold: bool,
    pub(crate) has_half_turns: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OutOfNodes;

/// What it learns from one queue serves the next.
pub(crate) struct Solver {
    controls: Controls,
    /// How many more positions it may look at.
    pub(crate) nodes_left: u64,
    tilings: Tilings,
    dead_ends: FxHashSet<(Room, Queue)>,
    /// Where the moves of each position and kind are in `moves`.
    move_lists: FxHashMap<(Room, Kind), Range<u32>>,
    moves: Vec<(Room, Placement)>,
}

impl Solver {
    pub(crate) fn new(controls: Controls) -> Self {
        Self {
            controls,
            nodes_left: u64::MAX,
            tilings: Tilings::default(),
            dead_ends: FxHashSet::default(),
            move_lists: FxHashMap::default(),
            moves: Vec::new(),
        }
    }

    /// The placements of one perfect clear, each on the field as the last has left it.
    pub(crate) fn solve(
        &mut self,
        room: Room,
        queue: Queue,
    ) -> Result<Option<Vec<Placement>>, OutOfNodes> {
        let mut line = Vec::new();
        let is_solved = self.fill(room, self.of_use(room, queue), &mut line)?;
        line.reverse();
        Ok(is_solved.then_some(line))
    }

    /// Adds every way to fill the room to `found`. Two that put the same pieces on the same cells
    /// are one. `start` is the picture of its field.
    pub(crate) fn solve_all(
        &mut self,
        room: Room,
        queue: Queue,
        start: &Picture,
        found: &mut dyn FnMut(&Picture),
    ) -> Result<(), OutOfNodes> {
        let mut pending = vec![(room, self.of_use(room, queue), start.clone())];
        let mut seen = FxHashSet::default();
        while let Some((room, queue, picture)) = pending.pop() {
            if room.0 == 0 {
                found(&picture);
                continue;
            }
            for (kind, rest) in queue.choices(self.controls.has_hold) {
                let moves = self.moves_of(room, kind);
                for index in moves {
                    let (next, placement) = self.moves[index];
                    if self.fill(next, rest, &mut Vec::new())? {
                        let picture = picture.with(placement);
                        if seen.insert((picture.clone(), rest)) {
                            pending.push((next, rest, picture));
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn of_use(&self, room: Room, queue: Queue) -> Queue {
        queue.first(room.pieces() + usize::from(self.controls.has_hold))
    }

    /// On success, it has added the placements to `line`, the last first.
    fn fill(
        &mut self,
        room: Room,
        queue: Queue,
        line: &mut Vec<Placement>,
    ) -> Result<bool, OutOfNodes> {
        if room.0 == 0 {
            return Ok(true);
        }
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(OutOfNodes)?;
        if !self.tilings.exist(room, queue.counts()) || self.dead_ends.contains(&(room, queue)) {
            return Ok(false);
        }
        for (kind, rest) in queue.choices(self.controls.has_hold) {
            // Looked up each time, because a deeper search may have forgotten the list.
            let mut tried = 0;
            while let Some(index) = self.moves_of(room, kind).nth(tried) {
                let (next, placement) = self.moves[index];
                if self.fill(next, rest, line)? {
                    line.push(placement);
                    return Ok(true);
                }
                tried += 1;
            }
        }
        if self.dead_ends.len() == MOST_REMEMBERED {
            self.dead_ends.clear();
        }
        self.dead_ends.insert((room, queue));
        Ok(false)
    }

    /// The likeliest first.
    #[inline]
    fn moves_of(&mut self, room: Room, kind: Kind) -> Range<usize> {
        let known = self.move_lists.get(&(room, kind)).cloned();
        let Range { start, end } = known.unwrap_or_else(|| self.list_moves(room, kind));
        start as usize..end as usize
    }

    fn list_moves(&mut self, room: Room, kind: Kind) -> Range<u32> {
        if self.moves.len().max(self.move_lists.len()) >= MOST_REMEMBERED {
            self.moves.clear();
            self.move_lists.clear();
        }
        let (Controls { rules, has_half_turns, .. }, lines) = (self.controls, room.lines());
        let start = self.moves.len();
        for placement in placements_with(&room.field(), kind, rules, has_half_turns).iter() {
            let next = room.after(placement, lines).filter(|next| next.has_whole_parts());
            self.moves.extend(next.map(|next| (next, placement)));
        }
        self.moves[start..].sort_by_key(|(next, _)| next.roughness(lines));
        let list = start as u32..self.moves.len() as u32;
        self.move_lists.insert((room, kind), list.clone());
        list
    }
}
