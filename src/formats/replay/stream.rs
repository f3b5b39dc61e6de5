//! The body of a replay: the start, then each input with the time since the last.

use super::coder::{Chance, Coder, Decoder, Encoder, Lengths};
use super::records::{self, TAGS};
use super::{MAX_INPUTS, Replay, ReplayError};
use crate::blocks::{Kind, MAX_OPTION_LENGTH, Options};
use crate::engine::{GameMode, GameSpec, Input};
use crate::text::without_spaces;
use crate::time::{MS, Micros};

/// Lets a replay be all handling changes, but not all endless queues.
const MAX_NUMBERS: u32 = 5 * MAX_INPUTS;

/// What the stream so far says about what comes next.
#[derive(Clone, Debug, PartialEq)]
struct Model {
    last_tag: u8,
    last_time: Micros,
    /// By the tag before.
    tags: [[Chance; TAGS]; TAGS],
    /// Whole milliseconds, by tag.
    delays: [Lengths; TAGS],
    microseconds: Lengths,
    numbers: Lengths,
    letters: [Chance; 128],
}

impl Model {
    fn new() -> Box<Self> {
        const EVEN: Lengths = [Chance::EVEN; 64];
        let (tags, letters) = ([[Chance::EVEN; TAGS]; TAGS], [Chance::EVEN; 128]);
        Box::new(Self {
            last_tag: 0,
            last_time: 0,
            tags,
            delays: [EVEN; TAGS],
            microseconds: EVEN,
            numbers: EVEN,
            letters,
        })
    }

    fn tag_and_time(&mut self, coder: &mut dyn Coder, tag: u8, time: Micros) -> (u8, Micros) {
        let delay = time.saturating_sub(self.last_time);
        self.last_tag = coder.symbol(&mut self.tags[usize::from(self.last_tag)], tag);
        let ms = coder.number(&mut self.delays[usize::from(self.last_tag)], delay / MS);
        let rest = coder.number(&mut self.microseconds, delay % MS);
        self.last_time = self.last_time.saturating_add(ms.saturating_mul(MS)).saturating_add(rest);
        (self.last_tag, self.last_time)
    }

    fn number(&mut self, coder: &mut dyn Coder, value: u64) -> u64 {
        coder.number(&mut self.numbers, value)
    }

    /// `None` if it is too long.
    fn text(&mut self, coder: &mut dyn Coder, text: &str) -> Option<String> {
        let text = without_spaces(text).to_ascii_uppercase();
        let length = Some(self.number(coder, text.len() as u64))
            .filter(|&length| length <= MAX_OPTION_LENGTH as u64)?;
        let bytes = text.bytes().chain(std::iter::repeat(0)).take(length as usize);
        Some(bytes.map(|byte| char::from(coder.symbol(&mut self.letters, byte))).collect())
    }

    fn spec(&mut self, coder: &mut dyn Coder, spec: &GameSpec) -> Option<GameSpec> {
        let options = &spec.options;
        let mode = GameMode::named(&self.text(coder, spec.mode.name())?)?;
        let [queue, board] = [&options.queue, &options.board].map(|text| self.text(coder, text));
        // For the last three, 0 is none.
        let numbers = [
            options.seed,
            options.goal.unwrap_or(0),
            options.level.unwrap_or(0),
            options.hold.map_or(0, |kind| kind as u32 + 1),
        ];
        let [seed, goal, level, hold] =
            numbers.map(|number| u32::try_from(self.number(coder, number.into())).ok());
        let hold = match hold?.checked_sub(1) {
            Some(index) => Some(*Kind::ALL.get(index as usize)?),
            None => None,
        };
        let [goal, level] = [goal?, level?].map(|number| Some(number).filter(|&number| number > 0));
        Some(GameSpec {
            mode,
            options: Options { seed: seed?, queue: queue?, board: board?, goal, level, hold },
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Writer {
    pub(super) encoder: Encoder,
    pub(super) inputs: u32,
    /// The earliest that has all its inputs.
    pub(super) rules: u8,
    model: Box<Model>,
}

impl Writer {
    pub(super) fn new(spec: &GameSpec) -> Self {
        let (mut encoder, mut model) = (Encoder::new(), Model::new());
        model.spec(&mut encoder, spec);
        Self { encoder, inputs: 0, rules: 1, model }
    }

    pub(super) fn write(&mut self, time: Micros, input: &Input) {
        let (tag, numbers) = records::to_record(input);
        self.model.tag_and_time(&mut self.encoder, tag, time);
        for number in numbers {
            self.model.number(&mut self.encoder, number);
        }
        self.rules = self.rules.max(records::rules_of(input));
        self.inputs = self.inputs.saturating_add(1);
    }
}

#[derive(Clone)]
pub(super) struct Reader {
    decoder: Decoder,
    model: Box<Model>,
    mode: GameMode,
    end: Micros,
    inputs_left: u32,
    numbers_left: u32,
}

impl Reader {
    pub(super) fn new(replay: &Replay) -> Result<(GameSpec, Self), ReplayError> {
        let (mut decoder, mut model) = (Decoder::new(replay.stream.clone()), Model::new());
        let spec = model
            .spec(&mut decoder, &GameSpec { mode: GameMode::DEFAULT, options: Options::default() });
        let spec = spec.filter(|_| !decoder.has_overrun()).ok_or(ReplayError::Damaged)?;
        let (mode, end) = (spec.mode, replay.result.time);
        Ok((
            spec,
            Self {
                decoder,
                model,
                mode,
                end,
                inputs_left: replay.inputs,
                numbers_left: MAX_NUMBERS,
            },
        ))
    }

    pub(super) fn read(&mut self) -> Result<Option<(Micros, Input)>, ReplayError> {
        let Some(left) = self.inputs_left.checked_sub(1) else { return Ok(None) };
        self.inputs_left = left;
        let (tag, time) = self.model.tag_and_time(&mut self.decoder, 0, 0);
        let input = records::from_record(self.mode, tag, &mut |max| {
            self.numbers_left = self.numbers_left.checked_sub(1)?;
            Some(self.model.number(&mut self.decoder, 0)).filter(|&number| number <= max)
        });
        let is_sound = time <= self.end && !self.decoder.has_overrun();
        input.filter(|_| is_sound).map(|input| Some((time, input))).ok_or(ReplayError::Damaged)
    }
}
