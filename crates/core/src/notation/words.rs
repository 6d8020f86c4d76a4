//! The words and marks that the reader knows, and how text is cut into tokens.

use std::{collections::HashMap, str::FromStr, sync::LazyLock};

use Meaning::*;
use unicode_normalization::char::is_combining_mark;

use super::symbols::fold;
use crate::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Number(usize),
    All,
    Black,
    White,
    Total,
    /// A peg that earned nothing.
    Miss,
    Won,
    Right,
    Wrong,
    Not,
    Placed,
    Misplaced,
    /// A word that the user taught as `none`. It is ignored if the answer can be read without it,
    /// and otherwise counts the pegs that earned nothing.
    Nothing,
    /// Introduces a turn.
    Label,
    /// Changes no meaning.
    Filler,
    /// A filler which shows that the colors are digits.
    Digit,
    Punctuation,
    /// As in `3 attempts left`: the number beside it is not part of an answer.
    Remaining,
    /// As in `The secret was`: the codes on this line are not guesses.
    Report,
    /// As in `Candidates:`: the codes in this whole paragraph are not guesses.
    Heading,
    Unknown,
}

/// The words of each meaning, with `_` between the parts of a phrase. A leading `*` makes a word a
/// *mark*, which can stand for one peg with no number beside it, as in `black white white`.
#[rustfmt::skip]
const TABLE: &[(Meaning, &str)] = &[
    (Black, "*b *black *bull *+ *● *⚫ *⬛ *■ *◼ *◾ *⬤ *fermi *red *hit *strike *eat a s h r blacks bulls \
        reds hits strikes eats fermis exact perfect dead 🐂"),
    (White, "*w *white *cow *- *– *— *○ *⚪ *⬜ *□ *◻ *◽ *◯ *pico *blow *ball *bite c whites cows picos \
        blows balls bites partial partially inexact near close almost injured wounded near_miss \
        near_misses pseudo_-_hit pseudo_-_hits 🐄"),
    (Total, "total in_total in_common common in_all"),
    (Miss, "*· *_ *bagel *bagels *miss *out misses missed absent"),
    (Won, "won win wins solved congratulations guessed_it guessed_right got_it"),
    (Right, "correct correctly right rightly well good proper properly match matches matching likeness \
        in_the_code"),
    (Wrong, "wrong wrongly incorrect incorrectly badly different"),
    (Placed, "place places placed position positions positioned spot spots location locations slot"),
    (Misplaced, "misplaced out_of_place out_of_position elsewhere"),
    (Not, "not"), (All, "all everything"), (Number(0), "no none nothing neither"),
    (Number(1), "other another other_one another_one"), (Number(2), "both"),
    (Label, "turn guess try attempt round row move clue hint try_again the_end game_over good_luck"),
    (Digit, "digit digits number numbers"),
    (Filler, "color colors colour colours letter letters peg pegs pin pins marker markers is are was \
        were has have it_'_s and but though however with in at on of for the its their it they them \
        these this there here only just exactly also i you your my we computer player played plays \
        guessed computer_guesses tried got get gets gave gives scored scores then next enter please code \
        combination answer feedback result reply response verdict score marks key st nd rd th ? ! # >"),
    (Punctuation, ", ; : . = / | & ( ) [ ] { } \" ' ` -_> -_-_> =_> → ⇒ ➡"),
    (Remaining, "attempts_left guesses_left tries_left turns_left attempts_remaining guesses_remaining"),
    (Report, "secret_is secret_was secret_: secret_code solution code_is code_was answer_is you_lost \
        won_in breaking board not_ranked ranked_game type_a_guess give_a_friend recorded_as \
        (_proved_optimal (_an_estimate code_fits best_play_needs lost_by_your saved_by_the have_been_better"),
    (Heading, "candidates_,_such_as candidates_: chance_of_each could_win cannot_be_the_secret \
        corrections_would another_reading why_:"),
];
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen";
const LONGEST_PHRASE: usize = 4;

