//! Commands, and what must come of them.

use std::collections::HashSet;

use parlour_core::dice::Seed;
use parlour_core::stored::Stored;

use super::{FAIR, MANOR, MINUTE, PUDDOCK, TestGame, check_cases, unlimited};
use crate::*;

#[test]
fn the_parser_answers_each_case_as_written() {
    check_cases(MANOR, include_str!("../../fixtures/parser-cases.txt"));
}

#[test]
fn the_stopped_minute_answers_each_case_as_written() {
    check_cases(MINUTE, include_str!("../../fixtures/stopped-minute-cases.txt"));
}

#[test]
fn puddocks_count_answers_each_case_as_written() {
    check_cases(PUDDOCK, include_str!("../../fixtures/puddocks-count-cases.txt"));
}

#[test]
fn each_feature_of_format_2_plays_as_written() {
    check_cases(FAIR, include_str!("../../fixtures/format-2-cases.txt"));
}

/// Each example in the guide is a story, or some more of the one before, and is followed by a play of it.
#[test]
fn the_examples_of_the_guide_for_authors_play_as_it_says_and_end_proved() {
    let mut story = String::new();
    let mut plays = 0;
    for block in include_str!("../../../../docs/writing-stories.md").split("```").skip(1).step_by(2) {
        if let Some(more) = block.strip_prefix("toml\n") {
            story += more;
        } else if let Some(play) = block.strip_prefix("text") {
            check_cases(&story, &format!("\n# {play}"));
            plays += 1;
        }
    }
    let report = check(&Story::load(&story).unwrap());
    assert!(plays >= 7 && report.is_sound() && report.warnings.is_empty(), "{report:#?}");
}

#[test]
fn random_text_follows_the_seed_and_tells_all_before_any_again() {
    let story = Story::load(FAIR).unwrap();
    let tunes = |seed| {
        let game = Fiction::begin_within(&story, "test".into(), None, Seed::from_bits(seed), &unlimited()).unwrap();
        let mut reading = TestGame { story: &story, game };
        Vec::from_iter((0..6).map(|_| {
            reading.game = Fiction::decode(Fiction::LATEST_FORMAT, &reading.game.encode()).unwrap();
            reading.say("listen").lines().next().unwrap().to_owned()
        }))
    };
    assert_eq!(tunes(1), tunes(1));
    assert!((2..6).any(|seed| tunes(seed) != tunes(1)));
    assert!(tunes(1).chunks(3).all(|pack| HashSet::<&String>::from_iter(pack).len() == 3), "{:?}", tunes(1));
}

#[test]
fn in_format_1_a_password_is_never_mended_supplied_or_hinted_and_braces_are_text() {
    let story = r#"title = "Safe"
        start = "hall"
        verbs = { type = "key in", xyzzy = [] }
        places.hall = { description = "A {safe}.", scenery = { "4711" = "", rumpel = "", dial = "", bed = "Made." } }
        rules = [
            { on = ["type 4711", "set dial to 4711", "say rumpel", "xyzzy"], do = "win", say = "Open." },
            { on = "look under bed", say = "Fluff." },
        ]"#;
    let refused = ["type 4712", "type 471", "say rumpl", "xyzzx", "type all", "set dial", "hint", "hint", "hint"];
    let refusals = refused.map(|command| format!("\n> {command}\n! Open.\n! 4711\n! rumpel")).concat();
    check_cases(story, &format!("\n# \n> l\nA {{safe}}.\n> x bed\nMade.\nFluff.{refusals}\n> type 4711\nOpen."));
}

#[test]
fn a_rules_own_words_always_set_it_off() {
    let story = |format, on: &str| {
        format!(
            "format = {format}\ntitle = 'T'\nstart = 'hall'\nverbs.bring = []
        places.hall = {{ description = 'x', scenery = {{ well = '', ferry = '' }} }}
        things = {{ bob = {{ in = 'hall', is = 'him' }}, bone = {{ in = 'player', is = 'portable' }} }}
        rules = [{{ on = '{on}', if = 'not done', do = 'set done', say = 'Done.' }}]"
        )
    };
    let commands = "bring bone to bob,carry bone to well,talk to bob about bone,search well for bone,\
        climb well with bone,wait for ferry";
    for command in commands.split(',') {
        check_cases(&story(1, command), &format!("\n# \n> {command}\nDone."));
    }
    check_cases(&story(1, "hug bob"), "\n# \n> thank bob\nDone.");
    check_cases(&story(2, "say “hello” to bob"), "\n# \n> say hello to bob\nDone.");
    check_cases(&story(2, "say “repeat that”"), "\n# \n> repeat that\nDone.\n> again\nnothing to repeat");
}

#[test]
fn a_name_may_hold_and() {
    let story = r#"title = "Cruet"
        start = "hall"
        places.hall = { description = "Bare.", exits = { east = "inn" } }
        places.inn = { name = "Rose and Crown", description = "Warm." }
        things.cruet = { name = "salt and pepper", in = "hall", is = ["portable"] }
        things.cup = { in = "hall", is = ["portable"] }"#;
    let play =
        "> take salt & pepper and cup\nYou take the salt and pepper.\nYou take the cup.\n> go to rose and crown\nWarm.";
    check_cases(story, &format!("\n# \n{play}"));
}

#[test]
fn an_over_long_command_is_refused_whole() {
    let story = Story::load(MANOR).unwrap();
    let mut reading = TestGame::of(&story);
    assert!(reading.say(&format!("take lamp{}", " ".repeat(MAX_COMMAND_CHARS))).contains("none of it was done"));
    assert!(reading.game.surroundings(&story).inventory.is_empty());
}

#[test]
fn each_playthrough_scores_under_its_own_number_however_it_is_reached() {
    let story = Story::load(MANOR).unwrap();
    let mut reading = TestGame::of(&story);
    assert_eq!(reading.scores("out. x straw. quit"), [(1, 1)]);
    assert_eq!(reading.scores("look"), []);
    assert_eq!(reading.scores("restart. quit"), [(2, 0)]);
    assert_eq!(reading.scores("undo. undo. undo. give needle to cook"), [(1, 3)]);
    assert_eq!(reading.scores("restart. quit"), [(3, 0)]);
}

#[test]
fn the_state_stops_growing() {
    let story = Story::load(MANOR).unwrap();
    let mut reading = TestGame::of(&story);
    let mut size_after = |laps| {
        for _ in 0..laps {
            reading.say("out then in");
        }
        reading.game.encode().len()
    };
    assert_eq!(size_after(200), size_after(500));
}

#[test]
fn someone_who_walks_is_followed() {
    let story = r#"format = 2
        title = "Round"
        start = "lane"
        places.lane = { description = "Bare.", exits = { east = "green" } }
        places.green = { description = "Wide.", exits = { west = "lane" } }
        things.postman = { is = "him", route = ["lane", "lane", "green", "green", "green"] }"#;
    check_cases(
        story,
        "\n# \n> follow postman\nright here\n> z. z. follow the postman\n(following the postman)\nWide.",
    );
}

#[test]
fn a_step_that_only_needs_its_thing_picked_up_is_not_taken_for_one_that_is_done() {
    let source = "format = 2\ntitle = 'T'\nstart = 'hall'\nplaces.hall.description = 'x'
        things.bun = { in = 'hall', is = 'portable' }
        things.bear = { in = 'hall', takes.bun = 'Ta.' }
        rules = [{ on = 'use bun with bear', do = 'set teased', say = 'It growls.' }]";
    let story = Story::load(source).unwrap();
    assert!(TestGame::of(&story).say("use bun with bear. drop bun. give bun to bear").contains("Ta."));
}
