//! The page's files. A release build holds them; a debug build reads them at each request.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

#[derive(rust_embed::Embed)]
#[folder = "ui"]
struct Page;

pub async fn serve(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let is_plain = |part: &str| !part.starts_with('.') && !part.contains(['\\', ':']);
    let kind = content_type(path).filter(|_| path.split('/').all(is_plain));
    match kind.and_then(|kind| Some((kind, Page::get(path)?))) {
        Some((kind, file)) => ([(header::CONTENT_TYPE, kind)], file.data).into_response(),
        None => (StatusCode::NOT_FOUND, "There is no such page.\n").into_response(),
    }
}

fn content_type(path: &str) -> Option<&'static str> {
    Some(match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}
