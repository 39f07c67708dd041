//! The engine, played through its public interface.

use std::collections::HashSet;
use std::sync::LazyLock;

use parlour_core::dice::{Dice, Seed};
use parlour_core::stored::Stored;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::*;

pub const MANOR: &str = include_str!("../fixtures/manor.toml");
pub const KITE: &str = include_str!("../../../content/stories/lost-kite/story.toml");
pub const MINUTE: &str = include_str!("../../../content/stories/stopped-minute/story.toml");
pub const PUDDOCK: &str = include_str!("../../../content/stories/puddocks-count/story.toml");
const FAIR: &str = include_str!("../fixtures/fair.toml");

pub fn unlimited() -> Budget {
    Budget::new(Allowance::UNLIMITED)
}

pub struct TestGame<'a> {
    story: &'a Story,
    pub game: Fiction,
}

impl<'a> TestGame<'a> {
    pub fn of(story: &'a Story) -> Self {
        Self { story, game: Fiction::seeded(story, "test".into(), None, Seed::from_bits(0)) }
    }

    pub fn say(&mut self, line: &str) -> String {
        self.game.play(self.story, line.into()).unwrap();
        self.game.text.clone()
    }

    /// How things would stand after a line, leaving them as they are.
    fn fork(&self, line: &str) -> Self {
        let mut fork = Self { story: self.story, game: self.game.clone() };
        fork.say(line);
        fork
    }

    fn scores(&mut self, line: &str) -> Vec<(u32, i64)> {
        let Ok(Played::Moved { scores, .. }) = self.game.play(self.story, line.into()) else { panic!() };
        scores.iter().map(|score| (score.part, score.points)).collect()
    }

    /// Does something at random to what is in sight.
    fn act_at_random(&mut self, dice: &mut Dice) {
        let around = self.game.surroundings(self.story);
        let things = [around.inventory, around.location.things].concat();
        let one = dice.pick(&things).cloned().unwrap_or_default();
        let other = dice.pick(&things).cloned().unwrap_or_default();
        let way = dice.pick(&around.location.exits).unwrap();
        let commands = [
            way.to_string(),
            way.to_string(),
            "take all".into(),
            format!("drop {one}"),
            format!("use {one} with {other}"),
            format!("put {one} on {other}"),
            "close door".into(),
        ];
        self.say(dice.pick(&commands).unwrap());
    }

    /// Types the first command of the answer that the hints give, or all of them.
    fn follow_hint(&mut self, guide: Option<&HintIndex>, wholly: bool) {
        let commands = hints::advise(self.story, &self.game.world, guide).unwrap().commands;
        self.say(&commands[..if wholly { commands.len() } else { 1 }].join(", then "));
    }
}

#[test]
fn the_parser_answers_each_case_as_written() {
    check_cases(MANOR, include_str!("../fixtures/parser-cases.txt"));
}

#[test]
fn the_stopped_minute_answers_each_case_as_written() {
    check_cases(MINUTE, include_str!("../fixtures/stopped-minute-cases.txt"));
}

#[test]
fn puddocks_count_answers_each_case_as_written() {
    check_cases(PUDDOCK, include_str!("../fixtures/puddocks-count-cases.txt"));
}

#[test]
fn each_feature_of_format_2_plays_as_written() {
    check_cases(FAIR, include_str!("../fixtures/format-2-cases.txt"));
}

