//! The game's page. Its structure is `www/index.html` and its look is `www/css/`; this is its
//! behaviour.

mod app;
mod backups;
mod bindings;
mod bindings_form;
mod blocks_figures;
mod blocks_view;
mod board_view;
mod callout;
mod chart;
mod choice;
mod clock;
mod commands;
mod database;
mod dialog;
mod dom;
mod effects;
mod figures;
mod files;
mod format;
mod history;
mod import;
mod key_help;
mod key_labels;
mod keyboard;
mod link;
mod locks;
mod matrix;
mod motion;
mod notice;
mod pace;
mod painting;
mod panels;
mod picker;
mod pointer;
mod practice;
mod previews;
mod problems;
mod records;
mod result;
mod rival;
mod saves;
mod settings;
mod settings_dialog;
mod share;
mod sound;
mod stage;
mod storage;
mod strings;
mod synth;
mod tiles_view;
mod trial;
mod view;
mod viewer;
mod zoom;

use wasm_bindgen::prelude::*;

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

    strings::fill(&dom::root());
    zoom::start();
    settings::load();
    bindings::load();
    settings_dialog::start();
    picker::start();
    dom::by_id("app").set_hidden(false);
    app::start();
    keyboard::start();
    pointer::start();
    dialog::start();
    painting::start();
    practice::start();
    viewer::start();
    history::start();
    import::start();
}
