//! Files as people save them, each against the phrases that it should give.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::*;
use crate::games::budget::Allowance;
use crate::games::hangman::{Outcome, Round};
use crate::seeded;

fn read(file: &[u8], options: &Options) -> Result<Import> {
    super::read(file, options, &Budget::new(Allowance { steps: u64::MAX, bytes: crate::base::work::Lane::LONG_BYTES }))
}

fn options(query: &str) -> Options {
    serde_urlencoded::from_str(query).unwrap()
}

/// Each phrase as `text`, `text/hint` or `text/hint/category`.
fn summary(file: impl AsRef<[u8]>, query: &str) -> String {
    let show = |phrase: &Phrase| {
        let parts = [Some(phrase.text.clone()), phrase.hint.clone(), phrase.category.clone()];
        parts.map(Option::unwrap_or_default).join("/").trim_end_matches('/').to_owned()
    };
    read(file.as_ref(), &options(query)).unwrap().phrases.iter().map(show).collect::<Vec<_>>().join(" + ")
}

fn refusal(file: impl AsRef<[u8]>) -> Failure {
    read(file.as_ref(), &Options::default()).unwrap_err()
}

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn workbook(rows: &[&[&str]]) -> Vec<u8> {
    let cell = |text: &&str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let rows: String =
        rows.iter().map(|row| format!("<row>{}</row>", row.iter().map(cell).collect::<String>())).collect();
    let link = |kind: &str, target: &str| {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        format!(r#"<Relationships><Relationship Id="a" Type="{kinds}/{kind}" Target="{target}"/></Relationships>"#)
    };
    archive(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", r#"<workbook xmlns:r="r"><sheets><sheet name="Week 1" r:id="a"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/one.xml")),
        ("xl/worksheets/one.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

#[test]
fn text_is_read_in_each_of_its_forms() {
    for (file, expected) in [
        ("owl\r\n\r\n  red   fox \rOWL\u{2028}hare\u{1a}", "owl + red fox + hare"),
        ("1. owl\n2) red fox\n(3) hare\n10.stoat", "owl + red fox + hare + stoat"),
        ("- owl\n* red fox\n•\thare", "owl + red fox + hare"),
        ("1 owl\n2 fox\n3 hare", "owl + fox + hare"),
        ("7 dwarfs\n3.5 inch disk\n101 dogs", "7 dwarfs + 3.5 inch disk + 101 dogs"),
        ("owl, red fox,hare,", "owl + red fox + hare"),
        ("Ready, steady; go on", "Ready, steady + go on"),
        ("Red panda", "Red panda"),
        ("Ready, steady, go\nEasy come, easy go", "Ready, steady, go + Easy come, easy go"),
        ("20,000 leagues\n1,001 nights", "20,000 leagues + 1,001 nights"),
        ("Word\n\"Ready, steady\"\nowl", "Ready, steady + owl"),
        ("[laughs] out loud\n<b>bold</b>", "[laughs] out loud + <b>bold</b>"),
    ] {
        assert_eq!(summary(file, ""), expected, "{file:?}");
    }
    assert_eq!(summary("owl fox ".repeat(30), ""), "owl + fox");
}

#[test]
fn tables_are_read_with_their_columns_in_any_order() {
    for (file, expected) in [
        (
            "Week 3;;\n;;\nClue;Topic;Word\nhoots;Birds;owl\n;;\n\"red; sly\";Beasts;fox",
            "owl/hoots/Birds + fox/red; sly/Beasts",
        ),
        (
            "No.,Spelling word,Hint (optional)\n1,owl,\"says \"\"hoo\"\"\nat night\"\n2,fox,",
            "owl/says \"hoo\" at night + fox",
        ),
        ("word, hint\nowl, hoots\nfox, sly", "owl/hoots + fox/sly"),
        ("owl\thoots at night\nfox\tred and sly", "owl/hoots at night + fox/red and sly"),
        ("It hoots in the night,owl\nIt is red and sly,fox", "owl/It hoots in the night + fox/It is red and sly"),
        ("Birds;owl\nBirds;wren\nFish;cod\nFish;eel", "owl//Birds + wren//Birds + cod//Fish + eel//Fish"),
        ("Our words\n\nowl;hoots\nfox;sly", "owl/hoots + fox/sly"),
        ("owl;\nfox;sly\nhare;quick", "owl + fox/sly + hare/quick"),
        ("sep=~\nowl~hoots\nfox~sly", "owl/hoots + fox/sly"),
        ("owl,\"hoots\nfox,sly\nhare,quick", "owl/\"hoots + fox/sly + hare/quick"),
        ("owl,,\nfox,,\n", "owl + fox"),
        ("hint,category\nhoots,Birds", "hoots//Birds"),
        ("```csv\nowl\0;hoots\nfox;sly\n```", "owl/hoots + fox/sly"),
        ("phrase,hint\n'=sum,'-a hint", "=sum/-a hint"),
    ] {
        assert_eq!(summary(file, ""), expected, "{file:?}");
    }
}

#[test]
fn every_guess_can_be_corrected() {
    assert_eq!(summary("owl, hoots\nfox, sly", "separator=comma"), "owl/hoots + fox/sly");
    assert_eq!(summary("a,b\nc,d", "separator=none"), "a,b + c,d");
    assert_eq!(
        summary("Eule;owl\nFuchs;fox", "phrase_column=2&hint_column=0&category_column=1"),
        "owl//Eule + fox//Fuchs"
    );
    assert_eq!(summary("German;English\nEule;owl", "header=true"), "Eule/owl");
    assert_eq!(summary("word\nowl", "header=false"), "word + owl");
    assert_eq!(summary(b"\xea\xee\xf2", "encoding=windows-1251"), "кот");
    assert!(read(b"a;b\nc;d", &options("phrase_column=3")).unwrap_err().detail.contains("from 1 to 2"));
}

#[test]
fn json_is_read_in_each_of_its_shapes() {
    for (file, expected) in [
        (r#"["owl", "OWL", 7, "fox"]"#, "owl + fox"),
        ("// Exported today\n[\"owl\"]", "owl"),
        (
            r#"[{"word": "owl", "clue": "hoots", "tags": ["x"]}, {"text": "fox", "category": "Beasts"}]"#,
            "owl/hoots + fox//Beasts",
        ),
        (r#"{"Birds": ["owl"], "Fish": [{"phrase": "cod", "hint": "fried"}]}"#, "owl//Birds + cod/fried/Fish"),
        (r#"{"title": "Week 1", "words": ["owl", "fox"]}"#, "owl + fox"),
        (r#"{"categories": [{"name": "Birds", "words": ["owl"]}]}"#, "owl//Birds"),
        (r#"{"owl": "hoots", "word": "is spoken"}"#, "owl/hoots + word/is spoken"),
        (r#"[["owl", "hoots"], ["fox", "sly"]]"#, "owl/hoots + fox/sly"),
    ] {
        assert_eq!(summary(file, ""), expected, "{file}");
    }
    assert!(refusal("[\"owl\",\n\"fox\",]").detail.contains("line 2"));
}

#[test]
fn kvtml_gives_its_language_title_and_hints() {
    let file = "<?xml version='1.0'?><kvtml version='2.0'><information><title>Casa</title></information>
        <identifiers><identifier><locale>es</locale></identifier></identifiers><entries>
        <entry id='0'><translation id='0'><text>ba&#241;o</text><comment>agua &amp; jabón</comment></translation></entry>
        <entry id='1'><translation id='0'><text>mesa</text></translation><translation><text>table</text></translation></entry>
        </entries><lessons><container><entry id='0'/></container></lessons></kvtml>";
    assert_eq!(summary(file, ""), "baño/agua & jabón + mesa/table");
    let import = read(file.as_bytes(), &Options::default()).unwrap();
    assert_eq!((import.alphabet.language().code(), import.reading.title.as_deref()), ("es", Some("Casa")));
    assert_eq!(summary("<kvtml><e><o>owl</o><t>hoots</t></e></kvtml>", ""), "owl/hoots");
    assert!(refusal(&file[..file.len() - 20]).detail.contains("mistake at line 5"));
}

#[test]
fn a_workbook_is_read_like_a_table() {
    let file = workbook(&[&["Animals"], &[], &["Hint", "Word"], &["hoots", "owl"], &["", "fox"]]);
    assert_eq!(summary(file, ""), "owl/hoots + fox");
}

#[test]
fn encodings_are_recognised_with_or_without_a_mark() {
    for text in
        ["кошка\nсобака", "кошка", "owl\r\nred fox", "crème\nbrûlée", "猫\n小狗\n兔子", "חתול\nכלב", "ねこ\nいぬ"]
    {
        let expected = summary(text, "");
        for mark in ["", "\u{feff}"] {
            let marked = format!("{mark}{text}");
            assert_eq!(summary(&marked, ""), expected);
            for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(summary(marked.encode_utf16().flat_map(bytes).collect::<Vec<_>>(), ""), expected);
            }
        }
    }
    for (text, encoding, query) in [
        ("crème brûlée\ngarçon\nforêt", encoding_rs::WINDOWS_1252, ""),
        ("кошка\nсобака\nлошадь", encoding_rs::WINDOWS_1251, ""),
        ("żółw\nźrebię\ngęś", encoding_rs::WINDOWS_1250, "language=pl"),
    ] {
        assert_eq!(summary(encoding.encode(text).0, query), summary(text, query));
    }
}

#[test]
fn skipped_entries_are_listed_with_line_and_reason() {
    let file = [b"caf\xc3\xa9\n\n123\nCAFE\xcc\x81\nna\xefve\n\xc3\xa9t\xc3\xa9\n".as_slice(), &[b'x'; 201]].concat();
    let skipped = read(&file, &Options::default()).unwrap().skipped;
    let listed: Vec<_> = skipped.iter().map(|skip| format!("{}: {}", skip.line, skip.reason)).collect();
    let damaged = "5: it has a character that is damaged, or in another encoding";
    assert_eq!(
        listed,
        ["3: it has no letter to guess", "4: it repeats line 1", damaged, "7: it is longer than 200 characters"]
    );
}

#[test]
fn what_is_no_list_is_refused_with_advice() {
    let mut dice = crate::games::dice::Dice::new(crate::games::dice::Seed::from_bits(1));
    for (file, advice) in [
        (b"\xff\xd8\xff\xe0JFIF".to_vec(), "picture"),
        (b"%PDF-1.7".to_vec(), "PDF"),
        (archive(&[("word/document.xml", "<w/>")]), "word processor"),
        (archive(&[("list.txt", "owl")]), "Unpack"),
        (workbook(&[&["owl"]])[..200].to_vec(), "damaged"),
        (b"<!DOCTYPE html><p>owl".to_vec(), "web page"),
        ((0..3000).map(|_| dice.below(256) as u8).collect(), "not a text file"),
        (b"\n \n".to_vec(), "No phrases"),
        (b"phrase,hint\n".to_vec(), "no phrases under it"),
    ] {
        assert!(refusal(&file).detail.contains(advice), "{advice}: {}", refusal(&file));
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let padding = " ".repeat(101 << 20);
    let bomb = archive(&[("xl/workbook.xml", &padding)]);
    for file in [vec![b'a'; MAX_FILE_BYTES + 1], b"a\n".repeat(MAX_ENTRIES + 1), bomb] {
        assert_eq!(refusal(file).kind, Kind::TooLarge);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_accepted_phrase_can_be_won_from_the_keyboard_without_a_miss(
        lines in prop::collection::vec(r"(\PC|[a-zİıßẞςñÅйё ]|\p{M}|\p{Hangul}|\p{Arabic}|\p{Devanagari}){1,8}", 1..5),
        language in prop::sample::select(Language::all()),
    ) {
        let Ok(import) = accept(lines.into_iter().map(Phrase::plain).zip(1..), Some(language)) else { return Ok(()) };
        for phrase in import.phrases {
            let mut round = Round::new(phrase.clone(), language);
            let is_in_phrase = |key: &char| phrase.text.graphemes(true).any(|place| language.key(place) == Some(*key));
            for key in import.alphabet.keys().chars().filter(is_in_phrase) {
                round.check_letter(&key.to_string()).unwrap();
            }
            prop_assert_eq!((round.outcome(), round.misses()), (Some(Outcome::Won), 0), "{:?}", phrase);
        }
    }

    #[test]
    fn arbitrary_files_are_read_or_refused(
        start in prop::sample::select(vec!["", "[\"", "{\"a\":", "<kvtml>", "sep=;\n", "word,hint\n", "PK\u{3}\u{4}"]),
        text in r#"([a-cé1,;\t\n\r" .\[\]{}:<>/&-]|\PC){0,60}"#,
        noise in prop::collection::vec(any::<u8>(), 0..3),
        query in prop::sample::select(vec!["", "header=true", "phrase_column=2", "separator=space", "encoding=utf-16le"]),
    ) {
        match read(&[start.as_bytes(), text.as_bytes(), &noise].concat(), &options(query)) {
            Ok(import) => prop_assert!(import.phrases.iter().all(|phrase| !phrase.text.contains(char::is_control))),
            Err(failure) => prop_assert_eq!(failure.kind, Kind::Invalid),
        }
    }
}
