//! The screens that open over the player's game. They are in the lazy part.
//!
//! Each has its state and its messages here, its view in `page/screens/`, and its markup and style
//! in `www/screens/`, all under one name. A screen never opens another: it gives a `Route`.

pub(crate) mod backups;
pub(crate) mod bring;
pub(crate) mod coach;
pub(crate) mod compose;
pub(crate) mod fumen;
pub(crate) mod history;
pub(crate) mod home;
mod hosts;
pub(crate) mod import;
pub(crate) mod learn;
pub(crate) mod opening;
pub(crate) mod position;
mod problem;
pub(crate) mod rebinding;
pub(crate) mod review;
pub(crate) mod room;
mod route;
pub(crate) mod rules;
pub(crate) mod settings;
pub(crate) mod share;
mod stack;
mod travel;
mod trends;
mod trial;
pub(crate) mod viewer;

use crate::app::context::{Context, FocusTarget, KeyPress, Notice, Worker};
use crate::app::play::Play;
use crate::app::preferences::stored;
use crate::app::storage::database::{Answer, HistoryPurpose};
use crate::blocks::Seat;
use crate::lazy::Loaded;
use crate::learn::dealing::Source;
use crate::worker::messages::{Envelope, Reply};
pub(crate) use problem::Problem;
use route::{Route, Subject};
pub(crate) use stack::{Screen, Screens};

#[derive(Debug)]
pub(crate) enum ScreenMessage {
    Show(Destination),
    /// Closes the dialog of this name, if it is still the one that is open.
    Dismiss(String),
    Home(home::Message),
    Viewer(viewer::Message),
    Settings(settings::Message),
    Position(position::Message),
    Rules(rules::Message),
    Share(share::Message),
    /// What became of the text that the screen on top put on the clipboard.
    Copied {
        text: String,
        has_worked: bool,
    },
    History(history::Message),
    Fumen(fumen::Message),
    Review(review::Message),
    Learn(learn::Message),
    Bring(bring::Message),
    Compose(compose::Message),
    Room(room::Message),
    /// By its code, as a link has it.
    JoinRoom(String),
    /// Makes this seat's board the main one.
    Follow(Seat),
    /// Whatever screen is open, something can be pasted or dropped.
    Import(import::Message),
    /// Undoes a reset of the settings, or their import.
    RestorePreferences,
}

/// The screens that a button can ask for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Destination {
    Home,
    Settings,
    Position,
    Rules,
    Import,
    History,
    Learn(learn::Tab),
    /// The first lesson that is not done.
    Course,
    ClearDrill,
    Compose,
    /// The lobby of the room that the player is in, or else of a new one.
    Room,
    /// These three are about the game on the board.
    Share,
    Review,
    Viewer,
    LastReview,
    /// The one that Practice began from.
    Fumen,
}

