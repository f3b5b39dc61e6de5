//! The form for rules. Its fields are made from the table of their settings.

use web_sys::HtmlElement;

use super::controls::{self, Drawing};
use crate::app::screens::rules::{Message, RulesForm};
use crate::blocks::rules::RulesError;
use crate::blocks::rules::settings::{Number, RuleSetting};
use crate::dom::{self, ElementExt};
use crate::engine::GameMode;
use crate::page::ui::strings::{self, lookup, text, text_with};
use crate::page::ui::{names, rule_words};

const SWITCH: [&str; 2] = ["off", "on"];
/// How far a gamepad moves the numbers that it would take too long to move by 1.
const STRIDES: [(&[&str], &str); 3] = [
    (&["messiness", "backfire", "higher"], "10"),
    (&["lock", "entry", "clear", "wait"], "50"),
    (&["timer"], "500"),
];

struct RulesView {
    /// The words in the list of starts.
    starts: Vec<String>,
}

pub(super) fn mount() -> impl FnMut(&RulesForm, Drawing) {
    let mut view = RulesView::mount();
    move |form, _| view.draw(form)
}

impl RulesView {
    fn mount() -> Self {
        listen();
        for group in dom::by_id("rules").find_all("[data-rules]") {
            for setting in group.attr("data-rules").split(' ').filter_map(RuleSetting::named) {
                add_row(&group, setting);
            }
        }
        strings::fill(&dom::by_id("rules"));
        Self { starts: Vec::new() }
    }

    fn draw(&mut self, form: &RulesForm) {
        let mode = names::mode(GameMode::Blocks(form.mode));
        dom::by_id("rules-title").set_text(&text_with("rules.title", &[("mode", &mode)]));
        self.draw_starts(form);
        dom::by_id("rules-name").update_value(&form.name);
        for setting in RuleSetting::all() {
            draw_row(setting, form);
        }
        for group in dom::by_id("rules").find_all("[data-rules]") {
            group.set_hidden(group.find_all(".setting:not([hidden])").is_empty());
        }
        let keep = if form.is_name_taken() { "rules.replace" } else { "rules.keep" };
        dom::by_id("rules-keep").set_text(&text(keep));
        dom::by_id("rules-delete").set_hidden(!form.is_name_taken());
        dom::by_id("rules-undo").set_hidden(!form.can_undo());
        dom::by_id("rules-warning").update_text(&form.warning().map(text).unwrap_or_default());
        controls::draw_feedback(["rules-status", "rules-link"], &form.feedback());
    }

    /// The list is left alone while it stays the same, or it would close.
    fn draw_starts(&mut self, form: &RulesForm) {
        let list = dom::by_id("rules-start");
        let named = form.starts.iter().map(|start| rule_words::describe(&start.rules, &start.name));
        let starts: Vec<_> = [text("rules.changed")].into_iter().chain(named).collect();
        if self.starts != starts {
            list.set_text("");
            for (index, words) in starts.iter().enumerate() {
                let option = list.add("option");
                option.set_attr("value", &index.to_string());
                option.set_text(words);
            }
            self.starts = starts;
        }
        list.update_value(&form.present_start().map_or(0, |index| index + 1).to_string());
    }
}

fn listen() {
    controls::on::<RulesForm>("rules", "input", |field| {
        Some(match field.id().as_str() {
            "rules-name" => Message::Named(field.value()),
            "rules-start" => {
                Message::StartFrom(field.value().parse::<usize>().ok()?.checked_sub(1)?)
            }
            _ => Message::Typed(
                RuleSetting::named(&field.attr("name"))?,
                controls::entry(field, SWITCH),
            ),
        })
    });
    controls::on_command::<RulesForm>("rules", |command, _| {
        Some(match command {
            "rules-keep" => Message::Keep,
            "rules-undo" => Message::Undo,
            "rules-delete" => Message::Delete,
            "rules-link" => Message::CopyLink,
            "rules-play" => Message::Play,
            _ => return None,
        })
    });
}

fn add_row(group: &HtmlElement, setting: RuleSetting) {
    let (row, name) = (group.add_copy("rule-row"), setting.name());
    let is_list = setting.number().is_none() && !setting.choices().eq(SWITCH);
    row.find(if is_list { "input" } else { "select" }).remove();
    let (field, id) = (row.find("input, select"), format!("rule-{name}"));
    let note = format!("{id}-note");
    for (attribute, value) in [("id", &*id), ("name", name), ("aria-describedby", &note)] {
        field.set_attr(attribute, value);
    }
    row.find(".note").set_id(&note);
    row.find("label").set_attr("for", &id);
    row.find("label").set_attr("data-text", &format!("rule.{name}"));
    if let Some(Number { least, most, .. }) = setting.number() {
        let stride = STRIDES.iter().find(|(names, _)| names.contains(&name));
        field.set_attr("data-stride", stride.map_or("1", |(_, stride)| stride));
        field.set_attr("inputmode", "decimal");
        field.set_attr("min", &setting.text(least));
        field.set_attr("max", &setting.text(most));
    } else if is_list {
        for choice in setting.choices() {
            let (option, key) = (field.add("option"), format!("rule.{name}.{choice}"));
            option.set_attr("value", choice);
            // So that a new rotation system or attack table needs no string.
            if lookup(&key).is_some() {
                option.set_attr("data-text", &key)
            } else {
                option.set_text(choice)
            }
        }
    } else {
        field.set_attr("type", "checkbox");
    }
}

fn draw_row(setting: RuleSetting, form: &RulesForm) {
    let field = dom::by_id(&format!("rule-{}", setting.name()));
    field.parent().set_hidden(!form.shows(setting));
    if field.attr("type") == "checkbox" {
        field.set_checked(form.text(setting) == SWITCH[1]);
    } else {
        field.update_value(&form.text(setting));
    }
    let problem = form.problem_with(setting).map(|problem| match problem {
        RulesError::Conflict(conflict) => text(&format!("rules.conflict.{}", conflict.name)),
        RulesError::Ambiguous(_) => text("problem.number"),
        _ => text_with("rules.range", &[("min", &field.attr("min")), ("max", &field.attr("max"))]),
    });
    field.set_state("aria-invalid", problem.is_some());
    field.parent().find(".note").update_text(&problem.unwrap_or_default());
}
