//! Advice as text.

use std::iter;

use mastermind_api::{Advice, RatedGuess, Turn};
use mastermind_core::Count;
use textwrap::fill;

use crate::{
    failure::Failure,
    output::{self, comment_layout},
    table,
};

pub(super) fn print(advice: &Advice) -> Result<(), Failure> {
    match &advice.secret {
        Some(secret) if advice.won => return comment!("The game is won: the secret is {secret}."),
        Some(secret) => return comment!("Only one code fits: the secret is {secret}."),
        None => print_candidates(advice)?,
    }
    print_ranking(advice)?;
    if let Some(why) = &advice.explanation {
        comment!("\n{}", fill(why, comment_layout()))?;
    }
    // A list's candidates say more than the odds of its letters.
    let has_clue = !advice.turns.is_empty() || !advice.hints.is_empty();
    if has_clue && advice.rules.listed_secrets.is_none() {
        print_odds(advice, &advice.rules.symbols)?;
    }
    Ok(())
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
    if advice.candidates_are_rare {
        comment!("Only rare secrets fit, so check that the answers are right.")?;
    }
    let count = match advice.candidates {
        Count::Exact(1) => "1 candidate".to_owned(),
        Count::Exact(count) => format!("{count} candidates"),
        estimate => format!("An estimate: {estimate} candidates"),
    };
    print_examples(&count, advice.candidates.exact(), &advice.examples)?;
    if advice.rare == 0 || advice.candidates_are_rare || advice.turns.is_empty() {
        return Ok(());
    }
    let count = format!("Also {}", output::counted(advice.rare, "rare secret"));
    print_examples(&count, Some(advice.rare as u128), &advice.rare_examples)
}

fn print_examples(heading: &str, all: Option<u128>, examples: &[String]) -> Result<(), Failure> {
    if examples.is_empty() {
        return comment!("{heading}.");
    }
    comment!("{heading}{}:", if all == Some(examples.len() as u128) { "" } else { ", such as" })?;
    comment!("{}", fill(&examples.join(" "), comment_layout()))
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
    let verdict = match (advice.proved, advice.rare > 0 && !advice.candidates_are_rare) {
        (true, false) => "proved optimal",
        (true, true) => "proved optimal over the candidates, without the rare secrets",
        (false, _) => "an estimate, not proved optimal",
    };
    match advice.attempts_left {
        Some(0) => comment!("\nThe attempts are used up. If your game allows more:")?,
        Some(1) => comment!("\nThis is the last attempt.")?,
        _ => comment!("")?,
    }
    comment!("Play {} ({verdict}).", best.guess)?;
    let has_risk =
        advice.guesses.iter().chain([candidate]).any(|it| it.win_chance.is_some_and(|it| it < 1.0));
    let row = |rated: &RatedGuess| {
        let about = if rated.total.is_some() { "" } else { "about " };
        let chance = match (rated.possible, rated.guess == candidate.guess) {
            (false, _) if rated.rare => "rarely",
            (false, _) => "no",
            (true, true) if !best.possible => "yes, the best candidate",
            (true, _) => "yes",
        };
        let in_time = rated.win_chance.filter(|_| has_risk).map(output::percent);
        let cells =
            [rated.guess.clone(), format!("{about}{:.3}", rated.expected), chance.to_owned()];
        cells.into_iter().chain(in_time).collect()
    };
    let is_listed = advice.guesses.iter().any(|rated| rated.guess == candidate.guess);
    let rated = advice.guesses.iter().chain((!is_listed).then_some(candidate));
    let head = ["Guess", "Guesses to win", "Could win"]
        .into_iter()
        .chain(has_risk.then_some("Wins in time"));
    let head: Vec<_> = head.map(String::from).collect();
    comment!("{}", table::text(iter::once(head).chain(rated.map(row)), "<><>"))?;
    if advice.timed_out {
        comment!("The move time cut the search short, so another run may differ.")?;
    }
    Ok(())
}
