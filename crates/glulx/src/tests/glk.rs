//! Windows, streams, text and time.

use parlour_reading::{Awaits, Hue, Input, Style};
use parlour_testing::glulx::assemble;

use super::{Reader, check};

#[test]
fn windows_share_the_screen_and_give_it_back() {
    check(&[
        "glk 0x23 g0 0x12 3 4 0 -> g1; glk 0x23 g0 0x20 25 5 0 -> g2; glk 0x25 g0 -1 -1; show sp; show sp; \
         glk 0x25 g2 -1 -1; show sp; show sp; glk 0x24 g2 0; glk 0x29 g1 -> l0; glk 0x26 l0 0x12 10 0; \
         glk 0x25 g0 -1 -1; show sp; show sp => 37 60 555 200 30 80",
        "glk 0x23 g0 0x12 1 4 9 -> g1; glk 0x20 g0 -1 -> l0; show sp; glk 0x30 g0 -> sp; sub sp l0 sp; show sp => 9 0",
        "again:; glk 0x23 g0 0x12 0 4 0 -> l0; add l1 1 l1; jnz l0 ?again; show l1 => 64",
    ]);
}

#[test]
fn a_call_on_what_is_not_there_does_nothing() {
    check(&["glk 0x2b 0 1 1; glk 0x44 99 0; glk 0xe1 g0 8 0 0 -> sp; show sp; glk 0xf2 0 -> sp; show sp; \
             glk 0xea g0 0 0 0 9 9; glk 0x2c g0 -> l0; glk 0x2d g0 l0; glk 0x2d g0 0; glk 0x777 => 0 0"]);
}

#[test]
fn streams_read_and_write_memory_files_and_the_blorb_file() {
    check(&[
        r#"glk 0x43 buffer 3 1 0 -> l0; glk 0x12b l0 0x3b1; glk 0x83 l0 "bcd"; glk 0x44 l0 -1; show sp;
           glk 0x84 buffer 3 => 4 ?bc"#,
        "glk 0x60 0x100 0 -> l1; glk 0x138 l1 3 0 -> l0; glk 0x12b l0 0x3b1; glk 0x46 l0 -> sp; show sp; \
         glk 0x45 l0 0 0; glk 0x130 l0 -> sp; show sp; glk 0x130 l0 -> sp; show sp => 2 945 -1",
        "glk 0x13a 1 0 -> l0; glk 0x132 l0 buffer 20 -> l1; show l1; glk 0x12a buffer 4 => 5 Café",
        r#"glk 0x61 0 "none" 0 -> l1; glk 0x42 l1 2 0 -> sp; show sp; glk 0x49 2 0 -> sp; show sp => 0 0"#,
        "glk 0xe0 4 -1 -1 -> l0; show sp; show sp; glk 0xe0 5 0 0 -> sp; show sp => 1 2 0",
    ]);
}

#[test]
fn case_and_normal_forms_may_change_a_texts_length() {
    check(&[
        "astore buffer 0 0xdf; glk 0x121 buffer 9 1 -> l0; glk 0x12a buffer l0 => SS",
        "astore buffer 0 0x1c6; astore buffer 1 'A'; glk 0x122 buffer 9 2 1 -> l0; glk 0x12a buffer l0 => ǅa",
        "astore buffer 0 0xe9; glk 0x123 buffer 9 1 -> l0; show l0; glk 0x124 buffer 9 l0 -> sp; show sp => 2 1",
    ]);
}

#[test]
fn dates_are_in_utc_and_may_be_out_of_range() {
    check(&[
        "glk 0x160 event; glk 0x169 event buffer; aload buffer 0 sp; show sp; aload buffer 2 sp; show sp; \
         aload buffer 3 sp; show sp => 2028 29 2",
        "glk 0x16e date 86400 -> sp; show sp . date:; words 1969 13 33 0 0 0 0 0 => 32",
        "glk 0x16e date 1 -> sp; show sp . date:; words 2000000000 1 1 0 0 0 0 0 => -1",
    ]);
}

#[test]
fn hints_change_a_style_and_a_colour_is_kept_only_as_a_hue() {
    let source = r#"glk 0x24 g0 0; glk 0xb0 3 9 4 1; glk 0xb0 0 9 7 0x103090; glk 0xb0 3 10 7 0xffffff
        glk 0x23 0 0 0 3 0 -> g0; glk 0x2f g0; glk 0x86 9; print "a"; glk 0x86 10; print "b"
        glk 0x86 1; print "c"; quit"#;
    let reader = Reader::begin(&assemble(source));
    let styles = Vec::from_iter(reader.reading.reply()[0].runs.iter().map(|run| run.style));
    assert_eq!(styles, [Style::BOLD.with_hue(Some(Hue::Blue)), Style::ROMAN, Style::ITALIC]);
}

#[test]
fn a_key_hurries_through_a_wait_for_the_timer_alone() {
    let source = "glk 0xd6 10; tick:; glk 0xc0 event; add l0 1 l0; streamnum l0; jlt l0 4 ?tick; glk 0xd6 0
        key:; glk 0x140 g0; glk 0xc0 -1; copy sp _; streamnum sp; jump ?key";
    let mut reader = Reader::begin(&assemble(source));
    assert_eq!((reader.reading.awaits(), reader.reading.timer_millis()), (Awaits::Key, Some(100)));
    assert_eq!([reader.wait(), reader.enter("space")], ["1", "234"]);
    assert_eq!([reader.enter("α"), reader.enter("up"), reader.enter("")], ["945", "-4", "-6"]);
    assert!(reader.try_input(Input::Timer).is_err());
}

#[test]
fn a_command_that_the_story_echoes_for_itself_is_not_shown_twice() {
    let source = r#"glk 0x150 g0 0; glk 0x141 g0 buffer 3 0; glk 0xc0 event; glk 0x86 8; glk 0x12a buffer 3
        glk 0x86 0; print "^Heard."; quit"#;
    assert_eq!(Reader::begin(&assemble(source)).enter("ωμέγα"), "Heard.");
}
