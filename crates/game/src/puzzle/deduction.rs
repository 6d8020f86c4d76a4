//! The deductions that need no cases. Each looks at what is known, and finds new facts or a
//! contradiction.

use mastermind_core::narrow;

use super::{
    Technique,
    clues::{Clues, Quota, Subject, count},
    known::{Fact, Known},
};

/// No code agrees with what is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Contradiction;

/// The new facts, of which there may be none.
pub(super) type Finding = Result<Vec<Fact>, Contradiction>;

/// Up to three quotas of right colors that share no open fact.
pub(super) type Group = [Option<usize>; 3];

/// One use of a technique. A `usize` is the index of a quota.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deduction {
    /// The secret holds what the hints say.
    Hints,
    /// The secret does not start with zero.
    NoLeadingZero,
    /// A fact is false if, were it true, more facts would be true than the quota allows.
    Enough(usize),
    /// A fact is true if the quota could not be met without it.
    Needed(usize),
    /// Once it is known which colors earned a turn's whites, its other right colors are in place.
    Whites(usize),
    /// A peg has one color left.
    LastColor(u8),
    /// A color of the secret has just enough pegs left.
    LastPlace(u8),
    /// A color has no peg left.
    NoPlace(u8),
    /// The colors known, plus those that the group's counts require, fill every peg, so the secret
    /// holds no other.
    Full(Group),
    /// The pegs that the known colors and the group leave free need every other possible color.
    Rest(Group),
    /// The first quota needs more true facts than the second, by as many as it has facts that
    /// the second lacks. So those are all true, and the facts that only the second has are false.
    Compare(usize, usize),
}

const ALONE: Group = [None; 3];

impl Deduction {
    /// The quotas that it reads.
    pub(super) fn quotas(self) -> impl Iterator<Item = usize> {
        let group = match self {
            Self::Enough(quota) | Self::Needed(quota) | Self::Whites(quota) => {
                [Some(quota), None, None]
            }
            Self::Compare(more, fewer) => [Some(more), Some(fewer), None],
            Self::Full(group) | Self::Rest(group) => group,
            _ => ALONE,
        };
        group.into_iter().flatten()
    }

    pub(super) fn technique(self, clues: &Clues) -> Technique {
        match self {
            Self::Hints | Self::NoLeadingZero => Technique::Given,
            Self::Enough(quota) | Self::Needed(quota) => match clues.quotas[quota].subject {
                Subject::Right => Technique::Counting,
                Subject::InPlace => Technique::Placing,
            },
            Self::Whites(_) => Technique::Placing,
            Self::LastColor(_) | Self::LastPlace(_) | Self::NoPlace(_) => Technique::Elimination,
            Self::Full(ALONE) | Self::Rest(ALONE) => Technique::Elimination,
            Self::Full(_) | Self::Rest(_) => Technique::Adding,
            Self::Compare(..) => Technique::Comparing,
        }
    }

    /// Those that read one turn at most, in the order in which a person tries them.
    pub(super) fn simple(clues: &Clues) -> Vec<Self> {
        let known = Known::new(clues.board);
        let of = |subject| {
            (0..clues.quotas.len()).filter(move |&at| clues.quotas[at].subject == subject)
        };
        let mut all = Vec::with_capacity(3 * clues.quotas.len() + 3 * clues.board.colors());
        all.extend((!clues.hints.is_empty()).then_some(Self::Hints));
        all.extend(clues.no_leading.map(|_| Self::NoLeadingZero));
        all.extend(known.colors().map(Self::LastPlace));
        all.extend(known.pegs().map(Self::LastColor));
        all.extend(of(Subject::Right).map(Self::Enough));
        all.extend(of(Subject::Right).map(Self::Needed));
        all.extend(of(Subject::InPlace).map(Self::Needed));
        all.extend([Self::Full(ALONE), Self::Rest(ALONE)]);
        all.extend(of(Subject::InPlace).map(Self::Enough));
        all.extend(of(Subject::Right).map(Self::Whites));
        all.extend(known.colors().map(Self::NoPlace));
        all
    }

