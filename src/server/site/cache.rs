//! Compresses and hashes each file once, for as long as its bytes stay the same. Dates are not
//! trusted, because a site that is rolled back has older ones.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;

use axum::body::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use headers::ETag;
use sha2::{Digest, Sha256};

use super::source::LARGEST_FILE;

/// The largest file fits in both its forms. The site takes some 5 MB.
const MOST_BYTES: usize = 2 * LARGEST_FILE as usize;
const MOST_FILES: usize = 1000;

#[derive(Clone)]
pub(super) struct File {
    pub(super) plain: Form,
    /// Unless that saves little, as with a picture.
    pub(super) gzipped: Option<Form>,
}

#[derive(Clone)]
pub(super) struct Form {
    pub(super) bytes: Bytes,
    pub(super) tag: ETag,
}

#[derive(Default)]
pub(super) struct Cache(HashMap<PathBuf, File>);

impl Cache {
    /// It blocks.
    pub(super) fn prepare(&mut self, name: PathBuf, bytes: Bytes) -> io::Result<File> {
        if let Some(known) = self.0.get(&name).filter(|it| it.plain.bytes == bytes) {
            return Ok(known.clone());
        }
        let file = File::new(bytes)?;
        self.0.remove(&name);
        // What fills it is the files of past builds, and those in use soon come back.
        if self.0.len() >= MOST_FILES || self.size() + file.size() > MOST_BYTES {
            self.0.clear();
        }
        self.0.insert(name, file.clone());
        Ok(file)
    }

    fn size(&self) -> usize {
        self.0.values().map(File::size).sum()
    }
}

impl File {
    fn new(bytes: Bytes) -> io::Result<Self> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&bytes)?;
        let gzipped =
            Some(encoder.finish()?).filter(|it| it.len() < bytes.len() - bytes.len() / 20);
        let gzipped = gzipped.map(|it| Form::new(it.into_boxed_slice().into())).transpose()?;
        Ok(Self { plain: Form::new(bytes)?, gzipped })
    }

    fn size(&self) -> usize {
        self.plain.bytes.len() + self.gzipped.as_ref().map_or(0, |it| it.bytes.len())
    }
}

impl Form {
    fn new(bytes: Bytes) -> io::Result<Self> {
        let hash = u128::from_le_bytes(Sha256::digest(&bytes).as_chunks().0[0]);
        let tag = format!("\"{hash:x}\"").parse().map_err(io::Error::other)?;
        Ok(Self { bytes, tag })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_compressed_again_only_when_its_bytes_change() {
        let mut cache = Cache::default();
        let [first, same, changed] = [1, 1, 2].map(|byte| {
            cache.prepare("a".into(), vec![byte; 999].into()).unwrap().gzipped.unwrap().bytes
        });
        assert_eq!(first.as_ptr(), same.as_ptr());
        assert_ne!(first, changed);
    }

    #[test]
    fn it_holds_only_so_many_files_and_bytes() {
        let mut cache = Cache::default();
        let mut large = File::new(Bytes::new()).unwrap();
        large.plain.bytes = vec![0; MOST_BYTES].into();
        cache.0.insert("large".into(), large);
        for number in 0..=MOST_FILES {
            cache.prepare(number.to_string().into(), "a".into()).unwrap();
            assert!(cache.size() <= MOST_BYTES && cache.0.len() <= MOST_FILES);
        }
    }
}
