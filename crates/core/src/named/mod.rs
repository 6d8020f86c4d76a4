//! The games that are known by name.

mod numbers;

use std::{
    collections::HashSet,
    sync::{LazyLock, OnceLock},
};

use serde::Serialize;
use strum::{Display, EnumString, VariantArray};

use crate::{Board, Code, Notation, Ruleset, RulesetError, Scoring, notation::COLOR_NAMES};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
const DIGITS: &str = "0123456789";

/// `scripts/words.py` makes these lists.
const COMMON_WORDS: &str = include_str!("../../words/common.txt");
const FAMILIAR_WORDS: &str = include_str!("../../words/familiar.txt");
const OBSCURE_WORDS: &str = include_str!("../../words/obscure.txt");

/// A game whose rules, and lists if it has any, are built in.
///
/// ```
/// use mastermind_core::NamedGame;
///
/// let rules = "primel".parse::<NamedGame>()?.ruleset();
/// assert_eq!(rules.secret_count(), 8363);
/// assert_eq!(NamedGame::of(&rules.with_hard()?), Some(NamedGame::Primel));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display, EnumString, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
#[expect(missing_docs, reason = "each has its description")]
pub enum NamedGame {
    Classic,
    Super,
    Holes,
    Blanks,
    BullsAndCows,
    Lock,
    NumberMind,
    Wordle,
    Jotto,
    Nerdle,
    Primel,
    Fallout,
}

impl NamedGame {
    /// The game that has just these rules and symbols, in hard mode or not.
    pub fn of(rules: &Ruleset) -> Option<Self> {
        let is_it = |game: &Self| {
            // What is quick is compared first, so that no other game's list is made.
            game.board() == rules.board()
                && !game.needs_list()
                && game.has_list() == rules.secret_list().is_some()
                && game.built().notation().symbols() == rules.notation().symbols()
                && *game.built() == rules.clone().without_hard()
        };
        Self::VARIANTS.iter().copied().find(is_it)
    }

    /// The name as people write it.
    pub fn title(self) -> &'static str {
        self.words().0
    }

    /// The game in a sentence or two.
    pub fn description(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Classic => ("Mastermind", "Four pegs of six colors."),
            Self::Super => ("Super Mastermind", "Five pegs of eight colors."),
            Self::Holes => (
                "Mastermind with holes",
                "The boxed game's advanced rule: the secret may have holes, which count as a color.",
            ),
            Self::Blanks => (
                "Mastermind with blanks",
                "A guess may leave out pegs, which match nothing. The secret has all four.",
            ),
            Self::BullsAndCows => (
                "Bulls and Cows",
                "A number of four different digits, which does not start with 0.",
            ),
            Self::Lock => ("Lock puzzle", "Three digits."),
            Self::NumberMind => {
                ("Number Mind", "Five digits. A guess is told only how many are in place.")
            }
            Self::Wordle => {
                ("Wordle", "A word whose letters are each marked as in place, elsewhere or absent.")
            }
            Self::Jotto => {
                ("Jotto", "A word. A guess is told only how many letters they have in common.")
            }
            Self::Nerdle => {
                ("Nerdle", "An equation of eight symbols, such as 48-32=16, marked as in Wordle.")
            }
            Self::Primel => ("Primel", "A prime number of five digits, marked as in Wordle."),
            Self::Fallout => (
                "Fallout terminal",
                "One of the words on the screen. A guess is told how many letters are in place.",
            ),
        }
    }

    /// The guesses after which the game is lost, if its own rules say so.
    pub fn attempts(self) -> Option<usize> {
        match self {
            Self::Wordle | Self::Nerdle | Self::Primel => Some(6),
            Self::Fallout => Some(4),
            _ => None,
        }
    }

    /// Whether the player must give the secrets. The list then settles the board and the symbols.
    pub fn needs_list(self) -> bool {
        self == Self::Fallout
    }

    /// The pegs and colors.
    pub fn board(self) -> Board {
        let (pegs, colors) = match self {
            Self::Classic | Self::Blanks => return Board::CLASSIC,
            Self::Super => return Board::SUPER,
            Self::BullsAndCows => return Board::BULLS_AND_COWS,
            Self::Holes => (4, 7),
            Self::Lock => (3, 10),
            Self::NumberMind | Self::Primel => (5, 10),
            Self::Wordle | Self::Jotto => (5, 26),
            Self::Nerdle => (8, 15),
            Self::Fallout => (7, 26),
        };
        Board::new(pegs, colors, true).expect("a board")
    }

    /// The rules. Their lists are made once, and then shared.
    pub fn ruleset(self) -> Ruleset {
        self.built().clone()
    }

    fn built(self) -> &'static Ruleset {
        static BUILT: [OnceLock<Ruleset>; NamedGame::VARIANTS.len()] =
            [const { OnceLock::new() }; NamedGame::VARIANTS.len()];
        BUILT[self as usize].get_or_init(|| self.build().expect("a named game has valid lists"))
    }

    fn build(self) -> Result<Ruleset, RulesetError> {
        let rules = self.without_lists();
        let numbers = match self {
            Self::Wordle | Self::Jotto => {
                let common = codes(&rules, COMMON_WORDS.lines());
                let rare = codes(&rules, FAMILIAR_WORDS.lines().chain(OBSCURE_WORDS.lines()));
                return Ok(rules.with_secrets(common)?.with_guesses(rare)?.with_rare_secrets(true));
            }
            Self::Nerdle => numbers::equations(),
            Self::Primel => numbers::primes(),
            _ => return Ok(rules),
        };
        rules.clone().with_secrets(codes(&rules, numbers.iter().map(String::as_str)))
    }

    /// Whether its secrets are a list that is built in.
    pub fn has_list(self) -> bool {
        matches!(self, Self::Wordle | Self::Jotto | Self::Nerdle | Self::Primel)
    }

    /// The rules on the whole board, which take no time to make.
    pub fn without_lists(self) -> Ruleset {
        let plain = Ruleset::new(self.board());
        let in_symbols = |symbols: &str| {
            let symbols = symbols.parse().expect("symbols");
            Notation::with_symbols(self.board(), symbols).expect("a symbol for each color")
        };
        let scored = |symbols, scoring| Ruleset::from(in_symbols(symbols)).with_scoring(scoring);
        match self {
            Self::Classic | Self::Super | Self::Lock => plain,
            Self::Holes => {
                let spell = |it: Notation, (name, color)| it.with_spelling(name, color);
                COLOR_NAMES.into_iter().zip(0..).fold(in_symbols("123456_"), spell).into()
            }
            Self::Blanks => plain.with_blanks().expect("`_` is no symbol"),
            Self::BullsAndCows => plain.with_no_leading_zero().expect("0 is a color"),
            Self::NumberMind => scored(DIGITS, Scoring::Black),
            Self::Wordle => scored(LETTERS, Scoring::Positional),
            Self::Jotto => scored(LETTERS, Scoring::Total),
            Self::Nerdle => scored("0123456789+-*/=", Scoring::Positional),
            Self::Primel => scored(DIGITS, Scoring::Positional),
            Self::Fallout => scored(LETTERS, Scoring::Black),
        }
    }
}

