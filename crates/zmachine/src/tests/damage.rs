//! Story files, saves and stored readings that have been damaged at random.
//!
//! None may cause a panic or an endless turn. That would also be true if all of them were refused, so each test
//! requires that a share of its inputs load and work. The seeds are fixed, so the counts are the same on every run.

use parlour_core::dice::{Dice, Seed};
use parlour_core::stored::Stored;
use parlour_reading::{Contents, ParagraphKind};
use parlour_testing::assembler::{CODE, OBJECTS, blorb, lamp_story};

use super::{Reader, Reading, VERSIONS};
use crate::screen::ROWS;
use crate::story::header;

const CASES: usize = 300;
const COMMANDS: [&str; 12] =
    ["take", "save", "menu", "x", "q", "load", "undo", "down", "restore", "roll", "restart", "yes"];
const NOP: u8 = 0xb4;
const QUIT: u8 = 0xba;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Refused,
    /// The input was accepted, but did not do what it was for.
    Broken,
    Works,
}

/// Runs one random case many times.
fn run_cases(mut case: impl FnMut(&mut Dice) -> Outcome) -> Vec<Outcome> {
    let mut dice = Dice::new(Seed::from_bits(1));
    (0..CASES).map(|_| case(&mut dice)).collect()
}

#[track_caller]
fn assert_percent_at_least(outcomes: &[Outcome], wanted: Outcome, minimum: usize) {
    let count = outcomes.iter().filter(|&&outcome| outcome == wanted).count();
    let percent = 100 * count / outcomes.len();
    assert!(percent >= minimum, "{wanted:?} in only {percent}% of the cases, rather than {minimum}%");
}

fn random_byte(dice: &mut Dice) -> u8 {
    dice.below(256) as u8
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.below(choices.len())]
}

/// Overwrites from 1 to 11 bytes.
fn overwrite_some(bytes: &mut [u8], dice: &mut Dice) {
    for _ in 0..=dice.below(11) {
        bytes[dice.below(bytes.len())] = random_byte(dice);
    }
}

/// Overwrites some of a file's bytes from `start` on. One time in twenty, it also cuts the file off.
fn damage(file: &mut Vec<u8>, start: usize, dice: &mut Dice) {
    overwrite_some(&mut file[start..], dice);
    if dice.below(20) == 0 {
        file.truncate(dice.below(file.len()));
    }
}

/// Checks that each turn leaves a reading that can be shown, stored and gone on from. The reading works if the story
/// itself answers at least half of the commands.
fn play_on(reader: &mut Reader) -> Outcome {
    let mut answered = 0;
    for command in COMMANDS {
        if reader.try_enter(command).is_err() {
            continue;
        }
        reader.reading.check_against(&reader.story).unwrap();
        assert!(reader.reading.screen().upper_lines().len() <= ROWS);
        if reader.reading.reply().first().is_some_and(|first| first.kind == ParagraphKind::Prose) {
            answered += 1;
        }
    }
    if answered >= COMMANDS.len() / 2 { Outcome::Works } else { Outcome::Broken }
}

#[test]
fn many_damaged_stories_still_play_and_some_are_refused() {
    let stories = VERSIONS.map(lamp_story);
    let outcomes = run_cases(|dice| {
        let mut code = stories[dice.below(stories.len())].clone();
        code[dice.below(header::END)] = random_byte(dice);
        let start = pick(dice, &[0, OBJECTS, CODE]);
        damage(&mut code, start, dice);
        match Reader::try_begin(&code, 1) {
            Ok(mut reader) => play_on(&mut reader),
            Err(_) => Outcome::Refused,
        }
    });
    assert_percent_at_least(&outcomes, Outcome::Works, 45);
    assert_percent_at_least(&outcomes, Outcome::Refused, 20);
}

