//! The bar of Practice, and the easel that lies over its board for painting.

use web_sys::{Event, HtmlElement, PointerEvent};

use crate::app::context::Changes;
use crate::app::play::{Brush, ChosenGame, PaintMessage};
use crate::app::{App, Message};
use crate::blocks::{Block, Kind};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::inbox::forward;
use crate::page::ui::Shown;
use crate::page::ui::strings::text_with;

#[derive(Default)]
pub(super) struct PracticeView {
    can_undo_and_redo: Shown<[bool; 2]>,
    is_bot_thinking: Shown<bool>,
    brush: Shown<Brush>,
}

impl PracticeView {
    pub(super) fn mount() -> Self {
        listen_to_easel();
        forward(&dom::by_id("brushes"), "change", |event: &Event| {
            Some(Message::Paint(PaintMessage::ChooseBrush(brush_of(&dom::target_of(event)?))))
        });
        Self::default()
    }

    pub(super) fn draw(&mut self, app: &App, changes: &Changes) {
        let play = &app.play;
        if let Some(game) = play.session().engine().blocks()
            && self.can_undo_and_redo.becomes([game.can_undo(), game.can_redo()])
        {
            dom::by_id("undo").set_flag("disabled", !game.can_undo());
            dom::by_id("redo").set_flag("disabled", !game.can_redo());
        }
        if self.is_bot_thinking.becomes(play.is_bot_thinking()) {
            dom::by_id("hint").set_state("aria-busy", play.is_bot_thinking());
        }
        if self.brush.becomes(play.brush()) {
            dom::by_id("app").set_flag("data-painting", play.brush() != Brush::None);
            for choice in dom::by_id("brushes").find_all("input") {
                choice.set_checked(brush_of(&choice) == play.brush());
            }
        }
        if changes.panels {
            draw_origin(app.on_board().chosen);
        }
    }
}

fn draw_origin(chosen: &ChosenGame) {
    let button = dom::by_id("open-fumen");
    button.set_hidden(chosen.fumen().is_none());
    if let Some(at) = chosen.fumen() {
        let [page, pages] = [at.index + 1, at.fumen.pages].map(|number| number.to_string());
        button
            .find("span")
            .set_text(&text_with("practice.fumen", &[("page", &page), ("pages", &pages)]));
    }
}

fn brush_of(choice: &HtmlElement) -> Brush {
    match choice.value().chars().next() {
        _ if choice.id() == "no-brush" => Brush::None,
        None => Brush::Eraser,
        Some(letter) => Brush::Block(Kind::from_letter(letter).map_or(Block::Grey, Block::Piece)),
    }
}

/// It lies over the board in Practice alone, so other modes pay nothing for a moving mouse.
fn listen_to_easel() {
    let easel = dom::by_id("easel");
    forward(&easel, "pointerdown", |event: &PointerEvent| {
        let (easel, pointer) = (dom::by_id("easel"), event.pointer_id());
        let _ = easel.set_pointer_capture(pointer);
        let (at, is_main_button) = (dom::position_within(event, &easel), event.button() == 0);
        Some(Message::Paint(PaintMessage::Begin { pointer, at, is_main_button }))
    });
    forward(&easel, "pointermove", |event: &PointerEvent| {
        let to = dom::position_within(event, &dom::by_id("easel"));
        Some(Message::Paint(PaintMessage::Move { pointer: event.pointer_id(), to }))
    });
    forward(&easel, "lostpointercapture", |_: &Event| Some(Message::Paint(PaintMessage::End)));
}
