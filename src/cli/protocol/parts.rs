//! The values inside messages, and what they are to the engine.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::blocks::{Block, Board, Kind, Piece, Point, Spin, centred_at};

const WIDTH: usize = 10;
const HEIGHT: usize = 40;
const GARBAGE: char = 'G';

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Rules {
    /// A name, or an object in some games. `start` says all that a bot needs of it.
    #[serde(default)]
    randomizer: Value,
}

impl Rules {
    pub(crate) fn seven_bag() -> Self {
        Self { randomizer: "seven_bag".into() }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Randomizer {
    SevenBag {
        /// The pieces left in the bag after the queue.
        bag_state: Vec<Kind>,
    },
    #[serde(other)]
    Unknown,
}

/// 40 rows of 10 cells, from the floor up.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "Vec<Vec<Option<String>>>")]
pub(crate) struct Grid(Vec<Vec<Option<char>>>);

impl Grid {
    pub(crate) fn of(board: &Board) -> Self {
        let cell = |x, y| match board.block(Point { x, y })? {
            Block::Piece(kind) => Some(kind.letter()),
            Block::Grey => Some(GARBAGE),
        };
        Self((0..HEIGHT as i8).map(|y| (0..WIDTH as i8).map(|x| cell(x, y)).collect()).collect())
    }

    /// How many of the lowest rows have garbage in them.
    pub(crate) fn garbage_rows(&self) -> u8 {
        self.0.iter().take_while(|row| row.contains(&Some(GARBAGE))).count() as u8
    }

    pub(crate) fn is_filled(&self, at: Point) -> bool {
        let cell = self.0.get(at.y as usize).and_then(|row| row.get(at.x as usize));
        cell.is_some_and(Option::is_some)
    }
}

impl TryFrom<Vec<Vec<Option<String>>>> for Grid {
    type Error = String;

    fn try_from(rows: Vec<Vec<Option<String>>>) -> Result<Self, String> {
        if rows.len() != HEIGHT {
            return Err(format!("the board has {} rows, not {HEIGHT}", rows.len()));
        }
        if let Some((y, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != WIDTH) {
            return Err(format!("row {y} of the board has {} cells, not {WIDTH}", row.len()));
        }
        let cell = |name: &Option<String>| Some(name.as_ref()?.parse().unwrap_or(GARBAGE));
        Ok(Self(rows.iter().map(|row| row.iter().map(cell).collect()).collect()))
    }
}

/// A placement as it was written, which may be anywhere.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Move {
    location: Location,
    #[serde(with = "SpinName")]
    pub(crate) spin: Spin,
}

/// `x` and `y` are those of the centre cell.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
struct Location {
    #[serde(rename = "type")]
    kind: Kind,
    orientation: Orientation,
    x: i64,
    y: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Orientation {
    North,
    East,
    South,
    West,
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Spin", rename_all = "snake_case")]
enum SpinName {
    None,
    Mini,
    Full,
}

impl Move {
    pub(crate) fn new(piece: Piece, spin: Spin) -> Self {
        use Orientation::*;
        let at_origin = centred_at(piece.kind, piece.orientation, Point { x: 0, y: 0 });
        let location = Location {
            kind: piece.kind,
            orientation: [North, East, South, West][usize::from(piece.orientation)],
            x: (piece.corner.x - at_origin.corner.x).into(),
            y: (piece.corner.y - at_origin.corner.y).into(),
        };
        Self { location, spin }
    }

    /// `None` if its centre is off the board.
    pub(crate) fn piece(self) -> Option<Piece> {
        let Location { kind, orientation, x, y } = self.location;
        let is_on_board = (0..WIDTH as i64).contains(&x) && (0..HEIGHT as i64).contains(&y);
        is_on_board.then(|| centred_at(kind, orientation as u8, Point { x: x as i8, y: y as i8 }))
    }

    /// Whether it names these cells and this spin, in whichever orientation.
    pub(crate) fn is(self, piece: Piece, spin: Spin) -> bool {
        self.spin == spin && self.piece().is_some_and(|named| named.cells() == piece.cells())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Location { kind, orientation, x, y } = self.location;
        let orientation = format!("{orientation:?}").to_lowercase();
        let spin = ["", " with a mini spin", " with a full spin"][self.spin as usize];
        write!(f, "{} {orientation} at ({x}, {y}){spin}", kind.letter())
    }
}
