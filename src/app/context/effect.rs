//! What the app asks of the page in return for a message.

use crate::app::preferences::Binding;
use crate::app::sound::{Note, Step};
use crate::app::storage::SaveKey;
use crate::app::storage::database::Transaction;
use crate::blocks::EventsBySeat;
use crate::lazy::Loaded;
use crate::rooms;
use crate::worker::messages::{Envelope, Request};

#[derive(Debug, Default)]
pub(crate) struct Response {
    /// Carried out in order, after the drawing.
    pub(crate) effects: Vec<Effect>,
    pub(crate) changes: Changes,
    pub(crate) claims_event: bool,
}

/// Which parts of the picture are out of date, so that a move draws nothing but its cells.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    /// All that is around the board: the cards, the records and the key help.
    pub(crate) panels: bool,
    pub(crate) board: bool,
    /// Those that are open over the player's game.
    pub(crate) screens: bool,
    pub(crate) language: bool,
    pub(crate) has_game_ended: bool,
    /// What has happened on the main board, and on the others in the order that they are shown.
    pub(crate) events: EventsBySeat,
}

/// Each names the message that answers it, if one does.
#[derive(Debug)]
pub(crate) enum Effect {
    /// Answered by `Timer`. There is one timer: this replaces it, or with `None` stops it.
    WakeAt(Option<f64>),
    /// Answered by `Locked`. Granted or not, it stands until `Unlock`, or until the tab is gone.
    Lock(SaveKey),
    Unlock(SaveKey),
    /// Sets these parameters of the page's address, or with `None` removes them.
    SetAddress(Vec<(&'static str, Option<String>)>),
    Focus(FocusTarget),
    /// Answered by `LazyPartLoaded` or `LazyPartFailed`.
    LoadLazyPart,
    Lazy(Loaded, LazyEffect),
}

/// The effects that only the lazy part has.
#[derive(Debug)]
pub(crate) enum LazyEffect {
    /// Answered by `Stored`.
    Transact(Transaction),
    AskToPersist,
    /// Answered by `SaveShown`, unless the drawing has crashed the page.
    ConfirmShown(SaveKey),
    Sound(SoundEffect),
    /// For so many milliseconds, where the device can.
    Vibrate(u32),
    /// Gives the present entry of the browser's history the state `entered`. With `left`, that goes
    /// to a new entry, and the present one gets `left`.
    MarkPlace {
        left: Option<String>,
        entered: String,
    },
    /// Answered by `Navigated`, unless that leaves the page.
    GoBack,
    /// Answered by `Replied`. It starts the worker if need be.
    Ask(Worker, Envelope<Request>),
    StopWorker(Worker),
    /// Answered by `Continue`, once the browser has had a turn to draw and to hear the player.
    Continue,
    /// Answered by `ScreenMessage::Copied`.
    Copy(String),
    SaveFile {
        subject: &'static str,
        extension: &'static str,
        text: String,
    },
    /// For the socket of the room with this code, which `Socket` tells of.
    Socket {
        room: String,
        request: rooms::Request,
    },
    Reload,
    /// Answered by `LanguageLoaded`. Empty follows the browser.
    UseLanguage(String),
    /// While this is on, `Gamepads` comes again and again.
    PollGamepads(bool),
    /// To the next control, or with -1 the one before.
    MoveFocus(i32),
    /// Steps the list, number or slider that has the focus. From any other control, it moves on.
    AdjustFocused(i32),
    PressFocused,
    /// Focuses the button that adds a key to this binding.
    FocusBinding(Binding),
}

#[derive(Debug, PartialEq)]
pub(crate) enum SoundEffect {
    /// Answered by `SoundOpened`, if the device had to be opened first.
    Resume,
    Play(Vec<Note>),
    /// Of the music. It follows the step before, if that is still to be heard.
    Step(Step),
    /// Answered by `SoundFaded`, once the notes under way have died.
    AwaitSilence,
    Suspend,
}

/// Several, so that a search can be cancelled without ending a match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Worker {
    Bot,
    Review,
    Learn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FocusTarget {
    Board,
    Trial,
}
