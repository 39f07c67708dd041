//! Stories that are written to fool the counts, and walkthroughs that go wrong.

use parlour_core::budget::Budget;

use crate::{Assessment, CHECK_ALLOWANCE, Counts, Story, Verdict, Walkthrough, assess_within, check};

const KITE: &str = include_str!("../../../../content/stories/lost-kite/story.toml");
const KITE_DEMO: &str = include_str!("../../../../content/stories/lost-kite/demo.txt");

fn assess(source: &str, commands: &str, budget: &Budget) -> Assessment {
    assess_within(&Story::load(source).unwrap(), &Walkthrough::of(commands.lines()).unwrap(), budget)
}

/// Each case is a heading with its three counts, and then a story in format 2 that starts in `hall`.
#[test]
fn the_counts_are_true_of_each_story_as_it_plays() {
    let cases: Vec<&str> = include_str!("../../fixtures/counts-cases.txt").split("\n=== ").skip(1).collect();
    assert!(cases.len() >= 12);
    let mut wrong = Vec::new();
    for case in cases {
        let (heading, body) = case.split_once('\n').unwrap();
        let (name, expected) = heading.split_once(": ").unwrap();
        let source = format!("format = 2\ntitle = \"T\"\nstart = \"hall\"\n{body}");
        let report = check(&Story::load(&source).unwrap_or_else(|mistakes| panic!("{name}: {mistakes:?}")));
        let counts = report.counts.unwrap().to_string();
        if counts != expected {
            wrong.push(format!("{name}: {counts}, {:?}, {:?}", report.obstacles, report.shortest_win));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_lost_kite_has_the_stream_and_the_goose() {
    let report = check(&Story::load(KITE).unwrap());
    assert_eq!(report.counts, Some(Counts { places: 7, obstacles: 2, items: 2 }));
    let [stream, goose] = &report.obstacles[..] else { panic!("{:?}", report.obstacles) };
    assert!(stream.name.starts_with("The way north from Stream bank: “You need a bridge.") && stream.items == ["axe"]);
    assert!(goose.name.contains("The goose spreads its wings") && goose.items == ["bag of corn"]);
}

#[test]
fn a_walkthrough_may_blunder_on_its_way_and_go_on_after_its_win() {
    let assessment = assess(KITE, KITE_DEMO, &Budget::new(CHECK_ALLOWANCE));
    assert_eq!(assessment.walkthrough_summary(), "The walkthrough wins at command 44.");
    assert_eq!(assessment.meets(Counts::CLASSIC_RUBRIC), Some(true));
    assert_eq!(assessment.meets(Counts { items: 3, ..Counts::CLASSIC_RUBRIC }), Some(false));
}

#[test]
fn a_walkthrough_that_fails_names_the_command_and_the_place() {
    let summary = |commands| assess(KITE, commands, &Budget::new(CHECK_ALLOWANCE)).walkthrough_summary();
    let stopped = summary("# To the mill.\n\nnorth\nnorth\neast");
    assert!(stopped.contains("goes wrong at command 2, “north”, in Stream bank: You need a bridge."), "{stopped}");
    let short = summary("west\ntake axe");
    assert!(short.contains("It ends at command 2, “take axe”, in Shed"), "{short}");
}

#[test]
fn an_inconclusive_check_counts_from_the_walkthrough_and_fails_nobody() {
    let too_little = || Budget::new(parlour_core::budget::Allowance { steps: 1000, ..CHECK_ALLOWANCE });
    let assessment = assess(KITE, &format!("west\nrestart\nnorth\nundo\n{KITE_DEMO}"), &too_little());
    assert_eq!(assessment.report.verdict, Verdict::Inconclusive);
    assert_eq!(assessment.report.counts, Some(Counts { places: 7, obstacles: 2, items: 2 }));
    assert_eq!(assessment.meets(Counts::CLASSIC_RUBRIC), Some(true));
    assert_eq!(assessment.meets(Counts { places: 8, ..Counts::CLASSIC_RUBRIC }), None);
}
