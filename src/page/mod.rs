//! The game's page. Its structure is `www/index.html` and its look is `www/css/`; this is its
//! behaviour.

mod app;
mod bot;
mod browser;
mod draw;
mod input;
mod library;
mod preferences;
mod shell;
mod ui;

use wasm_bindgen::prelude::*;

use browser::{dom, later, zoom};
use input::{gamepads, gestures, keyboard, painting, pointer};
use library::{history, import, viewer};
use preferences::{bindings, settings, settings_dialog};
use shell::{picker, practice};
use ui::{dialog, strings};

/// Brings the page to life. `on_panic` is given the message of any panic.
#[doc(hidden)]
#[wasm_bindgen(js_name = startPage, skip_typescript)]
pub fn start_page(on_panic: js_sys::Function) {
    thread_local! {
        static ON_PANIC: std::cell::OnceCell<js_sys::Function> = const { std::cell::OnceCell::new() };
    }
    ON_PANIC.with(|cell| drop(cell.set(on_panic)));
    std::panic::set_hook(Box::new(|panic| {
        let message = JsValue::from(panic.to_string());
        ON_PANIC.with(|cell| cell.get().map(|report| report.call1(&JsValue::NULL, &message)));
    }));

    ui::intl::load();
    picker::start();
    strings::fill(&dom::root());
    zoom::start();
    settings::start();
    bindings::load();
    dom::by_id("app").set_hidden(false);
    app::start();
    keyboard::start();
    pointer::start();
    gestures::start();
    painting::start();
    later::start(|| {
        settings_dialog::start();
        // The focus does not go back to the button, where Space would open the dialog again.
        dialog::start(stand_still, |_| app::focus_board());
        practice::start();
        viewer::start();
        history::start();
        bot::review::start();
        gamepads::start();
    });
    import::start();
}

fn stand_still() {
    app::with(|app| app.leave(app.now()));
    viewer::run(viewer::Command::Pause);
    picker::close();
}
