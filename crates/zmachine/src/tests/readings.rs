//! What a reader can do in any story: undo, save, restore and restart.

use parlour_core::stored::Stored;

use super::assembler::{assemble, lamp_story};
use super::{Reader, VERSIONS, bounded};
use crate::{Awaits, Slot};

#[test]
fn undo_takes_back_one_command_at_a_time_through_a_restart_and_an_ending() {
    for version in VERSIONS {
        let mut reader = Reader::of(&lamp_story(version));
        assert_eq!(reader.say("undo"), "[There is nothing to undo.]");
        assert_eq!((reader.say("take, down, restart"), reader.standing()), ("Sure?".into(), ("Cave", 5, 3)));
        assert_eq!((reader.say("yes, quit"), reader.reading.playthrough()), ("Goodbye.".into(), 1));
        assert!(reader.reading.has_ended() && reader.say("take").contains("has ended"));
        assert_eq!(
            (reader.say("undo, undo, undo, UNDO"), reader.standing()),
            ("[Undone: “down”.]".into(), ("Hall", 5, 1))
        );
        assert_eq!(
            (reader.say("take"), reader.standing(), reader.reading.playthrough()),
            ("Taken.".into(), ("Hall", 10, 2), 0)
        );
        assert_eq!((reader.say("restart, restart"), reader.reading.playthrough()), ("A <b>bare</b> hall.".into(), 2));
    }
}

#[test]
fn thirty_commands_can_be_undone_and_the_state_stops_growing() {
    let mut reader = Reader::of(&lamp_story(5));
    let sizes = [40, 200].map(|count| {
        reader.say(&vec!["take"; count].join(", "));
        reader.reading.encode().len()
    });
    assert!(sizes[1] < sizes[0] + 200, "{sizes:?}");
    reader.say(&vec!["undo"; 35].join(", "));
    assert_eq!(reader.standing(), ("Hall", 5 * 210, 210));
}

#[test]
fn keys_are_undone_with_the_command_that_led_to_them() {
    let mut reader = Reader::of(&lamp_story(5));
    reader.say("take, menu");
    assert_eq!((reader.reading.awaits(), reader.reading.is_lower_blank()), (Awaits::Key, true));
    assert_eq!((reader.reading.upper_lines()[2].as_str(), reader.standing()), ("  > About", ("Hall", 5, 1)));
    assert_eq!(
        ["X", " ", "", "Down", "é", "escape"].map(|key| reader.say(key)[4..].to_owned()),
        ["88", "32", "13", "130", "170", "27"]
    );
    assert!(bounded(|bounds| reader.reading.after(&reader.story, "look", bounds)).is_err());
    assert_eq!((reader.say("undo"), reader.reading.awaits()), ("[Undone: “menu”.]".into(), Awaits::Line));
    reader.say("undo, take");
    assert_eq!(reader.standing(), ("Hall", 5, 1));
}

#[test]
fn a_save_is_quetzal_that_goes_to_another_reading_of_the_same_story_and_no_other() {
    for version in VERSIONS {
        let [mut one, mut other] = [(); 2].map(|()| Reader::of(&lamp_story(version)));
        assert_eq!([one.say("restore"), one.say("load")], ["[There is no saved game yet.]", "Failed."]);
        assert_eq!((one.say("take, save, down, load"), one.standing()), ("Done.".into(), ("Hall", 5, 3)));
        let Some(Slot::Portable(file)) = one.reading.slot() else { panic!() };
        other.reading = other.reading.with_save(&other.story, file).unwrap();
        assert_eq!((other.say("quit, restore"), other.standing()), ("Done.".into(), ("Hall", 5, 3)));

        let stranger = Reader::of(&assemble(version, "quit"));
        assert!(format!("{:?}", stranger.reading.with_save(&stranger.story, file).err()).contains("another story"));
    }
}

#[test]
fn a_story_that_knows_no_such_commands_is_saved_restored_and_restarted_all_the_same() {
    let mut reader =
        Reader::of(&assemble(5, "ask:; inc 16; print_num g0; storeb text 1 0; read text words -> g1; jump ask"));
    assert_eq!(
        ["a", "save", "a", "a", "restore", "a", "restart"].map(|it| reader.say(it)),
        ["2", "[Saved.]", "3", "4", "[Restored.]", "3", "1"]
    );
}

#[test]
fn a_save_at_a_question_replaces_the_storys_own_only_when_asked_twice_and_comes_back_with_the_question() {
    let source = "ask:; read text words -> g1; storeb text 1 0; loadw words 1 -> g1; je g1 'save ?save
        print \"Sure?\"; read text words -> g1; storeb text 1 0; jump ask
        save:; save -> g1; print_num g1; jump ask";
    let mut reader = Reader::of(&assemble(5, source));
    assert!(reader.say("save, quit, save").ends_with("SAVE again.]\n\nSure?"));
    assert_eq!([reader.say("restore"), reader.say("quit, save, save")], ["2", "[Saved.]\n\nSure?"]);
    assert_eq!(
        [reader.say("no, restore"), reader.say("no, undo")],
        ["[Restored.]\n\nSure?", "[Undone: “no”.]\n\nSure?"]
    );
}

#[test]
fn a_turn_that_goes_wrong_is_taken_back_with_its_cause() {
    let mut reader = Reader::of(&lamp_story(5));
    reader.say("take");
    for (command, cause) in
        [("spin", "too long"), ("recurse", "its stack"), ("flood", "too much"), ("crash", "does not exist")]
    {
        assert!(reader.say(command).contains(cause) && reader.text().contains("taken back"), "{}", reader.text());
    }
    assert_eq!((reader.say("take"), reader.standing()), ("Taken.".into(), ("Hall", 10, 2)));
}

#[test]
fn the_dice_follow_the_seed_and_are_not_undone() {
    let rolls = |seed| {
        let mut reader = Reader::try_begin(&lamp_story(3), seed).unwrap();
        [reader.say("roll"), reader.say("undo, roll")]
    };
    assert!(rolls(1) == rolls(1) && rolls(1) != rolls(2) && rolls(1)[0] != rolls(1)[1]);
}

#[test]
fn a_reading_is_stored_as_it_always_was() {
    let mut reader = Reader::of(&lamp_story(5));
    reader.say("take, save, menu, x");
    let lines: Vec<String> =
        reader.reading.encode().chunks(50).map(|line| line.iter().map(|it| format!("{it:02x}")).collect()).collect();
    insta::assert_snapshot!(lines.join("\n"));
}
