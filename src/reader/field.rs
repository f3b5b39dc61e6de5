//! The field that a command or a function is given: rows as people write them, or a fumen.

use std::fmt;

use super::{Found, Kind, read_off_site, rows_of};
use crate::blocks::rules::presets::STANDARD;
use crate::blocks::{Position, SetupError};
use crate::formats::fumen::{Fumen, FumenError};
use crate::moves::Field;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FieldError {
    BlankRow,
    Rows(SetupError),
    Fumen(FumenError),
    OtherKind(Kind),
    /// It looks like nothing, and this is what is wrong with it as rows.
    NotFound(SetupError),
}

pub(crate) fn field(text: String) -> Result<Field, FieldError> {
    let field_of = |rows: &str| Position::with_board(STANDARD, rows).map(|it| Field::of(&it.board));
    // Some rows are too plain to be found among words, and yet a board when they are all there is.
    let whole = field_of(&rows_of(&text));
    match read_off_site(text, &[Kind::Board, Kind::Fumen]) {
        Some(Found { kind: Kind::Board, text }) if text.contains("//") => Err(FieldError::BlankRow),
        Some(Found { kind: Kind::Board, text }) => field_of(&text).map_err(FieldError::Rows),
        Some(Found { kind: Kind::Fumen, text }) => {
            let fumen = Fumen::read(&text).map_err(FieldError::Fumen)?;
            field_of(&fumen.page(0).picture()).map_err(FieldError::Rows)
        }
        Some(Found { kind, .. }) => whole.or(Err(FieldError::OtherKind(kind))),
        None => whole.map_err(FieldError::NotFound),
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::BlankRow => {
                f.write_str("board: it has a blank row; take that out, or give it ten dots")
            }
            Self::Rows(error) | Self::NotFound(error) => error.fmt(f),
            Self::Fumen(error) => error.fmt(f),
            Self::OtherKind(kind) => {
                write!(f, "board: this is {}, and no board or fumen", kind.noun())
            }
        }
    }
}
