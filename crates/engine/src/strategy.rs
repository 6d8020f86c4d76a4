use serde::Serialize;
use strum::{Display, EnumString, VariantArray};

/// A way to choose guesses. Ties go to a candidate, then to the lowest code in symbol order.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Strategy {
    /// The lowest candidate.
    First,
    /// The smallest largest part.
    Knuth,
    /// The most parts.
    MostParts,
    /// The least sum of squared part sizes.
    ExpectedSize,
    /// The least sum of n·log n over part sizes.
    Entropy,
    /// The least total, by exact search.
    Optimal,
    /// The strongest method that fits a fixed amount of work.
    #[default]
    Auto,
}
