//! Who may send requests, and how often.

use std::net::IpAddr;

use hyper::http::{request::Parts, uri::Authority};
use mastermind_api::{Error, ErrorKind, Result};
use mastermind_core::quote;

use crate::{Settings, rate::Rate, response::busy};

pub(crate) struct Guard {
    names: Vec<String>,
    is_local: bool,
    max_rate: u32,
    rate: Rate,
}

impl Guard {
    pub(crate) fn new(settings: &Settings, listening_on: IpAddr) -> Self {
        let names = settings.allowed_hosts.iter().chain([&settings.host]);
        Self {
            names: names.filter_map(|name| host_name(name)).chain(["localhost".into()]).collect(),
            is_local: listening_on.is_loopback(),
            max_rate: settings.max_rate.get(),
            rate: Rate::new(settings.max_rate),
        }
    }

    pub(crate) fn admit(&self, sender: IpAddr, head: &Parts) -> Result<()> {
        self.check_source(head).map_err(|message| Error::new(ErrorKind::Forbidden, message))?;
        self.rate.admit(sender).map_err(|wait| {
            busy(format!("too many requests: the limit is {} a second", self.max_rate), wait)
        })
    }

    /// Keeps out other sites' pages, and those whose name was pointed at this machine.
    fn check_source(&self, head: &Parts) -> Result<(), String> {
        let header = |name| head.headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = header("host").unwrap_or_default();
        if !host_name(host).is_some_and(|name| self.serves(&name)) {
            let host = quote(host);
            return Err(format!("this server does not answer to {host}: see --allow-host"));
        }
        let is_own = |origin: &str| {
            let site = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
            site.is_some_and(|site| site.eq_ignore_ascii_case(host))
        };
        // A link may lead to the page from anywhere, but an image sends no origin.
        let is_foreign = matches!(header("sec-fetch-site"), Some("cross-site" | "same-site"));
        if !header("origin").is_none_or(is_own) || is_foreign && head.uri.path().contains("/v1/") {
            return Err("this server takes no requests from other sites' pages".to_owned());
        }
        Ok(())
    }

    /// Only a name can be pointed elsewhere, so an address needs no permission.
    fn serves(&self, name: &str) -> bool {
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.is_loopback() || !self.is_local)
            || self.names.iter().any(|known| known == name)
    }
}

/// A `Host` header without its port, in lower case.
fn host_name(host: &str) -> Option<String> {
    let authority: Authority = host.parse().ok().filter(|_| !host.contains('@'))?;
    Some(authority.host().to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_public_server_answers_to_any_address_but_not_to_any_name() {
        let guard = |address: &str| Guard::new(&Settings::default(), address.parse().unwrap());
        let names = ["localhost", "[::1]", "192.0.2.7", "example.com"];
        assert_eq!(names.map(|name| guard("0.0.0.0").serves(name)), [true, true, true, false]);
        assert_eq!(names.map(|name| guard("127.0.0.1").serves(name)), [true, true, false, false]);
    }
}
