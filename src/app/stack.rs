//! The one stack of places, and who in it gets each message.
//!
//! In view are the screen on top, the activity on the board, and a game that goes on beneath a
//! replay. Any other layer is only its place, unless its screen has asked to be kept. A room that
//! would be out of view is set aside instead, where it goes on running.

use std::any::{Any, TypeId};

use super::activity::{OnBoard, Phase};
use super::context::{Context, Event, Focus, Screen, ScreenId};
use super::drop_run::DropRun;
use super::place::Place;

pub(super) struct Layer {
    pub(super) id: ScreenId,
    /// With `None`, it is on the way somewhere, and has no entry in the browser's history.
    pub(super) place: Option<Place>,
    pub(super) screen: Option<Box<dyn Screen>>,
    pub(super) is_in_view: bool,
    /// Whether it is an activity, as of when it came into view.
    has_board: bool,
}

pub(crate) struct Stack {
    /// The top one last. It is never empty.
    pub(super) layers: Vec<Layer>,
    /// Those that have been closed since the last was opened, for Forward. The latest is last.
    pub(super) closed: Vec<Layer>,
    /// Its index is the one after the top's.
    pub(super) aside: Option<Layer>,
    drop_run: DropRun,
}

impl Layer {
    pub(super) fn new(
        place: Option<Place>,
        screen: Option<Box<dyn Screen>>,
        cx: &mut Context,
    ) -> Self {
        let id = ScreenId(cx.requests.next_number());
        Self { id, place, screen, is_in_view: false, has_board: false }
    }

    pub(super) fn screen_type(&self) -> Option<TypeId> {
        self.screen.as_deref().map(|screen| (screen as &dyn Any).type_id())
    }

    pub(super) fn shown(&self) -> Option<&dyn Screen> {
        if self.is_in_view { self.screen.as_deref() } else { None }
    }
}

impl Stack {
    pub(super) fn new(first: impl Screen, cx: &mut Context) -> Self {
        let layers = vec![Layer::new(None, Some(Box::new(first)), cx)];
        let mut stack =
            Self { layers, closed: Vec::new(), aside: None, drop_run: DropRun::default() };
        stack.enter(0, cx);
        stack
    }

    /// The topmost that is in view.
    pub(crate) fn top(&self) -> Option<(ScreenId, &dyn Screen)> {
        self.layers.iter().rev().find_map(|layer| Some((layer.id, layer.shown()?)))
    }

    /// The one that has the board. `None` only while it is being opened.
    pub(crate) fn activity(&self) -> Option<(ScreenId, &dyn Screen)> {
        let layer = &self.layers[self.board_index()?];
        Some((layer.id, layer.shown()?))
    }

    pub(crate) fn on_board(&self) -> Option<OnBoard<'_>> {
        self.activity()?.1.on_board()
    }

    /// The activity on the board, if it is an `S`.
    pub(crate) fn activity_as<S: Screen>(&self) -> Option<&S> {
        (self.activity()?.1 as &dyn Any).downcast_ref()
    }

    pub(crate) fn has_dialog(&self) -> bool {
        self.top().is_some_and(|(_, top)| top.has_dialog())
    }

    /// The earliest that any screen wants to be woken.
    pub(super) fn alarm(&self) -> Option<f64> {
        self.layers
            .iter()
            .chain(&self.aside)
            .filter_map(|layer| layer.shown()?.alarm())
            .reduce(f64::min)
    }

    pub(super) fn hear(&mut self, event: &Event, cx: &mut Context) {
        if cx.lazily(|cx| self.is_left_over(event, cx)) == Some(true) {
            return cx.claim_event();
        }
        let (top, count) = (self.top_index(), self.layers.len());
        for index in if event.is_for_every_screen() { 0..count + 1 } else { top..count } {
            self.run(index, cx, &mut |screen, cx| screen.hear(event, cx));
        }
    }

    pub(super) fn settle(&mut self, cx: &mut Context) {
        for index in 0..self.layers.len() + 1 {
            self.run(index, cx, &mut |screen, cx| screen.settle(cx));
        }
    }

    /// Does what was to happen with this answer, unless its request has been cancelled.
    pub(super) fn answer(&mut self, number: u32, answer: Box<dyn Any>, cx: &mut Context) -> bool {
        let Some(request) = cx.requests.take(number) else { return false };
        match request.asker {
            Some(asker) => {
                let call: Call = Box::new(|screen, cx| (request.then)(screen, answer, cx));
                self.call(&|layer| layer.id == asker, cx, call);
            }
            None => (request.then)(&mut (), answer, cx),
        }
        true
    }

    /// Has the topmost screen in view that `is_it` do something.
    pub(super) fn call(&mut self, is_it: &dyn Fn(&Layer) -> bool, cx: &mut Context, call: Call) {
        let found = self.layers.iter().rposition(|it| it.is_in_view && is_it(it));
        let aside = self.aside.as_ref().is_some_and(is_it).then_some(self.layers.len());
        let Some(index) = found.or(aside) else { return };
        let mut call = Some(call);
        self.run(index, cx, &mut |screen, cx| {
            cx.changes().screens |= cx.is_on_top && screen.has_dialog();
            if let Some(call) = call.take() {
                call(screen, cx);
            }
        });
    }

    pub(super) fn enter(&mut self, index: usize, cx: &mut Context) {
        let layer = &mut self.layers[index];
        layer.is_in_view = true;
        layer.has_board = layer.shown().is_some_and(|it| it.on_board().is_some());
        self.run(index, cx, &mut |screen, cx| screen.enter(cx));
    }

    /// Whatever a screen in view does, it does in here, so that `cx` knows whose that is.
    pub(super) fn run(
        &mut self,
        index: usize,
        cx: &mut Context,
        action: &mut dyn FnMut(&mut dyn Screen, &mut Context),
    ) {
        let (board, top) = (self.board_index(), self.top_index());
        if let Some(Layer { id, screen: Some(screen), is_in_view: true, .. }) =
            self.layers.get_mut(index).or(self.aside.as_mut())
        {
            (cx.is_on_board, cx.is_on_top) = (board == Some(index), top == index);
            cx.requests.asker = Some(*id);
            action(&mut **screen, cx);
            cx.requests.asker = None;
        }
    }

    pub(super) fn top_index(&self) -> usize {
        self.layers.iter().rposition(|layer| layer.is_in_view).unwrap_or(0)
    }

    /// Whether it is the rest of a press that was meant for the screen before.
    fn is_left_over(&mut self, event: &Event, cx: &Context) -> bool {
        if matches!(event, Event::PointerUsedControl) {
            self.drop_run = DropRun::default();
        }
        let Some(code) = event.pressed_code() else { return false };
        let has_dialog = self.has_dialog();
        let is_held = matches!(event, Event::KeyDown(key)
            if key.is_repeat && (key.is_enter() || key.code == "Escape") && key.focus != Focus::Field);
        let is_played = !has_dialog && self.on_board().is_some_and(|it| it.phase == Phase::Playing);
        (self.drop_run.goes_on_with(code, is_played, cx) || is_held) && has_dialog
    }

    fn board_index(&self) -> Option<usize> {
        self.layers.iter().rposition(|layer| layer.is_in_view && layer.has_board)
    }
}

/// Something for a screen to do, which it may have to be of one type for.
pub(crate) type Call = Box<dyn FnOnce(&mut dyn Any, &mut Context)>;
