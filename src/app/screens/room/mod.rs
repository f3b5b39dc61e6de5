//! Being in a room. `matches` follows its matches, and `lobby` has the dialog between them.

mod lobby;
mod matches;

use crate::app::activity::{
    ActivityKind, ChosenGame, Controller, OnBoard, Phase, Player, Playfield, Recording,
};
use crate::app::context::{
    Command, Context, Effect, Event, Feedback, Focus, Notice, Opened, Screen,
};
use crate::app::place::{self, Place};
use crate::app::play::Play;
use crate::blocks::{NamedRules, Seat};
use crate::rooms::messages::{MemberAction, Terms, parse_code};
use crate::rooms::{Client, Match};
use crate::text::shortened;
use crate::time::{self, MS};
use lobby::Lobby;
pub(crate) use lobby::LobbyMessage;

#[derive(Debug)]
pub(crate) enum Message {
    Lobby(LobbyMessage),
    SocketOpened,
    SocketHeard(Vec<u8>),
    SocketClosed,
}

pub(crate) struct Room {
    pub(crate) code: String,
    pub(crate) client: Client,
    /// As it is typed.
    pub(crate) name: String,
    /// The rules that the owner can pick from.
    pub(crate) rule_choices: Vec<NamedRules>,
    feedback: Feedback,
    lobby: Lobby,
    chosen: ChosenGame,
    /// The player's board, which the room says when to run. Outside a match it is empty.
    play: Play,
    is_board_live: bool,
    /// Whose board is the main one.
    main_seat: Seat,
    /// That of the round, for someone who watches.
    watched_phase: Phase,
    /// Those that the empty board has, before the first match.
    terms_on_board: Option<Terms>,
}

impl Room {
    /// The one that is being played.
    pub(crate) fn running_match(&self) -> Option<&Match> {
        self.client.game.as_ref().filter(|it| !it.is_over)
    }

    pub(crate) fn terms(&self) -> Terms {
        self.client.lobby.as_ref().map(|lobby| lobby.terms.clone()).unwrap_or_default()
    }

    /// Nothing restarts a board here, and the key that would pause it opens the lobby.
    fn obey(&mut self, command: Command, cx: &mut Context) {
        match command {
            Command::Play if self.running_match().is_none() => {
                self.client.act(MemberAction::BeReady(true));
                self.open_lobby(cx);
            }
            Command::Pause => self.open_lobby(cx),
            Command::Follow(seat) => self.follow_seat(seat, cx),
            _ => {}
        }
    }

    fn pass_on_requests(&mut self, cx: &mut Context) {
        for request in self.client.take_requests() {
            cx.emit(Effect::Socket { room: self.code.clone(), request });
        }
    }
}

impl Screen for Room {
    type Message = Message;

    /// With no code, it is a new one.
    fn open(place: &Place, _: Option<&dyn Screen>, cx: &mut Context) -> Opened {
        let is_new = place.as_text() == place::ROOM;
        let typed = if is_new { lobby::new_code(cx) } else { place.subject().to_owned() };
        let Some(code) = parse_code(&typed) else {
            cx.notices.show(Notice::BadLink { parameter: place::ROOM, value: shortened(&typed) });
            return None;
        };
        let name = lobby::stored_name(cx);
        let (chosen, board) = matches::empty_board(&Terms::default())?;
        Some(Box::new(Self {
            client: Client::new(lobby::secret_for(&code, cx), name.clone()),
            code,
            name,
            rule_choices: Vec::new(),
            feedback: Feedback::default(),
            lobby: Lobby::Due(0.0),
            chosen,
            play: Play::new(board),
            is_board_live: false,
            main_seat: Seat::First,
            watched_phase: Phase::Ready,
            terms_on_board: Some(Terms::default()),
        }))
    }

    fn place(&self, _: &Context) -> Option<Place> {
        Some(Place::new(place::ROOM, &self.code))
    }

