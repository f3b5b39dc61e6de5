//! A beam search that widens for as long as it is left to think.
//!
//! Each level keeps the moves that it has evaluated but not followed. A pass goes down the levels
//! and takes up the best of those until each has `width` nodes. The next pass is wider, and repeats
//! none of the work.

mod following;
mod level;

use std::sync::Arc;

use super::features::Features;
use super::network::{Network, Primed};
use super::rewards::{DISCOUNT, Rewards};
use super::state::State;
use super::view::PlayerView;
use crate::aim::Aim;
use crate::blocks::rules::presets::STANDARD;
use crate::blocks::{Kind, Point, Spin};
use crate::moves::{Placement, placements};
use level::{Candidate, Level, Node};

/// Pieces of a long queue beyond these are not looked at yet.
const MOST_PLIES: usize = 12;
/// Over all levels. This bounds the memory.
const MOST_NODES: usize = 100_000;
/// Each pass is wider than the last by one part in so many.
const WIDENING: usize = 3;
/// Stands for the move that led to the root, and for passing once the game is over.
const NO_MOVE: Placement =
    Placement { kind: Kind::O, orientation: 0, centre: Point { x: -1, y: -1 }, spin: Spin::None };

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ranked {
    pub(crate) placement: Placement,
    pub(crate) value: f32,
}

/// A move from the root, with the best of the longest lines that begin with it.
#[derive(Clone, Copy)]
struct Opening {
    placement: Placement,
    depth: usize,
    value: f32,
}

impl Opening {
    fn note(&mut self, depth: usize, value: f32) {
        if (depth, value) > (self.depth, self.value) {
            (self.depth, self.value) = (depth, value);
        }
    }
}

/// What is the same for every move at one depth.
#[derive(Clone, Copy)]
struct Ply {
    /// The piece that can be placed instead of the reserve.
    next: Option<Kind>,
    /// With the bag as it is after that piece.
    primed: Primed,
    discount: f32,
}

pub(crate) struct Search {
    view: PlayerView,
    rewards: &'static Rewards,
    network: Arc<Network>,
    plies: Vec<Ply>,
    /// The root's, and then one for each ply.
    levels: Vec<Level>,
    openings: Vec<Opening>,
    width: usize,
    /// The level that the pass has come to.
    cursor: usize,
    nodes: u64,
    budget: u64,
}

impl Search {
    /// It has looked one piece ahead already.
    pub(crate) fn new(view: PlayerView, aim: Aim) -> Self {
        Self::with_network(view, aim.rewards(), Network::of(aim))
    }

    pub(super) fn with_network(
        view: PlayerView,
        rewards: &'static Rewards,
        network: Arc<Network>,
    ) -> Self {
        let origin = Candidate { value: 0.0, parent: 0, placement: NO_MOVE };
        let root = Node { origin, state: State::of(&view, rewards), earned: 0.0, first: 0 };
        let mut search = Self {
            view,
            rewards,
            network,
            plies: Vec::new(),
            levels: Vec::new(),
            openings: Vec::new(),
            width: 1,
            cursor: 1,
            nodes: 0,
            budget: 0,
        };
        search.plan();
        search.levels[0].nodes.push(root);
        search.expand(0, search.view.playable());
        let moves = search.levels[1].waiting.iter();
        let opening = |&Candidate { placement, value, .. }| Opening { placement, depth: 1, value };
        search.openings = moves.map(opening).collect();
        search
    }

    /// Evaluates about so many more placements. How a budget is sliced makes no difference.
    /// False once thinking can add nothing.
    pub(crate) fn think(&mut self, nodes: u32) -> bool {
        self.budget += u64::from(nodes);
        while self.nodes < self.budget {
            if !self.step() {
                self.budget = self.nodes;
                return false;
            }
        }
        true
    }

    /// Every legal move, best first. One that ends the game comes after all that do not. A move
    /// that was followed less far than a better one is given no higher a value.
    pub(crate) fn ranked(&self) -> Vec<Ranked> {
        let mut openings = self.by_promise();
        openings.sort_by_cached_key(|opening| !self.view.survives(opening.placement));
        let mut ceiling = f32::INFINITY;
        let ranked = |Opening { placement, value, .. }| {
            ceiling = ceiling.min(value);
            Ranked { placement, value: ceiling }
        };
        openings.into_iter().map(ranked).collect()
    }

    pub(crate) fn best(&self) -> Option<Ranked> {
        let openings = self.by_promise();
        let safe = openings.iter().find(|opening| self.view.survives(opening.placement));
        safe.or(openings.first())
            .map(|&Opening { placement, value, .. }| Ranked { placement, value })
    }

    /// The moves of the best of the longest lines.
    pub(crate) fn line(&self) -> Vec<Placement> {
        let best_of = |(depth, level): (usize, &Level)| {
            let followed = level.nodes.iter().map(|node| node.origin);
            Some((depth, followed.chain(level.waiting.peek().copied()).max()?))
        };
        let deepest = self.levels.iter().enumerate().rev().find_map(best_of);
        let steps = std::iter::successors(deepest, |&(depth, Candidate { parent, .. })| {
            let before = depth.checked_sub(1)?;
            Some((before, self.levels[before].nodes[parent as usize].origin))
        });
        let mut line =
            Vec::from_iter(steps.map(|(_, it)| it.placement).filter(|&it| it != NO_MOVE));
        line.reverse();
        line
    }

    pub(crate) fn view(&self) -> &PlayerView {
        &self.view
    }

