//! A small story that uses most of what Glk has.

use super::assemble;
use crate::assembler::{chunk, number};

/// A PNG of a red pixel beside a blue one.
pub const PICTURE: &[u8] = b"\
    \x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02\x00\x00\x00\x01\
    \x08\x02\x00\x00\x00\x7b\x40\xe8\xdd\x00\x00\x00\x0f\x49\x44\x41\x54\x78\x9c\x63\xb8\x60\x60\x60\
    \x90\x70\x01\x00\x08\xb7\x02\x91\x9c\xab\x5d\x13\x00\x00\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82";

/// It goes by a command's first letter. `g1` is its status line, `g2` a side window, `g3` a canvas, `g4` the score,
/// `g5` the count of moves, and `g6` the name of the place.
const GALLERY: &str = r#"
    glk 0x23 g0 0x12 1 4 0 -> g1; glk 0x23 g0 0x21 30 3 0 -> g2; glk 0x23 g0 0x12 100 5 0 -> g3
    copy "Hall" g6; print "A <b>bare</b> hall.^"; glk 0x2c g2 -> l0; glk 0x83 l0 "Nothing is hung yet."
    prompt:; glk 0x2a g1; glk 0x2f g1; print g6; glk 0x2b g1 50 0; print "Score: "; streamnum g4
    print "  Moves: "; streamnum g5; glk 0x2f g0; print "^>"; glk 0xd0 g0 buffer 60 0; saveundo _
    listen:; glk 0xc0 event; aload event 0 l0; jeq l0 3 ?line; glk 0xd1 g0 0; jeq l0 1 ?chime
    print "You follow link "; aload event 2 sp; streamnum sp; jump ?prompt
    chime:; glk 0xd6 0; print "The clock chimes."; jump ?prompt

    line:; add g5 1 g5; aloadb buffer 0 l0
    jeq l0 't' ?take; jeq l0 'n' ?north; jeq l0 'h' ?hang; jeq l0 'c' ?catalogue; jeq l0 'w' ?wait; jeq l0 'v' ?visit
    jeq l0 's' ?save; jeq l0 'l' ?load; jeq l0 'e' ?endless; jeq l0 'g' ?grow; jeq l0 'q' 1
    print "Nothing happens."; jump ?prompt
    take:; add g4 5 g4; print "Taken."; jump ?prompt
    north:; copy "Porch" g6; print "Porch^It is draughty."; jump ?prompt
    hang:; glk 0xe2 g0 4 4 0 60 30; print "You hang it."; glk 0xe2 g3 4 10 10 160 80; glk 0xea g3 0x336633 200 10 80 80
    glk 0x2a g2; glk 0x2c g2 -> l0; glk 0x83 l0 "One <i>painting</i>."; jump ?prompt
    catalogue:; print "See "; glk 0x100 7; print "page seven"; glk 0x100 0; glk 0x102 g0; jump ?prompt
    wait:; glk 0xd6 1500; print "You wait."; jump ?prompt
    visit:; glk 0x61 0 "visitors" 0 -> l1; glk 0x42 l1 5 0 -> l2; glk 0x81 l2 '+'; print "Visit "
    glk 0x46 l2 -> sp; streamnum sp; glk 0x44 l2 0; glk 0x63 l1; jump ?prompt
    save:; glk 0x62 1 1 0 -> l1; glk 0x42 l1 1 0 -> l2; glk 0x63 l1; save l2 l3; glk 0x44 l2 0
    jeq l3 -1 ?back; print "Kept."; jump ?prompt
    back:; print "Back."; jump ?prompt
    load:; glk 0x62 1 2 0 -> l1; glk 0x42 l1 2 0 -> l2; glk 0x63 l1; restore l2 _; print "Failed."; jump ?prompt
    endless:; jump ?endless
    grow:; malloc 1000000 _; jump ?grow
    ram; bytes 0x60 'n' 'o' 'r' 't' 'h' 0 0x60 't' 'a' 'k' 'e' 0
"#;

pub fn gallery() -> Vec<u8> {
    assemble(GALLERY)
}

/// A story with [`PICTURE`] as its picture 4, a picture 5 that is no picture, a text as its data 1, and a sound.
pub fn gallery_blorb(story: &[u8], sound_bytes: usize) -> Vec<u8> {
    let resources = [
        (b"Exec", 0, chunk(b"GLUL", story)),
        (b"Snd ", 3, chunk(b"OGGV", &vec![7; sound_bytes])),
        (b"Pict", 4, chunk(b"PNG ", PICTURE)),
        (b"Pict", 5, chunk(b"PNG ", b"<svg onload=alert(1)>")),
        (b"Data", 1, chunk(b"TEXT", "Caf\u{e9}\nopen".as_bytes())),
    ];
    // The form's header, and then the index with its own header and its count.
    let mut offset = 12 + 12 + 12 * resources.len();
    let mut index = number(resources.len()).to_vec();
    for (usage, id, bytes) in &resources {
        index.extend([**usage, number(*id), number(offset)].concat());
        offset += bytes.len();
    }
    let mut form = [&b"IFRS"[..], &chunk(b"RIdx", &index)].concat();
    for (_, _, bytes) in resources {
        form.extend(bytes);
    }
    chunk(b"FORM", &form)
}
