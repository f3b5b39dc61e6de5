//! Which screens are open, and how they close.

use super::bring::Bring;
use super::coach::Coach;
use super::compose::Composer;
use super::fumen::FumenReader;
use super::history::History;
use super::home::Home;
use super::learn::{Learn, Tab};
use super::opening::Job;
use super::position::PositionEditor;
use super::problem::Problem;
use super::review::Review;
use super::room::Room;
use super::route::Route;
use super::rules::RulesForm;
use super::settings::SettingsForm;
use super::share::Share;
use super::viewer::Viewer;
use crate::app::context::{Context, FocusTarget, Worker};
use crate::app::play::Play;
use crate::worker::messages::{NO_REQUEST, RequestId};

pub(crate) enum Screen {
    Home(Home),
    /// It has the board, and the others can open over it.
    Viewer(Box<Viewer>),
    Settings(Box<SettingsForm>),
    Position(PositionEditor),
    Rules(Box<RulesForm>),
    Share(Box<Share>),
    /// With why the last thing was not opened, if it was not.
    Import(Option<Problem>),
    Opening(Box<Job>),
    Fumen(Box<FumenReader>),
    History(Box<History>),
    Review(Review),
    Learn(Box<Learn>),
    Compose(Box<Composer>),
    Bring(Box<Bring>),
    /// The lobby of `Screens::room`.
    Room,
}

impl Screen {
    /// That of its files, and the id of its element.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Home(_) => "home",
            Self::Viewer(_) => "viewer",
            Self::Settings(_) => "settings",
            Self::Position(_) => "position",
            Self::Rules(_) => "rules",
            Self::Share(_) => "share",
            Self::Import(_) => "import",
            Self::Opening(_) => "opening",
            Self::Fumen(_) => "fumen",
            Self::History(_) => "history",
            Self::Review(_) => "review",
            Self::Learn(_) => "learn",
            Self::Compose(_) => "compose",
            Self::Bring(_) => "bring",
            Self::Room => "room",
        }
    }

    pub(crate) fn is_dialog(&self) -> bool {
        !matches!(self, Self::Viewer(_))
    }
}

/// With none open, the player's own game has the page.
#[derive(Default)]
pub(crate) struct Screens {
    /// The top one last.
    pub(super) open: Vec<Screen>,
    /// Kept when it closes, for "Back to review".
    pub(super) last_review: Option<Review>,
    /// The list that a game was opened from, which comes back when that closes.
    pub(super) came_from: Option<Box<History>>,
    /// Whether the home screen comes back when all else has closed.
    pub(super) came_from_home: bool,
    /// While an exercise is on the board. It covers nothing, and the others can open over it.
    pub(super) coach: Option<Box<Coach>>,
    /// The same while the player is in a room.
    pub(super) room: Option<Box<Room>>,
    /// Where Learn was last open, for the browser's Back.
    pub(super) last_tab: Option<Tab>,
}

impl Screens {
    pub(crate) fn top(&self) -> Option<&Screen> {
        self.open.last()
    }

    pub(crate) fn cover_game(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether a saved game may be put on it.
    pub(crate) fn leave_board_free(&self) -> bool {
        self.viewer().is_none()
    }

    pub(crate) fn has_dialog(&self) -> bool {
        self.top().is_some_and(Screen::is_dialog)
    }

    pub(crate) fn viewer(&self) -> Option<&Viewer> {
        if let Some(Screen::Viewer(viewer)) = self.open.first() { Some(viewer) } else { None }
    }

    pub(crate) fn viewer_mut(&mut self) -> Option<&mut Viewer> {
        if let Some(Screen::Viewer(viewer)) = self.open.first_mut() { Some(viewer) } else { None }
    }

    pub(crate) fn settings_mut(&mut self) -> Option<&mut SettingsForm> {
        if let Some(Screen::Settings(settings)) = self.top_mut() { Some(settings) } else { None }
    }

    /// The earliest that any of them wants to be woken.
    pub(crate) fn alarm(&self, cx: &Context) -> Option<f64> {
        let alarms = self.open.iter().filter_map(|screen| match screen {
            Screen::Viewer(viewer) => viewer.alarm(),
            Screen::Settings(settings) => settings.trial.alarm(),
            Screen::Review(review) => review.alarm(),
            _ => None,
        });
        let hosts = [self.coach().and_then(Coach::alarm), self.room().and_then(|it| it.alarm(cx))];
        alarms.chain(hosts.into_iter().flatten()).reduce(f64::min)
    }

    pub(crate) fn close_all(&mut self, play: &mut Play, cx: &mut Context) {
        (self.came_from, self.came_from_home) = (None, false);
        while self.top().is_some() {
            self.close_top(play, cx);
        }
    }

    pub(crate) fn go_back(&mut self, play: &mut Play, cx: &mut Context) {
        if let Some(Screen::Room) = self.top() {
            return self.close_lobby(play, cx);
        }
        self.close_top(play, cx);
        if self.open.is_empty() {
            let list = self.came_from.take().map(|mut list| {
                list.measure(cx);
                list
            });
            self.open.extend(list.map(Screen::History));
        }
        if self.open.is_empty() && self.came_from_home {
            self.go(Some(Route::Home), play, cx);
        }
    }

    pub(super) fn close_top(&mut self, play: &mut Play, cx: &mut Context) {
        match self.open.pop() {
            Some(Screen::Viewer(_)) => {
                cx.rest_sound();
                play.return_to_board(cx);
            }
            Some(Screen::Review(mut review)) => {
                review.stop(cx);
                self.last_review = Some(review);
            }
            Some(Screen::History(mut list)) => list.trends.stop(cx),
            Some(Screen::Bring(_)) => cx.stop(Worker::Review),
            Some(Screen::Compose(mut composer)) => composer.stop(cx),
            Some(Screen::Opening(job)) if matches!(*job, Job::Deal(_)) => {
                if let Some(coach) = &mut self.coach {
                    coach.stop_asking(cx);
                }
                cx.stop(Worker::Learn);
            }
            _ => {}
        }
        cx.changes().screens = true;
        // Not the button that opened it, where Space would open it again.
        cx.focus(FocusTarget::Board);
    }

    /// Closes the dialog that waits for this exercise, and leaves the worker running.
    pub(super) fn stop_waiting_for(&mut self, id: RequestId) -> bool {
        let is_for_it =
            |job: &Job| matches!(*job, Job::Deal(asked) if id == asked || id == NO_REQUEST);
        self.open.pop_if(|it| matches!(it, Screen::Opening(job) if is_for_it(job))).is_some()
    }

    pub(super) fn top_mut(&mut self) -> Option<&mut Screen> {
        self.open.last_mut()
    }

    /// Pauses whatever is on the board.
    pub(super) fn stand_still(&mut self, play: &mut Play, cx: &mut Context) {
        play.leave(cx);
        if let Some(viewer) = self.viewer_mut() {
            viewer.pause(cx);
        }
    }
}
