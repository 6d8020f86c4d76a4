use std::collections::BTreeSet;
use strum::VariantArray;

use super::{
    Audit, AuditError, Bound, Check, IMPOSSIBLE, Place, PlainSearch, Problem, Proof, Record,
    Sampler, Split,
};
use crate::{Board, Code, Position, Random, Ruleset, Scoring, Turn};

/// The proof of 3x5, as version 1 was first written.
const FIXTURE: &str = include_str!("../../tests/fixtures/proof-v1.jsonl");

fn plain_total(problem: &Problem, place: &Place, cutoff: u64) -> u64 {
    PlainSearch::new(64 << 20).total(problem, place, cutoff, &|| true).unwrap()
}

/// Checks only the tree and the sums.
fn add_up(text: &str) -> Result<Audit, AuditError> {
    Audit::start(&Proof::read(text.as_bytes()).unwrap(), &|| true)
}

fn check(text: &str) -> Result<Audit, AuditError> {
    let proof = Proof::read(text.as_bytes()).unwrap();
    let mut audit = Audit::start(&proof, &|| true)?;
    let mut search = PlainSearch::new(64 << 20);
    for claim in audit.open().clone().values() {
        audit.settle(&proof, &claim.bound.check(&mut search, &proof.problem, &|| true).unwrap())?;
    }
    assert!(audit.open().is_empty());
    Ok(audit)
}

/// Takes samples, with the help of a search that adds `excess` to the total of each part.
fn sample(text: &str, excess: u64) -> Result<Audit, AuditError> {
    let proof = Proof::read(text.as_bytes()).unwrap();
    let total = |(part, _): &(Place, usize)| plain_total(&proof.problem, part, IMPOSSIBLE) + excess;
    let mut sampler = Sampler {
        search: PlainSearch::new(64 << 20),
        random: Random::from_seed(1),
        expand: &|place, _| Some(proof.problem.parts(place).iter().map(total).collect()),
        goes_on: &|| true,
    };
    let mut audit = Audit::start(&proof, &|| true)?;
    (0..20).try_for_each(|_| sampler.sample(&proof, &mut audit))?;
    Ok(audit)
}

/// The fixture's problem with one claim of a search.
fn claiming(fields: &str) -> String {
    format!("{}\n{{\"turns\":[],{fields}}}", FIXTURE.lines().next().unwrap())
}

/// The least total by trying every tree, with no bound, symmetry or memory.
fn every_tree(problem: &Problem, place: &Place, set: &[Code], left: usize) -> u64 {
    let after = |&guess: &Code| {
        let parts = problem.split(set, guess);
        let tells = parts.values().all(|part| part.len() < set.len());
        let below = parts.iter().map(|(&answer, part)| {
            every_tree(problem, &place.after(guess, answer), part, left - 1)
        });
        (tells && left > 0).then(|| set.len() as u64 + below.sum::<u64>())
    };
    let position = problem.position(place);
    let allowed = if problem.consistent_only { set } else { &problem.guesses };
    allowed
        .iter()
        .filter(|&&guess| position.allows(guess))
        .filter_map(after)
        .fold(IMPOSSIBLE, u64::min)
}

fn random_problem(board: Board, random: &mut Random) -> Problem {
    let scoring = Scoring::VARIANTS[random.below(Scoring::VARIANTS.len())];
    let mut rules = Ruleset::new(board).with_scoring(scoring);
    if random.below(3) == 0 {
        rules = rules.with_scoring(Scoring::Positional).with_hard().unwrap();
    }
    match random.below(4) {
        0 => rules = rules.with_blanks().unwrap(),
        1 => rules = rules.with_no_leading(0).unwrap(),
        2 => {
            let mut list = |length| (0..length).map(|_| random.code(board)).collect();
            rules = rules.with_secrets(list(12)).unwrap().with_guesses(list(4)).unwrap();
        }
        _ => {}
    }
    let (secret, mut position) = (random.secret(&rules), Position::from(rules));
    for _ in 0..10 {
        let guess = random.code(board);
        if position.candidates().count() > 6 && guess != secret {
            position.play(Turn::new(guess, position.scoring().answer(secret, guess)));
        }
    }
    let most = (random.below(2) == 0).then(|| 1 + random.below(4));
    Problem::new(position, most, random.below(4) == 0, None).unwrap()
}

