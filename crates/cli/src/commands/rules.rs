use strum::VariantArray;
use mastermind_core::{Answer, Code, Notation, Random, Ruleset, Scoring};
use mastermind_game::{Difficulty, Rules};

use crate::{
    failure::{Outcome, Status},
    options::Options,
    output::counted,
};

/// Explain how to play
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args, options: &Options) -> Outcome {
    options.refuse_json("rules")?;
    let rules = options.ruleset()?;
    say!("{}", text(&rules, &rules.notation()))?;
    Ok(Status::Done)
}

pub(super) fn text(rules: &Ruleset, notation: &Notation) -> String {
    let (form, note) = match rules.scoring() {
        Scoring::Standard => {
            ("marks", "No peg counts twice, and pluses come first, so marks give away no place.")
        }
        Scoring::PerPeg => {
            ("marks", "A peg of the secret may earn several minuses. Pluses come first.")
        }
        Scoring::Black => ("a number", "It does not say which pegs they are."),
        Scoring::Total => {
            ("a number", "No peg counts twice. Only the secret itself wins, in its own order.")
        }
        Scoring::Positional => (
            "a mark for each peg",
            "G counts first, then Y from the left, and no peg counts twice.",
        ),
    };
    let keys: String =
        legend(rules.scoring()).iter().map(|(key, sense)| format!("  {key}  {sense}\n")).collect();
    let ranking = match *rules == rules.board().into() {
        true => "Wins are ranked by difficulty, then by attempts used, then by hints used.",
        false => "Games under these rules are practice, and are not ranked.",
    };
    format!(
        "{}
Guess it before your attempts run out. Each guess is answered with {form}:

{keys}
{note}
{}

Type hint to learn the color of one peg, but not its place. It costs no attempt.

{}

{ranking}",
        codes(rules, notation),
        example(rules, notation),
        difficulties(notation),
    )
}

/// What each part of an answer means.
pub(super) fn legend(scoring: Scoring) -> &'static [(&'static str, &'static str)] {
    match scoring {
        Scoring::Standard | Scoring::PerPeg => {
            &[("+", "right color, right place"), ("-", "right color, wrong place")]
        }
        Scoring::Black => &[("=", "how many pegs have the right color in the right place")],
        Scoring::Total => &[("=", "how many pegs have a right color, in any place")],
        Scoring::Positional => &[("G", "right place"), ("Y", "elsewhere"), ("-", "neither")],
    }
}

/// What can be the secret, and what can be played.
fn codes(rules: &Ruleset, notation: &Notation) -> String {
    let (board, pegs) = (rules.board(), counted(rules.board().pegs(), "peg"));
    let mut lines = vec![match rules.secret_list() {
        Some(list) => format!(
            "The secret is one of {} in a list, each of {pegs}.",
            counted(list.len(), "code")
        ),
        None => {
            let repeats = if board.repeats() { "A color may repeat." } else { "No color repeats." };
            format!(
                "The secret is a code of {pegs} from {}. {repeats}",
                notation.describe_symbols()
            )
        }
    }];
    lines.extend(rules.no_leading().map(|color| {
        format!("Neither it nor a guess starts with {}.", notation.symbols()[usize::from(color)])
    }));
    lines.extend(match (rules.secret_list(), rules.guess_list()) {
        (_, Some(list)) => {
            Some(format!("A guess is such a code, or one of {} in the guess list.", list.len()))
        }
        (Some(_), None) => Some("A guess must be in that list too.".into()),
        (None, None) => None,
    });
    lines.extend(
        rules.blanks().then(|| "A guess may leave blanks, written _, which match nothing.".into()),
    );
    lines.join("\n")
}

/// A guess of the player's own game, with both kinds of mark if one is found.
fn example(rules: &Ruleset, notation: &Notation) -> String {
    let mut random = Random::from_seed(1);
    let pairs = (0..100).map(|_| [(); 2].map(|()| random.secret(rules)));
    let variety = |&[secret, guess]: &[Code; 2]| {
        let answer = rules.scoring().answer(secret, guess);
        (answer.black.min(answer.white).min(1), answer.black.max(answer.white).min(2))
    };
    let [secret, guess] = pairs.max_by_key(variety).expect("there are pairs");
    let answer = match rules.scoring().answer(secret, guess) {
        Answer::Pair(pair) => pair.marks(),
        other => other.to_string(),
    };
    format!(
        "Against {}, the guess {} gets {answer}",
        notation.format(secret),
        notation.format(guess)
    )
}

/// A line for each difficulty.
pub(super) fn difficulties(notation: &Notation) -> String {
    let line =
        |level: &Difficulty| format!("  {level:<7} {}", allowance(level.rules(notation.board())));
    Difficulty::VARIANTS.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub(super) fn allowance(rules: Rules) -> String {
    format!("{} and {}", counted(rules.attempts(), "attempt"), counted(rules.hints(), "hint"))
}
