use std::fmt;

use super::Ruleset;
use crate::Scoring;

/// The board, and all that sets the game apart from the standard one on that board, as in
/// `4x10 no repeats, black scoring, no leading zero`.
impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let no_leading = self.no_leading.map(|color| match self.notation.symbol(color) {
            "0" => "no leading zero".to_owned(),
            symbol => format!("no leading {symbol}"),
        });
        let parts = [
            Some(self.board().to_string()),
            (self.scoring != Scoring::Standard).then(|| format!("{} scoring", self.scoring)),
            self.blanks.then(|| "blanks allowed".into()),
            no_leading,
            self.secrets.as_ref().map(|_| "listed secrets".into()),
            self.guesses.as_ref().map(|_| "listed guesses".into()),
        ];
        f.write_str(&Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }
}
