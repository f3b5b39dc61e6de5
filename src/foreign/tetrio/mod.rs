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
mod settings;
#[cfg(all(test, not(target_arch = "wasm32")))]
pub(crate) mod tests;

pub(crate) use convert::{Figures, Game};

use super::{Foreign, LONGEST_FILE, Refusal};

/// A match, a solo game or settings, as the reader has found it: on one line.
pub(crate) fn read(text: &str) -> Result<Foreign, Refusal> {
    match parse(text)? {
        file::File { replay: None, handling, controls, .. } => settings::read(handling, controls),
        file => Game::play(file)?.for_each_player(),
    }
}

pub(crate) fn play(text: &str) -> Result<Game, Refusal> {
    Game::play(parse(text)?)
}

fn parse(text: &str) -> Result<file::File, Refusal> {
    if text.len() > LONGEST_FILE {
        return Err(Refusal::TooLong);
    }
    // Whatever follows it, such as a signature, is left unread.
    let first = serde_json::Deserializer::from_str(text).into_iter::<file::File>().next();
    let file = first.ok_or(Refusal::CutOff)?.map_err(|error| {
        if error.is_eof() { Refusal::CutOff } else { Refusal::Damaged(error.column()) }
    })?;
    if file.endcontext.is_some() { Err(Refusal::OldLayout) } else { Ok(file) }
}
