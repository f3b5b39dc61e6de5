//! The site's files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tower_http::compression::CompressionLayer;
use tower_http::services::ServeDir;

pub(super) fn routes(folder: PathBuf) -> Router {
    Router::new()
        .fallback_service(ServeDir::new(&folder))
        .layer(middleware::from_fn_with_state(folder.into(), guard))
        .layer(CompressionLayer::new())
}

/// `ServeDir` refuses `..`, but would follow a link out of the folder, or serve `.git`. No file of
/// the site has a name that needs escapes.
async fn guard(State(folder): State<Arc<Path>>, request: Request, next: Next) -> Response {
    let path = request.uri().path();
    let index = if path.ends_with('/') { "index.html" } else { "" };
    let file = folder.join([path.trim_start_matches('/'), index].concat());
    let is_within = tokio::fs::canonicalize(file).await.is_ok_and(|it| it.starts_with(&folder));
    if !is_within || path.contains("/.") || path.contains('%') {
        return StatusCode::NOT_FOUND.into_response();
    }
    let mut response = next.run(request).await;
    // Or a reload could pair a new module with an old script.
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}
