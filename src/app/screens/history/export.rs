//! Writes all that is stored to one file.

use crate::app::context::{Context, Effect};
use crate::app::preferences::stored;
use crate::app::problem::Problem;
use crate::app::storage::{
    Answer, Operation, Store, kept_rules, mistakes, progress, reminder, rivals, saves, waiting,
};
use crate::formats::backup::Writer;

/// What `hand_out` needs.
pub(super) fn reads() -> Vec<Operation> {
    let mut operations = saves::read_all();
    operations.push(Operation::ReadKeys(Store::Games, String::new()));
    operations.push(Operation::ReadValues(Store::Games, String::new()));
    operations
}

pub(super) fn hand_out(answer: Answer, cx: &mut Context) -> Result<(), Problem> {
    let ([names, records, entries, replays], mut writer) = (Problem::reads(answer)?, Writer::new());
    let values = &mut cx.values;
    for (key, value) in stored::present(values) {
        writer.record("value", &key, &value);
    }
    let prefixes =
        ["best.", "pace.", kept_rules::PREFIX, progress::PREFIX, mistakes::PREFIX, rivals::PREFIX];
    for key in prefixes.map(|prefix| values.keys(prefix)).concat() {
        writer.record("value", &key, &values.read_text(&key).unwrap_or_default());
    }
    for (entry, replay) in entries.iter().zip(&replays) {
        writer.record("game", entry.text(), replay.text());
    }
    for (entry, replay) in waiting::all(values) {
        if entries.iter().all(|stored| stored.text() != entry) {
            writer.record("game", &entry, &replay);
        }
    }
    for (key, replay) in saves::all(&names, &records, values) {
        writer.record("save", &key.to_text(), &replay.to_text()?);
    }
    reminder::put_off(cx.now.date, values);
    cx.emit(Effect::SaveFile { subject: "backup", extension: "txt", text: writer.finish()? });
    Ok(())
}
