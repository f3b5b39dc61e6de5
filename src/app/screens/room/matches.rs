//! Follows a room's matches: runs the player's board by the room's clock, and shows the others.

use super::bulletin::SAT_OUT;
use super::lobby::Lobby;
use super::{Room, keeping};
use crate::app::activity::{ChosenGame, Phase};
use crate::app::context::{Context, Move, Notice};
use crate::app::place;
use crate::app::play::COUNTDOWN_BEATS;
use crate::app::sound::Cue;
use crate::app::storage::rooms as stored;
use crate::blocks::{BREAK, Entrant, Event, NamedRules, Seat};
use crate::engine::Engine;
use crate::rooms::lobby::Stage;
use crate::rooms::messages::{Fault, MemberAction};
use crate::rooms::{COUNTDOWN, News, Terms, standings};
use crate::session::Session;
use crate::time::{self, MS};

/// A game by these terms, between nobody.
pub(super) fn empty_board(terms: &Terms) -> Option<(ChosenGame, Session)> {
    let spec = terms.spec(0, vec![Entrant::default(); 2])?;
    let board = Session::of_board(spec.clone(), Engine::new(&spec).ok()?.blocks()?.clone());
    let rules_name = NamedRules::parse(&terms.rules).ok()?.name;
    Some((ChosenGame { rules_name, ..ChosenGame::new(spec, true) }, board))
}

impl Room {
    pub(super) fn follow_match(&mut self, cx: &mut Context) {
        let events = self.client.wake(time::from_ms(cx.now.stamp));
        for news in self.client.take_news() {
            self.take_up(news, cx);
        }
        // Setting a board up would disturb the game that the player has turned to.
        if cx.is_on_board {
            self.set_board_up(cx);
            self.show_empty_board(cx);
        }
        let origin = self.client.round_starts().map(|starts| (starts as f64 / MS as f64).round());
        if self.is_board_live
            && self.next_board.is_none()
            && let Some(origin) = origin
        {
            self.run_board(origin, cx);
        }
        self.play.take_progress();
        self.follow_survivor(cx);
        self.watched_phase = phase_of_round(origin, cx.now.stamp);
        for (seat, events) in Seat::ALL.into_iter().zip(events) {
            if Some(seat) != self.played_seat() {
                cx.draw_events(seat, &events);
            }
        }
    }

    /// The player's, while their own board is the main one.
    pub(super) fn played_seat(&self) -> Option<Seat> {
        self.client.game.as_ref()?.own_seat.filter(|&seat| seat == self.main_seat)
    }

    /// A player's own board stays the main one until they are out.
    pub(super) fn follow_seat(&mut self, seat: Seat, cx: &mut Context) {
        let is_seat =
            self.client.game.as_ref().is_some_and(|it| it.contest().seats().contains(&seat));
        if is_seat && cx.is_on_board && !self.play.is_running() {
            self.main_seat = seat;
            cx.redraw_board();
        }
    }

    /// Someone who watches is not left with a board that is out.
    fn follow_survivor(&mut self, cx: &mut Context) {
        let Some(game) = self.client.game.as_ref().filter(|it| it.is_in_round()) else { return };
        let seats = game.contest().seats();
        let is_in = |seat: &Seat| seats.contains(seat) && game.board(*seat).ending().is_none();
        let was_in = std::mem::replace(&mut self.is_main_in, is_in(&self.main_seat));
        if was_in
            && !self.is_main_in
            && self.played_seat().is_none()
            && let Some(survivor) = seats.iter().copied().find(is_in)
        {
            self.follow_seat(survivor, cx);
        }
    }

