//! The page's address.

use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use super::dom;
use crate::app::context::Location;

pub(crate) fn location() -> Location {
    let location = dom::window().location();
    Location {
        origin: location.origin().unwrap_or_default(),
        hostname: location.hostname().unwrap_or_default(),
        path: location.pathname().unwrap_or_default(),
    }
}

/// With its `#`, or empty.
pub(crate) fn fragment() -> String {
    dom::window().location().hash().unwrap_or_default()
}

pub(crate) fn parameter(name: &str) -> Option<String> {
    parameters()?.get(name)
}

/// Other parameters stay, and the fragment goes.
pub(crate) fn set_parameters(changes: &[(&str, Option<String>)]) {
    let (Some(parameters), Ok(history)) = (parameters(), dom::window().history()) else { return };
    for (name, value) in changes {
        match value {
            Some(value) => parameters.set(name, value),
            None => parameters.delete(name),
        }
    }
    let query = format!("?{}", String::from(parameters.to_string()));
    let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&query));
}

fn parameters() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(&dom::window().location().search().ok()?).ok()
}
