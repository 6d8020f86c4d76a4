//! The letters of a word game as they lie on a keyboard, with what the marks have told of each.

use mastermind_core::{Answer, Mark, Position};

use crate::pegs;

const ROWS: [&str; 5] = ["1234567890", "+-*/=", "qwertyuiop", "asdfghjkl", "zxcvbnm"];
/// The keys in a row of the letters that those rows lack.
const ACROSS: usize = 12;

/// A line for each row. A letter that is ruled out gives way to a dot, so that no color is needed.
pub(super) fn rows(position: &Position) -> Vec<String> {
    let notation = position.notation();
    let usual = ROWS
        .map(|row| Vec::from_iter(row.chars().filter_map(|key| notation.color(&key.to_string()))));
    let colors = (0..=u8::MAX).take(position.board().colors());
    let others =
        Vec::from_iter(colors.filter(|color| !usual.iter().any(|row| row.contains(color))));
    let key = |&color: &u8| match best_mark(position, color) {
        Some(Mark::Gray) => " · ".to_owned(),
        mark => pegs::tile(color, mark, notation),
    };
    let rows = usual.iter().map(Vec::as_slice).chain(others.chunks(ACROSS));
    rows.filter(|row| !row.is_empty()).map(|row| row.iter().map(key).collect()).collect()
}

fn best_mark(position: &Position, color: u8) -> Option<Mark> {
    let was_told = |mark: &Mark| {
        position.turns().iter().any(|turn| {
            let Answer::Marks(marks) = turn.answer else { return false };
            turn.guess.colors().iter().zip(marks.iter()).any(|peg| peg == (&color, *mark))
        })
    };
    [Mark::Green, Mark::Yellow, Mark::Gray].into_iter().find(was_told)
}

#[cfg(test)]
mod tests {
    use anstream::adapter::strip_str;
    use mastermind_core::{NamedGame, Turn};

    use super::*;

    #[test]
    fn a_letter_is_ruled_out_only_if_it_was_never_more_than_gray() {
        let rules = NamedGame::Wordle.ruleset();
        let [secret, guess] = ["crane", "geese"].map(|word| rules.read_code(word).unwrap());
        let turn = Turn::new(guess, rules.scoring().answer(secret, guess));
        let shown = strip_str(&rows(&Position::from(rules).after(turn)).join("/")).to_string();
        assert_eq!(shown.replace(' ', ""), "qwertyuiop/a·df·hjkl/zxcvbnm");
    }
}