    /// Placements evaluated since the last move.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The number of pieces in the longest line.
    pub(crate) fn depth(&self) -> usize {
        self.openings.iter().map(|opening| opening.depth).max().unwrap_or(0)
    }

    fn by_promise(&self) -> Vec<Opening> {
        let mut openings = self.openings.clone();
        openings.sort_by(|a, b| b.depth.cmp(&a.depth).then(b.value.total_cmp(&a.value)));
        openings
    }

    /// Makes a ply and a level for each piece of the queue, and starts again from a narrow pass.
    fn plan(&mut self) {
        let coming = self.view.coming();
        self.plies.clear();
        let mut discount = 1.0;
        for index in 0..coming.len().clamp(1, MOST_PLIES) {
            let primed = self.network.prime(&Features::of_bag(self.view.bag_after(index + 1)));
            self.plies.push(Ply { next: coming.get(index).copied(), primed, discount });
            discount *= DISCOUNT;
        }
        self.levels.resize_with(self.plies.len() + 1, Level::default);
        (self.width, self.cursor) = (1, 1);
    }

    /// The most nodes that a level may have.
    fn room(&self) -> usize {
        MOST_NODES / self.plies.len().max(usize::from(STANDARD.supply.previews))
    }

    /// Takes up one candidate. False if there is none, or no room.
    fn step(&mut self) -> bool {
        let (last, room) = (self.plies.len(), self.room());
        loop {
            if self.cursor >= last {
                let can_grow =
                    |level: &Level| level.nodes.len() < room && !level.waiting.is_empty();
                if !self.levels[1..last].iter().any(can_grow) {
                    return false;
                }
                (self.width, self.cursor) = (room.min(self.width + self.width / WIDENING + 1), 1);
            }
            let (depth, level) = (self.cursor, &mut self.levels[self.cursor]);
            let candidate = (level.nodes.len() < self.width).then(|| level.waiting.pop());
            let Some(origin) = candidate.flatten() else {
                self.cursor += 1;
                continue;
            };
            let Node { mut state, mut earned, .. } =
                self.levels[depth - 1].nodes[origin.parent as usize];
            if !state.is_over {
                let Ply { next, discount, .. } = self.plies[depth - 1];
                earned += discount * state.play(origin.placement, next, self.rewards);
            }
            let first = self.opening_of(depth, origin);
            if self.levels[depth].admit(Node { origin, state, earned, first }, room) {
                let next = self.plies[depth].next;
                let kinds =
                    next.into_iter().chain(state.reserve.filter(|&kind| Some(kind) != next));
                let best = self.expand(depth, kinds);
                self.openings[usize::from(first)].note(depth + 1, best);
                self.levels[depth + 1].trim(room);
                return true;
            }
        }
    }

    /// Evaluates the moves from the newest node of a level, and returns the best value.
    fn expand(&mut self, depth: usize, kinds: impl Iterator<Item = Kind>) -> f32 {
        let parent = self.levels[depth].nodes.len() as u32 - 1;
        let Node { state, earned, .. } = self.levels[depth].nodes[parent as usize];
        let Ply { next, ref primed, discount } = self.plies[depth];
        let waiting = &mut self.levels[depth + 1].waiting;
        // A line that has ended is carried on, to be compared with those that have not.
        if state.is_over {
            waiting.push(Candidate { value: earned, parent, placement: NO_MOVE });
            self.nodes += 1;
            return earned;
        }
        let (before, mut best) = (waiting.len(), f32::NEG_INFINITY);
        for kind in kinds {
            for placement in placements(&state.field, kind, state.rules).iter() {
                // Every root move is ranked, and no line may be left without a sequel.
                if depth > 0 && waiting.len() > before && state.field.is_spoilt_by(placement) {
                    continue;
                }
                let mut child = state;
                let mut worth = child.play(placement, next, self.rewards);
                if !child.is_over {
                    let expected = self.network.value(primed, &Features::of(&child));
                    worth += DISCOUNT * expected.min(child.ceiling(self.rewards));
                }
                let value = earned + discount * worth;
                best = best.max(value);
                waiting.push(Candidate { value, parent, placement });
            }
        }
        self.nodes += (waiting.len() - before) as u64;
        best
    }

    /// The index of the root move that a candidate of this level descends from.
    fn opening_of(&self, depth: usize, candidate: Candidate) -> u16 {
        if depth > 1 {
            return self.levels[depth - 1].nodes[candidate.parent as usize].first;
        }
        let index = self.openings.iter().position(|it| it.placement == candidate.placement);
        index.unwrap_or(0) as u16
    }
}

/// Every legal move, after one search with that budget.
pub(crate) fn best_first(view: PlayerView, aim: Aim, nodes: u32) -> Vec<Placement> {
    let mut search = Search::new(view, aim);
    search.think(nodes);
    search.ranked().into_iter().map(|ranked| ranked.placement).collect()
}

/// The value of one move and its line, when the whole budget goes on what follows it. The values of
/// two moves can be compared, however unpromising either looks at first. `None` if it is illegal.
pub(crate) fn appraise(
    view: &PlayerView,
    aim: Aim,
    placement: Placement,
    nodes: u32,
) -> Option<(f32, Vec<Placement>)> {
    let mut search = Search::new(view.clone(), aim);
    search.openings.retain(|opening| opening.placement == placement);
    search.levels[1].waiting.retain(|candidate| candidate.placement == placement);
    search.think(nodes);
    while search.depth() < search.plies.len() && search.step() {}
    search.openings.first().map(|opening| (opening.value, search.line()))
}
