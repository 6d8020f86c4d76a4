//! The opening book: trees that were proved optimal, which takes too long for a move to wait for.
//!
//! A book lists a tree's guesses, one a line, depth first and by ascending answer. The answers are
//! worked out again when it is opened. Sets of one or two candidates are left out, as their lowest
//! code is best. `examples/book.rs` writes a book from a tree file.

use std::sync::OnceLock;

use mastermind_core::{Board, Code, Notation, Position, Scoring, Tree, tree::Node};

/// Each board's optimal tree comes first. Any other is optimal after its first guess.
static BOOKS: [(Board, &str, OnceLock<Node>); 3] = [
    (Board::BULLS_AND_COWS, include_str!("../book/bulls-and-cows.txt"), OnceLock::new()),
    (Board::SUPER, include_str!("../book/super.txt"), OnceLock::new()),
    (Board::SUPER, include_str!("../book/super-11223.txt"), OnceLock::new()),
];

/// The book's guess and all that follows it, if the game has followed a book so far.
pub(crate) fn entry(position: &Position) -> Option<&'static Node> {
    if !position.is_plain() || position.scoring() != Scoring::Standard {
        return None;
    }
    let mut books = BOOKS.iter().filter(|(board, ..)| *board == position.board());
    books.find_map(|(board, book, root)| {
        position.turns().iter().try_fold(root.get_or_init(|| open(*board, book)), |node, turn| {
            node.after(turn.answer).filter(|_| node.guess() == turn.guess)
        })
    })
}

/// The tree from `position` on, if the opening book has it. It was proved optimal.
pub fn proved_book(position: &Position) -> Option<Tree> {
    Some(Tree::new(position.clone(), Some(entry(position)?.clone())))
}

fn open(board: Board, book: &str) -> Node {
    fn grow(board: Board, set: &[Code], guesses: &mut impl Iterator<Item = Code>) -> Node {
        let guess =
            if set.len() <= 2 { set[0] } else { guesses.next().expect("the book is whole") };
        let mut parts = Scoring::Standard.split(guess, set.iter().copied());
        parts.remove(&board.win().into());
        let next = parts.into_iter().map(|(answer, part)| (answer, grow(board, &part, guesses)));
        Node::new(guess, next.collect())
    }

    let notation = Notation::new(board);
    let mut guesses =
        book.lines().map(|line| notation.parse_code(line).expect("the book holds codes"));
    grow(board, &board.codes().collect::<Vec<_>>(), &mut guesses)
}

#[cfg(test)]
mod tests {
    use mastermind_core::{Answer, Turn, tree::verify};

    use super::*;

    fn guess(position: &Position) -> Option<Code> {
        entry(position).map(Node::guess)
    }

    #[test]
    fn the_books_win_every_game_with_the_totals_that_the_docs_give() {
        for (board, total) in [(Board::BULLS_AND_COWS, 26274), (Board::SUPER, 178292)] {
            let tree = proved_book(&Position::new(board)).unwrap();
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
        parts.remove(&Board::SUPER.win().into());
        assert_eq!(32768 + parts.into_keys().map(total).sum::<u64>(), 178307);
    }

    #[test]
    fn the_book_is_left_at_the_first_other_guess() {
        let start = Position::new(Board::BULLS_AND_COWS);
        let after = |guess| start.after(Turn::new(guess, Answer::new(1, 1)));
        assert!(guess(&after(guess(&start).unwrap())).is_some());
        assert_eq!(guess(&after(start.board().code(&[9, 8, 7, 6]).unwrap())), None);
        assert_eq!(guess(&start.clone().with_scoring(Scoring::PerPeg)), None);
        assert_eq!(guess(&Position::new(Board::CLASSIC)), None);
    }
}
