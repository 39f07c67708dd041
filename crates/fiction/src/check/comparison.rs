//! The checker against a search that takes no short cuts, on small stories that are thrown together at random.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};
use parlour_core::dice::{Dice, Seed};

use super::packing::Packing;
use super::proof::Effort;
use super::tests::decided_with;
use super::*;
use crate::direction::Direction;
use crate::moves::Moves;
use crate::observer::{Narration, Observer};
use crate::scene::Scene;
use crate::story::{Action, Outcome, Typed, VerbKind};
use crate::tests::{TestGame, unlimited};
use crate::turn::StoryTurn;
use crate::world::World;

const PLACES: [&str; 3] = ["p0", "p1", "p2"];
/// A story with more is passed over, to keep the test quick.
const MAX_WORLDS: usize = 6000;

/// What a story is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Mix {
    /// Exits, locks, darkness and rules.
    Plain,
    /// A plain story with two bags, a lamp to switch, and fewer rules to notice them.
    Bags,
    /// A plain story with format 2's numbers, blanks, memory and occasions.
    Counting,
    /// A story of format 2 that also has walking and timers.
    Timed,
}

fn random_story(dice: &mut Dice, mix: Mix) -> String {
    let mut any = |choices: &str| dice.pick(&Vec::from_iter(choices.split('|'))).unwrap().to_string();
    let is_format_2 = matches!(mix, Mix::Counting | Mix::Timed);
    let with_newer =
        |older: &str, newer: &str| if is_format_2 { format!("{older}|{newer}|{newer}") } else { older.into() };
    let conditions = with_newer(
        "has ax|has bun|not has bun|mark|not mark|bun in box|ax in p1|at p1|box is open|wearing bun",
        "k > 0|k != 1|k <= 1 or has ax|idol is here|not ax is here|bun beside idol|asked idol about sky|\
        mark and at p0 or k = 2",
    );
    let commands = with_newer(
        "use ax with idol|use bun with idol|use ax with bun|push idol|eat bun|east|take ax|drop bun|open box|open gate|\
        unlock gate|wait|give anything to idol|put anything in box",
        "say “boo”|say anyword|turn idol to k|look under box|ask idol about sky|look",
    );
    let effects = with_newer(
        "set mark|clear mark|remove bun|move ax to p2|move bun to player|go p2|lock gate|close box|lose|move ax to box",
        "add 1 to k|subtract k from k|set k to 2|move bun beside idol|move idol to here|lose sad",
    );
    let mut story = format!("format = {}\ntitle = 'Random'\nstart = 'p0'\n", if is_format_2 { 2 } else { 1 });
    story += if is_format_2 { "numbers.k.to = 2\nendings.sad = 'Sad'\n" } else { "" };
    for (index, place) in PLACES.iter().enumerate() {
        let is_dark = index > 0 && any(if mix == Mix::Bags { "y||" } else { "y||||||" }) == "y";
        story += &format!("[places.{place}]\ndescription = 'x'\ndark = {is_dark}\n");
        for (way, to) in [("east", PLACES[(index + 1) % 3]), ("west", PLACES[(index + 2) % 3])] {
            let guard = format!(", if = '{}'", any(&conditions));
            let extra = any(&format!("||||, door = 'gate'|{guard}|none"));
            if extra != "none" {
                story += &format!("exits.{way} = {{ to = '{to}'{extra} }}\n");
            }
        }
    }
    let spots = "p0|p0|p1|p2|player|box";
    let places = PLACES.join("|");
    story += &format!("[things]\ngate = {{ is = ['door'{}], key = 'ax' }}\n", any("|, 'locked'"));
    let (lights, boxes) = match mix {
        Mix::Bags => {
            ("|, 'light'|, 'light', 'switchable'", "'portable', 'container']|'portable', 'container', 'openable']")
        }
        _ => {
            ("|||, 'light'", "'supporter']|'container', 'openable']|'container', 'portable']|'container'], key = 'bun'")
        }
    };
    story += &format!("ax = {{ in = '{}', is = ['portable'{}] }}\n", any(spots), any(lights));
    let buns = if mix == Mix::Bags {
        "'portable'|'portable', 'container'|'portable', 'container', 'open'"
    } else {
        "'portable'|'portable'|'wearable'"
    };
    story += &format!("bun = {{ in = '{}', is = [{}] }}\n", any(spots), any(buns));
    story +=
        &format!("box = {{ in = '{}', is = [{} }}\n[things.idol]\nin = '{}'\n", any(&places), any(boxes), any(&places));
    if is_format_2 {
        story +=
            &format!("topics.sky = 'Blue.'\n{}\n", any("||takes.bun = 'Ta.'|takes.ax = 'Ta.'\ngives.ax = 'Here.'"));
    }
    if mix == Mix::Timed {
        let follows = any(&conditions);
        let walks = any(&conditions);
        story += &any(&format!(
            "|route = ['p0', 'p2']\n|follows_if = '{follows}'\n|route = ['p1', 'p1', 'p2']\nwalks_if = '{walks}'\n"
        ));
    }
    story += "[[rules]]\non = 'rub idol'\ndo = 'set mark'\nsay = 'x'\n";
    for _ in 0..if mix == Mix::Bags { 1 } else { 3 } {
        let occasion = match mix {
            Mix::Plain | Mix::Bags => any("on|on|on|on|on|on|"),
            Mix::Counting => any("on|on|on|before|after|"),
            Mix::Timed => any("on|on|before|after|delay|every|"),
        };
        let occasion = match occasion.as_str() {
            "" => String::new(),
            "delay" | "every" => format!("{occasion} = {}\n", any("1|2")),
            _ => format!("{occasion} = '{}'\n", any(&commands)),
        };
        let when = format!("if = '{}'\n", any(&conditions));
        let then = format!("do = '{}'\n", any(&effects));
        story += &format!(
            "[[rules]]\nsay = 'x'\n{occasion}{}{}",
            any(&format!("{when}|{when}|")),
            any(&format!("{then}|{then}|"))
        );
    }
    let goal = any("use ax with idol|use bun with idol|use ax with bun|push idol");
    story + &format!("[[rules]]\non = '{goal}'\nif = '{}'\ndo = 'win'\nsay = 'x'\n", any(&conditions))
}

