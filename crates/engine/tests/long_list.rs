//! A word game with as many words as a real one. Arithmetic that only fits in 64 bits fails here
//! on wasm32, where short lists never reach it.

use mastermind_core::{Board, Position, Random, Ruleset, Scoring, Turn};
use mastermind_engine::{Advisor, Control, assist::advise};

#[test]
fn advice_wins_a_game_with_thousands_of_words() {
    let (board, mut random) = ("5x26".parse::<Board>().unwrap(), Random::from_seed(1));
    let words: Vec<_> = (0..2500).map(|_| random.code(board)).collect();
    let (mut guess, secret) = (words[0], words[1]);
    let rules = Ruleset::new(board).with_scoring(Scoring::Positional).with_secrets(words).unwrap();
    let mut position = Position::from(rules);
    for _ in 0..6 {
        position.play(Turn::new(guess, Scoring::Positional.answer(secret, guess)));
        if position.is_won() {
            return;
        }
        let advice = advise(&Advisor::default(), &position, 10, 3, &Control::new());
        guess = advice.unwrap().ranking.unwrap().best[0].guess;
    }
    panic!("six guesses did not win: {position:?}");
}