    fn update(&mut self, message: Message, cx: &mut Context) {
        let now = time::from_ms(cx.now.stamp);
        match message {
            Message::Lobby(message) => _ = self.hear_lobby(message, cx),
            Message::SocketOpened => self.client.hear_opened(),
            Message::SocketHeard(bytes) => self.client.hear(&bytes, now),
            Message::SocketClosed => self.client.hear_closed(now),
        }
    }

    fn leave(&mut self, cx: &mut Context) -> bool {
        self.client.leave();
        self.keep_last_match(cx);
        self.pass_on_requests(cx);
        cx.rest_sound();
        false
    }

    fn hear(&mut self, event: &Event, cx: &mut Context) {
        if let Event::Hidden = event {
            self.keep_running_match(cx);
        }
        match event {
            Event::Command(Command::SetRules(text)) => {
                if let Ok(named) = NamedRules::parse(text) {
                    self.set_rules(&named);
                }
                self.open_lobby(cx);
            }
            // Enter is for the main button, unless another has the focus.
            Event::KeyDown(key)
                if self.has_dialog() && key.is_enter() && key.focus != Focus::Button =>
            {
                cx.claim_event();
                cx.changes().screens = true;
                self.hear_lobby(LobbyMessage::Ready, cx);
            }
            _ if self.has_dialog() && !event.is_for_every_screen() => {}
            _ => {
                if let Some(command) = self.play.hear(event, cx) {
                    self.obey(command, cx);
                }
            }
        }
    }

    fn settle(&mut self, cx: &mut Context) {
        self.follow_match(cx);
        if matches!(self.lobby, Lobby::Due(due) if due <= cx.now.stamp) {
            self.open_lobby(cx);
        }
        self.pass_on_requests(cx);
    }

    fn alarm(&self) -> Option<f64> {
        let lobby = if let Lobby::Due(due) = self.lobby { Some(due) } else { None };
        let client = self.client.next_due().map(|due| due.div_ceil(MS) as f64);
        [lobby, client, self.play.alarm()].into_iter().flatten().reduce(f64::min)
    }

    fn has_dialog(&self) -> bool {
        self.lobby == Lobby::Open
    }

    fn revisit(&mut self, place: &Place, cx: &mut Context) -> bool {
        let is_this = place.as_text() == place::ROOM || self.place(cx).as_ref() == Some(place);
        if is_this {
            self.open_lobby(cx);
        }
        is_this
    }

    fn must_stay(&self) -> bool {
        self.running_match().is_some_and(|it| it.own_seat.is_some())
    }

    fn dismiss(&mut self, cx: &mut Context) {
        if self.has_dialog() { self.close_lobby(cx) } else { cx.open("home") }
    }

    fn on_board(&self) -> Option<OnBoard<'_>> {
        let own = self.play.on_board(ActivityKind::Room, &self.chosen);
        let Some(game) = &self.client.game else { return Some(own) };
        let player = |(seat, &member)| {
            let board = Playfield::Blocks(game.board(seat));
            let delay_ms = self.client.delay_ms(member);
            if game.own_seat == Some(seat) {
                return Player { delay_ms, ..own.main_player() };
            }
            Player { board, controller: Controller::Network, timing: None, delay_ms }
        };
        let seats = Seat::ALL.into_iter().zip(&game.members).map(player).collect();
        let phase = if game.own_seat.is_some() { own.phase } else { self.watched_phase };
        Some(OnBoard { seats, main: self.main_seat, phase, contest: Some(game.contest()), ..own })
    }

    /// The latest match, as far as it has come.
    fn recording(&self) -> Option<Recording> {
        let game = self.client.game.as_ref()?;
        let id = game.own_seat.map(|seat| matches::id_in_history(game.id, seat));
        Some(Recording {
            replay: game.session().replay(),
            seat: self.main_seat,
            id: if game.is_over { id } else { None },
            is_own: id.is_some(),
        })
    }
}
