//! Turning statements into instructions.

use super::text::encode_string;
use super::{Assembler, ROUTINE_OFFSET};

/// The Standard's tables of opcodes.
#[derive(Clone, Copy)]
enum Table {
    Op2,
    Op1,
    Op0,
    Var,
    Ext,
}

/// Each table's names, in the order of their numbers.
const OPCODE_NAMES: [(Table, &str); 5] = [
    (
        Table::Op2,
        "illegal je jl jg dec_chk inc_chk jin test or and test_attr set_attr clear_attr store insert_obj loadw loadb \
        get_prop get_prop_addr get_next_prop add sub mul div mod call_2s call_2n set_colour throw",
    ),
    (
        Table::Op1,
        "jz get_sibling get_child get_parent get_prop_len inc dec print_addr call_1s remove_obj print_obj ret jump \
        print_paddr load call_1n",
    ),
    (
        Table::Op0,
        "rtrue rfalse print print_ret nop save_early restore_early restart ret_popped catch quit new_line \
        show_status verify",
    ),
    (
        Table::Var,
        "call storew storeb put_prop read print_char print_num random push pull split_window set_window call_vs2 \
        erase_window erase_line set_cursor get_cursor set_text_style buffer_mode output_stream input_stream \
        sound_effect read_char scan_table not call_vn call_vn2 tokenise encode_text copy_table print_table \
        check_arg_count",
    ),
    (
        Table::Ext,
        "save restore log_shift art_shift set_font - - - - save_undo restore_undo print_unicode check_unicode",
    ),
];

const JUMP_WITH_LARGE_CONSTANT: u8 = 0x8c;
const OMITTED_OPERAND: u8 = 0b11;
const BRANCH_ON_TRUE: u16 = 0x8000;
const LONG_BRANCH_OFFSET: u16 = 0x3fff;

#[derive(Clone, Copy)]
enum Operand {
    Large(u16),
    Small(u8),
    Variable(u8),
}

impl Operand {
    fn type_bits(self) -> u8 {
        match self {
            Self::Large(_) => 0b00,
            Self::Small(_) => 0b01,
            Self::Variable(_) => 0b10,
        }
    }

    /// The one bit that the long form has for an operand's type. That form cannot hold a large constant.
    fn long_form_bit(self) -> Option<u8> {
        match self {
            Self::Large(_) => None,
            Self::Small(_) => Some(0),
            Self::Variable(_) => Some(1),
        }
    }
}

impl Assembler {
    pub(super) fn add_statement(&mut self, statement: &str) {
        let (code, text) = match statement.split_once('"') {
            Some((code, quoted)) => (code, quoted.strip_suffix('"')),
            None => (statement, None),
        };
        let words: Vec<&str> = code.split_whitespace().collect();
        match words[..] {
            [] => {}
            [label] if label.ends_with(':') => self.define(label.trim_end_matches(':'), self.bytes.len()),
            ["routine", name, locals] => self.add_routine_header(name, locals.parse().unwrap()),
            ["jump", label] => {
                self.bytes.push(JUMP_WITH_LARGE_CONSTANT);
                self.bytes.extend(self.offset_to(label).to_be_bytes());
            }
            [name, ref arguments @ ..] => self.add_instruction(name, arguments),
        }
        if let Some(text) = text {
            self.bytes.extend(encode_string(text));
        }
    }

    fn add_routine_header(&mut self, name: &str, locals: u8) {
        self.align();
        let address = self.bytes.len();
        let packed_address = match self.version {
            3 => address / 2,
            4 | 5 => address / 4,
            7 => (address - ROUTINE_OFFSET) / 4,
            _ => address / 8,
        };
        self.define(name, packed_address);
        self.bytes.push(locals);
        if self.version < 5 {
            let initial_values = vec![0; 2 * usize::from(locals)];
            self.bytes.extend(initial_values);
        }
    }

    fn add_instruction(&mut self, name: &str, arguments: &[&str]) {
        let operand_words = arguments.iter().take_while(|word| **word != "->" && !word.starts_with('?'));
        let operands: Vec<Operand> = operand_words.map(|word| self.parse_operand(word)).collect();
        self.bytes.extend(opcode_and_types(name, &operands));
        for operand in operands {
            match operand {
                Operand::Large(word) => self.bytes.extend(word.to_be_bytes()),
                Operand::Small(byte) | Operand::Variable(byte) => self.bytes.push(byte),
            }
        }
        if let Some(arrow) = arguments.iter().position(|word| *word == "->") {
            self.bytes.push(parse_variable(arguments[arrow + 1]).expect("`->` is followed by a variable"));
        }
        if let Some(target) = arguments.last().and_then(|word| word.strip_prefix('?')) {
            let branch = match target.strip_prefix('~') {
                Some(label) => self.offset_to(label) & LONG_BRANCH_OFFSET,
                None => (self.offset_to(target) & LONG_BRANCH_OFFSET) | BRANCH_ON_TRUE,
            };
            self.bytes.extend(branch.to_be_bytes());
        }
    }

    /// A symbol is always a large constant, so that an instruction has the same length in both passes.
    fn parse_operand(&self, word: &str) -> Operand {
        if let Some(variable) = parse_variable(word) {
            return Operand::Variable(variable);
        }
        match word.parse::<i32>() {
            Ok(small @ 0..256) => Operand::Small(small as u8),
            Ok(large) => Operand::Large(large as u16),
            Err(_) => Operand::Large(self.address_of(word) as u16),
        }
    }

    /// The two-byte offset that leads to a label, if it is the next thing to be written.
    fn offset_to(&self, label: &str) -> u16 {
        (self.address_of(label) - self.bytes.len() as i32) as u16
    }
}

fn parse_variable(word: &str) -> Option<u8> {
    const FIRST_GLOBAL: u8 = 16;

    if word == "sp" {
        return Some(0);
    }
    if let Some(local) = word.strip_prefix('l') {
        return local.parse().ok();
    }
    let global: u8 = word.strip_prefix('g')?.parse().ok()?;
    Some(FIRST_GLOBAL + global)
}

fn find_opcode(name: &str) -> (Table, u8) {
    for (table, names) in OPCODE_NAMES {
        if let Some(number) = names.split_whitespace().position(|known| known == name) {
            return (table, number as u8);
        }
    }
    panic!("no instruction {name}")
}

/// The bytes of an instruction that come before its operands.
fn opcode_and_types(name: &str, operands: &[Operand]) -> Vec<u8> {
    let (table, number) = find_opcode(name);
    let types = type_byte(operands, 0);
    match table {
        Table::Op2 => match long_form(number, operands) {
            Some(opcode) => vec![opcode],
            None => vec![0xc0 | number, types],
        },
        Table::Op1 => vec![0x80 | (operands[0].type_bits() << 4) | number],
        Table::Op0 => vec![0xb0 | number],
        Table::Var if matches!(name, "call_vs2" | "call_vn2") => vec![0xe0 | number, types, type_byte(operands, 4)],
        Table::Var => vec![0xe0 | number, types],
        Table::Ext => vec![0xbe, number, types],
    }
}

fn long_form(number: u8, operands: &[Operand]) -> Option<u8> {
    let [first, second] = operands else { return None };
    Some((first.long_form_bit()? << 6) | (second.long_form_bit()? << 5) | number)
}

/// The types of four operands, from the one at `first` on.
fn type_byte(operands: &[Operand], first: usize) -> u8 {
    let mut byte = 0;
    for index in first..first + 4 {
        let bits = operands.get(index).map_or(OMITTED_OPERAND, |operand| operand.type_bits());
        byte = (byte << 2) | bits;
    }
    byte
}
