//! The page's address, and its entries in the browser's history.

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
    let _ = history.replace_state_with_url(&history.state().unwrap_or_default(), "", Some(&query));
}

/// That of the present entry. Empty if it has none of ours.
pub(crate) fn state() -> String {
    let state = dom::window().history().and_then(|history| history.state());
    state.ok().and_then(|state| state.as_string()).unwrap_or_default()
}

/// An entry that is left loses its fragment, or coming back would open that again.
pub(crate) fn mark_place(left: Option<&str>, entered: &str) {
    let Ok(history) = dom::window().history() else { return };
    let address = dom::window().location().href().unwrap_or_default();
    let _ = match left {
        Some(left) => history
            .replace_state_with_url(&left.into(), "", address.split('#').next())
            .and_then(|()| history.push_state_with_url(&entered.into(), "", Some(&address))),
        None => history.replace_state(&entered.into(), ""),
    };
}

pub(crate) fn go_back() {
    let _ = dom::window().history().and_then(|history| history.back());
}

fn parameters() -> Option<UrlSearchParams> {
    UrlSearchParams::new_with_str(&dom::window().location().search().ok()?).ok()
}
