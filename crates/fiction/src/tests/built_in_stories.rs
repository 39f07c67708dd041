//! What holds at every stage of the built-in stories.

use std::collections::HashSet;
use std::sync::LazyLock;

use parlour_core::dice::{Dice, Seed};

use super::{KITE, MINUTE, PUDDOCK, TestGame, unlimited};
use crate::*;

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

/// Whatever is a noun is a word, so this needs no dictionary. A thing that is somewhere else is truly not here.
#[test]
fn every_word_of_the_built_in_stories_can_be_examined_as_soon_as_it_is_read() {
    for (source, demo) in [
        (KITE, include_str!("../../../../content/stories/lost-kite/demo.txt")),
        (MINUTE, include_str!("../../../../content/stories/stopped-minute/demo.txt")),
        (PUDDOCK, include_str!("../../../../content/stories/puddocks-count/demo.txt")),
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

/// Each stage of each built-in story's demonstration, with the nouns of the loose things and the people in sight.
fn stages() -> Vec<(&'static Story, Fiction, Vec<String>)> {
    static STORIES: LazyLock<[Story; 3]> = LazyLock::new(|| [KITE, MINUTE, PUDDOCK].map(|it| Story::load(it).unwrap()));
    let demos = [
        include_str!("../../../../content/stories/lost-kite/demo.txt"),
        include_str!("../../../../content/stories/stopped-minute/demo.txt"),
        include_str!("../../../../content/stories/puddocks-count/demo.txt"),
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
