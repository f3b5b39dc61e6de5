//! What an address names as a study: its text, a fumen, an opener, or one that is kept here.

use super::keeper::{Keeper, OWN};
use crate::app::context::{Context, Move};
use crate::app::problem::Problem;
use crate::app::screens::kept_studies;
use crate::app::screens::opening::Opening;
use crate::app::storage::studies::{self, StudyId};
use crate::blocks::rules::presets::STANDARD;
use crate::formats::fumen::{self, Fumen};
use crate::formats::pasted;
use crate::formats::study::Notes;
use crate::openers::{self, mirrored_words};
use crate::study::records::Record;
use crate::study::{StepId, Study, TITLE, chapter, fumens};
use crate::worker::messages::{Reply, Request};

pub(super) const NEW: &str = "new";
pub(in crate::app::screens) const OPENER: &str = "opener.";

/// A study that has been opened.
pub(in crate::app::screens) struct Source {
    pub(in crate::app::screens) study: Study,
    pub(super) keeper: Keeper,
    /// The step to begin at.
    pub(super) first: StepId,
    /// The key of a string that says what is missing of it.
    pub(super) warning: Option<&'static str>,
}

impl Source {
    /// One that is not kept, until it is changed. With no subject, its text names it.
    pub(super) fn of(study: &Study, subject: Option<String>, cx: &mut Context) -> Self {
        let text = study.to_text();
        let keeper = Keeper::unkept(subject.unwrap_or_else(|| text.clone()), text, cx);
        Self { study: study.clone(), keeper, first: TITLE, warning: None }
    }

    pub(super) fn of_fumen(fumen: &Fumen, cx: &mut Context) -> Self {
        let fumens::Read { study, pages, is_too_large } = fumens::read(fumen);
        let warning = warning_of(fumen, is_too_large);
        Self {
            first: pages.first().copied().unwrap_or(TITLE),
            warning,
            ..Self::of(&study, Some(fumen.to_text()), cx)
        }
    }

    pub(in crate::app::screens) fn subject(&self) -> String {
        self.keeper.subject()
    }
}

pub(super) fn warning_of(fumen: &Fumen, is_too_large: bool) -> Option<&'static str> {
    let cut = fumen.is_cut_short.then_some("study.fumenCutShort");
    is_too_large.then_some("study.fumenTooLarge").or(cut)
}

/// The dialog that waits for it. `then` must send the player on.
pub(in crate::app::screens) fn open(
    subject: String,
    then: impl FnOnce(Source, &mut Context) + 'static,
) -> Opening {
    let hand_on = |source: Result<Source, Problem>, cx: &mut Context| {
        if let Some(source) = cx.or_refuse(source) {
            then(source, cx);
        }
    };
    Opening::new(move |dialog, cx| {
        if let Some(id) = subject.strip_prefix(OWN).and_then(StudyId::from_text) {
            kept_studies::read(id.prefix(), cx, move |_: &mut Opening, stored, error, cx| {
                let source = match (studies::parts(&stored, id), error) {
                    ((Some(text), records), _) => kept(id, text, records, cx),
                    (_, Some(error)) => Err(error.into()),
                    (_, None) => Err(Problem("problem.study.elsewhere")),
                };
                hand_on(source, cx);
            });
        } else if let Some(name) = subject.strip_prefix(OPENER) {
            if openers::named(name).is_none() {
                return cx.go(Move::Refuse(Problem("problem.exercise.unknown")));
            }
            dialog.worker.ask(&Request::Opener(name.into()), cx, |_: &mut Opening, reply, cx| {
                hand_on(opener(reply, subject, cx), cx)
            });
        } else {
            hand_on(at_hand(&subject, cx), cx);
        }
    })
}

fn kept(
    id: StudyId,
    text: &str,
    records: Vec<Record>,
    cx: &mut Context,
) -> Result<Source, Problem> {
    let (keeper, study) = Keeper::kept(id, text, records, cx)?;
    Ok(Source { study, keeper, first: TITLE, warning: None })
}

fn at_hand(subject: &str, cx: &mut Context) -> Result<Source, Problem> {
    if subject == NEW {
        let study = Study::of_line([chapter(STANDARD, String::new())]);
        Ok(Source::of(&study, Some(NEW.to_owned()), cx))
    } else if fumen::find(&pasted::clean(subject)).is_some() {
        Ok(Source::of_fumen(&Fumen::read(subject)?, cx))
    } else {
        Ok(Source::of(&Study::from_text(subject)?, None, cx))
    }
}

/// In the player's language, at the end of its first shape.
fn opener(reply: Reply, subject: String, cx: &mut Context) -> Result<Source, Problem> {
    let Reply::Study(text) = reply else { return Err(Problem("coach.noWorker")) };
    let mut study = Study::from_text(&text)?;
    let mirror = study.child(TITLE, 1);
    for id in Vec::from_iter(study.walk(TITLE)) {
        let translate = |key: &mut String| match (cx.words, mirror.is_some_and(|it| id >= it)) {
            _ if key.is_empty() => {}
            (words, true) => *key = mirrored_words(&words(key)),
            (words, false) => *key = words(key),
        };
        let mut entry = study.entry(id).cloned();
        if let Some(entry) = &mut entry {
            entry.step.annotate(|Notes { name, comment, .. }| {
                translate(name);
                translate(comment);
            });
        }
        study.put(id, entry);
    }
    let first = study.first_line().skip(1).find(|&id| study.step(id).notes().queue.is_some());
    Ok(Source { first: first.unwrap_or(TITLE), ..Source::of(&study, Some(subject), cx) })
}
