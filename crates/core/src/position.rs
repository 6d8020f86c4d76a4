use crate::{
    Answer, Board, Code, Notation, Ruleset, RulesetError, Scoring, Symmetries, Turn, rules::Demand,
};

/// A hint says that the secret holds a color. Two hints of one color say that it holds it twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hint {
    /// The color, counted from 0.
    pub color: u8,
    /// The turns that had been played when it was given.
    pub after: usize,
}

/// A game's rules, the turns played and the hints given. It holds no secret, and its turns may
/// contradict each other.
///
/// ```
/// use mastermind_core::{Answer, Board, Notation, Position, Turn};
///
/// let guess = Notation::default().parse_code("1122")?;
/// let position = Position::new(Board::CLASSIC).after(Turn::new(guess, Answer::new(1, 0)));
/// assert_eq!(position.candidates().count(), 256);
/// # Ok::<(), mastermind_core::CodeError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Ruleset,
    turns: Vec<Turn>,
    /// Oldest first.
    hints: Vec<Hint>,
}

impl Position {
    /// The empty board, under the standard rule.
    pub fn new(board: Board) -> Self {
        Ruleset::new(board).into()
    }

    /// The same turns, scored by another rule.
    #[must_use]
    pub fn with_scoring(self, scoring: Scoring) -> Self {
        let rules = self.rules.clone().with_scoring(scoring);
        self.with_rules(rules).expect("the board is the same")
    }

    /// The same turns and hints under other rules, if their board has these pegs and colors. An
    /// answer that the new scoring could not give is reduced to its black and white pegs.
    pub fn with_rules(self, rules: Ruleset) -> Result<Self, RulesetError> {
        let (scoring, pegs) = (rules.scoring(), rules.board().pegs());
        self.hints.iter().try_for_each(|hint| rules.check_color(hint.color))?;
        let mut position = Self { hints: self.hints, ..rules.into() };
        for turn in self.turns {
            position.try_play(Turn::new(turn.guess, scoring.accept(turn.answer, pegs)))?;
        }
        Ok(position)
    }

    /// The same rules and hints, with these turns in place of its own.
    ///
    /// # Panics
    /// As [`play`](Self::play) does.
    #[must_use]
    pub fn with_turns(&self, turns: impl IntoIterator<Item = Turn>) -> Self {
        let mut position = Self::from(self.rules.clone());
        turns.into_iter().for_each(|turn| position.play(turn));
        self.hints.iter().for_each(|hint| position.insert_hint(hint.color, hint.after));
        position
    }

    /// The position in which the turn of this index was played: the turns before it, and the hints
    /// given by then.
    #[must_use]
    pub fn before(&self, turn: usize) -> Self {
        let mut position = self.clone();
        position.turns.truncate(turn);
        position.hints.retain(|hint| hint.after <= turn);
        position
    }

    /// Adds a turn that is known to fit, as one that was scored under these rules does.
    ///
    /// # Panics
    /// Where [`try_play`](Self::try_play) gives an error.
    #[track_caller]
    pub fn play(&mut self, turn: Turn) {
        self.try_play(turn).expect("the turn is one of this game");
    }

    /// Adds a turn, unless its guess was made for a board of other pegs or more colors, or its
    /// answer by another rule.
    ///
    /// The guess need not be one that the rules allow: a game played elsewhere may have had others.
    /// Under any rule a pair is taken as the [counts](Answer::counts) of the answer.
    pub fn try_play(&mut self, mut turn: Turn) -> Result<(), RulesetError> {
        let (scoring, pegs) = (self.scoring(), self.board().pegs());
        self.board().any_guess(turn.guess.colors())?;
        if let Answer::Pair(black, white) = turn.answer {
            turn.answer = scoring.with_counts((black, white), pegs);
        } else if !scoring.has_form(turn.answer, pegs) {
            return Err(RulesetError::Answer(turn.answer.to_string(), scoring));
        }
        self.turns.push(turn);
        Ok(())
    }

    /// The position one turn later.
    ///
    /// # Panics
    /// As [`play`](Self::play) does.
    #[must_use]
    pub fn after(&self, turn: Turn) -> Self {
        let mut next = self.clone();
        next.play(turn);
        next
    }

    /// Adds a hint, given after the turns so far: the secret holds `color` once more.
    pub fn hint(&mut self, color: u8) -> Result<(), RulesetError> {
        self.rules.check_color(color)?;
        self.insert_hint(color, self.turns.len());
        Ok(())
    }

    pub(crate) fn insert_hint(&mut self, color: u8, after: usize) {
        let after = after.min(self.turns.len());
        let place = self.hints.partition_point(|hint| hint.after <= after);
        self.hints.insert(place, Hint { color, after });
    }

    /// The rules.
    pub fn rules(&self) -> &Ruleset {
        &self.rules
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.rules.board()
    }

    /// The symbols in which the game's codes are read and shown.
    pub fn notation(&self) -> &Notation {
        self.rules.notation()
    }

    /// The rule that gave the answers.
    pub fn scoring(&self) -> Scoring {
        self.rules.scoring()
    }

