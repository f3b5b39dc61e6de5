//! Keeps the pages of other sites out of the rooms.

use axum::http::{HeaderMap, HeaderValue, header};

use crate::text::safe;

/// A browser always names the page's origin, and lets no page add a header to a WebSocket. Other
/// programs have no page to be tricked by. The error is for the log.
pub(super) fn check(headers: &HeaderMap) -> Result<(), String> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let host = headers.get(header::HOST);
    let lines = host.into_iter().chain(headers.get_all("x-forwarded-host"));
    let mut hosts = lines.filter_map(|it| it.to_str().ok()).flat_map(|it| it.split(','));
    if origin.to_str().is_ok_and(|origin| hosts.any(|host| is_at(origin, host.trim()))) {
        return Ok(());
    }
    Err(format!(
        "Origin is \"{}\" but Host is \"{}\". If that page is yours, have the proxy pass on the \
         browser's Host, with its port, as Host or X-Forwarded-Host",
        shown(origin),
        host.map(shown).unwrap_or_default(),
    ))
}

fn is_at(origin: &str, host: &str) -> bool {
    let Some((scheme, own)) = origin.split_once("://") else { return false };
    // An origin leaves its scheme's usual port out, and a proxy may not.
    let usual_port = if scheme == "https" { ":443" } else { ":80" };
    own.eq_ignore_ascii_case(host.strip_suffix(usual_port).unwrap_or(host))
}

fn shown(value: &HeaderValue) -> String {
    format!("{:.80}", safe(&String::from_utf8_lossy(value.as_bytes())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn checked(origin: &str, host: &str, forwarded: &str) -> Result<(), String> {
        let lines = [("origin", origin), ("host", host), ("x-forwarded-host", forwarded)];
        let lines = lines.into_iter().filter(|(_, value)| !value.is_empty());
        let value = |text: &str| HeaderValue::from_bytes(text.as_bytes()).unwrap();
        check(&lines.map(|(name, it)| (name.parse().unwrap(), value(it))).collect())
    }

    #[test]
    fn an_origin_must_be_the_host_or_a_forwarded_one() {
        for (origin, host, forwarded, is_own) in [
            ("", "a.example", "", true),
            ("https://a.example", "A.example", "", true),
            ("https://a.example", "a.example:443", "", true),
            ("https://a.example:8443", "inner", "a.example:8443, middle", true),
            ("http://a.example", "a.example:443", "", false),
            ("https://a.example:8443", "a.example", "", false),
            ("https://b.example", "inner", "a.example", false),
            ("https://a.example", "", "", false),
            ("null", "null", "", false),
        ] {
            assert_eq!(checked(origin, host, forwarded).is_ok(), is_own, "{origin} at {host}");
        }
    }

    #[test]
    fn the_cause_is_short_and_safe() {
        let cause =
            checked(&format!("http://\u{9b}2J{}", "x".repeat(999)), "inner", "").unwrap_err();
        assert!(
            cause.contains("\"http://�2Jx") && cause.contains("\"inner\"") && cause.len() < 300
        );
    }
}
