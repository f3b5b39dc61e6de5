//! The list of who is in a room.

use web_sys::HtmlElement;

use crate::app::screens::room::Room;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::screens::gallery::draw_signal;
use crate::page::ui::Shown;
use crate::page::ui::strings::{counted, text, text_with};
use crate::rooms::HANDICAPS;
use crate::rooms::messages::{Member, MemberId};

/// Rows are made only as members come and go, or a list that has the focus would lose it.
#[derive(Default)]
pub(super) struct MembersView(Shown<Vec<MemberId>>);

pub(super) fn member_of(control: &HtmlElement) -> Option<MemberId> {
    control.within("li")?.attr("data-member").parse().ok()
}

impl MembersView {
    pub(super) fn draw(&mut self, room: &Room, is_stale: bool) {
        let (list, lobby) = (dom::by_id("room-members"), room.client.lobby.as_ref());
        let members = lobby.map_or(&[][..], |lobby| &lobby.members);
        if self.0.becomes(members.iter().map(|it| it.id).collect()) || is_stale {
            list.set_text("");
            for member in members {
                add_row(&list, member.id);
            }
        }
        for (row, member) in list.find_all("li").iter().zip(members) {
            draw_row(row, member, room, lobby.is_some_and(|it| it.owner == member.id));
        }
    }
}

fn add_row(list: &HtmlElement, member: MemberId) {
    let row = list.add_copy("room-member");
    row.set_attr("data-member", &member.to_string());
    for handicap in HANDICAPS {
        let option = row.find("select").add("option");
        option.set_attr("value", &handicap.to_string());
        option.set_text(&counted("room.percent", handicap));
    }
}

fn draw_row(row: &HtmlElement, member: &Member, room: &Room, owns_room: bool) {
    let is_you = room.client.you().is_some_and(|you| you.id == member.id);
    let state = match member {
        Member { is_present: false, .. } => "away",
        Member { is_player: false, .. } => "watches",
        Member { is_ready: true, .. } => "isReady",
        _ => "plays",
    };
    let has_handicap = member.is_player && member.handicap > 0 && !room.client.is_owner();
    let facts = [
        is_you.then(|| text("duel.you")),
        owns_room.then(|| text("room.owner")),
        Some(text(&format!("room.{state}"))),
        (member.matches_won > 0).then(|| counted("room.won", member.matches_won)),
        has_handicap.then(|| counted("room.handicap", member.handicap)),
    ];
    row.set_attr("data-state", state);
    row.find("bdi").update_text(&member.name);
    row.find("small").update_text(&Vec::from_iter(facts.into_iter().flatten()).join(" · "));
    draw_signal(&row.find(".signal"), room.client.delay_ms(member.id));
    let (handicap, remove) = (row.find("select"), row.find("button"));
    handicap.set_hidden(!room.client.is_owner() || !member.is_player);
    handicap.update_value(&member.handicap.to_string());
    remove.set_hidden(!room.client.is_owner());
    remove.set_flag("disabled", is_you);
    for (control, key) in [(handicap, "room.handicapOf"), (remove, "room.remove")] {
        let label = text_with(key, &[("name", &member.name)]);
        control.set_attr("aria-label", &label);
        control.set_attr("title", &label);
    }
}
