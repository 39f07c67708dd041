//! What a reader can do in any story: undo, save, restore and restart.

use parlour_core::stored::Stored;
use parlour_reading::Awaits;
use parlour_testing::assembler::{assemble, lamp_story};

use super::{Reader, Reading, VERSIONS};
use crate::save_in_format_1;

#[test]
fn undo_takes_back_one_command_at_a_time_through_a_restart_and_an_ending() {
    for version in VERSIONS {
        let mut reader = Reader::begin(&lamp_story(version));
        assert_eq!(reader.enter("undo"), "[There is nothing to undo.]");

        assert_eq!(reader.enter("take, down, restart"), "Sure?");
        assert_eq!(reader.status(), ("Cave", 5, 3));

        assert_eq!(reader.enter("yes, quit"), "Goodbye.");
        assert_eq!(reader.reading.playthrough(), 1);
        assert!(reader.reading.has_ended());
        assert!(reader.enter("take").contains("has ended"));

        assert_eq!(reader.enter("undo, undo, undo, UNDO"), "[Undone: “down”.]");
        assert_eq!(reader.status(), ("Hall", 5, 1));

        assert_eq!(reader.enter("take"), "Taken.");
        assert_eq!(reader.status(), ("Hall", 10, 2));
        assert_eq!(reader.reading.playthrough(), 0);

        assert_eq!(reader.enter("restart, restart"), "A <b>bare</b> hall.");
        assert_eq!(reader.reading.playthrough(), 2);
    }
}

#[test]
fn thirty_commands_can_be_undone_and_the_state_stops_growing() {
    let mut reader = Reader::begin(&lamp_story(5));
    reader.enter(&["take"; 40].join(", "));
    let early_size = reader.reading.encode().len();
    reader.enter(&["take"; 200].join(", "));
    let late_size = reader.reading.encode().len();
    assert!(late_size < early_size + 200, "it grew from {early_size} to {late_size} bytes");

    reader.enter(&["undo"; 35].join(", "));
    assert_eq!(reader.status(), ("Hall", 5 * 210, 210));
}

#[test]
fn keys_are_undone_with_the_command_that_led_to_them() {
    let mut reader = Reader::begin(&lamp_story(5));
    reader.enter("take, menu");
    assert_eq!(reader.reading.awaits(), Awaits::Key);
    assert!(reader.has_cleared);
    assert_eq!(reader.reading.screen().upper_lines()[2], "  > About");
    assert_eq!(reader.status(), ("Hall", 5, 1));

    for (key, zscii) in [("X", 88), (" ", 32), ("", 13), ("Down", 130), ("é", 170), ("escape", 27)] {
        assert_eq!(reader.enter(key), format!("Key {zscii}"));
    }
    assert!(reader.try_enter("look").is_err());

    assert_eq!(reader.enter("undo"), "[Undone: “menu”.]");
    assert_eq!(reader.reading.awaits(), Awaits::Line);
    reader.enter("undo, take");
    assert_eq!(reader.status(), ("Hall", 5, 1));
}

#[test]
fn a_save_is_quetzal_that_goes_to_another_reading_of_the_same_story_and_no_other() {
    for version in VERSIONS {
        let mut saver = Reader::begin(&lamp_story(version));
        assert_eq!(saver.enter("restore"), "[There is no saved game yet.]");
        assert_eq!(saver.enter("load"), "Failed.");
        assert_eq!(saver.enter("take, save, down, load"), "Done.");
        assert_eq!(saver.status(), ("Hall", 5, 3));
        let file = saver.save_file();

        let mut same_story = Reader::begin(&lamp_story(version));
        same_story.upload_save(&file).unwrap();
        assert_eq!(same_story.enter("quit, restore"), "Done.");
        assert_eq!(same_story.status(), ("Hall", 5, 3));

        let mut other_story = Reader::begin(&assemble(version, "quit"));
        let refusal = other_story.upload_save(&file).unwrap_err();
        assert!(refusal.to_string().contains("another story"));
    }
}

