//! The opening book: trees that were proved optimal beforehand, as that takes too long for a move.
//!
//! A book is the [outline](mastermind_core::tree::outline) of a tree, one guess a line.
//! `examples/book.rs` writes one from a tree file.

use std::sync::OnceLock;

use mastermind_core::{
    Board, Position, Ruleset, Scoring, Tree,
    tree::{Node, OutlineReader},
};

/// A tree of a board under the standard rule, which is read when it is first needed.
struct Book {
    board: Board,
    no_leading_zero: bool,
    outline: &'static str,
    tree: OnceLock<Tree>,
}

/// Each game's optimal tree comes first. Any other is optimal after its first guess.
static BOOKS: [Book; 4] = [
    Book::new(Board::BULLS_AND_COWS, false, include_str!("../book/bulls-and-cows.txt")),
    Book::new(Board::BULLS_AND_COWS, true, include_str!("../book/no-leading-zero.txt")),
    Book::new(Board::SUPER, false, include_str!("../book/super.txt")),
    Book::new(Board::SUPER, false, include_str!("../book/super-11223.txt")),
];

/// The book's guess and all that follows it, if the game has followed a book so far.
pub(crate) fn entry(position: &Position) -> Option<&'static Node> {
    let is_of_game =
        |book: &&Book| book.board == position.board() && book.rules() == *position.rules();
    BOOKS
        .iter()
        .filter(is_of_game)
        .find_map(|book| book.tree.get_or_init(|| book.open()).follow(position))
}

/// The tree from `position` on, if the opening book has it. It was proved optimal.
pub fn proved_book(position: &Position) -> Option<Tree> {
    Some(Tree::new(position.clone(), Some(entry(position)?.clone())))
}

impl Book {
    const fn new(board: Board, no_leading_zero: bool, outline: &'static str) -> Self {
        Self { board, no_leading_zero, outline, tree: OnceLock::new() }
    }

    fn rules(&self) -> Ruleset {
        let rules = Ruleset::new(self.board);
        if self.no_leading_zero {
            rules.with_no_leading_zero().expect("0 is a color")
        } else {
            rules
        }
    }

    fn open(&self) -> Tree {
        let rules = self.rules();
        let guesses =
            self.outline.lines().map(|line| rules.read_code(line).expect("the book holds codes"));
        let reader = OutlineReader {
            scoring: Scoring::Standard,
            max_guesses: usize::MAX,
            allows: &|_, _| true,
        };
        let tree = reader.read(&Vec::from_iter(rules.secrets()), &Vec::from_iter(guesses));
        Tree::new(rules.into(), Some(tree.expect("the book is an outline").1))
    }
}

#[cfg(test)]
mod tests {
    use mastermind_core::{Answer, Turn, tree::verify};

    use super::*;

    #[test]
    fn the_books_win_every_game_with_the_totals_that_the_docs_give() {
        for (book, total) in BOOKS.iter().zip([26274, 23283, 178292]) {
            let tree = proved_book(&book.rules().into()).unwrap();
            assert_eq!(verify(&tree).unwrap().total(), total);
        }
    }

    #[test]
    fn the_second_book_of_5x8_has_the_least_total_after_its_opening() {
        let start = Position::new(Board::SUPER);
        let opening = Board::SUPER.code(&[0, 0, 1, 1, 2]).unwrap();
        let total = |answer| {
            let after = start.after(Turn::new(opening, answer));
            verify(&proved_book(&after).unwrap()).unwrap().total()
        };
        let mut parts = Scoring::Standard.split(opening, start.candidates());
        parts.remove(&start.rules().win());
        assert_eq!(32768 + parts.into_keys().map(total).sum::<u64>(), 178307);
    }

    #[test]
    fn the_book_is_left_at_the_first_other_guess() {
        let start = Position::new(Board::BULLS_AND_COWS);
        let after = |guess| start.after(Turn::new(guess, Answer::new(1, 1)));
        assert!(entry(&after(entry(&start).unwrap().guess())).is_some());
        assert_eq!(entry(&after(start.board().code(&[9, 8, 7, 6]).unwrap())), None);
        assert_eq!(entry(&start.clone().with_scoring(Scoring::PerPeg)), None);
        assert_eq!(entry(&Position::new(Board::CLASSIC)), None);
    }
}
