//! A step of a study, and the line that goes through it.

use super::diagram::Diagram;
use super::state::{State, blocks};
use super::tree::{StepId, Study, TITLE};
use crate::blocks::{Block, Position};

/// No state is more steps than this from one that is kept.
const STRIDE: usize = 16;
const PIECES_AHEAD: usize = 100;

pub(crate) struct Cursor {
    /// From a chapter to a step that has none after it.
    line: Vec<StepId>,
    index: usize,
    state: State,
    /// After every `STRIDE`th step of the line, as far as it has been played.
    kept: Vec<State>,
}

impl Cursor {
    /// At the start of the first chapter.
    pub(crate) fn new(study: &Study) -> Self {
        let mut cursor =
            Self { line: Vec::new(), index: 0, state: State::default(), kept: Vec::new() };
        cursor.go_to(study, TITLE);
        cursor
    }

    pub(crate) fn id(&self) -> StepId {
        self.line[self.index]
    }

    pub(crate) fn line(&self) -> &[StepId] {
        &self.line
    }

    /// In the line. The chapter's own is 0.
    pub(crate) fn index(&self) -> usize {
        self.index
    }

    pub(crate) fn state(&self) -> &State {
        &self.state
    }

    /// After a step of the line, which need not be the one that it is at.
    pub(crate) fn state_at(&self, study: &Study, index: usize) -> State {
        let nearest = (index / STRIDE).min(self.kept.len() - 1);
        let mut state = self.kept[nearest].clone();
        for &id in &self.line[nearest * STRIDE + 1..=index] {
            state.play(study.step(id));
        }
        state
    }

    /// Where no queue is known, the pieces of the line ahead come first.
    pub(crate) fn position_to_play(&self, study: &Study) -> Position {
        let mut position = self.state.position();
        if position.queue.is_empty() {
            let ahead = self.line[self.index + 1..].iter().take(PIECES_AHEAD);
            position.queue.extend(ahead.filter_map(|&id| Some(study.step(id).placed()?.kind())));
        }
        position
    }

    /// A picture's grey cells. Where no queue is known, its own pieces come first.
    pub(crate) fn position_to_build(&self) -> Position {
        let State { drawn, rules, supply, .. } = &self.state;
        let mut position = Position { board: drawn.clone(), ..self.state.position() };
        for (at, _) in blocks(drawn, rules).filter(|it| it.1 != Block::Grey) {
            position.board.set(at, None);
        }
        if !supply.is_known() {
            position.queue = Diagram::drawn(drawn, rules).pieces;
        }
        position
    }

    /// Beyond the end of the line, to its end.
    pub(crate) fn seek(&mut self, study: &Study, index: usize) {
        self.index = index.min(self.line.len() - 1);
        if self.kept.is_empty() {
            self.kept.push(State::default().after(study.step(self.line[0])));
        }
        while self.kept.len() * STRIDE <= self.index {
            self.kept.push(self.state_at(study, self.kept.len() * STRIDE));
        }
        self.state = self.state_at(study, self.index);
    }

    /// The line stays as it is if the step is on it, and otherwise goes on by first children.
    pub(crate) fn go_to(&mut self, study: &Study, id: StepId) {
        let id = if study.depth(id) == 0 { study.child(TITLE, 0).unwrap_or(TITLE) } else { id };
        let (mut off_line, mut above) = (Vec::new(), id);
        while above != TITLE && !self.has(study, above) {
            off_line.push(above);
            above = study.parent(above);
        }
        if !off_line.is_empty() {
            self.cut(study.depth(above));
            self.line.extend(off_line.into_iter().rev());
        }
        while let Some(next) = study.child(*self.line.last().unwrap_or(&TITLE), 0) {
            self.line.push(next);
        }
        self.seek(study, study.depth(id).saturating_sub(1));
    }

    pub(crate) fn has(&self, study: &Study, id: StepId) -> bool {
        self.line.get(study.depth(id).wrapping_sub(1)) == Some(&id)
    }

    /// Must be called before a step is removed or changed, and then `go_to` once all have been.
    pub(crate) fn forget(&mut self, study: &Study, id: StepId, is_removed: bool) {
        if self.has(study, id) && is_removed {
            self.cut(study.depth(id) - 1);
        } else if self.has(study, id) {
            self.kept.truncate((study.depth(id) - 1).div_ceil(STRIDE));
        }
    }

    fn cut(&mut self, length: usize) {
        self.line.truncate(length);
        self.kept.truncate(length.div_ceil(STRIDE));
    }
}
