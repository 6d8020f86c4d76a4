//! Reading the fields of a request. Each reader names its field when it refuses.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr, time::Duration};

use mastermind_core::quote;
use mastermind_engine::exact::Search;
use mastermind_game::Day;
use serde::{Deserialize, Deserializer, de};
use strum::VariantArray;

use crate::{Error, Result};

/// Reads a value of an enum by its name, in either case.
pub(crate) fn named<'de, D, T>(input: D) -> Result<Option<T>, D::Error>
where
    D: Deserializer<'de>,
    T: FromStr + VariantArray + Display,
{
    let unknown = |name: &str| {
        let known: Vec<_> = T::VARIANTS.iter().map(T::to_string).collect();
        de::Error::custom(format!("{} is not one of {}", quote(name), known.join(", ")))
    };
    let name = Option::<String>::deserialize(input)?;
    name.map(|name| name.parse().map_err(|_| unknown(&name))).transpose()
}

pub(crate) fn parse<T: FromStr<Err: Display>>(field: &'static str, text: &str) -> Result<T> {
    text.parse().map_err(|error| Error::usage(error).in_field(field))
}

pub(crate) fn optional<T: FromStr<Err: Display>>(
    field: &'static str,
    text: &Option<String>,
) -> Result<Option<T>> {
    text.as_deref().map(|text| parse(field, text)).transpose()
}

pub(crate) fn within(
    field: &'static str,
    count: Option<usize>,
    range: RangeInclusive<usize>,
) -> Result<Option<usize>> {
    let Some(count) = count.filter(|count| !range.contains(count)) else { return Ok(count) };
    let message = format!("give a number from {} to {}, not {count}", range.start(), range.end());
    Err(Error::usage(message).in_field(field))
}

pub(crate) fn seconds(
    field: &'static str,
    given: Option<f64>,
    usual: Duration,
) -> Result<Duration> {
    match given {
        None => Ok(usual),
        Some(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        Some(_) => Err(Error::usage("give a number of seconds above 0").in_field(field)),
    }
}

/// Reads `today` or a date.
pub(crate) fn day(text: &str) -> Result<Day> {
    if text == "today" { Ok(Day::today()) } else { parse("day", text) }
}

/// The largest limit on memory, in MiB.
pub const MAX_MEMORY_MIB: usize = 1 << 24;

pub(crate) fn memory_bytes(mib: Option<usize>) -> Result<usize> {
    let mib = within("memory_limit", mib, 1..=MAX_MEMORY_MIB)?;
    Ok(mib.map_or(Search::DEFAULT_MEMORY_LIMIT, |mib| mib.saturating_mul(1 << 20)))
}
