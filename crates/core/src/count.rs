use std::fmt;

use serde::{Serialize, Serializer};

use crate::narrow;

/// A number of codes, which on a large board may be known only roughly.
///
/// In JSON it is a whole number if it is exact and below 2^53, and else a float.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    /// Counted in full.
    Exact(u128),
    /// Estimated from a sample.
    Estimate(f64),
}

impl Count {
    /// The count, if it is exact.
    pub fn exact(self) -> Option<u128> {
        match self {
            Self::Exact(count) => Some(count),
            Self::Estimate(_) => None,
        }
    }

    /// The nearest float.
    pub fn approximate(self) -> f64 {
        match self {
            Self::Exact(count) => count as f64,
            Self::Estimate(count) => count,
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Exact(count) => count.to_string(),
            Self::Estimate(count) if count < 1e6 => format!("about {count:.0}"),
            Self::Estimate(count) => format!("about {count:.1e}"),
        })
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Exact(count) if count < 1 << 53 => serializer.serialize_u64(narrow(count)),
            _ => serializer.serialize_f64(self.approximate()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_small_exact_counts_are_whole_numbers_in_json() {
        let json = |count| serde_json::to_value::<Count>(count).unwrap();
        assert!(json(Count::Exact((1 << 53) - 1)).is_u64());
        assert!(json(Count::Exact(1 << 53)).is_f64());
        assert!(json(Count::Estimate(12.0)).is_f64());
    }
}