    /// The turns, oldest first.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The hints, oldest first.
    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }

    /// Whether the rules are [plain](Ruleset::is_plain), with no hint given and no blank played.
    pub fn is_plain(&self) -> bool {
        let has_blank = self.turns.iter().any(|turn| turn.guess.has_blank());
        self.rules.is_plain() && self.hints.is_empty() && !has_blank
    }

    /// The relabelings that keep the rules and the hints. They need not keep the turns.
    pub fn symmetries(&self) -> Symmetries {
        let mut symmetries = self.rules.symmetries();
        self.hints
            .iter()
            .for_each(|hint| symmetries.colors &= !1u64.unbounded_shl(hint.color.into()));
        symmetries
    }

    /// The guess that got the winning answer, if one did.
    pub fn winner(&self) -> Option<Code> {
        self.turns
            .iter()
            .find(|turn| turn.answer.is_win(self.board().pegs()))
            .map(|turn| turn.guess)
    }

    /// Whether a turn got the winning answer.
    pub fn is_won(&self) -> bool {
        self.winner().is_some()
    }

    /// The index of the first turn whose answer `code`, as the secret, would not have given.
    pub fn ruled_out_by(&self, code: Code) -> Option<usize> {
        self.turns.iter().position(|turn| !turn.fits(self.scoring(), code))
    }

    /// The color of the first hint that `code`, as the secret, would make false.
    pub fn ruled_out_by_hint(&self, code: Code) -> Option<u8> {
        self.hints.iter().enumerate().find_map(|(index, &Hint { color, .. })| {
            let hinted = self.hints[..=index].iter().filter(|hint| hint.color == color).count();
            (code.colors().iter().filter(|&&own| own == color).count() < hinted).then_some(color)
        })
    }

    /// Whether `code` could be the secret.
    pub fn admits(&self, code: Code) -> bool {
        self.rules.is_secret(code) && self.agrees_with(code)
    }

    /// The candidates in symbol order, found by trying every secret: for small games only.
    pub fn candidates(&self) -> impl Iterator<Item = Code> {
        self.rules.secrets().filter(|&code| self.agrees_with(code))
    }

    /// The [rare secrets](Ruleset::rare_secrets) that fit, in symbol order.
    pub fn rare_candidates(&self) -> impl Iterator<Item = Code> {
        let listed = self.rules.guess_list().unwrap_or_default();
        listed.iter().copied().filter(|&code| self.admits_rarely(code))
    }

    /// Whether `code` is a rare secret that fits.
    pub fn admits_rarely(&self, code: Code) -> bool {
        self.rules.rare_secrets()
            && self.agrees_with(code)
            && !self.rules.is_secret(code)
            && self.rules.check_any_secret(code).is_ok()
    }

    /// The position in which play goes on. That is this one while any of its secrets fits, and
    /// after that the same turns and hints in the game of the rare secrets.
    #[must_use]
    pub fn falling_back(&self) -> Self {
        let has_run_out = self.rules.rare_secrets()
            && self.rules.secret_list().is_some()
            && self.candidates().next().is_none();
        let rare = has_run_out.then(|| self.rules.of_rare_secrets()).flatten();
        Self { rules: rare.unwrap_or_else(|| self.rules.clone()), ..self.clone() }
    }

    /// The same turns and hints, where only the secret list holds secrets. The candidates and the
    /// legal guesses stay the same, and so do the trees.
    #[must_use]
    pub fn without_rare_secrets(self) -> Self {
        Self { rules: self.rules.with_rare_secrets(false), ..self }
    }

    /// Says why `code` cannot be played here, if it cannot.
    pub fn check_guess(&self, code: Code) -> Result<(), RulesetError> {
        self.rules.check_guess(code)?;
        let symbol = |color| self.notation().symbol(color).to_owned();
        match self.binding_turns().iter().find_map(|turn| turn.unmet_by(code)) {
            Some(Demand::Green(peg, color)) => {
                Err(RulesetError::GreenMoved(peg + 1, symbol(color)))
            }
            Some(Demand::AtLeast(count, color)) => {
                Err(RulesetError::LetterMissing(count, symbol(color)))
            }
            None => Ok(()),
        }
    }

    /// Whether `code` can be played here.
    pub fn is_legal(&self, code: Code) -> bool {
        self.rules.is_guess(code) && self.allows(code)
    }

    /// Every guess that can be played here, in symbol order. All are held in memory, as by
    /// [`Ruleset::guesses`].
    pub fn legal_guesses(&self) -> impl Iterator<Item = Code> + Clone {
        self.rules.guesses().filter(|&code| self.allows(code))
    }

    /// Whether the turns let `code` follow, as they always do outside hard mode.
    pub fn allows(&self, code: Code) -> bool {
        self.binding_turns().iter().all(|turn| turn.allows(code))
    }

    /// The turns that limit which guesses are legal.
    fn binding_turns(&self) -> &[Turn] {
        if self.rules.hard() { &self.turns } else { &[] }
    }

    fn agrees_with(&self, code: Code) -> bool {
        self.ruled_out_by(code).is_none() && self.ruled_out_by_hint(code).is_none()
    }
}

/// The start of a game.
impl From<Ruleset> for Position {
    fn from(rules: Ruleset) -> Self {
        Self { rules, turns: Vec::new(), hints: Vec::new() }
    }
}
