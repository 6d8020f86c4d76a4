//! The page's files, which are built into the binary.

use axum::{
    http::{
        HeaderMap, Method, StatusCode, Uri,
        header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH},
    },
    response::{IntoResponse, Response},
};
use mastermind_api::Kind;
use mastermind_core::quote;

use crate::refusal::Refusal;

pub(crate) async fn file(method: Method, uri: Uri, headers: HeaderMap) -> Response {
    let Some(file) =
        mastermind_web::file(uri.path()).filter(|_| matches!(method, Method::GET | Method::HEAD))
    else {
        let message = format!("there is no {method} {}: see /api/openapi.json", quote(uri.path()));
        return Refusal::new(Kind::NotFound, message).into_response();
    };
    let is_cached = headers.get(IF_NONE_MATCH).is_some_and(|cached| *cached == file.etag);
    // The browser asks each time, so an upgrade never mixes old scripts with new ones.
    let caching = [(ETAG, file.etag), (CACHE_CONTROL, "no-cache")];
    if is_cached {
        return (StatusCode::NOT_MODIFIED, caching).into_response();
    }
    (caching, [(CONTENT_TYPE, file.content_type)], file.bytes).into_response()
}
