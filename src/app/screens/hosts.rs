//! The coach and the room. Either runs the player's board, for as long as its game is on it.

use super::coach::Coach;
use super::learn;
use super::room::{Room, SocketEvent};
use super::stack::{Screen, Screens};
use crate::app::context::{Context, Notice, Worker};
use crate::app::play::Play;
use crate::blocks::Seat;
use crate::rooms::messages::parse_code;
use crate::text::shortened;

impl Screens {
    pub(crate) fn coach(&self) -> Option<&Coach> {
        self.coach.as_deref()
    }

    pub(crate) fn room(&self) -> Option<&Room> {
        self.room.as_deref()
    }

    pub(crate) fn have_host(&self) -> bool {
        self.coach.is_some() || self.room.is_some()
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
        self.follow_room(play, cx);
    }

    /// For the room that the player is in, this opens the lobby.
    pub(crate) fn join_room(&mut self, typed: &str, play: &mut Play, cx: &mut Context) {
        let Some(code) = parse_code(typed) else {
            return cx.notices.show(Notice::BadLink { parameter: "room", value: shortened(typed) });
        };
        self.close_all(play, cx);
        if let Some(other) = self.room.take_if(|room| room.code != code) {
            other.leave(cx);
        }
        self.room.get_or_insert_with(|| Box::new(Room::enter(code, play, cx))).lobby_due =
            Some(0.0);
    }

    pub(crate) fn hear_socket(&mut self, event: SocketEvent, cx: &mut Context) {
        cx.changes().screens |= matches!(self.top(), Some(Screen::Room));
        if let Some(room) = &mut self.room {
            room.hear_socket(event, cx);
        }
    }

    pub(super) fn follow_seat(&mut self, seat: Seat, cx: &mut Context) {
        if let Some(viewer) = self.viewer_mut() {
            viewer.follow_seat(seat, cx);
        } else if let Some(room) = &mut self.room {
            room.follow_seat(seat, cx);
        }
    }

    pub(super) fn close_lobby(&mut self, play: &mut Play, cx: &mut Context) {
        if let Some(room) = &mut self.room {
            room.lobby_due = None;
        }
        if let Some(Screen::Room) = self.top() {
            self.close_top(play, cx);
        }
    }

    fn follow_room(&mut self, play: &mut Play, cx: &mut Context) {
        if let Some(room) = self.room.take_if(|room| play.chosen().room() != Some(&room.code)) {
            room.leave(cx);
        }
        let is_on_show = self.viewer().is_none();
        let route = self.room.as_mut().and_then(|room| room.follow(play, is_on_show, cx));
        self.go(route, play, cx);
        let is_due = |room: &&mut Box<Room>| room.lobby_due.is_some_and(|due| due <= cx.now.stamp);
        if let Some(room) = self.room.as_mut().filter(is_due).filter(|_| self.open.is_empty()) {
            room.open_lobby(cx);
            play.leave(cx);
            self.open.push(Screen::Room);
            cx.changes().screens = true;
        }
    }
}
