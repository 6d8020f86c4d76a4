//! Stands in for Rust's test harness, which on `wasm32-unknown-unknown` can neither read its
//! arguments nor print. It runs the test that `host.mjs` asks for.

#![feature(internal_output_capture, test)]
#![allow(internal_features)]

extern crate test;

use std::{cell::RefCell, io, panic, sync::Arc};

use test::{ShouldPanic, TestDesc, TestDescAndFn, TestFn};

#[link(wasm_import_module = "./host.mjs")]
unsafe extern "C" {
    /// Hands over one text, for the next call of `offer` or `fail` to take.
    fn push(start: *const u8, length: usize);
    /// Takes a test's name, why it is ignored and what it must panic with. Says whether to run it.
    safe fn offer(is_ignored: bool, must_panic: bool) -> bool;
    /// Takes a failure's message, and what the test printed.
    safe fn fail();
}

fn send(texts: &[&str]) {
    for text in texts {
        // SAFETY: the host only reads these bytes, and before it returns.
        unsafe { push(text.as_ptr(), text.len()) }
    }
}

type Test = (TestDesc, fn() -> Result<(), String>);

thread_local!(static TESTS: RefCell<Vec<Test>> = RefCell::default());

/// What `main` calls. That happens while the module is instantiated, when the host cannot read its
/// memory yet, so the tests are only noted.
pub fn register(tests: &[&TestDescAndFn]) {
    let test = |test: &&TestDescAndFn| match test.testfn {
        TestFn::StaticTestFn(function) => (test.desc.clone(), function),
        _ => panic!("only functions marked #[test] can run here"),
    };
    TESTS.set(tests.iter().map(test).collect());
}

/// Offers the host each test, and runs those that it wants.
#[unsafe(no_mangle)]
pub extern "C" fn run_tests() {
    let printed = Arc::default();
    io::set_output_capture(Some(Arc::clone(&printed)));
    panic::set_hook(Box::new(move |panic| {
        let printed = printed.try_lock().map(|bytes| bytes.clone()).unwrap_or_default();
        send(&[&panic.to_string(), &String::from_utf8_lossy(&printed)]);
        fail();
    }));
    for (about, test) in TESTS.take() {
        let expected = match about.should_panic {
            ShouldPanic::YesWithMessage(message) => message,
            ShouldPanic::Yes | ShouldPanic::No => "",
        };
        send(&[about.name.as_slice(), about.ignore_message.unwrap_or_default(), expected]);
        if offer(about.ignore, about.should_panic != ShouldPanic::No) {
            test().unwrap_or_else(|error| panic!("{error}"));
        }
    }
}
