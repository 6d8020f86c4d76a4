//! The API in WebAssembly. A worker hands in a request and the games that it may need, and stores
//! those that changed.

mod backup;
mod browser;
mod panic;

use std::{sync::LazyLock, time::Duration};

use mastermind_api::v1::{Failure, Router};
use serde_json::json;

use crate::browser::Browser;

/// The server's default, so that a search gives up alike in both.
const TIME_LIMIT: Duration = Duration::from_secs(20);

static ROUTER: LazyLock<Router> = LazyLock::new(|| Router::new(TIME_LIMIT));

/// Answers a route of `/api/v1`, or `backup`, as JSON with `status`, `reply` and the games `changed`.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn answer(method: &str, target: &str, body: &str, browser: &str) -> String {
    let mut browser: Browser = serde_json::from_str(browser).expect("what the worker writes");
    let (status, reply) = match (method, target) {
        ("GET", "backup") => (200, backup::export(&browser).to_string()),
        ("POST", "backup") => match backup::import(body, &mut browser) {
            Ok(added) => (200, json!({ "added": added, "warning": browser.unsaved }).to_string()),
            Err(error) => (400, json!(Failure::from(error)).to_string()),
        },
        _ => ROUTER.answer(method, target, body, &mut browser),
    };
    format!(r#"{{"status":{status},"reply":{reply},"changed":{}}}"#, json!(browser.changed))
}
