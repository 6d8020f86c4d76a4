//! The page's files, which are built into the binary.

use hyper::{
    HeaderMap, StatusCode,
    header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH},
};
use mastermind_api::{Error, ErrorKind, Result};
use mastermind_core::quote;

use crate::response::Response;

pub(crate) fn file(method: &str, path: &str, headers: &HeaderMap) -> Result<Response> {
    let Some(file) = mastermind_web::file(path).filter(|_| method == "GET") else {
        let message = format!("there is no {method} {}: see /api/openapi.json", quote(path));
        return Err(Error::new(ErrorKind::NotFound, message));
    };
    // The browser asks each time, so an upgrade never mixes old scripts with new ones.
    let head = hyper::Response::builder().header(ETAG, file.etag).header(CACHE_CONTROL, "no-cache");
    let response = match headers.get(IF_NONE_MATCH).is_some_and(|cached| *cached == file.etag) {
        true => head.status(StatusCode::NOT_MODIFIED).body("".into()),
        false => head.header(CONTENT_TYPE, file.content_type).body(file.bytes.into()),
    };
    Ok(response.expect("the headers of the page are plain text"))
}
