//! The English for numbers, places, facts and clues, of which the sentences are built.

use mastermind_core::{Code, Notation, Turn};

use super::known::Fact;

const NUMBERS: [&str; 17] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen",
];
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
                        twelfth thirteenth fourteenth fifteenth sixteenth";

/// `no`, `one`, `two`.
pub(super) fn number(count: i32) -> String {
    let word = usize::try_from(count).ok().and_then(|count| NUMBERS.get(count));
    word.map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// `no place`, `one place`, `two places`.
pub(super) fn counted(count: i32, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count > 1 { "s" } else { "" })
}

/// `none`, `only one`.
pub(super) fn only(count: i32) -> String {
    if count == 0 { "none".to_owned() } else { format!("only {}", number(count)) }
}

/// `none`, `exactly one`.
pub(super) fn exactly(count: i32) -> String {
    if count == 0 { "none".to_owned() } else { format!("exactly {}", number(count)) }
}

fn ordinal(count: u8) -> &'static str {
    ORDINALS.split(' ').nth(usize::from(count) - 1).unwrap_or("further")
}

/// `1, 2 and 3`.
pub(super) fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    // Items that are lists themselves need the comma to stay apart.
    let is_nested =
        items.iter().chain([&last]).any(|it| it.contains(" and ") || it.contains(" or "));
    format!("{}{} {conjunction} {last}", items.join(", "), if is_nested { "," } else { "" })
}

/// Whether the colors are the ten digits, so that a code is a number.
pub(super) fn is_digits(notation: &Notation) -> bool {
    let is_digit = |symbol: &String| matches!(symbol.as_bytes(), [b'0'..=b'9']);
    notation.symbols().len() == 10 && notation.symbols().iter().all(is_digit)
}

/// Whether the clues of a puzzle are sentences. Their codes then repeat no digit.
pub(super) fn is_worded(notation: &Notation) -> bool {
    is_digits(notation) && notation.board().pegs() <= notation.board().colors()
}

/// The answer of a puzzle's clue as a sentence, or `None` where it is shown as pegs: on a board
/// that is not of the ten digits, and for a guess in which a sentence could count a digit twice.
pub fn clue_sentence(turn: Turn, notation: &Notation) -> Option<String> {
    let colors = turn.guess.colors();
    let repeats = (1..colors.len()).any(|peg| colors[..peg].contains(&colors[peg]));
    if !is_worded(notation) || repeats || turn.guess.has_blank() {
        return None;
    }
    let are = |count: u8| if count > 1 { "are" } else { "is" };
    let digits = |count: u8| format!("{} {}", counted(count.into(), "digit"), are(count));
    let mut sentence = match (turn.answer.black()?, turn.answer.white()) {
        (black, None) => format!("{} in the right place", digits(black)),
        (0, Some(0)) => "nothing is correct".to_owned(),
        (black, Some(0)) => format!("{} correct and well placed", digits(black)),
        (0, Some(white)) => format!("{} correct but wrongly placed", digits(white)),
        (black, Some(white)) => {
            let some = |count: u8| format!("{} {}", number(count.into()), are(count));
            let (all, black, white) = (digits(black + white), some(black), some(white));
            format!("{all} correct: {black} well placed and {white} wrongly placed")
        }
    };
    sentence[..1].make_ascii_uppercase();
    Some(sentence)
}

/// Words things in a board's own symbols.
#[derive(Clone, Copy)]
pub(super) struct Phrases<'a> {
    notation: &'a Notation,
    /// `digit` or `color`.
    pub(super) noun: &'static str,
}

impl<'a> Phrases<'a> {
    pub(super) fn new(notation: &'a Notation) -> Self {
        Self { notation, noun: if is_digits(notation) { "digit" } else { "color" } }
    }

    pub(super) fn color(self, color: u8) -> String {
        self.notation.symbol(color).to_owned()
    }

    pub(super) fn code(self, code: Code) -> String {
        let text = self.notation.format(code);
        if text.contains(',') { format!("({text})") } else { text }
    }

