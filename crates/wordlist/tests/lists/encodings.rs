//! Text in each encoding, and with each kind of line ending.

use super::{read, refusal, summary};

const LISTS: [&str; 6] =
    ["кошка\nсобака", "owl\r\nred fox", "crème\nbrûlée", "猫\n小狗\n兔子", "חתול\nכלב", "ねこ\nいぬ"];

fn utf_16le(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn utf_16be(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_be_bytes).collect()
}

#[test]
fn a_text_may_have_any_line_endings_or_none() {
    assert_eq!(summary("owl\r\n\r\nred fox\rOWL\u{2028}hare\nvole\u{1a}", ""), "owl + red fox + hare + vole");
    assert_eq!(summary("owl fox ".repeat(30), ""), "owl + fox");
    assert_eq!(summary("owl, ".repeat(60) + "red fox", ""), "owl + red fox");
}

#[test]
fn a_terminals_colours_are_no_part_of_a_list() {
    let file = "\x1b[01;31m\x1b[Kowl\x1b[m\x1b[K\thoots\nfox\tis \x1b[32msly\x1b[0m\n";
    assert_eq!(summary(file, ""), "owl/hoots + fox/is sly");
}

#[test]
fn a_byte_order_mark_gives_the_encoding_even_if_another_is_chosen() {
    for list in LISTS {
        let marked = format!("\u{feff}{list}");
        for file in [utf_16le(&marked), utf_16be(&marked), marked.into_bytes()] {
            assert_eq!(summary(&file, ""), summary(list, ""));
            assert_eq!(summary(&file, "encoding=windows-1252"), summary(list, ""));
        }
    }
}

#[test]
fn utf_16_with_no_mark_is_refused_until_its_encoding_is_chosen() {
    for list in LISTS {
        for (file, query) in [(utf_16le(list), "encoding=utf-16le"), (utf_16be(list), "encoding=utf-16be")] {
            assert!(refusal(&file).detail.contains("choose its encoding"), "{list}");
            assert_eq!(summary(&file, query), summary(list, ""));
        }
    }
    assert!(summary(utf_16le("owl\nfox"), "encoding=utf-8").contains("Choose another encoding"));
}

#[test]
fn a_text_that_is_padded_with_zeros_is_refused_until_its_encoding_is_chosen() {
    let file = "owl\0\0\nhare\0\n";
    assert!(refusal(file).detail.contains("choose its encoding"));
    assert_eq!(summary(file, "encoding=utf-8"), "owl + hare");
}

#[test]
fn an_older_encoding_is_guessed_or_chosen() {
    assert_eq!(summary(b"\xea\xee\xf2", "encoding=windows-1251"), "кот");
    for (text, encoding, query) in [
        ("crème brûlée\ngarçon\nforêt", encoding_rs::WINDOWS_1252, ""),
        ("кошка\nсобака\nлошадь", encoding_rs::WINDOWS_1251, ""),
        ("żółw\nźrebię\ngęś", encoding_rs::WINDOWS_1250, "language=pl"),
    ] {
        let (file, ..) = encoding.encode(text);
        assert_eq!(summary(&file, query), text.replace('\n', " + "));
        let reading = read(&file, query).unwrap().reading;
        assert!(reading.notes[0].starts_with("The encoding was guessed") && !reading.certain);
    }
}

#[test]
fn a_list_pasted_from_word_reads_as_it_would_without_its_bullets() {
    let before_tab = ["\u{f0b7}\t", "\u{f0a7}\t", "\u{f0d8}\t", "\u{f0fc}\t", "\u{f0e0}\t", "❖\t", "Ø\t", "ü\t"];
    for bullet in before_tab.into_iter().chain(["\u{f0fc} ", "\u{f0b7}"]) {
        for (list, phrases) in [
            ("~owl\n~red fox\n~hare", "owl + red fox + hare"),
            ("~owl – hoots\n~fox – is sly\n~hare – runs", "owl/hoots + fox/is sly + hare/runs"),
            ("~owl \u{f0e0} hoots\n~fox\u{f0e0}is sly", "owl/hoots + fox/is sly"),
            ("~owl\thoots\n~fox\tis sly\n~hare\truns", "owl/hoots + fox/is sly + hare/runs"),
            ("Birds:\n~owl\n~wren\nFish:\n~cod\n~eel", "owl//Birds + wren//Birds + cod//Fish + eel//Fish"),
        ] {
            let file = list.replace('~', bullet);
            assert_eq!(summary(&file, ""), phrases, "{file:?}");
        }
    }
}