impl Screens {
    pub(crate) fn update(
        &mut self,
        message: ScreenMessage,
        loaded: Loaded,
        play: &mut Play,
        cx: &mut Context,
    ) {
        cx.changes().screens = true;
        let route = match (message, self.top_mut()) {
            (ScreenMessage::Show(destination), _) => self.route_to(destination, play, cx),
            (ScreenMessage::Dismiss(name), Some(top)) if top.name() == name => Some(Route::Back),
            (ScreenMessage::Home(message), Some(Screen::Home(_))) => {
                Some(home::update(message, play))
            }
            (ScreenMessage::Import(message), top) => match (import::update(message, cx), top) {
                (Some(Route::PastedFumen(fumen)), Some(Screen::Learn(_))) => {
                    Some(coach::order(Source::Picture(fumen.page(0).picture()), cx))
                }
                (route, _) => route,
            },
            (ScreenMessage::RestorePreferences, top) => {
                cx.change_preferences(&stored::restore);
                if let Some(Screen::Settings(settings)) = top {
                    settings.take_up_changes(cx);
                }
                None
            }
            (ScreenMessage::Fumen(message), Some(Screen::Fumen(reader))) => {
                reader.update(message, cx)
            }
            (ScreenMessage::Settings(message), Some(Screen::Settings(settings))) => {
                return settings.update(message, cx);
            }
            (ScreenMessage::Position(message), Some(Screen::Position(editor))) => {
                editor.update(message)
            }
            (ScreenMessage::Rules(message), Some(Screen::Rules(form))) => form.update(message, cx),
            (ScreenMessage::Bring(message), Some(Screen::Bring(file))) => file.update(message, cx),
            (ScreenMessage::Learn(message), Some(Screen::Learn(list))) => list.update(message, cx),
            (ScreenMessage::Compose(message), Some(Screen::Compose(composer))) => {
                composer.update(message, cx)
            }
            (ScreenMessage::Room(message), _) => {
                self.room.as_mut().and_then(|it| it.update(message, cx))
            }
            (ScreenMessage::JoinRoom(code), _) => return self.join_room(&code, play, cx),
            (ScreenMessage::Follow(seat), _) => return self.follow_seat(seat, cx),
            (ScreenMessage::Copied { has_worked, .. }, Some(Screen::Room)) => {
                if let Some(room) = &mut self.room {
                    room.status = Some(if has_worked { "share.copied" } else { "room.copyByHand" });
                }
                None
            }
            (ScreenMessage::Copied { text, has_worked }, top) => {
                let status = Some(if has_worked { "share.copied" } else { "share.copyByHand" });
                match top {
                    Some(Screen::Share(share)) => (share.status, share.output) = (status, text),
                    Some(Screen::Rules(form)) => (form.status, form.link) = (status, text),
                    Some(Screen::Compose(form)) => (form.status, form.link) = (status, text),
                    Some(Screen::Learn(list)) => list.status = status,
                    _ => {}
                }
                None
            }
            (ScreenMessage::Share(message), Some(Screen::Share(share))) => {
                return share.update(message, cx);
            }
            (ScreenMessage::History(message), Some(Screen::History(history))) => {
                history.update(message, cx)
            }
            (ScreenMessage::Review(message), Some(Screen::Review(review))) => {
                review.update(message, cx)
            }
            (ScreenMessage::Viewer(message), _) => {
                self.viewer_mut().and_then(|viewer| viewer.update(message, loaded, cx))
            }
            // For a screen that has closed since.
            _ => None,
        };
        self.go(route, play, cx);
    }

    /// For the screen on top, which has all the keys.
    pub(crate) fn key_down(
        &mut self,
        key: &KeyPress,
        loaded: Loaded,
        play: &mut Play,
        cx: &mut Context,
    ) {
        if let Some(Screen::Settings(settings)) = self.top_mut() {
            settings.key_down(key, cx);
        } else if let Some(Screen::Home(_) | Screen::Learn(_)) = self.top() {
            home::key_down(key, cx);
        } else if let Some(Screen::Fumen(_)) = self.top() {
            if let Some(message) = fumen::message_for(key, cx) {
                self.update(ScreenMessage::Fumen(message), loaded, play, cx);
            }
        } else if let Some(Screen::Review(_)) = self.top() {
            if let Some(message) = review::message_for(key, cx) {
                self.update(ScreenMessage::Review(message), loaded, play, cx);
            }
        } else if let Some(Screen::Room) = self.top() {
            if let Some(message) = room::message_for(key, cx) {
                self.update(ScreenMessage::Room(message), loaded, play, cx);
            }
        } else if !self.has_dialog()
            && let Some(message) = viewer::message_for(key, cx)
        {
            self.update(ScreenMessage::Viewer(message), loaded, play, cx);
        }
    }

    pub(crate) fn wake(&mut self, cx: &mut Context) {
        if let Some(viewer) = self.viewer_mut() {
            viewer.wake(cx);
        }
        match self.top_mut() {
            Some(Screen::Settings(settings)) => settings.trial.wake(cx),
            Some(Screen::Review(review)) => review.wake(cx),
            _ => {}
        }
    }

