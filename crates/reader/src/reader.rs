//! From the text of a game to its rules and turns.

use std::collections::BTreeSet;

use mastermind_core::{
    Board, Notation, Ruleset, Scoring, Symbols, Title,
    notation::{PairOrder, Transcript},
};

use crate::{
    Place, Remedy, TurnError, TurnFault, Words,
    code::candidates,
    dialect::Dialect,
    error,
    line::{self, Line, Source},
    remedy,
    resolver::resolve,
    rules,
    table::Header,
    text::{self, is_blank, plain, uncommented},
    token::tokens,
};

/// Reads turns as people write them down.
///
/// ```
/// use mastermind_core::Notation;
/// use mastermind_reader::TurnReader;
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
    notation: Notation,
    words: Words,
    /// `None` leaves the rule to a title, or else to the standard game.
    scoring: Option<Scoring>,
    /// What bare pairs mean.
    pub order: PairOrder,
    /// Whether the guesses, if there are any, give the number of pegs.
    pub infers_pegs: bool,
    /// Whether the text may give the colors, as `Board 4x8` or a lock puzzle's clues do.
    pub infers_colors: bool,
    /// Whether the text may say that no color repeats.
    pub infers_repeats: bool,
    /// Whether a letter that a guess has, and the notation's own symbols lack, adds a color.
    pub adds_symbols: bool,
    /// Whether a list of secrets, and one of guesses, is given. A title may call for them.
    pub has_lists: [bool; 2],
}

/// The turns that could be read, and why each other line could not.
type Reading = (Transcript, Vec<TurnError>);
type Text<'a> = (Place, &'a str);

impl TurnReader {
    /// The most turns in a game.
    pub const MAX_TURNS: usize = error::MAX_TURNS;
    /// The most characters in a line.
    pub const MAX_LINE: usize = error::MAX_LINE;

    /// Reads turns on this board. A guess may leave holes, and repeat a color even if the secret cannot.
    pub fn new(notation: Notation) -> Self {
        Self {
            notation,
            words: Words::default(),
            scoring: None,
            order: PairOrder::default(),
            infers_pegs: false,
            infers_colors: false,
            infers_repeats: true,
            adds_symbols: false,
            has_lists: [false; 2],
        }
    }

    /// Reads the answers of this rule.
    #[must_use]
    pub fn with_scoring(self, scoring: Scoring) -> Self {
        Self { scoring: Some(scoring), ..self }
    }

    /// Knows these words too.
    #[must_use]
    pub fn with_words(self, words: Words) -> Self {
        Self { words, ..self }
    }

    /// Reads the lines of `file`, then `arguments`. Either may be empty.
    ///
    /// A file may hold titles and comments, and in a file a guess with no answer earned no pegs.
    /// Each argument must be a turn, so one with an empty answer needs its `=`. The error is that of
    /// the first line that cannot be read, and its remedies name the unknown words of every line.
    pub fn read(&self, file: &str, arguments: &[impl AsRef<str>]) -> Result<Transcript, TurnError> {
        let (game, errors) = self.read_all(file, arguments);
        let mut errors = errors.into_iter();
        let Some(mut first) = errors.next() else { return Ok(game) };
        let is_word = |remedy: &Remedy| matches!(remedy, Remedy::Word(_));
        for word in errors.flat_map(|error| *error.remedies).filter(is_word) {
            if first.remedies.iter().any(is_word)
                && !first.remedies.contains(&word)
                && first.remedies.len() < 40
            {
                first.remedies.push(word);
            }
        }
        Err(first)
    }

