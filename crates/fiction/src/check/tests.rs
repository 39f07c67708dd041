//! The checker against planted faults.

use parlour_core::budget::Exhausted;

use super::proof::Effort;
use super::*;
use crate::story::Outcome;
use crate::tests::{KITE, MINUTE, PUDDOCK, TestGame};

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

pub fn decided_with(story: &Story, effort: Effort) -> (Result<Verdict, Exhausted>, Report) {
    let mut report = Report::of_mistakes(Vec::new());
    (proof::decide_within(story, &Budget::new(CHECK_ALLOWANCE), effort, &mut report), report)
}

fn mistakes(source: &str) -> String {
    let mistakes = Story::load(source).map_or_else(|mistakes| mistakes, |story| check(&story).mistakes);
    mistakes.iter().map(Note::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_built_in_stories_are_proved_with_no_warning_and_their_shortest_wins_can_be_typed() {
    for source in [KITE, MINUTE, PUDDOCK] {
        let story = Story::load(source).unwrap();
        let report = check(&story);
        let mut reading = TestGame::of(&story);
        assert!(report.is_sound() && report.warnings.is_empty(), "{report:#?}");
        for command in &report.shortest_win {
            reading.say(command);
        }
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
    assert_eq!(
        report.warnings[0].to_string(),
        "line 13: The last command of the dead end, `throw coin`, sets this rule off."
    );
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

/// A ring of six places with two lockable doors and a dark cellar, two bags, two lamps, two keys and a coin.
fn cluttered(cellar: &str) -> String {
    let things = [("sack", "'container', 'openable'"), ("crate", "'container'"), ("lamp", "'light', 'switchable'")];
    let mut story = format!(
        "title = 'Clutter'\nstart = 'p0'\nthings.torch = {{ in = 'p1', is = ['portable', 'light', 'switchable'] }}
        things.coin = {{ in = 'cellar', is = 'portable' }}
        places.cellar = {{ description = 'x', exits = {{ up = 'p5' }}, {cellar} }}
        places.p5.exits.down = 'cellar'
        rules = [{{ on = 'jump', if = ['has coin', 'at p3'], do = 'win', say = 'x' }}]\n"
    );
    story.extend(things.map(|(name, kind)| format!("things.{name} = {{ in = 'p0', is = ['portable', {kind}] }}\n")));
    for place in 0..6 {
        let next = (place + 1) % 6;
        let door = if place % 3 == 2 { format!(", door = 'door{place}'") } else { String::new() };
        story += &format!(
            "places.p{place}.description = 'x'\nplaces.p{place}.exits.east = {{ to = 'p{next}'{door} }}
            places.p{next}.exits.west = {{ to = 'p{place}'{door} }}\n"
        );
        if !door.is_empty() {
            story += &format!(
                "things.door{place} = {{ is = ['door', 'locked'], key = 'key{place}' }}
            things.key{place} = {{ in = 'p2', is = 'portable' }}\n"
            );
        }
    }
    story
}

#[test]
fn a_story_with_bags_lamps_and_lockable_doors_is_decided() {
    let fair = report(&cluttered(""));
    assert!(fair.is_sound() && fair.states > 100_000_000, "{fair:?}");
    assert_eq!(report(&cluttered("dark = true")).verdict, Verdict::DeadEnd);
}

#[test]
fn a_cluttered_story_with_a_walker_a_count_and_a_timer_is_decided() {
    let lively = |rule: &str| {
        let living =
            "format = 2\nnumbers.fuel = { to = 6, start = 6 }\nthings.pony = { in = 'p0', route = ['p0', 'p2'] }";
        let burning = "rules = [{ every = 1, if = 'lamp is on', do = 'subtract 1 from fuel' },";
        report(&format!("{living}\n{}", cluttered("").replace("rules = [", &format!("{burning}{rule}"))))
    };
    let fair = lively("{ delay = 5, if = 'at cellar', do = 'go p5' },");
    assert!(fair.is_sound() && fair.states > 10_000_000_000, "{fair:?}");
    assert_eq!(lively("{ if = 'fuel = 0', do = 'remove coin' },").verdict, Verdict::DeadEnd);
}

#[test]
fn bags_that_no_rule_looks_into_cost_no_more_than_other_things() {
    let bags = String::from_iter(
        (0..20).map(|number| format!("bag{number} = {{ in = 'top', is = ['portable', 'container'] }}\n")),
    );
    let story = TOWER.replace("[[rules]]", &format!("{bags}[[rules]]")).replace("use coin with gate", "push gate");
    assert_eq!(report(&story).verdict, Verdict::Proved);
}

#[test]
fn no_less_obvious_way_to_get_stuck_is_missed() {
    let coin_and_bag = "things.coin = { in = 'hall', is = 'portable' }\n\
        things.bag = { in = 'hall', is = ['portable', 'container', 'open'] }";
    for (more, goal, verdict) in [
        ("things.bob = { in = 'hall', topics = { lever = 'Hm.' } }", "on = 'pull lever'", Verdict::Unwinnable),
        (
            "things.bob = { in = 'hall', topics = { money = { if = 'coin in bag', say = 'Hm.' } } }",
            "on = 'jump'\nif = 'not asked bob about money'",
            Verdict::DeadEnd,
        ),
        ("things.flame = { in = 'coin', is = 'light' }\nplaces.hall.dark = true", "on = 'rub coin'", Verdict::DeadEnd),
        (
            "things.parrot.in = 'hall'\n[[rules]]\non = 'talk to parrot'\nsay = 'Awk.'",
            "on = 'jump'\nif = 'not talked to parrot'",
            Verdict::DeadEnd,
        ),
    ] {
        let opening = "format = 2\ntitle = 'T'\nstart = 'hall'\nplaces.hall.description = 'x'";
        let source = format!("{opening}\n{coin_and_bag}\n{more}\n[[rules]]\n{goal}\ndo = 'win'\nsay = 'x'");
        assert_eq!(report(&source).verdict, verdict, "{more}");
    }
}

#[test]
fn a_search_that_is_cut_short_says_what_it_showed_and_what_multiplied_the_states() {
    let budget = Budget::new(Allowance { steps: 2_000_000, ..CHECK_ALLOWANCE });
    let report = check_within(&Story::load(&cluttered("")).unwrap(), &budget);
    assert!(report.summary().contains("It showed that the story can be won, in 12 commands"), "{report:?}");
    assert!(
        report.warnings[0].message.contains("multiplied most by portable things (5, such as “torch”, each ×10)"),
        "{report:?}"
    );
}

#[test]
fn a_dead_end_near_the_start_is_found_with_no_search_of_the_whole() {
    let careless = "rules = [{ on = 'throw key2', do = ['remove key2', 'remove key5'], say = 'x' },";
    let story = Story::load(&cluttered("").replace("rules = [", careless)).unwrap();
    let (verdict, report) = decided_with(&story, Effort { proof: 0, first_try: 0 });
    assert_eq!(verdict, Ok(Verdict::DeadEnd));
    let mut reading = TestGame::of(&story);
    reading.say(&report.dead_end.join(". "));
    assert!(report.dead_end.len() < 12 && reading.say("hint").contains("UNDO a few moves"), "{report:?}");
}

#[test]
fn every_mistake_of_a_file_is_told_in_one_go_and_in_an_authors_words() {
    let source = r#"title = "T"
        start = "hal"
        [places.hall]
        descripton = "Bare."
        dark = "yes"
        north = "hall"
        [things.cup]
        is = ["portible"]
        in = hall
        portable = true
        [[rules]]
        on = "slide cup"
        if = ["cup", "coins > 2"]
        score = -1
        delay = 2
        say = "Done."
        start = "hall""#;
    let told = mistakes(source);
    for expected in [
        "line 2: There is no place called `hal`. Did you mean `hall`?",
        "line 4: A place has no `descripton`. Did you mean `description`?",
        "line 5: `dark` needs `true` or `false`",
        "line 6: A place has no `north`. Write `exits = { north",
        "line 8: A thing cannot be `portible`. Did you mean `portable`?",
        "line 9: Words need quotes",
        "line 10: A thing has no `portable`. Write `is = [",
        "line 11: A rule has just one of",
        "line 12: There is no verb called `slide`. Add `slide = []` under `[verbs]`.",
        "line 13: There is no flag called `cup`. It is a thing: write `has cup`",
        "line 13: There is no number called `coins`",
        "line 13: `coins > 2` needs `format = 2`",
        "line 14: `score` needs a whole number from 0 to 65535",
        "line 15: `delay` needs `format = 2`",
        "line 17: A rule has no `start`. It belongs at the top",
    ] {
        assert!(told.contains(expected), "{expected}\n{told}");
    }
    assert_eq!(told.lines().count(), 15, "{told}");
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
        (TOWER.replace("say =", "sya ="), "line 12: A rule has no `sya`. Did you mean `say`?"),
        (
            TOWER.replace("use coin with gate", "pay gate"),
            "Write `pay THING to OTHER`. Or add `pay = []` under `[verbs]`",
        ),
        (TOWER.replace("do =", "if = 'have coin'\ndo ="), "Did you mean `has coin`?"),
        (TOWER.replace(r#"["portable"]"#, "'portable, plural'"), r#"Write a list: `["portable", "plural"]`"#),
        (TOWER.replace("do =", "do =\u{a0}"), "line 11: This line has a no-break space"),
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
fn a_noun_with_no_description_is_a_warning_that_says_what_examining_it_does() {
    let story = Story::load(&TOWER.replace("Low.", "A rusty, old pump stands by the gate.")).unwrap();
    let warnings = check(&story).warnings;
    assert!(warnings[0].message.contains("only repeats its sentence"));
    assert!(TestGame::of(&story).say("down. x pump").ends_with("A rusty, old pump stands by the gate."));
    assert!(
        matches!(&warnings[..], [only] if only.line == 5 && only.message.starts_with("“rusty old pump")),
        "{warnings:?}"
    );
}

#[test]
fn a_noun_that_names_a_fixture_of_another_place_is_a_warning() {
    let warnings = report(&TOWER.replace("High.", "You can see the gate.")).warnings;
    assert!(matches!(&warnings[..], [only] if only.message.starts_with("“gate”")), "{warnings:?}");
}
