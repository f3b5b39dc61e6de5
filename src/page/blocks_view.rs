//! A falling-block game on the page.

use super::blocks_figures::{self, BlocksFigures};
use super::board_view::BoardView;
use super::pace::Pace;
use super::previews::Previews;
use super::stage::{Control, Outcome, Stage};
use super::{callout, dom, settings, sound};
use crate::blocks::{self, Ending, Event, Feel, Game, Input, Lock};
use crate::time::Micros;

pub(super) struct BlocksStage {
    game: Game,
    board: BoardView,
    previews: Previews,
    figures: BlocksFigures,
    pace: Pace,
    /// The clock's origin when the board was last drawn, or `None` to have it drawn again.
    drawn_for: Option<Option<f64>>,
    was_trained: bool,
}

impl BlocksStage {
    pub(super) fn new(game: Game, best_pace: Pace) -> Self {
        Self {
            board: BoardView::new(&dom::by_id("well"), game.mode()),
            previews: Previews::new(&game),
            figures: BlocksFigures::new(&game, best_pace),
            pace: Pace::default(),
            drawn_for: None,
            was_trained: false,
            game,
        }
    }

    fn is_modern(&self) -> bool {
        self.game.mode().feel == Feel::Modern
    }

    fn show_lock(&mut self, lock: &Lock, level_rose: bool) {
        self.board.flash(lock);
        if !self.is_modern() {
            return;
        }
        callout::announce(lock.clear, level_rose.then(|| self.game.level()));
        if lock.clear.rows > 0
            && self.pace.points().last().map_or(0, |point| point.1) < lock.progress
        {
            self.pace.note(lock.time, lock.progress);
            self.figures.compare_with_best(lock);
        }
    }

    /// Shows an event that did more than move the piece.
    fn show(&mut self, event: &Event, next: Option<&Event>) {
        if self.board.target.take().is_some() {
            callout::advise(None);
        }
        match event {
            Event::Locked(lock) => self.show_lock(lock, next == Some(&Event::LevelRose)),
            Event::GivenBack(piece) => {
                self.board.target = Some(*piece);
                callout::advise(Some(&blocks::shortest(*piece, self.game.mode())));
            }
            Event::Ended(_) if self.is_modern() => {
                self.pace.note(self.game.now(), self.game.progress())
            }
            _ => {}
        }
    }
}

impl Stage for BlocksStage {
    fn now(&self) -> Micros {
        self.game.now()
    }

    fn advance_to(&mut self, time: Micros) {
        self.game.advance_to(time);
    }

    fn next_due(&self) -> Micros {
        let redraw = self.figures.next_due(&self.game);
        self.game.next_due().map_or(redraw, |due| due.min(redraw))
    }

    fn counts_down(&self) -> bool {
        self.is_modern()
    }

    fn begin(&mut self, held: &[(Control, Micros)]) {
        if !self.is_modern() {
            return;
        }
        let settings = settings::get();
        self.was_trained |= settings.trainer;
        let actions: Vec<_> =
            held.iter().filter_map(|&(control, time)| Some((control.action()?, time))).collect();
        let inputs = [Input::Handling(settings.handling()), Input::Trainer(settings.trainer)];
        inputs
            .into_iter()
            .chain(blocks::carried_in(&actions))
            .for_each(|input| self.game.apply(input));
    }

    fn press(&mut self, control: Control, _: Micros) {
        control.action().into_iter().for_each(|action| self.game.apply(Input::Press(action)));
    }

    fn release(&mut self, control: Control) {
        control.action().into_iter().for_each(|action| self.game.apply(Input::Release(action)));
    }

    fn release_all(&mut self) {
        self.game.apply(Input::ReleaseAll);
    }

    fn follow_settings(&mut self) {
        self.previews = Previews::new(&self.game);
        self.drawn_for = None;
    }

    fn draw(&mut self, origin: Option<f64>) {
        let events = self.game.take_events();
        let is_stale = self.drawn_for.replace(origin) != Some(origin);
        let mut turn_changed = false;
        for (index, event) in events.iter().enumerate() {
            if !matches!(event, Event::Shifted | Event::Turned | Event::Fell) {
                turn_changed = true;
                self.show(event, events.get(index + 1));
            }
        }
        if is_stale || !events.is_empty() {
            self.board.draw(&self.game, settings::get().ghost, origin);
        }
        if turn_changed {
            self.previews.draw(&self.game);
        }
        self.figures.draw(&self.game, is_stale || turn_changed);
        if origin.is_some() || self.game.ending().is_some() {
            sound::play_events(&events, self.game.mode().feel);
        }
    }

    fn is_over(&self) -> bool {
        self.game.ending().is_some()
    }

    fn outcome(&self) -> Option<Outcome> {
        let ending = self.game.ending()?;
        let (title, cause) = match ending {
            Ending::Finished => ("result.finished", None),
            Ending::TimeUp => ("result.timeUp", None),
            Ending::BlockOut if self.is_modern() => ("result.over", Some("ending.blockOut")),
            Ending::BlockOut => ("result.over", Some("ending.noRoom")),
            Ending::LockOut => ("result.over", Some("ending.lockOut")),
            Ending::TopOut => ("result.over", Some("ending.topOut")),
            Ending::Overflow => ("result.over", Some("ending.overflow")),
        };
        Some(Outcome {
            title,
            cause,
            result: self.game.result(),
            unranked: self.was_trained.then_some("record.trained"),
            details: blocks_figures::details(&self.game),
            pace: self.pace.clone(),
            alignment: "center",
        })
    }
}
