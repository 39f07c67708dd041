//! A whole story, as a reader meets it.

use parlour_core::stored::{Stored, to_postcard};
use parlour_reading::{Engine, Input, Paint, PaneContent, plain_text};
use parlour_testing::glulx::{assemble, gallery, gallery_blorb};

use super::Reader;
use crate::Story;

fn begin() -> Reader {
    Reader::begin(&gallery_blorb(&gallery(), 0))
}

fn side_text(reader: &Reader) -> String {
    reader.reading.screen().texts().map(plain_text).collect()
}

#[test]
fn undo_takes_back_the_score_the_place_and_every_window() {
    let mut reader = begin();
    assert_eq!(reader.enter("take, north, hang"), "[Picture]You hang it.");
    assert_eq!((reader.status(), side_text(&reader)), (("Porch", 5, 3), "One <i>painting</i>.".into()));
    assert_eq!(reader.reading.atlas().ways[0].name(), "north");
    let panes = reader.reading.screen().panes;
    let PaneContent::Drawing(canvas) = &panes[0].content else { panic!("{panes:?}") };
    assert_eq!((canvas.shapes[1].paint, panes[0].is_beside, panes[1].is_beside), (Paint::Picture(4), false, true));

    reader.enter("undo, undo");
    assert_eq!((reader.status(), side_text(&reader)), (("Hall", 5, 1), "Nothing is hung yet.".into()));
    assert_eq!(reader.reading.screen().panes.len(), 1);
    reader.enter("quit");
    assert!(reader.reading.has_ended());
    assert_eq!(reader.enter("restart"), "A <b>bare</b> hall.");
}

#[test]
fn a_save_goes_to_another_reading_of_the_same_story_and_to_no_other() {
    let mut saver = begin();
    assert_eq!(saver.enter("load"), "Failed.");
    assert_eq!(saver.enter("take, hang, save, take, load"), "Back.");
    assert_eq!(saver.status(), ("Hall", 5, 4));

    let mut here = begin();
    here.belongings.save = saver.belongings.save.take();
    assert_eq!(here.enter("quit, restore"), "Back.");
    assert_eq!(side_text(&here), "One <i>painting</i>.", "a save that has stayed on the site has its windows");
    let mut elsewhere = begin();
    elsewhere.upload_save(&here.save_file()).unwrap();
    assert_eq!(elsewhere.enter("restore, take"), "Taken.");
    assert_eq!(elsewhere.status(), ("Hall", 10, 5));

    let refusal = Reader::begin(&assemble("quit")).upload_save(&here.save_file()).unwrap_err();
    assert!(refusal.to_string().contains("another story"));
}

#[test]
fn a_link_and_a_timer_interrupt_a_line() {
    let mut reader = begin();
    assert!(reader.try_input(Input::Link(7)).is_err());
    reader.enter("catalogue");
    assert_eq!(reader.reading.screen().links(reader.reading.reply()), [(7, "page seven".into())]);
    reader.try_input(Input::Link(7)).unwrap();
    assert_eq!(reader.reply(), "You follow link 7");
    reader.enter("wait");
    assert_eq!(reader.reading.timer_millis(), Some(1500));
    assert_eq!(reader.wait(), "The clock chimes.");
    assert_eq!(reader.enter("undo"), "[Undone: “wait”.]");
}

#[test]
fn data_files_outlast_undoing_and_restarting_and_have_a_limit() {
    assert_eq!(begin().enter("visit, undo, visit, restart, visit"), "Visit 3");
    let mut reader = begin();
    reader.belongings.files.0.insert("full".into(), vec![0; 1 << 20]);
    assert!(reader.enter("visit").contains("more to its files than they may hold"));
}

#[test]
fn a_turn_that_never_ends_or_takes_memory_without_end_is_taken_back() {
    let mut reader = begin();
    reader.enter("take");
    for (command, cause) in [("endless", "too long"), ("grow", "too much memory")] {
        let reply = reader.enter(command);
        assert!(reply.contains(cause) && reply.contains("taken back"), "{reply}");
    }
    reader.enter("take");
    assert_eq!(reader.status(), ("Hall", 10, 2));
}

#[test]
fn what_the_story_keeps_for_its_own_undo_lasts_into_the_next_turn() {
    let source = "copy 1 g1; saveundo l0; jeq l0 -1 ?back; copy 2 g1; glk 0xd2 g0; glk 0xc0 event; restoreundo _; back:
        streamnum g1; quit";
    assert_eq!(Reader::begin(&assemble(source)).enter("x"), "1");
}

#[test]
fn only_the_words_in_the_dictionary_are_offered() {
    let vocabulary = begin().story.vocabulary().clone();
    assert_eq!((vocabulary.directions, vocabulary.parts), (vec![("north", "north")], vec!["take"]));
}

#[test]
fn a_file_that_cannot_be_played_is_told_why() {
    let with = |at: usize, bytes: [u8; 4]| [&gallery()[..at], &bytes, &gallery()[at + 4..]].concat();
    for (file, cause) in [
        (gallery()[..9000].to_vec(), "cut off"),
        (gallery()[..10].to_vec(), "cut off"),
        (with(4, [0, 4, 0, 0]), "version 4.0"),
        (with(8, [0, 0, 0, 1]), "damaged"),
        (with(16, [0x7f, 0, 0, 0]), "16 MB"),
    ] {
        let refusal = Reader::try_begin(&file, 1).err().unwrap();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_reading_is_stored_as_it_always_was() {
    let mut reader = begin();
    reader.enter("hang, catalogue");
    // How it is deflated may change with the library, and need not stay the same.
    let inflated = to_postcard(&Story::unpack(1, &reader.reading.encode()).unwrap());
    let to_hex = |bytes: &[u8]| String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
    insta::assert_snapshot!(Vec::from_iter(inflated.chunks(50).map(to_hex)).join("\n"));
}
