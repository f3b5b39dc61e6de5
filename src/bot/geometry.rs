//! The engine's shapes and kicks, restated at compile time around each piece's centre cell.

use crate::blocks::kicks::srs_offset;
use crate::blocks::piece::centre_in_box;
use crate::blocks::shapes::MODERN;
use crate::blocks::{Kind, Point, Turn, VERSUS};

pub(super) type Offset = (i8, i8);

pub(super) const ORIENTATIONS: usize = 4;
pub(super) const MOST_KICKS: usize = 6;
pub(super) const TURNS: [Turn; 3] = [Turn::Clockwise, Turn::Half, Turn::Anticlockwise];

#[derive(Clone, Copy)]
pub(super) struct Pose {
    /// From the centre, in reading order.
    pub(super) cells: [Offset; 4],
    /// The first orientation with the same outline, and the way from this centre to that one's.
    pub(super) twin: (usize, Offset),
    /// How each kick of each of the `TURNS` moves the centre.
    pub(super) kicks: [[Option<Offset>; MOST_KICKS]; TURNS.len()],
}

/// By kind and orientation.
pub(super) const POSES: [[Pose; ORIENTATIONS]; Kind::ALL.len()] = {
    let mut poses = [[pose(Kind::I, 0); ORIENTATIONS]; Kind::ALL.len()];
    let mut index = 0;
    while index < Kind::ALL.len() * ORIENTATIONS {
        let (kind, orientation) = (index / ORIENTATIONS, index % ORIENTATIONS);
        poses[kind][orientation] = pose(Kind::ALL[kind], orientation as u8);
        index += 1;
    }
    poses
};

/// How many orientations of a kind differ in outline. They come first.
#[inline(always)]
pub(super) const fn outlines(kind: Kind) -> usize {
    POSES[kind as usize][ORIENTATIONS - 1].twin.0 + 1
}

/// Where the centre of a new piece is before it steps down.
pub(super) const fn spawn(kind: Kind) -> Point {
    let (column, row) = centre_in_box(kind, 0);
    Point { x: VERSUS.spawn.x + column, y: VERSUS.spawn.y - row }
}

const fn pose(kind: Kind, orientation: u8) -> Pose {
    let cells = cells(kind, orientation);
    let mut kicks = [[None; MOST_KICKS]; TURNS.len()];
    let mut index = 0;
    while index < TURNS.len() * MOST_KICKS {
        let (turn, kick) = (index / MOST_KICKS, index % MOST_KICKS);
        let before = centre_in_box(kind, orientation);
        let after = centre_in_box(kind, (orientation + TURNS[turn] as u8) % ORIENTATIONS as u8);
        if let Some((dx, dy)) = srs_offset(kind, orientation, TURNS[turn], kick) {
            kicks[turn][kick] = Some((dx + after.0 - before.0, dy - after.1 + before.1));
        }
        assert!(srs_offset(kind, orientation, TURNS[turn], MOST_KICKS).is_none());
        index += 1;
    }
    Pose { cells, twin: twin(kind, cells), kicks }
}

const fn cells(kind: Kind, orientation: u8) -> [Offset; 4] {
    let mut cells = MODERN.of(kind)[orientation as usize].cells();
    let (column, row) = centre_in_box(kind, orientation);
    let mut index = 0;
    while index < cells.len() {
        cells[index] = (cells[index].0 - column, row - cells[index].1);
        index += 1;
    }
    cells
}

const fn twin(kind: Kind, own: [Offset; 4]) -> (usize, Offset) {
    let mut orientation = 0;
    loop {
        let other = cells(kind, orientation);
        let (dx, dy) = (own[0].0 - other[0].0, own[0].1 - other[0].1);
        let mut alike = 0;
        while alike < own.len()
            && own[alike].0 == other[alike].0 + dx
            && own[alike].1 == other[alike].1 + dy
        {
            alike += 1;
        }
        if alike == own.len() {
            return (orientation as usize, (dx, dy));
        }
        orientation += 1;
    }
}