#[test]
fn some_stories_of_random_instructions_begin_and_the_rest_are_refused() {
    const FIRST_VAR_OPCODE: u8 = 0xe0;
    /// This makes every operand a large or a small constant.
    const CONSTANT_TYPES: u8 = 0b0101_0101;

    let stories = VERSIONS.map(lamp_story);
    let outcomes = run_cases(|dice| {
        let mut code = stories[dice.below(stories.len())][..CODE].to_vec();
        for _ in 0..30 {
            code.push(FIRST_VAR_OPCODE | random_byte(dice));
            code.push(CONSTANT_TYPES & random_byte(dice));
            for _ in 0..6 {
                code.push(random_byte(dice));
            }
        }
        code.extend([NOP; 2000]);
        let Ok(mut reader) = Reader::try_begin(&code, 1) else { return Outcome::Refused };
        // Such a story has nothing to say, so it is enough that it has run as far as asking for input.
        play_on(&mut reader);
        Outcome::Works
    });
    assert_percent_at_least(&outcomes, Outcome::Works, 10);
    assert_percent_at_least(&outcomes, Outcome::Refused, 50);
}

#[test]
fn some_damaged_blorb_files_still_give_their_title_and_many_are_refused() {
    // The story is as short as can be, so that most of the damage is to the Blorb file around it.
    let mut story = vec![0; header::END];
    story[0] = 5;
    story[usize::from(header::INITIAL_PC) + 1] = header::END as u8;
    story[usize::from(header::STATIC_MEMORY) + 1] = header::END as u8;
    story.push(QUIT);
    let whole = blorb(&story, "<title>A &amp; é</title><description>B<br/>C</description>", b"\x89PNG", 1);

    let outcomes = run_cases(|dice| {
        let mut file = whole.clone();
        damage(&mut file, 0, dice);
        let Ok(contents) = Contents::of(&file) else { return Outcome::Refused };
        if contents.load::<crate::Story>(&file).is_err() {
            return Outcome::Refused;
        }
        assert!(file.get(contents.code).is_some());
        if let Some((cover, _)) = contents.cover {
            assert!(file.get(cover).is_some());
        }
        if contents.title == "A & é" { Outcome::Works } else { Outcome::Broken }
    });
    assert_percent_at_least(&outcomes, Outcome::Works, 4);
    assert_percent_at_least(&outcomes, Outcome::Refused, 50);
}

#[test]
fn some_damaged_saves_are_still_restored_and_many_are_refused() {
    /// Damage before this offset is to the file's type or to the story's identity, and is always refused.
    const END_OF_IDENTITY: usize = 30;

    let stories = VERSIONS.map(lamp_story);
    let outcomes = run_cases(|dice| {
        let mut reader = Reader::begin(&stories[dice.below(stories.len())]);
        reader.enter("take, save");
        let mut file = reader.save_file();
        let start = pick(dice, &[0, END_OF_IDENTITY]);
        damage(&mut file, start, dice);
        if reader.upload_save(&file).is_err() {
            return Outcome::Refused;
        }
        let is_restored = reader.enter("restore") == "Done.";
        let outcome = play_on(&mut reader);
        if is_restored { outcome } else { Outcome::Broken }
    });
    assert_percent_at_least(&outcomes, Outcome::Works, 10);
    assert_percent_at_least(&outcomes, Outcome::Refused, 50);
}

#[test]
fn some_damaged_stored_readings_still_play_and_many_are_refused() {
    let mut reader = Reader::begin(&lamp_story(5));
    reader.enter("take, save, down");
    let whole = reader.reading.encode();

    let outcomes = run_cases(|dice| {
        let mut stored = whole.clone();
        damage(&mut stored, 0, dice);
        let Ok(reading) = Reading::decode(Reading::LATEST_FORMAT, &stored) else { return Outcome::Refused };
        if reading.check_against(&reader.story).is_err() {
            return Outcome::Refused;
        }
        reader.reading = reading;
        play_on(&mut reader)
    });
    assert_percent_at_least(&outcomes, Outcome::Works, 5);
    assert_percent_at_least(&outcomes, Outcome::Refused, 50);
}
