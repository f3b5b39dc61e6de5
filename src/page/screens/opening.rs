//! The dialog that shows how far a long replay or backup has been opened.

use crate::app::screens::opening::Job;
use crate::page::browser::dom::{self, ElementExt};

pub(super) fn draw(job: &Job) {
    dom::by_id("opening-progress").set_attr("value", &job.percent().to_string());
    dom::by_id("opening-note").set_hidden(!matches!(job, Job::Import(_)));
}
