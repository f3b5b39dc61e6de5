//! Where the site's files are read from, and which of them a client may have.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use axum::body::Bytes;

/// A file is held in memory whole.
pub(super) const LARGEST_FILE: u64 = 32_000_000;

/// The files inside the program: each one's path and bytes.
pub(crate) type Inside = &'static [(&'static str, &'static [u8])];

pub(crate) enum Source {
    /// By its canonical path.
    Folder(PathBuf),
    Inside(Inside),
}

impl Source {
    /// Gives the file's one name, however `path` spells it, and its bytes. It blocks.
    pub(super) fn read(&self, path: &str) -> io::Result<Option<(PathBuf, Bytes)>> {
        match self {
            Self::Inside(files) => {
                let file = files.iter().find(|(name, _)| *name == path);
                Ok(file.map(|&(name, bytes)| (name.into(), bytes.into())))
            }
            Self::Folder(folder) => {
                let Some(file) = locate(folder, path) else { return Ok(None) };
                read_whole(&file).map(|bytes| Some((file, bytes)))
            }
        }
    }
}

/// Nothing outside the folder and nothing hidden, even by way of a link.
fn locate(folder: &Path, path: &str) -> Option<PathBuf> {
    // No file of the site has a name that needs escapes, or that Windows takes for a drive.
    if path.contains(['%', '\\', ':']) || path.split('/').any(|part| part.starts_with('.')) {
        return None;
    }
    let file = folder.join(path).canonicalize().ok()?;
    let mut parts = file.strip_prefix(folder).ok()?.iter();
    let is_hidden = parts.any(|part| part.as_encoded_bytes().starts_with(b"."));
    // Opening a named pipe would wait for ever.
    (!is_hidden && file.is_file()).then_some(file)
}

fn read_whole(path: &Path) -> io::Result<Bytes> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > LARGEST_FILE {
        return Err(io::Error::other(format!("it is over {} MB", LARGEST_FILE / 1_000_000)));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(size).read_to_end(&mut bytes)?;
    Ok(bytes.into())
}