#[test]
fn the_plain_search_and_the_symmetries_agree_with_trying_every_tree() {
    let (mut random, mut merged) = (Random::from_seed(1), 0);
    for (pegs, colors, repeats) in
        [(3, 3, true), (2, 5, true), (4, 2, true), (3, 4, false)].repeat(25)
    {
        let problem = random_problem(Board::new(pegs, colors, repeats).unwrap(), &mut random);
        let top = problem.top();
        let set = problem.candidates(&top);
        let total = every_tree(&problem, &top, &set, problem.left(&top).unwrap_or(set.len()));
        for cutoff in [total - 1, total, total + 1, IMPOSSIBLE].map(|cutoff| cutoff.min(IMPOSSIBLE))
        {
            let found = plain_total(&problem, &top, cutoff);
            assert!(
                (total.min(cutoff)..=total).contains(&found),
                "{found}, not {total}: {problem:?}"
            );
            let bound = Bound { place: top.clone(), at_least: cutoff, except: BTreeSet::new() };
            let mut split = Split::new(&bound, &problem, &|| true).unwrap();
            for guess in split.open.clone().into_keys() {
                let found = plain_total(&problem, &top.playing(guess), cutoff);
                split.settle(&split.bound_on(guess), found);
            }
            let found = split.found().unwrap().at_least;
            let expected = if total < cutoff { total..cutoff } else { cutoff..cutoff + 1 };
            assert!(expected.contains(&found), "split: {found}, not {total}: {problem:?}");
        }
        for choice in problem.choices(&top) {
            let after =
                |&guess| plain_total(&problem, &top.playing(guess), IMPOSSIBLE).min(IMPOSSIBLE);
            let totals: BTreeSet<u64> = choice.guesses.iter().map(after).collect();
            assert!(
                totals.len() == 1 && totals.first() >= Some(&choice.floor.min(IMPOSSIBLE)),
                "{problem:?}"
            );
            merged += choice.guesses.len() - 1;
        }
    }
    assert!(merged > 100, "{merged}");
}

#[test]
fn the_choices_are_as_few_as_the_literature_has_them() {
    let problem = Problem::new(Position::new(Board::CLASSIC), None, false, None).unwrap();
    let choices = problem.choices(&problem.top());
    let openings: BTreeSet<String> =
        choices.iter().map(|choice| choice.guesses[0].to_string()).collect();
    assert_eq!(Vec::from_iter(openings), ["1111", "1112", "1122", "1123", "1234"]);
    assert_eq!(choices.iter().map(|choice| choice.guesses.len()).sum::<usize>(), 1296);

    let problem = Problem::new(Position::new(Board::BULLS_AND_COWS), None, false, None).unwrap();
    let opening = problem.top().playing(problem.guesses[0]);
    let (largest, _) = problem.parts(&opening).into_iter().max_by_key(|&(_, size)| size).unwrap();
    // The twentieth is the opening again, which tells nothing.
    assert_eq!(problem.choices(&largest).len(), 19);
}