/// The meaning of each entry, and whether it is a mark.
static KNOWN: LazyLock<HashMap<&str, (Meaning, bool)>> = LazyLock::new(|| {
    let rows = TABLE.iter().flat_map(|(meaning, row)| row.split(' ').map(|word| (word, *meaning)));
    let entries = rows.chain(NUMBERS.split(' ').zip((0..).map(Number)));
    entries
        .map(|(word, sense)| (word.trim_start_matches('*'), (sense, word.starts_with('*'))))
        .collect()
});

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) text: String,
    pub(super) meaning: Meaning,
    pub(super) is_mark: bool,
    pub(super) is_taught: bool,
}

impl Token {
    /// Whether it is one of these space-separated entries, and the user has not given it a new meaning.
    pub(super) fn is(&self, entries: &str) -> bool {
        !self.is_taught && entries.split(' ').any(|entry| entry == self.text)
    }

    pub(super) fn number(&self) -> Option<usize> {
        if let Number(number) = self.meaning { Some(number) } else { None }
    }

    /// Whether it can say something about an answer.
    pub(super) fn matters(&self) -> bool {
        !matches!(self.meaning, Label | Filler | Digit | Punctuation)
    }
}

/// Questions about a run of tokens.
pub(super) trait Tokens {
    fn has(&self, entries: &str) -> bool;
    fn means(&self, meanings: &[Meaning]) -> bool;
    /// The tokens that [matter](Token::matters), without labels, fillers and punctuation.
    fn terse(&self) -> Vec<Token>;
    fn numbers(&self) -> Vec<usize>;
    fn unknown(&self) -> impl Iterator<Item = &str>;

    fn is_sentence(&self) -> bool {
        self.means(&[Right, Wrong, Placed, Misplaced])
    }
}

impl Tokens for [Token] {
    fn has(&self, entries: &str) -> bool {
        self.iter().any(|token| token.is(entries))
    }

    fn means(&self, meanings: &[Meaning]) -> bool {
        self.iter().any(|token| meanings.contains(&token.meaning))
    }

    fn terse(&self) -> Vec<Token> {
        self.iter().filter(|token| token.matters()).cloned().collect()
    }

    fn numbers(&self) -> Vec<usize> {
        self.iter().filter_map(Token::number).collect()
    }

    fn unknown(&self) -> impl Iterator<Item = &str> {
        let words = self.iter().filter(|it| it.meaning == Unknown).map(|it| it.text.as_str());
        words.filter(|word| !word.starts_with(char::is_numeric))
    }
}

/// A game's own words and marks, read from `быков=black,коров=white`. They override the reader's.
///
/// A word means `black`, `white`, `total`, or `none`: it stands for no peg, or says nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(HashMap<String, Meaning>);

/// An entry of [`Words`] that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not WORD=MEANING: give each word, or phrase of up to {LONGEST_PHRASE}, one of black, white, total or none", quote(.0))]
pub struct WordsError(String);

impl FromStr for Words {
    type Err = WordsError;

    fn from_str(text: &str) -> Result<Self, WordsError> {
        let meanings = [("black", Black), ("white", White), ("total", Total), ("none", Nothing)];
        let mut words = HashMap::new();
        for entry in fold(text).split(',').filter(|entry| !entry.trim().is_empty()) {
            let (word, name) = entry.rsplit_once('=').unwrap_or_default();
            let (parts, meaning) = (atoms(word), meanings.iter().find(|row| row.0 == name.trim()));
            meaning
                .filter(|_| (1..=LONGEST_PHRASE).contains(&parts.len()))
                .filter(|row| *words.entry(parts.join("_")).or_insert(row.1) == row.1)
                .ok_or_else(|| WordsError(entry.to_owned()))?;
        }
        Ok(Self(words))
    }
}

