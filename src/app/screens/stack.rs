//! Which screens are open, and how one leads to another.

use std::rc::Rc;

use super::bring::Bring;
use super::coach::Coach;
use super::compose::Composer;
use super::fumen::FumenReader;
use super::history::History;
use super::home::Home;
use super::learn::{self, Learn, Tab};
use super::opening::Job;
use super::position::PositionEditor;
use super::problem::Problem;
use super::review::Review;
use super::route::Route;
use super::rules::RulesForm;
use super::settings::SettingsForm;
use super::share::Share;
use super::viewer::Viewer;
use crate::app::context::{Context, FocusTarget, Worker};
use crate::app::play::{Command, FumenPage, Play};
use crate::formats::worker::{NO_REQUEST, RequestId};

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
    open: Vec<Screen>,
    /// Kept when it closes, for "Back to review".
    last_review: Option<Review>,
    /// The list that a game was opened from, which comes back when that closes.
    came_from: Option<Box<History>>,
    /// Whether the home screen comes back when all else has closed.
    came_from_home: bool,
    /// While an exercise is on the board. It covers nothing, and the others can open over it.
    pub(super) coach: Option<Box<Coach>>,
    /// Where Learn was last open, for the browser's Back.
    last_tab: Option<Tab>,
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

    pub(crate) fn coach(&self) -> Option<&Coach> {
        self.coach.as_deref()
    }

    /// Takes note of what has just happened on the board.
    pub(crate) fn follow_game(&mut self, play: &mut Play, cx: &mut Context) {
        if cx.changes().has_game_ended {
            learn::note_daily_sprint(play, cx);
        }
        if !play.chosen().is_exercise() {
            if self.coach.take().is_some() {
                cx.stop(Worker::Learn);
            }
        } else if self.viewer().is_none() {
            let route = self.coach.as_mut().and_then(|coach| coach.follow(play, cx));
            self.go(route, play, cx);
        }
    }

    pub(crate) fn settings_mut(&mut self) -> Option<&mut SettingsForm> {
        if let Some(Screen::Settings(settings)) = self.top_mut() { Some(settings) } else { None }
    }

    /// The earliest that any of them wants to be woken.
    pub(crate) fn alarm(&self) -> Option<f64> {
        let alarms = self.open.iter().filter_map(|screen| match screen {
            Screen::Viewer(viewer) => viewer.alarm(),
            Screen::Settings(settings) => settings.trial.alarm(),
            Screen::Review(review) => review.alarm(),
            _ => None,
        });
        alarms.chain(self.coach().and_then(Coach::alarm)).reduce(f64::min)
    }

    pub(crate) fn close_all(&mut self, play: &mut Play, cx: &mut Context) {
        (self.came_from, self.came_from_home) = (None, false);
        while self.top().is_some() {
            self.close_top(play, cx);
        }
    }

    pub(crate) fn go_back(&mut self, play: &mut Play, cx: &mut Context) {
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

    /// Goes back to the screen of this name, or else opens it if it needs nothing to show.
    pub(crate) fn return_to(&mut self, name: &str, play: &mut Play, cx: &mut Context) {
        let is_behind = |screens: &Self| {
            screens.open.iter().any(|screen| screen.name() == name)
                || name == "history" && screens.came_from.is_some()
        };
        while is_behind(self) && self.top().is_some_and(|top| top.name() != name) {
            self.go_back(play, cx);
        }
        let route = match name {
            _ if is_behind(self) => return,
            "home" => {
                self.close_all(play, cx);
                Route::Home
            }
            "settings" => Route::Settings,
            "history" => Route::History(None),
            "import" => Route::Import,
            "review" => Route::LastReview,
            "learn" => Route::Learn(self.last_tab.unwrap_or(Tab::Lessons)),
            _ => return,
        };
        cx.changes().screens = true;
        self.go(Some(route), play, cx);
    }

    /// Does the next slice of what is being opened.
    pub(crate) fn work(&mut self, play: &mut Play, cx: &mut Context) {
        if let Some(Screen::Opening(job)) = self.open.pop_if(|it| matches!(it, Screen::Opening(_)))
        {
            cx.changes().screens = true;
            self.go(Some(Route::Work(job)), play, cx);
        }
    }

    fn close_top(&mut self, play: &mut Play, cx: &mut Context) {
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

    pub(super) fn go(&mut self, route: Option<Route>, play: &mut Play, cx: &mut Context) {
        let Some(route) = route else { return };
        match route {
            Route::Back => return self.go_back(play, cx),
            Route::Game
            | Route::Offer(_)
            | Route::Begin(_)
            | Route::Exercise(_)
            | Route::Edit(_)
            | Route::ResumeSave(_)
            | Route::TakeBack(..) => {
                self.close_all(play, cx);
            }
            Route::Opening(_) | Route::Viewer(..) | Route::Review(..) => {
                if let Some(Screen::History(mut list)) =
                    self.open.pop_if(|it| matches!(it, Screen::History(_)))
                {
                    list.trends.stop(cx);
                    self.came_from = Some(list);
                }
                self.make_room(play, cx);
            }
            Route::Work(_) | Route::PastedFumen(_) => {}
            Route::History(_) => {
                self.came_from = None;
                self.make_room(play, cx);
            }
            _ => self.make_room(play, cx),
        }
        let screen = match route {
            Route::Back | Route::Game => return,
            Route::ResumeSave(key) => return play.resume_save(key, cx),
            Route::TakeBack(entry, game) => return play.take_back(entry, game.0, game.1, cx),
            Route::Work(job) => {
                let next = job.work(cx).unwrap_or_else(Route::Refuse);
                return self.go(Some(next), play, cx);
            }
            Route::PastedFumen(fumen) => {
                let reader = FumenReader::open(FumenPage { fumen: Rc::new(fumen), index: 0 });
                self.go(Some(reader.play(reader.is_solution())), play, cx);
                let next = reader.has_more_than_position().then_some(Route::Fumen(reader.at));
                return self.go(next, play, cx);
            }
            Route::Opening(job) => Screen::Opening(job),
            Route::Fumen(at) => Screen::Fumen(Box::new(FumenReader::open(at))),
            Route::Offer(chosen) => return play.offer(chosen, cx),
            Route::Begin(chosen) => {
                play.offer(chosen, cx);
                return play.run(Command::Play, cx);
            }
            Route::Exercise(dealt) => {
                return self.coach = Some(Box::new(Coach::begin(*dealt, play, cx)));
            }
            Route::Learn(tab) => {
                self.last_tab = Some(tab);
                Screen::Learn(Box::new(Learn::open(tab, cx)))
            }
            Route::Bring(text) => Screen::Bring(Box::new(Bring::open(text, cx))),
            Route::Compose => {
                let Some(composer) = Composer::open(play) else { return };
                Screen::Compose(Box::new(composer))
            }
            Route::Edit(inputs) => {
                return inputs.into_iter().for_each(|input| play.run(Command::Edit(input), cx));
            }
            Route::Viewer(timeline, time) => {
                self.open.clear();
                Screen::Viewer(Box::new(Viewer::open(*timeline, time, cx)))
            }
            Route::Home => {
                self.came_from_home = false;
                Screen::Home(Home::open(cx))
            }
            Route::Settings => Screen::Settings(Box::new(SettingsForm::open(cx))),
            Route::Position => Screen::Position(PositionEditor::open(play.session().engine())),
            Route::Rules => Screen::Rules(Box::new(RulesForm::open(play.chosen(), cx))),
            Route::Share(subject) => Screen::Share(Box::new(Share::open(subject, &cx.location))),
            Route::Import => Screen::Import(None),
            Route::Refuse(problem) => Screen::Import(Some(problem)),
            Route::History(imported) => Screen::History(Box::new(History::open(imported, cx))),
            Route::Review(mode, replay) => {
                let watched = self.viewer().map(|viewer| viewer.engine().now());
                let is_own = watched.is_none() || self.came_from.is_some();
                let mut review = Review::open(mode, &replay, is_own, self.last_review.take(), cx);
                if let Some(time) = watched {
                    review.follow_viewer(time, cx);
                }
                Screen::Review(review)
            }
            Route::LastReview => {
                let Some(review) = self.last_review.take() else { return };
                Screen::Review(review.reopen(cx))
            }
        };
        self.open.push(screen);
    }

    /// Leaves only the viewer, paused.
    fn make_room(&mut self, play: &mut Play, cx: &mut Context) {
        self.stand_still(play, cx);
        self.came_from_home |= matches!(self.open[..], [Screen::Home(_)]);
        if !matches!(self.top(), None | Some(Screen::Viewer(_))) {
            self.close_top(play, cx);
        }
    }
}
