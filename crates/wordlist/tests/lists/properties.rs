//! What holds for any file.

use parlour_core::spreadsheet::write_csv_rows;
use parlour_hangman::{Language, Outcome, Phrase, Round, without_ligatures};
use parlour_testing::seeded;
use proptest::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::containers::XLS;
use super::read;
use parlour_wordlist::ErrorKind;
use parlour_wordlist::{LAYOUTS, accept};

/// A piece of text of the kind that layouts look for.
const TRICKY: &str = concat!(
    r##"([a-cA-Cé1я,;|\t\n" .\[\]{}():=<>/&#*_'@+-]"##,
    r"|\n|\n|## |1\. | - |\*\*|```|\{\{c1::|\}\}|\|-\||word|Week 1|&amp;|sep=|\PC)",
);
/// A short phrase in letters that are hard to put on a keyboard.
const HARD_TO_TYPE: &str = r"(\PC|[a-zİıßẞςñÅйёﬁĳœ्ﻻ ]|\p{M}|\p{Hangul}|\p{Arabic}|\p{Devanagari}){1,8}";
const STARTS: &[&str] =
    &["", "", "", "[\"", "{\"a\":", "<kvtml>", "sep=;\n", "word,hint\n", "#html:true\n", "PK\u{3}\u{4}"];
const QUERIES: &[&str] = &[
    "",
    "",
    "header=true",
    "phrase_column=2",
    "rows=2:end",
    "separator=space",
    "separator=+-",
    "row_separator=.",
    "encoding=utf-16le",
];
/// The refusal of a damaged workbook must give its owner one of these ways forward.
const WORKBOOK_ADVICE: [&str; 5] =
    ["Save it", "save it", "Split it", "The sheets of this workbook are", "Give one on each row"];

fn any_layout() -> impl Strategy<Value = &'static str> {
    let names: Vec<&str> = LAYOUTS.map(|(name, _)| name).into();
    prop::sample::select(names)
}

fn export_row(phrase: &Phrase) -> [String; 3] {
    [phrase.text.clone(), phrase.hint.clone().unwrap_or_default(), phrase.category.clone().unwrap_or_default()]
}

fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(['=', '+', '-', '@']) && cell.parse::<i64>().is_err()
}

fn tricky(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(TRICKY, 0..most).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_accepted_phrase_can_be_won_from_the_keyboard_without_a_miss(
        lines in prop::collection::vec(HARD_TO_TYPE, 1..5),
        language in prop::sample::select(Language::all()),
    ) {
        let Ok(import) = accept(lines.into_iter().map(Phrase::plain).zip(1..), Some(language)) else { return Ok(()) };
        for phrase in import.phrases {
            let mut round = Round::new(phrase.clone(), language);
            let text = without_ligatures(&phrase.text);
            let is_in_phrase = |key: &char| text.graphemes(true).any(|place| language.key(place) == Some(*key));
            for key in import.alphabet.keys().chars().filter(is_in_phrase) {
                if round.outcome().is_none() {
                    round.guess_letter(&key.to_string()).unwrap();
                }
            }
            prop_assert_eq!((round.outcome(), round.misses()), (Some(Outcome::Won), 0), "{:?}", phrase);
        }
    }

    #[test]
    fn a_list_that_is_exported_and_read_again_is_the_same_and_has_no_formula(
        typed in prop::collection::vec((tricky(6), prop::option::of(tricky(6)), prop::option::of(tricky(4))), 1..6),
    ) {
        let phrases = typed.into_iter().map(|(text, hint, category)| Phrase { text, hint, category });
        let Ok(list) = accept(phrases.zip(1..), None) else { return Ok(()) };
        let mut file = "\u{feff}phrase,hint,category\r\n".as_bytes().to_vec();
        write_csv_rows(&mut file, list.phrases.iter().map(export_row)).unwrap();
        prop_assert_eq!(read(&file, "").unwrap().phrases, list.phrases);
        for separator in [b',', b';'] {
            let reader = csv::ReaderBuilder::new().delimiter(separator).flexible(true).from_reader(&file[..]);
            for row in reader.into_records().map(Result::unwrap) {
                prop_assert!(!row.iter().any(is_formula), "{:?}", row);
            }
        }
    }

    #[test]
    fn any_text_is_read_or_refused_and_so_is_each_alternative(
        start in prop::sample::select(STARTS),
        text in tricky(60),
        noise in prop::collection::vec(any::<u8>(), 0..2),
        query in prop::sample::select(QUERIES),
        layout in prop::option::weighted(0.3, any_layout()),
    ) {
        let file = [start.as_bytes(), text.as_bytes(), &noise].concat();
        match read(&file, &layout.map_or(query.into(), |layout| format!("{query}&layout={layout}"))) {
            Ok(import) => {
                prop_assert!(import.phrases.iter().all(|phrase| !phrase.text.contains(char::is_control)));
                for other in import.reading.alternatives {
                    if let Err(failure) = read(&file, &other.query) {
                        prop_assert!(failure.detail.contains("be played"), "{:?}", other);
                    }
                }
            }
            // A text may well have no second column or row.
            Err(failure) if failure.kind == ErrorKind::InvalidOption => {
                prop_assert!(["phrase_column=2", "rows=2:end"].contains(&query), "{query}");
            }
            Err(failure) => prop_assert_eq!(failure.kind, ErrorKind::Unreadable),
        }
    }

    #[test]
    fn a_damaged_old_workbook_is_read_or_refused_with_advice(
        changes in prop::collection::vec((0..3000_usize, any::<u8>()), 1..6),
    ) {
        let mut file = XLS.to_vec();
        for (at, byte) in changes {
            file[at] = byte;
        }
        match read(file, "sheet=Words") {
            // The sheet has two words under a header, which damage may turn into a third.
            Ok(import) => prop_assert!(import.phrases.len() <= 3, "{:?}", import.phrases),
            Err(failure) => {
                let has_advice = WORKBOOK_ADVICE.iter().any(|advice| failure.detail.contains(advice));
                prop_assert!(has_advice, "{}", failure);
            }
        }
    }
}
