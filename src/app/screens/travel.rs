//! How one screen leads to another.

use std::rc::Rc;

use super::bring::Bring;
use super::coach::Coach;
use super::compose::Composer;
use super::fumen::FumenReader;
use super::history::History;
use super::home::Home;
use super::learn::{Learn, Tab};
use super::position::PositionEditor;
use super::review::Review;
use super::room::Room;
use super::route::Route;
use super::rules::RulesForm;
use super::settings::SettingsForm;
use super::share::Share;
use super::stack::{Screen, Screens};
use super::viewer::Viewer;
use crate::app::context::Context;
use crate::app::play::{Command, FumenPage, Play};
use crate::blocks::NamedRules;

impl Screens {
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

    pub(super) fn go(&mut self, route: Option<Route>, play: &mut Play, cx: &mut Context) {
        let Some(route) = route else { return };
        match route {
            Route::Back => return self.go_back(play, cx),
            Route::NoLobby => return self.close_lobby(play, cx),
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
            Route::Back | Route::Game | Route::NoLobby => return,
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
            // The form of rules, opened from a lobby.
            Route::Offer(chosen) if chosen.room().is_some() => {
                if let Some((room, rules)) = self.room.as_mut().zip(chosen.spec.chosen_rules()) {
                    room.set_rules(&NamedRules::new(rules, &chosen.rules_name));
                }
                return;
            }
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
            Route::Viewer(timeline, time, seat) => {
                self.open.clear();
                Screen::Viewer(Box::new(Viewer::open(*timeline, time, seat, cx)))
            }
            Route::Home => {
                self.came_from_home = false;
                Screen::Home(Home::open(cx))
            }
            Route::Settings => Screen::Settings(Box::new(SettingsForm::open(cx))),
            Route::Position => Screen::Position(PositionEditor::open(play.session().engine())),
            Route::Rules => {
                let in_room = self.room().and_then(Room::next_game);
                Screen::Rules(Box::new(RulesForm::open(
                    in_room.as_ref().unwrap_or(play.chosen()),
                    cx,
                )))
            }
            Route::Share(subject) => Screen::Share(Box::new(Share::open(subject, &cx.location))),
            Route::Import => Screen::Import(None),
            Route::Refuse(problem) => Screen::Import(Some(problem)),
            Route::History(imported) => Screen::History(Box::new(History::open(imported, cx))),
            Route::Review(replay, seat) => {
                let watched = self.viewer().map(|viewer| viewer.engine().now());
                let is_watcher = self.room().is_some_and(|room| room.watched.is_some());
                let is_own = watched.is_none() && !is_watcher || self.came_from.is_some();
                let mut review = Review::open(&replay, seat, is_own, self.last_review.take(), cx);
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
