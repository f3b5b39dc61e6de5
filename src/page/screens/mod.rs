//! The views: each draws one part of the app, and listens to its own controls. Drawing only draws.

mod bring;
mod coach;
mod compose;
mod controls;
pub(super) mod focus;
mod fumen;
mod gallery;
mod history;
mod home;
pub(super) mod import;
mod lazy_views;
mod learn;
mod look;
mod notices;
mod opening;
mod play;
mod position;
mod practice;
mod review;
mod room;
mod rules;
mod scene;
mod settings;
mod share;
mod trends;
mod viewer;

use super::board;
use super::browser::dom::{self, ElementExt};
use super::ui::{announcer, locale, strings};
use crate::app::App;
use crate::app::context::Changes;
use lazy_views::LazyViews;
use look::LookView;
pub(super) use look::WANTS_CONTRAST;
use notices::NoticesView;
use play::PlayView;
use practice::PracticeView;
use scene::SceneView;

pub(super) struct Views {
    look: LookView,
    play: PlayView,
    scene: SceneView,
    practice: PracticeView,
    notices: NoticesView,
    lazy: Option<LazyViews>,
}

impl Views {
    pub(super) fn mount() -> Self {
        board::keep_template();
        let views = Self {
            look: LookView::default(),
            play: PlayView::mount(),
            scene: SceneView::default(),
            practice: PracticeView::mount(),
            notices: NoticesView::default(),
            lazy: None,
        };
        translate();
        dom::by_id("app").set_flag("data-starting", false);
        views
    }

    /// This runs after every message, so a view that finds no change must not touch the DOM.
    pub(super) fn draw(&mut self, app: &App, changes: &Changes) {
        if changes.language {
            announcer::say(&[]);
            translate();
        }
        self.look.draw(app, changes);
        self.play.draw(app, changes);
        self.scene.draw(app);
        self.practice.draw(app, changes);
        self.notices.draw(app.cx.notices.open(), changes);
        // This is the drawing's one gate to the lazy part.
        if let Some(loaded) = app.cx.lazy_part {
            loaded.run(|| self.lazy.get_or_insert_with(LazyViews::mount).draw(app, changes));
        }
    }
}

fn translate() {
    locale::load_language();
    strings::fill(&dom::root());
}
