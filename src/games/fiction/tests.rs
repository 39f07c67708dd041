//! The engine, played through its own front door.

use proptest::prelude::*;

use super::*;
use crate::games::dice::{Dice, Seed};

pub const MANOR: &str = include_str!("../../../tests/fixtures/manor.toml");
pub const KITE: &str = include_str!("../../../content/stories/lost-kite/story.toml");
pub const MINUTE: &str = include_str!("../../../content/stories/stopped-minute/story.toml");

pub struct Reading<'a> {
    story: &'a Story,
    pub game: Fiction,
}

impl<'a> Reading<'a> {
    pub fn of(story: &'a Story) -> Self {
        Self { story, game: Fiction::new(story, "test".into(), None) }
    }

    pub fn say(&mut self, line: &str) -> String {
        self.game.play(self.story, line.into()).unwrap();
        self.game.text.clone()
    }

    fn scores(&mut self, line: &str) -> Vec<(u32, i64)> {
        let Ok(Played::Moved { scores, .. }) = self.game.play(self.story, line.into()) else { panic!() };
        scores.iter().map(|score| (score.part, score.points)).collect()
    }

    /// Does something at random to what is in sight.
    fn blunder(&mut self, dice: &mut Dice) {
        let view = self.game.view(self.story);
        let things = [view.inventory, view.location.things].concat();
        let [one, other] = [(); 2].map(|()| dice.pick(&things).cloned().unwrap_or_default());
        let way = dice.pick(&view.location.exits).unwrap();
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
    fn follow_hint(&mut self, wholly: bool) {
        let commands = hints::advise(scene::Scene { story: self.story, world: &self.game.world }).unwrap().commands;
        self.say(&commands[..if wholly { commands.len() } else { 1 }].join(", then "));
    }
}

#[test]
fn the_parser_answers_each_case_as_written() {
    let (story, mut failures) = (Story::load(MANOR).unwrap(), Vec::new());
    for case in include_str!("../../../tests/fixtures/parser-cases.txt").split("\n# ").skip(1) {
        let mut reading = Reading::of(&story);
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
    let mut reading = Reading::of(&story);
    assert!(reading.say(&format!("take lamp{}", " ".repeat(MAX_COMMAND_CHARS))).contains("none of it was done"));
    assert!(reading.game.view(&story).inventory.is_empty());
}

#[test]
fn each_playthrough_scores_under_its_own_number_however_it_is_reached() {
    let story = Story::load(MANOR).unwrap();
    let mut reading = Reading::of(&story);
    assert_eq!(reading.scores("out. x straw. quit"), [(1, 1)]);
    assert_eq!(reading.scores("look"), []);
    assert_eq!(reading.scores("restart. quit"), [(2, 0)]);
    assert_eq!(reading.scores("undo. undo. undo. give needle to cook"), [(1, 3)]);
    assert_eq!(reading.scores("restart. quit"), [(3, 0)]);
}

#[test]
fn the_state_stops_growing() {
    let story = Story::load(MANOR).unwrap();
    let mut reading = Reading::of(&story);
    let mut size_after = |laps| {
        (0..laps).for_each(|_| drop(reading.say("out then in")));
        postcard::to_stdvec(&reading.game).unwrap().len()
    };
    assert_eq!(size_after(200), size_after(500));
}

#[test]
fn after_any_random_play_following_the_hints_wins() {
    for (source, seeds) in [(KITE, 0..20), (MINUTE, 2..4)] {
        let story = Story::load(source).unwrap();
        for seed in seeds {
            let (mut reading, mut dice) = (Reading::of(&story), Dice::new(Seed::from_bits(seed)));
            for stage in 0..60 {
                let blunders = if stage < 2 * seed { 25 } else { 0 };
                (0..blunders).for_each(|_| _ = (!reading.game.is_finished()).then(|| reading.blunder(&mut dice)));
                if !reading.game.is_finished() {
                    reading.follow_hint(source == MINUTE || stage % 2 == 0);
                }
            }
            assert_eq!(reading.game.world.ending(), Some(Outcome::Won), "seed {seed}: {}", reading.game.text);
        }
    }
}

fn word() -> impl Strategy<Value = String> {
    let known = "take drop put use give ask tell go enter climb look x unlock oops again undo restart quit show about with \
        to in on from out up off all except but and then , . it them her both the of key keys iron lamp chest cook soup door \
        hall 1 second one back north";
    prop_oneof![9 => prop::sample::select(known.split(' ').map(str::to_owned).collect::<Vec<_>>()), 1 => r"\PC{0,6}"]
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_words_get_a_reply(lines in prop::collection::vec(prop::collection::vec(word(), 0..6), 40)) {
        static STORY: std::sync::LazyLock<Story> = std::sync::LazyLock::new(|| Story::load(MANOR).unwrap());
        let mut reading = Reading::of(&STORY);
        for line in lines {
            prop_assert!(!reading.say(&line.join(" ")).is_empty());
        }
    }

    #[test]
    fn a_mangled_story_loads_and_plays_or_has_its_mistakes_listed(
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>(), word(), 0..3), 1..4),
    ) {
        let mut pieces: Vec<String> = MANOR.split_inclusive(['"', ' ', '\n']).map(str::to_owned).collect();
        for (at, from, word, kind) in edits {
            let (at, copied) = (at.index(pieces.len()), from.get(&pieces).clone());
            let ending = pieces[at].pop().map(String::from).unwrap_or_default();
            pieces[at] = [word, copied.trim_end_matches(['"', ' ', '\n']).to_owned(), String::new()][kind as usize].clone() + &ending;
        }
        match Story::load(&pieces.concat()) {
            Ok(story) => prop_assert!(!Reading::of(&story).say("take all. n. out. x straw. map").is_empty()),
            Err(mistakes) => prop_assert!(!mistakes.is_empty() && mistakes.iter().all(|mistake| mistake.line > 0)),
        }
    }
}
