//! Codebreaker on the lists that are built in.

use mastermind_game::{
    Codebreaker, MoveError, NamedGame, Rules,
    core::{Code, Random, Ruleset, RulesetError, Scoring},
};
use strum::VariantArray;

fn word(text: &str) -> Code {
    NamedGame::Wordle.ruleset().read_code(text).unwrap()
}

fn against(secret: &str, guesses: &[&str]) -> Codebreaker {
    let rules = Rules::new(NamedGame::Wordle.ruleset().with_hard().unwrap(), 6, 0).unwrap();
    let mut game =
        Codebreaker::with_secret(rules, word(secret), &mut Random::from_seed(1)).unwrap();
    guesses.iter().for_each(|guess| _ = game.guess(word(guess)).unwrap());
    game
}

#[test]
fn each_game_is_saved_and_shared_by_its_name() {
    let listed = NamedGame::VARIANTS.iter().map(|game| game.ruleset());
    let listed = listed.filter(|rules| rules.secret_list().is_some());
    let marked = Ruleset::default().with_scoring(Scoring::Positional);
    let hard = listed.clone().chain([marked]).flat_map(Ruleset::with_hard);
    for ruleset in listed.chain(hard) {
        let rules = Rules::usual(ruleset.clone());
        let mut games = vec![Codebreaker::practice(rules.clone(), &mut Random::from_seed(1))];
        let code = games[0].challenge().unwrap().to_string();
        games.push(Codebreaker::from_challenge(code.parse().unwrap()));
        assert_eq!(games[0].challenge(), games[1].challenge());
        games.push(Codebreaker::daily(ruleset.clone(), "2026-12-25".parse().unwrap()));
        games.push(Codebreaker::against_adversary(rules).unwrap());
        for mut game in games {
            game.guess(ruleset.secrets().next().unwrap()).unwrap();
            let (saved, resumed) = (game.save(), Codebreaker::resume(&game.save()).unwrap());
            assert!(saved.len() < 300, "{saved}");
            assert_eq!((resumed.view(), resumed.challenge()), (game.view(), game.challenge()));
        }
    }
}

#[test]
fn a_day_has_one_common_word_in_either_mode_and_another_for_jotto() {
    let wordle = NamedGame::Wordle.ruleset();
    for day in 10..30 {
        let secret = |rules| {
            let mut game = Codebreaker::daily(rules, format!("2026-12-{day}").parse().unwrap());
            game.give_up();
            game.secret().unwrap()
        };
        let usual = secret(wordle.clone());
        assert!(wordle.is_secret(usual));
        assert_eq!(secret(wordle.clone().with_hard().unwrap()), usual);
        assert_ne!(secret(NamedGame::Jotto.ruleset()), usual);
    }
}

#[test]
fn a_guess_against_hard_mode_costs_nothing() {
    let mut game = against("crane", &["react"]);
    let refusal = |error| Err(MoveError::Illegal(error));
    assert_eq!(game.guess(word("moist")), refusal(RulesetError::GreenMoved(3, "a".into())));
    assert_eq!(game.guess(word("brake")), refusal(RulesetError::LetterMissing(1, "c".into())));
    assert_eq!(game.view().attempts_left(), 5);
    let dodged = game.save().replace("\"]", &format!("\",\"{}\"]", word("moist")));
    assert!(Codebreaker::resume(&dodged).unwrap_err().to_string().contains("hard mode"));
}

#[test]
fn a_game_goes_on_when_the_list_has_lost_its_words() {
    let saved = against("crane", &["moist"]).save();
    let lose =
        |saved: String, (old, new)| saved.replace(&word(old).to_string(), &word(new).to_string());
    let saved = [("crane", "crzne"), ("moist", "mzzzz")].into_iter().fold(saved, lose);
    let game = Codebreaker::resume(&saved).unwrap();
    assert_eq!(game.view().position().turns()[0].answer.to_string(), "--G--");
    let shared =
        Codebreaker::from_challenge(game.challenge().unwrap().to_string().parse().unwrap());
    for mut game in [Codebreaker::resume(&game.save()).unwrap(), shared] {
        game.guess(word("crzne")).unwrap();
        assert!(game.view().is_won() && game.view().rules().game() == Some(NamedGame::Wordle));
    }
}

#[test]
fn the_grid_shows_the_marks_once_the_game_is_over() {
    assert_eq!(against("crane", &["react"]).view().grid(), None);
    let grid = against("crane", &["react", "crane"]).view().grid().unwrap();
    assert_eq!(grid, "Wordle 2/6, hard mode\n🟨🟨🟩🟨⬛\n🟩🟩🟩🟩🟩");
}