impl Ruleset {
    /// Whether `code` spells an English word that a usual dictionary has as an entry. Of the rare
    /// secrets, those are the likely ones.
    pub fn is_familiar(&self, code: Code) -> bool {
        static WORDS: LazyLock<HashSet<&str>> =
            LazyLock::new(|| COMMON_WORDS.lines().chain(FAMILIAR_WORDS.lines()).collect());
        WORDS.contains(self.notation().format(code).as_str())
    }
}

fn codes<'a>(rules: &Ruleset, list: impl Iterator<Item = &'a str>) -> Vec<Code> {
    list.map(|code| rules.read_code(code).expect("a built-in list holds codes")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_game_is_known_by_its_rules_and_symbols() {
        for &game in NamedGame::VARIANTS {
            assert_eq!(NamedGame::of(&game.ruleset()), Some(game).filter(|it| !it.needs_list()));
        }
        assert_eq!(NamedGame::of(&Ruleset::new(NamedGame::Holes.board())), None);
        assert_eq!(NamedGame::of(&NamedGame::Wordle.ruleset().with_rare_secrets(false)), None);
    }

    #[test]
    fn the_generated_lists_have_the_sizes_of_the_real_games() {
        let (nerdle, primel) = (NamedGame::Nerdle.ruleset(), NamedGame::Primel.ruleset());
        assert_eq!([nerdle.secret_count(), primel.secret_count()], [17_723, 8363]);
        let is_secret = |text| nerdle.is_secret(nerdle.read_code(text).unwrap());
        assert!(["48-32=16", "9/6*8=12", "1-9+12=4", "10-5-5=0"].into_iter().all(is_secret));
        assert!(!["48-32=17", "10+0+1=9", "0+5+5=10", "2-19=-17"].into_iter().any(is_secret));
    }

    #[test]
    fn a_hole_is_a_color_of_the_secret_and_matches_a_hole() {
        let rules = NamedGame::Holes.ruleset();
        let [secret, guess] = ["1_2_", "red,_,_,4"].map(|it| rules.notation().parse_code(it));
        assert_eq!(rules.scoring().answer(secret.unwrap(), guess.unwrap()).to_string(), "2,1");
    }

    #[test]
    fn only_common_and_polite_words_are_dealt() {
        let rules = NamedGame::Wordle.ruleset();
        let kind = |word| {
            let code = rules.read_code(word).unwrap();
            (rules.is_secret(code), rules.is_guess(code))
        };
        assert_eq!(["crane", "women"].map(kind), [(true, true); 2]);
        assert_eq!(["tares", "tried", "soare", "slave"].map(kind), [(false, true); 4]);
        assert_eq!(["mtzol", "whore"].map(kind), [(false, false); 2]);
    }
}
