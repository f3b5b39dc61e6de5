//! A chat shows a link's picture only if the page gives its whole address, which no build can know.

use axum::body::Bytes;
use axum::http::{HeaderMap, header};

const ATTRIBUTE: &str = "content=\"";
const PICTURE: &str = "preview.png\"";

/// Of the site's folder, as the client has named it. `None` if that is no plain address.
pub(super) fn site_address(request: &HeaderMap) -> Option<String> {
    let first = |name: &str| Some(request.get(name)?.to_str().ok()?.split(',').next()?.trim());
    let host = first("x-forwarded-host").or(first(header::HOST.as_str()))?;
    // A proxy that does not say is taken to do the TLS, which is what it is there for.
    let is_plain =
        first("x-forwarded-proto").map_or(first("x-forwarded-for").is_none(), |it| it == "http");
    let folder = first("x-forwarded-prefix").unwrap_or_default().trim_end_matches('/');
    let address = format!("{}://{host}{folder}/", if is_plain { "http" } else { "https" });
    let is_safe = address.bytes().all(|it| it.is_ascii_alphanumeric() || b":/.-_[]".contains(&it));
    is_safe.then_some(address)
}

pub(super) fn with_address(page: Bytes, site: &str) -> Bytes {
    let Ok(text) = str::from_utf8(&page) else { return page };
    text.replace(&format!("{ATTRIBUTE}{PICTURE}"), &format!("{ATTRIBUTE}{site}{PICTURE}")).into()
}
