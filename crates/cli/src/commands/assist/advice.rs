//! Advice as text.

use std::iter;

use mastermind_api::{Advice, RatedGuess, Turn};
use mastermind_core::Count;
use textwrap::fill;

use crate::{failure::Failure, output::comment_layout, table};

pub(super) fn print(advice: &Advice) -> Result<(), Failure> {
    match &advice.secret {
        Some(secret) if advice.won => return comment!("The game is won: the secret is {secret}."),
        Some(secret) => return comment!("Only one code fits: the secret is {secret}."),
        None => print_candidates(advice)?,
    }
    if !advice.turns.is_empty() || !advice.hints.is_empty() {
        print_odds(advice, &advice.rules.symbols)?;
    }
    print_ranking(advice)?;
    advice.explanation.as_ref().map_or(Ok(()), |why| comment!("\n{}", fill(why, comment_layout())))
}

/// The board and the turns as they were read, so that a misreading shows.
pub(super) fn turns(Advice { rules, turns, hints, .. }: &Advice) -> String {
    let hints = String::from_iter(hints.iter().map(|symbol| {
        format!(
            "Hint: {symbol}
"
        )
    }));
    let rows = (1..).zip(turns).map(|(number, Turn { guess, answer, .. })| {
        vec![format!("{number:>3}."), guess.clone(), answer.in_words.clone()]
    });
    format!(
        "{}
{hints}{}",
        rules.ruleset.title(),
        table::text(rows, "<<<")
    )
    .trim_end()
    .to_owned()
}

fn print_candidates(advice: &Advice) -> Result<(), Failure> {
    let shown = advice.examples.len();
    let is_all = advice.candidates.exact() == Some(shown as u128);
    let count = match advice.candidates {
        Count::Exact(count) => format!("{count} candidates"),
        estimate => format!("An estimate: {estimate} candidates"),
    };
    if shown == 0 {
        return comment!("{count}.");
    }
    comment!("{count}{}:", if is_all { "" } else { ", such as" })?;
    comment!("{}", fill(&advice.examples.join(" "), comment_layout()))
}

fn print_odds(advice: &Advice, symbols: &[String]) -> Result<(), Failure> {
    let percent =
        |(odds, left): (&Vec<f64>, &Vec<String>), color: usize| match (odds[color] * 100.0).round()
        {
            _ if !left.contains(&symbols[color]) => "-".to_owned(),
            0.0 => "<1".to_owned(),
            100.0 if left.len() > 1 => ">99".to_owned(),
            percent => percent.to_string(),
        };
    let pegs = (1..=advice.odds.len()).map(|peg| format!("{peg:>3}"));
    let head = iter::once("Color".to_owned()).chain(pegs);
    let rows = symbols.iter().enumerate().map(|(color, symbol)| {
        let pegs = advice.odds.iter().zip(&advice.colors_left);
        iter::once(symbol.clone()).chain(pegs.map(|peg| percent(peg, color))).collect()
    });
    let source = if advice.odds_exact { "" } else { ", estimated from a sample" };
    comment!("\nChance of each color on each peg, in percent{source}:")?;
    comment!("{}", table::text(iter::once(head.collect()).chain(rows), "<"))
}

fn print_ranking(advice: &Advice) -> Result<(), Failure> {
    let (Some(best), Some(candidate)) = (advice.guesses.first(), &advice.best_candidate) else {
        return Ok(());
    };
    let verdict = if advice.proved { "proved optimal" } else { "an estimate, not proved optimal" };
    comment!("\nPlay {} ({verdict}).", best.guess)?;
    let row = |rated: &RatedGuess| {
        let about = if rated.total.is_some() { "" } else { "about " };
        let chance = match (rated.possible, rated.guess == candidate.guess) {
            (false, _) => "no",
            (true, true) if !best.possible => "yes, the best candidate",
            (true, _) => "yes",
        };
        vec![rated.guess.clone(), format!("{about}{:.3}", rated.expected), chance.to_owned()]
    };
    let is_listed = advice.guesses.iter().any(|rated| rated.guess == candidate.guess);
    let rated = advice.guesses.iter().chain((!is_listed).then_some(candidate));
    let head = ["Guess", "Guesses to win", "Could win"].map(String::from).to_vec();
    comment!("{}", table::text(iter::once(head).chain(rated.map(row)), "<><"))?;
    if advice.timed_out {
        comment!("The move time cut the search short, so another run may differ.")?;
    }
    Ok(())
}
