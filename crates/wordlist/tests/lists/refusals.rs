//! What is left out, shortened or refused, and what is said of it.

use parlour_core::budget::{Allowance, Budget};

use super::containers::XLS;
use super::{archive, docx, notes, open_document, read, refusal, summary, xlsx};
use parlour_wordlist::ErrorKind;
use parlour_wordlist::{MAX_ENTRIES, MAX_FILE_BYTES};

#[test]
fn skipped_entries_are_listed_with_line_and_reason() {
    let file = [b"caf\xc3\xa9\n\n123\nCAFE\xcc\x81\nna\xefve\n\xc3\xa9t\xc3\xa9\n".as_slice(), &[b'x'; 201]].concat();
    let skipped = read(&file, "encoding=utf-8").unwrap().skipped;
    let listed: Vec<_> = skipped.iter().map(|skip| format!("{}: {}", skip.line, skip.reason)).collect();
    let damaged = "5: it has a character that is damaged, or in another encoding";
    assert_eq!(
        listed,
        ["3: it has no letter to guess", "4: it repeats line 1", damaged, "7: it is longer than 200 characters"]
    );
}

#[test]
fn a_long_or_damaged_hint_never_costs_its_phrase() {
    let file = format!("owl\t{}\nfox\ts\u{7}ly\nhare\tqu\u{fffd}ck\n", "hoots ".repeat(200));
    let hints: Vec<String> = read(&file, "").unwrap().phrases.into_iter().filter_map(|phrase| phrase.hint).collect();
    assert_eq!(hints, ["hoots ".repeat(82) + "hoots…", "sly".into(), "qu\u{fffd}ck".into()]);
    assert!(notes(&file).contains("was shortened: line 1."));
    assert!(notes(&file).contains("another encoding: line 3."));
}

#[test]
fn what_is_no_list_is_refused_with_advice() {
    let mut dice = parlour_core::dice::Dice::new(parlour_core::dice::Seed::from_bits(1));
    for (file, advice) in [
        (b"\xff\xd8\xff\xe0JFIF".to_vec(), "picture"),
        (b"%PDF-1.7".to_vec(), "PDF"),
        (archive(&[("ppt/presentation.xml", "<p/>")]), "PowerPoint"),
        (archive(&[("collection.anki21b", "")]), "Notes in Plain Text"),
        (b"<?xml version='1.0'?><GLOSSARY><INFO/></GLOSSARY>".to_vec(), "Moodle glossary"),
        (b"// Birds\n::Q1:: It hoots {\n=owl\n~wren\n}\n".to_vec(), "GIFT"),
        (b"<table><tr><td>owl</td></tr></table>".to_vec(), "web page"),
        (docx(""), "No phrases"),
        (docx("<w:p>"), "damaged"),
        (XLS[..3000].to_vec(), "damaged"),
        (xlsx(&[("a", "Word,Hint")]), "no phrases under it"),
        (xlsx(&[("a", "Words")]), "no phrases under it"),
        (b"Word\tClue\n".to_vec(), "no phrases under it"),
        (b"[\"owl\",\n\"fox\",]".to_vec(), "line 2"),
        (archive(&[("list.txt", "owl")]), "Unpack"),
        (archive(&[("[Content_Types].xml", ""), ("xl\\workbook.xml", "")]), "save it again"),
        (xlsx(&[("a", "owl")])[..200].to_vec(), "damaged"),
        (b"<!DOCTYPE html><p>owl".to_vec(), "web page"),
        (b"## Birds\n<table><tr>\n<td>owl</td>\n<td>hoots</td>\n</tr></table>".to_vec(), "web page"),
        ((0..3000).map(|_| dice.below(256) as u8).collect(), "not a text file"),
        (b"\n \n".to_vec(), "No phrases"),
        (b"phrase,hint\n".to_vec(), "no phrases under it"),
    ] {
        assert!(refusal(&file).detail.contains(advice), "{advice}: {}", refusal(&file));
    }
    assert!(summary("a;b\nc;d", "phrase_column=3").contains("from 1 to 2"));
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let padding = " ".repeat(101 << 20);
    let bomb = archive(&[("xl/workbook.xml", &padding)]);
    let repeated = r#"<table><table-row number-rows-repeated="400000"><table-cell number-columns-repeated="9000"><p>"#;
    let repeated =
        open_document("spreadsheet", &format!("{repeated}{}</p></table-cell></table-row></table>", "a".repeat(999)));
    let shared = include_bytes!("../../fixtures/one-long-string.xls").to_vec();
    let [lines, one_line] = [b"a\n", b"a,"].map(|entry| entry.repeat(MAX_ENTRIES + 1));
    for file in [repeated, shared, vec![b'a'; MAX_FILE_BYTES + 1], lines, one_line, bomb] {
        assert_eq!(refusal(file).kind, ErrorKind::TooLarge);
    }
}

