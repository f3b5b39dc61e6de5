//! The dialog's pictures, which a worker draws. Each is made before it is asked for, because a browser
//! lets a page copy or share only in the press itself.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::Share;
use crate::app::context::{COPIED, Context, PictureFile, Way, Worker};
use crate::picture::{Colours, Format, MOST_STEPS};
use crate::worker::messages::{Picture, Reply, Request};

/// Offered at first, where not all fit.
const USUAL_STEPS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    From,
    To,
}

pub(crate) struct Pictures {
    pub(crate) format: Format,
    /// The picture, or while a range is being chosen, the step at one of its ends.
    pub(crate) shown: Option<Rc<PictureFile>>,
    /// Whether that is the picture.
    pub(crate) is_ready: bool,
    /// Of a GIF that is being made.
    pub(crate) percent: Option<u8>,
    /// `None` until the worker has counted the steps.
    pub(crate) range: Option<Range>,
    colours: Colours,
    /// To be shown once the worker is free.
    wanted_step: Option<usize>,
    worker: Worker,
}

/// It always fits in a GIF.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Range {
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// Of all that there are.
    pub(crate) last: usize,
}

impl Pictures {
    pub(super) fn new() -> Self {
        let (shown, is_ready, percent, range, colours, wanted_step, worker) = Default::default();
        Self { format: Format::Png, shown, is_ready, percent, range, colours, wanted_step, worker }
    }

    pub(super) fn stop(&mut self) {
        self.worker.cancel();
        (self.percent, self.wanted_step) = (None, None);
    }
}

impl Share {
    pub(super) fn begin_pictures(&mut self, colours: Colours, cx: &mut Context) {
        let own = &mut self.pictures;
        if std::mem::replace(&mut own.colours, colours) != colours || own.shown.is_none() {
            self.draw(cx);
        }
    }

    pub(super) fn choose_format(&mut self, format: Format, cx: &mut Context) {
        let own = &mut self.pictures;
        if std::mem::replace(&mut own.format, format) != format || own.shown.is_none() {
            self.draw(cx);
        }
    }

    /// The other end gives way.
    pub(super) fn move_end(&mut self, end: End, step: usize, cx: &mut Context) {
        let own = &mut self.pictures;
        let Some(Range { from, to, last }) = &mut own.range else { return };
        let step = step.min(*last);
        match end {
            End::From => (*from, *to) = (step, (*to).clamp(step, step + MOST_STEPS)),
            End::To => (*from, *to) = ((*from).clamp(step.saturating_sub(MOST_STEPS), step), step),
        }
        if own.percent.is_some() {
            own.stop();
        }
        (own.is_ready, own.wanted_step) = (false, Some(step));
        self.show_wanted_step(cx);
    }

    pub(super) fn make_gif(&mut self, cx: &mut Context) {
        let own = &self.pictures;
        if own.format == Format::Gif && own.percent.is_none() {
            self.draw(cx);
        }
    }

    pub(super) fn hand_over(&mut self, way: Way, cx: &mut Context) {
        let Pictures { shown: Some(file), is_ready: true, format, .. } = &self.pictures else {
            return;
        };
        let is_gif = *format == Format::Gif;
        cx.hand_over(Rc::clone(file), way, move |share: &mut Self, has_worked, _| {
            share.feedback.key = match (way, has_worked) {
                (_, false) => Some("share.picture.refused"),
                (Way::Copy, true) => Some(if is_gif { "share.picture.copiedGif" } else { COPIED }),
                (Way::Save | Way::Send, true) => None,
            };
        });
    }

    fn draw(&mut self, cx: &mut Context) {
        let own = &mut self.pictures;
        own.stop();
        own.is_ready = false;
        if own.format == Format::Gif {
            own.percent = Some(0);
            let range = own.range.map(|it| it.from..=it.to);
            self.draw_steps(range, true, cx);
        } else {
            let request = Request::DrawStill(self.subject.scene.clone(), own.format, own.colours);
            self.ask(&request, true, cx);
        }
    }

    fn show_wanted_step(&mut self, cx: &mut Context) {
        if !self.pictures.worker.is_busy()
            && let Some(step) = self.pictures.wanted_step.take()
        {
            self.draw_steps(Some(step..=step), false, cx);
        }
    }

    fn draw_steps(
        &mut self,
        range: Option<RangeInclusive<usize>>,
        is_final: bool,
        cx: &mut Context,
    ) {
        match self.subject.text_of_line() {
            Ok(text) => {
                self.ask(&Request::DrawSteps(text, range, self.pictures.colours), is_final, cx)
            }
            Err(problem) => self.fail(problem.0),
        }
    }

    /// `is_final` says that it is for the picture itself, and no glance at one step.
    fn ask(&mut self, request: &Request, is_final: bool, cx: &mut Context) {
        self.pictures.worker.ask(request, cx, move |share: &mut Self, reply, cx| match reply {
            Reply::Drawn(news) => share.hear_worker(news, is_final, cx),
            _ => share.fail("share.picture.failed"),
        });
    }

    fn hear_worker(&mut self, news: Picture, is_final: bool, cx: &mut Context) {
        let own = &mut self.pictures;
        match news {
            Picture::Begun { last_step: last, fits: false } => {
                let from = self.subject.step.min(last.saturating_sub(USUAL_STEPS));
                own.range = Some(Range { from, to: last.min(from + USUAL_STEPS), last });
                (own.percent, own.wanted_step) = (None, Some(from));
            }
            Picture::Begun { last_step: last, fits: true } => {
                own.range.get_or_insert(Range { from: 0, to: last, last });
                self.ask(&Request::DrawOn, is_final, cx);
            }
            Picture::Percent(percent) => {
                own.percent = is_final.then_some(percent);
                self.ask(&Request::DrawOn, is_final, cx);
            }
            Picture::Done(bytes) => {
                let file = PictureFile { subject: self.subject.name(), format: own.format, bytes };
                (own.shown, own.is_ready, own.percent) = (Some(Rc::new(file)), is_final, None);
            }
        }
        self.show_wanted_step(cx);
    }

    fn fail(&mut self, key: &'static str) {
        self.pictures.stop();
        (self.pictures.shown, self.feedback) = (None, key.into());
    }
}