    /// Like [`read`](Self::read), but goes on past a line that cannot be read, so that a user can be
    /// shown what is left. The turns are the whole game only if there is no error.
    pub fn read_all(
        &self,
        file: &str,
        arguments: &[impl AsRef<str>],
    ) -> (Transcript, Vec<TurnError>) {
        let arguments = (1..).map(Place::Argument).zip(arguments.iter().map(AsRef::as_ref));
        let texts = Vec::from_iter((1..).map(Place::Line).zip(text::lines(file)).chain(arguments));
        if let Some(&(place, text)) =
            texts.iter().find(|it| it.1.chars().nth(Self::MAX_LINE).is_some())
        {
            return (self.infer(&[]).0.0, vec![TurnError::new(place, text, TurnFault::TooLong)]);
        }
        let ((game, mut errors), pegs) = self.infer(&texts);
        for (at, error) in errors.iter_mut().enumerate() {
            // A remedy is kept if the text is then read, or fails at a later point or for a lesser
            // cause. A word cannot be tried, since only the user knows its meaning.
            let is_guess = |error: &TurnError| matches!(error.fault, TurnFault::Guess(..));
            let helps =
                |next: &TurnError| next.place > error.place || is_guess(error) && !is_guess(next);
            let mut remedies = remedy::suggest(error, &pegs, game.notation());
            remedies.retain(|remedy| match self.under(remedy) {
                Some(reader) => at == 0 && reader.infer(&texts).0.1.first().is_none_or(helps),
                None => matches!(remedy, Remedy::Word(_)),
            });
            let mut seen = BTreeSet::new();
            remedies.retain(|remedy| seen.insert(format!("{remedy:?}")));
            *error.remedies = remedies;
        }
        (game, errors)
    }

    /// This reader with a remedy applied, if that can be done without asking the user.
    fn under(&self, remedy: &Remedy) -> Option<Self> {
        let old = self.notation.board();
        let board = |pegs, colors| Board::new(pegs, colors, old.repeats()).ok();
        let notation = match *remedy {
            Remedy::Pegs(pegs) => self.notation.for_board(board(pegs, old.colors())?),
            Remedy::Colors(colors) => Notation::new(board(old.pegs(), colors)?),
            Remedy::Symbols(ref list) => {
                let symbols: Symbols = list.parse().ok()?;
                Notation::with_symbols(board(old.pegs(), symbols.colors())?, symbols).ok()?
            }
            Remedy::Scoring(scoring) => return Some(self.clone().with_scoring(scoring)),
            Remedy::Word(_) => return None,
        };
        let infers_pegs = self.infers_pegs && !matches!(remedy, Remedy::Pegs(_));
        Some(Self { notation, infers_pegs, infers_colors: false, ..self.clone() })
    }

    fn dialect(&self) -> Dialect {
        Dialect {
            notation: self.notation.clone(),
            words: self.words.clone(),
            scoring: self.scoring.unwrap_or_default(),
            order: self.order,
            pegs: self.notation.board().pegs(),
            adds_symbols: self.adds_symbols,
        }
    }

