//! Word lists as people save them.

use mastermind_core::{Board, Notation, Ruleset};
use mastermind_reader::{ListError, SameLetters, WordList};

/// The board, its symbols, the words, and the lines skipped.
fn read(text: &str) -> Result<String, ListError> {
    let list = WordList::read(text)?;
    let notation = WordList::notation(&[&list])?;
    let words: Vec<_> = list.codes(&notation)?.into_iter().map(|it| notation.format(it)).collect();
    let (board, symbols) = (notation.board(), notation.symbols().concat());
    Ok(format!("{board} {symbols}: {} {:?}", words.join(" "), list.skipped()))
}

#[test]
fn a_list_is_the_same_however_it_is_saved() {
    for (text, skipped) in [
        ("cat\ncot\ntea", "[]"),
        ("\u{feff}CAT\r\nCot \r\n\r\n\ttea\r\n", "[]"),
        ("cat\rcot\rtea", "[]"),
        ("ｃａｔ\nc o t\nT-E-A", "[]"),
        ("cat 12\ncot\t0.5\ntea,1e-3,7%", "[]"),
        ("1. cat\n2) cot\n3,tea,40", "[]"),
        ("\"cat\",\n\"cot\",\n'tea' # a drink\n,,", "[]"),
        ("word\ncat\ncot\ntea", "[1]"),
        ("Word;Count\ncat;3\ncot;2\ntea;1", "[1]"),
        ("My top 3 words\n-----\n# short ones\ncat\ncot\ntea", "[1, 2, 3]"),
        ("Jotto\ncat\ncot\ntea", "[1]"),
        ("ANIMALS\n\nCAT\nCOT\nTEA", "[1]"),
        ("3\ncat\ncot\ntea", "[1]"),
    ] {
        assert_eq!(read(text), Ok(format!("3x5 aceot: cat cot tea {skipped}")), "{text:?}");
    }
}