    /// Those that weigh turns against each other or against the number of pegs, simplest first.
    pub(super) fn combined(clues: &Clues, known: &Known) -> Vec<Self> {
        // Each quota that is still open, with a bit for each color of its open facts.
        let colors = |quota: &Quota| quota.open(known).fold(0, |bits, at| bits | 1 << at.color());
        let open: Vec<(usize, Subject, u64)> = (clues.quotas.iter().enumerate())
            .map(|(index, quota)| (index, quota.subject, colors(quota)))
            .filter(|&(.., colors)| colors != 0)
            .collect();

        let mut groups = vec![(ALONE, 0)];
        let mut all = Vec::new();
        for size in 0..ALONE.len() {
            let mut larger = Vec::new();
            for (group, taken) in groups {
                let last = group.iter().flatten().last().copied();
                for &(quota, subject, colors) in &open {
                    if subject == Subject::Right && Some(quota) > last && colors & taken == 0 {
                        let mut group = group;
                        group[size] = Some(quota);
                        larger.push((group, taken | colors));
                        all.extend([Self::Full(group), Self::Rest(group)]);
                    }
                }
            }
            groups = larger;
            if size == 0 {
                for &(more, subject, colors) in &open {
                    let rivals = open
                        .iter()
                        .filter(|it| it.0 != more && it.1 == subject && it.2 & colors != 0);
                    all.extend(rivals.map(|&(fewer, ..)| Self::Compare(more, fewer)));
                }
            }
        }
        all
    }

    pub(super) fn apply(self, clues: &Clues, known: &Known) -> Finding {
        let quota = |index: usize| &clues.quotas[index];
        match self {
            Self::Hints => given(clues.hints.iter().copied(), known),
            Self::NoLeadingZero => given(clues.no_leading.map(|zero| Fact::NotAt(0, zero)), known),
            Self::Enough(index) => enough(quota(index), known),
            Self::Needed(index) => needed(quota(index), known),
            Self::Whites(index) => whites(quota(index), quota(index + 1), known),
            Self::LastColor(peg) => last_color(peg, known),
            Self::LastPlace(color) => last_place(color, known),
            Self::NoPlace(color) => Ok(no_place(color, clues, known)),
            Self::Full(group) => full(&Sum::new(group, clues, known), known),
            Self::Rest(group) => rest(&Sum::new(group, clues, known), known),
            Self::Compare(more, fewer) => compare(quota(more), quota(fewer), known),
        }
    }
}

/// The pattern of most deductions. `slack` is how far some count is from its limit. Past the limit
/// there is a contradiction, exactly at it `facts` follow, and short of it nothing does.
fn at_limit(slack: i32, facts: impl Iterator<Item = Fact>) -> Finding {
    match slack {
        ..0 => Err(Contradiction),
        0 => Ok(facts.collect()),
        1.. => Ok(Vec::new()),
    }
}

fn given(facts: impl IntoIterator<Item = Fact>, known: &Known) -> Finding {
    let new = facts.into_iter().filter(|&fact| !known.holds(fact));
    new.map(|fact| if known.holds(!fact) { Err(Contradiction) } else { Ok(fact) }).collect()
}

fn enough(quota: &Quota, known: &Known) -> Finding {
    let missing = quota.missing(known);
    if missing < 0 {
        return Err(Contradiction);
    }
    // A third copy of a color brings the first and the second with it.
    let gain = |fact| match fact {
        Fact::AtLeast(color, times) => i32::from(times - known.least(color)),
        _ => 1,
    };
    Ok(quota.open(known).filter(|&fact| gain(fact) > missing).map(|fact| !fact).collect())
}

fn needed(quota: &Quota, known: &Known) -> Finding {
    let spare = count(&quota.facts) - count(quota.denied(known)) - quota.count;
    if spare < 0 {
        return Err(Contradiction);
    }
    // Without the first copy of a color there is no second or third either.
    let loss = |fact| match fact {
        Fact::AtLeast(color, times) => {
            i32::from(quota.times(color).min(known.most(color)) - times + 1)
        }
        _ => 1,
    };
    Ok(quota.open(known).filter(|&fact| loss(fact) > spare).collect())
}

/// How many pegs of the guess with this color are in the right place, or still can be.
fn could_be_in_place(places: &Quota, color: u8, known: &Known) -> u8 {
    narrow(places.facts.iter().filter(|&&at| at.color() == color && !known.holds(!at)).count())
}

/// The right colors of a guess that must be white, since too few of their pegs can be black.
pub(super) fn known_whites(
    right: &Quota,
    places: &Quota,
    known: &Known,
) -> impl Iterator<Item = Fact> {
    right.confirmed(known).filter(move |&fact| {
        matches!(fact, Fact::AtLeast(color, times) if times > could_be_in_place(places, color, known))
    })
}

