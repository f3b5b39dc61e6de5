//! The dialog that hands a game out: as a link, text, file or fumen.

use crate::app::activity::Recording;
use crate::app::context::{Context, Effect, Opened, Screen};
use crate::app::place::Place;
use crate::app::problem::Problem;
use crate::blocks::Game;
use crate::engine::GameMode;
use crate::formats::fumen::{self, FumenError};
use crate::formats::replay::Playback;

/// Chats and mail programs cut longer links, and longer text is no good for pasting.
const LONGEST_LINK: usize = 8000;
const LONGEST_TEXT: usize = 200_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Link,
    Text,
    File,
    PositionFumen,
    GameFumen,
}

pub(crate) struct Share {
    /// The handiest form that the replay fits in.
    pub(crate) best_form: Form,
    /// This and `status` are keys of strings.
    pub(crate) advice: &'static str,
    pub(crate) status: Option<&'static str>,
    /// What was last copied.
    pub(crate) output: String,
    mode: GameMode,
    recording: Recording,
    /// The main board, at the moment on show.
    position: Option<Game>,
    address: Option<String>,
}

impl Share {
    pub(crate) fn has_fumen(&self) -> bool {
        self.position.as_ref().is_some_and(fumen::has_width_of)
    }

    fn produce(&self, form: Form) -> Result<String, Problem> {
        let Recording { replay, seat, .. } = &self.recording;
        Ok(match form {
            Form::Link => {
                let address = self.address.as_deref().unwrap_or_default();
                format!("{address}#replay={}", replay.to_text()?)
            }
            Form::Text | Form::File => replay.to_text()?,
            Form::PositionFumen => {
                fumen::write_position(self.position.as_ref().ok_or(FumenError::NotTenWide)?)?
            }
            Form::GameFumen => fumen::write_game(Playback::new(replay)?.1, *seat)?,
        })
    }
}

impl Screen for Share {
    type Message = Form;

    fn open(_: &Place, board: Option<&dyn Screen>, cx: &mut Context) -> Opened {
        let (recording, on_board, location) =
            (board?.recording()?, board?.on_board()?, &cx.location);
        let length = recording.replay.to_text().map_or(usize::MAX, |text| text.len());
        let address =
            Some(location.address()).filter(|it| !it.is_empty() && !location.is_loopback());
        let (best_form, advice) = match &address {
            Some(address) if length <= LONGEST_LINK.saturating_sub(address.len()) => {
                (Form::Link, "share.byLink")
            }
            _ if length > LONGEST_TEXT => (Form::File, "share.byFile"),
            Some(_) => (Form::Text, "share.tooLong"),
            None => (Form::Text, "share.local"),
        };
        let (mode, position) = (on_board.chosen.mode(), on_board.game().cloned());
        let (status, output) = (None, String::new());
        Some(Box::new(Self {
            best_form,
            advice,
            status,
            output,
            mode,
            recording,
            position,
            address,
        }))
    }

    fn update(&mut self, form: Form, cx: &mut Context) {
        match self.produce(form) {
            Ok(text) if form == Form::File => {
                cx.emit(Effect::SaveFile { subject: self.mode.name(), extension: "txt", text })
            }
            Ok(text) => {
                cx.copy(text, |it: &mut Self, key, text| (it.status, it.output) = (Some(key), text))
            }
            Err(Problem(key)) => (self.status, self.output) = (Some(key), String::new()),
        }
    }
}
