//! The dialog in which a room's members get ready, and its owner sets the terms.

use super::Room;
use crate::app::context::{Context, Focus, KeyPress, LazyEffect};
use crate::app::play::{ChosenGame, last_played};
use crate::app::screens::route::Route;
use crate::app::screens::rules;
use crate::blocks::{Kind, LONGEST_NAME, NamedRules};
use crate::engine::GameMode;
use crate::rooms::messages::{Member, MemberAction, MemberId, Refusal, Secret, Terms};
use crate::text::as_name;
use crate::time;

const NAME_KEY: &str = "name";
/// Without those that are mistaken for each other. Twelve of them are 60 bits.
const CODE_LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const CODE_LENGTH: usize = 12;

#[derive(Debug)]
pub(crate) enum Message {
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

/// Enter is for the main button, unless another has the focus.
pub(in crate::app::screens) fn message_for(key: &KeyPress, cx: &mut Context) -> Option<Message> {
    (key.is_enter() && key.focus != Focus::Button).then(|| {
        cx.claim_event();
        Message::Ready
    })
}

pub(in crate::app::screens) fn new_code(cx: &mut Context) -> String {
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

    pub(crate) fn is_owner(&self) -> bool {
        let owner = self.client.lobby.as_ref().map(|lobby| lobby.owner);
        self.client.connection.is_joined()
            && self.client.you().is_some_and(|it| Some(it.id) == owner)
    }

    pub(in crate::app::screens) fn open_lobby(&mut self, cx: &mut Context) {
        (self.rule_choices, self.status) = (rules::starts(cx), None);
    }

    pub(in crate::app::screens) fn update(
        &mut self,
        message: Message,
        cx: &mut Context,
    ) -> Option<Route> {
        match message {
            Message::Ready if self.running_match().is_some() => return Some(Route::NoLobby),
            Message::Ready => {
                self.client.act(MemberAction::Play(true));
                self.client.act(MemberAction::BeReady(true));
            }
            Message::NotReady => self.client.act(MemberAction::BeReady(false)),
            Message::Watch => self.client.act(MemberAction::Play(false)),
            Message::Named(typed) => {
                let name = as_name(&typed, LONGEST_NAME);
                self.name = typed;
                if !name.is_empty() {
                    cx.values.write(NAME_KEY, &name);
                    self.client.act(MemberAction::Rename(name));
                }
            }
            Message::ChooseRules(index) => self.set_rules(&self.rule_choices.get(index)?.clone()),
            Message::ChooseRace(race) => self.set_terms(Terms { race, ..self.terms() }),
            Message::ChooseRounds(rounds_to_win) => {
                self.set_terms(Terms { rounds_to_win, ..self.terms() });
            }
            Message::ChooseHandicap(member, handicap) => {
                self.member_for_owner(member)?.handicap = handicap;
                self.client.act(MemberAction::SetHandicap(member, handicap));
            }
            Message::Remove(member) => {
                self.member_for_owner(member)?;
                self.client.act(MemberAction::Remove(member));
            }
            Message::CopyLink => cx.emit_lazy(LazyEffect::Copy(self.link(cx))),
            Message::TryAgain if self.client.connection.refusal() == Some(Refusal::Version) => {
                cx.emit_lazy(LazyEffect::Reload);
            }
            Message::TryAgain => self.client.connect(time::from_ms(cx.now.stamp)),
            Message::Leave => {
                let mode = last_played(&mut cx.values).unwrap_or(GameMode::DEFAULT);
                return Some(Route::Offer(ChosenGame::remembered(mode, &mut cx.values)));
            }
        }
        None
    }

    pub(in crate::app::screens) fn set_rules(&mut self, named: &NamedRules) {
        self.set_terms(Terms { rules: named.to_text(), ..self.terms() });
    }

    /// They show at once, or a list would jump back until the room has answered.
    fn set_terms(&mut self, terms: Terms) {
        let is_owner = self.is_owner();
        if let Some(lobby) = self.client.lobby.as_mut().filter(|_| is_owner) {
            lobby.terms = terms.clone();
            self.client.act(MemberAction::SetTerms(terms));
        }
    }

    fn member_for_owner(&mut self, id: MemberId) -> Option<&mut Member> {
        self.is_owner().then_some(())?;
        self.client.lobby.as_mut()?.members.iter_mut().find(|it| it.id == id)
    }
}
