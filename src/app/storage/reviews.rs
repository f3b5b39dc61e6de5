//! What is kept of reviews: the results of their searches, and for each game of the history a digest.
//! It all follows from the replays, so backups leave it out.

use super::{Operation, Store, Value};
use crate::formats::crc::crc32;
use crate::formats::history::GameId;
use crate::formats::sealed::{seal, unseal};
use crate::review::report::{Digest, Job, Looks, VERSION};
use crate::time::Micros;

const DIGESTS: &str = "digest ";

/// Where the searches of one replay are kept.
pub(crate) struct Shelf {
    /// That of the game's id. Whatever else is under it is of another version, or of a shorter game.
    owner: String,
    own: String,
}

/// What the key of a digest says.
pub(crate) struct DigestKey {
    pub(crate) id: GameId,
    /// That of the replay, which may have been played on since.
    pub(crate) time: Micros,
    pub(crate) accuracy: Option<u8>,
}

impl Shelf {
    pub(crate) fn of(replay: &str, id: Option<GameId>) -> Self {
        let print = format!("{}-{}", crc32(replay.as_bytes()), replay.len());
        let owner = looks_of(&id.map_or_else(|| print.clone(), GameId::to_text));
        Self { own: format!("{owner}{VERSION} {print} "), owner }
    }

    /// What `take` needs.
    pub(crate) fn reads(&self) -> Vec<Operation> {
        vec![
            Operation::ReadKeys(Store::Reviews, self.owner.clone()),
            Operation::ReadValues(Store::Reviews, self.own.clone()),
        ]
    }

    /// The jobs that are done, and what deletes the outdated ones.
    pub(crate) fn take(
        &self,
        [keys, values]: [Vec<Value>; 2],
    ) -> (Vec<(Job, Looks)>, Vec<Operation>) {
        let outdated = keys.iter().map(Value::text).filter(|key| !key.starts_with(&self.own));
        let deletions = outdated.map(|key| Operation::Delete(Store::Reviews, key.to_owned()));
        (values.iter().filter_map(|it| unseal(it.text()).ok()).collect(), deletions.collect())
    }

    pub(crate) fn storing(&self, done: &(Job, Looks)) -> Operation {
        let Job { round, seat, part, judges_moves } = done.0;
        let key = format!("{}{round}.{}.{part}.{}", self.own, seat as u8, u8::from(judges_moves));
        Operation::Put(Store::Reviews, key, Value::Text(seal(done)))
    }
}

impl DigestKey {
    /// `None` for one of another version.
    pub(crate) fn from_text(key: &str) -> Option<Self> {
        let [id, version, time, accuracy] =
            Vec::from_iter(key.strip_prefix(DIGESTS)?.split(' '))[..]
        else {
            return None;
        };
        let key = Self {
            id: GameId::from_text(id)?,
            time: time.parse().ok()?,
            accuracy: accuracy.parse().ok(),
        };
        (version.parse() == Ok(VERSION)).then_some(key)
    }
}

pub(crate) fn storing_digest(id: GameId, time: Micros, digest: &Digest) -> Vec<Operation> {
    let accuracy = digest.tally.accuracy().map_or("-".to_owned(), |it| it.to_string());
    let key = format!("{}{VERSION} {time} {accuracy}", digest_of(id));
    vec![
        Operation::Delete(Store::Reviews, digest_of(id)),
        Operation::Put(Store::Reviews, key, Value::Text(seal(digest))),
    ]
}

pub(crate) fn digest_keys() -> Operation {
    Operation::ReadKeys(Store::Reviews, DIGESTS.to_owned())
}

/// In the order of their keys.
pub(crate) fn digest_values() -> Operation {
    Operation::ReadValues(Store::Reviews, DIGESTS.to_owned())
}

pub(crate) fn forget(id: GameId) -> [Operation; 2] {
    [looks_of(&id.to_text()), digest_of(id)].map(|prefix| Operation::Delete(Store::Reviews, prefix))
}

fn looks_of(owner: &str) -> String {
    format!("looks {owner} ")
}

fn digest_of(id: GameId) -> String {
    format!("{DIGESTS}{} ", id.to_text())
}
