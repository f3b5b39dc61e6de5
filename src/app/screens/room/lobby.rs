//! The dialog in which a room's members get ready, and its owner sets the terms.

use super::Room;
use crate::app::context::{COPIED, Context, Effect, FocusTarget};
use crate::app::place;
use crate::app::screens::rules;
use crate::blocks::{Kind, LONGEST_NAME, NamedRules};
use crate::rooms::messages::{MemberAction, MemberId, Refusal, Secret, Terms};
use crate::text::as_name;
use crate::time;

const NAME_KEY: &str = "name";
/// Without those that are mistaken for each other. Twelve of them are 60 bits.
const CODE_LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const CODE_LENGTH: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lobby {
    Closed,
    /// It opens at this stamp.
    Due(f64),
    Open,
}

#[derive(Debug)]
pub(crate) enum LobbyMessage {
    /// The main button. It also takes a seat, or goes back to a match that is under way.
    Ready,
    NotReady,
    Watch,
    Named(String),
    /// An index into `rule_choices`.
    ChooseRules(usize),
    /// The lines of a race, or `None` for a battle.
    ChooseRace(Option<u32>),
    ChooseRounds(u32),
    ChooseHandicap(MemberId, u8),
    Remove(MemberId),
    CopyLink,
    TryAgain,
    Leave,
}

pub(super) fn new_code(cx: &mut Context) -> String {
    let letter = |_| char::from(CODE_LETTERS[(cx.random)() as usize % CODE_LETTERS.len()]);
    (0..CODE_LENGTH).map(letter).collect()
}

/// Until the player types one it is such as `T-482`, which reads the same in every language.
pub(super) fn stored_name(cx: &mut Context) -> String {
    let stored = cx.values.read_text(NAME_KEY).map(|name| as_name(&name, LONGEST_NAME));
    stored.filter(|name| !name.is_empty()).unwrap_or_else(|| {
        let drawn = (cx.random)() as usize;
        let name = format!("{}-{}", Kind::ALL[drawn % 7].letter(), 100 + drawn / 7 % 900);
        cx.values.write(NAME_KEY, &name);
        name
    })
}

/// It is kept for the tab, so that a reload has the same seat and another tab has its own.
pub(super) fn secret_for(code: &str, cx: &mut Context) -> Secret {
    let key = ["seat.", code].concat();
    cx.tab_values.read_text(&key).and_then(|text| text.parse().ok()).unwrap_or_else(|| {
        let secret = (0..4).fold(0, |secret: Secret, _| secret << 32 | Secret::from((cx.random)()));
        cx.tab_values.write(&key, &secret.to_string());
        secret
    })
}

impl Room {
    /// Empty for a page that is a file.
    pub(crate) fn link(&self, cx: &Context) -> String {
        let address = cx.location.address();
        if address.is_empty() { address } else { format!("{address}?room={}", self.code) }
    }

    /// The key of a string about its copying.
    pub(crate) fn word_on_link(&self) -> Option<&'static str> {
        self.feedback.key.map(|key| if key == COPIED { key } else { "room.copyByHand" })
    }

    pub(super) fn open_lobby(&mut self, cx: &mut Context) {
        (self.rule_choices, self.feedback.key) = (rules::starts(cx), None);
        self.lobby = Lobby::Open;
        self.play.interrupt(cx);
        cx.changes().screens = true;
    }

    pub(super) fn close_lobby(&mut self, cx: &mut Context) {
        self.lobby = Lobby::Closed;
        cx.changes().screens = true;
        cx.focus(FocusTarget::Board);
    }

    /// `None` if it comes to nothing.
    pub(super) fn hear_lobby(&mut self, message: LobbyMessage, cx: &mut Context) -> Option<()> {
        match message {
            LobbyMessage::Ready if self.running_match().is_some() => self.close_lobby(cx),
            LobbyMessage::Ready => {
                self.client.act(MemberAction::Play(true));
                self.client.act(MemberAction::BeReady(true));
            }
            LobbyMessage::NotReady => self.client.act(MemberAction::BeReady(false)),
            LobbyMessage::Watch => self.client.act(MemberAction::Play(false)),
            LobbyMessage::Named(typed) => {
                let name = as_name(&typed, LONGEST_NAME);
                self.name = typed;
                if !name.is_empty() {
                    cx.values.write(NAME_KEY, &name);
                    self.client.act(MemberAction::Rename(name));
                }
            }
            LobbyMessage::ChooseRules(index) => {
                self.set_rules(&self.rule_choices.get(index)?.clone())
            }
            LobbyMessage::ChooseRace(race) => self.set_terms(Terms { race, ..self.terms() }),
            LobbyMessage::ChooseRounds(rounds_to_win) => {
                self.set_terms(Terms { rounds_to_win, ..self.terms() });
            }
            LobbyMessage::ChooseHandicap(member, handicap) => {
                self.act_as_owner(MemberAction::SetHandicap(member, handicap));
            }
            LobbyMessage::Remove(member) => self.act_as_owner(MemberAction::Remove(member)),
            LobbyMessage::CopyLink => cx.copy(self.link(cx), |room: &mut Self| &mut room.feedback),
            LobbyMessage::TryAgain
                if self.client.connection.refusal() == Some(Refusal::Version) =>
            {
                cx.emit(Effect::Reload);
            }
            LobbyMessage::TryAgain => self.client.connect(time::from_ms(cx.now.stamp)),
            LobbyMessage::Leave => cx.open(place::GAME),
        }
        Some(())
    }

    pub(super) fn set_rules(&mut self, named: &NamedRules) {
        self.set_terms(Terms { rules: named.to_text(), ..self.terms() });
    }

    fn set_terms(&mut self, terms: Terms) {
        self.act_as_owner(MemberAction::SetTerms(terms));
    }

    /// The room would drop anyone else who tried.
    fn act_as_owner(&mut self, action: MemberAction) {
        if self.client.is_owner() {
            self.client.act(action);
        }
    }
}