    fn take_up(&mut self, news: News, cx: &mut Context) {
        self.note_change(cx);
        match (news, &self.client.game) {
            (News::Joined, game) => {
                cx.tab_values.write(place::ROOM, &self.code);
                if game.as_ref().is_some_and(|it| self.forfeited == Some(it.id) && it.is_own()) {
                    self.client.act(MemberAction::Forfeit);
                }
            }
            (News::LobbyChanged, _) => self.follow_lobby(cx),
            (News::Round(board), _) => self.begin_round(board, cx),
            (News::BoardStops, _) => {
                if std::mem::take(&mut self.is_board_live) && self.next_board.is_none() {
                    self.play.conclude(cx);
                }
            }
            (News::Faulted(fault), _) => cx.notices.show(Notice::Text(fault.key())),
            (News::Differs, _) => cx.notices.show(Notice::Text("room.differs")),
            (News::RoundEnds, Some(game)) => {
                let (contest, own) = (game.contest(), game.own_seat);
                if own.zip(contest.round_winner()).is_some_and(|(a, b)| contest.are_allies(a, b)) {
                    cx.play_last_cue(Cue::Win);
                }
                if self.played_seat().is_none() {
                    cx.draw_events(self.main_seat, &[Event::Edited]);
                }
            }
            (News::RoundEnds, None) => {}
            (News::Played(played), _) => keeping::keep(&played, cx),
            (News::MatchEnds, game) => {
                let own = game.as_ref().and_then(|it| Some((it.contest(), it.own_seat?)));
                if matches!(self.stage(), Stage::ArenaUntil(_))
                    && own.is_some_and(|(contest, seat)| standings::was_idle(contest, seat))
                {
                    cx.notices.show(SAT_OUT);
                }
                self.open_lobby_unless_play_goes_on(cx);
            }
        }
    }

    fn follow_lobby(&mut self, cx: &mut Context) {
        stored::remember(&self.code, &self.client.visitor, &mut cx.values);
        if self.running_match().is_none() {
            self.open_lobby_unless_play_goes_on(cx);
        }
    }

    /// In an arena the next match comes by itself, unless the player has just dropped out of it.
    fn open_lobby_unless_play_goes_on(&mut self, cx: &mut Context) {
        let has_played = self.client.game.as_ref().is_some_and(|it| it.own_seat.is_some());
        let is_in = self.client.you().is_some_and(|you| you.is_ready);
        let goes_on = match self.stage() {
            _ if !self.client.connection.is_joined() => false,
            Stage::ArenaUntil(_) => is_in || !has_played,
            stage => stage.is_arena_on() && !has_played,
        };
        if self.lobby == Lobby::Closed && !goes_on {
            self.lobby = Lobby::Due(cx.now.stamp + time::to_ms(BREAK));
        }
    }

    fn begin_round(&mut self, own: Option<Box<Session>>, cx: &mut Context) {
        let Some(game) = &self.client.game else { return };
        // Someone who comes in the middle of one has a choice to make first.
        let has_just_begun = game.contest().now() == 0 && !game.is_over && self.has_seen_lobby;
        self.is_board_live = own.is_some();
        self.next_board = Some(own);
        if self.has_own_match() {
            cx.notices.close(|it| *it == Notice::Text(Fault::Behind.key()));
            self.close_lobby(cx);
            // Anything else would hide that the player's pieces are falling.
            cx.go(Move::Here);
        } else if has_just_begun && !self.stage().is_arena_on() {
            self.close_lobby(cx);
        }
    }

    fn set_board_up(&mut self, cx: &mut Context) {
        let Some((game, own)) = self.client.game.as_ref().zip(self.next_board.take()) else {
            return;
        };
        let spec = game.session().spec().clone();
        let followed = Some(self.main_seat).filter(|seat| game.contest().seats().contains(seat));
        self.main_seat = game.own_seat.or(followed).unwrap_or_default();
        let at_rest = || Session::of_board(spec.clone(), game.board(self.main_seat).clone());
        let (is_own, board) = (own.is_some(), own.map_or_else(at_rest, |board| *board));
        self.is_main_in = true;
        self.put_on_board(ChosenGame::new(spec, true), board, cx);
        if is_own && !self.is_board_live {
            self.play.conclude(cx);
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
