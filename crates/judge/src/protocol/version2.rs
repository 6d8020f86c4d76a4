//! Version 2, for any rules but the standard ones: the lists, further words on the `game` line, and
//! each scoring's own answers.

use strum::VariantArray;
use mastermind_core::{Answer, Board, Code, Notation, Ruleset, Scoring, quote};

use super::{Line, LineError};

const VERSION: &str = "version=2";

/// The lines that a new process gets before its first game.
pub(crate) fn list_lines(rules: &Ruleset) -> impl Iterator<Item = String> {
    let lists = [("secret", rules.secret_list()), ("guess", rules.guess_list())];
    lists.into_iter().flat_map(move |(label, codes)| {
        codes.into_iter().flatten().map(move |&code| format!("{label} {}", rules.notation().format(code)))
    })
}

/// The line that starts a game. For the standard rules it is that of version 1.
pub(crate) fn game_line(rules: &Ruleset) -> String {
    let mut words = vec![Line::Game(rules.board()).to_string()];
    if *rules != rules.board().into() {
        let notation = rules.notation();
        words.extend([VERSION.to_owned(), format!("scoring={}", rules.scoring())]);
        words.push(format!("symbols={}", notation.symbols().join(",")));
        words.extend(rules.blanks().then(|| "blanks".to_owned()));
        let symbol = |color| &notation.symbols()[usize::from(color)];
        words.extend(rules.no_leading().map(|color| format!("no-leading={}", symbol(color))));
    }
    words.join(" ")
}

pub(crate) fn answer_line(answer: Answer) -> String {
    match answer {
        Answer::Pair(pair) => Line::Answer(pair).to_string(),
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
    /// The last `game` line, and its rules, which take time to make from long lists.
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
            _ => match line.parse()? {
                Line::Answer(answer) => Ok(Heard::Answer(answer.into())),
                Line::Game(board) => {
                    let rules = self.rules(board, &words[4..]);
                    let rules = rules.map_err(|error| LineError::Rules(error.to_string()))?;
                    self.game = Some((line.to_owned(), rules.clone()));
                    Ok(Heard::Game(rules))
                }
            },
        }
    }

    /// Takes the last `game` line, now and whenever it comes again, to mean these rules.
    pub fn assume(&mut self, rules: Ruleset) {
        if let Some((_, known)) = &mut self.game {
            *known = rules;
        }
    }

    fn rules(&self, board: Board, words: &[&str]) -> Result<Ruleset, Box<dyn std::error::Error>> {
        if !words.contains(&VERSION) {
            return Ok(board.into());
        }
        let value = |key| words.iter().find_map(|word| word.strip_prefix(key));
        let notation = match value("symbols=") {
            Some(symbols) => Notation::with_symbols(board, symbols.parse()?)?,
            None => Notation::new(board),
        };
        let mut rules = Ruleset::from(notation.clone());
        if let Some(name) = value("scoring=") {
            let unknown = || format!("{} is no scoring that this release knows", quote(name));
            rules = rules.with_scoring(Scoring::named(name).ok_or_else(unknown)?);
        }
        if words.contains(&"blanks") {
            rules = rules.with_blanks()?;
        }
        if let Some(symbol) = value("no-leading=") {
            let color = (0..).zip(notation.symbols()).find(|(_, known)| *known == symbol);
            rules =
                rules.with_no_leading(color.ok_or("no-leading names no symbol of the game")?.0)?;
        }
        let read = |list: &[String]| {
            list.iter().map(|code| rules.read_code(code)).collect::<Result<Vec<Code>, _>>()
        };
        let (secrets, guesses) = (read(&self.secrets)?, read(&self.guesses)?);
        if !secrets.is_empty() {
            rules = rules.with_secrets(secrets)?;
        }
        Ok(rules.with_guesses(guesses)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn the_standard_rules_are_sent_in_version_1_whatever_their_symbols() {
        let notation = Notation::with_symbols(Board::CLASSIC, "RGBYOP".parse().unwrap()).unwrap();
        assert_eq!(game_line(&Ruleset::from(notation.clone())), "game 4 6 repeats");
    }
}