#[test]
fn a_small_archive_that_would_take_much_memory_is_refused_by_its_budget() {
    let spreadsheet = |cell: String| {
        let row = format!("<table-row><table-cell number-columns-repeated='31'><p>{cell}</p></table-cell></table-row>");
        open_document("spreadsheet", &format!("<table name='a'>{row}</table>"))
    };
    let parts: Vec<(String, &str)> = (0..2000).map(|number| (number.to_string(), "")).collect();
    let workbook =
        |sheet: String| archive(&[("xl/workbook.xml", "<workbook/>"), ("xl/worksheets/a.xml", sheet.as_str())]);
    for (trick, file) in [
        ("spaces", spreadsheet("<s/>".repeat(400_000))),
        ("paragraphs", spreadsheet("</p><p>".repeat(400_000))),
        ("a comment", workbook(format!("<!--{}-->", "<b/>".repeat(1_100_000)))),
        ("a comment that never ends", workbook(format!("<!--{}", "<b/>".repeat(100_000)))),
        ("character data", workbook(format!("<![CDATA[{}]]>", "<b/>".repeat(100_000)))),
        ("runs in one cell", workbook(format!("<c><is>{}</is></c>", "<r><t>four</t></r>".repeat(100_000)))),
        ("nesting", workbook("<a>".repeat(100_000))),
        ("many parts", archive(&parts)),
        ("a comment in a document", docx(&format!("<!--{}-->", "<b/>".repeat(200_000)))),
    ] {
        let budget = Budget::new(Allowance { steps: u64::MAX, bytes: 1 << 20 });
        let refusal = parlour_wordlist::read(&file, &Default::default(), &budget).unwrap_err();
        assert!(budget.is_spent() && refusal.detail.contains("too much memory"), "{trick}: {refusal}");
    }
}

#[test]
fn a_document_is_refused_before_its_parser_holds_much_of_it() {
    for (body, cause) in [
        (format!("<!--{}-->", "<b/>".repeat(1_100_000)), "a piece of it is too long"),
        (format!("<{}/>", "a".repeat(1000)), "it is not XML"),
        ("<a>".repeat(1000), "nested too deeply"),
    ] {
        assert!(refusal(docx(&body)).detail.contains(cause), "{cause}");
    }
}

#[test]
fn an_archive_that_understates_its_size_is_refused() {
    const STATED_SIZE_OFFSET: usize = 24;
    let mut file = docx(&"<w:p><w:t>owl</w:t></w:p>".repeat(1000));
    let entry = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    file[entry + STATED_SIZE_OFFSET..][..4].copy_from_slice(&100_u32.to_le_bytes());
    assert!(refusal(&file).detail.contains("larger than its declared"), "{}", refusal(&file));
}

#[test]
fn the_text_of_a_workbook_is_bounded_over_all_of_its_sheets() {
    let sheet = vec!["a".repeat(1 << 20); 12].join(";");
    let cell = format!("<table-cell><p>{}</p></table-cell>", "a".repeat(1 << 20));
    let repeated = format!("<table><table-row number-rows-repeated='30'>{cell}</table-row></table>");
    let options = serde_urlencoded::from_str("sheet=*").unwrap();
    for file in [
        xlsx(&[("a", &sheet), ("b", &sheet), ("c", &sheet)]),
        open_document("spreadsheet", &repeated.repeat(2)),
        open_document("spreadsheet", &repeated.replace("</table>", "<table/></table>").repeat(2)),
    ] {
        let refusal = parlour_wordlist::read(&file, &options, &Budget::new(Allowance::UNLIMITED)).unwrap_err();
        assert_eq!(refusal.kind, ErrorKind::TooLarge, "{refusal}");
        assert!(refusal.detail.contains("more text than a list can"), "{refusal}");
    }
}

#[test]
fn unpacking_counts_as_work_even_where_it_gives_little_text() {
    let file = docx(&("<w:p><w:t>owl</w:t></w:p>".to_owned() + &"<a/>".repeat(100_000)));
    let budget = Budget::new(Allowance { steps: 1_000_000, bytes: 24 << 20 });
    let outcome = parlour_wordlist::read(&file, &Default::default(), &budget);
    assert!(outcome.is_err() && budget.is_spent());
    assert_eq!(summary(&file, ""), "owl");
}
