//! Hands a panic's message to the worker. WebAssembly itself would only say "unreachable".
#![cfg(target_family = "wasm")]

use wasm_bindgen::{prelude::wasm_bindgen, throw_str};

/// Runs when the module is instantiated. The exception unwinds nothing in Rust, so the worker must
/// not use the instance again.
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| throw_str(&panic.to_string())));
}
