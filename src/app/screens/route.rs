//! Where a screen can send the player.

use super::problem::Problem;
use crate::app::play::{ChosenGame, Origin};
use crate::app::storage::database::ImportCounts;
use crate::blocks::{self, Input, Options};
use crate::engine::{Engine, GameMode, GameSpec};
use crate::formats::replay::{Replay, Session, Timeline};

pub(super) enum Route {
    /// Closes the screen on top.
    Back,
    /// These three close every screen. This one then offers a game.
    Offer(ChosenGame),
    /// This one begins it.
    Begin(ChosenGame),
    /// This one makes changes to the position in Practice.
    Edit(Vec<Input>),
    Viewer(Replay, Timeline),
    Settings,
    Position,
    Share(Subject),
    Import,
    /// To the Import screen, which says why something was not opened.
    Refuse(Problem),
    /// With what has just been imported, if anything has.
    History(Option<ImportCounts>),
    Review(GameMode, Replay),
    LastReview,
}

/// The game on the board, whether it is the player's own or a replay.
pub(super) struct Subject {
    pub(super) mode: GameMode,
    pub(super) replay: Replay,
    /// The game at the moment on show.
    pub(super) position: Engine,
}

impl Subject {
    pub(super) fn of(session: &Session) -> Self {
        let (mode, position) = (session.spec().mode, session.engine().clone());
        Self { mode, replay: session.replay(), position }
    }
}

pub(super) fn watch(replay: Replay) -> Result<Route, Problem> {
    let timeline = Timeline::new(&replay)?;
    Ok(Route::Viewer(replay, timeline))
}

/// Opens a position in Practice.
pub(super) fn practise(options: Options, origin: Origin) -> Route {
    let spec = GameSpec { mode: GameMode::Blocks(blocks::practice()), options };
    Route::Begin(ChosenGame { spec, is_seed_chosen: false, origin })
}
