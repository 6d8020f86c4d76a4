//! The lines that a judge sends to a bot. A bot's own lines are plain codes.
//!
//! The standard game is sent in version 1, which names only a board. Any other is sent in version
//! 2, which adds the lists, further words on the `game` line, and each scoring's own answers.

use mastermind_core::{Answer, Board, BoardError, Ruleset, quote};
use serde_json::json;

/// The most bytes in a line, in either direction.
pub const MAX_LINE: usize = 64 << 10;

const VERSION: &str = "version=2";

/// Why a line is not of the protocol.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    /// Neither a game nor an answer.
    #[error("{} is neither a game, such as `game 4 6 repeats`, nor an answer, such as `1 0`", quote(.0))]
    Unknown(String),
    /// A game on no legal board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A line of version 2 whose rules or answer are impossible.
    #[error("{0}")]
    Rules(String),
}

/// The lines that a new process gets before its first game.
pub(crate) fn list_lines(rules: &Ruleset) -> impl Iterator<Item = String> {
    let lists = [("secret", rules.secret_list()), ("guess", rules.guess_list())];
    lists.into_iter().flat_map(move |(label, codes)| {
        codes
            .into_iter()
            .flatten()
            .map(move |&code| format!("{label} {}", rules.notation().format(code)))
    })
}

/// The line that starts a game.
pub(crate) fn game_line(rules: &Ruleset) -> String {
    let (board, notation) = (rules.board(), rules.notation());
    let repeats = if board.repeats() { "repeats" } else { "distinct" };
    let mut words = vec![format!("game {} {} {repeats}", board.pegs(), board.colors())];
    if !rules.is_standard() {
        words.extend([VERSION.to_owned(), format!("scoring={}", rules.scoring())]);
        words.push(format!("symbols={}", notation.symbols().join(",")));
        words.extend(rules.blanks().then(|| "blanks".to_owned()));
        words.extend(rules.hard().then(|| "hard".to_owned()));
        words.extend(rules.no_leading().map(|it| format!("no-leading={}", notation.symbol(it))));
    }
    words.join(" ")
}

/// The line that answers a guess.
pub(crate) fn answer_line(answer: Answer) -> String {
    match answer {
        Answer::Pair(black, white) => format!("{black} {white}"),
        _ => answer.to_string(),
    }
}

/// A bot's side of the protocol, in either version.
///
/// ```
/// use mastermind_core::{Answer, Scoring};
/// use mastermind_judge::protocol::{Heard, Listener};
///
/// let mut listener = Listener::default();
/// let game = listener.hear("game 4 6 repeats version=2 scoring=black")?;
/// assert!(matches!(game, Heard::Game(rules) if rules.scoring() == Scoring::Black));
/// assert_eq!(listener.hear("1")?, Heard::Answer(Answer::Black(1)));
/// # Ok::<(), mastermind_judge::protocol::LineError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Listener {
    secrets: Vec<String>,
    guesses: Vec<String>,
    /// The last `game` line with its rules, kept because long lists make them slow to build.
    game: Option<(String, Ruleset)>,
}

/// What a line from the judge says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// A new game.
    Game(Ruleset),
    /// The answer to the last guess.
    Answer(Answer),
    /// A code of a list, for the games to come.
    Listed,
}

impl Listener {
    /// Reads the next line.
    pub fn hear(&mut self, line: &str) -> Result<Heard, LineError> {
        let words: Vec<_> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        let unknown = || LineError::Unknown(line.trim().to_owned());
        let number = |word: &str| word.parse::<u8>().map_err(|_| unknown());
        match (&words[..], &self.game) {
            ([label @ ("secret" | "guess"), code, ..], _) => {
                let list = if *label == "secret" { &mut self.secrets } else { &mut self.guesses };
                if list.len() == Ruleset::MAX_LIST {
                    return Err(LineError::Rules(format!(
                        "a list holds at most {} codes",
                        list.len()
                    )));
                }
                list.push((*code).to_owned());
                self.game = None;
                Ok(Heard::Listed)
            }
            (_, Some((known, rules))) if known == line => Ok(Heard::Game(rules.clone())),
            ([answer, ..], Some((_, rules)))
                if *answer != "game" && !rules.scoring().tells_pairs() =>
            {
                let answer = rules.scoring().read_answer(answer, rules.board().pegs());
                answer.map(Heard::Answer).map_err(|error| LineError::Rules(error.to_string()))
            }
            (["game", pegs, colors, repeats @ ("repeats" | "distinct"), further @ ..], _) => {
                let (pegs, colors) = (number(pegs)?.into(), number(colors)?.into());
                let new = if self.secrets.is_empty() { Board::new } else { Board::of_list };
                let rules = self.rules(new(pegs, colors, *repeats == "repeats")?, further)?;
                self.game = Some((line.to_owned(), rules.clone()));
                Ok(Heard::Game(rules))
            }
            ([black, white, ..], _) => {
                Ok(Heard::Answer(Answer::new(number(black)?, number(white)?)))
            }
            _ => Err(unknown()),
        }
    }