/// What a search of everything finds.
struct Truth {
    verdict: Verdict,
    shortest_win: usize,
    /// Each world, less what only words depend on, and whether it can be won.
    worlds: HashMap<World, bool>,
}

/// Every verb that could matter on everything in sight, and with anything typed. Only what is in sight decides them.
fn every_action(scene: Scene) -> Vec<Action> {
    let story = scene.story;
    let can_matter = |&verb: &usize| {
        let kind = story.verbs[verb].kind;
        let is_stock =
            kind.has_effects() || matches!(kind, VerbKind::Look | VerbKind::Ask | VerbKind::Give | VerbKind::Talk);
        kind != VerbKind::Go && (is_stock || !story.rules_by_verb[verb].is_empty() || story.verbs[verb].name == "sing")
    };
    let nouns: Vec<_> = scene.in_sight().into_iter().map(Some).collect();
    let mut actions = Vec::from_iter(Direction::all().map(Action::go));
    for bare in (0..story.verbs.len()).filter(can_matter).map(Action::bare) {
        for &first in nouns.iter().chain(&[None]) {
            let topics = first.map(|person| scene.thing(person).topics.iter().copied().map(Some).collect());
            let seconds =
                if story.verb_kind(bare) == VerbKind::Ask { topics.unwrap_or_default() } else { nouns.clone() };
            let seconds = seconds.into_iter().filter(|_| first.is_some()).chain([None]);
            actions.extend(seconds.map(|second| Action { nouns: [first, second], ..bare }));
            let typed = ["boo", "what", "0", "1", "2", "3"].map(|word| Some(Typed::of(story, &[word])));
            let filled = typed.map(|typed| Action { nouns: [first, None], typed, ..bare });
            actions.extend(filled.into_iter().filter(|&action| scene.has_rule(action)));
        }
    }
    // The parser turns a verb with a thing too many, and no rule for it, into a refusal.
    let takes_two = |action: Action| {
        matches!(
            story.verb_kind(action),
            VerbKind::Put | VerbKind::Lock | VerbKind::Unlock | VerbKind::Ask | VerbKind::Give
        )
    };
    actions.retain(|&action| action.nouns[1].is_none() || scene.has_rule(action) || takes_two(action));
    actions
}

/// Whether the few moves that a search tries already reach too many worlds, so that trying every action would too.
fn is_too_large(story: &Story) -> bool {
    let budget = &unlimited();
    let moves = Moves::of(story, budget).unwrap();
    let mut worlds = IndexSet::from([moves.opening().unwrap().world]);
    let mut next = 0;
    while let Some(world) = worlds.get_index(next).cloned() {
        for (action, _) in moves.candidates(&world, |_| true).unwrap() {
            let after = moves.play(&world, action).unwrap().world;
            if after != world {
                worlds.insert(after);
            }
        }
        if worlds.len() >= MAX_WORLDS {
            return true;
        }
        next += 1;
    }
    false
}

/// Each different world that one of these actions leads to, or `None` if automatic rules never stop after one.
fn successors(story: &Story, world: &World, actions: &[Action]) -> Option<Vec<World>> {
    let budget = &unlimited();
    let mut successors = Vec::new();
    for &action in actions {
        let mut turn = StoryTurn::new(story, world.clone(), budget, Observer::Nobody);
        _ = turn.act(action);
        turn.pass_time();
        if turn.runaway.is_some() {
            return None;
        }
        if turn.world != *world && !successors.contains(&turn.world) {
            successors.push(turn.world);
        }
    }
    Some(successors)
}

