//! Story files, saves, stored readings and calls of Glk that have been made wrong at random.
//!
//! None may cause a panic or an endless turn. That would also be true if all of them were refused, so each test counts
//! how many still ran.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use parlour_core::dice::{Dice, Seed};
use parlour_core::stored::Stored;
use parlour_reading::Reading;
use parlour_testing::glulx::{CODE, assemble, gallery, gallery_blorb};

use super::Reader;
use crate::instruction::Opcode;

const CASES: usize = 400;
const COMMANDS: [&str; 9] = ["take", "hang", "visit", "save", "catalogue", "undo", "north", "restore", "take"];

/// Runs the cases, and checks that at least so many in a hundred still ran, and so many did not.
fn run_cases(least_running: usize, least_failing: usize, mut case: impl FnMut(&mut Dice) -> bool) {
    let mut dice = Dice::new(Seed::from_bits(1));
    let running = (0..CASES).filter(|_| case(&mut dice)).count() * 100 / CASES;
    assert!((least_running..=100 - least_failing).contains(&running), "{running}% still ran");
}

fn damage(bytes: &mut [u8], dice: &mut Dice) {
    for _ in 0..=dice.below(3) {
        let index = dice.below(bytes.len());
        bytes[index] = [0, 1, 0xff, dice.below(256) as u8][dice.below(4)];
    }
}

/// Returns whether the story still answers the last command.
fn play_on(reader: &mut Reader) -> bool {
    for command in COMMANDS {
        if reader.try_enter(command).is_ok() {
            reader.reading.check_against(&reader.story).unwrap();
            assert!(reader.reading.screen().panes.len() < 128);
        }
    }
    reader.reply() == "Taken."
}

#[test]
fn many_damaged_stories_still_play() {
    run_cases(25, 10, |dice| {
        let mut story = gallery();
        let part = if dice.below(8) == 0 { 4..36 } else { CODE..CODE + 2400 };
        damage(&mut story[part], dice);
        let mut file = gallery_blorb(&story, 0);
        if dice.below(8) == 0 {
            damage(&mut file[..100], dice);
        }
        Reader::try_begin(&file, 1).is_ok_and(|mut reader| play_on(&mut reader))
    });
}

#[test]
fn some_damaged_saves_are_still_restored() {
    run_cases(10, 10, |dice| {
        let mut reader = Reader::begin(&gallery());
        reader.enter("take, save");
        let mut file = reader.save_file();
        // Before this is the story's identity, and damage to that is always refused.
        damage(&mut file[148..], dice);
        reader.upload_save(&file).is_ok() && reader.enter("restore") == "Back." && play_on(&mut reader)
    });
}

#[test]
fn some_damaged_stored_readings_still_play() {
    let mut reader = Reader::begin(&gallery_blorb(&gallery(), 0));
    reader.enter("take, hang");
    let whole = decompress_to_vec(&reader.reading.encode()).unwrap();
    run_cases(10, 10, |dice| {
        let mut stored = whole.clone();
        damage(&mut stored, dice);
        let Ok(reading) = Reading::decode(1, &compress_to_vec(&stored, 1)) else { return false };
        reader.reading = reading;
        reader.belongings.save = None;
        reader.reading.check_against(&reader.story).is_ok() && play_on(&mut reader)
    });
}

fn random_operand(dice: &mut Dice) -> &'static str {
    const OPERANDS: [&str; 16] = [
        "0",
        "1",
        "2",
        "3",
        "4",
        "5",
        "0x12",
        "-1",
        "0x7fffffff",
        "0x80000000",
        "buffer",
        "g0",
        "g1",
        "g2",
        "l0",
        "main",
    ];
    OPERANDS[dice.below(OPERANDS.len())]
}

#[test]
fn some_stories_that_call_glk_at_random_run_to_their_end() {
    let selectors =
        [0x20..0x31, 0x40..0x4a, 0x60..0x69, 0x80..0x93, 0xb0..0xb4, 0xd0..0xed, 0x120..0x142, 0x160..0x170];
    let selectors = Vec::from_iter(selectors.into_iter().flatten());
    run_cases(5, 10, |dice| {
        let mut source = String::from("glk 0x23 g0 0x12 9 4 0 -> g1; glk 0x23 g0 0x21 50 5 0 -> g2;");
        for _ in 0..12 {
            let arguments = [(); 7].map(|()| random_operand(dice)).join(" ");
            source += &format!("glk {} {arguments} -> l0;", selectors[dice.below(selectors.len())]);
        }
        Reader::try_begin(&gallery_blorb(&assemble(&(source + "quit")), 0), 1).is_ok()
    });
}

#[test]
fn some_stories_of_random_instructions_run_to_their_end() {
    const MODES: [u8; 8] = [0, 1, 1, 8, 9, 9, 0xd, 0xd];

    run_cases(5, 10, |dice| {
        let mut source = "copy 1 sp; copy buffer sp; copy -1 sp; copy 0x80000000 sp; copy main sp;".repeat(3);
        for _ in 0..5 {
            let opcode = Opcode::ALL[dice.below(Opcode::ALL.len())];
            let (loads, stores) = opcode.loads_and_stores();
            let modes = Vec::from_iter((0..loads + stores).map(|_| MODES[dice.below(MODES.len())]));
            let mut bytes = (opcode as u16 | 0x8000).to_be_bytes().to_vec();
            bytes.extend(modes.chunks(2).map(|pair| pair.iter().rev().fold(0, |byte, mode| byte << 4 | mode)));
            bytes.extend(modes.iter().filter(|&mode| mode % 4 == 1).map(|_| 4 * dice.below(8) as u8));
            source += &format!("bytes {};", Vec::from_iter(bytes.iter().map(u8::to_string)).join(" "));
        }
        Reader::try_begin(&assemble(&(source + "quit")), 1).is_ok()
    });
}