#[test]
fn the_file_of_version_1_passes_a_complete_audit() {
    let audit = check(FIXTURE).unwrap();
    assert_eq!((audit.lower_bound, audit.tree.map(|tree| tree.total())), (Some(451), Some(451)));
    assert_eq!(audit.claims, FIXTURE.matches("at_least").count() as u64);
    assert!(!add_up(FIXTURE).unwrap().open().is_empty());

    let proof = Proof::read(FIXTURE.as_bytes()).unwrap();
    let again = |line| proof.problem.write_line(&proof.problem.read_line(line).unwrap());
    assert_eq!(
        proof.problem.header() + &String::from_iter(FIXTURE.lines().skip(1).map(again)),
        FIXTURE.replacen(r#""version":1"#, r#""version":2"#, 1)
    );
}

/// Seven words in -at, of which hard mode finds no more than one a guess once it has the ending.
const HARD: &str = include_str!("../../tests/fixtures/proof-v2.jsonl");

#[test]
fn the_file_of_version_2_holds_only_in_hard_mode() {
    let audit = check(HARD).unwrap();
    assert_eq!((audit.lower_bound, audit.tree.map(|tree| tree.total())), (Some(28), Some(28)));
    assert!(HARD.starts_with(&Proof::read(HARD.as_bytes()).unwrap().problem.header()));
    assert!(check(&HARD.replace(r#","hard":true"#, "")).is_err());
}

#[test]
fn a_line_that_breaks_hard_mode_is_refused() {
    let turns = r#""turns":[{"guess":"bat","answer":"-GG"}]"#;
    for (line, cause) in [
        (format!(r#"{{{turns},"guess":"cfh","at_least":1}}"#), "cfh is not a legal guess"),
        (format!(r#"{{{turns},"tree":["cfh","mpr"]}}"#), "hard mode forbids"),
    ] {
        let error = Proof::read(format!("{HARD}{line}").as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        let easy = HARD.lines().next().unwrap().replace(r#","hard":true"#, "");
        assert!(Proof::read(format!("{easy}\n{line}").as_bytes()).is_ok());
    }
}

#[test]
fn a_claim_that_is_left_out_is_a_gap_and_one_that_is_raised_is_a_fault() {
    let lines: Vec<&str> = FIXTURE.lines().collect();
    let mut gaps = 0;
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.contains("at_least")) {
        let with = |line: &str| [&lines[..index], &[line], &lines[index + 1..]].concat().join("\n");
        let mut claim: serde_json::Value = serde_json::from_str(line).unwrap();
        match add_up(&with("")) {
            Err(AuditError::Gap(gap)) if gap.contains("nothing is claimed for") => gaps += 1,
            // Counting shows the claim too, or it is the conclusion.
            other => assert_eq!(other.unwrap().lower_bound, Some(451)),
        }
        claim["at_least"] = (claim["at_least"].as_u64().unwrap() + 100).into();
        let fault = check(&with(&claim.to_string())).unwrap_err().to_string();
        assert!(fault.starts_with(&format!("line {} claims", index + 1)), "{fault}");
    }
    assert!(gaps > 10, "{gaps}");
    let unfinished = check(&lines[..lines.len() / 2].join("\n")).unwrap_err();
    assert!(unfinished.to_string().starts_with("the proof is not finished"), "{unfinished}");
}

#[test]
fn a_false_claim_is_found_with_no_tree_to_show_it() {
    for audit in [check, |text: &str| sample(text, 0)] {
        assert_eq!(audit(&claiming(r#""at_least":451"#)).unwrap().lower_bound, Some(451));
        let fault = audit(&claiming(r#""at_least":452"#)).unwrap_err();
        assert!(matches!(fault, AuditError::FalseClaim(_)), "{fault}");
    }
    let lied = sample(&claiming(r#""at_least":452"#), 1).unwrap_err();
    assert!(lied.to_string().contains("and a tree totals"), "{lied}");
    let underived = check(&claiming(r#""at_least":451,"derived":true"#));
    assert!(matches!(underived, Err(AuditError::Gap(_))));
    let huge = check(&claiming(&format!(r#""at_least":{}"#, u64::MAX)));
    assert!(matches!(huge, Err(AuditError::FalseClaim(_))));
}

#[test]
fn a_record_covers_a_claim_only_on_its_problem_and_as_far_as_it_was_checked() {
    let trusted = |proof: &str, record: &str| {
        let proof = Proof::read(proof.as_bytes()).unwrap();
        let (mut audit, record) =
            (Audit::start(&proof, &|| true).unwrap(), Record::read(record.as_bytes(), &|| true));
        (audit.trust(&proof, &record.unwrap()), audit.open().is_empty())
    };
    let proof = Proof::read(FIXTURE.as_bytes()).unwrap();
    let (problem, time) = (&proof.problem, std::time::Duration::from_millis(1250));
    let bound = |at_least| Bound { place: problem.top(), at_least, except: BTreeSet::new() };
    let line = |at_least| Check { bound: bound(at_least), time }.write(problem);
    assert_eq!(line(450), "{\"turns\":[],\"checked\":450,\"seconds\":1.25}\n");
    let record = Record::header(problem) + &line(450) + &line(440);
    for (at_least, covered) in [(449, true), (450, true), (451, false)] {
        let proof = claiming(&format!(r#""at_least":{at_least}"#));
        assert_eq!(trusted(&proof, &record), (true, covered));
    }
    let proof = claiming(r#""at_least":450"#);
    for (old, new) in [
        (r#""max_guesses":null"#, r#""max_guesses":9"#),
        (r#""consistent_only":false"#, r#""consistent_only":true"#),
        (r#""blanks":false"#, r#""blanks":true"#),
        ("standard", "per-peg"),
    ] {
        assert_eq!(trusted(&proof, &record.replace(old, new)), (false, false), "{new}");
    }

    let claim = proof.lines().last().unwrap();
    for (file, cause) in [
        (FIXTURE.to_owned(), "not a record file"),
        (format!("{record}{claim}"), r#"line 4: "checked" must be"#),
        (format!("{record}{FIXTURE}"), "line 4: "),
        (format!("{record}{}", record.replace(":5", ":6")), "line 4: the record of another"),
        (record.replace("1.25", "-1"), r#"line 2: "seconds" must be"#),
        (record.replace(r#""version":1"#, r#""version":2"#), "the record is of version 2"),
    ] {
        let error = Record::read(file.as_bytes(), &|| true).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_claim_on_a_position_leaves_out_only_the_guesses_that_have_their_own() {
    let with = |position: u64, opening: u64| {
        let line =
            |guess| format!("\n{{\"turns\":[],\"guess\":\"{guess}\",\"at_least\":{opening}}}");
        claiming(&format!(r#""at_least":{position}"#)) + &line(211) + &line(345)
    };
    // Only openings like 345 reach 451, so a claim of 452 holds for all others.
    assert!(check(&with(451, 451)).is_ok());
    for (opening, line) in [(451, 2), (452, 4)] {
        let fault = check(&with(452, opening)).unwrap_err().to_string();
        assert!(fault.starts_with(&format!("line {line} claims 452")), "{fault}");
    }
    assert!(check(&with(600, 600)).unwrap_err().to_string().starts_with("line 2"));

    let proof = Proof::read(with(452, 452).as_bytes()).unwrap();
    let (problem, top) = (&proof.problem, proof.problem.top());
    let bound = add_up(&with(452, 452)).unwrap().open()[&top].bound.clone();
    let line = Check { bound, time: Default::default() }.write(problem);
    assert!(line.contains(r#""except":["211","345"],"checked":452"#), "{line}");
    let record = Record::read((Record::header(problem) + &line).as_bytes(), &|| true).unwrap();
    for (opening, stays_open) in [(452, false), (451, true)] {
        let mut audit = add_up(&with(452, opening)).unwrap();
        assert!(audit.trust(&proof, &record));
        assert_eq!(audit.open().contains_key(&top), stays_open);
    }
}

#[test]
fn a_file_reads_the_same_torn_joined_or_saved_again() {
    let expected = add_up(FIXTURE).unwrap();
    let (header, rest) = FIXTURE.split_once('\n').unwrap();
    let half = FIXTURE[..FIXTURE.len() / 2].rfind('\n').unwrap() + 1;
    let utf16 = FIXTURE.encode_utf16().flat_map(u16::to_le_bytes);
    let files: [Vec<u8>; 10] = [
        format!("{FIXTURE}{}", &rest[..20]).into(),
        format!("{FIXTURE}{}\0\0\0", &rest[..20]).into(),
        [FIXTURE.as_bytes(), b"{\"turns\":[{\"guess\":\"\xd0"].concat(),
        format!("{}{header}\n{}", &FIXTURE[..half + 20], &FIXTURE[half..]).into(),
        format!("{}\u{feff}{FIXTURE}", FIXTURE.trim_end()).into(),
        format!("{header}\n{}", Vec::from_iter(rest.lines().rev()).join("\n\n")).into(),
        format!("\u{feff}\r\n{}", FIXTURE.replace('\n', " \r\n")).into(),
        FIXTURE.replace('\n', "\r").into(),
        FIXTURE.replace("\":", "\": ").into(),
        [0xff, 0xfe].into_iter().chain(utf16).collect(),
    ];
    for (number, file) in files.iter().enumerate() {
        let proof = Proof::read(file).unwrap_or_else(|error| panic!("{number}: {error}"));
        assert_eq!(Audit::start(&proof, &|| true), Ok(expected.clone()));
    }
}

#[test]
fn a_file_that_is_torn_at_any_byte_can_be_joined_to_others() {
    let header = r#"{"format":"mastermind-proof","version":2,"pegs":2,"colors":3,"repeats":true,"symbols":["я","ü","🔴"]}"#;
    let line = r#"{"turns":[{"guess":"я🔴","answer":"0,0"}],"at_least":1,"derived":true}"#;
    let (torn, whole) = (format!("{header}\n{line}\n"), format!("{header}\n"));
    let torn = torn.as_bytes();
    for (one, other) in (0..=torn.len()).flat_map(|one| [0, 1, 5, 10, 30].map(|other| (one, other)))
    {
        let (one, other, whole) = (&torn[..one], &torn[..other], whole.as_bytes());
        for file in [[one, other, whole], [whole, one, other]].map(|files| files.concat()) {
            let text = String::from_utf8_lossy(&file);
            let proof = Proof::read(&file).unwrap_or_else(|error| panic!("{error}: {text}"));
            assert_eq!(proof.derived.len(), text.matches(line).count(), "{text}");
        }
    }
    let spoiled = [whole.as_bytes(), b"{\"turns\":[],\"guess\":\"\xd0\"}\n"].concat();
    assert!(Proof::read(&spoiled).unwrap_err().to_string().starts_with("line 2 is not UTF-8"));
}

#[test]
fn reading_and_listing_the_choices_can_be_stopped_and_done_again() {
    let stopped = Proof::read_while(FIXTURE.as_bytes(), &|| false);
    assert!(matches!(stopped, Err(super::ReadError::Stopped)));
    let problem = Problem::new(Position::new(Board::CLASSIC), None, false, None).unwrap();
    let asked = std::cell::Cell::new(0);
    assert!(
        problem.choices_while(&problem.top(), &|| asked.replace(asked.get() + 1) < 2).is_none()
    );
    assert_eq!(problem.prepare(&|| true), Some(13));
    assert_eq!(problem.choices(&problem.top()).len(), 5);
}

#[test]
fn a_bad_file_is_refused_with_the_place_and_the_cause() {
    let header = FIXTURE.lines().next().unwrap();
    let turn = |turn: &str| format!("{header}\n{{\"turns\":[{turn}],\"at_least\":1}}");
    for (file, cause) in [
        (String::new(), "not a proof file"),
        (r#"{"format":"mastermind-tree"}"#.to_owned(), "not a proof file"),
        (header.replace(r#""version":1"#, r#""version":3"#), "line 1: the proof is of version 3"),
        (header.replace(r#""pegs":3"#, r#""pegs":16"#), "at most 1048576 legal guesses"),
        (
            format!("{header}\n{}", header.replace(":5", ":6")),
            "line 2: the proof of another problem",
        ),
        (format!("{header}\n{{\"turns\":[\n{{}}"), "line 2: EOF while parsing"),
        (claiming(r#""at_least":-1"#), "line 2: invalid value"),
        (claiming(r#""guess":"116","at_least":1"#), "line 2: guess"),
        (claiming(r#""atleast":1"#), "exactly one of"),
        (claiming(r#""tree":["112"]"#), "too few guesses"),
        (claiming(&format!(r#""tree":[{}"111"]"#, r#""111","#.repeat(2000))), "more guesses than"),
        (turn(r#"{"guess":"112","black":3,"white":0}"#), "the game is won"),
        (turn(r#"{"guess":"112","black":2,"answer":"1,0"}"#), "do not agree"),
    ] {
        let error = Proof::read(file.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
