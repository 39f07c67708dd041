//! Small Z-code stories, assembled from text, so that the tests need no compiler.
//!
//! A statement ends at a new line or a semicolon. It is `label:`, `routine NAME LOCALS`, or an instruction by its name in
//! the Standard: `add l1 5 -> sp`, `je g0 'word ?~label`, `print "Text^"`. The variables are `sp`, `l1`… and `g0`….
//! Every story has three objects: 1 is a Hall, which holds 2, a lamp, and 3 is a Cave.

use std::collections::{BTreeSet, HashMap};

const GLOBALS: usize = 0x100;
/// Buffers for `read`, and some spare memory, which a story names as `text`, `words` and `spare`.
const TEXT: usize = 0x300;
const WORDS: usize = 0x380;
pub const SPARE: usize = 0x400;
const OBJECTS: usize = 0x500;
const DICTIONARY: usize = 0x700;
const CODE: usize = 0x900;

/// The first byte of each table of instructions, and their names in order.
const NAMES: [(u8, &str); 5] = [
    (
        0x00,
        "illegal je jl jg dec_chk inc_chk jin test or and test_attr set_attr clear_attr store insert_obj loadw loadb \
        get_prop get_prop_addr get_next_prop add sub mul div mod call_2s call_2n set_colour throw",
    ),
    (
        0x80,
        "jz get_sibling get_child get_parent get_prop_len inc dec print_addr call_1s remove_obj print_obj ret jump \
        print_paddr load call_1n",
    ),
    (
        0xb0,
        "rtrue rfalse print print_ret nop save_early restore_early restart ret_popped catch quit new_line show_status verify",
    ),
    (
        0xe0,
        "call storew storeb put_prop read print_char print_num random push pull split_window set_window call_vs2 \
        erase_window erase_line set_cursor get_cursor set_text_style buffer_mode output_stream input_stream sound_effect \
        read_char scan_table not call_vn call_vn2 tokenise encode_text copy_table print_table check_arg_count",
    ),
    (0xbe, "save restore log_shift art_shift set_font - - - - save_undo restore_undo print_unicode check_unicode"),
];

/// Text in five-bit codes, padded to at least so many. `^` is a new line.
fn packed(text: &str, least: usize) -> Vec<u8> {
    let codes_of = |sign: char| match sign {
        ' ' => vec![0],
        '^' => vec![5, 7],
        'a'..='z' => vec![sign as u16 - 91],
        'A'..='Z' => vec![4, sign as u16 - 59],
        'é' => vec![5, 6, 170 >> 5, 170 & 31],
        _ => vec![5, 6, sign as u16 >> 5, sign as u16 & 31],
    };
    let mut codes: Vec<u16> = text.chars().flat_map(codes_of).collect();
    codes.resize(if least > 3 { least } else { codes.len().max(3).next_multiple_of(3) }, 5);
    let mut bytes: Vec<u8> = codes.chunks(3).flat_map(|it| (it[0] << 10 | it[1] << 5 | it[2]).to_be_bytes()).collect();
    let last = bytes.len() - 2;
    bytes[last] |= 0x80;
    bytes
}

struct Assembly {
    version: u8,
    bytes: Vec<u8>,
    /// Labels, routines and words, as the last pass found them.
    names: HashMap<String, usize>,
}

/// Assembles a story that begins at its first statement.
pub fn assemble(version: u8, source: &str) -> Vec<u8> {
    let names = [("text", TEXT), ("words", WORDS), ("spare", SPARE)].map(|(name, place)| (name.to_owned(), place));
    let mut assembly = Assembly { version, bytes: Vec::new(), names: names.into() };
    for _ in 0..2 {
        assembly.bytes = vec![0; CODE];
        assembly.lay_out_tables(source);
        source.split(['\n', ';']).map(str::trim).filter(|it| !it.is_empty()).for_each(|it| assembly.statement(it));
    }
    let length = assembly.bytes.len().next_multiple_of(8);
    assembly.bytes.resize(length, 0);
    let sum = assembly.bytes[0x40..].iter().map(|&byte| usize::from(byte)).sum();
    assembly.set(0x1a, length / [2, 4, 4, 0, 8, 8][usize::from(version) - 3]);
    assembly.set(0x1c, sum);
    assembly.bytes
}

