//! The engine, played through its public interface.

mod any_input;
mod built_in_stories;
mod cases;

use parlour_core::dice::{Dice, Seed};

use crate::*;

pub const MANOR: &str = include_str!("../../fixtures/manor.toml");
pub const KITE: &str = include_str!("../../../../content/stories/lost-kite/story.toml");
pub const MINUTE: &str = include_str!("../../../../content/stories/stopped-minute/story.toml");
pub const PUDDOCK: &str = include_str!("../../../../content/stories/puddocks-count/story.toml");
const FAIR: &str = include_str!("../../fixtures/fair.toml");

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
