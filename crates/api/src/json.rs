//! Requests and replies as JSON.

use serde::{Deserialize, Deserializer, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

use crate::{Error, Result, RuleOptions, Search, Strategy, Turns};

/// Reads a request from a JSON object.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    /// Serde forgets the path inside a flattened part, so each such part is read again by itself.
    fn locate(error: Error, fields: &Value) -> Error {
        let parts = [
            read::<RuleOptions>(fields).err(),
            read::<Turns>(fields).err(),
            read::<Search>(fields).err(),
            read::<Strategy>(fields).err(),
        ];
        parts.into_iter().flatten().find(|part| part.message == error.message).unwrap_or(error)
    }
    let fields: Value = serde_json::from_str::<Map<_, _>>(json).map_err(Error::input)?.into();
    read(&fields).map_err(|error| locate(error, &fields))
}

/// Reads a request from the query of an address.
pub(crate) fn from_query<T: DeserializeOwned>(query: &str) -> Result<T> {
    read(serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes())))
}

fn read<'de, T: Deserialize<'de>>(fields: impl Deserializer<'de>) -> Result<T> {
    serde_path_to_error::deserialize(fields).map_err(|error| {
        let field = error.path().iter().next().map(ToString::to_string);
        Error { field, ..Error::usage(error.inner()) }
    })
}

/// Writes a reply.
pub fn to_json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).expect("every key of a reply is a string")
}