impl Assembly {
    fn put(&mut self, place: usize, bytes: &[u8]) {
        self.bytes[place..][..bytes.len()].copy_from_slice(bytes);
    }

    fn set(&mut self, place: usize, word: usize) {
        self.put(place, &(word as u16).to_be_bytes());
    }

    fn lay_out_tables(&mut self, source: &str) {
        let is_early = self.version == 3;
        self.put(0, &[self.version, 0, 0, 1]);
        self.put(0x12, b"261229");
        // Version 7 adds an offset to packed addresses. Others pass it over.
        let header = [
            (4, CODE),
            (6, CODE),
            (8, DICTIONARY),
            (10, OBJECTS),
            (12, GLOBALS),
            (14, DICTIONARY),
            (0x18, 0x40),
            (0x28, 32),
        ];
        header.into_iter().for_each(|(place, word)| self.set(place, word));
        self.put(TEXT, &[60]);
        self.put(WORDS, &[8]);
        self.set(OBJECTS + 2 * 6, 42);
        for (index, (name, [parent, child])) in
            [("Hall", [0, 2]), ("lamp", [1, 0]), ("Cave", [0, 0])].into_iter().enumerate()
        {
            let (table, name) = (OBJECTS + 0x100 + 0x20 * index, packed(name, 0));
            let ([high, low], heads) =
                ((table as u16).to_be_bytes(), if is_early { [0x25, 0x03] } else { [0x45, 0x03] });
            self.put(table, &[&[name.len() as u8 / 2], &name[..], &[heads[0], 0, 77, heads[1], 9]].concat());
            match is_early {
                true => self.put(OBJECTS + 62 + 9 * index + 4, &[parent, 0, child, high, low]),
                false => self.put(OBJECTS + 126 + 14 * index + 6, &[0, parent, 0, 0, 0, child, high, low]),
            }
        }
        let words = source.split([' ', '\n']).filter_map(|word| word.strip_prefix('\''));
        let entries: BTreeSet<_> = words.map(|word| (packed(word, if is_early { 6 } else { 9 }), word)).collect();
        self.put(DICTIONARY, &[1, b',', 7, 0, entries.len() as u8]);
        for ((entry, word), place) in entries.into_iter().zip((DICTIONARY + 5..).step_by(7)) {
            self.put(place, &entry);
            self.names.insert(format!("'{word}"), place);
        }
    }

    /// An operand's kind, and its bytes. A name that is not known yet is as long as it will be.
    fn operand(&self, word: &str) -> (u8, Vec<u8>) {
        let numbered = |prefix, first: u8| word.strip_prefix(prefix)?.parse().ok().map(|number: u8| first + number);
        match ((word == "sp").then_some(0).or(numbered('l', 0)).or(numbered('g', 16)), word.parse::<i32>()) {
            (Some(variable), _) => (2, vec![variable]),
            (_, Ok(small @ 0..256)) => (1, vec![small as u8]),
            (_, large) => (0, (large.unwrap_or_else(|_| self.address(word)) as u16).to_be_bytes().into()),
        }
    }

    fn address(&self, name: &str) -> i32 {
        self.names.get(name).map_or(0, |&address| address as i32)
    }

    fn statement(&mut self, statement: &str) {
        let (statement, text) =
            statement.split_once('"').map_or((statement, None), |(head, text)| (head, text.strip_suffix('"')));
        match statement.split_whitespace().collect::<Vec<_>>()[..] {
            [label] if label.ends_with(':') => drop(self.names.insert(label.replace(':', ""), self.bytes.len())),
            ["routine", name, locals] => {
                let (start, locals) = (self.bytes.len().next_multiple_of(8), locals.parse::<u8>().unwrap());
                let packed =
                    [start / 2, start / 4, start / 4, 0, (start - 256) / 4, start / 8][usize::from(self.version) - 3];
                self.names.insert(name.into(), packed);
                self.bytes.resize(start, 0);
                self.bytes.extend([locals].into_iter().chain(vec![
                    0;
                    if self.version < 5 {
                        2 * locals as usize
                    } else {
                        0
                    }
                ]));
            }
            ["jump", label] => {
                let offset = self.address(label) - self.bytes.len() as i32 - 1;
                self.bytes.extend([0x8c].into_iter().chain((offset as u16).to_be_bytes()));
            }
            [name, ref rest @ ..] => self.instruction(name, rest),
            [] => {}
        }
        self.bytes.extend(text.map(|text| packed(text, 0)).unwrap_or_default());
    }

