//! Rotation systems: what pieces look like, where they appear, and where a turn may take one that
//! does not fit in place. A new system is one more value in `SYSTEMS`.

use crate::blocks::action::Action;
use crate::blocks::board::Board;
use crate::blocks::kind::Kind;
use crate::blocks::piece::Piece;
use crate::blocks::shapes::{self, ShapeSet};

/// Those that rules can choose. Replays store the index, so a new one goes last.
pub(crate) const SYSTEMS: &[&Rotation] = &[&SRS, &LEAGUE, &RETRO, &MASTER];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise = 1,
    Half = 2,
    Anticlockwise = 3,
}

#[derive(Debug)]
pub(crate) struct Rotation {
    pub(crate) name: &'static str,
    pub(crate) shapes: &'static ShapeSet,
    /// Moves a new piece's box from the middle of the field's top row.
    pub(crate) spawn: (i8, i8),
    /// A piece appears above the field, and at once steps down a row if it can.
    pub(crate) enters_above: bool,
    pub(crate) turns: &'static [Turn],
    pub(crate) kicks: Kicks,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kicks {
    None,
    /// Inwards from a side wall, just far enough.
    OffWalls,
    /// One right, then one left. Not for I, nor for a flat J, L or T that is first blocked, in
    /// reading order, in its middle column.
    Sideways,
    Tables {
        for_i: &'static KickTable,
        for_others: &'static KickTable,
    },
}

type Offset = (i8, i8);

/// The offsets to try in order, by the orientation that the turn starts from.
#[derive(Debug)]
pub(crate) struct KickTable {
    clockwise: [[Offset; 5]; 4],
    anticlockwise: [[Offset; 5]; 4],
    half: [&'static [Offset]; 4],
}

/// A turn that has succeeded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turned {
    pub(crate) piece: Piece,
    pub(crate) turn: Turn,
    /// How many offsets failed before `offset` fitted.
    pub(crate) kick: usize,
    pub(crate) offset: Offset,
}

/// The Super Rotation System, with half turns.
pub(crate) const SRS: Rotation = Rotation {
    name: "srs",
    shapes: &shapes::MODERN,
    spawn: (0, 2),
    enters_above: true,
    turns: &[Turn::Clockwise, Turn::Anticlockwise, Turn::Half],
    kicks: Kicks::Tables { for_i: &SRS_I, for_others: &SRS_OTHERS },
};

/// I kicks alike to the left and to the right.
pub(crate) const LEAGUE: Rotation = Rotation {
    name: "league",
    kicks: Kicks::Tables { for_i: &LEAGUE_I, for_others: &SRS_OTHERS },
    ..SRS
};

pub(crate) const RETRO: Rotation = Rotation {
    name: "retro",
    shapes: &shapes::RETRO,
    spawn: (0, 2),
    enters_above: false,
    turns: &[Turn::Clockwise, Turn::Anticlockwise],
    kicks: Kicks::None,
};

pub(crate) const MASTER: Rotation = Rotation {
    name: "master",
    shapes: &shapes::MASTER,
    spawn: (0, 1),
    kicks: Kicks::Sideways,
    ..RETRO
};

const SRS_OTHERS: KickTable = KickTable {
    clockwise: [
        [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
        [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
        [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ],
    anticlockwise: [
        [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
        [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
        [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ],
    half: [
        &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
        &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
        &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
        &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
    ],
};

const SRS_I: KickTable = KickTable {
    clockwise: [
        [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
        [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
        [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
        [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
    ],
    anticlockwise: [
        [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
        [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
        [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
        [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    ],
    half: [&[(0, 0), (0, 1)], &[(0, 0), (1, 0)], &[(0, 0), (0, -1)], &[(0, 0), (-1, 0)]],
};

const LEAGUE_I: KickTable = KickTable {
    clockwise: [
        [(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)],
        [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
        [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
        [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
    ],
    anticlockwise: [
        [(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)],
        [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
        [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
        [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
    ],
    ..SRS_I
};

impl Turn {
    pub(crate) fn of(action: Action) -> Option<Self> {
        match action {
            Action::Clockwise => Some(Self::Clockwise),
            Action::Anticlockwise => Some(Self::Anticlockwise),
            Action::HalfTurn => Some(Self::Half),
            _ => None,
        }
    }
}

impl Rotation {
    pub(crate) fn turn(&self, piece: Piece, turn: Turn, board: &Board) -> Option<Turned> {
        let turned = piece.turned(turn as u8, self.shapes);
        let offsets = match self.kicks {
            Kicks::OffWalls => &[(push_off_walls(turned, board), 0)],
            Kicks::Sideways if may_kick_sideways(turned, board) => &[(0, 0), (1, 0), (-1, 0)][..],
            _ => self.listed_kicks(piece.kind, piece.orientation, turn),
        };
        let kick = offsets.iter().position(|&(dx, dy)| board.fits(turned.moved(dx, dy)))?;
        let offset = offsets[kick];
        Some(Turned { piece: turned.moved(offset.0, offset.1), turn, kick, offset })
    }

    /// The offsets that do not depend on the board.
    pub(crate) const fn listed_kicks(&self, kind: Kind, from: u8, turn: Turn) -> &'static [Offset] {
        let Kicks::Tables { for_i, for_others } = self.kicks else { return &[(0, 0)] };
        let table = if matches!(kind, Kind::I) { for_i } else { for_others };
        match turn {
            Turn::Clockwise => &table.clockwise[from as usize],
            Turn::Anticlockwise => &table.anticlockwise[from as usize],
            Turn::Half => table.half[from as usize],
        }
    }
}

impl PartialEq for Rotation {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

fn push_off_walls(piece: Piece, board: &Board) -> i8 {
    let pushes = piece.cells().map(|cell| cell.x.clamp(0, board.width() - 1) - cell.x);
    pushes.into_iter().max_by_key(|push| push.abs()).unwrap_or(0)
}

fn may_kick_sideways(turned: Piece, board: &Board) -> bool {
    let was_flat = turned.orientation % 2 == 1;
    let blocked = turned.cells().into_iter().find(|&cell| !board.is_free(cell));
    match turned.kind {
        Kind::I => false,
        Kind::J | Kind::L | Kind::T if was_flat => {
            blocked.is_none_or(|cell| cell.x != turned.corner.x + 1)
        }
        _ => true,
    }
}
