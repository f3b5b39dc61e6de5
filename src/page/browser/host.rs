//! What `www/host.js` does for the page: it knows where the build's files are.

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, Worker};

#[wasm_bindgen(js_namespace = fourfallHost)]
extern "C" {
    /// After a failure, the next call tries again.
    #[wasm_bindgen(js_name = loadLazyPart)]
    pub(crate) fn load_lazy_part() -> Promise;

    #[wasm_bindgen(catch, js_name = startBot)]
    pub(crate) fn start_bot() -> Result<Worker, JsValue>;

    /// It also keeps the choice. Empty follows the browser.
    #[wasm_bindgen(js_name = useLanguage)]
    pub(crate) fn use_language(code: &str) -> Promise;

    #[wasm_bindgen(js_name = readFile)]
    pub(super) fn read_file(file: &Blob, most_unpacked: usize) -> Promise;

    #[wasm_bindgen(js_name = reportPanic)]
    pub(crate) fn report_panic(message: &str);
}

#[wasm_bindgen]
extern "C" {
    type Host;
    #[wasm_bindgen(thread_local_v2, js_name = fourfallHost)]
    static HOST: Host;
    #[wasm_bindgen(method, getter)]
    fn languages(this: &Host) -> Array;
    #[wasm_bindgen(method, getter)]
    fn language(this: &Host) -> String;

    pub(crate) type Language;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn code(this: &Language) -> String;
    /// In its own words.
    #[wasm_bindgen(method, getter)]
    pub(crate) fn name(this: &Language) -> String;
}

pub(crate) fn languages() -> Vec<Language> {
    HOST.with(Host::languages).iter().map(JsCast::unchecked_into).collect()
}

/// Empty follows the browser.
pub(crate) fn chosen_language() -> String {
    HOST.with(Host::language)
}
