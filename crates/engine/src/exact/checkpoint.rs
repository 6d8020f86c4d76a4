//! Saving a search, and going on with it later.
//!
//! A checkpoint holds the best tree, the bounds, and the part of the memo that was dearest to work
//! out. A resumed search starts again at the root, and finds there all that it had finished.

use std::io::{self, BufRead, BufReader, Read, Write};

use crc32fast::Hasher;
use mastermind_core::{Code, Position, Scoring, Tree, quote, tree::verify};

use super::{
    bound::IMPOSSIBLE,
    key::mix,
    memo::Entry,
    run::Run,
    search::{LowerBounds, Search},
};

const MAGIC: &str = "mastermind-checkpoint ";
/// Version 2 adds a term for rules and hints that version 1 cannot name, and is written only then.
const VERSION: u32 = 2;
const PLAIN: &str = "rules plain";

/// Entries for small sets are left out to stay near this number.
const MOST_ENTRIES: usize = 1 << 22;
const LONGEST_LINE: u64 = 1 << 20;

/// Why a search cannot go on from a checkpoint.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// The reader failed.
    #[error(transparent)]
    Io(io::Error),
    /// It is some other kind of file.
    #[error("this is not a checkpoint")]
    Foreign,
    /// A later release wrote it.
    #[error("this checkpoint has version {0}, and this program reads up to version {VERSION}")]
    Newer(u32),
    /// It was cut short or changed.
    #[error("this checkpoint is damaged: {0}")]
    Damaged(&'static str),
    /// It belongs to another search.
    #[error("this checkpoint is of another problem: it has {}, and this search has {}", quote(.saved), quote(.asked))]
    OtherProblem {
        /// The first term on which they differ, in the checkpoint.
        saved: String,
        /// That term in this search.
        asked: String,
    },
}

impl From<io::Error> for CheckpointError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Damaged("it ends too soon"),
            _ => Self::Io(error),
        }
    }
}

impl Run {
    /// Writes a checkpoint. The search may be running meanwhile.
    pub fn save(&self, out: impl Write) -> io::Result<()> {
        let mut out = Summed { inner: out, sum: Hasher::new() };
        let (position, terms) = (&self.search.position, self.search.terms());
        writeln!(out, "{MAGIC}{}", if position.is_plain() { 1 } else { VERSION })?;
        terms.iter().filter(|&term| term != PLAIN).try_for_each(|term| writeln!(out, "{term}"))?;

        let (mut tree, standing) = (Vec::new(), self.standing());
        // Version 1 holds a tree file of version 1, which knows only the standard rule.
        if let Some(best) = &standing.best
            && (position.scoring() == Scoring::Standard || !position.is_plain())
        {
            best.tree.write(&mut tree)?;
        }
        let LowerBounds { total, worst } = standing.lower;
        drop(standing);
        for number in [total, worst as u64, tree.len() as u64] {
            out.write_all(&number.to_le_bytes())?;
        }
        out.write_all(&tree)?;

        let mut ranks = [0; Entry::RANKS];
        self.solver.memo.try_for_each(|entry| {
            ranks[entry.rank()] += 1;
            io::Result::Ok(())
        })?;
        let fits = |&rank: &usize| ranks[rank..].iter().sum::<usize>() <= MOST_ENTRIES;
        let lowest = (0..Entry::RANKS).find(fits).unwrap_or(Entry::RANKS - 1);
        self.solver.memo.try_for_each(|entry| match entry.rank() >= lowest {
            true => out.write_all(&entry.to_bytes()),
            false => Ok(()),
        })?;
        out.write_all(&Entry::default().to_bytes())?;
        out.inner.write_all(&out.sum.finalize().to_le_bytes())
    }

