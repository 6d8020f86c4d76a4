use std::{num::NonZeroU32, path::PathBuf, time::Duration};

/// How a [`Server`](crate::Server) runs. Start from the default, which stores nothing.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The address or name to listen on. By default the loopback address.
    pub host: String,
    /// The port to listen on. 0 picks a free one.
    pub port: u16,
    /// Further names under which browsers may reach the server.
    pub allowed_hosts: Vec<String>,
    /// The folder of the store. Without one, games last as long as the server.
    pub folder: Option<PathBuf>,
    /// Makes the secrets repeatable, and so every game practice.
    pub seed: Option<u64>,
    /// The most games that may be running.
    pub max_games: usize,
    /// The requests that one address may send each second, on average.
    pub max_rate: NonZeroU32,
    /// The longest that a search may take.
    pub time_limit: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            host: "127.0.0.1".to_owned(),
            port: 4646,
            allowed_hosts: Vec::new(),
            folder: None,
            seed: None,
            max_games: 10_000,
            max_rate: const { NonZeroU32::new(1000).unwrap() },
            time_limit: Duration::from_secs(20),
        }
    }
}
