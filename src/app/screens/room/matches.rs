//! Follows a room's matches: runs the player's board by the room's clock, and shows the others.

use super::Room;
use super::lobby::Lobby;
use crate::app::activity::{ChosenGame, Phase};
use crate::app::context::{Among, Context, Move, Notice};
use crate::app::play::COUNTDOWN_BEATS;
use crate::app::sound::Cue;
use crate::blocks::{BREAK, Entrant, Event, NamedRules, Seat};
use crate::engine::Engine;
use crate::formats::history::{Entry, GameId};
use crate::rooms::messages::{Fault, Terms};
use crate::rooms::{COUNTDOWN, News};
use crate::session::Session;
use crate::time::{self, MS};

/// A game by these terms, between nobody.
pub(super) fn empty_board(terms: &Terms) -> Option<(ChosenGame, Session)> {
    let spec = terms.spec(0, vec![Entrant::default(); 2])?;
    let board = Session::of_board(spec.clone(), Engine::new(&spec).ok()?.blocks()?.clone());
    let rules_name = NamedRules::parse(&terms.rules).ok()?.name;
    Some((ChosenGame { rules_name, ..ChosenGame::new(spec, true) }, board))
}

/// Each seat has an id of its own, because two tabs of one browser may both have played.
pub(super) fn id_in_history(id: GameId, seat: Seat) -> GameId {
    GameId { salt: (id.salt % GameId::SALTS + seat as u32) % GameId::SALTS, ..id }
}

impl Room {
    pub(super) fn follow_match(&mut self, cx: &mut Context) {
        let connection = self.client.connection;
        let events = self.client.wake(time::from_ms(cx.now.stamp));
        cx.changes().screens |= connection != self.client.connection;
        for news in self.client.take_news() {
            self.take_up(news, cx);
        }
        self.show_empty_board(cx);
        let origin = self.client.round_starts().map(|starts| (starts as f64 / MS as f64).round());
        if self.is_board_live
            && let Some(origin) = origin
        {
            self.run_board(origin, cx);
        }
        self.play.take_progress();
        self.follow_survivor(cx);
        self.watched_phase = phase_of_round(origin, cx.now.stamp);
        let own_seat = self.client.game.as_ref().and_then(|game| game.own_seat);
        for (seat, events) in Seat::ALL.into_iter().zip(events) {
            if Some(seat) != own_seat {
                cx.draw_events(seat, &events);
            }
        }
    }

    /// A player's own board stays the main one.
    pub(super) fn follow_seat(&mut self, seat: Seat, cx: &mut Context) {
        let game = self.client.game.as_ref().filter(|it| it.own_seat.is_none());
        if game.is_some_and(|it| it.contest().seats().contains(&seat)) {
            self.main_seat = seat;
            cx.redraw_board();
        }
    }

    /// For a match that the player has left.
    pub(super) fn keep_last_match(&mut self, cx: &mut Context) {
        for news in self.client.take_news() {
            if let News::MatchEnds { id, session, own_seat: Some(seat) } = news {
                keep(id, &session, seat, cx);
            }
        }
    }

    /// As far as it has come, for a page that may close. A longer copy later takes its place.
    pub(super) fn keep_running_match(&self, cx: &mut Context) {
        if let Some(game) = self.running_match()
            && let Some(seat) = game.own_seat
        {
            keep(game.id, game.session(), seat, cx);
        }
    }

    /// Someone who watches is not left with a board that is out.
    fn follow_survivor(&mut self, cx: &mut Context) {
        let Some(game) = self.client.game.as_ref().filter(|it| it.is_in_round()) else { return };
        let is_in = |seat: &Seat| game.board(*seat).ending().is_none();
        if !is_in(&self.main_seat)
            && let Some(survivor) = game.contest().seats().iter().copied().find(is_in)
        {
            self.follow_seat(survivor, cx);
        }
    }

