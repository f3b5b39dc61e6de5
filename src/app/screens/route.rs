//! Where a screen can send the player.

use super::backups::ImportCounts;
use super::learn::Tab;
use super::opening::Job;
use super::problem::Problem;
use crate::app::play::{ChosenGame, FumenPage, Origin};
use crate::app::storage::SaveKey;
use crate::blocks::{self, Input, Options, Seat};
use crate::engine::{Engine, GameMode, GameSpec};
use crate::formats::fumen::Fumen;
use crate::formats::history::Entry;
use crate::formats::pace::Pace;
use crate::formats::replay::Replay;
use crate::learn::dealing::Dealt;
use crate::session::{Session, Timeline};
use crate::time::Micros;

pub(super) enum Route {
    /// Closes the screen on top.
    Back,
    /// Closes every screen, as the next six do.
    Game,
    /// This one then offers a game.
    Offer(ChosenGame),
    /// These two begin one.
    Begin(ChosenGame),
    Exercise(Box<Dealt>),
    /// This one makes changes to the position in Practice.
    Edit(Vec<Input>),
    /// These two go on with an unfinished game.
    ResumeSave(SaveKey),
    TakeBack(Entry, Box<(Session, Pace)>),
    /// To wherever this work leads, by way of `Opening` if it takes more than a moment.
    Work(Box<Job>),
    Opening(Box<Job>),
    /// To Practice, and on to `Fumen` if the first page is more than a position.
    PastedFumen(Fumen),
    Fumen(FumenPage),
    /// From this time on, with this seat's board as the main one.
    Viewer(Box<Timeline>, Micros, Seat),
    /// With the text of another game's file.
    Bring(String),
    Home,
    Settings,
    Position,
    Rules,
    Share(Subject),
    Import,
    /// To the Import screen, which says why something was not opened.
    Refuse(Problem),
    /// With what has just been imported, if anything has.
    History(Option<ImportCounts>),
    Learn(Tab),
    Compose,
    /// Closes a room's lobby, if it is open, for the match under way.
    NoLobby,
    /// Of this seat.
    Review(Replay, Seat),
    LastReview,
}

/// The game on the board, whether it is the player's own or a replay.
pub(super) struct Subject {
    pub(super) mode: GameMode,
    pub(super) replay: Replay,
    /// The game at the moment on show.
    pub(super) position: Engine,
    /// Whose board that is.
    pub(super) seat: Seat,
}

impl Subject {
    pub(super) fn of(session: &Session) -> Self {
        let (mode, position) = (session.spec().mode, session.engine().clone());
        Self { mode, replay: session.replay(), position, seat: Seat::First }
    }
}

/// Opens a position in Practice.
pub(super) fn practise(options: Options, origin: Origin) -> Route {
    Route::Begin(in_practice(options, origin))
}

pub(super) fn in_practice(options: Options, origin: Origin) -> ChosenGame {
    let spec = GameSpec { mode: GameMode::Blocks(blocks::practice()), options };
    ChosenGame { origin, ..ChosenGame::new(spec, false) }
}
