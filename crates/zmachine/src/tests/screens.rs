//! What is read off the upper window: the score, the place, and a quotation.

use parlour_reading::Engine;
use parlour_testing::assembler::{assemble, lamp_story};

use super::Reader;

/// A story that draws its status line so, and adds 5 to `g1` and 1 to `g2` with each command.
fn with_status(drawing: &str) -> Reader {
    let source = format!(
        "store 17 36; ask:; split_window 2; set_window 1; erase_window 1; {drawing}; set_window 0
        storeb text 1 0; read text words -> g9; add g1 5 -> g1; inc 18; jump ask"
    );
    Reader::begin(&assemble(5, &source))
}

#[test]
fn a_score_is_read_in_any_language_and_over_a_long_name() {
    let mut reader = with_status(r#"print "Ladan   Punti: "; print_num g1; print "   Mosse: "; print_num g2"#);
    reader.enter("a, b");
    assert_eq!(reader.status(), ("Ladan", 46, 2));

    let mut reader = with_status(r#"print "Platform 1234567890123"; set_cursor 1 9; print "Score: "; print_num g1"#);
    reader.enter("a");
    assert_eq!(reader.status(), ("Platform", 41, 0));
}

#[test]
fn a_quotation_leaves_the_second_row_of_the_status_line_where_it_is() {
    let status = r#"print "Attic"; set_cursor 2 1; print "Score: 0""#;
    let reader = with_status(&format!(r#"{status}; split_window 8; set_cursor 5 30; print "Lo!"; split_window 1"#));
    assert_eq!(reader.reply(), "Lo!");
}

#[test]
fn the_map_follows_the_player_and_only_known_words_are_offered() {
    for version in [3, 5] {
        let mut reader = Reader::begin(&lamp_story(version));
        reader.enter("down, undo");
        let atlas = reader.reading.atlas();
        assert_eq!((atlas.places[1].name.as_str(), atlas.ways[0].name(), atlas.here), ("Cave", "down", Some(0)));
        let vocabulary = reader.story.vocabulary();
        assert_eq!((&vocabulary.parts[..], vocabulary.commands.len()), (&["take", "drop"][..], 0));
    }
}
