//! The body of a replay: the start, then each input with the time since the last.

use super::coder::{Decoder, Encoder};
use super::model::Model;
use super::stored_input::{self, StoredInput};
use super::{
    FORMAT_OUTSIDE_ROOMS, FORMAT_VERSION, MAX_INPUTS, RULES_VERSION, Replay, ReplayError,
    USUAL_RULES,
};
use crate::blocks::Options;
use crate::engine::{GameMode, GameSpec, Input, Totals};
use crate::text::without_spaces;
use crate::time::Micros;

/// Lets a replay be all handling changes, but not all endless queues.
const MAX_NUMBERS: u32 = 5 * MAX_INPUTS;
/// Format 1 names no board: in a duel, the second one's tags are this much higher.
const SECOND_BOARDS_TAGS: u8 = 16;

/// Writes the present format.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Writer {
    encoder: Encoder,
    format: u8,
    rules: u8,
    inputs: u32,
    names_boards: bool,
    model: Box<Model>,
}

impl Writer {
    pub(crate) fn new(spec: &GameSpec) -> Self {
        let (mut encoder, mut model) = (Encoder::new(), Model::new());
        for text in [spec.mode.name(), &spec.options.queue, &spec.options.board] {
            let text = without_spaces(text);
            model.number(&mut encoder, text.len() as u64);
            for letter in text.bytes() {
                model.letter(&mut encoder, letter.to_ascii_uppercase());
            }
        }
        Self::after_texts(encoder, model, spec)
    }

    /// The same as `new`, given the `spec` that was read from this replay. Its texts are copied as
    /// they are coded.
    pub(crate) fn with_start_of(replay: &Replay, spec: &GameSpec) -> Self {
        let (encoder, model) =
            replay.stream.with_texts(|it| (it.decoder.to_encoder(), it.model.clone()));
        Self::after_texts(encoder, model, spec)
    }

    fn after_texts(mut encoder: Encoder, mut model: Box<Model>, spec: &GameSpec) -> Self {
        let is_in_room = spec.options.lineup.is_some();
        let format = if is_in_room { FORMAT_VERSION } else { FORMAT_OUTSIDE_ROOMS };
        model.rest_of_start(&mut encoder, format, spec);
        Self {
            encoder,
            format,
            rules: USUAL_RULES,
            inputs: 0,
            names_boards: spec.mode.is_contest(),
            model,
        }
    }

    pub(crate) fn write(&mut self, time: Micros, input: &Input) {
        let StoredInput { board, tag, numbers } = stored_input::to_record(input);
        if self.names_boards {
            self.model.board(&mut self.encoder, board);
        } else if tag == stored_input::GARBAGE {
            self.rules = RULES_VERSION;
        }
        self.model.tag_and_time(&mut self.encoder, tag, time);
        for number in numbers {
            self.model.number(&mut self.encoder, number);
        }
        self.inputs = self.inputs.saturating_add(1);
    }

    pub(crate) fn inputs(&self) -> u32 {
        self.inputs
    }

    /// The part of the stream that no later input will change.
    pub(crate) fn settled_bytes(&self) -> &[u8] {
        &self.encoder.bytes
    }

    /// The replay so far, without its first `skipped` settled bytes.
    pub(crate) fn replay_after(&self, skipped: usize, result: Totals) -> Replay {
        let stream = [&self.settled_bytes()[skipped..], &self.encoder.closing()].concat();
        let versions = [self.format, self.rules];
        Replay { result, versions, inputs: self.inputs, stream: stream[..].into() }
    }
}

#[derive(Clone)]
pub(crate) struct Reader {
    decoder: Decoder,
    model: Box<Model>,
    format: u8,
    mode: GameMode,
    end: Micros,
    inputs_left: u32,
    numbers_left: u32,
}

impl Reader {
    pub(crate) fn new(replay: &Replay) -> Result<(GameSpec, Self), ReplayError> {
        let (texts, mut decoder, mut model) = replay
            .stream
            .with_texts(|it| (it.finish().cloned(), it.decoder.clone(), it.model.clone()));
        let [mode, queue, board] = texts.ok_or(ReplayError::Damaged)?;
        let mode = GameMode::stored(&mode).ok_or(ReplayError::Damaged)?;
        let begun = GameSpec { mode, options: Options { queue, board, ..Options::default() } };
        let [format, _] = replay.versions;
        let spec = model.rest_of_start(&mut decoder, format, &begun).ok_or(ReplayError::Damaged)?;
        if decoder.has_overrun() {
            return Err(ReplayError::Damaged);
        }
        let end = replay.result.time;
        Ok((
            spec,
            Self {
                decoder,
                model,
                format,
                mode,
                end,
                inputs_left: replay.inputs,
                numbers_left: MAX_NUMBERS,
            },
        ))
    }

    pub(crate) fn read(&mut self) -> Result<Option<(Micros, Input)>, ReplayError> {
        let Some(left) = self.inputs_left.checked_sub(1) else { return Ok(None) };
        self.inputs_left = left;
        let has_boards = self.mode.is_contest();
        let named = (has_boards && self.format > 1).then(|| self.model.board(&mut self.decoder, 0));
        let (tag, time) = self.model.tag_and_time(&mut self.decoder, 0, 0);
        let head = match named {
            Some(board) => (board, tag),
            None if has_boards => (tag / SECOND_BOARDS_TAGS, tag % SECOND_BOARDS_TAGS),
            None => (0, tag),
        };
        let input = stored_input::from_record(self.mode, head, &mut |max| {
            self.numbers_left = self.numbers_left.checked_sub(1)?;
            Some(self.model.number(&mut self.decoder, 0)).filter(|&number| number <= max)
        });
        let is_sound = time <= self.end && !self.decoder.has_overrun();
        match input {
            Some(input) if is_sound => Ok(Some((time, input))),
            _ => Err(ReplayError::Damaged),
        }
    }
}