    pub(crate) fn hear_storage(
        &mut self,
        purpose: HistoryPurpose,
        answer: Answer,
        play: &mut Play,
        cx: &mut Context,
    ) {
        cx.changes().screens = true;
        let route = match (purpose, self.top_mut()) {
            (HistoryPurpose::Import(request), Some(Screen::Opening(job))) => {
                job.hear_storage(request, answer, cx)
            }
            (HistoryPurpose::Unfinished, Some(Screen::Home(home))) => {
                return home.hear_storage(answer, cx);
            }
            (purpose, Some(Screen::History(history))) => {
                history.hear_storage(purpose, answer, play, cx)
            }
            // An export that was asked for is still wanted.
            (HistoryPurpose::Export, _) => backups::export(answer, cx).err().map(Route::Refuse),
            _ => None,
        };
        self.go(route, play, cx);
    }

    pub(crate) fn hear_reviewer(&mut self, reply: Envelope<Reply>, cx: &mut Context) {
        match self.top_mut() {
            Some(Screen::Review(review)) => review.hear(reply, cx),
            Some(Screen::Bring(file)) => file.hear(reply, cx),
            Some(Screen::History(history)) => history.hear_worker(reply, cx),
            _ => {}
        }
        cx.changes().screens = true;
    }

    pub(crate) fn hear_solver(
        &mut self,
        reply: Envelope<Reply>,
        play: &mut Play,
        cx: &mut Context,
    ) {
        cx.changes().screens = true;
        if self.stop_waiting_for(reply.id) {
            let problem = match reply.body {
                Reply::Dealt(Some(dealt)) => {
                    return self.go(Some(Route::Exercise(dealt)), play, cx);
                }
                Reply::Dealt(None) => "coach.unbuildable",
                _ => "coach.noWorker",
            };
            cx.stop(Worker::Learn);
            cx.notices.show(Notice::Text(problem));
            cx.focus(FocusTarget::Board);
        } else if let Some(Screen::Compose(composer)) = self.top_mut() {
            composer.hear(reply);
        } else if let Some(coach) = &mut self.coach {
            coach.hear(reply, cx);
        }
    }

    fn route_to(
        &mut self,
        destination: Destination,
        play: &mut Play,
        cx: &mut Context,
    ) -> Option<Route> {
        // First, so that a game is handed over as it stands now.
        self.stand_still(play, cx);
        let subject = || match (self.viewer(), self.room()) {
            (Some(viewer), _) => Some(viewer.subject()),
            (None, Some(room)) => room.subject(),
            (None, None) => Some(Subject::of(play.session())),
        };
        Some(match destination {
            Destination::Home => Route::Home,
            Destination::Settings => Route::Settings,
            Destination::Position => Route::Position,
            Destination::Rules => Route::Rules,
            Destination::Import => Route::Import,
            Destination::History => Route::History(None),
            Destination::Learn(tab) => Route::Learn(tab),
            Destination::Course => learn::go_on_with_course(cx),
            Destination::ClearDrill => coach::order(Source::ClearDrill, cx),
            Destination::Compose => Route::Compose,
            Destination::Room => {
                let code = self.room().map_or_else(|| room::new_code(cx), |room| room.code.clone());
                self.join_room(&code, play, cx);
                return None;
            }
            Destination::Share => Route::Share(subject()?),
            Destination::Review => {
                let Subject { replay, seat, .. } = subject()?;
                Route::Review(replay, seat)
            }
            Destination::Viewer => {
                let Subject { replay, seat, .. } = subject()?;
                opening::watch(replay, seat).unwrap_or_else(Route::Refuse)
            }
            Destination::LastReview => Route::LastReview,
            Destination::Fumen => Route::Fumen(play.chosen().fumen()?.clone()),
        })
    }
}
