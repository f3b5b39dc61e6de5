//! The page's address, and its entries in the browser's history.

use web_sys::{ScrollRestoration, UrlSearchParams};

use crate::app::HistoryEntry;
use crate::app::context::Location;
use crate::dom;

pub(crate) fn location() -> Location {
    let location = dom::window().location();
    Location {
        origin: location.origin().unwrap_or_default(),
        hostname: location.hostname().unwrap_or_default(),
        path: location.pathname().unwrap_or_default(),
        parameter: |query, name| UrlSearchParams::new_with_str(query).ok()?.get(name),
    }
}

pub(crate) fn present_entry() -> HistoryEntry {
    let (window, location) = (dom::window(), dom::window().location());
    let state = window.history().and_then(|history| history.state());
    let without_mark = |part: Result<String, _>| part.unwrap_or_default().chars().skip(1).collect();
    HistoryEntry {
        state: state.ok().and_then(|state| state.as_string()).unwrap_or_default(),
        query: without_mark(location.search()),
        fragment: without_mark(location.hash()),
    }
}

/// `address` is what follows the path.
pub(crate) fn write_entry(is_new: bool, state: &str, address: Option<String>) {
    let (Ok(history), Ok(old)) = (dom::window().history(), dom::window().location().href()) else {
        return;
    };
    // Or Back would move the focus to the dialog whose id is the fragment.
    let _ = history.set_scroll_restoration(ScrollRestoration::Manual);
    let page = old.split(['?', '#']).next().unwrap_or_default();
    let (state, url) = (state.into(), address.map(|address| [page, &address].concat()));
    let _ = if is_new {
        history.push_state_with_url(&state, "", url.as_deref())
    } else {
        history.replace_state_with_url(&state, "", url.as_deref())
    };
}

pub(crate) fn go_back(by: usize) {
    let _ = dom::window().history().and_then(|history| history.go_with_delta(-(by as i32)));
}
