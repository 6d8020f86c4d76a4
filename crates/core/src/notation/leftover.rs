//! Decides whether a line that is neither a guess nor an answer may be skipped.
//!
//! Skipping a title is harmless, but skipping a mistyped turn gives wrong advice. So a line that
//! looks at all like part of a turn is refused.

use super::{
    TurnFault,
    clean::is_figure,
    clean_line::CleanLine,
    dialect::Dialect,
    stated_counts::Wording,
    words::{Meaning::*, Token, Tokens},
};

/// What is known of the game where the line stands.
pub(super) struct Context<'a> {
    pub(super) dialect: &'a Dialect,
    pub(super) pegs: Option<usize>,
    pub(super) has_begun: bool,
    /// The last answer and its wording, if this line could be a continuation of it.
    pub(super) open: Option<(&'a [Token], Wording)>,
    /// Whether the line is under a heading such as `Candidates:`, whose codes are not guesses.
    pub(super) is_report: bool,
}

/// Why the line cannot be skipped, if it cannot.
pub(super) fn refusal(line: &CleanLine<'_>, game: &Context<'_>) -> Option<TurnFault> {
    let dialect = game.dialect;
    let text = Vec::from_iter(line.text.split(' ').filter(|word| !is_figure(word))).join(" ");
    let (tokens, bare) = (dialect.words.tokens(&text), CleanLine::new(&text, None, dialect));
    let attempt = if text == line.text { line } else { &bare }.attempt(game.pegs);
    let turn = attempt.as_ref().filter(|attempt| attempt.is_turn_like);
    let pegs =
        game.pegs.or(turn.map(|it| it.pegs.len())).unwrap_or(dialect.notation.board().pegs());
    let has_guess = turn.is_some_and(|turn| turn.pegs.concat().contains(char::is_numeric));

    let is_sign =
        |it: &Token| it.is_mark && !it.is("- _") && !it.text.starts_with(char::is_alphabetic);
    let is_answer = |at: usize| match dialect.answer(&tokens[at..], pegs) {
        Ok((_, Wording::Marks)) => tokens[at..].iter().any(is_sign),
        answer => answer.is_ok() && tokens[at..].terse().len() > 1,
    };
    // Before the first turn, a line with no digit that ends like an answer most likely explains the
    // game's rules.
    let may_be_turn = game.has_begun || text.contains(char::is_numeric);
    let ends_in_answer = may_be_turn && (0..tokens.len()).rev().take(40).any(is_answer);

    let goes_on = |stated| tokens.numbers().iter().any(|count| stated + count <= pegs);
    let could_answer =
        game.open.is_some_and(|(answer, wording)| match (wording, &answer.numbers()[..]) {
            _ if tokens.has("you_lost") => false,
            (Wording::Absent, _) => true,
            (Wording::Counts, &[stated]) => goes_on(stated),
            (Wording::Sentence, &[stated]) => stated > 0 && goes_on(stated) && tokens.is_sentence(),
            _ => false,
        });
    let is_reported = |tokens: &[Token]| tokens.means(&[Report]);
    let is_report = is_reported(if has_guess { &tokens[..2.min(tokens.len())] } else { &tokens });
    let awaits = could_answer && game.open.is_some_and(|open| open.1 == Wording::Absent);
    if (is_report || game.is_report || tokens.means(&[Heading])) && !ends_in_answer && !awaits {
        return None;
    }

    // Digits in these patterns suggest a mistyped code, or a code of another board.
    let digits = |it: &Token| if it.text.starts_with(char::is_numeric) { it.text.len() } else { 0 };
    let plain: Vec<_> =
        tokens.iter().filter(|it| it.meaning != Punctuation && !it.is("-")).map(digits).collect();
    let is_numeric = plain.first() > Some(&1)
        || plain.windows(3).any(|row| !row.contains(&0))
        || text.contains(char::is_numeric) && !text.contains(char::is_alphabetic)
        || game.has_begun && pegs > 2 && plain.iter().rev().skip(1).any(|&length| length == pegs);
    let is_code = |code: &str| code.contains(|c| c != '_');
    let mut codes = bare.codes().into_iter().filter(|code| code.1.len() == pegs);
    let stray = codes.find_map(|code| Some(&bare.text[code.0]).filter(|code| is_code(code)));
    let is_suspect = is_numeric || could_answer || ends_in_answer;
    if !is_suspect && stray.is_none() && turn.is_none() {
        return None;
    }

    let rest = dialect.words.tokens(&text.replacen(stray.unwrap_or_default(), " ", 1));
    let word = rest
        .unknown()
        .next()
        .filter(|_| dialect.scoring != crate::Scoring::Positional || stray.is_none());
    let is_guess =
        turn.is_some_and(|turn| has_guess || game.pegs.is_none_or(|pegs| pegs == turn.pegs.len()));
    let is_turn = turn.is_some() || ends_in_answer;
    Some(match (attempt.map(|attempt| attempt.fault), stray, word) {
        (Some(fault @ TurnFault::Guess { .. }), ..) if is_guess => fault,
        (_, Some(code), _) if !is_turn => TurnFault::StrayCode(code.to_owned()),
        (_, _, Some(word)) if is_turn || could_answer => TurnFault::Word(word.to_owned()),
        (Some(fault), ..) if !could_answer || is_turn => fault,
        _ => dialect
            .answer(&tokens, pegs)
            .err()
            .filter(|_| could_answer)
            .map_or(TurnFault::NotATurn, TurnFault::Answer),
    })
}
