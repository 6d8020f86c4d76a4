//! Random games in random mixes of forms: each is read as itself or refused, never as another game.

use mastermind_core::Random;
use mastermind_reader::{TurnReader, WordList};

use super::{NO_ARGUMENTS, read_game, reader};

const LABELS: &[&str] = &[
    "",
    "",
    "N. ",
    "N) ",
    "#N ",
    "Turn N: ",
    "- ",
    "Guess: ",
    "Clue N: Code ",
    "You played ",
    "Round N:\n",
];
const CODES: &[(&str, &str, &str)] = &[
    ("", "", ""),
    ("", "", ""),
    ("", " ", ""),
    ("", "-", ""),
    ("[", ", ", "]"),
    ("[", "][", "]"),
    ("**", "", "**"),
    ("“", "", "”"),
];
const GAPS: &[&str] =
    &[" ", "=", ": ", " -> ", " - ", "\t", " | ", "\n", "\nResult: ", ". Reply: ", "\n\n"];
const JUNK: &[&str] = &[
    "",
    "# a remark",
    "My game with Ann",
    "=======",
    "--------",
    "Good luck!",
    "2024-05-31 18:30",
    "7 attempts left",
    "Level 3",
    "Viel Glück",
    "Crack the code",
];

/// The ways to write an answer. The last three are in words that the reader does not know.
fn answers(black: usize, white: usize, pegs: usize) -> [String; 18] {
    let name = |count: usize| ["no", "one", "two", "three", "four", "five"][count];
    let marks = |one: &str, other: &str| one.repeat(black) + &other.repeat(white);
    let or_else = |text: String, none: &str| if text.is_empty() { none.to_owned() } else { text };
    [
        format!("{black},{white}"),
        format!("{black} {white}"),
        format!("{black}b{white}w"),
        format!("{black}A{white}B"),
        format!("{white} cow(s), {black} bull(s)"),
        format!("Black: {black}\nWhite: {white}"),
        format!("{black} hit {white} blow"),
        format!("{black} strikes, {white} balls"),
        format!("{} in common, {black} in place", black + white),
        format!("{} digits are well placed and {} are misplaced", name(black), name(white)),
        marks("+", "-"),
        marks("⬛", "⬜"),
        marks("●", "○") + &"·".repeat(pegs - black - white),
        marks("B", "W"),
        or_else(marks("Fermi ", "Pico "), "Bagels"),
        format!("быков {black}, коров {white}"),
        format!("{black} black, {white} blanc"),
        or_else(marks("X", "O"), "nichts"),
    ]
}

pub(super) fn pick<T: Clone>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())].clone()
}

/// A game, as it is written and as it must be read. A game that is not `mixed` keeps to one form.
fn game(random: &mut Random, is_mixed: bool) -> (String, String) {
    let (pegs, style) = (pick(random, &[3, 4, 5]), random.bits());
    let (mut text, mut read) = (String::new(), format!("{pegs}x10"));
    for number in 1..=pick(random, &[1, 2, 3, 4]) {
        let digits: Vec<_> = (0..pegs).map(|_| random.below(10).to_string()).collect();
        let black = random.below(pegs + 1);
        let white = random.below(pegs - black + 1);
        read += &format!(" {}={black},{white}", digits.concat());

        let mut form = Random::from_seed(if is_mixed { random.bits() } else { style });
        let label = pick(&mut form, LABELS).replace('N', &number.to_string());
        let (open, between, close) = pick(&mut form, CODES);
        let (gap, answer) = (pick(&mut form, GAPS), pick(&mut form, &answers(black, white, pegs)));
        // `1122 - +` is by definition two marks.
        let gap = if gap == " - " && answer.len() < 2 { " " } else { gap };
        if random.below(5) == 0 {
            text += &format!("{}\n", pick(random, JUNK));
        }
        text += &format!("{label}{open}{}{close}{gap}{answer}\n", digits.join(between));
    }
    (text, read)
}

#[test]
fn a_game_is_read_as_itself_or_refused() {
    const GAMES: usize = 1500;
    let mut random = Random::from_seed(13);
    for is_mixed in [false, true] {
        let (mut read, mut wrong) = (0, Vec::new());
        for _ in 0..GAMES {
            let (text, expected) = game(&mut random, is_mixed);
            match read_game("?x10", &text) {
                Ok(found) if found == expected => read += 1,
                Ok(found) => wrong.push(format!("{text:?}\n    is {expected}, but gave {found}")),
                Err(_) => {}
            }
        }
        assert!(wrong.is_empty(), "{} misread:\n{}", wrong.len(), wrong.join("\n"));
        // A reader that refused everything would pass the check above.
        assert!(2 * read > GAMES, "only {read} of {GAMES} were read");
    }
}

/// Cuts the cases up and splices them at random. What is read must read the same when written out.
#[test]
fn a_mutated_case_is_read_or_refused() {
    let files =
        [include_str!("games.txt"), include_str!("rules.txt"), include_str!("files.txt")].concat();
    let cases: Vec<_> = files
        .lines()
        .filter_map(|case| {
            let [board, text, _] = case.split(" ¦ ").collect::<Vec<_>>()[..] else { return None };
            (!board.starts_with("##"))
                .then(|| (board, Vec::from_iter(text.replace("\\n", "\n").chars())))
        })
        .collect();
    let (mut random, mut read) = (Random::from_seed(7), 0);
    for _ in 0..3000 {
        let ((board, mut text), (_, other)) =
            (pick(&mut random, &cases), pick(&mut random, &cases));
        let [at, from] = [text.len(), other.len()].map(|length| random.below(length + 1));
        let (cut, piece) = (random.below(3).min(text.len() - at), random.below(6));
        text.splice(at..at + cut, other.into_iter().skip(from).take(piece));
        let text = String::from_iter(text);
        let _ = WordList::read(&text)
            .map(|list| WordList::notation(&[&list]).map(|it| list.codes(&it)));
        let Ok(game) = reader(board).read(&text, NO_ARGUMENTS) else { continue };

        let (notation, position) = (game.notation(), game.position());
        let turns = position.turns().iter();
        let written: Vec<_> =
            turns.map(|it| format!("{}={}", notation.format(it.guess), it.answer)).collect();
        let mut plain = TurnReader::new(notation.clone());
        plain.scoring = Some(game.scoring());
        let again = plain.read("", &written);
        assert_eq!(again.unwrap().position().turns(), position.turns(), "{text:?}");
        read += 1;
    }
    assert!(read > 500, "only {read} were read");
}
