//! The words and marks that the reader knows, and those that a user teaches it.

use std::{collections::HashMap, str::FromStr, sync::LazyLock};

use Meaning::*;
use mastermind_core::{Board, Scoring, quote};

use crate::{
    read_answer,
    token::{Atom, atoms},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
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
    /// Taught as `none`. It is ignored if the answer can be read without it, and is otherwise a miss.
    Nothing,
    /// Introduces a turn, and may be followed by its number.
    Label,
    /// What a number counts that is no part of an answer, as in `3 attempts left`.
    Tally,
    /// Such a number, a turn's number, a date or a time.
    Figure,
    /// Introduces the secret, which is not a guess.
    Secret,
    /// A program turns a guess down with it.
    Invalid,
    /// Changes no meaning.
    Filler,
    /// A filler which shows that the colors are digits.
    Digit,
    Punctuation,
    Unknown,
}

/// The words of each meaning, with `_` between the parts of a phrase. A leading `*` makes a word a
/// *mark*, which can stand for one peg with no number beside it, as in `black white white`.
/// A program's prompts do not belong here, since they are learned from its transcript.
#[rustfmt::skip]
const TABLE: &[(Meaning, &str)] = &[
    (Black, "*b *black *bull *+ *● *⚫ *⬛ *■ *◼ *◾ *⬤ *🔴 *fermi *red *hit *strike *eat a s h r blacks \
        bulls reds hits strikes eats fermis exact perfect dead 🐂"),
    (White, "*w *white *cow *- *– *— *○ *⚪ *⬜ *□ *◻ *◽ *◯ *pico *blow *ball *bite c whites cows picos \
        blows balls bites partial partially inexact near close almost injured wounded near_miss \
        near_misses pseudo_-_hit pseudo_-_hits 🐄"),
    (Total, "total in_total in_common common in_all"),
    (Miss, "*· *_ *bagel *bagels *miss *out misses missed absent"),
    (Won, "won win wins solved congratulations guessed_it guessed_right got_it did_it cracked_it well_done"),
    (Right, "correct correctly right rightly well good proper properly match matches matching likeness \
        in_the_code"),
    (Wrong, "wrong wrongly incorrect incorrectly badly"),
    (Placed, "place places placed position positions positioned spot spots location locations slot"),
    (Misplaced, "misplaced out_of_place out_of_position elsewhere different_place different_places \
        different_position different_positions different_spot"),
    (Not, "not isn_'_t aren_'_t can_'_t don_'_t doesn_'_t"), (All, "all everything"),
    (Number(0), "no none nothing neither"), (Number(1), "other another other_one another_one"),
    (Number(2), "both"),
    (Label, "turn guess try attempt round row move clue hint try_again game_over good_luck"),
    (Tally, "attempts guesses tries turns rounds moves candidates possibilities codes left remaining"),
    (Secret, "secret solution code_is code_was answer_is answer_was number_is_: number_was"),
    (Invalid, "invalid illegal error problem must should unique distinct distincts different duplicate \
        duplicates repeated repeating too_short too_long not_a_valid not_in_word not_a_word etc"),
    (Digit, "digit digits number numbers"),
    (Filler, "color colors colour colours letter letters peg pegs pin pins marker markers is are was \
        were has have it_'_s and but though however with in at on of for the its their it they them \
        these this there here only just exactly also i you your my we played guessed tried got get \
        gets gave gives scored scores then next code combination answer feedback result reply response \
        score marks key num how_many first second third fourth fifth st nd rd th (_s_) (_es_) ? ! # >"),
    (Punctuation, ", ; : . = / | & ( ) [ ] { } \" ' ` • -_> -_-_> =_> → ⇒ ➡"),
];
/// The marks of positional scoring, which replace the others.
const POSITIONAL: &[(Meaning, &str)] = &[
    (Black, "*g *green *🟩 *🟢 *🟧"),
    (White, "*y *yellow *🟨 *🟡 *🟦 *p *purple *🟪"),
    (Miss, "*- *_ *. *· *x *b *gray *grey *black *⬛ *⬜ *⚫ *⚪"),
];
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen";
const LONGEST_PHRASE: usize = 40;

/// The meaning of each entry, and whether it is a mark.
type Entries = HashMap<&'static str, (Meaning, bool)>;

