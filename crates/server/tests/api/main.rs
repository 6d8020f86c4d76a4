//! Drives a real server over its socket.

mod analysis;
mod client;
mod contract;
mod games;
mod limits;
mod rules;
mod secrecy;
mod store;
mod support;
