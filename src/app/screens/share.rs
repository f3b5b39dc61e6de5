//! The dialog that hands a game out: as a link, text, file or fumen.

use super::problem::Problem;
use super::route::Subject;
use crate::app::context::{Context, LazyEffect, Location};
use crate::formats::fumen::{self, FumenError};
use crate::formats::replay::Playback;

/// Chats and mail programs cut longer links, and longer text is no good for pasting.
const LONGEST_LINK: usize = 8000;
const LONGEST_TEXT: usize = 200_000;

#[derive(Debug)]
pub(crate) enum Message {
    HandOut(Form),
}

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
    subject: Subject,
    address: Option<String>,
}

impl Share {
    pub(super) fn open(subject: Subject, location: &Location) -> Self {
        let length = subject.replay.to_text().map_or(usize::MAX, |text| text.len());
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
        Self { best_form, advice, status: None, output: String::new(), subject, address }
    }

    pub(crate) fn has_fumen(&self) -> bool {
        self.subject.position.blocks().is_some_and(fumen::has_width_of)
    }

    pub(super) fn update(&mut self, Message::HandOut(form): Message, cx: &mut Context) {
        match self.produce(form) {
            Ok(text) if form == Form::File => {
                cx.emit_lazy(LazyEffect::SaveFile {
                    subject: self.subject.mode.name(),
                    extension: "txt",
                    text,
                });
            }
            Ok(text) => cx.emit_lazy(LazyEffect::Copy(text)),
            Err(Problem(key)) => (self.status, self.output) = (Some(key), String::new()),
        }
    }

    fn produce(&self, form: Form) -> Result<String, Problem> {
        let Subject { replay, position, seat, .. } = &self.subject;
        Ok(match form {
            Form::Link => {
                let address = self.address.as_deref().unwrap_or_default();
                format!("{address}#replay={}", replay.to_text()?)
            }
            Form::Text | Form::File => replay.to_text()?,
            Form::PositionFumen => {
                fumen::write_position(position.blocks().ok_or(FumenError::NotTenWide)?)?
            }
            Form::GameFumen => fumen::write_game(Playback::new(replay)?.1, *seat)?,
        })
    }
}