    /// Reads the texts under the rules that they state, as far as the reader leaves those open.
    /// It also gives the symbols of all the guesses.
    fn infer(&self, texts: &[Text<'_>]) -> (Reading, Vec<String>) {
        let sources = sources(texts, &self.dialect());
        let title = sources.iter().find_map(|source| Some((source, rules::title(source)?)));
        let digits =
            sources.iter().find_map(|source| Some((source, rules::digits(&source.tokens)?)));
        let mut notes = Vec::new();
        let mut read = match (&title, digits) {
            (Some((_, title)), _) => self.titled(title).pair(texts),
            (None, Some((source, digits))) if self.infers_colors => {
                let (low, high) = digits.clone().into_inner();
                notes.push(format!("{}: the digits are {low} to {high}", source.place));
                let remedy = match digits.clone().count() {
                    colors if low == 1 || colors == 10 => Remedy::Colors(colors),
                    _ => Remedy::Symbols(digits.map(|digit| digit.to_string()).collect()),
                };
                self.under(&remedy).as_ref().unwrap_or(self).pair(texts)
            }
            (None, Some((source, digits))) => {
                let symbols = BTreeSet::from_iter(self.notation.symbols().iter().cloned());
                if symbols != digits.map(|digit| digit.to_string()).collect() {
                    notes.push(format!(
                        "{} names other digits than the board that was given, which is used",
                        source.place
                    ));
                }
                self.pair(texts)
            }
            _ => self.pair_as_lock(texts, &sources).unwrap_or_else(|| self.pair(texts)),
        };
        let (game, errors) = &mut read.0;
        let mut stated = game.rules().clone();
        let board = stated.board();
        let find = |says: &dyn Fn(&Source<'_>) -> bool| {
            sources.iter().find(|it| says(it) && rules::title(it).is_none())
        };
        if let Some(source) = find(&|it| rules::forbids_repeats(&it.tokens, board.pegs()))
            && let (true, Ok(board)) = (
                self.infers_repeats && board.repeats(),
                Board::new(board.pegs(), board.colors(), false),
            )
        {
            notes.push(format!("{}: no color repeats in the secret", source.place));
            stated = Ruleset::from(game.notation().for_board(board)).with_scoring(game.scoring());
        }
        if let Some(source) = find(&|it| rules::forbids_leading_zero(&it.tokens)) {
            notes.push(format!("{}: the secret does not start with 0", source.place));
            stated = stated.clone().with_no_leading_zero().unwrap_or(stated);
        }
        if let Some((source, title)) = title {
            let others = sources.iter().skip_while(|it| it.place <= source.place).skip(1);
            let second = others.filter(|it| rules::title(it).is_some()).take(1);
            errors.extend(second.map(|it| it.refuse(TurnFault::SecondGame)));
            let lists = [(title.listed_secrets, "secrets"), (title.listed_guesses, "guesses")];
            if let Some(((_, list), _)) =
                lists.into_iter().zip(self.has_lists).find(|it| it.0.0 && !it.1)
            {
                errors.insert(0, source.refuse(TurnFault::NoList(list)));
            }
            if let Some(color) =
                title.no_leading.and_then(|symbol| stated.notation().color(&symbol))
            {
                stated = stated.clone().with_no_leading(color).unwrap_or(stated);
            }
            stated = stated.clone().with_blanks().ok().filter(|_| title.blanks).unwrap_or(stated);
        }
        *game = game.clone().with_rules(stated).unwrap_or(game.clone());
        game.notes.splice(..0, notes);
        read
    }

    /// This reader with the board and the scoring of a title, where the user gave none.
    fn titled(&self, title: &Title) -> Self {
        let (own, stated) = (self.notation.board(), title.board);
        let pegs = if self.infers_pegs { stated.pegs() } else { own.pegs() };
        let colors = if self.infers_colors { stated.colors() } else { own.colors() };
        let repeats = own.repeats() && (stated.repeats() || !self.infers_repeats);
        let board = Board::new(pegs, colors, repeats).unwrap_or(own);
        let symbols = title.symbols.clone().filter(|_| !self.notation.has_own_symbols());
        let notation = symbols.and_then(|symbols| Notation::with_symbols(board, symbols).ok());
        let notation = notation.unwrap_or(self.notation.for_board(board));
        Self {
            notation,
            scoring: self.scoring.or(Some(title.scoring)),
            infers_pegs: false,
            ..self.clone()
        }
    }

    /// Clues about digits mean all ten, if the codes have three pegs or a digit that six colors lack.
    fn pair_as_lock(
        &self,
        texts: &[Text<'_>],
        sources: &[Source<'_>],
    ) -> Option<(Reading, Vec<String>)> {
        let has_clue = self.infers_colors && sources.iter().any(|it| rules::is_clue(&it.tokens));
        let ((game, errors), pegs) =
            self.under(&Remedy::Colors(10)).filter(|_| has_clue)?.pair(texts);
        let is_lock =
            game.notation().board().pegs() == 3 || pegs.iter().any(|peg| "7890".contains(peg));
        is_lock.then_some(((game, errors), pegs))
    }

    /// Tries each number of pegs that some line suggests, and takes the one that explains the most
    /// lines. If two of those let the whole text be read, it is ambiguous.
    fn pair(&self, texts: &[Text<'_>]) -> (Reading, Vec<String>) {
        let dialect = self.dialect();
        let sources = sources(texts, &dialect);
        let mut lengths = BTreeSet::from([dialect.pegs]);
        let mut has_run = false;
        for source in sources.iter().filter(|_| self.infers_pegs) {
            let whole = source.text.split_once('=').map(|it| self.notation.split(it.0).len());
            lengths.extend(whole.filter(|&pegs| (1..=2 * Board::MAX_PEGS).contains(&pegs)));
            for code in candidates(&source.text, &source.tokens, &dialect) {
                let is_like = code.is_like_code(&dialect);
                has_run |= is_like && code.is_run() && code.pegs.len() > 2;
                let fits = |&pegs: &usize| pegs == code.pegs.len() || code.cut(pegs).is_some();
                lengths.extend((1..=Board::MAX_PEGS + usize::from(is_like)).filter(fits));
            }
        }
        let attempt = |pegs: usize| {
            let board =
                Board::new(pegs, self.notation.board().colors(), self.notation.board().repeats());
            let notation =
                board.map_or(self.notation.clone(), |board| self.notation.for_board(board));
            let dialect = Dialect { pegs, notation, ..dialect.clone() };
            let lines = line::read(&sources, &dialect);
            let guesses = Vec::from_iter(lines.iter().filter_map(|line| match &line.1 {
                Line::Guess(guess) if guess.pegs.len() == pegs => Some(&guess.pegs),
                _ => None,
            }));
            let codes = guesses
                .iter()
                .filter(|it| {
                    it.iter().all(|peg| dialect.is_symbol(peg) || peg.starts_with(char::is_numeric))
                })
                .count();
            let answers = lines.iter().filter(|line| matches!(line.1, Line::Answer(_))).count();
            let symbols =
                Vec::from_iter(guesses.iter().copied().flatten().map(|&peg| peg.to_owned()));
            let (merit, is_short) =
                ((if codes > 0 { codes + answers } else { 0 }, guesses.len().min(1)), pegs < 3);
            let reading = resolve(&sources, lines, &dialect);
            // Any small number is a code of one or two pegs, so those count only where all is read.
            let counts = !is_short || !has_run && reading.1.is_empty();
            (if counts { merit } else { (0, 0) }, pegs, reading, symbols)
        };
        let mut attempts = Vec::from_iter(lengths.into_iter().map(attempt));
        let first_error =
            |reading: &Reading| reading.1.first().map(|error| std::cmp::Reverse(error.place));
        attempts.sort_by_key(|it| {
            (std::cmp::Reverse(it.0), it.0 == (0, 0) && it.1 != dialect.pegs, first_error(&it.2))
        });
        let rival = attempts
            .get(1)
            .filter(|it| it.0 == attempts[0].0 && it.0.0 > 0 && it.2.1.is_empty())
            .map(|it| it.1);
        let (_, pegs, (game, mut errors), symbols) = attempts.swap_remove(0);
        let line = sources.iter().find(|it| !candidates(&it.text, &it.tokens, &dialect).is_empty());
        errors.extend(
            rival.zip(line).map(|(other, line)| line.refuse(TurnFault::TwoLengths(pegs, other))),
        );
        ((game, errors), symbols)
    }
}

/// Cleans each line and cuts it into tokens. A row below a header is rewritten by its columns.
fn sources<'a>(texts: &[Text<'a>], dialect: &Dialect) -> Vec<Source<'a>> {
    let is_line = |place| matches!(place, Place::Line(_));
    let texts = Vec::from_iter(texts.iter().filter(|it| !is_blank(it.1) || !is_line(it.0)));
    let plains = Vec::from_iter(texts.iter().map(|it| plain(it.1, |c| dialect.uses(c))));
    let mut header = None::<Header>;
    let source = |(at, &&(place, written)): (usize, &&Text<'a>)| {
        let text = uncommented(&plains[at], |c| dialect.uses(c));
        let (mut text, mut fault) = (if is_blank(text) { "" } else { text }.to_owned(), None);
        let mut is_row = false;
        // A header may start with `#`, as a comment or as the name of a column. A row follows it.
        let is_filled = |it: &&String| it.contains(char::is_alphanumeric) && !it.starts_with("Hint:");
        let below = || plains[at + 1..].iter().take(20).find(is_filled);
        let has_rows = |it: &Header| it.is_row(below(), dialect);
        let found = Header::read(&plains[at], dialect).filter(has_rows);
        match (header.as_ref().and_then(|it| it.rewrite(&text, dialect)), found) {
            _ if !is_line(place) => {}
            (None, Some(found)) => (header, text) = (Some(found), String::new()),
            (_, found) if found.is_some() && found == header => text.clear(),
            (Some(Ok(row)), _) => (is_row, text) = (!row.is_empty(), row),
            (Some(Err(error)), _) => fault = Some(error),
            (None, None) => {}
        }
        Source {
            place,
            written,
            tokens: tokens(&text, &dialect.words, dialect.scoring),
            text,
            is_row,
            fault,
        }
    };
    texts.iter().enumerate().map(source).collect()
}
