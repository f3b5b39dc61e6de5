//! Paints cells in Practice, with a mouse or a finger.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlInputElement, PointerEvent};

use crate::blocks::{Block, Edit, Input, Kind, Point, practice};
use crate::page::app;
use crate::page::browser::dom::{self, ElementExt};

#[derive(Clone, Copy)]
struct Stroke {
    pointer: i32,
    /// `None` erases.
    brush: Option<Block>,
    last: Point,
    has_painted: bool,
}

thread_local! {
    static STROKE: Cell<Option<Stroke>> = const { Cell::new(None) };
}

pub(crate) fn start() {
    // A finger plays by gestures until it is given a brush.
    if dom::matches("(pointer: coarse)") {
        dom::by_id("no-brush").unchecked_into::<HtmlInputElement>().set_checked(true);
    }
    // It lies over the board in Practice alone, so other modes pay nothing for a moving mouse.
    let easel = dom::by_id("easel");
    dom::listen(&easel, "pointerdown", begin);
    dom::listen(&easel, "pointermove", extend);
    dom::listen(&easel, "lostpointercapture", |_: &Event| STROKE.set(None));
    dom::listen(&easel, "contextmenu", Event::prevent_default);
}

fn cell_under(event: &PointerEvent) -> Point {
    let (x, y) = dom::position_within(event, &dom::by_id("easel"));
    let (width, height) = (practice().width as i8, practice().height as i8);
    let index = |part: f64, count: i8| ((part * f64::from(count)) as i8).clamp(0, count - 1);
    Point { x: index(x, width), y: height - 1 - index(y, height) }
}

/// What is in a cell, and how high the stack is.
fn look(at: Point) -> (Option<Block>, u8) {
    let mut seen = (None, 0);
    app::with(|app| {
        app.session()
            .engine()
            .blocks()
            .into_iter()
            .for_each(|game| seen = (game.board().block(at), game.board().stack_height()))
    });
    seen
}

/// A stroke erases if it begins on a cell of the brush's own colour, or with the right button.
fn begin(event: &PointerEvent) {
    let at = cell_under(event);
    let colour = dom::by_id("brushes").find(":checked").value();
    let block = colour
        .chars()
        .next()
        .map(|letter| Kind::from_letter(letter).map_or(Block::Grey, Block::Piece));
    let brush = block.filter(|_| event.button() == 0 && look(at).0 != block);
    let _ = dom::by_id("easel").set_pointer_capture(event.pointer_id());
    STROKE.set(paint(
        Stroke { pointer: event.pointer_id(), brush, last: at, has_painted: false },
        event,
    ));
}

/// Fills in the cells that a quick pointer jumped over.
fn extend(event: &PointerEvent) {
    let target = STROKE.get().map(|_| cell_under(event));
    while let Some((stroke, target)) = STROKE
        .get()
        .zip(target)
        .filter(|(stroke, target)| stroke.pointer == event.pointer_id() && stroke.last != *target)
    {
        let Point { x, y } = stroke.last;
        let last = Point { x: x + (target.x - x).signum(), y: y + (target.y - y).signum() };
        STROKE.set(paint(Stroke { last, ..stroke }, event));
    }
}

/// `None` if that filled a row: the rows have then moved under the pointer, so the stroke is over.
fn paint(stroke: Stroke, event: &Event) -> Option<Stroke> {
    let (before, height) = look(stroke.last);
    if before == stroke.brush {
        return Some(stroke);
    }
    let edit =
        Edit::Paint { at: stroke.last, block: stroke.brush, continues_stroke: stroke.has_painted };
    app::with(|app| app.edit(&Input::Edit(edit), event.time_stamp()));
    (stroke.brush.is_none() || look(stroke.last).1 >= height)
        .then_some(Stroke { has_painted: true, ..stroke })
}
