//! Draws the pictures that Share asks for.

use std::ops::RangeInclusive;

use crate::picture::{self, Animation, Colours, Format};
use crate::reader;
use crate::scene::{Scene, Steps};
use crate::worker::messages::{Failure, Picture};

/// Some 50 ms of wasm.
const FRAMES_A_SLICE: usize = 40;

#[derive(Default)]
pub(super) struct Illustrator(Option<Animation>);

impl Illustrator {
    pub(super) fn still(scene: &Scene, format: Format, colours: &Colours) -> Picture {
        let write = if format == Format::Svg { picture::svg } else { picture::png };
        Picture::Done(write(scene, colours))
    }

    /// With no range, it takes all the steps if they fit.
    pub(super) fn begin(
        &mut self,
        text: String,
        range: Option<RangeInclusive<usize>>,
        colours: &Colours,
    ) -> Result<Picture, Failure> {
        let steps = reader::read_steps(text).and_then(|found| Steps::read(found).ok());
        let steps = steps.ok_or(Failure::UnreadableReplay)?;
        let all = steps.all();
        self.0 = Animation::new(steps, range.unwrap_or(all.clone()), colours).ok();
        Ok(Picture::Begun { last_step: *all.end(), fits: self.0.is_some() })
    }

    pub(super) fn go_on(&mut self) -> Result<Picture, Failure> {
        let mut animation = self.0.take().ok_or(Failure::NoGame)?;
        if (0..FRAMES_A_SLICE).any(|_| animation.add_frame()) {
            return Ok(Picture::Done(animation.finish()));
        }
        Ok(Picture::Percent(self.0.insert(animation).percent()))
    }
}
