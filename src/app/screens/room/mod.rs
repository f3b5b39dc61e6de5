//! Being in a room. This file follows its matches, and `lobby` has the dialog between them.
//!
//! Like the coach, it covers nothing, and lasts for as long as its board is the one in play.

mod lobby;

use super::route::{Route, Subject};
use crate::app::context::{Context, LazyEffect, Notice};
use crate::app::play::{COUNTDOWN_BEATS, ChosenGame, Command, Origin, Phase, Play};
use crate::app::sound::Cue;
use crate::blocks::{BREAK, Entrant, Event, EventsBySeat, NamedRules, Seat};
use crate::engine::{Engine, GameSpec};
use crate::formats::history::{Entry, GameId};
use crate::rooms::messages::{Fault, MemberAction, Terms};
use crate::rooms::{COUNTDOWN, Client, Match, News};
use crate::session::Session;
use crate::time::{self, MS};
pub(crate) use lobby::Message;
pub(super) use lobby::{message_for, new_code};

/// What has become of the room's socket.
#[derive(Debug)]
pub(crate) enum SocketEvent {
    Opened,
    Heard(Vec<u8>),
    Closed,
}

pub(crate) struct Room {
    pub(crate) code: String,
    pub(crate) client: Client,
    /// As it is typed.
    pub(crate) name: String,
    /// The rules that the owner can pick from.
    pub(crate) rule_choices: Vec<NamedRules>,
    /// The key of a string about the copying of the link.
    pub(crate) status: Option<&'static str>,
    /// Whose board is the main one.
    pub(crate) main_seat: Seat,
    /// For someone who watches: a copy of that board, and the phase of its round.
    pub(crate) watched: Option<(Engine, Phase)>,
    /// From this stamp on, the lobby opens whenever no other screen is open.
    pub(super) lobby_due: Option<f64>,
    is_board_live: bool,
    /// Those that the empty board has, before the first match.
    terms_on_board: Option<Terms>,
}

impl Room {
    pub(super) fn enter(code: String, play: &mut Play, cx: &mut Context) -> Self {
        let name = lobby::stored_name(cx);
        let mut room = Self {
            client: Client::new(lobby::secret_for(&code, cx), name.clone()),
            code,
            name,
            rule_choices: Vec::new(),
            status: None,
            main_seat: Seat::First,
            watched: None,
            lobby_due: Some(0.0),
            is_board_live: false,
            terms_on_board: None,
        };
        room.show_empty_board(play, cx);
        room
    }

    pub(super) fn leave(mut self, cx: &mut Context) {
        self.client.leave();
        for news in self.client.take_news() {
            if let News::MatchEnds { id, session, own_seat: Some(seat) } = news {
                keep(id, &session, seat, cx);
            }
        }
        self.pass_on_requests(cx);
    }

    /// The one that is being played.
    pub(crate) fn running_match(&self) -> Option<&Match> {
        self.client.game.as_ref().filter(|it| !it.is_over)
    }

    pub(crate) fn terms(&self) -> Terms {
        self.client.lobby.as_ref().map(|lobby| lobby.terms.clone()).unwrap_or_default()
    }

    /// A game by the present terms, between nobody.
    pub(super) fn next_game(&self) -> Option<ChosenGame> {
        let terms = self.terms();
        let chosen = self.chosen(terms.spec(0, vec![Entrant::default(); 2])?);
        Some(ChosenGame { rules_name: NamedRules::parse(&terms.rules).ok()?.name, ..chosen })
    }

    /// The latest match, as far as it has come.
    pub(super) fn subject(&self) -> Option<Subject> {
        let game = self.client.game.as_ref()?;
        let position = Engine::Blocks(Box::new(game.board(self.main_seat).clone()));
        Some(Subject { position, seat: self.main_seat, ..Subject::of(game.session()) })
    }

