//! What is found in a story file, and what is refused.

use parlour_reading::{Contents, is_compiled_story};
use parlour_testing::assembler::{blorb, lamp_story};

#[test]
fn a_blorb_file_gives_its_title_author_blurb_and_cover() {
    let fields = "<title>Salt &amp; Pepper</title><author>\n A. N.\n Other </author>\
        <description>One &#8212; two.<br/>Three<![CDATA[ <four>]]>.</description>";
    let story = lamp_story(8);
    let cover = b"\x89PNG odd!";
    let file = blorb(&story, fields, cover, 3);

    let contents = Contents::of(&file).unwrap();
    assert_eq!(contents.title, "Salt & Pepper");
    assert_eq!(contents.author, "A. N. Other");
    assert_eq!(contents.blurb, "One — two.\n\nThree <four>.");
    assert_eq!(file[contents.code], story);
    let (cover_range, is_png) = contents.cover.unwrap();
    assert_eq!(&file[cover_range], cover);
    assert!(is_png);
}

#[test]
fn metadata_may_have_html_entities_stray_tags_and_repeated_fields() {
    let fields = "<title>The <i>Caf&eacute;</i></title><author>First</author><author>Second</author>";
    let contents = Contents::of(&blorb(&lamp_story(8), fields, b"", 0)).unwrap();
    assert_eq!(contents.title, "The Café");
    assert_eq!(contents.author, "First");
}

#[test]
fn broken_metadata_and_a_cover_that_is_no_picture_are_left_out() {
    let file = blorb(&lamp_story(8), "<title>Unclosed", b"<svg onload=x>", 0);
    let contents = Contents::of(&file).unwrap();
    assert_eq!(contents.title, "");
    assert_eq!(contents.cover, None);
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let padded = |start: &[u8]| [start, &[0; 500]].concat();
    let story = lamp_story(5);
    let whole = blorb(&story, "", b"", 0);
    let mut hugo_blorb = whole.clone();
    let story_chunk = whole.windows(4).position(|id| id == b"ZCOD").unwrap();
    hugo_blorb[story_chunk..][..4].copy_from_slice(b"HUGO");
    for (file, name) in [
        (hugo_blorb, "Hugo"),
        (padded(b"TADS2 bin\n\r\x1a\0"), "TADS 2"),
        (padded(b"T3-image\r\n\x1a"), "TADS 3"),
        ([&[6], &story[1..]].concat(), "version 6"),
        (story[..story.len() - 9].to_vec(), "cut off"),
        (story[..20].to_vec(), "cut off"),
        (whole[..whole.len() - 9].to_vec(), "cut off"),
        (padded(b"FORM\0\0\0\x04IFRS"), "no story"),
        (padded(b"FORM\0\0\0\x04IFZS"), "saved game"),
        (padded(b"\x05"), "damaged"),
    ] {
        let refusal = Contents::of(&file).and_then(|contents| contents.load::<crate::Story>(&file)).unwrap_err();
        assert!(refusal.contains(name), "{name}: {refusal}");
        assert!(is_compiled_story(&file), "{name}");
    }
}

#[test]
fn text_is_not_taken_for_a_compiled_story() {
    assert!(!is_compiled_story(b"\ttitle = 'Tea'"));
    assert!(!is_compiled_story(b""));
}