    /// `first`, `second`, `last`.
    pub(super) fn place(self, peg: u8) -> String {
        let is_last = peg > 0 && usize::from(peg) + 1 == self.notation.board().pegs();
        if is_last { "last" } else { ordinal(peg + 1) }.to_owned()
    }

    /// One fact as an item of a list: `3`, `a second 3`, or `3 is first`.
    pub(super) fn item(self, fact: Fact) -> String {
        match fact {
            Fact::AtLeast(color, 1) | Fact::Fewer(color, 1) => self.color(color),
            Fact::AtLeast(color, times) | Fact::Fewer(color, times) => {
                format!("a {} {}", ordinal(times), self.color(color))
            }
            Fact::At(..) | Fact::NotAt(..) => self.claim([fact]),
        }
    }

    pub(super) fn items(self, facts: impl IntoIterator<Item = Fact>) -> String {
        list(facts.into_iter().map(|fact| self.item(fact)), "and")
    }

    /// The colors that `facts` put in the code: `1 and two 3s`.
    pub(super) fn held(self, facts: impl IntoIterator<Item = Fact>) -> String {
        let copies = facts.into_iter().filter_map(|fact| match fact {
            Fact::AtLeast(color, times) => Some((color, times)),
            _ => None,
        });
        let name = |(color, times): (u8, Vec<u8>)| match times.into_iter().max() {
            Some(times @ 2..) => format!("{} {}s", number(times.into()), self.color(color)),
            _ => self.color(color),
        };
        list(by_color(copies).into_iter().map(name), "and")
    }

    /// That all of `facts` are true: `7 and 8 are out, and 0 isn't last`.
    pub(super) fn claim(self, facts: impl IntoIterator<Item = Fact>) -> String {
        list(self.clauses(facts), "and")
    }

    pub(super) fn clauses(self, facts: impl IntoIterator<Item = Fact>) -> Vec<String> {
        let (mut at, mut not_at, mut fewer) = (Vec::new(), Vec::new(), Vec::new());
        let mut held = Vec::new();
        for fact in facts {
            match fact {
                Fact::At(peg, color) => at.push((color, peg)),
                Fact::NotAt(peg, color) => not_at.push((color, peg)),
                Fact::Fewer(color, times) => fewer.push((color, times)),
                Fact::AtLeast(..) => held.push(fact),
            }
        }
        let mut clauses = Vec::new();
        if !held.is_empty() {
            let verb = if matches!(held[..], [Fact::AtLeast(_, 1)]) { "is" } else { "are" };
            clauses.push(format!("{} {verb} in the code", self.held(held)));
        }
        for (places, verb, conjunction) in [(at, "is", "and"), (not_at, "isn't", "or")] {
            for (color, pegs) in by_color(places) {
                let pegs = list(pegs.into_iter().map(|peg| self.place(peg)), conjunction);
                clauses.push(format!("{} {verb} {pegs}", self.color(color)));
            }
        }
        let (mut out, mut limited) = (Vec::new(), Vec::new());
        for (color, times) in by_color(fewer) {
            match times.into_iter().min() {
                Some(times @ 2..) => {
                    limited.push(format!("{} {}", ordinal(times), self.color(color)))
                }
                _ => out.push(self.color(color)),
            }
        }
        if !out.is_empty() {
            let verb = if out.len() > 1 { "are" } else { "is" };
            clauses.push(format!("{} {verb} out", list(out, "and")));
        }
        if !limited.is_empty() {
            clauses.push(format!("there is no {}", list(limited, "or")));
        }
        clauses
    }
}

/// Gathers the numbers of each color, with the colors in the order in which they first come.
fn by_color(pairs: impl IntoIterator<Item = (u8, u8)>) -> Vec<(u8, Vec<u8>)> {
    let mut groups: Vec<(u8, Vec<u8>)> = Vec::new();
    for (color, number) in pairs {
        match groups.iter_mut().find(|group| group.0 == color) {
            Some(group) => group.1.push(number),
            None => groups.push((color, vec![number])),
        }
    }
    groups
}