    /// Takes the last `game` line, now and whenever it comes again, to mean these rules.
    pub fn assume(&mut self, rules: Ruleset) {
        if let Some((_, known)) = &mut self.game {
            *known = rules;
        }
    }

    /// The further words of a `game` line are the fields of the rules as files hold them.
    fn rules(&self, board: Board, words: &[&str]) -> Result<Ruleset, LineError> {
        if !words.contains(&VERSION) {
            return Ok(board.without_list()?.into());
        }
        let value = |key| words.iter().find_map(|word| word.strip_prefix(key));
        let record = json!({
            "pegs": board.pegs(),
            "colors": board.colors(),
            "repeats": board.repeats(),
            "scoring": value("scoring="),
            "symbols": value("symbols=").map(|symbols| Vec::from_iter(symbols.split(','))),
            "blanks": words.contains(&"blanks"),
            "hard": words.contains(&"hard"),
            "no_leading": value("no-leading="),
            "secrets": (!self.secrets.is_empty()).then_some(&self.secrets),
            "guesses": self.guesses,
        });
        serde_json::from_value(record).map_err(|error| LineError::Rules(error.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use mastermind_core::{Notation, Scoring};
    use strum::VariantArray;

    use super::*;

    fn hear(line: &str) -> Result<Heard, LineError> {
        Listener::default().hear(line)
    }

    #[test]
    fn lines_of_version_1_read_back_as_written() {
        let game = |board: Board| (game_line(&board.into()), Heard::Game(board.into()));
        let answer = |answer| (answer_line(answer), Heard::Answer(answer));
        for ((line, heard), text) in [
            (game(Board::BULLS_AND_COWS), "game 4 10 distinct"),
            (game(Board::SUPER), "game 5 8 repeats"),
            (answer(Answer::new(12, 3)), "12 3"),
        ] {
            assert_eq!(line, text);
            assert_eq!(hear(&format!("\u{feff} {text} more words\r\n")), Ok(heard));
        }
    }

    #[test]
    fn other_lines_are_refused() {
        for text in ["", "1", "1 x", "-1 0", "999 0", "game", "game 4 6", "game 4 6 maybe"] {
            assert_eq!(hear(text), Err(LineError::Unknown(text.into())));
        }
        assert_eq!(hear("game 17 6 repeats"), Err(BoardError::Pegs(17).into()));
    }

    #[test]
    fn every_rule_and_answer_is_heard_as_it_was_sent() {
        let board = "3x4".parse().unwrap();
        let letters =
            Ruleset::from(Notation::with_symbols(board, "0,é,c,d".parse().unwrap()).unwrap());
        let [a, b, c] = ["é0c", "ccd", "d00"].map(|code| letters.read_code(code).unwrap());
        let listed =
            letters.clone().with_secrets(vec![a, b]).unwrap().with_guesses(vec![c]).unwrap();
        let limited = letters.with_blanks().unwrap().with_no_leading_zero().unwrap();
        for rules in [board.into(), listed, limited] {
            for &scoring in Scoring::VARIANTS {
                let (rules, mut listener) =
                    (rules.clone().with_scoring(scoring), Listener::default());
                assert!(list_lines(&rules).all(|line| listener.hear(&line) == Ok(Heard::Listed)));
                for answer in [a, b, c].map(|guess| scoring.answer(a, guess)) {
                    assert_eq!(listener.hear(&game_line(&rules)), Ok(Heard::Game(rules.clone())));
                    assert_eq!(listener.hear(&answer_line(answer)), Ok(Heard::Answer(answer)));
                }
            }
        }
    }

    #[test]
    fn hard_mode_is_a_word_of_the_game_line() {
        let rules = Ruleset::default().with_scoring(Scoring::Positional).with_hard().unwrap();
        assert!(game_line(&rules).ends_with(" hard"));
        assert_eq!(hear(&game_line(&rules)), Ok(Heard::Game(rules)));
    }

    #[test]
    fn the_standard_rules_are_sent_in_version_1_whatever_their_symbols() {
        let notation = Notation::with_symbols(Board::CLASSIC, "RGBYOP".parse().unwrap()).unwrap();
        assert_eq!(game_line(&notation.into()), "game 4 6 repeats");
    }
}
