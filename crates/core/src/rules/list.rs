use std::{
    fmt,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use crate::Code;

/// Distinct codes in symbol order. Positions are used as keys of maps, so the codes are shared and
/// their hash is stored: cloning, hashing and comparing with a clone take constant time.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct List(Arc<(u64, Vec<Code>)>);

impl List {
    pub(super) fn new(codes: Vec<Code>) -> Self {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(&codes);
        Self(Arc::new((hash, codes)))
    }

    pub(super) fn codes(&self) -> &[Code] {
        &self.0.1
    }

    /// Whether `code` is listed, or would be with its blanks filled.
    pub(super) fn holds(&self, code: Code) -> bool {
        if !code.has_blank() {
            return self.codes().binary_search(&code).is_ok();
        }
        let fills = |(&own, &listed): (&u8, &u8)| own == Code::BLANK || own == listed;
        self.codes().iter().any(|listed| code.colors().iter().zip(listed.colors()).all(fills))
    }
}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.0.hash(state);
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} codes", self.codes().len())
    }
}
