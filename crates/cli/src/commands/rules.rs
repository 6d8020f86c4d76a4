use mastermind_api::describe;
use mastermind_core::{Code, Random, Ruleset};
use mastermind_game::{Difficulty, Rules};
use strum::VariantArray;

use crate::{
    failure::{Outcome, Status},
    options::Options,
    output::{counted, wrap},
};

/// Explain how to play
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args, options: &Options) -> Outcome {
    options.refuse_json("rules")?;
    let rules = options.ruleset()?;
    say!("{}", text(&rules))?;
    Ok(Status::Done)
}

pub(super) fn text(rules: &Ruleset) -> String {
    let pair = "a + for each black peg, and then a - for each white";
    let ranking = match rules.is_standard() {
        true => "Wins are ranked by difficulty, then by attempts used, then by hints used.",
        false => "Games under these rules are practice, and are not ranked.",
    };
    format!(
        "Guess the secret before your attempts run out.
{}

{}

Type hint to learn the color of one peg, but not its place. It costs no attempt.

{}

{ranking}",
        wrap(&describe(rules, pair).join("\n")),
        example(rules),
        difficulties(rules),
    )
}

/// A guess of the player's own game, with both kinds of mark if one is found.
fn example(rules: &Ruleset) -> String {
    let mut random = Random::from_seed(1);
    let pairs = (0..100).map(|_| [(); 2].map(|()| random.secret(rules)));
    let variety = |&[secret, guess]: &[Code; 2]| {
        let (black, white) = rules.scoring().answer(secret, guess).counts();
        (black.min(white).min(1), black.max(white).min(2))
    };
    let [secret, guess] = pairs.max_by_key(variety).expect("there are pairs");
    let answer = rules.scoring().answer(secret, guess).marks();
    let [secret, guess] = [secret, guess].map(|code| rules.notation().format(code));
    format!("Against {secret}, the guess {guess} gets {answer}")
}

/// A line for each difficulty.
pub(super) fn difficulties(rules: &Ruleset) -> String {
    let line =
        |level: &Difficulty| format!("  {level:<7} {}", allowance(&level.rules(rules.board())));
    Difficulty::VARIANTS.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub(super) fn allowance(rules: &Rules) -> String {
    format!("{} and {}", counted(rules.attempts(), "attempt"), counted(rules.hints(), "hint"))
}
