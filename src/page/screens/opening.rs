//! The dialog that waits while a long replay, a backup or an exercise is opened.

use crate::app::screens::opening::Job;
use crate::page::browser::dom::{self, ElementExt};

pub(super) fn draw(job: &Job) {
    let bar = dom::by_id("opening-progress");
    match job.percent() {
        Some(percent) => bar.set_attr("value", &percent.to_string()),
        None => bar.set_flag("value", false),
    }
    dom::by_id("opening-note").set_hidden(!matches!(job, Job::Import(_)));
}
