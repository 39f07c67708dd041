//! What each instruction does.

use parlour_reading::{Paragraph, ParagraphKind, Run, Style};
use parlour_testing::assembler::{ABBREVIATIONS, SPARE, assemble};

use super::{Reader, VERSIONS};
use crate::story::header;

/// Routines for any case to call.
const ROUTINES: &str = "routine sum 3; add l1 l2 -> sp; add sp l3 -> sp; ret_popped
    routine seventh 7; check_arg_count 7 ?given; rfalse; given:; ret l7
    routine catcher 1; catch -> l1; call_2s thrower l1 -> sp; ret 1
    routine thrower 1; push 5; throw 99 l1";

/// A story in which `=` prints the top of the stack, and `?yes` prints "so" if it branches, or else "not so".
fn story(version: u8, source: &str) -> Vec<u8> {
    let mut statements = Vec::new();
    for (index, statement) in source.split(';').map(str::trim).enumerate() {
        if statement == "=" {
            statements.push(r#"print_num sp; print " ""#.to_owned());
        } else if statement.ends_with("?yes") {
            statements.push(format!(r#"{statement}{index}; print "not "; yes{index}:; print "so ""#));
        } else {
            statements.push(statement.to_owned());
        }
    }
    assemble(version, &format!("{}; quit; {ROUTINES}", statements.join(";")))
}

#[test]
fn every_version_computes_and_keeps_its_objects_alike() {
    for (source, expected) in [
        ("add 32767 1 -> sp; =; sub 3 5 -> sp; =; mul 300 300 -> sp; =", "-32768 -2 24464"),
        (
            "div -7 2 -> sp; =; mod -7 2 -> sp; =; div -32768 -1 -> sp; =; and 12 10 -> sp; =; or 12 10 -> sp; =",
            "-3 -1 -32768 8 14",
        ),
        (
            "je 3 1 2 3 ?yes; jl -1 1 ?yes; jg -1 1 ?yes; jz 0 ?yes; test 6 7 ?yes; verify ?yes",
            "so so not so so not so so",
        ),
        ("push 1; push 2; sub sp sp -> sp; =; push 8; push 5; inc 0; load 0 -> g1; pull 0; =; print_num g1", "1 6 6"),
        ("store 17 -1; inc_chk 17 -1 ?yes; dec_chk 17 -1 ?yes; dec 17; print_num g1", "so not so -2"),
        (
            "storew spare 1 258; storeb spare 4 9; loadb spare 3 -> sp; =; add spare 6 -> sp; loadw sp -1 -> sp; =",
            "2 2304",
        ),
        ("call sum 1 2 -> sp; =; call 0 -> sp; =; =", "3 0 0"),
        (
            "insert_obj 3 1; get_child 1 -> sp ?yes; =; get_sibling 3 -> sp ?yes; =; remove_obj 2; \
             get_sibling 3 -> sp ?yes",
            "so 3 so 2 not so",
        ),
        ("jin 2 1 ?yes; insert_obj 2 3; get_parent 2 -> sp; print_obj sp; get_child 1 -> sp ?yes", "so Cavenot so"),
        (
            "set_attr 2 31; test_attr 2 31 ?yes; test_attr 2 30 ?yes; clear_attr 2 31; test_attr 2 31 ?yes",
            "so not so not so",
        ),
        ("get_prop 2 5 -> sp; =; put_prop 2 3 -1; get_prop 2 3 -> sp; =; get_prop 2 7 -> sp; =", "77 255 42"),
        (
            "get_prop_addr 2 5 -> sp; get_prop_len sp -> sp; =; get_prop_len 0 -> sp; =; get_next_prop 2 0 -> sp; \
             get_next_prop 2 sp -> sp; =",
            "2 0 3",
        ),
        (
            "insert_obj 0 1; insert_obj 2 0; remove_obj 0; set_attr 0 1; set_attr 2 48; put_prop 2 9 1; print_obj 0; \
             get_prop 0 5 -> sp; =; get_child 0 -> sp ?yes; jin 2 1 ?yes",
            "0 not so so",
        ),
        ("random -3 -> sp; =; random 2 -> sp; =; random 2 -> sp; =; random 9 -> sp; =; random 9 -> sp; =", "0 1 2 3 1"),
        (
            "output_stream 3 spare; print \"é^\"; output_stream 3 text; print_num 100; output_stream -3; \
             output_stream -3; loadw spare 0 -> sp; =; loadb spare 3 -> sp; =",
            "2 13",
        ),
        (
            "output_stream -1; print \"unseen\"; output_stream 1; output_stream 2; loadb 17 0 -> sp; =; \
             print_char 220; print_char 0",
            "1 œ",
        ),
    ] {
        for version in VERSIONS {
            assert_eq!(Reader::begin(&story(version, source)).reply(), expected, "version {version}: {source}");
        }
    }
}

#[test]
fn the_later_versions_have_their_own_instructions() {
    for (source, expected) in [
        (
            "log_shift -2 -1 -> sp; =; art_shift -2 -1 -> sp; =; log_shift 3 14 -> sp; =; not 0 -> sp; =",
            "32767 -1 -16384 -1",
        ),
        (
            "call_vs2 seventh 1 2 3 4 5 6 70 -> sp; =; call_vs2 seventh 1 -> sp; =; push 4; call_1n sum; \
             call_2n sum 1; call_vn2 sum 1; =",
            "70 0 4",
        ),
        ("push 4; call_1s catcher -> sp; =; =", "99 4"),
        (
            "storew spare 2 7; scan_table 7 spare 3 -> sp ?yes; =; scan_table 7 spare 5 1 -> sp ?yes; =",
            "so 1028 not so 0",
        ),
        (
            "storew spare 0 24930; copy_table spare 1025 2; print_table spare 3; copy_table spare 1025 -3; \
             print_table spare 2 2; copy_table spare 0 4; loadw spare 1 -> sp; =",
            "aabaa\naa0",
        ),
        (
            "save_undo -> g1; print_num g1; print_num g2; je g1 2 ?done; store 18 9; restore_undo -> sp; done:; \
             restore_undo -> sp; =",
            "10200",
        ),
        (
            "print_unicode 1046; print_unicode 7; check_unicode 233 -> sp; =; check_unicode 1046 -> sp; =; \
             set_font 3 -> sp; =; save spare 4 0 -> sp; =",
            "Ж?3 1 0 0",
        ),
        ("loadb 1 0 -> sp; =; loadw 50 0 -> sp; =; loadb 33 0 -> sp; =", "156 257 80"),
    ] {
        for version in [5, 7, 8] {
            assert_eq!(Reader::begin(&story(version, source)).reply(), expected, "version {version}: {source}");
        }
    }
}

#[test]
fn a_line_is_cut_to_its_buffer_and_divided_into_words_of_the_dictionary() {
    let report = "loadb words 1 -> sp; =; loadw words 1 -> sp; je sp 'café ?yes; loadw words 3 -> sp; =; \
        loadb words 12 -> sp; =; loadw words 5 -> sp; je sp 'lanterns ?yes; loadb words 13 -> sp; =";
    for (version, read, expected) in
        [(3, "read text words", "3 so 0 10 so 6"), (5, "read text words -> g1", "3 so 0 11 not so 7")]
    {
        let mut reader = Reader::begin(&story(version, &format!("storeb text 0 16; {read}; {report}")));
        assert_eq!(reader.enter(" CAFE\u{301},lanternsxyz more"), expected);
    }
}

#[test]
fn a_story_may_have_an_alphabet_a_unicode_table_and_abbreviations_of_its_own() {
    const ALPHABET_TABLE: usize = SPARE;
    const EXTENSION_TABLE: usize = SPARE + 80;
    const UNICODE_TABLE: usize = SPARE + 90;
    const STRING: usize = SPARE + 176;
    const ABBREVIATION: usize = SPARE + 180;

    let source = format!("read text 0 -> g1; print \"abc\"; loadb text 2 -> sp; print_char sp; print_addr {STRING}");
    let mut code = story(5, &source);
    let mut put = |address: usize, bytes: &[u8]| code[address..][..bytes.len()].copy_from_slice(bytes);
    let word = |value: usize| (value as u16).to_be_bytes();

    // The alphabet begins with the first extra character, then y, and then the second extra character.
    put(header::ALPHABET_TABLE.into(), &word(ALPHABET_TABLE));
    put(ALPHABET_TABLE, &[155, b'y', 156]);
    // The two extra characters are ж and Ω.
    put(header::EXTENSION.into(), &word(EXTENSION_TABLE));
    put(EXTENSION_TABLE, &[3, 0, 0, UNICODE_TABLE].map(word).concat());
    put(UNICODE_TABLE, &[2, 0x04, 0x36, 0x03, 0xa9]);
    // The first abbreviation is the second letter twice, and the string is that abbreviation.
    put(ABBREVIATIONS, &word(ABBREVIATION / 2));
    put(ABBREVIATION, &[0x9c, 0xe5]);
    put(STRING, &[0x84, 0x05]);

    assert_eq!(Reader::begin(&code).enter("Ж"), "жyΩжyy");
}

#[test]
fn styles_and_a_box_that_is_cut_off_unseen_come_as_typed_paragraphs() {
    let source = r#"print "[Plain] "; set_text_style 2; set_text_style 4; print "both"; set_text_style 0
        set_font 4 -> sp; print "^fixed^^"; set_font 1 -> sp
        split_window 5; set_window 1; print "Top"; set_cursor 3 30; print "Who goes"; set_cursor 4 32; print "there?"
        set_window 0; split_window 1; print ">"; read text words -> g1"#;
    let reader = Reader::begin(&story(5, source));

    let runs = vec![
        Run::styled("[Plain] ", Style::ROMAN),
        Run::styled("both\n", Style::BOLD.with(Style::ITALIC)),
        Run::styled("fixed", Style::FIXED),
    ];
    let prose = Paragraph { kind: ParagraphKind::Prose, runs };
    let quotation = Paragraph::plain(ParagraphKind::Quotation, "Who goes\n  there?");
    assert_eq!(reader.reading.reply(), [prose, quotation]);
    assert_eq!(reader.reading.screen().upper_lines(), ["Top"]);
}

#[test]
fn no_instruction_gets_round_the_budget_or_leaves_its_memory() {
    for (source, cause) in [
        ("again:; copy_table spare 0 256; jump again", "too long"),
        ("again:; save_undo -> g1; jump again", "too long"),
        ("again:; save -> g1; jump again", "too long"),
        ("restart", "too long"),
        ("again:; push 1; jump again", "its stack"),
        ("again:; output_stream 3 spare; jump again", "too many places"),
        ("print_table 0 65535 65535", "printed too much"),
        ("div 1 0 -> sp", "by zero"),
        ("storew 1791 0 1", "cannot be changed"),
        ("call 60000 -> sp", "outside"),
        ("rtrue", "routine that is not there"),
        ("throw 1 9", "routine that is not there"),
    ] {
        let refusal = Reader::try_begin(&story(5, source), 1).err().unwrap();
        assert!(refusal.contains(cause), "{source}: {refusal}");
    }
}
