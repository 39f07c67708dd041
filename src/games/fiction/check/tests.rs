//! The checker against planted faults, and against a search that takes no short cuts.

use std::collections::HashMap;

use super::*;
use crate::games::dice::{Dice, Seed};
use crate::games::fiction::scene::Scene;
use crate::games::fiction::story::{Action, Deed, Outcome};
use crate::games::fiction::tests::{KITE, MINUTE, Reading, unlimited};
use crate::games::fiction::turn::Turn;
use crate::games::fiction::world::World;

const TOWER: &str = r#"title = "Tower"
start = "top"
[places]
top = { description = "High.", exits = { down = "foot" } }
foot = { description = "Low.", exits = { up = "top" } }
[things]
coin = { in = "player", is = ["portable"] }
gate = { in = "foot" }
[[rules]]
on = "use coin with gate"
do = "win"
say = "It opens."
"#;

fn report(source: &str) -> Report {
    check(&Story::load(source).unwrap())
}

fn mistakes(source: &str) -> String {
    let mistakes = Story::load(source).map_or_else(|mistakes| mistakes, |story| check(&story).mistakes);
    mistakes.iter().map(Note::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_built_in_stories_are_proved_with_no_warning_and_their_shortest_wins_can_be_typed() {
    for source in [KITE, MINUTE] {
        let story = Story::load(source).unwrap();
        let (report, mut reading) = (check(&story), Reading::of(&story));
        assert!(report.is_sound() && report.warnings.is_empty(), "{report:#?}");
        report.shortest_win.iter().for_each(|command| drop(reading.say(command)));
        assert_eq!(reading.game.world.ending(), Some(Outcome::Won));
    }
}

#[test]
fn a_thing_left_behind_a_one_way_exit_is_a_dead_end() {
    assert_eq!(report(TOWER).shortest_win, ["down", "use coin with gate"]);
    let report = report(&TOWER.replace(r#"up = "top""#, ""));
    assert_eq!((report.verdict, report.dead_end), (Verdict::DeadEnd, vec!["drop coin".into(), "down".into()]));
}

#[test]
fn a_thing_used_up_early_is_a_dead_end() {
    let report = report(&format!("{TOWER}[[rules]]\non = 'throw coin'\ndo = 'remove coin'\nsay = 'Gone.'"));
    assert_eq!((report.verdict, report.dead_end), (Verdict::DeadEnd, vec!["throw coin".into()]));
}

#[test]
fn a_thing_dropped_in_the_dark_is_a_dead_end() {
    let report = report(&TOWER.replace(r#""High.","#, r#""High.", dark = true,"#));
    assert_eq!((report.verdict, report.dead_end), (Verdict::DeadEnd, vec!["drop coin".into()]));
}

#[test]
fn at_its_limit_the_checker_is_inconclusive() {
    assert_eq!(check(&Story::load(TOWER).unwrap()).verdict, Verdict::Proved);
    for allowance in [Allowance { steps: 500, ..CHECK_ALLOWANCE }, Allowance { bytes: 500, ..CHECK_ALLOWANCE }] {
        assert_eq!(check_within(&Story::load(TOWER).unwrap(), &Budget::new(allowance)).verdict, Verdict::Inconclusive);
    }
}

#[test]
fn mistakes_come_with_their_line_and_a_suggestion() {
    let endless = "[[rules]]\nif = 'day'\ndo = 'clear day'\n[[rules]]\nif = 'not day'\ndo = 'set day'";
    for (source, expected) in [
        (
            TOWER.replace(r#"down = "foot""#, r#"down = "fooot""#),
            "line 4: There is no place called `fooot`. Did you mean `foot`?",
        ),
        (TOWER.replace("use coin", "use cion"), "line 10: There is no thing called `cion`. Did you mean `coin`?"),
        (TOWER.replace("portable", "portible"), "Did you mean `portable`?"),
        (TOWER.replace("say =", "sya ="), "line 12: unknown field `sya`"),
        (TOWER.replace("gate", "north"), "line 8: `north` is a reserved word"),
        (
            TOWER.replace("do =", "if = [\n'has coin',\n'paid']\ndo ="),
            "line 13: There is no flag called `paid`. Add `set paid`",
        ),
        (TOWER.replace(r#"in = "foot""#, r#"in = "gate""#), "line 8: `gate` starts inside itself"),
        (
            TOWER.replace("[things]", "attic = { description = 'Dusty.' }\n[things]"),
            "line 6: “Attic” cannot be reached",
        ),
        (format!("{TOWER}[[rules]]\non = 'use gate with coin'\nsay = 'No.'"), "line 13: This rule can never fire"),
        (format!("{TOWER}{endless}"), "set one another off for ever"),
    ] {
        assert!(mistakes(&source).contains(expected), "{expected}\n{}", mistakes(&source));
    }
}

#[test]
fn a_noun_that_cannot_be_examined_is_a_warning() {
    let warnings = report(&TOWER.replace("Low.", "A rusty, old pump stands by the gate.")).warnings;
    assert!(
        matches!(&warnings[..], [only] if only.line == 5 && only.message.starts_with("“rusty old pump")),
        "{warnings:?}"
    );
}

#[test]
fn so_is_one_that_names_a_fixture_of_another_place() {
    let warnings = report(&TOWER.replace("High.", "You can see the gate.")).warnings;
    assert!(matches!(&warnings[..], [only] if only.message.starts_with("“gate”")), "{warnings:?}");
}

/// Three places and five things, with exits, locks, darkness and rules thrown together.
fn random_story(dice: &mut Dice) -> String {
    const PLACES: [&str; 3] = ["p0", "p1", "p2"];
    let mut any = |choices: &[&str]| dice.pick(choices).unwrap().to_string();
    let conditions = [
        "has ax",
        "has bun",
        "not has bun",
        "mark",
        "not mark",
        "bun in box",
        "ax in p1",
        "at p1",
        "box is open",
        "wearing bun",
    ];
    let mut story = "title = 'Random'\nstart = 'p0'\n".to_owned();
    for (index, place) in PLACES.iter().enumerate() {
        story += &format!(
            "[places.{place}]\ndescription = 'x'\ndark = {}\n",
            any(&["false", "false", "false", "false", "false", "false", if index > 0 { "true" } else { "false" }])
        );
        for (way, to) in [("east", PLACES[(index + 1) % 3]), ("west", PLACES[(index + 2) % 3])] {
            let guard = format!(", if = '{}'", any(&conditions));
            story += &match any(&["", "", "", "", ", door = 'gate'", &guard, "none"]).as_str() {
                "none" => String::new(),
                extra => format!("exits.{way} = {{ to = '{to}'{extra} }}\n"),
            };
        }
    }
    let spots = ["p0", "p0", "p1", "p2", "player", "box"];
    story += &format!("[things]\ngate = {{ is = ['door'{}], key = 'ax' }}\n", any(&["", ", 'locked'"]));
    story += &format!("ax = {{ in = '{}', is = ['portable'{}] }}\n", any(&spots), any(&["", "", "", ", 'light'"]));
    story += &format!("bun = {{ in = '{}', is = ['{}'] }}\n", any(&spots), any(&["portable", "portable", "wearable"]));
    let kinds = ["'supporter']", "'container', 'openable']", "'container', 'portable']", "'container'], key = 'bun'"];
    story +=
        &format!("box = {{ in = '{}', is = [{} }}\nidol = {{ in = '{}' }}\n", any(&PLACES), any(&kinds), any(&PLACES));
    let commands = [
        "use ax with idol",
        "use bun with idol",
        "use ax with bun",
        "push idol",
        "eat bun",
        "east",
        "take ax",
        "drop bun",
        "open box",
        "open gate",
        "unlock gate",
        "wait",
        "give anything to idol",
        "put anything in box",
    ];
    let effects = [
        "set mark",
        "clear mark",
        "remove bun",
        "move ax to p2",
        "move bun to player",
        "go p2",
        "lock gate",
        "close box",
        "lose",
    ];
    story += "[[rules]]\non = 'rub idol'\ndo = 'set mark'\nsay = 'x'\n";
    for _ in 0..3 {
        let on = format!("on = '{}'\n", any(&commands));
        let (when, then) = (format!("if = '{}'\n", any(&conditions)), format!("do = '{}'\n", any(&effects)));
        story += &format!(
            "[[rules]]\nsay = 'x'\n{}{}{}",
            any(&[&on, &on, &on, &on, &on, &on, ""]),
            any(&[&when, &when, ""]),
            any(&[&then, &then, ""])
        );
    }
    story + &format!("[[rules]]\non = '{}'\nif = '{}'\ndo = 'win'\nsay = 'x'\n", any(&commands[..4]), any(&conditions))
}

/// Tries every verb that can do anything on everything in sight. Returns the verdict and a shortest win's length.
fn exhaustive(story: &Story) -> Option<(Verdict, usize)> {
    let budget = &unlimited();
    let mut opening = Turn::silent(story, World::of(story), budget);
    opening.settle();
    let verbs: Vec<usize> = (0..story.verbs.len())
        .filter(|&it| story.verbs[it].deed.has_effects() || !story.rules_by_verb[it].is_empty())
        .collect();
    let (mut worlds, mut links) =
        (indexmap::IndexMap::from([(opening.runaway.is_none().then_some(opening.world)?, 0)]), Vec::new());
    let mut next = 0;
    while let Some((world, depth)) = worlds.get_index(next).map(|(world, &depth)| (world.clone(), depth)) {
        let scene = Scene { story, world: &world, budget };
        let nouns: Vec<_> = scene.in_sight().into_iter().map(Some).chain([None]).collect();
        let pairs =
            || nouns.iter().flat_map(|&one| nouns.iter().map(move |&other| [one, other.filter(|_| one.is_some())]));
        let handling = verbs
            .iter()
            .filter(|&&verb| verb != Deed::Go as usize)
            .flat_map(|&verb| pairs().map(move |nouns| Action { verb, nouns, direction: None }));
        // The parser turns a verb with a thing too many, and no rule for it, into a refusal.
        let is_typable = |it: &Action| {
            it.nouns[1].is_none()
                || scene.has_rule(*it)
                || matches!(story.deed(*it), Deed::Put | Deed::Lock | Deed::Unlock)
        };
        let going = crate::games::fiction::direction::Direction::all().map(Action::go);
        for action in handling.filter(is_typable).chain(going).filter(|_| world.ending().is_none()) {
            let mut turn = Turn::silent(story, world.clone(), budget);
            _ = turn.act(action);
            let entry = worlds.entry(turn.runaway.is_none().then_some(turn.world)?);
            links.push((next, entry.index()));
            entry.or_insert(depth + 1);
        }
        next += 1;
    }
    links.retain(|(from, to)| from != to);
    let mut can_win: Vec<bool> = worlds.keys().map(|world| world.ending() == Some(Outcome::Won)).collect();
    let Some(win) = can_win.iter().position(|&won| won) else { return Some((Verdict::Unwinnable, 0)) };
    while links.iter().filter(|&&(from, to)| can_win[to] && !std::mem::replace(&mut can_win[from], true)).count() > 0 {}
    let is_stuck = worlds.keys().zip(can_win).any(|(world, can_win)| world.ending().is_none() && !can_win);
    Some((if is_stuck { Verdict::DeadEnd } else { Verdict::Proved }, worlds[win]))
}

#[test]
fn the_reductions_agree_with_a_plain_exhaustive_search() {
    let (mut verdicts, mut reduced) = (HashMap::new(), 0);
    for seed in 0..std::env::var("RANDOM_STORIES").map_or(120, |count| count.parse().unwrap()) {
        let source = random_story(&mut Dice::new(Seed::from_bits(seed)));
        let story = Story::load(&source).unwrap();
        let (Some(truth), report) = (exhaustive(&story), check(&story)) else { continue };
        assert_eq!((report.verdict, report.shortest_win.len()), truth, "seed {seed}\n{source}\n{report:?}");
        *verdicts.entry(format!("{:?}", truth.0)).or_insert(0) += 1;
        reduced += usize::from(Moves::of(&story, &unlimited()).unwrap().free.contains(&true));
    }
    assert!(
        verdicts.len() == 3 && verdicts.values().all(|&count| count > 10) && reduced > 40,
        "{verdicts:?} {reduced}"
    );
}
