//! What each button with a `data-command` does.

use js_sys::futures::spawn_local;
use web_sys::HtmlElement;

use crate::blocks::{Edit, Input};
use crate::page::app::{self, Command};
use crate::page::bot::review;
use crate::page::browser::{dom, later};
use crate::page::library::share::{self, Subject};
use crate::page::library::{history, import, viewer};
use crate::page::preferences::{bindings_form, settings, settings_dialog};
use crate::page::shell::{choice, picker, practice};
use crate::page::ui::dialog;

pub(crate) fn run(button: &HtmlElement, stamp: f64) {
    let value = button.get_attribute("value").unwrap_or_default();
    let run = |command| app::with(|app| app.run(command, stamp));
    let edit = |input| app::with(|app| app.edit(&input, stamp));
    match button.get_attribute("data-command").unwrap_or_default().as_str() {
        "pause" | "restart" if viewer::is_open() => run_later(button, stamp),
        "play" => run(Command::Play),
        "pause" => run(Command::Pause),
        "restart" => run(Command::Restart),
        "options" => run(Command::Options),
        "slower" => run(Command::ChangeSpeed(-1)),
        "faster" => run(Command::ChangeSpeed(1)),
        "goal" => choice::parse_goal(&value).map(Command::SetGoal).into_iter().for_each(run),
        "pick" => picker::pick(&button.get_attribute("data-mode").unwrap_or_default()),

        "hint" => run(Command::Hint),
        "undo" => edit(Input::Undo),
        "redo" => edit(Input::Redo),
        "wipe" => edit(Input::Edit(Edit::Wipe)),

        "mute" => settings::toggle("muted", "true"),
        "tutorial" => settings::toggle("theme", "tutorial"),
        "dismiss" => button.parent_element().iter().for_each(|notice| notice.remove()),
        "" => {}
        _ => run_later(button, stamp),
    }
}

fn run_later(button: &HtmlElement, stamp: f64) {
    let button = button.clone();
    later::run(move || run_beyond_play(&button, stamp));
}

fn run_beyond_play(button: &HtmlElement, stamp: f64) {
    let value = button.get_attribute("value").unwrap_or_default();
    match button.get_attribute("data-command").unwrap_or_default().as_str() {
        "pause" => viewer::run(viewer::Command::PlayOrPause),
        "restart" => viewer::run(viewer::Command::ToStart),
        "back" => viewer::run(viewer::Command::Back),
        "forward" => viewer::run(viewer::Command::Forward),
        "play-on" => viewer::play_on(),
        "race" => viewer::race(),
        "stop-watching" => viewer::close(),

        "position" => practice::open_dialog(),

        "watch" => own_game(stamp)
            .and_then(|game| viewer::open(game.replay).err())
            .iter()
            .for_each(import::refuse),
        "share" => game_on_show(stamp).into_iter().for_each(share::open),
        "review" => {
            game_on_show(stamp).iter().for_each(|game| review::open(game.pick, &game.replay))
        }
        "review-again" => review::open_again(),
        "retry" => review::retry(&value),
        "hand-out" => share::hand_out(&value),
        "import" => import::show_dialog(),
        "pick-file" => dom::by_id("import-file").click(),
        "history" => spawn_local(history::open("")),
        "history-more" => history::show_more(),
        "history-watch" => history::watch(value),
        "history-review" => history::review(value),
        "export" => history::export(),

        "settings" => settings_dialog::open(),
        "defaults" => settings_dialog::reset(),
        "bind" => bindings_form::listen_for_key(button),
        "unbind" => {
            bindings_form::unbind(button);
            settings_dialog::follow();
        }
        "close" => dialog::close(),
        _ => {}
    }
}

fn game_on_show(stamp: f64) -> Option<Subject> {
    viewer::subject().or_else(|| own_game(stamp))
}

fn own_game(stamp: f64) -> Option<Subject> {
    let mut subject = None;
    app::with(|app| {
        app.leave(stamp);
        let session = app.session();
        subject = Some(Subject {
            pick: session.spec().mode,
            replay: session.replay(),
            position: session.engine().clone(),
        });
    });
    subject
}
