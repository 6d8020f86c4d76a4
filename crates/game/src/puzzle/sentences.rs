//! Each deduction in words: what it starts from, and what follows.

use super::{
    clues::{self, Clues, Quota, Subject},
    deduction::{Deduction, Group, Sum, known_whites, own},
    known::{Fact, Known},
    phrases::{Phrases, counted, exactly, list, number, only},
};

/// Words the deductions that can be made from `known`.
pub(super) struct Sentences<'a> {
    pub(super) say: Phrases<'a>,
    pub(super) clues: &'a Clues,
    pub(super) known: &'a Known,
}

impl Sentences<'_> {
    /// Why `facts` follow. `previous` is the deduction of the sentence before.
    pub(super) fn finding(
        &self,
        deduction: Deduction,
        facts: &[Fact],
        previous: Option<Deduction>,
    ) -> String {
        let Self { say, known, .. } = *self;
        let claim = say.claim(facts.iter().copied());
        if let Some(reason) = previous.and_then(|previous| self.sequel(previous, deduction)) {
            return format!("{reason}, so {claim}.");
        }
        match deduction {
            Deduction::Hints if self.clues.hints.len() == 1 => {
                format!("The hint says that {claim}.")
            }
            Deduction::Hints => format!("The hints say that {claim}."),
            Deduction::NoLeadingZero => format!("No code starts with zero, so {claim}."),
            Deduction::Enough(index) => {
                format!("{}, so {claim}.", self.enough(self.quota(index)))
            }
            Deduction::Needed(index) => self.needed(self.quota(index), facts),
            Deduction::Whites(index) => self.whites(index, facts),
            Deduction::LastColor(peg) => {
                let color = say.color(facts[0].color());
                format!("Only {color} is left for the {} place.", say.place(peg))
            }
            Deduction::LastPlace(color) => {
                let held = say.held([Fact::AtLeast(color, known.least(color))]);
                let places = known.places(color).map(|peg| format!("the {}", say.place(peg)));
                let places = list(places, "and");
                match known.least(color) {
                    1 => format!("The {held} needs a place, and only {places} is left."),
                    _ => format!("The {held} need places, and only {places} are left."),
                }
            }
            Deduction::NoPlace(color) => match facts[0] {
                Fact::Fewer(_, 1) => {
                    format!("No place is left for {}, so it is out.", say.color(color))
                }
                fact => format!("No place is left for {}.", say.item(fact)),
            },
            Deduction::Full(group) => self.full(group, facts),
            Deduction::Rest(group) => {
                let (start, places) = self.free_places(group);
                let are = if facts.len() > 1 { "are" } else { "is" };
                let others = say.items(facts.iter().copied());
                format!("{start}Only {others} {are} left for {places}, so {claim}.")
            }
            Deduction::Compare(more, fewer) => self.compare(self.quota(more), self.quota(fewer)),
        }
    }

    /// Why what is known cannot be.
    pub(super) fn contradiction(&self, deduction: Deduction) -> String {
        let Self { say, known, .. } = *self;
        let noun = say.noun;
        match deduction {
            Deduction::Hints => {
                format!("But the hints say that {}.", say.claim(self.clues.hints.iter().copied()))
            }
            Deduction::NoLeadingZero => "But no code starts with zero.".to_owned(),
            Deduction::Enough(index) => {
                let quota = self.quota(index);
                let found = self.amount(quota, clues::count(quota.confirmed(known)));
                let which = match quota.subject {
                    Subject::Right => say.held(quota.confirmed(known)),
                    Subject::InPlace => say.claim(quota.confirmed(known)),
                };
                let (guess, count) = (say.code(quota.guess), only(quota.count));
                format!("But then {guess} would have {found} ({which}), and it has {count}.")
            }
            Deduction::Needed(index) => {
                let quota = self.quota(index);
                let possible = clues::count(&quota.facts) - clues::count(quota.denied(known));
                let at_most = if possible > 0 { "at most " } else { "" };
                let why = self.denials(quota).map(|why| format!(" ({why})")).unwrap_or_default();
                let (guess, count) = (say.code(quota.guess), number(quota.count));
                let possible = self.amount(quota, possible);
                format!("But then {guess} would have {at_most}{possible}{why}, and it has {count}.")
            }
            Deduction::Whites(index) => {
                let (right, places) = (self.quota(index), self.quota(index + 1));
                let whites: Vec<Fact> = known_whites(right, places, known).collect();
                let found = counted(clues::count(&whites), &format!("right {noun}"));
                let (guess, which) = (say.code(right.guess), say.items(whites));
                let count = only(right.count - places.count);
                format!(
                    "But then {guess} would have {found} wrongly placed ({which}), and it has {count}."
                )
            }
            Deduction::LastColor(peg) => {
                format!("But then no {noun} is left for the {} place.", say.place(peg))
            }
            Deduction::LastPlace(color) | Deduction::NoPlace(color) => {
                let held = say.held([Fact::AtLeast(color, known.least(color))]);
                if known.least(color) > known.most(color) {
                    let limit = say.claim([Fact::Fewer(color, known.most(color) + 1)]);
                    format!("But that makes {held}, and {limit}.")
                } else if known.least(color) > 1 {
                    format!("But the {held} need places, and too few are left.")
                } else {
                    format!("But the {held} needs a place, and none is left.")
                }
            }
            Deduction::Full(group) => {
                let places = counted(clues::count(self.known.pegs()), "place");
                match self.told(group) {
                    Some(told) => format!("{told} is too many for {places}."),
                    None => format!(
                        "But then the code would hold {}, which is too many for {places}.",
                        say.held(known.held())
                    ),
                }
            }
            Deduction::Rest(group) => {
                let (start, places) = self.free_places(group);
                let others: Vec<Fact> = Sum::new(group, self.clues, known).others(known).collect();
                match others.len() {
                    0 => format!("{start}But nothing is left for {places}."),
                    1 => format!("{start}But only {} is left for {places}.", say.items(others)),
                    _ => format!("{start}But only {} are left for {places}.", say.items(others)),
                }
            }
            Deduction::Compare(more, fewer) => {
                let both = self.both(self.quota(more), self.quota(fewer));
                format!("{both} These can't both be true.")
            }
        }
    }

    /// What is known of each peg, and which other colors are in the code.
    pub(super) fn summary(&self) -> Option<String> {
        let Self { say, known, .. } = *self;
        let is_out = |color: &u8| known.places(*color).next().is_none();
        let mut sentences = Vec::new();
        let held: Vec<Fact> = known.held().collect();
        let out = known.colors().filter(is_out).map(|color| Fact::Fewer(color, 1));
        let colors = say.claim(held.into_iter().chain(out));
        if !colors.is_empty() {
            sentences.push(colors);
        }
        for peg in known.pegs() {
            let (left, gone): (Vec<u8>, Vec<u8>) =
                known.colors().filter(|it| !is_out(it)).partition(|&it| known.can_be(peg, it));
            let (verb, colors) = if gone.len() < left.len().min(3) && left.len() > 2 {
                ("isn't", gone)
            } else {
                ("is", left)
            };
            if !colors.is_empty() {
                let colors = list(colors.into_iter().map(|color| say.color(color)), "or");
                sentences.push(format!("the {} {} {verb} {colors}", say.place(peg), say.noun));
            }
        }
        (!sentences.is_empty()).then(|| format!("Known so far: {}.", sentences.join("; ")))
    }

    fn quota(&self, index: usize) -> &Quota {
        &self.clues.quotas[index]
    }

    /// `two right digits`, `no digit in the right place`.
    fn amount(&self, quota: &Quota, count: i32) -> String {
        match quota.subject {
            Subject::Right => counted(count, &format!("right {}", self.say.noun)),
            Subject::InPlace => format!("{} in the right place", counted(count, self.say.noun)),
        }
    }

    /// The plainest reasons against the facts of a quota that are ruled out.
    fn reasons_against(&self, quota: &Quota) -> Vec<String> {
        let Self { say, known, .. } = *self;
        let (mut taken, mut facts) = (Vec::new(), Vec::new());
        for denial in quota.denied(known) {
            let color = denial.color();
            let placed = known.places(color).filter(|&peg| known.is_placed(peg)).count();
            match denial {
                Fact::NotAt(peg, _) if known.is_placed(peg) && known.most(color) > 0 => {
                    taken.push(say.place(peg));
                }
                Fact::NotAt(..) if placed >= known.most(color).into() => {
                    facts.push(Fact::Fewer(color, known.most(color) + 1));
                }
                _ => facts.push(denial),
            }
        }
        let places = if taken.len() > 1 { "places are" } else { "place is" };
        let taken =
            (!taken.is_empty()).then(|| format!("the {} {places} taken", list(taken, "and")));
        taken.into_iter().chain(say.clauses(facts)).collect()
    }

    fn denials(&self, quota: &Quota) -> Option<String> {
        Some(list(self.reasons_against(quota), "and")).filter(|reasons| !reasons.is_empty())
    }

    /// A shorter reason for a deduction that goes on with the turn of the sentence before.
    fn sequel(&self, previous: Deduction, deduction: Deduction) -> Option<String> {
        use Deduction::{Enough, Needed};

        let (Enough(before) | Needed(before), Enough(now) | Needed(now)) = (previous, deduction)
        else {
            return None;
        };
        let (right, places) = (self.quota(before.min(now)), self.quota(before.max(now)));
        let repeats = right.facts.iter().any(|fact| right.times(fact.color()) > 1);
        if before == now || right.turn != places.turn || right.missing(self.known) > 0 {
            return None;
        }
        let they = if right.count > 1 { "They are" } else { "It is" };
        let is_all_black = right.count == places.count;
        match (previous, deduction) {
            (_, Enough(_)) if before < now && places.count == 0 => {
                Some(format!("{they} wrongly placed"))
            }
            (_, Needed(_)) if before < now && is_all_black && !repeats => {
                Some(format!("{they} well placed"))
            }
            (Needed(_), Enough(_)) if before > now && is_all_black => {
                Some(format!("{} has no other right {}", self.say.code(right.guess), self.say.noun))
            }
            _ => None,
        }
    }

    fn enough(&self, quota: &Quota) -> String {
        let Self { say, known, .. } = *self;
        let (guess, amount) = (say.code(quota.guess), self.amount(quota, quota.count));
        let confirmed = quota.confirmed(known);
        match (quota.count, quota.missing(known), quota.subject) {
            (0, ..) => format!("{guess} has {amount}"),
            (count, missing, _) if count == missing => format!("{guess} has only {amount}"),
            (.., Subject::InPlace) => {
                format!("{guess} has only {amount}, and we know that {}", say.claim(confirmed))
            }
            (_, 1.., _) => format!("{guess} has only {amount}, counting {}", say.held(confirmed)),
            (1, ..) => format!("{guess} has only {amount}, and that is {}", say.held(confirmed)),
            _ => format!("{guess} has only {amount}, and they are {}", say.held(confirmed)),
        }
    }

    fn needed(&self, quota: &Quota, facts: &[Fact]) -> String {
        let Self { say, known, .. } = *self;
        let has = format!("{} has {}", say.code(quota.guess), self.amount(quota, quota.count));
        let denials = self.denials(quota);
        let but = denials.as_ref().map(|why| format!(", but {why}")).unwrap_or_default();
        let claim = say.claim(facts.iter().copied());
        if quota.open(known).count() > facts.len() {
            let without = facts.iter().map(|&fact| format!("without {}", say.item(fact)));
            format!("{has}{but}. It can't have so many {}, so {claim}.", list(without, "or"))
        } else if quota.subject == Subject::Right && denials.is_some() {
            let right = quota.facts.iter().copied().filter(|&fact| !known.holds(!fact));
            let they = if quota.count > 1 { "they" } else { "it" };
            format!("{has}{but}, so {they} must be {}.", say.held(right))
        } else {
            format!("{has}{but}, so {claim}.")
        }
    }

    fn whites(&self, index: usize, facts: &[Fact]) -> String {
        let Self { say, known, .. } = *self;
        let (right, places) = (self.quota(index), self.quota(index + 1));
        let (guess, noun) = (say.code(right.guess), say.noun);
        let mut text = match right.count - places.count {
            0 => format!("Any right {noun} of {guess} is in the right place."),
            whites => format!(
                "In {guess}, only {} {} right but wrongly placed: {}. Any other right {noun} of \
                 it is in the right place.",
                counted(whites, noun),
                if whites > 1 { "are" } else { "is" },
                say.items(known_whites(right, places, known)),
            ),
        };
        for color in known.colors() {
            let of_color = |fact: &Fact| fact.color() == color;
            let found: Vec<Fact> = facts.iter().copied().filter(of_color).collect();
            if found.is_empty() {
                continue;
            }
            let is_placed = found.iter().any(|fact| matches!(fact, Fact::At(..)));
            let held = right.confirmed(known).filter(|_| is_placed);
            let why = say.claim(held.chain(places.denied(known)).filter(of_color));
            text += &match (right.times(color), found[0]) {
                (1, Fact::At(peg, _)) => format!(" As {why}, it must be {}.", say.place(peg)),
                (1, _) => format!(" As {why}, it must be out."),
                _ => format!(" We know that {why}, so {}.", say.claim(found)),
            };
        }
        text
    }

    /// What a quota tells of its open facts: `127 (7 is out), the code holds one of 1 and 2`.
    fn remainder(&self, quota: &Quota) -> String {
        let Self { say, known, .. } = *self;
        let confirmed = say.clauses(quota.confirmed(known));
        let also = if confirmed.is_empty() { "" } else { " also" };
        let settled = list([confirmed, self.reasons_against(quota)].concat(), "and");
        let settled = if settled.is_empty() { settled } else { format!(" ({settled})") };
        let (guess, missing) = (say.code(quota.guess), quota.missing(known));
        let count = exactly(missing);
        match quota.subject {
            Subject::Right => {
                format!(
                    "{guess}{settled}, the code{also} holds {count} of {}",
                    say.items(quota.open(known))
                )
            }
            Subject::InPlace => {
                let open: Vec<String> = quota.open(known).map(|fact| say.item(fact)).collect();
                let are = if missing > 1 { "are" } else { "is" };
                format!("{guess}{settled}, {count} of these {are}{also} true: {}", open.join(", "))
            }
        }
    }

    fn both(&self, one: &Quota, other: &Quota) -> String {
        format!("By {}. By {}.", self.remainder(one), self.remainder(other))
    }

    fn compare(&self, more: &Quota, fewer: &Quota) -> String {
        let Self { say, known, .. } = *self;
        let (both, shared) = (self.both(more, fewer), fewer.missing(known));
        let found = say.claim(own(more, fewer, known));
        let denied = say.claim(own(fewer, more, known).map(|fact| !fact));
        let (count, are) = (number(shared), if shared > 1 { "are" } else { "is" });
        if found.is_empty() {
            let that = if shared > 1 { format!("those {count}") } else { "that".to_owned() };
            return format!(
                "{both} {} already accounts for {that}, so {denied}.",
                say.code(more.guess)
            );
        }
        let (them, right) = match more.subject {
            Subject::Right => {
                (say.items(more.open(known).filter(|it| fewer.facts.contains(it))), "right")
            }
            Subject::InPlace => ("those that they share".to_owned(), "true"),
        };
        let limit = if shared == 0 { only(0) } else { format!("at most {count}") };
        let guess = say.code(fewer.guess);
        let text = format!("{both} So {limit} of {them} {are} {right}, which means that {found}.");
        match denied.is_empty() {
            true => text,
            false => format!(
                "{text} Then {} of {them} {are} {right}. That is all for {guess}, so {denied}.",
                exactly(shared)
            ),
        }
    }

    /// What a group adds to the colors known, ending in the subject of a sentence.
    fn told(&self, group: Group) -> Option<String> {
        group[0]?;
        let by =
            group.iter().flatten().map(|&it| format!("By {}. ", self.remainder(self.quota(it))));
        let held = self.say.held(self.known.held());
        let that = if held.is_empty() { "That".to_owned() } else { format!("With {held}, that") };
        Some(by.chain([that]).collect())
    }

    fn full(&self, group: Group, facts: &[Fact]) -> String {
        let start = match self.told(group) {
            Some(told) => format!("{told} fills every place"),
            None => format!(
                "The code holds {}, which fills every place",
                self.say.held(self.known.held())
            ),
        };
        let after = facts.iter().fold(*self.known, |known, &fact| known.with(fact));
        let is_out = |fact: &Fact| matches!(fact, Fact::Fewer(_, 1));
        let clauses = if facts.iter().all(is_out) || after.colors().any(|it| after.most(it) > 1) {
            self.say.clauses(facts.iter().copied())
        } else {
            let mut clauses = self.say.clauses(facts.iter().copied().filter(is_out));
            clauses.push(format!("no {} comes twice", self.say.noun));
            clauses
        };
        format!("{start}, so {}.", list(clauses, "and"))
    }

    /// The sentences that account for some places, and a name for the others.
    fn free_places(&self, group: Group) -> (String, String) {
        let pegs = clues::count(self.known.pegs());
        let free = Sum::new(group, self.clues, self.known).free;
        if free == pegs && group[0].is_none() {
            return (String::new(), format!("the {}", counted(pegs, "place")));
        }
        let taken = counted(pegs - free, "place");
        let start = match self.told(group) {
            Some(told) => format!("{told} fills {taken}. "),
            None => format!("The code holds {}, for {taken}. ", self.say.held(self.known.held())),
        };
        (start, format!("the other {}", number(free)))
    }
}