fn whites(right: &Quota, places: &Quota, known: &Known) -> Finding {
    let slack = right.count - places.count - count(known_whites(right, places, known));
    let out = right.open(known).filter(|&fact| {
        matches!(fact, Fact::AtLeast(color, times) if times == could_be_in_place(places, color, known) + 1)
    });
    let placed = places.open(known).filter(|fact| {
        let color = fact.color();
        known.least(color).min(right.times(color)) == could_be_in_place(places, color, known)
    });
    at_limit(slack, out.map(|fact| !fact).chain(placed))
}

fn last_color(peg: u8, known: &Known) -> Finding {
    let last = known.colors_left(peg).map(|color| Fact::At(peg, color));
    match known.is_placed(peg) {
        true => Ok(Vec::new()),
        false => at_limit(known.count_left(peg) as i32 - 1, last),
    }
}

fn last_place(color: u8, known: &Known) -> Finding {
    if known.least(color) == 0 {
        return Ok(Vec::new());
    }
    if known.least(color) > known.most(color) {
        return Err(Contradiction);
    }
    let slack = count(known.places(color)) - i32::from(known.least(color));
    let unplaced = known.places(color).filter(|&peg| !known.is_placed(peg));
    at_limit(slack, unplaced.map(|peg| Fact::At(peg, color)))
}

fn no_place(color: u8, clues: &Clues, known: &Known) -> Vec<Fact> {
    let excess = Fact::AtLeast(color, narrow(known.places(color).count() + 1));
    let matters = || clues.quotas.iter().any(|quota| quota.facts.contains(&excess));
    if known.is_open(excess) && matters() { vec![!excess] } else { Vec::new() }
}

/// How many pegs are filled by the colors known and by those that a group of quotas requires.
pub(super) struct Sum<'a> {
    quotas: [Option<&'a Quota>; 3],
    /// The pegs that they leave to other colors.
    pub(super) free: i32,
}

impl<'a> Sum<'a> {
    pub(super) fn new(group: Group, clues: &'a Clues, known: &Known) -> Self {
        let quotas = group.map(|index| index.map(|index| &clues.quotas[index]));
        // When a deduction is replayed with less known, its quotas may overlap and not add up.
        let overlap = |one: Option<&Quota>, other: Option<&Quota>| {
            let shares = |(one, other): (&Quota, &Quota)| {
                one.open(known).any(|fact| other.facts.contains(&fact))
            };
            one.zip(other).is_some_and(shares)
        };
        let [first, second, third] = quotas;
        if overlap(first, second) || overlap(first, third) || overlap(second, third) {
            return Self { quotas: [None; 3], free: i32::MAX };
        }
        let held: i32 = known.colors().map(|color| i32::from(known.least(color))).sum();
        let told: i32 = quotas.iter().flatten().map(|quota| quota.missing(known)).sum();
        Self { quotas, free: count(known.pegs()) - held - told }
    }

    /// The copies of `color` that are still possible, and that the sum does not count.
    fn uncounted(&self, color: u8, known: &Known) -> std::ops::RangeInclusive<u8> {
        let guessed = self.quotas.iter().flatten().map(|quota| quota.times(color));
        guessed.fold(known.least(color), u8::max) + 1..=known.most(color)
    }

    /// All that could stand on the free pegs.
    pub(super) fn others(&self, known: &Known) -> impl Iterator<Item = Fact> {
        known.colors().flat_map(move |color| {
            self.uncounted(color, known).map(move |times| Fact::AtLeast(color, times))
        })
    }
}

fn full(sum: &Sum<'_>, known: &Known) -> Finding {
    let first = |color| sum.uncounted(color, known).next().map(|times| Fact::Fewer(color, times));
    at_limit(sum.free, known.colors().filter_map(first))
}

fn rest(sum: &Sum<'_>, known: &Known) -> Finding {
    if !(1..i32::MAX).contains(&sum.free) {
        return Ok(Vec::new());
    }
    let others = count(sum.others(known).take(sum.free as usize + 1));
    at_limit(others - sum.free, sum.others(known))
}

/// The open facts of `quota` that `other` does not count.
pub(super) fn own(quota: &Quota, other: &Quota, known: &Known) -> impl Iterator<Item = Fact> {
    quota.open(known).filter(|fact| !other.facts.contains(fact))
}

fn compare(more: &Quota, fewer: &Quota, known: &Known) -> Finding {
    let lead = more.missing(known) - fewer.missing(known);
    if lead < 0 {
        return Ok(Vec::new());
    }
    let slack = count(own(more, fewer, known)) - lead;
    at_limit(slack, own(more, fewer, known).chain(own(fewer, more, known).map(|fact| !fact)))
}
