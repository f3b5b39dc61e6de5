//! Opens any file or text that the page knows: from the address, pasted, picked or dropped.

use std::any::Any;

use super::learn::Learn;
use super::opening::Opening;
use super::{backup_import, bring, coach, fumen as reader, viewer};
use crate::app::activity::Recording;
use crate::app::context::{Context, Move, Opened, Screen};
use crate::app::place::Place;
use crate::app::problem::Problem;
use crate::blocks::Seat;
use crate::foreign;
use crate::formats::backup;
use crate::formats::exercise::{self, Exercise};
use crate::formats::fumen::{self, Fumen};
use crate::formats::replay::Replay;
use crate::learn::dealing::Source;

/// The dialog, with why the last thing was not opened, if it was not.
pub(crate) struct Import(pub(crate) Option<Problem>);

impl Screen for Import {
    /// What has been typed or pasted.
    type Message = String;

    fn open(_: &Place, _: Option<&dyn Screen>, _: &mut Context) -> Opened {
        Some(Box::new(Self(None)))
    }

    fn update(&mut self, text: String, cx: &mut Context) {
        cx.go(Move::Read(text));
    }
}

/// A fragment that names no page may be a fumen, or a link that has been escaped on its way here.
pub(super) fn is_link(fragment: &str) -> bool {
    fragment.starts_with("replay") || exercise::is_exercise(fragment) || fumen::is_fumen(fragment)
}

pub(super) fn open_link(place: &Place, _: Option<&dyn Screen>, _: &mut Context) -> Opened {
    let text = format!("#{}", place.as_text());
    Some(Box::new(Opening::new(|_, cx| cx.go(Move::Read(text)))))
}

/// `top` is the screen that it was given to.
pub(in crate::app) fn read(text: String, top: Option<&dyn Any>, cx: &mut Context) {
    let outcome = open(text, top.is_some_and(<dyn Any>::is::<Learn>), cx);
    cx.or_refuse(outcome);
}

fn open(text: String, wants_drill: bool, cx: &mut Context) -> Result<(), Problem> {
    if backup::is_backup(&text) {
        cx.show(backup_import::begin(text)?);
    } else if foreign::is_json(&text) {
        cx.show(bring::read(text));
    } else if exercise::is_exercise(&text) {
        cx.show(coach::order(Source::Given(Box::new(Exercise::from_link(&text)?))));
    } else if fumen::is_fumen(&text) && wants_drill {
        cx.show(coach::order(Source::Picture(Fumen::read(&text)?.page(0).picture())));
    } else if fumen::is_fumen(&text) {
        reader::practise(Fumen::read(&text)?, cx);
    } else {
        let replay = Replay::from_text(&text)?;
        cx.show(viewer::watch(Recording { replay, seat: Seat::First, id: None, is_own: false }, 0));
    }
    Ok(())
}
