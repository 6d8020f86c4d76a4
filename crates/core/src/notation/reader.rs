//! From the text of a game to its board and turns.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use super::{
    Notation, PairOrder, Place, Remedy, Symbols, Transcript, TurnError, TurnFault, Words, advice,
    clean::{is_blank, plain, uncommented},
    clean_line::CleanLine,
    dialect::Dialect,
    error,
    header::Header,
    pairing::{Entry, Pairing},
    words::{Meaning, Tokens},
};
use crate::{Board, Scoring};

/// Reads turns as people write them down.
///
/// ```
/// use mastermind_core::notation::{Notation, TurnReader};
///
/// let mut reader = TurnReader::new(Notation::new("4x10".parse()?));
/// reader.infers_pegs = true;
/// let lock = reader.read("682: one number is correct and well placed\n614 0 1\n", &["206=--"])?;
/// assert_eq!(lock.notation().board().to_string(), "3x10");
/// assert_eq!(lock.position().turns()[2].answer.white(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TurnReader {
    dialect: Dialect,
    /// What bare pairs mean.
    pub order: PairOrder,
    /// Whether the guesses, if there are any, give the number of pegs.
    pub infers_pegs: bool,
    /// Whether a line such as `Board 4x8` gives the colors. A lock puzzle's clues imply ten digits.
    pub infers_colors: bool,
    /// Whether a letter that a guess has, and the notation's own symbols lack, adds a color.
    pub adds_symbols: bool,
}

impl TurnReader {
    /// The most turns in a game.
    pub const MAX_TURNS: usize = error::MAX_TURNS;
    /// The most characters in a line.
    pub const MAX_LINE: usize = error::MAX_LINE;

    /// Reads turns on this board. A guess may leave holes, and repeat a color even if the secret cannot.
    pub fn new(notation: Notation) -> Self {
        Self {
            dialect: Dialect { notation, words: Words::default(), scoring: Scoring::default() },
            order: PairOrder::default(),
            infers_pegs: false,
            infers_colors: false,
            adds_symbols: false,
        }
    }

    /// Reads the answers of this rule.
    #[must_use]
    pub fn with_scoring(self, scoring: Scoring) -> Self {
        Self { dialect: Dialect { scoring, ..self.dialect }, ..self }
    }

    /// Knows these words too.
    #[must_use]
    pub fn with_words(self, words: Words) -> Self {
        Self { dialect: Dialect { words, ..self.dialect }, ..self }
    }

    /// The lines of a file as a [`Place`] counts them, whatever ends them.
    pub fn lines(file: &str) -> impl Iterator<Item = &str> {
        file.lines().flat_map(|line| line.split(['\r', '\u{85}', '\u{2028}']))
    }

    /// Reads the lines of `file`, then `arguments`. Either may be empty.
    ///
    /// A file may hold titles and comments, and in a file a guess with no answer earned no pegs.
    /// Each argument must be a turn, so one with an empty answer needs its `=`.
    pub fn read(&self, file: &str, arguments: &[impl AsRef<str>]) -> Result<Transcript, TurnError> {
        let arguments = (1..).map(Place::Argument).zip(arguments.iter().map(AsRef::as_ref));
        let texts: Vec<_> =
            (1..).map(Place::Line).zip(Self::lines(file)).chain(arguments).collect();
        if let Some(&(place, text)) =
            texts.iter().find(|it| it.1.chars().nth(Self::MAX_LINE).is_some())
        {
            return Err(TurnError::new(place, text, TurnFault::TooLong));
        }
        let mut error = match self.infer(&texts) {
            Err(error) => error,
            game => return game,
        };
        let tried = |remedy: &Remedy| Some(self.under(remedy)?.infer(&texts));
        if let (true, [added @ Remedy::Symbols(_)]) = (self.adds_symbols, error.remedies()) {
            return tried(added).unwrap_or(Err(error));
        }
        // Try each remedy, and keep those under which the text is read, or fails at a later point.
        // A word cannot be tried, since only the user knows its meaning.
        let index = |place| texts.iter().position(|text| text.0 == place);
        let (failed, is_guess) =
            (index(error.place), matches!(error.fault, TurnFault::Guess { .. }));
        error.remedies.retain(|remedy| match tried(remedy) {
            Some(Err(next)) => {
                index(next.place) > failed
                    || is_guess && !matches!(next.fault, TurnFault::Guess { .. })
            }
            tried => tried.is_some() || matches!(remedy, Remedy::Word(_)),
        });
        Err(error)
    }