    fn instruction(&mut self, name: &str, rest: &[&str]) {
        let find =
            |&(first, names): &(u8, &str)| Some((first, names.split_whitespace().position(|it| it == name)? as u8));
        let (first, number) = NAMES.iter().find_map(find).unwrap_or_else(|| panic!("no instruction {name}"));
        let operands =
            rest.iter().take_while(|word| **word != "->" && !word.starts_with('?')).map(|word| self.operand(word));
        let (kinds, operands): (Vec<u8>, Vec<Vec<u8>>) = operands.unzip();
        let four = |from: usize| (from..from + 4).fold(0, |byte, place| byte << 2 | kinds.get(place).unwrap_or(&3));
        self.bytes.extend(match (first, &kinds[..]) {
            (0x00, &[a @ 1..=2, b @ 1..=2]) => vec![(a - 1) << 6 | (b - 1) << 5 | number],
            (0x00, _) => vec![0xc0 | number, four(0)],
            (0x80, _) => vec![0x80 | kinds[0] << 4 | number],
            (0xb0, _) => vec![0xb0 | number],
            (0xbe, _) => vec![0xbe, number, four(0)],
            _ if name.ends_with('2') => vec![0xe0 | number, four(0), four(4)],
            _ => vec![0xe0 | number, four(0)],
        });
        self.bytes.extend(operands.concat());
        self.bytes
            .extend(rest.iter().skip_while(|word| **word != "->").nth(1).map(|variable| self.operand(variable).1[0]));
        if let Some(label) = rest.last().and_then(|word| word.strip_prefix('?')) {
            let offset = (self.address(label.trim_start_matches('~')) - self.bytes.len() as i32) as u16 & 0x3fff;
            self.bytes.extend((offset | if label.starts_with('~') { 0 } else { 0x8000 }).to_be_bytes());
        }
    }
}

/// A story with a status line, a score and saves, and a command for each way in which a turn can go wrong.
pub fn lamp_story(version: u8) -> Vec<u8> {
    let status = "split_window 1; set_window 1; erase_window 1; print \" \"; print_obj g0; set_cursor 1 50
        print \"Score: \"; print_num g1; print \"  Moves: \"; print_num g2; set_window 0";
    let (status, read, save, restore) = match version {
        3 => ("", "read text words", "save_early ?saved", "restore_early ?saved"),
        4 => (status, "read text words", "save_early -> sp; jz sp ?~saved", "restore_early -> sp"),
        _ => (status, "storeb text 1 0; read text words -> g9", "save -> sp; jz sp ?~saved", "restore -> sp"),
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
        key:; read_char 1 -> l1; je l1 113 ?ask; set_text_style 2; print "Key"; set_text_style 0; print " "; print_num l1; jump key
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

/// A Blorb file of a story, a catalogue entry with these fields, a cover, and a sound of some length.
pub fn blorb(story: &[u8], fields: &str, cover: &[u8], sound_bytes: usize) -> Vec<u8> {
    let number = |number: usize| (number as u32).to_be_bytes();
    let chunk = |name: &[u8], data: &[u8]| [name, &number(data.len()), data, &[0][..data.len() % 2]].concat();
    let entry = format!("<ifindex><story><bibliographic>{fields}</bibliographic></story></ifindex>");
    let (sound, code) = (chunk(b"OGGV", &vec![7; sound_bytes]), chunk(b"ZCOD", story));
    let (code_at, cover_at) = (48 + sound.len(), 48 + sound.len() + code.len());
    let index =
        [&number(2)[..], b"Exec", &number(0), &number(code_at), b"Pict", &number(4), &number(cover_at)].concat();
    let rest = [chunk(b"PNG ", cover), chunk(b"Fspc", &number(4)), chunk(b"IFmd", entry.as_bytes())].concat();
    chunk(b"FORM", &[b"IFRS".to_vec(), chunk(b"RIdx", &index), sound, code, rest].concat())
}
