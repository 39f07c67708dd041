//! What is found in a story file, and what is refused.

use super::assembler::{blorb, lamp_story};
use crate::{Contents, is_compiled_story};

#[test]
fn a_blorb_file_gives_its_title_author_blurb_and_cover() {
    let fields = "<title>Salt &amp; Pepper</title><author>\n A. N.\n Other </author>\
        <description>One &#8212; two.<br/>Three<![CDATA[ <four>]]>.</description>";
    let (story, cover) = (lamp_story(8), b"\x89PNG odd!");
    let file = blorb(&story, fields, cover, 3);
    let Contents { title, author, blurb, code, cover: found, .. } = Contents::of(&file).unwrap().0;
    assert_eq!([title, author, blurb], ["Salt & Pepper", "A. N. Other", "One — two.\n\nThree <four>."]);
    assert_eq!((&file[code], &file[found.unwrap().0]), (&story[..], &cover[..]));

    let plain = Contents::of(&blorb(&story, "<title>Unclosed", b"<svg onload=x>", 0)).unwrap().0;
    assert_eq!((plain.title.as_str(), plain.cover), ("", None));
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let (story, padded) = (lamp_story(5), |start: &[u8]| [start, &[0; 500]].concat());
    let whole = blorb(&story, "", b"", 0);
    let mut glulx_blorb = whole.clone();
    glulx_blorb[56..60].copy_from_slice(b"GLUL");
    for (file, name) in [
        (padded(b"Glul\0\x03\x01\x02"), "Glulx"),
        (glulx_blorb, "Glulx"),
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
        let refusal = Contents::of(&file).err().unwrap();
        assert!(is_compiled_story(&file) && refusal.contains(name), "{name}: {refusal}");
    }
    assert!(!is_compiled_story(b"\ttitle = 'Tea'") && !is_compiled_story(b""));
}
