//! From the text of a game to its rules and turns.

use std::{cmp::Reverse, collections::BTreeSet};

use mastermind_core::{
    Board, NamedGame, Notation, Ruleset, Scoring, Title,
    notation::{PairOrder, Transcript},
};

use crate::{
    Place, Remedy, TurnError, TurnFault, Words,
    code::candidates,
    dialect::Dialect,
    error,
    line::{self, Line},
    remedy,
    resolver::{Reading, resolve},
    rules,
    source::{Source, Text},
    text::{is_blank, lines},
    token::Token,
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
#[derive(Clone, Debug, Default)]
pub struct TurnReader {
    notation: Notation,
    /// A game's own words and marks.
    pub words: Words,
    /// The rule of the answers. `None` leaves it to a title, or else to the standard game.
    pub scoring: Option<Scoring>,
    /// What bare pairs mean.
    pub order: PairOrder,
    /// Whether the guesses, if there are any, give the number of pegs.
    pub infers_pegs: bool,
    /// Whether the text may give the colors, as `Board 4x8` or a lock puzzle's clues do.
    pub infers_colors: bool,
    /// Whether colors may repeat even if the text says that they do not.
    pub keeps_repeats: bool,
    /// Whether a letter that a guess has, and the notation's own symbols lack, adds a color.
    pub adds_symbols: bool,
    /// Whether a list of secrets, and one of guesses, is given. A title may call for them.
    pub has_lists: [bool; 2],
}

/// A reading, with the symbols of all its guesses.
type Attempt = (Reading, Vec<String>);

impl TurnReader {
    /// The most turns in a game.
    pub const MAX_TURNS: usize = error::MAX_TURNS;
    /// The most characters in a line.
    pub const MAX_LINE: usize = error::MAX_LINE;

    /// Reads turns on this board. A guess may leave holes, and repeat a color even if the secret cannot.
    pub fn new(notation: Notation) -> Self {
        Self { notation, ..Self::default() }
    }

    /// Reads the lines of `file`, then `arguments`, each of which must be a turn. The error is that
    /// of the first line that cannot be read, and its remedies name the unknown words of every line.
    pub fn read(&self, file: &str, arguments: &[impl AsRef<str>]) -> Result<Transcript, TurnError> {
        let (game, errors) = self.read_all(file, arguments);
        errors.into_iter().next().map_or(Ok(game), Err)
    }

    /// Like [`read`](Self::read), but goes on past a line that cannot be read, so that a user can be
    /// shown what is left. The turns are the whole game only if there is no error.
    pub fn read_all(
        &self,
        file: &str,
        arguments: &[impl AsRef<str>],
    ) -> (Transcript, Vec<TurnError>) {
        let arguments = (1..).map(Place::Argument).zip(arguments.iter().map(AsRef::as_ref));
        let lines = (1..).map(Place::Line).zip(lines(file)).filter(|line| !is_blank(line.1));
        let texts = Vec::from_iter(lines.chain(arguments));
        if let Some(&(place, text)) =
            texts.iter().find(|it| it.1.chars().nth(Self::MAX_LINE).is_some())
        {
            let (text, fault, remedies) = (text.to_owned(), TurnFault::TooLong, Box::default());
            return (self.infer(&[]).0.0, vec![TurnError { place, text, fault, remedies }]);
        }
        let ((game, mut errors), pegs) = self.infer(&texts);
        let mut remedies = remedy::suggest(&errors, &pegs, game.notation());
        if let Some(error) = errors.first_mut() {
            // A remedy is kept if the text is then read, or fails at a later point or for a lesser
            // cause. A word cannot be tried, since only the user knows its meaning.
            let is_guess = |error: &TurnError| matches!(error.fault, TurnFault::Guess(..));
            let helps =
                |next: &TurnError| next.place > error.place || is_guess(error) && !is_guess(next);
            remedies.retain(|remedy| match self.under(remedy) {
                Some(reader) => reader.infer(&texts).0.1.first().is_none_or(helps),
                None => matches!(remedy, Remedy::Word(_)),
            });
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
                let symbols: mastermind_core::Symbols = list.parse().ok()?;
                Notation::with_symbols(board(old.pegs(), symbols.colors())?, symbols).ok()?
            }
            Remedy::Scoring(rule) => return Some(Self { scoring: Some(rule), ..self.clone() }),
            Remedy::Order(order) => return Some(Self { order, ..self.clone() }),
            Remedy::Word(_) => return None,
        };
        let infers_pegs = self.infers_pegs && !matches!(remedy, Remedy::Pegs(_));
        Some(Self { notation, infers_pegs, infers_colors: false, ..self.clone() })
    }

    fn dialect(&self) -> Dialect {
        let Self { notation, words, scoring, order, adds_symbols, .. } = self.clone();
        let (pegs, scoring) = (notation.board().pegs(), scoring.unwrap_or_default());
        Dialect { notation, words, scoring, order, pegs, adds_symbols }
    }

    /// Reads the texts under the rules that they state, as far as the reader leaves those open.
    fn infer(&self, texts: &[Text<'_>]) -> Attempt {
        let sources = Source::all(texts, &self.dialect());
        let titles = Vec::from_iter(sources.iter().filter_map(|it| Some((it, it.title.as_ref()?))));
        let digits = sources.iter().find_map(|it| Some((it.place, rules::digits(&it.tokens)?)));
        let mut notes = Vec::new();
        let ((game, mut errors), pegs) = match (titles.first(), digits) {
            (Some((_, title)), _) => self.titled(title).pair(texts),
            (None, Some((place, digits))) => {
                let symbols = Vec::from_iter(digits.clone().map(|digit| digit.to_string()));
                let is_usual = *digits.start() == 1 || symbols.len() == 10;
                let remedy = if is_usual {
                    Remedy::Colors(symbols.len())
                } else {
                    Remedy::Symbols(symbols.concat())
                };
                let is_used = self.infers_colors
                    || BTreeSet::from_iter(&symbols) == self.notation.symbols().iter().collect();
                let unused = if is_used { "" } else { ", but the board that was given is used" };
                notes.push(format!(
                    "{place}: the digits are {} to {}{unused}",
                    digits.start(),
                    digits.end()
                ));
                self.under(&remedy)
                    .filter(|_| self.infers_colors)
                    .as_ref()
                    .unwrap_or(self)
                    .pair(texts)
            }
            _ => self.pair_as_lock(texts, &sources).unwrap_or_else(|| self.pair(texts)),
        };
        let (mut stated, board) = (game.rules().clone(), game.notation().board());
        let mut says = |is_so: &dyn Fn(&[Token]) -> bool, rule| {
            let source = sources.iter().find(|it| it.title.is_none() && is_so(&it.tokens));
            source.map(|it| notes.push(format!("{}: {rule}", it.place))).is_some()
        };
        if let Ok(distinct) = Board::new(board.pegs(), board.colors(), false)
            && !self.keeps_repeats
            && board.repeats()
            && says(
                &|it| rules::forbids_repeats(it, board.pegs()),
                "no color repeats in the secret",
            )
        {
            stated =
                Ruleset::from(game.notation().for_board(distinct)).with_scoring(game.scoring());
        }
        let zero =
            says(&rules::forbids_leading_zero, "the secret does not start with 0").then_some("0");
        let leading = titles.first().and_then(|it| it.1.no_leading.as_deref()).or(zero);
        if let Some(color) = leading.and_then(|symbol| game.notation().color(symbol)) {
            stated = stated.clone().with_no_leading(color).unwrap_or(stated);
        }
        if let Some((source, title)) = titles.first() {
            let lists = [(title.listed_secrets, "secrets"), (title.listed_guesses, "guesses")];
            let missing = lists.into_iter().zip(self.has_lists).find(|it| it.0.0 && !it.1);
            errors.splice(..0, missing.map(|it| source.refuse(TurnFault::NoList(it.0.1))));
            errors.extend(titles.get(1).map(|it| it.0.refuse(TurnFault::SecondGame)));
            stated = stated.clone().with_blanks().ok().filter(|_| title.blanks).unwrap_or(stated);
            let named = title.game.map(NamedGame::ruleset).filter(|named| {
                let is_same = named.notation() == stated.notation();
                is_same && named.scoring() == stated.scoring() && self.has_lists == [false; 2]
            });
            stated = named.unwrap_or(stated);
            stated = stated.clone().with_hard().ok().filter(|_| title.hard).unwrap_or(stated);
            stated = if title.rare_secrets { stated.with_rare_secrets(true) } else { stated };
        }
        let mut game = game.clone().with_rules(stated).unwrap_or(game);
        game.notes.splice(..0, notes);
        ((game, errors), pegs)
    }

    /// This reader with the board and the scoring of a title, where the user gave none.
    fn titled(&self, title: &Title) -> Self {
        let (own, stated) = (self.notation.board(), title.board);
        let pegs = if self.infers_pegs { stated.pegs() } else { own.pegs() };
        let is_open = self.infers_colors && self.notation.own_symbols().is_none();
        let colors = if is_open { stated.colors() } else { own.colors() };
        let repeats = own.repeats() && (stated.repeats() || self.keeps_repeats);
        let board = if is_open {
            Board::new(pegs, colors, repeats)
        } else {
            Board::of_list(pegs, colors, repeats)
        };
        let board = board.unwrap_or(own);
        let symbols = title.symbols.clone().filter(|_| !self.notation.has_own_symbols());
        let notation = symbols.and_then(|symbols| Notation::with_symbols(board, symbols).ok());
        let notation = notation.unwrap_or(self.notation.for_board(board));
        let scoring = self.scoring.or(Some(title.scoring));
        Self { notation, scoring, infers_pegs: false, ..self.clone() }
    }

    /// Clues about digits mean all ten, if the codes have three pegs or a digit that six colors lack.
    fn pair_as_lock(&self, texts: &[Text<'_>], sources: &[Source<'_>]) -> Option<Attempt> {
        let has_clue = self.infers_colors && sources.iter().any(|it| rules::is_clue(&it.tokens));
        let lock = self.under(&Remedy::Colors(10)).filter(|_| has_clue)?.pair(texts);
        let has_digit = lock.1.iter().any(|peg| "7890".contains(peg));
        (has_digit || lock.0.0.notation().board().pegs() == 3).then_some(lock)
    }

    /// Tries each number of pegs that some line suggests, and takes the one that explains the most
    /// lines. If two of those let the whole text be read, it is ambiguous.
    fn pair(&self, texts: &[Text<'_>]) -> Attempt {
        let (dialect, board) = (self.dialect(), self.notation.board());
        let sources = Source::all(texts, &dialect);
        let (mut lengths, mut has_run) = (BTreeSet::from([dialect.pegs]), false);
        for Source { text, tokens, .. } in sources.iter().filter(|_| self.infers_pegs) {
            lengths.extend(dialect.split_turn(text).map(|it| self.notation.split(it.0).len()));
            for code in candidates(text, &dialect, tokens) {
                has_run |= code.is_like_code(&dialect) && code.is_run() && code.pegs.len() > 2;
                lengths.extend(if code.is_run() { code.pegs.len() } else { 1 }..=code.pegs.len());
            }
        }
        let attempt = |&pegs: &usize| {
            let board = Board::new(pegs, board.colors(), board.repeats()).unwrap_or(board);
            let dialect =
                Dialect { pegs, notation: self.notation.for_board(board), ..dialect.clone() };
            let (lines, mut symbols, mut codes, mut answers) =
                (line::read(&sources, &dialect), Vec::new(), 0, 0);
            for (_, line) in &lines {
                answers += usize::from(matches!(line, Line::Answer(_)));
                if let Line::Guess(guess) = line
                    && guess.code.pegs.len() == pegs
                {
                    codes += usize::from(guess.code.is_like_code(&dialect));
                    symbols.extend(guess.code.pegs.iter().map(|&peg| peg.to_owned()));
                }
            }
            let reading = resolve(&sources, lines, &dialect);
            // Any small number is a code of one or two pegs, so those count only where all is read,
            // and little is skipped.
            let counts = !symbols.is_empty()
                && (pegs > 2
                    || !has_run && reading.1.is_empty() && reading.0.skipped.len() < 2 + 3 * codes);
            (counts.then_some(codes + answers * codes.min(1)), pegs, (reading, symbols))
        };
        let mut attempts = Vec::from_iter(lengths.range(1..=Board::MAX_PEGS + 1).map(attempt));
        attempts.sort_by_key(|(merit, pegs, ((_, errors), _))| {
            let is_other = merit.is_none() && *pegs != dialect.pegs;
            (Reverse(*merit), is_other, errors.first().map(|error| Reverse(error.place)))
        });
        let (merit, pegs, mut best) = attempts.remove(0);
        let rival =
            attempts.first().filter(|it| it.0 == merit && merit > Some(0) && it.2.0.1.is_empty());
        let line = sources.iter().find(|it| !it.text.is_empty());
        best.0.1.extend(
            rival.zip(line).map(|(other, it)| it.refuse(TurnFault::TwoLengths(pegs, other.1))),
        );
        best
    }
}