    /// This reader with a remedy applied, if that can be done without asking the user.
    fn under(&self, remedy: &Remedy) -> Option<Self> {
        let (reader, old) = (self.clone(), &self.dialect.notation);
        let (pegs, colors, repeats) =
            (old.board().pegs(), old.board().colors(), old.board().repeats());
        let board = |pegs, colors| Board::new(pegs, colors, repeats).ok();
        let notation = match *remedy {
            Remedy::Pegs(pegs) => old.for_board(board(pegs, colors)?),
            Remedy::Colors(colors) => Notation::new(board(pegs, colors)?),
            Remedy::Symbols(ref list) => {
                let symbols: Symbols = list.parse().ok()?;
                Notation::with_symbols(board(pegs, symbols.colors())?, symbols).ok()?
            }
            Remedy::Scoring(scoring) => return Some(reader.with_scoring(scoring)),
            Remedy::Word(_) => return None,
        };
        let infers_pegs = self.infers_pegs && !matches!(remedy, Remedy::Pegs(_));
        let dialect = Dialect { notation, ..reader.dialect };
        Some(Self { dialect, infers_pegs, infers_colors: false, ..reader })
    }

    /// Reads the texts, with the board and the scoring that a title states or that their clues imply.
    fn infer(&self, texts: &[(Place, &str)]) -> Result<Transcript, TurnError> {
        let mut lines = texts.iter().map(|text| plain(text.1, |_| false));
        if let Some((board, scoring)) = lines.clone().find_map(|line| advice::stated_rules(&line)) {
            let scoring = scoring.filter(|_| self.dialect.scoring == Scoring::default());
            let mut reader = self.clone().with_scoring(scoring.unwrap_or(self.dialect.scoring));
            let repeats = board.repeats() && self.dialect.notation.board().repeats();
            let board = Board::new(board.pegs(), board.colors(), repeats);
            if let (true, Ok(board)) = (self.infers_colors && self.infers_pegs, board) {
                (reader.dialect.notation, reader.infers_pegs) = (Notation::new(board), false);
            }
            return reader.pair(texts);
        }
        let is_clue = |line: String| {
            let tokens = self.dialect.words.tokens(uncommented(&line, |_| false));
            tokens.is_sentence() && tokens.means(&[Meaning::Digit]) && !tokens.numbers().is_empty()
        };
        let lock =
            self.under(&Remedy::Colors(10)).filter(|_| self.infers_colors && lines.any(is_clue));
        let is_digits =
            |pegs: &[u8]| pegs.len() == 3 || pegs.iter().any(|peg| (6..10).contains(peg));
        let is_lock = |game: &Transcript| game.turns.iter().any(|it| is_digits(it.guess.colors()));
        match (lock.map(|reader| reader.pair(texts)), self.pair(texts)) {
            (Some(lock), Ok(game)) if !is_lock(lock.as_ref().unwrap_or(&game)) => Ok(game),
            (lock, game) => lock.unwrap_or(game),
        }
    }

