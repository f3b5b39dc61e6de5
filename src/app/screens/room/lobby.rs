//! The page on which a room's members get ready, and its owner runs it.

use super::Room;
use super::bulletin::SAT_OUT;
use crate::app::context::{COPIED, Context, Effect, FocusTarget};
use crate::app::screens::forfeit::Forfeit;
use crate::app::screens::rules;
use crate::blocks::{Kind, LONGEST_NAME, NamedRules};
use crate::rooms::lobby::MemberId;
use crate::rooms::messages::{MemberAction, Order, Refusal};
use crate::rooms::{Format, Terms, standings};
use crate::text::as_name;
use crate::time;

const NAME_KEY: &str = "name";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lobby {
    Closed,
    /// It opens at this stamp.
    Due(f64),
    Open,
}

#[derive(Debug)]
pub(crate) enum LobbyMessage {
    /// The main button. It also takes a seat, or goes back to the player's own match.
    Ready,
    Act(MemberAction),
    Order(Order),
    Named(String),
    /// An index into `rule_choices`.
    ChooseRules(usize),
    /// The lines of a race, or `None` for a battle.
    ChooseRace(Option<u32>),
    ChooseRounds(u32),
    ChooseFormat(Format),
    /// With its level, and its name in the player's language.
    AddBot(u32, String),
    /// Shows what can be done with that member, or hides it again.
    Manage(MemberId),
    /// The match of that member, or else the one that is on the board.
    Watch(Option<MemberId>),
    CopyLink,
    ExportStandings,
    TryAgain,
    Leave,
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
        self.note_change(cx);
    }

    pub(super) fn close_lobby(&mut self, cx: &mut Context) {
        (self.lobby, self.managed, self.to_confirm) = (Lobby::Closed, None, None);
        self.note_change(cx);
        if cx.is_on_top {
            cx.focus(FocusTarget::Board);
        }
    }

    /// `None` if it comes to nothing.
    pub(super) fn hear_lobby(&mut self, message: LobbyMessage, cx: &mut Context) -> Option<()> {
        let asked = self.to_confirm.take();
        self.note_change(cx);
        match message {
            LobbyMessage::Ready if self.has_own_match() => self.close_lobby(cx),
            LobbyMessage::Ready => {
                cx.notices.close(|it| *it == SAT_OUT);
                self.client.be_ready();
            }
            LobbyMessage::Act(action) => self.client.act(action),
            LobbyMessage::Order(order)
                if self.is_final(&order) && asked.as_ref() != Some(&order) =>
            {
                self.to_confirm = Some(order);
            }
            LobbyMessage::Order(order) => self.give_order(order, cx),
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
            LobbyMessage::ChooseFormat(format) => {
                let mut terms = Terms { format, ..self.terms() };
                // An arena lives by short matches.
                if terms.is_arena() && !self.terms().is_arena() {
                    terms.rounds_to_win = 1;
                }
                self.set_terms(terms);
            }
            LobbyMessage::AddBot(level, name) => {
                self.add_bot(level, as_name(&name, LONGEST_NAME), cx)
            }
            LobbyMessage::Manage(id) => self.managed = (self.managed != Some(id)).then_some(id),
            LobbyMessage::Watch(member) => {
                if let Some(member) = member {
                    self.client.act(MemberAction::WatchTableOf(member));
                }
                self.close_lobby(cx);
            }
            LobbyMessage::CopyLink => cx.copy(self.link(cx), |room: &mut Self| &mut room.feedback),
            LobbyMessage::ExportStandings => {
                let text = standings::to_csv(self.client.lobby()?);
                cx.emit(Effect::SaveFile { subject: "standings", extension: "csv", text });
            }
            LobbyMessage::TryAgain
                if self.client.connection.refusal() == Some(Refusal::Version) =>
            {
                cx.emit(Effect::Reload);
            }
            LobbyMessage::TryAgain => self.client.connect(time::from_ms(cx.now.stamp)),
            LobbyMessage::Leave if self.has_own_match() => cx.show(Forfeit(None)),
            LobbyMessage::Leave => self.begin_to_leave(cx),
        }
        Some(())
    }

    pub(super) fn set_rules(&mut self, named: &NamedRules) {
        self.set_terms(Terms { rules: named.to_text(), ..self.terms() });
    }

    /// Whether it cannot be undone, and so takes a second press.
    fn is_final(&self, order: &Order) -> bool {
        matches!(order, Order::HandOver(_) | Order::ClearStandings)
            || *order == Order::Stop && self.stage().is_arena_on()
            || *order == Order::Start
                && self.client.lobby().is_some_and(standings::are_cleared_by_start)
    }

    fn give_order(&mut self, order: Order, cx: &mut Context) {
        if let Order::Remove(id) | Order::HandOver(id) = order {
            self.managed = None;
            let member = self.client.lobby().and_then(|it| it.member(id)).cloned();
            if member.is_some_and(|member| self.dismiss_bot(&member, cx)) {
                return;
            }
        }
        self.client.act(MemberAction::Order(order));
    }

    fn set_terms(&mut self, terms: Terms) {
        if terms != self.terms() {
            self.client.act(MemberAction::Order(Order::SetTerms(terms)));
        }
    }
}
