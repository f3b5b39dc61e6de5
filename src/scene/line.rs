//! One line of a study, which a fumen and an exercise are too.

use std::ops::RangeInclusive;

use super::still::{Crop, Scene, Still};
use crate::formats::exercise::Exercise;
use crate::formats::fumen::Fumen;
use crate::formats::study::{Notes, Queue};
use crate::study::{Cursor, State, StepId, Study, TITLE, chapter, fumens};
use crate::time::{MS, Micros};

pub(super) const STEP_TIME: Micros = 600 * MS;

pub(crate) struct Line {
    pub(crate) study: Study,
    pub(crate) cursor: Cursor,
    /// The step of each, if it is a fumen.
    pub(crate) pages: Vec<StepId>,
    /// The fumen has more pages than these.
    pub(crate) is_cut_short: bool,
    crop: Crop,
}

impl Line {
    pub(super) fn new(study: Study, step: StepId) -> Self {
        let mut cursor = Cursor::new(&study);
        cursor.go_to(&study, step);
        Self { study, cursor, pages: Vec::new(), is_cut_short: false, crop: Crop::LEAST }
    }

    pub(super) fn of_fumen(fumen: &Fumen) -> Self {
        let fumens::Read { study, pages, is_too_large } = fumens::read(fumen);
        let first = pages.first().copied().unwrap_or(TITLE);
        Self { pages, is_cut_short: is_too_large || fumen.is_cut_short, ..Self::new(study, first) }
    }

    pub(super) fn of_exercise(Exercise { title, words, position, goal, limit }: Exercise) -> Self {
        let queue = Queue::Known { hold: position.hold, pieces: position.queue_text() };
        let (queue, goal) = (Some(queue), Some((goal, limit)));
        let notes = Notes { name: title, comment: words, queue, goal, ..Notes::default() };
        let start = chapter(position.rules, position.board.to_text()).with(|it| *it = notes);
        Self::new(Study::of_line([start]), TITLE)
    }

    pub(super) fn steps(&self) -> RangeInclusive<usize> {
        if self.pages.is_empty() { 0..=self.cursor.line().len() - 1 } else { 1..=self.pages.len() }
    }

    pub(super) fn step(&self) -> usize {
        if self.pages.is_empty() {
            self.cursor.index()
        } else {
            self.pages.partition_point(|&page| page <= self.cursor.id()).max(1)
        }
    }

    pub(super) fn seek(&mut self, step: usize) {
        match self.pages.get(step.wrapping_sub(1)) {
            Some(&page) => self.cursor.go_to(&self.study, page),
            None => self.cursor.seek(&self.study, step),
        }
    }

    pub(crate) fn notes(&self) -> &Notes {
        self.study.step(self.cursor.id()).notes()
    }

    /// So that those steps all fit in one frame.
    pub(crate) fn crop_to(&mut self, steps: RangeInclusive<usize>) {
        let here = self.step();
        self.crop = steps.fold(Crop::LEAST, |crop, step| {
            self.seek(step);
            crop.with(self.cursor.state(), &self.notes().marks)
        });
        self.seek(here);
    }

    /// So that every branch of the chapter does.
    pub(crate) fn crop_to_chapter(&mut self) {
        let mut pending = vec![(self.cursor.line()[0], State::default())];
        self.crop = Crop::LEAST;
        while let Some((id, mut state)) = pending.pop() {
            let step = self.study.step(id);
            state.play(step);
            self.crop = self.crop.with(&state, &step.notes().marks);
            pending.extend(self.study.children(id).map(|child| (child, state.clone())));
        }
    }

    pub(super) fn scene(&self) -> Scene {
        Scene::of_one(Still::of_state(self.cursor.state(), &self.notes().marks, self.crop))
    }
}