impl Words {
    pub(super) fn find(&self, text: &str) -> Option<Token> {
        let taught = self.0.get(text).map(|&meaning| (meaning, true));
        let (meaning, is_mark) = taught.or_else(|| KNOWN.get(text).copied())?;
        Some(Token { text: text.to_owned(), meaning, is_mark, is_taught: taught.is_some() })
    }

    /// The marks of which a word such as `bww` is made, if it is nothing else.
    fn marks(&self, mut word: &str) -> Option<Vec<Token>> {
        let mut marks = Vec::new();
        while !word.is_empty() {
            let mut starts = (1..=word.len().min(32)).rev().filter_map(|end| word.get(..end));
            let mark = starts.find_map(|start| self.find(start).filter(|token| token.is_mark))?;
            word = &word[mark.text.len()..];
            marks.push(mark);
        }
        Some(marks)
    }

    pub(super) fn tokens(&self, text: &str) -> Vec<Token> {
        let text = fold(text).replace("(s)", "").replace("(es)", "").replace("n't", " not");
        let (mut rest, mut tokens) = (&atoms(&text)[..], Vec::new());
        while let [atom, ..] = rest {
            let mut lengths = (1..=LONGEST_PHRASE.min(rest.len())).rev();
            let found = lengths.find_map(|n| Some((n, vec![self.find(&rest[..n].join("_"))?])));
            let (length, found) =
                found.or_else(|| Some((1, self.marks(atom)?))).unwrap_or_else(|| {
                    let meaning =
                        atom.parse::<u16>().map_or(Unknown, |number| Number(number.into()));
                    let text = atom.to_string();
                    (1, vec![Token { text, meaning, is_mark: false, is_taught: false }])
                });
            tokens.extend(found);
            rest = &rest[length..];
        }
        for at in 0..tokens.len() {
            let is = |at: usize, entries| tokens.get(at).is_some_and(|token| token.is(entries));
            let is_number = |at| tokens.get(at).and_then(Token::number).is_some();
            // The numbers in `Clue #2:` and `Guess 2 of 10` are not counts, so they become labels.
            let first = at + 1 + usize::from(is(at + 1, "# ( ["));
            let end = first + if is(first + 1, "of /") && is_number(first + 2) { 3 } else { 1 };
            let is_over = is(end, ": . ) ] code is was") || is(end, "-") && end + 1 == tokens.len();
            let is_numbered = match tokens[at].meaning {
                Label | Nothing => is_over || end == tokens.len(),
                meaning => meaning == Filler && is(end, ":"),
            };
            if is_numbered && is_number(first) && tokens[first].text.len() < 3 {
                tokens[at..end].iter_mut().for_each(|token| token.meaning = Label);
            } else if tokens[at].meaning == Remaining {
                let number = if is(at + 1, ":") { at + 2 } else { at.wrapping_sub(1) };
                let number = Some(number).filter(|&number| is_number(number));
                number.into_iter().chain([at]).for_each(|at| tokens[at].meaning = Label);
            } else if is(at, "a") && !is_number(at.wrapping_sub(1)) && !is(at + 1, ": =") {
                tokens[at].meaning = if is_number(at + 1) { Black } else { Filler };
            }
        }
        tokens
    }
}

/// The runs of digits, the runs of letters, and each other character but spaces.
fn atoms(mut text: &str) -> Vec<&str> {
    let is_letter = |c: char| c.is_alphabetic() || is_combining_mark(c) && c != '\u{fe0f}';
    let class = |c: char| (c.is_ascii_digit(), is_letter(c));
    let mut atoms = Vec::new();
    while let Some(first) = text.chars().next() {
        let run = || text.find(|c| class(c) != class(first)).unwrap_or(text.len());
        let (atom, rest) =
            text.split_at(if class(first) == (false, false) { first.len_utf8() } else { run() });
        atoms.extend((!first.is_whitespace() && first != '\u{fe0f}').then_some(atom));
        text = rest;
    }
    atoms
}
