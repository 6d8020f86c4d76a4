//! Replies and refusals as HTTP responses.

use std::{fmt::Display, time::Duration};

use http_body_util::Full;
use hyper::{
    body::Bytes,
    header::{CONTENT_TYPE, RETRY_AFTER},
};
use mastermind_api::{Cause, Error, ErrorKind, routes::Failure, to_json};

pub(crate) type Response = hyper::Response<Full<Bytes>>;

pub(crate) fn json(status: u16, body: String) -> Response {
    let head = hyper::Response::builder().status(status).header(CONTENT_TYPE, "application/json");
    head.body(body.into()).expect("a status has three digits")
}

pub(crate) fn refusal(failure: Failure) -> Response {
    let mut response = json(failure.status, to_json(&failure));
    if let Some(Cause::Busy(wait)) = failure.error.cause {
        let seconds = wait.as_secs().saturating_add((wait.subsec_nanos() > 0).into());
        response.headers_mut().insert(RETRY_AFTER, seconds.into());
    }
    response
}

/// A limit that the same request may pass later.
pub(crate) fn busy(message: impl Display, retry_after: Duration) -> Error {
    Error::new(ErrorKind::Limit, message).caused_by(Cause::Busy(retry_after))
}

/// The error of a job that panicked. The panic's message is on standard error.
pub(crate) fn internal() -> Error {
    Error::new(ErrorKind::Internal, "the server failed at this request; its log says why")
}
