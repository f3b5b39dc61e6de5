//! `draw`: a fumen, a replay or a study as a picture.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;

use super::{Failure, input};
use crate::formats::sealed::SealError;
use crate::formats::study::StudyError;
use crate::picture::{self, Animation, Colours, Format, MOST_STEPS, RangeError};
use crate::reader::{Found, Kind};
use crate::review::file::GameFile;
use crate::scene::{ReadError, Steps};

#[derive(clap::Args)]
pub(super) struct Draw {
    /// A fumen, a replay, a study, an exercise or a board: its text, link or file, or - for standard input
    input: String,
    /// The file to write, whose name ends in .png, .svg or .gif
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// For a PNG or an SVG [default: the end of a replay, the first page, or the step in a study's link]
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "to"])]
    step: Option<usize>,
    /// The step at which a GIF begins [default: the first]
    #[arg(long, value_name = "N")]
    from: Option<usize>,
    /// The step at which it ends [default: the last]
    #[arg(long, value_name = "N")]
    to: Option<usize>,
}

impl Draw {
    pub(super) fn run(&self, stdin: &mut dyn Read, log: &mut dyn Write) -> Result<(), Failure> {
        let (name, ending) = (self.output.display(), self.output.extension().unwrap_or_default());
        let format = Format::ALL.into_iter().find(|it| ending.eq_ignore_ascii_case(it.extension()));
        let format = format.ok_or(format!("{name} does not end in .png, .svg or .gif"))?;
        let steps =
            Steps::read(as_ours(input::drawable(&self.input, stdin)?)?).map_err(words_for)?;
        if matches!(&steps, Steps::Line(line) if line.is_cut_short) {
            _ = writeln!(
                log,
                "warning: the fumen's last pages are missing, or more than a study holds"
            );
        }
        let file = match format {
            Format::Gif => self.animation(steps)?,
            Format::Png => picture::png(&self.at_step(steps)?.scene(), &Colours::default()),
            Format::Svg => picture::svg(&self.at_step(steps)?.scene(), &Colours::default()),
        };
        Ok(fs::write(&self.output, file)
            .map_err(|error| format!("cannot write {name}: {error}"))?)
    }

    fn at_step(&self, mut steps: Steps) -> Result<Steps, String> {
        if self.from.or(self.to).is_some() {
            return Err("--from and --to are for a GIF; a PNG or an SVG takes --step".into());
        }
        let usual = if let Steps::Recorded(_) = steps { *steps.all().end() } else { steps.step() };
        let step = self.step.unwrap_or(usual);
        if !steps.all().contains(&step) {
            return Err(format!("there is no step {step}: {}", extent(&steps)));
        }
        steps.seek(step);
        Ok(steps)
    }

    fn animation(&self, steps: Steps) -> Result<Vec<u8>, String> {
        if self.step.is_some() {
            return Err("--step is for a PNG or an SVG; a GIF takes --from and --to".into());
        }
        let (all, extent) = (steps.all(), extent(&steps));
        let (from, to) = (self.from.unwrap_or(*all.start()), self.to.unwrap_or(*all.end()));
        let refusal = |error| match error {
            RangeError::Outside => format!("--from or --to is out of range: {extent}"),
            RangeError::Backwards => format!("--from {from} comes after --to {to}"),
            RangeError::TooLong => format!(
                "a GIF covers {MOST_STEPS} steps at the most, and {extent}; choose some with --from and --to"
            ),
        };
        let mut animation =
            Animation::new(steps, from..=to, &Colours::default()).map_err(refusal)?;
        while !animation.add_frame() {}
        Ok(animation.finish())
    }
}

/// A TETR.IO file becomes a replay.
fn as_ours(found: Found) -> Result<Found, Failure> {
    if found.kind != Kind::TetrioGame {
        return Ok(found);
    }
    match GameFile::read(found).map_err(Failure::of)? {
        GameFile::Played { replay, .. } => Ok(Found { kind: Kind::Replay, text: replay }),
        GameFile::Stated(game) => Err(format!(
            "this game cannot be played back, because it has {}",
            game.obstacle.words()
        )
        .into()),
    }
}

fn extent(steps: &Steps) -> String {
    let (first, last) = steps.all().into_inner();
    let what = match steps {
        Steps::Recorded(_) => "this replay's pieces",
        Steps::Line(line) if line.pages.is_empty() => "this line's steps",
        Steps::Line(_) => "this fumen's pages",
    };
    format!("{what} go from {first} to {last}")
}

fn words_for(error: ReadError) -> String {
    match error {
        ReadError::OtherKind(kind) => input::wrong_kind(kind, "draw", input::DRAWABLE),
        ReadError::Fumen(error) => error.to_string(),
        ReadError::Replay(error) => error.to_string(),
        ReadError::Board(error) => error.to_string(),
        ReadError::Study(StudyError::CutOff) => "study: it is cut off".into(),
        ReadError::Study(StudyError::Damaged) => "study: it is damaged".into(),
        ReadError::Study(StudyError::TooLarge) => "study: it is too large".into(),
        ReadError::Exercise(SealError::Damaged) => "exercise: it is damaged or cut off".into(),
        ReadError::Study(StudyError::Newer) | ReadError::Exercise(SealError::Newer) => {
            "it is from a newer version of Fourfall".into()
        }
    }
}