#[test]
fn operators_are_letters_in_a_list_of_sums() {
    for (text, skipped) in [
        ("2*3*4=24\n48-32=16", "[]"),
        ("\u{feff}equation\r\n2*3*4=24 # a product\r\n48-32=16\r\n", "[1]"),
        (r#"["2*3*4=24", "48-32=16"]"#, "[]"),
    ] {
        assert_eq!(
            read(text),
            Ok(format!("8x9 123468*-=: 2*3*4=24 48-32=16 {skipped}")),
            "{text:?}"
        );
    }
    assert!(read("1+2=3\n2+1=3\n3+0=\n1+1=2").unwrap_err().to_string().starts_with("line 3"));
}

#[test]
fn any_alphabet_gives_its_symbols() {
    assert_eq!(read("КОТ\nток").unwrap(), "3x3 кот: кот ток []");
    assert_eq!(read("e\u{301}te\u{301}\nTÉT").unwrap(), "3x2 té: été tét []");
    assert_eq!(read("ΦΩΣ\nφως\nσωφ").unwrap(), "3x3 σφω: φωσ φωσ σωφ []");
    assert_eq!(read("012 7\n1 2 9").unwrap(), "3x4 1290: 012 129 []");
}

#[test]
fn a_header_as_long_as_the_words_is_one_only_where_it_stands_out() {
    let first = |text| read(text).unwrap().split_once(": ").unwrap().1[..4].to_owned();
    assert_eq!(first("word\ncard\nward"), "word");
    assert_eq!(first("Word\ncard\nward"), "card");
    assert_eq!(first("word,count\ncard,1\nward,2"), "card");
    assert_eq!(first("word\ncard\ncord\nlard\nlord\nward"), "card");
}

#[test]
fn what_is_no_word_is_named_with_its_line() {
    for (text, message) in [
        ("cat\n\ncoat\ntea", "line 3, `coat`: a code on this board has 3 pegs, not 4"),
        ("zebra\ncat\ntea", "line 1, `zebra`: a code on this board has 3 pegs, not 5"),
        ("cat\nc't", "line 2, `c't`: this is not a word"),
        ("# none\n", "the list holds no word"),
        ("aaa", "a game has 2 to 250 letters, and these words have 1"),
        (
            &String::from_iter(('山'..).take(251).flat_map(|it| [it, '\n'])),
            "and these words have 251",
        ),
        ("abcdefghijklmnopq", "a word has at most 16 letters, and these have 17"),
    ] {
        let found = read(text).unwrap_err().to_string();
        assert!(found.contains(message), "{text:?} gave {found}");
    }
    assert_eq!(read(&"ab\n".repeat(Ruleset::MAX_LIST + 1)), Err(ListError::TooLong));
}

#[test]
fn two_lists_share_a_board_and_a_given_board_is_kept() {
    let [secrets, guesses] = ["cat", "dog\nbird"].map(|text| WordList::read(text).unwrap());
    let notation = WordList::notation(&[&secrets, &guesses]).unwrap();
    assert_eq!(notation.symbols().concat(), "acdgot");
    assert!(guesses.codes(&notation).unwrap_err().to_string().starts_with("line 2, `bird`"));

    let codes =
        WordList::read("1122\nRed Red Blue Green").unwrap().codes(&Notation::new(Board::CLASSIC));
    assert_eq!(format!("{:?}", codes.unwrap()), "[1122, 1123]");
}

fn words(text: &str, length: Option<usize>) -> Result<String, ListError> {
    let list = WordList::read_with(text, length, SameLetters::default())?;
    let notation = WordList::notation(&[&list])?;
    Ok(Vec::from_iter(list.codes(&notation)?.into_iter().map(|it| notation.format(it))).join(" "))
}

#[test]
fn programs_and_tables_give_their_words() {
    for text in [
        r#"["cat", "cot", "tea"]"#,
        r#"{"version": 2, "answers": ["cat", "cot", "tea"]}"#,
        r#"{"cat": 0.5, "cot": 0.25, "tea": 0.25}"#,
        r#"{"2025-01-01": "cat", "2025-01-02": "cot", "2025-01-03": "tea"}"#,
        r#"[{"word": "cat", "kind": "pet"}, {"word": "cot", "kind": "bed"}, {"word": "tea"}]"#,
        r#"[["cat", 3], ["cot", 2], ["tea", 1]]"#,
        "{\"w\": \"cat\", \"n\": 3}\n{\"w\": \"cot\", \"n\": 2}\n{\"w\": \"tea\", \"n\": 9}",
        "// short words\nexport const WORDS: string[] = [\n  'cat', // a pet\n  'cot',\n  'tea',\n];",
        "pool = ['cat',  # a pet\n 'cot',\n 'tea']",
        "pool = {'cat', 'cot', 'tea'}",
        "pool = ('cat',\n 'cot',\n 'tea')",
        "* cat\n- cot\n• tea",
        "Shortlist: cat\ncot\ntea",
        "Shortlist: cat, cot, tea",
        "cat cot tea",
        "cat, cot,\ntea",
        "cat cot\ntea",
        "3\ncat/SM\ncot/S\ntea",
        "word,remark\ncat,\"came up, last week\"\ncot,\ntea,",
        "cat,came up last week\ncot,\ntea,",
        "cat (came up last week)\ncot\ntea",
        "\"\",\"x\"\n\"1\",\"cat\"\n\"2\",\"cot\"\n\"3\",\"tea\"",
        "Day\tNo.\tWord\n5/1/2025\t40\tcat\n5/2/2025\t41\tcot\n5/3/2025\t42\ttea",
        "| # | Word |\n|---|---|\n| 1 | cat |\n| 2 | cot |\n| 3 | tea |",
        "cat: 3\ncot: 2\ntea: 9",
        "cat: a pet\ncot: a bed\ntea: a drink",
        "#101 cat\n#102 cot\n#103 tea",
        "words = \"cat cot tea\".split(\" \")",
        "word,count\ncat,NaN\ncot,9\ntea,45",
        "cat,\"1,200\"\ncot,9\ntea,45",
        "cat,\ncot,9\ntea,45",
        "C: cat cot\nT: tea",
        "3\ncat/S po:noun\ncot\ntea",
        r#"{"c": ["cat", "cot"], "d": [], "t": ["tea"]}"#,
    ] {
        assert_eq!(words(text, None), Ok("cat cot tea".into()), "{text}");
    }
    for text in
        ["2263 20011\n2264 20021", "[20011, 20021]", "20011, 20021", "n,prime\n1,20011\n2,20021"]
    {
        assert_eq!(words(text, None), Ok("20011 20021".into()), "{text}");
    }
}

#[test]
fn a_length_picks_from_a_dictionary() {
    for text in [
        "a\nAbe's\ncat\ncoat\ncot\nit's\ntea",
        "a cat oven\ncot an tea",
        "cat, house, a\nmouse, cot, tea",
    ] {
        assert_eq!(words(text, Some(3)).unwrap(), "cat cot tea");
    }
    assert_eq!(words("cat", Some(5)), Err(ListError::NoneOfLength(5)));
}

#[test]
fn two_columns_of_words_are_refused() {
    for text in [
        "guess,answer\ncat,cot\ntea,eat",
        "cat,cot\ntea,eat",
        "cat: pet\ncot: bed",
        r#"{"a": ["cat"], "b": ["cot"]}"#,
    ] {
        assert!(matches!(words(text, None), Err(ListError::Columns(..))), "{text}");
    }
}

#[test]
fn counts_are_said_to_be_unused_and_ranks_are_not() {
    let notes = |text| WordList::read(text).unwrap().notes().len();
    assert_eq!(notes(r#"{"solutions": ["cat"], "herrings": ["cot"]}"#), 1);
    assert_eq!([notes("cat 30\ncot 12"), notes("1 cat\n2 cot"), notes("cat\ncot")], [1, 0, 0]);
}

#[test]
fn letters_are_one_only_if_the_list_or_the_user_says_so() {
    assert_eq!(read("KANIT\nSAKİN").unwrap(), "5x7 aiknstı: kanıt sakin []");
    assert_eq!(read("TIN\nnit").unwrap(), "3x3 int: tin nit []");
    let list = WordList::read_with("מלך\nכלם", None, "ך=כ, ם=מ".parse().unwrap()).unwrap();
    let notation = WordList::notation(&[&list]).unwrap();
    assert_eq!(notation.board().colors(), 3);
    assert_eq!(notation.parse_code("מלך"), notation.parse_code("מלכ"));
    for wrong in ["a", "ab=c", "a=b,b=c", "a=b,a=c"] {
        assert!(wrong.parse::<SameLetters>().is_err(), "{wrong}");
    }
}

#[test]
fn brackets_of_any_depth_are_no_danger() {
    assert!(WordList::read(&("[".repeat(100_000) + &"]".repeat(100_000))).is_err());
}
