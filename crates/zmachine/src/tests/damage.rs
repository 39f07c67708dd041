//! Story files, saves and stored readings that have been damaged at random. None may panic, or run past its budget.

use parlour_core::stored::Stored;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::assembler::{blorb, lamp_story};
use super::{Reader, VERSIONS, bounded};
use crate::{Contents, Reading, Slot, delta};

const COMMANDS: [&str; 12] =
    ["take", "save", "menu", "x", "q", "load", "undo", "down", "restore", "roll", "restart", "yes"];

/// Bytes to overwrite, and perhaps a place to cut the file off.
type Damage = (Vec<(Index, u8)>, Option<Index>);

fn damage() -> impl Strategy<Value = Damage> {
    (prop::collection::vec(any::<(Index, u8)>(), 1..12), prop::option::weighted(0.05, any::<Index>()))
}

/// Damages the end of a file, from a place on.
fn damaged(mut file: Vec<u8>, from: usize, (bytes, cut): &Damage) -> Vec<u8> {
    let length = file.len();
    bytes.iter().for_each(|(place, byte)| file[from + place.index(length - from)] = *byte);
    file.truncate(cut.map_or(length, |cut| cut.index(length)));
    file
}

/// Whatever the story does, each turn leaves a reading that can be shown, stored and gone on from.
fn play_on(Reader { story, mut reading }: Reader) {
    for command in COMMANDS {
        if let Ok(after) = bounded(|bounds| reading.after(&story, command, bounds)) {
            reading = Reading::decode(Reading::LATEST_FORMAT, &after.encode()).unwrap();
            reading.check_against(&story).unwrap();
            assert!(reading.upper_lines().len() <= 40);
        }
    }
}

proptest! {
    #![proptest_config(parlour_testing::seeded(300))]

    #[test]
    fn a_damaged_story(version in select(&VERSIONS[..]), from in select(&[0, 0x500, 0x900][..]), damage in damage(), header in any::<(Index, u8)>()) {
        let mut code = lamp_story(version);
        code[header.0.index(0x40)] = header.1;
        if let Ok(reader) = Reader::try_begin(&damaged(code, from, &damage), 1) {
            play_on(reader);
        }
    }

    #[test]
    fn instructions_at_random(version in select(&VERSIONS[..]), instructions in prop::collection::vec((0xe0..=0xff_u8, any::<u8>(), any::<[u8; 6]>()), 30)) {
        let bytes = instructions.iter().flat_map(|(opcode, kinds, operands)| [*opcode, kinds & 0x55].into_iter().chain(*operands));
        let code: Vec<u8> = lamp_story(version).into_iter().take(0x900).chain(bytes).chain([0xb4; 2000]).collect();
        if let Ok(reader) = Reader::try_begin(&code, 1) {
            play_on(reader);
        }
    }

    #[test]
    fn a_damaged_blorb_file(damage in damage()) {
        let file = damaged(blorb(&lamp_story(5)[..64], "<title>A &amp; é</title><description>B<br/>C</description>", b"\x89PNG", 1), 0, &damage);
        if let Some(blorb) = crate::blorb::Blorb::read(&file) {
            let parts = blorb.executable().map(|it| it.data).into_iter().chain(blorb.cover().map(|it| it.0));
            prop_assert!(parts.into_iter().all(|part| file.get(part).is_some()));
            prop_assert!(blorb.field("description").is_none_or(|text| text.len() < 3 * file.len()));
        }
        prop_assert!(Contents::of(&file).is_err());
    }

    #[test]
    fn a_damaged_save(version in select(&VERSIONS[..]), from in select(&[0, 30][..]), damage in damage()) {
        let mut reader = Reader::of(&lamp_story(version));
        reader.say("take, save");
        let Some(Slot::Portable(file)) = reader.reading.slot() else { panic!() };
        if let Ok(reading) = reader.reading.with_save(&reader.story, &damaged(file.clone(), from, &damage)) {
            reader.reading = reading;
            reader.say("restore");
            play_on(reader);
        }
    }

    #[test]
    fn a_damaged_stored_reading(damage in damage()) {
        let mut reader = Reader::of(&lamp_story(5));
        reader.say("take, save, down");
        let read = Reading::decode(Reading::LATEST_FORMAT, &damaged(reader.reading.encode(), 0, &damage));
        if let Some(reading) = read.ok().filter(|reading| reading.check_against(&reader.story).is_ok()) {
            play_on(Reader { reading, ..reader });
        }
    }

    #[test]
    fn a_delta_gives_back_the_memory_that_it_was_made_from(length in 1..2000_usize, run in 0..700_usize, (changes, _) in damage()) {
        let before = vec![0; length];
        let mut after = damaged(before.clone(), 0, &(changes, None));
        after.iter_mut().rev().take(run).for_each(|byte| *byte = 1);
        prop_assert_eq!(delta::applied(&before, &delta::between(&before, &after)), Some(after));
    }
}