/// Gives up on a story with too many worlds, or whose automatic rules never stop.
fn exhaustive(story: &Story) -> Option<Truth> {
    if is_too_large(story) {
        return None;
    }
    let budget = &unlimited();
    let narration = &Narration::default();
    // The opening is heard, as a reader's is, which shows that listening changes nothing that matters.
    let mut opening = StoryTurn::new(story, World::of(story), budget, Observer::Reader(narration));
    opening.begin();
    if opening.runaway.is_some() {
        return None;
    }
    let opening = opening.world.logical_state(story);
    let mut worlds = IndexMap::from([(opening, 0)]);
    let mut links = Vec::new();
    let mut actions_by_sight = HashMap::new();
    let mut next = 0;
    while let Some((world, depth)) = worlds.get_index(next).map(|(world, &depth)| (world.clone(), depth)) {
        if world.ending().is_none() {
            let in_sight = Scene::of(story, &world, budget).in_sight();
            let actions =
                actions_by_sight.entry(in_sight).or_insert_with(|| every_action(Scene::of(story, &world, budget)));
            for after in successors(story, &world, actions)? {
                let entry = worlds.entry(after);
                links.push((next, entry.index()));
                entry.or_insert(depth + 1);
            }
        }
        if worlds.len() >= MAX_WORLDS {
            return None;
        }
        next += 1;
    }
    let mut can_win: Vec<bool> = worlds.keys().map(|world| world.ending() == Some(Outcome::Won)).collect();
    let win = can_win.iter().position(|&won| won);
    let mut has_spread = true;
    while has_spread {
        has_spread = false;
        for &(from, to) in links.iter().rev() {
            if can_win[to] && !can_win[from] {
                can_win[from] = true;
                has_spread = true;
            }
        }
    }
    let is_stuck = worlds.keys().zip(&can_win).any(|(world, can_win)| world.ending().is_none() && !can_win);
    let verdict = match win {
        None => Verdict::Unwinnable,
        Some(_) if is_stuck => Verdict::DeadEnd,
        Some(_) => Verdict::Proved,
    };
    Some(Truth {
        verdict,
        shortest_win: win.map_or(0, |win| worlds[win]),
        worlds: worlds.into_keys().zip(can_win).collect(),
    })
}

fn after_typing(story: &Story, commands: &[String]) -> World {
    let mut reading = TestGame::of(story);
    for command in commands {
        reading.say(command);
    }
    reading.game.world.logical_state(story)
}

fn compare(mix: Mix) {
    let mut verdicts = HashMap::new();
    let mut packed = 0;
    let mut longer = 0;
    let count = std::env::var("RANDOM_STORIES").map_or(80, |count| count.parse().unwrap());
    for seed in 0..count {
        let source = random_story(&mut Dice::new(Seed::from_bits(seed)), mix);
        let story = &Story::load(&source).unwrap();
        let budget = &unlimited();
        let report = check(story);
        let Some(truth) = exhaustive(story) else { continue };
        let context = format!("seed {seed}\n{source}\n{report:?}");
        assert_eq!(report.verdict, truth.verdict, "{context}");
        *verdicts.entry(format!("{:?}", truth.verdict)).or_insert(0) += 1;

        let packing = Packing::of(story, budget).unwrap();
        if Moves::of(story, budget).unwrap().all.iter().any(|&(action, _)| packing.is_irrelevant(action)) {
            packed += 1;
        } else {
            assert_eq!(report.states, truth.worlds.len(), "{context}");
        }
        if truth.verdict != Verdict::Unwinnable {
            assert_eq!(after_typing(story, &report.shortest_win).ending(), Some(Outcome::Won), "{context}");
            longer += u64::from(report.shortest_win.len() > truth.shortest_win);
        }
        // With no steps for the first try, one thing at a time is left behind before all are.
        let (verdict, without_first_try) = decided_with(story, Effort { first_try: 0, ..Effort::FULL });
        assert_eq!(verdict, Ok(truth.verdict), "{context}");
        // With no steps for the proof, all that is left is the generous game and the search near the start.
        let (verdict, without_proof) = decided_with(story, Effort { proof: 0, first_try: 0 });
        assert!(
            verdict != Ok(Verdict::Proved)
                && (verdict != Ok(Verdict::Unwinnable) || truth.verdict == Verdict::Unwinnable)
        );
        for dead_end in [report.dead_end, without_first_try.dead_end, without_proof.dead_end]
            .iter()
            .filter(|commands| !commands.is_empty())
        {
            assert_eq!(truth.worlds.get(&after_typing(story, dead_end)), Some(&false), "{dead_end:?} {context}");
        }
    }
    assert!(verdicts.len() == 3 && verdicts.values().all(|&count| count > 4), "{verdicts:?}");
    assert!(mix != Mix::Bags || packed > 15, "{packed}");
    assert!(longer <= count / 50, "{longer} wins were not the shortest");
}

#[test]
fn it_agrees_on_locks_darkness_and_rules() {
    compare(Mix::Plain);
}

#[test]
fn it_agrees_on_bags_though_it_leaves_out_some_packing() {
    compare(Mix::Bags);
}

#[test]
fn it_agrees_on_numbers_blanks_talk_and_rules_around_an_action() {
    compare(Mix::Counting);
}

#[test]
fn it_agrees_on_walks_and_timers() {
    compare(Mix::Timed);
}
