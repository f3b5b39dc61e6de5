//! A room's lobby.

mod invitation;
mod members;

use super::controls::{self, Drawing};
use crate::app::context::Screen;
use crate::app::screens::room::{LobbyMessage, Message, Room};
use crate::blocks::NamedRules;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{self, counted, text, text_with};
use crate::page::ui::{Shown, names, rule_words};
use crate::rooms::messages::{Refusal, Terms};
use members::MembersView;

#[derive(Default)]
struct RoomView {
    members: MembersView,
    link: Shown<String>,
    terms: Shown<Terms>,
}

pub(super) fn mount() -> impl FnMut(&Room, Drawing) {
    let mut view = RoomView::mount();
    move |screen, drawing| view.draw(screen, drawing)
}

impl RoomView {
    fn mount() -> Self {
        strings::fill(&dom::by_id("tools").add_copy("room-button").parent());
        controls::on_command::<Room>("room", |command, button| {
            Some(Message::Lobby(match command {
                "room-ready" => LobbyMessage::Ready,
                "room-wait" => LobbyMessage::NotReady,
                "room-watch" => LobbyMessage::Watch,
                "room-remove" => LobbyMessage::Remove(members::member_of(button)?),
                "room-copy" => LobbyMessage::CopyLink,
                "room-retry" => LobbyMessage::TryAgain,
                "room-leave" => LobbyMessage::Leave,
                _ => return None,
            }))
        });
        controls::on::<Room>("room", "input", |field| {
            let value = field.value();
            Some(Message::Lobby(match field.id().as_str() {
                "room-name" => LobbyMessage::Named(value),
                "room-rules" => LobbyMessage::ChooseRules(value.parse().ok()?),
                "room-kind" => LobbyMessage::ChooseRace(value.parse().ok()),
                "room-rounds" => LobbyMessage::ChooseRounds(value.parse().ok()?),
                _ => LobbyMessage::ChooseHandicap(members::member_of(field)?, value.parse().ok()?),
            }))
        });
        Self::default()
    }

    fn draw(&mut self, room: &Room, Drawing { app, is_stale, .. }: Drawing) {
        let (connection, cx) = (room.client.connection, &app.cx);
        if !room.has_dialog() {
            return;
        }
        let state = match connection.refusal() {
            _ if connection.finds_no_server() => "unhosted",
            Some(_) if connection.has_ended() => "refused",
            _ => "open",
        };
        dom::by_id("room").set_attr("data-state", state);
        dom::by_id("room-status").update_text(&status(room));
        dom::by_id("room-result").update_text(&result(room).unwrap_or_default());
        dom::by_id("room-name").update_value(&room.name);
        if self.link.becomes(room.link(cx)) || is_stale {
            invitation::draw(&room.link(cx), cx.location.is_loopback());
        }
        dom::by_id("room-copied").update_text(&room.word_on_link().map(text).unwrap_or_default());
        if self.terms.becomes(room.terms()) || is_stale {
            draw_terms(room);
        }
        dom::by_id("room-terms").set_flag("disabled", !room.client.is_owner());
        dom::by_id("room-handicaps").set_hidden(!room.client.is_owner());
        self.members.draw(room, is_stale);
        draw_buttons(room);
    }
}

fn status(room: &Room) -> String {
    let (connection, lobby) = (room.client.connection, room.client.lobby.as_ref());
    let players = || lobby.into_iter().flat_map(|it| &it.members).filter(|it| it.is_player);
    let awaited = players().filter(|it| !it.is_ready).count() as u32;
    text(match connection.refusal() {
        _ if connection.finds_no_server() => "room.unhosted",
        Some(refusal) => return text(&format!("refusal.{}", refusal.name())),
        None if lobby.is_none() => "room.connecting",
        None if !connection.is_joined() => "room.reconnecting",
        None if room.running_match().is_some() => "room.underWay",
        None if players().count() < 2 => "room.alone",
        None => return counted("room.awaited", awaited),
    })
}

fn result(room: &Room) -> Option<String> {
    let contest = room.client.game.as_ref().filter(|it| it.is_over)?.contest();
    let Some(winner) = contest.winner() else {
        return Some(text(if contest.is_over() { "result.drawn" } else { "room.brokenOff" }));
    };
    let (name, score) = (names::player(contest, winner), names::match_score(contest.score(winner)));
    // Isolated, or a name that reads from the right would take the score with it.
    Some(text_with(
        "room.winner",
        &[("name", &format!("\u{2068}{name}\u{2069}")), ("score", &score)],
    ))
}

fn draw_terms(room: &Room) {
    let Terms { rules, race, rounds_to_win } = room.terms();
    let (list, present) = (dom::by_id("room-rules"), NamedRules::parse(&rules).ok());
    let unlisted = present.as_ref().filter(|it| !room.rule_choices.contains(it));
    dom::by_id("room-own-rules").set_attr("data-open", &format!("rules={rules}"));
    list.set_text("");
    for (index, named) in room.rule_choices.iter().chain(unlisted).enumerate() {
        let option = list.add("option");
        option.set_attr("value", &index.to_string());
        option.set_text(&rule_words::describe(&named.rules, &named.name));
        option.set_flag("selected", Some(named) == present.as_ref());
    }
    for (id, key, value) in
        [("room-kind", "room.race", race), ("room-rounds", "goal.rounds", Some(rounds_to_win))]
    {
        for option in dom::by_id(id).find_all("option") {
            if let Ok(count) = option.attr("value").parse::<u32>() {
                option.set_text(&counted(key, count));
            }
        }
        dom::by_id(id).set_value(&value.map(|it| it.to_string()).unwrap_or_default());
    }
    let about = if race.is_some() { "room.raceAbout" } else { "room.battleAbout" };
    dom::by_id("room-about").set_text(&text(about));
}

fn draw_buttons(room: &Room) {
    let button = |command| dom::by_id("room").find(&format!("[data-command={command}]"));
    let (you, is_running) = (room.client.you(), room.running_match().is_some());
    let (is_player, is_ready) = you.map_or((true, false), |it| (it.is_player, it.is_ready));
    let has_played = room.client.game.as_ref().is_some_and(|it| it.own_seat.is_some());
    button("room-ready").find("span").update_text(&text(match () {
        () if is_running => "home.close",
        () if !is_player => "room.takeSeat",
        () if has_played => "room.rematch",
        () => "room.ready",
    }));
    button("room-ready").set_flag("data-done", is_ready);
    button("room-wait").set_hidden(!is_ready);
    button("room-watch").set_hidden(is_ready || !is_player || is_running);
    dom::by_id("room-last").set_hidden(room.client.game.is_none() || is_running);
    let refusal = room.client.connection.refusal();
    button("room-retry").set_hidden(refusal == Some(Refusal::Removed));
    let again = if refusal == Some(Refusal::Version) { "failure.reload" } else { "room.retry" };
    button("room-retry").update_text(&text(again));
}
