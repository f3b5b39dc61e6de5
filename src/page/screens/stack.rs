//! Draws the screens that are in view, and opens and closes their dialogs.

use std::any::Any;

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement};

use super::controls::{self, Drawing};
use crate::app::context::{Changes, Screen, ScreenId};
use crate::app::screens::row_of;
use crate::app::{App, Message};
use crate::page::browser::dom;
use crate::page::browser::inbox::forward;
use crate::page::ui::strings;

pub(super) type View = Box<dyn FnMut(&dyn Any, Drawing)>;

pub(super) fn view_of<S: Screen>(mut draw: impl FnMut(&S, Drawing) + 'static) -> View {
    Box::new(move |screen, drawing| {
        if let Some(screen) = screen.downcast_ref() {
            draw(screen, drawing);
        }
    })
}

/// A screen gets its words, and its view is mounted, only when it first opens.
#[derive(Default)]
pub(super) struct StackView {
    /// By name. The player's own game has none here.
    views: Vec<(&'static str, Option<View>)>,
    /// Those of the last drawing, each with whether it had the dialog.
    drawn: Vec<(ScreenId, bool)>,
    open_dialog: Option<&'static str>,
}

impl StackView {
    pub(super) fn draw(&mut self, app: &App, changes: &Changes, mount: fn(&str) -> Option<View>) {
        let dialog = app.stack.top().filter(|(_, top)| top.has_dialog());
        let board = app.stack.activity().filter(|(id, _)| dialog.is_none_or(|(top, _)| top != *id));
        let before = std::mem::take(&mut self.drawn);
        for (shown, has_dialog) in [(board, false), (dialog, true)] {
            let Some((id, screen)) = shown else { continue };
            let name = row_of(screen).name;
            if self.views.iter().all(|(mounted, _)| *mounted != name) {
                prepare(name);
                self.views.push((name, mount(name)));
            }
            if let Some((_, Some(view))) = self.views.iter_mut().find(|(it, _)| *it == name) {
                let is_new = !before.contains(&(id, has_dialog));
                let is_stale = is_new || changes.language;
                view(screen, Drawing { app, changes, is_new, is_stale });
            }
            self.drawn.push((id, has_dialog));
        }
        self.open(dialog.map(|(_, screen)| row_of(screen).name), app.cx.is_touching);
    }

    fn open(&mut self, name: Option<&'static str>, is_touching: bool) {
        let dialog = |name| dom::by_id(name).unchecked_into::<HtmlDialogElement>();
        if self.open_dialog == name {
            return;
        }
        if let Some(old) = std::mem::replace(&mut self.open_dialog, name) {
            dialog(old).close();
        }
        if let Some(new) = name.map(dialog) {
            let _ = new.show_modal();
            // It has scrolled to the focus, which means nothing to a finger.
            if is_touching {
                new.set_scroll_top(0);
            }
        }
    }
}

fn prepare(name: &str) {
    let element = dom::by_id(name);
    strings::fill(&element);
    if element.tag_name() != "DIALOG" {
        return;
    }
    forward(&element, "click", |event: &Event| {
        controls::command_of(event).filter(|(name, _)| name == "close")?;
        dismissal(event)
    });
    dom::listen(&element, "submit", Event::prevent_default);
    // A file field's `cancel` bubbles up to here, and `close` can come after a new opening.
    forward(&element, "cancel", |event: &Event| {
        (event.target() == event.current_target()).then(|| dismissal(event))?
    });
    forward(&element, "close", |event: &Event| {
        dom::target_within(event, "[open]").is_none().then(|| dismissal(event))?
    });
}

fn dismissal(event: &Event) -> Option<Message> {
    Some(Message::Dismiss(dom::target_within(event, "dialog")?.id()))
}