#[test]
fn a_story_that_knows_no_such_commands_is_saved_restored_and_restarted_all_the_same() {
    let counts_its_turns = "ask:; inc 16; print_num g0; storeb text 1 0; read text words -> g1; jump ask";
    let mut reader = Reader::begin(&assemble(5, counts_its_turns));
    assert_eq!(reader.enter("a"), "2");
    assert_eq!(reader.enter("save"), "[Saved.]");
    assert_eq!(reader.enter("a"), "3");
    assert_eq!(reader.enter("a"), "4");
    assert_eq!(reader.enter("restore"), "[Restored.]");
    assert_eq!(reader.enter("a"), "3");
    assert_eq!(reader.enter("restart"), "1");
}

#[test]
fn a_save_at_a_question_comes_back_with_the_question() {
    let source = "ask:; read text words -> g1; storeb text 1 0; loadw words 1 -> g1; je g1 'save ?save
        print \"Sure?\"; read text words -> g1; storeb text 1 0; jump ask
        save:; save -> g1; print_num g1; jump ask";
    let mut reader = Reader::begin(&assemble(5, source));
    assert_eq!(reader.enter("save, quit, restore"), "2");
    assert_eq!(reader.enter("quit, save"), "[Saved.]\n\nSure?");
    assert_eq!(reader.enter("no, restore"), "[Restored.]\n\nSure?");
    assert_eq!(reader.enter("no, undo"), "[Undone: “no”.]\n\nSure?");
}

#[test]
fn a_turn_that_goes_wrong_is_taken_back_with_its_cause() {
    let mut reader = Reader::begin(&lamp_story(5));
    reader.enter("take");
    let faults = [("spin", "too long"), ("recurse", "its stack"), ("flood", "too much"), ("crash", "does not exist")];
    for (command, cause) in faults {
        let reply = reader.enter(command);
        assert!(reply.contains(cause) && reply.contains("taken back"), "{reply}");
    }
    assert_eq!(reader.enter("take"), "Taken.");
    assert_eq!(reader.status(), ("Hall", 10, 2));
}

#[test]
fn the_dice_follow_the_seed_and_are_not_undone() {
    let begin = |seed| Reader::try_begin(&lamp_story(3), seed).unwrap();
    let mut reader = begin(1);
    let first_roll = reader.enter("roll");
    let roll_after_undo = reader.enter("undo, roll");
    assert_ne!(roll_after_undo, first_roll);

    let mut same_seed = begin(1);
    assert_eq!(same_seed.enter("roll"), first_roll);
    assert_eq!(same_seed.enter("undo, roll"), roll_after_undo);
    assert_ne!(begin(2).enter("roll"), first_roll);
}

#[test]
fn a_reading_is_stored_as_it_always_was() {
    let mut reader = Reader::begin(&lamp_story(5));
    reader.enter("take, save, menu, x");
    let lines: Vec<String> = reader.reading.encode().chunks(50).map(to_hex).collect();
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_reading_in_format_1_goes_on_and_gives_up_its_save() {
    // It is the reading of the test above.
    let digits: String = include_str!("../../fixtures/reading-in-format-1.hex").split_whitespace().collect();
    let byte_at = |index: usize| u8::from_str_radix(&digits[index..index + 2], 16).unwrap();
    let stored: Vec<u8> = (0..digits.len()).step_by(2).map(byte_at).collect();
    let mut reader = Reader::begin(&lamp_story(5));
    reader.reading = Reading::decode(1, &stored).unwrap();
    reader.belongings.save = save_in_format_1(&stored).unwrap();
    assert_eq!(reader.enter("y"), "Key 121");
    assert_eq!(reader.enter("undo, take, restore"), "Done.");
    assert_eq!(reader.status(), ("Hall", 5, 2));
}

fn to_hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
