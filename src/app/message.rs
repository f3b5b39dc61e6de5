//! All that the page can tell the app.

use super::context::{Focus, KeyPress, Worker};
use super::gamepads::PadState;
use super::play::{Command, FingerMessage, PaintMessage};
use super::screens::ScreenMessage;
use super::screens::room::SocketEvent;
use super::storage::SaveKey;
use super::storage::database::{Answer, Purpose};
use crate::blocks::Action;
use crate::engine::GameMode;
use crate::lazy::Loaded;
use crate::worker::messages::{Envelope, Reply};

#[derive(Debug)]
pub(crate) enum Message {
    // What the player does.
    KeyDown(KeyPress),
    KeyUp {
        code: String,
        has_shift: bool,
    },
    /// An on-screen button that stands for a key. `presser` tells one finger from another.
    ButtonDown {
        presser: String,
        action: Action,
    },
    /// A finger that is down has moved on to this button.
    ButtonReached {
        presser: String,
        action: Action,
    },
    ButtonUp {
        presser: String,
    },
    /// From (0, 0) at the top left of the field of Tiles to (1, 1).
    TileTapped {
        x: f64,
        y: f64,
    },
    Finger(i32, FingerMessage),
    Paint(PaintMessage),
    /// Those that are connected, as they are now.
    Gamepads(Vec<PadState>, Focus),
    Command(Command),
    /// The game that was last given up.
    BringBack,
    ChooseMode(GameMode),
    ToggleMute,
    DismissNotice(u32),
    Screen(ScreenMessage),
    PointerDown {
        is_touch: bool,
    },
    /// Comes before the button's own message, which is not sent if this is claimed.
    ResultClicked,
    /// Comes after the control's own message.
    PointerUsedControl,
    ContextMenu,

    // What the browser does.
    /// The window has lost the focus.
    Blurred,
    /// The page may not run again.
    Hidden,
    /// It will not. This comes after `Hidden`.
    Closed,
    /// Back or Forward has led to the entry with this state, and these parameters in its address.
    Navigated {
        state: String,
        parameters: Vec<(&'static str, String)>,
    },
    /// Another tab has changed a preference or a record.
    StorageChanged,
    /// The browser had closed the database, and may have cleared it.
    DatabaseReopened,
    /// Something that the page draws with has changed: the keyboard's layout, or the system's look.
    SystemChanged,

    // The answers to effects.
    Timer,
    Continue,
    SoundOpened,
    SoundFaded,
    Stored(Purpose, Answer),
    Locked {
        key: SaveKey,
        is_granted: bool,
    },
    SaveShown(SaveKey),
    Replied(Worker, Envelope<Reply>),
    Socket(SocketEvent),
    LanguageLoaded,
    LazyPartLoaded(Loaded),
    LazyPartFailed,
}
