//! The dialog that hands a game out: as a link, text, file or fumen.

use crate::app::activity::Recording;
use crate::app::context::{Context, Effect, Feedback, Opened, Screen};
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
    /// The key of a string.
    pub(crate) advice: &'static str,
    pub(crate) feedback: Feedback,
    mode: GameMode,
    recording: Recording,
    /// The main board, at the moment on show.
    position: Option<Game>,
    /// Empty where a link would not travel.
    address: String,
}

impl Share {
    pub(crate) fn has_fumen(&self) -> bool {
        self.position.as_ref().is_some_and(fumen::has_width_of)
    }

    fn produce(&self, form: Form) -> Result<String, Problem> {
        let Recording { replay, seat, .. } = &self.recording;
        Ok(match form {
            Form::Link => format!("{}#replay={}", self.address, replay.to_text()?),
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
        let (recording, on_board) = (board?.recording()?, board?.on_board()?);
        let length = recording.replay.to_text().map_or(usize::MAX, |text| text.len());
        let address = if cx.location.is_loopback() { String::new() } else { cx.location.address() };
        let (best_form, advice) = match address.len() {
            _ if length > LONGEST_TEXT => (Form::File, "share.byFile"),
            0 => (Form::Text, "share.local"),
            start if start + length > LONGEST_LINK => (Form::Text, "share.tooLong"),
            _ => (Form::Link, "share.byLink"),
        };
        let (mode, position) = (on_board.chosen.mode(), on_board.game().cloned());
        let feedback = Feedback::default();
        Some(Box::new(Self { best_form, advice, feedback, mode, recording, position, address }))
    }

    fn update(&mut self, form: Form, cx: &mut Context) {
        match self.produce(form) {
            Ok(text) if form == Form::File => {
                cx.emit(Effect::SaveFile { subject: self.mode.name(), extension: "txt", text })
            }
            Ok(text) => cx.copy(text, |share: &mut Self| &mut share.feedback),
            Err(Problem(key)) => self.feedback = key.into(),
        }
    }
}
