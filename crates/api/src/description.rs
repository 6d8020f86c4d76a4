//! The rules of a game in sentences, for a player who knows nothing of it.

use mastermind_core::{Code, Ruleset, Scoring};

/// A longer list would crowd out the rest of the rules.
const MAX_NAMED: usize = 100;

/// What can be the secret, what can be played, and what a guess is told. `pair` says how the
/// player is shown black and white pegs.
pub fn describe(rules: &Ruleset, pair: &str) -> Vec<String> {
    let (board, notation) = (rules.board(), rules.notation());
    let listed = |codes: &[Code]| match codes.len() {
        ..=MAX_NAMED => {
            let words: Vec<_> = codes.iter().map(|&code| notation.format(code)).collect();
            format!("one of these: {}", words.join("; "))
        }
        many => format!("in a list of {many}"),
    };
    let (pegs, symbols) = (board.pegs(), notation.describe_symbols());
    let pegs = if pegs == 1 { "1 peg".to_owned() } else { format!("{pegs} pegs") };
    let repeats = if board.repeats() { "A color may repeat." } else { "No color repeats." };
    let guesses = match (rules.secret_list(), rules.guess_list().map(listed)) {
        (Some(_), Some(list)) => Some(format!("A guess must be a possible secret, or be {list}.")),
        (Some(_), None) => Some("A guess must be a possible secret.".to_owned()),
        (None, list) => list.map(|list| format!("A guess may also be {list}.")),
    };
    let (form, details) = answer(rules.scoring(), pair);
    let sentences = [
        Some(format!("The secret is a code of {pegs} from {symbols}. {repeats}")),
        rules.secret_list().map(|list| format!("It is {}.", listed(list))),
        rules
            .built_in_list()
            .map(|game| format!("This is {}. {}", game.title(), game.description())),
        (rules.no_leading().map(|color| notation.symbol(color)))
            .map(|symbol| format!("Neither it nor a guess starts with {symbol}.")),
        guesses,
        rules.blanks().then(|| "A guess may leave blanks, written _, which match nothing.".into()),
        rules.hard().then(|| {
            "A guess must keep each G in its place, and hold each color that got a G or a Y.".into()
        }),
        Some(format!("Each guess is answered with {form}.")),
    ];
    sentences.into_iter().flatten().chain(details.iter().map(ToString::to_string)).collect()
}

/// The form of an answer, and what it means.
fn answer(scoring: Scoring, pair: &str) -> (&str, &[&str]) {
    const BLACK: &str = "A peg is black if it has the right color in the right place.";
    const ONCE: &str = "No peg counts twice, in the guess or in the secret.";
    match scoring {
        Scoring::Standard => {
            (pair, &[BLACK, "It is white if its color is in another place of the secret.", ONCE])
        }
        Scoring::PerPeg => (
            pair,
            &[BLACK, "Any other is white if the secret has its color, even if that was counted."],
        ),
        Scoring::Black => {
            ("a number", &["It counts the pegs that have the right color in the right place."])
        }
        Scoring::Total => (
            "a number",
            &[
                "It counts the pegs that have a color of the secret, in any place.",
                ONCE,
                "Only the secret itself wins, in its own order.",
            ],
        ),
        Scoring::Positional => (
            "a mark for each peg",
            &[
                "G is the right color in the right place, Y in the wrong place, and - neither.",
                "G is given first, and then Y from the left.",
                ONCE,
            ],
        ),
    }
}
