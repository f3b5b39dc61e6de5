//! TETR.IO's files. They hold keys, not placements, so each board is played again here, by that
//! game's frames, and only what came of it reaches our engine. See `docs/tetrio.md`.

mod attack;
mod chance;
mod convert;
mod file;
mod garbage;
mod key_codes;
mod keys;
mod options;
mod piece;
mod player;
mod score;
mod settings;
mod stated;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) mod tests;

pub(crate) use convert::{Figures, Game};

use serde::de::{DeserializeOwned, IgnoredAny};

use super::{Foreign, LONGEST_FILE, Refusal};

/// A match, a solo game or settings, as the reader has found it: on one line.
pub(crate) fn read(text: &str) -> Result<Foreign, Refusal> {
    match parse(text)? {
        file::File { replay: None, handling, controls, .. } => settings::read(handling, controls),
        file => Game::play(&file).and_then(|game| game.for_each_player()).or_else(|refusal| {
            let Refusal::Unsupported(obstacle) = refusal else { return Err(refusal) };
            stated::read(&file, obstacle).map(Foreign::Stated).ok_or(refusal)
        }),
    }
}

pub(crate) fn play(text: &str) -> Result<Game, Refusal> {
    let file = parse(text)?;
    if file.is_cut_off { Err(Refusal::CutOff) } else { Game::play(&file) }
}

fn parse(text: &str) -> Result<file::File, Refusal> {
    if text.len() > LONGEST_FILE {
        return Err(Refusal::TooLong);
    }
    let file = match first_value(text) {
        Err(Refusal::CutOff) => up_to_last_whole_round(text).ok_or(Refusal::CutOff)?,
        outcome => outcome?.0,
    };
    if file.endcontext.is_some() { Err(Refusal::OldLayout) } else { Ok(file) }
}

/// With its length. Whatever follows it, such as a signature, is left unread.
fn first_value<T: DeserializeOwned>(text: &str) -> Result<(T, usize), Refusal> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next().ok_or(Refusal::CutOff)?.map_err(|error| {
        if error.is_eof() { Refusal::CutOff } else { Refusal::Damaged(error.column()) }
    })?;
    Ok((value, values.byte_offset()))
}

fn up_to_last_whole_round(text: &str) -> Option<file::File> {
    let (_, rest) = text.split_once("\"rounds\"")?;
    let (mut rest, mut end) = (rest.split_once('[')?.1, None);
    while let Ok((IgnoredAny, length)) = first_value(rest) {
        end = Some(text.len() - rest.len() + length);
        rest = rest[length..].trim_start().strip_prefix(',').unwrap_or_default();
    }
    let (file, _) = first_value(&[&text[..end?], "]}}"].concat()).ok()?;
    Some(file::File { is_cut_off: true, ..file })
}