fn entries(table: &[(Meaning, &'static str)]) -> Entries {
    let words = table.iter().flat_map(|(meaning, row)| row.split(' ').map(|word| (word, *meaning)));
    let words = words.chain(NUMBERS.split(' ').zip((0..).map(Number)));
    words.map(|(word, it)| (word.trim_start_matches('*'), (it, word.starts_with('*')))).collect()
}

/// What an entry means under this rule, and whether it is a mark.
pub(crate) fn known(entry: &str, scoring: Scoring) -> Option<(Meaning, bool)> {
    static KNOWN: LazyLock<[Entries; 2]> = LazyLock::new(|| [TABLE, POSITIONAL].map(entries));
    let usual = KNOWN[0].get(entry).copied();
    match scoring {
        Scoring::Positional => (KNOWN[1].get(entry).copied())
            .or(usual.filter(|(meaning, _)| !matches!(meaning, Black | White | Miss))),
        _ => usual,
    }
}

/// A game's own words, phrases and marks, read from `быков=black,коров=white`. They override the
/// reader's.
///
/// Each means `black`, `white`, `total`, `none` (a peg that earned nothing), `ignore`, `won`,
/// `invalid` (the guess above was turned down), a number, or a whole answer such as `1b2w`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Words(HashMap<String, Vec<Phrase>>);

/// The parts of a phrase after its first, and what it stands for.
type Phrase = (Vec<String>, Vec<Meaning>);

/// An entry of [`Words`] that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not WORD=MEANING: give each word or phrase one of black, white, total, none, ignore, won, invalid, a number, or an answer such as 1b2w", quote(.0))]
pub struct WordsError(String);

impl FromStr for Words {
    type Err = WordsError;

    fn from_str(text: &str) -> Result<Self, WordsError> {
        let mut words = Self::default();
        for entry in text.split(',').filter(|entry| !entry.trim().is_empty()) {
            words.teach(entry).ok_or_else(|| WordsError(entry.to_owned()))?;
        }
        Ok(words)
    }
}

impl Words {
    fn teach(&mut self, entry: &str) -> Option<()> {
        let (phrase, name) = entry.rsplit_once('=').filter(|it| !it.1.trim().is_empty())?;
        let meanings = match name.trim().to_lowercase().as_str() {
            "black" => vec![Black],
            "white" => vec![White],
            "total" => vec![Total],
            "none" => vec![Nothing],
            "ignore" => vec![Filler],
            "invalid" => vec![Invalid],
            "won" => vec![Won],
            name => match name.parse::<u8>() {
                Ok(number) => vec![Number(number.into())],
                Err(_) => {
                    let (black, white) =
                        read_answer(name, Board::MAX_PEGS).ok()?.counts(Default::default());
                    vec![Number(black.into()), Black, Number(white.try_into().ok()?), White]
                }
            },
        };
        let mut parts = atoms(phrase).into_iter().map(|atom| atom.text);
        let (phrases, rest) = (self.0.entry(parts.next()?).or_default(), Vec::from_iter(parts));
        let is_clear = phrases.iter().all(|known| known.0 != rest || known.1 == meanings);
        (is_clear && rest.len() < LONGEST_PHRASE).then(|| phrases.push((rest, meanings)))
    }

    /// The meaning that this word was given by itself.
    pub(crate) fn word(&self, word: &str) -> Option<Meaning> {
        let alone = self.0.get(word)?.iter().find(|it| it.0.is_empty() && it.1.len() == 1);
        alone.map(|phrase| phrase.1[0])
    }

    /// The longest phrase that these atoms start with: how many it takes, and what it stands for.
    /// Commas and stops within it are passed over, since a phrase is taught without them.
    pub(crate) fn phrase(&self, atoms: &[Atom]) -> Option<(usize, &[Meaning])> {
        let length = |parts: &[String]| {
            parts.iter().try_fold(1, |at, part| {
                let is_next = |atom: &Atom| atom.text == *part || !",.;:".contains(&atom.text);
                let at = at + atoms[at..].iter().position(is_next)?;
                (atoms[at].text == *part).then_some(at + 1)
            })
        };
        let phrases = self.0.get(&atoms.first()?.text)?.iter();
        phrases.filter_map(|it| Some((length(&it.0)?, &it.1[..]))).max_by_key(|it| it.0)
    }
}
