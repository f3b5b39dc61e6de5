//! A page's side of a room. Its times are on the page's own clock.
//!
//! The player's board is not here. `News::Round` hands it out, whoever plays it runs it from
//! `round_starts`, and `follow_board` is shown it after every change.

mod clock;
mod connection;
mod following;
mod sender;
mod track;

use crate::blocks::{EventsBySeat, Seat};
use crate::formats::history::GameId;
use crate::rooms::messages::{
    self, Fault, Lobby, Member, MemberAction, MemberId, Refusal, Secret, Snapshot, ToClient,
    ToRoom, VERSION, Welcome,
};
use crate::session::Session;
use crate::time::{MS, Micros};
use clock::RoomClock;
use connection::Connection;
pub(crate) use following::Match;

/// How often the other boards move.
const FRAME: Micros = 25 * MS;

/// What the client asks of its socket.
#[derive(Debug, PartialEq)]
pub(crate) enum Request {
    /// Answered by `hear_opened` or `hear_closed`.
    Open,
    Send(Vec<u8>),
    /// Nothing more is heard of that socket.
    Close,
}

pub(crate) enum News {
    /// One is to begin, or has been joined. With the player's board, if they have one.
    Round(Option<Box<Session>>),
    /// The player's board counts no longer.
    BoardStops,
    Forfeit(Fault),
    RoundEnds,
    /// With all that was played of it.
    MatchEnds {
        id: GameId,
        session: Box<Session>,
        own_seat: Option<Seat>,
    },
    /// This client's copy of the match was not the room's. It fetches that one.
    Differs,
}

impl News {
    fn end_of(game: &Match) -> Self {
        let session = Box::new(game.session().clone());
        Self::MatchEnds { id: game.id, session, own_seat: game.own_seat }
    }
}

pub(crate) struct Client {
    pub(crate) connection: Connection,
    pub(crate) lobby: Option<Lobby>,
    /// The one under way, or else the last.
    pub(crate) game: Option<Match>,
    secret: Secret,
    name: String,
    you: MemberId,
    /// It is said again on a new connection.
    wants_to_start: bool,
    delays: Vec<(MemberId, u32)>,
    clock: RoomClock,
    last_frame: Micros,
    requests: Vec<Request>,
    news: Vec<News>,
}

impl Client {
    /// It connects when it is first woken.
    pub(crate) fn new(secret: Secret, name: String) -> Self {
        Self {
            connection: Connection::NEW,
            lobby: None,
            game: None,
            secret,
            name,
            you: 0,
            wants_to_start: false,
            delays: Vec::new(),
            clock: RoomClock::default(),
            last_frame: 0,
            requests: Vec::new(),
            news: Vec::new(),
        }
    }

    #[cfg(test)]
    pub(super) fn reloaded(&self) -> Self {
        Self::new(self.secret, self.name.clone())
    }

    pub(crate) fn you(&self) -> Option<&Member> {
        self.lobby.as_ref()?.members.iter().find(|it| it.id == self.you)
    }

    pub(crate) fn is_owner(&self) -> bool {
        self.connection.is_joined() && self.lobby.as_ref().is_some_and(|it| it.owner == self.you)
    }

    /// Their round trip. `None` while they, or this client, are away.
    pub(crate) fn delay_ms(&self, member: MemberId) -> Option<u32> {
        if !self.connection.is_joined() {
            return None;
        }
        let members = &self.lobby.as_ref()?.members;
        members.iter().find(|it| it.id == member && it.is_present)?;
        Some(self.delays.iter().find(|it| it.0 == member).map_or(0, |it| it.1))
    }

    /// When the boards' clocks are at 0, while a round is on. This can change a little.
    pub(crate) fn round_starts(&self) -> Option<i64> {
        self.game.as_ref().filter(|it| it.is_in_round()).map(|it| self.clock.local(it.round))
    }

    pub(crate) fn next_due(&self) -> Option<Micros> {
        let frame = self.round_starts().map(|_| self.last_frame + FRAME);
        [self.connection.next_due(), frame].into_iter().flatten().min()
    }

    pub(crate) fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub(crate) fn take_news(&mut self) -> Vec<News> {
        std::mem::take(&mut self.news)
    }

