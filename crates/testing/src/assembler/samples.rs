//! Ready-made story files.

use super::assemble;

const DRAW_STATUS_LINE: &str = r#"split_window 1; set_window 1; erase_window 1; print " "; print_obj g0
    set_cursor 1 50; print "Score: "; print_num g1; print "  Moves: "; print_num g2; set_window 0"#;

/// A story with a status line, a score and saves, and a command for each way in which a turn can go wrong.
///
/// `g0` (variable 16) is the location, `g1` is the score, and `g2` (variable 18) is the count of turns.
pub fn lamp_story(version: u8) -> Vec<u8> {
    let status = if version == 3 { "" } else { DRAW_STATUS_LINE };
    let read = if version < 5 { "read text words" } else { "storeb text 1 0; read text words -> g9" };
    let save = match version {
        3 => "save_early ?saved",
        4 => "save_early -> sp; jz sp ?~saved",
        _ => "save -> sp; jz sp ?~saved",
    };
    let restore = match version {
        3 => "restore_early ?saved",
        4 => "restore_early -> sp",
        _ => "restore -> sp",
    };
    let source = format!(
        r#"store 16 1; print "A <b>bare</b> hall.^"; push 7; call main 1 -> sp; quit
        routine main 2
        ask:; {status}; print "^>"; {read}; inc 18; loadw words 1 -> l2
        je l2 'take ?~a; add g1 5 -> g1; print "Taken.^"; jump ask
        a:; je l2 'drop ?~b; sub g1 5 -> g1; print "Dropped.^"; jump ask
        b:; je l2 'down 'café ?~c; store 16 3; print "It smells of café.^"; jump ask
        c:; je l2 'roll ?~d; random 30000 -> sp; print_num sp; new_line; jump ask
        d:; je l2 'save ?~e; {save}; print "Failed.^"; jump ask
        saved:; print "Done.^"; jump ask
        e:; je l2 'load ?~f; {restore}; print "Failed.^"; jump ask
        f:; je l2 'restart ?~g; print "Sure?^"; jump ask
        g:; je l2 'yes ?~h; restart
        h:; je l2 'quit ?~i; print "Goodbye.^"; quit
        i:; je l2 'menu ?~j; erase_window -1; split_window 3; set_window 1; set_cursor 1 38; print "Menu"
        set_cursor 3 3; set_text_style 1; print "> About"; set_text_style 0; set_window 0
        key:; read_char 1 -> l1; je l1 113 ?ask
        set_text_style 2; print "Key"; set_text_style 0; print " "; print_num l1; jump key
        j:; add g1 100 -> g1
        spin:; je l2 'spin ?spin
        je l2 'recurse ?~k; call deep -> sp
        k:; je l2 'flood ?~m; print "on and on "; jump k
        m:; je l2 'crash ?~n; illegal 1 2
        n:; sub g1 100 -> g1; print "Pardon?^"; jump ask
        routine deep 3; call deep -> sp; rtrue"#
    );
    assemble(version, &source)
}

/// A Blorb file of a story, an iFiction record with these bibliographic fields, a cover, and a sound of some length.
pub fn blorb(story: &[u8], fields: &str, cover: &[u8], sound_bytes: usize) -> Vec<u8> {
    const COVER_NUMBER: usize = 4;
    /// The form's header, and an index with two entries.
    const BYTES_BEFORE_RESOURCES: usize = 48;

    let sound = chunk(b"OGGV", &vec![7; sound_bytes]);
    let code = chunk(b"ZCOD", story);
    let code_offset = BYTES_BEFORE_RESOURCES + sound.len();
    let cover_offset = code_offset + code.len();

    let mut index = number(2).to_vec();
    index.extend([*b"Exec", number(0), number(code_offset)].concat());
    index.extend([*b"Pict", number(COVER_NUMBER), number(cover_offset)].concat());
    let record = format!("<ifindex><story><bibliographic>{fields}</bibliographic></story></ifindex>");

    let mut form = b"IFRS".to_vec();
    form.extend(chunk(b"RIdx", &index));
    form.extend(sound);
    form.extend(code);
    form.extend(chunk(b"PNG ", cover));
    form.extend(chunk(b"Fspc", &number(COVER_NUMBER)));
    form.extend(chunk(b"IFmd", record.as_bytes()));
    chunk(b"FORM", &form)
}

pub(crate) fn number(value: usize) -> [u8; 4] {
    (value as u32).to_be_bytes()
}

pub(crate) fn chunk(id: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let mut bytes = [id, &number(data.len()), data].concat();
    if data.len() % 2 == 1 {
        bytes.push(0);
    }
    bytes
}
