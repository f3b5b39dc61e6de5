//! The tools of Practice: opening a position, stepping through a fumen, and setting the queue.

use std::rc::Rc;

use web_sys::Event;

use super::choice::{Choice, FumenPage};
use crate::blocks::{self, Edit, Game, Input, Kind, MAX_QUEUE_EDIT, Options};
use crate::engine::GameMode;
use crate::formats::fumen;
use crate::page::app;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::library::viewer;
use crate::page::ui::dialog;
use crate::page::ui::problems::Problem;
use crate::page::ui::strings::{counted, text};
use crate::text::without_spaces;

pub(crate) fn start() {
    dom::listen(&dom::by_id("position"), "submit", apply_dialog);
    dom::listen(&dom::by_id("fumen-page"), "change", |_: &Event| {
        let (mut fumen, page) = (None, js_sys::parse_float(&dom::by_id("fumen-page").value()));
        app::with(|app| fumen = app.choice().fumen.clone());
        if let Some(fumen) = fumen {
            let _ = open_fumen(fumen.text, (page as u32).saturating_sub(1));
            let _ = dom::by_id("fumen-page").focus();
        }
    });
}

pub(crate) fn open_fumen(text: Rc<str>, index: u32) -> Result<(), Problem> {
    let page = fumen::read(&text, index)?;
    let source = FumenPage { text, index: index.min(page.count - 1), count: page.count };
    open_position(page.options(), Some(source));
    Ok(())
}

pub(crate) fn open_position(options: Options, fumen: Option<FumenPage>) {
    dialog::close();
    viewer::close();
    app::with(|app| {
        app.open(Choice {
            fumen,
            ..Choice::new(GameMode::Blocks(blocks::practice()), options, false)
        });
        app.run(app::Command::Play, 0.0);
    });
}

pub(crate) fn show_pages(fumen: Option<&FumenPage>) {
    let field = dom::by_id("fumen-page");
    field.parent().set_hidden(fumen.is_none_or(|fumen| fumen.count < 2));
    if let Some(fumen) = fumen {
        field.set_attr("max", &fumen.count.to_string());
        field.set_value(&(fumen.index + 1).to_string());
        dom::by_id("fumen-count").set_text(&counted("practice.pages", fumen.count));
    }
}

pub(crate) fn show_steps(game: &Game) {
    if game.mode().is_editable {
        dom::by_id("undo").set_flag("disabled", !game.can_undo());
        dom::by_id("redo").set_flag("disabled", !game.can_redo());
    }
}

/// The values of the dialog's fields for the game on the page.
fn present_values() -> [String; 3] {
    let mut values = <[String; 3]>::default();
    app::with(|app| {
        let Some(game) = app.session().engine().blocks() else { return };
        let hold = game.held().iter().map(|held| held.kind.letter()).collect();
        values = [game.visible_queue(), hold, game.level().to_string()];
    });
    values
}

const FIELDS: [&str; 3] = ["position-queue", "position-hold", "position-level"];

pub(crate) fn open_dialog() {
    dialog::open("position");
    FIELDS.iter().zip(present_values()).for_each(|(id, value)| dom::by_id(id).set_value(&value));
    dom::by_id("position-status").set_text("");
}

fn apply_dialog(event: &Event) {
    event.prevent_default();
    let ([queue, hold, level], old) = (FIELDS.map(|id| dom::by_id(id).value()), present_values());
    let kinds: Option<Vec<_>> = without_spaces(&queue).chars().map(Kind::from_letter).collect();
    let Some(kinds) = kinds.filter(|kinds| kinds.len() <= MAX_QUEUE_EDIT) else {
        return dom::by_id("position-status").set_text(&text("practice.badQueue"));
    };
    let inputs = [
        (queue != old[0]).then_some(Input::Edit(Edit::Queue(kinds))),
        (hold != old[1])
            .then(|| Input::Edit(Edit::Hold(hold.chars().next().and_then(Kind::from_letter)))),
        // The browser has checked the range.
        Some(Input::Level(js_sys::parse_float(&level) as u32)),
    ];
    dialog::close();
    inputs
        .into_iter()
        .flatten()
        .for_each(|input| app::with(|app| app.edit(&input, event.time_stamp())));
}