    /// Gives what has happened on the boards that it shows.
    pub(crate) fn wake(&mut self, now: Micros) -> EventsBySeat {
        if self.connection.next_due().is_some_and(|due| due <= now) {
            if self.connection.is_open() { self.lose(None, now) } else { self.connect(now) }
        }
        let elapsed = now.saturating_sub(self.last_frame);
        let game = self.game.as_mut().filter(|it| it.is_in_round() && elapsed >= FRAME);
        game.map_or_else(Default::default, |game| {
            self.last_frame = now;
            game.play_for(elapsed)
        })
    }

    pub(crate) fn connect(&mut self, now: Micros) {
        if !self.connection.is_open() {
            self.connection.try_now(now);
            self.requests.push(Request::Open);
        }
    }

    pub(crate) fn act(&mut self, action: MemberAction) {
        match (&action, self.owned_lobby()) {
            (MemberAction::Rename(name), _) => self.name.clone_from(name),
            (&MemberAction::BeReady(is_ready), _) => self.wants_to_start = is_ready,
            (MemberAction::SetTerms(terms), Some(lobby)) => lobby.terms = terms.clone(),
            (&MemberAction::SetHandicap(id, handicap), Some(lobby)) => {
                set_handicap(lobby, id, handicap)
            }
            _ => {}
        }
        if self.connection.is_joined() {
            self.send(&ToRoom::Action(action));
        }
    }

    pub(crate) fn leave(&mut self) {
        self.act(MemberAction::Leave);
        self.requests.push(Request::Close);
        self.end_match();
    }

    /// The board must have been run to the present.
    pub(crate) fn follow_board(&mut self, board: &mut Session) {
        let (Some(game), is_joined) = (&mut self.game, self.connection.is_joined()) else { return };
        let batch = game.sender.as_mut().and_then(|sender| sender.follow(board, is_joined));
        if let Some(batch) = batch
            && is_joined
        {
            let message = ToRoom::Batch(game.round, batch);
            self.send(&message);
        }
    }

    pub(crate) fn hear_opened(&mut self) {
        self.send(&ToRoom::Hello {
            version: VERSION,
            secret: self.secret,
            name: self.name.clone(),
        });
    }

    pub(crate) fn hear_closed(&mut self, now: Micros) {
        if self.connection.is_open() {
            self.lose(None, now);
        }
    }

    pub(crate) fn hear(&mut self, bytes: &[u8], now: Micros) {
        match messages::decode(bytes) {
            _ if !self.connection.is_open() => {}
            Some(ToClient::Refused(refusal)) => self.lose(Some(refusal), now),
            message => {
                self.connection.hear(now);
                if message.and_then(|message| self.obey(message, now)).is_none() {
                    self.lose(Some(Refusal::Version), now);
                }
            }
        }
        if let Some(game) = self.game.as_mut().filter(|it| !it.is_playing())
            && game.sender.take().is_some()
        {
            self.news.push(News::BoardStops);
        }
    }

    /// `None` if it makes no sense, as from a room of another version.
    fn obey(&mut self, message: ToClient, now: Micros) -> Option<()> {
        match message {
            ToClient::Refused(_) => {}
            ToClient::Welcome(welcome) => self.settle_in(*welcome, now)?,
            ToClient::Pulse { now: time, delays } => {
                self.clock.read(time, now);
                self.delays = delays;
                self.send(&ToRoom::Echo(time));
            }
            ToClient::Lobby(mut lobby) => {
                let was_ready = self.you().is_some_and(|it| it.is_ready);
                if let Some(own) = self.owned_lobby().filter(|own| own.owner == lobby.owner) {
                    lobby.terms = own.terms.clone();
                    for member in &own.members {
                        set_handicap(&mut lobby, member.id, member.handicap);
                    }
                }
                self.lobby = Some(lobby);
                self.wants_to_start &= !was_ready || self.you()?.is_ready;
            }
            ToClient::MatchBegins(snapshot) => self.join_match(snapshot.as_ref())?,
            ToClient::RoundBegins(round) => {
                let game = self.game.as_mut()?;
                game.begin_round(round);
                self.news.push(News::Round(game.take_board(0, Vec::new()).map(Box::new)));
            }
            ToClient::Played(seat, accepted) => self.game.as_mut()?.add(seat, &accepted)?,
            ToClient::Garbage(lines) => self.game.as_mut()?.sender.as_mut()?.garbage.push(lines),
            ToClient::Forfeit(fault) => self.news.push(News::Forfeit(fault)),
            ToClient::RoundEnds(checksum) => {
                let game = self.game.as_mut()?;
                if game.recording.checksum() == checksum && !game.contest().is_in_round() {
                    game.lay_tracks();
                    self.news.push(News::RoundEnds);
                } else {
                    self.news.push(News::Differs);
                    self.lose(None, now);
                }
            }
            ToClient::MatchEnds => self.end_match(),
        }
        Some(())
    }