    pub(super) fn alarm(&self, cx: &Context) -> Option<f64> {
        let lobby = self.lobby_due.filter(|&due| due > cx.now.stamp);
        let client = self.client.next_due().map(|due| due.div_ceil(MS) as f64);
        [lobby, client].into_iter().flatten().reduce(f64::min)
    }

    pub(super) fn hear_socket(&mut self, event: SocketEvent, cx: &Context) {
        let now = time::from_ms(cx.now.stamp);
        match event {
            SocketEvent::Opened => self.client.hear_opened(),
            SocketEvent::Heard(bytes) => self.client.hear(&bytes, now),
            SocketEvent::Closed => self.client.hear_closed(now),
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

    /// Called after every message. Gives `Route::Game` when the player's match begins.
    pub(super) fn follow(
        &mut self,
        play: &mut Play,
        is_on_show: bool,
        cx: &mut Context,
    ) -> Option<Route> {
        let connection = self.client.connection;
        let mut events = self.client.wake(time::from_ms(cx.now.stamp));
        cx.changes().screens |= connection != self.client.connection;
        let mut route = None;
        for news in self.client.take_news() {
            route = self.take_up(news, play, cx).or(route);
        }
        self.show_empty_board(play, cx);
        if let Some(command) = play.take_command_for_host() {
            self.obey(&command, cx);
        }
        let origin = self.client.round_starts().map(|starts| (starts as f64 / MS as f64).round());
        if let Some(origin) = origin.filter(|_| self.is_board_live) {
            self.run_board(origin, play, cx);
        }
        self.follow_survivor(cx);
        events.swap(0, self.main_seat as usize);
        self.show_others(origin, if is_on_show { events } else { Default::default() }, cx);
        self.pass_on_requests(cx);
        route
    }

    /// Someone who watches is not left with a board that is out.
    fn follow_survivor(&mut self, cx: &mut Context) {
        let Some(game) = self.client.game.as_ref().filter(|it| it.is_in_round()) else { return };
        let is_in = |seat: &Seat| game.board(*seat).ending().is_none();
        let survivor = game.contest().seats().iter().copied().find(is_in);
        if let Some(seat) = survivor.filter(|_| !is_in(&self.main_seat)) {
            self.follow_seat(seat, cx);
        }
    }

    fn take_up(&mut self, news: News, play: &mut Play, cx: &mut Context) -> Option<Route> {
        cx.changes().screens = true;
        match news {
            News::Round(board) => return self.begin_round(board, play, cx),
            News::BoardStops => {
                self.is_board_live = false;
                play.conclude(cx);
                self.lobby_due = self.lobby_due.or(self.client.game.is_none().then_some(0.0));
            }
            News::Forfeit(fault) => cx.notices.show(Notice::Text(fault.key())),
            News::Differs => cx.notices.show(Notice::Text("room.differs")),
            News::RoundEnds => {
                let game = self.client.game.as_ref()?;
                if game.own_seat.is_some() && game.own_seat == game.contest().round_winner() {
                    cx.wake_sound();
                    cx.play_cue(Cue::Win);
                    cx.rest_sound();
                } else if game.own_seat.is_none() {
                    cx.changes().events[0].push(Event::Edited);
                }
            }
            News::MatchEnds { id, session, own_seat } => {
                if let Some(seat) = own_seat {
                    keep(id, &session, seat, cx);
                }
                self.lobby_due.get_or_insert(cx.now.stamp + time::to_ms(BREAK));
            }
        }
        None
    }

    fn begin_round(
        &mut self,
        own: Option<Box<Session>>,
        play: &mut Play,
        cx: &mut Context,
    ) -> Option<Route> {
        let game = self.client.game.as_ref()?;
        let (spec, seats) = (game.session().spec().clone(), game.contest().seats());
        let followed = Some(self.main_seat).filter(|seat| seats.contains(seat));
        self.main_seat = game.own_seat.or(followed).unwrap_or_default();
        self.is_board_live = own.is_some();
        let blank = || Session::of_board(spec.clone(), game.board(Seat::First).clone());
        play.take_hosted_board(self.chosen(spec.clone()), own.map_or_else(blank, |it| *it), cx);
        if game.is_over {
            return None;
        }
        cx.notices.close(|it| matches!(it, Notice::Text(key) if *key == Fault::Behind.key()));
        // Between rounds it is not due, and whatever the player has opened stays open.
        self.lobby_due.take().map(|_| if self.is_board_live { Route::Game } else { Route::NoLobby })
    }

    fn show_empty_board(&mut self, play: &mut Play, cx: &mut Context) {
        if self.client.game.is_some() {
            self.terms_on_board = None;
        } else if self.terms_on_board.replace(self.terms()) != self.terms_on_board
            && let Some(chosen) = self.next_game()
            && let Some(game) = Engine::new(&chosen.spec).ok().and_then(|it| it.blocks().cloned())
        {
            play.take_hosted_board(chosen.clone(), Session::of_board(chosen.spec, game), cx);
        }
    }

    /// Nothing restarts a board here, and the key that would pause it opens the lobby.
    fn obey(&mut self, command: &Command, cx: &mut Context) {
        let is_ready = *command == Command::Play && self.running_match().is_none();
        if is_ready {
            self.client.act(MemberAction::BeReady(true));
        }
        if is_ready || *command == Command::Pause {
            self.lobby_due = Some(cx.now.stamp);
        }
    }

    fn run_board(&mut self, origin: f64, play: &mut Play, cx: &mut Context) {
        let waiting =
            |play: &Play| play.session().engine().blocks().map(|it| it.incoming().lines());
        play.run_from(origin, cx);
        let before = waiting(play);
        play.lend_board(|board| self.client.follow_board(board));
        if waiting(play) > before {
            cx.play_cue(Cue::AttackReceived);
            play.run_from(origin, cx);
        }
    }

    /// `events` has those of the main board first.
    fn show_others(&mut self, origin: Option<f64>, events: EventsBySeat, cx: &mut Context) {
        let beat_ms = time::to_ms(COUNTDOWN) / f64::from(COUNTDOWN_BEATS);
        let phase = match origin {
            Some(ends) if ends > cx.now.stamp => {
                let beat = (((ends - cx.now.stamp) / beat_ms).ceil() as u8).min(COUNTDOWN_BEATS);
                Phase::Countdown { ends, beat }
            }
            Some(_) => Phase::Playing,
            None => Phase::Over { since: 0.0 },
        };
        let watched = self.client.game.as_ref().filter(|it| it.own_seat.is_none());
        let copy = |game: &Match| Engine::Blocks(Box::new(game.board(self.main_seat).clone()));
        self.watched = watched.map(|game| (copy(game), phase));
        let own_boards = usize::from(self.watched.is_none());
        for (to_draw, events) in cx.changes().events.iter_mut().zip(events).skip(own_boards) {
            to_draw.extend(events);
        }
    }

    fn chosen(&self, spec: GameSpec) -> ChosenGame {
        ChosenGame { origin: Origin::Room(self.code.clone()), ..ChosenGame::new(spec, true) }
    }

    fn pass_on_requests(&mut self, cx: &mut Context) {
        for request in self.client.take_requests() {
            cx.emit_lazy(LazyEffect::Socket { room: self.code.clone(), request });
        }
    }
}

/// Each seat has an id of its own, because two tabs of one browser may both have played.
fn keep(id: GameId, session: &Session, seat: Seat, cx: &mut Context) {
    let id = GameId { salt: (id.salt % GameId::SALTS + seat as u32) % GameId::SALTS, ..id };
    if let Ok(replay) = session.replay().to_text() {
        cx.keep_game(Entry::of(id, session.spec(), session.engine(), seat, true), &replay);
    }
}
