use serde::Serialize;
use strum::{Display, EnumString, VariantArray};

/// How much work [`Strategy::Auto`](crate::Strategy::Auto) spends on a move.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Effort {
    /// An eighth of normal.
    Low,
    /// Enough for the averages that the manual states.
    #[default]
    Normal,
    /// Eight times normal.
    High,
}

impl Effort {
    /// What this effort makes of the normal amount of `work`.
    pub(super) const fn scale(self, work: u64) -> u64 {
        match self {
            Self::Low => work / 8,
            Self::Normal => work,
            Self::High => work * 8,
        }
    }
}