    /// Only the owner sets terms and handicaps, so theirs are never older than the room's. They show
    /// at once, and a lobby that was on its way does not undo them.
    fn owned_lobby(&mut self) -> Option<&mut Lobby> {
        if self.is_owner() { self.lobby.as_mut() } else { None }
    }

    fn settle_in(&mut self, welcome: Welcome, now: Micros) -> Option<()> {
        (welcome.version == VERSION).then_some(())?;
        (self.you, self.lobby, self.clock) =
            (welcome.you, Some(welcome.lobby), RoomClock::default());
        self.clock.read(welcome.now, now);
        match &welcome.snapshot {
            Some(snapshot) => self.join_match(snapshot)?,
            None => self.end_match(),
        }
        // It may have been changed since the `Hello`.
        self.act(MemberAction::Rename(self.name.clone()));
        self.act(MemberAction::BeReady(self.wants_to_start));
        Some(())
    }

    /// A board that has been played on through an outage goes on, and the room catches up with it.
    fn join_match(&mut self, snapshot: &Snapshot) -> Option<()> {
        let mut game = Match::of(snapshot, self.you)?;
        let is_same = |old: &Match| old.id == game.id && old.own_seat == game.own_seat;
        let old = self.game.take_if(|old| is_same(old));
        self.end_match();
        let was_over = old.as_ref().is_some_and(|old| old.is_over);
        let same_round = old.filter(|old| old.round == game.round && game.is_playing());
        let mut sender = same_round.and_then(|old| old.sender);
        if let Some(batches) = sender.as_mut().and_then(|sender| sender.rejoin(snapshot)) {
            for batch in batches {
                self.send(&ToRoom::Batch(game.round, batch));
            }
            game.sender = sender;
        } else if !was_over {
            let board = game.take_board(snapshot.batches_taken, snapshot.garbage_owed.clone());
            self.news.push(News::Round(board.map(Box::new)));
            self.news.extend((!game.is_playing()).then_some(News::BoardStops));
            self.news.extend(snapshot.fault.map(News::Forfeit));
        }
        self.wants_to_start &= game.is_over || game.own_seat.is_none();
        game.is_over = was_over;
        self.game = Some(game);
        if snapshot.is_over {
            self.end_match();
        }
        Some(())
    }

    fn end_match(&mut self) {
        let Some(game) = self.game.as_mut().filter(|it| !it.is_over) else { return };
        game.is_over = true;
        game.lay_tracks();
        self.news.extend(game.sender.take().map(|_| News::BoardStops));
        self.news.push(News::end_of(game));
    }

    fn lose(&mut self, refusal: Option<Refusal>, now: Micros) {
        self.requests.push(Request::Close);
        self.connection.lose(refusal, now);
        match refusal {
            Some(Refusal::Stopping | Refusal::Removed | Refusal::Version) => self.end_match(),
            // The match goes on without this page, which may join it again.
            _ if self.connection.has_ended() => {
                let Some(game) = self.game.take() else { return };
                self.news.push(News::BoardStops);
                self.news.extend((!game.is_over).then(|| News::end_of(&game)));
            }
            _ => {}
        }
    }

    fn send(&mut self, message: &ToRoom) {
        self.requests.push(Request::Send(messages::encode(message)));
    }
}

fn set_handicap(lobby: &mut Lobby, id: MemberId, handicap: u8) {
    if let Some(member) = lobby.members.iter_mut().find(|it| it.id == id) {
        member.handicap = handicap;
    }
}
