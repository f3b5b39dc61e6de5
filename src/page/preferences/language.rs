//! The choice of language. `www/host.js` finds and loads the languages, and keeps the choice.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;

use super::{bindings_form, settings, settings_dialog};
use crate::page::browser::dom::{self, ElementExt};
use crate::page::ui::{announcer, intl, key_labels, strings};

#[wasm_bindgen]
extern "C" {
    type Host;

    #[wasm_bindgen(thread_local_v2, js_name = fourfallHost)]
    static HOST: Host;

    #[wasm_bindgen(method, getter)]
    fn languages(this: &Host) -> Array;

    #[wasm_bindgen(method, getter)]
    fn language(this: &Host) -> String;

    #[wasm_bindgen(method, js_name = useLanguage)]
    fn use_language(this: &Host, code: &str) -> Promise;

    type Language;

    #[wasm_bindgen(method, getter)]
    fn code(this: &Language) -> String;

    #[wasm_bindgen(method, getter)]
    fn name(this: &Language) -> String;
}

/// Lists the languages, each in its own words.
pub(crate) fn show() {
    let select = dom::by_id("language");
    if select.child_element_count() == 1 {
        for language in HOST.with(Host::languages).iter().map(JsCast::unchecked_into::<Language>) {
            let option = select.add("option");
            option.set_text(&language.name());
            ["value", "lang"].into_iter().for_each(|name| option.set_attr(name, &language.code()));
        }
    }
    select.set_value(&HOST.with(Host::language));
}

/// Empty follows the browser.
pub(crate) fn switch_to(code: &str) {
    dom::when_settled(&HOST.with(|host| host.use_language(code)), |_| {
        announcer::say(&[]);
        intl::load();
        strings::fill(&dom::root());
        key_labels::fill();
        settings::load();
        bindings_form::show();
        settings_dialog::follow();
        show();
    });
}