    /// Goes on from a checkpoint of the same problem.
    ///
    /// Damage is detected, but a checkpoint is otherwise trusted: the proof rests on its bounds.
    /// Where the search happens to refute them, it ends in [`crate::Error::FalseBounds`].
    pub fn resume(self, input: impl Read) -> Result<Self, CheckpointError> {
        let mut input = BufReader::new(input);
        let mut sum = Hasher::new();
        let mut line = || {
            let mut line = Vec::new();
            input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            sum.update(&line);
            io::Result::Ok(
                line.strip_suffix(b"\n").map(|line| String::from_utf8_lossy(line).into_owned()),
            )
        };
        let version = match line()?.and_then(|line| line.strip_prefix(MAGIC).map(str::parse)) {
            None => return Err(CheckpointError::Foreign),
            Some(Ok(version @ 1..=VERSION)) => version,
            Some(Ok(version)) if version > VERSION => return Err(CheckpointError::Newer(version)),
            Some(_) => {
                return Err(CheckpointError::Damaged(
                    "its first line was changed, as by a text editor",
                ));
            }
        };
        for asked in self.search.terms() {
            let is_unwritten = version == 1 && asked.starts_with("rules ");
            let saved = if is_unwritten { Some(PLAIN.to_owned()) } else { line()? };
            let saved = saved.ok_or(CheckpointError::Damaged("it ends too soon"))?;
            if saved != asked {
                return Err(CheckpointError::OtherProblem { saved, asked });
            }
        }

        let mut input = Summed { inner: input, sum };
        let mut number = || take(&mut input).map(u64::from_le_bytes);
        let (total, worst, tree_bytes) = (number()?, number()?, number()?);
        let tree =
            (tree_bytes > 0).then(|| Tree::read(input.by_ref().take(tree_bytes))).transpose();
        let tree = tree.map_err(|_| CheckpointError::Damaged("its tree cannot be read"))?;
        while let Some(entry) =
            Some(Entry::from_bytes(take(&mut input)?)).filter(|entry| entry.rank() > 0)
        {
            self.solver.memo.insert(entry);
        }
        if u32::from_le_bytes(take(&mut input.inner)?) != input.sum.finalize() {
            return Err(CheckpointError::Damaged("its checksum is wrong"));
        }

        if total.max(worst) > IMPOSSIBLE {
            return Err(CheckpointError::Damaged("its bounds are out of range"));
        }
        if let Some(tree) = tree {
            if *tree.position() != self.search.position || verify(&tree) != Ok(tree.summary()) {
                return Err(CheckpointError::Damaged("its tree does not win every game"));
            }
            self.offer(tree);
        }
        self.standing().lower = LowerBounds { total, worst: worst as usize };
        Ok(self)
    }
}

impl Search {
    /// All that decides the result of a proof, and nothing that decides only its speed.
    fn terms(&self) -> [String; 8] {
        let position = &self.position;
        let turns = position.turns().iter().map(|turn| format!("{}={}", turn.guess, turn.answer));
        let turns = Some(turns.collect::<Vec<_>>().join(" ")).filter(|turns| !turns.is_empty());
        [
            ("board", Some(position.board().to_string())),
            ("scoring", Some(position.scoring().to_string())),
            ("rules", Some(describe_rules(position))),
            ("turns", turns),
            ("objective", Some(self.objective.to_string())),
            ("max-guesses", self.max_guesses.map(|most| most.to_string())),
            ("consistent-only", Some(self.consistent_only.to_string())),
            ("first", self.first.map(|first| first.to_string())),
        ]
        .map(|(name, value)| format!("{name} {}", value.as_deref().unwrap_or("none")))
    }
}

/// What makes a position other than plain. A list is named by its length and a hash.
fn describe_rules(position: &Position) -> String {
    if position.is_plain() {
        return "plain".to_owned();
    }
    let list = |codes: Option<&[Code]>| {
        let colors = codes.unwrap_or_default().iter().flat_map(Code::colors);
        let hash = colors.fold(0, |hash, &color| mix(hash ^ u64::from(color)));
        format!("{}:{hash:x}", codes.map_or(0, <[_]>::len))
    };
    let (rules, hints) = (position.rules(), position.hints().iter().map(|hint| hint.color));
    format!(
        "blanks={} no-leading={:?} secrets={} guesses={} hints={:?}",
        rules.blanks(),
        Vec::from_iter(rules.no_leading()),
        list(rules.secret_list()),
        list(rules.guess_list()),
        Vec::from_iter(hints),
    )
}

fn take<const N: usize>(input: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map(|()| bytes)
}

/// Keeps a checksum of the bytes that pass through.
struct Summed<T> {
    inner: T,
    sum: Hasher,
}

impl<T: Read> Read for Summed<T> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.inner.read(bytes).inspect(|&count| self.sum.update(&bytes[..count]))
    }
}

impl<T: Write> Write for Summed<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).inspect(|&count| self.sum.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
