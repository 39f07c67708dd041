//! An assembler for small Glulx stories, so that tests need no compiler.
//!
//! Statements end with `;` or a line. A story begins inside its main function, which has eight locals, with a text
//! buffer open in `g0`.
//!
//! | Form | Meaning |
//! |---|---|
//! | `name:` | A label |
//! | `func name 2`, `variadic name 2` | A function with two locals |
//! | `glk 0x23 a b -> g1` | A call of Glk, with or without a result |
//! | `bytes 1 2`, `words 1 name` | Data |
//! | `ram` | What follows can be written to |
//! | `l0`, `g0`, `sp`, `_` | A local, a global, the stack, and nowhere |
//! | `7`, `0x1f`, `1.5`, `'a'`, `name`, `"text^"`, `?name` | Constants. The last is a branch's offset. |
//!
//! `event` and `buffer` name some memory that is free to use.

mod samples;

use std::collections::HashMap;

pub use samples::{PICTURE, gallery, gallery_blorb};

pub const CODE: usize = 0x100;
pub const RAM: usize = 0x2000;
const RAM_DATA: usize = RAM + 0x200;
const END: usize = RAM + 0x800;

const PROLOGUE: &str = "func main 8; setiosys 2 0; glk 0x23 0 0 0 3 0 -> g0; glk 0x2f g0";

/// Each word is an opcode's name, or else the number of the next. A name is numbered one after the name before it.
const OPCODES: &str = "00 nop 10 add sub mul div mod neg 18 bitand bitor bitxor bitnot shiftl sshiftr ushiftr 20 jump \
    22 jz jnz jeq jne jlt jge jgt jle jltu jgeu jgtu jleu 30 call return catch throw tailcall 40 copy copys copyb \
    44 sexs sexb 48 aload aloads aloadb aloadbit astore astores astoreb astorebit stkcount stkpeek stkswap stkroll \
    stkcopy 70 streamchar streamnum print streamunichar 100 gestalt debugtrap getmemsize setmemsize jumpabs \
    110 random setrandom 120 quit verify restart save restore saveundo restoreundo protect hasundo discardundo \
    130 callglk 140 getstringtbl setstringtbl 148 getiosys setiosys 150 linearsearch binarysearch linkedsearch \
    160 callf callfi callfii callfiii 170 mzero mcopy 178 malloc mfree 180 accelfunc accelparam 190 numtof ftonumz \
    ftonumn 1a0 fadd fsub fmul fdiv fmod 1a8 sqrt 1c0 jfeq 200 numtod dtonumz 212 dmul ddiv";

pub fn assemble(source: &str) -> Vec<u8> {
    let mut statements = split(&format!("{PROLOGUE}; {source}"));
    let mut strings = Vec::new();
    for text in statements.iter().flatten().filter(|token| token.starts_with('"')) {
        let letters = text.trim_matches('"').replace('^', "\n");
        let bytes = letters.chars().map(|letter| u32::from(letter).to_string());
        strings.push(vec![format!("{text}:")]);
        strings.push(["bytes".into(), "0xe0".into()].into_iter().chain(bytes).chain(["0".into()]).collect());
    }
    statements.splice(..0, strings);

    // No statement's length depends on a label, so the first pass finds where they all are.
    let labels = HashMap::from([("event".into(), RAM + 0x80), ("buffer".into(), RAM + 0x100)]);
    let mut assembler = Assembler { file: vec![0; END], address: CODE, labels, knows_labels: false };
    for knows_labels in [false, true] {
        assembler.address = CODE;
        assembler.knows_labels = knows_labels;
        for statement in &statements {
            assembler.statement(&Vec::from_iter(statement.iter().map(String::as_str)));
        }
    }
    assembler.finish()
}

/// Each statement's words. A text in quotes is one word.
fn split(source: &str) -> Vec<Vec<String>> {
    let mut statements = vec![Vec::new()];
    for (index, part) in source.split('"').enumerate() {
        if index % 2 == 1 {
            statements.last_mut().unwrap().push(format!("\"{part}\""));
            continue;
        }
        for (index, piece) in part.split([';', '\n']).enumerate() {
            if index > 0 {
                statements.push(Vec::new());
            }
            statements.last_mut().unwrap().extend(piece.split_whitespace().map(String::from));
        }
    }
    statements
}

