use super::*;
use crate::app::screens::Problem;
use crate::app::screens::history::{self, Status};
use crate::app::storage::StorageError;
use crate::app::storage::database::ImportCounts;

fn status(tab: &Tab) -> Option<Status> {
    let Some(Screen::History(history)) = tab.app.screens.top() else { panic!("no History") };
    history.status
}

fn imported(added: u32, known: u32, skipped: u32) -> Option<Status> {
    Some(Status::Imported(ImportCounts { added, known, skipped }))
}

#[test]
fn a_backup_is_merged_without_duplicates_and_the_better_record_stays() {
    let browser = Browser::with_values(&[("best.ultra", "100")]);
    let mut tab = browser.open("mode=ultra");
    tab.paste(&fixture("backup.txt"));
    assert_eq!((status(&tab), tab.best()), (imported(4, 0, 0), Some(296)));
    browser.set_value("best.ultra", "900");
    tab.paste(&fixture("backup.txt"));
    assert_eq!((status(&tab), tab.best()), (imported(0, 4, 0), Some(900)));
}

#[test]
fn one_damaged_game_is_skipped_and_counted() {
    let mut tab = Browser::default().open("");
    tab.paste(&fixture("backup.txt").replacen(" FFO", " FFP", 1));
    assert_eq!(status(&tab), imported(3, 0, 1));
}

#[test]
fn a_database_that_fails_gives_no_import_no_empty_list_and_no_empty_backup() {
    let browser = Browser::default();
    let mut tab = browser.open("");
    browser.profile().database_error = Some(StorageError::Unavailable);
    tab.paste(&fixture("backup.txt"));
    let refusal = Problem("problem.backup.storage");
    assert!(matches!(tab.app.screens.top(), Some(&Screen::Import(Some(it))) if it == refusal));
    assert_eq!(browser.value("setting.theme"), None);

    let failure = Some(Status::Failed(Problem("storage.unavailable")));
    tab.show(Destination::History);
    assert_eq!(status(&tab), failure);
    tab.tell(ScreenMessage::History(history::Message::Export));
    assert_eq!((status(&tab), tab.handed_out.len()), (failure, 0));
}