/// Each example in the guide is a story, or some more of the one before, and is followed by a play of it.
#[test]
fn the_examples_of_the_guide_for_authors_play_as_it_says_and_end_proved() {
    let mut story = String::new();
    let mut plays = 0;
    for block in include_str!("../../../docs/writing-stories.md").split("```").skip(1).step_by(2) {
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
fn no_built_in_story_scores_for_take_without_handing_the_thing_over() {
    for source in [KITE, MINUTE, PUDDOCK] {
        let story = Story::load(source).unwrap();
        for rule in story.rules.iter().filter(|rule| rule.score.is_some()) {
            for trigger in rule.triggers.iter().filter(|trigger| trigger.verb == story::VerbKind::Take as usize) {
                let story::Slot::Just(thing) = trigger.slots[0] else { continue };
                assert!(rule.effects.iter().any(|effect| effect.moved() == Some(thing)), "line {}", rule.line);
            }
        }
    }
}

fn check_cases(story: &str, cases: &str) {
    let story = Story::load(story).unwrap();
    let mut failures = Vec::new();
    for case in cases.split("\n# ").skip(1) {
        let mut reading = TestGame::of(&story);
        for exchange in case.split("\n>").skip(1) {
            let mut lines = exchange.lines();
            let command = lines.next().unwrap();
            let reply = reading.say(command);
            let holds =
                |line: &str| line.strip_prefix("! ").map_or(reply.contains(line), |absent| !reply.contains(absent));
            failures
                .extend(lines.filter(|line| !holds(line)).map(|line| format!(">{command}\nwanted: {line}\n{reply}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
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

/// Whatever is a noun is a word, so this needs no dictionary. A thing that is somewhere else is truly not here.
#[test]
fn every_word_of_the_built_in_stories_can_be_examined_as_soon_as_it_is_read() {
    for (source, demo) in [
        (KITE, include_str!("../../../content/stories/lost-kite/demo.txt")),
        (MINUTE, include_str!("../../../content/stories/stopped-minute/demo.txt")),
        (PUDDOCK, include_str!("../../../content/stories/puddocks-count/demo.txt")),
    ] {
        let story = Story::load(source).unwrap();
        let budget = &unlimited();
        let mut reading = TestGame::of(&story);
        let mut tried = HashSet::new();
        let mut failures = Vec::new();
        let is_a_thing =
            |word: &String| story.things[..story.changeable].iter().any(|thing| thing.nouns.contains(word));
        let written = source.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut examine_all = |reading: &TestGame| {
            let scene = scene::Scene::of(&story, &reading.game.world, budget);
            let prose = recent::sentences(&reading.game.text).filter(|sentence| written.contains(sentence));
            for word in prose.flat_map(words::typed).filter(|word| !words::is_reserved(word) && !is_a_thing(word)) {
                if scene.is_lit() && !reading.game.is_finished() && tried.insert((scene.world.place(), word.clone())) {
                    let reply = reading.fork(&format!("examine {word}")).game.text;
                    let is_missing =
                        reply.contains(&scene.phrase(&reply::Reply::stock(story::ReplyKey::NotHere).saying(&word), ""));
                    if is_missing {
                        failures.push(format!("{word}: {}", reading.game.text));
                    }
                }
            }
        };
        let mut asked = HashSet::new();
        for command in demo.lines().take_while(|&command| command != "restart") {
            examine_all(&reading);
            let scene = scene::Scene::of(&story, &reading.game.world, budget);
            for thing in scene.in_sight().into_iter().map(|thing| scene.thing(thing)) {
                let topics =
                    thing.topics.iter().map(|&topic| format!("ask {} about {}", thing.name, scene.thing(topic).name));
                let looks = ["examine", "read", "talk to", "take"].map(|verb| format!("{verb} {}", thing.name));
                for question in topics.chain(looks).filter(|question| asked.insert(question.clone())) {
                    examine_all(&reading.fork(&question));
                }
            }
            reading.say(command);
        }
        assert!(failures.is_empty() && tried.len() > 200, "{} tried\n{}", tried.len(), failures.join("\n"));
    }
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
fn after_any_random_play_following_the_hints_wins() {
    for (source, seeds) in [(KITE, 0..20), (MINUTE, 2..4), (PUDDOCK, 1..2)] {
        let story = Story::load(source).unwrap();
        let guide = if source == PUDDOCK { HintIndex::default() } else { HintIndex::of(&story, &unlimited()) };
        for seed in seeds {
            let mut reading = TestGame::of(&story);
            let mut dice = Dice::new(Seed::from_bits(seed));
            for stage in 0..60 {
                let random_moves = if stage < 2 * seed { 25 } else { 0 };
                for _ in 0..random_moves {
                    if !reading.game.is_finished() {
                        reading.act_at_random(&mut dice);
                    }
                }
                if !reading.game.is_finished() {
                    let guide = if seed % 2 == 0 { Some(&guide) } else { None };
                    let wholly = source != KITE || stage % 2 == 0;
                    reading.follow_hint(guide, wholly);
                }
            }
            assert_eq!(reading.game.world.ending(), Some(Outcome::Won), "seed {seed}: {}", reading.game.text);
        }
    }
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

/// Each stage of each built-in story's demonstration, with the nouns of the loose things and the people in sight.
fn stages() -> Vec<(&'static Story, Fiction, Vec<String>)> {
    static STORIES: LazyLock<[Story; 3]> = LazyLock::new(|| [KITE, MINUTE, PUDDOCK].map(|it| Story::load(it).unwrap()));
    let demos = [
        include_str!("../../../content/stories/lost-kite/demo.txt"),
        include_str!("../../../content/stories/stopped-minute/demo.txt"),
        include_str!("../../../content/stories/puddocks-count/demo.txt"),
    ];
    let mut stages = Vec::new();
    for (story, demo) in STORIES.iter().zip(demos) {
        let mut reading = TestGame::of(story);
        for command in demo.lines().take_while(|&command| command != "restart") {
            let budget = unlimited();
            let scene = scene::Scene::of(story, &reading.game.world, &budget);
            let things = scene.in_sight().into_iter().filter(|&id| !scene.is_carried(id)).map(|id| scene.thing(id));
            let is_mobile = |it: &&story::Thing| it.is(story::Attribute::Portable) || it.is_person();
            let stays = |it: &&story::Thing| it.movement.is_none() && it.homes.len() < 2;
            let nouns: Vec<String> = things.filter(is_mobile).filter(stays).map(|it| it.nouns[0].clone()).collect();
            if !nouns.is_empty() && !reading.game.is_finished() {
                stages.push((story, reading.game.clone(), nouns));
            }
            reading.say(command);
        }
    }
    stages
}

#[test]
fn whatever_is_done_is_done_to_everything_that_was_named() {
    const SHAPES: &str = "V A,V A out,V A in,V A up,V A down,V A north,V out A,V A off,V A away,V A with B,V A B,\
        V A to B,V A on B with C,V A B out";
    const VERBS: &str = "get take go climb leave enter push pull put drop throw use open give help save follow jump \
        walk run move wait look pick carry";
    let stages = stages();
    let mut dice = Dice::new(Seed::from_bits(1));
    let mut acted = 0;
    let mut misread = Vec::new();
    for _ in 0..4000 {
        let (story, game, nouns) = dice.pick(&stages).unwrap();
        let mut named = Vec::new();
        let mut command = Vec::new();
        for part in dice.pick(&Vec::from_iter(SHAPES.split(','))).unwrap().split(' ') {
            let word = match part {
                "V" => dice.pick(&Vec::from_iter(VERBS.split(' '))).copied().unwrap(),
                "A" | "B" | "C" => dice.pick(nouns).unwrap(),
                small => small,
            };
            named.extend(nouns.iter().find(|noun| *noun == word && part != "V"));
            command.push(word);
        }

        let mut game = game.clone();
        let budget = unlimited();
        let narration = Narration::default();
        let mut interpreter = Interpreter::new(&mut game, story, &budget, &narration, TimeLimit::Slow(None));
        interpreter.actions = Some(Vec::new());
        let reply = interpreter.run_line(&command.join(" "));
        let actions = interpreter.actions.unwrap();
        // What holds a thing says where it is, and its key says how it opens.
        let mut things = Vec::new();
        for (world, action) in &actions {
            for thing in action.nouns.into_iter().flatten() {
                things.push(thing);
                things.extend(story.things[thing].key);
                if thing < story.changeable {
                    things.extend(world.outward(thing));
                }
            }
        }
        let is_acted_on = |noun: &&String| things.iter().any(|&thing| story.things[thing].words.contains(noun));
        acted += usize::from(!actions.is_empty());
        if !actions.is_empty() && !named.iter().all(is_acted_on) {
            misread.push(format!("> {}\n{reply}", command.join(" ")));
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
    assert!(acted > 1000, "only {acted} commands were acted on");
}

fn word() -> impl Strategy<Value = String> {
    let known = "take drop put use give ask tell go enter climb look x unlock oops again undo restart quit show about \
        with to in on from out up off all except but and then , . it them her both the of key keys iron lamp chest \
        cook soup door hall 1 second one back north down aside round top where what is how i want yes leave for \
        me say thank 7 dial";
    prop_oneof![9 => prop::sample::select(known.split(' ').map(str::to_owned).collect::<Vec<_>>()), 1 => r"\PC{0,6}"]
}

proptest! {
    #![proptest_config(parlour_testing::seeded(300))]

    #[test]
    fn any_words_get_a_reply(lines in prop::collection::vec(prop::collection::vec(word(), 0..6), 40)) {
        static STORIES: LazyLock<[Story; 2]> =
            LazyLock::new(|| [MANOR, FAIR].map(|source| Story::load(source).unwrap()));
        for story in &*STORIES {
            let mut reading = TestGame::of(story);
            for line in &lines {
                // The place's name is added to every reply, and so is no reply by itself.
                let reply = reading.say(&line.join(" "));
                let place = &story.places[reading.game.world.place()].name;
                let footer = format!("[{place}]");
                prop_assert!(!reply.trim_end_matches(&footer).trim().is_empty());
            }
        }
    }

    #[test]
    fn a_mangled_story_loads_and_plays_or_has_its_mistakes_listed(
        source in prop::sample::select(vec![MANOR, FAIR]),
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), word(), 0..3), 1..4),
    ) {
        let mut pieces: Vec<String> = source.split_inclusive(['"', ' ', '\n']).map(str::to_owned).collect();
        for (at, from, word, kind) in edits {
            let at = at.index(pieces.len());
            let copied = from.get(&pieces).clone();
            let ending = pieces[at].pop().map(String::from).unwrap_or_default();
            let replacement = match kind {
                0 => word,
                1 => copied.trim_end_matches(['"', ' ', '\n']).to_owned(),
                _ => String::new(),
            };
            pieces[at] = replacement + &ending;
        }
        match Story::load(&pieces.concat()) {
            Ok(story) => prop_assert!(!TestGame::of(&story).say("take all. n. out. x straw. z. map").is_empty()),
            Err(mistakes) => prop_assert!(!mistakes.is_empty() && mistakes.iter().all(|mistake| mistake.line > 0)),
        }
    }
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
