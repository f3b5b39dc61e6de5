//! A room's terms: in words for everyone, and as lists for whoever is in charge.

use web_sys::HtmlElement;

use crate::app::screens::room::Room;
use crate::blocks::{MOST_TEAMS, NamedRules};
use crate::dom::{self, ElementExt};
use crate::page::ui::rule_words;
use crate::page::ui::strings::{counted, text};
use crate::rooms::{Format, Terms};

const RACES: [Option<u32>; 4] = [None, Some(20), Some(40), Some(100)];
const ROUNDS: [u32; 5] = [1, 2, 3, 5, 7];
const ARENA_MINUTES: [u32; 7] = [5, 10, 15, 20, 30, 45, 60];

fn formats() -> impl Iterator<Item = Format> {
    let teams = (2..=MOST_TEAMS).map(Format::Teams);
    [Format::EachAlone].into_iter().chain(teams).chain(ARENA_MINUTES.map(Format::Arena))
}

/// Its value in the list, and its words.
fn option_of(format: Format) -> (String, String) {
    match format {
        Format::EachAlone => ("alone".to_owned(), text("room.format.alone")),
        Format::Teams(count) => (format!("teams-{count}"), counted("room.format.teams", count)),
        Format::Arena(minutes) => {
            (format!("arena-{minutes}"), counted("room.format.arena", minutes))
        }
    }
}

pub(super) fn format_of(value: &str) -> Option<Format> {
    formats().find(|&format| option_of(format).0 == value)
}

fn option_of_race(race: Option<u32>) -> (String, String) {
    race.map_or_else(
        || (String::new(), text("room.battle")),
        |it| (it.to_string(), counted("room.race", it)),
    )
}

/// Of what is being played, or else will be, such as "Arena, 10 min · Battle · First to 1 · League".
pub(in crate::page::screens) fn summary(room: &Room) -> String {
    let terms = room.present_terms();
    let rules = NamedRules::parse(&terms.rules).map(|it| rule_words::describe(&it.rules, &it.name));
    let rounds = counted("goal.rounds", terms.rounds_to_win);
    [option_of(terms.format).1, option_of_race(terms.race).1, rounds, rules.unwrap_or_default()]
        .join(" · ")
}

/// With values and their words. It keeps what was chosen, or else takes `usual`.
pub(super) fn fill_list(
    list: &HtmlElement,
    options: impl IntoIterator<Item = (String, String)>,
    usual: &str,
) {
    let chosen = if list.child_element_count() > 0 { list.value() } else { usual.to_owned() };
    list.set_text("");
    for (value, words) in options {
        let option = list.add("option");
        option.set_attr("value", &value);
        option.set_text(&words);
    }
    list.set_value(&chosen);
}

pub(super) fn draw(room: &Room) {
    let terms = room.terms();
    let present = NamedRules::parse(&terms.rules).ok();
    let unlisted = present.as_ref().filter(|it| !room.rule_choices.contains(it));
    let rules = || room.rule_choices.iter().chain(unlisted);
    let place = rules().position(|it| Some(it) == present.as_ref()).unwrap_or(0);
    let rules = (0..).zip(rules()).map(|(index, it): (u32, _)| {
        (index.to_string(), rule_words::describe(&it.rules, &it.name))
    });
    let rounds = ROUNDS.map(|it| (it.to_string(), counted("goal.rounds", it)));
    for (id, options, chosen) in [
        ("room-format", Vec::from_iter(formats().map(option_of)), option_of(terms.format).0),
        ("room-kind", RACES.map(option_of_race).into(), option_of_race(terms.race).0),
        ("room-rounds", rounds.into(), terms.rounds_to_win.to_string()),
        ("room-rules", rules.collect(), place.to_string()),
    ] {
        fill_list(&dom::by_id(id), options, "");
        dom::by_id(id).set_value(&chosen);
    }
    dom::by_id("room-own-rules").set_attr("data-open", &format!("rules={}", terms.rules));
    let list = dom::by_id("room-about");
    list.set_text("");
    for sentence in
        sentences(&terms).into_iter().chain(present.iter().flat_map(rule_words::in_full))
    {
        list.add("li").set_text(&sentence);
    }
}

/// What changes while the terms do not.
pub(super) fn draw_access(room: &Room) {
    let (is_in_charge, is_arena_on) = (room.client.is_in_charge(), room.stage().is_arena_on());
    let can_choose = is_in_charge && !is_arena_on;
    dom::by_id("room-terms").set_hidden(!can_choose);
    dom::by_id("room-summary").update_text(&summary(room));
    let is_locked = room.client.lobby().is_some_and(|it| it.state.is_locked);
    dom::by_id("room-lock").set_checked(is_locked);
    dom::by_id("room-locked").set_hidden(!is_locked || is_in_charge);
    let title = if room.terms().is_arena() { "room.arenaTerms" } else { "room.terms" };
    dom::by_id("room-terms-title").update_text(&text(title));
}

fn sentences(terms: &Terms) -> Vec<String> {
    let (is_race, has_teams) = (terms.race.is_some(), terms.teams() > 0);
    let round = match (is_race, has_teams) {
        (false, false) => "room.about.battle",
        (false, true) => "room.about.teamBattle",
        (true, false) => "room.about.race",
        (true, true) => "room.about.teamRace",
    };
    terms.is_arena().then_some("room.about.arena").into_iter().chain([round]).map(text).collect()
}
