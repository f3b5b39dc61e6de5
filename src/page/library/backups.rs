//! Exports all that is stored to one file, and merges such a file in.

use super::{history, records};
use crate::formats::backup::{Backup, Writer};
use crate::formats::history::Ranking;
use crate::formats::pace::Pace;
use crate::page::app;
use crate::page::browser::database::{self, GAMES, Transaction};
use crate::page::browser::{files, storage};
use crate::page::preferences::{bindings, language, settings};
use crate::page::ui::intl;
use crate::page::ui::problems::Problem;
use crate::page::ui::strings::text_with;

/// The stored values that a backup replaces, and those that it is merged with.
const PREFERENCES: [&str; 5] = ["setting.", "keys.", "goal.", "level.", "language"];
const RECORDS: [&str; 2] = ["best.", "pace."];

fn is_among(prefixes: &[&str], key: &str) -> bool {
    prefixes.iter().any(|prefix| key.starts_with(prefix))
}

pub(crate) async fn export() -> Result<(), Problem> {
    let mut writer = Writer::new();
    for key in
        storage::keys().iter().filter(|key| is_among(&PREFERENCES, key) || is_among(&RECORDS, key))
    {
        writer.record("value", key, &storage::read_text(key).unwrap_or_default());
    }
    if let Some(transaction) = Transaction::when_open().await {
        let entries = transaction.keys(GAMES, "").await;
        for (entry, replay) in entries.iter().zip(transaction.values(GAMES, "").await.iter()) {
            writer.record("game", entry, &replay.as_string().unwrap_or_default());
        }
    }
    files::save("backup", &writer.finish()?);
    Ok(())
}

/// The games go in together or not at all, and the rest only after them.
pub(crate) async fn import(text: &str) -> Result<(), Problem> {
    let backup = Backup::read(text)?;
    let unstored = || Problem("problem.backup.storage");
    let transaction = Transaction::when_open().await.ok_or_else(unstored)?;
    let known = transaction.keys(GAMES, "").await;
    let mut added = 0;
    for (entry, replay) in &backup.games {
        let key = entry.to_text();
        if known.binary_search(&key).is_err() {
            transaction.put(GAMES, &key, &(*replay).into());
            added += 1;
        }
    }
    transaction.commit().await.then_some(()).ok_or_else(unstored)?;
    if added > 0 {
        database::ask_to_persist();
    }
    import_values(&backup.values);
    let counts = [added, backup.games.len() - added, backup.skipped as usize]
        .map(|count| intl::number(count as u64));
    history::open(&text_with(
        "history.imported",
        &[("added", &counts[0]), ("known", &counts[1]), ("skipped", &counts[2])],
    ))
    .await;
    Ok(())
}

fn import_values(values: &[(&str, &str)]) {
    for &(key, value) in values {
        if is_among(&PREFERENCES, key) {
            storage::write(key, value);
        } else if let Some((ranking, result)) =
            key.strip_prefix("best.").and_then(Ranking::from_text).zip(value.parse().ok())
        {
            let pace = values
                .iter()
                .find(|(other, _)| other.strip_prefix("pace.") == key.strip_prefix("best."));
            records::submit(
                ranking,
                result,
                &pace.and_then(|(_, text)| Pace::from_text(text)).unwrap_or_default(),
            );
        }
    }
    settings::load();
    bindings::load();
    app::with(app::App::show_again);
    storage::read_text("language").iter().for_each(|code| language::switch_to(code));
}