    fn take_up(&mut self, news: News, cx: &mut Context) {
        cx.changes().screens = true;
        match (news, &self.client.game) {
            (News::Round(board), _) => self.begin_round(board, cx),
            (News::BoardStops, game) => {
                if game.is_none() && self.lobby == Lobby::Closed {
                    self.lobby = Lobby::Due(0.0);
                }
                self.is_board_live = false;
                self.play.conclude(cx);
            }
            (News::Forfeit(fault), _) => cx.notices.show(Notice::Text(fault.key())),
            (News::Differs, _) => cx.notices.show(Notice::Text("room.differs")),
            (News::RoundEnds, Some(game)) if game.own_seat.is_none() => {
                cx.draw_events(self.main_seat, &[Event::Edited])
            }
            (News::RoundEnds, Some(game)) if game.own_seat == game.contest().round_winner() => {
                cx.play_last_cue(Cue::Win)
            }
            (News::RoundEnds, _) => {}
            (News::MatchEnds { id, session, own_seat }, _) => {
                if let Some(seat) = own_seat {
                    keep(id, &session, seat, cx);
                }
                if self.lobby == Lobby::Closed {
                    self.lobby = Lobby::Due(cx.now.stamp + time::to_ms(BREAK));
                }
            }
        }
    }

    fn begin_round(&mut self, own: Option<Box<Session>>, cx: &mut Context) {
        let Some(game) = &self.client.game else { return };
        let (spec, seats, is_over) =
            (game.session().spec().clone(), game.contest().seats(), game.is_over);
        let followed = Some(self.main_seat).filter(|seat| seats.contains(seat));
        self.main_seat = game.own_seat.or(followed).unwrap_or_default();
        self.is_board_live = own.is_some();
        let at_rest = || Session::of_board(spec.clone(), game.board(self.main_seat).clone());
        let board = own.map_or_else(at_rest, |board| *board);
        self.put_on_board(ChosenGame::new(spec, true), board, cx);
        if is_over {
            return;
        }
        cx.notices.close(|it| matches!(it, Notice::Text(key) if *key == Fault::Behind.key()));
        if self.lobby != Lobby::Closed {
            self.close_lobby(cx);
        }
        // A page would hide that the player's pieces are falling.
        if self.is_board_live {
            cx.go(Move::Here);
        }
    }

    fn show_empty_board(&mut self, cx: &mut Context) {
        if self.client.game.is_some() {
            self.terms_on_board = None;
        } else if self.terms_on_board.replace(self.terms()) != self.terms_on_board
            && let Some((chosen, board)) = empty_board(&self.terms())
        {
            self.main_seat = Seat::First;
            self.put_on_board(chosen, board, cx);
        }
    }

    /// Keys that are down stay down from one round into the next.
    fn put_on_board(&mut self, chosen: ChosenGame, board: Session, cx: &mut Context) {
        cx.changes().panels |= self.chosen.spec != chosen.spec;
        (self.chosen, self.play.seat) = (chosen, self.main_seat);
        self.play.replace(board, cx);
    }

    fn run_board(&mut self, origin: f64, cx: &mut Context) {
        let waiting = |room: &Self| room.play.engine().blocks().map(|it| it.incoming().lines());
        self.play.run_from(origin, cx);
        let before = waiting(self);
        self.client.follow_board(&mut self.play.session);
        if waiting(self) > before {
            cx.play_cue(Cue::AttackReceived);
            self.play.run_from(origin, cx);
        }
    }
}

/// `origin` is the stamp at which it starts, while it is on.
fn phase_of_round(origin: Option<f64>, now: f64) -> Phase {
    let beat_ms = time::to_ms(COUNTDOWN) / f64::from(COUNTDOWN_BEATS);
    let beat = |left: f64| ((left / beat_ms).ceil() as u8).min(COUNTDOWN_BEATS);
    match origin {
        Some(ends) if ends > now => Phase::Countdown { ends, beat: beat(ends - now) },
        Some(_) => Phase::Playing,
        None => Phase::Over { since: 0.0 },
    }
}

fn keep(id: GameId, session: &Session, seat: Seat, cx: &mut Context) {
    if let Ok(replay) = session.replay().to_text() {
        let entry =
            Entry::of(id_in_history(id, seat), session.spec(), session.engine(), seat, true);
        cx.keep_game(entry, &replay);
        // For the shorter copies of it to go.
        cx.list_saves(Among::CopiesOf(entry.id), |_: &mut Room, _| {});
    }
}
