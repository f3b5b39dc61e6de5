//! Where the page is served from.

/// In the parts of `window.location`.
pub(crate) struct Location {
    pub(crate) origin: String,
    pub(crate) hostname: String,
    pub(crate) path: String,
    /// Finds a name in a query. It is the browser's, which spares the first download 1.5 kB.
    pub(crate) parameter: fn(query: &str, name: &str) -> Option<String>,
}

impl Location {
    /// Whether its address means another place to every machine.
    pub(crate) fn is_loopback(&self) -> bool {
        let name = self.hostname.as_str();
        ["localhost", "[::1]", "0.0.0.0"].contains(&name)
            || name.starts_with("127.")
            || name.ends_with(".localhost")
    }

    /// Empty for a page that is a file, whose links are then only what goes after an address.
    pub(crate) fn address(&self) -> String {
        if self.origin.starts_with("http") {
            [&*self.origin, &self.path].concat()
        } else {
            String::new()
        }
    }
}
