//! Numbers, dates and plurals in the page's language, as the browser writes them.

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use super::format;
use crate::page::browser::dom;

#[wasm_bindgen(js_namespace = Intl)]
extern "C" {
    type NumberFormat;

    #[wasm_bindgen(constructor)]
    fn new(language: &str) -> NumberFormat;

    #[wasm_bindgen(method)]
    fn format(this: &NumberFormat, number: f64) -> String;

    type PluralRules;

    #[wasm_bindgen(constructor)]
    fn new(language: &str) -> PluralRules;

    #[wasm_bindgen(method)]
    fn select(this: &PluralRules, number: f64) -> String;
}

thread_local! {
    static RULES: RefCell<Option<(NumberFormat, PluralRules)>> = const { RefCell::new(None) };
}

fn language() -> String {
    dom::root().lang()
}

/// Follows the page's `lang`.
pub(crate) fn load() {
    let numbers = NumberFormat::new(&language());
    format::set_decimal_mark(numbers.format(0.5).chars().nth(1).unwrap_or('.'));
    RULES.set(Some((numbers, PluralRules::new(&language()))));
}

fn with_rules(write: &dyn Fn(&(NumberFormat, PluralRules)) -> String) -> String {
    RULES.with_borrow(|rules| rules.as_ref().map(write).unwrap_or_default())
}

pub(crate) fn number(number: u64) -> String {
    with_rules(&|(numbers, _)| numbers.format(number as f64))
}

/// Such as `one`, `few` or `other`.
pub(crate) fn plural_form(count: u64) -> String {
    with_rules(&|(_, plurals)| plurals.select(count as f64))
}

/// From milliseconds since 1970.
pub(crate) fn date(ms: u64) -> String {
    let style = dom::json(r#"{"dateStyle":"medium","timeStyle":"short"}"#);
    js_sys::Date::new(&JsValue::from(ms as f64)).to_locale_string(&language(), &style).into()
}
