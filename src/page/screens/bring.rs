//! The dialog that brings a game or settings over from a TETR.IO file.

use super::controls::{self, Drawing};
use crate::app::screens::bring::{Bring, Change, Message, Proposal};
use crate::app::screens::brought_game::BroughtGame;
use crate::foreign::{ForeignGame, Refusal, View};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::key_labels::label;
use crate::page::ui::strings::{self, counted, text, text_with};

pub(super) fn mount() -> impl FnMut(&Bring, Drawing) {
    controls::on_command::<Bring>("bring", |command, button| {
        let player = || button.attr("value").parse().ok();
        Some(match command {
            "bring-watch" => Message::Watch(player()?),
            "bring-review" => Message::Review(player()?),
            "bring-own" => Message::ToggleOwn(player()?),
            "bring-apply" => Message::Apply,
            "bring-undo" => Message::Undo,
            _ => return None,
        })
    });
    draw
}

fn draw(bring: &Bring, drawing: Drawing) {
    let status = dom::by_id("bring-status");
    status.update_text(&match bring {
        Bring::Game(game) => draw_game(game, drawing.is_stale),
        Bring::Settings(proposal) => draw_proposal(proposal),
        Bring::Refused(refusal) => words(refusal),
    });
    status.set_class_name(if matches!(bring, Bring::Refused(_)) { "problem" } else { "" });
    dom::by_id("bring-players").parent().set_hidden(!matches!(bring, Bring::Game(_)));
    dom::by_id("bring-settings").set_hidden(!matches!(bring, Bring::Settings(_)));
}

fn words(refusal: &Refusal) -> String {
    match refusal {
        Refusal::Unknown => text("problem.json"),
        Refusal::CutOff => text("bring.cutOff"),
        Refusal::TooLong => text("bring.tooLong"),
        Refusal::OldLayout => text("bring.oldLayout"),
        Refusal::Damaged(place) => counted("bring.damaged", *place as u64),
        Refusal::OddTimes => text("bring.oddTimes"),
        Refusal::Unsupported(feature) => {
            let what = text(&format!("bring.feature.{}", feature.name()));
            text_with("bring.unsupported", &[("what", &what)])
        }
    }
}

fn draw_players(views: &[View]) {
    let list = dom::by_id("bring-players");
    list.set_text("");
    for (index, view) in views.iter().enumerate() {
        let row = list.add_copy("bring-player");
        strings::fill(&row);
        row.find("bdi").set_text(&view.name);
        row.find("small")
            .set_text(&view.wins.map(|it| counted("bring.wins", it)).unwrap_or_default());
        for button in row.find_all("button") {
            button.set_attr("value", &index.to_string());
        }
    }
}

/// Gives its status.
fn draw_game(game: &BroughtGame, is_stale: bool) -> String {
    let ForeignGame { views, inexact_rounds, .. } = &game.file;
    if is_stale {
        draw_players(views);
    }
    for (player, button) in
        dom::by_id("bring-players").find_all("[aria-pressed]").iter().enumerate()
    {
        button.set_state("aria-pressed", game.is_own(player));
    }
    let rounds: Vec<_> = inexact_rounds.iter().map(u32::to_string).collect();
    if rounds.is_empty() {
        text("bring.exact")
    } else {
        text_with("bring.inexact", &[("rounds", &rounds.join(", "))])
    }
}

/// Gives its status.
fn draw_proposal(Proposal { changes, skipped, is_applied }: &Proposal) -> String {
    let (rows, button) = (dom::by_id("bring-changes"), dom::by_id("bring-apply"));
    rows.set_text("");
    for change in changes {
        let row = rows.add("tr");
        let (name, values) = cells_of(change);
        row.add("th").set_text(&name);
        for value in values {
            row.add("td").set_text(&value);
        }
    }
    rows.parent().set_hidden(changes.is_empty());
    button.set_hidden(changes.is_empty());
    button.set_attr("data-command", if *is_applied { "bring-undo" } else { "bring-apply" });
    button.set_text(&text(if *is_applied { "practice.undo" } else { "command.apply" }));
    let mut notes = Vec::new();
    if changes.iter().any(|it| matches!(it, Change::Setting(setting, _) if setting.name == "sdf")) {
        notes.push(text("bring.sdf"));
    }
    if !skipped.is_empty() {
        notes.push(text_with("bring.skipped", &[("keys", &skipped.join(", "))]));
    }
    dom::by_id("bring-skipped").set_text(&notes.join(" "));
    text(match is_applied {
        _ if changes.is_empty() => "bring.same",
        true => "bring.applied",
        false => "bring.changes",
    })
}

fn cells_of(change: &Change) -> (String, [String; 2]) {
    match change {
        Change::Setting(setting, values) => {
            let shown = |value: &String| match value.as_str() {
                "true" => text("rules.on"),
                "false" => text("rules.off"),
                _ if setting.range().is_some() => format!("×{value}"),
                _ => text_with("bring.ms", &[("ms", value)]),
            };
            (text(&format!("settings.{}", setting.name)), values.each_ref().map(shown))
        }
        Change::Keys(binding, keys) => {
            let shown = |codes: &Vec<String>| {
                codes.iter().map(|code| label(code)).collect::<Vec<_>>().join(", ")
            };
            (text(&format!("action.{}", binding.action_name())), keys.each_ref().map(shown))
        }
    }
}
