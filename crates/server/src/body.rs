//! The body of a request, within its limits.

use http_body_util::{BodyExt, Limited};
use hyper::{body::Incoming, header::CONTENT_TYPE, http::request::Parts};
use mastermind_api::{Error, ErrorKind, routes::Failure};
use serde::{Deserialize, de::IgnoredAny};
use tower_http::timeout::{DeadlineBody, TimeoutError};

use crate::limits::{MAX_BODY, MAX_BODY_WITH_LIST, READ_TIME};

pub(crate) type Body = DeadlineBody<Incoming>;

pub(crate) async fn read(body: Body) -> Result<String, Failure> {
    let limit =
        |status, message| Err(Failure { error: Error::new(ErrorKind::Limit, message), status });
    match Limited::new(body, MAX_BODY_WITH_LIST).collect().await.map(|body| body.to_bytes()) {
        Ok(bytes) if bytes.len() <= MAX_BODY || holds_a_list(&bytes) => {
            Ok(String::from_utf8(bytes.into()).map_err(Error::input)?)
        }
        Err(error) if error.is::<TimeoutError>() => {
            limit(408, format!("a request's body must arrive within {} s", READ_TIME.as_secs()))
        }
        _ => {
            let (usual, with_list) = (MAX_BODY >> 10, MAX_BODY_WITH_LIST >> 20);
            limit(
                413,
                format!("a request's body has at most {usual} KiB, or {with_list} MiB with a list"),
            )
        }
    }
}

/// A form on another site can send only other types, so this also keeps such forms out.
pub(crate) fn expect_json(head: &Parts) -> Result<(), Failure> {
    let given = head.headers.get(CONTENT_TYPE).and_then(|value| value.to_str().ok());
    let media_type = given.and_then(|given| given.split(';').next()).unwrap_or_default();
    if media_type.trim().eq_ignore_ascii_case("application/json") {
        return Ok(());
    }
    Err(Failure {
        error: Error::input("send the body with `Content-Type: application/json`"),
        status: 415,
    })
}

fn holds_a_list(body: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Lists {
        secret_list: Option<IgnoredAny>,
        guess_list: Option<IgnoredAny>,
    }
    serde_json::from_slice(body).is_ok_and(|it: Lists| it.secret_list.or(it.guess_list).is_some())
}