    /// Cleans each line and lists the ways to read it. A row below a header is read by its columns.
    fn entries<'a>(&'a self, texts: &[(Place, &'a str)]) -> Result<Vec<Entry<'a>>, TurnError> {
        let (dialect, mut entries) = (&self.dialect, Vec::new());
        let (mut header, mut turns, mut awaits) = (None::<Header>, 0, false);
        for &(place, written) in texts {
            let (whole, is_line) =
                (plain(written, |c| dialect.uses(c)), matches!(place, Place::Line(_)));
            let text = uncommented(&whole, |c| dialect.uses(c));
            let line = |text: &str| CleanLine::new(text, is_line.then_some(turns + 1), dialect);
            let splits = line(text).splits();
            let mut entry =
                Entry { place, written, line: line(text), splits, order: Ok(PairOrder::default()) };
            // A header may start with `#`, as a comment or as the name of a column.
            let may_be_header = is_line && !awaits && entry.splits.iter().all(|it| !it.is_answered);
            // A line that holds a code is not a header. This test is off from 20 colors on, where
            // nearly any column's name would spell a code.
            let is_guess = |(span, code): &(Range<usize>, Vec<u8>)| {
                let is_unknown =
                    dialect.words.tokens(&whole[span.clone()]).means(&[Meaning::Unknown]);
                is_unknown && code.len() > 2 && dialect.notation.board().colors() < 20
            };
            let found = may_be_header.then(|| Header::read(&whole, &dialect.words)).flatten();
            let mut row = None;
            match (
                found.filter(|_| {
                    !CleanLine::new(&whole, None, dialect).codes().iter().any(is_guess)
                }),
                &header,
            ) {
                (Some(found), _) if found.is_clear() => {
                    (row, header) = (Some(String::new()), Some(found))
                }
                (Some(found), None) if entry.splits.is_empty() => header = Some(found),
                (_, Some(header)) if is_line && !is_blank(text) => {
                    row = header.rewrite(text).transpose().map_err(|fault| entry.refuse(fault))?;
                    entry.order = header.order(text, row.is_some());
                }
                _ => {}
            }
            if let Some(row) = row.map(|row| line(&row)) {
                (entry.splits, entry.line) = (row.splits(), row);
            }
            // `1 0` is more likely an answer than a guess of two pegs, so it is not counted as a turn.
            let is_turn = entry.splits.iter().any(|it| it.is_answered || it.pegs > 1)
                && dialect.answer(&entry.line.tokens(), Board::MAX_PEGS).is_err();
            let is_alone = is_turn && entry.splits.iter().all(|it| !it.is_answered);
            (turns, awaits) = (turns + usize::from(is_turn), is_alone || awaits && is_blank(text));
            entries.push(entry);
        }
        Ok(entries)
    }

    /// Tries each number of pegs that some line suggests. If several let the whole text be read, it
    /// takes the one that the most lines suggest, and refuses a tie as ambiguous.
    fn pair(&self, texts: &[(Place, &str)]) -> Result<Transcript, TurnError> {
        let entries = self.entries(texts)?;
        let mut votes = BTreeMap::<usize, Vec<&Entry<'_>>>::new();
        for entry in &entries {
            let best = entry.splits.iter().map(|split| split.merit).max();
            for split in entry.splits.iter().filter(|split| Some(split.merit) == best) {
                votes
                    .entry(split.pegs)
                    .or_default()
                    .extend((split.is_answered || split.pegs > 1).then_some(entry));
            }
        }
        let mut lengths: Vec<_> = votes.keys().copied().collect();
        let start = |pegs| votes[&pegs].first().map(|&entry| std::ptr::from_ref(entry));
        lengths.sort_by_key(|&pegs| (Reverse(votes[&pegs].len()), pegs < 3, start(pegs)));
        if !self.infers_pegs {
            lengths = vec![self.dialect.notation.board().pegs()];
        }
        let read =
            |pegs| Pairing { dialect: &self.dialect, pegs, order: self.order }.read(&entries);
        let mut games = lengths.iter().filter_map(|&pegs| Some((pegs, read(Some(pegs)).ok()?)));
        let game = match (games.next(), games.next()) {
            (Some((one, _)), Some((other, _))) if votes[&one].len() == votes[&other].len() => {
                let entry = votes[&one].first().copied().unwrap_or(&entries[0]);
                Err(entry.refuse(TurnFault::TwoLengths(one.min(other), one.max(other))))
            }
            (Some((_, game)), _) => Ok(game),
            (None, _) => read(lengths.first().copied()),
        };
        game.map_err(|error| {
            advice::advise(error, &entries, &self.dialect, lengths.first().copied())
        })
    }
}
