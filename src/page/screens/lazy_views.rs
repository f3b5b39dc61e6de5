//! The views of the screens in the lazy part, and the opening and closing of their dialogs.

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlDialogElement};

use super::coach::CoachView;
use super::fumen::FumenView;
use super::gallery::GalleryView;
use super::history::HistoryView;
use super::home::HomeView;
use super::review::ReviewView;
use super::room::RoomView;
use super::rules::RulesView;
use super::settings::SettingsView;
use super::{bring, compose, controls, import, learn, opening, position, share, viewer};
use crate::app::context::Changes;
use crate::app::screens::{Screen, ScreenMessage};
use crate::app::{App, Message};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::browser::inbox::forward;
use crate::page::ui::strings;

/// A dialog gets its words, and its view is mounted, only when it opens.
pub(super) struct LazyViews {
    open_dialog: Option<&'static str>,
    translated: Vec<&'static str>,
    coach: CoachView,
    settings: Option<SettingsView>,
    fumen: Option<FumenView>,
    history: Option<HistoryView>,
    home: Option<HomeView>,
    review: Option<ReviewView>,
    rules: Option<RulesView>,
    room: RoomView,
    gallery: GalleryView,
}

impl LazyViews {
    pub(super) fn mount() -> Self {
        for screen in dom::root().find_all("#viewer, #coach, #gallery") {
            strings::fill(&screen);
        }
        for dialog in dom::root().find_all("dialog") {
            forward(&dialog, "click", |event: &Event| {
                controls::command_of(event).filter(|(name, _)| name == "close")?;
                dismissal(event)
            });
            forward(&dialog, "submit", |event: &Event| {
                event.prevent_default();
                None
            });
            // A file field's `cancel` bubbles up to here, and `close` can come after a new opening.
            forward(&dialog, "cancel", |event: &Event| {
                dismissal(event).filter(|_| event.target() == event.current_target())
            });
            forward(&dialog, "close", |event: &Event| {
                dismissal(event).filter(|_| dom::target_within(event, "[open]").is_none())
            });
        }
        viewer::listen();
        position::listen();
        share::listen();
        import::listen();
        bring::listen();
        learn::listen();
        compose::listen();
        Self {
            open_dialog: None,
            translated: Vec::new(),
            coach: CoachView::mount(),
            settings: None,
            fumen: None,
            history: None,
            home: None,
            review: None,
            rules: None,
            room: RoomView::mount(),
            gallery: GalleryView::mount(),
        }
    }

    pub(super) fn draw(&mut self, app: &App, changes: &Changes) {
        self.gallery.draw(app, changes);
        if !changes.screens && !changes.panels {
            return;
        }
        if let Some(viewer) = app.screens.viewer() {
            viewer::draw(viewer, changes);
        }
        self.coach.draw(app);
        let top = app.screens.top().filter(|screen| screen.is_dialog());
        let before = std::mem::replace(&mut self.open_dialog, top.map(Screen::name));
        let is_new = before != self.open_dialog;
        let is_stale = is_new || changes.language;
        if let Some(name) = self.open_dialog.filter(|it| !self.translated.contains(it)) {
            self.translated.push(name);
            strings::fill(&dialog(name));
        }
        match top {
            Some(Screen::Settings(form)) => self
                .settings
                .get_or_insert_with(SettingsView::mount)
                .draw(form, app, changes, is_stale),
            Some(Screen::Home(home)) => self.home.get_or_insert_with(HomeView::mount).draw(
                home,
                app.play.chosen().mode(),
                is_stale,
            ),
            Some(Screen::Position(editor)) => position::draw(editor, is_new),
            Some(Screen::Rules(form)) => self.rules.get_or_insert_with(RulesView::mount).draw(form),
            Some(Screen::Share(share)) => share::draw(share),
            Some(Screen::Import(problem)) => import::draw(*problem),
            Some(Screen::Opening(job)) => opening::draw(job),
            Some(Screen::Fumen(reader)) => {
                self.fumen.get_or_insert_with(FumenView::mount).draw(reader)
            }
            Some(Screen::History(history)) => self
                .history
                .get_or_insert_with(HistoryView::mount)
                .draw(history, &app.overview, is_stale),
            Some(Screen::Review(review)) => {
                self.review.get_or_insert_with(ReviewView::mount).draw(review, is_stale)
            }
            Some(Screen::Bring(file)) => bring::draw(file),
            Some(Screen::Learn(list)) => learn::draw(list, is_stale),
            Some(Screen::Compose(composer)) => compose::draw(composer, is_new),
            Some(Screen::Room) => {
                if let Some(room) = app.screens.room() {
                    self.room.draw(room, &app.cx, is_stale);
                }
            }
            Some(Screen::Viewer(_)) | None => {}
        }
        if let Some(name) = before.filter(|_| is_new) {
            dialog(name).close();
        }
        if let Some(name) = self.open_dialog.filter(|_| is_new) {
            let _ = dialog(name).show_modal();
            // It has scrolled to the focus, which means nothing to a finger.
            if app.cx.is_touching {
                dialog(name).set_scroll_top(0);
            }
        }
    }
}

fn dialog(name: &str) -> HtmlDialogElement {
    dom::by_id(name).unchecked_into()
}

fn dismissal(event: &Event) -> Option<Message> {
    Some(Message::Screen(ScreenMessage::Dismiss(dom::target_within(event, "dialog")?.id())))
}