fn opcode(name: &str) -> u16 {
    let mut next = 0;
    for word in OPCODES.split_whitespace() {
        match word {
            _ if word == name => return next,
            _ if word.starts_with(|first: char| first.is_ascii_digit()) => {
                next = u16::from_str_radix(word, 16).unwrap()
            }
            _ => next += 1,
        }
    }
    panic!("{name} is no opcode")
}

struct Assembler {
    file: Vec<u8>,
    address: usize,
    labels: HashMap<String, usize>,
    knows_labels: bool,
}

impl Assembler {
    fn statement(&mut self, words: &[&str]) {
        match *words {
            [] => {}
            [label] if let Some(name) = label.strip_suffix(':') => self.label(name),
            ["ram"] => self.address = RAM_DATA,
            [kind @ ("func" | "variadic"), name, locals] => {
                self.label(name);
                self.emit(&[if kind == "func" { 0xc1 } else { 0xc0 }]);
                let locals: usize = locals.parse().unwrap();
                for first in (0..locals).step_by(255) {
                    self.emit(&[4, (locals - first).min(255) as u8]);
                }
                self.emit(&[0, 0]);
            }
            ["bytes", ref values @ ..] => values.iter().for_each(|value| self.emit(&[self.constant(value) as u8])),
            ["words", ref values @ ..] => {
                values.iter().for_each(|value| self.emit(&self.constant(value).to_be_bytes()))
            }
            ["glk", selector, ref arguments @ .., "->", destination] => self.glk(selector, arguments, destination),
            ["glk", selector, ref arguments @ ..] => self.glk(selector, arguments, "_"),
            [name, ref operands @ ..] => self.instruction(name, operands),
        }
    }

    fn glk(&mut self, selector: &str, arguments: &[&str], destination: &str) {
        for argument in arguments.iter().rev() {
            self.instruction("copy", &[argument, "sp"]);
        }
        self.instruction("callglk", &[selector, &arguments.len().to_string(), destination]);
    }

    fn instruction(&mut self, name: &str, operands: &[&str]) {
        self.emit(&(opcode(name) | 0x8000).to_be_bytes());
        let encoded = Vec::from_iter(operands.iter().map(|operand| self.operand(operand)));
        for pair in encoded.chunks(2) {
            self.emit(&[pair.iter().rev().fold(0, |modes, (mode, _)| modes << 4 | mode)]);
        }
        for (operand, (_, data)) in operands.iter().zip(encoded) {
            let Some(data) = data else { continue };
            // A branch's offset is its last operand, and counts from two bytes before the next instruction.
            let origin = if operand.starts_with('?') { self.address as u32 + 2 } else { 0 };
            self.emit(&data.wrapping_sub(origin).to_be_bytes());
        }
    }

    /// Its mode, and any data.
    fn operand(&self, word: &str) -> (u8, Option<u32>) {
        let numbered = |prefix: char| word.strip_prefix(prefix)?.parse::<u32>().ok();
        match word {
            "_" => (0, None),
            "sp" => (8, None),
            _ if let Some(local) = numbered('l') => (0xb, Some(4 * local)),
            _ if let Some(global) = numbered('g') => (0xf, Some(4 * global)),
            _ => (3, Some(self.constant(word.trim_start_matches('?')))),
        }
    }

    fn constant(&self, word: &str) -> u32 {
        match word.as_bytes() {
            [b'\'', letter, b'\''] => u32::from(*letter),
            _ if let Some(digits) = word.strip_prefix("0x") => u32::from_str_radix(digits, 16).unwrap(),
            _ if let Ok(number) = word.parse::<i32>() => number as u32,
            _ if let Ok(number) = word.parse::<f32>() => number.to_bits(),
            _ if self.knows_labels => *self.labels.get(word).unwrap_or_else(|| panic!("{word} is no label")) as u32,
            _ => 0,
        }
    }

    fn label(&mut self, name: &str) {
        self.labels.insert(name.into(), self.address);
    }

    fn emit(&mut self, bytes: &[u8]) {
        self.file[self.address..][..bytes.len()].copy_from_slice(bytes);
        self.address += bytes.len();
    }

    fn finish(mut self) -> Vec<u8> {
        self.address = 0;
        self.emit(b"Glul");
        for field in [0x0003_0103, RAM, END, END, 0x1000, self.labels["main"], 0] {
            self.emit(&(field as u32).to_be_bytes());
        }
        let words = self.file.as_chunks().0.iter().map(|&word| u32::from_be_bytes(word));
        let checksum = words.fold(0, u32::wrapping_add);
        self.emit(&checksum.to_be_bytes());
        self.file
    }
}
