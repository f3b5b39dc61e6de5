use super::super::backup::{Backup, BackupError, Writer};
use super::super::crc::crc32;
use super::super::history::{Entry, GameId};
use super::*;

fn backup(games: u32) -> String {
    let mut writer = Writer::new();
    writer.record("value", "keys.hold", "[KeyC ShiftLeft]");
    writer.record("value", "setting.theme", "two\nlines");
    let sessions: Vec<_> = GameMode::all().map(|mode| played(mode, 1, 20)).collect();
    for (salt, live) in (0..games).zip(sessions.iter().cycle()) {
        let entry = Entry::of(GameId { date: 86_400_000, salt }, live.spec(), live.engine(), false);
        writer.record("game", &entry.to_text(), &live.text());
    }
    writer.finish().unwrap()
}

#[test]
fn ten_thousand_games_are_read_back() {
    let text = backup(10_000);
    let read = Backup::read(&text).unwrap();
    assert_eq!((read.games.len(), read.skipped), (10_000, 0));
    assert_eq!(read.values, [("keys.hold", "[KeyC ShiftLeft]")]);
    for (entry, replay) in &read.games[9990..] {
        let live = resumed(replay).unwrap();
        assert_eq!(*entry, Entry::of(entry.id, live.spec(), live.engine(), false));
    }
}

#[test]
fn a_bom_other_line_ends_and_stray_space_change_nothing() {
    let text = backup(3);
    for messy in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")),
        text.replace('\n', " \r\r  "),
        text.trim_end().to_owned(),
    ] {
        assert_eq!(Backup::read(&messy), Backup::read(&text));
    }
}

#[test]
fn a_damaged_or_missing_game_is_skipped_and_counted() {
    let text = backup(3);
    let line = text.lines().nth(3).unwrap();
    for damaged in [line.replace(" FF", " FG"), line.replace("unfinished", "ranked"), String::new()]
    {
        let text = text.replace(line, &damaged);
        let read = Backup::read(&text).unwrap();
        assert_eq!((read.games.len(), read.skipped), (2, 1));
    }
}

#[test]
fn each_refusal_says_which() {
    let text = backup(2);
    for length in "fourfall-backup".len()..text.len() - 1 {
        assert_eq!(Backup::read(&text[..length]), Err(BackupError::CutOff), "{length}");
    }
    let newer = format!("fourfall-backup 2 {}\nanything", crc32(b"fourfall-backup 2"));
    assert_eq!(Backup::read(&newer), Err(BackupError::Newer));
    assert_eq!(Backup::read(&text.replace("backup 1", "backup 2")), Err(BackupError::Damaged));
    assert_eq!(Backup::read("{}"), Err(BackupError::NotABackup));
}

#[test]
fn a_mutated_backup_gives_no_game_that_was_not_in_it_and_counts_the_rest() {
    let (text, mut random) = (backup(4), Random::new(1, Stream::Holes));
    let sound = Backup::read(&text).unwrap();
    for _ in 0..3000 {
        let mutant = mutated(&text, "Az09-_ \né.", &mut random);
        let Ok(read) = Backup::read(&mutant) else { continue };
        assert!(read.games.iter().all(|game| sound.games.contains(game)));
        assert!(read.values.iter().all(|value| sound.values.contains(value)));
        assert_eq!(read.games.len() + read.values.len() + read.skipped as usize, 5);
    }
}
