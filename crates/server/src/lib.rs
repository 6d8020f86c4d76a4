//! The Mastermind web app and its HTTP API.
//!
//! ```
//! use mastermind_server::{Server, Settings};
//!
//! let mut settings = Settings::default();
//! settings.port = 0;
//! let server = Server::bind(settings)?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//!
//! let stopper = server.stopper();
//! let serving = std::thread::spawn(move || server.run());
//! stopper.stop();
//! serving.join().unwrap();
//! # Ok::<(), std::io::Error>(())
//! ```

#![forbid(unsafe_code)]

mod app;
mod body;
mod guard;
mod keeper;
mod limits;
mod openapi;
mod page;
mod queue;
mod rate;
mod response;
mod searches;
mod server;
mod settings;

pub use server::{Server, Stopper};
pub use settings::Settings;
