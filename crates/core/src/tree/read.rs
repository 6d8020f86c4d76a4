//! Reading a tree file.
//!
//! JSON's fields come in any order, so the text is read in passes: the version, which says what the
//! rest means; the position, which says what a code and an answer are; then the nodes.

use std::{
    collections::BTreeMap,
    fmt,
    io::{self, Read},
    marker::PhantomData,
};

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, Error as _, IgnoredAny, MapAccess, Visitor},
};

use super::{FORMAT, MAX_DEPTH, MAX_FILE_BYTES, Node, Tree, VERSION};
use crate::{Answer, Code, EncodingError, Position, Ruleset, decode, quote};

/// Why a file is not a tree.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The bytes could not be had.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There are more than [`MAX_FILE_BYTES`].
    #[error("a tree file has at most {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// The bytes are not text.
    #[error(transparent)]
    Encoding(#[from] EncodingError),
    /// The text stops short.
    #[error("the file is truncated: it ends on line {0}, before the tree does")]
    Truncated(usize),
    /// The text is JSON, but of another kind.
    #[error("this is not a tree file: it lacks \"format\": \"{FORMAT}\"")]
    OtherFormat,
    /// A later release wrote it.
    #[error(
        "the tree file is of version {0}, newer than version {VERSION}, which this release reads"
    )]
    Newer(u64),
    /// Anything else, with its cause and place.
    #[error("{}", crate::printable(.0))]
    Malformed(String),
}

impl Tree {
    /// Reads a tree file to its end. Whether the tree wins is for [`verify`](super::verify()) to say.
    pub fn read(mut input: impl Read) -> Result<Self, ReadError> {
        Self::read_at_most(&mut input, MAX_FILE_BYTES)
    }

    pub(super) fn read_at_most(input: &mut dyn Read, limit: u64) -> Result<Self, ReadError> {
        let mut bytes = Vec::new();
        if input.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
            return Err(ReadError::TooLarge);
        }
        let text = decode(&bytes)?;

        let Label { format, version } = parse(&text, PhantomData)?;
        let position: Position = match version {
            _ if format.as_deref() != Some(FORMAT) => return Err(ReadError::OtherFormat),
            Some(1..=VERSION) => parse(&text, PhantomData)?,
            Some(newer) if newer > VERSION => return Err(ReadError::Newer(newer)),
            _ => {
                return Err(ReadError::Malformed(format!(
                    "\"version\" must be from 1 to {VERSION}"
                )));
            }
        };
        if position.turns().len() > MAX_DEPTH {
            return Err(ReadError::Malformed(format!("there are more than {MAX_DEPTH} turns")));
        }
        let root = parse(&text, Any(Body(position.rules())))?;
        Ok(Self::new(position, root))
    }
}

fn parse<'de, S: DeserializeSeed<'de>>(text: &'de str, seed: S) -> Result<S::Value, ReadError> {
    let mut json = serde_json::Deserializer::from_str(text);
    seed.deserialize(&mut json).and_then(|value| json.end().map(|()| value)).map_err(|error| {
        if error.is_eof() {
            ReadError::Truncated(error.line())
        } else if error.is_syntax() {
            ReadError::Malformed(format!("this is not valid JSON: {error}"))
        } else {
            ReadError::Malformed(error.to_string())
        }
    })
}

#[derive(Deserialize)]
#[serde(expecting = "a tree file, which is a JSON object")]
struct Label {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Root,
    Guess,
    Next,
    #[serde(other)]
    Unknown,
}

/// Hands a visitor whatever value comes next.
struct Any<V>(V);

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Any<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<V::Value, D::Error> {
        json.deserialize_any(self.0)
    }
}

/// Declares what a visitor makes and expects.
macro_rules! reads {
    ($value:ty, $expected:literal) => {
        type Value = $value;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str($expected)
        }
    };
}

fn set_once<T, E: de::Error>(slot: &mut Option<T>, name: &'static str, value: T) -> Result<(), E> {
    slot.replace(value).map_or(Ok(()), |_| Err(E::duplicate_field(name)))
}

struct Body<'a>(&'a Ruleset);

impl<'de> Visitor<'de> for Body<'_> {
    reads!(Option<Node>, "a tree file, which is a JSON object");

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Option<Node>, A::Error> {
        let (mut root, node) = (None, Subtree { rules: self.0, depth: 1 });
        while let Some(field) = map.next_key()? {
            match field {
                Field::Root => set_once(&mut root, "root", map.next_value_seed(Any(node))?)?,
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        root.ok_or_else(|| A::Error::missing_field("root"))
    }
}

/// A node, or `null` for none.
#[derive(Clone, Copy)]
struct Subtree<'a> {
    rules: &'a Ruleset,
    depth: usize,
}

impl<'de> Visitor<'de> for Subtree<'_> {
    reads!(Option<Node>, "a node: an object with a guess");

    fn visit_unit<E: de::Error>(self) -> Result<Option<Node>, E> {
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Option<Node>, A::Error> {
        if self.depth > MAX_DEPTH {
            let reason = format!("the tree is nested more than {MAX_DEPTH} guesses deep");
            return Err(A::Error::custom(reason));
        }
        let (mut guess, mut next) = (None, None);
        let (code, branches) =
            (Guess(self.rules), Branches(Self { depth: self.depth + 1, ..self }));
        while let Some(field) = map.next_key()? {
            match field {
                Field::Guess => set_once(&mut guess, "guess", map.next_value_seed(Any(code))?)?,
                Field::Next => set_once(&mut next, "next", map.next_value_seed(Any(branches))?)?,
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        let guess = guess.ok_or_else(|| A::Error::missing_field("guess"))?;
        Ok(Some(Node::new(guess, next.unwrap_or_default())))
    }
}

#[derive(Clone, Copy)]
struct Branches<'a>(Subtree<'a>);

impl<'de> Visitor<'de> for Branches<'_> {
    reads!(Vec<(Answer, Node)>, "an object with a node for each answer");

    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut branches = BTreeMap::new();
        let (scoring, pegs) = (self.0.rules.scoring(), self.0.rules.board().pegs());
        while let Some(text) = map.next_key::<String>()? {
            let answer = scoring.read_answer(&text, pegs).map_err(A::Error::custom)?;
            if answer.is_win(pegs) {
                let reason = format!("{} is the winning answer, which has no branch", quote(&text));
                return Err(A::Error::custom(reason));
            }
            if branches.contains_key(&answer) {
                return Err(A::Error::custom(format!("the answer {answer} has two branches")));
            }
            branches.extend(map.next_value_seed(Any(self.0))?.map(|node| (answer, node)));
        }
        Ok(branches.into_iter().collect())
    }
}

#[derive(Clone, Copy)]
struct Guess<'a>(&'a Ruleset);

impl Visitor<'_> for Guess<'_> {
    reads!(Code, "a code in quotes");

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Code, E> {
        let code = self.0.read_code(text).map_err(Into::into);
        code.and_then(|code| self.0.check_guess(code).map(|()| code))
            .map_err(|error| E::custom(format!("guess {}: {error}", quote(text))))
    }
}
