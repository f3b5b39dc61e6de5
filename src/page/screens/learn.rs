//! The dialog that lists the lessons, puzzles and openers, and has the day's two games.

use web_sys::HtmlElement;

use super::controls::{self, Drawing};
use crate::app::screens::learn::{Daily, Learn, Message, Tab};
use crate::app::storage::progress::{self, BY_HEART};
use crate::learn::{LESSONS, OPENERS, THEMES};
use crate::page::browser::address;
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::strings::{self, counted, text, text_with};
use crate::page::ui::{Shown, format};
use crate::time::{MS, Micros};

pub(super) fn mount() -> impl FnMut(&Learn, Drawing) {
    controls::on::<Learn>("learn", "submit", |_| {
        Some(Message::Read(dom::by_id("learn-fumen").value()))
    });
    controls::on_command::<Learn>("learn", |command, _| match command {
        "copy-line" => Some(Message::Copy(dom::by_id("daily-line").text_content()?)),
        _ => None,
    });
    let mut day = Shown::default();
    move |learn, drawing| draw(learn, day.becomes(learn.daily.day) || drawing.is_stale)
}

fn draw(learn: &Learn, is_stale: bool) {
    dom::by_id("learn-status").set_text(&learn.feedback.key.map(text).unwrap_or_default());
    let dialog = dom::by_id("learn");
    if !is_stale {
        return;
    }
    dialog.set_attr("data-tab", learn.tab.name());
    for tab in Tab::ALL {
        dom::by_id(&format!("learn-{}", tab.name())).set_hidden(tab != learn.tab);
        let button = dialog.find(&format!("nav [data-open='learn={}']", tab.name()));
        button.set_state("aria-pressed", tab == learn.tab);
    }
    draw_lessons(learn);
    draw_puzzles(learn);
    draw_openers(learn);
    draw_daily(&learn.daily);
}

/// Empties a list, and gives it a row for each name, with the title of that name in `group`.
fn rows(list: &str, template: &str, group: &str, names: &[&str]) -> Vec<HtmlElement> {
    let list = dom::by_id(list);
    list.set_text("");
    let row = |name| {
        let row = list.add_copy(template);
        strings::fill(&row);
        row.find("b").set_text(&text(&format!("{group}.{name}")));
        row
    };
    names.iter().map(row).collect()
}

fn draw_lessons(learn: &Learn) {
    let next = learn.next_lesson;
    for (index, row) in rows("lesson-list", "lesson-row", "lesson", &LESSONS).iter().enumerate() {
        row.find("button").set_attr("data-open", &format!("lesson={}", index + 1));
        row.find("[role=img]").set_hidden(!learn.lessons_done[index]);
        row.find("button").set_flag("autofocus", next == Some(index));
        row.find("button").set_class_name(if next == Some(index) { "primary" } else { "" });
    }
    let done = learn.lessons_done.iter().filter(|&&is_done| is_done).count() as u32;
    let words = if next.is_some() { counted("learn.done", done) } else { text("learn.allDone") };
    dom::by_id("lesson-count").set_text(&words);
}

fn draw_puzzles(learn: &Learn) {
    dom::by_id("puzzle-rating").set_text(&learn.rating.to_string());
    dom::by_id("puzzle-count").set_text(&counted("learn.tried", learn.puzzles_seen as u32));
    dom::by_id("puzzle-mistakes").set_hidden(learn.mistakes_due == 0);
    dom::by_id("puzzle-mistakes").set_text(&counted("learn.mistakes", learn.mistakes_due as u32));
    for (row, theme) in rows("theme-list", "theme-row", "aim", &THEMES).iter().zip(THEMES) {
        row.find("button").set_attr("data-open", &format!("puzzle={theme}"));
    }
}

fn draw_openers(learn: &Learn) {
    let rows = rows("opener-list", "opener-row", "opener", &OPENERS);
    for ((row, name), skill) in rows.iter().zip(OPENERS).zip(learn.skills) {
        row.find("small").set_text(&text(&format!("opener.{name}.about")));
        let title = text(&format!("opener.{name}"));
        let mirror = text_with("learn.mirrorOf", &[("name", &title)]);
        row.find("button").set_attr("data-open", &format!("opener={name}.1"));
        row.find(".icon").set_attr("data-open", &format!("opener={name}.1.mirror"));
        row.find(".icon").set_attr("aria-label", &mirror);
        let marks = row.find("[role=img]");
        marks.set_text(
            &["●".repeat(skill as usize), "○".repeat((BY_HEART - skill) as usize)].concat(),
        );
        marks.set_attr("aria-label", &counted("learn.skill", skill));
    }
}

fn draw_daily(daily: &Daily) {
    let puzzle = daily.puzzle_tries.map(|tries| counted("daily.tries", tries));
    let sprint = daily.sprint_ms.map(|ms| format::stopwatch(Micros::from(ms) * MS, 3));
    let streak = counted("daily.streak", daily.streak);
    dom::by_id("daily-streak").set_text(&streak);
    let mut parts = Vec::new();
    for (name, result) in [("puzzle", puzzle), ("sprint", sprint)] {
        parts.extend(result.as_ref().map(|it| format!("{}: {it}", text(&format!("daily.{name}")))));
        let note = dom::by_id(&format!("{name}-of-the-day")).find("small");
        note.set_text(&result.unwrap_or_else(|| text("daily.open")));
    }
    dom::by_id("daily-share").set_hidden(parts.is_empty());
    let date =
        js_sys::Date::new(&progress::start_of(daily.day).into()).to_iso_string().slice(0, 10);
    let (name, address) = (text("name"), address::location().address());
    let link = if address.is_empty() { address } else { address + "#learn=daily" };
    let line = format!("{name} {} · {} · {streak} {link}", String::from(date), parts.join(" · "));
    dom::by_id("daily-line").set_text(line.trim_end());
}
